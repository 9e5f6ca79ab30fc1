// SpMM and SpMV, which differ only in their arguments.
#include "ops/spmm/spmm.hpp"

#include "api/common/contents.hpp"
#include "api/common/formats.hpp"
#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "api/generic/product.hpp"
#include "ops/common/constant_values.hpp"

using namespace rukh;

namespace {

struct Product : ProductOperands {
    rocsparse_handle handle;
    const void* alpha;
    const void* beta;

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
        check_values(problem, output);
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
        const Product product{
            {{"mat", "x", "y"}, trans, mat, compute_type, true}, handle, alpha, beta};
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
        const Product product{
            {{"A", "op(B)", "C"}, trans_A, mat_A, compute_type, false}, handle, alpha, beta};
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
