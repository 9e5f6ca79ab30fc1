#include "ops/common/written_memory.hpp"

#include "ops/common/counts.hpp"

namespace rukh {

WrittenMemory::WrittenMemory(const _rocsparse_handle& handle, int64_t size)
    : backend_(&handle.backend), device_(handle.queue.device.number), size_(size) {
    if (size > 0) {
        auto plan = std::make_shared<Plan>();
        address_ = plan->allocate(handle, size);
        // Any stream may use it from here on.
        handle.memory->synchronize(handle.queue.stream);
        plan_ = std::move(plan);
    }
}

WrittenMemory::WrittenMemory(const WrittenMemory& other) {
    if (other.plan_) {
        const _rocsparse_handle handle(*other.backend_);
        *this = WrittenMemory(handle, other.size_);
        copy_and_wait(handle, address_, other.address_, size_);
    }
}

Address WrittenMemory::address(const _rocsparse_handle& handle, int64_t size) const {
    const bool serves = plan_ && backend_ == &handle.backend &&
                        device_ == handle.queue.device.number && size <= size_;
    return serves ? address_ : Address();
}

}  // namespace rukh
