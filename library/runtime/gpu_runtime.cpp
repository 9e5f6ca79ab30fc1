// CUDA's runtime or HIP's. Their calls differ in the prefix, which GPU() supplies.
#include <mutex>

#include "core/process/fork.hpp"

#ifdef RUKH_CUDA
#include "backends/cuda/platform.hpp"
#else
#include "backends/hip/platform.hpp"
#endif

namespace rukh {
namespace {

hipError_t hip(GPU(Error_t) error) {
    return static_cast<hipError_t>(error);
}

GPU(Stream_t) native(hipStream_t stream) {
    return reinterpret_cast<GPU(Stream_t)>(stream);
}

GPU(Event_t) native(hipEvent_t event) {
    return reinterpret_cast<GPU(Event_t)>(event);
}

class VendorRuntime final : public GpuRuntime {
public:
    hipError_t allocate(void** pointer, size_t size, Memory kind, unsigned flags) override {
        *pointer = nullptr;
        if (size == 0) {
            return hipSuccess;
        }
        if (kind == Memory::managed) {
            return hip(GPU(MallocManaged)(pointer, size, flags));
        }
        return hip(kind == Memory::pinned ? platform::allocate_pinned(pointer, size, flags)
                                          : GPU(Malloc)(pointer, size));
    }

    hipError_t allocate_in_order(void** pointer, size_t size, hipStream_t stream) override {
        *pointer = nullptr;
        return size == 0 ? hipSuccess : hip(GPU(MallocAsync)(pointer, size, native(stream)));
    }

    hipError_t release(void* pointer, Memory kind) override {
        return hip(kind == Memory::pinned ? platform::release_pinned(pointer) : GPU(Free)(pointer));
    }

    hipError_t release_in_order(void* pointer, hipStream_t stream) override {
        return pointer == nullptr ? hipSuccess : hip(GPU(FreeAsync)(pointer, native(stream)));
    }

    hipError_t memory_info(size_t* free, size_t* total) override {
        return hip(GPU(MemGetInfo)(free, total));
    }

    hipError_t copy(void* to, const void* from, size_t size, hipMemcpyKind kind) override {
        return hip(GPU(Memcpy)(to, from, size, static_cast<GPU(MemcpyKind)>(kind)));
    }

    hipError_t copy_in_order(void* to, const void* from, size_t size, hipMemcpyKind kind,
                             hipStream_t stream) override {
        return hip(
            GPU(MemcpyAsync)(to, from, size, static_cast<GPU(MemcpyKind)>(kind), native(stream)));
    }

    hipError_t fill_in_order(void* to, int byte, size_t size, hipStream_t stream) override {
        return hip(GPU(MemsetAsync)(to, byte, size, native(stream)));
    }

    hipError_t register_memory(void* pointer, size_t size, unsigned flags) override {
        return hip(GPU(HostRegister)(pointer, size, flags));
    }

    hipError_t unregister_memory(void* pointer) override {
        return hip(GPU(HostUnregister)(pointer));
    }

    hipError_t device_pointer(void** on_device, void* on_host) override {
        return hip(GPU(HostGetDevicePointer)(on_device, on_host, 0));
    }

    hipError_t copy_rows(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         Extent extent, hipMemcpyKind kind, hipStream_t stream) override {
        return hip(GPU(Memcpy2DAsync)(to, to_pitch, from, from_pitch, extent.width, extent.height,
                                      static_cast<GPU(MemcpyKind)>(kind), native(stream)));
    }

    hipError_t fill_rows(void* to, size_t pitch, int byte, Extent extent,
                         hipStream_t stream) override {
        return hip(
            GPU(Memset2DAsync)(to, pitch, byte, extent.width, extent.height, native(stream)));
    }

    hipError_t device_count(int* count) override {
        return hip(GPU(GetDeviceCount)(count));
    }

    hipError_t get_device(int* device) override {
        return hip(GPU(GetDevice)(device));
    }

    hipError_t set_device(int device) override {
        return hip(GPU(SetDevice)(device));
    }

    hipError_t synchronize_device() override {
        return hip(GPU(DeviceSynchronize)());
    }

    hipError_t reset_device() override {
        return hip(GPU(DeviceReset)());
    }

    hipError_t properties(hipDeviceProp_t* properties, int device) override {
        return hip(platform::get_properties(properties, device));
    }

    hipError_t create_stream(hipStream_t* stream, unsigned flags) override {
        return hip(GPU(StreamCreateWithFlags)(reinterpret_cast<GPU(Stream_t)*>(stream), flags));
    }

    hipError_t destroy_stream(hipStream_t stream) override {
        return hip(GPU(StreamDestroy)(native(stream)));
    }

    hipError_t synchronize_stream(hipStream_t stream) override {
        return hip(GPU(StreamSynchronize)(native(stream)));
    }

    hipError_t query_stream(hipStream_t stream) override {
        return hip(GPU(StreamQuery)(native(stream)));
    }

    hipError_t wait_for_event(hipStream_t stream, hipEvent_t event, unsigned flags) override {
        return hip(GPU(StreamWaitEvent)(native(stream), native(event), flags));
    }

    hipError_t create_event(hipEvent_t* event, unsigned flags) override {
        return hip(GPU(EventCreateWithFlags)(reinterpret_cast<GPU(Event_t)*>(event), flags));
    }

