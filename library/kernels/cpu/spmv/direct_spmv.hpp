// SpMV straight from the arrays of ELL and sliced ELL, which costs less than to build an index.
#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

/// The product must have entries. It needs no plan, one batch and one contiguous column, one of the
/// four floats and 32-bit indices throughout.
bool is_direct_spmv(const SpmmProblem& problem);

/// Adds alpha times the product to `out`.
void add_direct_spmv(const Queue& queue, const SpmmProblem& problem);

}  // namespace rukh::cpu
