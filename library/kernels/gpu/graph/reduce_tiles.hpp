// DGL's generalised SpMM by Merrill and Garland's merge path (2016), with the indices staged in
// shared memory as in GE-SpMM (Huang et al., 2020). A warp searches once for its tile, and takes it
// in stages. Each group of lanes lies along the features and walks an equal piece of a stage's
// entries. A segmented scan then joins the rows that the pieces split. Warps never wait for others.
#pragma once

#include "kernels/formats/gpu/entries.hpp"
#include "kernels/gpu/graph/messages.hpp"
#include "kernels/gpu/graph/tile_strips.hpp"

namespace rukh::gpu {

/// A stage has so many steps of the path for each lane.
inline constexpr int kStageDepth = 4;

template <class Message, Reduction kReduction>
struct ReduceTiles {
    using Staged = typename Message::Staged;
    using Total = Aggregate<typename Message::Acc, Message::kCount, kReduction>;
    static constexpr int kThreads = TileStrips::kThreads;
    /// With the usual limit on registers, it would spill on Turing and Blackwell.
    static constexpr int kResidentThreads = 512;
    static constexpr int kBatch = Message::kBatch;
    static constexpr int kSlots = kThreads * kStageDepth;
    static constexpr int kNoEnd = UINT16_MAX;

    /// Where a warp is on the path. It is kept in shared memory, to leave the registers to loads.
    struct Cursor {
        int64_t tile;
        int64_t first_step;   ///< The tile's.
        int64_t first_entry;  ///< The tile's.
        int64_t row;
        int64_t entry;
        int64_t row_begin;  ///< The row's offset.

        /// Whether the row has entries in an earlier tile.
        RUKH_DEVICE bool is_carried_in() const {
            return row_begin < first_entry;
        }
    };

    /// Each warp has a part of each array. Rows and entries count from its cursor.
    struct Shared {
        Staged entries[kSlots];
        Cursor cursors[kThreads / 32];
        int32_t tags[Total::kIsSum ? 1 : kSlots];
        uint16_t rows[kSlots];  ///< Each entry's.
        uint16_t ends[kSlots];  ///< Each row's, or kNoEnd if it goes on in the next stage.
    };

    struct Stage {
        int rows;  ///< So many end in it.
        int entries;
    };

    /// What a group cannot finish by itself.
    struct Piece {
        int head_row = -1;  ///< The first row that ends in the piece, if any does.
        Total head = Total::empty();
        Total tail = Total::empty();  ///< The entries after the last end of a row.
    };

    SegmentedReduceProblem problem;
    TileStrips work;

    RUKH_DEVICE void operator()(Shared& shared) const {
        work.for_each<Message::kCount>([&](int64_t tile, int64_t feature) {
            const int64_t split_row = reduce_tile(shared, tile, feature);
            if (work.tiles.partials && feature == 0 && lane_index() == 0) {
                work.tiles.split_row(0, tile) = split_row;
            }
        });
    }

    /// Returns the row that has entries first in this tile and then in later ones, or -1.
    RUKH_DEVICE int64_t reduce_tile(Shared& shared, int64_t tile, int64_t feature) const {
        const SparseView& rows = problem.index.rows;
        const EntryRange all = stored_entries(rows, 0);
        const int64_t first_step = all.begin + tile * work.tiles.length;
        const int64_t left = all.end + rows.rows - first_step;
        if (left <= 0) {
            return -1;
        }
        const int steps = smaller(left, work.tiles.length);
        Offsets at = problem.features.offsets(feature);
        at.out = feature;  // It is the same number, which then needs no registers of its own.
        move_cursor(shared, start_of(tile, first_step));
        const Cursor& cursor = cursor_of(shared);
        Total carry = Total::empty();
        RUKH_NO_UNROLL
        for (int done = 0; done < steps;) {
            done = std::min(done + kStageDepth * lane_count(), steps);
            const Stage stage = stage_rows(shared, cursor.first_step + done);
            stage_entries(shared, stage);
            store_empty_rows(shared, stage, feature);
            join(shared, feature, walk(shared, stage, at), carry);
            move_cursor(shared, end_of(shared, stage));
        }
        if (cursor.entry == cursor.row_begin) {
            return -1;
        }
        if (work.group() == 0 && feature < work.width) {
            work.save(carry, cursor.tile, !cursor.is_carried_in(), feature);
        }
        return cursor.is_carried_in() ? -1 : cursor.row;
    }

