// Tridiagonal and pentadiagonal systems.
#pragma once

#include "core/datatypes.hpp"
#include "core/views.hpp"

namespace rukh {

/// Solves a system for each column of x, in place. There is at least one.
struct BandedProblem {
    static constexpr int kMaxDiagonals = 5;

    int half_width;  ///< The diagonals on each side of the main one: 1 or 2.
    bool pivots;     ///< It is always set with five diagonals.
    DenseView x;
    /// From the lowest to the highest. They have the row stride of x.
    Address diagonals[kMaxDiagonals];
    int64_t matrix_stride;  ///< From one system to the next; 0 if they share the matrix.
    int64_t workers = 1;    ///< The CPU's choice. Each has scratch of its own.
};

/// Calls `visit.template operator()<T, kHalfWidth, kPivots>()`.
template <class Visitor>
void visit_banded(const BandedProblem& problem, Visitor visit) {
    visit_accumulator(problem.x.type, [&]<class T>() {
        if (problem.half_width == 2) {
            visit.template operator()<T, 2, true>();
        } else if (problem.pivots) {
            visit.template operator()<T, 1, true>();
        } else {
            visit.template operator()<T, 1, false>();
        }
    });
}

}  // namespace rukh
