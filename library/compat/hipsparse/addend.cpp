#include "compat/hipsparse/addend.hpp"

#include <algorithm>

namespace rukh::hipsparse {
namespace {

constexpr int64_t kNotFound = -1;

/// Arrays that were allocated for a result, and never written, have no such offsets.
bool has_sound_offsets(const Csr& c, const HostPattern& pattern) {
    return pattern.offsets.front() == c.base && pattern.offsets.back() == c.nnz + c.base &&
           std::ranges::is_sorted(pattern.offsets);
}

/// Finds where C has each entry in a row of the product. The first of C's duplicates is taken.
void find_positions(const HostPattern& c, const HostPattern& product, int64_t row, int64_t base,
                    std::vector<int64_t>& positions) {
    const auto first = product.columns.begin() + (product.offsets[row] - base);
    const auto end = product.columns.begin() + (product.offsets[row + 1] - base);
    for (int64_t position = c.offsets[row + 1] - base - 1; position >= c.offsets[row] - base;
         --position) {
        const auto found = std::lower_bound(first, end, c.columns[position]);
        if (found != end && *found == c.columns[position]) {
            positions[found - product.columns.begin()] = position;
        }
    }
}

}  // namespace

void Addend::write_to(const Memory& memory, const Csr& c) const {
    upload_indices(memory, pattern.offsets, c.offsets, c.offset_type);
    upload_indices(memory, pattern.columns, c.columns, c.column_type);
    if (c.values != given.values) {
        memory.copy(c.values, values.data(), values.size());
        memory.wait();
    }
}

Match match(const Memory& memory, const Csr& c, const Csr& product, bool is_added) {
    HostPattern own = download_pattern(memory, c);
    const HostPattern wanted = download_pattern(memory, product);
    if ((own == wanted && !is_added) || !has_sound_offsets(c, own)) {
        return {};
    }
    std::vector<int64_t> positions(product.nnz, kNotFound);
    for (int64_t row = 0; row < c.rows; ++row) {
        find_positions(own, wanted, row, c.base, positions);
        for (int64_t i = wanted.offsets[row] - c.base; i < wanted.offsets[row + 1] - c.base; ++i) {
            if (positions[i] == kNotFound) {
                return {.missing = "the product's entry in row " + std::to_string(row + c.base) +
                                   " and column " + std::to_string(wanted.columns[i])};
            }
        }
    }
    std::vector<std::byte> values(c.values_size());
    memory.copy(values.data(), c.values, values.size());
    memory.wait();
    return {.addend = Addend{c, std::move(own), std::move(values), std::move(positions)}};
}

}  // namespace rukh::hipsparse
