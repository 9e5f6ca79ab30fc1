#include "kernels/cpu/spmm/block_product.hpp"

#include "kernels/cpu/spmm/block_rows.hpp"
#include "kernels/cpu/spmm/block_sums.hpp"
#include "kernels/cpu/spmm/tile_product.hpp"

namespace rukh::cpu {
namespace {

void multiply_block_rows(const SpmmProblem& problem, StorePolicy policy, int64_t batch,
                         EntryRange block_rows) {
    alignas(64) char tile[2 * OutputTile::kBytes];
    alignas(64) char transposed[OutputTile::kBytes];
    const OutputTile output(problem, policy, batch, tile, transposed);
    const SparseView matrix = batch_of(problem.matrix, batch);
    const int64_t size = describe(problem.acc_type).size;
    const int64_t cols = problem.out.cols;
    // An input that is strided and was not packed is taken a column at a time.
    const int64_t strip =
        problem.in.has_contiguous_rows() ? equal_strip(cols, kMaxStripBytes / size, size) : 1;
    const int64_t height = matrix.block.rows;
    const int64_t fitting = std::min<int64_t>(output.max_rows(strip), RowReader::kMaxRows);
    const int64_t end = block_rows.end * height;
    for (int64_t row = block_rows.begin * height, count = 0; row < end; row += count) {
        // A region is whole rows of blocks, or some lines of one that is higher than the tile.
        const int64_t line = row % height;
        const int64_t lines = std::min(fitting, height - line);
        count = height > fitting ? lines : std::min(fitting / height * height, end - row);
        const EntryRange rows{row / height, divide_up(row + count, height)};
        Region region{row, static_cast<int>(count), 0, 0};
        for (; region.column < cols; region.column += region.width) {
            region.width = std::min(strip, cols - region.column);
            sum_block_rows(matrix, problem.in.conjugate, rows, {line, line + lines},
                           source_at(problem.in, batch, 0, region.column, region.width),
                           output.target(region, region.width));
            output.store(region, region.width);
        }
    }
}

}  // namespace

void multiply_blocks(int threads, const SpmmProblem& problem, StorePolicy policy) {
    for_each_block_rows(threads, problem.matrix, problem.out.batches, problem.out.cols,
                        [&](int64_t batch, EntryRange block_rows) {
                            multiply_block_rows(problem, policy, batch, block_rows);
                        });
}

}  // namespace rukh::cpu
