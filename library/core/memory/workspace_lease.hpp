#pragma once

#include "core/handle.hpp"

namespace rukh {

/// Scratch from a handle for the work that one call queues on its stream.
///
/// The handle keeps a block of the default allocator for its next call. One of a caller's allocator
/// goes back at once, in stream order. A captured call gets a block that its graph keeps.
class WorkspaceLease {
public:
    /// Takes nothing for a size of 0. Refuses if there is not enough.
    WorkspaceLease(const _rocsparse_handle& handle, int64_t size);
    WorkspaceLease(const WorkspaceLease&) = delete;
    ~WorkspaceLease();

    Address address() const {
        return address_;
    }

private:
    const _rocsparse_handle& handle_;
    std::unique_ptr<Block> block_;  ///< Null if a graph has it.
    Address address_;
};

}  // namespace rukh
