// Each method splits the output into tasks for the threads of the call. No split changes a sum.
#include "kernels/cpu/spmm/scheduled_product.hpp"

#include <cstring>
#include <numeric>

#include "kernels/cpu/spmm/panel_sums.hpp"
#include "kernels/cpu/spmm/row_block_sums.hpp"
#include "kernels/cpu/spmm/tile_product.hpp"

namespace rukh::cpu {
namespace {

/// With a panel, a larger tile would leave too little of the stack that is promised to be enough.
constexpr int kTileRows = 224;
constexpr int kTileLines = 4;

static_assert(kTileLines >= Panels::kMaxLines && Panels::kMaxBytes >= OutputTile::kBytes);

/// A task keeps this on its stack.
struct TaskScratch {
    TaskScratch(const SpmmProblem& problem, StorePolicy policy, int64_t batch)
        : output(problem, policy, batch, tile, panel),
          values(pointer<const char>(problem.matrix.values) +
                 (problem.matrix.first_value(batch) + stored_values(problem.matrix, batch).begin) *
                     describe(problem.matrix.type).size),
          copy(static_cast<const char*>(copied_values(problem))),
          value_size(describe(problem.matrix.type).size) {}

    CsrRows block_of(const Segments& segments, int64_t first, int rows) const {
        const int32_t entry = segments.offsets[first];
        CsrRows block{.rows = rows,
                      .offsets = segments.offsets + first,
                      .columns = segments.columns + entry,
                      .readable = Schedule::kPadding,
                      .values = values};
        if (copy != nullptr) {
            block.starts = block.offsets;
            block.values = copy + entry * value_size;
        } else if (segments.starts != nullptr) {
            block.starts = segments.starts + first;
            block.values = values + block.starts[0] * value_size;
        } else {
            block.permutation = segments.permutation + entry;
        }
        return block;
    }

