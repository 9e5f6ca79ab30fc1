// The entry points of the stand-in HIP runtime.
#include <utility>

#include "api/common/boundary.hpp"
#include "backends/selection.hpp"
#include "backends/simt/machine/settings.hpp"
#include "rukh/hip-stand-in/hip/hip_runtime_api.h"
#include "runtime/runtime.hpp"

using namespace rukh;

namespace {

thread_local hipError_t last_error = hipSuccess;

hipError_t remember(hipError_t error) {
    if (error != hipSuccess && error != hipErrorNotReady) {
        last_error = error;
    }
    return error;
}

Runtime& runtime_of(rukh_backend backend) {
#ifdef RUKH_GPU_KERNELS
    if (backend == rukh_backend_cuda || (backend == rukh_backend_simt && simt::is_strict())) {
        return gpu_runtime();
    }
#endif
    return host_runtime(backend);
}

/// A back end's runtime, or null with the reason in rukh_last_error().
Runtime* chosen_runtime(const char* function) {
    Runtime* runtime = nullptr;
    guarded(function, [&] { runtime = &runtime_of(open_backend(default_backend()).id); });
    return runtime;
}

/// Calls the chosen runtime, unless a check of the arguments has given an error already.
template <class Method, class... Arguments>
hipError_t forward(hipError_t error, Method method, Arguments... arguments) {
    constexpr const char* kFunction = "the HIP runtime";
    if (error != hipSuccess) {
        return remember(error);
    }
    Runtime* runtime = chosen_runtime(kFunction);
    if (runtime == nullptr) {
        return remember(hipErrorNoDevice);
    }
    const auto status = guarded(kFunction, [&] { error = (runtime->*method)(arguments...); });
    if (status != rocsparse_status_success) {
        error =
            status == rocsparse_status_memory_error ? hipErrorOutOfMemory : hipErrorLaunchFailure;
    }
    return remember(error);
}

template <class... T>
hipError_t need(T*... pointers) {
    return ((pointers != nullptr) && ...) ? hipSuccess : hipErrorInvalidValue;
}

template <class... T>
hipError_t need_handle(T*... handles) {
    return need(handles...) == hipSuccess ? hipSuccess : hipErrorInvalidHandle;
}

/// The host may look at pinned or managed memory next.
hipError_t then_wait(hipError_t error) {
    return error != hipSuccess ? error : hipStreamSynchronize(nullptr);
}

}  // namespace

hipError_t hipRuntimeGetVersion(int* version) {
    if (version != nullptr) {
        *version = HIP_VERSION;
    }
    return remember(need(version));
}

hipError_t hipDriverGetVersion(int* version) {
    return hipRuntimeGetVersion(version);
}

hipError_t hipGetLastError(void) {
    return std::exchange(last_error, hipSuccess);
}

hipError_t hipPeekAtLastError(void) {
    return last_error;
}

hipError_t hipMalloc(void** pointer, size_t size) {
    return forward(need(pointer), &Runtime::allocate, pointer, size, Memory::device, 0U);
}

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    if (const hipError_t error = need(pointer, pitch); error != hipSuccess) {
        return remember(error);
    }
    constexpr size_t kAlignment = 256;
    *pointer = nullptr;
    *pitch = (width + kAlignment - 1) / kAlignment * kAlignment;
    size_t size = 0;
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &size)) {
        return remember(hipErrorOutOfMemory);
    }
    return hipMalloc(pointer, size);
}

hipError_t hipMallocManaged(void** pointer, size_t size, unsigned flags) {
    return forward(need(pointer), &Runtime::allocate, pointer, size, Memory::managed, flags);
}

hipError_t hipHostMalloc(void** pointer, size_t size, unsigned flags) {
    return forward(need(pointer), &Runtime::allocate, pointer, size, Memory::pinned, flags);
}

hipError_t hipHostAlloc(void** pointer, size_t size, unsigned flags) {
    return hipHostMalloc(pointer, size, flags);
}

hipError_t hipMallocAsync(void** pointer, size_t size, hipStream_t stream) {
    return forward(need(pointer), &Runtime::allocate_in_order, pointer, size, stream);
}

hipError_t hipFree(void* pointer) {
    return forward(hipSuccess, &Runtime::release, pointer, Memory::device);
}

hipError_t hipHostFree(void* pointer) {
    return forward(hipSuccess, &Runtime::release, pointer, Memory::pinned);
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
    return forward(hipSuccess, &Runtime::release_in_order, pointer, stream);
}

hipError_t hipHostRegister(void* pointer, size_t size, unsigned flags) {
    const hipError_t error = size == 0 ? hipErrorInvalidValue : need(pointer);
    return forward(error, &Runtime::register_memory, pointer, size, flags);
}

hipError_t hipHostUnregister(void* pointer) {
    return forward(need(pointer), &Runtime::unregister_memory, pointer);
}

hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
    const hipError_t error = flags != 0 ? hipErrorInvalidValue : need(on_device, on_host);
    return forward(error, &Runtime::device_pointer, on_device, on_host);
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
    return forward(need(free, total), &Runtime::memory_info, free, total);
}

hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind kind) {
    if (size == 0) {
        return hipSuccess;
    }
    return forward(need(to, from), &Runtime::copy, to, from, size, kind);
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t size, hipMemcpyKind kind,
                          hipStream_t stream) {
    if (size == 0) {
        return hipSuccess;
    }
    return forward(need(to, from), &Runtime::copy_in_order, to, from, size, kind, stream);
}

hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
    return then_wait(
        hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, nullptr));
}

hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream) {
    if (width == 0 || height == 0) {
        return hipSuccess;
    }
    const hipError_t error =
        width > to_pitch || width > from_pitch ? hipErrorInvalidPitchValue : need(to, from);
    return forward(error, &Runtime::copy_rows, to, to_pitch, from, from_pitch,
                   Extent{width, height}, kind, stream);
}

hipError_t hipMemset(void* to, int byte, size_t size) {
    return then_wait(hipMemsetAsync(to, byte, size, nullptr));
}

hipError_t hipMemsetAsync(void* to, int byte, size_t size, hipStream_t stream) {
    if (size == 0) {
        return hipSuccess;
    }
    return forward(need(to), &Runtime::fill_in_order, to, byte, size, stream);
}

hipError_t hipMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
    return then_wait(hipMemset2DAsync(to, pitch, byte, width, height, nullptr));
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t height,
                            hipStream_t stream) {
    if (width == 0 || height == 0) {
        return hipSuccess;
    }
    const hipError_t error = width > pitch ? hipErrorInvalidValue : need(to);
    return forward(error, &Runtime::fill_rows, to, pitch, byte, Extent{width, height}, stream);
}

hipError_t hipGetDeviceCount(int* count) {
    if (count != nullptr) {
        *count = 0;
    }
    return forward(need(count), &Runtime::device_count, count);
}

hipError_t hipGetDevice(int* device) {
    return forward(need(device), &Runtime::get_device, device);
}

hipError_t hipSetDevice(int device) {
    return forward(hipSuccess, &Runtime::set_device, device);
}

hipError_t hipDeviceSynchronize(void) {
    return forward(hipSuccess, &Runtime::synchronize_device);
}

hipError_t hipDeviceReset(void) {
    return forward(hipSuccess, &Runtime::reset_device);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    return forward(need(properties), &Runtime::properties, properties, device);
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
    hipDeviceProp_t properties{};
    const hipError_t error = forward(need(value), &Runtime::properties, &properties, device);
    if (error != hipSuccess) {
        return error;
    }
    switch (attribute) {
    case hipDeviceAttributeComputeCapabilityMajor:
        *value = properties.major;
        return hipSuccess;
    case hipDeviceAttributeComputeCapabilityMinor:
        *value = properties.minor;
        return hipSuccess;
    case hipDeviceAttributeManagedMemory:
        *value = properties.managedMemory;
        return hipSuccess;
    case hipDeviceAttributeMultiprocessorCount:
        *value = properties.multiProcessorCount;
        return hipSuccess;
    case hipDeviceAttributeWarpSize:
        *value = properties.warpSize;
        return hipSuccess;
    }
    return remember(hipErrorInvalidValue);
}

hipError_t hipStreamCreate(hipStream_t* stream) {
    return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
    return forward(need(stream), &Runtime::create_stream, stream, flags);
}

hipError_t hipStreamDestroy(hipStream_t stream) {
    return forward(need_handle(stream), &Runtime::destroy_stream, stream);
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
    return forward(hipSuccess, &Runtime::synchronize_stream, stream);
}

hipError_t hipStreamQuery(hipStream_t stream) {
    return forward(hipSuccess, &Runtime::query_stream, stream);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
    return forward(need_handle(event), &Runtime::wait_for_event, stream, event, flags);
}

hipError_t hipEventCreate(hipEvent_t* event) {
    return hipEventCreateWithFlags(event, hipEventDefault);
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
    return forward(need(event), &Runtime::create_event, event, flags);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
    return forward(need_handle(event), &Runtime::record_event, event, stream);
}

hipError_t hipEventSynchronize(hipEvent_t event) {
    return forward(need_handle(event), &Runtime::synchronize_event, event);
}

hipError_t hipEventQuery(hipEvent_t event) {
    return forward(need_handle(event), &Runtime::query_event, event);
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
    const hipError_t error =
        milliseconds == nullptr ? hipErrorInvalidValue : need_handle(start, stop);
    return forward(error, &Runtime::elapsed_time, milliseconds, start, stop);
}

hipError_t hipEventDestroy(hipEvent_t event) {
    return forward(need_handle(event), &Runtime::destroy_event, event);
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
    return forward(hipSuccess, &Runtime::begin_capture, stream, mode);
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
    return forward(need(graph), &Runtime::end_capture, stream, graph);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
    return forward(need(status), &Runtime::capture_status, stream, status);
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                               hipGraphNode_t* error_node, char* log, size_t log_size) {
    if (error_node != nullptr) {
        *error_node = nullptr;
    }
    if (log != nullptr && log_size > 0) {
        *log = '\0';
    }
    return hipGraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                        unsigned long long flags) {
    return forward(need(executable, graph), &Runtime::instantiate, executable, graph, flags);
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
    return forward(need(executable), &Runtime::launch, executable, stream);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
    return forward(need(graph), &Runtime::destroy_graph, graph);
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
    return forward(need(executable), &Runtime::destroy_executable, executable);
}
