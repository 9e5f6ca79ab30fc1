// The checks of an operand whose indices a call is about to read. With RUKH_CHECK=1 they look at
// the indices too.
#pragma once

#include "core/handle.hpp"

namespace rukh {

/// A window is some rows of a larger matrix, whose offsets start after the base.
void check_pattern(const _rocsparse_handle& handle, const char* name, const SparseView& view,
                   bool may_be_window = true);

/// For a compressed output with room for entries, whose offsets are read.
void check_offsets(const _rocsparse_handle& handle, const char* name, SparseView view);

/// `count` indices, which must lie below `extent`.
void check_indices(const _rocsparse_handle& handle, const char* name, const IndexView& indices,
                   int64_t count, int64_t extent, int base);

}  // namespace rukh
