// The fix-up of the merge path: it merges the parts of each row that tiles have split, in order.
#pragma once

#include "kernels/gpu/graph/tile_strips.hpp"

namespace rukh::gpu {

/// The warp of a row's first tile does it, with a lane for each feature. Its groups share a hub's
/// parts, and a tree joins them.
template <class Acc, Reduction kReduction>
struct MergeSplitRows {
    using Total = Aggregate<Acc, 1, kReduction>;
    static constexpr int kThreads = TileStrips::kThreads;
    static constexpr int kBatch = 8;

    struct Shared {};

    /// Some consecutive parts of a row, by their numbers.
    struct Parts {
        int first;
        int end;

        RUKH_DEVICE bool has(int u) const {
            return first + u < end;
        }

        RUKH_DEVICE int operator[](int u) const {
            return first + u;
        }
    };

    SegmentedReduceProblem problem;
    TileStrips work;

    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        work.for_each<1>([&](int64_t tile, int64_t feature) {
            const int64_t row = work.tiles.split_row(0, tile);
            if (row >= 0) {
                merge(row, tile, feature);
            }
        });
    }

    RUKH_DEVICE void merge(int64_t row, int64_t tile, int64_t feature) const {
        const SparseView& rows = problem.index.rows;
        const EntryRange entries = entries_of_row(rows, row);
        const int64_t length = work.tiles.length;
        const int64_t first_step = row_start(rows, 0, 0) + tile * length;
        const int parts = (entries.end + row - first_step) / length + 1;
        const bool has_features = feature < work.width;
        const int begin = work.group() * work.piece_of(parts);
        const int end = has_features ? std::min(begin + work.piece_of(parts), parts) : 0;
        Total total = merge_piece(tile, feature, begin, end);
        RUKH_NO_UNROLL
        for (int distance = work.group_lanes(); distance < lane_count(); distance *= 2) {
            total = total.followed_by(total.of_lane(lane_index() + distance));
        }
        if (work.group() > 0 || !has_features) {
            return;
        }
        // So far an extremum's tag says which part has the argmax.
        int32_t& tag = total.tags.element[0];
        const int best_part = tag;
        if constexpr (!Total::kIsSum) {
            tag = work.partial_tags<Acc>(tile + best_part, best_part == 0)[feature];
        }
        total.store(problem, row, entries.end - entries.begin, feature, [&](int /*feature*/) {
            return first_step + best_part * length + tag - row - 1;
        });
    }

    RUKH_DEVICE Total merge_piece(int64_t tile, int64_t feature, int begin, int end) const {
        const auto values_at = [&](int part) {
            return work.partial_values<Acc>(tile + part, part == 0) + feature -
                   pointer<Acc>(work.tiles.partials);
        };
        Total total = Total::empty();
        RUKH_NO_UNROLL
        for (int first = begin; first < end; first += kBatch) {
            const Parts parts{first, end};
            const Gathered<Acc, 1, kBatch> values(work.tiles.partials, parts, values_at);
            RUKH_UNROLL
            for (int u = 0; u < kBatch; ++u) {
                if (parts.has(u)) {
                    total.add(values.strip(u), 1, parts[u]);
                }
            }
        }
        return total;
    }
};

}  // namespace rukh::gpu
