// How scans and reductions join two values.
#pragma once

#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {

struct Plus {
    template <class T>
    RUKH_DEVICE T operator()(T a, T b) const {
        return a + b;
    }
};

struct Min {
    template <class T>
    RUKH_DEVICE T operator()(T a, T b) const {
        return a < b ? a : b;
    }
};

/// It passes over a NaN in `b`.
struct Max {
    template <class T>
    RUKH_DEVICE T operator()(T a, T b) const {
        return a < b ? b : a;
    }
};

}  // namespace rukh::gpu
