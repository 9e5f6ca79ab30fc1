#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "core/plans/plan_key.hpp"
#include "core/process/fork.hpp"

namespace rukh {

/// The plans of a sparse descriptor or of a rocsparse_mat_info. Threads may share one.
class PlanStore {
public:
    using Plans = std::map<PlanKey, std::shared_ptr<const PatternPlan>>;

    PlanStore() = default;
    /// Plans never change, so a copy shares them.
    PlanStore(const PlanStore& other) : plans_(other.all()) {}
    PlanStore& operator=(PlanStore&& other) noexcept;
    ~PlanStore() = default;

    /// How many computes a plan should repay.
    std::atomic<int64_t> expected_calls = 1;
    /// The second level of trust: the caller will preprocess again after editing indices in place.
    std::atomic<bool> is_trusted = false;
    /// The third: the caller will also preprocess again after changing the values.
    std::atomic<bool> has_constant_values = false;
    /// What the latest preprocess found those values to be. A plan's copy of others is stale.
    std::atomic<ValuesId> values_id = ValuesId::unknown;
    /// The caller's promise to preprocess. It is never taken back, since buffers are sized by it.
    std::atomic<bool> requires_plans = false;

    /// No other store has it, and clear() renews it. So an analysis that is kept elsewhere can tell
    /// that the pattern may be another.
    std::atomic<uint64_t> pattern_id = new_pattern_id();

    /// Null if there is none. The key's operation says which kind of plan it is.
    template <class Kind = PatternPlan>
    std::shared_ptr<const Kind> find(const PlanKey& key) const {
        const std::lock_guard lock(mutex_);
        const auto found = plans_.find(key);
        return found != plans_.end() ? std::static_pointer_cast<const Kind>(found->second)
                                     : nullptr;
    }

    Plans all() const;
    void set(const PlanKey& key, std::shared_ptr<const PatternPlan> plan);

    // These take no memory, and so cannot fail.
    void erase(const PlanKey& key);
    void erase(Operation operation);
    void clear();

    /// No copy of the values is used again before the next preprocess.
    void forget_values() {
        values_id = ValuesId::unknown;
    }

private:
    static uint64_t new_pattern_id();

    mutable Mutex mutex_;
    Plans plans_;
};

}  // namespace rukh
