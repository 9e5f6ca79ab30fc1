#include "kernels/gpu/spmm/scatter.hpp"

#include "kernels/common/fingerprint.hpp"
#include "kernels/common/product.hpp"
#include "kernels/formats/gpu/ell.hpp"
#include "kernels/formats/gpu/op_entries.hpp"
#include "kernels/gpu/base/primitives.hpp"

namespace rukh::gpu {

template <class In, class Acc>
RUKH_DEVICE Acc input_at(const DenseView& in, int64_t batch, int64_t row, int64_t column) {
    const int64_t at = batch * in.batch_stride + row * in.row_stride + column * in.col_stride;
    return convert<Acc>(pointer<const In>(in.data)[at]);
}

/// An atomic sum cannot be split into partial sums, and the roundings of many small terms may all
/// go one way. So those are rounded stochastically: n of them err by sqrt(n) ulps, not n (Connolly,
/// Higham and Mary, 2021).
template <class Real>
RUKH_DEVICE void add_without_bias(Real* sum, Real term, uint64_t seed) {
    const Real before = atomic_add(sum, term);
    if constexpr (std::is_floating_point_v<Real>) {
        using Bits = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;
        const auto magnitude = [](Real x) {
            return x < 0 ? -x : x;
        };
        if (magnitude(term) * 1024 < magnitude(before)) {
            const Real after = before + term;
            const Real lost = term - (after - before);
            const bool grows = (lost < 0) == (after < 0);
            const Bits bits = bit_cast<Bits>(after);
            const Real step = bit_cast<Real>(grows ? bits + 1 : bits - 1) - after;
            const Real uniform = static_cast<Real>(mix_bits(seed) >> 40) * Real{0x1p-24};
            if (uniform * magnitude(step) < magnitude(lost)) {
                atomic_add(sum, step);
            }
        }
    }
}

/// A thread takes one column of a run of entries. It adds up the terms of neighbours in one row, so
/// that a long row is summed in parts, and adds those to the output atomically.
template <class In, class Acc>
struct Scatter {
    SpmmProblem problem;
    int64_t entries;
    int64_t run_length;
    int64_t tasks;
    int64_t threads;

    RUKH_DEVICE void operator()(int64_t batch, int64_t thread) const {
        const Acc alpha = read<Acc>(problem.alpha);
        RUKH_NO_UNROLL
        for (int64_t task = thread; task < tasks && !(alpha == Acc{}); task += threads) {
            add_run(batch, task / problem.out.cols * run_length, task % problem.out.cols, alpha);
        }
    }

    RUKH_DEVICE void add_run(int64_t batch, int64_t first, int64_t column, Acc alpha) const {
        int64_t row = -1;
        Acc sum{};
        RUKH_NO_UNROLL
        for (int64_t number = first; number < first + run_length && number < entries; ++number) {
            const Coordinates at = op_coordinates(problem, batch, number);
            if (!at.stored) {
                continue;
            }
            if (at.row != row) {
                add_to_output(batch, row, column, alpha, sum, 2 * number);
                row = at.row;
                sum = {};
            }
            sum = multiply_add(factor(batch, number),
                               input_at<In, Acc>(problem.in, batch, at.col, column), sum);
        }
        add_to_output(batch, row, column, alpha, sum, 2 * first + 1);
    }

    RUKH_DEVICE Acc factor(int64_t batch, int64_t number) const {
        const SparseView& matrix = problem.matrix;
        const int64_t origin = matrix.first_value(batch) + stored_values(matrix, batch).begin;
        return visit_values<Acc>(matrix, [&](const auto* values) {
            return value_at<Acc>(problem, values + origin, op_value_position(problem, number));
        });
    }

    /// A row of -1 stands for none.
    RUKH_DEVICE void add_to_output(int64_t batch, int64_t row, int64_t column, Acc alpha, Acc sum,
                                   uint64_t seed) const {
        if (row < 0) {
            return;
        }
        const Acc term = alpha * conjugate_if(problem.in.conjugate, sum);
        Acc& out = pointer<Acc>(problem.out.data)[out_position(problem.out, batch, row, column)];
        if constexpr (is_complex<Acc>) {
            add_without_bias(&out.re, term.re, seed);
            add_without_bias(&out.im, term.im, seed);
        } else {
            add_without_bias(&out, term, seed);
        }
    }
};

/// Most calls scatter nothing, and then need no copy of the columns.
template <class Acc>
struct EndEllRowIfNeeded {
    Scalar alpha;
    EndEllRow end_row;

    RUKH_DEVICE void operator()(int64_t batch, int64_t row) const {
        if (!(read<Acc>(alpha) == Acc{})) {
            end_row(batch, row);
        }
    }
};

void scatter(const Queue& queue, SpmmProblem problem, Address ell_columns) {
    const int64_t entries = problem.max_entries();
    const auto run_length = static_cast<int64_t>(std::sqrt(1.0 * entries)) / 4 + 1;
    const int64_t tasks =
        checked_size("the product", divide_up(entries, run_length), problem.out.cols);
    const int64_t threads = std::min<int64_t>(
        tasks, Tuning::kScatterThreadsPerMultiprocessor * queue.device.multiprocessors);
    visit_product(problem.in.type, problem.acc_type, [&]<class In, class Acc>() {
        if (ell_columns) {
            const EndEllRow end_row =
                copy_of_columns(problem.matrix, ell_columns, problem.matrix.col.wide);
            for_each(queue, ell_patterns(problem.matrix), problem.matrix.rows,
                     EndEllRowIfNeeded<Acc>{problem.alpha, end_row});
            problem.matrix.col = end_row.columns;
        }
        for_each(queue, problem.out.batches, threads,
                 Scatter<In, Acc>{problem, entries, run_length, tasks, threads});
    });
}

}  // namespace rukh::gpu
