// Runs an operation's steps in a caller's buffer or in the handle's workspace.
#pragma once

#include "core/context.hpp"
#include "core/memory/workspace_lease.hpp"
#include "core/process/compute_scope.hpp"

namespace rukh {

/// A caller's buffer, and the bytes of it that a call can count on. Programs ask for a size once,
/// or for another problem, so those are never more than upstream's own protocol guarantees.
struct Buffer {
    Address address;
    int64_t size = 0;
    /// Whether a query sized it for this problem, as in Rukh's own calls. It is then all the
    /// scratch.
    bool is_queried = false;
    /// Whether that query relied on rukh_spmat_require_plans().
    bool requires_plans = false;
};

/// Refuses a null buffer if any bytes are needed.
void check_has_buffer(Address buffer, int64_t needed);

/// Refuses while the handle's stream is being captured.
void check_may_wait(const _rocsparse_handle& handle);

/// Whether the host can read the back end's arrays now, without a wait.
bool can_read_arrays(const _rocsparse_handle& handle);

/// Whether RUKH_CHECK is on and the stream can be waited for.
bool checks_contents(const _rocsparse_handle& handle);

/// Runs `steps(context)` in any stage, and returns the bytes of scratch that they take. A count or
/// a compute is rehearsed first, which sizes the scratch, and refuses before anything is written.
/// What does not fit in the buffer runs in the handle's workspace. A count has finished on return.
template <class Steps>
int64_t execute(const _rocsparse_handle& handle, rukh_stage stage, Buffer buffer, Steps steps) {
    Context context(handle, stage);
    context.requires_plans = buffer.requires_plans;
    if (!context.runs()) {
        steps(context);
        return context.workspace.size();
    }
    if (context.counts()) {
        check_may_wait(handle);
    }
    context.stage = rukh_stage_buffer_size;
    context.is_rehearsal = true;
    context.has_own_workspace = !buffer.is_queried;
    steps(context);
    const int64_t size = context.workspace.size();
    check_has_buffer(buffer.address, buffer.is_queried ? size : 0);
    const bool fits = buffer.is_queried || (buffer.address && size <= buffer.size);
    const WorkspaceLease lease(handle, fits ? 0 : size);
    context.is_rehearsal = false;
    context.stage = stage;
    context.workspace = Workspace(fits ? buffer.address : lease.address());
    const ComputeScope scope(context.computes());
    steps(context);
    if (context.counts()) {
        handle.memory->synchronize(handle.queue.stream);
    }
    return size;
}

template <class Steps>
int64_t workspace_size_of(const _rocsparse_handle& handle, Steps steps) {
    return execute(handle, rukh_stage_buffer_size, {}, steps);
}

template <class Steps>
void preprocess(const _rocsparse_handle& handle, Steps steps) {
    execute(handle, rukh_stage_preprocess, {}, steps);
}

template <class Steps>
void compute(const _rocsparse_handle& handle, Buffer buffer, Steps steps) {
    execute(handle, rukh_stage_compute, buffer, steps);
}

/// Gives what `steps(context)` returns in the counting stage.
template <class Steps>
int64_t count_with(const _rocsparse_handle& handle, Buffer buffer, Steps steps) {
    int64_t count = 0;
    execute(handle, rukh_stage_nnz, buffer, [&](Context& context) { count = steps(context); });
    return count;
}

/// Computes the number that `steps(context)` leaves at the address it returns, and copies that to a
/// result which follows the pointer mode. It waits for one on the host, unless it is captured.
template <class Steps>
void compute_result(const _rocsparse_handle& handle, void* result, size_t size, Steps steps) {
    hipStream_t stream = handle.queue.stream;
    compute(handle, {}, [&](Context& context) {
        const Address number = steps(context);
        if (context.computes()) {
            handle.memory->copy(Address(result), number, size, stream);
        }
    });
    if (handle.pointer_mode == rocsparse_pointer_mode_host &&
        !handle.memory->is_capturing(stream)) {
        handle.memory->synchronize(stream);
    }
}

}  // namespace rukh
