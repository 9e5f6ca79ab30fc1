// SpSV and SpSM, which differ only in their arguments.
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/common/solves.hpp"
#include "api/common/staging.hpp"
#include "ops/common/constant_values.hpp"

using namespace rukh;

namespace {

/// A call whose single arguments have been checked.
class Solve {
public:
    struct Names {
        const char* matrix;
        const char* in;
        const char* out;
    };

    Solve(Names names, rocsparse_operation op, const _rocsparse_spmat_descr& matrix,
          const DenseView& in, const DenseView& out, rocsparse_datatype compute_type)
        : names_(names), matrix_(matrix) {
        if (!is_float(compute_type) || is_16_bit_float(compute_type) ||
            matrix.type != compute_type || in.type != compute_type || out.type != compute_type) {
            fail(rocsparse_status_not_implemented, names.matrix, " is ", describe(matrix.type).name,
                 ", ", names.in, " ", describe(in.type).name, ", ", names.out, " ",
                 describe(out.type).name, " and compute_type ", describe(compute_type).name,
                 "; all must be one of f32_r, f64_r, f32_c and f64_c");
        }
        check_has_triangles(names.matrix, matrix.attributes);
        const SparseView view = single_view(names.matrix, matrix);
        if (view.rows != view.cols) {
            fail(rocsparse_status_invalid_size, names.matrix, " is ", view.true_rows(), " x ",
                 view.true_cols(), ", but must be square");
        }
        check_one_batch(names.in, in.batches);
        check_one_batch(names.out, out.batches);
        choice_ = TriangleChoice::of(view, op, matrix.attributes.fill_mode);
        problem_ = solve_problem(view, op, matrix.attributes,
                                 leading_part(names.in, in, view.true_rows(), out.cols),
                                 leading_part(names.out, out, view.true_rows(), out.cols));
    }

    /// The stages of SpSV and SpSM have the same numbers.
    void run(const _rocsparse_handle& handle, int stage, const void* alpha, const Array& output,
             size_t* buffer_size) {
        if (stage == rocsparse_spsv_stage_buffer_size) {
            check(ARG(buffer_size));
            *buffer_size = kTokenBufferSize;
            return;
        }
        check_pattern(handle, names_.matrix, problem_.matrix);
        if (stage == rocsparse_spsv_stage_preprocess) {
            check_may_wait(handle);
            problem_.values_id = identify_values(handle, matrix_.plans, problem_.matrix);
            preprocess_solve(handle, matrix_.plans, problem_, choice_);
        } else if (problem_.out.rows > 0 && problem_.out.cols > 0) {
            check_output(names_.out, output);
            const auto plan = solve_plan(handle, names_.matrix, matrix_.plans, choice_);
            check_has_values(names_.matrix, problem_.matrix);
            problem_.values_id = promised_values(handle, matrix_.plans, problem_.matrix);
            problem_.alpha = scalar(handle, alpha, problem_.out.type);
            solve(handle, problem_, plan);
        }
    }

private:
    Names names_;
    const _rocsparse_spmat_descr& matrix_;
    TriangleChoice choice_{};
    SolveProblem problem_{};
};

}  // namespace

rocsparse_status rocsparse_spsv(rocsparse_handle handle, rocsparse_operation trans,
                                const void* alpha, rocsparse_const_spmat_descr mat,
                                rocsparse_const_dnvec_descr x, const rocsparse_dnvec_descr y,
                                rocsparse_datatype compute_type, rocsparse_spsv_alg alg,
                                rocsparse_spsv_stage stage, size_t* buffer_size,
                                void* temp_buffer) {
    const auto arguments =
        traced(trans, alpha, mat, x, y, compute_type, alg, stage, buffer_size, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        check(ARG(trans), ARG(alpha), ARG(mat), ARG(x), ARG(y), ARG(compute_type), ARG(alg),
              ARG(stage));
        check_buffer_pointers(buffer_size, temp_buffer);
        Solve({"mat", "x", "y"}, trans, *mat, dense_view("x", *x), dense_view("y", *y),
              compute_type)
            .run(*handle, stage, alpha, y->values, buffer_size);
    });
}

rocsparse_status rocsparse_spsm(rocsparse_handle handle, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void* alpha,
                                rocsparse_const_spmat_descr matA, rocsparse_const_dnmat_descr matB,
                                const rocsparse_dnmat_descr matC, rocsparse_datatype compute_type,
                                rocsparse_spsm_alg alg, rocsparse_spsm_stage stage,
                                size_t* buffer_size, void* temp_buffer) {
    const auto arguments = traced(trans_A, trans_B, alpha, matA, matB, matC, compute_type, alg,
                                  stage, buffer_size, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        check(ARG(trans_A), ARG(trans_B), ARG(alpha), ARG(matA), ARG(matB), ARG(matC),
              ARG(compute_type), ARG(alg), ARG(stage));
        Solve({"A", "op(B)", "C"}, trans_A, *matA, dense_view("B", *matB, trans_B),
              dense_view("C", *matC, rocsparse_operation_none), compute_type)
            .run(*handle, stage, alpha, matC->values, buffer_size);
    });
}
