#include "kernels/cpu/plan/value_copy.hpp"

#include "kernels/common/product.hpp"
#include "kernels/cpu/base/primitives.hpp"

namespace rukh::cpu {
namespace {

template <class T>
T without_negative_zero(T value) {
    if constexpr (is_complex<T>) {
        return {without_negative_zero(value.re), without_negative_zero(value.im)};
    } else {
        using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
        return bit_cast<Bits>(value) == bit_cast<Bits>(-T{}) ? T{} : value;
    }
}

template <class T>
T padding() {
    if constexpr (is_complex<T>) {
        return {padding<PartOf<T>>(), padding<PartOf<T>>()};
    } else {
        return -T{};
    }
}

template <class T, class Value>
void copy_values(const Queue& queue, const Value* values, bool conjugate_mirror,
                 std::span<const int32_t> permutation, T* copy) {
    for_each_index(queue, std::ssize(permutation), 2, [=](int64_t slot) {
        const int32_t position = permutation[slot];
        if (position == kPaddingSlot) {
            copy[slot] = padding<T>();
            return;
        }
        const bool is_mirror = position < 0;
        const T value = convert<T>(values[is_mirror ? ~position : position]);
        copy[slot] = without_negative_zero(conjugate_if(is_mirror && conjugate_mirror, value));
    });
}

}  // namespace

/// Fresh pages would cost many products. Once the values have changed, no compute reads the old
/// copy, and no graph ever does. So the first preprocess that asks may overwrite it.
std::shared_ptr<Block> ValueCopy::hand_on(Key next) const {
    const bool is_free = memory_ && next.id != key_.id && next.type == key_.type &&
                         !memory_->is_handed_on.exchange(true);
    return is_free ? memory_->block : nullptr;
}

ValueCopy::ValueCopy(const _rocsparse_handle& handle, const SparseView& matrix, Key key,
                     std::initializer_list<std::span<const int32_t>> permutations,
                     const ValueCopy& previous)
    : memory_(std::make_shared<Memory>()), key_(key) {
    constexpr int kCacheLine = 64;
    int64_t slots = 0;
    for (const auto permutation : permutations) {
        slots += std::ssize(permutation);
    }
    memory_->block = previous.hand_on(key);
    if (!memory_->block) {
        memory_->block = allocate_block(handle, slots * describe(key.type).size + kCacheLine);
    }
    const Address start(memory_->block->pointer());
    values_ = pointer<void>(start + start.gap_to(kCacheLine));
    const int64_t first = stored_values(matrix, 0).begin;
    visit_accumulator(key.type, [&]<class T>() {
        visit_values<T>(matrix, [&](const auto* values) {
            T* next = static_cast<T*>(values_);
            for (const auto permutation : permutations) {
                copy_values(handle.queue, values + first, key.conjugate_mirror, permutation, next);
                next += permutation.size();
            }
        });
    });
}

}  // namespace rukh::cpu
