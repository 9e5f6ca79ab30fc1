#include "kernels/cpu/plan/planning.hpp"

#include "kernels/cpu/base/parallel.hpp"

namespace rukh::cpu {
namespace {

/// The result is empty unless the values of each row adjoin.
Numbers starts_of(const Pattern& pattern) {
    Numbers starts(pattern.rows());
    for (int32_t row = 0; row < pattern.rows(); ++row) {
        const int32_t first = pattern.offsets[row];
        starts[row] = pattern.permutation[std::min(first, pattern.entries() - 1)];
        for (int32_t i = 1; i < pattern.length(row); ++i) {
            if (pattern.permutation[first + i] != starts[row] + i) {
                return {};
            }
        }
    }
    return starts;
}

}  // namespace

Pattern Pattern::of(const RowIndex& index) {
    const SparseView rows = index.rows;
    const IndexView permutation = index.permutation;
    const auto [begin, end] = stored_entries(rows, 0);
    Pattern pattern{static_cast<int32_t>(rows.cols), Numbers(rows.rows + 1), Numbers(end - begin),
                    Numbers(end - begin)};
    for (int64_t row = 0; row <= rows.rows; ++row) {
        pattern.offsets[row] = static_cast<int32_t>(read(rows.row, 0, row) - rows.base - begin);
    }
    for (int64_t e = begin; e < end; ++e) {
        pattern.columns[e - begin] = static_cast<int32_t>(read(rows.col, 0, e) - rows.base);
        pattern.permutation[e - begin] =
            static_cast<int32_t>(permutation.data ? read(permutation, 0, e) : e - begin);
    }
    return pattern;
}

Pattern Pattern::with_rows(const Numbers& order) const {
    Pattern result{cols, Numbers(order.size() + 1), Numbers(entries()), Numbers(entries())};
    int32_t next = 0;
    for (size_t i = 0; i < order.size(); ++i) {
        for (int32_t e = offsets[order[i]]; e < offsets[order[i] + 1]; ++e, ++next) {
            result.columns[next] = columns[e];
            result.permutation[next] = permutation[e];
        }
        result.offsets[i + 1] = next;
    }
    return result;
}

bool can_schedule(const SparseView& matrix) {
    const int64_t longest_side = std::max(matrix.stored_rows(), matrix.stored_cols());
    return matrix.row.batch_stride == 0 && matrix.col.batch_stride == 0 &&
           std::max(matrix.slots(), longest_side) < INT32_MAX - Schedule::kPadding &&
           longest_side <= 4 * matrix.slots();
}

Budget::Budget(int64_t calls, int64_t row_bytes) {
    const double compute = 1 + row_bytes / 64.0;
    left_ = tuning.planning_percent / 100.0 * (calls - 1) * compute / sharing_processors();
}

bool Budget::spend(double cycles) {
    const bool has_enough = cycles <= left_;
    left_ -= has_enough ? cycles : 0;
    return has_enough;
}

Segments ScheduleWriter::keep(const Pattern& pattern) {
    const Numbers starts = starts_of(pattern);
    return {keep(pattern.offsets), keep(pattern.columns), starts.empty() ? nullptr : keep(starts),
            keep(pattern.permutation)};
}

}  // namespace rukh::cpu
