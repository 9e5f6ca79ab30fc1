// Attention for a block of groups, a few heads at a time. The scores and the softmax run flat over
// the entries, so only the weighted sum has a loop whose length is a group's.
#include "kernels/cpu/attention_block.hpp"

#include <numeric>

#include "kernels/attention_parts.hpp"
#include "kernels/cpu/head_dots.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/attention_block.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/strips-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// Vectors of the weighted sum that are taken together.
constexpr int kTogether = 4;
constexpr int kAhead = HeadDots::kAhead;
static_assert(kTogether >= HeadDots::kTogether);
/// Allows for the lookahead, and for loops that run on to the end of a vector.
constexpr int kRoom = GroupBlock::kCapacity + kAhead + kTogether;

/// A block's entries. Beyond `count` they are valid, but not the block's.
struct Entries {
    int count;
    int32_t row[kRoom];  ///< Counted from the block's first.
    int64_t col[kRoom];
    int64_t id[kRoom];

    Entries(const AttentionProblem& problem, const GroupBlock& block)
        : count(block.ends[block.rows - 1]) {
        std::fill_n(row, count + kTogether, 0);
        for (int r = 1; r < block.rows; ++r) {
            row[block.ends[r - 1]] = r;
        }
        int32_t latest = 0;
        for (int e = 0; e < count + kTogether; ++e) {
            latest = row[e] = std::max(latest, row[e]);
        }
        const int64_t first = block.first_entry;
        if (problem.depth + problem.width > 0) {
            const int wanted = count + kAhead + kTogether;
            const int stored = std::min<int64_t>(wanted, problem.matrix.nnz - first);
            list(problem.index.rows.col, first, stored, problem.index.rows.base, col);
            std::fill(col + stored, col + wanted, 0);
        }
        if (!problem.bias.data && !problem.scores.data && !problem.dropout.is_on()) {
            return;
        }
        if (problem.index.source.data) {
            list(problem.index.source, first, count, 0, id);
        } else {
            std::iota(id, id + count, first);
        }
    }

    static void list(const IndexView view, int64_t first, int count, int64_t base, int64_t* out) {
        for (int e = 0; e < count; ++e) {
            out[e] = read(view, 0, first + e) - base;
        }
    }
};

/// Of k and v together.
int64_t input_row_bytes(const AttentionProblem& problem) {
    return (problem.k.by_col + problem.v.by_col) * describe(problem.type).size;
}

bool has_far_rows(const AttentionProblem& problem) {
    return is_worth_prefetching(problem.other_count(), input_row_bytes(problem));
}

/// The output would only push k and v out of the caches. Whole lines can go past them.
bool is_worth_streaming(const AttentionProblem& problem) {
    const int size = describe(problem.type).size;
    return 1.0 * problem.other_count() * input_row_bytes(problem) > 0.5 * kCachedBytes &&
           size > 2 && problem.out.data.gap_to(64) == 0 &&
           (problem.width | problem.out.by_row) * size % 64 == 0;
}

/// Its arrays hold kHeads values side by side for each entry or row.
template <class T, int kHeads>
class HeadSlice {
    using Sum = SumOf<T>;
    using Limits = std::numeric_limits<Sum>;
    using Heads = hn::CappedTag<Sum, kHeads>;
    using Flat = Lanes<Sum, HWY_LANES(Sum), 1>;

public:
    HeadSlice(const AttentionProblem& problem, const GroupBlock& block, const Entries& entries,
              int64_t head)
        : problem_(problem), block_(block), entries_(entries), head_(head) {}

    void run(const AttentionSink& sink) {
        score();
        add_bias();
        if (sink.is_given) {
            const auto* given = static_cast<const Denominator<Sum>*>(sink.denominators) + head_;
            for (int h = 0; h < kHeads; ++h) {
                maxima_[h] = given[h].maximum;
                totals_[h] = given[h].total;
            }
            exponentiate();
            return store_softmax();
        }
        find_maxima();
        exponentiate();
        if (problem_.width == 0) {
            add_up();
        }
        const Sum* factors = problem_.dropout.is_on() ? drop() : z_;
        with_lanes<HWY_LANES(Sum)>(problem_.width, [&]<size_t kLanes>() HWY_ATTR {
            for (int64_t first = 0; first < problem_.width; first += kLanes * kTogether / kHeads) {
                weigh<kLanes>(factors, first, sink.out);
            }
        });
        if (sink.denominators != nullptr) {
            auto* wanted = static_cast<Denominator<Sum>*>(sink.denominators) + head_;
            for (int h = 0; h < kHeads; ++h) {
                wanted[h] = {maxima_[h], totals_[h]};
            }
        } else if (problem_.softmax.data) {
            store_softmax();
        } else if (problem_.logsumexp.data) {
            store_logsumexp();
        }
    }

private:
    void score() {
        const int count = entries_.count;
        if (problem_.depth == 0) {
            std::fill_n(z_, count * kHeads, 0);
        } else {
            const HeadDots dots{.type = problem_.type,
                                .depth = problem_.depth,
                                .left = problem_.q.data,
                                .left_stride = problem_.q.by_row,
                                .right = problem_.k.data,
                                .right_stride = problem_.k.by_col,
                                .right_is_far = has_far_rows(problem_),
                                .scale = problem_.scale,
                                .is_additive = problem_.is_additive,
                                .negative_slope = problem_.negative_slope,
                                .weight = problem_.weight.data};
            head_dots(dots, head_, kHeads, {entries_.row, block_.first_row}, entries_.col, count,
                      z_);
        }
        std::fill_n(z_ + count * kHeads, Flat::kCount, 0);
    }

