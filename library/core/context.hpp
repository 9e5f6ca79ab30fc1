#pragma once

#include <optional>

#include "core/handle.hpp"
#include "core/memory/workspace_lease.hpp"
#include "core/plans/plan_key.hpp"

namespace rukh {

/// What an operation executes in. One function lists an operation's steps for every stage: each
/// stage carves the same workspace, and only those that count or compute run kernels. So the
/// regions must not depend on addresses in the workspace.
class Context {
public:
    Context(const _rocsparse_handle& handle, rukh_stage stage, Address buffer = {})
        : queue(handle.queue), stage(stage), workspace(buffer), handle_(&handle) {}

    /// For the steps within a kernel, which a graph may run after the handle is gone.
    Context(const Queue& queue, rukh_stage stage, Address buffer = {})
        : queue(queue), stage(stage), workspace(buffer) {}

    const _rocsparse_handle& handle() const {
        return *handle_;
    }

    bool computes() const {
        return stage == rukh_stage_compute;
    }

    bool counts() const {
        return stage == rukh_stage_nnz;
    }

    bool runs() const {
        return computes() || counts();
    }

    template <class Problem>
    const Kernel<Problem>& kernel_for() const {
        return std::get<Kernel<Problem>>(handle_->backend.kernels);
    }

    /// Returns the problem with the back end's choices.
    template <class Problem>
    Problem select(Problem problem) const {
        if (const auto complete = kernel_for<Problem>().select) {
            complete(queue, problem);
        }
        return problem;
    }

    /// One step. Its kernel's workspace is free again afterwards.
    template <class Problem>
    void run(const Problem& problem) {
        const Kernel<Problem>& kernel = kernel_for<Problem>();
        const Address scratch = kernel.workspace_size != nullptr
                                    ? workspace.borrow(kernel.workspace_size(queue, problem))
                                    : Address();
        if (runs()) {
            if (kernel.name != kNamedByChoice) {
                queue.report(kernel.name);
            }
            kernel.run(queue, problem, scratch);
        } else if (kernel.worst_smaller != nullptr && !is_rehearsal) {
            workspace.borrow(kernel.workspace_size(queue, kernel.worst_smaller(problem)));
        }
    }

    const Queue& queue;
    rukh_stage stage;
    Workspace workspace;

    /// Marks a size query that is made for a run which follows at once. It sees the plans as that
    /// run will, and refuses what that would.
    bool is_rehearsal = false;
    /// Whether the workspace is sized for this very run, and so may depend on its addresses.
    bool has_own_workspace = false;
    /// Whether the caller's buffer was sized on the promise of rukh_spmat_require_plans().
    bool requires_plans = false;
    /// The latest plan that was looked up. A run keeps its rehearsal's, by which the workspace was
    /// sized, whatever other threads do to the store meanwhile.
    std::optional<std::pair<PlanKey, std::shared_ptr<const PatternPlan>>> found_plan;
    /// Scratch from the handle, for what the size of a caller's buffer must not depend on.
    std::optional<WorkspaceLease> spare;

private:
    const _rocsparse_handle* handle_ = nullptr;
};

}  // namespace rukh
