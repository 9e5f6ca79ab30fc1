// From descriptors to views, with the checks that an operation makes of each operand.
#pragma once

#include "core/descriptors.hpp"
#include "core/handle.hpp"
#include "core/views.hpp"

namespace rukh {

/// Refuses a tensor that is no ordinary matrix.
void check_is_matrix(const char* name, const _rocsparse_dnmat_descr& descr);

/// op(matrix).
DenseView dense_view(const char* name, const _rocsparse_dnmat_descr& matrix,
                     rocsparse_operation op);

/// A matrix of one column.
DenseView dense_view(const char* name, const _rocsparse_dnvec_descr& vector);

/// Refuses the index types that no kernel takes.
SparseView pattern_view(const char* name, const _rocsparse_spmat_descr& matrix);

/// This also refuses a pattern, which has no values.
SparseView sparse_view(const char* name, const _rocsparse_spmat_descr& matrix);

/// This also refuses batches.
SparseView single_view(const char* name, const _rocsparse_spmat_descr& matrix);

void check_one_batch(const char* name, int64_t batches);

/// Refuses an integer type.
void check_is_float(const char* name, rocsparse_datatype type);

/// Refuses all but the types of s, d, c and z.
void check_is_blas_type(const char* name, rocsparse_datatype type);

/// Null counts as 0.
Scalar scalar(rocsparse_pointer_mode mode, const void* value, rocsparse_datatype type);
Scalar scalar(const _rocsparse_handle& handle, const void* value, rocsparse_datatype type);

/// Upstream never compares shapes, so a larger operand is legal; a smaller one is refused.
DenseView leading_part(const char* name, DenseView view, int64_t rows, int64_t cols);

/// An input has as many batches as the output, or one for them all.
void check_broadcasts(const char* input, int64_t batches, const char* output,
                      int64_t output_batches);

void check_batches_disjoint(const char* name, const SparseView& output);
void check_batches_disjoint(const char* name, const DenseView& output);

/// A descriptor can lack its arrays: it was created empty, and then given a number of entries.
void check_has_pattern(const char* name, const SparseView& view);

void check_has_values(const char* name, const SparseView& view);

void check_output(const char* name, const Array& values);

struct NamedView {
    const char* name;
    SparseView view;
};

void check_is_square(const char* name, const SparseView& view);

void check_same_shape(const NamedView& a, const NamedView& b);

void check_product_shapes(const NamedView& left, const NamedView& right, const NamedView& product);

/// Refuses a change of type that would lose more than precision.
void check_converts(const char* from_name, rocsparse_datatype from, const char* to_name,
                    rocsparse_datatype to);

/// Refuses an output whose indices cannot name its last row or column.
void check_indices_reach(const char* name, const SparseView& output);

/// Checks the arrays of a matrix whose pattern and values are all written.
void check_sparse_output(const char* name, const _rocsparse_spmat_descr& descr,
                         const SparseView& view);

/// Gives an output the entries or blocks that were counted, or its ELL width.
void set_count(_rocsparse_spmat_descr& output, int64_t count);

}  // namespace rukh