    RUKH_DEVICE Cursor start_of(int64_t tile, int64_t step) const {
        const SparseView& rows = problem.index.rows;
        const int64_t row = search(
            rows.rows, [&](int64_t probe) { return row_start(rows, 0, probe) + probe <= step; });
        const int64_t begin = row_start(rows, 0, row);
        const int64_t entry = std::max(begin, step - row - 1);
        return {tile, step, entry, row, entry, begin};
    }

    RUKH_DEVICE static Cursor end_of(const Shared& shared, const Stage& stage) {
        Cursor cursor = cursor_of(shared);
        if (stage.rows > 0) {
            cursor.row += stage.rows;
            cursor.row_begin = cursor.entry + begin_of(shared, stage.rows);
        }
        cursor.entry += stage.entries;
        return cursor;
    }

    RUKH_DEVICE static const Cursor& cursor_of(const Shared& shared) {
        return shared.cursors[thread_index() / lane_count()];
    }

    /// It also waits until all lanes are done with the stage.
    RUKH_DEVICE static void move_cursor(Shared& shared, const Cursor& to) {
        sync_warp();
        if (lane_index() == 0) {
            shared.cursors[thread_index() / lane_count()] = to;
        }
        sync_warp();
    }

    /// Where the warp keeps entry or row i.
    RUKH_DEVICE static int slot(int i) {
        return (thread_index() - lane_index()) * kStageDepth + i;
    }

    RUKH_DEVICE static int begin_of(const Shared& shared, int row) {
        return row > 0 ? shared.ends[slot(row - 1)] : 0;
    }

    /// Finds the rows that end before a step, and with them the number of entries.
    RUKH_DEVICE Stage stage_rows(Shared& shared, int64_t end_step) const {
        const SparseView& rows = problem.index.rows;
        const int64_t first_row = cursor_of(shared).row;
        const int64_t first_entry = cursor_of(shared).entry;
        int ended = 0;
        RUKH_NO_UNROLL
        for (int first = 0; first == ended && first < kStageDepth * lane_count();
             first += lane_count()) {
            const int64_t row = first_row + first + lane_index();
            const int64_t end = row < rows.rows ? row_start(rows, 0, row + 1) : end_step;
            const bool ends = end + row < end_step;
            shared.ends[slot(first + lane_index())] = ends ? end - first_entry : kNoEnd;
            ended += count_bits(ballot(ends));
        }
        sync_warp();
        // The row that is left open may not have had its own step yet.
        const int entries = end_step - (first_row + ended) - 1 - first_entry;
        return {ended, std::max(entries, begin_of(shared, ended))};
    }

    RUKH_DEVICE void stage_entries(Shared& shared, const Stage& stage) const {
        const Cursor cursor = cursor_of(shared);
        Edge edges[kStageDepth]{};
        RUKH_UNROLL
        for (int k = 0; k < kStageDepth; ++k) {
            const int entry = k * lane_count() + lane_index();
            if (entry < stage.entries) {
                edges[k] = edge_at(problem.index, 0, cursor.entry + entry);
            }
        }
        RUKH_UNROLL
        for (int k = 0; k < kStageDepth; ++k) {
            const int entry = k * lane_count() + lane_index();
            if (entry < stage.entries) {
                const int row = row_of(shared, stage, entry);
                const Edge edge{cursor.row + row, edges[k].col, edges[k].id};
                shared.entries[slot(entry)] = Message::stage(problem.function, edge);
                shared.rows[slot(entry)] = row;
                if constexpr (!Total::kIsSum) {
                    const int64_t step = cursor.entry + entry + edge.row + 1;
                    shared.tags[slot(entry)] = tag_of(edge, step - cursor.first_step);
                }
            }
        }
        sync_warp();
    }

    RUKH_DEVICE static int row_of(const Shared& shared, const Stage& stage, int entry) {
        int low = 0;
        for (int high = stage.rows; low < high;) {
            const int middle = (low + high) / 2;
            const bool has_ended = shared.ends[slot(middle)] <= entry;
            low = has_ended ? middle + 1 : low;
            high = has_ended ? high : middle;
        }
        return low;
    }

