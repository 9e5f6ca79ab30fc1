#include "ops/spmm/spmm.hpp"

#include "core/block_kernels.hpp"
#include "core/matrix_units.hpp"
#include "core/overlap.hpp"
#include "ops/common/execution.hpp"
#include "ops/common/plans.hpp"
#include "ops/dense/tensors.hpp"

namespace rukh {
namespace {

/// A GPU's SpMV is bound by bytes, and an index would have more than blocks or padded rows do.
bool is_read_in_place(const _rocsparse_handle& handle, const SpmmProblem& problem) {
    return handle.backend.id != rukh_backend_cpu && problem.matrix_op == MatrixOp::as_stored &&
           (problem.matrix.has_blocks() || problem.matrix.has_padding());
}

bool has_kernel_for_blocks(const Context& context, const SpmmProblem& problem) {
    return context.handle().backend.id == rukh_backend_cpu
               ? suits_block_kernels(problem)
               : suits_matrix_units(context.queue.device, problem);
}

}  // namespace

SpmmProblem spmm_problem(const SparseView& matrix, rocsparse_operation op,
                         rocsparse_matrix_type type) {
    const bool transposed = (op != rocsparse_operation_none) != matrix.transposed;
    SpmmProblem problem{};
    MatrixOp matrix_op = transposed ? MatrixOp::transposed : MatrixOp::as_stored;
    problem.conjugate = op == rocsparse_operation_conjugate_transpose;
    problem.conjugate_mirror = type == rocsparse_matrix_type_hermitian;
    if (type == rocsparse_matrix_type_symmetric || type == rocsparse_matrix_type_hermitian) {
        // Transposing exchanges each entry with its mirror image.
        matrix_op = MatrixOp::mirrored;
        problem.conjugate = problem.conjugate != (problem.conjugate_mirror && transposed);
    }
    static_cast<Grouping&>(problem) = grouping_of(matrix, matrix_op);
    return problem;
}

void spmm(Context& context, SpmmProblem problem, PlanStore& plans) {
    // A preprocess makes its plan for any width.
    const bool is_empty = problem.out.rows == 0 || problem.out.cols == 0;
    if (is_empty && context.stage != rukh_stage_preprocess) {
        return;
    }
    const Tensor out = all_batches_of(problem.out);
    if (context.is_rehearsal && surely_overlap(values_of(problem.matrix), out)) {
        fail(rocsparse_status_invalid_pointer, "the output overlaps the sparse matrix's values");
    }
    if (problem.has_entries()) {
        problem.in = apart_from(context, out, problem.in, problem.alpha);
    }
    if (!has_kernel_for_blocks(context, problem)) {
        run_with_plans(context, problem, plans);
    } else if (context.stage == rukh_stage_preprocess) {
        keep_fresh_plans(context.handle(), problem, plans);
    } else {
        context.run(problem);
    }
}

void spmv(Context& context, SpmmProblem problem, PlanStore& plans) {
    problem.is_spmv = true;
    if (!is_read_in_place(context.handle(), problem)) {
        return spmm(context, problem, plans);
    }
    if (context.stage == rukh_stage_preprocess) {
        return keep_fresh_plans(context.handle(), problem, plans);
    }
    PlanStore no_plans;
    spmm(context, problem, no_plans);
}

void replace_spmm_plans(const _rocsparse_handle& handle, const SpmmProblem& problem,
                        PlanStore& plans) {
    drop_spmm_plans(plans);
    preprocess(handle, [&](Context& context) { spmv(context, problem, plans); });
}

void drop_spmm_plans(PlanStore& plans) {
    plans.erase(Operation::groups);
}

}  // namespace rukh
