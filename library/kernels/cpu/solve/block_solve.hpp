#pragma once

#include "kernels/cpu/solve/level_sets.hpp"

namespace rukh::cpu {

/// For a triangle that is_by_blocks().
void solve_blocks(const LevelScheduler& rows, const SolveProblem& problem);

}  // namespace rukh::cpu
