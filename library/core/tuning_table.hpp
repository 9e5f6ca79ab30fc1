// The settings by which a GPU kernel is fitted to a card, and the table that chooses their values.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>

namespace rukh {

/// A run-time parameter of a kernel, or the number of a compiled variant. Every choice must give a
/// right result in a workspace that was sized under any other, and with a plan made under any
/// other.
struct Setting {
    const char* name;  ///< It has the form "operation.parameter".
    /// The first is the default.
    std::span<const int> choices;
};

/// The problems that share their settings.
enum class ProblemClass { short_narrow, short_wide, long_narrow, long_wide };

inline constexpr std::array kProblemClassNames{"short_narrow", "short_wide", "long_narrow",
                                               "long_wide"};

/// `width` counts the elements of a dense row, and is 1 for an operation that has none.
inline ProblemClass class_of(int64_t rows, int64_t entries, int64_t width) {
    constexpr int kMinLongRow = 16;
    constexpr int kMinWide = 33;
    if (entries / kMinLongRow < rows) {
        return width < kMinWide ? ProblemClass::short_narrow : ProblemClass::short_wide;
    }
    return width < kMinWide ? ProblemClass::long_narrow : ProblemClass::long_wide;
}

/// The values that were measured for one architecture.
using TuningTable = std::map<std::pair<const Setting*, ProblemClass>, int>;

}  // namespace rukh
