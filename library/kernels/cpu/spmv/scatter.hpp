// Transposed and symmetric SpMV on CSR as it lies. That costs far less than to build an index, and
// on a few cores less than to use one.
#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

/// The product must have entries.
bool is_scattered_spmv(const SpmmProblem& problem);

int64_t scatter_workspace_size(const SpmmProblem& problem);

/// Returns false, and has written nothing, if a sum could be too long to be added in one part.
bool try_scatter_spmv(const Queue& queue, const SpmmProblem& problem, Address workspace);

}  // namespace rukh::cpu
