// Where CUDA's runtime differs from HIP's by more than a name's prefix. For gpu_runtime.cpp.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdio>

#include "kernels/gpu/arch/errors_cuda.hpp"
#include "runtime/runtime.hpp"

#define GPU(name) cuda##name

namespace rukh::platform {

constexpr bool same(int a, int b) {
    return a == b;
}

// Codes and flags pass through as numbers.
static_assert(same(hipErrorInvalidValue, cudaErrorInvalidValue));
static_assert(same(hipErrorOutOfMemory, cudaErrorMemoryAllocation));
static_assert(same(hipErrorNotInitialized, cudaErrorInitializationError));
static_assert(same(hipErrorInvalidMemcpyDirection, cudaErrorInvalidMemcpyDirection));
static_assert(same(hipErrorNoDevice, cudaErrorNoDevice));
static_assert(same(hipErrorInvalidDevice, cudaErrorInvalidDevice));
static_assert(same(hipErrorInvalidHandle, cudaErrorInvalidResourceHandle));
static_assert(same(hipErrorIllegalState, cudaErrorIllegalState));
static_assert(same(hipErrorNotReady, cudaErrorNotReady));
static_assert(same(hipErrorInvalidPitchValue, cudaErrorInvalidPitchValue));
static_assert(same(hipErrorHostMemoryAlreadyRegistered, cudaErrorHostMemoryAlreadyRegistered));
static_assert(same(hipErrorHostMemoryNotRegistered, cudaErrorHostMemoryNotRegistered));
static_assert(same(hipErrorCapturedEvent, cudaErrorCapturedEvent));
static_assert(same(hipErrorLaunchFailure, cudaErrorLaunchFailure));
static_assert(same(hipErrorNotSupported, cudaErrorNotSupported));
static_assert(same(hipErrorStreamCaptureUnsupported, cudaErrorStreamCaptureUnsupported));
static_assert(same(hipErrorStreamCaptureInvalidated, cudaErrorStreamCaptureInvalidated));
static_assert(same(hipErrorStreamCaptureUnmatched, cudaErrorStreamCaptureUnmatched));
static_assert(same(hipErrorStreamCaptureIsolation, cudaErrorStreamCaptureIsolation));
static_assert(same(hipErrorStreamCaptureImplicit, cudaErrorStreamCaptureImplicit));
static_assert(same(hipErrorStreamCaptureWrongThread, cudaErrorStreamCaptureWrongThread));
static_assert(same(hipMemcpyHostToDevice, cudaMemcpyHostToDevice));
static_assert(same(hipMemcpyDeviceToHost, cudaMemcpyDeviceToHost));
static_assert(same(hipMemcpyDefault, cudaMemcpyDefault));
static_assert(same(hipStreamCaptureModeRelaxed, cudaStreamCaptureModeRelaxed));
static_assert(same(hipStreamCaptureStatusInvalidated, cudaStreamCaptureStatusInvalidated));
static_assert(same(hipStreamNonBlocking, cudaStreamNonBlocking));
static_assert(same(hipEventBlockingSync, cudaEventBlockingSync));
static_assert(same(hipEventDisableTiming, cudaEventDisableTiming));
static_assert(same(hipHostRegisterPortable, cudaHostRegisterPortable));
static_assert(same(hipHostRegisterMapped, cudaHostRegisterMapped));
static_assert(same(hipMemAttachGlobal, cudaMemAttachGlobal));

inline constexpr auto check = check_cuda;
inline constexpr auto kPoolsSupported = cudaDevAttrMemoryPoolsSupported;

/// HIP's flags for pinned memory are hints, and most have no counterpart.
inline cudaError_t allocate_pinned(void** pointer, size_t size, unsigned /*flags*/) {
    return cudaMallocHost(pointer, size);
}

inline cudaError_t release_pinned(void* pointer) {
    return cudaFreeHost(pointer);
}

inline cudaError_t get_properties(hipDeviceProp_t* properties, int device) {
    cudaDeviceProp all{};
    if (const cudaError_t error = cudaGetDeviceProperties(&all, device); error != cudaSuccess) {
        return error;
    }
    *properties = {};
    std::snprintf(properties->name, sizeof properties->name, "%s", all.name);
    std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d%d", all.major,
                  all.minor);
    properties->totalGlobalMem = all.totalGlobalMem;
    properties->sharedMemPerBlock = all.sharedMemPerBlock;
    properties->warpSize = all.warpSize;
    properties->maxThreadsPerBlock = all.maxThreadsPerBlock;
    std::copy_n(all.maxThreadsDim, 3, properties->maxThreadsDim);
    std::copy_n(all.maxGridSize, 3, properties->maxGridSize);
    properties->major = all.major;
    properties->minor = all.minor;
    properties->multiProcessorCount = all.multiProcessorCount;
    properties->managedMemory = all.managedMemory;
    return cudaDeviceGetAttribute(&properties->clockRate, cudaDevAttrClockRate, device);
}

