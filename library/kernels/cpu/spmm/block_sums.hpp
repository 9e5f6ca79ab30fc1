// The inner loop of SpMM on BSR: a load of a dense row serves several rows of a block.
#pragma once

#include "core/views.hpp"
#include "kernels/cpu/spmm/row_sums.hpp"

namespace rukh::cpu {

/// Sums some rows of blocks for a strip of any width. Of each it takes `lines`, which are all its
/// rows unless there is only one. The matrix has one batch and the source's type, and `conjugate`
/// applies to it.
void sum_block_rows(const SparseView& matrix, bool conjugate, EntryRange rows, EntryRange lines,
                    const Source& source, const Target& target);

}  // namespace rukh::cpu
