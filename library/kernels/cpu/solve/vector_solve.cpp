#include "kernels/cpu/solve/vector_solve.hpp"

#include "kernels/common/complex_math.hpp"
#include "kernels/cpu/solve/level_sets.hpp"

namespace rukh::cpu {
namespace {

#include "kernels/common/triangle-inl.hpp"

/// Most rows are short, so these loops are kept free of all that solve.cpp's decide as they go.
/// They take a row's terms in the same order, and give the same bits.
template <class T, class Index, bool kIsUpper>
class VectorSolver {
public:
    VectorSolver(const SolveProblem& problem, int64_t column)
        : problem_(problem),
          values_(pointer<const T>(problem.matrix.values)),
          b_(pointer<const T>(problem.in.data) + column * problem.in.col_stride),
          x_(pointer<T>(problem.out.data) + column * problem.out.col_stride),
          alpha_(read<T>(problem.alpha)) {}

    template <bool kHasPermutation>
    [[gnu::flatten]] void by_rows(Runs runs) const {
        const Triangle& triangle = problem_.triangle;
        const Index* offsets = pointer<const Index>(triangle.offsets.data);
        const Index* permutation = pointer<const Index>(triangle.permutation);
        const Index* columns =
            pointer<const Index>(kHasPermutation ? triangle.columns : problem_.matrix.col.data);
        const int64_t base = kHasPermutation ? 0 : problem_.matrix.base;
        const VectorSolver own = *this;
        const bool divides = !problem_.has_unit_diagonal;
        for (const Run& run : runs) {
            const int64_t stop = row_of_step(triangle, run.end);
            for (int64_t row = row_of_step(triangle, run.first); row != stop; row += kDirection) {
                T sum = own.given(row);
                const int64_t diagonal = offsets[3 * row + 1] - kIsUpper;
                for (int64_t i = offsets[3 * row + 2 * kIsUpper] - kIsUpper; i != diagonal;
                     i += kDirection) {
                    sum = sum - own.value(kHasPermutation ? permutation[i] : i) *
                                    own.x_[columns[i] - base];
                }
                own.x_[row] =
                    divides
                        ? own.divided(sum, kHasPermutation ? permutation[diagonal] : diagonal, row)
                        : sum;
            }
        }
    }

    /// Each solved element is taken from all that need it. That reads the values in their order.
    [[gnu::flatten]] void by_columns() const {
        const int64_t rows = problem_.triangle.rows;
        const Index* offsets = pointer<const Index>(problem_.triangle.column_offsets);
        const Index* others = pointer<const Index>(problem_.matrix.col.data);
        const int64_t base = problem_.matrix.base;
        const VectorSolver own = *this;
        const bool divides = !problem_.has_unit_diagonal;
        for (int64_t row = 0; row < rows; ++row) {
            own.x_[row] = own.given(row);
        }
        for (int64_t row = kIsUpper ? rows - 1 : 0; row != (kIsUpper ? -1 : rows);
             row += kDirection) {
            const int64_t begin = offsets[3 * row + !kIsUpper];
            const int64_t end = offsets[3 * row + !kIsUpper + 1];
            const T solved =
                divides ? own.divided(own.x_[row], kIsUpper ? end : begin - 1, row) : own.x_[row];
            own.x_[row] = solved;
            // The next row first, since it waits for this.
            const int64_t stop = kIsUpper ? begin - 1 : end;
            for (int64_t i = kIsUpper ? end - 1 : begin; i != stop; i += kDirection) {
                T& sum = own.x_[others[i] - base];
                sum = sum - own.value(i) * solved;
            }
        }
    }

private:
    static constexpr int kDirection = kIsUpper ? -1 : 1;

    T given(int64_t row) const {
        return alpha_ * conjugate_if(problem_.in.conjugate, b_[row]);
    }

    T value(int64_t position) const {
        return conjugate_if(problem_.conjugate, values_[position]);
    }

    T divided(T sum, int64_t position, int64_t row) const {
        T divisor = value(position);
        if (divisor == T{}) [[unlikely]] {
            divisor = zero_pivot<T>(problem_, row);
        }
        return sum / divisor;
    }

    const SolveProblem& problem_;
    const T* values_;
    const T* b_;
    T* x_;
    T alpha_;
};

template <class T, class Index, bool kIsUpper>
void solve_each(const LevelScheduler& rows, const SolveProblem& problem, int64_t first_column,
                bool by_columns) {
    for (int64_t column = first_column; column < problem.out.cols; ++column) {
        const VectorSolver<T, Index, kIsUpper> solver(problem, column);
        if (by_columns) {
            solver.by_columns();
            continue;
        }
        rows.for_each(vector_weight(problem), [&](Runs runs) {
            return problem.triangle.permutation ? solver.template by_rows<true>(runs)
                                                : solver.template by_rows<false>(runs);
        });
    }
}

}  // namespace

void solve_vectors(const LevelScheduler& rows, const SolveProblem& problem, int64_t first_column,
                   bool by_columns) {
    visit_solved(problem.out.type, problem.triangle, [&]<class T, class Index>() {
        const auto solve =
            problem.triangle.is_upper ? solve_each<T, Index, true> : solve_each<T, Index, false>;
        solve(rows, problem, first_column, by_columns);
    });
}

}  // namespace rukh::cpu
