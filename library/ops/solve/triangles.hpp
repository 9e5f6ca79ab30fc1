// The analysis of a triangle, and the operations that need one.
#pragma once

#include "core/context.hpp"
#include "core/plans/plan.hpp"

namespace rukh {

/// Which triangle of op(matrix), and how the matrix is read to get it.
struct TriangleChoice {
    MatrixOp matrix_op;
    bool is_upper;
    bool by_blocks = false;  ///< Whether each block is one entry of the triangle.

    /// It takes BSR by blocks where the kernels can.
    static TriangleChoice of(const SparseView& matrix, rocsparse_operation op,
                             rocsparse_fill_mode fill);

    /// The triangle that the factorisations need.
    static TriangleChoice lower_of(const SparseView& matrix) {
        return of(matrix, rocsparse_operation_none, rocsparse_fill_mode_lower);
    }

    TriangleChoice by_elements() const {
        return {matrix_op, is_upper};
    }
};

/// Waits for the stream.
std::shared_ptr<const TrianglePlan> analyse(const _rocsparse_handle& handle,
                                            const SparseView& matrix, TriangleChoice choice,
                                            bool has_constant_values = false);

/// The same analysis, with what the kernel makes of the problem's constant values.
std::shared_ptr<const TrianglePlan> with_values(const _rocsparse_handle& handle,
                                                const TrianglePlan& analysis, SolveProblem problem);

/// These take the triangle from the plan. The context must have the handle's workspace.
void solve(Context& context, const SolveProblem& problem,
           const std::shared_ptr<const TrianglePlan>& plan);
void divide_by_diagonal(Context& context, const DiagonalProblem& problem,
                        const std::shared_ptr<const TrianglePlan>& plan);
void factorise(Context& context, const FactorProblem& problem,
               const std::shared_ptr<const TrianglePlan>& plan);

/// Refuses a solution that overlaps the matrix's values.
void check_solution_is_apart(const SolveProblem& problem);

/// The first row without a diagonal, as Pivots counts.
int32_t first_missing(const TrianglePlan& plan);

/// Refuses a pattern that cannot be factorised.
void check_is_sorted(const TrianglePlan& plan);

}  // namespace rukh
