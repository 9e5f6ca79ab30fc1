// Which analyses of triangles a descriptor or a rocsparse_mat_info keeps, shares and drops.
#pragma once

#include "ops/common/written_memory.hpp"
#include "ops/solve/triangles.hpp"

namespace rukh {

/// For the calls that keep their analysis in the matrix's descriptor. It waits for the stream.
void preprocess_solve(const _rocsparse_handle& handle, PlanStore& plans, Operation operation,
                      const SolveProblem& problem, TriangleChoice choice);

/// Refuses, with the matrix's name, if it has not been preprocessed.
std::shared_ptr<const TrianglePlan> solve_plan(const _rocsparse_handle& handle, const char* name,
                                               const PlanStore& plans, Operation operation,
                                               TriangleChoice choice);

/// The analysis that SpSV has of these indices, which is made if there is none. It waits for the
/// stream.
std::shared_ptr<const TrianglePlan> shared_analysis(const _rocsparse_handle& handle,
                                                    PlanStore& plans, const SparseView& matrix,
                                                    TriangleChoice choice);

/// The analyses of one typed routine, and the record of pivots that all such routines share.
class Analyses {
public:
    Analyses(const _rocsparse_handle& handle, PlanStore& plans, WrittenMemory& pivots,
             Operation routine)
        : handle_(handle), plans_(plans), pivots_(pivots), routine_(routine) {}

    /// It waits for the stream.
    void analyse(const SparseView& matrix, TriangleChoice choice, bool has_unit_diagonal,
                 rocsparse_analysis_policy policy) const;

    /// Refuses if there is none for a matrix of these sizes.
    std::shared_ptr<const TrianglePlan> find(const SparseView& matrix, TriangleChoice choice) const;

    /// Calls `enqueue` with the problem, which has the record of pivots.
    template <class Problem, class Enqueue>
    void run(Problem problem, Enqueue enqueue) const {
        problem.pivots = record();
        pivots_.use(handle_, [&] { enqueue(problem); });
    }

    void clear() const;

    /// It waits for the stream.
    Pivots fetch_pivots() const;

private:
    Address record() const {
        return pivots_.address(handle_, sizeof(Pivots));
    }

    std::shared_ptr<const TrianglePlan> reusable(const SparseView& matrix,
                                                 TriangleChoice choice) const;

    const _rocsparse_handle& handle_;
    PlanStore& plans_;
    WrittenMemory& pivots_;
    Operation routine_;
};

}  // namespace rukh
