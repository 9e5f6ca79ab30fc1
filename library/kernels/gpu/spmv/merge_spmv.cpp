// Merge-path SpMV (Merrill and Garland, 2016), with a segmented scan (Sengupta et al., 2007) in
// place of the merge within a tile. A warp takes a tile alone, in chunks of equal numbers of
// entries, so neither its loads nor its work depend on the lengths of the rows.
#include "kernels/gpu/spmv/merge_spmv.hpp"

#include "kernels/gpu/spmm/entry_loads.hpp"
#include "kernels/gpu/spmm/tile_plan.hpp"
#include "kernels/gpu/spmm/warp_tasks.hpp"
#include "kernels/gpu/spmv/settings.hpp"

namespace rukh::gpu {

/// A tile's later chunks begin at multiples of so many entries, which fill whole cache lines.
constexpr int kChunkAlignment = 32;

/// A chunk has `kEach` entries for each lane.
template <class In, class Acc, int kEach>
struct MergeSpmvKernel {
    static constexpr int kThreads = WarpTasks::kThreads;
    /// More resident warps have more bytes in flight. These counts still leave enough registers.
    static constexpr int kResidentThreads = kEach > 8 ? 512 : sizeof(Acc) > 4 ? 640 : 1024;

    struct Shared {
        /// The scan replaces the last product of each row by the row's sum.
        Acc products[kThreads * kEach];
        /// A lane scans `kEach` neighbouring products, and has a bit for each that ends a row.
        int row_ends[kThreads];
    };

    /// What a warp knows while it goes through a tile.
    struct Walk {
        int64_t batch;
        int64_t tile;
        int64_t column_base;  ///< It is -1 if the tile has no narrow columns.
        int64_t first_stored;
        PathPoint at;  ///< This is where the chunk begins.
        int steps;     ///< These two are what is left of those of the WarpTile.
        int entries;
        bool is_carried_in;  ///< The row at that point began in an earlier tile.
        Acc carry;           ///< This is the tile's sum so far of that row.
        Acc* products;       ///< These two are the warp's part of the shared memory.
        int* row_ends;
    };

    /// A lane's row, in entries from the first of the chunk.
    struct Row {
        int begin;
        int end;
    };

    SpmmProblem problem;
    Tiles tiles;
    PlannedTiles plan;
    WarpTasks tasks;

    RUKH_DEVICE void operator()(Shared& shared) const {
        const Acc alpha = read<Acc>(problem.alpha);
        const Acc beta = read<Acc>(problem.beta);
        if (alpha == Acc{}) {
            return;
        }
        shared.row_ends[thread_index()] = 0;
        sync_warp();
        tasks.for_each([&](int64_t batch, int64_t tile) {
            Walk walk = begin_walk(shared, batch, tile);
            while (walk.steps > 0) {
                multiply_chunk(walk, alpha, beta);
            }
            if (lane_index() == 0) {
                leave_last_row(walk);
            }
        });
    }

    RUKH_DEVICE Walk begin_walk(Shared& shared, int64_t batch, int64_t number) const {
        const SparseView& rows = problem.index.rows;
        const WarpTile tile(rows, tiles, plan.first_rows, batch, number);
        const int first_thread = thread_index() - lane_index();
        return {batch,
                number,
                plan.narrow_columns ? pointer<const int64_t>(plan.column_bases)[number] : -1,
                tile.first_stored,
                tile.begin,
                tile.steps,
                tile.entries,
                row_start(rows, batch, tile.begin.row) < tile.begin.entry,
                Acc{},
                shared.products + first_thread * kEach,
                shared.row_ends + first_thread};
    }

