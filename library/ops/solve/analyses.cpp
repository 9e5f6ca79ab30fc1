#include "ops/solve/analyses.hpp"

#include "ops/common/counts.hpp"
#include "ops/common/execution.hpp"

namespace rukh {
namespace {

PlanKey key_of(const _rocsparse_handle& handle, Operation operation, TriangleChoice choice) {
    return {.operation = operation,
            .backend = handle.backend.id,
            .device = handle.queue.device.number,
            .matrix_op = choice.matrix_op,
            .is_upper = choice.is_upper};
}

bool has_sizes_of(const TrianglePlan& plan, const SparseView& matrix) {
    return plan.triangle.rows == matrix.rows && plan.pattern.matrix.nnz == matrix.nnz;
}

/// The typed routines that lend each other their analyses. The factorisations come first.
using Lenders = std::array<Operation, 4>;

Lenders lenders_of(Operation routine) {
    constexpr Lenders kOfBsr{Operation::bsrilu0, Operation::bsric0, Operation::bsrsv,
                             Operation::bsrsm};
    constexpr Lenders kOfCsr{Operation::csrilu0, Operation::csric0, Operation::csrsv,
                             Operation::csrsm};
    return std::ranges::find(kOfBsr, routine) != kOfBsr.end() ? kOfBsr : kOfCsr;
}

bool is_factorisation(Operation routine) {
    const Lenders lenders = lenders_of(routine);
    return routine == lenders[0] || routine == lenders[1];
}

}  // namespace

void preprocess_solve(const _rocsparse_handle& handle, PlanStore& plans, Operation operation,
                      const SolveProblem& problem, TriangleChoice choice) {
    const PlanKey key = key_of(handle, operation, choice);
    const SparseView& matrix = problem.matrix;
    renew_plan(handle, plans, key, {matrix}, [&] {
        if (problem.values_id == ValuesId::unknown) {
            return analyse(handle, matrix, choice);
        }
        const auto old = plans.find<TrianglePlan>(key);
        const bool is_kept = old && old->of_kernel && is_fresh(handle, *old, {matrix});
        return with_values(
            handle, is_kept ? *old : *analyse(handle, matrix, choice.by_elements(), true), problem);
    });
}

std::shared_ptr<const TrianglePlan> solve_plan(const _rocsparse_handle& handle, const char* name,
                                               const PlanStore& plans, Operation operation,
                                               TriangleChoice choice) {
    auto plan = plans.find<TrianglePlan>(key_of(handle, operation, choice));
    if (!plan) {
        fail(rocsparse_status_invalid_pointer, name,
             " has not been preprocessed for this operation and fill mode since its pattern "
             "was set");
    }
    return plan;
}

std::shared_ptr<const TrianglePlan> shared_analysis(const _rocsparse_handle& handle,
                                                    PlanStore& plans, const SparseView& matrix,
                                                    TriangleChoice choice) {
    const PlanKey key = key_of(handle, Operation::spsv, choice);
    auto plan = plans.find<TrianglePlan>(key);
    if (!plan || is_by_blocks(plan->triangle, matrix) != choice.by_blocks ||
        !is_fresh(handle, *plan, {matrix})) {
        renew_plan(handle, plans, key, {matrix},
                   [&] { return plan = analyse(handle, matrix, choice); });
    }
    return plan;
}

void Analyses::analyse(const SparseView& matrix, TriangleChoice choice, bool has_unit_diagonal,
                       rocsparse_analysis_policy policy) const {
    const PlanKey key = key_of(handle_, routine_, choice);
    const bool has_record = static_cast<bool>(record());
    const bool may_reuse = policy == rocsparse_analysis_policy_reuse && has_record;
    const auto reused = may_reuse ? reusable(matrix, choice) : nullptr;
    if (!reused) {
        // The pattern may have changed under the old analysis, and the new one may fail.
        plans_.erase(key);
    }
    const auto plan = reused ? reused : rukh::analyse(handle_, matrix, choice);
    if (is_factorisation(routine_)) {
        check_is_sorted(*plan);
    }
    // Either allocation may fail, and info must not keep a record that was never filled.
    WrittenMemory memory = has_record ? WrittenMemory() : WrittenMemory(handle_, sizeof(Pivots));
    plans_.set(key, plan);
    if (!has_record) {
        pivots_ = std::move(memory);
    }
    if (!reused) {
        const Pivots pivots{.zero = has_unit_diagonal ? Pivots::kNone : first_missing(*plan)};
        copy_and_wait(handle_, record(), Address(&pivots), sizeof pivots);
    }
}

/// Any analysis of this triangle in this format serves, and this routine's own comes first.
std::shared_ptr<const TrianglePlan> Analyses::reusable(const SparseView& matrix,
                                                       TriangleChoice choice) const {
    const auto [lu, cholesky, vector_solve, matrix_solve] = lenders_of(routine_);
    for (const Operation owner : {routine_, lu, cholesky, vector_solve, matrix_solve}) {
        auto plan = plans_.find<TrianglePlan>(key_of(handle_, owner, choice));
        if (plan && has_sizes_of(*plan, matrix)) {
            return plan;
        }
    }
    return nullptr;
}

std::shared_ptr<const TrianglePlan> Analyses::find(const SparseView& matrix,
                                                   TriangleChoice choice) const {
    auto plan = plans_.find<TrianglePlan>(key_of(handle_, routine_, choice));
    if (!plan || !record()) {
        fail(rocsparse_status_invalid_pointer,
             "info has no analysis for this routine, operation and fill mode");
    }
    if (!has_sizes_of(*plan, matrix)) {
        fail(rocsparse_status_invalid_size, "m is ", matrix.rows, " and nnz ", matrix.nnz,
             ", but info was analysed for ", plan->triangle.rows, " and ",
             plan->pattern.matrix.nnz);
    }
    return plan;
}

void Analyses::clear() const {
    plans_.erase(routine_);
}

Pivots Analyses::fetch_pivots() const {
    check_may_wait(handle_);
    Pivots pivots;
    if (record()) {
        copy_and_wait(handle_, Address(&pivots), record(), sizeof pivots);
    }
    return pivots;
}

}  // namespace rukh
