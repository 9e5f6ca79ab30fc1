// What the conversions between sparse formats in bare arrays share. All wait for the stream.
#pragma once

#include "api/common/contents.hpp"
#include "api/typed/typed.hpp"

namespace rukh {

/// Fetches nnz from the offsets, for a call that is not told it.
inline SparseView counted(const _rocsparse_handle& handle, int64_t rows, int64_t cols,
                          Indices offsets, Indices columns, rocsparse_index_base base) {
    const int64_t nnz = cols > 0 ? fetch_nnz(handle, offsets, rows) : 0;
    return compressed(rows, cols, nnz, offsets, columns, base);
}

inline void convert_matrix(const _rocsparse_handle& handle, const ConvertProblem& problem) {
    check_pattern(handle, "the source", problem.from);
    execute(handle, rukh_stage_nnz, {},
            [&](Context& context) { context.run(with_inputs_apart(context, problem)); });
}

/// Writes the offsets of `to`, and gives what they span.
inline void count_target(const _rocsparse_handle& handle, const SparseView& from, SparseView to,
                         Indices offsets, rocsparse_int* result) {
    to.row = index_view(offsets.value);
    // Only blocks take up duplicates.
    to.nnz = to.has_blocks() ? std::min(from.slots(), to.rows * to.cols) : from.slots();
    check_offsets_hold(to, to.nnz);
    convert_matrix(handle, {from, to});
    give_count(handle, result, from.nnz > 0 ? fetch_nnz(handle, offsets, to.rows) : 0);
}

}  // namespace rukh
