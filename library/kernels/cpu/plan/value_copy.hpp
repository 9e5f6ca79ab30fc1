// A matrix's constant values, in the order in which a kernel reads them.
#pragma once

#include <atomic>

#include "core/plans/plan.hpp"

namespace rukh::cpu {

/// In a permutation, a slot that has no value. It is copied as -0, and a stored -0 as 0.
inline constexpr int32_t kPaddingSlot = INT32_MIN;

class ValueCopy {
public:
    /// Which values a copy has, and in which form.
    struct Key {
        ValuesId id = ValuesId::unknown;
        rocsparse_datatype type = rocsparse_datatype_f32_r;
        bool conjugate_mirror = false;

        static Key of(const SpmmProblem& problem) {
            return {problem.values_id, problem.acc_type, problem.conjugate_mirror};
        }

        static Key of(const SolveProblem& problem) {
            return {problem.values_id, problem.matrix.type};
        }

        bool operator==(const Key&) const = default;
    };

    ValueCopy() = default;

    /// Copies for each permutation in turn. Their positions are those of a RowIndex. `previous` is
    /// empty, or a copy for the same permutations.
    ValueCopy(const _rocsparse_handle& handle, const SparseView& matrix, Key key,
              std::initializer_list<std::span<const int32_t>> permutations,
              const ValueCopy& previous);

    /// Null if it does not hold this problem's values.
    template <class Problem>
    const void* values_for(const Problem& problem) const {
        return Key::of(problem) == key_ ? values_ : nullptr;
    }

    /// For the planner, until it shares the copy.
    void* values() {
        return values_;
    }

private:
    struct Memory {
        std::shared_ptr<Block> block;
        std::atomic<bool> is_handed_on = false;
    };

    std::shared_ptr<Block> hand_on(Key next) const;

    std::shared_ptr<Memory> memory_;
    void* values_ = nullptr;
    Key key_;
};

}  // namespace rukh::cpu
