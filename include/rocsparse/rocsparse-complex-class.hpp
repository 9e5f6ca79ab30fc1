/**
 * @file
 * The class of complex numbers, for host and device code. C++14.
 */
#ifndef ROCSPARSE_COMPLEX_CLASS_HPP
#define ROCSPARSE_COMPLEX_CLASS_HPP

#include <cmath>
#include <complex>
#include <ostream>
#include <type_traits>

/* Spelled out, because no HIP header need have defined `__host__` and `__device__` yet. */
#if defined(__HIP__) || defined(__CUDACC__)
#define ROCSPARSE_HOST_DEVICE __attribute__((host)) __attribute__((device))
#else
#define ROCSPARSE_HOST_DEVICE
#endif

/** Laid out and passed as the plain struct that other compilers see. */
template <class T>
class rocsparse_complex_num {
    using Self = rocsparse_complex_num;

public:
    using value_type = T;

    T x, y;

    rocsparse_complex_num() = default;

    ROCSPARSE_HOST_DEVICE constexpr rocsparse_complex_num(T re, T im = 0) : x(re), y(im) {}

    /** Only widening is implicit, so an operation on both precisions has one meaning. */
    template <class U, std::enable_if_t<(sizeof(U) < sizeof(T)), int> = 0>
    ROCSPARSE_HOST_DEVICE constexpr rocsparse_complex_num(const rocsparse_complex_num<U>& z)
        : x(static_cast<T>(z.x)), y(static_cast<T>(z.y)) {}

    template <class U, std::enable_if_t<(sizeof(U) >= sizeof(T)), int> = 0>
    ROCSPARSE_HOST_DEVICE constexpr explicit rocsparse_complex_num(
        const rocsparse_complex_num<U>& z)
        : x(static_cast<T>(z.x)), y(static_cast<T>(z.y)) {}

    constexpr rocsparse_complex_num(const std::complex<T>& z) : x(z.real()), y(z.imag()) {}

    constexpr operator std::complex<T>() const {
        return {x, y};
    }

    ROCSPARSE_HOST_DEVICE constexpr explicit operator bool() const {
        return x != 0 || y != 0;
    }

    ROCSPARSE_HOST_DEVICE constexpr T real() const {
        return x;
    }

    ROCSPARSE_HOST_DEVICE constexpr T imag() const {
        return y;
    }

    ROCSPARSE_HOST_DEVICE constexpr Self& operator+=(Self z) {
        return *this = *this + z;
    }

    ROCSPARSE_HOST_DEVICE constexpr Self& operator-=(Self z) {
        return *this = *this - z;
    }

    ROCSPARSE_HOST_DEVICE constexpr Self& operator*=(Self z) {
        return *this = *this * z;
    }

    ROCSPARSE_HOST_DEVICE constexpr Self& operator/=(Self z) {
        return *this = *this / z;
    }

    /* These deduce nothing, so a real number on either side converts. They are templates only so
     * that they yield to the operators that a program has written for the plain struct. Their
     * bodies may not name T, which Clang 14 mistakes in a friend inside `extern "C++"`. */

    template <class = void>
    friend ROCSPARSE_HOST_DEVICE constexpr Self operator+(Self z) {
        return z;
    }

    template <class = void>
    friend ROCSPARSE_HOST_DEVICE constexpr Self operator-(Self z) {
        return {-z.x, -z.y};
    }

    template <class = void>
    friend ROCSPARSE_HOST_DEVICE constexpr Self operator+(Self p, Self q) {
        return {p.x + q.x, p.y + q.y};
    }

    template <class = void>
    friend ROCSPARSE_HOST_DEVICE constexpr Self operator-(Self p, Self q) {
        return {p.x - q.x, p.y - q.y};
    }

    template <class = void>
    friend ROCSPARSE_HOST_DEVICE constexpr Self operator*(Self p, Self q) {
        return {p.x * q.x - p.y * q.y, p.x * q.y + p.y * q.x};
    }

    /** Smith's method: it goes by the ratio of q's parts, since their squares overflow early. */
    template <class = void>
    friend ROCSPARSE_HOST_DEVICE constexpr Self operator/(Self p, Self q) {
        if ((q.x < 0 ? -q.x : q.x) < (q.y < 0 ? -q.y : q.y)) {
            // Multiplying both by -i puts the larger part first.
            p = {p.y, -p.x};
            q = {q.y, -q.x};
        }
        const auto ratio = q.y / q.x;
        const auto divisor = q.x + q.y * ratio;
        return {(p.x + p.y * ratio) / divisor, (p.y - p.x * ratio) / divisor};
    }

    template <class = void>
    friend ROCSPARSE_HOST_DEVICE constexpr bool operator==(Self p, Self q) {
        return p.x == q.x && p.y == q.y;
    }

    template <class = void>
    friend ROCSPARSE_HOST_DEVICE constexpr bool operator!=(Self p, Self q) {
        return !(p == q);
    }
};

/** Writes `(x,y)`. */
template <class T>
std::ostream& operator<<(std::ostream& out, const rocsparse_complex_num<T>& z) {
    return out << std::complex<T>(z.x, z.y);
}

/* Programs written for rocSPARSE call these with `std::`, so they have to be there. */
// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {

template <class T>
ROCSPARSE_HOST_DEVICE constexpr T real(const rocsparse_complex_num<T>& z) {
    return z.x;
}

template <class T>
ROCSPARSE_HOST_DEVICE constexpr T imag(const rocsparse_complex_num<T>& z) {
    return z.y;
}

template <class T>
ROCSPARSE_HOST_DEVICE constexpr rocsparse_complex_num<T> conj(const rocsparse_complex_num<T>& z) {
    return {z.x, -z.y};
}

template <class T>
ROCSPARSE_HOST_DEVICE T abs(const rocsparse_complex_num<T>& z) {
    return hypot(z.x, z.y);
}

/** p * q + r */
template <class T>
ROCSPARSE_HOST_DEVICE rocsparse_complex_num<T> fma(rocsparse_complex_num<T> p,
                                                   rocsparse_complex_num<T> q,
                                                   rocsparse_complex_num<T> r) {
    return {fma(p.x, q.x, fma(-p.y, q.y, r.x)), fma(p.x, q.y, fma(p.y, q.x, r.y))};
}

}  // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

#undef ROCSPARSE_HOST_DEVICE

#endif
