// The stages of calls, and their buffers.
#pragma once

#include "api/common/arguments.hpp"
#include "ops/common/counts.hpp"
#include "ops/common/execution.hpp"
#include "ops/common/plans.hpp"

namespace rukh {

/// What a size query answers where upstream needs no buffer, but callers need one that is not null.
/// Such a buffer is never touched.
inline constexpr int kTokenBufferSize = 4;

/// For the calls that tell their stage by these two.
void check_buffer_pointers(const size_t* buffer_size, const void* temp_buffer);

/// The size of a buffer that upstream sizes by a count alone, such as that of the entries. Programs
/// reuse it for any problem with no larger a count, so Rukh's may depend on nothing else. A problem
/// that needs more runs in the handle's workspace.
int64_t linear_buffer_size(int64_t count, int64_t bytes_each);

/// Upstream sizes it by the rows and the entries of A, and asks for none without a product.
Buffer spgemm_buffer(const SpgemmProblem& problem, void* temp_buffer);

/// The last three arguments of one of Rukh's own calls. Its buffer holds all its scratch.
struct Staging {
    rukh_stage stage;
    size_t* buffer_size;
    void* temp_buffer;

    void check_arguments() const;

    /// Only the compute stage reads it.
    Scalar scalar(const _rocsparse_handle& handle, const void* value,
                  rocsparse_datatype output) const;

    /// Calls `steps(context)`, unless the stage is the count. `plans` are those of the sparse
    /// operand, if it has any.
    template <class Steps>
    void run(const _rocsparse_handle& handle, PlanStore* plans, Steps steps) const {
        if (stage == rukh_stage_nnz) {
            return;
        }
        if (stage == rukh_stage_preprocess && plans != nullptr) {
            trust_plans(handle, *plans);
        }
        const int64_t size = execute(handle, stage, buffer(plans), steps);
        if (stage == rukh_stage_buffer_size) {
            *buffer_size = size;
        }
    }

    Buffer buffer(const PlanStore* plans = nullptr) const;
};

}  // namespace rukh
