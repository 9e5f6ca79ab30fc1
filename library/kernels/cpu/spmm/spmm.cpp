// SpMM on the CPU. Without a schedule it follows Merrill and Garland's merge path (2016): an index
// by rows is split into tiles of equal work, and a fix-up adds the partial sums of split rows.
#include "kernels/cpu/spmm/spmm.hpp"

#include <bit>

#include "core/block_kernels.hpp"
#include "core/row_index.hpp"
#include "kernels/common/packing.hpp"
#include "kernels/cpu/base/fingerprint.hpp"
#include "kernels/cpu/base/parallel.hpp"
#include "kernels/cpu/plan/row_index.hpp"
#include "kernels/cpu/spmm/block_product.hpp"
#include "kernels/cpu/spmm/scheduled_product.hpp"
#include "kernels/cpu/spmm/slices.hpp"
#include "kernels/cpu/spmm/tile_product.hpp"
#include "kernels/cpu/spmv/block_spmv.hpp"
#include "kernels/cpu/spmv/direct_spmv.hpp"
#include "kernels/cpu/spmv/scatter.hpp"
#include "kernels/cpu/spmv/sell_spmv.hpp"

namespace rukh::cpu {
namespace {

enum class SpmmKernel {
    scale,
    merge_path,
    reordered_rows,
    row_blocks,
    panels,
    blocks,
    vector_merge_path,
    vector_slices,
    vector_blocks,
    vector_scatter,
    vector_direct
};

constexpr std::array kKernelNames{"spmm.scale",      "spmm.merge_path", "spmm.reordered_rows",
                                  "spmm.row_blocks", "spmm.panels",     "spmm.blocks",
                                  "spmv.merge_path", "spmv.slices",     "spmv.blocks",
                                  "spmv.scatter",    "spmv.direct"};

struct Choice {
    SpmmKernel kernel;
    StorePolicy policy = StorePolicy::direct;
};

/// The kernels for vectors that need no index. The product must have entries.
std::optional<SpmmKernel> choose_without_index(const SpmmProblem& problem) {
    if (!is_plain_spmv(problem)) {
        return std::nullopt;
    }
    if (suits_block_kernels(problem)) {
        return SpmmKernel::vector_blocks;
    }
    if (has_sell_matrix(problem)) {
        return SpmmKernel::vector_slices;
    }
    if (is_scattered_spmv(problem)) {
        return SpmmKernel::vector_scatter;
    }
    return is_direct_spmv(problem) ? std::optional(SpmmKernel::vector_direct) : std::nullopt;
}

/// A schedule was tuned for other operands perhaps, and is ignored if it does not fit these.
Choice choose_kernel(const SpmmProblem& problem) {
    if (!problem.has_entries() || real_value(problem.alpha) == 0) {
        return {SpmmKernel::scale};
    }
    if (const std::optional<SpmmKernel> kernel = choose_without_index(problem)) {
        return {*kernel};
    }
    const StorePolicy policy = choose_store_policy(problem);
    if (suits_block_kernels(problem)) {
        return {SpmmKernel::blocks, policy};
    }
    if (problem.out.cols == 1 && problem.in.row_stride == 1) {
        return {SpmmKernel::vector_merge_path, policy};
    }
    if (problem.plan == nullptr || !suits_schedules(problem) ||
        std::holds_alternative<SellMatrix>(method_of(problem))) {
        return {SpmmKernel::merge_path, policy};
    }
    const Method& method = method_of(problem);
    if (std::holds_alternative<Panels>(method)) {
        // With one cache line to a row, the passes over the sums cost more than a panel saves.
        if (problem.out.cols <= line_width(problem)) {
            return {SpmmKernel::merge_path, policy};
        }
        const bool streams =
            policy == StorePolicy::streamed_columns && real_value(problem.alpha) == 1;
        return {SpmmKernel::panels, streams ? policy : StorePolicy::general};
    }
    if (!problem.in.has_contiguous_rows() && !is_worth_packing(problem.in, problem.matrix)) {
        return {SpmmKernel::merge_path, policy};
    }
    if (std::holds_alternative<RowBlocks>(method)) {
        return {SpmmKernel::row_blocks, policy};
    }
    return {uses_tile(policy) ? SpmmKernel::merge_path : SpmmKernel::reordered_rows, policy};
}

void report(const Queue& queue, Choice choice) {
    queue.report(kKernelNames[static_cast<int>(choice.kernel)]);
    if (choice.policy == StorePolicy::streamed_rows) {
        queue.report("epilogue.streamed_rows");
    } else if (choice.policy == StorePolicy::streamed_columns) {
        queue.report("epilogue.streamed_columns");
    }
}

/// The tiles decide how a long row is summed, so they must not depend on the number of threads.
int64_t tile_count(const SpmmProblem& problem, int64_t path, int64_t max_tiles) {
    const int64_t step_work = problem.out.cols + tuning.step_overhead;
    const int64_t least = std::max(divide_up(tuning.task_work, step_work), tuning.min_spmm_tile);
    // An SpMV of short rows repays a second thread before it has a whole task's steps.
    const int64_t wanted = std::max<int64_t>(divide_up(path, least), 4 * path > least ? 2 : 1);
    // A power of two is shared evenly by the usual teams.
    const uint64_t tiles = std::min(wanted, max_tiles);
    return std::bit_floor(tiles + tiles / 2);
}

int64_t tile_length(const SpmmProblem& problem, int64_t path) {
    const int64_t by_columns =
        std::max(problem.out.rows / tuning.column_tile_rows, tuning.min_column_tiles);
    const int64_t max_tiles = problem.out.has_contiguous_rows()
                                  ? tuning.max_tiles
                                  : std::min(by_columns, tuning.max_tiles);
    return std::max<int64_t>(divide_up(path, tile_count(problem, path, max_tiles)), 1);
}

/// The buffer was sized before the entries were counted. Tiles that count ELL's padding would leave
/// all the work to the first few.
Tiles split_for_index(const SpmmProblem& problem, Tiles tiles) {
    const SparseView& rows = problem.index.rows;
    int64_t path = rows.rows;
    for (int64_t batch = 0; batch < rows.batches; ++batch) {
        const EntryRange entries = stored_entries(rows, batch);
        path = std::max(path, rows.rows + entries.end - entries.begin);
    }
    tiles.length = std::max(tile_length(problem, path), divide_up(path, tiles.count));
    tiles.count = divide_up(path, tiles.length);
    return tiles;
}

SpmmProblem slice_of(const SpmmProblem& problem, int64_t number) {
    const int64_t width = slice_width(problem);
    return columns_of(problem, number * width, width);
}

/// The regions that a slice needs. They are sized for the first, which is the widest.
struct SliceScratch {
    SliceScratch(const SpmmProblem& slice, Address buffer)
        : tiles(slice, tile_length(slice, slice.path_length())) {
        Workspace workspace(buffer);
        if (is_worth_packing(slice.in, slice.matrix)) {
            packed = workspace.take(slice.in.batches * slice.in.rows * slice.in.cols,
                                    describe(slice.in.type).size);
        }
        if (slice.max_entries() > tuning.long_row) {
            const int64_t partial_bytes = slice.out.cols * describe(slice.acc_type).size;
            const int64_t max_tiles = tile_count(slice, slice.path_length(), tuning.max_tiles);
            tiles.reserve_partials(workspace, slice.out.batches, partial_bytes,
                                   TileBound::of(max_tiles, partial_bytes));
        }
        size = workspace.size();
    }