    RUKH_DEVICE void multiply_chunk(Walk& walk, Acc alpha, Acc beta) const {
        const int capacity = kEach * lane_count() - (walk.at.entry & (kChunkAlignment - 1));
        const EntryStripe stripe{walk.batch, walk.at.entry,
                                 std::min({capacity, walk.entries, walk.steps}), lane_index(),
                                 lane_count()};
        Several<Acc, kEach> values{};
        Several<In, kEach> x{};
        if (stripe.count > 0) {
            values = load_values<Acc, kEach>(problem, stripe);
            x = gather(walk, stripe);
        }
        // The rows are found while those loads are in flight. Their ends are steps too, so the tile
        // may end before the last entries that were loaded.
        const int rows = visit_rows(walk, stripe.count, [&](int /*number*/, Row row) {
            if (row.begin < row.end) {
                atomic_or(walk.row_ends + (row.end - 1) / kEach, 1 << (row.end - 1) % kEach);
            }
        });
        const int count = std::min(stripe.count, walk.steps - rows);
        RUKH_UNROLL
        for (int u = 0; u < kEach; ++u) {
            const Acc product = values.of[u] * to_sum<Acc>(x.of[u]);
            walk.products[stripe.entry(u)] = stripe.entry(u) < count ? product : Acc{};
        }
        sync_warp();
        scan_products(walk);
        sync_warp();
        visit_rows(walk, count, [&](int number, Row row) {
            const Acc sum = row.begin < row.end ? walk.products[row.end - 1] : Acc{};
            if (walk.is_carried_in && number == 0) {
                *tiles.partial<Acc>(walk.batch, walk.tile, false) = sum;
            } else {
                finish<In>(problem, walk.batch, walk.at.row + number, 0, alpha, sum, beta);
            }
        });
        walk.at = {walk.at.row + rows, walk.at.entry + count};
        walk.steps -= rows + count;
        walk.entries -= count;
        walk.is_carried_in = walk.is_carried_in && rows == 0;
        sync_warp();
    }

    RUKH_DEVICE Several<In, kEach> gather(const Walk& walk, const EntryStripe& stripe) const {
        const SparseView& rows = problem.index.rows;
        const In* in = pointer<const In>(problem.in.data) + walk.batch * problem.in.batch_stride;
        const int64_t base = walk.column_base >= 0 ? walk.column_base : -rows.base;
        const auto by_columns = [&](const auto* columns) {
            Several<In, kEach> x;
            RUKH_UNROLL
            for (int u = 0; u < kEach; ++u) {
                x.of[u] = in[(base + columns[stripe.loaded(u)]) * problem.in.row_stride];
            }
            return x;
        };
        if (walk.column_base >= 0) {
            return by_columns(pointer<const uint16_t>(plan.narrow_columns) +
                              (stripe.first - walk.first_stored));
        }
        return visit_indices(rows.col, walk.batch, stripe.first, by_columns);
    }

    /// Gives a lane to each row that ends within the tile and the chunk's `count` entries, and
    /// returns how many there are. Their numbers count from the row in which the chunk begins.
    template <class Visit>
    RUKH_DEVICE int visit_rows(const Walk& walk, int count, Visit visit) const {
        const SparseView& rows = problem.index.rows;
        const int lane = lane_index();
        const int max_rows = smaller(rows.rows - walk.at.row, walk.steps);
        int ended = 0;
        int last_end = 0;
        RUKH_NO_UNROLL
        while (ended < max_rows) {
            const int number = ended + lane;
            const int64_t next =
                row_start(rows, walk.batch, walk.at.row + std::min(number + 1, max_rows));
            const int end = smaller(next - walk.at.entry, count + 1);
            const int end_before = shuffle(end, std::max(lane - 1, 0));
            const bool ends_here = number < max_rows && end <= count && end + number < walk.steps;
            if (ends_here) {
                visit(number, Row{lane > 0 ? end_before : last_end, end});
            }
            const int found = count_bits(ballot(ends_here));
            ended += found;
            if (found < lane_count()) {
                break;
            }
            last_end = shuffle(end, lane_count() - 1);
        }
        return ended;
    }

    /// Each lane adds up its own products. What it has left after its last row goes to the next
    /// lane in which a row ends, or to the next chunk.
    RUKH_DEVICE void scan_products(Walk& walk) const {
        const int lane = lane_index();
        Acc* own = walk.products + lane * kEach;
        const int ends = walk.row_ends[lane];
        walk.row_ends[lane] = 0;
        Several<Acc, kEach> products;
        RUKH_UNROLL
        for (int u = 0; u < kEach; ++u) {
            products.of[u] = own[u];
        }
        Acc left{};
        RUKH_UNROLL
        for (int u = 0; u < kEach; ++u) {
            left = left + products.of[u];
            if ((ends >> u & 1) != 0) {
                own[u] = left;
                left = {};
            }
        }
        // This has a bit for each lane up to this one in which a row ends.
        const uint64_t enders = ballot(ends != 0) & ~uint64_t{0} >> (63 - lane);
        RUKH_UNROLL
        for (int distance = 1; distance < lane_count(); distance *= 2) {
            const int source = std::max(lane - distance, 0);
            const Acc earlier = shuffle(left, source);
            if (lane >= distance && enders >> source >> 1 == 0) {
                left = earlier + left;
            }
        }
        if (enders == 0) {
            left = walk.carry + left;
        }
        const Acc before = shuffle(left, std::max(lane - 1, 0));
        if (ends != 0) {
            Acc& first_sum = own[first_bit(ends)];
            first_sum = (lane > 0 ? before : walk.carry) + first_sum;
        }
        walk.carry = shuffle(left, lane_count() - 1);
    }

