#include "api/common/solves.hpp"

#include "api/typed/typed.hpp"
#include "ops/common/scalars.hpp"

namespace rukh {
namespace {

Analyses analyses_in(const _rocsparse_handle& handle, rocsparse_mat_info info, Operation routine) {
    check(ARG(info));
    return {handle, info->plans, info->pivots, routine};
}

}  // namespace

int32_t position_of(int32_t pivot) {
    return pivot == Pivots::kNone ? -1 : pivot;
}

void report_zero_pivot(int32_t row) {
    if (row != Pivots::kNone) {
        fail(rocsparse_status_zero_pivot, "the diagonal of row ", row, " is 0 or missing");
    }
}

void SweepArguments::check_limits() const {
    check(ARG(host_nmaxiter), ARG(host_nfreeiter));
}

void SweepArguments::solve(const _rocsparse_handle& handle, const SolveProblem& problem,
                           const std::shared_ptr<const TrianglePlan>& plan) const {
    check_at_least(rocsparse_status_invalid_value, {"*host_nmaxiter", *host_nmaxiter}, 0);
    const rocsparse_datatype real = real_type_of(problem.out.type);
    Sweeps sweeps{*host_nmaxiter, host_nfreeiter, {}};
    if (host_tol != nullptr) {
        sweeps.tolerance = real_part_at(host_tol, real);
    }
    std::function<void(int64_t, double)> note_norm;
    if (host_history != nullptr) {
        note_norm = [this, real](int64_t sweep, double norm) {
            set_real_item(host_history, real, sweep, norm);
        };
    }
    if (const auto count = solve_iteratively(handle, problem, plan, sweeps, note_norm)) {
        *host_nmaxiter = static_cast<rocsparse_int>(*count);
    }
}

void check_has_triangles(const char* name, const _rocsparse_mat_descr& descr) {
    if (descr.type != rocsparse_matrix_type_general &&
        descr.type != rocsparse_matrix_type_triangular) {
        fail(rocsparse_status_not_implemented, name, " has the matrix type ", descr.type,
             ", not general or triangular");
    }
}

SolveProblem solve_problem(const SparseView& matrix, rocsparse_operation op,
                           const _rocsparse_mat_descr& descr, const DenseView& in,
                           const DenseView& out) {
    SolveProblem problem{};
    problem.matrix = matrix;
    problem.conjugate = op == rocsparse_operation_conjugate_transpose;
    problem.has_unit_diagonal = descr.diag_type == rocsparse_diag_type_unit;
    problem.in = in;
    problem.out = out;
    return problem;
}

TypedAnalyses::TypedAnalyses(const _rocsparse_handle& handle, rocsparse_mat_info info,
                             Operation routine)
    : handle_(handle), analyses_(analyses_in(handle, info, routine)) {}

void TypedAnalyses::analyse(const SparseView& matrix, TriangleChoice choice, bool has_unit_diagonal,
                            rocsparse_analysis_policy policy) const {
    if (matrix.rows == 0) {
        return;
    }
    check_may_wait(handle_);
    check_pattern(handle_, "the matrix", matrix);
    analyses_.analyse(matrix, choice, has_unit_diagonal, policy);
}

void TypedAnalyses::give_zero_pivot(rocsparse_int* position) const {
    check(ARG(position));
    const int32_t row = analyses_.fetch_pivots().zero;
    give_count(handle_, position, position_of(row));
    report_zero_pivot(row);
}

void TypedAnalyses::give_singular_pivot(rocsparse_int* position) const {
    check(ARG(position));
    const Pivots pivots = analyses_.fetch_pivots();
    give_count(handle_, position, position_of(std::min(pivots.zero, pivots.singular)));
}

}  // namespace rukh
