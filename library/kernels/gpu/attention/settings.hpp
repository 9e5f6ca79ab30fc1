// What a tuning table can set in the kernels of attention and of the edge softmax.
#pragma once

#include "core/tuning_table.hpp"

namespace rukh::gpu {

/// The entries that a team takes at once, and so the rows of k and v that it has in flight. The
/// backward pass takes half as many.
inline constexpr std::array kAttentionBatches{4, 2};
inline constexpr Setting kAttentionBatch{"attention.batch", kAttentionBatches};

/// How many times the tiles of a large graph fill the device. More tiles split more rows.
inline constexpr std::array kAttentionWaveCounts{4, 1, 2, 8};
inline constexpr Setting kAttentionWaves{"attention.waves", kAttentionWaveCounts};

/// The scores that each lane holds of a window. Both are odd, which avoids bank conflicts.
inline constexpr std::array kEdgeSoftmaxRuns{7, 3};
inline constexpr Setting kEdgeSoftmaxRun{"edge_softmax.run", kEdgeSoftmaxRuns};

/// The fewest windows that a warp takes after one search for its row.
inline constexpr std::array kEdgeSoftmaxWindowCounts{2, 1, 4, 8};
inline constexpr Setting kEdgeSoftmaxWindows{"edge_softmax.windows", kEdgeSoftmaxWindowCounts};

inline constexpr std::array kAttentionSettings{&kAttentionBatch, &kAttentionWaves, &kEdgeSoftmaxRun,
                                               &kEdgeSoftmaxWindows};

}  // namespace rukh::gpu
