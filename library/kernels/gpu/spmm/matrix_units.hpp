// SpMM of f16 or bf16 blocks on Tensor Cores and matrix cores.
#pragma once

#include "core/backend.hpp"
#include "core/matrix_units.hpp"

namespace rukh::gpu {

int64_t matrix_units_workspace_size(const SpmmProblem& problem);

void multiply_on_matrix_units(const Queue& queue, const SpmmProblem& problem, Address buffer);

}  // namespace rukh::gpu
