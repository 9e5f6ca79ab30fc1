#pragma once

#include "reference/base/expected.hpp"
#include "reference/base/operands.hpp"

namespace rukh::reference {

/// One entry of alpha * a @ transpose(b) + beta * old.
inline Expected sddmm(Number alpha, const Dense& a, const Dense& b, Number beta, const Entry& entry,
                      Number old) {
    Expected result;
    if (alpha != 0.0 && a.cols > 0) {
        for (int64_t l = 0; l < a.cols; ++l) {
            result.add_product(a.by_rows[entry.row * a.cols + l],
                               b.by_rows[entry.col * b.cols + l]);
        }
        result.scale(alpha);
    }
    if (beta != 0.0) {
        result.add_product(beta, old);
    }
    return result;
}

}  // namespace rukh::reference
