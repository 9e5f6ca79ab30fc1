// The pattern of a triangle, on the host.
#pragma once

#include <vector>

#include "core/handle.hpp"

namespace rukh {

/// The arrays of a Triangle. Index is int32_t or int64_t.
template <class Index>
struct HostTriangle {
    int64_t rows;
    bool is_upper;
    std::vector<Index> offsets;
    std::vector<Index> columns;
    /// Empty if the offsets, plus `first_value`, also point into the matrix's own arrays.
    std::vector<Index> permutation{};
    int64_t first_value = 0;
    bool is_in_place = false;
    bool is_sorted = false;  ///< Whether the matrix's rows ascend, without duplicates.

    EntryRange entries(int64_t row, bool on_diagonal) const {
        const Index* first = &offsets[3 * row + (is_upper != on_diagonal ? 1 : 0)];
        return {first[0], first[1]};
    }

    std::span<const Index> off_diagonal(int64_t row) const {
        const auto [begin, end] = entries(row, false);
        return {columns.data() + begin, columns.data() + end};
    }

    /// Returns the row of a step, which is also the step of a row.
    int64_t solve_order(int64_t i) const {
        return is_upper ? rows - 1 - i : i;
    }
};

/// Whether positions in the matrix's arrays, or its columns, take 64 bits.
bool needs_wide_indices(const SparseView& matrix);

/// Of the view, whatever its layout. It waits for the stream.
template <class Index>
HostTriangle<Index> download_triangle(const _rocsparse_handle& handle, const SparseView& matrix,
                                      bool is_upper);

/// Each row of the result is in the order of the rows that its entries came from.
template <class Index>
HostTriangle<Index> transposed(const HostTriangle<Index>& triangle);

}  // namespace rukh
