// The inner loop of SDDMM on BSR: a load of a dense row serves a line of a block.
#pragma once

#include "core/views.hpp"
#include "kernels/cpu/sddmm/dots.hpp"

namespace rukh::cpu {

/// The sides of the blocks that block_dot_products() takes.
inline constexpr int kMinDotBlock = 2;
inline constexpr int kMaxDotBlock = 32;

/// The least width that it takes, in elements of any type.
inline constexpr int kMinBlockDotWidth = 8;

/// Sets the sums of `count` blocks, laid out like their values, or with `accumulate` adds to them.
/// A block's indices are those of its first dense rows. The type is f32 or f64.
void block_dot_products(rocsparse_datatype type, const BlockShape& shape, const DotRows& left,
                        const DotRows& right, int width, int count, bool accumulate, void* sums);

}  // namespace rukh::cpu
