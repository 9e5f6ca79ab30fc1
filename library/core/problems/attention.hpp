// Attention and the edge softmax in the normal forms that their kernels take. Each has at least one
// group, which is an edge's row, and at least one head.
//
// The names are those of FlashAttention (Dao et al., 2022). S holds the scores, P is their softmax
// over each group, and O = P V. A `d` in front marks a gradient.
#pragma once

#include "core/problems/dropout.hpp"
#include "core/problems/graph.hpp"

namespace rukh {

/// What both passes of attention read: see rukh_attention().
struct AttentionPass : Grouping {
    rocsparse_datatype type;
    bool is_additive;
    double scale;
    double negative_slope;
    Dropout dropout;
    int64_t heads;
    int64_t head_dim_qk;
    int64_t head_dim_v;
    GraphOperand q;
    GraphOperand k;
    GraphOperand v;
    GraphOperand weight;  ///< It may be null, as may the bias.
    GraphOperand bias;

    /// `select` sets it if the kernel does not take the sums over a head's features itself. They
    /// are then in contiguous arrays of accumulators, [entries, heads].
    bool needs_dots;
    Address score_dots;  ///< They lack the scale and the bias.
};

struct AttentionProblem : AttentionPass {
    GraphOperand out;
    GraphOperand logsumexp;  ///< It may be null.

    /// For each head, the softmax weighs so many values: a row of O.
    RUKH_HOST_DEVICE int64_t weighted_dim() const {
        return head_dim_v;
    }
};

/// A step of the backward pass. With dP = dropout(dO . v) and D = the sum of P dP over the group,
/// dS = P (dP - D). A back end takes either the first step or the other two.
enum class BackwardStep {
    /// Finds P and dS for each entry and head. Segmented reduces of those give the gradients.
    by_entries,
    /// Finds dq, and the statistics from which P and dS of any entry follow.
    by_rows,
    /// Finds the other gradients. Its groups are the columns, but the operands keep their strides.
    by_columns
};

struct AttentionBackwardProblem : AttentionPass {
    static constexpr int kStatistics = 4;

    bool is_fused;  ///< `select` sets it if the back end goes by rows and by columns.
    BackwardStep step;
    GraphOperand dO;
    Address dO_v_dots;  ///< See needs_dots.

    /// The outputs by entries are contiguous arrays of accumulators, [entries, heads].
    Address dropped_P;
    Address dS;

    /// It is a contiguous array of accumulators, [rows, heads, kStatistics].
    Address statistics;
    /// Any gradient may be null.
    GraphOperand dq;
    GraphOperand dk;
    GraphOperand dv;
    GraphOperand dbias;
    GraphOperand dweight;  ///< It has accumulators for each column, which are yet to be added up.

    /// The softmax weighs dP, to find D.
    RUKH_HOST_DEVICE static int64_t weighted_dim() {
        return 1;
    }
};

/// out = the softmax of the scores over each group. Each feature is a head.
struct EdgeSoftmaxProblem : Grouping {
    rocsparse_datatype type;
    int64_t heads;
    GraphOperand scores;
    GraphOperand out;

    bool has_backward;  ///< `select` sets it if the kernel also takes the backward pass.
    bool is_backward;   ///< If so, `scores` holds P, and out = dS.
    GraphOperand dP;

    RUKH_HOST_DEVICE static int64_t weighted_dim() {
        return 0;
    }
};

}  // namespace rukh
