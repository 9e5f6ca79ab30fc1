// What a tuning table can set in SpMV's kernels.
#pragma once

#include "core/tuning_table.hpp"

namespace rukh::gpu {

/// The entries that a lane loads at once on the merge path, in f32 and f64. They are odd, so that
/// the lanes' shares begin in different banks of shared memory.
inline constexpr std::array kSpmvEntryCounts{7, 3, 11};
inline constexpr Setting kSpmvEntries{"spmv.entries_per_lane", kSpmvEntryCounts};

/// The most chunks that a warp takes after one search of the merge path.
inline constexpr std::array kSpmvChunkCounts{8, 4, 16, 32};
inline constexpr Setting kSpmvChunks{"spmv.chunks_per_tile", kSpmvChunkCounts};

/// In the formats that are read in place, a row of mean length gets a lane for so many values.
inline constexpr std::array kSpmvValueCounts{16, 8, 32};
inline constexpr Setting kSpmvValues{"spmv.values_per_lane", kSpmvValueCounts};

inline constexpr std::array kSpmvSettings{&kSpmvEntries, &kSpmvChunks, &kSpmvValues};

}  // namespace rukh::gpu
