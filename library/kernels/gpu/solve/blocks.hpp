#pragma once

#include "kernels/gpu/solve/tickets.hpp"

namespace rukh::gpu {

/// These two are for a triangle that is_by_blocks().
void solve_blocks(const Queue& queue, const SolveProblem& problem, const Progress& progress);
void factorise_blocks(const Queue& queue, const FactorProblem& problem, const Progress& progress);

}  // namespace rukh::gpu