    RUKH_DEVICE int32_t tag_of(const Edge& edge, int step_in_tile) const {
        if (problem.argmax_kind == ArgmaxKind::offset) {
            return step_in_tile;
        }
        return problem.argmax_kind == ArgmaxKind::col ? edge.col : edge.id;
    }

    RUKH_DEVICE void store_empty_rows(const Shared& shared, const Stage& stage,
                                      int64_t feature) const {
        const int end = feature < work.width ? stage.rows : 0;
        RUKH_NO_UNROLL
        for (int row = work.group(); row < end; row += lane_count() >> work.group_shift) {
            if (begin_of(shared, row) == shared.ends[slot(row)]) {
                store(shared, Total::empty(), row, 0, feature);
            }
        }
    }

    /// Stores the rows that end in the group's piece, except for the first.
    RUKH_DEVICE Piece walk(const Shared& shared, const Stage& stage, const Offsets& at) const {
        const int length = work.piece_of(stage.entries);
        const int begin = work.group() * length;
        const int end = at.out < work.width ? std::min(begin + length, stage.entries) : 0;
        Piece piece;
        RUKH_NO_UNROLL
        for (int entry = begin; entry < end; entry += kBatch) {
            const int count = end - entry < kBatch ? end - entry : kBatch;
            const int first = slot(entry);
            const StagedEntries<Staged> batch{shared.entries + first, shared.rows + first,
                                              cursor_of(shared).row, count};
            const auto messages = Message::load(problem, batch, at);
            // Each round takes one row of the batch, so the groups of a warp store together.
            RUKH_NO_UNROLL
            for (int from = 0; from < count;) {
                const int row = shared.rows[first + from];
                const int row_end = shared.ends[slot(row)];
                const int to = std::min(row_end - entry, count);
                RUKH_UNROLL
                for (int u = 0; u < kBatch; ++u) {
                    if (from <= u && u < to) {
                        piece.tail.add(messages.values.of[u], messages.scales[u],
                                       Total::kIsSum ? 0 : shared.tags[first + u]);
                    }
                }
                if (entry + to == row_end) {
                    if (piece.head_row < 0) {
                        piece.head_row = row;
                        piece.head = piece.tail;
                    } else {
                        store(shared, piece.tail, row, row_end - begin_of(shared, row), at.out);
                    }
                    piece.tail = Total::empty();
                }
                from = to;
            }
        }
        return piece;
    }

    /// Completes each group's first row with what came before its piece. The first group holds
    /// `carry`, which is the open row's aggregate over the tile's stages so far.
    RUKH_DEVICE void join(const Shared& shared, int64_t feature, const Piece& piece,
                          Total& carry) const {
        const int lane = lane_index();
        const int row = piece.head_row;
        int has_end = row >= 0 ? 1 : 0;
        Total open = piece.tail;
        if (has_end == 0) {
            open = carry.followed_by(open);
        }
        RUKH_NO_UNROLL
        for (int distance = work.group_lanes(); distance < lane_count(); distance *= 2) {
            const Total earlier = open.of_lane(lane - distance);
            const int earlier_has_end = shuffle(has_end, std::max(lane - distance, 0));
            if (lane >= distance && has_end == 0) {
                open = earlier.followed_by(open);
                has_end = earlier_has_end;
            }
        }
        // The last group hands the next carry round to the first.
        Total before = open.of_lane(lane - work.group_lanes());
        if (work.group() == 0) {
            const Total next = before;
            before = carry;
            carry = next;
        }
        const Cursor& cursor = cursor_of(shared);
        const Total whole = before.followed_by(piece.head);
        if (row == 0 && cursor.is_carried_in()) {
            work.save(whole, cursor.tile, false, feature);
        } else if (row >= 0) {
            const int64_t begin = row > 0 ? begin_of(shared, row) : cursor.row_begin - cursor.entry;
            store(shared, whole, row, shared.ends[slot(row)] - begin, feature);
        }
    }

    RUKH_DEVICE void store(const Shared& shared, const Total& total, int row_in_stage,
                           int64_t degree, int64_t feature) const {
        const Cursor& cursor = cursor_of(shared);
        const int64_t row = cursor.row + row_in_stage;
        total.store(problem, row, degree, feature,
                    [&](int j) { return cursor.first_step + total.tags.element[j] - row - 1; });
    }
};

}  // namespace rukh::gpu
