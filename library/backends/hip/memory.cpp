#include "backends/raw.hpp"
#include "core/backend.hpp"
#include "kernels/gpu/errors_hip.hpp"

namespace rukh {
namespace {

/// Lets a plan be released while some stream is being captured.
class RelaxedCapture {
public:
    RelaxedCapture() {
        static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode_));
    }

    ~RelaxedCapture() {
        static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode_));
    }

private:
    hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

void* allocate(size_t size, hipStream_t stream, void* /*unused*/) {
    void* memory = nullptr;
    check_hip("allocating memory", hipMallocAsync(&memory, size, stream));
    return memory;
}

void release(void* memory, hipStream_t stream, void* /*unused*/) {
    const RelaxedCapture relaxed;
    static_cast<void>(hipFreeAsync(memory, stream));
}

bool is_capturing(hipStream_t stream) {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    check_hip("asking about the stream", hipStreamIsCapturing(stream, &status));
    return status != hipStreamCaptureStatusNone;
}

void synchronize(hipStream_t stream) {
    check_hip("waiting for the stream", hipStreamSynchronize(stream));
}

void copy(Address to, Address from, size_t size, hipStream_t stream) {
    check_hip("copying a result",
              hipMemcpyAsync(raw<void>(to), raw<void>(from), size, hipMemcpyDefault, stream));
}

void* mark(void* old, hipStream_t stream) {
    auto* event = static_cast<hipEvent_t>(old);
    if (event == nullptr) {
        check_hip("making an event", hipEventCreateWithFlags(&event, hipEventDisableTiming));
    } else {
        // One handle can stand for several streams: each thread's own, or one that was destroyed.
        check_hip("waiting for an event", hipStreamWaitEvent(stream, event, 0));
    }
    check_hip("recording an event", hipEventRecord(event, stream));
    return event;
}

// Errors are dropped: when a program exits, the runtime may have gone before the descriptor.
hipStream_t stream_after(std::span<void* const> marks, int device) {
    const RelaxedCapture relaxed;
    if (int current = 0; device >= 0 && hipGetDevice(&current) == hipSuccess) {
        static_cast<void>(hipSetDevice(device));
        static_cast<void>(hipDeviceSynchronize());
        static_cast<void>(hipSetDevice(current));
    }
    for (void* mark : marks) {
        auto* event = static_cast<hipEvent_t>(mark);
        static_cast<void>(hipStreamWaitEvent(hipStreamPerThread, event, 0));
        static_cast<void>(hipEventDestroy(event));
    }
    return hipStreamPerThread;
}

}  // namespace

extern const StreamMemory kHipMemory{allocate, release, is_capturing, synchronize,
                                     copy,     mark,    stream_after};

}  // namespace rukh
