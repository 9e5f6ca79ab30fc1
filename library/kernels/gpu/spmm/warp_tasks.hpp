// For the product kernels in which each warp works alone.
#pragma once

#include "kernels/gpu/arch/tuning.hpp"

namespace rukh::gpu {

/// Each batch has `count` tasks, and a warp takes one at a time.
struct WarpTasks {
    static constexpr int kThreads = 128;

    int64_t batches;
    int64_t count;

    Grid grid(const Queue& queue) const {
        return grid_for(queue, divide_up(count, kThreads / queue.device.lanes), batches);
    }

    /// Calls `visit(batch, task)` with all lanes of the warp.
    template <class Visit>
    RUKH_DEVICE void for_each(Visit visit) const {
        const int warps = kThreads / lane_count();
        const int64_t first = block_x() * warps + warp_index();
        for (int64_t batch = block_y(); batch < batches; batch += grid_y()) {
            RUKH_NO_UNROLL
            for (int64_t task = first; task < count; task += grid_x() * warps) {
                visit(batch, task);
            }
        }
    }
};

/// Gives each lane the sum over those that lie a multiple of `spacing`, a power of two, from it.
template <class T>
RUKH_DEVICE T sum_of_lanes(T value, int spacing) {
    for (int distance = spacing; distance < lane_count(); distance *= 2) {
        value = value + shuffle(value, lane_index() ^ distance);
    }
    return value;
}

template <class T>
RUKH_DEVICE T min_of_lanes(T value, int spacing) {
    for (int distance = spacing; distance < lane_count(); distance *= 2) {
        value = std::min(value, shuffle(value, lane_index() ^ distance));
    }
    return value;
}

/// Gives each lane the sum of its `count` partial sums, which begin at `first` and lie `step`
/// apart. Where a few lanes have those of a hub, the whole warp adds them up.
template <class Acc>
RUKH_DEVICE Acc add_partial_sums(const Acc* partials, int64_t first, int64_t step, int64_t count) {
    uint64_t hubs = ballot(count > lane_count());
    hubs = count_bits(hubs) <= lane_count() / 4 ? hubs : 0;
    Acc sum{};
    if ((hubs >> lane_index() & 1U) == 0) {
        for (int64_t i = 0; i < count; ++i) {
            sum = sum + partials[first + i * step];
        }
    }
    for (; hubs != 0; hubs &= hubs - 1) {
        const int owner = first_bit(hubs);
        const Acc* of_hub = partials + shuffle(first, owner);
        const int64_t end = shuffle(count, owner);
        Acc share{};
        for (int64_t i = lane_index(); i < end; i += lane_count()) {
            share = share + of_hub[i * step];
        }
        share = sum_of_lanes(share, 1);
        if (lane_index() == owner) {
            sum = share;
        }
    }
    return sum;
}

}  // namespace rukh::gpu
