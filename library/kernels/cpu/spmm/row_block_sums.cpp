#include "kernels/cpu/spmm/row_block_sums.hpp"

#include <bit>

#include "core/problems/graph.hpp"
#include "kernels/cpu/base/caches.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/spmm/row_block_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/spmm/row_store-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// Keeps `kVectors` of the sums of each row in registers, with a loop for each subset of the rows.
template <class Acc, int kVectors, bool kGathers>
class RowBlockKernel {
    using D = hn::ScalableTag<Acc>;
    static constexpr int kRows = RowBlocks::kRows;

public:
    static HWY_NOINLINE void run(const RowBlockRange& range, const Source& source,
                                 const Target& target) {
        RowBlockKernel kernel(range, source, target);
        for (int first = 0; first < range.rows; first += kRows) {
            kernel.sum_block(range.blocks[first / kRows].counts);
#pragma GCC unroll 4
            for (int r = 0; r < kRows; ++r) {
                if (first + r < range.rows) {
                    kernel.out_.store(kernel.sums_[r], first + r);
                }
            }
        }
    }

private:
    HWY_INLINE RowBlockKernel(const RowBlockRange& range, const Source& source,
                              const Target& target)
        : out_(target, source.width - hn::Lanes(D())),
          source_(source),
          columns_(range.columns),
          permutation_(range.permutation),
          values_(static_cast<const Acc*>(range.values)) {}

    HWY_INLINE void sum_block(const int32_t* counts) {
#pragma GCC unroll 16
        for (int i = 0; i < kRows * kVectors; ++i) {
            sums_[i / kVectors][i % kVectors] = hn::Zero(D());
        }
        // A row alone has too few sums to hide the latency of their additions.
        for (int round = counts[0]; round > 0; --round) {
            add_column<1>();
            add_column<2>();
            add_column<4>();
            add_column<8>();
        }
        add_subsets<1>(counts);
    }

    template <unsigned kSubset>
    HWY_INLINE void add_subsets(const int32_t* counts) {
        for (int left = counts[kSubset]; left > 0; --left) {
            add_column<kSubset>();
        }
        if constexpr (kSubset + 1 < 1 << kRows) {
            add_subsets<kSubset + 1>(counts);
        }
    }

    template <unsigned kSubset>
    HWY_INLINE void add_column() {
        const D d;
        const Acc* in = source_.row<Acc>(*columns_++);
        hn::Vec<D> x[kVectors];
#pragma GCC unroll 4
        for (int v = 0; v < kVectors; ++v) {
            x[v] = hn::LoadU(d, in + out_.place(v));
            x[v] = std::has_single_bit(kSubset) ? x[v] : in_register(x[v]);
        }
#pragma GCC unroll 4
        for (int r = 0; r < kRows; ++r) {
            if ((kSubset >> r & 1) != 0) {
                const auto value = hn::Set(d, kGathers ? values_[*permutation_++] : *values_++);
#pragma GCC unroll 4
                for (int v = 0; v < kVectors; ++v) {
                    sums_[r][v] = hn::MulAdd(value, x[v], sums_[r][v]);
                }
            }
        }
    }

    RowStore<D, kVectors> out_;
    hn::Vec<D> sums_[kRows][kVectors];
    Source source_;
    const int32_t* columns_;
    const int32_t* permutation_;
    const Acc* values_;
};

constexpr int kMaxVectors = HWY_TARGET == HWY_AVX2 ? 3 : (kIsTuned ? 4 : 2);

template <class Acc, int kVectors = kMaxVectors>
void run_fitting(const RowBlockRange& range, const Source& source, const Target& target) {
    if constexpr (kVectors > 1) {
        if (source.width <= (kVectors - 1) * int{HWY_LANES(Acc)}) {
            return run_fitting<Acc, kVectors - 1>(range, source, target);
        }
    }
    const auto run = range.permutation != nullptr ? RowBlockKernel<Acc, kVectors, true>::run
                                                  : RowBlockKernel<Acc, kVectors, false>::run;
    run(range, source, target);
}

}  // namespace

void run_row_blocks(const RowBlockRange& range, Source source, Target target) {
    visit_real_accumulator(source.type, [&]<class Acc>() {
        constexpr int kLanes = HWY_LANES(Acc);
        const int vectors = divide_up(source.width, kLanes);
        const int widest = divide_up(vectors, divide_up(vectors, kMaxVectors)) * kLanes;
        for (int left = source.width; left > 0; left -= source.width) {
            source.width = next_strip(left, widest, kLanes);
            run_fitting<Acc>(range, source, target);
            source.data += source.width * sizeof(Acc);
            target.data += source.width * sizeof(Acc);
        }
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(run_row_blocks);

void sum_row_blocks(const RowBlockRange& range, const Source& source, const Target& target) {
    HWY_DYNAMIC_DISPATCH(run_row_blocks)(range, source, target);
}

}  // namespace rukh::cpu
#endif
