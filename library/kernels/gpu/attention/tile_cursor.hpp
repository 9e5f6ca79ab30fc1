// Hands a team the entries of its tile of the merge path, a batch from one row at a time.
#pragma once

#include "kernels/gpu/attention/tile_team.hpp"

namespace rukh::gpu {

/// Up to kBatch entries of a row. All lanes of a warp must make it, and ask for its ids, together.
template <int kBatch>
struct EntryBatch {
    int64_t row;
    int count;
    int64_t cols[kBatch];
    TileTeam team;
    int64_t own_id;  ///< Lane b of the team has that of entry b.

    RUKH_DEVICE int64_t id(int b) const {
        return team.value_of(own_id, b);
    }
};

/// Each index is loaded by one lane, and one round before it is needed. So a round waits for
/// memory only once, for the features.
template <int kBatch>
class TileCursor {
public:
    /// A tile beyond the end of the path has no steps.
    RUKH_DEVICE TileCursor(const RowIndex& index, TileTeam team, int64_t step, int64_t length)
        : index_(index), team_(team) {
        const SparseView& rows = index.rows;
        const EntryRange all = stored_entries(rows, 0);
        const PathPoint from = team.find_point(rows, all.begin, step);
        const int64_t steps = rows.rows + all.end - all.begin - step;
        steps_left_ = steps > 0 ? smaller(steps, length) : 0;
        end_of_entries_ = all.end;
        row_ = from.row;
        entry_ = from.entry;
        row_end_ = row_start(rows, 0, row_ + 1);
        read_next_end();
        read_next_entries();
    }

    RUKH_DEVICE bool has_steps() const {
        return steps_left_ > 0;
    }

    RUKH_DEVICE int64_t row() const {
        return row_;
    }

    RUKH_DEVICE bool is_inside_row() const {
        return entry_ > row_start(index_.rows, 0, row_);
    }

    /// Whether the tile's next step is the end of the row.
    RUKH_DEVICE bool ends_row() const {
        return has_steps() && entry_ == row_end_;
    }

    /// The batch is empty at the end of a row, and after the tile.
    RUKH_DEVICE EntryBatch<kBatch> take_batch() {
        const SparseView& rows = index_.rows;
        const int64_t available = has_steps() ? smaller(row_end_ - entry_, steps_left_) : 0;
        EntryBatch<kBatch> batch{
            row_, static_cast<int>(smaller(available, kBatch)), {}, team_, id_};
        RUKH_UNROLL
        for (int b = 0; b < kBatch; ++b) {
            const int64_t col = rows.col.wide ? team_.value_of(col_, b)
                                              : team_.value_of(static_cast<uint32_t>(col_), b);
            batch.cols[b] = col - rows.base;
        }
        entry_ += batch.count;
        steps_left_ -= batch.count;
        if (batch.count > 0) {
            read_next_entries();
        }
        return batch;
    }

    RUKH_DEVICE void next_row() {
        --steps_left_;
        ++row_;
        row_end_ = next_end_ - index_.rows.base;
        read_next_end();
    }

private:
    RUKH_DEVICE void read_next_end() {
        next_end_ = read_ahead(index_.rows.row, smaller(row_ + 2, index_.rows.rows));
    }

    RUKH_DEVICE void read_next_entries() {
        const int64_t entry = entry_ + team_.lane();
        if (team_.lane() < kBatch && entry < end_of_entries_) {
            col_ = read_ahead(index_.rows.col, entry);
            id_ = id_of_entry(index_, entry);
        }
    }

    const RowIndex& index_;
    TileTeam team_;
    int steps_left_;
    int64_t end_of_entries_;
    int64_t row_;
    int64_t entry_;
    int64_t row_end_;
    /// These two still include the base.
    int64_t next_end_ = 0;
    int64_t col_ = 0;
    int64_t id_ = 0;
};

}  // namespace rukh::gpu