    hipError_t record_event(hipEvent_t event, hipStream_t stream) override {
        return hip(GPU(EventRecord)(native(event), native(stream)));
    }

    hipError_t synchronize_event(hipEvent_t event) override {
        return hip(GPU(EventSynchronize)(native(event)));
    }

    hipError_t query_event(hipEvent_t event) override {
        return hip(GPU(EventQuery)(native(event)));
    }

    hipError_t elapsed_time(float* milliseconds, hipEvent_t start, hipEvent_t stop) override {
        return hip(GPU(EventElapsedTime)(milliseconds, native(start), native(stop)));
    }

    hipError_t destroy_event(hipEvent_t event) override {
        return hip(GPU(EventDestroy)(native(event)));
    }

    hipError_t begin_capture(hipStream_t stream, hipStreamCaptureMode mode) override {
        return hip(
            GPU(StreamBeginCapture)(native(stream), static_cast<GPU(StreamCaptureMode)>(mode)));
    }

    hipError_t end_capture(hipStream_t stream, hipGraph_t* graph) override {
        return hip(GPU(StreamEndCapture)(native(stream), reinterpret_cast<GPU(Graph_t)*>(graph)));
    }

    hipError_t capture_status(hipStream_t stream, hipStreamCaptureStatus* status) override {
        GPU(StreamCaptureStatus) found = GPU(StreamCaptureStatusNone);
        const GPU(Error_t) error = GPU(StreamIsCapturing)(native(stream), &found);
        *status = static_cast<hipStreamCaptureStatus>(found);
        return hip(error);
    }

    hipError_t instantiate(hipGraphExec_t* executable, hipGraph_t graph,
                           unsigned long long flags) override {
        return hip(GPU(GraphInstantiateWithFlags)(reinterpret_cast<GPU(GraphExec_t)*>(executable),
                                                  reinterpret_cast<GPU(Graph_t)>(graph), flags));
    }

    hipError_t launch(hipGraphExec_t executable, hipStream_t stream) override {
        return hip(
            GPU(GraphLaunch)(reinterpret_cast<GPU(GraphExec_t)>(executable), native(stream)));
    }

    hipError_t destroy_graph(hipGraph_t graph) override {
        return hip(GPU(GraphDestroy)(reinterpret_cast<GPU(Graph_t)>(graph)));
    }

    hipError_t destroy_executable(hipGraphExec_t executable) override {
        return hip(GPU(GraphExecDestroy)(reinterpret_cast<GPU(GraphExec_t)>(executable)));
    }

    void check(const char* doing, hipError_t error) override {
        platform::check(doing, static_cast<GPU(Error_t)>(error));
    }

    hipError_t peek_at_last_error() override {
        return hip(GPU(PeekAtLastError)());
    }

    void clear_last_error() override {
        static_cast<void>(GPU(GetLastError)());
    }

    hipError_t get_context(DeviceContext* context) override {
        return hip(platform::get_context(context));
    }

    void in_context(const DeviceContext& context, const std::function<void()>& work) override {
        platform::in_context(context, work);
    }

    hipError_t create_pool(void** pool, int device, uint64_t release_threshold) override {
        // Asking first spares the caller's pending error, which a failure would replace.
        int supported = 0;
        if (GPU(DeviceGetAttribute)(&supported, platform::kPoolsSupported, device) !=
                GPU(Success) ||
            supported == 0) {
            return hipErrorNotSupported;
        }
        GPU(MemPoolProps) properties{};
        properties.allocType = GPU(MemAllocationTypePinned);
        properties.location.type = GPU(MemLocationTypeDevice);
        properties.location.id = device;
        GPU(MemPool_t) made = nullptr;
        if (const auto error = GPU(MemPoolCreate)(&made, &properties); error != GPU(Success)) {
            return hip(error);
        }
        *pool = made;
        // Without the threshold, the pool would only be slower.
        static_cast<void>(
            GPU(MemPoolSetAttribute)(made, GPU(MemPoolAttrReleaseThreshold), &release_threshold));
        return hipSuccess;
    }

    hipError_t allocate_from_pool(void** pointer, size_t size, void* pool,
                                  hipStream_t stream) override {
        return hip(GPU(MallocFromPoolAsync)(pointer, size, static_cast<GPU(MemPool_t)>(pool),
                                            native(stream)));
    }

    hipError_t destroy_pool(void* pool) override {
        return hip(GPU(MemPoolDestroy)(static_cast<GPU(MemPool_t)>(pool)));
    }

    void exchange_capture_mode(hipStreamCaptureMode* mode) override {
        auto exchanged = static_cast<GPU(StreamCaptureMode)>(*mode);
        static_cast<void>(GPU(ThreadExchangeStreamCaptureMode)(&exchanged));
        *mode = static_cast<hipStreamCaptureMode>(exchanged);
    }

    hipError_t add_user_object(hipStream_t stream, void* object, void (*destroy)(void*)) override {
        // Threads may add to one capture, but a graph is not synchronised.
        static constinit Mutex mutex;
        const std::lock_guard lock(mutex);
        return hip(platform::add_user_object(native(stream), object, destroy));
    }
};

VendorRuntime vendor_runtime;

}  // namespace

GpuRuntime& gpu_runtime() {
    return vendor_runtime;
}

}  // namespace rukh
