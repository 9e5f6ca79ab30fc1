// Strips of features in vector registers, for edge_function-inl.hpp. Included once for each
// instruction set.
#if defined(RUKH_STRIPS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RUKH_STRIPS_INL_HPP
#undef RUKH_STRIPS_INL_HPP
#else
#define RUKH_STRIPS_INL_HPP
#endif

#include <hwy/contrib/math/math-inl.h>

#include "kernels/common/one_lane.hpp"
#include "kernels/cpu/base/caches.hpp"
#include "kernels/cpu/base/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {

template <class T>
HWY_NOINLINE void narrow_one_by_one(const float* values, int count, T* to) {
    narrow(values, count, to);
}

/// Stores a vector as T. A 16-bit float is rounded to nearest even, as in core/numbers.hpp.
template <class D, class T>
HWY_INLINE void store_narrowed(D d, hn::Vec<D> v, T* to) {
    if constexpr (sizeof(T) > 2) {
        hn::StoreU(v, d, to);
    } else if constexpr (HWY_TARGET == HWY_EMU128) {
        float lanes[hn::MaxLanes(D())];
        hn::StoreU(v, d, lanes);
        narrow_one_by_one(lanes, hn::MaxLanes(d), to);
    } else if constexpr (std::is_same_v<T, Half>) {
        const hn::Rebind<uint16_t, D> bits;
        const auto halves = hn::DemoteTo(hn::Rebind<hwy::float16_t, D>(), v);
        hn::StoreU(hn::BitCast(bits, halves), bits, &to->bits);
    } else {
        const hn::Rebind<uint16_t, D> bits;
        const hn::RebindToUnsigned<D> words;
        const auto all = hn::BitCast(words, v);
        const auto odd = hn::And(hn::ShiftRight<16>(all), hn::Set(words, 1));
        const auto rounded = hn::Add(hn::Add(all, hn::Set(words, 0x7fff)), odd);
        const auto quiet = hn::Or(all, hn::Set(words, 0x400000));
        const auto is_nan = hn::RebindMask(words, hn::IsNaN(v));
        const auto upper = hn::ShiftRight<16>(hn::IfThenElse(is_nan, quiet, rounded));
        hn::StoreU(hn::DemoteTo(bits, hn::BitCast(hn::RebindToSigned<D>(), upper)), bits,
                   &to->bits);
    }
}

/// A strip of kVectors vectors of kLanes lanes, with the interface of OneLane. Only an edge
/// function that is a bare operator takes several vectors.
template <class Real, size_t kLanes, int kVectors>
struct Lanes {
    using Acc = Real;
    using D = hn::CappedTag<Real, kLanes>;
    static constexpr int kCount = kLanes * kVectors;
    static constexpr bool kOperatorOnly = kVectors > 1;

    struct V {
        hn::Vec<D> of[kVectors];

        HWY_INLINE V operator+(const V& b) const {
            return each([&](int v) HWY_ATTR { return hn::Add(of[v], b.of[v]); });
        }

        HWY_INLINE V operator-(const V& b) const {
            return each([&](int v) HWY_ATTR { return hn::Sub(of[v], b.of[v]); });
        }

        HWY_INLINE V operator*(const V& b) const {
            return each([&](int v) HWY_ATTR { return hn::Mul(of[v], b.of[v]); });
        }

        HWY_INLINE V operator/(const V& b) const {
            return each([&](int v) HWY_ATTR { return divide(of[v], b.of[v]); });
        }
    };

    template <class Make>
    static HWY_INLINE V each(Make make) {
        return [&]<int... kV>(std::integer_sequence<int, kV...>) HWY_ATTR {
            return V{{make(kV)...}};
        }
        (std::make_integer_sequence<int, kVectors>());
    }

    static HWY_INLINE V all(Acc value) {
        return each([&](int) HWY_ATTR { return hn::Set(D(), value); });
    }

