#include "ops/conversions.hpp"

#include "ops/routines.hpp"

namespace rukh {

int64_t count_converted(Steps& steps, ConvertProblem problem) {
    int64_t count = problem.from.slots();
    if (count > 0 && !problem.keeps_count()) {
        problem.counts = true;
        problem.count = take_numbers(steps, 1);
        run_routine(steps, problem);
        count = fetch(steps, problem.count, 0);
    }
    check_offsets_hold(problem.to, count);
    return count;
}

void to_dense(Steps& steps, const SparseView& from, const DenseView& to) {
    steps.fill_with_zeros(tensor_of(to));
    run_routine(steps, ToDenseProblem{from, to});
}

int64_t count_nonzeros(Steps& steps, const DenseView& from, const SparseView& to,
                       const IndexView& row_counts) {
    const IndexView total = take_numbers(steps, 1);
    run_routine(steps, FromDenseProblem{from, to, true, total, row_counts});
    const int64_t count = fetch(steps, total, 0);
    check_offsets_hold(to, count);
    return count;
}

void from_dense(Steps& steps, const DenseView& from, const SparseView& to, bool is_counted) {
    const IndexView total = take_numbers(steps, 1);
    if (!is_counted && to.layout != Layout::ell) {
        run_routine(steps, FromDenseProblem{from, to, true, total});
    }
    run_routine(steps, FromDenseProblem{from, to, false, total});
}

}  // namespace rukh
