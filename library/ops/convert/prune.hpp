// From a dense or a CSR matrix to CSR without its small elements. These wait for the stream.
#pragma once

#include <optional>

#include "core/handle.hpp"

namespace rukh {

/// A matrix of f32 or f64 that has elements.
struct PruneSource {
    /// A sparse matrix's values are one column.
    DenseView values;
    std::optional<SparseView> csr{};
};

/// Writes the offsets of `to`, and returns the entries that stay. With a rank, the threshold is in
/// the back end's memory, and is first set to the magnitude that comes there in ascending order.
int64_t count_pruned(const _rocsparse_handle& handle, const PruneSource& from, const SparseView& to,
                     const Scalar& threshold, std::optional<int64_t> rank);

/// Writes the columns and the values of `to`.
void fill_pruned(const _rocsparse_handle& handle, const PruneSource& from, const SparseView& to,
                 const Scalar& threshold);

}  // namespace rukh
