#include "ops/common/execution.hpp"

namespace rukh {

void check_has_buffer(Address buffer, int64_t needed) {
    if (!buffer && needed > 0) {
        fail(rocsparse_status_invalid_pointer, "temp_buffer is null, but ", needed,
             " bytes are needed");
    }
}

void check_may_wait(const _rocsparse_handle& handle) {
    if (handle.memory->is_capturing(handle.queue.stream)) {
        fail(rocsparse_status_not_implemented,
             "this stage waits for the stream, which is being captured");
    }
}

bool can_read_arrays(const _rocsparse_handle& handle) {
    return handle.backend.id == rukh_backend_cpu &&
           !handle.memory->is_capturing(handle.queue.stream);
}

bool checks_contents(const _rocsparse_handle& handle) {
    return handle.checks_indices && !handle.memory->is_capturing(handle.queue.stream);
}

}  // namespace rukh
