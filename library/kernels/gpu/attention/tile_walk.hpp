// How attention walks a graph on a GPU. A team takes one tile of Merrill and Garland's merge path,
// and a second kernel merges the sums of the rows that the tiles split.
//
// A Walk is one lane's share of the work. It names a Problem, an Element type, and Sums with none()
// and merge(). kMaxBatch keeps it within its registers. Of its functions,
//   begin(row)         loads the row's own features;
//   add(batch, sums)   is called by all lanes of a warp together, also for an empty batch;
//   finish(row, sums)  stores the results of a whole row, and does not depend on begin().
#pragma once

#include "kernels/gpu/attention/head_dots.hpp"
#include "kernels/gpu/attention/settings.hpp"

namespace rukh::gpu {

/// Under CUDA, a block of this size may have 128 registers for each thread.
inline constexpr int kWalkThreads = 256;

template <class Walk, int kBatch>
struct WalkTiles {
    using Sums = typename Walk::Sums;
    static constexpr int kThreads = kWalkThreads;
    static_assert(kBatch <= HeadShape::kMinTeam);

    struct Shared {};

    typename Walk::Problem problem;
    HeadShape layout;
    Tiles tiles;

    /// The grid has a team for each slice of each tile. Those beyond them fill up the last block.
    /// walk_scratch() makes few enough tiles for any grid.
    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        const int teams = kThreads >> layout.team.shift;
        const int number = block_x() * teams + (thread_index() >> layout.team.shift);
        const int tile = number / layout.slices;
        const int slice = number % layout.slices;
        const HeadLane<typename Walk::Element> lane(problem, layout, slice);
        Walk walk(problem, lane);
        TileCursor<kBatch> cursor(problem.index, layout.team, tile * tiles.length, tiles.length);
        Sums sums = Sums::none();
        bool carries_in = cursor.is_inside_row();
        bool has_entries = false;
        while (any_lane(cursor.has_steps())) {
            const EntryBatch<kBatch> batch = cursor.take_batch();
            if (batch.count > 0 && !has_entries) {
                walk.begin(batch.row);
                has_entries = true;
            }
            walk.add(batch, sums);
            if (cursor.ends_row()) {
                if (!carries_in) {
                    walk.finish(batch.row, sums);
                } else if (lane.is_active()) {
                    tiles.partial<Sums>(0, tile, false)[lane.number] = sums;
                }
                sums = Sums::none();
                carries_in = false;
                has_entries = false;
                cursor.next_row();
            }
        }
        if (has_entries && lane.is_active()) {
            tiles.partial<Sums>(0, tile, !carries_in)[lane.number] = sums;
        }
        if (tiles.partials && tile < tiles.count && lane.number == 0) {
            tiles.split_row(0, tile) = has_entries && !carries_in ? cursor.row() : -1;
        }
    }
};

/// A team merges the parts of the row that its tile carries out. A row with more parts than the
/// block has teams is a hub, of which all those teams first merge a share each.
template <class Walk>
struct MergeSplitWalks {
    using Sums = typename Walk::Sums;
    using Lane = HeadLane<typename Walk::Element>;
    static constexpr int kThreads = kWalkThreads;

    /// A hub reaches beyond the block's tiles, so at most one begins in them.
    struct Shared {
        int64_t hub_tile;
    };

    typename Walk::Problem problem;
    HeadShape layout;
    Tiles tiles;

    RUKH_DEVICE void operator()(Shared& shared) const {
        const int teams = kThreads >> layout.team.shift;
        for (int64_t slice = block_y(); slice < layout.slices; slice += grid_y()) {
            const Lane lane(problem, layout, slice);
            for (int64_t first = block_x() * teams; first < tiles.count;
                 first += grid_x() * teams) {
                merge_rows(shared, lane, first, teams);
            }
        }
    }

    RUKH_DEVICE void merge_rows(Shared& shared, const Lane& lane, int64_t first, int teams) const {
        const int team = thread_index() >> layout.team.shift;
        const int64_t tile = first + team;
        const int64_t row = tile < tiles.count ? tiles.split_row(0, tile) : -1;
        const int64_t parts = row >= 0 ? count_parts(tile, row) : 0;
        if (thread_index() == 0) {
            shared.hub_tile = -1;
        }
        sync_block();
        if (parts > teams && layout.team.lane() == 0) {
            shared.hub_tile = tile;
        }
        sync_block();
        const int64_t hub = shared.hub_tile;
        int64_t share = 1;
        if (hub >= 0 && lane.is_active()) {
            const int64_t hub_parts = count_parts(hub, tiles.split_row(0, hub));
            share = divide_up(hub_parts, teams);
            const int64_t begin = team * share;
            if (begin < hub_parts) {
                part(lane, hub, begin) =
                    merged(lane, hub, begin, smaller(begin + share, hub_parts), 1);
            }
        }
        // The barrier also makes the shares in global memory visible within the block.
        sync_block();
        if (row >= 0 && lane.is_active()) {
            Walk(problem, lane).finish(row, merged(lane, tile, 0, parts, tile == hub ? share : 1));
        }
    }

