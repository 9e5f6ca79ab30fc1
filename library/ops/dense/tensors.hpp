// The dense steps of which operations are composed. Inputs broadcast to the output.
#pragma once

#include "core/context.hpp"

namespace rukh {

/// Returns the view's first batch.
inline Tensor tensor_of(const DenseView& view) {
    return {view.data, view.type, {2, {view.rows, view.cols}}, {view.row_stride, view.col_stride}};
}

Tensor all_batches_of(const DenseView& view);
Tensor values_of(const SparseView& matrix);

/// Takes a contiguous tensor from the workspace.
Tensor take_tensor(Context& context, rocsparse_datatype type, const Shape& shape);

void combine_tensors(Context& context, rukh_op op, const Tensor& x, const Tensor& y,
                     const Tensor& out, Address divided_by_zero);
void copy_tensor(Context& context, const Tensor& from, const Tensor& to);
/// If `needed` is 0, `from` is not read, and `to` is left alone or filled with zeros.
void copy_tensor_if(Context& context, const Scalar& needed, const Tensor& from, const Tensor& to,
                    bool conjugate = false);
void scale_tensor(Context& context, const Scalar& factor, const Tensor& from, const Tensor& to);
void fill_with_zeros(Context& context, const Tensor& tensor);

/// These two do nothing unless `condition`, which is in a GPU's memory, is 0.
void copy_tensor_if_zero(Context& context, const Scalar& condition, const Tensor& from,
                         const Tensor& to);
void scale_tensor_if_zero(Context& context, const Scalar& condition, const Scalar& factor,
                          const Tensor& from, const Tensor& to);

/// Sums x * y, or x alone, over the axes along which `out` broadcasts to their shape.
void sum_tensor(Context& context, const Tensor& x, const Tensor* y, const Scalar* factor,
                const Tensor& out);

/// The input itself, or a copy in the workspace if writing `out` could change it. It is read only
/// if `needed` is not 0.
DenseView apart_from(Context& context, const Tensor& out, const DenseView& in,
                     const Scalar& needed);

}  // namespace rukh
