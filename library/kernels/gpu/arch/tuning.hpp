// Grids, and the fixed sizes of the simple kernels. What depends on the card is in each family's
// settings.hpp. The figures are reasoned, not yet measured on a card.
#pragma once

#include <algorithm>

#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {

struct Tuning {
    /// Runs are made shorter until each multiprocessor has this many warps.
    static constexpr int kWarpsToFill = 64;

    /// Few, since the scatter is nearly always launched for nothing.
    static constexpr int kScatterThreadsPerMultiprocessor = 256;

    static constexpr int kFingerprintThreads = 128;
    static constexpr int kMaxFingerprintBlocks = 1024;

    static constexpr int kSumThreads = 256;
    /// The chunks of 16 bytes that a thread should add up before a sum is shared further.
    static constexpr int kSumChunks = 4;

    /// A square of threads, each with a square of the product, and the terms staged at a time.
    static constexpr int kGemmSide = 16;
    static constexpr int kGemmEach = 4;
    static constexpr int kGemmDepth = 16;

    /// The entries that a thread of a portable kernel takes after one search for its row.
    static constexpr int kPortableRun = 4;

    static constexpr int kForEachThreads = 128;
    static constexpr int kPackThreads = 256;
    static constexpr int kPackTile = 32;

    /// Beyond this, blocks loop. It is enough for the hardware to balance them.
    static constexpr int kBlocksPerMultiprocessor = 64;
};

/// A grid within every card's limits, for a kernel that loops over what is left.
inline Grid grid_for(const Queue& queue, int64_t blocks, int64_t batches) {
    const int64_t most = int64_t{Tuning::kBlocksPerMultiprocessor} * queue.device.multiprocessors;
    const int64_t x = std::min(blocks, most);
    return {x, std::min({batches, divide_up(most, x), int64_t{kMaxBlocksInY}})};
}

}  // namespace rukh::gpu
