// SpMV on the blocks of BSR, as they lie.
#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

/// The product suits_block_kernels(), and is_plain_spmv().
void block_spmv(const Queue& queue, const SpmmProblem& problem);

}  // namespace rukh::cpu
