#include "rukh/hip-stand-in/hip/hip_runtime_api.h"
#include "runtime/runtime.hpp"

namespace {

struct ErrorText {
    const char* name;
    const char* description;
};

ErrorText text_of(hipError_t error) {
    switch (error) {
    case hipSuccess:
        return {"hipSuccess", "no error"};
    case hipErrorInvalidValue:
        return {"hipErrorInvalidValue", "an argument is null or outside its range"};
    case hipErrorOutOfMemory:
        return {"hipErrorOutOfMemory", "out of memory"};
    case hipErrorNotInitialized:
        return {"hipErrorNotInitialized", "the device's driver could not be started"};
    case hipErrorInvalidPitchValue:
        return {"hipErrorInvalidPitchValue", "a row is wider than its pitch"};
    case hipErrorInvalidMemcpyDirection:
        return {"hipErrorInvalidMemcpyDirection", "the kind of copy is not one of its enumerators"};
    case hipErrorNoDevice:
        return {"hipErrorNoDevice", "the back end that RUKH_BACKEND names is missing"};
    case hipErrorInvalidDevice:
        return {"hipErrorInvalidDevice", "there is no device with this number"};
    case hipErrorInvalidHandle:
        return {"hipErrorInvalidHandle", "a stream or an event cannot be used for this"};
    case hipErrorIllegalState:
        return {"hipErrorIllegalState", "the stream is capturing already, or not at all"};
    case hipErrorNotReady:
        return {"hipErrorNotReady", "the work has not finished"};
    case hipErrorHostMemoryAlreadyRegistered:
        return {"hipErrorHostMemoryAlreadyRegistered", "the device can use this memory already"};
    case hipErrorHostMemoryNotRegistered:
        return {"hipErrorHostMemoryNotRegistered", "no memory is registered at this address"};
    case hipErrorLaunchFailure:
        return {"hipErrorLaunchFailure", "a kernel failed"};
    case hipErrorNotSupported:
        return {"hipErrorNotSupported", "the device cannot do this"};
    case hipErrorStreamCaptureUnsupported:
        return {"hipErrorStreamCaptureUnsupported", "this cannot be done during a capture"};
    case hipErrorStreamCaptureInvalidated:
        return {"hipErrorStreamCaptureInvalidated", "an earlier call spoiled the capture"};
    case hipErrorStreamCaptureUnmatched:
        return {"hipErrorStreamCaptureUnmatched", "the capture began on another stream"};
    case hipErrorStreamCaptureIsolation:
        return {"hipErrorStreamCaptureIsolation", "the wait would cross the bounds of a capture"};
    case hipErrorStreamCaptureImplicit:
        return {"hipErrorStreamCaptureImplicit", "the null stream would wait for a capture"};
    case hipErrorCapturedEvent:
        return {"hipErrorCapturedEvent", "the event was last recorded during a capture"};
    case hipErrorStreamCaptureWrongThread:
        return {"hipErrorStreamCaptureWrongThread", "the capture began on another thread"};
    case hipErrorUnknown:
        break;
    }
#ifdef RUKH_CUDA
    if (const char* name = rukh::cuda_error_text(error, true)) {
        return {name, rukh::cuda_error_text(error, false)};
    }
#endif
    return {"hipErrorUnknown", "unknown error"};
}

}  // namespace

const char* hipGetErrorName(hipError_t error) {
    return text_of(error).name;
}

const char* hipGetErrorString(hipError_t error) {
    return text_of(error).description;
}
