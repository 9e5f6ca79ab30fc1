// The dense operations in the normal forms that their kernels take. None is empty.
#pragma once

#include <cstring>

#include "core/axes.hpp"
#include "core/datatypes.hpp"
#include "rukh/rukh-types.h"

namespace rukh {

class Blas;

/// It is false for a scalar in the back end's memory, whatever it holds.
inline bool is_known_zero(const Scalar& scalar) {
    return !scalar.device && visit_float(scalar.type, [&]<class T>() {
        AccumulatorOf<T> value;
        std::memcpy(&value, scalar.host, sizeof value);
        return value == AccumulatorOf<T>{};
    });
}

struct TypedArray {
    Address data;
    rocsparse_datatype type;
};

/// out = op(x, y), element by element. `out` may be either input.
struct MapProblem {
    rukh_op op;  ///< An elementwise operator, or copy_lhs.
    Axes axes;
    TypedArray x;
    TypedArray y;
    TypedArray out;  ///< Only on the CPU may its type differ from x's: one is then f32.
    bool conjugate;  ///< Only a copy conjugates.
    /// Only a copy has a factor. If that is 0, x is not read and zeros are written.
    bool has_factor;
    bool scales;  ///< Whether any other factor multiplies x.
    Scalar factor;
    Address divided_by_zero;
    /// Only on a GPU. If it is in the device's memory and is not 0, nothing is done.
    Scalar only_if_zero;

    RUKH_HOST_DEVICE bool reads_y() const {
        return op != rukh_op_copy_lhs;
    }
};

/// out = factor * the sum of x * y over the `summed` axes, at each position of the `kept` ones.
struct SumProblem {
    Axes kept;
    Axes summed;
    TypedArray x;
    TypedArray y;    ///< It is left out if null.
    TypedArray out;  ///< It has x's type, or one of the two is f32 and the other 16 bits.
    bool has_factor;
    Scalar factor;  ///< If it is 0, nothing is read.
    /// Each sum is split into so many partial sums. If there are several, they are stored
    /// `part_stride` apart, without the factor.
    int64_t parts;
    int64_t part_stride;
};

/// A column-major matrix, of which op() is used.
struct GemmOperand {
    Address data;
    rocsparse_operation op;
    int64_t ld;
    int64_t batch_stride;
};

/// c = alpha * op(a) * op(b) + beta * c in each batch, as a BLAS takes it. All but the batches fit
/// in 32 bits.
struct GemmProblem {
    Blas* blas;  ///< The library that the handle has loaded.
    rocsparse_datatype type;
    int64_t m;
    int64_t n;
    int64_t k;
    int64_t batches;
    GemmOperand a;
    GemmOperand b;
    GemmOperand c;
    Scalar alpha;
    Scalar beta;
};

}  // namespace rukh
