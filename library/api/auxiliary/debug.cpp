// The debug switches.
#include "api/auxiliary/debug.hpp"

#include <atomic>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "core/process/fork.hpp"
#include "rocsparse/rocsparse.h"

namespace {

bool setting(const char* name, bool otherwise) {
    const char* value = std::getenv(name);
    return value == nullptr || *value == '\0' ? otherwise : std::string_view(value) != "0";
}

struct Switches {
    std::atomic<bool> debug = setting("ROCSPARSE_DEBUG", false);
    std::atomic<bool> verbose = setting("ROCSPARSE_DEBUG_VERBOSE", debug);
    std::atomic<bool> arguments = setting("ROCSPARSE_DEBUG_ARGUMENTS", debug);
    std::atomic<bool> arguments_verbose = setting("ROCSPARSE_DEBUG_ARGUMENTS_VERBOSE", arguments);
    std::atomic<bool> kernel_launch = setting("ROCSPARSE_DEBUG_KERNEL_LAUNCH", false);
    std::atomic<bool> force_host_assert = setting("ROCSPARSE_DEBUG_FORCE_HOST_ASSERT", debug);
    std::atomic<bool> roctx = setting("ROCSPARSE_ROCTX", false);

    void set_arguments(bool is_on) {
        arguments = is_on;
        arguments_verbose = is_on;
    }

    void set_debug(bool is_on) {
        debug = is_on;
        verbose = is_on;
        set_arguments(is_on);
    }
};

rukh::Mutex mutex;
constinit std::optional<Switches> of_process;

Switches& switches() {
    const std::lock_guard lock(mutex);
    return of_process ? *of_process : of_process.emplace();
}

}  // namespace

bool rukh::is_to_be_printed(rocsparse_status status) noexcept {
    switch (status) {
    case rocsparse_status_invalid_handle:
    case rocsparse_status_invalid_pointer:
    case rocsparse_status_invalid_size:
    case rocsparse_status_invalid_value:
    case rocsparse_status_not_implemented:
    case rocsparse_status_type_mismatch:
    case rocsparse_status_requires_sorted_storage:
        return switches().verbose || switches().arguments_verbose;
    default:
        return switches().verbose;
    }
}

void rocsparse_enable_debug(void) {
    switches().set_debug(true);
}

void rocsparse_disable_debug(void) {
    switches().set_debug(false);
}

int rocsparse_state_debug(void) {
    return switches().debug ? 1 : 0;
}

void rocsparse_enable_debug_verbose(void) {
    switches().verbose = true;
}

void rocsparse_disable_debug_verbose(void) {
    switches().verbose = false;
}

int rocsparse_state_debug_verbose(void) {
    return switches().verbose ? 1 : 0;
}

void rocsparse_enable_debug_arguments(void) {
    switches().set_arguments(true);
}

void rocsparse_disable_debug_arguments(void) {
    switches().set_arguments(false);
}

int rocsparse_state_debug_arguments(void) {
    return switches().arguments ? 1 : 0;
}

void rocsparse_enable_debug_arguments_verbose(void) {
    switches().arguments_verbose = true;
}

void rocsparse_disable_debug_arguments_verbose(void) {
    switches().arguments_verbose = false;
}

int rocsparse_state_debug_arguments_verbose(void) {
    return switches().arguments_verbose ? 1 : 0;
}

void rocsparse_enable_debug_kernel_launch(void) {
    switches().kernel_launch = true;
}

void rocsparse_disable_debug_kernel_launch(void) {
    switches().kernel_launch = false;
}

int rocsparse_state_debug_kernel_launch(void) {
    return switches().kernel_launch ? 1 : 0;
}

void rocsparse_enable_debug_force_host_assert(void) {
    switches().force_host_assert = true;
}

void rocsparse_disable_debug_force_host_assert(void) {
    switches().force_host_assert = false;
}

int rocsparse_state_debug_force_host_assert(void) {
    return switches().force_host_assert ? 1 : 0;
}

void rocsparse_enable_debug_warnings(void) {}

void rocsparse_disable_debug_warnings(void) {}

void rocsparse_enable_roctx(void) {
    switches().roctx = true;
}

void rocsparse_disable_roctx(void) {
    switches().roctx = false;
}

int rocsparse_state_roctx(void) {
    return switches().roctx ? 1 : 0;
}
