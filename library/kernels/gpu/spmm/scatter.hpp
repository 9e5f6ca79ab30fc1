// The product for a plan that turns out to be stale. It reads the matrix's own arrays.
#pragma once

#include "core/backend.hpp"

namespace rukh::gpu {

/// Adds alpha times the product to an output of the sums' type, with atomics. It costs next to
/// nothing if alpha is 0.
/// `ell_columns` is from reserve_ell_columns().
void scatter(const Queue& queue, SpmmProblem problem, Address ell_columns);

}  // namespace rukh::gpu