    template <class T>
    static HWY_INLINE V from(const T* values) {
        return each([&](int v) HWY_ATTR { return load_widened(D(), values + v * kLanes); });
    }

    template <class T>
    static HWY_INLINE void to(const V& value, T* values) {
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) {
            store_narrowed(D(), value.of[v], values + v * kLanes);
        }
    }

    static HWY_INLINE void stream(const V& value, Acc* values) {
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) {
            hn::Stream(value.of[v], D(), values + v * kLanes);
        }
    }

    static HWY_INLINE V load(const GraphOperand& operand, int64_t at) {
        if constexpr (std::is_same_v<Acc, float>) {
            if (HWY_UNLIKELY(operand.type != rocsparse_datatype_f32_r)) {
                return operand.type == rocsparse_datatype_f16_r
                           ? from(pointer<const Half>(operand.data) + at)
                           : from(pointer<const Bfloat16>(operand.data) + at);
            }
        }
        return from(pointer<const Acc>(operand.data) + at);
    }

    static HWY_INLINE void store(const GraphOperand& operand, int64_t at, const V& value) {
        if constexpr (std::is_same_v<Acc, float>) {
            if (HWY_UNLIKELY(operand.type != rocsparse_datatype_f32_r)) {
                return operand.type == rocsparse_datatype_f16_r
                           ? to(value, pointer<Half>(operand.data) + at)
                           : to(value, pointer<Bfloat16>(operand.data) + at);
            }
        }
        to(value, pointer<Acc>(operand.data) + at);
    }

    static HWY_INLINE V multiply_add(const V& a, const V& b, const V& c) {
        return each([&](int v) HWY_ATTR { return hn::MulAdd(a.of[v], b.of[v], c.of[v]); });
    }

    static HWY_INLINE V if_at_least(const V& a, const V& b, const V& then, const V& otherwise) {
        return each([&](int v) HWY_ATTR {
            return hn::IfThenElse(hn::Ge(a.of[v], b.of[v]), then.of[v], otherwise.of[v]);
        });
    }

    static HWY_INLINE V if_nan_or_at_least(const V& a, const V& b, const V& then,
                                           const V& otherwise) {
        return each([&](int v) HWY_ATTR {
            const auto takes = hn::Or(hn::IsNaN(a.of[v]), hn::Ge(a.of[v], b.of[v]));
            return hn::IfThenElse(takes, then.of[v], otherwise.of[v]);
        });
    }

    /// Returns 1 / x, or 0 for an x of 0, by which it never divides.
    static HWY_INLINE V inverse_or_zero(const V& x) {
        return each([&](int v) HWY_ATTR {
            const auto one = hn::Set(D(), 1);
            const auto is_zero = hn::Eq(x.of[v], hn::Zero(D()));
            return hn::IfThenZeroElse(is_zero, hn::Div(one, hn::IfThenElse(is_zero, one, x.of[v])));
        });
    }

    /// x is 0, a NaN, or a finite number from 1 on. Highway's takes neither of the first two.
    static HWY_INLINE V log(const V& x) {
        const V special = if_at_least(x, x, all(-std::numeric_limits<Acc>::infinity()), x);
        const V ordinary = if_at_least(x, all(1), x, all(1));
        const V logarithm = each([&](int v) HWY_ATTR { return hn::Log(D(), ordinary.of[v]); });
        return if_at_least(x, all(1), logarithm, special);
    }
};

#include "core/operator_table-inl.hpp"
#include "kernels/cpu/graph/segmented_reduce-inl.hpp"

