// Loads and reductions for Highway kernels. Included once for each instruction set.
#if defined(RUKH_VECTORS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RUKH_VECTORS_INL_HPP
#undef RUKH_VECTORS_INL_HPP
#else
#define RUKH_VECTORS_INL_HPP
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

#include "core/views.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The baseline has only the general kernels. Its variants would take half the time of the build.
inline constexpr bool kIsTuned = HWY_TARGET != HWY_EMU128;

template <class D>
inline constexpr size_t kBytesOf = hn::MaxLanes(D()) * sizeof(hn::TFromD<D>);

/// A vector of at least `kLanes` lanes and 16 bytes, the least that shuffles work on.
template <class Lane, size_t kLanes>
using VectorTag = hn::FixedTag<Lane, HWY_MAX(kLanes, 16 / sizeof(Lane))>;

template <class Lane>
Lane lane_of(double scalar) {
    using Signed = std::conditional_t<std::is_integral_v<Lane>, int32_t, Lane>;
    return static_cast<Lane>(static_cast<Signed>(scalar));
}

template <class Vector>
HWY_INLINE Vector multiply_add(Vector a, Vector b, Vector c) {
    if constexpr (std::is_integral_v<hn::TFromV<Vector>>) {
        return hn::Add(hn::Mul(a, b), c);
    } else {
        return hn::MulAdd(a, b, c);
    }
}

/// In later versions of Highway, the baseline's own division by 0 gives 0.
template <class Vector>
HWY_INLINE Vector divide(Vector a, Vector b) {
#if HWY_TARGET == HWY_EMU128
    for (size_t i = 0; i < hn::MaxLanes(hn::DFromV<Vector>()); ++i) {
        a.raw[i] /= b.raw[i];
    }
    return a;
#else
    return hn::Div(a, b);
#endif
}

/// For a loaded vector that is used two or three times. GCC would load it again for each use.
template <class Vector>
HWY_INLINE Vector in_register(Vector v) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
    asm("" : "+v"(v.raw));
#endif
    return v;
}

/// Loads a vector's worth of T, widening the 16-bit floats and int8_t.
template <class D, class T>
HWY_INLINE hn::Vec<D> load_widened(D d, const T* from) {
    if constexpr (sizeof(T) > 2) {
        return hn::LoadU(d, from);
    } else if constexpr (sizeof(T) == 1) {
        const auto wide =
            hn::PromoteTo(hn::RebindToSigned<D>(), hn::LoadU(hn::Rebind<T, D>(), from));
        if constexpr (std::is_integral_v<hn::TFromD<D>>) {
            return hn::BitCast(d, wide);
        } else {
            return hn::ConvertTo(d, wide);
        }
    } else if constexpr (std::is_same_v<T, Half> && HWY_TARGET == HWY_EMU128) {
        // Highway's own emulation turns an infinity into 65536.
        float lanes[hn::MaxLanes(D())];
        for (size_t i = 0; i < hn::MaxLanes(d); ++i) {
            lanes[i] = static_cast<float>(from[i]);
        }
        return hn::LoadU(d, lanes);
    } else {
        const auto bits = hn::LoadU(hn::Rebind<uint16_t, D>(), &from->bits);
        if constexpr (std::is_same_v<T, Half>) {
            return hn::PromoteTo(d, hn::BitCast(hn::Rebind<hwy::float16_t, D>(), bits));
        } else {
            return hn::BitCast(d,
                               hn::ShiftLeft<16>(hn::PromoteTo(hn::RebindToUnsigned<D>(), bits)));
        }
    }
}

/// Rounds to a 16-bit float.
template <class T>
HWY_INLINE void narrow(const float* from, int count, T* to) {
    int i = 0;
    // Highway's emulation, and its bfloat16 everywhere, truncate.
    if constexpr (std::is_same_v<T, Half> && HWY_TARGET != HWY_EMU128) {
        const hn::ScalableTag<float> d;
        const hn::Rebind<uint16_t, decltype(d)> bits;
        constexpr int kLanes = hn::MaxLanes(d);
        for (; i + kLanes <= count; i += kLanes) {
            const auto halves =
                hn::DemoteTo(hn::Rebind<hwy::float16_t, decltype(d)>(), hn::LoadU(d, from + i));
            hn::StoreU(hn::BitCast(bits, halves), bits, &to[i].bits);
        }
    }
    for (; i < count; ++i) {
        to[i] = static_cast<T>(from[i]);
    }
}

