// What the products do to the output besides their tiles.
#pragma once

#include "core/backend.hpp"
#include "kernels/common/merge_path.hpp"

namespace rukh::gpu {

/// Adds up and stores the rows that the tiles have split. With alpha = 0 no tile has run, and this
/// applies beta to the whole output instead.
void fix_up_product(const Queue& queue, const SpmmProblem& problem, const Tiles& tiles);

/// Applies beta alone.
void scale_output(const Queue& queue, SpmmProblem problem);

}  // namespace rukh::gpu
