#include "kernels/formats/cpu/entries.hpp"

#include <algorithm>

#include "core/datatypes.hpp"
#include "kernels/cpu/base/caches.hpp"
#include "kernels/formats/layouts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/formats/cpu/entries.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/base/runs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

template <class Index>
const Index* batch_of(const IndexView& view, int64_t batch) {
    return pointer<const Index>(view.data) + batch * view.batch_stride;
}

/// The first `count` of `storage` are set.
Indices padded(int32_t* storage, int count, int64_t origin) {
    const int32_t last = storage[count - 1];
    std::fill_n(storage + count, EntryBlock::kPadding, last);
    return {storage, origin};
}

template <class Index, int kStride>
void copy_indices(const Index* indices, int count, int32_t* HWY_RESTRICT out) {
    for (int64_t i = 0; i < count; ++i) {
        out[i] = static_cast<int32_t>(indices[i * kStride]);
    }
}

template <class Index>
Indices list_indices(const IndexView& view, int64_t batch, int base, const EntryCursor& cursor,
                     int count, int32_t* storage) {
    const Index* indices = batch_of<Index>(view, batch) + cursor.next * view.stride;
    if constexpr (std::is_same_v<Index, int32_t>) {
        if (view.stride == 1 && cursor.next + count + EntryBlock::kPadding <= cursor.stored_end) {
            return {indices, -base};
        }
    }
    copy_narrowed(view, batch, cursor.next, count, storage);
    return padded(storage, count, -base);
}

/// Writes the rows of `count` entries from `first` on, and returns the last one's.
template <class Offset>
int64_t expand_offsets(const Offset* offsets, int64_t row, int64_t first, int count,
                       int32_t* HWY_RESTRICT out) {
    static_assert(kBurst <= EntryBlock::kPadding);
    for (int64_t at = 0;; ++row) {
        const int64_t end = std::min<int64_t>(offsets[row + 1] - first, count);
        fill_run(static_cast<int32_t>(row), at, end, out);
        if (end == count) {
            return row;
        }
        at = end;
    }
}

template <class RowIndex, class ColIndex>
void read_in_order(const SparseView& matrix, int64_t batch, EntryCursor& cursor,
                   EntryBlock& block) {
    const int count = std::clamp<int64_t>(cursor.end - cursor.next, 0, EntryBlock::kCapacity);
    block.count = count;
    if (count == 0) {
        return;
    }
    if (matrix.has_row_offsets()) {
        cursor.row = expand_offsets(batch_of<RowIndex>(matrix.row, batch), cursor.row,
                                    cursor.next + matrix.base, count, block.row_storage);
        block.row = padded(block.row_storage, count, 0);
    } else {
        block.row = list_indices<RowIndex>(matrix.row, batch, matrix.base, cursor, count,
                                           block.row_storage);
    }
    block.col =
        list_indices<ColIndex>(matrix.col, batch, matrix.base, cursor, count, block.col_storage);
    block.position = cursor.next;
    cursor.next += count;
}

/// Appends the entries in one slot of a strip of rows, and returns the new count.
HWY_INLINE int append_slot(const int32_t* columns, int32_t base, int32_t* last_columns, int32_t row,
                           int32_t slot, int count, EntryBlock& block) {
    const hn::CappedTag<int32_t, EntryCursor::kStrip> d;
    for (size_t i = 0; i < EntryCursor::kStrip; i += hn::Lanes(d)) {
        const auto cols = hn::LoadU(d, columns + i);
        const auto last = hn::LoadU(d, last_columns + i);
        const auto stored = hn::Not(hn::Or(hn::Lt(cols, hn::Set(d, base)), hn::Gt(cols, last)));
        hn::StoreU(hn::IfThenElse(stored, last, hn::Set(d, -1)), d, last_columns + i);
        const auto rows = hn::Add(hn::Set(d, row), hn::Iota(d, static_cast<int32_t>(i)));
        // Not CompressStore: some processors take a hundred cycles over its AVX-512 form.
        hn::StoreU(hn::Compress(rows, stored), d, block.row_storage + count);
        hn::StoreU(hn::Compress(cols, stored), d, block.col_storage + count);
        hn::StoreU(hn::Set(d, slot), d, block.slot + count);
        count += hn::CountTrue(d, stored);
    }
    return count;
}

