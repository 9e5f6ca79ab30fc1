// The edge softmax and its gradient on a GPU. A warp takes one tile of the merge path, with its
// lanes across the entries. As in CSR-Adaptive (Greathouse and Daga, 2014), a row's length decides
// the way: short rows share a window and are read once, a longer one takes the online softmax
// (Milakov and Gimelshein, 2018), and a hub is split among tiles and finished by a second kernel.
#include <bit>

#include "kernels/gpu/attention/attention.hpp"
#include "kernels/gpu/attention/settings.hpp"
#include "kernels/gpu/attention/softmax_entries.hpp"

namespace rukh::gpu {

inline constexpr int kSoftmaxThreads = 128;
inline constexpr int kShortRun = std::ranges::min(kEdgeSoftmaxRuns);
/// A long run of doubles would not fit in the registers.
template <class Acc>
inline constexpr int kLongRun = sizeof(Acc) == 4 ? std::ranges::max(kEdgeSoftmaxRuns) : kShortRun;

/// The tiles, each of which has a warp for each slice of the heads.
struct SoftmaxTiles {
    EdgeSoftmaxProblem problem;
    Tiles tiles;
    Slots slots;
    int64_t slices;

    /// Calls `visit(tile, head)` with all lanes. A lane that has no head gets one after the last.
    template <class Visit>
    RUKH_DEVICE void for_each_tile(Visit visit) const {
        const int warps = kSoftmaxThreads / lane_count();
        for (int64_t warp = block_x() * warps + warp_index(); warp < tiles.count * slices;
             warp += grid_x() * warps) {
            visit(warp / slices, warp % slices * slots.width() + slots.place());
        }
    }

    /// A partial result begins with the entries that it is of. A total for each head follows.
    RUKH_DEVICE RowPart& part_of(int64_t tile, bool carries_out) const {
        return *tiles.partial<RowPart>(0, tile, carries_out);
    }

    template <class Total>
    RUKH_DEVICE Total& total_of(int64_t tile, bool carries_out, int64_t head) const {
        return reinterpret_cast<Total*>(&part_of(tile, carries_out) + 1)[head];
    }

    template <class Total>
    RUKH_DEVICE Total merged_over_slots(Total total) const {
        for (int distance = slots.width(); distance < lane_count(); distance *= 2) {
            total.merge(shuffle(total, lane_index() ^ distance));
        }
        return total;
    }
};

template <template <class, int> class Pass, class Acc, int kRun>
RUKH_DEVICE void finish_entries(const SoftmaxTiles& all, const RowPart& part, int64_t head,
                                const typename Pass<Acc, kRun>::Total& total) {
    RUKH_NO_UNROLL
    for (int64_t first = part.first; first < part.end; first += kRun * all.slots.count()) {
        const ScoreStripe<Acc, kRun> stripe(all.problem, all.slots, head, first, part.end);
        Pass<Acc, kRun> entries(all.problem, stripe);
        entries.finish(total);
        stripe.store(all.problem.out, entries.values);
    }
}

template <template <class, int> class Pass, class Acc, int kRun>
struct SoftmaxRows {
    using Entries = Pass<Acc, kRun>;
    using Total = typename Entries::Total;
    static constexpr int kThreads = kSoftmaxThreads;

    struct Shared {
        Acc values[kThreads * kRun];
        bool ends_row[kThreads * kRun];
    };

    SoftmaxTiles all;

    RUKH_DEVICE void operator()(Shared& shared) const {
        const int start = (thread_index() - lane_index()) * kRun;
        RowWindow<Acc, kRun> window(all.slots, shared.values + start, shared.ends_row + start);
        all.for_each_tile([&](int64_t tile, int64_t head) { take_tile(window, tile, head); });
    }

    /// A row belongs to the tile in which it begins, unless it is longer than a tile.
    RUKH_DEVICE void take_tile(RowWindow<Acc, kRun>& window, int64_t tile, int64_t head) const {
        const SparseView& rows = all.problem.index.rows;
        const int64_t length = all.tiles.length;
        const EntryRange stored = stored_entries(rows, 0);
        PathPoint at = TileTeam::whole_warp().find_point(rows, stored.begin, tile * length);
        const int64_t limit = smaller(at.entry + at.row + length, stored.end + rows.rows);
        if (all.tiles.partials && head == 0 && lane_index() == 0) {
            all.part_of(tile, false) = {};
            all.part_of(tile, true) = {};
        }
        for (int64_t begin = row_start(rows, 0, at.row); at.entry + at.row < limit;
             begin = at.entry) {
            const int64_t end = row_start(rows, 0, at.row + 1);
            const bool is_split = end - begin > length;
            if (at.entry > begin && !is_split) {
                at = {at.row + 1, end};
            } else if (end - begin > window.capacity()) {
                const RowPart part{at.row, at.entry, is_split ? smaller(end, limit - at.row) : end};
                const Total total = find_total(part, head);
                if (is_split) {
                    save_part(tile, at.entry == begin, head, part, total);
                } else {
                    finish_entries<Pass, Acc, kRun>(all, part, head, total);
                }
                at = {at.row + 1, end};
            } else {
                const PathPoint next = window.take_rows(rows, at, limit);
                finish_window(window, head, at.entry, next.entry);
                at = next;
            }
        }
    }

    RUKH_DEVICE void finish_window(const RowWindow<Acc, kRun>& window, int64_t head, int64_t first,
                                   int64_t end) const {
        if (first < end) {
            const ScoreStripe<Acc, kRun> stripe(all.problem, all.slots, head, first, end);
            Entries entries(all.problem, stripe);
            entries.finish(window);
            stripe.store(all.problem.out, entries.values);
        }
    }

