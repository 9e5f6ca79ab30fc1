// The merge-path SpMM kernel. A block takes a tile of the merge path and stages it in shared
// memory. Each group of its lanes lies along the dense rows and walks an equal piece of the tile.
#pragma once

#include "kernels/gpu/spmm/entry_loads.hpp"
#include "kernels/gpu/spmm/tile_plan.hpp"

namespace rukh::gpu {

/// How a block divides its tile.
struct Pieces {
    static constexpr int kThreads = 128;
    /// The most entries that a thread stages. In f32 a block then has 6 KB of shared memory, so
    /// that ten fit in an AMD compute unit.
    static constexpr int kStaged = 5;
    static constexpr int kMaxTile = kStaged * kThreads;

    int group_shift;  ///< A group has 2^group_shift lanes.
    int length;       ///< The steps of the path in a piece.
    int64_t strips;   ///< A block takes as many columns as one group holds.
};

/// Each lane sums `kCount` columns: neighbours from one aligned load if `kVector`, else single
/// elements that lie a group apart. With `kVector`, the number of a dense row and the bytes from
/// one to the next must fit in 32 bits.
template <class In, class Acc, int kCount, bool kVector, int kLoads>
struct SpmmKernel {
    static constexpr int kThreads = Pieces::kThreads;
    /// With the usual limit on registers, eight single elements would spill on Blackwell.
    static constexpr int kResidentThreads = !kVector && kCount > 4 ? 512 : 640;
    static constexpr int kSteps = Pieces::kMaxTile;
    /// Fewer when the sums, or single elements, take more registers.
    static constexpr int kInFlight =
        kLoads / (!kVector && kCount > 2 ? kCount / 2 : sizeof(Acc) * kCount / 32 + 1);

    /// The distance from one lane's first column to the next one's.
    static constexpr int kLaneStep = std::max(kVector ? kCount : 0, 1);

    struct Sums {
        Acc of[kCount];
    };

    using Column = std::conditional_t<kVector, uint32_t, int64_t>;

    struct Entries {
        Column columns[kSteps];
        Acc values[kSteps];
    };

    /// Rows and entries count from the tile's first.
    struct Shared {
        int64_t first_rows[2];  ///< These belong to this tile and the next.
        /// Where each row begins; -1 for one that began in an earlier tile.
        int16_t starts[kSteps + 2];

        /// The carries are written when all groups have walked their entries.
        union {
            Entries entries;
            Sums carries[kThreads];
        };
    };

    /// A lane's place in the problem, and the scalars.
    struct Place {
        int64_t batch;
        int64_t tile;
        int64_t column;
        Acc alpha;
        Acc beta;
        int64_t first_row = 0;
    };

    SpmmProblem problem;
    Tiles tiles;
    Pieces pieces;
    Address planned_rows;  ///< These are the `first_rows` of a plan, or null.
    bool stores_vectors;   ///< The output is aligned, as the input is if `kVector`.

    RUKH_DEVICE void operator()(Shared& shared) const {
        const Acc alpha = read<Acc>(problem.alpha);
        const Acc beta = read<Acc>(problem.beta);
        if (alpha == Acc{}) {
            return;
        }
        const int lane = thread_index() & ((1 << pieces.group_shift) - 1);
        const int64_t strip_width = kCount << pieces.group_shift;
        for (int64_t batch = block_y(); batch < problem.out.batches; batch += grid_y()) {
            for (int64_t i = block_x(); i < tiles.count * pieces.strips; i += grid_x()) {
                const int64_t tile = pieces.strips > 1 ? i / pieces.strips : i;
                const int64_t first_column = (i - tile * pieces.strips) * strip_width;
                multiply_tile(shared, {batch, tile, first_column + lane * kLaneStep, alpha, beta});
                sync_block();
            }
        }
    }

    RUKH_DEVICE void multiply_tile(Shared& shared, Place place) const {
        const SparseView& rows = problem.index.rows;
        const EntryRange all = stored_entries(rows, place.batch);
        const int64_t first = place.tile * tiles.length;
        const int64_t left = rows.rows + all.end - all.begin - first;
        if (left <= 0) {
            note_split_row(place, -1, 0);
            return;
        }
        const int steps = std::min(left, tiles.length);
        int64_t last_row = 0;
        if (planned_rows) {
            place.first_row = pointer<const int64_t>(planned_rows)[place.tile];
            last_row = pointer<const int64_t>(planned_rows)[place.tile + 1];
        } else {
            search_tile(shared, place.batch, all.begin, first, steps);
            place.first_row = shared.first_rows[0];
            last_row = shared.first_rows[1];
        }
        const int row_ends = last_row - place.first_row;
        const EntryStripe stripe{place.batch, all.begin + first - place.first_row, steps - row_ends,
                                 thread_index(), kThreads};
        if (stripe.count <= kThreads) {
            stage<1>(shared, place, stripe, row_ends);
        } else {
            stage<Pieces::kStaged>(shared, place, stripe, row_ends);
        }
        sync_block();
        walk(shared, place, steps, row_ends);
    }

