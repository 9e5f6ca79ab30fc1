// Threads take the windows twice: to choose their slices, and to write them where they belong.
#include "kernels/cpu/plan/sell_builder.hpp"

#include <array>
#include <cstring>
#include <numeric>

#include "kernels/cpu/base/primitives.hpp"

namespace rukh::cpu {
namespace {

constexpr int kLanes = Slice::kLanes;
constexpr int32_t kNoEntry = -1;

using Row = SellSource::Row;
using LaneEntries = std::array<int32_t, kLanes>;

/// Merges neighbouring rows by their diagonals. Rows that are not sorted only take more steps.
class DiagonalMerge {
public:
    DiagonalMerge(const SellSource& source, const Row* rows) : source_(source), rows_(rows) {
        for (int lane = 0; lane < kLanes; ++lane) {
            move_to(lane, rows[lane].begin);
        }
    }

    /// Gives the next diagonal's column in the first row, and each row's entry on it.
    std::optional<int32_t> next(LaneEntries& entries) {
        const int32_t least = std::ranges::min(diagonals_);
        if (least == kEnded) {
            return std::nullopt;
        }
        for (int lane = 0; lane < kLanes; ++lane) {
            entries[lane] = kNoEntry;
            if (diagonals_[lane] == least) {
                entries[lane] = entries_[lane];
                move_to(lane, entries_[lane] + 1);
            }
        }
        return least;
    }

private:
    static constexpr int32_t kEnded = INT32_MAX;

    void move_to(int lane, int32_t entry) {
        entries_[lane] = entry;
        diagonals_[lane] =
            entry < rows_[lane].end ? source_.columns[entry] - source_.base - lane : kEnded;
    }

    const SellSource& source_;
    const Row* rows_;
    LaneEntries entries_{};
    LaneEntries diagonals_{};
};

/// Chooses the slices of one window. For each lane in use, `first_rows` gets its first row.
class SliceChooser {
public:
    SliceChooser(const SellSource& source, Window& window, Slice* slices, uint16_t* first_rows)
        : source_(source),
          window_(window),
          rows_(&source.rows[window.first_row]),
          slices_(slices),
          first_rows_(first_rows) {}

    void choose() {
        int next_try = 0;
        for (int row = 0; row < window_.rows;) {
            const int equal = count_equal_rows(row);
            if (equal == 1 && row >= next_try) {
                if (add_diagonals(row)) {
                    row += kLanes;
                    continue;
                }
                next_try = row + kLanes;
            }
            add_groups(row, equal);
            row += equal;
        }
        window_.is_in_order = group_count_ == 0 && window_.slices * kLanes == window_.rows;
        std::sort(groups_.begin(), groups_.begin() + group_count_, std::greater());
        for (int next = 0; next < group_count_;) {
            next += add_sorted_slice(next);
        }
    }

private:
    /// Neighbouring rows with the same columns, as one number. The greatest is the deepest, then
    /// the longest, then the first.
    struct Group {
        uint64_t key;

        static Group of(int row, uint64_t depth, uint64_t length) {
            return {depth << 48 | length << 16 | static_cast<uint16_t>(~row)};
        }

        uint16_t row() const {
            return static_cast<uint16_t>(~key);
        }

        int32_t length() const {
            return static_cast<int32_t>(key >> 16);
        }

        uint8_t depth() const {
            return static_cast<uint8_t>(key >> 48);
        }

        auto operator<=>(const Group&) const = default;
    };

    std::span<const int32_t> columns_of(int row) const {
        return {source_.columns + rows_[row].begin, source_.columns + rows_[row].end};
    }

    int count_equal_rows(int first) const {
        int row = first + 1;
        while (row < window_.rows && std::ranges::equal(columns_of(row), columns_of(first))) {
            ++row;
        }
        return row - first;
    }

    void add_groups(int row, int count) {
        while (count > 0 && rows_[row].length() > 0) {
            const int depth = count == Slice::kMaxDepth + 1 ? 2 : std::min(count, Slice::kMaxDepth);
            groups_[group_count_++] = Group::of(row, depth, rows_[row].length());
            row += depth;
            count -= depth;
        }
    }

