// SDDMM of f16 or bf16 into blocks, on Tensor Cores and matrix cores.
#pragma once

#include "core/backend.hpp"
#include "core/matrix_units.hpp"

namespace rukh::gpu {

/// It needs no workspace.
void multiply_on_matrix_units(const Queue& queue, const SddmmProblem& problem);

}  // namespace rukh::gpu
