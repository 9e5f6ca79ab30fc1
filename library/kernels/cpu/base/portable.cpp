// The portable kernels on the CPU.
#include "kernels/common/routines.hpp"
#include "kernels/cpu/base/primitives.hpp"
#include "kernels/cpu/base/submit.hpp"
#include "kernels/cpu/convert/lane_group.hpp"
#include "kernels/cpu/convert/transpose.hpp"
#include "kernels/cpu/plan/row_index.hpp"
#include "kernels/cpu/solve/level_sets.hpp"
#include "kernels/cpu/spgemm/spgemm.hpp"
#include "kernels/portable/prelude.hpp"

namespace rukh::cpu {
namespace portable {

constexpr int kEntryRun = 256;
constexpr bool kInterleaves = false;

// clang-format off
#include "kernels/portable/routines-inl.hpp"
#include "kernels/cpu/spgemm/merge_rows-inl.hpp"
// clang-format on

void perform(Context& context, const ConvertProblem& problem) {
    if (!is_pure_transpose(problem)) {
        return sort_and_write(context, problem);
    }
    const Address scratch = context.workspace.borrow(transpose_scratch_size(problem));
    if (context.runs()) {
        context.queue.report("convert.counting_sort");
        transpose(context.queue, problem, scratch);
    }
}

void accumulate_in_dense_rows(Context& context, const SpgemmProblem& problem) {
    SpgemmProblem in_csr = with_csr_operands(context, problem, false);
    const Address stamps = context.workspace.borrow(accumulators_size(in_csr));
    // The size query cannot see whether b has duplicates, so it allows for them.
    if (!context.runs() || b_has_duplicates(context.queue, in_csr, stamps)) {
        in_csr.b = {as_csr(context, in_csr.b, form_of_rows(in_csr, true))};
    }
    const Address scratch = context.workspace.borrow(accumulators_size(in_csr));
    if (context.runs()) {
        context.queue.report("spgemm.gustavson");
        accumulate_rows(context.queue, in_csr, scratch);
    }
    finish_count(context, in_csr);
}

void multiply_entries(Context& context, const SpgemmProblem& problem) {
    if (!context.runs() && problem.a.has_entries()) {
        // A smaller problem may go the other way, and the same buffer must serve it.
        for (const auto way : {merge_rows, accumulate_in_dense_rows}) {
            Context alone(context.queue, context.stage);
            way(alone, problem);
            context.workspace.borrow(alone.workspace.size());
        }
        return;
    }
    (is_worth_accumulating(problem) ? accumulate_in_dense_rows : merge_rows)(context, problem);
}

bool is_known_coalesced(const Context& context, const SparseView& matrix) {
    return context.runs() && is_coalesced(context.queue, matrix);
}

}  // namespace portable

PortableKernels portable_kernels() {
    return portable::routines();
}

}  // namespace rukh::cpu
