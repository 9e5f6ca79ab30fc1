// The three stages of SDDMM.
#include "ops/sddmm/sddmm.hpp"
#include "api/common/arguments.hpp"
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "ops/common/execution.hpp"

using namespace rukh;

namespace {

/// The arguments that the stages have in common.
struct Call {
    rocsparse_handle handle;
    rocsparse_operation opA;
    rocsparse_operation opB;
    const void* alpha;
    rocsparse_const_dnmat_descr A;
    rocsparse_const_dnmat_descr B;
    const void* beta;
    rocsparse_spmat_descr C;
    rocsparse_datatype compute_type;
    rocsparse_sddmm_alg alg;

    void check_arguments() const {
        check(ARG(opA), ARG(opB), ARG(alpha), ARG(A), ARG(B), ARG(beta), ARG(C), ARG(compute_type),
              ARG(alg));
    }

    void check_types() const {
        const auto input = A->type;
        const bool same = C->type == input && compute_type == input;
        const bool widened = is_16_bit_float(input) && compute_type == rocsparse_datatype_f32_r &&
                             (C->type == input || C->type == compute_type);
        if (!is_float(input) || B->type != input || !(same || widened)) {
            fail(rocsparse_status_not_implemented, "A is ", describe(input).name, ", B ",
                 describe(B->type).name, ", C ", describe(C->type).name, " and compute_type ",
                 describe(compute_type).name,
                 "; all must be one floating-point type, except that 16-bit A and B allow f32_r "
                 "for compute_type, and then for C");
        }
    }

    /// The result lacks its scalars, which only the last stage reads.
    SddmmProblem problem() const {
        const SparseView c = sparse_view("C", *C);
        const DenseView a = dense_view("A", *A, opA);
        const DenseView b = dense_view("B", *B, opB);
        check_batches_disjoint("C", c);
        check_broadcasts("A", a.batches, "C", c.batches);
        check_broadcasts("B", b.batches, "C", c.batches);
        const DenseView left = leading_part("op(A)", a, c.true_rows(), a.cols);
        return sddmm_problem(left, leading_part("op(B)", b, a.cols, c.true_cols()), c);
    }

    /// As upstream, the dense algorithm insists on a buffer, so its size is never 0.
    bool insists_on_buffer() const {
        return alg == rocsparse_sddmm_alg_dense && C->nnz > 0;
    }
};

}  // namespace

rocsparse_status rocsparse_sddmm_buffer_size(rocsparse_handle handle, rocsparse_operation opA,
                                             rocsparse_operation opB, const void* alpha,
                                             rocsparse_const_dnmat_descr A,
                                             rocsparse_const_dnmat_descr B, const void* beta,
                                             rocsparse_spmat_descr C,
                                             rocsparse_datatype compute_type,
                                             rocsparse_sddmm_alg alg, size_t* buffer_size) {
    const Call call{handle, opA, opB, alpha, A, B, beta, C, compute_type, alg};
    const auto arguments = traced(opA, opB, alpha, A, B, beta, C, compute_type, alg, buffer_size);
    return on_handle(__func__, handle, arguments, [&] {
        call.check_arguments();
        check(ARG(buffer_size));
        call.check_types();
        // The default algorithm needs no buffer upstream, so what Rukh needs is the handle's.
        if (C->nnz == 0) {
            sparse_view("C", *C);  // Refuses the index types now; the shapes do not matter.
        } else {
            workspace_size_of(*handle,
                              [&](Context& context) { sddmm(context, call.problem(), C->plans); });
        }
        *buffer_size = call.insists_on_buffer() ? 256 : 0;
    });
}

rocsparse_status rocsparse_sddmm_preprocess(rocsparse_handle handle, rocsparse_operation opA,
                                            rocsparse_operation opB, const void* alpha,
                                            rocsparse_const_dnmat_descr A,
                                            rocsparse_const_dnmat_descr B, const void* beta,
                                            rocsparse_spmat_descr C,
                                            rocsparse_datatype compute_type,
                                            rocsparse_sddmm_alg alg, void* temp_buffer) {
    const Call call{handle, opA, opB, alpha, A, B, beta, C, compute_type, alg};
    const auto arguments = traced(opA, opB, alpha, A, B, beta, C, compute_type, alg, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        call.check_arguments();
        call.check_types();
        if (C->nnz > 0) {
            const SddmmProblem problem = call.problem();
            check_pattern(*handle, "C", problem.out);
            C->plans.forget_values();
            preprocess(*handle, [&](Context& context) { sddmm(context, problem, C->plans); });
        }
    });
}

rocsparse_status rocsparse_sddmm(rocsparse_handle handle, rocsparse_operation opA,
                                 rocsparse_operation opB, const void* alpha,
                                 rocsparse_const_dnmat_descr A, rocsparse_const_dnmat_descr B,
                                 const void* beta, rocsparse_spmat_descr C,
                                 rocsparse_datatype compute_type, rocsparse_sddmm_alg alg,
                                 void* temp_buffer) {
    const Call call{handle, opA, opB, alpha, A, B, beta, C, compute_type, alg};
    const auto arguments = traced(opA, opB, alpha, A, B, beta, C, compute_type, alg, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        call.check_arguments();
        check_arrays(call.insists_on_buffer(), ARG(temp_buffer));
        call.check_types();
        if (C->nnz == 0) {
            return;
        }
        SddmmProblem problem = call.problem();
        check_pattern(*handle, "C", problem.out);
        check_output("C", C->values);
        problem.alpha = scalar(*handle, alpha, compute_type);
        problem.beta = scalar(*handle, beta, compute_type);
        C->plans.forget_values();
        compute(*handle, {}, [&](Context& context) { sddmm(context, problem, C->plans); });
    });
}