    /// One warp searches for each end of the tile.
    RUKH_DEVICE void search_tile(Shared& shared, int64_t batch, int64_t first_stored, int64_t first,
                                 int steps) const {
        const SparseView& rows = problem.index.rows;
        const int warp = warp_index();
        if (warp < 2) {
            const int64_t row = search_path(rows, batch, first_stored, first + warp * steps);
            if (lane_index() == 0) {
                shared.first_rows[warp] = row;
            }
        }
        sync_block();
    }

    /// The offsets are loaded while the entries are in flight.
    template <int kEach>
    RUKH_DEVICE void stage(Shared& shared, const Place& place, const EntryStripe& stripe,
                           int row_ends) const {
        const SparseView& rows = problem.index.rows;
        Several<Acc, kEach> values{};
        Several<Column, kEach> columns{};
        if (stripe.entry(0) < stripe.count) {
            values = load_values<Acc, kEach>(problem, stripe);
            columns = load_indices<Column, kEach>(rows.col, stripe);
        }
        RUKH_NO_UNROLL
        for (int r = thread_index(); r <= row_ends; r += kThreads) {
            const int64_t start = row_start(rows, place.batch, place.first_row + r);
            shared.starts[r] = std::max<int64_t>(start - stripe.first, -1);
        }
        if (thread_index() == 0) {
            shared.starts[row_ends + 1] = kSteps + 1;  // The last row does not end here.
        }
        RUKH_UNROLL
        for (int u = 0; u < kEach; ++u) {
            if (stripe.entry(u) < stripe.count) {
                shared.entries.columns[stripe.entry(u)] = columns.of[u] - rows.base;
                shared.entries.values[stripe.entry(u)] = values.of[u];
            }
        }
    }

    /// The row in which a step of the tile lies.
    RUKH_DEVICE static int row_at(const Shared& shared, int step, int row_ends) {
        int low = 0;
        for (int high = row_ends; low < high;) {
            const int middle = high - (high - low) / 2;
            const bool starts_later = shared.starts[middle] + middle > step;
            high = starts_later ? middle - 1 : high;
            low = starts_later ? low : middle;
        }
        return low;
    }

    RUKH_DEVICE void walk(Shared& shared, const Place& place, int steps, int row_ends) const {
        const int group = thread_index() >> pieces.group_shift;
        const int begin = std::min(group * pieces.length, steps);
        const int end = std::min(begin + pieces.length, steps);
        const int first_row = row_at(shared, begin, row_ends);
        const int last_row = row_at(shared, end, row_ends);
        const int end_entry = end - last_row;
        const In* in = pointer<const In>(problem.in.data) + place.batch * problem.in.batch_stride;
        if constexpr (kVector) {
            in += std::min(place.column, problem.in.cols - kCount);
        }

        // The first row may lack the sums of earlier groups, so it waits for the barrier.
        Sums first_sums{};
        Sums sums{};
        int row = first_row;
        int row_end = shared.starts[row + 1];
        const auto end_rows_before = [&](int entry) {
            RUKH_NO_UNROLL
            while (row_end <= entry && row < last_row) {
                if (row == first_row) {
                    first_sums = sums;
                } else {
                    store(place, row, sums);
                }
                sums = {};
                row_end = shared.starts[++row + 1];
            }
        };
        RUKH_NO_UNROLL
        for (int entry = begin - first_row; entry < end_entry; entry += kInFlight) {
            Vector<In, kCount> x[kInFlight];
            RUKH_UNROLL
            for (int u = 0; u < kInFlight; ++u) {
                x[u] = load(in, shared.entries.columns[std::min(entry + u, end_entry - 1)],
                            place.column);
            }
            RUKH_UNROLL
            for (int u = 0; u < kInFlight; ++u) {
                if (entry + u < end_entry) {
                    end_rows_before(entry + u);
                    const Acc value = shared.entries.values[entry + u];
                    RUKH_UNROLL
                    for (int j = 0; j < kCount; ++j) {
                        sums.of[j] = multiply_add(value, to_sum<Acc>(x[u].element[j]), sums.of[j]);
                    }
                }
            }
        }
        end_rows_before(end_entry);
        sync_block();
        shared.carries[thread_index()] = sums;
        sync_block();

        if (first_row < last_row) {
            add_carries(shared, first_row, first_sums);
            if (shared.starts[first_row] < 0) {
                store_part(place, false, first_sums);
            } else {
                store(place, first_row, first_sums);
            }
        }
        if (begin < steps && end == steps) {
            const int start = shared.starts[last_row];
            if (start < end_entry) {
                add_carries(shared, last_row, sums);
                store_part(place, start >= 0, sums);
            }
            const bool is_split = start >= 0 && start < end_entry;
            note_split_row(place, is_split ? place.first_row + last_row : -1, group);
        }
    }

