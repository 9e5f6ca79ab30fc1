// SpMV on a copy of constant values, in slices.
#pragma once

#include "kernels/cpu/plan/planning.hpp"

namespace rukh::cpu {

/// The matrix has an index and can_schedule(). There is no result if it would be mostly padding.
std::optional<SellMatrix> make_sell_matrix(const Queue& queue, const SpmmProblem& problem,
                                           ScheduleWriter& writer);

/// Whether the plan holds this product's values in slices.
bool has_sell_matrix(const SpmmProblem& problem);

int64_t sell_spmv_workspace_size(const SpmmProblem& problem);

void sell_spmv(const Queue& queue, const SpmmProblem& problem, Address workspace);

}  // namespace rukh::cpu
