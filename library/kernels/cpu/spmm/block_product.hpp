// SpMM on the blocks of BSR, as they lie.
#pragma once

#include "kernels/cpu/spmm/output_tile.hpp"

namespace rukh::cpu {

/// The product suits_block_kernels().
void multiply_blocks(int threads, const SpmmProblem& problem, StorePolicy policy);

}  // namespace rukh::cpu
