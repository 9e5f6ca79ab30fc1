// Incomplete factorisations on the CPU, row by row with level scheduling.
#include <cmath>

#include "kernels/common/complex_math.hpp"
#include "kernels/cpu/solve/level_sets.hpp"
#include "kernels/cpu/solve/solve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/solve/factorise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/base/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "kernels/common/triangle-inl.hpp"
#include "kernels/common/block_triangle-inl.hpp"
#include "kernels/cpu/solve/row_factoriser-inl.hpp"
// clang-format on

template <class Factoriser>
void factorise_each(const Factoriser& factorise_row, Runs runs) {
    for (const Run& run : runs) {
        for (int64_t row = run.first; row < run.end; ++row) {
            factorise_row(row);
        }
    }
}

template <class T>
HWY_FLATTEN void factorise_rows(const FactorProblem& problem, Runs runs) {
    factorise_each(RowFactoriser<T>(problem), runs);
}

template <class T, int kSide>
HWY_FLATTEN void factorise_blocks(const FactorProblem& problem, Runs runs) {
    const OneThread<kSide> team{pointer<const int32_t>(problem.matrix.col.data),
                                problem.matrix.block.rows};
    factorise_each(BlockFactoriser<T, OneThread<kSide>>(problem, team), runs);
}

using FactoriseRuns = void (*)(const FactorProblem&, Runs);

template <class T>
FactoriseRuns choose_factoriser(int64_t side) {
    if constexpr (kIsTuned && !is_complex<T>) {
        switch (side) {
        case 2:
            return factorise_blocks<T, 2>;
        case 3:
            return factorise_blocks<T, 3>;
        case 4:
            return factorise_blocks<T, 4>;
        default:
            break;
        }
    }
    return side == 1 ? factorise_rows<T> : factorise_blocks<T, 0>;
}

}  // namespace

void run_factorise(const Queue& queue, const FactorProblem& problem) {
    const BlockShape& block = problem.matrix.block;
    // Each entry left of the diagonal walks about a row.
    const double walk = 4 + 2.0 * problem.matrix.nnz / problem.matrix.rows;
    const double weight = walk * std::max(block.size() * block.rows / 4.0, 1.0);
    const LevelScheduler rows(queue, problem.triangle);
    if (problem.matrix.has_blocks()) {
        queue.report("factorise.blocks");
    } else {
        queue.report(rows.is_worth_sharing(weight) ? "factorise.level_sets" : "factorise.by_rows");
    }
    visit_accumulator(problem.matrix.type, [&]<class T>() {
        const auto factorise_runs = choose_factoriser<T>(block.rows);
        rows.for_each(weight, [&](Runs runs) { factorise_runs(problem, runs); });
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(run_factorise);

void factorise(const Queue& queue, const FactorProblem& problem) {
    HWY_DYNAMIC_DISPATCH(run_factorise)(queue, problem);
}

}  // namespace rukh::cpu
#endif
