// What a tuning table can set in this family's kernels.
#pragma once

#include "core/tuning_table.hpp"

namespace rukh::gpu {

inline constexpr std::array<const Setting*, 0> kSpmmSettings{};

}  // namespace rukh::gpu
