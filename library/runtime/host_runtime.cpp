// The stand-in runtime on the CPU.
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <optional>

#include "backends/selection.hpp"
#include "core/host_stream.hpp"
#include "core/process/compute_scope.hpp"
#include "runtime/host_memory.hpp"
#include "runtime/runtime.hpp"

namespace rukh {
namespace {

/// The structs that HIP's handles point to stay undefined: a real HIP in the process may have them.
struct Event {
    bool timed;
    std::optional<std::chrono::steady_clock::time_point> time;
    std::weak_ptr<Capture> capture;
};

struct Free {
    void operator()(void* memory) const {
        std::free(memory);
    }
};

Event& event_of(hipEvent_t event) {
    return *reinterpret_cast<Event*>(event);
}

size_t bytes_of_pages(int name) {
    return static_cast<size_t>(sysconf(name)) * sysconf(_SC_PAGESIZE);
}

hipError_t allocate_now(void** pointer, size_t size) {
    *pointer = size > 0 ? allocate_on_host(size) : nullptr;
    return size == 0 || *pointer != nullptr ? hipSuccess : hipErrorOutOfMemory;
}

/// For the calls that wait for a GPU, and so cannot be part of a capture.
hipError_t wait_for_device() {
    ComputeScope::forbid("synchronise");
    return spoil_own_captures() ? hipErrorStreamCaptureUnsupported : hipSuccess;
}

class HostRuntime final : public Runtime {
public:
    explicit constexpr HostRuntime(rukh_backend backend) : backend_(backend) {}

    hipError_t allocate(void** pointer, size_t size, Memory /*kind*/, unsigned /*flags*/) override {
        return spoil_own_captures() ? hipErrorStreamCaptureUnsupported
                                    : allocate_now(pointer, size);
    }

    hipError_t allocate_in_order(void** pointer, size_t size, hipStream_t /*stream*/) override {
        return allocate_now(pointer, size);
    }

    hipError_t release(void* pointer, Memory /*kind*/) override {
        const hipError_t error = pointer != nullptr ? wait_for_device() : hipSuccess;
        if (error == hipSuccess) {
            std::free(pointer);
        }
        return error;
    }

    hipError_t release_in_order(void* pointer, hipStream_t stream) override {
        if (!capture_of(stream)) {
            std::free(pointer);
            return hipSuccess;
        }
        // A graph keeps the memory for all its launches. It takes it once nothing can fail.
        const auto owner = std::make_shared<std::unique_ptr<void, Free>>();
        enqueue(stream, [owner] {});
        owner->reset(pointer);
        return hipSuccess;
    }

    hipError_t memory_info(size_t* free, size_t* total) override {
        *free = bytes_of_pages(_SC_AVPHYS_PAGES);
        *total = bytes_of_pages(_SC_PHYS_PAGES);
        return hipSuccess;
    }

    hipError_t copy(void* to, const void* from, size_t size, hipMemcpyKind kind) override {
        ComputeScope::forbid("synchronise");
        return copy_in_order(to, from, size, kind, nullptr);
    }

    hipError_t copy_in_order(void* to, const void* from, size_t size, hipMemcpyKind kind,
                             hipStream_t stream) override {
        if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault) {
            return hipErrorInvalidMemcpyDirection;
        }
        if (kind == hipMemcpyDeviceToHost) {
            ComputeScope::forbid("copy to the host");
        }
        enqueue(stream, [=] { std::memmove(to, from, size); });
        return hipSuccess;
    }

    hipError_t fill_in_order(void* to, int byte, size_t size, hipStream_t stream) override {
        enqueue(stream, [=] { std::memset(to, byte, size); });
        return hipSuccess;
    }

    // All of the host's memory serves its own back ends, so nothing needs to be noted.
    hipError_t register_memory(void* /*pointer*/, size_t /*size*/, unsigned /*flags*/) override {
        return hipSuccess;
    }

    hipError_t unregister_memory(void* /*pointer*/) override {
        return hipSuccess;
    }

    hipError_t device_pointer(void** on_device, void* on_host) override {
        *on_device = on_host;
        return hipSuccess;
    }

    hipError_t device_count(int* count) override {
        *count = 1;
        return hipSuccess;
    }

    hipError_t get_device(int* device) override {
        *device = 0;
        return hipSuccess;
    }

    hipError_t set_device(int device) override {
        return device == 0 ? hipSuccess : hipErrorInvalidDevice;
    }

    hipError_t synchronize_device() override {
        return wait_for_device();
    }

    hipError_t reset_device() override {
        return hipSuccess;
    }

    hipError_t properties(hipDeviceProp_t* properties, int device) override {
        if (device != 0) {
            return hipErrorInvalidDevice;
        }
        const DeviceShape shape = open_backend(backend_).current_device();
        *properties = {.name = {},
                       .gcnArchName = {},
                       .totalGlobalMem = bytes_of_pages(_SC_PHYS_PAGES),
                       .sharedMemPerBlock = kMaxSharedBytes,
                       .warpSize = shape.lanes,
                       .maxThreadsPerBlock = kMaxBlockThreads,
                       .maxThreadsDim = {kMaxBlockThreads, kMaxBlockThreads, 64},
                       .maxGridSize = {INT32_MAX, kMaxBlocksInY, kMaxBlocksInY},
                       .clockRate = 0,
                       .major = 9,  // Programs leave if it is that of an old card.
                       .minor = 0,
                       .multiProcessorCount = shape.multiprocessors,
                       .managedMemory = 1};
        std::snprintf(properties->name, sizeof properties->name, "Rukh %s", name_of(backend_));
        std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s",
                      name_of(backend_));
        return hipSuccess;
    }

