// Where the tiles of the merge path begin, from a search or from a plan.
#pragma once

#include "core/plans/plan.hpp"
#include "kernels/common/merge_path.hpp"
#include "kernels/formats/gpu/entries.hpp"

namespace rukh::gpu {

/// What a trusted plan knows about tiles of one length. An array that it lacks is null.
struct PlannedTiles {
    /// The row in which each tile begins, and then the number of rows.
    Address first_rows;
    /// The lowest column of each tile, or -1 if its columns lie too far apart for 16 bits.
    Address column_bases;
    /// For each stored entry of the other tiles, its column less the base.
    Address narrow_columns;
};

/// Returns null if the problem's batches have patterns of their own.
std::shared_ptr<const Plan> plan_tiles(const _rocsparse_handle& handle, const SpmmProblem& problem,
                                       const Tiles& tiles, bool narrows_columns);

/// It is empty unless the problem has a plan that was made for tiles of this length.
PlannedTiles planned_tiles(const SpmmProblem& problem, const Tiles& tiles);

/// The row in which a step of the path lies. All lanes of the warp must call it.
RUKH_DEVICE inline int64_t search_path(const SparseView& rows, int64_t batch, int64_t first_stored,
                                       int64_t step) {
    return search(rows.rows + 1,
                  [&](int64_t row) { return first_step(rows, batch, first_stored, row) <= step; });
}

/// A tile that one warp takes. One that lies beyond the end of its batch's path has no steps.
struct WarpTile {
    /// Without `first_rows` of a plan, all lanes of the warp search.
    RUKH_DEVICE WarpTile(const SparseView& rows, const Tiles& tiles, Address first_rows,
                         int64_t batch, int64_t tile) {
        const EntryRange all = stored_entries(rows, batch);
        const int64_t path = rows.rows + all.end - all.begin;
        const int64_t first = smaller(tile * tiles.length, path);
        steps = smaller(tiles.length, path - first);
        first_stored = all.begin;
        if (first_rows) {
            begin.row = pointer<const int64_t>(first_rows)[tile];
            entries = steps - (pointer<const int64_t>(first_rows)[tile + 1] - begin.row);
        } else {
            begin.row = search_path(rows, batch, all.begin, first);
            entries = smaller(steps, all.end - all.begin - first + begin.row);
        }
        begin.entry = all.begin + first - begin.row;
    }

    PathPoint begin{};
    int steps = 0;
    int entries = 0;           ///< Without a plan this is only a bound, but all of them exist.
    int64_t first_stored = 0;  ///< This is the first entry of the batch.
};

}  // namespace rukh::gpu
