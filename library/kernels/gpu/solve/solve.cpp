// Triangular solves and incomplete factorisations on a GPU.
#include "kernels/gpu/solve/solve.hpp"

#include "kernels/common/complex_math.hpp"
#include "kernels/gpu/solve/level_sets.hpp"

namespace rukh::gpu {

#include "kernels/common/triangle-inl.hpp"

template <class T, class Index>
struct SolveRow {
    SolveProblem problem;

    RUKH_DEVICE T* element(const DenseView& matrix, int64_t row, int64_t column) const {
        return pointer<T>(matrix.data) + row * matrix.row_stride + column * matrix.col_stride;
    }

    RUKH_DEVICE void operator()(const RowShare& share) const {
        const TriangleRows<T, Index> rows(problem);
        const int64_t row = row_of_step(problem.triangle, share.step);
        const T alpha = read<T>(problem.alpha);
        const bool reads = share.is_active && !(alpha == T{});
        T sum{};
        if (reads) {
            const EntryRange entries = rows.off_diagonal(row);
            for (int64_t i = entries.begin + share.lane; i < entries.end; i += share.group) {
                const T solved = *element(problem.out, rows.column(i), share.column);
                sum = multiply_add(rows.value(i), solved, sum);
            }
        }
        for (int distance = share.group / 2; distance > 0; distance /= 2) {
            sum = sum + shuffle(sum, lane_index() ^ distance);
        }
        if (!share.is_active || share.lane != 0) {
            return;
        }
        if (reads) {
            const T given = *element(problem.in, row, share.column);
            sum = alpha * conjugate_if(problem.in.conjugate, given) - sum;
            sum = problem.has_unit_diagonal ? sum : sum / rows.divisor(row);
        }
        *element(problem.out, row, share.column) = sum;
        if (problem.has_unit_diagonal && problem.pivots && row == 0 && share.column == 0) {
            *pointer<Pivots>(problem.pivots) = {};
        }
    }
};

template <class T>
struct FactoriseRow {
    FactorProblem problem;

    RUKH_DEVICE void operator()(const RowShare& share) const {
        if (share.is_active) {
            const RowFactoriser<T> factorise_row(problem);
            factorise_row(share.step);
        }
    }
};

// Each row is a run, and only a level of one row is serial.
LevelSetRules level_set_rules(const Queue& /*queue*/, ProblemClass /*problem*/) {
    return {.run_work = 1, .level_work = INT64_MAX, .shared_work = 1};
}

void solve(const Queue& queue, const SolveProblem& problem) {
    // Neighbouring lanes take neighbouring columns only if those are neighbours in memory.
    const DenseView& out = problem.out;
    int width = 1;
    while (out.has_contiguous_rows() && width < out.cols && width < Tuning::kSolveStrip) {
        width *= 2;
    }
    const Strips strips{out.cols, width, queue.device.lanes / width};
    visit_solved(out.type, problem.triangle, [&]<class T, class Index>() {
        for_each_level_set(queue, problem.triangle, strips, SolveRow<T, Index>{problem});
    });
}

void factorise(const Queue& queue, const FactorProblem& problem) {
    visit_accumulator(problem.matrix.type, [&]<class T>() {
        for_each_level_set(queue, problem.triangle, {1, 1, 1}, FactoriseRow<T>{problem});
    });
}

}  // namespace rukh::gpu
