// Row-wise SpMM with register tiling: a row's sums stay in registers across all its entries.
#include "kernels/cpu/spmm/row_sums.hpp"

#include <algorithm>

#include "core/datatypes.hpp"
#include "kernels/cpu/base/caches.hpp"
#include "kernels/cpu/spmv/row_dots.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/spmm/row_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/spmm/row_store-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// On short rows, the general loop's tests and look-ups take over a tenth of the time. The other
/// loops take the rows in order, and prefetch nothing, or every dense row if none straddles a line.
enum class Loop { general, in_order, in_order_prefetching };

/// Keeps a row's sums in `kVectors` registers of `kLanes` lanes, and writes them once.
template <class In, class Acc, size_t kLanes, int kVectors>
class SumKernel {
    using Part = PartOf<In>;
    using Lane = PartOf<Acc>;
    using D = hn::CappedTag<Lane, kLanes>;
    using Vector = hn::Vec<D>;
    static constexpr int kParts = is_complex<In> ? 2 : 1;
    /// A complex row has a set of sums for each part of the values. A long and narrow real row
    /// has two sets so that it does not wait for each addition.
    static constexpr int kSets = is_complex<In> || kVectors <= 4 ? 2 : 1;
    static constexpr int kMinUnrolled = 16;
    static constexpr int kStartsAhead = 16;
    static constexpr int kTargetsAhead = kVectors <= 4 ? 8 : 2;
    static constexpr int64_t kRowBytes = kVectors * kLanes * sizeof(Part);
    /// The other types wait for their arithmetic, so the general loop serves them.
    static constexpr bool kIsReal = std::is_floating_point_v<In>;

public:
    static void run(const CsrRows& block, const Source& source, const Target& target) {
        choose_loop(block, source)(block, source, target);
    }

private:
    static auto* choose_loop(const CsrRows& block, const Source& source) {
        const bool gathers = block.permutation != nullptr;
        if constexpr (kIsReal && kIsTuned) {
            const bool is_in_order =
                block.targets == nullptr && (gathers || block.starts == block.offsets);
            if (is_in_order && block.ahead == nullptr && !(gathers && block.prefetches_values)) {
                return gathers ? sum<true, Loop::in_order> : sum<false, Loop::in_order>;
            }
            if constexpr (kVectors <= 4) {
                if (is_in_order && !gathers && !rows_straddle(source)) {
                    return sum<false, Loop::in_order_prefetching>;
                }
            }
        }
        return gathers ? sum<kIsReal, Loop::general> : sum<false, Loop::general>;
    }

    static bool rows_straddle(const Source& source) {
        return straddles_lines(source.data, source.stride, source.width * sizeof(In));
    }

    template <bool kGathers, Loop kLoop>
    static HWY_NOINLINE void sum(const CsrRows block, const Source source, const Target& target) {
        constexpr bool kIsGeneral = kLoop == Loop::general;
        const D d;
        const RowStore<D, kVectors> out(target, source.width * kParts - kLanes);
        // The arrays of entries are moved back, so that offsets index them.
        const int64_t first = block.offsets[0];
        const int32_t* columns = block.columns - first;
        const int32_t* ahead = kIsTuned && block.ahead != nullptr ? block.ahead - first : nullptr;
        const int32_t* permutation = kGathers ? block.permutation - first : nullptr;
        const int32_t* values_ahead = kGathers && kIsGeneral && block.prefetches_values
                                          ? permutation + std::min(block.readable, kMaxLookahead)
                                          : nullptr;
        const int32_t* targets = kIsReal && kIsGeneral ? block.targets : nullptr;
        const Lane* all_values = static_cast<const Lane*>(block.values) -
                                 (kGathers ? 0 : kParts * int64_t{block.starts[0]});
        const Lane* values = all_values;
        const bool straddles = rows_straddle(source);
        Vector sums[kSets][kVectors];
        const auto add = [&](int64_t e, int set) HWY_ATTR __attribute__((always_inline)) {
            if constexpr (kLoop == Loop::in_order_prefetching) {
                prefetch_row(source.row<In>(ahead[e]), kRowBytes, false);
            } else if (kIsGeneral && ahead != nullptr && (!kIsReal || ahead[e] >= 0)) {
                prefetch_row(source.row<In>(ahead[e]), kRowBytes, straddles);
            }
            if (values_ahead != nullptr) {
                prefetch_row(values + values_ahead[e], sizeof(Lane), false);
            }
            const Part* in = source.row<Part>(columns[e]);
            const Lane* value = values + kParts * (kGathers ? permutation[e] : e);
#pragma GCC unroll 16
            for (int v = 0; v < kVectors; ++v) {
                const Vector loaded = load_widened(d, in + out.place(v));
                const Vector x = is_complex<In> ? in_register(loaded) : loaded;
#pragma GCC unroll 2
                for (int part = 0; part < kParts; ++part) {
                    Vector& total = sums[set + part][v];
                    total = multiply_add(hn::Set(d, value[part]), x, total);
                }
            }
        };
        int64_t e = first;
        for (int64_t r = 0; r < block.rows; ++r) {
            const int64_t end = block.offsets[r + 1];
            if (!kGathers && kIsGeneral) {
                values = all_values + kParts * (block.starts[r] - e);
            }
            if (targets != nullptr) {
                out.prefetch(targets[r + kTargetsAhead]);
                if (!kGathers) {
                    __builtin_prefetch(all_values +
                                       kParts * int64_t{block.starts[r + kStartsAhead]});
                }
            }
#pragma GCC unroll 16
            for (int i = 0; i < kSets * kVectors; ++i) {
                sums[i / kVectors][i % kVectors] = hn::Zero(d);
            }
            if constexpr (kSets > kParts) {
                if (end - e >= kMinUnrolled) {
                    for (; e + 4 <= end; e += 4) {
                        add(e, 0);
                        add(e + 1, 1);
                        add(e + 2, 0);
                        add(e + 3, 1);
                    }
                    merge(sums);
                }
            }
            for (; e < end; ++e) {
                add(e, 0);
            }
            if constexpr (is_complex<In>) {
                merge(sums);
            }
            out.store(sums[0], targets != nullptr ? targets[r] : r);
        }
    }

