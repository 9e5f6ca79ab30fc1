// The search for faults in a matrix's arrays.
#pragma once

#include <optional>
#include <string>

#include "ops/dense/tensors.hpp"

namespace rukh {

struct Finding {
    Fault fault;
    std::string text;  ///< This names the matrix and the position.
};

/// What is expected of the entries, beyond that they are in range.
struct EntryRules {
    bool is_sorted;
    Band band;  ///< It has the coordinates of the view.
};

/// Which of the arrays' entries the offsets must span. A batch may always have fewer than nnz.
enum class Span {
    all,      ///< The first nnz.
    leading,  ///< The first nnz at most, as in an output with room to spare.
    window,   ///< Any nnz in a row, as when some rows of a larger matrix share its arrays.
    /// The same, or a later part of the first nnz: programs also pass the larger matrix's count.
    window_of_all,
};

/// Without rules, it finds only what could make a kernel leave an array.
std::optional<Finding> find_fault(Context& context, const char* name, const SparseView& matrix,
                                  const std::optional<EntryRules>& rules, Span span);

/// Searches `count` indices, which must lie below `extent`.
std::optional<Finding> find_bad_index(Context& context, const char* name, const IndexView& indices,
                                      int64_t count, int64_t extent, int base);

}  // namespace rukh
