#pragma once

#include <algorithm>

#include "core/memory/workspace.hpp"
#include "core/problems/products.hpp"

namespace rukh {

/// Whether the matrix is its own index.
inline bool is_by_rows(const SparseView& matrix, MatrixOp matrix_op) {
    return matrix.has_row_offsets() && !matrix.has_blocks() && matrix_op == MatrixOp::as_stored;
}

/// Carves the arrays of an index, which has one batch if all share a pattern. Each batch
/// has its own offsets into the same columns and sources.
inline RowIndex lay_out_row_index(const Grouping& groups, Workspace& workspace) {
    const SparseView& matrix = groups.matrix;
    const bool one_pattern =
        groups.joined || (matrix.row.batch_stride == 0 && matrix.col.batch_stride == 0);
    const int64_t patterns = one_pattern ? 1 : matrix.batches;
    const int64_t offsets = checked_size("the index", patterns, groups.group_count(), patterns);
    const int64_t entries = checked_size("the index", patterns, groups.max_entries());
    const bool wide =
        groups.joined || std::max({offsets, entries, groups.other_count()}) > INT32_MAX;
    const int size = wide ? 8 : 4;
    const IndexView starts{workspace.take(offsets, size), wide, 1,
                           one_pattern ? 0 : groups.group_count() + 1};
    const IndexView columns{workspace.take(entries, size), wide, 1, 0};
    SparseView rows = SparseView::csr(groups.group_count(), groups.other_count(),
                                      groups.max_entries(), starts, columns);
    rows.type = matrix.type;
    rows.batches = patterns;
    return {rows, {workspace.take(entries, size), wide, 1, 0}};
}

}  // namespace rukh
