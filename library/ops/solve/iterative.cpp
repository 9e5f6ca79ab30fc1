#include "ops/solve/iterative.hpp"

#include <cmath>

#include "core/overlap.hpp"
#include "ops/common/apart.hpp"
#include "ops/common/counts.hpp"
#include "ops/common/plans.hpp"
#include "ops/solve/host_triangle.hpp"
#include "ops/solve/triangles.hpp"

namespace rukh {
namespace {

template <class T>
T fetch_value(const Context& context, Address place) {
    T value{};
    if (context.runs()) {
        copy_and_wait(context.handle(), Address(&value), place, sizeof value);
    }
    return value;
}

void copy_bytes(const Context& context, Address to, Address from, int64_t size) {
    if (context.runs() && to != from) {
        context.handle().memory->copy(to, from, size, context.queue.stream);
    }
}

/// Calls `sweep(old, next, is_counted)`, which returns true if it is the last, in turn from the
/// iterate to a second array and back. Returns the counted sweeps.
template <class Sweep>
int64_t iterate(Context& context, const Sweeps& sweeps, Address iterate, int64_t size,
                Sweep sweep) {
    Address old = iterate;
    Address next = context.workspace.take(size, 1);
    if (!context.runs()) {
        sweep(old, next, false);
        return 0;
    }
    int64_t count = 0;
    for (bool is_last = false; count < sweeps.most && !is_last; ++count) {
        for (int64_t left = sweeps.uncounted; left >= 0; --left) {
            is_last = sweep(old, next, left == 0);
            std::swap(old, next);
        }
    }
    copy_bytes(context, iterate, old, size);
    return count;
}

/// Also notes the result in the problem's record.
bool has_zero_pivot(Context& context, const SolveProblem& problem) {
    const Address record = context.workspace.take(1, sizeof(Pivots));
    context.run(
        PivotsProblem{PivotsProblem::Task::reset, record, 1, true, Pivots::kNone, false, {}});
    if (!problem.has_unit_diagonal) {
        DiagonalProblem scan{problem};
        scan.out.data = {};
        scan.pivots = record;
        context.run(scan);
    }
    if (problem.pivots) {
        copy_bytes(context, problem.pivots, record, sizeof(Pivots));
    }
    return fetch_value<Pivots>(context, record).zero != Pivots::kNone;
}

/// Upstream takes a residual below this, which stays as it is, for one of rounding.
constexpr double kRoundingResidual = 1e-5;

/// An entry whose pivot is 0 keeps its value, so the sweeps stand still without converging.
void refuse_zero_pivot(const _rocsparse_handle& handle, SparseView matrix, Address factors) {
    matrix.values = factors;
    const auto plan = analyse(handle, matrix, TriangleChoice::lower_of(matrix));
    SolveProblem problem{};
    problem.matrix = matrix;
    problem.triangle = plan->triangle;
    problem.out = {{}, matrix.type, false, matrix.rows, 1, 1, matrix.rows, 1, 0};
    if (count_with(handle, {}, [&](Context& context) {
            return has_zero_pivot(context, problem) ? 1 : 0;
        }) != 0) {
        fail(rocsparse_status_zero_pivot, "the sweeps stand still at factors with a pivot of 0");
    }
}

LuNorms relative(LuNorms norms) {
    const double scale = norms.matrix == 0 ? 1 : norms.matrix;
    return {norms.correction / scale, norms.residual / scale, norms.matrix};
}

}  // namespace

std::optional<int64_t> solve_iteratively(const _rocsparse_handle& handle,
                                         const SolveProblem& problem,
                                         const std::shared_ptr<const TrianglePlan>& plan,
                                         const Sweeps& sweeps,
                                         const std::function<void(int64_t, double)>& note_norm) {
    check_may_wait(handle);
    check_solution_is_apart(problem);
    check_is_fresh(handle, *plan, {problem.matrix});
    const int64_t size = problem.out.rows * describe(problem.out.type).size;
    std::optional<int64_t> count;
    execute(handle, rukh_stage_nnz, {}, [&](Context& context) {
        JacobiProblem jacobi{problem};
        jacobi.triangle = plan->triangle;
        if (has_zero_pivot(context, jacobi)) {
            count.reset();
            return;
        }
        if (may_overlap(tensor_of(problem.in), tensor_of(problem.out))) {
            jacobi.in.data = context.workspace.take(size, 1);
            copy_bytes(context, jacobi.in.data, problem.in.data, size);
        }
        const Address place = context.workspace.take(1, sizeof(double));
        int64_t counted = 0;
        count = iterate(context, sweeps, problem.out.data, size,
                        [&](Address old, Address next, bool is_counted) {
                            jacobi.guess = old;
                            jacobi.out.data = next;
                            jacobi.norm =
                                is_counted && (sweeps.tolerance || note_norm) ? place : Address();
                            context.run(jacobi);
                            if (!jacobi.norm) {
                                return false;
                            }
                            const auto norm = fetch_value<double>(context, place);
                            if (note_norm) {
                                note_norm(counted++, norm);
                            }
                            return sweeps.tolerance && norm <= *sweeps.tolerance;
                        });
    });
    return count;
}

void check_can_sweep_lu(const _rocsparse_handle& handle, const SparseView& matrix) {
    const auto lower = download_triangle<int32_t>(handle, matrix, false);
    if (!lower.is_sorted) {
        fail(rocsparse_status_requires_sorted_storage,
             "the columns of a row do not ascend, or repeat");
    }
    for (int64_t row = 0; row < lower.rows; ++row) {
        if (const auto [begin, end] = lower.entries(row, true); begin == end) {
            fail(rocsparse_status_zero_pivot, "the diagonal of row ", row + matrix.base,
                 " is missing");
        }
    }
}

int64_t factorise_iteratively(const _rocsparse_handle& handle, const SparseView& matrix,
                              Address factors, const Sweeps& sweeps,
                              const std::function<void(const LuNorms&)>& note_norms) {
    check_may_wait(handle);
    const int value_size = describe(matrix.type).size;
    refuse_overlap(arrays_of(matrix), Tensor::contiguous(factors, matrix.type, {1, {matrix.nnz}}));
    const Context waiting(handle, rukh_stage_nnz);
    const int64_t first = fetch(waiting, matrix.row, 0) - matrix.base;
    const int64_t stored = fetch(waiting, matrix.row, matrix.rows) - matrix.base - first;
    if (first != 0 || stored != matrix.nnz) {
        fail(rocsparse_status_invalid_value, "the offsets span ", stored, " entries from position ",
             first, ", but must span all nnz = ", matrix.nnz);
    }
    const auto by_columns = make_index_plan(handle, grouping_of(matrix, MatrixOp::transposed));
    LuNorms latest{1, 0, 0};
    const int64_t count = count_with(handle, {}, [&](Context& context) {
        const IndexView rows{context.workspace.take(matrix.nnz, sizeof(int32_t)), false, 1, 0};
        SparseView listed = SparseView::coo(matrix.rows, matrix.cols, matrix.nnz, rows, matrix.col);
        listed.base = matrix.base;
        context.run(RowsProblem{matrix, listed});
        const Address place = context.workspace.take(1, sizeof(LuNorms));
        const auto sweep = [&](Address old, Address next, bool is_counted) {
            const bool takes_norms = is_counted && (sweeps.tolerance || note_norms);
            context.run(LuSweepProblem{matrix, rows, by_columns->index, old, next,
                                       takes_norms ? place : Address()});
            if (!takes_norms) {
                return false;
            }
            latest = relative(fetch_value<LuNorms>(context, place));
            if (!std::isfinite(latest.residual)) {
                fail(rocsparse_status_zero_pivot, "the residual of a sweep is ", latest.residual);
            }
            if (note_norms) {
                note_norms(latest);
            }
            return sweeps.tolerance &&
                   (latest.residual <= *sweeps.tolerance || latest.correction == 0);
        };
        return iterate(context, sweeps, factors, matrix.nnz * value_size, sweep);
    });
    if (latest.correction == 0 &&
        latest.residual > std::max(kRoundingResidual, sweeps.tolerance.value_or(0))) {
        refuse_zero_pivot(handle, matrix, factors);
    }
    return count;
}

}  // namespace rukh
