#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

LevelSetRules level_set_rules(const Queue& queue, ProblemClass problem, bool has_constant_values);
void solve(const Queue& queue, const SolveProblem& problem);
void factorise(const Queue& queue, const FactorProblem& problem);

}  // namespace rukh::cpu
