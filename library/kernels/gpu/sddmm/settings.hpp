// What a tuning table can set in SDDMM's kernels.
#pragma once

#include "core/tuning_table.hpp"

namespace rukh::gpu {

/// The dot products that a group of lanes takes at once, and so the loads that each has in flight.
inline constexpr std::array kSddmmBatches{8, 4};
inline constexpr Setting kSddmmBatch{"sddmm.batch", kSddmmBatches};

/// The most entries that a warp takes after one search for its row.
inline constexpr std::array kSddmmRuns{256, 64, 128, 512};
inline constexpr Setting kSddmmRun{"sddmm.longest_run", kSddmmRuns};

/// The most rows of the output that a block multiplies on the matrix units. More rows share each
/// load of a dense operand, and take more registers and shared memory.
inline constexpr std::array kSddmmMatrixHeights{64, 32, 16};
inline constexpr Setting kSddmmMatrixRows{"sddmm.matrix_unit_rows", kSddmmMatrixHeights};

inline constexpr std::array kSddmmSettings{&kSddmmBatch, &kSddmmRun, &kSddmmMatrixRows};

}  // namespace rukh::gpu
