#include "kernels/cpu/spmm/tile_product.hpp"

namespace rukh::cpu {
namespace {

/// An input that is strided and was not packed is taken a column at a time.
int64_t strip_width(const SpmmProblem& problem) {
    if (!problem.in.has_contiguous_rows()) {
        return 1;
    }
    return equal_strip(problem.out.cols, widest_strip(problem.in.type, problem.acc_type),
                       describe(problem.acc_type).size);
}

/// A slice of one column has nothing to transpose.
StorePolicy policy_for_slice(StorePolicy policy, const DenseView& out) {
    const bool is_column = policy == StorePolicy::streamed_columns && out.has_contiguous_rows();
    return is_column ? StorePolicy::direct : policy;
}

int64_t transposed_bytes(const SpmmProblem& problem) {
    return problem.out.has_contiguous_rows() ? 0 : OutputTile::kBytes;
}

}  // namespace

Source source_at(const DenseView& in, int64_t batch, int64_t row, int64_t column, int width) {
    const int64_t size = describe(in.type).size;
    const int64_t at = batch * in.batch_stride + row * in.row_stride + column * in.col_stride;
    return {pointer<const char>(in.data) + at * size, in.row_stride * size, in.type, width};
}

TileProduct::TileProduct(const SpmmProblem& problem, StorePolicy policy, int64_t batch)
    : problem_(problem),
      batch_(batch),
      strip_(strip_width(problem)),
      value_bytes_(std::min(RowReader::bytes_needed(problem),
                            kScratchBytes - OutputTile::kBytes - transposed_bytes(problem))),
      tile_bytes_(kScratchBytes - value_bytes_ - transposed_bytes(problem)),
      output_(problem, policy_for_slice(policy, problem.out), batch,
              std::span(scratch_).first(tile_bytes_), scratch_ + tile_bytes_ + value_bytes_),
      reader_(problem, batch, std::span(scratch_).subspan(tile_bytes_, value_bytes_)) {}

void TileProduct::multiply_rows(int64_t row, int64_t end) {
    const int64_t most = std::min<int64_t>(RowReader::kMaxRows, output_.max_rows(strip_));
    while (row < end) {
        const int count = reader_.count_fitting(row, std::min(end, row + most));
        if (count > 0) {
            row += multiply_block(row, count);
        } else {
            multiply_long_row(row++);
        }
    }
}

/// Returns how many of the rows it took.
int TileProduct::multiply_block(int64_t row, int most) {
    const CsrRows block = with_prefetch(reader_.whole_rows(row, most));
    for (int64_t column = 0; column < problem_.out.cols; column += strip_) {
        const int width = std::min(strip_, problem_.out.cols - column);
        const Region region{row, block.rows, column, width};
        sum_rows(problem_.acc_type, block,
                 source_at(problem_.in, batch_, reader_.origin(), column, width),
                 output_.target(region, width));
        output_.store(region, width);
    }
    return block.rows;
}

void TileProduct::multiply_long_row(int64_t row) {
    for (int64_t column = 0; column < problem_.out.cols; column += strip_) {
        const int width = std::min(strip_, problem_.out.cols - column);
        sum_entries(reader_.offset(row), reader_.offset(row + 1), column, width, scratch_);
        output_.store_general({row, 1, column, width}, width);
    }
}

void TileProduct::sum_entries(int64_t first, int64_t end, char* sums) {
    for (int64_t column = 0; column < problem_.out.cols; column += strip_) {
        sum_entries(first, end, column, std::min(strip_, problem_.out.cols - column),
                    sums + column * describe(problem_.acc_type).size);
    }
}

void TileProduct::sum_entries(int64_t first, int64_t end, int64_t column, int width, char* sums) {
    int64_t next = first;
    do {
        const int64_t stop = std::min(end, next + reader_.capacity());
        const CsrRows block = with_prefetch(reader_.entries(next, stop));
        sum_rows(problem_.acc_type, block,
                 source_at(problem_.in, batch_, reader_.origin(), column, width),
                 {.data = sums, .beta = next > first ? 1.0 : 0.0});
        next = stop;
    } while (next < end);
}

/// Turns prefetching on if the block's dense rows are spread too widely for the nearer caches.
CsrRows TileProduct::with_prefetch(CsrRows block) const {
    const int64_t size = describe(problem_.in.type).size;
    const int64_t row_bytes = problem_.in.cols * size;
    const int count = block.offsets[block.rows] - block.offsets[0];
    block.prefetches_entries = problem_.matrix.slots() * (size + 4) > 2 * tuning.l3_bytes;
    if (strip_ == 1 || count < 8 || !is_worth_prefetching_early(problem_.in.rows, row_bytes)) {
        return block;
    }
    const int sample =
        std::min<int64_t>(count, block.rows > 1 ? tuning.spmm_sample : count) / 8 * 8;
    if (are_spread(block.columns, sample, problem_.in.rows, row_bytes)) {
        block.ahead = block.columns + std::min(block.readable, lookahead_for(strip_ * size));
    }
    return block;
}

}  // namespace rukh::cpu