    /// Gives up as soon as the diagonals are too empty, or one would read beyond x.
    bool add_diagonals(int row) {
        constexpr int kGraceSteps = 3;
        if (row + kLanes > window_.rows) {
            return false;
        }
        int64_t steps = 0;
        int64_t taken = 0;
        const auto fills = [&](int64_t count) {
            return 100 * taken >= tuning.min_diagonal_fill_percent * kLanes * count;
        };
        DiagonalMerge merge(source_, rows_ + row);
        LaneEntries entries{};
        while (const std::optional<int32_t> column = merge.next(entries)) {
            taken += kLanes - std::ranges::count(entries, kNoEntry);
            if (!fills(++steps - kGraceSteps) || *column < 0 || *column > source_.cols - kLanes) {
                return false;
            }
        }
        if (!fills(steps)) {
            return false;
        }
        add({0, static_cast<int32_t>(steps), 0, Slice::Columns::diagonal, 1, 1, false});
        *first_rows_++ = row;
        return true;
    }

    /// Returns how many groups it took. One that is far longer than the next gets a slice alone.
    int add_sorted_slice(int first) {
        const Group longest = groups_[first];
        int lanes = 0;
        int64_t steps_alone = 0;
        while (lanes < kLanes && first + lanes < group_count_ &&
               groups_[first + lanes].depth() == longest.depth()) {
            steps_alone += divide_up(groups_[first + lanes].length(), kLanes);
            steps_alone += tuning.lane_sum_steps;
            ++lanes;
        }
        const bool is_one_row = longest.length() > steps_alone;
        lanes = is_one_row ? 1 : lanes;
        const std::span groups(&groups_[first], lanes);
        const std::optional<int32_t> origin = narrow_origin(groups);
        const int64_t steps = divide_up(longest.length(), is_one_row ? kLanes : 1);
        const int32_t shortest = lanes == kLanes ? groups.back().length() : 0;
        add({origin.value_or(0), static_cast<int32_t>(steps),
             is_one_row ? longest.length() / kLanes : shortest,
             origin ? Slice::Columns::narrow : Slice::Columns::wide, longest.depth(),
             static_cast<uint8_t>(lanes), is_one_row});
        first_rows_ = std::ranges::transform(groups, first_rows_, &Group::row).out;
        return lanes;
    }

    /// The column from which 16 bits reach all of the groups', if there is one.
    std::optional<int32_t> narrow_origin(std::span<const Group> groups) const {
        if (source_.cols <= UINT16_MAX + 1) {
            return 0;
        }
        int32_t least = INT32_MAX;
        int32_t greatest = 0;
        for (const Group group : groups) {
            for (const int32_t column : columns_of(group.row())) {
                least = std::min(least, column);
                greatest = std::max(greatest, column);
            }
        }
        return greatest - least <= UINT16_MAX ? std::optional(least - source_.base) : std::nullopt;
    }

    /// Until all windows are chosen, their firsts are their own counts.
    void add(const Slice& slice) {
        slices_[window_.slices++] = slice;
        window_.first_column_word += slice.column_words();
        window_.first_slot += slice.slots();
    }

    const SellSource& source_;
    Window& window_;
    const Row* rows_;
    Slice* slices_;
    uint16_t* first_rows_;
    std::array<Group, Window::kMaxRows> groups_;
    int group_count_ = 0;
};

/// Writes the slices of one window, one after another.
struct SliceWriter {
    void write(const Slice& slice) {
        if (slice.columns == Slice::Columns::diagonal) {
            write_diagonals();
        } else {
            write_lanes(slice);
        }
        first_rows += slice.lanes;
        sums += slice.sums();
    }

    void write_diagonals() {
        std::iota(ranks + *first_rows, ranks + *first_rows + kLanes, sums);
        DiagonalMerge merge(source, rows + *first_rows);
        LaneEntries entries{};
        while (const std::optional<int32_t> column = merge.next(entries)) {
            put_column(*column);
            for (const int32_t entry : entries) {
                *permutation++ = entry != kNoEntry ? position_of(entry) : kPaddingSlot;
            }
        }
    }

