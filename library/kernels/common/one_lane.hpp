// One feature at a time, for edge_function-inl.hpp: the CPU's narrowest strip, and the scalar
// arithmetic of the GPU kernels.
#pragma once

#include <cmath>

#include "core/operator_table.hpp"
#include "core/problems/graph.hpp"
#include "kernels/common/merge_path.hpp"

namespace rukh {

RUKH_DEVICE inline Edge edge_at(const RowIndex& index, int64_t row, int64_t entry) {
    return {row, read(index.rows.col, 0, entry) - index.rows.base,
            index.permutation.data ? read(index.permutation, 0, entry) : entry};
}

template <class Real>
struct OneLane {
    using Acc = Real;
    using V = Real;
    static constexpr int kCount = 1;
    /// Whether edge functions are known to be bare operators.
    static constexpr bool kOperatorOnly = false;

    RUKH_DEVICE static V all(Acc value) {
        return value;
    }

    RUKH_DEVICE static V from(const Acc* values) {
        return *values;
    }

    RUKH_DEVICE static void to(V value, Acc* values) {
        *values = value;
    }

    RUKH_DEVICE static V load(const GraphOperand& operand, int64_t at) {
        return load_sum<Acc>(operand.data, operand.type, at);
    }

    RUKH_DEVICE static void store(const GraphOperand& operand, int64_t at, V value) {
        store_sum(operand.data, operand.type, at, value);
    }

    /// Returns `otherwise` if a or b is NaN.
    RUKH_DEVICE static V if_at_least(V a, V b, V then, V otherwise) {
        return a >= b ? then : otherwise;
    }

    /// This one returns `then` if a is NaN.
    RUKH_DEVICE static V if_nan_or_at_least(V a, V b, V then, V otherwise) {
        return std::isnan(a) || a >= b ? then : otherwise;
    }
};

/// What a reduction has found in some entries of a row, for one feature.
template <class Acc>
struct PartialReduction {
    Acc result;
    Acc argmax;
    int64_t origin;  ///< It is the first of those entries.
};

inline int64_t partial_bytes_of(const SegmentedReduceProblem& problem) {
    return visit_real_accumulator(problem.out.type, [&]<class Acc>() {
        return checked_size("the buffer", problem.features.count(), sizeof(PartialReduction<Acc>));
    });
}

}  // namespace rukh