    hipError_t create_stream(hipStream_t* stream, unsigned flags) override {
        if (flags > hipStreamNonBlocking) {
            return hipErrorInvalidValue;
        }
        *stream = reinterpret_cast<hipStream_t>(new char);
        return hipSuccess;
    }

    hipError_t destroy_stream(hipStream_t stream) override {
        if (const auto capture = capture_of(stream)) {
            close_capture(*capture);
        }
        delete reinterpret_cast<char*>(stream);
        return hipSuccess;
    }

    hipError_t synchronize_stream(hipStream_t stream) override {
        ComputeScope::forbid("synchronise");
        if (const auto capture = capture_of(stream)) {
            capture->spoiled = true;
            return hipErrorStreamCaptureUnsupported;
        }
        return hipSuccess;
    }

    hipError_t query_stream(hipStream_t stream) override {
        return synchronize_stream(stream);
    }

    hipError_t wait_for_event(hipStream_t stream, hipEvent_t event, unsigned /*flags*/) override {
        if (const auto capture = event_of(event).capture.lock()) {
            if (stream == nullptr) {
                capture->spoiled = true;
                return hipErrorStreamCaptureUnsupported;
            }
            join_capture(stream, capture);
        }
        return hipSuccess;
    }

    hipError_t create_event(hipEvent_t* event, unsigned flags) override {
        *event =
            reinterpret_cast<hipEvent_t>(new Event{(flags & hipEventDisableTiming) == 0, {}, {}});
        return hipSuccess;
    }

    hipError_t record_event(hipEvent_t event, hipStream_t stream) override {
        Event& mark = event_of(event);
        mark.capture = capture_of(stream);
        mark.time.reset();
        if (mark.timed && mark.capture.expired()) {
            mark.time = std::chrono::steady_clock::now();
        }
        return hipSuccess;
    }

    hipError_t synchronize_event(hipEvent_t event) override {
        ComputeScope::forbid("synchronise");
        return event_of(event).capture.expired() ? hipSuccess : hipErrorStreamCaptureUnsupported;
    }

    hipError_t query_event(hipEvent_t event) override {
        return event_of(event).capture.expired() ? hipSuccess : hipErrorCapturedEvent;
    }

    hipError_t elapsed_time(float* milliseconds, hipEvent_t start, hipEvent_t stop) override {
        const auto& first = event_of(start).time;
        const auto& last = event_of(stop).time;
        if (!first || !last) {
            return hipErrorInvalidHandle;
        }
        *milliseconds = std::chrono::duration<float, std::milli>(*last - *first).count();
        return hipSuccess;
    }

    hipError_t destroy_event(hipEvent_t event) override {
        delete &event_of(event);
        return hipSuccess;
    }

    hipError_t begin_capture(hipStream_t stream, hipStreamCaptureMode mode) override {
        if (mode < hipStreamCaptureModeGlobal || mode > hipStreamCaptureModeRelaxed) {
            return hipErrorInvalidValue;
        }
        if (stream == nullptr) {
            return hipErrorStreamCaptureUnsupported;
        }
        if (capture_of(stream)) {
            return hipErrorIllegalState;
        }
        const auto capture = std::make_shared<Capture>();
        capture->origin = stream;
        if (mode != hipStreamCaptureModeRelaxed) {
            capture->restricted = std::this_thread::get_id();
        }
        join_capture(stream, capture);
        return hipSuccess;
    }

    hipError_t end_capture(hipStream_t stream, hipGraph_t* graph) override {
        *graph = nullptr;
        const auto capture = capture_of(stream);
        if (!capture) {
            return hipErrorIllegalState;
        }
        if (capture->origin != stream) {
            return hipErrorStreamCaptureUnmatched;
        }
        if (capture->spoiled) {
            close_capture(*capture);
            return hipErrorStreamCaptureInvalidated;
        }
        // Without memory the capture goes on, unspoiled, so that the caller can try again.
        auto* steps = new (std::nothrow) HostGraph(std::move(capture->graph));
        if (steps == nullptr) {
            return hipErrorOutOfMemory;
        }
        close_capture(*capture);
        *graph = reinterpret_cast<hipGraph_t>(steps);
        return hipSuccess;
    }

    hipError_t capture_status(hipStream_t stream, hipStreamCaptureStatus* status) override {
        *status = hipStreamCaptureStatusNone;
        if (const auto capture = capture_of(stream)) {
            *status =
                capture->spoiled ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
        }
        return hipSuccess;
    }

    hipError_t instantiate(hipGraphExec_t* executable, hipGraph_t graph,
                           unsigned long long /*flags*/) override {
        *executable =
            reinterpret_cast<hipGraphExec_t>(new HostGraph(*reinterpret_cast<HostGraph*>(graph)));
        return hipSuccess;
    }

    hipError_t launch(hipGraphExec_t executable, hipStream_t stream) override {
        for (const auto& step : *reinterpret_cast<HostGraph*>(executable)) {
            enqueue(stream, step);
        }
        return hipSuccess;
    }

    hipError_t destroy_graph(hipGraph_t graph) override {
        delete reinterpret_cast<HostGraph*>(graph);
        return hipSuccess;
    }

    hipError_t destroy_executable(hipGraphExec_t executable) override {
        delete reinterpret_cast<HostGraph*>(executable);
        return hipSuccess;
    }

private:
    rukh_backend backend_;
};

}  // namespace

Runtime& host_runtime(rukh_backend backend) {
    static HostRuntime cpu(rukh_backend_cpu);
    static HostRuntime simt(rukh_backend_simt);
    return backend == rukh_backend_simt ? simt : cpu;
}

}  // namespace rukh
