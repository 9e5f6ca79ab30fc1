// The conversions that take bare arrays of rocsparse_int: offsets, transposes, sorts and
// permutations.
#include "api/common/contents.hpp"
#include "api/typed/typed.hpp"
#include "ops/common/apart.hpp"

using namespace rukh;

namespace {

/// Upstream sizes the buffers of the transposes and the sorts by the entries.
Buffer buffer_for(const SparseView& matrix, void* temp_buffer = nullptr) {
    constexpr int kBytesForAnEntry = 36;
    return {Address(temp_buffer), linear_buffer_size(matrix.nnz, kBytesForAnEntry)};
}

/// One row and column more cover both index bases.
SparseView in_either_base(int64_t rows, int64_t cols, int64_t nnz, Indices row, Indices col) {
    SparseView view = coordinates(rows, cols, nnz, row, col, rocsparse_index_base_zero);
    view.rows += 1;
    view.cols += 1;
    return view;
}

ConvertProblem transposition(const SparseView& csr, rocsparse_int* offsets, rocsparse_int* rows) {
    const auto base = static_cast<rocsparse_index_base>(csr.base);
    return {csr, by_columns(csr_view(csr.cols, csr.rows, csr.nnz, offsets, rows, base))};
}

void sort(const _rocsparse_handle& handle, const SparseView& matrix, rocsparse_int* perm,
          void* temp_buffer) {
    check_arrays(matrix.nnz > 0, ARG(temp_buffer));
    check_pattern(handle, "the matrix", matrix);
    compute_kernel(handle, SortProblem{matrix, index_view(perm)}, buffer_for(matrix, temp_buffer));
}

/// Offsets, seen as a matrix of one column.
SparseView offsets_alone(int64_t rows, int64_t nnz, const rocsparse_int* offsets,
                         rocsparse_index_base base) {
    SparseView view = csr_view(rows, INT32_MAX, nnz, offsets, offsets, base);
    view.col.stride = 0;
    return view;
}

SparseView rows_alone(int64_t rows, int64_t nnz, const rocsparse_int* row,
                      rocsparse_index_base base) {
    return coo_view(rows, rows, nnz, row, row, base);
}

}  // namespace

void typed::coo2csr(const _rocsparse_handle& handle, const rocsparse_int* coo_row_ind,
                    rocsparse_int nnz, rocsparse_int m, rocsparse_int* csr_row_ptr,
                    rocsparse_index_base idx_base) {
    check(ARG(nnz), ARG(m));
    check_arrays(nnz > 0, ARG(coo_row_ind));
    check_arrays(m > 0, ARG(csr_row_ptr));
    check(ARG(idx_base));
    const int64_t count = m > 0 ? nnz : 0;
    check_indices(handle, "coo_row_ind", index_view(coo_row_ind), count, m, idx_base);
    compute_kernel(handle, RowsProblem{rows_alone(m, count, coo_row_ind, idx_base),
                                       offsets_alone(m, count, csr_row_ptr, idx_base)});
}

void typed::csr2coo(const _rocsparse_handle& handle, const rocsparse_int* csr_row_ptr,
                    rocsparse_int nnz, rocsparse_int m, rocsparse_int* coo_row_ind,
                    rocsparse_index_base idx_base) {
    check(ARG(nnz), ARG(m));
    check_arrays(m > 0, ARG(csr_row_ptr));
    check_arrays(nnz > 0, ARG(coo_row_ind));
    check(ARG(idx_base));
    const SparseView from = offsets_alone(m, m > 0 ? nnz : 0, csr_row_ptr, idx_base);
    check_pattern(handle, "csr_row_ptr", from);
    compute_kernel(handle, RowsProblem{from, rows_alone(m, from.nnz, coo_row_ind, idx_base)});
}

void typed::csr2csc_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_int m,
                                rocsparse_int n, rocsparse_int nnz,
                                const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                                rocsparse_action copy_values, size_t* buffer_size) {
    check(ARG(m), ARG(n), ARG(nnz), ARG(copy_values), ARG(buffer_size));
    const SparseView csr =
        compressed(m, n, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), rocsparse_index_base_zero);
    *buffer_size = buffer_for(csr).size;
}

void typed::csr2csc(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                    rocsparse_int n, rocsparse_int nnz, const void* csr_val,
                    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                    void* csc_val, rocsparse_int* csc_row_ind, rocsparse_int* csc_col_ptr,
                    rocsparse_action copy_values, rocsparse_index_base idx_base,
                    void* temp_buffer) {
    check(ARG(m), ARG(n), ARG(nnz), ARG(copy_values), ARG(idx_base));
    const SparseView csr = compressed(m, n, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), idx_base);
    const bool has_values = copy_values == rocsparse_action_numeric && csr.nnz > 0;
    check_arrays(m > 0 && n > 0, ARG(csc_col_ptr));
    check_arrays(csr.nnz > 0, ARG(csc_row_ind), ARG(temp_buffer));
    check_arrays(has_values, ARG(csr_val), ARG(csc_val));
    check_pattern(handle, "the matrix", csr);
    ConvertProblem problem = transposition(csr, csc_col_ptr, csc_row_ind);
    problem.from.type = problem.to.type = type;
    problem.from.values = Address(csr_val);
    problem.to.values = Address(has_values ? csc_val : nullptr);
    compute_kernel(handle, problem, buffer_for(csr, temp_buffer));
}

