#include "kernels/cpu/spmv/slice_sums.hpp"

#include "core/datatypes.hpp"
#include "kernels/common/access.hpp"
#include "kernels/cpu/base/caches.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/spmv/slice_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/spmv/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

constexpr int kLanes = Slice::kLanes;

template <class T, bool kPrefetches>
class SliceSummer {
    static constexpr int kLookaheadBytes = 4096;
    using Numbers = Pack<T, kLanes>;
    using Sums = ProductSums<T, kLanes>;
    using D = typename Numbers::D;
    using Columns = Slice::Columns;

public:
    static void run(const Sell& sell, const Window& window, const void* values, bool conjugate,
                    const void* x, void* sums) {
        SliceSummer summer(sell, window, values, conjugate, x, sums);
        summer.sums_[Window::kZeroSum] = T{};
        for (const Slice& slice : std::span(sell.slices + window.first_slice, window.slices)) {
            if (slice.columns == Columns::diagonal) {
                summer.sum<Columns::diagonal, 1>(slice);
            } else if (slice.columns == Columns::narrow) {
                summer.sum_to_depth<Columns::narrow>(slice);
            } else {
                summer.sum_to_depth<Columns::wide>(slice);
            }
        }
    }

private:
    HWY_INLINE SliceSummer(const Sell& sell, const Window& window, const void* values,
                           bool conjugate, const void* x, void* sums)
        : columns_(sell.columns + window.first_column_word),
          values_(static_cast<const T*>(values) + window.first_slot),
          x_(static_cast<const T*>(x)),
          sums_(static_cast<T*>(sums)),
          conjugate_(conjugate) {}

    template <Columns kColumns, int kDepth = 1>
    HWY_INLINE void sum_to_depth(const Slice& slice) {
        if constexpr (kDepth < Slice::kMaxDepth) {
            if (slice.depth > kDepth) {
                return sum_to_depth<kColumns, kDepth + 1>(slice);
            }
        }
        sum<kColumns, kDepth>(slice);
    }

    template <Columns kColumns, int kDepth>
    HWY_INLINE void sum(const Slice& slice) {
        const T* x = x_ + slice.first_column;
        asm("" : "+r"(x));  // GCC would add the first column to each index instead.
        Sums sums[kDepth];
        if constexpr (kColumns == Columns::diagonal) {
            sum_diagonals(x, slice.steps, sums);
        } else {
            sum_gathered<kColumns>(x, slice, sums);
        }
#pragma GCC unroll 4
        for (int level = 0; level < kDepth; ++level) {
            if (kColumns != Columns::diagonal && slice.is_one_row) {
                *sums_++ = sums[level].sums(conjugate_).total();
            } else {
                sums[level].sums(conjugate_).store(sums_);
                sums_ += kLanes;
            }
        }
    }

    /// A step is so short that it would wait for the addition before it, unless it has many
    /// vectors.
    HWY_INLINE void sum_diagonals(const T* x, int32_t left, Sums (&sums)[1]) {
        if constexpr (Numbers::kVectors <= 2) {
            Sums others[1];
            for (; left >= 2; left -= 2) {
                add_step(next_diagonal(x), sums);
                add_step(next_diagonal(x), others);
            }
            sums[0].add(others[0]);
        }
        for (; left > 0; --left) {
            add_step(next_diagonal(x), sums);
        }
    }

    template <Columns kColumns, int kDepth>
    HWY_INLINE void sum_gathered(const T* x, const Slice& slice, Sums (&sums)[kDepth]) {
        using Index = std::conditional_t<kColumns == Columns::narrow, uint16_t, uint32_t>;
        const auto gather = [&]() HWY_ATTR __attribute__((always_inline)) {
            const uint16_t* words = std::exchange(columns_, columns_ + kLanes * sizeof(Index) / 2);
            return Numbers::gather(x, load_indices<Index, kLanes>(words));
        };
        for (int32_t left = slice.full_steps; left > 0; --left) {
            add_step(gather(), sums);
        }
        for (int32_t left = slice.steps - slice.full_steps; left > 0; --left) {
            const Numbers all = gather();
            add_step(Numbers::of([&](int v) HWY_ATTR {
                         return hn::IfThenElseZero(is_stored(v), all.vectors[v]);
                     }),
                     sums);
        }
    }

