// A window of a few whole rows in the registers of a warp, and the segmented scan (Blelloch, 1990)
// that gives each entry the total of its row. Its cost does not depend on the rows' lengths.
#pragma once

#include "kernels/gpu/attention/tile_team.hpp"

namespace rukh::gpu {

/// The heads of an entry lie side by side in a slot of 2^shift lanes.
struct Slots {
    int shift;

    RUKH_DEVICE int width() const {
        return 1 << shift;
    }

    RUKH_DEVICE int count() const {
        return lane_count() >> shift;
    }

    RUKH_DEVICE int own() const {
        return lane_index() >> shift;
    }

    RUKH_DEVICE int place() const {
        return lane_index() & (width() - 1);
    }
};

/// A slot holds kRun entries. In stripes they lie a warp's slots apart, which suits memory. In runs
/// they are consecutive, so that most of a scan needs no shuffle.
///
/// All lanes of a warp must call its functions together.
template <class Acc, int kRun>
class RowWindow {
public:
    /// Both arrays are in shared memory, and have kRun places for each lane.
    RUKH_DEVICE RowWindow(Slots slots, Acc* values, bool* ends_row)
        : slots_(slots), values_(values), ends_row_(ends_row) {}

    RUKH_DEVICE int capacity() const {
        return kRun * slots_.count();
    }

    /// Takes the rows that fit, of those that begin from `from` on and before the diagonal on which
    /// entry + row is `limit`. Returns where the next row begins.
    RUKH_DEVICE PathPoint take_rows(const SparseView& rows, PathPoint from, int64_t limit) {
        sync_warp();
        for (int entry = lane_index(); entry < capacity(); entry += lane_count()) {
            ends_row_[entry] = false;
        }
        sync_warp();
        PathPoint to = from;
        for (int taken = lane_count(); taken == lane_count(); to.row += taken) {
            const int64_t row = to.row + lane_index();
            const int64_t begin = row_start(rows, 0, smaller(row, rows.rows));
            const int64_t end = row_start(rows, 0, smaller(row + 1, rows.rows));
            const bool fits = begin + row < limit && end - from.entry <= capacity();
            const int entries = fits ? end - from.entry : 0;
            if (fits && end > begin) {
                ends_row_[entries - 1] = true;
            }
            taken = count_bits(ballot(fits));
            if (taken > 0) {
                to.entry = from.entry + shuffle(entries, taken - 1);
            }
        }
        sync_warp();
        ends_ = 0;
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            ends_ |= (ends_row_[slots_.own() * kRun + j] ? 1U : 0U) << j;
        }
        slots_with_end_ = ballot(ends_ != 0 && slots_.place() == 0);
        return to;
    }

    RUKH_DEVICE void stripes_to_runs(Acc (&x)[kRun]) const {
        exchange(x, lane_index(), lane_count(), start_of_run(), slots_.width());
    }

    RUKH_DEVICE void runs_to_stripes(Acc (&x)[kRun]) const {
        exchange(x, start_of_run(), slots_.width(), lane_index(), lane_count());
    }

    /// Gives each entry of the runs the total of its row. What lies after the last row has no
    /// effect on the others.
    template <class Combine>
    RUKH_DEVICE void find_totals(const Acc (&x)[kRun], Acc identity, Combine combine,
                                 Acc (&totals)[kRun]) const {
        Acc tail = identity;
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            totals[j] = combine(tail, x[j]);
            tail = ends_at(j) ? identity : totals[j];
        }
        // The first row that ends in this run may have begun in earlier ones.
        const Acc carry = carry_into_run(tail, identity, combine);
        const unsigned first_end = ends_ & (0U - ends_);
        Acc first_total = identity;
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            if (first_end == 1U << j) {
                first_total = combine(carry, totals[j]);
                totals[j] = first_total;
            }
        }
        Acc total = shuffle(first_total, lane_of_next_end());
        RUKH_UNROLL
        for (int j = kRun - 1; j >= 0; --j) {
            total = ends_at(j) ? totals[j] : total;
            totals[j] = total;
        }
    }

private:
    RUKH_DEVICE bool ends_at(int j) const {
        return ((ends_ >> j) & 1U) != 0;
    }

    RUKH_DEVICE int start_of_run() const {
        return slots_.own() * kRun * slots_.width() + slots_.place();
    }

    RUKH_DEVICE void exchange(Acc (&x)[kRun], int put, int put_step, int get, int get_step) const {
        sync_warp();
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            values_[put + j * put_step] = x[j];
        }
        sync_warp();
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            x[j] = values_[get + j * get_step];
        }
    }

    /// Combines the tails of the earlier runs, back to the last one in which a row ends.
    template <class Combine>
    RUKH_DEVICE Acc carry_into_run(Acc tail, Acc identity, Combine combine) const {
        const int lane = lane_index();
        const int last_lane = lane_count() - 1;
        // Bit 63 is this lane's, and the bits below it are those of the lanes before it.
        const uint64_t earlier_ends = slots_with_end_ << (63 - lane);
        for (int distance = slots_.width(); distance < lane_count(); distance *= 2) {
            const Acc earlier = shuffle(tail, (lane - distance) & last_lane);
            if (distance <= lane && earlier_ends >> (64 - distance) == 0) {
                tail = combine(earlier, tail);
            }
        }
        const Acc carry = shuffle(tail, (lane - slots_.width()) & last_lane);
        return slots_.own() > 0 ? carry : identity;
    }

    /// This head's lane in the next slot in which a row ends, or the lane itself if there is none.
    RUKH_DEVICE int lane_of_next_end() const {
        const uint64_t later = slots_with_end_ & (~uint64_t{1} << lane_index());
        const uint64_t below_first = (later - 1) & ~later;
        return later != 0 ? count_bits(below_first) + slots_.place() : lane_index();
    }

    Slots slots_;
    Acc* values_;
    bool* ends_row_;
    unsigned ends_ = 0;            ///< Bit j says that entry j of this run is the last of its row.
    uint64_t slots_with_end_ = 0;  ///< Each slot has the bit of its first lane.
};

}  // namespace rukh::gpu
