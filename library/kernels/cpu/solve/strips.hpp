// Deals the right-hand sides of a solve to a kernel that takes several at once.
#pragma once

#include "kernels/cpu/solve/level_sets.hpp"

namespace rukh::cpu {

struct StripKernel {
    void (*solve)(const SolveProblem&, int64_t first_column, Runs);
    int width;
    bool is_contiguous;  ///< Whether it takes a row of the strip as vectors.
};

/// Solves as many whole strips as there are from the column `first` on, and returns the next
/// column.
inline int64_t solve_strips(const LevelScheduler& rows, const SolveProblem& problem, int64_t first,
                            StripKernel kernel) {
    const bool has_blocks = is_by_blocks(problem.triangle, problem.matrix);
    const double entry_work = has_blocks ? problem.matrix.block.size() / 2.0 : 1;
    const int64_t strips = (problem.out.cols - first) / kernel.width;
    const int threads = rows.threads(entry_work * kernel.width * strips);
    const auto solve = [&](int64_t strip, Runs runs) {
        kernel.solve(problem, first + strip * kernel.width, runs);
    };
    // Strips need no barriers, but threads must not write to the same cache lines.
    const bool are_apart =
        !problem.out.has_contiguous_rows() || kernel.width * describe(problem.out.type).size > 64;
    const int64_t whole = are_apart ? strips / threads * threads : 0;
    const Run all{0, problem.triangle.rows, 0};
    for_each_task(threads, whole, [&](int64_t strip) { solve(strip, Runs(&all, 1)); });
    const double columns = 1 + (kernel.width - 1) / (kernel.is_contiguous ? 8.0 : 2);
    const double weight = entry_work * columns * (is_complex_type(problem.out.type) ? 2 : 1);
    for (int64_t strip = whole; strip < strips; ++strip) {
        rows.for_each(weight, [&](Runs runs) { solve(strip, runs); });
    }
    return first + strips * kernel.width;
}

}  // namespace rukh::cpu
