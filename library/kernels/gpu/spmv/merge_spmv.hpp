// SpMV on an index by rows.
#pragma once

#include "core/backend.hpp"
#include "kernels/common/merge_path.hpp"

namespace rukh::gpu {

Tiles spmv_tiles(const Queue& queue, const SpmmProblem& problem);

/// The most tiles under any settings, of this problem and of every smaller one.
int64_t max_spmv_tiles(const Queue& queue, const SpmmProblem& problem);

/// Multiplies the tiles of spmv_tiles(). The rows that they split are left to fix_up_product().
void merge_spmv(const Queue& queue, const SpmmProblem& problem, const Tiles& tiles);

}  // namespace rukh::gpu
