#include "reference/base/tensor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace rukh::reference {

int64_t count_of(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

Shape leading(const Shape& shape, size_t axes) {
    return {shape.begin(), shape.end() - std::min(axes, shape.size())};
}

Shape broadcast(const Shape& a, const Shape& b) {
    if (a.size() < b.size()) {
        return broadcast(b, a);
    }
    Shape result = a;
    for (size_t axis = 0; axis < b.size(); ++axis) {
        int64_t& extent = result[a.size() - b.size() + axis];
        if (extent == 1) {
            extent = b[axis];
        } else if (b[axis] != 1 && b[axis] != extent) {
            throw std::invalid_argument("the shapes do not broadcast");
        }
    }
    return result;
}

int64_t Tensor::position(int64_t i, const Shape& whole, size_t skipped) const {
    int64_t at = offset;
    for (size_t back = 1; back <= whole.size() && back + skipped <= shape.size(); ++back) {
        const int64_t extent = whole[whole.size() - back];
        const size_t axis = shape.size() - skipped - back;
        const int64_t stride = shape[axis] != 1 ? strides[axis] : 0;
        // The further indices are then 0, and divisions are much of the tests' time.
        if (i < extent) {
            return at + i * stride;
        }
        at += i % extent * stride;
        i /= extent;
    }
    return at;
}

bool allows(const Wanted& wanted, const Values& actual, int64_t position) {
    if (const auto* integer = std::get_if<int64_t>(&wanted)) {
        return actual.get_integer(position) == *integer;
    }
    const Number got = actual.get(position);
    if (const auto* sum = std::get_if<Expected>(&wanted)) {
        return sum->allows(got, actual.type);
    }
    const auto same = [](double a, double b) {
        return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
    };
    const Number nearest = rounded(actual.type, std::get<Number>(wanted));
    return same(got.real(), nearest.real()) && same(got.imag(), nearest.imag());
}

}  // namespace rukh::reference
