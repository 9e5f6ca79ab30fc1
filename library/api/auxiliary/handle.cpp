// The handle and its settings.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "api/common/protocol.hpp"
#include "api/rukh/tuning.hpp"
#include "backends/selection.hpp"

using namespace rukh;

namespace {

constexpr int kMaxThreads = 4096;

rocsparse_handle make_handle(const char* function, rukh_backend backend) {
    auto handle = std::make_unique<_rocsparse_handle>(open_backend(backend));
    const char* checks = std::getenv("RUKH_CHECK");
    handle->checks_indices = checks != nullptr && *checks != '\0' && std::strcmp(checks, "0") != 0;
    load_tuning_file(*handle);
    handle->queue.report.trace = &handle->trace;
    handle->trace.record(function, traced(name_of(backend)));
    return handle.release();
}

}  // namespace

rocsparse_status rocsparse_create_handle(rocsparse_handle* handle) {
    const char* function = __func__;
    return guarded(function, [&] {
        check(ARG(handle));
        *handle = make_handle(function, default_backend());
    });
}

rocsparse_status rukh_create_handle(rocsparse_handle* handle, rukh_backend backend) {
    const char* function = __func__;
    return guarded(function, [&] {
        check(ARG(handle), ARG(backend));
        *handle = make_handle(function, backend);
    });
}

rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle) {
    return on_handle(__func__, handle, traced(), [&] { delete handle; });
}

rocsparse_status rocsparse_handle_create(rocsparse_handle* handle, hipStream_t stream,
                                         rocsparse_error* p_error) {
    const char* function = __func__;
    const rocsparse_status status = guarded(function, [&] {
        check(ARG(handle));
        *handle = make_handle(function, default_backend());
        (*handle)->queue.stream = stream;
    });
    return with_error(status, p_error);
}

rocsparse_status rocsparse_handle_destroy(rocsparse_handle handle, rocsparse_error* p_error) {
    return handle != nullptr ? with_error(rocsparse_destroy_handle(handle), p_error)
                             : rocsparse_status_success;
}

rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t stream) {
    return on_handle(__func__, handle, traced(stream), [&] { handle->queue.stream = stream; });
}

rocsparse_status rocsparse_get_stream(rocsparse_handle handle, hipStream_t* stream) {
    return on_handle(__func__, handle, traced(stream), [&] {
        check(ARG(stream));
        *stream = handle->queue.stream;
    });
}

rocsparse_status rocsparse_set_pointer_mode(rocsparse_handle handle,
                                            rocsparse_pointer_mode pointer_mode) {
    return on_handle(__func__, handle, traced(pointer_mode), [&] {
        check(ARG(pointer_mode));
        handle->pointer_mode = pointer_mode;
    });
}

rocsparse_status rocsparse_get_pointer_mode(rocsparse_handle handle,
                                            rocsparse_pointer_mode* pointer_mode) {
    return on_handle(__func__, handle, traced(pointer_mode), [&] {
        check(ARG(pointer_mode));
        *pointer_mode = handle->pointer_mode;
    });
}

rocsparse_status rocsparse_get_version(rocsparse_handle handle, int* version) {
    return on_handle(__func__, handle, traced(version), [&] {
        check(ARG(version));
        *version = ROCSPARSE_VERSION_MAJOR * 100000 + ROCSPARSE_VERSION_MINOR * 100 +
                   ROCSPARSE_VERSION_PATCH;
    });
}

rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char* rev) {
    const void* address = rev;  // As a char*, the trace would read it as text.
    return on_handle(__func__, handle, traced(address), [&] {
        check(ARG(rev));
        std::snprintf(rev, 64, "rukh-%s", RUKH_VERSION);
    });
}

rocsparse_status rukh_get_backend(rocsparse_handle handle, rukh_backend* backend) {
    return on_handle(__func__, handle, traced(backend), [&] {
        check(ARG(backend));
        *backend = handle->backend.id;
    });
}

rocsparse_status rukh_set_threads(rocsparse_handle handle, int threads) {
    return on_handle(__func__, handle, traced(threads), [&] {
        // OpenMP ends the process when it cannot start a thread.
        if (threads < 0 || threads > kMaxThreads) {
            fail(rocsparse_status_invalid_value, "threads is ", threads, ", outside 0 to ",
                 kMaxThreads);
        }
        handle->queue.threads = threads;
    });
}

rocsparse_status rukh_report_kernels(rocsparse_handle handle,
                                     void (*report)(const char* name, void* context),
                                     void* context) {
    return on_handle(__func__, handle, traced(context), [&] {
        handle->queue.report.hook = report;
        handle->queue.report.context = context;
    });
}

rocsparse_status rukh_count_kernels(rocsparse_handle handle,
                                    void (*report)(const rukh_kernel_counters*, void* context),
                                    void* context) {
    return on_handle(__func__, handle, traced(context), [&] {
        if (handle->backend.id != rukh_backend_simt) {
            fail(rocsparse_status_not_implemented, "only the simt back end counts kernels, not ",
                 name_of(handle->backend.id));
        }
        if (!handle->backend.counts_kernels) {
            fail(rocsparse_status_not_implemented,
                 "a build for a debugger or with the sanitizers does not count kernels");
        }
        handle->queue.counters = {report, context};
    });
}

rocsparse_status rukh_set_allocator(rocsparse_handle handle,
                                    void* (*allocate)(size_t, hipStream_t, void* context),
                                    void (*release)(void*, hipStream_t, void* context),
                                    void* context) {
    return on_handle(__func__, handle, traced(context), [&] {
        if (allocate != nullptr || release != nullptr) {
            check(ARG(allocate), ARG(release));
        }
        handle->allocator = {allocate, release, context};
        delete handle->workspace.exchange(nullptr);
    });
}
