// SDDMM on the blocks of BSR.
#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

/// The right operand counts as packed if it will be.
bool suits_block_sddmm(const SddmmProblem& problem);

void block_sddmm(const Queue& queue, const SddmmProblem& problem);

}  // namespace rukh::cpu
