// SpMV straight from each layout's own arrays, for the routines that have no plan and no buffer.
#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

/// One batch and one contiguous column, with one of the four floats and 32-bit indices throughout.
bool is_direct_spmv(const SpmmProblem& problem);

/// Adds alpha times the product to `out`.
void add_direct_spmv(const Queue& queue, const SpmmProblem& problem);

}  // namespace rukh::cpu
