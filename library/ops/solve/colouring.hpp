// The greedy colouring of a pattern, which is made on the host as an analysis is.
#pragma once

#include <vector>

#include "core/handle.hpp"

namespace rukh {

struct Colouring {
    int32_t colour_count;
    std::vector<int32_t> colours;
    std::vector<int32_t> rows_by_colour;
};

/// For square CSR with 32-bit indices. It waits for the stream.
Colouring colour_rows(const _rocsparse_handle& handle, const SparseView& matrix);

}  // namespace rukh
