// The inspector that chooses, for each part of a pattern, diagonals, rows with the same columns,
// sorted slices or a row alone.
#pragma once

#include <optional>

#include "kernels/cpu/plan/planning.hpp"

namespace rukh::cpu {

/// Rows that are any ranges of some arrays.
struct SellSource {
    struct Row {
        int32_t begin;
        int32_t end;

        int32_t length() const {
            return end - begin;
        }
    };

    std::vector<Row> rows;
    int32_t cols;
    const int32_t* columns;
    int32_t base;                ///< The columns count from this.
    const int32_t* permutation;  ///< If it is null, positions count from the first row's entries.
};

/// Each window needs only its rows. There is no result if it would have more than two slots for
/// each of `entries`. It does not depend on the number of threads.
std::optional<Sell> make_sell(const Queue& queue, const SellSource& source,
                              std::vector<Window> windows, int64_t entries, ScheduleWriter& writer);

}  // namespace rukh::cpu
