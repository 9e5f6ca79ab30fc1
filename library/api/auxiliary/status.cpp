// Statuses: their names, and the reason for the latest refusal.
#include <array>
#include <cstdio>
#include <cstring>
#include <new>

#include "api/auxiliary/debug.hpp"
#include "api/common/protocol.hpp"
#include "core/host_stream.hpp"

struct _rocsparse_error {
    char message[512];
};

namespace {

// Fixed in size, so that running out of memory can be reported too.
thread_local char last_error[sizeof(_rocsparse_error)];
thread_local rocsparse_status last_status = rocsparse_status_success;

struct StatusText {
    const char* name;
    const char* description;
};

StatusText text_of(rocsparse_status status) {
    static constexpr std::array<StatusText, 15> texts{{
        {"rocsparse_status_success", "the call succeeded"},
        {"rocsparse_status_invalid_handle", "the handle is null"},
        {"rocsparse_status_not_implemented", "this combination of arguments is not supported"},
        {"rocsparse_status_invalid_pointer", "a required pointer is null or unusable"},
        {"rocsparse_status_invalid_size", "a size is negative or does not fit the others"},
        {"rocsparse_status_memory_error", "memory could not be allocated"},
        {"rocsparse_status_internal_error", "the library or the device's runtime failed"},
        {"rocsparse_status_invalid_value", "an argument is outside its range"},
        {"rocsparse_status_arch_mismatch", "this build has no code for the device"},
        {"rocsparse_status_zero_pivot", "a pivot is zero"},
        {"rocsparse_status_not_initialized", "an object or a device is not ready for use"},
        {"rocsparse_status_type_mismatch", "the operands' types disagree"},
        {"rocsparse_status_requires_sorted_storage", "the matrix must be sorted"},
        {"rocsparse_status_thrown_exception", "an unexpected exception was caught"},
        {"rocsparse_status_continue", "nothing is wrong so far"},
    }};
    const auto index = static_cast<size_t>(status);
    return index < texts.size() ? texts[index] : StatusText{"unknown status", "unknown status"};
}

rocsparse_status record(rocsparse_status status, const char* function, const char* reason) {
    rukh::explain(function, reason);
    last_status = status;
    if (rukh::is_to_be_printed(status)) {
        std::fprintf(stderr, "%s (%s)\n", last_error, text_of(status).name);
    }
    return status;
}

}  // namespace

void rukh::explain(const char* function, const char* reason) noexcept {
    char text[sizeof last_error];  // The reason may be the old text.
    std::snprintf(text, sizeof text, "%s: %s", function, reason);
    std::memcpy(last_error, text, sizeof text);
}

rocsparse_status rukh::refuse(const char* function) noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return record(error.status, function, error.what());
    } catch (const std::bad_alloc&) {
        // The call may have recorded some of its steps, which no graph must run.
        spoil_own_captures();
        return record(rocsparse_status_memory_error, function, "out of host memory");
    } catch (const std::exception& error) {
        return record(rocsparse_status_thrown_exception, function, error.what());
    } catch (...) {
        return record(rocsparse_status_thrown_exception, function, "unknown exception");
    }
}

rocsparse_status rukh::with_error(rocsparse_status status, rocsparse_error* error) noexcept {
    // Upstream never writes the error, so programs may pass any address. One that is not aligned
    // cannot be a variable's.
    const bool is_wanted = error != nullptr && Address(error).gap_to(alignof(rocsparse_error)) == 0;
    if (status != rocsparse_status_success && is_wanted) {
        *error = new (std::nothrow) _rocsparse_error;
        if (*error != nullptr) {
            std::memcpy((*error)->message, last_error, sizeof last_error);
        }
    }
    return status;
}

const char* rocsparse_error_get_message(rocsparse_error error) {
    return error != nullptr ? error->message : last_error;
}

rocsparse_status rocsparse_destroy_error(rocsparse_error error) {
    delete error;
    return rocsparse_status_success;
}

rocsparse_status rukh::last_refusal() noexcept {
    return last_status;
}

const char* rukh_last_error(void) {
    return last_error;
}

void rukh_set_last_error(const char* function, const char* reason) {
    rukh::explain(function != nullptr ? function : "", reason != nullptr ? reason : "");
}

const char* rocsparse_get_status_name(rocsparse_status status) {
    return text_of(status).name;
}

const char* rocsparse_get_status_description(rocsparse_status status) {
    return text_of(status).description;
}