void typed::csrsort_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_int m,
                                rocsparse_int n, rocsparse_int nnz,
                                const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                                size_t* buffer_size) {
    check(ARG(m), ARG(n), ARG(nnz), ARG(buffer_size));
    const SparseView csr =
        compressed(m, n, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), rocsparse_index_base_zero);
    *buffer_size = buffer_for(csr).size;
}

void typed::csrsort(const _rocsparse_handle& handle, rocsparse_int m, rocsparse_int n,
                    rocsparse_int nnz, rocsparse_mat_descr descr, const rocsparse_int* csr_row_ptr,
                    rocsparse_int* csr_col_ind, rocsparse_int* perm, void* temp_buffer) {
    check(ARG(m), ARG(n), ARG(nnz), ARG(descr));
    sort(handle, compressed(m, n, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), descr->base), perm,
         temp_buffer);
}

void typed::cscsort_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_int m,
                                rocsparse_int n, rocsparse_int nnz,
                                const rocsparse_int* csc_col_ptr, const rocsparse_int* csc_row_ind,
                                size_t* buffer_size) {
    check(ARG(m), ARG(n), ARG(nnz), ARG(buffer_size));
    const SparseView csc =
        compressed(n, m, nnz, ARG(csc_col_ptr), ARG(csc_row_ind), rocsparse_index_base_zero);
    *buffer_size = buffer_for(csc).size;
}

void typed::cscsort(const _rocsparse_handle& handle, rocsparse_int m, rocsparse_int n,
                    rocsparse_int nnz, rocsparse_mat_descr descr, const rocsparse_int* csc_col_ptr,
                    rocsparse_int* csc_row_ind, rocsparse_int* perm, void* temp_buffer) {
    check(ARG(m), ARG(n), ARG(nnz), ARG(descr));
    const SparseView csc = compressed(n, m, nnz, ARG(csc_col_ptr), ARG(csc_row_ind), descr->base);
    sort(handle, by_columns(csc), perm, temp_buffer);
}

void typed::coosort_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_int m,
                                rocsparse_int n, rocsparse_int nnz,
                                const rocsparse_int* coo_row_ind, const rocsparse_int* coo_col_ind,
                                size_t* buffer_size) {
    check(ARG(m), ARG(n), ARG(nnz), ARG(buffer_size));
    *buffer_size = buffer_for(in_either_base(m, n, nnz, ARG(coo_row_ind), ARG(coo_col_ind))).size;
}

void typed::coosort_by_row(const _rocsparse_handle& handle, rocsparse_int m, rocsparse_int n,
                           rocsparse_int nnz, rocsparse_int* coo_row_ind,
                           rocsparse_int* coo_col_ind, rocsparse_int* perm, void* temp_buffer) {
    check(ARG(m), ARG(n), ARG(nnz));
    sort(handle, in_either_base(m, n, nnz, ARG(coo_row_ind), ARG(coo_col_ind)), perm, temp_buffer);
}

void typed::coosort_by_column(const _rocsparse_handle& handle, rocsparse_int m, rocsparse_int n,
                              rocsparse_int nnz, rocsparse_int* coo_row_ind,
                              rocsparse_int* coo_col_ind, rocsparse_int* perm, void* temp_buffer) {
    check(ARG(m), ARG(n), ARG(nnz));
    const SparseView view = in_either_base(n, m, nnz, ARG(coo_col_ind), ARG(coo_row_ind));
    sort(handle, by_columns(view), perm, temp_buffer);
}

void typed::create_identity_permutation(const _rocsparse_handle& handle, rocsparse_int n,
                                        rocsparse_int* p) {
    check(ARG(n));
    check_arrays(n > 0, ARG(p));
    compute_kernel(handle, PermutationProblem{{}, index_view(p), n, 0});
}

void typed::set_identity_permutation(const _rocsparse_handle& handle, int64_t n, void* p,
                                     rocsparse_indextype indextype) {
    check(ARG(n));
    check_arrays(n > 0, ARG(p));
    check(ARG(indextype));
    if (indextype == rocsparse_indextype_u16) {
        fail(rocsparse_status_not_implemented, "indextype is u16; use i32 or i64");
    }
    const bool wide = indextype == rocsparse_indextype_i64;
    check_at_most(ARG(n), "the type's range", wide ? INT64_MAX / 8 : int64_t{1} << 31);
    compute_kernel(handle, PermutationProblem{{}, {Address(p), wide, 1, 0}, n, 0});
}

void typed::inverse_permutation(const _rocsparse_handle& handle, rocsparse_int n,
                                const rocsparse_int* p, rocsparse_int* q,
                                rocsparse_index_base base) {
    check(ARG(n));
    check_arrays(n > 0, ARG(p), ARG(q));
    check(ARG(base));
    check_indices(handle, "p", index_view(p), n, n, base);
    compute_kernel(handle, PermutationProblem{index_view(p), index_view(q), n, base});
}
