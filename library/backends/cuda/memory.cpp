#include "backends/raw.hpp"
#include "core/backend.hpp"
#include "kernels/gpu/errors_cuda.hpp"

namespace rukh {
namespace {

cudaStream_t native(hipStream_t stream) {
    return reinterpret_cast<cudaStream_t>(stream);
}

/// Lets a plan be released while some stream is being captured.
class RelaxedCapture {
public:
    RelaxedCapture() {
        static_cast<void>(cudaThreadExchangeStreamCaptureMode(&mode_));
    }

    ~RelaxedCapture() {
        static_cast<void>(cudaThreadExchangeStreamCaptureMode(&mode_));
    }

private:
    cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

void* allocate(size_t size, hipStream_t stream, void* /*unused*/) {
    void* memory = nullptr;
    check_cuda("allocating memory", cudaMallocAsync(&memory, size, native(stream)));
    return memory;
}

void release(void* memory, hipStream_t stream, void* /*unused*/) {
    const RelaxedCapture relaxed;
    static_cast<void>(cudaFreeAsync(memory, native(stream)));
}

bool is_capturing(hipStream_t stream) {
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    check_cuda("asking about the stream", cudaStreamIsCapturing(native(stream), &status));
    return status != cudaStreamCaptureStatusNone;
}

void synchronize(hipStream_t stream) {
    check_cuda("waiting for the stream", cudaStreamSynchronize(native(stream)));
}

void copy(Address to, Address from, size_t size, hipStream_t stream) {
    check_cuda("copying a result", cudaMemcpyAsync(raw<void>(to), raw<void>(from), size,
                                                   cudaMemcpyDefault, native(stream)));
}

void* mark(void* old, hipStream_t stream) {
    auto* event = static_cast<cudaEvent_t>(old);
    if (event == nullptr) {
        check_cuda("making an event", cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    } else {
        // One handle can stand for several streams: each thread's own, or one that was destroyed.
        check_cuda("waiting for an event", cudaStreamWaitEvent(native(stream), event, 0));
    }
    check_cuda("recording an event", cudaEventRecord(event, native(stream)));
    return event;
}

// Errors are dropped: when a program exits, the runtime may have gone before the descriptor.
hipStream_t stream_after(std::span<void* const> marks, int device) {
    const RelaxedCapture relaxed;
    if (int current = 0; device >= 0 && cudaGetDevice(&current) == cudaSuccess) {
        static_cast<void>(cudaSetDevice(device));
        static_cast<void>(cudaDeviceSynchronize());
        static_cast<void>(cudaSetDevice(current));
    }
    for (void* mark : marks) {
        auto* event = static_cast<cudaEvent_t>(mark);
        static_cast<void>(cudaStreamWaitEvent(cudaStreamPerThread, event, 0));
        static_cast<void>(cudaEventDestroy(event));
    }
    return reinterpret_cast<hipStream_t>(cudaStreamPerThread);
}

}  // namespace

extern const StreamMemory kCudaMemory{allocate, release, is_capturing, synchronize,
                                      copy,     mark,    stream_after};

}  // namespace rukh
