#include "ops/solve/triangles.hpp"

#include <utility>

#include "core/overlap.hpp"
#include "ops/common/counts.hpp"
#include "ops/common/execution.hpp"
#include "ops/common/plans.hpp"
#include "ops/solve/warp_schedule.hpp"

namespace rukh {
namespace {

/// Puts an array in the next region of a plan's memory, once there is any. Null if it is empty.
template <class T>
Address put(Context& context, const std::vector<T>& array) {
    const Address place =
        array.empty() ? Address() : context.workspace.take(array.size(), sizeof(T));
    if (place) {
        copy_and_wait(context.handle(), place, Address(array.data()), array.size() * sizeof(T));
    }
    return place;
}

template <class Index>
void note_diagonal(const HostTriangle<Index>& triangle, TrianglePlan& plan) {
    plan.triangle.has_single_diagonal = true;
    for (int64_t row = triangle.rows - 1; row >= 0; --row) {
        const auto [begin, end] = triangle.entries(row, true);
        plan.missing_diagonal = begin == end ? row : plan.missing_diagonal;
        plan.triangle.has_single_diagonal &= end - begin == 1;
    }
}

/// The rules count the work of single values, and an entry may be a whole block.
LevelSetRules for_entries_of(const BlockShape& block, LevelSetRules rules) {
    const int64_t entry_work = std::max<int64_t>(block.size() / 2, 1);
    for (int64_t* work : {&rules.run_work, &rules.level_work, &rules.shared_work}) {
        *work = std::max<int64_t>(*work / entry_work, std::min<int64_t>(*work, 1));
    }
    return rules;
}

template <class Index>
std::shared_ptr<const TrianglePlan> make_plan(const _rocsparse_handle& handle,
                                              const SparseView& matrix, TriangleChoice choice,
                                              bool has_constant_values) {
    const bool transposes = choice.matrix_op == MatrixOp::transposed;
    const SparseView entries = choice.by_blocks ? matrix.block_pattern() : matrix;
    HostTriangle<Index> stored =
        download_triangle<Index>(handle, entries, choice.is_upper != transposes);
    const auto transpose = transposes ? std::optional(transposed(stored)) : std::nullopt;
    const HostTriangle<Index>& host = transpose ? *transpose : stored;
    const LevelSetRules of_backend = handle.backend.level_set_rules(
        handle.queue, class_of(host.rows, entries.slots(), 1), has_constant_values);
    const LevelSetRules rules =
        choice.by_blocks ? for_entries_of(matrix.block, of_backend) : of_backend;
    LevelSets found = find_level_sets(host, rules);
    HostSchedule<Index> schedule;
    if (rules.lanes > 0) {
        schedule = schedule_warps(host, std::exchange(found, {}), rules);
    }

    auto plan = std::make_shared<TrianglePlan>();
    plan->is_sorted = stored.is_sorted;
    plan->level_sets = std::make_shared<std::vector<LevelSet>>(std::move(found.level_sets));
    note_diagonal(stored, *plan);
    if (stored.is_in_place) {
        stored.columns.clear();
        for (Index& offset : stored.offsets) {
            offset += stored.first_value;
        }
    }
    Triangle& triangle = plan->triangle;
    triangle.rows = host.rows;
    triangle.is_upper = host.is_upper;
    triangle.is_transposed = transposes;
    triangle.host_level_sets = *plan->level_sets;
    const bool has_columns = transposes && stored.is_in_place && stored.is_sorted;
    const auto upload = [&](Context& context) {
        triangle.offsets = {put(context, host.offsets), sizeof(Index) == 8, 1, 0};
        triangle.column_offsets = has_columns ? put(context, stored.offsets) : Address();
        triangle.columns = put(context, host.columns);
        triangle.permutation = put(context, host.permutation);
        triangle.runs = put(context, found.runs);
        triangle.schedule = {put(context, schedule.steps), put(context, schedule.tasks),
                             std::ssize(schedule.tasks), schedule.slots, rules.lane_entries};
    };
    if (const int64_t size = workspace_size_of(handle, upload); size > 0) {
        Context in_plan(handle, rukh_stage_preprocess, plan->allocate(handle, size));
        upload(in_plan);
    }
    sign_plan(handle, *plan, {matrix}, true);
    return plan;
}

template <class Problem>
void run(Context& context, Problem problem, const std::shared_ptr<const TrianglePlan>& plan) {
    problem.triangle = plan->triangle;
    if constexpr (requires { problem.plan; }) {
        problem.plan = plan->of_kernel.get();
    }
    if (context.is_rehearsal) {
        check_is_fresh(context.handle(), *plan, {problem.matrix});
    }
    use_plan(context.handle(), context.runs() ? plan : nullptr, [&] { context.run(problem); });
}

template <class Problem>
Problem with_input_apart(Context& context, Problem problem) {
    if (context.is_rehearsal) {
        check_solution_is_apart(problem);
    }
    // In the very same place, each row is read before it is written.
    const Tensor out = tensor_of(problem.out);
    if (!tensor_of(problem.in).is_same_view(out)) {
        problem.in = apart_from(context, out, problem.in, problem.alpha);
    }
    return problem;
}

}  // namespace

TriangleChoice TriangleChoice::of(const SparseView& matrix, rocsparse_operation op,
                                  rocsparse_fill_mode fill) {
    const bool transposes = op != rocsparse_operation_none;
    const bool is_square_bsr =
        matrix.has_row_offsets() && matrix.has_blocks() && matrix.block.rows == matrix.block.cols;
    return {transposes != matrix.transposed ? MatrixOp::transposed : MatrixOp::as_stored,
            (fill == rocsparse_fill_mode_upper) != transposes,
            is_square_bsr && !needs_wide_indices(matrix.block_pattern())};
}

std::shared_ptr<const TrianglePlan> analyse(const _rocsparse_handle& handle,
                                            const SparseView& matrix, TriangleChoice choice,
                                            bool has_constant_values) {
    return !choice.by_blocks && needs_wide_indices(matrix)
               ? make_plan<int64_t>(handle, matrix, choice, has_constant_values)
               : make_plan<int32_t>(handle, matrix, choice, has_constant_values);
}

std::shared_ptr<const TrianglePlan> with_values(const _rocsparse_handle& handle,
                                                const TrianglePlan& analysis,
                                                SolveProblem problem) {
    problem.triangle = analysis.triangle;
    problem.plan = analysis.of_kernel.get();
    auto plan = std::make_shared<TrianglePlan>(analysis);
    const auto& kernel = std::get<Kernel<SolveProblem>>(handle.backend.kernels);
    plan->of_kernel = kernel.plan(handle, problem, INT64_MAX);
    return plan;
}

void solve(Context& context, const SolveProblem& problem,
           const std::shared_ptr<const TrianglePlan>& plan) {
    run(context, with_input_apart(context, problem), plan);
}

void divide_by_diagonal(Context& context, const DiagonalProblem& problem,
                        const std::shared_ptr<const TrianglePlan>& plan) {
    run(context, with_input_apart(context, problem), plan);
}

void factorise(Context& context, const FactorProblem& problem,
               const std::shared_ptr<const TrianglePlan>& plan) {
    run(context, problem, plan);
}

void check_solution_is_apart(const SolveProblem& problem) {
    if (surely_overlap(values_of(problem.matrix), all_batches_of(problem.out))) {
        fail(rocsparse_status_invalid_pointer, "the solution overlaps the matrix's values");
    }
}

int32_t first_missing(const TrianglePlan& plan) {
    if (!plan.missing_diagonal) {
        return Pivots::kNone;
    }
    return static_cast<int32_t>(*plan.missing_diagonal + plan.pattern.matrix.base);
}

void check_is_sorted(const TrianglePlan& plan) {
    if (!plan.is_sorted) {
        fail(rocsparse_status_requires_sorted_storage,
             "the columns of a row do not ascend, or repeat; sort them, and add up duplicates");
    }
}

}  // namespace rukh
