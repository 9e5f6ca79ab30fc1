// Chooses how an SpMM reuses dense rows. The choice changes the order of a sum, so it never depends
// on the number of threads.
#include "kernels/cpu/base/caches.hpp"
#include "kernels/cpu/plan/locality.hpp"
#include "kernels/cpu/plan/row_blocks.hpp"
#include "kernels/cpu/spmm/scheduled_product.hpp"
#include "kernels/cpu/spmv/sell_spmv.hpp"

namespace rukh::cpu {
namespace {

Panels make_panels(const Pattern& pattern, int32_t panels, ScheduleWriter& writer) {
    const int32_t rows = pattern.rows();
    const auto columns = static_cast<int32_t>(divide_up(pattern.cols, panels));
    const Pattern split =
        pattern.regrouped(rows * panels, columns, [=](int32_t row, int32_t column) {
            return std::pair(column / columns * rows + row, column % columns);
        });
    return {writer.keep(split), columns};
}

/// Each miss prefetches a later one, so that as many are always under way.
Numbers rows_ahead(const Pattern& pattern, const Numbers& misses, int64_t row_bytes) {
    const int64_t lead = lookahead_for(row_bytes);
    Numbers ahead(pattern.entries(), -1);
    for (int64_t i = lead; i < std::ssize(misses); ++i) {
        ahead[misses[i - lead]] = pattern.columns[misses[i]];
    }
    return ahead;
}

/// Reordering pays on meshes whose dense rows are long and outgrow the caches. While they fit, the
/// scattered output costs what the locality saves.
std::optional<Method> reorder_rows(const SpmmProblem& problem, const Pattern& pattern,
                                   Budget budget, ScheduleWriter& writer) {
    const int64_t row_bytes = problem.in.cols * describe(problem.in.type).size;
    if (!problem.out.has_contiguous_rows() || row_bytes < tuning.min_reordered_bytes ||
        !is_worth_prefetching(pattern.cols, row_bytes) || !budget.spend(tuning.reordering_cost)) {
        return std::nullopt;
    }
    const int32_t capacity = std::max<int64_t>(tuning.l2_bytes / 2 / row_bytes, 1);
    const double steps =
        std::min<double>(budget.left() / tuning.reordering_step_cost, tuning.max_reordering_steps);
    const std::optional<Numbers> order =
        local_order(pattern, capacity, static_cast<int64_t>(steps * pattern.entries()));
    if (!order) {
        return std::nullopt;
    }
    const int64_t misses_before = std::ssize(misses_of(pattern.columns, pattern.cols, capacity));
    const Pattern reordered = pattern.with_rows(*order);
    const Numbers misses = misses_of(reordered.columns, reordered.cols, capacity);
    if (100 * std::ssize(misses) >= tuning.reordered_misses_percent * misses_before) {
        return std::nullopt;
    }
    return ReorderedRows{writer.keep(reordered), writer.keep(*order),
                         writer.keep(rows_ahead(reordered, misses, row_bytes))};
}

/// A schedule never splits a row among threads.
bool has_hub(const Pattern& pattern) {
    int32_t longest = 0;
    for (int32_t row = 0; row < pattern.rows(); ++row) {
        longest = std::max(longest, pattern.length(row));
    }
    return longest > std::max(tuning.long_row, pattern.entries() / tuning.min_scheduled_tasks);
}

int64_t max_row_block_loads_percent(const SpmmProblem& problem, bool panels_pay) {
    const int64_t size = describe(problem.in.type).size;
    if (panels_pay) {
        const bool is_small =
            problem.in.rows * problem.in.cols * size <= tuning.small_operand_bytes;
        return is_small ? tuning.strict_row_block_loads_percent
                        : tuning.strictest_row_block_loads_percent;
    }
    const bool has_wide_vectors = widest_strip(problem.in.type, problem.acc_type) * size >= 512;
    return has_wide_vectors ? tuning.row_block_loads_percent
                            : tuning.strict_row_block_loads_percent;
}

/// Row blocks save loads where neighbouring rows share columns, as in finite elements. Panels make
/// the loads cheaper where all rows share a few columns, as in pruned weights.
std::optional<Method> choose_method(const SpmmProblem& problem, const Pattern& pattern,
                                    const Budget& budget, ScheduleWriter& writer) {
    const int64_t row_bytes = problem.in.cols * describe(problem.in.type).size;
    const int64_t lines = std::min<int64_t>(divide_up(row_bytes, 64), Panels::kMaxLines);
    const int64_t panels = divide_up(pattern.cols, tuning.panel_bytes / 64 / lines);
    const double row_length = 1.0 * pattern.entries() / pattern.rows();
    const bool panels_pay = lines > 1 && panels > 1 && pattern.rows() >= tuning.min_panel_rows &&
                            100 * row_length >= tuning.min_panel_density_percent * pattern.cols;
    if (lines > 1 && row_length >= tuning.min_row_block_length &&
        100 * loads_in_row_blocks(pattern) <= max_row_block_loads_percent(problem, panels_pay)) {
        return make_row_blocks(pattern, writer);
    }
    if (panels_pay) {
        return make_panels(pattern, static_cast<int32_t>(panels), writer);
    }
    return reorder_rows(problem, pattern, budget, writer);
}

std::optional<Method> make_method(const Queue& queue, const SpmmProblem& problem, int64_t calls,
                                  ScheduleWriter& writer) {
    if (problem.values_id != ValuesId::unknown && is_plain_spmv(problem)) {
        return make_sell_matrix(queue, problem, writer);
    }
    Budget budget(calls, problem.in.cols * describe(problem.in.type).size);
    if (!suits_schedules(problem) || !budget.spend(tuning.spmm_schedule_cost)) {
        return std::nullopt;
    }
    const Pattern pattern = Pattern::of(problem.index);
    if (pattern.entries() == 0 || has_hub(pattern)) {
        return std::nullopt;
    }
    return choose_method(problem, pattern, budget, writer);
}

Schedule::Purpose purpose_of(const SpmmProblem& problem, int64_t calls) {
    return {problem.out.cols, problem.out.has_contiguous_rows(), calls};
}

/// The previous schedule serves again if it was made for a product like this one.
std::shared_ptr<Schedule> make_schedule(const _rocsparse_handle& handle, const SpmmProblem& problem,
                                        int64_t calls) {
    if (problem.plan != nullptr && schedule_of(problem).purpose == purpose_of(problem, calls) &&
        (is_plain_spmv(problem) || suits_schedules(problem))) {
        return std::make_shared<Schedule>(schedule_of(problem));
    }
    const int64_t most = problem.max_entries() + problem.group_count();
    if (!problem.has_product() || !can_schedule(problem.matrix) || most >= INT32_MAX ||
        problem.joined) {
        return nullptr;
    }
    ScheduleWriter writer(handle);
    const std::optional<Method> method = make_method(handle.queue, problem, calls, writer);
    return method ? writer.finish(*method) : nullptr;
}

std::span<const int32_t> permutation_of(const SpmmProblem& problem, const Method& method) {
    if (const auto* matrix = std::get_if<SellMatrix>(&method)) {
        return {matrix->sell.permutation, static_cast<size_t>(matrix->sell.slots)};
    }
    const auto [begin, end] = stored_entries(problem.index.rows, 0);
    const auto entries = static_cast<size_t>(end - begin);
    if (const auto* blocks = std::get_if<RowBlocks>(&method)) {
        return {blocks->permutation, entries};
    }
    const auto* panels = std::get_if<Panels>(&method);
    return {(panels != nullptr ? panels->rows : std::get<ReorderedRows>(method).rows).permutation,
            entries};
}

}  // namespace

std::shared_ptr<const Plan> schedule_spmm(const _rocsparse_handle& handle,
                                          const SpmmProblem& problem, int64_t calls) {
    const std::shared_ptr<Schedule> schedule = make_schedule(handle, problem, calls);
    if (!schedule) {
        return nullptr;
    }
    schedule->purpose = purpose_of(problem, calls);
    if (problem.values_id != ValuesId::unknown && schedule->values.values_for(problem) == nullptr) {
        schedule->values = ValueCopy(handle, problem.matrix, ValueCopy::Key::of(problem),
                                     {permutation_of(problem, schedule->method)}, schedule->values);
    }
    return schedule;
}

}  // namespace rukh::cpu
