// What a tuning table can set in SpMM's kernels.
#pragma once

#include "core/tuning_table.hpp"

namespace rukh::gpu {

/// The 16-byte loads of dense rows that a lane has in flight, in f32 and f64. Fewer take
/// fewer registers, so that more warps are resident.
inline constexpr std::array kSpmmLoadCounts{8, 4};
inline constexpr Setting kSpmmLoads{"spmm.loads_in_flight", kSpmmLoadCounts};

/// The most steps of the merge path that a group of lanes walks in one tile.
inline constexpr std::array kSpmmPieces{64, 32, 128};
inline constexpr Setting kSpmmPiece{"spmm.longest_piece", kSpmmPieces};

/// The most rows of the output that a block multiplies on the matrix units. More rows share each
/// load of the dense input, and take more registers and shared memory.
inline constexpr std::array kSpmmMatrixHeights{64, 32, 16};
inline constexpr Setting kSpmmMatrixRows{"spmm.matrix_unit_rows", kSpmmMatrixHeights};

inline constexpr std::array kSpmmSettings{&kSpmmLoads, &kSpmmPiece, &kSpmmMatrixRows};

}  // namespace rukh::gpu