    HWY_INLINE Numbers next_diagonal(const T* x) {
        int32_t column = 0;
        std::memcpy(&column, std::exchange(columns_, columns_ + 2), sizeof column);
        return Numbers::of([&](int v) HWY_ATTR {
            const auto* first =
                reinterpret_cast<const PartOf<T>*>(x + column + v * Numbers::kInVector);
            // Elsewhere, Highway's masked load must be aligned.
            if constexpr (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2) {
                return hn::MaskedLoad(is_stored(v), D(), first);
            } else {
                return hn::IfThenElseZero(is_stored(v), hn::LoadU(D(), first));
            }
        });
    }

    /// The lanes of the next values that are no padding. Elsewhere x must be cleared, since zero
    /// times an infinity would be a NaN.
    HWY_INLINE auto is_stored(int v) const {
        const hn::RebindToUnsigned<D> bits;
        const auto values = hn::BitCast(bits, Numbers::load(values_).vectors[v]);
        return hn::RebindMask(D(), hn::Ne(values, hn::SignBit(bits)));
    }

    template <int kDepth>
    HWY_INLINE void add_step(const Numbers& x, Sums (&sums)[kDepth]) {
#pragma GCC unroll 4
        for (int level = 0; level < kDepth; ++level, values_ += kLanes) {
            // The processor's own prefetcher stops at each page.
            if constexpr (kPrefetches) {
                prefetch_lines<3>(reinterpret_cast<const char*>(values_) + kLookaheadBytes,
                                  kLanes * sizeof(T), false);
            }
            sums[level].add(Numbers::load(values_), x);
        }
    }

    const uint16_t* columns_;
    const T* values_;
    const T* x_;
    T* sums_;
    bool conjugate_;
};

template <class T>
void store_window(const Sell& sell, const Window& window, const void* any_alpha,
                  const void* any_sums, const void* any_beta, void* any_y) {
    using Numbers = Pack<T, kLanes>;
    const T alpha = *static_cast<const T*>(any_alpha);
    const T beta = *static_cast<const T*>(any_beta);
    const T* sums = static_cast<const T*>(any_sums);
    T* y = static_cast<T*>(any_y);
    const uint16_t* ranks = sell.ranks + window.first_row;
    const int rows = window.rows;
    const bool is_in_order = window.is_in_order;
    const bool adds = !(beta == T{});
    int row = 0;
    for (; row + kLanes <= rows; row += kLanes) {
        ProductSums<T, kLanes> result;
        result.add(Numbers::all(alpha),
                   is_in_order
                       ? Numbers::load(sums + row)
                       : Numbers::gather(sums, load_indices<uint16_t, kLanes>(ranks + row)));
        if (adds) {
            result.add(Numbers::all(beta), Numbers::load(y + row));
        }
        result.sums().store(y + row);
    }
    for (; row < rows; ++row) {
        update(y[row], true, alpha * sums[ranks[row]], beta);
    }
}

}  // namespace

SliceKernels find_slice_kernels(rocsparse_datatype type, bool prefetches) {
    return visit_accumulator(type, [&]<class T>() {
        return SliceKernels{prefetches ? SliceSummer<T, kIsTuned>::run : SliceSummer<T, false>::run,
                            store_window<T>};
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(find_slice_kernels);

SliceKernels SliceKernels::of(const Sell& sell, rocsparse_datatype type) {
    const bool prefetches = sell.slots * describe(type).size > tuning.l3_bytes;
    return HWY_DYNAMIC_DISPATCH(find_slice_kernels)(type, prefetches);
}

}  // namespace rukh::cpu
#endif
