// What preprocess prepares when many computes are expected: the entries in an order that reuses
// dense rows. A schedule is tuned for one problem, and is valid for any other on the same pattern.
// None multiplies by padding, which would spread an infinity to rows that do not use it.
#pragma once

#include <variant>

#include "kernels/cpu/plan/sell.hpp"
#include "kernels/cpu/plan/value_copy.hpp"

namespace rukh::cpu {

/// Rows of entries, with the place of each entry's value from the first stored one.
struct Segments {
    const int32_t* offsets;
    const int32_t* columns;
    /// If each row's values adjoin, the place of its first. Otherwise null.
    const int32_t* starts;
    const int32_t* permutation;
};

/// SpMM takes the rows in another order, in which neighbours have columns in common.
struct ReorderedRows {
    Segments rows;
    const int32_t* targets;  ///< The row of the output for each.
    const int32_t* ahead;    ///< For each entry, a dense row to prefetch or -1.
};

/// SpMM takes four rows at a time, with one load of a dense row for all of them that use it.
struct RowBlocks {
    static constexpr int kRows = 4;

    struct Block {
        int32_t first_column;
        /// The columns that each subset of the rows shares, by its bits. They are listed in this
        /// order, after `counts[0]` rounds of four columns that belong to each row alone.
        int32_t counts[1 << kRows];
    };

    const Block* blocks;
    const int32_t* offsets;  ///< Where each row's entries begin.
    const int32_t* columns;
    const int32_t* permutation;  ///< For each column, where its rows' values are.
};

/// SpMM takes the columns in panels, whose dense rows are copied into L1.
struct Panels {
    static constexpr int kMaxBytes = 32 << 10;
    static constexpr int kMaxLines = 4;  ///< A row of the copy has at most so many.

    /// One panel after another, each with all rows. Columns count from the panel's first.
    Segments rows;
    int columns;
};

/// SDDMM's method is the transposed pattern in COO, with a permutation.
using Method = std::variant<ReorderedRows, RowBlocks, Panels, SellMatrix, SellTriangle, RowIndex>;

/// An order of work for a pattern. All its numbers count from 0.
struct Schedule : Plan {
    /// So many zeros follow each array of numbers, for kernels that look ahead.
    static constexpr int kPadding = 64;

    /// What the planner of a product knew beside the pattern.
    struct Purpose {
        int64_t width = 0;
        bool is_row_major = false;
        int64_t calls = 0;

        bool operator==(const Purpose&) const = default;
    };

    Method method;
    Purpose purpose;
    ValueCopy values;  ///< They are in the order of the method's permutation.
};

/// These two need a problem that has a plan.
template <class Problem>
const Schedule& schedule_of(const Problem& problem) {
    return static_cast<const Schedule&>(*problem.plan);
}

template <class Problem>
const Method& method_of(const Problem& problem) {
    return schedule_of(problem).method;
}

/// Null unless the problem has a plan that holds its values.
template <class Problem>
const void* copied_values(const Problem& problem) {
    return problem.plan != nullptr ? schedule_of(problem).values.values_for(problem) : nullptr;
}

std::shared_ptr<const Plan> schedule_sddmm(const _rocsparse_handle& handle,
                                           const SddmmProblem& problem, int64_t calls);

std::shared_ptr<const Plan> schedule_spmm(const _rocsparse_handle& handle,
                                          const SpmmProblem& problem, int64_t calls);

/// It is asked only for constant values.
std::shared_ptr<const Plan> schedule_solve(const _rocsparse_handle& handle,
                                           const SolveProblem& problem, int64_t calls);

}  // namespace rukh::cpu