    RUKH_DEVICE Total find_total(const RowPart& part, int64_t head) const {
        Total total = Total::none();
        RUKH_NO_UNROLL
        for (int64_t first = part.first; first < part.end; first += kRun * all.slots.count()) {
            const ScoreStripe<Acc, kRun> stripe(all.problem, all.slots, head, first, part.end);
            Entries(all.problem, stripe).add_to(total);
        }
        return all.merged_over_slots(total);
    }

    RUKH_DEVICE void save_part(int64_t tile, bool carries_out, int64_t head, const RowPart& part,
                               const Total& total) const {
        if (head == 0 && lane_index() == 0) {
            all.part_of(tile, carries_out) = part;
        }
        if (head < all.problem.heads && all.slots.own() == 0) {
            all.total_of<Total>(tile, carries_out, head) = total;
        }
    }
};

/// Each tile merges the totals of its hubs for itself, which saves a launch between the two.
template <template <class, int> class Pass, class Acc>
struct SoftmaxHubs {
    static constexpr int kRun = kShortRun;
    using Total = typename Pass<Acc, kRun>::Total;
    static constexpr int kThreads = kSoftmaxThreads;

    struct Shared {};

    SoftmaxTiles all;

    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        all.for_each_tile([&](int64_t tile, int64_t head) {
            RUKH_NO_UNROLL
            for (int side = 0; side < 2; ++side) {
                const RowPart part = all.part_of(tile, side == 1);
                if (part.first < part.end) {
                    finish_entries<Pass, Acc, kRun>(all, part, head, total_of_row(part.row, head));
                }
            }
        });
    }

    RUKH_DEVICE Total total_of_row(int64_t row, int64_t head) const {
        const SparseView& rows = all.problem.index.rows;
        const int64_t first =
            first_step(rows, 0, stored_entries(rows, 0).begin, row) / all.tiles.length;
        const int64_t last = head < all.problem.heads ? all.tiles.last_of(rows, 0, row) : -1;
        Total total = Total::none();
        for (int64_t tile = first + all.slots.own(); tile <= last; tile += all.slots.count()) {
            total.merge(all.total_of<Total>(tile, tile == first, head));
        }
        return all.merged_over_slots(total);
    }
};

namespace {

struct SoftmaxShape {
    SoftmaxShape(const Queue& queue, const EdgeSoftmaxProblem& problem) {
        const ProblemClass kind =
            class_of(problem.group_count(), problem.matrix.nnz, problem.heads);
        const int lanes = queue.device.lanes;
        const auto width = std::bit_ceil<unsigned>(std::min<int64_t>(problem.heads, lanes));
        slots = {std::countr_zero(width)};
        slices = divide_up(problem.heads, width);
        run = queue.value_of(kEdgeSoftmaxRun, kind);
        shortest_tile = queue.value_of(kEdgeSoftmaxWindows, kind) * run * (lanes >> slots.shift);
    }

    Slots slots{};
    int64_t slices;
    int run;
    int shortest_tile;  ///< It is at least a window, so a row that is split never fits in one.
};

/// Tiles grow with the root of the path. So the totals that a hub's tile reads are never many more
/// than its entries.
GroupScratch softmax_scratch(const EdgeSoftmaxProblem& problem, const SoftmaxShape& shape,
                             Address buffer) {
    constexpr double kShortestTile = 32;
    const double steps = problem.path_length();
    const double shortest = std::max(kShortestTile, std::sqrt(steps) / 4);
    const int64_t length = std::max<int64_t>(std::ceil(shortest), shape.shortest_tile);
    const int total_bytes = 2 * describe(accumulator_type_of(problem.type)).size;
    const int64_t bytes = checked_size("the buffer", problem.heads, total_bytes, sizeof(RowPart));
    const int64_t max_tiles = problem.matrix.nnz > kShortestTile ? std::ceil(steps / shortest) : 0;
    const TileBound bound = TileBound::of(max_tiles, bytes);
    return {problem, length, length, bytes, bound, row_index_scratch_size, buffer};
}

template <template <class, int> class Pass, class Acc>
void launch_pass(const Queue& queue, const SoftmaxTiles& all, int run) {
    const int warps = kSoftmaxThreads / queue.device.lanes;
    const Grid grid = grid_for(queue, divide_up(all.tiles.count * all.slices, warps), 1);
    if (run == kShortRun) {
        launch(queue, grid, SoftmaxRows<Pass, Acc, kShortRun>{all});
    } else {
        launch(queue, grid, SoftmaxRows<Pass, Acc, kLongRun<Acc>>{all});
    }
    if (all.tiles.partials) {
        launch(queue, grid, SoftmaxHubs<Pass, Acc>{all});
    }
}

}  // namespace

void select_edge_softmax(const Queue& /*queue*/, EdgeSoftmaxProblem& problem) {
    problem.has_backward = true;
}

int64_t edge_softmax_workspace_size(const Queue& queue, const EdgeSoftmaxProblem& problem) {
    return softmax_scratch(problem, SoftmaxShape(queue, problem), Address()).size;
}

void edge_softmax(const Queue& queue, const EdgeSoftmaxProblem& given, Address buffer) {
    queue.report(given.is_backward ? "edge_softmax.backward" : "edge_softmax.forward");
    const SoftmaxShape shape(queue, given);
    const GroupScratch scratch = softmax_scratch(given, shape, buffer);
    SoftmaxTiles all{given, scratch.tiles, shape.slots, shape.slices};
    all.problem.index = index_to_walk(queue, given, scratch);
    visit_real_accumulator(given.type, [&]<class Acc>() {
        if (given.is_backward) {
            launch_pass<GradientEntries, Acc>(queue, all, shape.run);
        } else {
            launch_pass<SoftmaxEntries, Acc>(queue, all, shape.run);
        }
    });
}

}  // namespace rukh::gpu
