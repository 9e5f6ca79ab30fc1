// The entries that C has before SpGEMM adds a product to them. They are matched on the host.
#pragma once

#include <optional>
#include <vector>

#include "compat/hipsparse/csr.hpp"

namespace rukh::hipsparse {

/// The matrix C is an addend when it keeps its own pattern.
struct Addend {
    /// Gives C the pattern, and the values too if it has another array for them by now.
    void write_to(const Memory& memory, const Csr& c) const;

    Csr given;
    HostPattern pattern;
    std::vector<std::byte> values;
    std::vector<int64_t> positions;  ///< These index C's arrays, one for each product entry.
};

/// If neither field is set, C takes the product's pattern: it has that one already, or none.
struct Match {
    std::optional<Addend> addend{};
    std::optional<std::string> missing{};  ///< This describes the product's entries that C lacks.
};

/// C may be unsorted, and hold duplicates. The product needs no values. This waits for the stream.
/// A C that `is_added` for certain is an addend even with the product's pattern, to keep its
/// values.
Match match(const Memory& memory, const Csr& c, const Csr& product, bool is_added);

}  // namespace rukh::hipsparse
