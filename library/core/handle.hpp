#pragma once

#include <atomic>

#include "core/backend.hpp"
#include "core/process/fork.hpp"
#include "core/trace.hpp"

struct _rocsparse_handle {
    explicit _rocsparse_handle(const rukh::Backend& chosen)
        : backend(chosen),
          queue{.device = chosen.current_device(), .tuning = &tuning},
          memory(chosen.open_memory(queue.device)) {}

    _rocsparse_handle(const _rocsparse_handle&) = delete;

    ~_rocsparse_handle() {
        delete workspace.load();
        memory->release_deferred();
    }

    const rukh::Backend& backend;
    const int forks_before = rukh::fork_count();
    rukh::TuningTable tuning;
    rukh::Queue queue;
    std::shared_ptr<rukh::StreamMemory> memory;
    rocsparse_pointer_mode pointer_mode = rocsparse_pointer_mode_host;
    rukh::Allocator allocator;
    /// Owned. The default allocator's block, between the calls that lease it.
    mutable std::atomic<rukh::Block*> workspace = nullptr;
    bool checks_indices = false;
    rukh::Trace trace;
    std::unique_ptr<rukh::Blas> blas;  ///< Null before the first matmul.
};
