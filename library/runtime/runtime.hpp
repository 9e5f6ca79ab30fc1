// A device's runtime, in HIP's terms: the CPU's, that of CUDA or HIP, or strict simt's.
#pragma once

#include <functional>

#ifdef RUKH_HIP
#include <hip/hip_runtime_api.h>
#else
#include "rukh/hip-stand-in/hip/hip_runtime_types.h"
#endif
#include "rukh/rukh.h"

namespace rukh {

enum class Memory { device, managed, pinned };

/// The extent of pitched memory. The width is in bytes.
struct Extent {
    size_t width;
    size_t height;
};

/// What the stand-in HIP runtime needs. Pointers arrive checked.
class Runtime {
public:
    virtual hipError_t allocate(void** pointer, size_t size, Memory kind, unsigned flags) = 0;
    virtual hipError_t allocate_in_order(void** pointer, size_t size, hipStream_t stream) = 0;
    virtual hipError_t release(void* pointer, Memory kind) = 0;
    virtual hipError_t release_in_order(void* pointer, hipStream_t stream) = 0;
    virtual hipError_t memory_info(size_t* free, size_t* total) = 0;
    virtual hipError_t copy(void* to, const void* from, size_t size, hipMemcpyKind kind) = 0;
    virtual hipError_t copy_in_order(void* to, const void* from, size_t size, hipMemcpyKind kind,
                                     hipStream_t stream) = 0;
    virtual hipError_t fill_in_order(void* to, int byte, size_t size, hipStream_t stream) = 0;
    virtual hipError_t register_memory(void* pointer, size_t size, unsigned flags) = 0;
    virtual hipError_t unregister_memory(void* pointer) = 0;
    virtual hipError_t device_pointer(void** on_device, void* on_host) = 0;

    /// These two take a row at a time, unless the runtime has calls of its own.
    virtual hipError_t copy_rows(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                 Extent extent, hipMemcpyKind kind, hipStream_t stream) {
        hipError_t error = hipSuccess;
        for (size_t row = 0; row < extent.height && error == hipSuccess; ++row) {
            error = copy_in_order(static_cast<char*>(to) + row * to_pitch,
                                  static_cast<const char*>(from) + row * from_pitch, extent.width,
                                  kind, stream);
        }
        return error;
    }

    virtual hipError_t fill_rows(void* to, size_t pitch, int byte, Extent extent,
                                 hipStream_t stream) {
        hipError_t error = hipSuccess;
        for (size_t row = 0; row < extent.height && error == hipSuccess; ++row) {
            error = fill_in_order(static_cast<char*>(to) + row * pitch, byte, extent.width, stream);
        }
        return error;
    }

    virtual hipError_t device_count(int* count) = 0;
    virtual hipError_t get_device(int* device) = 0;
    virtual hipError_t set_device(int device) = 0;
    virtual hipError_t synchronize_device() = 0;
    virtual hipError_t reset_device() = 0;
    virtual hipError_t properties(hipDeviceProp_t* properties, int device) = 0;

    virtual hipError_t create_stream(hipStream_t* stream, unsigned flags) = 0;
    virtual hipError_t destroy_stream(hipStream_t stream) = 0;
    virtual hipError_t synchronize_stream(hipStream_t stream) = 0;
    virtual hipError_t query_stream(hipStream_t stream) = 0;
    virtual hipError_t wait_for_event(hipStream_t stream, hipEvent_t event, unsigned flags) = 0;

    virtual hipError_t create_event(hipEvent_t* event, unsigned flags) = 0;
    virtual hipError_t record_event(hipEvent_t event, hipStream_t stream) = 0;
    virtual hipError_t synchronize_event(hipEvent_t event) = 0;
    virtual hipError_t query_event(hipEvent_t event) = 0;
    virtual hipError_t elapsed_time(float* milliseconds, hipEvent_t start, hipEvent_t stop) = 0;
    virtual hipError_t destroy_event(hipEvent_t event) = 0;

    virtual hipError_t begin_capture(hipStream_t stream, hipStreamCaptureMode mode) = 0;
    virtual hipError_t end_capture(hipStream_t stream, hipGraph_t* graph) = 0;
    virtual hipError_t capture_status(hipStream_t stream, hipStreamCaptureStatus* status) = 0;
    virtual hipError_t instantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                   unsigned long long flags) = 0;
    virtual hipError_t launch(hipGraphExec_t executable, hipStream_t stream) = 0;
    virtual hipError_t destroy_graph(hipGraph_t graph) = 0;
    virtual hipError_t destroy_executable(hipGraphExec_t executable) = 0;

protected:
    ~Runtime() = default;
};

/// The state that a runtime keeps for a device.
struct DeviceContext {
    int device;
    uint64_t id;  ///< Where the runtime can tell, a reset of the device changes it.
    void* native;
};

/// What more the library needs to keep memory on a device whose work outlasts its calls.
class GpuRuntime : public Runtime {
public:
    /// Turns an error into a refusal that says what the library was `doing`.
    virtual void check(const char* doing, hipError_t error) = 0;
    virtual hipError_t peek_at_last_error() = 0;
    virtual void clear_last_error() = 0;

    virtual hipError_t get_context(DeviceContext* context) = 0;
    /// Calls `work` with that context current, unless it is gone. No other device gains a context.
    virtual void in_context(const DeviceContext& context, const std::function<void()>& work) = 0;

    virtual hipError_t create_pool(void** pool, int device, uint64_t release_threshold) = 0;
    virtual hipError_t allocate_from_pool(void** pointer, size_t size, void* pool,
                                          hipStream_t stream) = 0;
    virtual hipError_t destroy_pool(void* pool) = 0;

    virtual void exchange_capture_mode(hipStreamCaptureMode* mode) = 0;
    /// Has `destroy(object)` called, on any thread, once the graph that the stream is capturing can
    /// no longer run. That function may not call the runtime.
    virtual hipError_t add_user_object(hipStream_t stream, void* object,
                                       void (*destroy)(void*)) = 0;

protected:
    ~GpuRuntime() = default;
};

/// For `cpu` or `simt`: ordinary memory, and work that runs at once.
Runtime& host_runtime(rukh_backend backend);

/// That of the back end beside the CPU's. For simt it is the strict one.
GpuRuntime& gpu_runtime();

/// Null for a code that is not CUDA's.
const char* cuda_error_text(hipError_t error, bool as_name);

}  // namespace rukh
