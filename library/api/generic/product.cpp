#include "api/generic/product.hpp"

#include <algorithm>

#include "api/common/operands.hpp"
#include "ops/spmm/spmm.hpp"

namespace rukh {
namespace {

bool has_kernel(rocsparse_datatype a, rocsparse_datatype in, rocsparse_datatype out,
                rocsparse_datatype compute) {
    constexpr auto f32 = rocsparse_datatype_f32_r;
    if (in == rocsparse_datatype_i8_r) {
        return a == in && compute == out && (out == rocsparse_datatype_i32_r || out == f32);
    }
    if (is_16_bit_float(in) && compute == f32) {
        return (a == in || a == f32) && (out == in || out == f32);
    }
    const bool promoted =
        in == rocsparse_datatype_f64_c
            ? a == rocsparse_datatype_f64_r || a == rocsparse_datatype_f32_c
            : a == f32 && (in == rocsparse_datatype_f64_r || in == rocsparse_datatype_f32_c);
    return is_float(in) && out == in && compute == in && (a == in || promoted);
}

}  // namespace

void ProductOperands::check_types(rocsparse_datatype in, rocsparse_datatype out) const {
    if (!has_kernel(matrix->type, in, out, compute_type)) {
        fail(rocsparse_status_not_implemented, names.matrix, " is ", describe(matrix->type).name,
             ", ", names.in, " ", describe(in).name, ", ", names.out, " ", describe(out).name,
             " and compute_type ", describe(compute_type).name,
             "; see rocsparse_spmm.h for the combinations that exist");
    }
}

SpmmProblem ProductOperands::problem(const DenseView& in, const DenseView& out) const {
    SparseView view = sparse_view(names.matrix, *matrix);
    if (is_spmv) {
        view = batch_of(view, 0);  // As upstream.
    }
    const auto type = is_spmv ? matrix->attributes.type : rocsparse_matrix_type_general;
    SpmmProblem problem = spmm_problem(view, op, type);
    const SparseView& a = problem.matrix;
    check_broadcasts(names.matrix, a.batches, names.out, out.batches);
    check_broadcasts(names.in, in.batches, names.out, out.batches);
    if (std::max(a.batches, in.batches) < out.batches) {
        fail(rocsparse_status_invalid_value, names.out, " has ", out.batches,
             " batches, but both inputs have one");
    }
    if (problem.matrix_op == MatrixOp::mirrored && a.rows != a.cols) {
        fail(rocsparse_status_invalid_size, names.matrix, " is ", matrix->rows, " x ", matrix->cols,
             ", but a symmetric or Hermitian matrix is square");
    }
    problem.in = leading_part(names.in, in, problem.other_count(), out.cols);
    problem.out = leading_part(names.out, out, problem.group_count(), out.cols);
    check_batches_disjoint(names.out, problem.out);
    problem.acc_type = accumulator_type_of(compute_type);
    return problem;
}

void ProductOperands::check_values(const SpmmProblem& problem, const Array& output) const {
    check_has_values(names.matrix, problem.matrix);
    if (problem.out.rows > 0 && problem.out.cols > 0) {
        check_output(names.out, output);
    }
}

}  // namespace rukh
