// What every C entry point does around its work.
#pragma once

#include "core/error.hpp"
#include "core/handle.hpp"

namespace rukh {

/// Turns the exception in flight into a status and the thread's last error.
rocsparse_status refuse(const char* function) noexcept;

/// Sets the thread's last error, for a call that succeeds and still has something to report.
void explain(const char* function, const char* reason) noexcept;

/// The status that refuse() last returned on this thread.
rocsparse_status last_refusal() noexcept;

/// Runs `body`; no exception gets past.
template <class Body>
rocsparse_status guarded(const char* function, Body body) noexcept {
    try {
        body();
        return rocsparse_status_success;
    } catch (...) {
        return refuse(function);
    }
}

/// As guarded(), for a call on a handle: checks it, and traces the call with its other arguments.
template <class Body>
rocsparse_status on_handle(const char* function, rocsparse_handle handle,
                           std::span<const Argument> arguments, Body body) noexcept {
    return guarded(function, [&] {
        if (handle == nullptr) {
            fail(rocsparse_status_invalid_handle, "handle is null");
        }
        handle->trace.record(function, arguments);
        if (handle->backend.id != rukh_backend_cpu && handle->forks_before != fork_count()) {
            fail(rocsparse_status_not_initialized,
                 "handle was made before a fork, and a child process cannot use its parent's GPU");
        }
        body();
    });
}

}  // namespace rukh
