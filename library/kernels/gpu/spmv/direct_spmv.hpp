// SpMV of BSR and of the ELL formats, which reads the matrix's own arrays and needs no index.
#pragma once

#include "core/backend.hpp"

namespace rukh::gpu {

bool is_direct_spmv(const SpmmProblem& problem);

int64_t direct_spmv_workspace_size(const SpmmProblem& problem);

void direct_spmv(const Queue& queue, const SpmmProblem& problem, Address buffer);

}  // namespace rukh::gpu
