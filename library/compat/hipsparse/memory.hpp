// The few allocations and copies that the layer makes itself, on a handle's back end and stream.
#pragma once

#include <functional>
#include <memory>

#include "compat/hipsparse/forward.hpp"
#include "compat/hipsparse/owned.hpp"
#include "rukh/rukh-memory.h"

namespace rukh::hipsparse {

class Memory {
public:
    using Block = std::unique_ptr<void, std::function<void(void*)>>;

    explicit Memory(hipsparseHandle_t handle) : handle_(static_cast<rocsparse_handle>(handle)) {}

    /// Work that has been queued may still use the block after its owner is gone.
    Block allocate(size_t size) const {
        rukh_block block = nullptr;
        void* pointer = nullptr;
        require(rukh_create_block(handle_, size, &block, &pointer));
        return {pointer, [handle = handle_, block](void*) {
                    rukh_destroy_block(handle, block);
                }};
    }

    void copy(void* to, const void* from, size_t size) const {
        require(rukh_memcpy(handle_, to, from, size));
    }

    void wait() const {
        require(rukh_synchronize(handle_));
    }

private:
    rocsparse_handle handle_;
};

/// Memory of an object that may outlive the handle.
class KeptBlock {
public:
    KeptBlock() = default;

    KeptBlock(hipsparseHandle_t handle, size_t size) {
        rukh_block block = nullptr;
        forward(rukh_create_block, handle, size, &block, &pointer_);
        block_.reset(block);
    }

    void* get() const {
        return block_ ? pointer_ : nullptr;
    }

    /// Calls `enqueue`, and keeps the memory until that work is done, even if some of it is
    /// refused.
    template <class Enqueue>
    void use(hipsparseHandle_t handle, Enqueue enqueue) const {
        try {
            enqueue();
        } catch (...) {
            rukh_keep_block(static_cast<rocsparse_handle>(handle), block_.get());
            throw;
        }
        forward(rukh_keep_block, handle, block_.get());
    }

private:
    static void destroy(rukh_block block) {
        rukh_destroy_block(nullptr, block);
    }

    Owned<rukh_block, destroy> block_;
    void* pointer_ = nullptr;
};

}  // namespace rukh::hipsparse
