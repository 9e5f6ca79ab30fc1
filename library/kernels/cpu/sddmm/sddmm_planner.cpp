// Cache blocking for SDDMM. The entries are ordered in panels of rows whose left operand stays in
// L1, and within a panel by column, so one load of a right row serves all of a panel's uses of it.
// Panels for L2 or L3 would not repay storing their results out of order.
#include "kernels/cpu/base/caches.hpp"
#include "kernels/cpu/plan/locality.hpp"
#include "kernels/cpu/sddmm/block_sddmm.hpp"
#include "kernels/cpu/sddmm/long_dots.hpp"
#include "kernels/cpu/sddmm/row_source.hpp"
#include "kernels/formats/cpu/op_entries.hpp"

namespace rukh::cpu {
namespace {

struct Entry {
    int32_t row;
    int32_t column;
    int32_t position;  ///< Counted from the first stored value.
};

using Entries = std::vector<Entry>;

Entries entries_of(const SparseView& matrix) {
    const Grouping groups{matrix, MatrixOp::as_stored, {}, {}};
    const EntryTasks tasks(matrix, 1, 1);
    Entries entries;
    EntryBlock block;
    for (int64_t task = 0; task < tasks.count(); ++task) {
        for (EntryReader reader(matrix, tasks, 0, task); reader.read(block);) {
            for_each_op_entry(groups, block, stored_values(matrix, 0).begin,
                              [&](int32_t row, int32_t column, int32_t position) {
                                  entries.push_back({row, column, position});
                              });
        }
    }
    return entries;
}

/// Sorts stably by a key below `keys`, which is given an entry's place.
template <class Key>
Entries sorted_by(const Entries& entries, int64_t keys, Key key) {
    const auto list = [&](auto visit) {
        for (size_t e = 0; e < entries.size(); ++e) {
            visit(key(e), e);
        }
    };
    Entries sorted(entries.size());
    counting_sort<int32_t>(keys, list,
                           [&](int32_t place, size_t e) { sorted[place] = entries[e]; });
    return sorted;
}

Numbers all_of(const Entries& entries, int32_t Entry::*member) {
    Numbers numbers(entries.size());
    std::ranges::transform(entries, numbers.begin(), member);
    return numbers;
}

}  // namespace

std::shared_ptr<const Plan> schedule_sddmm(const _rocsparse_handle& handle,
                                           const SddmmProblem& problem, int64_t calls) {
    const int64_t row_bytes = problem.left.cols * describe(problem.left.type).size;
    const int64_t panel_rows = tuning.l1_bytes * 2 / 3 / std::max<int64_t>(row_bytes, 1);
    // With short rows, placing the results costs what the reuse saves. With narrower vectors or
    // 16 bits, the arithmetic takes longer than the loads.
    if (row_bytes <= tuning.sddmm_panel_row_bytes || is_16_bit_float(problem.left.type) ||
        held_row_bytes(problem.left.type) < kStripBytes || panel_rows < 4 ||
        !problem.left.has_contiguous_rows() || problem.out.batches > 1 ||
        suits_block_sddmm(problem) || !can_schedule(problem.out) ||
        !Budget(calls, row_bytes).spend(tuning.sddmm_schedule_cost)) {
        return nullptr;
    }

    Entries entries = entries_of(problem.out);
    const int64_t misses = std::ssize(misses_of(all_of(entries, &Entry::column), problem.right.rows,
                                                tuning.l1_bytes / row_bytes));
    entries = sorted_by(entries, problem.right.rows, [&](size_t e) { return entries[e].column; });
    const auto panel_of = [&](size_t e) {
        return entries[e].row / static_cast<int32_t>(panel_rows);
    };
    const int64_t panels = divide_up(problem.left.rows, panel_rows);
    entries = sorted_by(entries, panels, panel_of);

    // The runs of one column are sorted by length so that their ends are predicted.
    const int64_t long_run = tuning.sddmm_long_run;
    Numbers run_lengths(entries.size());
    int64_t runs = 0;
    for (size_t first = 0, end = 0; first < entries.size(); first = end, ++runs) {
        while (end < entries.size() && entries[end].column == entries[first].column &&
               panel_of(end) == panel_of(first)) {
            ++end;
        }
        std::fill_n(&run_lengths[first], end - first, std::min<int64_t>(end - first, long_run));
    }
    // Left rows that are read out of order wait for memory, and each result must be placed.
    const double extra =
        2.0 * problem.left.rows + 1.0 * tuning.placing_bytes * entries.size() / row_bytes;
    if (runs + extra >= misses) {
        return nullptr;
    }
    entries = sorted_by(entries, panels * (long_run + 1),
                        [&](size_t e) { return panel_of(e) * (long_run + 1) + run_lengths[e]; });

    ScheduleWriter writer(handle);
    const auto keep = [&](int32_t Entry::*member) {
        return IndexView{Address(writer.keep(all_of(entries, member))), false, 1, 0};
    };
    const SparseView transposed =
        SparseView::coo(problem.right.rows, problem.left.rows, std::ssize(entries),
                        keep(&Entry::column), keep(&Entry::row));
    return writer.finish(RowIndex{transposed, keep(&Entry::position)});
}

}  // namespace rukh::cpu
