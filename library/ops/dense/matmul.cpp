// From strided tensors to what a BLAS takes: column-major matrices in batches of one stride.
#include "ops/dense/matmul.hpp"

#include <algorithm>
#include <optional>

#include "core/memory/workspace_lease.hpp"

namespace rukh {
namespace {

/// Nothing unless the matrices are column-major.
std::optional<int64_t> leading_dimension(const Tensor& matrices) {
    const int64_t rows = matrices.shape.from_end(1);
    const int64_t ld = matrices.shape.from_end(0) > 1 ? matrices.stride_from_end(0) : rows;
    const bool fits = (rows == 1 || matrices.stride_from_end(1) == 1) && ld >= rows;
    return fits && ld <= INT32_MAX ? std::optional(ld) : std::nullopt;
}

/// Replaces the matrices by a copy in the scratch if a BLAS cannot read them in place.
GemmOperand operand_of(Context& context, MatmulFactor& factor, rocsparse_datatype type,
                       const Scalar& alpha) {
    Tensor& matrices = factor.matrices;
    if (matrices.type == type) {
        if (const auto ld = leading_dimension(matrices); ld && !factor.conjugate) {
            return {matrices.data, rocsparse_operation_none, *ld, 0};
        }
        if (const auto ld = leading_dimension(matrices.transposed())) {
            const auto op = factor.conjugate ? rocsparse_operation_conjugate_transpose
                                             : rocsparse_operation_transpose;
            return {matrices.data, op, *ld, 0};
        }
    }
    for (int axis = 0; axis < matrices.shape.rank - 2; ++axis) {
        if (matrices.strides[axis] == 0) {
            matrices.shape.extents[axis] = 1;  // One copy serves all these batches.
        }
    }
    // The copy keeps the order of the original, which is the faster to read.
    const bool by_rows = matrices.stride_from_end(0) < matrices.stride_from_end(1);
    const Tensor lines = by_rows ? matrices : matrices.transposed();
    const Tensor copy = take_tensor(context, type, lines.shape);
    copy_tensor_if(context, alpha, lines, copy, factor.conjugate);
    matrices = by_rows ? copy : copy.transposed();
    return {copy.data, by_rows ? rocsparse_operation_transpose : rocsparse_operation_none,
            copy.shape.from_end(0), 0};
}

/// Batches that share a, and whose columns follow each other, are one larger product.
void join_batches(GemmProblem& gemm) {
    const auto continues = [&](const GemmOperand& operand) {
        return operand.op == rocsparse_operation_none &&
               operand.batch_stride == gemm.n * operand.ld;
    };
    if (gemm.a.batch_stride == 0 && continues(gemm.b) && continues(gemm.c) &&
        gemm.n * gemm.batches <= INT32_MAX) {
        gemm.n *= gemm.batches;
        gemm.batches = 1;
    }
}

/// `out` must be column-major and have a type of the BLAS.
void multiply(Context& context, Blas& blas, const Scalar& alpha, MatmulFactor x, MatmulFactor y,
              const Scalar& beta, const Tensor& out) {
    GemmProblem gemm{
        .blas = &blas,
        .type = out.type,
        .m = out.shape.from_end(1),
        .n = out.shape.from_end(0),
        .k = x.matrices.shape.from_end(0),
        .batches = 1,
        .a = operand_of(context, x, out.type, alpha),
        .b = operand_of(context, y, out.type, alpha),
        .c = {out.data, rocsparse_operation_none, leading_dimension(out).value_or(0), 0},
        .alpha = alpha,
        .beta = beta};
    if (!context.computes()) {
        return context.run(gemm);
    }
    // The longest batch axis goes to the BLAS, and the others are a loop.
    Axes batches = Axes::of(x.matrices.without_last(2), y.matrices.without_last(2),
                            out.without_last(2), &Offsets::out);
    std::swap(batches.axis[0], *std::ranges::max_element(batches.axis, {}, &Axis::extent));
    gemm.batches = batches.axis[0].extent;
    gemm.a.batch_stride = batches.axis[0].step.x;
    gemm.b.batch_stride = batches.axis[0].step.y;
    gemm.c.batch_stride = batches.axis[0].step.out;
    join_batches(gemm);
    const int size = describe(out.type).size;
    for (int64_t i = 0; i < batches.count(1); ++i) {
        const Offsets at = batches.offsets<1>(i);
        gemm.a.data = x.matrices.data + at.x * size;
        gemm.b.data = y.matrices.data + at.y * size;
        gemm.c.data = out.data + at.out * size;
        context.run(gemm);
    }
}

}  // namespace

void matmul(Context& context, Blas& blas, const Scalar& alpha, MatmulFactor x, MatmulFactor y,
            const Scalar& beta, const Tensor& out) {
    const bool is_dropped = context.computes() && is_known_zero(alpha);
    if (out.shape.count() == 0 || x.matrices.shape.from_end(0) == 0 || is_dropped) {
        return scale_tensor(context, beta, out, out);
    }
    const rocsparse_datatype type = blas.takes_16_bits() ? out.type : accumulator_type_of(out.type);
    const bool in_place =
        type == out.type && (leading_dimension(out) || leading_dimension(out.transposed()));
    const Tensor target = in_place ? out : take_tensor(context, type, out.shape);
    if (!in_place) {
        copy_tensor_if(context, beta, out, target);
    }
    // The host cannot see whether a device's alpha is 0. If it is, what the BLAS wrote is replaced.
    // The pointer mode may change after the size query, so the scratch for that is the handle's.
    const bool is_guarded = !blas.honours_zero_alpha() && alpha.device && context.computes();
    const int64_t out_size = out.shape.count() * describe(out.type).size;
    const WorkspaceLease scratch(context.handle(), is_guarded && in_place ? out_size : 0);
    const Tensor saved =
        in_place ? Tensor::contiguous(scratch.address(), out.type, out.shape) : out;
    if (is_guarded) {
        scale_tensor_if_zero(context, alpha, beta, out, saved);
    }
    if (leading_dimension(target.transposed())) {
        x.matrices = x.matrices.transposed();
        y.matrices = y.matrices.transposed();
        multiply(context, blas, alpha, y, x, beta, target.transposed());
    } else {
        multiply(context, blas, alpha, x, y, beta, target);
    }
    if (is_guarded) {
        copy_tensor_if_zero(context, alpha, saved, target);
    }
    if (!in_place) {
        copy_tensor(context, target, out);
    }
}

}  // namespace rukh
