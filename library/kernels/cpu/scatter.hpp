// SpMM without an index by rows.
#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

/// Adds alpha times the product to `out`, which has the sums' type, an entry at a time.
void scatter(const Queue& queue, const SpmmProblem& problem);

}  // namespace rukh::cpu
