// Triangular solves and incomplete factorisations. Each element is derived from the earlier ones as
// the library computed them, so that its error bound does not depend on the condition number.
#pragma once

#include "reference/spmm.hpp"

namespace rukh::reference {

struct TriangleKind {
    bool is_upper;
    bool has_unit_diagonal;
};

/// Element (i, col) of the x in `triangle * x = alpha * b`. A diagonal of 0 counts as 1.
Expected solved(const SparseRow& row, TriangleKind kind, Number alpha, Number b, const Dense& x,
                int64_t i, int64_t col);

/// Element i of the x in `diagonal * x = alpha * b`, or the same for the diagonal's magnitudes.
Expected divided(const SparseRow& row, bool takes_magnitude, Number alpha, Number b, int64_t i);

/// Entry (i, j) of ILU(0), whose value was `a`. The rows of `factors` are sorted.
Expected lu_entry(const std::vector<SparseRow>& factors, int64_t i, int64_t j, Number a);

/// The same for IC(0), with j <= i. On the diagonal it is the square.
Expected cholesky_entry(const std::vector<SparseRow>& factors, int64_t i, int64_t j, Number a);

/// The same for LDL, with j <= i. On the diagonal it is D.
Expected ldl_entry(const std::vector<SparseRow>& factors, int64_t i, int64_t j, Number a);

}  // namespace rukh::reference