    void write_lanes(const Slice& slice) {
        const int stride = slice.is_one_row ? kLanes : 1;
        for (int level = 0; level < slice.depth; ++level) {
            std::array<Row, kLanes> lanes{};
            for (int lane = 0; lane < slice.lanes; ++lane) {
                lanes[lane] = rows[first_rows[lane] + level];
                ranks[first_rows[lane] + level] = sums + level * kLanes / stride + lane;
            }
            for (int lane = 1; lane < stride; ++lane) {
                lanes[lane] = {lanes[0].begin + std::min(lane, lanes[0].length()), lanes[0].end};
            }
            write_level(slice, level, lanes, stride);
        }
        permutation += slice.slots();
    }

    /// Padding repeats the first lane's column, which is cached, and in a solve is known by then.
    void write_level(const Slice slice, int level, const std::array<Row, kLanes>& lanes,
                     int stride) {
        for (int64_t step = 0; step < slice.steps; ++step) {
            int32_t* slots = permutation + (step * slice.depth + level) * kLanes;
            for (int lane = 0; lane < kLanes; ++lane) {
                const int64_t entry = lanes[lane].begin + step * stride;
                const bool is_stored = entry < lanes[lane].end;
                slots[lane] = is_stored ? position_of(entry) : kPaddingSlot;
                if (level > 0) {
                    continue;
                }
                const int64_t read = is_stored ? entry : lanes[0].begin + step * stride;
                const int32_t column = source.columns[read] - source.base - slice.first_column;
                if (slice.columns == Slice::Columns::narrow) {
                    *columns++ = static_cast<uint16_t>(column);
                } else {
                    put_column(column);
                }
            }
        }
    }

    void put_column(int32_t column) {
        *columns++ = static_cast<uint16_t>(column);
        *columns++ = static_cast<uint16_t>(column >> 16);
    }

    int32_t position_of(int64_t entry) const {
        return source.permutation != nullptr ? source.permutation[entry]
                                             : static_cast<int32_t>(entry) - first_entry;
    }

    const SellSource& source;
    const Row* rows;
    const uint16_t* first_rows;
    uint16_t* ranks;
    uint16_t* columns;
    int32_t* permutation;
    int32_t first_entry = source.rows[0].begin;
    int sums = 0;
};

}  // namespace

std::optional<Sell> make_sell(const Queue& queue, const SellSource& source,
                              std::vector<Window> windows, int64_t entries,
                              ScheduleWriter& writer) {
    const int64_t rows = std::ssize(source.rows);
    const int64_t count = std::ssize(windows);
    const double work = 1 + 4.0 * (entries + rows) / count;
    // A window has at most a slice for each row.
    const auto chosen = std::make_unique_for_overwrite<Slice[]>(rows);
    std::vector<uint16_t> first_rows(rows);
    for_each_index(queue, count, work, [&](int64_t i) {
        const int32_t first = windows[i].first_row;
        SliceChooser(source, windows[i], &chosen[first], &first_rows[first]).choose();
    });

    Window end{};
    for (Window& window : windows) {
        window.first_slice = std::exchange(end.first_slice, end.first_slice + window.slices);
        end.first_column_word += std::exchange(window.first_column_word, end.first_column_word);
        end.first_slot += std::exchange(window.first_slot, end.first_slot);
    }
    if (end.first_slot > 2 * entries) {
        return std::nullopt;
    }

    auto* slices = writer.take<Slice>(end.first_slice);
    auto* columns = writer.take<uint16_t>(end.first_column_word);
    auto* ranks = writer.take<uint16_t>(rows);
    auto* permutation = writer.take<int32_t>(end.first_slot);
    for_each_index(queue, count, work, [&](int64_t i) {
        const Window& window = windows[i];
        const int32_t first = window.first_row;
        std::fill_n(ranks + first, window.rows, Window::kZeroSum);
        SliceWriter slice_writer{.source = source,
                                 .rows = &source.rows[first],
                                 .first_rows = &first_rows[first],
                                 .ranks = ranks + first,
                                 .columns = columns + window.first_column_word,
                                 .permutation = permutation + window.first_slot};
        for (int s = 0; s < window.slices; ++s) {
            slices[window.first_slice + s] = chosen[first + s];
            slice_writer.write(chosen[first + s]);
        }
    });
    return Sell{writer.keep(windows), slices, columns, ranks, permutation, end.first_slot,
                end.first_column_word};
}

}  // namespace rukh::cpu
