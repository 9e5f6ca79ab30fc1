#pragma once

#include <algorithm>

#include "core/datatypes.hpp"
#include "kernels/common/access.hpp"
#include "kernels/cpu/base/caches.hpp"
#include "kernels/cpu/base/in_order.hpp"
#include "kernels/cpu/base/pack.hpp"
#include "kernels/cpu/sddmm/dots.hpp"
#include "kernels/formats/cpu/entries.hpp"

namespace rukh::cpu {

/// Wide rows are taken in strips of at most this many bytes.
inline constexpr int64_t kStripBytes = 1024;

/// Supplies contiguous rows of one batch of a dense operand. A column-major one is packed, a few
/// rows at a time, into a tile that stays in the cache; that needs no buffer.
class RowSource {
public:
    RowSource(const DenseView& matrix, int64_t batch, int64_t strip, Prefetch if_uncached)
        : matrix_(matrix),
          size_(describe(matrix.type).size),
          data_(pointer<char>(matrix.data) + batch * matrix.batch_stride * size_),
          // An odd number of cache lines spreads the tile's rows over the cache's sets.
          tile_stride_(strip * size_ < 64 ? strip * size_ : round_up(strip * size_, 64) | 64),
          if_uncached_(if_uncached) {}

    /// How many of these entries one call of rows() can serve: all, or a multiple of kDotGroup.
    int reach(Indices index, int count) const {
        if (matrix_.has_contiguous_rows()) {
            return count;
        }
        const int capacity = tile_rows();
        while (count > capacity && span_of(index.relative, count).rows > capacity) {
            count = std::max<int>(capacity, round_up(count / 2, kDotGroup));
        }
        return count;
    }

    /// The `width` elements from column `first` on. Valid until the next call.
    DotRows rows(Indices indices, int count, int64_t first, int64_t width) {
        const int32_t* index = indices.relative;
        const char* data =
            data_ + (indices.origin * matrix_.row_stride + first * matrix_.col_stride) * size_;
        if (matrix_.has_contiguous_rows()) {
            return {data, matrix_.row_stride * size_, index, matrix_.conjugate,
                    prefetch_for(index, count)};
        }
        const int64_t stride = matrix_.col_stride * size_;
        const int padded = round_up(count, kDotGroup);
        const Span span = span_of(index, padded);
        if (span.rows <= tile_rows() && span.rows <= 4 * padded) {
            pack_rows({data + span.first * size_, stride, size_}, span.rows, width, tile_,
                      tile_stride_);
            return {&tile_[0] - span.first * tile_stride_, tile_stride_, index, matrix_.conjugate,
                    Prefetch::none};
        }
        gather_rows({data, stride, size_}, index, padded, width, tile_, tile_stride_);
        return {tile_, tile_stride_, kInOrder.data(), matrix_.conjugate, Prefetch::none};
    }

    /// The same for rows that follow each other, and that count from 0 in the result. It has no
    /// index. A tile holds 32 rows, at least.
    DotRows consecutive_rows(int64_t row, int64_t count, int64_t first, int64_t width) {
        const char* data = data_ + (row * matrix_.row_stride + first * matrix_.col_stride) * size_;
        if (matrix_.has_contiguous_rows()) {
            return {data, matrix_.row_stride * size_, nullptr, matrix_.conjugate, Prefetch::none};
        }
        pack_rows({data, matrix_.col_stride * size_, size_}, count, width, tile_, tile_stride_);
        return {tile_, tile_stride_, nullptr, matrix_.conjugate, Prefetch::none};
    }

private:
    static constexpr int64_t kTileBytes = 32 * (kStripBytes + 64);

    Prefetch prefetch_for(const int32_t* index, int count) const {
        const int64_t row_bytes = matrix_.cols * size_;
        if (!is_worth_prefetching(matrix_.rows, row_bytes)) {
            return Prefetch::none;
        }
        if (if_uncached_ != Prefetch::each_entry) {
            return if_uncached_;
        }
        return are_spread(index, std::min<int64_t>(count, tuning.sddmm_sample), matrix_.rows,
                          row_bytes)
                   ? Prefetch::each_entry
                   : Prefetch::none;
    }

    int tile_rows() const {
        return kTileBytes / tile_stride_ / kDotGroup * kDotGroup;
    }

    const DenseView& matrix_;
    int size_;
    const char* data_;
    int64_t tile_stride_;
    Prefetch if_uncached_;
    alignas(64) char tile_[kTileBytes];
};

}  // namespace rukh::cpu