    /// Adds the second set to the first; for complex sums, after multiplying it by i.
    static HWY_INLINE void merge(Vector (&sums)[kSets][kVectors]) {
#pragma GCC unroll 16
        for (int v = 0; v < kVectors; ++v) {
            Vector second = sums[1][v];
            if constexpr (is_complex<In>) {
                second = hn::Reverse2(D(), second);
                second = hn::OddEven(second, hn::Neg(second));
            }
            sums[0][v] = hn::Add(sums[0][v], second);
        }
    }
};

template <class In>
constexpr int kMaxVectors = is_complex<In> || sizeof(In) <= (kIsTuned ? 1 : 2) ? 2 : 8;

/// Runs the kernel with the widest vectors that the strip fills, and as few as cover it.
template <class In, class Acc, size_t kLanes = HWY_LANES(PartOf<Acc>),
          int kVectors = kMaxVectors<In>>
void run_fitting(const CsrRows& block, const Source& source, const Target& target) {
    constexpr size_t kParts = is_complex<In> ? 2 : 1;
    const size_t length = source.width * kParts;
    if constexpr (kVectors > (kLanes == HWY_LANES(PartOf<Acc>) ? 1 : 2)) {
        if (length <= (kVectors - 1) * kLanes) {
            return run_fitting<In, Acc, kLanes, kVectors - 1>(block, source, target);
        }
    } else if constexpr (kLanes > kParts) {
        if (length < kLanes) {
            return run_fitting<In, Acc, kLanes / 2, 2>(block, source, target);
        }
    }
    SumKernel<In, Acc, kLanes, kVectors>::run(block, source, target);
}

}  // namespace

int find_widest(rocsparse_datatype in, rocsparse_datatype acc) {
    return visit_product(in, acc, [&]<class In, class Acc>() {
        return static_cast<int>(kMaxVectors<In> * HWY_LANES(uint8_t) / sizeof(Acc));
    });
}

void run_sums(rocsparse_datatype acc, const CsrRows& block, const Source& source,
              const Target& target) {
    visit_product(source.type, acc,
                  [&]<class In, class Acc>() { run_fitting<In, Acc>(block, source, target); });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(find_widest);
HWY_EXPORT(run_sums);

int widest_strip(rocsparse_datatype in, rocsparse_datatype acc) {
    return HWY_DYNAMIC_DISPATCH(find_widest)(in, acc);
}

void sum_rows(rocsparse_datatype acc, const CsrRows& block, const Source& source,
              const Target& target) {
    if (source.width == 1 && source.stride == describe(source.type).size) {
        return dot_rows(acc, block, source, target);
    }
    HWY_DYNAMIC_DISPATCH(run_sums)(acc, block, source, target);
}

}  // namespace rukh::cpu
#endif
