// Forward and back substitution for one vector at a time.
#pragma once

#include "kernels/cpu/solve/level_sets.hpp"

namespace rukh::cpu {

/// The work of one entry for one vector.
inline double vector_weight(const SolveProblem& problem) {
    return is_complex_type(problem.out.type) ? 2 : 1;
}

/// Solves for the columns from the first on, which must be contiguous. The diagonal must be a unit
/// one or have one entry in each row, and alpha must not be 0.
void solve_vectors(const LevelScheduler& rows, const SolveProblem& problem, int64_t first_column,
                   bool by_columns);

}  // namespace rukh::cpu