    void add_bias() {
        const Heads d;
        const GraphOperand& bias = problem_.bias;
        for (int e = 0; bias.data && e < entries_.count; ++e) {
            const T* values = pointer<const T>(bias.data) + entries_.id[e] * bias.by_entry + head_;
            hn::StoreU(hn::Add(hn::LoadU(d, z_ + e * kHeads), load_widened(d, values)), d,
                       z_ + e * kHeads);
        }
        const GraphOperand& scores = problem_.scores;
        for (int e = 0; scores.data && e < entries_.count; ++e) {
            hn::StoreU(hn::LoadU(d, z_ + e * kHeads), d,
                       pointer<Sum>(scores.data) + entries_.id[e] * scores.by_entry + head_);
        }
    }

    void find_maxima() {
        const Heads d;
        const auto lowest = hn::Set(d, Limits::lowest());
        // The first cap starts a new maximum, without a branch.
        static constexpr Sum kCaps[] = {Limits::lowest(), Limits::infinity()};
        const int count = entries_.count;
        std::fill_n(maxima_, block_.rows * kHeads, Limits::lowest());
        auto maximum = lowest;
        for (int e = 0, previous = 0; e < count; previous = entries_.row[e++]) {
            const auto value = hn::LoadU(d, z_ + e * kHeads);
            const auto cap = hn::Set(d, kCaps[entries_.row[e] == previous ? 1 : 0]);
            maximum = hn::Max(hn::Min(maximum, cap),
                              hn::IfThenElse(hn::Gt(value, lowest), value, lowest));
            hn::StoreU(maximum, d, maxima_ + entries_.row[e] * kHeads);
        }
    }

    /// z = exp(z - its group's maximum).
    void exponentiate() {
        const Heads d;
        const int count = entries_.count;
        for (int e = 0; e < count; ++e) {
            const auto largest = hn::LoadU(d, maxima_ + entries_.row[e] * kHeads);
            hn::StoreU(hn::Sub(hn::LoadU(d, z_ + e * kHeads), largest), d, z_ + e * kHeads);
        }
        for (int i = 0; i < count * kHeads; i += Flat::kCount) {
            Flat::to(Flat::exp(Flat::from(z_ + i)), z_ + i);
        }
    }

    /// The totals, where no weighted sum finds them on its way.
    void add_up() {
        const Heads d;
        const hn::RebindToSigned<Heads> bits;
        std::fill_n(totals_, block_.rows * kHeads, 0);
        auto total = hn::Zero(d);
        for (int e = 0, previous = 0, count = entries_.count; e < count;
             previous = entries_.row[e++]) {
            const auto continues =
                hn::BitCast(d, hn::Set(bits, entries_.row[e] == previous ? -1 : 0));
            total = hn::Add(hn::And(total, continues), hn::LoadU(d, z_ + e * kHeads));
            hn::StoreU(total, d, totals_ + entries_.row[e] * kHeads);
        }
    }

    const Sum* drop() {
        const Dropout dropout = problem_.dropout;
        for (int e = 0; e < entries_.count; ++e) {
            const uint64_t key = dropout.key_of(entries_.id[e]);
            for (int h = 0; h < kHeads; ++h) {
                kept_[e * kHeads + h] = z_[e * kHeads + h] * dropout.factor<Sum>(key, head_ + h);
            }
        }
        return kept_;
    }

