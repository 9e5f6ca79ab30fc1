// How the counts of kernels reach the host.
#pragma once

#include "ops/dense/tensors.hpp"

namespace rukh {

inline IndexView take_numbers(Context& context, int64_t count) {
    return {context.workspace.take(count, sizeof(int64_t)), true, 1, 0};
}

/// Waits for the stream. Outside the counting stage it gives `otherwise`.
int64_t fetch(const Context& context, const IndexView& numbers, int64_t i, int64_t otherwise = 0);

/// Copies a result between the host's and the back end's memory. Waits for it, unless the stream is
/// being captured.
void copy_and_wait(const _rocsparse_handle& handle, Address to, Address from, size_t size);

/// Refuses a count that the offsets of `matrix` cannot hold.
void check_offsets_hold(const SparseView& matrix, int64_t count);

}  // namespace rukh
