// The HIP platform. Include device.hpp instead.
#pragma once

#include <hip/hip_runtime.h>

#include "kernels/gpu/arch/errors_hip.hpp"

#define RUKH_UNROLL _Pragma("unroll")
#define RUKH_NO_UNROLL _Pragma("unroll 1")

namespace rukh::gpu {

/// Where a barrier or shuffle stands in the source; only simt looks.
struct Site {};

/// A constant in the code for each architecture.
RUKH_DEVICE inline int lane_count() {
    return warpSize;
}

RUKH_DEVICE inline int thread_index() {
    return threadIdx.x;
}

RUKH_DEVICE inline int64_t block_x() {
    return blockIdx.x;
}

RUKH_DEVICE inline int64_t block_y() {
    return blockIdx.y;
}

RUKH_DEVICE inline int64_t grid_x() {
    return gridDim.x;
}

RUKH_DEVICE inline int64_t grid_y() {
    return gridDim.y;
}

RUKH_DEVICE inline void sync_block() {
    __syncthreads();
}

/// A wavefront runs in lockstep, so only the order of its memory accesses needs keeping.
RUKH_DEVICE inline void sync_warp(Site = Site()) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

RUKH_DEVICE inline uint64_t ballot(bool flag, Site = Site()) {
    return __ballot(flag);
}

RUKH_DEVICE inline uint32_t shuffle_word(uint32_t word, int source, Site) {
    return __builtin_amdgcn_ds_bpermute(source * 4, word);
}

RUKH_DEVICE inline int count_bits(uint64_t mask) {
    return __builtin_popcountll(mask);
}

RUKH_DEVICE inline int first_bit(uint64_t mask) {
    return __builtin_ctzll(mask);
}

using Words2 = uint32_t __attribute__((ext_vector_type(2)));
using Words4 = uint32_t __attribute__((ext_vector_type(4)));

template <size_t kBytes>
using Words = std::conditional_t<kBytes == 16, Words4, Words2>;

RUKH_DEVICE inline void require_aligned(const void* /*address*/, size_t /*bytes*/) {}

template <class W>
RUKH_DEVICE W load_words(const W* address) {
    return *address;
}

template <class W>
RUKH_DEVICE void store_words(W* address, W words) {
    *address = words;
}

template <class T>
RUKH_DEVICE T atomic_add(T* address, T value) {
    return atomicAdd(address, value);
}

RUKH_DEVICE inline void atomic_min(int32_t* address, int32_t value) {
    atomicMin(address, value);
}

RUKH_DEVICE inline void atomic_max(int32_t* address, int32_t value) {
    atomicMax(address, value);
}

template <class T>
RUKH_DEVICE T atomic_or(T* address, T value) {
    return atomicOr(address, value);
}

template <class T>
RUKH_DEVICE T atomic_cas(T* address, T expected, T value) {
    return atomicCAS(address, expected, value);
}

RUKH_DEVICE inline int64_t take_ticket(uint64_t* counter) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(counter), 1ULL);
}

/// It reads past the L1 cache. An acquiring load would empty that at each try.
RUKH_DEVICE inline bool poll(const Flag* flag, Site) {
    return __hip_atomic_load(&flag->is_set, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) != 0;
}

RUKH_DEVICE inline void pause_polling() {
    __builtin_amdgcn_s_sleep(1);
}

RUKH_DEVICE inline void acquire_fence() {
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}

RUKH_DEVICE inline void store_release(Flag* flag) {
    __hip_atomic_store(&flag->is_set, uint8_t{1}, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
}

template <class V>
RUKH_DEVICE V load_aligned(const void* address) {
    return bit_cast<V>(*static_cast<const Words<sizeof(V)>*>(address));
}

RUKH_DEVICE inline float widen(Half value) {
    return static_cast<float>(bit_cast<_Float16>(value));
}

template <class Kernel>
__global__ void __launch_bounds__(Kernel::kThreads) run(const Kernel kernel) {
    __shared__ typename Kernel::Shared shared;
    kernel(shared);
}

template <class Kernel>
void launch(const Queue& queue, Grid grid, Kernel kernel) {
    void* arguments[] = {&kernel};
    check_hip("launching a kernel",
              hipLaunchKernel(reinterpret_cast<const void*>(&run<Kernel>), dim3(grid.x, grid.y),
                              dim3(Kernel::kThreads), arguments, 0, queue.stream));
}

}  // namespace rukh::gpu
