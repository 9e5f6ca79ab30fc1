// The simt platform: kernels run on the CPU. Include device.hpp instead.
#pragma once

#include <bit>

#include "backends/simt/machine/launch.hpp"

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

inline int first_bit(uint64_t mask) {
    if (mask == 0) {
        simt::fault("looks for the first bit of 0");
    }
    return std::countr_zero(mask);
}

/// As a volatile vector it stays one access, which the compiler would otherwise split.
template <size_t kBytes>
struct Words {
    using Bits [[gnu::vector_size(kBytes), gnu::may_alias]] = uint32_t;
    Bits bits;
};

inline void require_aligned(const void* address, size_t bytes) {
    if (reinterpret_cast<uintptr_t>(address) % bytes != 0) {
        simt::fault(concatenate("accesses ", bytes, " bytes at the misaligned ", address));
    }
}

template <class W>
W load_words(const W* address) {
    return {*reinterpret_cast<const volatile typename W::Bits*>(address)};
}

template <class W>
void store_words(W* address, W words) {
    *reinterpret_cast<volatile typename W::Bits*>(address) = words.bits;
}

/// An atomic is one request, so only its store is counted.
template <class T>
[[gnu::noinline, gnu::no_sanitize("thread")]] T load_uncounted(const volatile T* address) {
    return *address;
}

template <class T>
T atomic_add(T* address, T value) {
    const T old = load_uncounted(address);
    *address = old + value;
    return old;
}

inline void atomic_min(int32_t* address, int32_t value) {
    *address = std::min(load_uncounted(address), value);
}

inline void atomic_max(int32_t* address, int32_t value) {
    *address = std::max(load_uncounted(address), value);
}

template <class T>
T atomic_or(T* address, T value) {
    const T old = load_uncounted(address);
    *address = old | value;
    return old;
}

/// It stores in any case, so that a failure is counted too.
template <class T>
T atomic_cas(T* address, T expected, T value) {
    const T old = load_uncounted(address);
    *static_cast<volatile T*>(address) = old == expected ? value : old;
    return old;
}

/// Later tickets get the chance to overtake this one.
inline int64_t take_ticket(uint64_t* counter) {
    const uint64_t ticket = atomic_add(counter, uint64_t{1});
    simt::yield();
    return static_cast<int64_t>(ticket);
}

/// The thread sleeps until the flag is set, so that polling is one request however long it takes.
inline bool poll(const Flag* flag, Site site) {
    if (*static_cast<const volatile uint8_t*>(&flag->is_set) == 0) {
        simt::sleep_until_set(&flag->is_set, site);
    }
    return true;
}

inline void pause_polling() {}

inline void acquire_fence() {}

/// Those that wait get the chance to overtake what the thread writes afterwards.
inline void store_release(Flag* flag) {
    flag->is_set = 1;
    simt::yield();
}

template <class V>
V load_aligned(const void* address) {
    require_aligned(address, sizeof(V));
    return bit_cast<V>(load_words(static_cast<const Words<sizeof(V)>*>(address)));
}

/// As on a card, each use of a function gets loads of its own, which the counters tell apart.
template <class Kernel>
#ifdef RUKH_SIMT_COUNTERS
[[gnu::flatten]]
#endif
void run_thread(const void* kernel, void* shared) {
    (*static_cast<const Kernel*>(kernel))(*static_cast<typename Kernel::Shared*>(shared));
}

template <class Kernel>
void launch(const Queue& queue, Grid grid, const Kernel& kernel) {
    static_assert(std::is_trivially_copyable_v<Kernel> && sizeof(Kernel) <= 4096,
                  "a GPU takes a kernel's arguments as 4096 plain bytes at most");
    const simt::Launch shape{grid.x, grid.y, Kernel::kThreads, queue.device.lanes,
                             sizeof(typename Kernel::Shared)};
    simt::launch(queue, shape, typeid(Kernel), run_thread<Kernel>,
                 std::as_bytes(std::span(&kernel, 1)));
}

}  // namespace rukh::gpu
