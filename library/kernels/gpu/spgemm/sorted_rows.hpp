// An operand whose columns ascend in each row. Only the device can know whether the caller's do, so
// it decides between the caller's arrays and a sorted copy.
#pragma once

#include "core/context.hpp"
#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu::spgemm {

/// CUDA's atomics take no other integer of 64 bits.
using Counter = unsigned long long;

inline constexpr int64_t kBeyondAllColumns = INT64_MAX;

struct ColumnRange {
    int64_t begin;
    int64_t end;
};

/// The rows of a copy start where the caller's do, and end earlier if they had duplicates.
struct SortedRows {
    struct Arrays {
        Address ends;
        Address columns;
        Address values;
    };

    SparseView matrix;
    Arrays given;
    Arrays copy{};
    /// Counts the columns that are not above the one before them. If there are any, the copy holds.
    Address descents{};

    /// For a matrix that is promised to be sorted. It may have duplicates.
    static SortedRows in_place(const SparseView& matrix) {
        return {matrix, {matrix.row.data + matrix.row.size(), matrix.col.data, matrix.values}};
    }
};

/// Takes CSR. If a row needs it, sorts all rows and adds up their duplicates, without a wait.
/// `descents` is a Counter of 0.
SortedRows sort_if_needed(Context& context, const SparseView& matrix, bool has_values,
                          Address descents);

/// Reads the arrays that hold. The matrix must have entries.
class RowReader {
public:
    RUKH_DEVICE explicit RowReader(const SortedRows& rows)
        : rows_(rows),
          is_copy_(rows.descents && *pointer<const Counter>(rows.descents) != 0),
          origin_(is_copy_ ? read(rows.matrix.row, 0, 0) : rows.matrix.base) {}

    /// The entries of a row in a range of columns. Lowers `next` to the row's first column beyond.
    RUKH_DEVICE EntryRange entries_in(int64_t row, ColumnRange range, int64_t& next) const {
        const IndexView& starts = rows_.matrix.row;
        const IndexView ends{pick(rows_.given.ends, rows_.copy.ends), starts.wide, 1, 0};
        EntryRange entries{read(starts, 0, row) - origin_, read(ends, 0, row) - origin_};
        if (range.begin > 0) {
            entries.begin = first_from(entries, range.begin);
        }
        if (range.end < rows_.matrix.cols) {
            const int64_t end = first_from(entries, range.end);
            next = end < entries.end ? smaller(next, column(end)) : next;
            entries.end = end;
        }
        return entries;
    }

    /// The low 32 bits of a column as it is stored. They are enough within a range.
    RUKH_DEVICE uint32_t low_word(int64_t entry) const {
        return pointer<const uint32_t>(columns())[rows_.matrix.col.wide ? 2 * entry : entry];
    }

    RUKH_DEVICE uint32_t low_word_of_column(int64_t column) const {
        return static_cast<uint32_t>(column + rows_.matrix.base);
    }

    template <class Acc>
    RUKH_DEVICE Acc value(int64_t entry) const {
        return pointer<const Acc>(pick(rows_.given.values, rows_.copy.values))[entry];
    }

private:
    RUKH_DEVICE Address pick(Address given, Address copy) const {
        return is_copy_ ? copy : given;
    }

    RUKH_DEVICE Address columns() const {
        return pick(rows_.given.columns, rows_.copy.columns);
    }

    RUKH_DEVICE int64_t column(int64_t entry) const {
        return read({columns(), rows_.matrix.col.wide, 1, 0}, 0, entry) - rows_.matrix.base;
    }

    RUKH_DEVICE int64_t first_from(EntryRange entries, int64_t col) const {
        return last_not_later(entries.begin, entries.end,
                              [&](int64_t end) { return column(end - 1) >= col; });
    }

    const SortedRows& rows_;
    bool is_copy_;
    int64_t origin_;
};

}  // namespace rukh::gpu::spgemm
