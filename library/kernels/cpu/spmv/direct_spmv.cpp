#include "kernels/cpu/spmv/direct_spmv.hpp"

#include "kernels/cpu/base/parallel.hpp"
#include "kernels/formats/layouts.hpp"

namespace rukh::cpu {
namespace {

/// Each element of y is one thread's, so bits repeat.
template <class T>
struct DirectSpmv {
    explicit DirectSpmv(const SpmmProblem& problem)
        : matrix(problem.matrix),
          columns(pointer<const int32_t>(matrix.col.data)),
          values(pointer<const T>(matrix.values)),
          x(pointer<const T>(problem.in.data)),
          y(pointer<T>(problem.out.data)),
          alpha(read<T>(problem.alpha)),
          conjugate(problem.conjugate) {}

    T value(int64_t position) const {
        return conjugate_if(conjugate, values[position]);
    }

    static constexpr int64_t kTaskRows = 512;

    /// Takes the interleaved rows of a layout with padding together, a slot at a time.
    void add_padded_rows(int64_t first) const {
        const int64_t end = std::min(first + kTaskRows, matrix.rows);
        for (int64_t row = first; row < end;) {
            const RowRange range = row_range(matrix, 0, row);
            const int64_t count = std::min(end - row, range.step - row % range.step);
            add_interleaved_rows(row, count, range);
            row += count;
        }
    }

    /// `range` is that of the first row. Long rows are added to y as partial sums.
    void add_interleaved_rows(int64_t row, int64_t count, RowRange range) const {
        const bool padding_is_final = rows_end_at_padding(matrix);
        T sums[kTaskRows];
        bool is_skipped[kTaskRows];
        std::fill_n(is_skipped, count, false);
        for (int64_t entry = range.first; entry < range.end;) {
            std::fill_n(sums, count, T{});
            for (int64_t left = tuning.long_row; left > 0 && entry < range.end;
                 --left, entry += range.step) {
                for (int64_t i = 0; i < count; ++i) {
                    const int64_t column = columns[entry + i];
                    is_skipped[i] =
                        is_padding(matrix, column) || (is_skipped[i] && padding_is_final);
                    if (!is_skipped[i]) {
                        sums[i] = multiply_add(value(entry + i), x[column - matrix.base], sums[i]);
                    }
                }
            }
            for (int64_t i = 0; i < count; ++i) {
                y[row + i] = multiply_add(alpha, sums[i], y[row + i]);
            }
        }
    }

    SparseView matrix;
    const int32_t* columns;
    const T* values;
    const T* x;
    T* y;
    T alpha;
    bool conjugate;
};

}  // namespace

bool is_direct_spmv(const SpmmProblem& problem) {
    const SparseView& matrix = problem.matrix;
    const bool has_usual_types = matrix.type == problem.acc_type && !matrix.row.wide &&
                                 !matrix.col.wide && matrix.col.stride == 1;
    // Most slots of a very wide matrix are padding, which an index leaves out.
    const bool has_loop =
        matrix.has_padding() && !matrix.has_blocks() && matrix.nnz / matrix.rows <= tuning.long_row;
    return !problem.has_index() && has_usual_types && has_loop &&
           problem.matrix_op == MatrixOp::as_stored && is_plain_spmv(problem);
}

void add_direct_spmv(const Queue& queue, const SpmmProblem& problem) {
    const SparseView& matrix = problem.matrix;
    visit_accumulator(matrix.type, [&]<class T>() {
        const DirectSpmv<T> spmv(problem);
        constexpr int64_t kRows = DirectSpmv<T>::kTaskRows;
        for_each_task(threads_for(queue, matrix.nnz), divide_up(matrix.rows, kRows),
                      [&](int64_t task) { spmv.add_padded_rows(task * kRows); });
    });
}

}  // namespace rukh::cpu
