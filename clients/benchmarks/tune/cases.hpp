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
    /// The rows for each multiprocessor. In most cases they outgrow its share of the card's cache.
    int64_t rows_each;
    /// A setting that only this kind of problem shows. The operation's other cases leave it out.
    std::string_view only_setting{};

    bool times(std::string_view setting) const;

    Options options(int64_t rows) const;
};

std::span<const TuningCase> tuning_cases();

}  // namespace rukh::bench
