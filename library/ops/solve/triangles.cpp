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

template <class Index>
std::shared_ptr<const TrianglePlan> make_plan(const _rocsparse_handle& handle,
                                              const SparseView& matrix, TriangleChoice choice,
                                              bool has_constant_values) {
    const bool transposes = choice.matrix_op == MatrixOp::transposed;
    HostTriangle<Index> stored =
        download_triangle<Index>(handle, matrix, choice.is_upper != transposes);
    const auto transpose = transposes ? std::optional(transposed(stored)) : std::nullopt;
    const HostTriangle<Index>& host = transpose ? *transpose : stored;
    const LevelSetRules rules = handle.backend.level_set_rules(
        handle.queue, class_of(host.rows, matrix.slots(), 1), has_constant_values);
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

}  // namespace

TriangleChoice TriangleChoice::of(const SparseView& matrix, rocsparse_operation op,
                                  rocsparse_fill_mode fill) {
    const bool transposes = op != rocsparse_operation_none;
    return {transposes != matrix.transposed ? MatrixOp::transposed : MatrixOp::as_stored,
            (fill == rocsparse_fill_mode_upper) != transposes};
}

std::shared_ptr<const TrianglePlan> analyse(const _rocsparse_handle& handle,
                                            const SparseView& matrix, TriangleChoice choice,
                                            bool has_constant_values) {
    return needs_wide_indices(matrix)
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

void solve(const _rocsparse_handle& handle, const SolveProblem& problem,
           const std::shared_ptr<const TrianglePlan>& plan) {
    const Tensor out = tensor_of(problem.out);
    if (surely_overlap(values_of(problem.matrix), out)) {
        fail(rocsparse_status_invalid_pointer, "the solution overlaps the matrix's values");
    }
    compute(handle, {}, [&](Context& context) {
        // In the very same place, each row is read before it is written.
        SolveProblem apart = problem;
        if (!tensor_of(problem.in).is_same_view(out)) {
            apart.in = apart_from(context, out, problem.in, problem.alpha);
        }
        run(context, apart, plan);
    });
}

void factorise(const _rocsparse_handle& handle, const FactorProblem& problem,
               const std::shared_ptr<const TrianglePlan>& plan) {
    compute(handle, {}, [&](Context& context) { run(context, problem, plan); });
}

}  // namespace rukh
