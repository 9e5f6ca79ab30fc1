// SpSV, SpSM and the iterative solve, which keep their analyses in the matrix's descriptor.
#include "api/common/operands.hpp"
#include "api/generic/triangular_system.hpp"
#include "ops/common/constant_values.hpp"

using namespace rukh;

namespace {

/// The stages of all three have the same numbers.
class Solve {
public:
    Solve(const _rocsparse_handle& handle, const _rocsparse_spmat_descr& matrix,
          const TriangularSystem& system)
        : handle_(handle), matrix_(matrix), system_(system) {
        check_one_batch(system.names.matrix, matrix.batches);
    }

    void substitute(int stage, const void* alpha, const Array& output, size_t* buffer_size) {
        SolveProblem& problem = system_.problem;
        if (!reads_matrix(stage, buffer_size)) {
            return;
        }
        if (stage == rocsparse_spsv_stage_preprocess) {
            problem.values_id = identify_values(handle_, matrix_.plans, problem.matrix);
            preprocess_solve(handle_, matrix_.plans, Operation::spsv, problem, system_.choice);
        } else if (!system_.is_empty()) {
            const auto plan = prepare(Operation::spsv, alpha, output);
            problem.values_id = promised_values(handle_, matrix_.plans, problem.matrix);
            compute(handle_, {}, [&](Context& context) { solve(context, problem, plan); });
        }
    }

    void sweep(int stage, const void* alpha, const Array& output, size_t* buffer_size,
               const SweepArguments& sweeps) {
        if (!reads_matrix(stage, buffer_size)) {
            return;
        }
        if (stage == rocsparse_spitsv_stage_preprocess) {
            preprocess_solve(handle_, matrix_.plans, Operation::itsv, system_.problem,
                             system_.choice.by_elements());
        } else if (!system_.is_empty()) {
            const auto plan = prepare(Operation::itsv, alpha, output);
            sweeps.solve(handle_, system_.problem, plan);
        }
    }

private:
    /// Answers the size query, which does not.
    bool reads_matrix(int stage, size_t* buffer_size) const {
        if (stage == rocsparse_spsv_stage_buffer_size) {
            check(ARG(buffer_size));
            *buffer_size = kTokenBufferSize;
            return false;
        }
        check_pattern(handle_, system_.names.matrix, system_.problem.matrix);
        if (stage == rocsparse_spsv_stage_preprocess) {
            check_may_wait(handle_);
        }
        return true;
    }

    std::shared_ptr<const TrianglePlan> prepare(Operation operation, const void* alpha,
                                                const Array& output) {
        auto plan =
            solve_plan(handle_, system_.names.matrix, matrix_.plans, operation, system_.choice);
        system_.check_values(output);
        system_.problem.alpha = scalar(handle_, alpha, system_.problem.out.type);
        return plan;
    }

    const _rocsparse_handle& handle_;
    const _rocsparse_spmat_descr& matrix_;
    TriangularSystem system_;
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
        const TriangularSystem system({"mat", "x", "y"}, trans, *mat, dense_view("x", *x),
                                      dense_view("y", *y), compute_type);
        Solve(*handle, *mat, system).substitute(stage, alpha, y->values, buffer_size);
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
        const TriangularSystem system(
            {"A", "op(B)", "C"}, trans_A, *matA, dense_view("B", *matB, trans_B),
            dense_view("C", *matC, rocsparse_operation_none), compute_type);
        Solve(*handle, *matA, system).substitute(stage, alpha, matC->values, buffer_size);
    });
}

rocsparse_status rocsparse_spitsv(rocsparse_handle handle, rocsparse_int* host_nmaxiter,
                                  const void* host_tol, void* host_history,
                                  rocsparse_operation trans, const void* alpha,
                                  const rocsparse_spmat_descr mat, const rocsparse_dnvec_descr x,
                                  const rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                  rocsparse_spitsv_alg alg, rocsparse_spitsv_stage stage,
                                  size_t* buffer_size, void* temp_buffer) {
    const auto arguments = traced(host_nmaxiter, host_tol, host_history, trans, alpha, mat, x, y,
                                  compute_type, alg, stage, buffer_size, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        check(ARG(host_nmaxiter), ARG(trans), ARG(alpha), ARG(mat), ARG(x), ARG(y),
              ARG(compute_type), ARG(alg), ARG(stage));
        const TriangularSystem system({"mat", "x", "y"}, trans, *mat, dense_view("x", *x),
                                      dense_view("y", *y), compute_type);
        Solve(*handle, *mat, system)
            .sweep(stage, alpha, y->values, buffer_size,
                   {host_nmaxiter, 0, host_tol, host_history});
    });
}
