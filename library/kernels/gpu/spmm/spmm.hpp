#pragma once

#include "core/backend.hpp"

namespace rukh::gpu {

void select_spmm(const Queue& queue, SpmmProblem& problem);
int64_t spmm_workspace_size(const Queue& queue, const SpmmProblem& problem);
std::shared_ptr<const Plan> plan_spmm(const _rocsparse_handle& handle, const SpmmProblem& problem,
                                      int64_t calls);

void spmm(const Queue& queue, const SpmmProblem& given, Address buffer);

}  // namespace rukh::gpu
