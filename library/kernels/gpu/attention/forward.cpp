// The forward pass of attention on a GPU, as in FlashAttention (Dao et al., 2022): one walk with
// the online softmax, in which q and O stay in registers.
#include "kernels/gpu/attention/attention.hpp"
#include "kernels/gpu/attention/online_sums.hpp"
#include "kernels/gpu/attention/tile_walk.hpp"

namespace rukh::gpu {

template <class T>
class ForwardWalk {
public:
    using Problem = AttentionProblem;
    using Element = T;
    using Acc = AccumulatorOf<T>;
    using Sums = OnlineSums<Acc, kChunk<T>>;
    static constexpr int kMaxBatch = 4;

    RUKH_DEVICE ForwardWalk(const Problem& problem, const HeadLane<T>& lane)
        : problem_(problem), lane_(lane), dots_(problem, lane) {}

    RUKH_DEVICE void begin(int64_t row) {
        if (!dots_.are_stored()) {
            q_ = lane_.qk.load(on_rows(problem_.q), row);
        }
    }

    template <int kBatch>
    RUKH_DEVICE void add(const EntryBatch<kBatch>& batch, Sums& O) const {
        ChunkPairs<T, kBatch> q_k{q_, {}};
        HeadChunk<T> v[kBatch];
        lane_.v.load(on_columns(problem_.v), batch.cols, batch.count, v);
        if (!dots_.are_stored()) {
            lane_.qk.load(on_columns(problem_.k), batch.cols, batch.count, q_k.others);
        }
        Acc S[kBatch];
        Acc kept[kBatch]{};
        dots_.find_bias_and_dropout(batch, S, kept);
        dots_.find_scores(batch, q_k, S);
        O.raise_to(maximum_of(O.state.m, S));
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            const Acc P = O.state.add(S[b]) * kept[b];
            RUKH_UNROLL
            for (int j = 0; j < kChunk<T>; ++j) {
                O.sums[j] += P * v[b][j];
            }
        }
    }

    RUKH_DEVICE void finish(int64_t row, const Sums& O) const {
        const Acc inverse = O.state.normalised(1);
        Acc out[kChunk<T>];
        RUKH_UNROLL
        for (int j = 0; j < kChunk<T>; ++j) {
            out[j] = O.sums[j] * inverse;
        }
        lane_.v.store(on_rows(problem_.out), row, out);
        if (lane_.leads_head()) {
            O.state.store_logsumexp(problem_.logsumexp, row, lane_.head);
        }
    }

private:
    const Problem& problem_;
    const HeadLane<T>& lane_;
    HeadDots<T> dots_;
    HeadChunk<T> q_{};
};

void select_attention(const Queue& queue, AttentionProblem& problem) {
    problem.needs_dots = is_wider_than_warp(queue, problem);
}

int64_t attention_workspace_size(const Queue& queue, const AttentionProblem& problem) {
    return visit_real(problem.type, [&]<class T>() {
        return walk_scratch<ForwardWalk<T>>(queue, problem, Address()).size;
    });
}

void attention(const Queue& queue, const AttentionProblem& problem, Address buffer) {
    HeadShape layout(queue, problem);
    layout.is_qk_aligned =
        are_aligned(problem, problem.head_dim_qk, {problem.q, problem.k, problem.weight});
    layout.is_v_aligned = are_aligned(problem, problem.head_dim_v, {problem.v, problem.out});
    const bool needs_ids = problem.needs_dots || problem.bias.data || problem.dropout.is_on();
    visit_real(problem.type, [&]<class T>() {
        walk_graph<ForwardWalk<T>>(queue, problem, layout, needs_ids, buffer);
    });
}

}  // namespace rukh::gpu
