// What the routines on bare arrays share. scripts/generate-api writes their entry points, and
// declares the functions in `rukh::typed` that those call.
#pragma once

#include <ostream>

#include "api/common/staging.hpp"
#include "ops/common/apart.hpp"
#include "typed_calls.hpp"

// For the trace.
std::ostream& operator<<(std::ostream& out, const rocsparse_float_complex& number);
std::ostream& operator<<(std::ostream& out, const rocsparse_double_complex& number);

namespace rukh {

using Indices = Named<const rocsparse_int*>;

inline IndexView index_view(const rocsparse_int* indices) {
    return {Address(indices), false, 1, 0};
}

/// These two check nothing.
SparseView csr_view(int64_t rows, int64_t cols, int64_t nnz, const rocsparse_int* offsets,
                    const rocsparse_int* columns, rocsparse_index_base base);
SparseView coo_view(int64_t rows, int64_t cols, int64_t nnz, const rocsparse_int* row,
                    const rocsparse_int* col, rocsparse_index_base base);

/// These require the arrays of a matrix that has entries. As upstream, one without rows or columns
/// has none, whatever nnz says.
SparseView compressed(int64_t rows, int64_t cols, int64_t nnz, Indices offsets, Indices columns,
                      rocsparse_index_base base);
SparseView coordinates(int64_t rows, int64_t cols, int64_t nnz, Indices row, Indices col,
                       rocsparse_index_base base);
SparseView ell(int64_t rows, int64_t cols, int64_t width, Indices columns,
               rocsparse_index_base base);
SparseView with_values(SparseView matrix, Named<const void*> values, rocsparse_datatype type);

/// Refuses a side below 1.
BlockShape block_shape(rocsparse_direction dir, Named<int64_t> rows, Named<int64_t> cols);

inline BlockShape square_block(rocsparse_direction dir, rocsparse_int block_dim) {
    return block_shape(dir, ARG(block_dim), ARG(block_dim));
}

/// A view whose sizes count blocks.
SparseView in_blocks(SparseView matrix, const BlockShape& block);

/// BSR of mb x mb blocks, whose descriptor must be general and sorted.
SparseView square_bsr(rocsparse_datatype type, rocsparse_direction dir, rocsparse_int mb,
                      rocsparse_int nnzb, rocsparse_mat_descr descr, const void* bsr_val,
                      const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                      rocsparse_int block_dim);

/// A view of CSC, from that of its transpose in CSR.
inline SparseView by_columns(SparseView matrix) {
    matrix.transposed = true;
    return matrix;
}

/// The entries that some offsets span. It waits for the stream.
int64_t fetch_nnz(const _rocsparse_handle& handle, Indices offsets, int64_t rows);

/// The arrays of a call that is not told nnz, and whose kernel follows the offsets.
struct UncountedCsr {
    int64_t rows;
    rocsparse_index_base base;
    rocsparse_datatype type;
    Indices offsets;
    Indices indices;
    Named<const void*> values;
};

/// A bound on the length of the arrays, which is known not to exceed `most`. It waits for the
/// stream only if an array is null, or if indices are to be checked.
int64_t bound_nnz(const _rocsparse_handle& handle, const UncountedCsr& csr,
                  int64_t most = INT32_MAX);

/// op(matrix), which is rows x cols, of a column-major array.
DenseView column_major(Named<const void*> matrix, rocsparse_datatype type, rocsparse_operation op,
                       int64_t rows, int64_t cols, Named<int64_t> ld);

/// Each also requires the descriptor.
void check_is_general(Named<rocsparse_mat_descr> descr);
void check_is_sorted(Named<rocsparse_mat_descr> descr);
void check_is_general_and_sorted(Named<rocsparse_mat_descr> descr);

/// Sets the offsets of a matrix without entries to its base, unless they are null.
void clear_offsets(const _rocsparse_handle& handle, const SparseView& matrix);

/// Writes a result that follows the pointer mode. It waits for the stream.
void give_count(const _rocsparse_handle& handle, rocsparse_int* result, rocsparse_int count);

}  // namespace rukh
