// The edge function for a batch of edges at once. Each operand's loads are then in flight together,
// and the tests for what the function consists of are made once for the batch.
#pragma once

#include "kernels/common/one_lane.hpp"
#include "kernels/gpu/graph/strips.hpp"

namespace rukh::gpu {

#include "kernels/common/edge_function-inl.hpp"

/// It takes the place of OneLane.
template <class Real, int kFeatures, int kEdges, bool kIsOperatorOnly = false>
struct EdgeBatch {
    using Acc = Real;
    using V = Strips<Real, kFeatures, kEdges>;
    static constexpr int kCount = kFeatures;
    static constexpr int kBatch = kEdges;
    static constexpr bool kOperatorOnly = kIsOperatorOnly;

    RUKH_DEVICE static V all(Acc value) {
        return V::all(value);
    }

    RUKH_DEVICE static V if_at_least(const V& a, const V& b, const V& then, const V& otherwise) {
        V result;
        RUKH_UNROLL
        for (int i = 0; i < kBatch * kCount; ++i) {
            result[i] = OneLane<Acc>::if_at_least(a[i], b[i], then[i], otherwise[i]);
        }
        return result;
    }
};

/// Where a strip of an operand is, for any edge.
struct StripAt {
    const GraphOperand& operand;
    int64_t feature;

    RUKH_DEVICE int64_t operator()(const Edge& edge) const {
        return operand.at(edge) + feature;
    }
};

template <class L, class Edges>
RUKH_DEVICE typename L::V load_features(const GraphOperand& operand, const Edges& edges, int64_t at,
                                        int64_t step) {
    using Acc = typename L::Acc;
    if (L::kCount == 1 || step != 0) {
        return gather<Acc, L::kCount, L::kBatch>(operand, edges, StripAt{operand, at});
    }
    const auto scalars = gather<Acc, 1, L::kBatch>(operand, edges, StripAt{operand, at});
    typename L::V values;
    RUKH_UNROLL
    for (int i = 0; i < L::kBatch * L::kCount; ++i) {
        values[i] = scalars[i / L::kCount];
    }
    return values;
}

template <class L, class Id, class Edges>
RUKH_DEVICE typename L::V only_at_ids(const GraphOperand& argmax, const Edges& edges,
                                      int64_t feature, typename L::V values) {
    const Gathered<Id, L::kCount, L::kBatch> ids(argmax.data, edges, StripAt{argmax, feature});
    RUKH_UNROLL
    for (int u = 0; u < L::kBatch; ++u) {
        const Id id = edges.has(u) ? edges[u].id : 0;
        RUKH_UNROLL
        for (int j = 0; j < L::kCount; ++j) {
            values.of[u].element[j] = ids.strip(u).element[j] == id ? values.of[u].element[j] : 0;
        }
    }
    return values;
}

template <class L, class Edges>
RUKH_DEVICE typename L::V only_at_argmax(const GraphOperand& argmax, const Edges& edges,
                                         int64_t feature, typename L::V values) {
    if (argmax.type == rukh_datatype_i64_r) {
        return only_at_ids<L, int64_t>(argmax, edges, feature, values);
    }
    return only_at_ids<L, int32_t>(argmax, edges, feature, values);
}

}  // namespace rukh::gpu
