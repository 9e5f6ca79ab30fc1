// The inner loop of SpMM: for some sparse rows, the weighted sums of a strip of dense rows.
#pragma once

#include <cstdint>

#include "rocsparse/rocsparse-types.h"

namespace rukh::cpu {

/// Row r has the entries from `offsets[r] - offsets[0]` to the next row's.
struct CsrRows {
    int rows = 1;
    const int32_t* offsets;
    const int32_t* columns;
    int readable = 0;              ///< So many more columns and positions may be read.
    const void* values = nullptr;  ///< They have the accumulator's type.
    /// Row r's values begin at `starts[r] - starts[0]`. Null only with a permutation.
    const int32_t* starts = nullptr;
    /// If not null, the position of each entry's value. It needs can_gather(), and an input that is
    /// not one contiguous column.
    const int32_t* permutation = nullptr;
    bool prefetches_values = false;   ///< Gathered values miss the cache.
    bool prefetches_entries = false;  ///< The columns and values of an SpMV come from memory.
    /// If not null, for each entry a dense row to prefetch, or with `targets` a negative number.
    const int32_t* ahead = nullptr;
    /// If not null, each row's place in the target. It needs can_gather(), and both it and the
    /// starts are read ahead.
    const int32_t* targets = nullptr;
};

/// A strip of the dense input. Its rows are contiguous, and strides are in bytes.
struct Source {
    const char* data;
    int64_t stride;
    rocsparse_datatype type;
    int width;

    template <class T>
    const T* row(int64_t number) const {
        return reinterpret_cast<const T*>(data + number * stride);
    }
};

/// target = alpha * sums + beta * target, in the accumulator's type.
struct Target {
    char* data;
    int64_t stride = 0;
    double alpha = 1;
    double beta = 0;
    /// Writes past the caches. The rows must be whole, aligned cache lines, and the caller must
    /// flush.
    bool streams = false;
};

/// No strip's sums take more than this in a row.
inline constexpr int kMaxStripBytes = 1024;

/// Only the loops for these inputs take a permutation or targets.
inline bool can_gather(rocsparse_datatype in) {
    return in == rocsparse_datatype_f32_r || in == rocsparse_datatype_f64_r;
}

/// The widest strip whose sums fit in registers.
int widest_strip(rocsparse_datatype in, rocsparse_datatype acc);

/// The bits of a row's sums depend on that row only, except for one contiguous column.
void sum_rows(rocsparse_datatype acc, const CsrRows& block, const Source& source,
              const Target& target);

}  // namespace rukh::cpu
