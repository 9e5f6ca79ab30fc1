#pragma once

#include <rukh/rukh.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/registry/case_options.hpp"
#include "common/registry/names.hpp"

namespace rukh::bench {

using Words = std::vector<std::string>;

/// Whether this build links cuSPARSE and holds the files in vendor/.
inline constexpr bool kHasVendor = RUKH_HAS_VENDOR;

/// How the timed code uses the library.
enum class Caller {
    keep,      ///< Keeps descriptors, plan and buffer; times compute alone.
    per_call,  ///< Keeps the buffer; times create, query, preprocess, compute and destroy.
    per_call_unplanned,  ///< The same without preprocess.
    no_buffer,           ///< Times compute with a null buffer, and never queries or preprocesses.
    typed                ///< As `keep`, with the routine on bare arrays.
};

/// What else is timed: cuSPARSE for upstream's operations, a peer for Rukh's own.
enum class Comparison { none, vendor, peer };

inline const char* name_of(Comparison comparison) {
    return std::array{"none", "vendor", "peer"}.at(static_cast<size_t>(comparison));
}

inline const char* name_of(Caller caller) {
    return std::array{"keep", "per-call", "per-call-unplanned", "no-buffer", "typed"}.at(
        static_cast<size_t>(caller));
}

using client::name_of;

/// The flags of one case: those of the problem, and those that say how to run it.
struct Options : client::CaseOptions {
    int iterations = 10;
    Caller caller = Caller::keep;
    std::optional<rukh_backend> backend;
    int device = 0;
    int threads = 0;
    Comparison comparison = Comparison::none;
    std::optional<std::string> counters_file;
    std::optional<std::string> tuning_file;
    /// Whether -f and -m were given. Without them, --tune takes all operations at its own sizes.
    bool has_function = false;
    bool has_rows = false;
};

/// In a sweep, a flag that overrides a swept one would leave results under the wrong label.
enum class RepeatedFlag { last_counts, refused };

/// Throws an exception with a one-line reason for a bad flag or value.
Options parse_options(const Words& arguments, RepeatedFlag repeated);

std::string help_text();

}  // namespace rukh::bench
