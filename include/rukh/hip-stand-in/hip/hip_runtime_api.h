/**
 * @file
 * A stand-in for the host part of the HIP runtime, over CUDA or the CPU.
 *
 * Each call acts on the back end that rocsparse_create_handle() would choose at that moment. On a
 * CPU, device memory is ordinary memory and work is done before its call returns, unless it is
 * being captured. The symbols start with `rukh_`, so a real HIP can share the process.
 */
#ifndef RUKH_HIP_RUNTIME_API_H
#define RUKH_HIP_RUNTIME_API_H

#include "../../../rocsparse/rocsparse-export.h"
#include "hip_runtime_types.h"
#include "hip_version.h"

#ifdef __cplusplus
/* HIP's compiler includes these in every file. The C headers bring the overloads of `abs` and its
 * like to the global namespace; without them `abs(0.5)` is 0. */
extern "C++" {
#include <math.h>
#include <stdlib.h>
#include <algorithm>
#include <cmath>
#include <cstdlib>
}
#endif

/** Tells these headers from HIP's own. */
#define RUKH_HIP_STAND_IN 1

#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif

#define RUKH_HIP_SYMBOL(name) __asm__("rukh_" #name)

#ifdef __cplusplus
#define RUKH_HIP_DEFAULT(value) = value
extern "C" {
#else
#define RUKH_HIP_DEFAULT(value)
#endif

/* Memory */

/** Device memory, aligned to 256 bytes. A size of 0 gives null. */
ROCSPARSE_EXPORT hipError_t hipMalloc(void** pointer, size_t size) RUKH_HIP_SYMBOL(hipMalloc);

/** Device memory for `height` rows of `width` bytes. Each starts at a multiple of 256 bytes. */
ROCSPARSE_EXPORT hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width,
                                           size_t height) RUKH_HIP_SYMBOL(hipMallocPitch);

/** Memory that the host and the device can both use. Release it with hipFree(). */
ROCSPARSE_EXPORT hipError_t hipMallocManaged(void** pointer, size_t size,
                                             unsigned flags RUKH_HIP_DEFAULT(hipMemAttachGlobal))
    RUKH_HIP_SYMBOL(hipMallocManaged);

/** Host memory for asynchronous copies. Release it with hipHostFree(). */
ROCSPARSE_EXPORT hipError_t hipHostMalloc(void** pointer, size_t size,
                                          unsigned flags RUKH_HIP_DEFAULT(hipHostMallocDefault))
    RUKH_HIP_SYMBOL(hipHostMalloc);

/** Another name for hipHostMalloc(). */
ROCSPARSE_EXPORT hipError_t hipHostAlloc(void** pointer, size_t size, unsigned flags)
    RUKH_HIP_SYMBOL(hipHostAlloc);

/** Device memory that can be used in the order of the stream. */
ROCSPARSE_EXPORT hipError_t hipMallocAsync(void** pointer, size_t size, hipStream_t stream)
    RUKH_HIP_SYMBOL(hipMallocAsync);

/** Releases device or managed memory. Null is allowed. */
ROCSPARSE_EXPORT hipError_t hipFree(void* pointer) RUKH_HIP_SYMBOL(hipFree);

/** Releases the memory of hipHostMalloc(). */
ROCSPARSE_EXPORT hipError_t hipHostFree(void* pointer) RUKH_HIP_SYMBOL(hipHostFree);

/** Releases device memory once the stream gets this far. */
ROCSPARSE_EXPORT hipError_t hipFreeAsync(void* pointer, hipStream_t stream)
    RUKH_HIP_SYMBOL(hipFreeAsync);

/** Lets the program's own memory serve as that of hipHostMalloc() does. */
ROCSPARSE_EXPORT hipError_t hipHostRegister(void* pointer, size_t size, unsigned flags)
    RUKH_HIP_SYMBOL(hipHostRegister);

/** Undoes hipHostRegister() of the same pointer. */
ROCSPARSE_EXPORT hipError_t hipHostUnregister(void* pointer) RUKH_HIP_SYMBOL(hipHostUnregister);

/** The device's address of memory from hipHostMalloc() or hipHostRegister(). `flags` is 0. */
ROCSPARSE_EXPORT hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags)
    RUKH_HIP_SYMBOL(hipHostGetDevicePointer);

/** The device's free and total bytes. */
ROCSPARSE_EXPORT hipError_t hipMemGetInfo(size_t* free, size_t* total)
    RUKH_HIP_SYMBOL(hipMemGetInfo);

/** Copies in the order of the null stream; host memory is free to use on return. */
ROCSPARSE_EXPORT hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind kind)
    RUKH_HIP_SYMBOL(hipMemcpy);

/** Copies in the order of the stream. */
ROCSPARSE_EXPORT hipError_t hipMemcpyAsync(void* to, const void* from, size_t size,
                                           hipMemcpyKind kind,
                                           hipStream_t stream RUKH_HIP_DEFAULT(nullptr))
    RUKH_HIP_SYMBOL(hipMemcpyAsync);