/// Loads exactly `kLanes` values, and zeros the lanes above them.
template <size_t kLanes, class D, class T>
HWY_INLINE hn::Vec<D> load_lanes(D d, const T* from) {
    if constexpr (hn::MaxLanes(D()) == kLanes) {
        return load_widened(d, from);
    } else {
        return hn::ZeroExtendVector(d, load_lanes<kLanes>(hn::Half<D>(), from));
    }
}

/// Copies past the caches, as far as whole lines of `target` allow. The caller must flush.
HWY_INLINE void stream_bytes(void* target, const void* source, int64_t bytes) {
    const hn::ScalableTag<float> d;
    auto* to = static_cast<char*>(target);
    const auto* from = static_cast<const char*>(source);
    const int64_t head = std::min(Address(to).gap_to(64), bytes);
    const int64_t tail = bytes - (bytes - head) % 64;
    if (head > 0) {
        std::memcpy(to, from, head);
    }
    for (int64_t at = head; at < tail; at += kBytesOf<decltype(d)>) {
        hn::Stream(hn::LoadU(d, reinterpret_cast<const float*>(from + at)), d,
                   reinterpret_cast<float*>(to + at));
    }
    if (tail < bytes) {
        std::memcpy(to + tail, from + tail, bytes - tail);
    }
}

template <size_t kCount>
HWY_INLINE bool all_equal(int32_t value, const int32_t* numbers) {
    const hn::CappedTag<int32_t, kCount> d;
    auto equal = hn::Eq(hn::Set(d, value), hn::LoadU(d, numbers));
    for (size_t i = hn::Lanes(d); i < kCount; i += hn::Lanes(d)) {
        equal = hn::And(equal, hn::Eq(hn::Set(d, value), hn::LoadU(d, numbers + i)));
    }
    return hn::AllTrue(d, equal);
}

/// Adds up the 16-byte blocks of a vector.
template <class D>
HWY_INLINE auto sum_of_blocks(D /*d*/, hn::Vec<D> v) {
    if constexpr (kBytesOf<D> == 16) {
        return v;
    } else {
        const hn::Half<D> half;
        return sum_of_blocks(half, hn::Add(hn::LowerHalf(half, v), hn::UpperHalf(half, v)));
    }
}

/// One step of a transposition in units of Unit, with the two results added.
template <class Unit, class D>
HWY_INLINE hn::Vec<D> add_interleaved(D d, hn::Vec<D> a, hn::Vec<D> b) {
    const hn::Repartition<Unit, D> units;
    const auto lower = hn::InterleaveLower(units, hn::BitCast(units, a), hn::BitCast(units, b));
    const auto upper = hn::InterleaveUpper(units, hn::BitCast(units, a), hn::BitCast(units, b));
    return hn::Add(hn::BitCast(d, lower), hn::BitCast(d, upper));
}

/// The totals of four float vectors or two double vectors, as one 16-byte vector. Reducing them
/// together takes a third of the shuffles, and each total is added up in the same order.
template <class D>
HWY_INLINE auto totals(D d, const hn::Vec<D>* v) {
    using Lane = hn::TFromD<D>;
    auto sums = add_interleaved<Lane>(d, v[0], v[1]);
    if constexpr (sizeof(Lane) == 4) {
        sums = add_interleaved<double>(d, sums, add_interleaved<Lane>(d, v[2], v[3]));
    }
    return sum_of_blocks(d, sums);
}

/// Stores the totals of `kCount` vectors, or adds them to what is there.
template <size_t kCount, class D>
HWY_INLINE void store_totals(D d, const hn::Vec<D>* v, bool accumulate, hn::TFromD<D>* out) {
    const hn::Full128<hn::TFromD<D>> block;
#pragma GCC unroll 4
    for (size_t i = 0; i < kCount; i += hn::Lanes(block)) {
        auto total = totals(d, v + i);
        if (accumulate) {
            total = hn::Add(hn::LoadU(block, out + i), total);
        }
        hn::StoreU(total, block, out + i);
    }
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
