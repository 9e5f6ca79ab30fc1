// Most rows are short, and a branch on a row's length is often mispredicted. So a row is taken four
// entries at a time, and its last step overlaps the entries before it, which a mask discards.
#include "kernels/cpu/spmv/row_dots.hpp"

#include <cmath>

#include "core/datatypes.hpp"
#include "kernels/cpu/base/caches.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/spmv/row_dots.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/spmv/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// Whether the rows are short and, by a sample, of one length, as in a stencil of few points. Their
/// branches are predicted, and vectors would be half empty.
bool prefers_scalars(const CsrRows& block) {
    constexpr int kSamples = 8;
    const int32_t* offsets = block.offsets;
    const int length = (offsets[block.rows] - offsets[0] + block.rows / 2) / block.rows;
    if (length > tuning.max_scalar_row) {
        return false;
    }
    int even = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
        const int row = block.rows * (2 * sample + 1) / (2 * kSamples);
        even += offsets[row + 1] - offsets[row] == length ? 1 : 0;
    }
    return 4 * even >= 3 * kSamples;
}

/// Its arrays are moved back, so that offsets index them. They begin at entry `first`.
template <class In, class Acc, bool kPrefetches>
struct DotKernel {
    static constexpr int kStep = 4;
    /// A longer row has two sets of sums, so that it does not wait for each addition.
    static constexpr int kMinUnrolled = 32;
    static constexpr int kLookahead = 768;  ///< In entries.
    using Numbers = Pack<Acc, kStep>;
    using Sums = ProductSums<Acc, kStep>;

    static HWY_NOINLINE void sum_scalars(const DotKernel kernel, const int32_t* offsets, int rows,
                                         Acc* out) {
        int64_t e = offsets[0];
        for (int64_t r = 0; r < rows; ++r) {
            const int64_t end = offsets[r + 1];
            kernel.prefetch(e);
            Acc sum{};
            for (; e < end; ++e) {
                sum = fused_multiply_add(kernel.values[e], kernel.x[kernel.columns[e]], sum);
            }
            out[r] = sum;
        }
    }

    static HWY_NOINLINE void sum_vectors(const DotKernel kernel, const int32_t* offsets, int rows,
                                         Acc* out) {
        int64_t r = 0;
        for (; r < rows && offsets[r + 1] - kernel.first < kStep; ++r) {
            out[r] = kernel.first_dot(offsets[r], offsets[r + 1]);
        }
        for (int64_t begin = offsets[r]; r < rows; ++r) {
            const int64_t end = offsets[r + 1];
            out[r] = kernel.dot(begin, end - kStep);
            begin = end;
        }
    }

    static HWY_INLINE Acc fused_multiply_add(Acc a, Acc b, Acc c) {
        if constexpr (HWY_NATIVE_FMA) {
            return std::fma(a, b, c);
        } else {
            return a * b + c;
        }
    }

    /// The processor's own prefetcher stops at each page.
    HWY_INLINE void prefetch(int64_t entry) const {
        if constexpr (kPrefetches) {
            __builtin_prefetch(values + entry + kLookahead);
            __builtin_prefetch(columns + entry + kLookahead);
        }
    }

    /// The row's last step begins at `last`.
    HWY_INLINE Acc dot(int64_t e, int64_t last) const {
        Sums sums;
        prefetch(last);
        if (e < last) {
            if (last - e > kMinUnrolled) {
                Sums others;
                for (; e + 2 * kStep < last; e += 2 * kStep) {
                    prefetch(e);
                    sums.add(Numbers::load(values + e), gather(e));
                    others.add(Numbers::load(values + e + kStep), gather(e + kStep));
                }
                sums.add(others);
            }
            do {
                prefetch(e);
                sums.add(Numbers::load(values + e), gather(e));
                e += kStep;
            } while (e < last);
        }
        const int64_t left = last + kStep - e;
        sums.add(Numbers::load(values + last).last(left), gather(last).last(left));
        return sums.sums().total();
    }

    /// The same last step, for a row that has too few entries before it.
    HWY_INLINE Acc first_dot(int64_t e, int64_t end) const {
        Acc own_values[kStep]{};
        Acc own_x[kStep]{};
        for (; e < end; ++e) {
            own_values[kStep - end + e] = values[e];
            own_x[kStep - end + e] = convert<Acc>(x[columns[e]]);
        }
        Sums sums;
        sums.add(Numbers::load(own_values), Numbers::load(own_x));
        return sums.sums().total();
    }

    HWY_INLINE Numbers gather(int64_t entry) const {
        return Numbers::gather(x, load_indices<uint32_t, kStep>(columns + entry));
    }

    const In* x;
    const int32_t* columns;
    const Acc* values;
    int64_t first;
};

template <class Acc>
void store_sums(const Acc* sums, int count, const Target& target, Acc* __restrict out) {
    const auto alpha = convert<Acc>(lane_of<PartOf<Acc>>(target.alpha));
    const auto beta = convert<Acc>(lane_of<PartOf<Acc>>(target.beta));
    const int64_t stride = target.stride / int64_t{sizeof(Acc)};
    if (target.beta == 0) {
        for (int64_t i = 0; i < count; ++i) {
            out[i * stride] = alpha * sums[i];
        }
        return;
    }
    for (int64_t i = 0; i < count; ++i) {
        out[i * stride] = alpha * sums[i] + beta * out[i * stride];
    }
}

/// The loops over rows have no register to spare for scalars or strides. So they write their sums
/// side by side, and take only rows whose values adjoin.
template <class In, class Acc, bool kPrefetches>
void dot_block(const CsrRows& block, const Source& source, const Target& target) {
    using Kernel = DotKernel<In, Acc, kPrefetches>;
    constexpr int kMaxRows = 128;
    auto* sum = Kernel::sum_vectors;
    if constexpr (std::is_floating_point_v<In>) {
        sum = prefers_scalars(block) ? Kernel::sum_scalars : sum;
    }
    const bool is_final = target.alpha == 1 && target.beta == 0 && target.stride == sizeof(Acc);
    const int most = block.starts != block.offsets ? 1 : (is_final ? block.rows : kMaxRows);
    const int64_t first = block.offsets[0];
    Acc sums[kMaxRows];
    for (int r = 0; r < block.rows; r += most) {
        const int count = std::min(most, block.rows - r);
        const int64_t shift = int64_t{block.starts[r]} - block.starts[0] - block.offsets[r];
        const Kernel kernel{source.row<In>(0), block.columns - first,
                            static_cast<const Acc*>(block.values) + shift, first};
        auto* out = reinterpret_cast<Acc*>(target.data + r * target.stride);
        sum(kernel, block.offsets + r, count, is_final ? out : sums);
        if (!is_final) {
            store_sums(sums, count, target, out);
        }
    }
}

}  // namespace

void run_row_dots(rocsparse_datatype acc, const CsrRows& block, const Source& source,
                  const Target& target) {
    visit_product(source.type, acc, [&]<class In, class Acc>() {
        // Narrower inputs wait for their conversions, not for the memory.
        constexpr bool kMayPrefetch = kIsTuned && sizeof(In) > 2;
        const auto run =
            block.prefetches_entries ? dot_block<In, Acc, kMayPrefetch> : dot_block<In, Acc, false>;
        run(block, source, target);
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(run_row_dots);

void dot_rows(rocsparse_datatype acc, const CsrRows& block, const Source& source,
              const Target& target) {
    HWY_DYNAMIC_DISPATCH(run_row_dots)(acc, block, source, target);
}

}  // namespace rukh::cpu
#endif
