// Sliced ELL with rows that are sorted within windows: SELL-C-sigma (Kreutzer and others, 2014).
// Each lane of a vector sums a row, so there is no sum across lanes and no branch at a row's end.
// The values are a copy. Its padding is -0, which no stored value is, and which masks x.
#pragma once

#include <cstdint>

#include "core/problems/solve.hpp"

namespace rukh::cpu {

struct Slice {
    static constexpr int kLanes = 8;
    static constexpr int kMaxDepth = 3;

    /// What a step has for its lanes.
    enum class Columns : uint8_t {
        narrow,   ///< 16 bits each, which count from `first_column`.
        wide,     ///< 32 bits each.
        diagonal  ///< 32 bits for the first. Each later lane has the next row and the next column.
    };

    int32_t first_column;
    int32_t steps;
    int32_t full_steps;  ///< So many of the first have no padding.
    Columns columns;
    /// So many neighbouring rows have the same columns, and share a lane's loads of x. A step has
    /// `kLanes` values for each.
    uint8_t depth;
    uint8_t lanes;    ///< So many have rows of their own.
    bool is_one_row;  ///< The lanes share one row and those under it, and are added up at the end.

    int64_t column_words() const {
        const int in_step = columns == Columns::narrow ? kLanes : 2 * kLanes;
        return int64_t{steps} * (columns == Columns::diagonal ? 2 : in_step);
    }

    int64_t slots() const {
        return int64_t{steps} * depth * kLanes;
    }

    int sums() const {
        return is_one_row ? depth : depth * kLanes;
    }
};

/// Consecutive rows, whose sums stay in L1.
struct Window {
    static constexpr int kMaxRows = 1024;
    /// This sum is 0, for the empty rows. Only the last slice of each depth has spare lanes.
    static constexpr int kZeroSum = kMaxRows + Slice::kLanes * (1 + 2 + Slice::kMaxDepth);
    static constexpr int kMaxSums = kZeroSum + 1;

    int32_t first_row;
    int32_t rows;
    int32_t first_slice = 0;
    int32_t slices = 0;
    int64_t first_column_word = 0;
    int64_t first_slot = 0;
    bool is_in_order = false;  ///< Each row's rank is its own number in the window.
    /// In a solve, each inner entry needs the row before its own, and they are in the rows' order.
    bool is_bidiagonal = false;
};

struct Sell {
    const Window* windows;
    const Slice* slices;
    const uint16_t* columns;
    const uint16_t* ranks;  ///< For each row, the place of its sum among those of its window.
    /// For each slot, the position of its value, or kPaddingSlot.
    const int32_t* permutation;
    int64_t slots;
    int64_t column_words;
};

/// SpMV takes a long row in parts. All but its first are further rows, after the matrix's own.
struct SellMatrix {
    Sell sell;
    int32_t tasks;
    const int32_t* first_windows;  ///< For each task, and then the end.
    int32_t parts;
    const int32_t* rows_of_parts;
};

/// A solve takes its rows in the order of their level sets, a window at a time. The slices have the
/// entries that need earlier windows, and a list has the inner ones, which need their own.
struct SellTriangle {
    /// Both count from the window's first row.
    struct InnerEntry {
        uint16_t row;
        uint16_t column;
    };

    Sell sell;
    int32_t windows;
    const int32_t* rows;         ///< The triangle's row for each of the windows'.
    const int32_t* first_inner;  ///< For each window, and then the end.
    const InnerEntry* inner;     ///< Each needs only those before it.
    /// The positions of the values for the inner entries and then for the diagonal, by the windows'
    /// rows. The copy has them after the slots. There the diagonal is inverted, and each inner
    /// entry is divided by the diagonal of its column.
    std::span<const int32_t> permutation;
    bool has_unit_diagonal;
    std::span<const LevelSet> level_sets;
    const Run* runs;  ///< Their steps are windows.
};

}  // namespace rukh::cpu
