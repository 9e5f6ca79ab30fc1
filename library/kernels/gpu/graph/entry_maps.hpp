// DGL's generalised SDDMM, with equal runs of entries for each warp as in dgSPARSE (Dai et al.,
// 2022). The warp stages a tile of entries in shared memory. Groups of its lanes lie along the
// features, and take the entries in turn, a batch at a time.
#pragma once

#include "kernels/formats/gpu/entries.hpp"
#include "kernels/gpu/graph/edge_batch.hpp"

namespace rukh::gpu {

/// The entries that a group takes at once. Those in between are the other groups'.
template <class Staged>
struct InterleavedEntries {
    const Staged* first;
    int step;
    int left;

    RUKH_DEVICE bool has(int u) const {
        return u * step < left;
    }

    RUKH_DEVICE const Staged& operator[](int u) const {
        return first[u * step];
    }
};

/// What a lane has of an entry's output: so many features, which 2^term_shift lanes add up.
struct LaneShare {
    int features;
    int term_shift;
};

/// A bare operator on chunks of operands that all have the type T.
template <class T, int kEdges>
struct OperatorMap {
    static constexpr int kCount = 16 / sizeof(T);
    static constexpr int kBatch = kEdges;
    using L = EdgeBatch<AccumulatorOf<T>, kCount, 1, true>;

    /// Where the entry's features begin in each operand.
    struct Staged {
        int64_t x;
        int64_t y;
        int64_t out;
    };

    RUKH_HOST_DEVICE static LaneShare share() {
        return {kCount, 0};
    }

    RUKH_DEVICE static Staged stage(const EntryMapProblem& problem, const Edge& edge) {
        return {problem.function.x.at(edge), problem.function.y.at(edge), problem.out.at(edge)};
    }

    RUKH_DEVICE void operator()(const EntryMapProblem& problem,
                                const InterleavedEntries<Staged>& entries, int64_t feature,
                                const Offsets& at) const {
        const EdgeFunction& function = problem.function;
        InterleavedEntries<Staged> with_y = entries;
        with_y.left = function.y.data ? entries.left : 0;
        const Gathered<T, kCount, kBatch> xs(function.x.data, entries,
                                             [&](const Staged& entry) { return entry.x + at.x; });
        const Gathered<T, kCount, kBatch> ys(function.y.data, with_y,
                                             [&](const Staged& entry) { return entry.y + at.y; });
        const rukh_op op = function.y.data ? function.op : rukh_op_copy_lhs;
        RUKH_UNROLL
        for (int u = 0; u < kBatch; ++u) {
            if (entries.has(u)) {
                const typename L::V x{{xs.strip(u)}};
                const typename L::V y{{ys.strip(u)}};
                const auto value = operators::visit(op, ApplyFormula<L>{Formula::value, x, y});
                store_strip(pointer<T>(problem.out.data) + entries[u].out + feature, value.of[0]);
            }
        }
    }
};

/// Any edge function, which may be summed over some axes. The lanes of a sum take its terms in
/// runs. A run is added in the same order whether it is one strip of L or several.
template <class L>
struct GeneralMap {
    using Acc = typename L::Acc;
    using Staged = Edge;
    static constexpr int kBatch = L::kBatch;

    int64_t terms;
    int term_shift;
    int run;
    Offsets step;  ///< From one feature of a strip to the next.

    RUKH_HOST_DEVICE LaneShare share() const {
        return {terms > 1 ? 1 : L::kCount, term_shift};
    }

    RUKH_DEVICE static Staged stage(const EntryMapProblem& /*problem*/, const Edge& edge) {
        return edge;
    }

    RUKH_DEVICE void operator()(const EntryMapProblem& problem,
                                const InterleavedEntries<Edge>& edges, int64_t feature,
                                const Offsets& at) const {
        const int lanes = 1 << term_shift;
        const int lane = lane_index() & (lanes - 1);
        Acc sums[kBatch]{};
        RUKH_NO_UNROLL
        for (int64_t term = lane * run; term < terms && edges.has(0);) {
            const Features features{at + problem.summed.offsets(term), step};
            const auto values = evaluate<L>(problem.function, edges, features);
            if (terms == 1) {
                return store(problem.out, edges, feature, values);
            }
            RUKH_UNROLL
            for (int i = 0; i < kBatch * L::kCount; ++i) {
                sums[i / L::kCount] += values[i];
            }
            term += L::kCount;
            // After its run, a lane skips those of the others.
            term += (term & (run - 1)) == 0 ? (lanes - 1) * run : 0;
        }
        Strips<Acc, 1, kBatch> totals;
        RUKH_UNROLL
        for (int u = 0; u < kBatch; ++u) {
            totals[u] = sums[u];
            RUKH_NO_UNROLL
            for (int distance = 1; distance < lanes; distance *= 2) {
                totals[u] += shuffle(totals[u], lane_index() ^ distance);
            }
        }
        if (lane == 0) {
            store(problem.out, edges, feature, totals);
        }
    }

    template <int kCount>
    RUKH_DEVICE static void store(const GraphOperand& out, const InterleavedEntries<Edge>& edges,
                                  int64_t feature, const Strips<Acc, kCount, kBatch>& values) {
        RUKH_UNROLL
        for (int u = 0; u < kBatch; ++u) {
            if (edges.has(u)) {
                store_strip(out, out.at(edges[u]) + feature, values.of[u]);
            }
        }
    }
};

/// A map is called with all lanes of the warp. Those that have no features are given no entries.
template <class Map>
struct MapEntries {
    using Staged = typename Map::Staged;
    static constexpr int kThreads = 128;

    struct Shared {
        Staged entries[kThreads];
    };

    EntryMapProblem problem;
    Tiling tiling;
    Map map;
    int64_t width;
    int group_shift;  ///< A group has 2^group_shift lanes.

    RUKH_DEVICE void operator()(Shared& shared) const {
        // No graph has either, and this spares each instance the code for them.
        if (problem.matrix.has_blocks() || problem.matrix.has_padding()) {
            return;
        }
        Staged* staged = shared.entries + thread_index() - lane_index();
        for_each_tile<kThreads>(problem.matrix, tiling, [&](int64_t, const LaneEntry& entry) {
            sync_warp();
            if (entry.stored) {
                const IndexView& ids = problem.entry_ids;
                const int64_t id = ids.data ? read(ids, 0, entry.position) : entry.position;
                staged[lane_index()] = Map::stage(problem, {entry.row, entry.col, id});
            }
            sync_warp();
            // Without padding, the entries are in the first lanes.
            map_tile(staged, count_bits(ballot(entry.stored)));
        });
    }

    RUKH_DEVICE void map_tile(const Staged* staged, int count) const {
        const int groups = lane_count() >> group_shift;
        const int group = lane_index() >> group_shift;
        const LaneShare share = map.share();
        const int strip = (lane_index() - (group << group_shift)) >> share.term_shift;
        const int features = share.features << (group_shift - share.term_shift);
        RUKH_NO_UNROLL
        for (int64_t first_feature = 0; first_feature < width; first_feature += features) {
            const int64_t feature = first_feature + strip * share.features;
            const Offsets at = problem.kept.offsets(feature);
            RUKH_NO_UNROLL
            for (int first = 0; first < count; first += groups * Map::kBatch) {
                const int left = feature < width ? count - first - group : 0;
                map(problem, {staged + first + group, groups, left}, feature, at);
            }
        }
    }
};

}  // namespace rukh::gpu
