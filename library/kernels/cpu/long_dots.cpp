// Dot products of long rows. They wait for the caches, which deliver one whole row after another
// faster than several side by side.
#include "kernels/cpu/long_dots.hpp"

#include "core/graph_problems.hpp"
#include "kernels/cpu/caches.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/long_dots.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// The first `kHeld` vectors of the left row stay in registers while its index repeats. Without
/// `kHasRest`, they are the whole row.
template <class T, int kHeld, bool kHasRest>
HWY_NOINLINE void take_long_dots(const DotRows left, const DotRows right, int64_t any_length,
                                 int64_t count, bool accumulate, SumOf<T>* HWY_RESTRICT sums) {
    const hn::ScalableTag<SumOf<T>> d;
    using Vector = hn::Vec<decltype(d)>;
    constexpr int64_t kLanes = hn::MaxLanes(d);
    const int64_t length = kHasRest ? any_length : kHeld * kLanes;
    const int64_t bytes = length * sizeof(T);
    const int64_t ahead = lookahead_for(bytes);
    const bool left_straddles = straddles_lines(left.data, left.stride, bytes);
    const bool right_straddles = straddles_lines(right.data, right.stride, bytes);

    Vector held[kHeld];
    const T* a = nullptr;
    const auto hold = [&](int64_t e) HWY_ATTR __attribute__((always_inline)) {
        a = left.row<T>(left.index[e]);
#pragma GCC unroll 16
        for (int v = 0; v < kHeld; ++v) {
            held[v] = load_widened(d, a + v * kLanes);
        }
        if (left.prefetch != Prefetch::none) {
            const int64_t next = left.prefetch == Prefetch::each_row ? left.index[e] + ahead / 4
                                                                     : left.index[e + ahead];
            prefetch_row(left.row<T>(next), bytes, left_straddles);
        }
    };
    const auto multiply = [&](const T* b) HWY_ATTR __attribute__((always_inline)) {
        Vector even = hn::Mul(held[0], load_widened(d, b));
        Vector odd = hn::Mul(held[1], load_widened(d, b + kLanes));
#pragma GCC unroll 8
        for (int v = 2; v < kHeld; v += 2) {
            even = hn::MulAdd(held[v], load_widened(d, b + v * kLanes), even);
            odd = hn::MulAdd(held[v + 1], load_widened(d, b + (v + 1) * kLanes), odd);
        }
        int64_t l = kHeld * kLanes;
        for (; l + kLanes <= length; l += kLanes) {
            const Vector sum = hn::MulAdd(load_widened(d, a + l), load_widened(d, b + l), even);
            even = std::exchange(odd, sum);
        }
        if (l < length) {
            // The last vector overlaps the one before it.
            const int64_t last = length - kLanes;
            const Vector terms = hn::Mul(load_widened(d, a + last), load_widened(d, b + last));
            even = hn::Add(even, hn::IfThenZeroElse(hn::FirstN(d, l - last), terms));
        }
        return hn::Add(even, odd);
    };

    const bool has_long_rows = left.has_long_runs(count);
    hold(0);
    int32_t held_index = left.index[0];
    for (int64_t first = 0; first < count; first += kDotGroup) {
        Vector partial[kDotGroup];
        if (!kHasRest && kHeld <= 8 && right.prefetch == Prefetch::none && has_long_rows &&
            all_equal<kDotGroup>(held_index, left.index + first)) {
            Vector unrolled[kDotGroup];
#pragma GCC unroll 8
            for (int i = 0; i < kDotGroup; ++i) {
                unrolled[i] = multiply(right.row<T>(right.index[first + i]));
            }
            store_totals<kDotGroup>(d, unrolled, accumulate, sums + first);
            continue;
        }
#pragma GCC unroll 1
        for (int64_t e = first; e < first + kDotGroup; ++e) {
            if (left.index[e] != held_index) {
                held_index = left.index[e];
                hold(e);
            }
            if (right.prefetch != Prefetch::none) {
                prefetch_row(right.row<T>(right.index[e + ahead]), bytes, right_straddles);
            }
            partial[e - first] = multiply(right.row<T>(right.index[e]));
        }
        store_totals<kDotGroup>(d, partial, accumulate, sums + first);
    }
}

/// Holds as many vectors as the row and the registers allow.
template <class T, int kHeld = HWY_TARGET == HWY_AVX2 ? 12 : 16>
decltype(&take_long_dots<T, 2, true>) fitting_kernel(int64_t length) {
    constexpr int64_t kHeldLength = kHeld * HWY_LANES(SumOf<T>);
    if constexpr (kHeldLength * sizeof(SumOf<T>) > kMostShortBytes) {
        if (length < kHeldLength) {
            return fitting_kernel<T, kHeld - (kHeld > 8 ? 4 : 2)>(length);
        }
        if (length == kHeldLength) {
            return take_long_dots<T, kHeld, false>;
        }
    }
    return take_long_dots<T, kHeld, true>;
}

}  // namespace

void run_long_dots(rocsparse_datatype type, const DotRows& left, const DotRows& right, int width,
                   int count, bool accumulate, void* sums) {
    visit_real(type, [&]<class T>() {
        fitting_kernel<T>(width)(left, right, width, count, accumulate,
                                 static_cast<SumOf<T>*>(sums));
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(run_long_dots);

void long_dot_products(rocsparse_datatype type, const DotRows& left, const DotRows& right,
                       int width, int count, bool accumulate, void* sums) {
    HWY_DYNAMIC_DISPATCH(run_long_dots)(type, left, right, width, count, accumulate, sums);
}

}  // namespace rukh::cpu
#endif