/// Leaves a strip once all its rows have ended, so the time follows the entries and not the
/// padding.
template <class Index>
void read_ell(const SparseView& matrix, int64_t batch, EntryCursor& state, EntryBlock& block) {
    const int64_t slots_ahead = tuning.ell_slots_ahead;
    constexpr int kStrip = EntryCursor::kStrip;
    const int64_t rows = matrix.rows;
    const int32_t base = matrix.base;
    const auto last_column = static_cast<int32_t>(matrix.cols - 1 + base);
    EntryCursor cursor = state;
    block.position = 0;
    block.slot_stride = rows;
    block.row_stride = 1;
    const Index* columns = batch_of<Index>(matrix.col, batch);
    const char* values = pointer<char>(matrix.values);
    const int64_t size = describe(matrix.type).size;
    const int64_t first_value = batch * matrix.batch_stride;
    int count = 0;
    while (count + kStrip <= EntryBlock::kCapacity && cursor.row < cursor.end_row) {
        const int64_t slot = cursor.next;
        if (slot == 0) {
            std::fill_n(state.ell_last_columns, kStrip, last_column);
        }
        const int64_t at = slot * rows + cursor.row;
        // Each slot is a stream of its own, and there are more than the processor follows. The
        // first slots will serve the next strips too; the later ones belong to a long row.
        const bool long_row = slot >= slots_ahead && cursor.next + slots_ahead < cursor.end;
        __builtin_prefetch(columns + at + 2 * kStrip, 0, 2);
        __builtin_prefetch(columns + at + (long_row ? slots_ahead * rows : 0), 0, 2);
        __builtin_prefetch(values + (first_value + at) * size, 1, 2);
        int32_t strip[kStrip];
        const auto* narrow = reinterpret_cast<const int32_t*>(columns + at);
        if (sizeof(Index) > sizeof(int32_t) || cursor.row + kStrip > rows) {
            for (int i = 0; i < kStrip; ++i) {
                const int64_t column = cursor.row + i < rows ? columns[at + i] : -1;
                strip[i] = column >= 0 && column <= last_column ? column : -1;
            }
            narrow = strip;
        }
        const int before = count;
        count = append_slot(narrow, base, state.ell_last_columns, cursor.row, slot, count, block);
        if (++cursor.next == cursor.end || count == before) {
            cursor.next = 0;
            cursor.row += kStrip;
        }
    }
    state.next = cursor.next;
    state.row = cursor.row;
    block.count = count;
    if (count > 0) {
        block.row = padded(block.row_storage, count, 0);
        block.col = padded(block.col_storage, count, -base);
    }
}

bool has_wide_coordinates(const SparseView& matrix) {
    return std::max(matrix.stored_rows(), matrix.stored_cols()) > INT32_MAX;
}

/// Reads any layout whose values are scattered. If its coordinates exceed 32 bits, a block has one
/// entry, which is its origin.
void read_rows(const SparseView& given, int64_t batch, EntryCursor& cursor, EntryBlock& block) {
    const SparseView matrix = given;  // The compiler can see that no store changes this copy.
    const bool is_wide = has_wide_coordinates(matrix);
    const int capacity = is_wide ? 1 : EntryBlock::kCapacity;
    Coordinates origin{};
    int64_t position = 0;
    int count = 0;
    // This returns false if the block is full before the row's end.
    const auto append_row = [&](int64_t row) {
        const RowRange range = row_range(matrix, batch, row);
        for (int64_t entry = range.first + cursor.next * range.step; entry < range.end;
             entry += range.step) {
            const int64_t index = read(matrix.col, batch, entry);
            if (is_padding(matrix, index)) {
                if (rows_end_at_padding(matrix)) {
                    break;
                }
                continue;
            }
            if (count == 0) {
                position = entry;
                origin = is_wide ? Coordinates{true, row, index - matrix.base} : Coordinates{};
            } else if (count == capacity || std::abs(entry - position) > INT32_MAX) {
                cursor.next = (entry - range.first) / range.step;
                return false;
            }
            block.slot[count] = static_cast<int32_t>(entry - position);
            block.row_storage[count] = static_cast<int32_t>(row - origin.row);
            block.col_storage[count++] = static_cast<int32_t>(index - matrix.base - origin.col);
        }
        return true;
    };
    for (; cursor.row < cursor.end_row && append_row(cursor.row); ++cursor.row) {
        cursor.next = 0;
    }
    block.count = count;
    if (count > 0) {
        block.position = position;
        block.slot_stride = 1;
        block.row_stride = 0;
        block.row = padded(block.row_storage, count, origin.row);
        block.col = padded(block.col_storage, count, origin.col);
    }
}

