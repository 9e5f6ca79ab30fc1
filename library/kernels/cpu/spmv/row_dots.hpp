// The inner loop of SpMV on the caller's own arrays: the dot products of sparse rows with a vector.
#pragma once

#include "kernels/cpu/spmm/row_sums.hpp"

namespace rukh::cpu {

/// sum_rows() for a source of one contiguous column. The block has no permutation.
void dot_rows(rocsparse_datatype acc, const CsrRows& block, const Source& source,
              const Target& target);

}  // namespace rukh::cpu