    RUKH_DEVICE int64_t count_parts(int64_t tile, int64_t row) const {
        return tiles.last_of(problem.index.rows, 0, row) - tile + 1;
    }

    /// A part of the row that `tile` carries out.
    RUKH_DEVICE Sums& part(const Lane& lane, int64_t tile, int64_t number) const {
        return tiles.partial<Sums>(0, tile + number, number == 0)[lane.number];
    }

    RUKH_DEVICE Sums merged(const Lane& lane, int64_t tile, int64_t begin, int64_t end,
                            int64_t step) const {
        Sums sums = part(lane, tile, begin);
        for (int64_t number = begin + step; number < end; number += step) {
            sums.merge(part(lane, tile, number));
        }
        return sums;
    }
};

inline ProblemClass class_of_pass(const AttentionPass& problem) {
    const int64_t head_dim = std::max(problem.head_dim_qk, problem.head_dim_v);
    return class_of(problem.group_count(), problem.matrix.nnz,
                    checked_size("the buffer", problem.heads, head_dim));
}

/// Tiles are as long as still fills the device a few times, which bounds the scratch. They also
/// grow with the root of the path, which bounds the parts of a hub.
template <class Walk>
GroupScratch walk_scratch(const Queue& queue, const AttentionPass& problem, Address buffer) {
    constexpr double kShortestTile = 32;
    constexpr int64_t kThreadsToFill = 512;
    constexpr int64_t kLaneBytes = sizeof(typename Walk::Sums);
    constexpr int kMaxWaves = std::ranges::max(kAttentionWaveCounts);

    const int64_t lanes = HeadShape(queue, problem).lanes;
    const int64_t wave = kThreadsToFill * queue.device.multiprocessors;
    const int64_t threads = wave * queue.value_of(kAttentionWaves, class_of_pass(problem));
    const int64_t wanted_tiles = divide_up(threads, std::max<int64_t>(lanes, HeadShape::kMinTeam));
    const int64_t steps = problem.path_length();
    const double shortest = std::max(kShortestTile, std::sqrt(static_cast<double>(steps)) / 8);
    const int64_t length = std::max<int64_t>(std::ceil(shortest), divide_up(steps, wanted_tiles));

    const int64_t bytes = lanes * kLaneBytes;
    const int64_t max_threads = wave * kMaxWaves;
    const int64_t max_tiles =
        std::min<int64_t>(std::ceil(steps / shortest), max_threads / HeadShape::kMinTeam);
    const TileBound bound = TileBound::of(problem.matrix.nnz > 0 ? max_tiles : 0, bytes,
                                          1.0 * max_threads * kLaneBytes + bytes);
    return {problem, length, 0, bytes, bound, row_index_scratch_size, buffer};
}

template <class Walk, int kBatch>
void launch_walk(const Queue& queue, const typename Walk::Problem& problem, const HeadShape& layout,
                 const Tiles& tiles) {
    const int64_t teams = kWalkThreads >> layout.team.shift;
    launch(queue, Grid{divide_up(tiles.count * layout.slices, teams), 1},
           WalkTiles<Walk, kBatch>{problem, layout, tiles});
}

template <class Walk>
void walk_graph(const Queue& queue, typename Walk::Problem problem, const HeadShape& layout,
                bool needs_ids, Address buffer) {
    const GroupScratch scratch = walk_scratch<Walk>(queue, problem, buffer);
    const Tiles& tiles = scratch.tiles;
    problem.index = index_to_walk(queue, problem, scratch);
    if (!needs_ids) {
        problem.index.permutation = {};
    }
    if (queue.value_of(kAttentionBatch, class_of_pass(problem)) == 2) {
        launch_walk<Walk, (Walk::kMaxBatch + 1) / 2>(queue, problem, layout, tiles);
    } else {
        launch_walk<Walk, Walk::kMaxBatch>(queue, problem, layout, tiles);
    }
    if (tiles.partials && tiles.count > 1) {
        const int64_t teams = kWalkThreads >> layout.team.shift;
        launch(queue, grid_for(queue, divide_up(tiles.count, teams), layout.slices),
               MergeSplitWalks<Walk>{problem, layout, tiles});
    }
}

}  // namespace rukh::gpu
