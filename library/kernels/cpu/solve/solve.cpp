// Substitution on the CPU, row by row with level scheduling.
#include "kernels/cpu/solve/solve.hpp"

#include <cmath>

#include "kernels/common/complex_math.hpp"
#include "kernels/cpu/base/epilogue.hpp"
#include "kernels/cpu/solve/block_solve.hpp"
#include "kernels/cpu/solve/sell_solve.hpp"
#include "kernels/cpu/solve/strips.hpp"
#include "kernels/cpu/solve/vector_solve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/solve/solve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

#include "kernels/common/triangle-inl.hpp"

/// Solves for kWidth columns, whose sums stay in registers. Of a row's entries, those nearest to
/// the diagonal come last: their rows were solved latest, and may still be under way.
template <class T, class Index, int kWidth, bool kIsContiguous>
HWY_FLATTEN void solve_columns(const SolveProblem& problem, int64_t first_column, Runs runs) {
    const TriangleRows<T, Index> rows(problem);
    const Triangle triangle = problem.triangle;
    const DenseView in = problem.in;
    const T* from = pointer<const T>(in.data) + first_column * in.col_stride;
    T* to = pointer<T>(problem.out.data) + first_column * problem.out.col_stride;
    const int64_t row_stride = problem.out.row_stride;
    const int64_t col_stride = kIsContiguous ? 1 : problem.out.col_stride;
    const T alpha = read<T>(problem.alpha);
    const bool divides = !problem.has_unit_diagonal;
    const int64_t direction = triangle.is_upper ? -1 : 1;
    for (const Run& run : runs) {
        for (int64_t step = run.first; step < run.end; ++step) {
            const int64_t row = row_of_step(triangle, step);
            T sums[kWidth];
            for (int j = 0; j < kWidth; ++j) {
                const T given = from[row * in.row_stride + j * in.col_stride];
                sums[j] = alpha * conjugate_if(in.conjugate, given);
            }
            const auto [begin, end] = rows.off_diagonal(row);
            const int64_t stop = triangle.is_upper ? begin - 1 : end;
            for (int64_t i = triangle.is_upper ? end - 1 : begin; i != stop; i += direction) {
                const T value = rows.value(i);
                const T* solved = to + rows.column(i) * row_stride;
                for (int j = 0; j < kWidth; ++j) {
                    sums[j] = sums[j] - value * solved[j * col_stride];
                }
            }
            if (divides) {
                const T divisor = rows.divisor(row);
                for (T& sum : sums) {
                    sum = sum / divisor;
                }
            }
            for (int j = 0; j < kWidth; ++j) {
                to[row * row_stride + j * col_stride] = sums[j];
            }
        }
    }
}

template <class T, class Index, int kWidth, bool kIsContiguous>
constexpr StripKernel kStripKernel{solve_columns<T, Index, kWidth, kIsContiguous>, kWidth,
                                   kIsContiguous};

}  // namespace

/// Takes the widest strips first.
void solve_in_strips(const LevelScheduler& rows, const SolveProblem& problem) {
    visit_solved(problem.out.type, problem.triangle, [&]<class T, class Index>() {
        int64_t done = 0;
        if (problem.out.has_contiguous_rows()) {
            done = solve_strips(rows, problem, done, kStripKernel<T, Index, 128 / sizeof(T), true>);
            done = solve_strips(rows, problem, done, kStripKernel<T, Index, 32 / sizeof(T), true>);
        }
        done = solve_strips(rows, problem, done, kStripKernel<T, Index, kMinSolveStrip, false>);
        solve_strips(rows, problem, done, kStripKernel<T, Index, 1, true>);
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {
namespace {

HWY_EXPORT(solve_in_strips);

enum class VectorKernel { by_rows, level_sets, by_columns, slices };

constexpr std::array kVectorKernelNames{"solve.by_rows", "solve.level_sets", "solve.by_columns",
                                        "solve.slices"};

/// The first columns are solved in strips, and the others one at a time.
struct Choice {
    int64_t strip_columns;
    VectorKernel kernel = VectorKernel::by_rows;
};

Choice choose_kernel(const LevelScheduler& rows, const SolveProblem& problem) {
    const int64_t columns = problem.out.cols;
    if (problem.in.row_stride != 1 || problem.out.row_stride != 1 ||
        !(problem.has_unit_diagonal || problem.triangle.has_single_diagonal)) {
        return {columns};
    }
    const int64_t in_strips = columns / kMinSolveStrip * kMinSolveStrip;
    if (has_sell_triangle(problem)) {
        return {in_strips, VectorKernel::slices};
    }
    // A transposed matrix is solved by columns, on one thread, until there are enough threads to
    // repay reading its values out of order.
    const double weight = vector_weight(problem);
    const double gathering = tuning.gather_time_percent / 100.0;
    if (problem.triangle.column_offsets && !rows.is_worth_sharing(weight * gathering, gathering)) {
        return {in_strips, VectorKernel::by_columns};
    }
    return {in_strips,
            rows.is_worth_sharing(weight) ? VectorKernel::level_sets : VectorKernel::by_rows};
}

}  // namespace

LevelSetRules level_set_rules(const Queue& queue, ProblemClass /*problem*/,
                              bool has_constant_values) {
    // The level sets of a copy decide the order of its sums, so the threads have no say.
    const int64_t level_work = has_constant_values
                                   ? tuning.sell_level_work * sharing_processors()
                                   : tuning.level_work_per_thread * threads_for(queue, HUGE_VAL);
    return {.run_work = tuning.run_work,
            .level_work = level_work,
            .shared_work = tuning.shared_level_work};
}

void solve(const Queue& queue, const SolveProblem& problem) {
    if (problem.has_unit_diagonal && problem.pivots) {
        *pointer<Pivots>(problem.pivots) = {};
    }
    if (real_value(problem.alpha) == 0) {
        queue.report("solve.scale");
        return scale(queue, problem.out, Scalar::zero(problem.out.type));
    }
    const LevelScheduler rows(queue, problem.triangle);
    if (is_by_blocks(problem.triangle, problem.matrix)) {
        queue.report("solve.blocks");
        return solve_blocks(rows, problem);
    }
    const Choice choice = choose_kernel(rows, problem);
    if (choice.strip_columns > 0) {
        queue.report("solve.column_strips");
        SolveProblem strips = problem;
        strips.out.cols = choice.strip_columns;
        HWY_DYNAMIC_DISPATCH(solve_in_strips)(rows, strips);
    }
    if (choice.strip_columns < problem.out.cols) {
        queue.report(kVectorKernelNames[static_cast<int>(choice.kernel)]);
        if (choice.kernel == VectorKernel::slices) {
            return solve_sell_vectors(queue, problem, choice.strip_columns);
        }
        solve_vectors(rows, problem, choice.strip_columns,
                      choice.kernel == VectorKernel::by_columns);
    }
}

}  // namespace rukh::cpu
#endif
