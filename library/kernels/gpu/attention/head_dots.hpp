// The scores of attention and their gradients dP, for a batch of entries.
//
// The backward pass finds a score twice, from its row and from its column, and subtracts the first
// walk's maximum from the second's score. So both must get the same bits: each formula is symmetric
// in its two nodes, and says itself which products are fused.
#pragma once

#include "kernels/gpu/attention/head_lanes.hpp"
#include "kernels/gpu/attention/tile_cursor.hpp"

namespace rukh::gpu {

/// A lane's features of one operand on the walk's own side, and of one on the other side.
template <class T, int kBatch>
struct ChunkPairs {
    HeadChunk<T> own;
    HeadChunk<T> others[kBatch];
};

/// All lanes of a warp must call the functions of a batch together. Each lane of a head gets the
/// same bits.
template <class T>
class HeadDots {
public:
    using Acc = AccumulatorOf<T>;

    RUKH_DEVICE HeadDots(const AttentionPass& problem, const HeadLane<T>& lane)
        : problem_(problem), lane_(lane), weight_(load_weight()) {}

    /// If they are, an operand that is only in dot products need not be loaded.
    RUKH_DEVICE bool are_stored() const {
        return problem_.needs_dots;
    }

    /// Finds each entry's bias, and the factor that dropout gives it. That can be done while the
    /// features are on their way.
    template <int kBatch>
    RUKH_DEVICE void find_bias_and_dropout(const EntryBatch<kBatch>& batch, Acc (&bias)[kBatch],
                                           Acc (&kept)[kBatch]) const {
        const Dropout& dropout = problem_.dropout;
        T stored[kBatch]{};
        if (problem_.bias.data) {
            RUKH_UNROLL
            for (int b = 0; b < kBatch; ++b) {
                const int64_t id = batch.id(b);
                if (b < batch.count) {
                    const int64_t at = id * problem_.bias.by_entry + lane_.head;
                    stored[b] = pointer<const T>(problem_.bias.data)[at];
                }
            }
        }
        const uint64_t key = dropout.is_on() ? dropout.key_of(batch.own_id) : 0;
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            kept[b] =
                dropout.is_on() ? dropout.factor<Acc>(batch.team.value_of(key, b), lane_.head) : 1;
            bias[b] = widen(stored[b]);
        }
    }

    /// `S` holds the biases at first. An entry that the batch lacks gets -inf.
    template <int kBatch>
    RUKH_DEVICE void find_scores(const EntryBatch<kBatch>& batch, const ChunkPairs<T, kBatch>& qk,
                                 Acc (&S)[kBatch]) const {
        constexpr Acc kMasked = -std::numeric_limits<Acc>::infinity();
        Acc sums[kBatch];
        find_sums(batch, qk, problem_.score_dots, problem_.is_additive, sums);
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            S[b] = b < batch.count ? std::fma(scale(), sums[b], S[b]) : kMasked;
        }
    }

    /// Finds dO . v, which is dP before dropout.
    template <int kBatch>
    RUKH_DEVICE void find_products(const EntryBatch<kBatch>& batch,
                                   const ChunkPairs<T, kBatch>& dO_v, Address stored,
                                   Acc (&dP)[kBatch]) const {
        find_sums(batch, dO_v, stored, false, dP);
    }

    /// The derivative of a score in a feature of its own node is this times factor_of().
    RUKH_DEVICE Acc derivative(Acc own, Acc other) const {
        const Acc slope = own + other > 0 ? 1 : negative_slope();
        return problem_.is_additive ? slope : other;
    }

    RUKH_DEVICE Acc factor_of(int feature) const {
        return scale() * weight_[feature];
    }

    RUKH_DEVICE Acc scale() const {
        return static_cast<Acc>(problem_.scale);
    }

private:
    RUKH_DEVICE Acc negative_slope() const {
        return static_cast<Acc>(problem_.negative_slope);
    }

    RUKH_DEVICE HeadChunk<T> load_weight() const {
        return problem_.weight.data ? lane_.qk.load(on_rows(problem_.weight), 0)
                                    : HeadChunk<T>::ones();
    }

    template <int kBatch>
    RUKH_DEVICE void find_sums(const EntryBatch<kBatch>& batch, const ChunkPairs<T, kBatch>& pairs,
                               Address stored, bool is_additive, Acc (&sums)[kBatch]) const {
        if (are_stored()) {
            return load_sums(batch, stored, sums);
        }
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            sums[b] = is_additive ? additive_sum(pairs.own, pairs.others[b])
                                  : dot(pairs.own, pairs.others[b]);
        }
        RUKH_NO_UNROLL
        for (int distance = 1; distance < 1 << lane_.layout.strip_shift; distance *= 2) {
            RUKH_UNROLL
            for (Acc& sum : sums) {
                sum += shuffle(sum, lane_index() ^ distance);
            }
        }
    }

    template <int kBatch>
    RUKH_DEVICE void load_sums(const EntryBatch<kBatch>& batch, Address stored,
                               Acc (&sums)[kBatch]) const {
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            const int64_t at = batch.id(b) * problem_.heads + lane_.head;
            sums[b] = b < batch.count ? pointer<const Acc>(stored)[at] : 0;
        }
    }

    RUKH_DEVICE static Acc dot(const HeadChunk<T>& x, const HeadChunk<T>& y) {
        Acc sum = 0;
        RUKH_UNROLL
        for (int j = 0; j < kChunk<T>; ++j) {
            sum = std::fma(x[j], y[j], sum);
        }
        return sum;
    }

    RUKH_DEVICE Acc additive_sum(const HeadChunk<T>& x, const HeadChunk<T>& y) const {
        Acc sum = 0;
        RUKH_UNROLL
        for (int j = 0; j < kChunk<T>; ++j) {
            const Acc both = x[j] + y[j];
            sum = std::fma(weight_[j], both > 0 ? both : negative_slope() * both, sum);
        }
        return sum;
    }

    const AttentionPass& problem_;
    const HeadLane<T>& lane_;
    HeadChunk<T> weight_;
};

}  // namespace rukh::gpu
