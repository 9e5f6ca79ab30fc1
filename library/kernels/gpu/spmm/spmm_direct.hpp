// Products that read the matrix's own arrays, with no index by rows.
#pragma once

#include "core/backend.hpp"

namespace rukh::gpu {

/// Whether it is an SpMV of ELL or of blocks that has no plan.
bool is_direct_spmv(const SpmmProblem& problem);

/// Takes such an SpMV, or a product without entries.
void multiply_directly(const Queue& queue, const SpmmProblem& problem);

/// Adds alpha times the product to an output of the sums' type, with atomics. It costs next to
/// nothing if alpha is 0.
/// `ell_columns` is from reserve_ell_columns().
void scatter(const Queue& queue, SpmmProblem problem, Address ell_columns);

}  // namespace rukh::gpu
