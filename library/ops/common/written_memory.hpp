#pragma once

#include "ops/common/plans.hpp"

namespace rukh {

/// Memory that computes write to. So a copy gets its own, with the same contents.
class WrittenMemory {
public:
    WrittenMemory() = default;
    WrittenMemory(const _rocsparse_handle& handle, int64_t size);
    WrittenMemory(WrittenMemory&&) = default;
    WrittenMemory(const WrittenMemory& other);
    WrittenMemory& operator=(WrittenMemory&&) = default;
    ~WrittenMemory() = default;

    /// Null unless it is on the handle's device, and has at least `size` bytes.
    Address address(const _rocsparse_handle& handle, int64_t size) const;

    Address address() const {
        return address_;
    }

    /// Calls `enqueue`, and keeps the memory until that work is done.
    template <class Enqueue>
    void use(const _rocsparse_handle& handle, Enqueue enqueue) const {
        use_plan(handle, plan_, enqueue);
    }

private:
    std::shared_ptr<const Plan> plan_;
    Address address_;
    const Backend* backend_ = nullptr;
    int device_ = 0;
    int64_t size_ = 0;
};

}  // namespace rukh