/// Calls `run.template operator()<L>(first)` for the narrowest strip that covers the features from
/// `first` on, or else the widest that fits. It may overlap earlier ones. Returns where it ends.
template <class Acc, size_t kLanes, int kVectors, class Run>
HWY_INLINE int64_t run_strip(int64_t first, int64_t width, bool is_operator_only, Run& run) {
    using L = Lanes<Acc, kLanes, kVectors>;
    constexpr bool kIsLast = L::kCount * sizeof(Acc) == 16;
    if ((is_operator_only || !L::kOperatorOnly) && L::kCount <= width &&
        width - first > (kIsLast ? 1 : L::kCount / 2)) {
        run.template operator()<L>(std::min(first, width - L::kCount));
        return first + L::kCount;
    }
    if constexpr (kIsLast) {
        run.template operator()<OneLane<Acc>>(first);
        return first + 1;
    } else if constexpr (kVectors > 1) {
        return run_strip<Acc, kLanes, kVectors / 2>(first, width, is_operator_only, run);
    } else {
        return run_strip<Acc, kLanes / 2, 1>(first, width, is_operator_only, run);
    }
}

/// Calls `run.template operator()<L>(features, position)` for strips that cover the axes, whose
/// innermost steps are 0 or 1.
template <class Acc, class Run>
HWY_INLINE void for_each_strip(const Axes& axes, bool is_operator_only, Run run) {
    constexpr int kVectors = kIsTuned ? 4 : 1;
    const Axis inner = axes.axis[0];
    for (int64_t line = 0; line < axes.count(1); ++line) {
        const Offsets start = axes.offsets<1>(line);
        auto from = [&]<class L>(int64_t first) HWY_ATTR {
            run.template operator()<L>(Features{start + first * inner.step, inner.step},
                                       line * inner.extent + first);
        };
        for (int64_t first = 0; first < inner.extent;) {
            first = run_strip<Acc, HWY_LANES(Acc), kVectors>(first, inner.extent, is_operator_only,
                                                             from);
        }
    }
}

/// Calls `run.template operator()<kLanes>()` for the widest vector that `length` values of T fill.
/// Lengths of 2 and 3 are rare, so only f32 on a tuned target spends instances on them.
template <class T, size_t kLanes, class Run>
HWY_INLINE void with_lanes(int64_t length, Run run) {
    if constexpr (kLanes > 1) {
        constexpr bool kSkipsTwo = kLanes == 4 && !(kIsTuned && std::is_same_v<T, float>);
        if (length < int64_t{kLanes}) {
            return with_lanes<T, (kSkipsTwo ? 1 : kLanes / 2)>(length, run);
        }
    }
    run.template operator()<kLanes>();
}

/// Fetches a strip of the function's operands ahead of its use, if they are too large to be cached.
class Lookahead {
public:
    /// `extents` counts the rows, the columns and the ids; 0 for those that need no fetching.
    Lookahead(const EdgeFunction& function, const Features& features, int lanes,
              const Edge& extents)
        : x_(function.x, features.at.x, features.step.x * lanes, extents),
          y_(function.y, features.at.y, features.step.y * lanes, extents) {}

    bool is_useful() const {
        return x_.bytes + y_.bytes > 0;
    }

    HWY_INLINE void fetch(const Edge& edge) const {
        x_.fetch(edge);
        y_.fetch(edge);
    }

private:
    struct Operand {
        Operand(const GraphOperand& operand, int64_t at, int64_t lanes, const Edge& extents) {
            const int size = describe(operand.type).size;
            if (is_worth_prefetching_early(extents.row, operand.by_row * size) ||
                is_worth_prefetching_early(extents.col, operand.by_col * size) ||
                is_worth_prefetching_early(extents.id, operand.by_entry * size)) {
                data = pointer<const char>(operand.data) + at * size;
                by = {operand.by_row * size, operand.by_col * size, operand.by_entry * size};
                bytes = std::max<int64_t>(lanes, 1) * size;
            }
        }

        HWY_INLINE void fetch(const Edge& edge) const {
            prefetch_row(data + edge.row * by.row + edge.col * by.col + edge.id * by.id, bytes,
                         false);
        }

        const char* data = nullptr;
        Edge by{};
        int64_t bytes = 0;
    };

    Operand x_;
    Operand y_;
};

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
