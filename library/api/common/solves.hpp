// What the generic and the typed solves share with the factorisations.
#pragma once

#include "api/auxiliary/mat_info.hpp"
#include "api/common/contents.hpp"
#include "api/common/staging.hpp"
#include "ops/solve/analyses.hpp"
#include "ops/solve/iterative.hpp"

namespace rukh {

/// Refuses the matrix types whose stored entries stand for others.
void check_has_triangles(const char* name, const _rocsparse_mat_descr& descr);

/// Without its triangle and alpha.
SolveProblem solve_problem(const SparseView& matrix, rocsparse_operation op,
                           const _rocsparse_mat_descr& descr, const DenseView& in,
                           const DenseView& out);

/// Refuses, with the status `zero_pivot`, unless the row is Pivots::kNone.
void report_zero_pivot(int32_t row);

/// -1 for Pivots::kNone.
int32_t position_of(int32_t pivot);

/// The arguments on the host that the iterative solves share.
struct SweepArguments {
    rocsparse_int* host_nmaxiter;
    rocsparse_int host_nfreeiter;
    const void* host_tol;
    void* host_history;

    void check_limits() const;
    void solve(const _rocsparse_handle& handle, const SolveProblem& problem,
               const std::shared_ptr<const TrianglePlan>& plan) const;
};

/// The arguments that the typed solves and factorisations check around their analyses.
class TypedAnalyses {
public:
    /// Requires the info.
    TypedAnalyses(const _rocsparse_handle& handle, rocsparse_mat_info info, Operation routine);

    void analyse(const SparseView& matrix, TriangleChoice choice, bool has_unit_diagonal,
                 rocsparse_analysis_policy policy) const;

    /// Calls `enqueue(problem, plan)` for a matrix that has rows.
    template <class Problem, class Enqueue>
    void run(const Problem& problem, TriangleChoice choice, Enqueue enqueue) const {
        const auto plan = analyses_.find(problem.matrix, choice);
        check_pattern(handle_, "the matrix", problem.matrix);
        analyses_.run(problem, [&](const Problem& recorded) { enqueue(recorded, plan); });
    }

    /// The same for the steps of a solve or a factorisation.
    template <class Problem, class Steps>
    void compute(const Problem& problem, TriangleChoice choice, Steps steps) const {
        run(problem, choice, [&](const Problem& recorded, const auto& plan) {
            rukh::compute(handle_, {}, [&](Context& context) { steps(context, recorded, plan); });
        });
    }

    void clear() const {
        analyses_.clear();
    }

    void give_zero_pivot(rocsparse_int* position) const;
    void give_singular_pivot(rocsparse_int* position) const;

private:
    const _rocsparse_handle& handle_;
    Analyses analyses_;
};

}  // namespace rukh
