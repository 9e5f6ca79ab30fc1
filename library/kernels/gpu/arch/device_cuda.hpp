// The CUDA platform. Include device.hpp instead.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include "kernels/gpu/arch/errors_cuda.hpp"

#define RUKH_UNROLL _Pragma("unroll")
#define RUKH_NO_UNROLL _Pragma("unroll 1")

namespace rukh::gpu {

/// Where a barrier or shuffle stands in the source; only simt looks.
struct Site {};

inline constexpr unsigned kAllLanes = ~0U;

RUKH_DEVICE constexpr int lane_count() {
    return 32;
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

RUKH_DEVICE inline void sync_warp(Site = Site()) {
    __syncwarp();
}

RUKH_DEVICE inline uint64_t ballot(bool flag, Site = Site()) {
    return __ballot_sync(kAllLanes, flag);
}

RUKH_DEVICE inline uint32_t shuffle_word(uint32_t word, int source, Site) {
    return __shfl_sync(kAllLanes, word, source);
}

RUKH_DEVICE inline int count_bits(uint64_t mask) {
    return __popc(static_cast<uint32_t>(mask));
}

RUKH_DEVICE inline int first_bit(uint64_t mask) {
    return __ffs(static_cast<int>(mask)) - 1;
}

template <size_t kBytes>
using Words = std::conditional_t<kBytes == 16, uint4, uint2>;

RUKH_DEVICE inline void require_aligned(const void* /*address*/, size_t /*bytes*/) {}

template <class W>
RUKH_DEVICE W load_words(const W* address) {
    return *address;
}

/// The compiler would split a plain assignment.
template <class W>
RUKH_DEVICE void store_words(W* address, W words) {
    __stwb(address, words);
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

/// It reads the L2 cache. An acquiring load would empty the L1 cache at each try.
RUKH_DEVICE inline bool poll(const Flag* flag, Site) {
    uint32_t value;
    asm volatile("ld.relaxed.gpu.u8 %0, [%1];" : "=r"(value) : "l"(flag) : "memory");
    return value != 0;
}

RUKH_DEVICE inline void pause_polling() {
    __nanosleep(20);
}

/// The first form does not wait for the thread's own stores.
RUKH_DEVICE inline void acquire_fence() {
#if __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12080
    asm volatile("fence.acquire.gpu;" ::: "memory");
#else
    asm volatile("fence.acq_rel.gpu;" ::: "memory");
#endif
}

RUKH_DEVICE inline void store_release(Flag* flag) {
    asm volatile("st.release.gpu.u8 [%0], %1;" : : "l"(flag), "r"(1) : "memory");
}

/// Through the read-only cache: the kernel must not write this array.
template <class V>
RUKH_DEVICE V load_aligned(const void* address) {
    return bit_cast<V>(__ldg(static_cast<const Words<sizeof(V)>*>(address)));
}

RUKH_DEVICE inline float widen(Half value) {
    return __half2float(__ushort_as_half(value.bits));
}

/// Asking for so many resident threads allows 96 registers each. Left to itself, the compiler
/// spills a few to fit in more threads.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 900
// The same kernels need more registers on the cards before Hopper.
template <class Kernel>
inline constexpr int kResidentThreads = 512;
#else
template <class Kernel>
inline constexpr int kResidentThreads = 640;
#endif

/// A kernel that needs more registers asks for fewer threads.
template <class Kernel>
requires(Kernel::kResidentThreads >
         0) inline constexpr int kResidentThreads<Kernel> = Kernel::kResidentThreads;

template <class Kernel>
__global__ void __launch_bounds__(Kernel::kThreads, kResidentThreads<Kernel> / Kernel::kThreads)
    run(const __grid_constant__ Kernel kernel) {
    __shared__ typename Kernel::Shared shared;
    kernel(shared);
}

template <class Kernel>
void launch(const Queue& queue, Grid grid, Kernel kernel) {
    void* arguments[] = {&kernel};
    check_cuda("launching a kernel",
               cudaLaunchKernel(run<Kernel>, dim3(grid.x, grid.y), dim3(Kernel::kThreads),
                                arguments, 0, reinterpret_cast<cudaStream_t>(queue.stream)));
}

}  // namespace rukh::gpu
