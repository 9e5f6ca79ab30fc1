// The backward pass of attention on a GPU. As in FlashAttention (Dao et al., 2022), P and dS are
// not stored, but computed again from three statistics of their row. One walk goes by rows and one
// by columns, so that each gradient is a sum in registers and needs no atomics.
#include "kernels/gpu/attention/attention.hpp"
#include "kernels/gpu/attention/online_sums.hpp"
#include "kernels/gpu/attention/tile_walk.hpp"

namespace rukh::gpu {

/// What the rows hand to the columns, for one head: P = exp(S - m) * inverse.
template <class Acc>
struct alignas(16) RowStatistics {
    Acc m;
    Acc inverse;
    Acc D;

    RUKH_DEVICE static RowStatistics& at(const AttentionBackwardProblem& problem, int64_t row,
                                         int64_t head) {
        static_assert(sizeof(RowStatistics) == AttentionBackwardProblem::kStatistics * sizeof(Acc));
        return pointer<RowStatistics>(problem.statistics)[row * problem.heads + head];
    }
};

/// D is known only at the end of a row. With g for the derivative of a score in q, dq is the sum of
/// P (dP - D) g. So the online softmax weighs dP g, g and dP apart, and one walk is enough.
template <class T>
class RowWalk {
    /// Where those three begin in the sums.
    static constexpr int kOfBoth = 0;
    static constexpr int kOfDerivative = kChunk<T>;
    static constexpr int kOfProduct = 2 * kChunk<T>;

public:
    using Problem = AttentionBackwardProblem;
    using Element = T;
    using Acc = AccumulatorOf<T>;
    using Sums = OnlineSums<Acc, kOfProduct + 1>;
    static constexpr int kMaxBatch = 2;

    RUKH_DEVICE RowWalk(const Problem& problem, const HeadLane<T>& lane)
        : problem_(problem), lane_(lane), dots_(problem, lane) {}

    RUKH_DEVICE void begin(int64_t row) {
        q_ = lane_.qk.load(on_rows(problem_.q), row);
        if (!dots_.are_stored()) {
            dO_ = lane_.v.load(on_rows(problem_.dO), row);
        }
    }

    template <int kBatch>
    RUKH_DEVICE void add(const EntryBatch<kBatch>& batch, Sums& row) const {
        ChunkPairs<T, kBatch> q_k{q_, {}};
        ChunkPairs<T, kBatch> dO_v{dO_, {}};
        if (!dots_.are_stored()) {
            lane_.v.load(on_columns(problem_.v), batch.cols, batch.count, dO_v.others);
        }
        lane_.qk.load(on_columns(problem_.k), batch.cols, batch.count, q_k.others);
        Acc S[kBatch];
        Acc kept[kBatch]{};
        Acc dP[kBatch];
        dots_.find_bias_and_dropout(batch, S, kept);
        dots_.find_products(batch, dO_v, problem_.dO_v_dots, dP);
        dots_.find_scores(batch, q_k, S);
        row.raise_to(maximum_of(row.state.m, S));
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            if (b < batch.count) {
                const Acc P = row.state.add(S[b]);
                const Acc P_dP = P * (kept[b] * dP[b]);
                row.sums[kOfProduct] += P_dP;
                RUKH_UNROLL
                for (int j = 0; j < kChunk<T>; ++j) {
                    const Acc g = dots_.derivative(q_[j], q_k.others[b][j]);
                    row.sums[kOfBoth + j] += P_dP * g;
                    row.sums[kOfDerivative + j] += P * g;
                }
            }
        }
    }

    RUKH_DEVICE void finish(int64_t number, const Sums& row) const {
        const Acc inverse = row.state.normalised(1);
        const Acc D = row.state.normalised(row.sums[kOfProduct]);
        Acc dq[kChunk<T>];
        RUKH_UNROLL
        for (int j = 0; j < kChunk<T>; ++j) {
            const Acc sum = row.sums[kOfBoth + j] - D * row.sums[kOfDerivative + j];
            dq[j] = sum * inverse * dots_.factor_of(j);
        }
        lane_.qk.store(on_rows(problem_.dq), number, dq);
        if (lane_.leads_head()) {
            RowStatistics<Acc>::at(problem_, number, lane_.head) = {row.state.m, inverse, D};
        }
    }

private:
    const Problem& problem_;
    const HeadLane<T>& lane_;
    HeadDots<T> dots_;
    HeadChunk<T> q_{};
    HeadChunk<T> dO_{};
};

/// The gradients of a column, before the factors that all of its entries share.
template <class Acc, int kCount>
struct alignas(16) ColumnSums {
    Acc dk[kCount];
    Acc dv[kCount];
    Acc dweight[kCount];

    RUKH_DEVICE static ColumnSums none() {
        return {};
    }

    RUKH_DEVICE void merge(const ColumnSums& other) {
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            dk[j] += other.dk[j];
            dv[j] += other.dv[j];
            dweight[j] += other.dweight[j];
        }
    }
};

/// It walks the transposed index, whose columns are the rows of q and dO. dk and dv need those two
/// anyway, so S and dP cost no further loads.
template <class T>
class ColumnWalk {
public:
    using Problem = AttentionBackwardProblem;
    using Element = T;
    using Acc = AccumulatorOf<T>;
    using Sums = ColumnSums<Acc, kChunk<T>>;
    /// Two entries of bf16 would spill on the cards before Hopper.
    static constexpr int kMaxBatch = std::is_same_v<T, Bfloat16> ? 1 : 2;

