#include "kernels/gpu/spmm/tile_plan.hpp"

#include <vector>

#include "kernels/gpu/spmm/warp_tasks.hpp"

namespace rukh::gpu {

/// Runs one step of the making of a plan, with a warp for each tile.
struct PlanTilesKernel {
    static constexpr int kThreads = WarpTasks::kThreads;

    struct Shared {};

    enum class Step { first_rows, column_bases, narrow_columns };

    SparseView rows;
    Tiles tiles;
    PlannedTiles plan;
    WarpTasks tasks;
    Step step;

    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        tasks.for_each([&](int64_t batch, int64_t number) {
            const bool searches = step == Step::first_rows;
            const WarpTile tile(rows, tiles, searches ? Address() : plan.first_rows, batch, number);
            if (step == Step::narrow_columns) {
                return narrow_columns(tile, pointer<const int64_t>(plan.column_bases)[number]);
            }
            const int64_t result = searches ? tile.begin.row : base_of(tile);
            if (lane_index() == 0) {
                pointer<int64_t>(searches ? plan.first_rows : plan.column_bases)[number] = result;
            }
        });
    }

    RUKH_DEVICE int64_t column_of(const WarpTile& tile, int entry) const {
        return read(rows.col, 0, tile.begin.entry + entry) - rows.base;
    }

    RUKH_DEVICE int64_t base_of(const WarpTile& tile) const {
        int64_t low = rows.cols;
        int64_t high = -1;
        for (int entry = lane_index(); entry < tile.entries; entry += lane_count()) {
            const int64_t column = column_of(tile, entry);
            low = std::min(low, column);
            high = std::max(high, column);
        }
        low = min_of_lanes(low, 1);
        const bool is_too_wide = any_lane(high > low && high - low > UINT16_MAX);
        return is_too_wide || tile.entries == 0 ? -1 : low;
    }

    RUKH_DEVICE void narrow_columns(const WarpTile& tile, int64_t base) const {
        uint16_t* to =
            pointer<uint16_t>(plan.narrow_columns) + (tile.begin.entry - tile.first_stored);
        for (int entry = lane_index(); entry < tile.entries && base >= 0; entry += lane_count()) {
            to[entry] = static_cast<uint16_t>(column_of(tile, entry) - base);
        }
    }
};

namespace {

struct TilePlan : Plan {
    int64_t length = 0;
    PlannedTiles arrays;
};

/// It waits for the stream.
int64_t count_narrow_tiles(const _rocsparse_handle& handle, Address column_bases, int64_t tiles) {
    std::vector<int64_t> bases(tiles);
    handle.memory->copy(Address(bases.data()), column_bases, tiles * sizeof(int64_t),
                        handle.queue.stream);
    handle.memory->synchronize(handle.queue.stream);
    return tiles - std::count(bases.begin(), bases.end(), -1);
}

}  // namespace

std::shared_ptr<const Plan> plan_tiles(const _rocsparse_handle& handle, const SpmmProblem& problem,
                                       const Tiles& tiles, bool narrows_columns) {
    const SparseView& rows = problem.index.rows;
    if (rows.row.batch_stride != 0 || rows.col.batch_stride != 0) {
        return nullptr;
    }
    auto plan = std::make_shared<TilePlan>();
    plan->length = tiles.length;
    PlannedTiles& arrays = plan->arrays;
    using Step = PlanTilesKernel::Step;
    const auto run = [&](Step step, int64_t count) {
        const WarpTasks tasks{1, count};
        launch(handle.queue, tasks.grid(handle.queue),
               PlanTilesKernel{rows, tiles, arrays, tasks, step});
        plan->note_use(handle.queue.stream);
    };
    arrays.first_rows = plan->allocate(handle, (tiles.count + 1) * sizeof(int64_t));
    run(Step::first_rows, tiles.count + 1);
    if (!narrows_columns) {
        return plan;
    }
    arrays.column_bases = plan->allocate(handle, tiles.count * sizeof(int64_t));
    run(Step::column_bases, tiles.count);
    // The copy has a place for every entry, so it must serve a good part of them.
    if (4 * count_narrow_tiles(handle, arrays.column_bases, tiles.count) >= tiles.count) {
        arrays.narrow_columns = plan->allocate(handle, problem.max_entries() * sizeof(uint16_t));
        run(Step::narrow_columns, tiles.count);
    }
    return plan;
}

PlannedTiles planned_tiles(const SpmmProblem& problem, const Tiles& tiles) {
    const auto* plan = static_cast<const TilePlan*>(problem.plan);
    return plan != nullptr && plan->length == tiles.length ? plan->arrays : PlannedTiles{};
}

}  // namespace rukh::gpu
