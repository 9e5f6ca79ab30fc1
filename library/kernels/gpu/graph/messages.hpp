// What the segmented reduce adds up. A kind of message says what is staged for an entry, and loads
// a batch of them.
#pragma once

#include "kernels/gpu/graph/edge_batch.hpp"

namespace rukh::gpu {

/// An entry's message is its values times its scale. A minimum is the maximum of the negated ones.
template <class Acc, int kCount, int kBatch>
struct Messages {
    Strips<Acc, kCount, kBatch> values;
    Strips<Acc, 1, kBatch> scales;
};

/// Some consecutive entries in shared memory. Their rows count from `first_row`.
template <class Staged>
struct StagedEntries {
    const Staged* staged;
    const uint16_t* rows;
    int64_t first_row;
    int count;

    RUKH_DEVICE bool has(int u) const {
        return u < count;
    }

    RUKH_DEVICE auto operator[](int u) const {
        return staged[u].in_row(first_row + rows[u]);
    }
};

/// x, or x times one y for the strip: copies of nodes or edges, and weighted heads. A strip of
/// eight features has 16-bit values.
template <class Real, int kFeatures, int kEdges>
struct ScaledMessage {
    using Acc = Real;
    static constexpr int kCount = kFeatures;
    static constexpr int kBatch = kEdges;

    struct alignas(16) Staged {
        int64_t x;
        int64_t y;

        RUKH_DEVICE Staged in_row(int64_t /*row*/) const {
            return *this;
        }
    };

    RUKH_DEVICE static Staged stage(const EdgeFunction& function, const Edge& edge) {
        return {function.x.at(edge), function.y.at(edge)};
    }

    RUKH_DEVICE static Messages<Acc, kCount, kBatch> load(const SegmentedReduceProblem& problem,
                                                          const StagedEntries<Staged>& entries,
                                                          const Offsets& at) {
        const GraphOperand& x = problem.function.x;
        const auto x_at = [&](const Staged& entry) {
            return entry.x + at.x;
        };
        if constexpr (kCount == 8) {
            const Gathered<Half, kCount, kBatch> halves(x.data, entries, x_at);
            const auto factors = scales(problem, entries, at);
            return {widen_as(x.type, halves), factors};
        } else {
            return {gather<Acc, kCount, kBatch>(x, entries, x_at), scales(problem, entries, at)};
        }
    }

    RUKH_DEVICE static Strips<Acc, 1, kBatch> scales(const SegmentedReduceProblem& problem,
                                                     const StagedEntries<Staged>& entries,
                                                     const Offsets& at) {
        const GraphOperand& y = problem.function.y;
        const auto y_at = [&](const Staged& entry) {
            return entry.y + at.y;
        };
        const auto signs = Strips<Acc, 1, kBatch>::all(problem.takes_minimum ? -1 : 1);
        if (y.data) {
            return signs * gather<Acc, 1, kBatch>(y, entries, y_at);
        }
        return signs;
    }
};

/// Any edge function that the EdgeBatch L takes.
template <class L>
struct GeneralMessage {
    using Acc = typename L::Acc;
    static constexpr int kCount = L::kCount;
    static constexpr int kBatch = L::kBatch;

    struct alignas(16) Staged {
        int64_t col;
        int64_t id;

        RUKH_DEVICE Edge in_row(int64_t row) const {
            return {row, col, id};
        }
    };

    RUKH_DEVICE static Staged stage(const EdgeFunction& /*function*/, const Edge& edge) {
        return {edge.col, edge.id};
    }

    RUKH_DEVICE static Messages<Acc, kCount, kBatch> load(const SegmentedReduceProblem& problem,
                                                          const StagedEntries<Staged>& entries,
                                                          const Offsets& at) {
        return {evaluate<L>(problem.function, entries, {at, problem.features.axis[0].step}),
                Strips<Acc, 1, kBatch>::all(problem.takes_minimum ? -1 : 1)};
    }
};

}  // namespace rukh::gpu
