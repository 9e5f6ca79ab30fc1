// Tensors as the reference sees them. Elements are counted in row-major order.
#pragma once

#include <variant>

#include "reference/base/expected.hpp"

namespace rukh::reference {

using Shape = std::vector<int64_t>;

int64_t count_of(const Shape& shape);

/// The shape without its last `axes` axes; nothing is left of a shorter one.
Shape leading(const Shape& shape, size_t axes);

/// NumPy's rule. Throws std::invalid_argument if the shapes disagree.
Shape broadcast(const Shape& a, const Shape& b);

struct Tensor {
    Shape shape;
    Shape strides;
    int64_t offset;
    Values values;

    /// Where in `values` element i of the shape `whole` lies, when this tensor is broadcast to it.
    /// The last `skipped` axes of the tensor take no part, and stay at index 0.
    int64_t position(int64_t i, const Shape& whole, size_t skipped = 0) const;

    int64_t position(int64_t i) const {
        return position(i, shape);
    }
};

/// What an element of a result must be: an integer, a number that is rounded once, or a sum.
using Wanted = std::variant<int64_t, Number, Expected>;

bool allows(const Wanted& wanted, const Values& actual, int64_t position);

}  // namespace rukh::reference
