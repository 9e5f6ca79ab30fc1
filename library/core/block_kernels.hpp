// Which products the CPU gives to its kernels for blocks. No smaller product than one of these
// needs an index, and so a larger buffer.
#pragma once

#include "core/problems/products.hpp"

namespace rukh {

/// Whether it is BSR, and 32 bits can number its columns of blocks.
inline bool is_plain_bsr(const SparseView& matrix) {
    return matrix.has_blocks() && matrix.has_row_offsets() && matrix.cols < INT32_MAX;
}

/// Such a product reads no plan.
inline bool suits_block_kernels(const SpmmProblem& problem) {
    const SparseView& matrix = problem.matrix;
    const bool is_as_stored = problem.matrix_op == MatrixOp::as_stored && !problem.conjugate &&
                              !problem.joined && !problem.entry_ids.data;
    const bool has_one_type = is_float(matrix.type) && !is_16_bit_float(matrix.type) &&
                              problem.in.type == matrix.type && problem.out.type == matrix.type;
    return is_plain_bsr(matrix) && is_as_stored && has_one_type;
}

}  // namespace rukh
