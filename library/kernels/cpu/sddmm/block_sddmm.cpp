#include "kernels/cpu/sddmm/block_sddmm.hpp"

#include "kernels/common/packing.hpp"
#include "kernels/cpu/base/epilogue.hpp"
#include "kernels/cpu/sddmm/block_dots.hpp"
#include "kernels/cpu/sddmm/row_source.hpp"
#include "kernels/cpu/spmm/block_rows.hpp"
#include "kernels/cpu/spmm/tile_product.hpp"

namespace rukh::cpu {
namespace {

static_assert(kMaxDotBlock * kMaxDotBlock <= EntryBlock::kCapacity);

/// Takes runs of blocks whose sums fit in one EntryBlock.
class BlockSampler {
public:
    BlockSampler(const SddmmProblem& problem, int64_t batch)
        : problem_(problem),
          batch_(batch),
          matrix_(batch_of(problem.out, batch)),
          strip_(std::min(problem.left.cols, kStripBytes / describe(matrix_.type).size)),
          left_(problem.left, batch, strip_, Prefetch::none) {}

    void sample(EntryRange rows) {
        const BlockShape& shape = matrix_.block;
        // A column-major left operand is packed, a tile of its rows at a time.
        const int64_t most_rows = problem_.left.has_contiguous_rows()
                                      ? EntryBlock::kCapacity / shape.rows
                                      : kMaxDotBlock / shape.rows;
        for (int64_t row = rows.begin; row < rows.end; row += most_rows) {
            for_each_block_run(matrix_, {row, std::min(row + most_rows, rows.end)},
                               EntryBlock::kCapacity / shape.size(),
                               [&](const BlockRun& run) { sample_run(run); });
        }
    }

private:
    void sample_run(const BlockRun& run) {
        const BlockShape& shape = matrix_.block;
        const int count = run.blocks.end - run.blocks.begin;
        if (count == 0) {
            return;
        }
        list_blocks(run);
        const int64_t k = problem_.left.cols;
        for (int64_t column = 0, width = 0; column < k; column += width) {
            width = next_strip(k - column, strip_, kMinBlockDotWidth);
            DotRows left =
                left_.consecutive_rows(run.rows.begin * shape.rows,
                                       (run.rows.end - run.rows.begin) * shape.rows, column, width);
            left.index = entries_.row_storage;
            const Source right = source_at(problem_.right, batch_, 0, column, width);
            block_dot_products(
                matrix_.type, shape, left,
                {right.data, right.stride, entries_.col_storage, false, Prefetch::none}, width,
                count, column > 0, sums_);
        }
        entries_.position = run.blocks.begin * shape.size();
        entries_.count = count * shape.size();
        update_values(problem_, batch_, entries_, sums_);
    }

    /// Notes each block's first dense rows. The left ones count from the run's first.
    void list_blocks(const BlockRun& run) {
        const BlockShape shape = matrix_.block;
        const int base = matrix_.base;
        BlockColumns columns(matrix_, run.blocks.begin);
        int64_t i = 0;
        for (int64_t row = run.rows.begin; row < run.rows.end; ++row) {
            for (const int64_t end = run.end_of(matrix_, row) - run.blocks.begin; i < end; ++i) {
                entries_.row_storage[i] = (row - run.rows.begin) * shape.rows;
                entries_.col_storage[i] = (columns.next() - base) * shape.cols;
            }
        }
    }

    const SddmmProblem& problem_;
    int64_t batch_;
    SparseView matrix_;
    int64_t strip_;
    RowSource left_;
    EntryBlock entries_;
    alignas(64) char sums_[EntryBlock::kCapacity * sizeof(double)];
};

}  // namespace

bool suits_block_sddmm(const SddmmProblem& problem) {
    const SparseView& out = problem.out;
    const auto [narrower, wider] = std::minmax(out.block.rows, out.block.cols);
    return out.nnz > 0 && out.has_row_offsets() && out.stored_cols() < INT32_MAX &&
           narrower >= kMinDotBlock && wider <= kMaxDotBlock && can_gather(out.type) &&
           problem.left.type == out.type && !problem.has_placed_values() &&
           problem.left.cols >= kMinBlockDotWidth &&
           (problem.right.has_contiguous_rows() || is_worth_packing(problem.right, out));
}

void block_sddmm(const Queue& queue, const SddmmProblem& problem) {
    const SparseView& out = problem.out;
    const double value_work = problem.left.cols + tuning.entry_overhead;
    for_each_block_rows(
        threads_for(queue, value_work * out.batches * out.slots()), out, out.batches, value_work,
        [&](int64_t batch, EntryRange rows) { BlockSampler(problem, batch).sample(rows); });
}

}  // namespace rukh::cpu
