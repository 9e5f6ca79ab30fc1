// The 16-bit floats of both libraries in C++. They compute as floats.
#ifndef ROCSPARSE_FLOAT16_CLASS_HPP
#define ROCSPARSE_FLOAT16_CLASS_HPP

#include <stdint.h>

#ifdef __HIP__
#define ROCSPARSE_FLOAT16_ANYWHERE __attribute__((host)) __attribute__((device))
#else
#define ROCSPARSE_FLOAT16_ANYWHERE
#endif

/// The upper half of a float. It rounds to the nearest value, and ties to even.
struct rukh_bfloat16_format {
    ROCSPARSE_FLOAT16_ANYWHERE static uint16_t narrow(float value) {
        uint32_t bits;
        __builtin_memcpy(&bits, &value, sizeof bits);
        const bool is_nan = (bits & 0x7fffffffU) > 0x7f800000U;
        const uint32_t rounded = bits + 0x7fffU + (bits >> 16 & 1U);
        return static_cast<uint16_t>((is_nan ? bits | 0x400000U : rounded) >> 16);
    }

    ROCSPARSE_FLOAT16_ANYWHERE static float widen(uint16_t data) {
        const uint32_t bits = static_cast<uint32_t>(data) << 16;
        float value;
        __builtin_memcpy(&value, &bits, sizeof value);
        return value;
    }
};

/// The base of the type `Self`.
template <class Self, class Format>
struct rukh_float16_number {
    uint16_t data;

    rukh_float16_number() = default;
    ROCSPARSE_FLOAT16_ANYWHERE rukh_float16_number(float value) : data(Format::narrow(value)) {}

    ROCSPARSE_FLOAT16_ANYWHERE operator float() const {
        return Format::widen(data);
    }

    ROCSPARSE_FLOAT16_ANYWHERE Self& operator+=(float other) {
        return assign(Format::widen(data) + other);
    }

    ROCSPARSE_FLOAT16_ANYWHERE Self& operator-=(float other) {
        return assign(Format::widen(data) - other);
    }

    ROCSPARSE_FLOAT16_ANYWHERE Self& operator*=(float other) {
        return assign(Format::widen(data) * other);
    }

    ROCSPARSE_FLOAT16_ANYWHERE Self& operator/=(float other) {
        return assign(Format::widen(data) / other);
    }

private:
    ROCSPARSE_FLOAT16_ANYWHERE Self& assign(float value) {
        data = Format::narrow(value);
        return static_cast<Self&>(*this);
    }
};

#endif