/** As hipMemcpy(), for `height` rows. The width and the rows' pitches are in bytes. */
ROCSPARSE_EXPORT hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from,
                                        size_t from_pitch, size_t width, size_t height,
                                        hipMemcpyKind kind) RUKH_HIP_SYMBOL(hipMemcpy2D);

/** Copies rows in the order of the stream. */
ROCSPARSE_EXPORT hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from,
                                             size_t from_pitch, size_t width, size_t height,
                                             hipMemcpyKind kind,
                                             hipStream_t stream RUKH_HIP_DEFAULT(nullptr))
    RUKH_HIP_SYMBOL(hipMemcpy2DAsync);

/** Sets bytes in the order of the null stream, and waits. */
ROCSPARSE_EXPORT hipError_t hipMemset(void* to, int byte, size_t size) RUKH_HIP_SYMBOL(hipMemset);

/** Sets bytes in the order of the stream. */
ROCSPARSE_EXPORT hipError_t hipMemsetAsync(void* to, int byte, size_t size,
                                           hipStream_t stream RUKH_HIP_DEFAULT(nullptr))
    RUKH_HIP_SYMBOL(hipMemsetAsync);

/** As hipMemset(), for `height` rows of `width` bytes. */
ROCSPARSE_EXPORT hipError_t hipMemset2D(void* to, size_t pitch, int byte, size_t width,
                                        size_t height) RUKH_HIP_SYMBOL(hipMemset2D);

/** Sets the bytes of rows in the order of the stream. */
ROCSPARSE_EXPORT hipError_t hipMemset2DAsync(void* to, size_t pitch, int byte, size_t width,
                                             size_t height,
                                             hipStream_t stream RUKH_HIP_DEFAULT(nullptr))
    RUKH_HIP_SYMBOL(hipMemset2DAsync);

/* Versions */

/** Gives `HIP_VERSION`, also over CUDA. */
ROCSPARSE_EXPORT hipError_t hipRuntimeGetVersion(int* version)
    RUKH_HIP_SYMBOL(hipRuntimeGetVersion);

/** As hipRuntimeGetVersion(). */
ROCSPARSE_EXPORT hipError_t hipDriverGetVersion(int* version) RUKH_HIP_SYMBOL(hipDriverGetVersion);

/* Devices */

/** The number of devices. The CPU counts as one. */
ROCSPARSE_EXPORT hipError_t hipGetDeviceCount(int* count) RUKH_HIP_SYMBOL(hipGetDeviceCount);

/** The calling thread's device. */
ROCSPARSE_EXPORT hipError_t hipGetDevice(int* device) RUKH_HIP_SYMBOL(hipGetDevice);

/** Chooses the calling thread's device. */
ROCSPARSE_EXPORT hipError_t hipSetDevice(int device) RUKH_HIP_SYMBOL(hipSetDevice);

/** Waits for all work on the device. */
ROCSPARSE_EXPORT hipError_t hipDeviceSynchronize(void) RUKH_HIP_SYMBOL(hipDeviceSynchronize);

/** Over CUDA, destroys all of the device's memory and objects. On a CPU, does nothing. */
ROCSPARSE_EXPORT hipError_t hipDeviceReset(void) RUKH_HIP_SYMBOL(hipDeviceReset);

/** One of the device's properties. */
ROCSPARSE_EXPORT hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute,
                                                  int device)
    RUKH_HIP_SYMBOL(hipDeviceGetAttribute);

/** All of the device's properties. */
ROCSPARSE_EXPORT hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device)
    RUKH_HIP_SYMBOL(hipGetDeviceProperties);

/* Errors */

/** The calling thread's latest error, which this call forgets. */
ROCSPARSE_EXPORT hipError_t hipGetLastError(void) RUKH_HIP_SYMBOL(hipGetLastError);

/** The calling thread's latest error. */
ROCSPARSE_EXPORT hipError_t hipPeekAtLastError(void) RUKH_HIP_SYMBOL(hipPeekAtLastError);

/** A description; never null. */
ROCSPARSE_EXPORT const char* hipGetErrorString(hipError_t error) RUKH_HIP_SYMBOL(hipGetErrorString);

/** The enumerator's spelling; never null. */
ROCSPARSE_EXPORT const char* hipGetErrorName(hipError_t error) RUKH_HIP_SYMBOL(hipGetErrorName);

/* Streams */

/** A stream that is ordered with the null stream. */
ROCSPARSE_EXPORT hipError_t hipStreamCreate(hipStream_t* stream) RUKH_HIP_SYMBOL(hipStreamCreate);

/** With `hipStreamNonBlocking`, a stream that is not. */
ROCSPARSE_EXPORT hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags)
    RUKH_HIP_SYMBOL(hipStreamCreateWithFlags);

/** Work that was queued still finishes. */
ROCSPARSE_EXPORT hipError_t hipStreamDestroy(hipStream_t stream) RUKH_HIP_SYMBOL(hipStreamDestroy);

/** Waits for the stream's work. */
ROCSPARSE_EXPORT hipError_t hipStreamSynchronize(hipStream_t stream)
    RUKH_HIP_SYMBOL(hipStreamSynchronize);