/// Reads any layout in the order of its values, up to the next padding.
void read_blocked(const SparseView& matrix, int64_t batch, EntryCursor& cursor, EntryBlock& block) {
    const bool by_columns = !matrix.block.has_contiguous_rows();
    const int64_t length = by_columns ? matrix.block.rows : matrix.block.cols;
    const int64_t adjoining = interleaved_blocks(matrix) > 1 ? length : matrix.block.size();
    int32_t* slow = by_columns ? block.col_storage : block.row_storage;
    int32_t* fast = by_columns ? block.row_storage : block.col_storage;
    int count = 0;
    while (cursor.next < cursor.end && count < EntryBlock::kCapacity) {
        const Coordinates at = coordinates_of(matrix, batch, cursor.next, cursor.row);
        const int64_t rest = adjoining - cursor.next % adjoining;
        if (!at.stored && count > 0) {
            break;
        }
        if (!at.stored) {
            cursor.next += rest;
            continue;
        }
        const int taken =
            std::min({rest, cursor.end - cursor.next, int64_t{EntryBlock::kCapacity - count}});
        int64_t line = by_columns ? at.col : at.row;
        int64_t place = by_columns ? at.row : at.col;
        const int64_t corner = place - place % length;
        for (int i = count; i < count + taken; ++i) {
            slow[i] = static_cast<int32_t>(line);
            fast[i] = static_cast<int32_t>(place);
            const bool wraps = ++place == corner + length;
            line += wraps ? 1 : 0;
            place = wraps ? corner : place;
        }
        block.position = cursor.next - count;
        count += taken;
        cursor.next += taken;
        cursor.row = at.row / matrix.block.rows;
    }
    block.count = count;
    if (count > 0) {
        block.row = padded(block.row_storage, count, 0);
        block.col = padded(block.col_storage, count, 0);
    }
}

/// Replaces read_blocked() if the coordinates exceed 32 bits. A block has one entry, its origin.
void read_single(const SparseView& matrix, int64_t batch, EntryCursor& cursor, EntryBlock& block) {
    Coordinates at{};
    block.count = 0;
    while (!at.stored) {
        if (cursor.next >= cursor.end) {
            return;
        }
        block.position = cursor.next++;
        at = coordinates_of(matrix, batch, block.position, cursor.row);
    }
    block.count = 1;
    block.row_storage[0] = block.col_storage[0] = 0;
    block.row = padded(block.row_storage, 1, at.row);
    block.col = padded(block.col_storage, 1, at.col);
}

}  // namespace

bool read_block(const SparseView& matrix, int64_t batch, EntryCursor& cursor, EntryBlock& block) {
    if (matrix.layout == Layout::ell && !has_wide_coordinates(matrix)) {
        (matrix.col.wide ? read_ell<int64_t> : read_ell<int32_t>)(matrix, batch, cursor, block);
    } else if (has_scattered_values(matrix)) {
        read_rows(matrix, batch, cursor, block);
    } else if (has_wide_coordinates(matrix)) {
        read_single(matrix, batch, cursor, block);
    } else if (matrix.has_blocks() || !(matrix.has_row_offsets() || matrix.has_row_indices())) {
        read_blocked(matrix, batch, cursor, block);
    } else if (matrix.col.wide) {
        read_in_order<int64_t, int64_t>(matrix, batch, cursor, block);
    } else if (matrix.row.wide) {
        read_in_order<int64_t, int32_t>(matrix, batch, cursor, block);
    } else {
        read_in_order<int32_t, int32_t>(matrix, batch, cursor, block);
    }
    return block.count > 0;
}

