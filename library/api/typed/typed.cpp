#include "api/typed/typed.hpp"

#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/common/size_limit.hpp"

std::ostream& operator<<(std::ostream& out, const rocsparse_float_complex& number) {
    return out << rocsparse_double_complex{number.x, number.y};
}

std::ostream& operator<<(std::ostream& out, const rocsparse_double_complex& number) {
    return out << number.x << (number.y < 0 ? "" : "+") << number.y << 'i';
}

namespace rukh {
namespace {

SparseView view_of(rocsparse_format format, int64_t rows, int64_t cols, int64_t nnz,
                   const rocsparse_int* row, const rocsparse_int* col, rocsparse_index_base base) {
    SparseView view =
        SparseView::of({layout_of(format), rows, cols, nnz}, index_view(row), index_view(col));
    view.base = base;
    return view;
}

int64_t checked_nnz(int64_t rows, int64_t cols, int64_t nnz, Indices row, Indices col) {
    const bool has_entries = rows > 0 && cols > 0 && nnz > 0;
    check_arrays(has_entries, row, col);
    return has_entries ? nnz : 0;
}

}  // namespace

SparseView csr_view(int64_t rows, int64_t cols, int64_t nnz, const rocsparse_int* offsets,
                    const rocsparse_int* columns, rocsparse_index_base base) {
    return view_of(rocsparse_format_csr, rows, cols, nnz, offsets, columns, base);
}

SparseView coo_view(int64_t rows, int64_t cols, int64_t nnz, const rocsparse_int* row,
                    const rocsparse_int* col, rocsparse_index_base base) {
    return view_of(rocsparse_format_coo, rows, cols, nnz, row, col, base);
}

SparseView compressed(int64_t rows, int64_t cols, int64_t nnz, Indices offsets, Indices columns,
                      rocsparse_index_base base) {
    return csr_view(rows, cols, checked_nnz(rows, cols, nnz, offsets, columns), offsets.value,
                    columns.value, base);
}

SparseView coordinates(int64_t rows, int64_t cols, int64_t nnz, Indices row, Indices col,
                       rocsparse_index_base base) {
    return coo_view(rows, cols, checked_nnz(rows, cols, nnz, row, col), row.value, col.value, base);
}

SparseView ell(int64_t rows, int64_t cols, int64_t width, Indices columns,
               rocsparse_index_base base) {
    const int64_t slots = bounded_size(columns.name, rows, width);
    return view_of(rocsparse_format_ell, rows, cols,
                   checked_nnz(rows, cols, slots, columns, columns), nullptr, columns.value, base);
}

SparseView with_values(SparseView matrix, Named<const void*> values, rocsparse_datatype type) {
    check_arrays(matrix.nnz > 0, values);
    matrix.values = Address(values.value);
    matrix.type = type;
    return matrix;
}

SparseView in_blocks(SparseView matrix, const BlockShape& block) {
    bounded_size("the blocks", matrix.nnz, block.size());
    bounded_size("the matrix", matrix.rows, block.rows);
    bounded_size("the matrix", matrix.cols, block.cols);
    matrix.block = block;
    return matrix;
}

SparseView square_bsr(rocsparse_datatype type, rocsparse_direction dir, rocsparse_int mb,
                      rocsparse_int nnzb, rocsparse_mat_descr descr, const void* bsr_val,
                      const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                      rocsparse_int block_dim) {
    check(ARG(dir), ARG(mb), ARG(nnzb));
    check_is_general_and_sorted(ARG(descr));
    const BlockShape block = square_block(dir, block_dim);
    const SparseView blocks =
        compressed(mb, mb, nnzb, ARG(bsr_row_ptr), ARG(bsr_col_ind), descr->base);
    return with_values(in_blocks(blocks, block), ARG(bsr_val), type);
}

int64_t fetch_nnz(const _rocsparse_handle& handle, Indices offsets, int64_t rows) {
    if (rows == 0) {
        return 0;
    }
    check(offsets);
    check_may_wait(handle);
    const Context context(handle, rukh_stage_nnz);
    const int64_t first = fetch(context, index_view(offsets.value), 0);
    const int64_t last = fetch(context, index_view(offsets.value), rows);
    if (last < first) {
        fail(rocsparse_status_invalid_value, offsets.name, " runs from ", first, " down to ", last);
    }
    return last - first;
}

int64_t bound_nnz(const _rocsparse_handle& handle, const UncountedCsr& csr, int64_t most) {
    const auto& [rows, base, type, offsets, indices, values] = csr;
    check(offsets);
    if (checks_contents(handle) || indices.value == nullptr || values.value == nullptr) {
        const int64_t nnz = fetch_nnz(handle, offsets, rows);
        check_arrays(nnz > 0, values, indices);
        return nnz;
    }
    if (can_read_arrays(handle)) {
        const int64_t end = fetch({handle, rukh_stage_nnz}, index_view(offsets.value), rows);
        return std::max<int64_t>(end - base, 0);
    }
    // The first of the two arrays ends before the second, and they often lie side by side.
    const int64_t gap = Address(values.value) - Address(indices.value);
    const int64_t fitting =
        gap > 0 ? gap / int64_t{sizeof(rocsparse_int)} : -gap / describe(type).size;
    return std::min<int64_t>({fitting > 0 ? fitting : most, most, INT32_MAX});
}

DenseView column_major(Named<const void*> matrix, rocsparse_datatype type, rocsparse_operation op,
                       int64_t rows, int64_t cols, Named<int64_t> ld) {
    const bool transposes = op != rocsparse_operation_none;
    const DenseView stored{
        .data = Address(matrix.value),
        .type = type,
        .conjugate = op == rocsparse_operation_conjugate_transpose && is_complex_type(type),
        .rows = transposes ? cols : rows,
        .cols = transposes ? rows : cols,
        .row_stride = 1,
        .col_stride = ld.value,
        .batches = 1,
        .batch_stride = 0};
    check_at_least(rocsparse_status_invalid_size, ld, stored.rows);
    bounded_size(matrix.name, stored.cols, ld.value);
    check_arrays(rows > 0 && cols > 0, matrix);
    return transposes ? stored.transposed() : stored;
}

BlockShape block_shape(rocsparse_direction dir, Named<int64_t> rows, Named<int64_t> cols) {
    check(ARG(dir));
    check_at_least(rocsparse_status_invalid_size, rows, 1);
    check_at_least(rocsparse_status_invalid_size, cols, 1);
    return BlockShape::of(rows.value, cols.value, dir);
}

void check_is_general(Named<rocsparse_mat_descr> descr) {
    check(descr);
    if (descr.value->type != rocsparse_matrix_type_general) {
        fail(rocsparse_status_not_implemented, descr.name, " has the matrix type ",
             descr.value->type, ", not general");
    }
}

void check_is_sorted(Named<rocsparse_mat_descr> descr) {
    check(descr);
    if (descr.value->storage_mode != rocsparse_storage_mode_sorted) {
        fail(rocsparse_status_requires_sorted_storage, descr.name,
             " has the storage mode unsorted");
    }
}

void check_is_general_and_sorted(Named<rocsparse_mat_descr> descr) {
    check_is_general(descr);
    check_is_sorted(descr);
}

void clear_offsets(const _rocsparse_handle& handle, const SparseView& matrix) {
    const SparseView empty = SparseView::coo(matrix.rows, matrix.cols, 0, {}, {});
    compute_kernel(handle, RowsProblem{empty, matrix});
}

void give_count(const _rocsparse_handle& handle, rocsparse_int* result, rocsparse_int count) {
    check_may_wait(handle);
    copy_and_wait(handle, Address(result), Address(&count), sizeof count);
}

}  // namespace rukh
