#pragma once

#include "core/context.hpp"
#include "core/plans/plan_store.hpp"

namespace rukh {

/// The normal form of op(matrix), with the dense operands, the accumulator and the scalars unset.
SpmmProblem spmm_problem(const SparseView& matrix, rocsparse_operation op,
                         rocsparse_matrix_type type);

/// Runs any stage. The output may overlap the dense input only in the handle's workspace, which
/// can hold a copy.
void spmm(Context& context, SpmmProblem problem, PlanStore& plans);

/// The same for the calls that take only vectors. Where the back end reads the matrix in place,
/// they neither make a plan nor use one.
void spmv(Context& context, SpmmProblem problem, PlanStore& plans);

/// A typed analysis keeps a plan for its own product alone. It waits for the stream.
void replace_spmm_plans(const _rocsparse_handle& handle, const SpmmProblem& problem,
                        PlanStore& plans);
void drop_spmm_plans(PlanStore& plans);

}  // namespace rukh
