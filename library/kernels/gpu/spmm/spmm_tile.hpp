// The merge-path SpMM kernel. A block takes a tile of the merge path and stages it in shared
// memory. Each group of its lanes lies along the dense rows and walks an equal piece of the tile.
#pragma once

#include "kernels/common/product.hpp"
#include "kernels/formats/gpu/entries.hpp"

namespace rukh::gpu {

/// How a block divides its tile.
struct Pieces {
    int group_shift;  ///< A group has 2^group_shift lanes.
    int length;       ///< The steps of the path in a piece.
    int64_t strips;   ///< A block takes as many columns as one group holds.
};

/// Each lane sums `kCount` columns: neighbours from one aligned load if `kVector`, else single
/// elements that lie a group apart.
template <class In, class Acc, int kCount, bool kVector>
struct SpmmKernel {
    static constexpr int kThreads = Tuning::kSpmmThreads;
    static constexpr int kSteps = Tuning::kSpmmLongestTile;
    /// Fewer when the sums, or single elements, take more registers.
    static constexpr int kInFlight =
        Tuning::kSpmmInFlight /
        (!kVector && kCount > 2 ? kCount / 2 : sizeof(Acc) * kCount / 32 + 1);

    /// The distance from one lane's first column to the next one's.
    static constexpr int kLaneStep = std::max(kVector ? kCount : 0, 1);

    struct Sums {
        Acc of[kCount];
    };

    /// Rows and entries count from the tile's first.
    struct Shared {
        int64_t first_rows[2];  ///< These belong to this tile and the next.
        int64_t dense_rows[kSteps];
        Acc values[kSteps];
        /// Where each row begins; -1 for one that began in an earlier tile.
        int starts[kSteps + 2];
        Sums carries[kThreads];
    };

    /// A lane's place in the problem, and the scalars.
    struct Place {
        int64_t batch;
        int64_t tile;
        int64_t first_row;
        int64_t column;
        Acc alpha;
        Acc beta;
    };

    SpmmProblem problem;
    Tiles tiles;
    Pieces pieces;
    bool stores_vectors;  ///< The output is aligned, as the input is if `kVector`.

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
                multiply_tile(shared,
                              {batch, tile, 0, first_column + lane * kLaneStep, alpha, beta});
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
        const int warp = warp_index();
        if (warp < 2) {
            const int64_t step = first + warp * steps;
            const int64_t row = search(rows.rows + 1, [&](int64_t probe) {
                return first_step(rows, place.batch, all.begin, probe) <= step;
            });
            if (lane_index() == 0) {
                shared.first_rows[warp] = row;
            }
        }
        sync_block();
        place.first_row = shared.first_rows[0];
        const int row_ends = shared.first_rows[1] - place.first_row;
        stage(shared, place, all.begin + first - place.first_row, steps - row_ends, row_ends);
        sync_block();
        walk(shared, place, steps, row_ends);
    }

    RUKH_DEVICE void stage(Shared& shared, const Place& place, int64_t first_entry, int entries,
                           int row_ends) const {
        const SparseView& rows = problem.index.rows;
        RUKH_NO_UNROLL
        for (int r = thread_index(); r <= row_ends; r += kThreads) {
            const int64_t offset = read(rows.row, place.batch, place.first_row + r) - rows.base;
            shared.starts[r] = std::max<int64_t>(offset - first_entry, -1);
        }
        if (thread_index() == 0) {
            shared.starts[row_ends + 1] = kSteps + 1;  // The last row does not end here.
        }
        for (int e = thread_index(); e < entries; e += kThreads) {
            const int64_t col = read(rows.col, place.batch, first_entry + e) - rows.base;
            shared.dense_rows[e] = col * problem.in.row_stride;
            shared.values[e] = value_of_entry<Acc>(problem, place.batch, first_entry + e);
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
                x[u] =
                    load(in + shared.dense_rows[std::min(entry + u, end_entry - 1)], place.column);
            }
            RUKH_UNROLL
            for (int u = 0; u < kInFlight; ++u) {
                if (entry + u < end_entry) {
                    end_rows_before(entry + u);
                    const Acc value = shared.values[entry + u];
                    RUKH_UNROLL
                    for (int j = 0; j < kCount; ++j) {
                        sums.of[j] = multiply_add(value, to_sum<Acc>(x[u].element[j]), sums.of[j]);
                    }
                }
            }
        }
        end_rows_before(end_entry);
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

    /// Lanes beyond the width repeat the last load, which is cheaper than a branch.
    RUKH_DEVICE Vector<In, kCount> load(const In* row, int64_t column) const {
        if constexpr (kVector) {
            return load_aligned<Vector<In, kCount>>(row +
                                                    std::min(column, problem.in.cols - kCount));
        } else {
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
                return store_as(pointer<In>(out.data) + at, place.column, products, place.beta);
            }
        }
        store_as(pointer<Acc>(out.data) + at, place.column, products, place.beta);
    }

    template <class Out>
    RUKH_DEVICE void store_as(Out* row, int64_t column, const Sums& products, Acc beta) const {
        if constexpr (kVector) {
            if (stores_vectors) {
                using Chunk = Vector<Out, std::min<int>(kCount, 16 / sizeof(Out))>;
                constexpr int kEach = sizeof(Chunk) / sizeof(Out);
                RUKH_UNROLL
                for (int first = 0; first < kCount && column < problem.out.cols; first += kEach) {
                    Chunk chunk{};
                    if (!(beta == Acc{})) {
                        chunk = load_own<Chunk>(row + column + first);
                    }
                    RUKH_UNROLL
                    for (int j = 0; j < kEach; ++j) {
                        update(chunk.element[j], true, products.of[first + j], beta);
                    }
                    store_aligned(row + column + first, chunk);
                }
                return;
            }
        }
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            if (column_of(column, j) < problem.out.cols) {
                update(row[column_of(column, j) * problem.out.col_stride], true, products.of[j],
                       beta);
            }
        }
    }

    RUKH_DEVICE void store_part(const Place& place, bool own, const Sums& sums) const {
        Acc* part = tiles.partial<Acc>(place.batch, place.tile, own);
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            if (column_of(place.column, j) < problem.out.cols) {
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
