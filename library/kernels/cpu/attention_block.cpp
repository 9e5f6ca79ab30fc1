// Attention for a block of groups, a few heads at a time.
#include "kernels/cpu/attention_block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/attention_block.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/block_softmax-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// The output would only push k and v out of the caches. Whole lines can go past them.
bool is_worth_streaming(const AttentionProblem& problem) {
    const int size = describe(problem.type).size;
    return 1.0 * problem.other_count() * input_row_bytes(problem) > 0.5 * kCachedBytes &&
           size > 2 && problem.out.data.gap_to(64) == 0 &&
           (problem.width | problem.out.by_row) * size % 64 == 0;
}

template <class T, int kHeads>
class HeadSlice {
    using Sum = SumOf<T>;
    using Limits = std::numeric_limits<Sum>;
    using Heads = hn::CappedTag<Sum, kHeads>;
    using Flat = Lanes<Sum, HWY_LANES(Sum), 1>;
    /// Each pass over the entries mispredicts the rows' ends again, so wide values take fewer.
    static constexpr int kMostTogether = 2 * kTogether;

public:
    HeadSlice(const AttentionProblem& problem, const GroupBlock& block, const Entries& entries,
              int64_t head)
        : problem_(problem),
          block_(block),
          entries_(entries),
          head_(head),
          softmax_(problem, block, entries, head) {}

    void run(const AttentionSink& sink) {
        softmax_.find_powers(sink);
        if (sink.is_given) {
            return store_softmax();
        }
        if (problem_.width == 0) {
            softmax_.add_up(softmax_.powers, softmax_.totals);
        }
        const Sum* factors = problem_.dropout.is_on() ? drop() : softmax_.powers;
        int64_t first = 0;
        if constexpr (kIsTuned) {
            constexpr int64_t kWholeStrip = HWY_LANES(Sum) * kMostTogether / kHeads;
            for (; first + kWholeStrip <= problem_.width; first += kWholeStrip) {
                weigh<HWY_LANES(Sum), kMostTogether>(factors, first, sink.out);
            }
        }
        with_lanes<HWY_LANES(Sum)>(problem_.width, [&]<size_t kLanes>() HWY_ATTR {
            for (; first < problem_.width; first += kLanes * kTogether / kHeads) {
                weigh<kLanes, kTogether>(factors, first, sink.out);
            }
        });
        if (sink.denominators != nullptr) {
            softmax_.save_denominators(sink);
        } else if (problem_.softmax.data) {
            store_softmax();
        } else if (problem_.logsumexp.data) {
            store_logsumexp();
        }
    }

private:
    const Sum* drop() {
        softmax_.draw_dropout(kept_);
        for (int i = 0; i < entries_.count * kHeads; ++i) {
            kept_[i] *= softmax_.powers[i];
        }
        return kept_;
    }

    /// Among the misses of k and v, the processor is late with the next block's rows of q.
    HWY_INLINE void expect_query(int row) const {
        const int64_t at = (block_.first_row + row) * problem_.q.by_row + head_ * problem_.depth;
        prefetch_row(pointer<const char>(problem_.q.data + at * sizeof(T)),
                     kHeads * problem_.depth * sizeof(T), false);
    }

