#include <algorithm>

#include "backends/selection.hpp"
#include "backends/tuning_file.hpp"
#include "kernels/gpu/arch/errors_hip.hpp"
#include "kernels/gpu/solve/solve.hpp"
#include "runtime/gpu_memory.hpp"

namespace rukh {
namespace {

/// A broken driver counts, so that creating a handle says what is wrong.
bool has_gpu() {
    int count = 0;
    return hipGetDeviceCount(&count) != hipErrorNoDevice;
}

int device_number() {
    int count = 0;
    int device = 0;
    check_hip("looking for a HIP device", hipGetDeviceCount(&count));
    check_hip("looking for a HIP device", hipGetDevice(&device));
    return device;
}

hipDeviceProp_t properties() {
    hipDeviceProp_t properties{};
    check_hip("asking about the HIP device", hipGetDeviceProperties(&properties, device_number()));
    return properties;
}

/// A card runs only code for its own architecture. kernels/gpu/arch/matrix_unit_hip.hpp has the
/// same list.
bool has_mfma(std::string_view architecture) {
    constexpr std::array kNames{"gfx908", "gfx90a", "gfx940", "gfx941", "gfx942", "gfx950"};
    return std::ranges::find(kNames, architecture) != kNames.end();
}

DeviceShape current_device() {
    const hipDeviceProp_t device = properties();
    DeviceShape shape{device_number(), device.warpSize, device.multiProcessorCount};
    // Features such as ":xnack-" follow the name.
    const std::string_view name = device.gcnArchName;
    shape.set_name(name.substr(0, name.find(':')));
    shape.multiplies_f16_matrices = has_mfma(shape.name());
    shape.multiplies_bf16_matrices = shape.multiplies_f16_matrices;
    return shape;
}

std::shared_ptr<StreamMemory> open_memory(const DeviceShape& /*device*/) {
    return open_gpu_memory(gpu_runtime());
}

rocsparse_status status_of(hipError_t error) {
    switch (error) {
    case hipErrorOutOfMemory:
        return rocsparse_status_memory_error;
    case hipErrorNoBinaryForGpu:
    case hipErrorInvalidImage:
    case hipErrorInvalidDeviceFunction:
        return rocsparse_status_arch_mismatch;
    case hipErrorNoDevice:
    case hipErrorInsufficientDriver:
    case hipErrorNotInitialized:
        return rocsparse_status_not_initialized;
    case hipErrorInvalidHandle:
        return rocsparse_status_invalid_handle;
    default:
        return rocsparse_status_internal_error;
    }
}

}  // namespace

void check_hip(const char* doing, hipError_t error) {
    if (error == hipSuccess) {
        return;
    }
    std::string advice;
    if (status_of(error) == rocsparse_status_arch_mismatch) {
        advice = concatenate("; this build is for " RUKH_ARCHITECTURES ", so build with -a ",
                             properties().gcnArchName);
    }
    fail(status_of(error), doing, ": ", hipGetErrorString(error), " (", hipGetErrorName(error), ")",
         advice);
}

const Backend kGpuBackend{rukh_backend_hip,     has_gpu,     current_device, kGpuKernels,
                          gpu::level_set_rules, open_memory, open_gpu_blas,  gpu_settings,
                          parse_tuning};

}  // namespace rukh