    Address packed;
    Tiles tiles;
    int64_t size = 0;
};

/// The scratch for slices that run side by side. It serves whichever width slice_width() chooses,
/// so that it never shrinks as the problem grows.
int64_t bytes_for_slices(const SpmmProblem& problem) {
    if (problem.out.has_contiguous_rows()) {
        return SliceScratch(problem, Address()).size;
    }
    int64_t bytes = 0;
    for (int lines = 1; lines <= tuning.max_slice_lines; ++lines) {
        const int64_t width = lines * line_width(problem);
        const int64_t one = SliceScratch(columns_of(problem, 0, width), Address()).size;
        const int64_t count = std::max<int64_t>(problem.out.cols / width, 1);
        const int64_t two = checked_size("the buffer", std::min<int64_t>(count, 2), one);
        const auto all =
            static_cast<int64_t>(std::min<double>(1.0 * count * one, tuning.max_slice_scratch));
        bytes = std::max({bytes, two, all});
    }
    return bytes;
}

/// The regions of the buffer, which do not depend on the number of threads.
struct Scratch {
    Scratch(const SpmmProblem& problem, Workspace& workspace)
        : slice_size(SliceScratch(slice_of(problem, 0), Address()).size) {
        const int64_t bytes = bytes_for_slices(problem);
        max_slices = slice_size > 0 ? bytes / slice_size : INT64_MAX;
        slices = workspace.take(bytes, 1);
        if (!suits_block_kernels(problem) && (!problem.has_index() || problem.checks_index)) {
            index = lay_out_row_index(problem, workspace);
            index_scratch = workspace.take(row_index_scratch_size(problem), 1);
        }
    }