inline cudaError_t add_user_object(cudaStream_t stream, void* object, void (*destroy)(void*)) {
    cudaStreamCaptureStatus status{};
    cudaGraph_t graph = nullptr;
    cudaUserObject_t owner = nullptr;
    cudaError_t error = cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph);
    if (error == cudaSuccess && status != cudaStreamCaptureStatusActive) {
        error = cudaErrorStreamCaptureInvalidated;
    }
    if (error == cudaSuccess) {
        error = cudaUserObjectCreate(&owner, object, destroy, 1, cudaUserObjectNoDestructorSync);
    }
    return error != cudaSuccess
               ? error
               : cudaGraphRetainUserObject(graph, owner, 1, cudaGraphUserObjectMove);
}

/// The driver's calls on contexts, for use once the runtime has loaded it. Linking the driver would
/// keep the library from loading on a machine without a card.
struct Driver {
    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(dlsym(library, name));
    }

    void* library = dlopen("libcuda.so.1", RTLD_NOW);
    decltype(cuCtxGetCurrent)* get_current = find<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent");
    decltype(cuCtxGetId)* get_id = find<decltype(cuCtxGetId)>("cuCtxGetId");
    decltype(cuCtxPushCurrent)* push = find<decltype(cuCtxPushCurrent)>("cuCtxPushCurrent_v2");
    decltype(cuCtxPopCurrent)* pop = find<decltype(cuCtxPopCurrent)>("cuCtxPopCurrent_v2");
};

inline const Driver& driver() {
    static const Driver loaded;
    return loaded;
}

inline cudaError_t get_context(DeviceContext* context) {
    // A call that needs a context makes the device's primary one current, if none is. This one is
    // allowed during a capture.
    cudaEvent_t event = nullptr;
    if (const cudaError_t error = cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
        error != cudaSuccess) {
        return error;
    }
    static_cast<void>(cudaEventDestroy(event));
    CUcontext current = nullptr;
    unsigned long long id = 0;
    if (driver().get_id == nullptr || driver().get_current(&current) != CUDA_SUCCESS ||
        driver().get_id(current, &id) != CUDA_SUCCESS) {
        return cudaErrorInsufficientDriver;
    }
    context->id = id;
    context->native = current;
    return cudaGetDevice(&context->device);
}

/// Going back with cudaSetDevice would make a context on a device that the thread has never used.
inline void in_context(const DeviceContext& context, const std::function<void()>& work) {
    auto* native = static_cast<CUcontext>(context.native);
    unsigned long long id = 0;
    const bool is_alive = driver().get_id(native, &id) == CUDA_SUCCESS && id == context.id;
    if (is_alive && driver().push(native) == CUDA_SUCCESS) {
        work();
        driver().pop(&native);
    }
}

}  // namespace rukh::platform
