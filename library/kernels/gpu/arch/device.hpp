// All that kernels know about the device. Each platform header supplies:
//   lane_count(), thread_index(), block_x(), block_y(), grid_x(), grid_y()
//   sync_block(), sync_warp(), ballot(flag), shuffle_word(word, lane), count_bits(mask)
//   first_bit(mask), of a mask of lanes that is not 0
//   Words<bytes>, require_aligned(address, bytes), load_aligned<Vector>(address), widen(Half)
//   load_words(address), store_words(address, words)
//   atomic_add, atomic_min, atomic_max, atomic_or (address, value), atomic_cas(address, old, value)
//   take_ticket(counter), and for wait_for and set_flag below: poll(flag), pause_polling(),
//   acquire_fence(), store_release(flag)
//   launch(queue, grid, kernel)
// Atomics take 32-bit words in global or shared memory, and order no other access.
// A kernel is a copyable struct with kThreads, a type Shared and operator()(Shared&).
// Every thread of a block must reach each sync_block, and every lane of a warp each of the others.
#pragma once

#include "core/backend.hpp"
#include "kernels/common/access.hpp"

namespace rukh::gpu {

struct Grid {
    int64_t x;
    int64_t y;
};

/// Values that are loaded by one instruction.
template <class T, int kCount>
struct alignas(sizeof(T) * kCount) Vector {
    T element[kCount];
};

/// Tells other warps of the same launch that some values are written. It starts as zero.
struct Flag {
    uint8_t is_set;
};

}  // namespace rukh::gpu

#if defined(__HIP__)
#include "kernels/gpu/arch/device_hip.hpp"
#elif defined(__CUDACC__)
#include "kernels/gpu/arch/device_cuda.hpp"
#else
#include "kernels/gpu/arch/device_simt.hpp"
#endif

namespace rukh::gpu {

RUKH_DEVICE inline int lane_index() {
    return thread_index() & (lane_count() - 1);
}

/// The value that lane `source` passed.
template <class T>
RUKH_DEVICE T shuffle(T value, int source, Site site = Site()) {
    auto words = bit_cast<Vector<uint32_t, sizeof(T) / 4>>(value);
    RUKH_UNROLL
    for (uint32_t& word : words.element) {
        word = shuffle_word(word, source, site);
    }
    return bit_cast<T>(words);
}

/// The shuffle shows the compiler that all lanes agree, so that loops over a warp's work do not
/// count as divergent.
RUKH_DEVICE inline int warp_index() {
    return shuffle(thread_index() / lane_count(), 0);
}

RUKH_DEVICE inline bool any_lane(bool flag, Site site = Site()) {
    return ballot(flag, site) != 0;
}

/// Returns once each flag that is not null is set. Plain loads then see what was written before
/// that, whatever the L1 cache held; load_aligned does not. Other lanes see it after a sync_warp.
/// A card need not start a block before another has ended, so a flag must be owed by another warp
/// that is known to run, as one with an earlier ticket is.
template <int kCount>
RUKH_DEVICE void wait_for(const Flag* const (&flags)[kCount], Site site = Site()) {
    while (true) {
        bool are_set = true;
        RUKH_UNROLL
        for (const Flag* flag : flags) {
            are_set &= flag == nullptr || poll(flag, site);
        }
        if (are_set) {
            return acquire_fence();
        }
        pause_polling();
    }
}

/// Publishes all that the warp has written. Every lane calls it, with null if it has no flag to
/// set, since in lockstep no lane could get here while another still waits.
RUKH_DEVICE inline void set_flag(Flag* flag, Site site = Site()) {
    sync_warp(site);
    if (flag != nullptr) {
        store_release(flag);
    }
}

template <class T>
RUKH_DEVICE AccumulatorOf<T> widen(T value) {
    return static_cast<AccumulatorOf<T>>(value);
}

template <class Acc, class T>
RUKH_DEVICE Acc to_sum(T value) {
    return convert<Acc>(widen(value));
}

/// For an aligned vector of an array that the kernel writes.
template <class V>
RUKH_DEVICE V load_own(const void* address) {
    require_aligned(address, sizeof(V));
    return bit_cast<V>(load_words(static_cast<const Words<sizeof(V)>*>(address)));
}

template <class T, int kCount>
RUKH_DEVICE void store_aligned(void* address, Vector<T, kCount> vector) {
    using W = Words<sizeof vector>;
    require_aligned(address, sizeof vector);
    if constexpr (sizeof(T) == 2) {
        // Left to itself, HIP's compiler joins the halves in scratch memory.
        Vector<uint32_t, kCount / 2> pairs;
        RUKH_UNROLL
        for (int i = 0; i < kCount / 2; ++i) {
            pairs.element[i] = vector.element[2 * i].bits | uint32_t{vector.element[2 * i + 1].bits}
                                                                << 16;
        }
        store_words(static_cast<W*>(address), bit_cast<W>(pairs));
    } else {
        store_words(static_cast<W*>(address), bit_cast<W>(vector));
    }
}

}  // namespace rukh::gpu
