// For tests that steer a call to a kernel, and assert that it ran.
#pragma once

#include <set>
#include <string>

#include "common/device.hpp"
#include "common/scoped_variable.hpp"

namespace rukh::client {

using KernelNames = std::set<std::string>;

/// The kernels that the handle runs during `work()`.
template <class Work>
KernelNames kernels_of(rocsparse_handle handle, Work work) {
    KernelNames names;
    const auto note = [](const char* name, void* context) {
        static_cast<KernelNames*>(context)->insert(name);
    };
    check(rukh_report_kernels(handle, note, &names));
    work();
    check(rukh_report_kernels(handle, nullptr, nullptr));
    return names;
}

/// With these settings, operands of a few KiB miss the caches: they are prefetched, their rows
/// are reordered, and outputs are streamed.
inline const std::string kTinyCaches = "l2_bytes=1024,l3_bytes=2048,min_reordered_bytes=64";

/// Overrides settings of the CPU's tuning table for a scope, in all handles.
class ScopedTuning {
public:
    explicit ScopedTuning(const std::string& settings)
        : variable_(std::in_place, "RUKH_CPU_TUNING", settings) {
        apply();
    }

    ~ScopedTuning() {
        variable_.reset();
        apply();
    }

private:
    /// The library reads the variable whenever it makes a CPU handle.
    static void apply() {
        const Handle unused(rukh_backend_cpu);
    }

    std::optional<ScopedVariable> variable_;
};

}  // namespace rukh::client
