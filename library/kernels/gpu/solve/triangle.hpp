// The rows of a triangle, for the GPU's kernels.
#pragma once

#include "kernels/common/complex_math.hpp"
#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {

#include "kernels/common/triangle-inl.hpp"

/// Adds up the values of each aligned group of lanes, whose size is a power of 2.
template <class T>
RUKH_DEVICE T sum_in_group(T value, int group) {
    for (int distance = group / 2; distance > 0; distance /= 2) {
        value = value + shuffle(value, lane_index() ^ distance);
    }
    return value;
}

}  // namespace rukh::gpu