    /// Always in the same order, from the nearest group back to the one where the row begins.
    RUKH_DEVICE void add_carries(const Shared& shared, int row, Sums& sums) const {
        const int first_group = std::max(shared.starts[row] + row, 0) / pieces.length;
        const int lanes = 1 << pieces.group_shift;
        for (int thread = thread_index() - lanes; thread >= first_group * lanes; thread -= lanes) {
            RUKH_UNROLL
            for (int j = 0; j < kCount; ++j) {
                sums.of[j] = sums.of[j] + shared.carries[thread].of[j];
            }
        }
    }

    RUKH_DEVICE int64_t column_of(int64_t first, int j) const {
        return first + (kVector ? j : j << pieces.group_shift);
    }

    /// With `kVector`, a lane has all of its columns or none.
    RUKH_DEVICE bool has_column(int64_t first, int j) const {
        return column_of(first, kVector ? 0 : j) < problem.out.cols;
    }

    /// Lanes beyond the width repeat the last load, which is cheaper than a branch. With `kVector`,
    /// `in` already points to the lane's columns.
    RUKH_DEVICE Vector<In, kCount> load(const In* in, Column dense_row, int64_t column) const {
        if constexpr (kVector) {
            const uint32_t bytes = problem.in.row_stride * sizeof(In);
            return load_aligned<Vector<In, kCount>>(reinterpret_cast<const char*>(in) +
                                                    uint64_t{dense_row} * bytes);
        } else {
            const In* row = in + dense_row * problem.in.row_stride;
            Vector<In, kCount> x;
            RUKH_UNROLL
            for (int j = 0; j < kCount; ++j) {
                x.element[j] = row[std::min(column_of(column, j), problem.in.cols - 1) *
                                   problem.in.col_stride];
            }
            return x;
        }
    }

    RUKH_DEVICE void store(const Place& place, int row, const Sums& sums) const {
        const DenseView& out = problem.out;
        Sums products;
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            products.of[j] = place.alpha * conjugate_if(problem.in.conjugate, sums.of[j]);
        }
        const int64_t at = out_position(out, place.batch, place.first_row + row, 0);
        if constexpr (sizeof(In) == 2) {
            if (out.type != rocsparse_datatype_f32_r) {
                return store_as(pointer<In>(out.data), at, place.column, products, place.beta);
            }
        }
        store_as(pointer<Acc>(out.data), at, place.column, products, place.beta);
    }

    template <class Out>
    RUKH_DEVICE void store_as(Out* out, int64_t first_of_row, int64_t column, const Sums& products,
                              Acc beta) const {
        if constexpr (kVector) {
            if (stores_vectors) {
                using Chunk = Vector<Out, std::min<int>(kCount, 16 / sizeof(Out))>;
                constexpr int kEach = sizeof(Chunk) / sizeof(Out);
                RUKH_UNROLL
                for (int first = 0; first < kCount && column < problem.out.cols; first += kEach) {
                    Chunk chunk{};
                    if (!(beta == Acc{})) {
                        chunk = load_own<Chunk>(out + first_of_row + column + first);
                    }
                    RUKH_UNROLL
                    for (int j = 0; j < kEach; ++j) {
                        update(chunk.element[j], true, products.of[first + j], beta);
                    }
                    store_aligned(out + first_of_row + column + first, chunk);
                }
                return;
            }
        }
        // Positions that did not depend on the row would be kept in registers for the whole tile.
        int64_t at = first_of_row + column * problem.out.col_stride;
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j, at += column_of(0, 1) * problem.out.col_stride) {
            if (has_column(column, j)) {
                update(out[at], true, products.of[j], beta);
            }
        }
    }

    RUKH_DEVICE void store_part(const Place& place, bool own, const Sums& sums) const {
        Acc* part = tiles.partial<Acc>(place.batch, place.tile, own);
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            if (has_column(place.column, j)) {
                part[column_of(place.column, j)] = sums.of[j];
            }
        }
    }

    /// One thread of `group` writes it, in one of the tile's strips.
    RUKH_DEVICE void note_split_row(const Place& place, int64_t row, int group) const {
        if (place.column == 0 && thread_index() >> pieces.group_shift == group) {
            tiles.split_row(place.batch, place.tile) = row;
        }
    }
};

}  // namespace rukh::gpu
