// What a tuning table can set in SpGEMM's kernels.
#pragma once

#include "core/tuning_table.hpp"

namespace rukh::gpu {

/// The threads of a block. More hold a longer row at once, and fewer wait less at each barrier.
inline constexpr std::array kSpgemmBlockSizes{256, 128};
inline constexpr Setting kSpgemmThreads{"spgemm.threads", kSpgemmBlockSizes};

/// How full a row may make its hash table, in percent. Less takes more lanes, and fewer probes.
inline constexpr std::array kSpgemmLoads{75, 50, 25};
inline constexpr Setting kSpgemmLoad{"spgemm.table_load", kSpgemmLoads};

inline constexpr std::array kSpgemmSettings{&kSpgemmThreads, &kSpgemmLoad};

}  // namespace rukh::gpu
