// How the kernels for BSR read its indices and split their work.
#pragma once

#include <bit>
#include <cmath>

#include "kernels/common/merge_path.hpp"
#include "kernels/cpu/base/parallel.hpp"

namespace rukh::cpu {

/// The columns of a matrix that is_plain_bsr(), from some block on. Of a 64-bit index it reads the
/// lower half, so that the kernels need neither a branch nor a second form.
class BlockColumns {
public:
    BlockColumns(const SparseView& matrix, int64_t block)
        : step_(matrix.col.wide ? 2 : 1),
          next_(pointer<const int32_t>(matrix.col.data) + block * step_) {
        static_assert(std::endian::native == std::endian::little);
    }

    /// It counts from the matrix's base.
    int64_t next() {
        return *std::exchange(next_, next_ + step_);
    }

private:
    int64_t step_;
    const int32_t* next_;
};

/// Whole rows of blocks, or a part of one.
struct BlockRun {
    EntryRange rows;
    EntryRange blocks;
    bool continues_row;

    /// Where a row's blocks end, as far as they are in the run.
    int64_t end_of(const SparseView& matrix, int64_t row) const {
        return std::min(row_start(matrix, 0, row + 1), blocks.end);
    }
};

/// Calls `take(run)` for runs of at most `most` blocks. A longer row is taken in parts.
template <class Take>
void for_each_block_run(const SparseView& matrix, EntryRange rows, int64_t most, Take take) {
    for (int64_t row = rows.begin, end = 0; row < rows.end; row = end) {
        const int64_t first = row_start(matrix, 0, row);
        end = std::max(row_of_entry(matrix, 0, first + most, row, rows.end), row + 1);
        const int64_t last = row_start(matrix, 0, end);
        int64_t next = first;
        do {
            take(BlockRun{{row, end}, {next, std::min(next + most, last)}, next > first});
            next += most;
        } while (next < last);
    }
}

/// The length of the fewest equal parts, of at most `most`, that cover a count.
inline int equal_part(int64_t count, int most) {
    return static_cast<int>(divide_up(count, divide_up(count, most)));
}

/// Calls `take(batch, rows)` for whole rows of blocks, in tasks with equal shares of the blocks
/// plus the rows. A matrix with one batch serves all.
template <class Take>
void for_each_block_rows(int threads, const SparseView& matrix, int64_t batches, double value_work,
                         Take take) {
    const int64_t path = matrix.rows + matrix.nnz;
    const double work = value_work * path * matrix.block.size();
    const double rounds = std::floor(work / tuning.task_work / threads);
    const int64_t tasks =
        threads * std::clamp<double>(rounds, 1, tuning.scheduled_tasks_per_thread);
    const int64_t length = divide_up(path, tasks);
    for_each_task(threads, batches * tasks, [&](int64_t i) {
        const auto first_row = [&](int64_t task) {
            return task < tasks ? point_at(matrix, i / tasks, task * length, INT64_MAX).row
                                : matrix.rows;
        };
        take(i / tasks, EntryRange{first_row(i % tasks), first_row(i % tasks + 1)});
    });
}

}  // namespace rukh::cpu