void run_copy(const IndexView& view, int64_t batch, int64_t first, int count, int32_t* out) {
    const auto copy = [&]<class Index>(const Index* indices) HWY_ATTR {
        (view.stride == 1 ? copy_indices<Index, 1>
                          : copy_indices<Index, 2>)(indices + first * view.stride, count, out);
    };
    if (view.wide) {
        copy(batch_of<int64_t>(view, batch));
    } else {
        copy(batch_of<int32_t>(view, batch));
    }
}

Span find_span(const int32_t* relative, int count) {
    const hn::CappedTag<int32_t, 8> d;
    auto low = hn::Set(d, relative[0]);
    auto high = low;
    for (int i = 0; i < count; i += hn::Lanes(d)) {
        low = hn::Min(low, hn::LoadU(d, relative + i));
        high = hn::Max(high, hn::LoadU(d, relative + i));
    }
    const int64_t first = hn::GetLane(hn::MinOfLanes(d, low));
    return {first, hn::GetLane(hn::MaxOfLanes(d, high)) - first + 1};
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {
namespace {

HWY_EXPORT(read_block);
HWY_EXPORT(find_span);
HWY_EXPORT(run_copy);

}  // namespace

void copy_narrowed(const IndexView& view, int64_t batch, int64_t first, int count, int32_t* out) {
    HWY_DYNAMIC_DISPATCH(run_copy)(view, batch, first, count, out);
}

Span span_of(const int32_t* relative, int count) {
    return HWY_DYNAMIC_DISPATCH(find_span)(relative, count);
}

bool are_spread(const int32_t* sample, int count, int64_t rows, int64_t row_bytes) {
    // A graph's entries soon reach the rest of the operand, even where a sample does not.
    const int64_t spanned = span_of(sample, count).rows;
    return spanned > rows / 4 || is_worth_prefetching(spanned, row_bytes);
}

EntryTasks::EntryTasks(const SparseView& matrix, int64_t entry_work, int threads) {
    const int64_t wanted_tasks = tuning.entry_tasks_per_thread * threads;
    const int64_t least = divide_up(tuning.task_work, entry_work);
    if (!has_scattered_values(matrix)) {
        const int64_t usual =
            std::max(least, std::min(matrix.slots() / wanted_tasks, tuning.max_task_entries));
        const int64_t tasks = round_up(divide_up(matrix.slots(), usual), threads);
        length_ = round_up(divide_up(matrix.slots(), tasks), EntryBlock::kGranule);
        count_ = divide_up(matrix.slots(), length_);
        return;
    }
    const int64_t width = divide_up(matrix.nnz, matrix.rows);
    const int64_t least_rows = divide_up(least / 4 + 1, std::min(width, tuning.usual_ell_row));
    const int64_t wanted_rows =
        std::min(matrix.rows / wanted_tasks, tuning.max_task_entries / tuning.usual_ell_row);
    length_ = round_up(std::max(least_rows, wanted_rows), EntryCursor::kStrip);
    count_ = divide_up(matrix.rows, length_);
}

EntryReader::EntryReader(const SparseView& matrix, const EntryTasks& tasks, int64_t batch,
                         int64_t task)
    : matrix_(matrix), batch_(batch) {
    if (has_scattered_values(matrix)) {
        cursor_.row = task * tasks.length_;
        cursor_.end_row = std::min(cursor_.row + tasks.length_, matrix.rows);
        cursor_.end = ell_width(matrix);
        return;
    }
    const EntryRange all = stored_values(matrix, batch);
    cursor_.next = all.begin + task * tasks.length_;
    cursor_.end = std::min(cursor_.next + tasks.length_, all.end);
    cursor_.stored_end = all.end;
    if (matrix.has_row_offsets()) {
        cursor_.row =
            row_of_entry(matrix, batch, cursor_.next / matrix.block.size(), 0, matrix.rows - 1);
    }
}

bool EntryReader::read(EntryBlock& block) {
    return HWY_DYNAMIC_DISPATCH(read_block)(matrix_, batch_, cursor_, block);
}

}  // namespace rukh::cpu
#endif
