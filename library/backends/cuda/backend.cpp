#include <algorithm>

#include "backends/selection.hpp"
#include "backends/tuning_file.hpp"
#include "kernels/gpu/arch/errors_cuda.hpp"
#include "kernels/gpu/solve/solve.hpp"
#include "runtime/gpu_memory.hpp"

namespace rukh {
namespace {

/// A driver that is too old or broken counts, so that creating a handle says what is wrong. The CPU
/// in its place would be handed device pointers.
bool has_gpu() {
    int driver = 0;
    int count = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        return false;
    }
    const cudaError_t error = cudaGetDeviceCount(&count);
    return error != cudaErrorNoDevice && error != cudaErrorStubLibrary;
}

int device_number() {
    int device = 0;
    check_cuda("looking for a CUDA device", cudaGetDevice(&device));
    return device;
}

int attribute(cudaDeviceAttr name) {
    int value = 0;
    check_cuda("asking about the CUDA device",
               cudaDeviceGetAttribute(&value, name, device_number()));
    return value;
}

DeviceShape current_device() {
    DeviceShape shape{device_number(), attribute(cudaDevAttrWarpSize),
                      attribute(cudaDevAttrMultiProcessorCount)};
    shape.set_name(concatenate("sm_", attribute(cudaDevAttrComputeCapabilityMajor),
                               attribute(cudaDevAttrComputeCapabilityMinor)));
    // A card with no machine code of its own family compiles the build's PTX, which may be older.
    constexpr int kFirstWithBf16 = 80;
    const int capability = 10 * attribute(cudaDevAttrComputeCapabilityMajor);
    shape.multiplies_f16_matrices = true;  // The oldest code is for sm_70.
    shape.multiplies_bf16_matrices = std::min(capability, RUKH_OLDEST_PTX) >= kFirstWithBf16;
    return shape;
}

std::shared_ptr<StreamMemory> open_memory(const DeviceShape& /*device*/) {
    return open_gpu_memory(gpu_runtime());
}

rocsparse_status status_of(cudaError_t error) {
    switch (error) {
    case cudaErrorMemoryAllocation:
        return rocsparse_status_memory_error;
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
    case cudaErrorUnsupportedPtxVersion:
        return rocsparse_status_arch_mismatch;
    case cudaErrorNoDevice:
    case cudaErrorInsufficientDriver:
    case cudaErrorInitializationError:
    case cudaErrorStubLibrary:
    case cudaErrorSystemNotReady:
    case cudaErrorSystemDriverMismatch:
        return rocsparse_status_not_initialized;
    case cudaErrorInvalidResourceHandle:
        return rocsparse_status_invalid_handle;
    default:
        return rocsparse_status_internal_error;
    }
}

}  // namespace

const char* cuda_error_text(hipError_t error, bool as_name) {
    const auto code = static_cast<cudaError_t>(error);
    const char* name = cudaGetErrorName(code);
    if (error == hipErrorUnknown || !std::string_view(name).starts_with("cuda")) {
        return nullptr;
    }
    return as_name ? name : cudaGetErrorString(code);
}

void check_cuda(const char* doing, cudaError_t error) {
    if (error == cudaSuccess) {
        return;
    }
    std::string advice;
    if (status_of(error) == rocsparse_status_arch_mismatch) {
        advice = concatenate("; this build is for " RUKH_ARCHITECTURES ", so build with -a sm_",
                             attribute(cudaDevAttrComputeCapabilityMajor),
                             attribute(cudaDevAttrComputeCapabilityMinor));
    }
    fail(status_of(error), doing, ": ", cudaGetErrorString(error), " (", cudaGetErrorName(error),
         ")", advice);
}

const Backend kGpuBackend{rukh_backend_cuda,    has_gpu,     current_device, kGpuKernels,
                          gpu::level_set_rules, open_memory, open_gpu_blas,  gpu_settings,
                          parse_tuning};

}  // namespace rukh