    RUKH_DEVICE ColumnWalk(const Problem& problem, const HeadLane<T>& lane)
        : problem_(problem), lane_(lane), dots_(problem, lane) {}

    RUKH_DEVICE void begin(int64_t column) {
        k_ = lane_.qk.load(on_columns(problem_.k), column);
        if (!dots_.are_stored()) {
            v_ = lane_.v.load(on_columns(problem_.v), column);
        }
    }

    template <int kBatch>
    RUKH_DEVICE void add(const EntryBatch<kBatch>& batch, Sums& sums) const {
        ChunkPairs<T, kBatch> k_q{k_, {}};
        ChunkPairs<T, kBatch> v_dO{v_, {}};
        lane_.v.load(on_rows(problem_.dO), batch.cols, batch.count, v_dO.others);
        lane_.qk.load(on_rows(problem_.q), batch.cols, batch.count, k_q.others);
        RowStatistics<Acc> rows[kBatch]{};
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            if (b < batch.count) {
                rows[b] = RowStatistics<Acc>::at(problem_, batch.cols[b], lane_.head);
            }
        }
        Acc S[kBatch];
        Acc kept[kBatch]{};
        Acc dP[kBatch];
        dots_.find_bias_and_dropout(batch, S, kept);
        dots_.find_products(batch, v_dO, problem_.dO_v_dots, dP);
        dots_.find_scores(batch, k_q, S);
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            const Acc P = std::exp(S[b] - rows[b].m) * rows[b].inverse;
            const Acc dS = P * (kept[b] * dP[b] - rows[b].D);
            store_bias_gradient(batch, b, dS);
            if (b < batch.count) {
                add_entry(k_q.others[b], v_dO.others[b], P * kept[b], dS, sums);
            }
        }
    }

    RUKH_DEVICE void finish(int64_t column, const Sums& sums) const {
        const LaneFeatures<T>& features = lane_.qk;
        Acc dk[kChunk<T>];
        RUKH_UNROLL
        for (int j = 0; j < kChunk<T>; ++j) {
            dk[j] = sums.dk[j] * dots_.factor_of(j);
        }
        features.store(on_columns(problem_.dk), column, dk);
        lane_.v.store(on_columns(problem_.dv), column, sums.dv);
        if (problem_.dweight.data && features.count > 0) {
            Acc* dweight = features.template start<Acc>(on_columns(problem_.dweight), column);
            RUKH_UNROLL
            for (int j = 0; j < kChunk<T>; ++j) {
                if (j < features.count) {
                    dweight[j] = sums.dweight[j] * dots_.scale();
                }
            }
        }
    }

private:
    RUKH_DEVICE void add_entry(const HeadChunk<T>& q, const HeadChunk<T>& dO, Acc dropped_P, Acc dS,
                               Sums& sums) const {
        RUKH_UNROLL
        for (int j = 0; j < kChunk<T>; ++j) {
            const Acc term = dS * dots_.derivative(k_[j], q[j]);
            sums.dk[j] += term;
            sums.dv[j] += dropped_P * dO[j];
            // leaky_relu(x) is x times its own derivative.
            sums.dweight[j] += term * (k_[j] + q[j]);
        }
    }

    template <int kBatch>
    RUKH_DEVICE void store_bias_gradient(const EntryBatch<kBatch>& batch, int b, Acc dS) const {
        const GraphOperand& dbias = problem_.dbias;
        if (dbias.data) {
            const int64_t id = batch.id(b);
            if (b < batch.count && lane_.leads_head()) {
                pointer<T>(dbias.data)[id * dbias.by_entry + lane_.head] = static_cast<T>(dS);
            }
        }
    }

    const Problem& problem_;
    const HeadLane<T>& lane_;
    HeadDots<T> dots_;
    HeadChunk<T> k_{};
    HeadChunk<T> v_{};
};

namespace {

/// Calls `visit.template operator()<Walk>()` for the problem's step and type.
template <class Visitor>
auto visit_walk(const AttentionBackwardProblem& problem, Visitor visit) {
    return visit_real(problem.type, [&]<class T>() {
        return problem.step == BackwardStep::by_rows ? visit.template operator()<RowWalk<T>>()
                                                     : visit.template operator()<ColumnWalk<T>>();
    });
}

}  // namespace

void select_attention_backward(const Queue& queue, AttentionBackwardProblem& problem) {
    problem.is_fused = true;
    problem.needs_dots = is_wider_than_warp(queue, problem);
}

int64_t attention_backward_workspace_size(const Queue& queue,
                                          const AttentionBackwardProblem& problem) {
    return visit_walk(
        problem, [&]<class Walk>() { return walk_scratch<Walk>(queue, problem, Address()).size; });
}

void attention_backward(const Queue& queue, const AttentionBackwardProblem& problem,
                        Address buffer) {
    queue.report(problem.step == BackwardStep::by_rows ? "attention_backward.by_rows"
                                                       : "attention_backward.by_columns");
    HeadShape layout(queue, problem);
    layout.is_qk_aligned =
        are_aligned(problem, problem.head_dim_qk,
                    {problem.q, problem.k, problem.weight, problem.dq, problem.dk});
    layout.is_v_aligned =
        are_aligned(problem, problem.head_dim_v, {problem.v, problem.dO, problem.dv});
    const bool needs_ids =
        problem.needs_dots || problem.bias.data || problem.dbias.data || problem.dropout.is_on();
    visit_walk(problem,
               [&]<class Walk>() { walk_graph<Walk>(queue, problem, layout, needs_ids, buffer); });
}

}  // namespace rukh::gpu
