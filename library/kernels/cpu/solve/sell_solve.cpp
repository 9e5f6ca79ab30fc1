#include "kernels/cpu/solve/sell_solve.hpp"

#include "kernels/cpu/plan/schedule.hpp"
#include "kernels/cpu/solve/vector_solve.hpp"
#include "kernels/cpu/spmv/slice_sums.hpp"

namespace rukh::cpu {
namespace {

/// No loop ends with a row, so few branches are mispredicted, and no chain has a division. Inner
/// entries multiply the rests of their columns, so no term is larger than in an ordinary solve.
template <class T>
class WindowSolver {
public:
    WindowSolver(const SolveProblem& problem, int64_t column)
        : triangle_(std::get<SellTriangle>(method_of(problem))),
          kernels_(SliceKernels::of(triangle_.sell, problem.out.type)),
          values_(static_cast<const T*>(copied_values(problem))),
          inner_values_(values_ + triangle_.sell.slots),
          reciprocals_(inner_values_ + triangle_.first_inner[triangle_.windows]),
          rows_(triangle_.rows),
          ranks_(triangle_.sell.ranks),
          b_(pointer<const T>(problem.in.data) + column * problem.in.col_stride),
          x_(pointer<T>(problem.out.data) + column * problem.out.col_stride),
          alpha_(read<T>(problem.alpha)),
          scales_(!problem.has_unit_diagonal),
          conjugate_(problem.conjugate),
          conjugate_b_(problem.in.conjugate) {}

    [[gnu::noinline]] void solve(Runs runs) const {
        alignas(64) T sums[Window::kMaxSums];
        alignas(64) T rests[Window::kMaxRows];
        const WindowSolver own = *this;
        for (const Run& run : runs) {
            for (int64_t w = run.first; w < run.end; ++w) {
                const Window window = triangle_.sell.windows[w];
                kernels_.sum(triangle_.sell, window, values_, conjugate_, x_, sums);
                if (window.is_bidiagonal) {
                    own.solve_chain(w, window, sums);
                    continue;
                }
                own.subtract_sums(window, sums, rests);
                own.subtract_inner(w, rests);
                own.store_all(window, rests);
            }
        }
    }

private:
    /// What is left of a row's right-hand side, but for its inner entries. The place counts the
    /// rows of all windows.
    T without_inner(int64_t place, const T* sums) const {
        return alpha_ * conjugate_if(conjugate_b_, b_[rows_[place]]) - sums[ranks_[place]];
    }

    void store(int64_t place, T rest) const {
        x_[rows_[place]] = scales_ ? rest * conjugate_if(conjugate_, reciprocals_[place]) : rest;
    }

    /// Each rest stays in a register for the next row. Through memory it takes thrice as long.
    void solve_chain(int64_t number, const Window& window, const T* sums) const {
        const SellTriangle::InnerEntry* inner = triangle_.inner;
        const int64_t end = triangle_.first_inner[number + 1];
        int64_t e = triangle_.first_inner[number];
        T last{};
        for (int64_t i = 0; i < window.rows; ++i) {
            T rest = without_inner(window.first_row + i, sums);
            if (e < end && inner[e].row == i) {
                rest = rest - conjugate_if(conjugate_, inner_values_[e++]) * last;
            }
            store(window.first_row + i, rest);
            last = rest;
        }
    }

    void subtract_sums(const Window& window, const T* sums, T* rests) const {
#pragma GCC unroll 4
        for (int64_t i = 0; i < window.rows; ++i) {
            rests[i] = without_inner(window.first_row + i, sums);
        }
    }

    void subtract_inner(int64_t window, T* rests) const {
        const SellTriangle::InnerEntry* inner = triangle_.inner;
        const int64_t end = triangle_.first_inner[window + 1];
#pragma GCC unroll 2
        for (int64_t e = triangle_.first_inner[window]; e < end; ++e) {
            const T value = conjugate_if(conjugate_, inner_values_[e]);
            rests[inner[e].row] = rests[inner[e].row] - value * rests[inner[e].column];
        }
    }

    void store_all(const Window& window, const T* rests) const {
#pragma GCC unroll 4
        for (int i = 0; i < window.rows; ++i) {
            store(window.first_row + i, rests[i]);
        }
    }

    const SellTriangle& triangle_;
    SliceKernels kernels_;
    const T* values_;
    const T* inner_values_;
    const T* reciprocals_;
    const int32_t* rows_;
    const uint16_t* ranks_;
    const T* b_;
    T* x_;
    T alpha_;
    bool scales_;
    bool conjugate_;
    bool conjugate_b_;
};

}  // namespace

bool has_sell_triangle(const SolveProblem& problem) {
    return copied_values(problem) != nullptr &&
           std::get<SellTriangle>(method_of(problem)).has_unit_diagonal ==
               problem.has_unit_diagonal;
}

void solve_sell_vectors(const Queue& queue, const SolveProblem& problem, int64_t first_column) {
    const auto& triangle = std::get<SellTriangle>(method_of(problem));
    const LevelScheduler windows(queue, triangle.level_sets, triangle.runs, triangle.windows);
    const double weight = vector_weight(problem) * tuning.sell_time_percent / 100;
    visit_accumulator(problem.out.type, [&]<class T>() {
        for (int64_t column = first_column; column < problem.out.cols; ++column) {
            const WindowSolver<T> solver(problem, column);
            windows.for_each(weight, [&](Runs runs) { solver.solve(runs); });
        }
    });
}

}  // namespace rukh::cpu
