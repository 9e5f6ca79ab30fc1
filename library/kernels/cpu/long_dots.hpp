#pragma once

#include "kernels/cpu/dots.hpp"

namespace rukh::cpu {

/// As dot_products(), for real rows whose sums' type would fill more than kMostShortBytes.
void long_dot_products(rocsparse_datatype type, const DotRows& left, const DotRows& right,
                       int width, int count, bool accumulate, void* sums);

inline constexpr int kMostShortBytes = 256;

}  // namespace rukh::cpu
