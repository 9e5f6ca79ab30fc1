// addmm and its gradients, composed of SpMM, SDDMM, copies and sums.
#include "ops/spmm/addmm.hpp"

#include "ops/sddmm/sddmm.hpp"
#include "ops/spmm/spmm.hpp"

namespace rukh {
namespace {

int64_t batches_of(const Tensor& tensor) {
    return tensor.shape.without_last(2).count();
}

/// Nothing unless the sparse kernels can take the tensor: its rows or its columns are contiguous,
/// and its batches have one stride.
std::optional<DenseView> view_of(const Tensor& tensor) {
    DenseView view{.data = tensor.data,
                   .type = tensor.type,
                   .conjugate = false,
                   .rows = tensor.shape.from_end(1),
                   .cols = tensor.shape.from_end(0),
                   .row_stride = tensor.shape.from_end(1) > 1 ? tensor.stride_from_end(1) : 1,
                   .col_stride = tensor.shape.from_end(0) > 1 ? tensor.stride_from_end(0) : 1,
                   .batches = 1,
                   .batch_stride = 0};
    for (int axis = 2; axis < tensor.shape.rank; ++axis) {
        if (view.batches == 1) {
            view.batch_stride = tensor.stride_from_end(axis);
        } else if (tensor.shape.from_end(axis) > 1 &&
                   tensor.stride_from_end(axis) != view.batches * view.batch_stride) {
            return std::nullopt;
        }
        view.batches *= tensor.shape.from_end(axis);
    }
    const bool is_empty = tensor.shape.count() == 0;
    return view.row_stride == 1 || view.col_stride == 1 || is_empty ? std::optional(view)
                                                                    : std::nullopt;
}

/// The tensor itself, or scratch for one that has a view.
Tensor viewable(Context& context, const Tensor& tensor) {
    return view_of(tensor) ? tensor : take_tensor(context, tensor.type, tensor.shape);
}

DenseView input_view(Context& context, const Tensor& tensor, const Scalar& needed) {
    const Tensor source = viewable(context, tensor);
    if (!view_of(tensor)) {
        copy_tensor_if(context, needed, tensor, source);
    }
    return view_of(source).value_or(DenseView{});
}

/// out = alpha * the matrix of `problem` @ in + beta * out, for an `out` that has a view.
void multiply(Context& context, const AddmmProduct& product, SpmmProblem problem,
              const DenseView& in, const Tensor& out) {
    problem.in = in;
    problem.out = view_of(out).value_or(DenseView{});
    problem.acc_type = accumulator_type_of(out.type);
    problem.alpha = product.alpha;
    problem.beta = product.beta;
    spmm(context, problem, product.plans);
}

/// Whether the kernel can add the input as it stores a column-major output, as in a linear layer.
bool is_fused_bias(const Context& context, const Tensor& input, const Tensor& out) {
    const DenseView view = view_of(out).value_or(DenseView{});
    const bool is_column = input.shape.from_end(1) == view.rows &&
                           input.shape.count() == view.rows && input.stride_from_end(1) == 1;
    return context.handle().backend.id == rukh_backend_cpu && is_column &&
           !view.has_contiguous_rows();
}

/// The matrix whose row i holds row i of every batch. A dot product of two such rows sums over the
/// batches.
DenseView joined_rows(Context& context, const Tensor& tensor, const Scalar& needed) {
    Tensor rows_first = tensor;
    const int row_axis = tensor.shape.rank - 2;
    for (auto* numbers : {&rows_first.shape.extents, &rows_first.strides}) {
        std::rotate(numbers->begin(), numbers->begin() + row_axis, numbers->begin() + row_axis + 1);
    }
    const Tensor copy = take_tensor(context, tensor.type, rows_first.shape);
    copy_tensor_if(context, needed, rows_first, copy);
    const Shape joined{2,
                       {tensor.shape.from_end(1), batches_of(tensor) * tensor.shape.from_end(0)}};
    return input_view(context, Tensor::contiguous(copy.data, copy.type, joined), needed);
}

void gradient_of_x(Context& context, const AddmmProduct& product, const DenseView& grad_out,
                   DenseView y, const SparseView& grad_x) {
    y.conjugate = true;
    SddmmProblem problem = sddmm_problem(grad_out, y.transposed(), grad_x);
    problem.alpha = product.alpha;
    problem.beta = product.beta;
    context.run(problem);
}

/// The batches one below the other.
DenseView stacked_rows(Context& context, const Tensor& tensor, const Scalar& needed) {
    DenseView view = view_of(tensor).value_or(DenseView{});
    if (view.batches == 0 || view.batch_stride != view.rows * view.row_stride) {
        const Tensor copy = take_tensor(context, tensor.type, tensor.shape);
        copy_tensor_if(context, needed, tensor, copy);
        view = view_of(copy).value_or(DenseView{});
        view.row_stride = view.cols;
    }
    view.rows *= view.batches;
    view.batches = 1;
    view.batch_stride = 0;
    return view;
}

/// A y that the batches share gets one product, of all x^H side by side and the stacked gradient.
void gradient_of_y(Context& context, const AddmmProduct& product, const DenseView& grad_out,
                   bool is_shared, const Tensor& grad_y) {
    SpmmProblem problem = spmm_problem(product.x, rocsparse_operation_conjugate_transpose,
                                       rocsparse_matrix_type_general);
    if (is_shared) {
        problem.joined = true;
        problem.index = {};
    }
    const Tensor target = viewable(context, grad_y);
    multiply(context, product, problem, grad_out, target);
    if (!view_of(grad_y)) {
        copy_tensor(context, target, grad_y);
    }
}

}  // namespace

void addmm(Context& context, const AddmmProduct& product, const std::optional<Tensor>& input,
           const Tensor& out) {
    if (out.shape.count() == 0) {
        return;
    }
    const Tensor target = viewable(context, out);
    AddmmProduct terms = product;
    SpmmProblem problem =
        spmm_problem(product.x, rocsparse_operation_none, rocsparse_matrix_type_general);
    if (!input) {
        terms.beta = Scalar::zero(product.beta.type);
    } else if (is_fused_bias(context, *input, target)) {
        problem.bias = input->data;
    } else if (!input->is_same_view(target)) {
        copy_tensor_if(context, product.beta, *input, target);
    }
    const DenseView y = input_view(context, product.y, product.alpha);
    multiply(context, terms, problem, y, target);
    if (!view_of(out)) {
        copy_tensor(context, target, out);
    }
}

void addmm_backward(Context& context, const AddmmProduct& product, const Tensor& grad_out,
                    const AddmmGradients& gradients) {
    if (gradients.input) {
        const Scalar beta = product.beta.conjugated();
        sum_tensor(context, grad_out, nullptr, &beta, *gradients.input);
    }
    AddmmProduct terms = product;
    terms.alpha = product.alpha.conjugated();
    terms.beta = Scalar::zero(product.beta.type);
    const bool wants_x = gradients.x && gradients.x->nnz > 0;
    const bool shares_x = product.x.batches != batches_of(grad_out);
    const bool wants_y = gradients.y && grad_out.shape.count() > 0;
    const bool shares_y = wants_y && batches_of(*gradients.y) != batches_of(grad_out);
    const bool is_read = (wants_x && !shares_x) || (wants_y && !shares_y);
    const DenseView grad = is_read ? input_view(context, grad_out, terms.alpha) : DenseView{};
    if (wants_x && shares_x) {
        const DenseView joined = joined_rows(context, grad_out, terms.alpha);
        const Shape batched = grad_out.shape.without_last(2)
                                  .with_last(product.y.shape.from_end(1))
                                  .with_last(product.y.shape.from_end(0));
        gradient_of_x(context, terms, joined,
                      joined_rows(context, product.y.expanded(batched), terms.alpha), *gradients.x);
    } else if (wants_x) {
        gradient_of_x(context, terms, grad, input_view(context, product.y, terms.alpha),
                      *gradients.x);
    }
    if (wants_y) {
        gradient_of_y(context, terms,
                      shares_y ? stacked_rows(context, grad_out, terms.alpha) : grad, shares_y,
                      *gradients.y);
    } else if (gradients.y) {
        fill_with_zeros(context, *gradients.y);
    }
}

}  // namespace rukh
