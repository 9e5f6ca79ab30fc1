// The inner loop of SpMM for register-tiled row blocks (sparse unroll-and-jam).
#pragma once

#include "kernels/cpu/plan/schedule.hpp"
#include "kernels/cpu/spmm/row_sums.hpp"

namespace rukh::cpu {

/// The range begins at the first row of a block.
struct RowBlockRange {
    int rows;
    const RowBlocks::Block* blocks;
    const int32_t* columns;
    const int32_t* permutation;  ///< If it is null, the values are in order.
    const void* values;
};

/// Takes a strip of f32 or f64, of any width from a cache line on.
void sum_row_blocks(const RowBlockRange& range, const Source& source, const Target& target);

}  // namespace rukh::cpu
