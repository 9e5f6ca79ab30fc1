#include "backends/simt/strict_runtime.hpp"

#include <algorithm>
#include <cstring>

#include "backends/simt/machine/device_memory.hpp"
#include "core/host_stream.hpp"
#include "core/process/compute_scope.hpp"
#include "rukh/hip-stand-in/hip/hip_runtime_api.h"
#include "runtime/host_memory.hpp"

namespace rukh {
namespace {

thread_local int current_device = 0;
thread_local hipStreamCaptureMode capture_mode = hipStreamCaptureModeGlobal;
thread_local hipError_t last_error = hipSuccess;
thread_local bool is_in_call = false;

struct BrokenRule {
    hipError_t error;
};

void require(bool holds, hipError_t otherwise) {
    if (!holds) {
        throw BrokenRule{otherwise};
    }
}

void require(hipError_t error) {
    require(error == hipSuccess, error);
}

/// A rule of capture: breaking it also spoils the capture, if there is one.
void refuse_during(const std::shared_ptr<Capture>& capture, hipError_t error) {
    if (capture) {
        capture->spoiled = true;
        throw BrokenRule{error};
    }
}

struct Event {
    int device;
    bool is_timed;
    hipStream_t stream = nullptr;
    std::shared_ptr<simt::Work> work{};  ///< Null unless it was last recorded outside a capture.
    std::weak_ptr<Capture> capture{};
};

Event& event_of(hipEvent_t event) {
    return *reinterpret_cast<Event*>(event);
}

bool is_on_device(const void* pointer) {
    return simt::is_device_pointer(pointer) || simt::is_mapped_to_device(pointer);
}

void* opened(const void* pointer) {
    return simt::is_device_pointer(pointer) ? simt::from_other_side(pointer)
                                            : const_cast<void*>(pointer);
}

void require_direction(const void* to, const void* from, hipMemcpyKind kind) {
    require(kind >= hipMemcpyHostToHost && kind <= hipMemcpyDefault,
            hipErrorInvalidMemcpyDirection);
    const auto lies_where_said = [](const void* pointer, bool on_device) {
        return on_device ? is_on_device(pointer) : !simt::is_device_pointer(pointer);
    };
    const bool to_device = kind == hipMemcpyHostToDevice || kind == hipMemcpyDeviceToDevice;
    const bool from_device = kind == hipMemcpyDeviceToHost || kind == hipMemcpyDeviceToDevice;
    require(kind == hipMemcpyDefault ||
                (lies_where_said(to, to_device) && lies_where_said(from, from_device)),
            hipErrorInvalidValue);
}

uint64_t new_context_id() {
    static std::atomic<uint64_t> latest;
    return ++latest;
}

}  // namespace

StrictRuntime::StrictRuntime(Features features)
    : features_(features), streams_(features.devices), has_context_(features.devices) {
    std::generate_n(std::back_inserter(context_ids_), features.devices, new_context_id);
}

template <class Body>
hipError_t StrictRuntime::call(Body body) {
    if (is_in_call) {
        fail(rocsparse_status_internal_error, "simt: queued work or a callback calls the runtime");
    }
    const std::lock_guard lock(mutex_);
    has_context_[current_device] = true;
    is_in_call = true;
    const std::unique_ptr<bool, void (*)(bool*)> leave(&is_in_call, [](bool* in) { *in = false; });
    try {
        body();
        return hipSuccess;
    } catch (const BrokenRule& broken) {
        return last_error = broken.error;
    }
}

template <class Forbids>
void StrictRuntime::refuse_during_captures(hipError_t error, Forbids forbids) {
    bool is_refused = false;
    for (const auto& [handle, stream] : streams_.created()) {
        if (const auto capture = capture_of(handle); capture && forbids(stream, *capture)) {
            capture->spoiled = is_refused = true;
        }
    }
    require(!is_refused, error);
}

/// For the calls that CUDA calls potentially unsafe: those that allocate, free or wait.
void StrictRuntime::refuse_if_unsafe() {
    const auto forbids = [](const simt::Stream& stream, const Capture& capture) {
        return capture.restricted == std::this_thread::get_id() ||
               (stream.captures_globally && capture_mode == hipStreamCaptureModeGlobal);
    };
    if (capture_mode != hipStreamCaptureModeRelaxed) {
        refuse_during_captures(hipErrorStreamCaptureUnsupported, forbids);
    }
}

bool StrictRuntime::has_blocking_capture() const {
    return std::ranges::any_of(streams_.created(), [](const auto& entry) {
        const simt::Stream& stream = entry.second;
        return stream.is_blocking && stream.device == current_device && capture_of(entry.first);
    });
}

simt::Stream& StrictRuntime::use_stream(hipStream_t handle) {
    simt::Stream* stream = streams_.find(handle, current_device);
    require(stream != nullptr, hipErrorInvalidHandle);
    if (handle == nullptr) {
        refuse_during_captures(hipErrorStreamCaptureImplicit,
                               [](const simt::Stream& other, const Capture& /*capture*/) {
                                   return other.is_blocking && other.device == current_device;
                               });
    }
    return *stream;
}

void StrictRuntime::append(hipStream_t handle, std::function<void()> work) {
    simt::Stream& stream = use_stream(handle);
    if (const auto capture = capture_of(handle)) {
        require(!capture->spoiled, hipErrorStreamCaptureInvalidated);
        add_to_capture(*capture, std::move(work));
    } else {
        streams_.append(stream, std::move(work));
    }
}

hipError_t StrictRuntime::submit(hipStream_t stream, std::function<void()> work) {
    return call([&] {
        require(use_stream(stream).device == current_device, hipErrorInvalidHandle);
        append(stream, std::move(work));
    });
}

// Memory.

void* StrictRuntime::take(size_t size, Memory kind) {
    if (size == 0) {
        return nullptr;
    }
    void* start = allocate_on_host(size);
    require(start != nullptr, hipErrorOutOfMemory);
    const std::shared_ptr<void> memory(start, [size](void* done) {
        // A use that comes too late then gives a wrong result, even without a sanitizer.
        explicit_bzero(done, std::min<size_t>(size, 1 << 20));
        simt::unmap_from_device(done);
        std::free(done);
    });
    if (kind != Memory::device) {
        simt::map_to_device(start, size);
    }
    void* pointer = kind == Memory::device ? simt::from_other_side(start) : start;
    allocations_[pointer] = {memory, kind};
    return pointer;
}

std::shared_ptr<void> StrictRuntime::give_up(void* pointer, Memory kind) {
    const auto found = allocations_.find(pointer);
    require(found != allocations_.end() &&
                (found->second.kind == Memory::pinned) == (kind == Memory::pinned),
            hipErrorInvalidValue);
    return allocations_.extract(found).mapped().memory;
}

hipError_t StrictRuntime::allocate(void** pointer, size_t size, Memory kind, unsigned /*flags*/) {
    return call([&] {
        *pointer = nullptr;
        refuse_if_unsafe();
        *pointer = take(size, kind);
    });
}

hipError_t StrictRuntime::allocate_in_order(void** pointer, size_t size, hipStream_t stream) {
    return call([&] {
        *pointer = nullptr;
        use_stream(stream);
        if (!capture_of(stream)) {
            refuse_if_unsafe();
        }
        *pointer = take(size, Memory::device);
    });
}

hipError_t StrictRuntime::release(void* pointer, Memory kind) {
    if (pointer == nullptr) {
        return hipSuccess;
    }
    return call([&] {
        ComputeScope::forbid("synchronise");
        refuse_if_unsafe();
        streams_.finish_device(current_device);
        give_up(pointer, kind);
    });
}

// The memory goes when the work that holds it has run. A graph keeps it for all its launches.
hipError_t StrictRuntime::release_in_order(void* pointer, hipStream_t stream) {
    if (pointer == nullptr) {
        return hipSuccess;
    }
    return call([&] {
        use_stream(stream);
        if (!capture_of(stream)) {
            refuse_if_unsafe();
            require(!has_blocking_capture(), hipErrorStreamCaptureUnsupported);  // As HIP.
        }
        append(stream, [memory = give_up(pointer, Memory::device)] {});
    });
}

hipError_t StrictRuntime::memory_info(size_t* free, size_t* total) {
    return host_.memory_info(free, total);
}

hipError_t StrictRuntime::copy(void* to, const void* from, size_t size, hipMemcpyKind kind) {
    return call([&] {
        ComputeScope::forbid("synchronise");
        require_direction(to, from, kind);
        simt::Stream& stream = use_stream(nullptr);
        const auto work =
            streams_.append(stream, [=] { std::memmove(opened(to), opened(from), size); });
        // The host does not wait for a copy within the device.
        if (!simt::is_device_pointer(to) || !simt::is_device_pointer(from)) {
            simt::finish(work);
        }
    });
}

hipError_t StrictRuntime::copy_in_order(void* to, const void* from, size_t size, hipMemcpyKind kind,
                                        hipStream_t stream) {
    return call([&] {
        require_direction(to, from, kind);
        if (kind == hipMemcpyDeviceToHost) {
            ComputeScope::forbid("copy to the host");
        }
        if (is_on_device(from) || capture_of(stream)) {
            return append(stream, [=] { std::memmove(opened(to), opened(from), size); });
        }
        // Pageable memory has been read when the call returns.
        const auto* first = static_cast<const char*>(from);
        append(stream, [to, staged = std::vector(first, first + size)] {
            std::copy(staged.begin(), staged.end(), static_cast<char*>(opened(to)));
        });
    });
}

hipError_t StrictRuntime::fill_in_order(void* to, int byte, size_t size, hipStream_t stream) {
    return call([&] {
        require(is_on_device(to), hipErrorInvalidValue);
        append(stream, [=] { std::memset(opened(to), byte, size); });
    });
}

hipError_t StrictRuntime::register_memory(void* pointer, size_t size, unsigned /*flags*/) {
    return call([&] {
        refuse_if_unsafe();
        require(!is_on_device(pointer), hipErrorHostMemoryAlreadyRegistered);
        registered_.insert(pointer);
        simt::map_to_device(pointer, size);
    });
}

hipError_t StrictRuntime::unregister_memory(void* pointer) {
    return call([&] {
        refuse_if_unsafe();
        require(registered_.erase(pointer) > 0, hipErrorHostMemoryNotRegistered);
        streams_.finish_device(current_device);
        simt::unmap_from_device(pointer);
    });
}

hipError_t StrictRuntime::device_pointer(void** on_device, void* on_host) {
    return call([&] {
        require(simt::is_mapped_to_device(on_host), hipErrorInvalidValue);
        *on_device = on_host;
    });
}

hipError_t StrictRuntime::create_pool(void** pool, int device, uint64_t /*release_threshold*/) {
    if (!features_.has_pools) {
        return hipErrorNotSupported;
    }
    return call([&] {
        // HIP refuses this whatever the thread's mode.
        for (const auto& [handle, stream] : streams_.created()) {
            require(!stream.captures_globally, hipErrorStreamCaptureUnsupported);
        }
        *pool = new int(device);
    });
}

hipError_t StrictRuntime::allocate_from_pool(void** pointer, size_t size, void* pool,
                                             hipStream_t stream) {
    const hipError_t error = call([&] {
        require(use_stream(stream).device == *static_cast<int*>(pool), hipErrorInvalidValue);
    });
    return error != hipSuccess ? error : allocate_in_order(pointer, size, stream);
}

hipError_t StrictRuntime::destroy_pool(void* pool) {
    return call([&] {
        refuse_if_unsafe();
        delete static_cast<int*>(pool);
    });
}

// Errors and devices.

void StrictRuntime::check(const char* doing, hipError_t error) {
    if (error == hipSuccess) {
        return;
    }
    rocsparse_status status = rocsparse_status_internal_error;
    if (error == hipErrorOutOfMemory) {
        status = rocsparse_status_memory_error;
    } else if (error == hipErrorInvalidHandle) {
        status = rocsparse_status_invalid_handle;
    }
    fail(status, doing, ": ", hipGetErrorString(error), " (", hipGetErrorName(error), ")");
}

hipError_t StrictRuntime::peek_at_last_error() {
    return last_error;
}

void StrictRuntime::clear_last_error() {
    last_error = hipSuccess;
}

hipError_t StrictRuntime::device_count(int* count) {
    *count = features_.devices;
    return hipSuccess;
}

hipError_t StrictRuntime::get_device(int* device) {
    *device = current_device;
    return hipSuccess;
}

// Since CUDA 12 this makes a context too.
hipError_t StrictRuntime::set_device(int device) {
    if (device < 0 || device >= features_.devices) {
        return last_error = hipErrorInvalidDevice;
    }
    current_device = device;
    return call([] {});
}

hipError_t StrictRuntime::synchronize_device() {
    return call([&] {
        ComputeScope::forbid("synchronise");
        // No mode of capture allows it, since it would wait for the capturing stream.
        refuse_during_captures(hipErrorStreamCaptureUnsupported,
                               [](const simt::Stream& stream, const Capture& /*capture*/) {
                                   return stream.device == current_device;
                               });
        streams_.finish_device(current_device);
    });
}

hipError_t StrictRuntime::reset_device() {
    return call([&] {
        streams_.finish_device(current_device);
        context_ids_[current_device] = new_context_id();
    });
}

hipError_t StrictRuntime::properties(hipDeviceProp_t* properties, int device) {
    return host_.properties(properties, device >= 0 && device < features_.devices ? 0 : device);
}

bool StrictRuntime::has_context(int device) {
    const std::lock_guard lock(mutex_);
    return has_context_[device];
}

hipError_t StrictRuntime::get_context(DeviceContext* context) {
    return call([&] { *context = {current_device, context_ids_[current_device], nullptr}; });
}

void StrictRuntime::in_context(const DeviceContext& context, const std::function<void()>& work) {
    const int outer = std::exchange(current_device, context.device);
    if (DeviceContext now{}; get_context(&now) == hipSuccess && now.id == context.id) {
        work();
    }
    current_device = outer;
}

// Streams and events.

hipError_t StrictRuntime::create_stream(hipStream_t* stream, unsigned flags) {
    return call([&] {
        require(flags <= hipStreamNonBlocking, hipErrorInvalidValue);
        *stream = streams_.create(current_device, flags != hipStreamNonBlocking);
    });
}

hipError_t StrictRuntime::destroy_stream(hipStream_t stream) {
    return call([&] {
        use_stream(stream).is_destroyed = true;
        if (const auto capture = capture_of(stream)) {
            close_capture(*capture);
        }
    });
}

hipError_t StrictRuntime::synchronize_stream(hipStream_t stream) {
    return call([&] {
        ComputeScope::forbid("synchronise");
        simt::Stream& waited_for = use_stream(stream);
        refuse_during(capture_of(stream), hipErrorStreamCaptureUnsupported);
        refuse_if_unsafe();
        simt::finish(stream == nullptr ? streams_.append(waited_for, nullptr) : waited_for.last);
    });
}

hipError_t StrictRuntime::query_stream(hipStream_t stream) {
    bool is_ready = false;
    const hipError_t error = call([&] {
        const simt::Stream& asked = use_stream(stream);
        refuse_during(capture_of(stream), hipErrorStreamCaptureUnsupported);
        refuse_if_unsafe();
        is_ready = simt::poll(asked.last);
    });
    return error == hipSuccess && !is_ready ? hipErrorNotReady : error;
}

hipError_t StrictRuntime::wait_for_event(hipStream_t stream, hipEvent_t event, unsigned /*flags*/) {
    return call([&] {
        simt::Stream& waiting = use_stream(stream);
        const Event& awaited = event_of(event);
        const auto own_capture = capture_of(stream);
        if (const auto capture = awaited.capture.lock()) {
            refuse_during(stream == nullptr ? capture : nullptr, hipErrorStreamCaptureUnsupported);
            refuse_during(own_capture != capture ? own_capture : nullptr,
                          hipErrorStreamCaptureIsolation);
            join_capture(stream, capture);
        } else if (awaited.work) {
            refuse_during(own_capture, hipErrorStreamCaptureIsolation);
            // HIP alone refuses this, although the event is older than the capture.
            require(!capture_of(awaited.stream), hipErrorStreamCaptureIsolation);
            streams_.append(waiting, nullptr, awaited.work);
        }
    });
}

hipError_t StrictRuntime::create_event(hipEvent_t* event, unsigned flags) {
    return call([&] {
        const bool is_timed = (flags & hipEventDisableTiming) == 0;
        *event = reinterpret_cast<hipEvent_t>(new Event{current_device, is_timed});
    });
}

hipError_t StrictRuntime::record_event(hipEvent_t event, hipStream_t stream) {
    return call([&] {
        simt::Stream& recorder = use_stream(stream);
        Event& recorded = event_of(event);
        require(recorded.device == recorder.device, hipErrorInvalidHandle);
        recorded.stream = stream;
        recorded.capture = capture_of(stream);
        recorded.work = capture_of(stream) ? nullptr : streams_.append(recorder, nullptr);
    });
}

hipError_t StrictRuntime::synchronize_event(hipEvent_t event) {
    return call([&] {
        ComputeScope::forbid("synchronise");
        refuse_during(event_of(event).capture.lock(), hipErrorStreamCaptureUnsupported);
        refuse_if_unsafe();
        simt::finish(event_of(event).work);
    });
}

hipError_t StrictRuntime::query_event(hipEvent_t event) {
    bool is_ready = false;
    const hipError_t error = call([&] {
        refuse_during(event_of(event).capture.lock(), hipErrorCapturedEvent);
        refuse_if_unsafe();
        is_ready = simt::poll(event_of(event).work);
    });
    return error == hipSuccess && !is_ready ? hipErrorNotReady : error;
}

hipError_t StrictRuntime::elapsed_time(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
    return call([&] {
        const auto time_of = [](const Event& event) {
            require(event.is_timed && event.work, hipErrorInvalidHandle);
            const auto time = event.work->finished_at;
            return time ? *time : throw BrokenRule{hipErrorNotReady};
        };
        const auto elapsed = time_of(event_of(stop)) - time_of(event_of(start));
        *milliseconds = std::chrono::duration<float, std::milli>(elapsed).count();
    });
}

hipError_t StrictRuntime::destroy_event(hipEvent_t event) {
    return call([&] { delete &event_of(event); });
}

// Graphs are the host runtime's.

hipError_t StrictRuntime::begin_capture(hipStream_t stream, hipStreamCaptureMode mode) {
    return call([&] {
        simt::Stream& origin = use_stream(stream);
        require(host_.begin_capture(stream, mode));
        origin.captures_globally = mode == hipStreamCaptureModeGlobal;
    });
}

hipError_t StrictRuntime::end_capture(hipStream_t stream, hipGraph_t* graph) {
    return call([&] {
        *graph = nullptr;
        simt::Stream& origin = use_stream(stream);
        if (const auto capture = capture_of(stream)) {
            const std::thread::id restricted = capture->restricted;
            require(restricted == std::thread::id() || restricted == std::this_thread::get_id(),
                    hipErrorStreamCaptureWrongThread);
        }
        origin.captures_globally = false;
        require(host_.end_capture(stream, graph));
    });
}

hipError_t StrictRuntime::capture_status(hipStream_t stream, hipStreamCaptureStatus* status) {
    return call([&] {
        require(streams_.find(stream, current_device) != nullptr, hipErrorInvalidHandle);
        require(stream != nullptr || !has_blocking_capture(), hipErrorStreamCaptureImplicit);
        require(host_.capture_status(stream, status));
    });
}

void StrictRuntime::exchange_capture_mode(hipStreamCaptureMode* mode) {
    static_cast<void>(call([&] { std::swap(*mode, capture_mode); }));
}

hipError_t StrictRuntime::add_user_object(hipStream_t stream, void* object,
                                          void (*destroy)(void*)) {
    return call([&] {
        require(capture_of(stream) != nullptr, hipErrorIllegalState);
        // The graph takes the object once nothing can fail.
        const auto owner =
            std::make_shared<std::unique_ptr<void, void (*)(void*)>>(nullptr, destroy);
        append(stream, [owner] {});
        owner->reset(object);
    });
}

hipError_t StrictRuntime::instantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                      unsigned long long flags) {
    return call([&] { require(host_.instantiate(executable, graph, flags)); });
}

hipError_t StrictRuntime::launch(hipGraphExec_t executable, hipStream_t stream) {
    return call([&] {
        append(stream, [steps = *reinterpret_cast<HostGraph*>(executable)] {
            for (const auto& step : steps) {
                step();
            }
        });
    });
}

hipError_t StrictRuntime::destroy_graph(hipGraph_t graph) {
    return call([&] { require(host_.destroy_graph(graph)); });
}

hipError_t StrictRuntime::destroy_executable(hipGraphExec_t executable) {
    return call([&] { require(host_.destroy_executable(executable)); });
}

}  // namespace rukh
