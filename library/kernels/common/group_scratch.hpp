#pragma once

#include "core/row_index.hpp"
#include "kernels/common/one_lane.hpp"

namespace rukh {

/// The regions in the buffer of a kernel that walks a graph's groups, on any back end.
struct GroupScratch {
    /// The offset of an argmax in a tile must fit in 32 bits.
    static constexpr int64_t kLongestTile = 1 << 30;

    /// A bound of no tiles says that no row is split, here or in a smaller problem.
    GroupScratch(const Grouping& groups, int64_t tile_length, int64_t longest_whole,
                 int64_t partial_bytes, const TileBound& bound,
                 int64_t (*index_scratch_size)(const Grouping&), Address buffer)
        : tiles(groups, std::min(tile_length, kLongestTile)), longest_whole(longest_whole) {
        Workspace workspace(buffer);
        if (bound.count > 0) {
            tiles.reserve_partials(workspace, 1, partial_bytes, bound);
        }
        if (groups.matrix.nnz <= longest_whole) {
            tiles.partials = {};
        }
        if (groups.needs_index()) {
            index = lay_out_row_index(groups, workspace);
            index_scratch = workspace.take(index_scratch_size(groups), 1);
        }
        size = workspace.size();
    }

    /// Makes at most `max_tiles`, which are no shorter than `shortest`.
    static GroupScratch of(const Grouping& groups, int64_t shortest, int64_t max_tiles,
                           int64_t longest_whole, int64_t partial_bytes,
                           int64_t (*index_scratch_size)(const Grouping&), Address buffer) {
        const int64_t path = groups.path_length();
        const int64_t count =
            groups.matrix.nnz > longest_whole ? std::min(divide_up(path, shortest), max_tiles) : 0;
        return {groups,
                std::max(shortest, divide_up(path, max_tiles)),
                longest_whole,
                partial_bytes,
                TileBound::of(count, partial_bytes),
                index_scratch_size,
                buffer};
    }

    Tiles tiles;
    int64_t longest_whole;
    RowIndex index{};
    Address index_scratch;
    int64_t size = 0;
};

}  // namespace rukh
