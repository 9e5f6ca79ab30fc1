// The division and the magnitude of complex numbers, on every back end.
#pragma once

#include <cmath>

#include "kernels/common/access.hpp"

namespace rukh {

/// Smith's method scales by the divisor's larger part, so that no square overflows.
template <class Real>
RUKH_DEVICE Complex<Real> operator/(Complex<Real> a, Complex<Real> b) {
    const bool rotates = std::abs(b.re) < std::abs(b.im);
    // Multiplying both by -i brings the larger part to the front.
    const Real large = rotates ? b.im : b.re;
    const Real small = rotates ? -b.re : b.im;
    const Real re = rotates ? a.im : a.re;
    const Real im = rotates ? -a.re : a.im;
    const Real ratio = small / (large + static_cast<Real>(large == 0));
    const Real divisor = large + small * ratio;
    return {(re + im * ratio) / divisor, (im - re * ratio) / divisor};
}

template <class T>
RUKH_DEVICE PartOf<T> magnitude(T value) {
    if constexpr (is_complex<T>) {
        return std::hypot(value.re, value.im);
    } else {
        return std::abs(value);
    }
}

template <class T>
RUKH_DEVICE PartOf<T> real_part(T value) {
    if constexpr (is_complex<T>) {
        return value.re;
    } else {
        return value;
    }
}

/// The sum of the parts' magnitudes, by which LAPACK chooses pivots.
template <class T>
RUKH_DEVICE PartOf<T> one_norm(T value) {
    if constexpr (is_complex<T>) {
        return std::abs(value.re) + std::abs(value.im);
    } else {
        return std::abs(value);
    }
}

}  // namespace rukh