/** `hipSuccess` if the stream's work has finished, and otherwise `hipErrorNotReady`. */
ROCSPARSE_EXPORT hipError_t hipStreamQuery(hipStream_t stream) RUKH_HIP_SYMBOL(hipStreamQuery);

/** Later work waits for the event. An event from a capture adds the stream to that capture. */
ROCSPARSE_EXPORT hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                                               unsigned flags RUKH_HIP_DEFAULT(0))
    RUKH_HIP_SYMBOL(hipStreamWaitEvent);

/* Events */

/** An event that can be timed. */
ROCSPARSE_EXPORT hipError_t hipEventCreate(hipEvent_t* event) RUKH_HIP_SYMBOL(hipEventCreate);

/** With `hipEventDisableTiming`, one that cannot. */
ROCSPARSE_EXPORT hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags)
    RUKH_HIP_SYMBOL(hipEventCreateWithFlags);

/** Marks this point of the stream. */
ROCSPARSE_EXPORT hipError_t hipEventRecord(hipEvent_t event,
                                           hipStream_t stream RUKH_HIP_DEFAULT(nullptr))
    RUKH_HIP_SYMBOL(hipEventRecord);

/** Waits until the stream has reached the mark. */
ROCSPARSE_EXPORT hipError_t hipEventSynchronize(hipEvent_t event)
    RUKH_HIP_SYMBOL(hipEventSynchronize);

/** `hipErrorNotReady` if the event has a mark that the stream has not reached yet. */
ROCSPARSE_EXPORT hipError_t hipEventQuery(hipEvent_t event) RUKH_HIP_SYMBOL(hipEventQuery);

/** The milliseconds between two marks that have been reached. */
ROCSPARSE_EXPORT hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start,
                                                hipEvent_t stop)
    RUKH_HIP_SYMBOL(hipEventElapsedTime);

/** Destroys the event. */
ROCSPARSE_EXPORT hipError_t hipEventDestroy(hipEvent_t event) RUKH_HIP_SYMBOL(hipEventDestroy);

/* Graphs */

/** From here on the stream's work is recorded and not run. The null stream is refused. */
ROCSPARSE_EXPORT hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode)
    RUKH_HIP_SYMBOL(hipStreamBeginCapture);

/** Gives what was recorded, unless an allocation or a synchronisation spoiled it. */
ROCSPARSE_EXPORT hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph)
    RUKH_HIP_SYMBOL(hipStreamEndCapture);

/** Whether the stream is recording. */
ROCSPARSE_EXPORT hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status)
    RUKH_HIP_SYMBOL(hipStreamIsCapturing);

/** Makes a graph ready to launch. The node and the log may be null, and are only cleared. */
ROCSPARSE_EXPORT hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                                hipGraphNode_t* error_node, char* log,
                                                size_t log_size)
    RUKH_HIP_SYMBOL(hipGraphInstantiate);

/** As hipGraphInstantiate(). */
ROCSPARSE_EXPORT hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable,
                                                         hipGraph_t graph, unsigned long long flags)
    RUKH_HIP_SYMBOL(hipGraphInstantiateWithFlags);

/** Runs the recorded work, on what its arrays hold now. */
ROCSPARSE_EXPORT hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream)
    RUKH_HIP_SYMBOL(hipGraphLaunch);

/** What was instantiated from the graph stays usable. */
ROCSPARSE_EXPORT hipError_t hipGraphDestroy(hipGraph_t graph) RUKH_HIP_SYMBOL(hipGraphDestroy);

/** Destroys an instantiated graph. */
ROCSPARSE_EXPORT hipError_t hipGraphExecDestroy(hipGraphExec_t executable)
    RUKH_HIP_SYMBOL(hipGraphExecDestroy);

#ifdef __cplusplus
}

extern "C++" {
/* C++ allocates through any pointer type. Static, so that none merges with HIP's own. */

template <class T>
static hipError_t hipMalloc(T** pointer, size_t size) {
    return hipMalloc((void**)pointer, size);
}

template <class T>
static hipError_t hipMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
    return hipMallocPitch((void**)pointer, pitch, width, height);
}

template <class T>
static hipError_t hipHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
    return hipHostGetDevicePointer((void**)on_device, on_host, flags);
}

template <class T>
static hipError_t hipMallocManaged(T** pointer, size_t size, unsigned flags = hipMemAttachGlobal) {
    return hipMallocManaged((void**)pointer, size, flags);
}

template <class T>
static hipError_t hipHostMalloc(T** pointer, size_t size, unsigned flags = hipHostMallocDefault) {
    return hipHostMalloc((void**)pointer, size, flags);
}

template <class T>
static hipError_t hipHostAlloc(T** pointer, size_t size, unsigned flags) {
    return hipHostAlloc((void**)pointer, size, flags);
}

template <class T>
static hipError_t hipMallocAsync(T** pointer, size_t size, hipStream_t stream) {
    return hipMallocAsync((void**)pointer, size, stream);
}
}
#endif

#endif