    alignas(64) char tile[kTileRows * kTileLines * 64];
    alignas(64) char panel[Panels::kMaxBytes];  ///< It later holds the transposed tile.
    OutputTile output;
    const char* values;
    const char* copy;  ///< If not null, the values in the schedule's order.
    int64_t value_size;
};

/// How whole rows are split. Strips are whole cache lines but for the last, which is at least one.
struct RowSplit {
    const int32_t* offsets;
    int64_t granule;  ///< Tasks begin at multiples of so many rows.
    int64_t max_rows;
    int64_t strip;
};

/// Calls `fill(scratch, region, source, target)` for each region, in tasks with equal shares of the
/// rows plus the entries.
template <class Fill>
void for_each_region(int threads, const SpmmProblem& problem, StorePolicy policy,
                     const RowSplit& split, Fill fill) {
    const DenseView& out = problem.out;
    const int64_t steps = split.offsets[out.rows] + out.rows;
    const double rounds = std::floor(1.0 * steps * out.cols / tuning.scheduled_task_work / threads);
    const int64_t tasks =
        threads * std::clamp<double>(rounds, 1, tuning.scheduled_tasks_per_thread);
    const auto first_row_of = [&](int64_t task) {
        const int64_t step = steps * task / tasks;
        const int64_t row =
            last_not_later(0, out.rows, [&](int64_t r) { return split.offsets[r] + r > step; });
        return std::min(round_up(row, split.granule), out.rows);
    };
    const int64_t line = 64 / describe(out.type).size;
    for_each_task(threads, out.batches * tasks, [&](int64_t i) {
        const int64_t batch = i / tasks;
        const int64_t end = first_row_of(i % tasks + 1);
        const TaskScratch scratch(problem, policy, batch);
        for (int64_t row = first_row_of(i % tasks); row < end; row += split.max_rows) {
            Region region{row, static_cast<int>(std::min(split.max_rows, end - row)), 0, 0};
            for (; region.column < out.cols; region.column += region.width) {
                region.width = next_strip(out.cols - region.column, split.strip, line);
                fill(scratch, region, source_at(problem.in, batch, 0, region.column, region.width),
                     scratch.output.target(region, region.width));
                scratch.output.store(region, region.width);
            }
        }
    });
}

void multiply_region(const SpmmProblem& problem, StorePolicy policy, const Panels& panels,
                     int64_t batch, const Region& region) {
    TaskScratch scratch(problem, policy, batch);
    const DenseView& in = problem.in;
    const int size = describe(in.type).size;
    const Panel panel{scratch.panel, static_cast<int>(divide_up(region.width * size, 64)), in.type};
    const int64_t row_bytes = panel.lines * 64;
    const int pitch = row_bytes / size;
    char* sums = scratch.output.target(region, pitch).data;
    std::memset(sums, 0, region.rows * row_bytes);
    if (!in.has_contiguous_rows() && region.width < pitch) {
        std::memset(panel.data, 0, panels.columns * row_bytes);
    }
    int64_t segment = region.row;
    for (int64_t first = 0; first < in.rows; first += panels.columns, segment += problem.out.rows) {
        const Source source = source_at(in, batch, first, region.column, region.width);
        const int count = std::min<int64_t>(panels.columns, in.rows - first);
        if (in.has_contiguous_rows()) {
            copy_panel(source, count, panel);
        } else {
            pack_rows({source.data, in.col_stride * size, size}, count, region.width, panel.data,
                      row_bytes);
        }
        add_panel_sums(scratch.block_of(panels.rows, segment, region.rows), panel, sums);
    }
    scratch.output.store(region, pitch);
}

}  // namespace

bool suits_schedules(const SpmmProblem& problem) {
    const rocsparse_datatype type = problem.in.type;
    return (type == rocsparse_datatype_f32_r || type == rocsparse_datatype_f64_r) &&
           problem.matrix.type == type && problem.out.type == type &&
           problem.out.cols * describe(type).size >= 64;
}

void multiply_reordered_rows(int threads, const SpmmProblem& problem, StorePolicy policy) {
    const auto& reordered = std::get<ReorderedRows>(method_of(problem));
    const int64_t strip = widest_strip(problem.in.type, problem.acc_type);
    const int64_t max_rows = strip < problem.out.cols ? tuning.reordered_strip_rows : kTileRows;
    const bool prefetches_values =
        are_values_worth_prefetching(problem.matrix.slots() * describe(problem.acc_type).size);
    const auto fill = [&](const TaskScratch& scratch, const Region& region, const Source& source,
                          Target target) {
        CsrRows block = scratch.block_of(reordered.rows, region.row, region.rows);
        block.targets = reordered.targets + region.row;
        block.prefetches_values = prefetches_values;
        block.ahead = reordered.ahead + block.offsets[0];
        target.data -= region.row * target.stride;
        sum_rows(problem.acc_type, block, source, target);
    };
    for_each_region(threads, problem, policy, {reordered.rows.offsets, 1, max_rows, strip}, fill);
}

void multiply_row_blocks(int threads, const SpmmProblem& problem, StorePolicy policy) {
    const auto& blocks = std::get<RowBlocks>(method_of(problem));
    const int64_t size = describe(problem.acc_type).size;
    const RowSplit by_rows{blocks.offsets, RowBlocks::kRows,
                           kTileRows * kTileLines * 64 / kMaxStripBytes, kMaxStripBytes / size};
    const RowSplit by_columns{blocks.offsets, 64 / size, kTileRows, kTileLines * 64 / size};
    const auto fill = [&](const TaskScratch& scratch, const Region& region, const Source& source,
                          const Target& target) {
        const RowBlocks::Block* first = blocks.blocks + region.row / RowBlocks::kRows;
        const int64_t entry = blocks.offsets[region.row];
        RowBlockRange range{region.rows, first, blocks.columns + first->first_column,
                            blocks.permutation + entry, scratch.values};
        if (scratch.copy != nullptr) {
            range.permutation = nullptr;
            range.values = scratch.copy + entry * size;
        }
        sum_row_blocks(range, source, target);
    };
    for_each_region(threads, problem, policy,
                    problem.out.has_contiguous_rows() ? by_rows : by_columns, fill);
}

/// Each task copies every panel, so it takes as many rows as the tile holds and the threads allow.
void multiply_panels(int threads, const SpmmProblem& problem, StorePolicy policy) {
    const auto& panels = std::get<Panels>(method_of(problem));
    const DenseView& out = problem.out;
    const int64_t size = describe(out.type).size;
    const int64_t lines = std::min(Panels::kMaxBytes / 64 / panels.columns, max_panel_lines());
    const int64_t strip = equal_strip(out.cols, lines * 64 / size, size);
    const int64_t strips = divide_up(out.cols, strip);
    const int64_t even_blocks = threads / std::gcd<int64_t>(threads, strips * out.batches);
    const int64_t wanted_blocks = round_up(divide_up(out.rows, kTileRows), even_blocks);
    const int64_t rows = std::max<int64_t>(round_up(divide_up(out.rows, wanted_blocks), 16), 32);
    const int64_t tasks = divide_up(out.rows, rows) * strips;
    for_each_task(threads, out.batches * tasks, [&](int64_t i) {
        const int64_t row = i % tasks / strips * rows;
        const int64_t column = i % strips * strip;
        multiply_region(problem, policy, panels, i / tasks,
                        {row, static_cast<int>(std::min(rows, out.rows - row)), column,
                         static_cast<int>(std::min(strip, out.cols - column))});
    });
}

}  // namespace rukh::cpu
