// Old plans end outside the lock, since that runs the caller's allocator.
#include "core/plans/plan_store.hpp"

namespace rukh {

uint64_t PlanStore::new_pattern_id() {
    static constinit std::atomic<uint64_t> latest = 0;
    return latest.fetch_add(1, std::memory_order_relaxed) + 1;
}

PlanStore& PlanStore::operator=(PlanStore&& other) noexcept {
    // Only its owner moves from a store, so `other` needs no lock.
    const std::lock_guard lock(mutex_);
    plans_.swap(other.plans_);
    return *this;
}

PlanStore::Plans PlanStore::all() const {
    const std::lock_guard lock(mutex_);
    return plans_;
}

void PlanStore::set(const PlanKey& key, std::shared_ptr<const PatternPlan> plan) {
    const std::lock_guard lock(mutex_);
    plans_[key].swap(plan);
}

void PlanStore::erase(const PlanKey& key) {
    Plans::node_type old;
    const std::lock_guard lock(mutex_);
    old = plans_.extract(key);
}

void PlanStore::erase(Operation operation) {
    Plans old;
    const std::lock_guard lock(mutex_);
    for (auto next = plans_.begin(); next != plans_.end();) {
        if (const auto entry = next++; entry->first.operation == operation) {
            old.insert(plans_.extract(entry));
        }
    }
}

void PlanStore::clear() {
    pattern_id = new_pattern_id();
    forget_values();
    Plans old;
    const std::lock_guard lock(mutex_);
    plans_.swap(old);
}

}  // namespace rukh
