#pragma once

#include <span>

#include "benchmarks/options.hpp"

namespace rukh::bench {

/// The problem on which one operation's settings are timed for one class of problem.
struct TuningCase {
    std::string_view operation;
    std::string_view problem_class;
    /// The bench's flags, in which `{rows}` is a matrix's rows, `{square}` and `{cube}` the side of
    /// a grid of so many.
    std::string_view flags;
    /// So many rows for each multiprocessor outgrow its share of the card's cache.
    int64_t rows_each;

    Options options(int64_t rows) const;
};

std::span<const TuningCase> tuning_cases();

}  // namespace rukh::bench
