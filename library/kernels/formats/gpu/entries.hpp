// Hands each lane of a warp an entry of a matrix in any layout.
#pragma once

#include <bit>

#include "kernels/formats/layouts.hpp"
#include "kernels/gpu/arch/tuning.hpp"

namespace rukh::gpu {

/// Past the end and in ELL's padding, the row and the column are 0, and safe to read.
struct LaneEntry : Coordinates {
    int64_t position;
};

/// A warp takes a run of entries, whatever their rows, a tile at a time. Both are powers of two.
struct Tiling {
    int run;
    int tile;

    /// Runs as long as still fills the device, and tiles of at least `min_tile` entries.
    static Tiling of(const Queue& queue, const SparseView& matrix, int min_tile,
                     int max_run = 256) {
        const int64_t warps = int64_t{Tuning::kWarpsToFill} * queue.device.multiprocessors;
        const uint64_t share = matrix.batches * matrix.slots() / warps;
        const int run = std::clamp<uint64_t>(std::bit_floor(share), min_tile, max_run);
        return {run, std::min(run, queue.device.lanes)};
    }

    Grid grid(const Queue& queue, const SparseView& matrix, int threads) const {
        const int64_t block_entries = threads / queue.device.lanes * run;
        return grid_for(queue, divide_up(matrix.slots(), block_entries), matrix.batches);
    }
};

/// The last number below `end` that `holds` for, given that it holds for 0 and up to some point.
/// All lanes probe at once, so a million rows take four loads and not twenty.
template <class Test>
RUKH_DEVICE int64_t search(int64_t end, Test holds) {
    int64_t low = 0;
    while (end - low > 1) {
        const int64_t step = divide_up(end - low, lane_count());
        const int64_t probe = low + lane_index() * step;
        low += (count_bits(ballot(probe < end && holds(probe))) - 1) * step;
        end = std::min(end, low + step);
    }
    return low;
}

/// The first of the rows that share an offset with an entry.
RUKH_DEVICE inline int64_t search_row(const SparseView& matrix, int64_t batch, int64_t entry) {
    const int64_t offset = search(matrix.last_offset(), [&](int64_t i) {
        return read(matrix.row, batch, i) - matrix.base <= entry;
    });
    return offset * matrix.rows_per_offset;
}

/// The row of entry `first + lane`, given that the rows before `low` end by `first`.
RUKH_DEVICE inline int64_t row_in_tile(const SparseView& matrix, int64_t batch, int64_t first,
                                       int64_t low, bool stored) {
    const int lane = lane_index();
    const int64_t end = read(matrix.row, batch, std::min(low + 1 + lane, matrix.rows));
    const int end_in_tile = std::min<int64_t>(end - matrix.base - first, lane_count());
    int ended = 0;
    RUKH_UNROLL
    for (int step = lane_count() / 2; step > 0; step /= 2) {
        ended += shuffle(end_in_tile, ended + step - 1) <= lane ? step : 0;
    }
    // With empty rows, a tile can reach beyond the offsets that its lanes hold.
    if (stored && ended == lane_count() - 1) {
        return row_of_entry(matrix, batch, first + lane, low + ended);
    }
    return low + ended;
}

/// Calls `visit(batch, entry)` with all lanes of the warp, for each of its tiles that is not empty.
template <int kThreads, class Visit>
RUKH_DEVICE void for_each_tile(const SparseView& matrix, Tiling tiling, Visit visit) {
    const int warps = kThreads / lane_count();
    const int64_t warp = block_x() * warps + warp_index();
    const int lane = lane_index();
    for (int64_t batch = block_y(); batch < matrix.batches; batch += grid_y()) {
        const EntryRange all = stored_values(matrix, batch);
        const int64_t stride = grid_x() * warps * tiling.run;
        for (int64_t run = all.begin + warp * tiling.run; run < all.end; run += stride) {
            const int64_t end = std::min(run + tiling.run, all.end);
            int64_t low = 0;
            if (matrix.has_offsets()) {
                low = search_row(matrix, batch,
                                 matrix.has_blocks() ? run / matrix.block.size() : run);
            }
            for (int64_t first = run; first < end; first += tiling.tile) {
                const int64_t position = first + lane;
                const bool inside = position < end;
                Coordinates at{};
                if (matrix.has_row_offsets() && !matrix.has_blocks()) {
                    const int64_t col =
                        inside ? read(matrix.col, batch, position) - matrix.base : 0;
                    const int64_t row = row_in_tile(matrix, batch, first, low, inside);
                    low = shuffle(row, tiling.tile - 1);
                    at = {inside, inside ? row : 0, col};
                } else if (inside) {
                    at = coordinates_of(matrix, batch, position, low);
                }
                if (!matrix.has_padding() || any_lane(at.stored)) {
                    visit(batch, LaneEntry{at, position});
                }
            }
        }
    }
}

}  // namespace rukh::gpu
