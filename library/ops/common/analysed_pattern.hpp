#pragma once

#include "ops/common/execution.hpp"
#include "ops/common/plans.hpp"

namespace rukh {

/// The pattern of an analysis that is kept outside the matrix's descriptor, whose setters therefore
/// cannot drop it.
class AnalysedPattern {
public:
    AnalysedPattern() = default;

    /// It waits for the stream.
    AnalysedPattern(const _rocsparse_handle& handle, const PlanStore& of_matrix,
                    const SparseView& matrix)
        : fingerprint_(fingerprint_of(handle, {matrix})), compared_id_(of_matrix.pattern_id) {}

    /// Whether the matrix has the analysed indices. After its descriptor's pattern was set, this
    /// waits for the stream once. A capture cannot, and gets no answer.
    std::optional<bool> is_that_of(const _rocsparse_handle& handle, const PlanStore& of_matrix,
                                   const SparseView& matrix) {
        if (compared_id_ != of_matrix.pattern_id) {
            if (handle.memory->is_capturing(handle.queue.stream)) {
                return std::nullopt;
            }
            is_same_ = fingerprint_of(handle, {matrix}) == fingerprint_;
            compared_id_ = of_matrix.pattern_id;
        }
        return is_same_;
    }

private:
    uint64_t fingerprint_ = 0;
    uint64_t compared_id_ = 0;
    bool is_same_ = true;
};

}  // namespace rukh
