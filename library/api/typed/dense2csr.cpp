// Between dense and sparse matrices in bare arrays.
#include "api/common/contents.hpp"
#include "api/typed/typed.hpp"
#include "ops/common/execution.hpp"
#include "ops/convert/conversions.hpp"

namespace rukh {
namespace {

DenseView dense_of(rocsparse_datatype type, rocsparse_int m, rocsparse_int n, const void* A,
                   rocsparse_int ld) {
    check(ARG(m), ARG(n));
    return column_major(ARG(A), type, rocsparse_operation_none, m, n, ARG(ld));
}

bool is_empty(const DenseView& dense) {
    return dense.rows == 0 || dense.cols == 0;
}

/// A view without arrays, for the entries of `dense` by rows or by columns.
SparseView sparse_like(const DenseView& dense, rocsparse_direction dir, rocsparse_index_base base) {
    const bool by_rows = dir == rocsparse_direction_row;
    const DenseView lines = by_rows ? dense : dense.transposed();
    const SparseView view = csr_view(lines.rows, lines.cols, 0, nullptr, nullptr, base);
    return by_rows ? view : by_columns(view);
}

/// The matrix is counted again, which costs less than to trust the counts of whole rows: a long row
/// is shared among threads.
void take_entries(const _rocsparse_handle& handle, const DenseView& from, SparseView to,
                  Indices counts, Named<void*> values, Indices first, Indices second) {
    check_arrays(!is_empty(from), counts);
    check_arrays(!is_empty(from) && to.has_row_offsets(), first);
    to.row = index_view(first.value);
    to.col = index_view(second.value);
    execute(handle, rukh_stage_nnz, {}, [&](Context& context) {
        const Workspace unused = context.workspace;
        to.nnz = count_nonzeros(context, from, to);
        check_arrays(to.nnz > 0, first, second);
        Context second_run(handle, context.stage);
        second_run.workspace = unused;
        from_dense(second_run, from, with_values(to, values, from.type), true);
    });
}

void spread(const _rocsparse_handle& handle, const DenseView& to, rocsparse_direction dir,
            rocsparse_index_base base, Named<const void*> values, Indices offsets,
            Indices indices) {
    if (is_empty(to)) {
        return;
    }
    SparseView from = sparse_like(to, dir, base);
    from.nnz = bound_nnz(handle, {from.rows, base, to.type, offsets, indices, values});
    from.row = index_view(offsets.value);
    from.col = index_view(indices.value);
    from = with_values(from, values, to.type);
    check_pattern(handle, "the matrix", from);
    compute(handle, {}, [&](Context& context) { to_dense(context, from, to); });
}

}  // namespace

void typed::nnz(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_direction dir,
                rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr, const void* A,
                rocsparse_int ld, rocsparse_int* nnz_per_row_columns,
                rocsparse_int* nnz_total_dev_host_ptr) {
    check(ARG(dir));
    check_is_general_and_sorted(ARG(descr));
    const DenseView from = dense_of(type, m, n, A, ld);
    check_arrays(!is_empty(from), ARG(nnz_per_row_columns), ARG(nnz_total_dev_host_ptr));
    const int64_t count = count_with(handle, {}, [&](Context& context) {
        return count_nonzeros(context, from, sparse_like(from, dir, descr->base),
                              index_view(nnz_per_row_columns));
    });
    if (nnz_total_dev_host_ptr != nullptr) {
        give_count(handle, nnz_total_dev_host_ptr, count);
    }
}

void typed::dense2csr(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                      rocsparse_int n, rocsparse_mat_descr descr, const void* A, rocsparse_int ld,
                      const rocsparse_int* nnz_per_rows, void* csr_val, rocsparse_int* csr_row_ptr,
                      rocsparse_int* csr_col_ind) {
    check_is_general_and_sorted(ARG(descr));
    const DenseView from = dense_of(type, m, n, A, ld);
    take_entries(handle, from, sparse_like(from, rocsparse_direction_row, descr->base),
                 ARG(nnz_per_rows), ARG(csr_val), ARG(csr_row_ptr), ARG(csr_col_ind));
}

void typed::dense2csc(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                      rocsparse_int n, rocsparse_mat_descr descr, const void* A, rocsparse_int ld,
                      const rocsparse_int* nnz_per_columns, void* csc_val,
                      rocsparse_int* csc_col_ptr, rocsparse_int* csc_row_ind) {
    check_is_general_and_sorted(ARG(descr));
    const DenseView from = dense_of(type, m, n, A, ld);
    take_entries(handle, from, sparse_like(from, rocsparse_direction_column, descr->base),
                 ARG(nnz_per_columns), ARG(csc_val), ARG(csc_col_ptr), ARG(csc_row_ind));
}

void typed::dense2coo(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                      rocsparse_int n, rocsparse_mat_descr descr, const void* A, rocsparse_int ld,
                      const rocsparse_int* nnz_per_rows, void* coo_val, rocsparse_int* coo_row_ind,
                      rocsparse_int* coo_col_ind) {
    check_is_general_and_sorted(ARG(descr));
    const DenseView from = dense_of(type, m, n, A, ld);
    const SparseView to = coo_view(from.rows, from.cols, 0, nullptr, nullptr, descr->base);
    take_entries(handle, from, to, ARG(nnz_per_rows), ARG(coo_val), ARG(coo_row_ind),
                 ARG(coo_col_ind));
}

void typed::csr2dense(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                      rocsparse_int n, rocsparse_mat_descr descr, const void* csr_val,
                      const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, void* A,
                      rocsparse_int ld) {
    check_is_general_and_sorted(ARG(descr));
    spread(handle, dense_of(type, m, n, A, ld), rocsparse_direction_row, descr->base, ARG(csr_val),
           ARG(csr_row_ptr), ARG(csr_col_ind));
}

void typed::csc2dense(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                      rocsparse_int n, rocsparse_mat_descr descr, const void* csc_val,
                      const rocsparse_int* csc_col_ptr, const rocsparse_int* csc_row_ind, void* A,
                      rocsparse_int ld) {
    check_is_general_and_sorted(ARG(descr));
    spread(handle, dense_of(type, m, n, A, ld), rocsparse_direction_column, descr->base,
           ARG(csc_val), ARG(csc_col_ptr), ARG(csc_row_ind));
}

void typed::coo2dense(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                      rocsparse_int n, rocsparse_int nnz, rocsparse_mat_descr descr,
                      const void* coo_val, const rocsparse_int* coo_row_ind,
                      const rocsparse_int* coo_col_ind, void* A, rocsparse_int ld) {
    check(ARG(nnz), ARG(descr));
    const DenseView to = dense_of(type, m, n, A, ld);
    const SparseView from =
        with_values(coordinates(m, n, nnz, ARG(coo_row_ind), ARG(coo_col_ind), descr->base),
                    ARG(coo_val), type);
    check_pattern(handle, "the matrix", from);
    compute(handle, {}, [&](Context& context) { to_dense(context, from, to); });
}

}  // namespace rukh
