// The inner loops of SpMV and of solves on copied values.
#pragma once

#include "kernels/cpu/plan/sell.hpp"

namespace rukh::cpu {

/// The values, x, y, the sums and the scalars all have one type.
struct SliceKernels {
    /// Writes the sums of a window's rows, by their ranks, to an array of Window::kMaxSums.
    /// `values` are those of all windows, and `conjugate` applies to them.
    void (*sum)(const Sell& sell, const Window& window, const void* values, bool conjugate,
                const void* x, void* sums);
    /// y = alpha * sums + beta * y, where y starts at the window's first row.
    void (*store)(const Sell& sell, const Window& window, const void* alpha, const void* sums,
                  const void* beta, void* y);

    /// The type is one of the four floats.
    static SliceKernels of(const Sell& sell, rocsparse_datatype type);
};

}  // namespace rukh::cpu