    /// The results from feature `first` of each head on. Vectors that would pass the head's end are
    /// moved back, and repeat some work.
    template <size_t kLanes>
    HWY_NOINLINE void weigh(const Sum* factors, int64_t first, const GraphOperand out) {
        using L = Lanes<Sum, kLanes, 1>;
        const typename L::D d;
        const Heads heads;
        const int64_t width = problem_.width;
        const T* v = pointer<const T>(problem_.v.data) + head_ * width;
        const int64_t stride = problem_.v.by_col;
        const bool is_far = has_far_rows(problem_);
        const bool streams = kLanes * sizeof(Sum) * kTogether >= 64 * kHeads &&
                             out.data == problem_.out.data && is_worth_streaming(problem_);
        int64_t at[kTogether];
        for (int j = 0; j < kTogether; ++j) {
            at[j] =
                j % kHeads * width + std::min<int64_t>(first + j / kHeads * kLanes, width - kLanes);
        }
        for (int r = 0, e = 0; r < block_.rows; ++r) {
            auto total = hn::Zero(heads);
            hn::Vec<decltype(d)> sums[kTogether] = {hn::Zero(d), hn::Zero(d), hn::Zero(d),
                                                    hn::Zero(d)};
            for (const int end = block_.ends[r]; e < end; ++e) {
                total = hn::Add(total, hn::LoadU(heads, z_ + e * kHeads));
                const T* row = v + entries_.col[e] * stride;
                const T* ahead = v + entries_.col[e + kAhead] * stride;
                if (is_far) {
#pragma GCC unroll 4
                    for (const int64_t offset : at) {
                        __builtin_prefetch(ahead + offset);
                    }
                }
#pragma GCC unroll 4
                for (int j = 0; j < kTogether; ++j) {
                    sums[j] = hn::MulAdd(hn::Set(d, factors[e * kHeads + j % kHeads]),
                                         load_widened(d, row + at[j]), sums[j]);
                }
            }
            Sum inverses[kHeads];
            hn::StoreU(total, heads, totals_ + r * kHeads);
            hn::StoreU(hn::Div(hn::Set(heads, 1), total), heads, inverses);
            const int64_t row = (block_.first_row + r) * out.by_row + head_ * width;
#pragma GCC unroll 4
            for (int j = 0; j < kTogether; ++j) {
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
        const int count = block_.rows * kHeads;
        std::fill_n(totals_ + count, Flat::kCount, 1);
        for (int i = 0; i < count; i += Flat::kCount) {
            const auto total = Flat::from(totals_ + i);
            Flat::to(Flat::if_at_least(Flat::all(0), total, total, Flat::all(1) / total),
                     totals_ + i);
        }
        const GraphOperand out = problem_.softmax;
        for (int e = 0; e < entries_.count; ++e) {
            L::store(out, entries_.id[e] * out.by_entry + head_,
                     L::from(z_ + e * kHeads) * L::from(totals_ + entries_.row[e] * kHeads));
        }
    }

    void store_logsumexp() {
        const GraphOperand out = problem_.logsumexp;
        const int count = block_.rows * kHeads;
        std::fill_n(totals_ + count, Flat::kCount, 1);
        std::fill_n(maxima_ + count, Flat::kCount, 0);
        for (int i = 0; i < count; i += Flat::kCount) {
            Flat::to(Flat::from(maxima_ + i) + Flat::log(Flat::from(totals_ + i)), totals_ + i);
        }
        for (int i = 0; i < count; ++i) {
            OneLane<Sum>::store(
                out, (block_.first_row + i / kHeads) * out.by_row + head_ + i % kHeads, totals_[i]);
        }
    }

    const AttentionProblem& problem_;
    const GroupBlock& block_;
    const Entries& entries_;
    int64_t head_;
    HWY_ALIGN Sum z_[kRoom * kHeads];
    HWY_ALIGN Sum kept_[kRoom * kHeads];
    HWY_ALIGN Sum maxima_[kRoom * kHeads];
    HWY_ALIGN Sum totals_[kRoom * kHeads];
};

template <class T>
void attend_heads(const AttentionProblem& problem, const GroupBlock& block,
                  const AttentionSink& sink) {
    constexpr int kHeads = 16 / sizeof(SumOf<T>);
    const Entries entries(problem, block);
    int64_t head = 0;
    for (; head + kHeads <= problem.heads; head += kHeads) {
        HeadSlice<T, kHeads>(problem, block, entries, head).run(sink);
    }
    for (; head < problem.heads; ++head) {
        HeadSlice<T, 1>(problem, block, entries, head).run(sink);
    }
}

}  // namespace

void run_attention(const AttentionProblem& problem, const GroupBlock& block,
                   const AttentionSink& sink) {
    visit_real(problem.type, [&]<class T>() { attend_heads<T>(problem, block, sink); });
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
