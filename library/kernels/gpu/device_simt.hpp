// The simt platform: kernels run on the CPU. Include device.hpp instead.
#pragma once

#include <bit>

#include "core/host_stream.hpp"
#include "simt/machine.hpp"

#define RUKH_UNROLL
#define RUKH_NO_UNROLL

namespace rukh::gpu {

using simt::Site;

inline int lane_count() {
    return simt::position().launch.lanes;
}

inline int thread_index() {
    return simt::position().thread;
}

inline int64_t block_x() {
    return simt::position().block_x;
}

inline int64_t block_y() {
    return simt::position().block_y;
}

inline int64_t grid_x() {
    return simt::position().launch.grid_x;
}

inline int64_t grid_y() {
    return simt::position().launch.grid_y;
}

inline void sync_block(Site site = Site()) {
    simt::meet_block(site);
}

inline void sync_warp(Site site = Site()) {
    simt::meet_warp(0, site);
}

inline uint64_t ballot(bool flag, Site site = Site()) {
    return simt::meet_warp(flag ? 1 : 0, site).nonzero;
}

inline uint32_t shuffle_word(uint32_t word, int source, Site site) {
    if (source < 0 || source >= lane_count()) {
        simt::fault(concatenate("shuffles from lane ", source, " of ", lane_count(), " at ", site));
    }
    return simt::meet_warp(word, site).words[source];
}

inline int count_bits(uint64_t mask) {
    return std::popcount(mask);
}

template <size_t kBytes>
struct [[gnu::may_alias]] Words {
    unsigned char bytes[kBytes];
};

inline void require_aligned(const void* address, size_t bytes) {
    if (reinterpret_cast<uintptr_t>(address) % bytes != 0) {
        simt::fault(concatenate("accesses ", bytes, " bytes at the misaligned ", address));
    }
}

template <class W>
void store_words(W* address, W words) {
    *address = words;
}

template <class T>
void atomic_add(T* address, T value) {
    *address += value;
}

inline void atomic_min(int32_t* address, int32_t value) {
    *address = std::min(*address, value);
}

template <class V>
V load_aligned(const void* address) {
    require_aligned(address, sizeof(V));
    return bit_cast<V>(*static_cast<const Words<sizeof(V)>*>(address));
}

template <class Kernel>
void launch(const Queue& queue, Grid grid, const Kernel& kernel) {
    static_assert(std::is_trivially_copyable_v<Kernel> && sizeof(Kernel) <= 4096,
                  "a GPU takes a kernel's arguments as 4096 plain bytes at most");
    using Shared = typename Kernel::Shared;
    const simt::Launch shape{grid.x, grid.y, Kernel::kThreads, queue.device.lanes, sizeof(Shared)};
    simt::check_limits(shape);
    // As on a GPU, a graph records the launch and not the host code that led to it.
    enqueue(queue.stream, [shape, kernel] {
        simt::run(shape, [&](void* shared) { kernel(*static_cast<Shared*>(shared)); });
    });
}

}  // namespace rukh::gpu