    /// The row in which the tile ends goes to the fix-up, if the tile has any of its entries.
    RUKH_DEVICE void leave_last_row(const Walk& walk) const {
        const int64_t start = row_start(problem.index.rows, walk.batch, walk.at.row);
        const bool is_split = start < walk.at.entry;
        const bool carries_out = is_split && !walk.is_carried_in;
        if (is_split) {
            *tiles.partial<Acc>(walk.batch, walk.tile, carries_out) = walk.carry;
        }
        tiles.split_row(walk.batch, walk.tile) = carries_out ? walk.at.row : -1;
    }
};

namespace {

/// Tiles grow until each multiprocessor has only this many, which are then all resident.
constexpr int kTilesToFill = 32;

ProblemClass class_of_spmv(const SpmmProblem& problem) {
    return class_of(problem.group_count(), problem.max_entries(), 1);
}

/// Only f32 and f64 have all the variants. The largest sums take the fewest entries.
int entries_per_lane(const Queue& queue, const SpmmProblem& problem) {
    const rocsparse_datatype type = problem.in.type;
    if (type == rocsparse_datatype_f32_r || type == rocsparse_datatype_f64_r) {
        return queue.value_of(kSpmvEntries, class_of_spmv(problem));
    }
    return kSpmvEntryCounts[type == rocsparse_datatype_f64_c ? 1 : 0];
}

template <class In, class Acc, int kEach>
void launch_tiles(const Queue& queue, const SpmmProblem& problem, const Tiles& tiles) {
    const WarpTasks tasks{problem.out.batches, tiles.count};
    launch(queue, tasks.grid(queue),
           MergeSpmvKernel<In, Acc, kEach>{problem, tiles, planned_tiles(problem, tiles), tasks});
}

template <class In, class Acc>
void launch_type(const Queue& queue, const SpmmProblem& problem, const Tiles& tiles) {
    if constexpr (std::is_floating_point_v<In>) {
        const int entries = entries_per_lane(queue, problem);
        if (entries == kSpmvEntryCounts[1]) {
            return launch_tiles<In, Acc, kSpmvEntryCounts[1]>(queue, problem, tiles);
        }
        if (entries == kSpmvEntryCounts[2]) {
            return launch_tiles<In, Acc, kSpmvEntryCounts[2]>(queue, problem, tiles);
        }
    }
    launch_tiles<In, Acc, kSpmvEntryCounts[sizeof(In) > 8 ? 1 : 0]>(queue, problem, tiles);
}

/// However its first entry is aligned, a tile of this length has no further chunk.
int64_t tile_length(const Queue& queue, int64_t chunks, int entries) {
    return chunks * entries * queue.device.lanes - kChunkAlignment;
}

}  // namespace

Tiles spmv_tiles(const Queue& queue, const SpmmProblem& problem) {
    const int entries = entries_per_lane(queue, problem);
    const int64_t to_fill =
        divide_up(kTilesToFill * queue.device.multiprocessors, problem.out.batches);
    const int64_t share = divide_up(problem.path_length(), to_fill);
    const int64_t chunks =
        std::min<int64_t>(divide_up(share + kChunkAlignment, entries * queue.device.lanes),
                          queue.value_of(kSpmvChunks, class_of_spmv(problem)));
    return {problem, tile_length(queue, chunks, entries)};
}

int64_t max_spmv_tiles(const Queue& queue, const SpmmProblem& problem) {
    const int entries = *std::min_element(kSpmvEntryCounts.begin(), kSpmvEntryCounts.end());
    const int chunks = *std::min_element(kSpmvChunkCounts.begin(), kSpmvChunkCounts.end());
    const int64_t path = problem.path_length();
    const int64_t to_fill = kTilesToFill * queue.device.multiprocessors;
    return std::min(divide_up(path, tile_length(queue, 1, entries)),
                    std::max(divide_up(path, tile_length(queue, chunks, entries)), to_fill));
}

void merge_spmv(const Queue& queue, const SpmmProblem& problem, const Tiles& tiles) {
    if (planned_tiles(problem, tiles).narrow_columns) {
        queue.report("spmv.narrow_columns");
    }
    visit_product(problem.in.type, problem.acc_type,
                  [&]<class In, class Acc>() { launch_type<In, Acc>(queue, problem, tiles); });
}

}  // namespace rukh::gpu
