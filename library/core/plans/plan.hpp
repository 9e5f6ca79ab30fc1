#pragma once

#include <optional>
#include <vector>

#include "core/handle.hpp"

namespace rukh {

/// From the handle's allocator. Refuses if there is not enough.
std::unique_ptr<Block> allocate_block(const _rocsparse_handle& handle, int64_t size);

/// Memory that outlives a call, and what it holds. It never changes once it is shared. A back end
/// derives its own plans from it.
class Plan {
public:
    Plan() = default;
    /// A copy shares the memory.
    Plan(const Plan&) = default;
    Plan& operator=(const Plan&) = delete;
    virtual ~Plan() = default;

    /// The memory lives as long as the plan.
    Address allocate(const _rocsparse_handle& handle, int64_t size);

    /// To be called after work that uses the plan was queued on a stream that is not capturing.
    virtual void note_use(hipStream_t stream) const;

private:
    std::vector<std::shared_ptr<Block>> blocks_;
};

/// What a preprocess has found out about a pattern. Only its kernel's plan may hold values.
struct PatternPlan : Plan {
    void note_use(hipStream_t stream) const override;

    SparsityPattern pattern{};
    uint64_t fingerprint = 0;
    /// Otherwise each compute checks the fingerprint.
    bool is_trusted = false;
    RowIndex index{};  ///< Null offsets if the matrix is its own.
    std::shared_ptr<const Plan> of_kernel;
};

struct TrianglePlan : PatternPlan {
    Triangle triangle{};
    std::shared_ptr<const std::vector<LevelSet>> level_sets;  ///< The triangle refers to them.
    bool is_sorted = false;  ///< Whether the columns of each row ascend, without duplicates.
    std::optional<int64_t> missing_diagonal;  ///< The first row without one.
};

}  // namespace rukh
