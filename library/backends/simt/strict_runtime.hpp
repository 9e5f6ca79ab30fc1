#pragma once

#include <map>
#include <set>

#include "backends/simt/machine/streams.hpp"
#include "core/process/fork.hpp"
#include "runtime/runtime.hpp"

namespace rukh {

/// A mock of a card's runtime that forgives nothing: memory has two sides, work runs as late as it
/// may, and the documented rules of capture and of the current device hold. Where CUDA and HIP
/// differ, the stricter one counts.
class StrictRuntime final : public GpuRuntime {
public:
    struct Features {
        int devices = 1;
        bool has_pools = true;
    };

    explicit StrictRuntime(Features features);

    /// As a launch does. The work may not call the runtime.
    hipError_t submit(hipStream_t stream, std::function<void()> work);

    /// Whether any call has needed the device.
    bool has_context(int device);

    hipError_t allocate(void** pointer, size_t size, Memory kind, unsigned flags) override;
    hipError_t allocate_in_order(void** pointer, size_t size, hipStream_t stream) override;
    hipError_t release(void* pointer, Memory kind) override;
    hipError_t release_in_order(void* pointer, hipStream_t stream) override;
    hipError_t memory_info(size_t* free, size_t* total) override;
    hipError_t copy(void* to, const void* from, size_t size, hipMemcpyKind kind) override;
    hipError_t copy_in_order(void* to, const void* from, size_t size, hipMemcpyKind kind,
                             hipStream_t stream) override;
    hipError_t fill_in_order(void* to, int byte, size_t size, hipStream_t stream) override;
    hipError_t register_memory(void* pointer, size_t size, unsigned flags) override;
    hipError_t unregister_memory(void* pointer) override;
    hipError_t device_pointer(void** on_device, void* on_host) override;
    hipError_t create_pool(void** pool, int device, uint64_t release_threshold) override;
    hipError_t allocate_from_pool(void** pointer, size_t size, void* pool,
                                  hipStream_t stream) override;
    hipError_t destroy_pool(void* pool) override;

    void check(const char* doing, hipError_t error) override;
    hipError_t peek_at_last_error() override;
    void clear_last_error() override;

    hipError_t device_count(int* count) override;
    hipError_t get_device(int* device) override;
    hipError_t set_device(int device) override;
    hipError_t synchronize_device() override;
    hipError_t reset_device() override;
    hipError_t properties(hipDeviceProp_t* properties, int device) override;
    hipError_t get_context(DeviceContext* context) override;
    void in_context(const DeviceContext& context, const std::function<void()>& work) override;

    hipError_t create_stream(hipStream_t* stream, unsigned flags) override;
    hipError_t destroy_stream(hipStream_t stream) override;
    hipError_t synchronize_stream(hipStream_t stream) override;
    hipError_t query_stream(hipStream_t stream) override;
    hipError_t wait_for_event(hipStream_t stream, hipEvent_t event, unsigned flags) override;

    hipError_t create_event(hipEvent_t* event, unsigned flags) override;
    hipError_t record_event(hipEvent_t event, hipStream_t stream) override;
    hipError_t synchronize_event(hipEvent_t event) override;
    hipError_t query_event(hipEvent_t event) override;
    hipError_t elapsed_time(float* milliseconds, hipEvent_t start, hipEvent_t stop) override;
    hipError_t destroy_event(hipEvent_t event) override;

    hipError_t begin_capture(hipStream_t stream, hipStreamCaptureMode mode) override;
    hipError_t end_capture(hipStream_t stream, hipGraph_t* graph) override;
    hipError_t capture_status(hipStream_t stream, hipStreamCaptureStatus* status) override;
    void exchange_capture_mode(hipStreamCaptureMode* mode) override;
    hipError_t add_user_object(hipStream_t stream, void* object, void (*destroy)(void*)) override;
    hipError_t instantiate(hipGraphExec_t* executable, hipGraph_t graph,
                           unsigned long long flags) override;
    hipError_t launch(hipGraphExec_t executable, hipStream_t stream) override;
    hipError_t destroy_graph(hipGraph_t graph) override;
    hipError_t destroy_executable(hipGraphExec_t executable) override;

private:
    struct Allocated {
        std::shared_ptr<void> memory;
        Memory kind;
    };

    /// Runs `body` under the lock. A rule that it finds broken becomes the call's error.
    template <class Body>
    hipError_t call(Body body);

    // These are for such bodies.
    template <class Forbids>
    void refuse_during_captures(hipError_t error, Forbids forbids);
    void refuse_if_unsafe();
    bool has_blocking_capture() const;
    simt::Stream& use_stream(hipStream_t handle);
    void append(hipStream_t handle, std::function<void()> work);
    void* take(size_t size, Memory kind);
    std::shared_ptr<void> give_up(void* pointer, Memory kind);

    Features features_;
    Runtime& host_ = host_runtime(rukh_backend_simt);
    Mutex mutex_;
    simt::Streams streams_;
    std::vector<bool> has_context_;
    std::vector<uint64_t> context_ids_;
    std::map<void*, Allocated> allocations_;
    std::set<void*> registered_;
};

}  // namespace rukh