    int64_t slice_size;
    int64_t max_slices = 0;
    Address slices;
    RowIndex index{};
    Address index_scratch;
};

/// This is never inlined, so that its tiles do not share the stack with those of a schedule.
[[gnu::noinline]] void multiply_tile(const SpmmProblem& problem, StorePolicy policy,
                                     const Tiles& tiles, int64_t batch, int64_t tile) {
    const TileRows rows(problem.index.rows, tiles, batch, tile,
                        tiles.partials ? tuning.long_row : INT64_MAX);
    TileProduct product(problem, policy, batch);
    if (rows.carry_in.row >= 0) {
        product.sum_entries(rows.carry_in.first, rows.carry_in.end,
                            tiles.partial<char>(batch, tile, false));
    }
    product.multiply_rows(rows.first, rows.end);
    if (rows.carry_out.row >= 0) {
        product.sum_entries(rows.carry_out.first, rows.carry_out.end,
                            tiles.partial<char>(batch, tile, true));
    }
    if (tiles.partials) {
        tiles.split_row(batch, tile) = rows.carry_out.row;
    }
}

void fix_up_split_rows(const SpmmProblem& problem, const Tiles& tiles) {
    visit_product(problem.in.type, problem.acc_type, [&]<class In, class Acc>() {
        for (int64_t batch = 0; batch < problem.out.batches; ++batch) {
            for (int64_t tile = 0; tile < tiles.count; ++tile) {
                const int64_t row = tiles.split_row(batch, tile);
                const int64_t columns = row >= 0 ? problem.out.cols : 0;
                copy_bias(problem, batch, {row, row + 1}, {0, columns});
                for (int64_t column = 0; column < columns; ++column) {
                    fix_up_split_row<In, Acc>(problem, tiles, batch, tile, column);
                }
            }
        }
    });
}

double work_of(const SpmmProblem& problem) {
    const double steps = 1.0 * problem.path_length() * (problem.out.cols + 4);
    return problem.out.batches * (steps + 1.0 * tuning.row_overhead * problem.out.rows);
}

void multiply_slice(const Queue& queue, SpmmProblem slice, Choice choice,
                    const SliceScratch& scratch) {
    if (scratch.packed && !slice.in.has_contiguous_rows()) {
        slice.in = pack(queue, slice.in, scratch.packed);
    }
    const int threads = threads_for(queue, work_of(slice));
    if (choice.kernel == SpmmKernel::blocks) {
        return multiply_blocks(threads, slice, choice.policy);
    }
    // The last slice may be too narrow for a schedule.
    if (choice.kernel != SpmmKernel::merge_path && suits_schedules(slice)) {
        const bool has_blocks = choice.kernel == SpmmKernel::row_blocks;
        return (has_blocks ? multiply_row_blocks : multiply_reordered_rows)(threads, slice,
                                                                            choice.policy);
    }
    const Tiles tiles = split_for_index(slice, scratch.tiles);
    for_each_task(threads, slice.out.batches * tiles.count, [&](int64_t i) {
        multiply_tile(slice, choice.policy, tiles, i / tiles.count, i % tiles.count);
    });
    if (tiles.partials) {
        fix_up_split_rows(slice, tiles);
    }
}

/// Reading what another core has just packed is slow. So each thread takes whole slices, as far as
/// they go round, and the team shares only those that are left.
void multiply_slices(const Queue& queue, const SpmmProblem& problem, Choice choice,
                     const Scratch& scratch) {
    const int64_t width = slice_width(problem);
    if (width >= problem.out.cols) {
        multiply_slice(queue, problem, choice, SliceScratch(problem, scratch.slices));
        return;
    }
    const int threads = threads_for(queue, work_of(problem));
    const int64_t rounds = threads <= scratch.max_slices ? problem.out.cols / width / threads : 0;
    const auto multiply = [&](const Queue& team, int64_t slice, int64_t region) {
        multiply_slice(
            team, slice_of(problem, slice), choice,
            SliceScratch(slice_of(problem, 0), scratch.slices + region * scratch.slice_size));
    };
    Queue alone = queue.without_report();
    alone.threads = 1;
    for_each_task(threads, rounds > 0 ? threads : 0, [&](int64_t thread) {
        for (int64_t round = 0; round < rounds; ++round) {
            multiply(alone, thread * rounds + round, thread);
        }
    });
    for (int64_t slice = rounds * threads; slice * width < problem.out.cols; ++slice) {
        multiply(queue, slice, 0);
    }
}

void apply_beta(const Queue& queue, const SpmmProblem& problem) {
    for (int64_t batch = 0; problem.bias && batch < problem.out.batches; ++batch) {
        copy_bias(problem, batch, {0, problem.out.rows}, {0, problem.out.cols});
    }
    if (real_value(problem.beta) != 1) {
        scale(queue, problem.out, problem.beta);
    }
}

/// An index that may be stale costs one more reading of the matrix's own indices.
bool has_fresh_index(const Queue& queue, const SpmmProblem& problem) {
    return problem.has_index() &&
           (!problem.checks_index ||
            fingerprint_of(queue, {problem.matrix, problem.entry_ids}) == problem.fingerprint);
}

void multiply_by_rows(const Queue& queue, SpmmProblem problem, Choice choice, Address buffer) {
    Workspace workspace(buffer);
    const Scratch scratch(problem, workspace);
    if (choice.kernel != SpmmKernel::blocks && !has_fresh_index(queue, problem)) {
        problem.index = build_row_index(queue, problem, scratch.index, scratch.index_scratch);
    }
    multiply_slices(queue, problem, choice, scratch);
}

}  // namespace

int64_t spmm_workspace_size(const Queue& /*queue*/, const SpmmProblem& problem) {
    if (!problem.has_product()) {
        return 0;
    }
    const std::optional<SpmmKernel> kernel = choose_without_index(problem);
    const bool may_scatter = kernel == SpmmKernel::vector_scatter;
    if (kernel && !may_scatter) {
        return kernel == SpmmKernel::vector_slices ? sell_spmv_workspace_size(problem) : 0;
    }
    Workspace workspace;
    const Scratch unused(problem, workspace);
    return std::max(workspace.size(), may_scatter ? scatter_workspace_size(problem) : 0);
}

void spmm(const Queue& queue, const SpmmProblem& problem, Address buffer) {
    Choice choice = choose_kernel(problem);
    // Only a reading of its columns shows whether a matrix can be scattered.
    if (choice.kernel == SpmmKernel::vector_scatter && !try_scatter_spmv(queue, problem, buffer)) {
        choice = {SpmmKernel::vector_merge_path, choose_store_policy(problem)};
    }
    report(queue, choice);
    switch (choice.kernel) {
    case SpmmKernel::scale:
        return apply_beta(queue, problem);
    case SpmmKernel::vector_slices:
        return sell_spmv(queue, problem, buffer);
    case SpmmKernel::vector_blocks:
        return block_spmv(queue, problem);
    case SpmmKernel::vector_scatter:
        return;
    case SpmmKernel::vector_direct:
        apply_beta(queue, problem);
        return add_direct_spmv(queue, problem);
    case SpmmKernel::panels:
        return multiply_panels(threads_for(queue, work_of(problem)), problem, choice.policy);
    case SpmmKernel::vector_merge_path:
    case SpmmKernel::merge_path:
    case SpmmKernel::blocks:
    case SpmmKernel::reordered_rows:
    case SpmmKernel::row_blocks:
        return multiply_by_rows(queue, problem, choice, buffer);
    }
}

}  // namespace rukh::cpu
