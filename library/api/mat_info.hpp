// The struct behind rocsparse_mat_info.
#pragma once

#include <map>

#include "core/descriptors.hpp"
#include "core/plan.hpp"
#include "ops/plans.hpp"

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

    /// Calls `enqueue`, and keeps the memory until that work is done.
    template <class Enqueue>
    void use(const _rocsparse_handle& handle, PatternCache& cache, Enqueue enqueue) const {
        use_plan(handle, cache, plan_, enqueue);
    }

private:
    std::shared_ptr<const Plan> plan_;
    const Backend* backend_ = nullptr;
    int device_ = 0;
    int64_t size_ = 0;
};

/// What csrmv_analysis or bsrmv_analysis was given, and what it made.
struct ProductAnalysis {
    SparseView matrix;
    rocsparse_operation op;
    const _rocsparse_mat_descr* descr;
    PatternCache::PlanKey key;
    std::shared_ptr<const Plan> plan;
    WrittenMemory buffer;
};

/// They are read at each factorisation.
struct BoostPointers {
    const void* limit;
    rocsparse_datatype limit_type;
    const void* value;
    rocsparse_datatype value_type;
};

struct MatInfo {
    std::optional<ProductAnalysis> csrmv;
    std::optional<ProductAnalysis> bsrmv;
    std::map<PatternCache::PlanKey, std::shared_ptr<const TrianglePlan>> triangles;
    WrittenMemory pivots;
    double tolerance = 0;
    std::optional<BoostPointers> boost;
    std::optional<SpgemmTerms> terms;
};

}  // namespace rukh

struct _rocsparse_mat_info : rukh::MatInfo {
    rukh::PatternCache captured;  ///< Only keeps what captured graphs use.
};
