#include "ops/common/plans.hpp"

#include "core/row_index.hpp"
#include "ops/common/counts.hpp"
#include "ops/common/execution.hpp"

namespace rukh {
namespace {

/// Checks the plans of one pattern, or of all. `fresh` is the plan that was just made, if any.
void drop_stale_plans(const _rocsparse_handle& handle, PlanStore& store,
                      const SparsityPattern* pattern, const PatternPlan* fresh) {
    for (const auto& [key, plan] : store.all()) {
        if (plan.get() == fresh || (pattern != nullptr && !plan->pattern.has_arrays_of(*pattern))) {
            continue;
        }
        const bool reads_alike = fresh != nullptr && plan->pattern.reads_as(fresh->pattern);
        if (plan->fingerprint !=
            (reads_alike ? fresh->fingerprint : fingerprint_of(handle, plan->pattern))) {
            store.erase(key);
        }
    }
}

/// A capture can neither build a plan nor check one, so its computes will do without.
void drop_plans_in_capture(PlanStore& store) {
    store.erase(Operation::sddmm);
    store.erase(Operation::groups);
}

SparsityPattern pattern_of(const SddmmProblem& problem) {
    return {problem.out, problem.entry_ids};
}

SparsityPattern pattern_of(const Grouping& groups) {
    return {groups.matrix, groups.entry_ids};
}

PlanKey key_of(const _rocsparse_handle& handle, const SddmmProblem& /*problem*/) {
    return {Operation::sddmm, handle.backend.id, handle.queue.device.number};
}

PlanKey key_of(const _rocsparse_handle& handle, const Grouping& groups) {
    return {Operation::groups, handle.backend.id,     handle.queue.device.number,
            groups.matrix_op,  groups.matrix.batches, groups.joined};
}

template <class Problem>
inline constexpr bool kHasGroups = std::is_base_of_v<Grouping, Problem>;

template <class Problem>
Problem with_plan(Problem problem, const PatternPlan* plan) {
    if constexpr (kHasGroups<Problem>) {
        if (plan != nullptr && !problem.has_index()) {
            problem.index = plan->index;
        }
    }
    if constexpr (requires { problem.plan; }) {
        problem.plan = plan != nullptr ? plan->of_kernel.get() : nullptr;
    }
    if constexpr (requires { problem.checks_index; }) {
        problem.checks_index = plan != nullptr && !plan->is_trusted;
        problem.fingerprint = plan != nullptr ? plan->fingerprint : 0;
    }
    return problem;
}

/// Null unless the problem's values are constant, and nothing else is new.
std::shared_ptr<const PatternPlan> with_new_values(const Context& context,
                                                   const SpmmProblem& problem,
                                                   const PlanStore& store) {
    const _rocsparse_handle& handle = context.handle();
    const std::shared_ptr<const PatternPlan> old = store.find(key_of(handle, problem));
    if (problem.values_id == ValuesId::unknown || !old || !old->is_trusted ||
        !is_fresh(handle, *old, pattern_of(problem))) {
        return nullptr;
    }
    auto plan = std::make_shared<PatternPlan>(*old);
    plan->of_kernel = context.kernel_for<SpmmProblem>().plan(handle, with_plan(problem, old.get()),
                                                             store.expected_calls);
    return plan;
}

template <class Problem>
std::shared_ptr<const PatternPlan> make_plan(const Context& context, const Problem& problem,
                                             const PlanStore& store) {
    if constexpr (std::is_same_v<Problem, SpmmProblem>) {
        if (auto renewed = with_new_values(context, problem, store)) {
            return renewed;
        }
    }
    const _rocsparse_handle& handle = context.handle();
    const bool is_trusted = store.is_trusted;
    std::shared_ptr<PatternPlan> plan;
    if constexpr (kHasGroups<Problem>) {
        plan = make_index_plan(handle, problem);
    }
    // Kernels cannot check their own plans, so only a trusted pattern gets one.
    if (const auto planner = context.kernel_for<Problem>().plan; planner != nullptr && is_trusted) {
        if (auto own = planner(handle, with_plan(problem, plan.get()), store.expected_calls)) {
            plan = plan ? plan : std::make_shared<PatternPlan>();
            plan->of_kernel = std::move(own);
        }
    }
    if (plan) {
        sign_plan(handle, *plan, pattern_of(problem), is_trusted);
    }
    return plan;
}

/// A caller's buffer is sized without a look at the plans, so it serves the problem with a plan
/// and, unless plans are required, without one.
template <class Problem>
void size_buffer(Context& context, const Problem& problem) {
    if constexpr (kHasGroups<Problem>) {
        if (problem.needs_index()) {
            PatternPlan any;
            // Sizing reads no array, so any address can stand for the plan's.
            any.index.rows.row.data = Address(&any);
            any.is_trusted = context.requires_plans;
            context.run(with_plan(problem, &any));
            if (context.requires_plans) {
                return;
            }
        }
    }
    context.run(problem);
}

void refuse_missing_plan(const Grouping& groups) {
    const bool by_rows = (groups.matrix_op == MatrixOp::transposed) == groups.matrix.transposed;
    fail(rocsparse_status_not_initialized, "the sparse operand has no plan for its ",
         by_rows ? "rows" : "columns",
         ", which rukh_spmat_require_plans promised; run this call's preprocess stage first, "
         "outside any capture");
}

/// Null if there is none that this kernel can use.
template <class Problem>
std::shared_ptr<const PatternPlan> find_plan(Context& context, const Problem& problem,
                                             const PlanStore& store) {
    const PlanKey key = key_of(context.handle(), problem);
    if (!context.found_plan || context.found_plan->first != key) {
        context.found_plan.emplace(key, store.find(key));
    }
    std::shared_ptr<const PatternPlan> plan = context.found_plan->second;
    // A check needs scratch for the case that it fails.
    const bool can_check = std::is_same_v<Problem, SpmmProblem> && !context.requires_plans;
    if (plan && plan->pattern.has_arrays_of(pattern_of(problem)) &&
        (plan->is_trusted || can_check)) {
        return plan;
    }
    if constexpr (kHasGroups<Problem>) {
        if (context.requires_plans && problem.needs_index()) {
            refuse_missing_plan(problem);
        }
    }
    return nullptr;
}

}  // namespace

uint64_t fingerprint_of(const _rocsparse_handle& handle, const SparsityPattern& pattern) {
    return count_with(handle, {}, [&](Context& context) {
        const IndexView result = take_numbers(context, 1);
        context.run(FingerprintProblem{pattern, result.data});
        return fetch(context, result, 0);
    });
}

bool is_fresh(const _rocsparse_handle& handle, const PatternPlan& plan,
              const SparsityPattern& pattern) {
    return plan.pattern.has_arrays_of(pattern) &&
           plan.fingerprint == fingerprint_of(handle, plan.pattern);
}

Grouping grouping_of(const SparseView& matrix, MatrixOp matrix_op, const IndexView& entry_ids) {
    return {matrix, matrix_op, entry_ids,
            is_by_rows(matrix, matrix_op) ? RowIndex{matrix, entry_ids} : RowIndex{}};
}

std::shared_ptr<PatternPlan> make_index_plan(const _rocsparse_handle& handle,
                                             const Grouping& groups) {
    if (!groups.needs_index()) {
        return nullptr;
    }
    Workspace sizes;
    lay_out_row_index(groups, sizes);
    auto plan = std::make_shared<PatternPlan>();
    Workspace in_plan(plan->allocate(handle, sizes.size()));
    plan->index = lay_out_row_index(groups, in_plan);
    // After the wait that ends a count, any stream may use the plan, even one that is capturing.
    try {
        execute(handle, rukh_stage_nnz, {}, [&](Context& context) {
            context.run(RowIndexProblem{groups, &plan->index});
        });
    } catch (...) {
        plan->note_use(handle.queue.stream);
        throw;
    }
    return plan;
}

void sign_plan(const _rocsparse_handle& handle, PatternPlan& plan, const SparsityPattern& pattern,
               bool is_trusted) {
    plan.pattern = pattern;
    plan.fingerprint = fingerprint_of(handle, pattern);
    plan.is_trusted = is_trusted;
}

void renew_plan(const _rocsparse_handle& handle, PlanStore& store, const PlanKey& key,
                const SparsityPattern& pattern,
                const std::function<std::shared_ptr<const PatternPlan>()>& make) {
    try {
        if (handle.memory->is_capturing(handle.queue.stream)) {
            return drop_plans_in_capture(store);
        }
        // Other threads may compute meanwhile, so the old plan stays until the new one is there.
        const std::shared_ptr<const PatternPlan> plan = make();
        if (plan) {
            store.set(key, plan);
        } else {
            store.erase(key);
        }
        drop_stale_plans(handle, store, &pattern, plan.get());
    } catch (...) {
        store.erase(key);  // The pattern may have changed under it.
        throw;
    }
}

void keep_fresh_plans(const _rocsparse_handle& handle, const Grouping& groups, PlanStore& store) {
    const PlanKey key = key_of(handle, groups);
    const SparsityPattern pattern = pattern_of(groups);
    renew_plan(handle, store, key, pattern, [&] {
        const std::shared_ptr<const PatternPlan> plan = store.find(key);
        return plan && is_fresh(handle, *plan, pattern) ? plan : nullptr;
    });
}

void trust_plans(const _rocsparse_handle& handle, PlanStore& store) {
    store.is_trusted = true;
    store.forget_values();
    if (!handle.memory->is_capturing(handle.queue.stream)) {
        drop_stale_plans(handle, store, nullptr, nullptr);
    }
}

void check_is_fresh(const _rocsparse_handle& handle, const PatternPlan& plan,
                    const SparsityPattern& pattern) {
    if (checks_contents(handle) && fingerprint_of(handle, pattern) != plan.fingerprint) {
        fail(rocsparse_status_invalid_value,
             "the plan is stale: the indices have changed since the preprocess or analysis");
    }
}

template <class Problem>
void run_with_plans(Context& context, const Problem& problem, PlanStore& store) {
    const _rocsparse_handle& handle = context.handle();
    if (context.stage == rukh_stage_preprocess) {
        return renew_plan(handle, store, key_of(handle, problem), pattern_of(problem),
                          [&] { return make_plan(context, problem, store); });
    }
    if (!context.runs() && !context.is_rehearsal) {
        return size_buffer(context, problem);
    }
    const std::shared_ptr<const PatternPlan> plan = find_plan(context, problem, store);
    if (plan && context.is_rehearsal) {
        check_is_fresh(handle, *plan, pattern_of(problem));
    }
    use_plan(handle, context.runs() ? plan : nullptr,
             [&] { context.run(context.select(with_plan(problem, plan.get()))); });
}

template void run_with_plans(Context&, const SddmmProblem&, PlanStore&);
template void run_with_plans(Context&, const SpmmProblem&, PlanStore&);
template void run_with_plans(Context&, const SegmentedReduceProblem&, PlanStore&);
template void run_with_plans(Context&, const AttentionProblem&, PlanStore&);
template void run_with_plans(Context&, const AttentionBackwardProblem&, PlanStore&);
template void run_with_plans(Context&, const EdgeSoftmaxProblem&, PlanStore&);

}  // namespace rukh
