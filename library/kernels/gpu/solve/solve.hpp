#pragma once

#include "core/backend.hpp"

namespace rukh::gpu {

LevelSetRules level_set_rules(const Queue& queue, ProblemClass problem, bool has_constant_values);

int64_t solve_workspace_size(const Queue& queue, const SolveProblem& problem);
void solve(const Queue& queue, const SolveProblem& problem, Address buffer);

int64_t factorise_workspace_size(const Queue& queue, const FactorProblem& problem);
void factorise(const Queue& queue, const FactorProblem& problem, Address buffer);

}  // namespace rukh::gpu
