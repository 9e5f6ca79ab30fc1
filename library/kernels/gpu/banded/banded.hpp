#pragma once

#include "core/backend.hpp"

namespace rukh::gpu {

int64_t banded_workspace_size(const Queue& queue, const BandedProblem& problem);
void solve_banded(const Queue& queue, const BandedProblem& problem, Address workspace);

}  // namespace rukh::gpu
