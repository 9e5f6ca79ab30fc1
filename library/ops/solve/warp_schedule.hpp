// Deals the rows of a triangle to a GPU's warps, on the host.
#pragma once

#include "ops/solve/levels.hpp"

namespace rukh {

/// The arrays of a WarpSchedule.
template <class Index>
struct HostSchedule {
    std::vector<Index> steps;
    std::vector<WarpTask> tasks;
    int64_t slots = 0;
};

/// Each run of the level sets is one row.
template <class Index>
HostSchedule<Index> schedule_warps(const HostTriangle<Index>& triangle, const LevelSets& found,
                                   const LevelSetRules& rules);

}  // namespace rukh
