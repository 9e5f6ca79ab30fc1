// Substitution on a copy of constant values, in slices.
#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

/// Whether the plan holds this solve's values. Its vectors must be contiguous.
bool has_sell_triangle(const SolveProblem& problem);

/// Solves for the columns from the first on.
void solve_sell_vectors(const Queue& queue, const SolveProblem& problem, int64_t first_column);

}  // namespace rukh::cpu
