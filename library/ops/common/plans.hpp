// Making, checking and using plans.
#pragma once

#include <functional>

#include "core/context.hpp"
#include "core/plans/plan.hpp"
#include "core/plans/plan_store.hpp"

namespace rukh {

/// It waits for the stream.
uint64_t fingerprint_of(const _rocsparse_handle& handle, const SparsityPattern& pattern);

/// Whether the plan was made from these arrays, as they are now. It waits for the stream.
bool is_fresh(const _rocsparse_handle& handle, const PatternPlan& plan,
              const SparsityPattern& pattern);

/// The matrix is its own index if it is stored by these groups.
Grouping grouping_of(const SparseView& matrix, MatrixOp matrix_op, const IndexView& entry_ids = {});

/// Null if the groups need no index. It waits for the stream.
std::shared_ptr<PatternPlan> make_index_plan(const _rocsparse_handle& handle,
                                             const Grouping& groups);

/// Notes in a new plan what it was made from. It waits for the stream.
void sign_plan(const _rocsparse_handle& handle, PatternPlan& plan, const SparsityPattern& pattern,
               bool is_trusted);

/// Replaces a plan by the signed one that `make` returns, which may be none. The store's other
/// plans of this pattern go too if it has been edited since they were made.
void renew_plan(const _rocsparse_handle& handle, PlanStore& store, const PlanKey& key,
                const SparsityPattern& pattern,
                const std::function<std::shared_ptr<const PatternPlan>()>& make);

/// The preprocess of a call that needs no plan of these groups. Other calls keep theirs, unless the
/// pattern has been edited.
void keep_fresh_plans(const _rocsparse_handle& handle, const Grouping& groups, PlanStore& store);

/// Begins the preprocess of one of Rukh's own calls, which may make no plan: it raises the trust in
/// later plans, and drops those that are stale.
void trust_plans(const _rocsparse_handle& handle, PlanStore& store);

/// Under RUKH_CHECK, refuses a plan that was made from other indices.
void check_is_fresh(const _rocsparse_handle& handle, const PatternPlan& plan,
                    const SparsityPattern& pattern);

/// Calls `enqueue`, and keeps the plan, if there is one, until that work is done.
template <class Enqueue>
void use_plan(const _rocsparse_handle& handle, const std::shared_ptr<const Plan>& plan,
              Enqueue enqueue) {
    hipStream_t stream = handle.queue.stream;
    const bool captured = plan && handle.memory->is_capturing(stream);
    if (captured) {
        handle.memory->keep_for_graph(plan, stream);
    }
    enqueue();
    if (plan && !captured) {
        plan->note_use(stream);
    }
}

/// Runs any stage of a kernel that can use a plan: the preprocess stage makes it, and the others
/// find it. It serves SDDMM, SpMM, segmented reduces, attention and the edge softmax.
template <class Problem>
void run_with_plans(Context& context, const Problem& problem, PlanStore& store);

}  // namespace rukh
