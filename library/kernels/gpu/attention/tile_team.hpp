// The lanes that walk one tile of the merge path together, and how they read a graph's index.
#pragma once

#include "kernels/common/group_scratch.hpp"
#include "kernels/gpu/arch/tuning.hpp"
#include "kernels/gpu/plan/row_index.hpp"

namespace rukh::gpu {

/// 2^shift neighbouring lanes. All lanes of a warp must call its votes and shuffles together.
struct TileTeam {
    int shift;

    RUKH_DEVICE static TileTeam whole_warp() {
        return {lane_count() == 64 ? 6 : 5};
    }

    RUKH_DEVICE int size() const {
        return 1 << shift;
    }

    RUKH_DEVICE int lane() const {
        return lane_index() & (size() - 1);
    }

    template <class T>
    RUKH_DEVICE T value_of(T value, int source) const {
        return shuffle(value, lane_index() - lane() + source);
    }

    /// How many of the team's lanes set the flag.
    RUKH_DEVICE int count(bool flag) const {
        const uint64_t mask = ~uint64_t{0} >> (64 - size());
        return count_bits((ballot(flag) >> (lane_index() - lane())) & mask);
    }

    /// The point of the merge path after so many steps. Beyond its end, the row is the last one.
    /// Each lane probes another row, so 16 lanes search a million rows in five loads.
    RUKH_DEVICE PathPoint find_point(const SparseView& rows, int64_t first_entry,
                                     int64_t step) const {
        int64_t low = 0;
        int64_t end = rows.rows;
        while (any_lane(end - low > 1)) {
            const int64_t gap = (end - low + size() - 1) >> shift;
            const int64_t probe = low + lane() * gap;
            const bool has_begun = probe < end && first_step(rows, 0, first_entry, probe) <= step;
            low += (count(has_begun) - 1) * gap;
            end = smaller(end, low + gap);
        }
        return {low, first_entry + step - low};
    }
};

/// Reads an index that is not negative. Extending its sign would make the warp wait for the load
/// here, and not where the index is used.
RUKH_DEVICE inline int64_t read_ahead(const IndexView& view, int64_t i) {
    if (view.wide) {
        return pointer<const int64_t>(view.data)[i * view.stride];
    }
    return pointer<const uint32_t>(view.data)[i * view.stride];
}

RUKH_DEVICE inline int64_t id_of_entry(const RowIndex& index, int64_t entry) {
    return index.permutation.data ? read_ahead(index.permutation, entry) : entry;
}

/// Returns the index of the groups, which is built in the scratch if they have none.
inline RowIndex index_to_walk(const Queue& queue, const Grouping& groups,
                              const GroupScratch& scratch) {
    return groups.needs_index()
               ? build_row_index(queue, groups, scratch.index, scratch.index_scratch)
               : groups.index;
}

}  // namespace rukh::gpu
