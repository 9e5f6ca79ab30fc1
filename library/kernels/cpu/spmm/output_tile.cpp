#include "kernels/cpu/spmm/output_tile.hpp"

#include <hwy/cache_control.h>

#include <bit>

#include "kernels/common/product.hpp"
#include "kernels/cpu/base/caches.hpp"

namespace rukh::cpu {
namespace {

/// Streaming pays when the caches cannot hold the operands.
bool is_worth_streaming(const SpmmProblem& problem) {
    const DenseView& in = problem.in;
    const DenseView& out = problem.out;
    const int64_t size = describe(out.type).size;
    const int64_t out_bytes = out.batches * out.rows * out.cols * size;
    const int64_t in_bytes = in.batches * in.rows * in.cols * describe(in.type).size;
    // Columns are more streams than the processor prefetches, so a much smaller one pays.
    const int64_t most = out.has_contiguous_rows() ? tuning.l3_bytes : tuning.l3_bytes / 4;
    return out_bytes + std::min(in_bytes, 3 * out_bytes) > most;
}

bool has_whole_lines(const DenseView& out) {
    return out.data.gap_to(64) == 0 &&
           (out.cols | out.row_stride | out.batch_stride) * describe(out.type).size % 64 == 0;
}

}  // namespace

StorePolicy choose_store_policy(const SpmmProblem& problem) {
    const DenseView& out = problem.out;
    const auto beta = real_value(problem.beta);
    if (!real_value(problem.alpha) || !beta || out.type != problem.acc_type ||
        problem.in.conjugate || problem.bias) {
        return StorePolicy::general;
    }
    const bool streams = *beta == 0 && out.cols > 1 && is_worth_streaming(problem);
    if (!out.has_contiguous_rows()) {
        return streams ? StorePolicy::streamed_columns : StorePolicy::general;
    }
    return streams && has_whole_lines(out) ? StorePolicy::streamed_rows : StorePolicy::direct;
}

void copy_bias(const SpmmProblem& problem, int64_t batch, EntryRange rows, EntryRange columns) {
    if (!problem.bias || real_value(problem.beta) == 0) {
        return;
    }
    const DenseView& out = problem.out;
    const int64_t size = describe(out.type).size;
    for (int64_t column = columns.begin; column < columns.end; ++column) {
        std::memcpy(pointer<char>(out.data) + out_position(out, batch, rows.begin, column) * size,
                    pointer<const char>(problem.bias) + rows.begin * size,
                    (rows.end - rows.begin) * size);
    }
}

OutputTile::OutputTile(const SpmmProblem& problem, StorePolicy policy, int64_t batch,
                       std::span<char> tile, char* transposed)
    : problem_(problem),
      policy_(policy),
      batch_(batch),
      sum_size_(describe(problem.acc_type).size),
      out_size_(describe(problem.out.type).size),
      tile_(tile),
      transposed_(transposed) {
    if (policy != StorePolicy::general) {
        alpha_ = real_value(problem.alpha).value_or(1);
        beta_ = real_value(problem.beta).value_or(0);
    }
}

OutputTile::~OutputTile() {
    if (policy_ == StorePolicy::streamed_rows || policy_ == StorePolicy::streamed_columns) {
        hwy::FlushStream();
    }
}

int64_t OutputTile::max_rows(int64_t width) const {
    // Long runs matter more to streamed columns than the first-level cache does.
    const int64_t bytes = policy_ == StorePolicy::streamed_columns ? std::ssize(tile_) : kBytes;
    // Sixteen rows fill whole cache lines of a column-major output.
    return uses_tile(policy_) ? bytes / (width * sum_size_) / 16 * 16 : INT32_MAX;
}

Target OutputTile::target(const Region& region, int pitch) const {
    if (!uses_tile(policy_)) {
        return {out_at(region.row, region.column), problem_.out.row_stride * out_size_, alpha_,
                beta_, policy_ == StorePolicy::streamed_rows};
    }
    prefetch_columns(region);
    return {tile_.data(), pitch * sum_size_, alpha_, beta_, false};
}

/// Calls `take(column, count)` for the columns that it has just transposed into the second tile.
template <class Take>
void OutputTile::transpose(const Region& region, int pitch, Take take) const {
    const int together = std::bit_floor<uint64_t>(kBytes / (region.rows * sum_size_));
    for (int first = 0; first < region.width; first += together) {
        const int count = std::min(together, region.width - first);
        const Columns from{&tile_[first * sum_size_], pitch * sum_size_,
                           static_cast<int>(sum_size_)};
        pack_rows(from, count, region.rows, transposed_, region.rows * sum_size_);
        take(region.column + first, count);
    }
}

void OutputTile::store(const Region& region, int pitch) const {
    if (policy_ == StorePolicy::streamed_columns) {
        const int64_t column_bytes = problem_.out.col_stride * out_size_;
        const int64_t bytes = region.rows * out_size_;
        transpose(region, pitch, [&](int64_t column, int count) {
            stream_lines({out_at(region.row, column), column_bytes}, {transposed_, bytes}, count,
                         bytes);
        });
    } else if (policy_ == StorePolicy::general) {
        store_general(region, pitch);
    }
}

void OutputTile::store_general(const Region& region, int pitch) const {
    const DenseView& out = problem_.out;
    if (problem_.in.conjugate) {
        conjugate_all(problem_.acc_type, tile_.data(), region.rows * pitch);
    }
    const EntryRange rows{region.row, region.row + region.rows};
    if (out.has_contiguous_rows()) {
        copy_bias(problem_, batch_, rows, {region.column, region.column + region.width});
        update_lines(out.type, {out_at(region.row, region.column), out.row_stride * out_size_},
                     {tile_.data(), pitch * sum_size_}, region.rows, region.width, problem_.alpha,
                     problem_.beta);
        return;
    }
    transpose(region, pitch, [&](int64_t column, int count) {
        copy_bias(problem_, batch_, rows, {column, column + count});
        update_lines(out.type, {out_at(region.row, column), out.col_stride * out_size_},
                     {transposed_, region.rows * sum_size_}, count, region.rows, problem_.alpha,
                     problem_.beta);
    });
}

char* OutputTile::out_at(int64_t row, int64_t column) const {
    const DenseView& out = problem_.out;
    return pointer<char>(out.data) + out_position(out, batch_, row, column) * out_size_;
}

/// There are more columns than the processor's prefetcher has streams. Of a streamed run, only the
/// two ends are fetched.
void OutputTile::prefetch_columns(const Region& region) const {
    if (problem_.out.has_contiguous_rows()) {
        return;
    }
    const int64_t bytes = region.rows * out_size_;
    const int64_t step = policy_ == StorePolicy::streamed_columns ? bytes : 64;
    for (int j = 0; j < region.width; ++j) {
        const char* first = out_at(region.row, region.column + j);
        for (int64_t byte = 0; byte < bytes; byte += step) {
            __builtin_prefetch(first + byte, 1, 2);
        }
        __builtin_prefetch(first + bytes - 1, 1, 2);
    }
}

}  // namespace rukh::cpu
