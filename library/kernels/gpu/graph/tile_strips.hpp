// How the segmented reduce shares out its work: a warp takes a tile of the merge path, for as many
// features as one group of its lanes holds.
//
// On this path a row's own step comes before its entries, so that a row ends with its last entry.
// Steps count as the offsets do: row r's is at its offset + r, and its entry e's at e + r + 1.
#pragma once

#include "kernels/common/merge_path.hpp"
#include "kernels/gpu/arch/tuning.hpp"
#include "kernels/gpu/graph/aggregate.hpp"

namespace rukh::gpu {

struct TileStrips {
    static constexpr int kThreads = 128;

    Tiles tiles;
    int64_t width;
    int group_shift;  ///< A group has 2^group_shift lanes.

    /// The part of a split row has a value for each feature, and then an extremum's tags.
    static int64_t partial_bytes_of(const SegmentedReduceProblem& problem) {
        const int size = describe(accumulator_type_of(problem.out.type)).size;
        const int tag_size = problem.reduction == Reduction::sum ? 0 : sizeof(int32_t);
        return checked_size("the buffer", round_up(problem.features.count(), 4), size + tag_size);
    }

    /// For lanes that take `count` features each.
    Grid grid(const Queue& queue, int count) const {
        return grid_for(queue, divide_up(tiles.count, kThreads / queue.device.lanes),
                        divide_up(width, count << group_shift));
    }

    RUKH_DEVICE int group_lanes() const {
        return 1 << group_shift;
    }

    RUKH_DEVICE int group() const {
        return lane_index() >> group_shift;
    }

    /// The length of the equal pieces in which the groups share so many items.
    RUKH_DEVICE int piece_of(int items) const {
        return ((items << group_shift) + lane_count() - 1) / lane_count();
    }

    /// Calls `visit(tile, feature)` with all lanes of the warp, also those whose first feature lies
    /// beyond the width. The same features of all tiles come first, as they share the cache.
    template <int kCount, class Visit>
    RUKH_DEVICE void for_each(Visit visit) const {
        const int warps = kThreads / lane_count();
        const int64_t warp = block_x() * warps + warp_index();
        const int features = kCount << group_shift;
        RUKH_NO_UNROLL
        for (int64_t first = block_y() * features; first < width; first += grid_y() * features) {
            RUKH_NO_UNROLL
            for (int64_t tile = warp; tile < tiles.count; tile += grid_x() * warps) {
                visit(tile, first + (lane_index() & (group_lanes() - 1)) * kCount);
            }
        }
    }

    template <class Acc>
    RUKH_DEVICE Acc* partial_values(int64_t tile, bool carries_out) const {
        return tiles.partial<Acc>(0, tile, carries_out);
    }

    template <class Acc>
    RUKH_DEVICE int32_t* partial_tags(int64_t tile, bool carries_out) const {
        return reinterpret_cast<int32_t*>(partial_values<Acc>(tile, carries_out) + width);
    }

    template <class Acc, int kCount, Reduction kReduction>
    RUKH_DEVICE void save(const Aggregate<Acc, kCount, kReduction>& part, int64_t tile,
                          bool carries_out, int64_t feature) const {
        store_strip(partial_values<Acc>(tile, carries_out) + feature, part.values);
        if constexpr (kReduction == Reduction::extremum) {
            store_strip(partial_tags<Acc>(tile, carries_out) + feature, part.tags);
        }
    }
};

}  // namespace rukh::gpu
