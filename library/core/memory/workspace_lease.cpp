#include "core/memory/workspace_lease.hpp"

#include "core/plans/plan.hpp"
#include "core/process/compute_scope.hpp"

namespace rukh {

WorkspaceLease::WorkspaceLease(const _rocsparse_handle& handle, int64_t size) : handle_(handle) {
    if (size == 0) {
        return;
    }
    const ComputeScope may_allocate(false);
    hipStream_t stream = handle.queue.stream;
    if (handle.memory->is_capturing(stream)) {
        const std::shared_ptr<Block> own = allocate_block(handle, size);
        handle.memory->keep_for_graph(own, stream);
        address_ = Address(own->pointer());
        return;
    }
    // While it is taken, a nested call or another thread gets a block of its own.
    block_.reset(handle.workspace.exchange(nullptr));
    if (!block_ || block_->size < static_cast<size_t>(size) || !block_->order_before(stream)) {
        block_.reset();
        block_ = allocate_block(handle, size);
    }
    address_ = Address(block_->pointer());
}

WorkspaceLease::~WorkspaceLease() {
    if (!block_) {
        return;
    }
    const ComputeScope may_allocate(false);
    try {
        block_->note_use(handle_.queue.stream);
    } catch (...) {
        // Nothing tells when its work ends, so it can be neither reused nor released.
        [[maybe_unused]] const Block* const abandoned = block_.release();
        return;
    }
    if (handle_.allocator.allocate == nullptr) {
        block_.reset(handle_.workspace.exchange(block_.release()));
    }
    block_.reset();
}

}  // namespace rukh
