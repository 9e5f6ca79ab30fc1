// SpMM, of which SpMV is the width 1.
#pragma once

#include "reference/base/expected.hpp"
#include "reference/base/operands.hpp"

namespace rukh::reference {

struct Term {
    int64_t col;
    Number value;
};

using SparseRow = std::vector<Term>;

/// The `count` rows of op(a), where a is what the stored entries stand for under `type`.
std::vector<SparseRow> rows_of(const std::vector<Entry>& entries, const Values& values,
                               rocsparse_matrix_type type, rocsparse_operation op, int64_t count);

/// One element of alpha * row @ b + beta * old.
Expected spmm(Number alpha, const SparseRow& row, const Dense& b, int64_t col, Number beta,
              Number old);

}  // namespace rukh::reference
