// Merrill and Garland's merge path (2016), by which every back end shares out the rows of an index.
#pragma once

#include "core/memory/workspace.hpp"
#include "core/problems/products.hpp"
#include "kernels/common/access.hpp"

namespace rukh {

RUKH_DEVICE inline int64_t row_start(const SparseView& rows, int64_t batch, int64_t row) {
    return read(rows.row, batch, row) - rows.base;
}

/// Work is split along a path that passes each row's entries and then the row's end. So an empty
/// row costs one step, and a hub is shared out. This is the step at which a row begins.
RUKH_DEVICE inline int64_t first_step(const SparseView& rows, int64_t batch, int64_t first_entry,
                                      int64_t row) {
    return row_start(rows, batch, row) - first_entry + row;
}

/// What the tiles of a batch come to at most, in a problem and in every smaller one. Scratch is
/// reserved for that much, so that a buffer never shrinks as its problem grows.
struct TileBound {
    int64_t count;
    double bytes;  ///< One partial sum from each tile takes so much.

    static TileBound of(int64_t count, double partial_bytes, double max_bytes = 0x1p62) {
        return {count, std::min(count * partial_bytes, max_bytes)};
    }
};

/// The path in tiles of equal length, with scratch for the partial sums of the rows that they
/// split.
struct Tiles {
    int64_t length;
    int64_t count;  ///< Each batch has so many.
    /// For each tile, the row that begins in it and ends in a later one, or -1.
    Address split_rows;
    /// For each tile, two partial sums: of the row that it carries in, and of that it carries out.
    Address partials;
    int64_t partial_bytes = 0;

    Tiles(const Grouping& groups, int64_t length)
        : length(length), count(divide_up(groups.path_length(), length)) {}

    void reserve_partials(Workspace& workspace, int64_t batches, int64_t bytes,
                          const TileBound& bound) {
        partial_bytes = bytes;
        const auto max_bytes = static_cast<int64_t>(std::min(bound.bytes, 0x1p62));
        const int64_t needed = checked_size("the buffer", count, partial_bytes);
        split_rows = workspace.take(std::max(count, bound.count), batches * sizeof(int64_t));
        partials = workspace.take(std::max(needed, max_bytes), 2 * batches);
    }

    RUKH_DEVICE int64_t& split_row(int64_t batch, int64_t tile) const {
        return pointer<int64_t>(split_rows)[batch * count + tile];
    }

    template <class T>
    RUKH_DEVICE T* partial(int64_t batch, int64_t tile, bool carries_out) const {
        const int64_t number = 2 * (batch * count + tile) + (carries_out ? 1 : 0);
        return reinterpret_cast<T*>(pointer<char>(partials) + number * partial_bytes);
    }

    /// The last tile that has a part of a split row.
    RUKH_DEVICE int64_t last_of(const SparseView& rows, int64_t batch, int64_t row) const {
        return (first_step(rows, batch, stored_entries(rows, batch).begin, row + 1) - 1) / length;
    }
};

struct PathPoint {
    int64_t row;
    int64_t entry;
};

/// Where a tile begins. A row that is not split belongs to the tile in which it starts.
RUKH_DEVICE inline PathPoint point_at(const SparseView& rows, int64_t batch, int64_t step,
                                      int64_t longest_whole) {
    const EntryRange all = stored_entries(rows, batch);
    if (step >= rows.rows + all.end - all.begin) {
        return {rows.rows, all.end};
    }
    const int64_t row = last_not_later(0, rows.rows - 1, [&](int64_t probe) {
        return first_step(rows, batch, all.begin, probe) > step;
    });
    const int64_t begin = row_start(rows, batch, row);
    const int64_t end = row_start(rows, batch, row + 1);
    const int64_t entry = all.begin + step - row;
    return entry > begin && end - begin <= longest_whole ? PathPoint{row + 1, end}
                                                         : PathPoint{row, entry};
}

/// Some entries of one row.
struct RowPart {
    int64_t row = -1;  ///< -1 if there is no such part.
    int64_t first = 0;
    int64_t end = 0;
};

/// What a tile holds, when only rows of more than `longest_whole` entries are split.
struct TileRows {
    RUKH_DEVICE TileRows(const SparseView& rows, const Tiles& tiles, int64_t batch, int64_t tile,
                         int64_t longest_whole) {
        const PathPoint from = point_at(rows, batch, tile * tiles.length, longest_whole);
        const PathPoint to = point_at(rows, batch, (tile + 1) * tiles.length, longest_whole);
        first = from.row;
        end = to.row;
        if (from.entry > row_start(rows, batch, first)) {
            const int64_t row_end = row_start(rows, batch, first + 1);
            carry_in = {first++, from.entry, to.entry < row_end ? to.entry : row_end};
        }
        if (first <= end && to.entry > row_start(rows, batch, end)) {
            carry_out = {end, row_start(rows, batch, end), to.entry};
        }
    }

    /// The rows of which the tile has all or a part.
    RUKH_DEVICE int64_t first_of_all() const {
        return carry_in.row >= 0 ? carry_in.row : first;
    }

    RUKH_DEVICE int64_t end_of_all() const {
        const int64_t after_whole = end < first ? first : end;
        return carry_out.row >= 0 ? end + 1 : after_whole;
    }

    /// Returns the tile's part of one of those rows, in batch 0.
    RUKH_DEVICE RowPart part_of(const SparseView& rows, int64_t row) const {
        RowPart part{row, row_start(rows, 0, row), row_start(rows, 0, row + 1)};
        part.first = row == carry_in.row ? carry_in.first : part.first;
        part.end = row == carry_in.row ? carry_in.end : part.end;
        part.end = row == carry_out.row ? carry_out.end : part.end;
        return part;
    }

    RowPart carry_in;  ///< The rest of a row that began in a previous tile.
    int64_t first;     ///< The whole rows.
    int64_t end;
    RowPart carry_out;  ///< The start of a row that ends in a later tile.
};

}  // namespace rukh
