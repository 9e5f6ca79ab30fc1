#include "api/common/operands.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "api/common/formats.hpp"
#include "api/common/size_limit.hpp"
#include "core/datatypes.hpp"

namespace rukh {
namespace {

/// Batches that share an array count as if each had its own, as they do in the work and in the
/// buffer. A `unit` is what the stride and the length count.
void check_array_size(const char* name, int64_t batches, int64_t batch_stride, int64_t length,
                      int64_t unit = 1) {
    const int64_t span = bounded_size(name, batches - 1, std::max(batch_stride, length), length);
    bounded_size(name, span, unit);
}

int bits_of(rocsparse_indextype type) {
    return 8 << type;
}

std::string with_shape(const NamedView& matrix) {
    return concatenate(matrix.name, " is ", matrix.view.true_rows(), " x ",
                       matrix.view.true_cols());
}

void check_index_types(const char* name, const _rocsparse_spmat_descr& matrix) {
    const bool transposed = matrix.format == rocsparse_format_csc;
    const int row_bits = bits_of(transposed ? matrix.col_type : matrix.row_type);
    const int col_bits = bits_of(transposed ? matrix.row_type : matrix.col_type);
    if (col_bits < 32 || row_bits < col_bits) {
        fail(rocsparse_status_not_implemented, name, " has index types of ", row_bits, " and ",
             col_bits, " bits; use i32 and i32, i64 and i32, or i64 and i64");
    }
}

}  // namespace

void check_is_matrix(const char* name, const _rocsparse_dnmat_descr& descr) {
    if (descr.tensor && !descr.is_matrix) {
        const Tensor& tensor = *descr.tensor;
        fail(rocsparse_status_invalid_value, name, " is a tensor of ", tensor.shape,
             " with the strides ", Shape{tensor.shape.rank, tensor.strides},
             ", not an ordinary dense matrix");
    }
}

DenseView dense_view(const char* name, const _rocsparse_dnmat_descr& matrix,
                     rocsparse_operation op) {
    check_is_matrix(name, matrix);
    const bool by_rows = matrix.order == rocsparse_order_row;
    const DenseView view{
        .data = matrix.values.address(),
        .type = matrix.type,
        .conjugate = op == rocsparse_operation_conjugate_transpose && is_complex_type(matrix.type),
        .rows = matrix.rows,
        .cols = matrix.cols,
        .row_stride = by_rows ? matrix.ld : 1,
        .col_stride = by_rows ? 1 : matrix.ld,
        .batches = matrix.batches,
        .batch_stride = matrix.batches > 1 ? matrix.batch_stride : 0};
    // An extent of 0 must not hide the other.
    const int64_t lines = std::max<int64_t>(by_rows ? view.rows : view.cols, 1);
    check_array_size(name, view.batches, view.batch_stride, bounded_size(name, lines, matrix.ld));
    return op == rocsparse_operation_none ? view : view.transposed();
}

DenseView dense_view(const char* name, const _rocsparse_dnvec_descr& vector) {
    bounded_size(name, vector.size, 1);
    return {.data = vector.values.address(),
            .type = vector.type,
            .conjugate = false,
            .rows = vector.size,
            .cols = 1,
            .row_stride = 1,
            .col_stride = vector.size,
            .batches = 1,
            .batch_stride = 0};
}

SparseView sparse_view(const char* name, const _rocsparse_spmat_descr& matrix) {
    if (matrix.is_pattern) {
        fail(rocsparse_status_invalid_value, name, " is a pattern, which has no values");
    }
    return pattern_view(name, matrix);
}

SparseView pattern_view(const char* name, const _rocsparse_spmat_descr& matrix) {
    check_index_types(name, matrix);
    SparseView view = view_of_arrays(name, matrix);
    if (view.has_offsets() && !view.row.wide && view.nnz > INT32_MAX - view.base) {
        fail(rocsparse_status_invalid_size, name, " has ", view.nnz,
             " entries, too many for i32 offsets");
    }
    if (view.nnz > 0 && (view.rows == 0 || view.cols == 0)) {
        fail(rocsparse_status_invalid_size, name, " has ", view.nnz,
             " entries but no rows or no columns");
    }

    const bool batched = matrix.batches > 1;
    const int64_t indices_stride = batched ? matrix.indices_batch_stride : 0;
    view.batch_stride = batched ? matrix.entries_batch_stride : 0;
    check_array_size(name, view.batches, std::max(view.batch_stride, indices_stride), view.nnz,
                     bounded_size(name, view.block.rows, view.block.cols));
    check_side(name, view.rows, view.block.rows, view.batches);
    check_side(name, view.cols, view.block.cols, view.batches);
    view.col.batch_stride = indices_stride * view.col.stride;
    view.row.batch_stride = view.col.batch_stride;
    if (view.has_offsets()) {
        view.row.batch_stride = batched ? matrix.offsets_batch_stride : 0;
        check_array_size(name, view.batches, view.row.batch_stride, view.last_offset());
    }
    return view;
}

SparseView single_view(const char* name, const _rocsparse_spmat_descr& matrix) {
    check_one_batch(name, matrix.batches);
    return sparse_view(name, matrix);
}

void check_one_batch(const char* name, int64_t batches) {
    if (batches > 1) {
        fail(rocsparse_status_invalid_size, name, " has ", batches,
             " batches, but this call takes one");
    }
}

void check_is_float(const char* name, rocsparse_datatype type) {
    if (!is_float(type)) {
        fail(rocsparse_status_not_implemented, name, " is ", describe(type).name,
             ", not a floating-point type");
    }
}

void check_is_blas_type(const char* name, rocsparse_datatype type) {
    if (!is_blas_type(type)) {
        fail(rocsparse_status_not_implemented, name, " is ", describe(type).name,
             ", not f32_r, f64_r, f32_c or f64_c");
    }
}

Scalar scalar(const _rocsparse_handle& handle, const void* value, rocsparse_datatype type) {
    return scalar(handle.pointer_mode, value, type);
}

Scalar scalar(rocsparse_pointer_mode mode, const void* value, rocsparse_datatype type) {
    Scalar result = Scalar::zero(type);
    if (mode == rocsparse_pointer_mode_device) {
        result.device = Address(value);
    } else if (value != nullptr) {
        std::memcpy(result.host, value, describe(type).size);
    }
    return result;
}

DenseView leading_part(const char* name, DenseView view, int64_t rows, int64_t cols) {
    if (view.rows < rows || view.cols < cols) {
        fail(rocsparse_status_invalid_size, name, " is ", view.rows, " x ", view.cols,
             ", but the call needs ", rows, " x ", cols);
    }
    view.rows = rows;
    view.cols = cols;
    return view;
}

void check_broadcasts(const char* input, int64_t batches, const char* output,
                      int64_t output_batches) {
    if (batches != 1 && batches != output_batches) {
        fail(rocsparse_status_invalid_value, input, " has ", batches, " batches and ", output,
             " has ", output_batches, "; an input needs as many as the output, or one");
    }
}

void check_batches_disjoint(const char* name, const SparseView& output) {
    if (output.batches > 1 && output.batch_stride < output.nnz) {
        fail(rocsparse_status_invalid_value, "the batches of ", name, " overlap: their stride is ",
             output.batch_stride, ", but each has ", output.nnz, " values");
    }
}

void check_batches_disjoint(const char* name, const DenseView& output) {
    if (output.batches > 1 && output.batch_stride == 0 && output.rows > 0 && output.cols > 0) {
        fail(rocsparse_status_invalid_value, "the batches of ", name,
             " overlap: their stride is 0, which only an input may have");
    }
}

void check_has_pattern(const char* name, const SparseView& view) {
    if (!view.col.data || (!view.row.data && view.row_array_length() > 0)) {
        fail(rocsparse_status_invalid_pointer, name, " has ", view.nnz,
             " entries but a null index array; set its pointers");
    }
}

void check_has_values(const char* name, const SparseView& view) {
    if (view.nnz > 0 && !view.values) {
        fail(rocsparse_status_invalid_pointer, "the values of ", name, " are null");
    }
}

void check_output(const char* name, const Array& values) {
    if (!values.address()) {
        fail(rocsparse_status_invalid_pointer, "the values of ", name, " are null");
    }
    if (!values.is_writable()) {
        fail(rocsparse_status_invalid_pointer, name, " is an output, but was created as const");
    }
}

void check_is_square(const char* name, const SparseView& view) {
    if (view.rows != view.cols) {
        fail(rocsparse_status_invalid_size, with_shape({name, view}), ", but must be square");
    }
}

void check_same_shape(const NamedView& a, const NamedView& b) {
    if (a.view.true_rows() != b.view.true_rows() || a.view.true_cols() != b.view.true_cols()) {
        fail(rocsparse_status_invalid_size, with_shape(a), ", but ", with_shape(b));
    }
}

void check_product_shapes(const NamedView& left, const NamedView& right, const NamedView& product) {
    if (left.view.true_cols() != right.view.true_rows() ||
        left.view.true_rows() != product.view.true_rows() ||
        right.view.true_cols() != product.view.true_cols()) {
        fail(rocsparse_status_invalid_size, with_shape(left), ", ", with_shape(right), " and ",
             with_shape(product), "; they must be m x k, k x n and m x n");
    }
}

void check_converts(const char* from_name, rocsparse_datatype from, const char* to_name,
                    rocsparse_datatype to) {
    const bool converts =
        is_float(from) && is_float(to) && (is_complex_type(to) || !is_complex_type(from));
    if (from != to && !converts) {
        fail(rocsparse_status_not_implemented, from_name, " is ", describe(from).name,
             ", which does not convert to the ", describe(to).name, " of ", to_name);
    }
}

void check_indices_reach(const char* name, const SparseView& output) {
    const int64_t extent = std::max(output.has_row_indices() ? output.rows : 0, output.cols);
    if (!output.col.wide && extent - 1 + output.base > std::numeric_limits<int32_t>::max()) {
        fail(rocsparse_status_invalid_size, with_shape({name, output}),
             ", too large for i32 indices");
    }
}

void check_sparse_output(const char* name, const _rocsparse_spmat_descr& descr,
                         const SparseView& view) {
    if (view.nnz > 0) {
        check_has_pattern(name, view);
        check_output(name, descr.values);
    }
    if (!descr.row_data.is_writable() || !descr.col_data.is_writable()) {
        fail(rocsparse_status_invalid_pointer, name, " is an output, but was created as const");
    }
}

void set_count(_rocsparse_spmat_descr& output, int64_t count) {
    const bool is_ell = output.format == rocsparse_format_ell;
    output.nnz = is_ell ? checked_size("the result", output.rows, count) : count;
    output.ell_width = is_ell ? count : 0;
    output.count = count;
    output.counted_in = {};
    output.plans.clear();
}

}  // namespace rukh
