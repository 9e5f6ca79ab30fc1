// What a tuning table can set in the kernels of gspmm and gsddmm.
#pragma once

#include "core/tuning_table.hpp"

namespace rukh::gpu {

/// The entries whose features a lane loads at once, in a sum of scaled messages of f32.
inline constexpr std::array kGspmmBatches{8, 4};
inline constexpr Setting kGspmmBatch{"gspmm.batch", kGspmmBatches};

/// The fewest steps of the merge path that a warp takes after one search.
inline constexpr std::array kGspmmShortestTiles{64, 32, 128, 512};
inline constexpr Setting kGspmmShortestTile{"gspmm.shortest_tile", kGspmmShortestTiles};

/// How many times the tiles of a large graph fill the device.
inline constexpr std::array kGspmmWaveCounts{4, 1, 2, 8};
inline constexpr Setting kGspmmWaves{"gspmm.waves", kGspmmWaveCounts};

/// The entries whose operands a lane loads at once, for a bare operator on f32.
inline constexpr std::array kGsddmmBatches{4, 2};
inline constexpr Setting kGsddmmBatch{"gsddmm.batch", kGsddmmBatches};

/// The fewest batches that a group of lanes takes after its warp has searched for the rows.
inline constexpr std::array kGsddmmRoundCounts{2, 1, 4};
inline constexpr Setting kGsddmmRounds{"gsddmm.fewest_rounds", kGsddmmRoundCounts};

inline constexpr std::array kGraphSettings{&kGspmmBatch, &kGspmmShortestTile, &kGspmmWaves,
                                           &kGsddmmBatch, &kGsddmmRounds};

}  // namespace rukh::gpu
