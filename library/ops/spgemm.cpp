#include "ops/spgemm.hpp"

#include "ops/routines.hpp"

namespace rukh {
namespace {

/// The same problem, with an output that is compressed and has wide offsets in the scratch.
SpgemmProblem with_own_offsets(Steps& steps, SpgemmProblem problem) {
    problem.c.layout = Layout::compressed;
    problem.c.row = take_numbers(steps, checked_size("the buffer", problem.c.rows, 1, 1));
    return problem;
}

void count_rows(Steps& steps, SpgemmProblem problem) {
    problem.task = SpgemmProblem::Task::count;
    run_routine(steps, problem);
}

int64_t count_entries(Steps& steps, const SpgemmProblem& problem) {
    count_rows(steps, problem);
    return fetch(steps, problem.c.row, problem.c.rows, problem.c.base) - problem.c.base;
}

SpgemmProblem batch_of(SpgemmProblem problem, int64_t batch) {
    for (SparseView* view : {&problem.a.matrix, &problem.b.matrix, &problem.d.matrix, &problem.c}) {
        *view = batch_of(*view, batch);
    }
    return problem;
}

/// All batches take the same scratch, so the size query needs only one.
int64_t batches_to_run(const Steps& steps, const SparseView& matrix) {
    return steps.computes() || steps.counts() ? matrix.batches : 1;
}

}  // namespace

SpgemmProblem normalised(SpgemmProblem problem) {
    if (!problem.a.has_entries() || !problem.b.has_entries()) {
        problem.a = problem.b = {};
    }
    if (problem.c.transposed) {
        std::swap(problem.a, problem.b);
        problem.a = problem.a.transposed();
        problem.b = problem.b.transposed();
        problem.d = problem.d.transposed();
        problem.c.transposed = false;
    }
    return problem;
}

int64_t count_spgemm(Steps& steps, const SpgemmProblem& problem) {
    SpgemmProblem counted = with_own_offsets(steps, problem);
    counted.c.nnz = count_entries(steps, counted);
    check_offsets_hold(problem.c, counted.c.nnz);
    SparseView out = problem.c;
    out.nnz = counted.c.nnz;
    run_routine(steps, RowsProblem{counted.c, out});
    return counted.c.nnz;
}

int64_t count_batches(Steps& steps, const SpgemmProblem& problem) {
    const SpgemmProblem counted = with_own_offsets(steps, problem);
    int64_t most = 0;
    for (int64_t batch = 0; batch < batches_to_run(steps, problem.c); ++batch) {
        most = std::max(most, count_entries(steps, batch_of(counted, batch)));
    }
    check_offsets_hold(problem.c, most);
    return most;
}

void recount_and_fill(Steps& steps, const SpgemmProblem& problem) {
    const SpgemmProblem counted = with_own_offsets(steps, problem);
    for (int64_t batch = 0; batch < batches_to_run(steps, problem.c); ++batch) {
        const SpgemmProblem one = batch_of(counted, batch);
        count_rows(steps, one);
        run_routine(steps, one);
        if (problem.task == SpgemmProblem::Task::both) {
            run_routine(steps, PadProblem{one.c});
        }
        run_routine(steps, RowsProblem{one.c, batch_of(problem.c, batch)});
    }
}

void sparse_addmm_backward(Steps& steps, const Scalar& alpha, const SparseView& x,
                           const SparseView& y, const Scalar& beta,
                           const SparseGradients& gradients) {
    for (int64_t batch = 0; batch < batches_to_run(steps, x); ++batch) {
        const SparseOperand out{batch_of(gradients.out, batch)};
        if (gradients.input) {
            run_routine(
                steps,
                SampleProblem{out, {}, true, beta.conjugated(), batch_of(*gradients.input, batch)});
        }
        if (gradients.x) {
            const SparseOperand factor{batch_of(y, batch), true};
            run_routine(steps, SampleProblem{out, factor, false, alpha.conjugated(),
                                             batch_of(*gradients.x, batch)});
        }
        if (gradients.y) {
            const SparseOperand factor{batch_of(x, batch), true};
            run_routine(steps, SampleProblem{factor.transposed(), out.transposed(), false,
                                             alpha.conjugated(), batch_of(*gradients.y, batch)});
        }
    }
}

}  // namespace rukh
