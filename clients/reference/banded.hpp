// Tridiagonal and pentadiagonal systems. A solution is judged by its residual, so that the bound
// does not depend on the condition number.
#pragma once

#include "reference/base/expected.hpp"
#include "reference/base/operands.hpp"

namespace rukh::reference {

/// The rows of `band * x`, each with the error that a stable elimination may leave in it. The
/// columns of `band` are its diagonals from the lowest on.
std::vector<Expected> band_product(const Dense& band, const std::vector<Number>& x);

}  // namespace rukh::reference
