// The dense operations. Each function gives element i of the result.
#pragma once

#include "reference/base/tensor.hpp"
#include "rukh/rukh-types.h"

namespace rukh::reference {

/// `shape` is the result's.
Wanted elementwise(rukh_op op, const Tensor& x, const Tensor& y, const Shape& shape, int64_t i);

/// Whether that call raises its flag.
bool divides_by_zero(rukh_op op, const Tensor& y, const Shape& shape);

/// `shape` is that of x without its last axis.
Wanted dot(const Tensor& x, const Tensor& y, const Shape& shape, int64_t i);

/// alpha * op(x) @ op(y) + beta * old, for tensors that outlive this object.
class Matmul {
public:
    Matmul(rocsparse_operation trans_x, rocsparse_operation trans_y, const Tensor& x,
           const Tensor& y);

    Shape shape() const;
    Expected element(Number alpha, Number beta, Number old, int64_t i) const;

private:
    /// An operand as lines of terms: the rows of op(x), or the columns of op(y).
    struct Lines {
        Lines(const Tensor& tensor, bool by_rows, rocsparse_operation op);

        const Tensor& tensor;
        bool conjugate;
        int64_t count = 1;
        int64_t length;
        int64_t line_stride = 0;
        int64_t term_stride;
    };

    Lines x_;
    Lines y_;
    Shape batches_;
};

}  // namespace rukh::reference
