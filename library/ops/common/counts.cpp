#include "ops/common/counts.hpp"

namespace rukh {

int64_t fetch(const Context& context, const IndexView& numbers, int64_t i, int64_t otherwise) {
    if (!context.counts()) {
        return otherwise;
    }
    int64_t wide = 0;
    int32_t narrow = 0;
    copy_and_wait(context.handle(), numbers.wide ? Address(&wide) : Address(&narrow),
                  numbers.data + i * numbers.stride * numbers.size(), numbers.size());
    return numbers.wide ? wide : narrow;
}

void copy_and_wait(const _rocsparse_handle& handle, Address to, Address from, size_t size) {
    StreamMemory& memory = *handle.memory;
    memory.copy(to, from, size, handle.queue.stream);
    if (!memory.is_capturing(handle.queue.stream)) {
        memory.synchronize(handle.queue.stream);
    }
}

void check_offsets_hold(const SparseView& matrix, int64_t count) {
    if (matrix.has_offsets() && !matrix.row.wide && count > INT32_MAX - matrix.base) {
        fail(rocsparse_status_invalid_size, "the result has ", count,
             " entries, too many for i32 offsets");
    }
}

}  // namespace rukh
