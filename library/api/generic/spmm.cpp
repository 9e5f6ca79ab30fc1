// SpMM and SpMV, which differ only in their arguments.
#include "ops/spmm/spmm.hpp"

#include <algorithm>

#include "api/common/contents.hpp"
#include "api/common/formats.hpp"
#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "ops/common/constant_values.hpp"

using namespace rukh;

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

/// A call whose single arguments have been checked.
struct Product {
    struct Names {
        const char* matrix;
        const char* in;
        const char* out;
    };

    Names names;
    rocsparse_handle handle;
    rocsparse_operation op;
    rocsparse_const_spmat_descr matrix;
    const void* alpha;
    const void* beta;
    rocsparse_datatype compute_type;
    bool is_spmv;

    void check_types(rocsparse_datatype in, rocsparse_datatype out) const {
        if (!has_kernel(matrix->type, in, out, compute_type)) {
            fail(rocsparse_status_not_implemented, names.matrix, " is ",
                 describe(matrix->type).name, ", ", names.in, " ", describe(in).name, ", ",
                 names.out, " ", describe(out).name, " and compute_type ",
                 describe(compute_type).name,
                 "; see rocsparse_spmm.h for the combinations that exist");
        }
    }

    /// The result lacks its scalars, which only the last stage reads.
    SpmmProblem problem(const DenseView& in, const DenseView& out) const {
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
            fail(rocsparse_status_invalid_size, names.matrix, " is ", matrix->rows, " x ",
                 matrix->cols, ", but a symmetric or Hermitian matrix is square");
        }
        problem.in = leading_part(names.in, in, problem.other_count(), out.cols);
        problem.out = leading_part(names.out, out, problem.group_count(), out.cols);
        check_batches_disjoint(names.out, problem.out);
        problem.acc_type = accumulator_type_of(compute_type);
        return problem;
    }

    /// The stages of SpMM and SpMV have the same numbers.
    void run(int stage, SpmmProblem problem, const Array& output, size_t* buffer_size) const {
        const auto steps = [&](Context& context) {
            if (is_spmv) {
                rukh::spmv(context, problem, matrix->plans);
            } else {
                spmm(context, problem, matrix->plans);
            }
        };
        if (stage == rocsparse_spmm_stage_buffer_size) {
            workspace_size_of(*handle, steps);  // Refuses a problem that is too large.
            *buffer_size = kTokenBufferSize;
            return;
        }
        check_pattern(*handle, names.matrix, sparse_view(names.matrix, *matrix));
        if (stage == rocsparse_spmm_stage_preprocess) {
            problem.values_id = identify_values(*handle, matrix->plans, problem.matrix);
            return preprocess(*handle, steps);
        }
        check_has_values(names.matrix, problem.matrix);
        if (problem.out.rows > 0 && problem.out.cols > 0) {
            check_output(names.out, output);
        }
        problem.values_id = promised_values(*handle, matrix->plans, problem.matrix);
        problem.alpha = scalar(*handle, alpha, compute_type);
        problem.beta = scalar(*handle, beta, compute_type);
        compute(*handle, {}, steps);
    }
};

rocsparse_status spmv(const char* function, rocsparse_handle handle, rocsparse_operation trans,
                      const void* alpha, rocsparse_const_spmat_descr mat,
                      rocsparse_const_dnvec_descr x, const void* beta, rocsparse_dnvec_descr y,
                      rocsparse_datatype compute_type, rocsparse_spmv_alg alg,
                      rocsparse_spmv_stage stage, size_t* buffer_size, void* temp_buffer) {
    const auto arguments =
        traced(trans, alpha, mat, x, beta, y, compute_type, alg, stage, buffer_size, temp_buffer);
    return on_handle(function, handle, arguments, [&] {
        check(ARG(trans), ARG(alpha), ARG(mat), ARG(x), ARG(beta), ARG(y), ARG(compute_type),
              ARG(alg), ARG(stage));
        check_buffer_pointers(buffer_size, temp_buffer);
        check_arrays(stage == rocsparse_spmv_stage_buffer_size, ARG(buffer_size));
        check_algorithm(alg, mat->format);
        const Product product{.names = {"mat", "x", "y"},
                              .handle = handle,
                              .op = trans,
                              .matrix = mat,
                              .alpha = alpha,
                              .beta = beta,
                              .compute_type = compute_type,
                              .is_spmv = true};
        product.check_types(x->type, y->type);
        const SpmmProblem problem = product.problem(dense_view("x", *x), dense_view("y", *y));
        product.run(stage, problem, y->values, buffer_size);
    });
}

}  // namespace

rocsparse_status rocsparse_spmm(rocsparse_handle handle, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void* alpha,
                                rocsparse_const_spmat_descr mat_A,
                                rocsparse_const_dnmat_descr mat_B, const void* beta,
                                const rocsparse_dnmat_descr mat_C, rocsparse_datatype compute_type,
                                rocsparse_spmm_alg alg, rocsparse_spmm_stage stage,
                                size_t* buffer_size, void* temp_buffer) {
    const auto arguments = traced(trans_A, trans_B, alpha, mat_A, mat_B, beta, mat_C, compute_type,
                                  alg, stage, buffer_size, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        check(ARG(trans_A), ARG(trans_B), ARG(alpha), ARG(mat_A), ARG(mat_B), ARG(beta), ARG(mat_C),
              ARG(compute_type), ARG(alg), ARG(stage));
        check_buffer_pointers(buffer_size, temp_buffer);
        check_arrays(stage == rocsparse_spmm_stage_buffer_size, ARG(buffer_size));
        check_algorithm(alg, mat_A->format);
        const Product product{.names = {"A", "op(B)", "C"},
                              .handle = handle,
                              .op = trans_A,
                              .matrix = mat_A,
                              .alpha = alpha,
                              .beta = beta,
                              .compute_type = compute_type,
                              .is_spmv = false};
        product.check_types(mat_B->type, mat_C->type);
        const SpmmProblem problem = product.problem(
            dense_view("B", *mat_B, trans_B), dense_view("C", *mat_C, rocsparse_operation_none));
        product.run(stage, problem, mat_C->values, buffer_size);
    });
}

rocsparse_status rocsparse_spmv(rocsparse_handle handle, rocsparse_operation trans,
                                const void* alpha, rocsparse_const_spmat_descr mat,
                                rocsparse_const_dnvec_descr x, const void* beta,
                                const rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                rocsparse_spmv_alg alg, rocsparse_spmv_stage stage,
                                size_t* buffer_size, void* temp_buffer) {
    return spmv(__func__, handle, trans, alpha, mat, x, beta, y, compute_type, alg, stage,
                buffer_size, temp_buffer);
}

rocsparse_status rocsparse_spmv_ex(rocsparse_handle handle, rocsparse_operation trans,
                                   const void* alpha, const rocsparse_spmat_descr mat,
                                   const rocsparse_dnvec_descr x, const void* beta,
                                   const rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                   rocsparse_spmv_alg alg, rocsparse_spmv_stage stage,
                                   size_t* buffer_size, void* temp_buffer) {
    return spmv(__func__, handle, trans, alpha, mat, x, beta, y, compute_type, alg, stage,
                buffer_size, temp_buffer);
}