    /// The results from feature `first` of each head on. Vectors that would pass the head's end are
    /// moved back, and repeat some work.
    template <size_t kLanes, int kVectors>
    HWY_NOINLINE void weigh(const Sum* factors, int64_t first, const GraphOperand out) {
        using L = Lanes<Sum, kLanes, 1>;
        const typename L::D d;
        const Heads heads;
        const int64_t width = problem_.width;
        const T* v = pointer<const T>(problem_.v.data) + head_ * width;
        const int64_t stride = problem_.v.by_col;
        const bool is_far = has_far_rows(problem_);
        const bool streams = kLanes * sizeof(Sum) * kVectors >= 64 * kHeads &&
                             out.data == problem_.out.data && is_worth_streaming(problem_);
        // A whole strip has constant distances, for which no registers would be left.
        const int64_t last = kVectors == kMostTogether ? INT64_MAX : width - kLanes;
        constexpr int kInLine = kVectors == kMostTogether ? divide_up(64, kLanes * sizeof(T)) : 1;
        int64_t at[kVectors];
#pragma GCC unroll 8
        for (int j = 0; j < kVectors; ++j) {
            at[j] = j % kHeads * width + std::min<int64_t>(first + j / kHeads * int{kLanes}, last);
        }
        for (int r = 0, e = 0; r < block_.rows; ++r) {
            if (is_far && first == 0) {
                expect_query(block_.rows + r);
            }
            auto total = hn::Zero(heads);
            hn::Vec<decltype(d)> sums[kVectors];
#pragma GCC unroll 8
            for (auto& sum : sums) {
                sum = hn::Zero(d);
            }
            for (const int end = block_.ends[r]; e < end; ++e) {
                total = hn::Add(total, hn::LoadU(heads, softmax_.powers + e * kHeads));
                const T* row = v + entries_.col[e] * stride;
                const T* ahead = v + entries_.col[e + kAhead] * stride;
                if (is_far) {
#pragma GCC unroll 8
                    for (int j = 0; j < kVectors; ++j) {
                        if (j / kHeads % kInLine == 0) {
                            prefetch_row(ahead + at[j], kLanes * sizeof(T), false);
                        }
                    }
                }
#pragma GCC unroll 8
                for (int j = 0; j < kVectors; ++j) {
                    sums[j] = hn::MulAdd(hn::Set(d, factors[e * kHeads + j % kHeads]),
                                         load_widened(d, row + at[j]), sums[j]);
                }
            }
            Sum inverses[kHeads];
            hn::StoreU(total, heads, softmax_.totals + r * kHeads);
            hn::StoreU(hn::Div(hn::Set(heads, 1), total), heads, inverses);
            const int64_t row = (block_.first_row + r) * out.by_row + head_ * width;
#pragma GCC unroll 8
            for (int j = 0; j < kVectors; ++j) {
                const auto inverse = hn::Set(d, inverses[j % kHeads]);
                const auto is_empty = hn::Eq(inverse, hn::Set(d, Limits::infinity()));
                const typename L::V mean{{hn::IfThenZeroElse(is_empty, hn::Mul(sums[j], inverse))}};
                if (streams) {
                    L::stream(mean, pointer<Sum>(out.data) + row + at[j]);
                } else {
                    L::store(out, row + at[j], mean);
                }
            }
        }
        if (streams) {
            hwy::FlushStream();
        }
    }

    void store_softmax() {
        using L = Lanes<Sum, kHeads, 1>;
        softmax_.invert_totals();
        const GraphOperand out = problem_.softmax;
        for (int e = 0; e < entries_.count; ++e) {
            L::store(out, entries_.id[e] * out.by_entry + head_,
                     L::from(softmax_.powers + e * kHeads) *
                         L::from(softmax_.totals + entries_.row[e] * kHeads));
        }
    }

    void store_logsumexp() {
        const GraphOperand out = problem_.logsumexp;
        const int count = block_.rows * kHeads;
        std::fill_n(softmax_.totals + count, Flat::kCount, 1);
        std::fill_n(softmax_.maxima + count, Flat::kCount, 0);
        for (int i = 0; i < count; i += Flat::kCount) {
            Flat::to(Flat::from(softmax_.maxima + i) + Flat::log(Flat::from(softmax_.totals + i)),
                     softmax_.totals + i);
        }
        for (int i = 0; i < count; ++i) {
            OneLane<Sum>::store(out,
                                (block_.first_row + i / kHeads) * out.by_row + head_ + i % kHeads,
                                softmax_.totals[i]);
        }
    }

    const AttentionProblem& problem_;
    const GroupBlock& block_;
    const Entries& entries_;
    int64_t head_;
    BlockSoftmax<T, kHeads> softmax_;
    HWY_ALIGN Sum kept_[kRoom * kHeads];
};

}  // namespace

void run_attention(const AttentionProblem& problem, const GroupBlock& block,
                   const AttentionSink& sink) {
    run_slices<HeadSlice>(problem, block, sink);
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(run_attention);

void attend_block(const AttentionProblem& problem, const GroupBlock& block,
                  const AttentionSink& sink) {
    HWY_DYNAMIC_DISPATCH(run_attention)(problem, block, sink);
}

}  // namespace rukh::cpu
#endif
