#pragma once

#include "core/problems/products.hpp"
#include "rukh/rukh.h"

namespace rukh {

/// What a plan is for. SpMM, SpMV and the graph operations share the plans of `groups`.
enum class Operation {
    sddmm,
    groups,
    spsv,
    csrsv,
    csrsm,
    csrilu0,
    csric0,
    bsrsv,
    bsrsm,
    bsrilu0,
    bsric0,
    itsv
};

struct PlanKey {
    Operation operation;
    rukh_backend backend;
    int device;
    MatrixOp matrix_op = MatrixOp::as_stored;
    int64_t batches = 1;
    bool is_joined = false;
    bool is_upper = false;

    auto operator<=>(const PlanKey&) const = default;
};

struct PatternPlan;

}  // namespace rukh
