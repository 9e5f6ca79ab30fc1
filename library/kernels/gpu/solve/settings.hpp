// What a tuning table can set in the solves and the factorisations.
#pragma once

#include "core/tuning_table.hpp"

namespace rukh::gpu {

/// The entries that a lane holds at once. With fewer, a row gets more lanes. The analysis reads it,
/// and knows no width.
inline constexpr std::array kSolveLaneEntryCounts{4, 2};
inline constexpr Setting kSolveLaneEntries{"solve.lane_entries", kSolveLaneEntryCounts};

/// The most right-hand sides that lie side by side in a warp.
inline constexpr std::array kSolveStrips{16, 8, 32};
inline constexpr Setting kSolveStrip{"solve.strip", kSolveStrips};

/// The longest row that a warp keeps in shared memory.
inline constexpr std::array kFactorStagedCounts{128, 256};
inline constexpr Setting kFactorStaged{"factorise.staged_entries", kFactorStagedCounts};

inline constexpr std::array kSolveSettings{&kSolveLaneEntries, &kSolveStrip, &kFactorStaged};

}  // namespace rukh::gpu
