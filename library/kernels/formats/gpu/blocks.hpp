// The blocks of BSR and Blocked-ELL as the matrix units take them.
#pragma once

#include "kernels/formats/gpu/entries.hpp"
#include "kernels/gpu/base/panels.hpp"

namespace rukh::gpu {

/// Where the values of the blocks are. It has the strides of position_of(), for kernels that know
/// an entry's row, and so need not divide.
struct BlockValues {
    Lines lines;  ///< With whole tiles, they are aligned as the first value is.
    int64_t entry_stride;
    int64_t row_stride;

    static BlockValues of(const SparseView& matrix) {
        const BlockShape& block = matrix.block;
        const bool is_aligned = matrix.values.gap_to(16) == 0;
        if (matrix.layout == Layout::blocked_ell_by_rows) {
            const int64_t line = ell_width(matrix) * block.cols;
            return {{line, true, is_aligned}, block.cols, line * (block.rows - 1)};
        }
        const bool by_rows = block.has_contiguous_rows();
        return {{by_rows ? block.cols : block.rows, by_rows, is_aligned}, block.size(), 0};
    }

    /// The position of a block's first value, from the first value of its batch.
    RUKH_DEVICE int64_t first_of(int64_t row, int64_t entry) const {
        return row * row_stride + entry * entry_stride;
    }
};

/// A row of blocks, when the entries are numbered row by row. That is their order in BSR.
struct NumberedRow {
    int64_t row;
    int64_t end;  ///< The number after its last.
};

/// The row that has the entry of this number. All lanes of the warp must ask for the same.
RUKH_DEVICE inline NumberedRow row_with_number(const SparseView& matrix, int64_t batch,
                                               int64_t number) {
    if (matrix.has_row_offsets()) {
        const int64_t row = search_row(matrix, batch, number);
        return {row, read(matrix.row, batch, row + 1) - matrix.base};
    }
    const int64_t row = number / ell_width(matrix);
    return {row, (row + 1) * ell_width(matrix)};
}

RUKH_DEVICE inline int64_t entry_with_number(const SparseView& matrix, const NumberedRow& row,
                                             int64_t number) {
    if (matrix.layout != Layout::blocked_ell) {
        return number;
    }
    return matrix.nnz - (row.end - number) * matrix.rows + row.row;
}

}  // namespace rukh::gpu
