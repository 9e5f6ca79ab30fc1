// The analysis of a triangle, and the operations that need one.
#pragma once

#include "core/plans/plan.hpp"

namespace rukh {

/// Which triangle of op(matrix), and how the matrix is read to get it.
struct TriangleChoice {
    MatrixOp matrix_op;
    bool is_upper;

    static TriangleChoice of(const SparseView& matrix, rocsparse_operation op,
                             rocsparse_fill_mode fill);
};

/// Waits for the stream.
std::shared_ptr<const TrianglePlan> analyse(const _rocsparse_handle& handle,
                                            const SparseView& matrix, TriangleChoice choice,
                                            bool has_constant_values = false);

/// The same analysis, with what the kernel makes of the problem's constant values.
std::shared_ptr<const TrianglePlan> with_values(const _rocsparse_handle& handle,
                                                const TrianglePlan& analysis, SolveProblem problem);

/// These two take the triangle from the plan.
void solve(const _rocsparse_handle& handle, const SolveProblem& problem,
           const std::shared_ptr<const TrianglePlan>& plan);
void factorise(const _rocsparse_handle& handle, const FactorProblem& problem,
               const std::shared_ptr<const TrianglePlan>& plan);

}  // namespace rukh
