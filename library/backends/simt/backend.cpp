#include "backends/selection.hpp"
#include "backends/simt/machine/launch.hpp"
#include "backends/simt/machine/settings.hpp"
#include "backends/simt/strict_runtime.hpp"
#include "backends/tuning_file.hpp"
#include "kernels/gpu/solve/solve.hpp"
#include "runtime/gpu_memory.hpp"
#include "runtime/host_memory.hpp"

namespace rukh {
namespace {

#ifdef RUKH_SIMT_COUNTERS
constexpr bool kCountsKernels = true;
#else
constexpr bool kCountsKernels = false;
#endif

/// It is never destroyed, since a program's static objects may still hold handles.
StrictRuntime& strict_runtime = *new StrictRuntime({});

DeviceShape current_device() {
    simt::chosen_order();  // A wrong value should show now, and not at the first launch.
    const simt::MatrixUnits units = simt::chosen_matrix_units();
    // A plan may rely on its device's lanes, so each count of them is a device of its own.
    const int lanes = simt::chosen_lanes();
    return {.number = lanes == 32 ? 0 : 1,
            .lanes = lanes,
            .multiprocessors = simt::chosen_multiprocessors(),
            .is_strict = simt::is_strict(),
            .multiplies_f16_matrices = units != simt::MatrixUnits::none,
            .multiplies_bf16_matrices = units == simt::MatrixUnits::all,
            .architecture = {"simt"}};
}

std::shared_ptr<StreamMemory> open_memory(const DeviceShape& device) {
    return device.is_strict ? open_gpu_memory(strict_runtime) : open_host_memory(device);
}

}  // namespace

GpuRuntime& gpu_runtime() {
    return strict_runtime;
}

void simt::submit_strictly(hipStream_t stream, std::function<void()> work) {
    strict_runtime.check("launching a kernel", strict_runtime.submit(stream, std::move(work)));
}

const Backend kGpuBackend{.id = rukh_backend_simt,
                          .has_gpu = [] { return false; },
                          .current_device = current_device,
                          .kernels = kGpuKernels,
                          .level_set_rules = gpu::level_set_rules,
                          .open_memory = open_memory,
                          .open_blas = open_gpu_blas,
                          .settings = gpu_settings,
                          .parse_tuning = parse_tuning,
                          .counts_kernels = kCountsKernels};

}  // namespace rukh
