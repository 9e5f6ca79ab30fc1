#include "reference/base/values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <stdexcept>

namespace rukh::reference {
namespace {

/// This is std::ldexp(1, exponent) for a normal result, without the call.
double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

// The 16-bit floats are converted by arithmetic on their definition, not by moving bits.

inline double decode(uint16_t bits, const TypeFacts& facts) {
    const int hidden_bit = 1 << (facts.digits - 1);
    const int exponent = (bits & 0x7fff) / hidden_bit;
    const int fraction = bits % hidden_bit;
    double magnitude = 0;
    if (exponent == 0x7fff / hidden_bit) {
        magnitude = fraction == 0 ? std::numeric_limits<double>::infinity() : std::nan("");
    } else {
        const int scale = facts.min_exponent + std::max(exponent - 1, 0) - (facts.digits - 1);
        magnitude = (fraction + (exponent > 0 ? hidden_bit : 0)) * power_of_two(scale);
    }
    return bits >= 0x8000 ? -magnitude : magnitude;
}

uint16_t encode(double value, const TypeFacts& facts) {
    if (std::isnan(value)) {
        return 0x7fff;
    }
    const int hidden_bit = 1 << (facts.digits - 1);
    const int infinity = 0x8000 - hidden_bit;
    const double magnitude = std::min(std::abs(value), 1e300);
    const int exponent = std::max(std::ilogb(magnitude), facts.min_exponent);
    const double units = std::nearbyint(magnitude * power_of_two(facts.digits - 1 - exponent));
    const int code = (exponent - facts.min_exponent) * hidden_bit + static_cast<int>(units);
    return std::min(code, infinity) + (std::signbit(value) ? 0x8000 : 0);
}

uint32_t wrap(double value) {
    return std::isfinite(value) ? std::llround(std::fmod(value, 0x1p32)) : 0x55555555;
}

template <class T>
T load(const auto& bytes, int64_t i) {
    T value;
    std::memcpy(&value, &bytes.at(i * sizeof value), sizeof value);
    return value;
}

template <class T>
void store(auto& bytes, int64_t i, T value) {
    std::memcpy(&bytes.at(i * sizeof value), &value, sizeof value);
}

Number get_element(rocsparse_datatype type, const auto& bytes, int64_t i) {
    switch (type) {
    case rocsparse_datatype_f32_r:
        return load<float>(bytes, i);
    case rocsparse_datatype_f64_r:
        return load<double>(bytes, i);
    case rocsparse_datatype_f32_c:
        return load<std::complex<float>>(bytes, i);
    case rocsparse_datatype_f64_c:
        return load<Number>(bytes, i);
    case rocsparse_datatype_i8_r:
        return load<int8_t>(bytes, i);
    case rocsparse_datatype_i32_r:
        return load<int32_t>(bytes, i);
    case rukh_datatype_i64_r:
        return static_cast<double>(load<int64_t>(bytes, i));
    case rocsparse_datatype_f16_r:
        return decode(load<uint16_t>(bytes, i), facts_of(rocsparse_datatype_f16_r));
    default:
        return decode(load<uint16_t>(bytes, i), facts_of(rocsparse_datatype_bf16_r));
    }
}

void set_element(rocsparse_datatype type, auto& bytes, int64_t i, Number value) {
    switch (type) {
    case rocsparse_datatype_f32_r:
        return store(bytes, i, static_cast<float>(value.real()));
    case rocsparse_datatype_f64_r:
        return store(bytes, i, value.real());
    case rocsparse_datatype_f32_c:
        return store(bytes, i, std::complex<float>(value));
    case rocsparse_datatype_f64_c:
        return store(bytes, i, value);
    case rocsparse_datatype_i8_r:
        return store(bytes, i, static_cast<uint8_t>(wrap(value.real())));
    case rocsparse_datatype_i32_r:
        return store(bytes, i, wrap(value.real()));
    case rukh_datatype_i64_r:
        return store<int64_t>(bytes, i, std::isfinite(value.real()) ? value.real() : 0x1.5555p62);
    default:
        return store(bytes, i, encode(value.real(), facts_of(type)));
    }
}

}  // namespace

TypeFacts facts_of(rocsparse_datatype type) {
    switch (type) {
    case rocsparse_datatype_f16_r:
        return {2, false, 11, -14};
    case rocsparse_datatype_bf16_r:
        return {2, false, 8, -126};
    case rocsparse_datatype_f32_r:
        return {4, false, 24, -126};
    case rocsparse_datatype_f64_r:
        return {8, false, 53, -1022};
    case rocsparse_datatype_f32_c:
        return {8, true, 24, -126};
    case rocsparse_datatype_f64_c:
        return {16, true, 53, -1022};
    case rocsparse_datatype_i8_r:
        return {1, false, 7, 0, true};
    case rocsparse_datatype_i32_r:
        return {4, false, 31, 0, true};
    case rukh_datatype_i64_r:
        return {8, false, 63, 0, true};
    default:
        throw std::invalid_argument("the reference has no such datatype");
    }
}

rocsparse_datatype sum_type_of(rocsparse_datatype type) {
    return facts_of(type).size == 2 ? rocsparse_datatype_f32_r : type;
}

Number rounded(rocsparse_datatype type, Number value) {
    std::array<std::byte, sizeof(Number)> bytes{};
    set_element(type, bytes, 0, value);
    return get_element(type, bytes, 0);
}

Values::Values(rocsparse_datatype type, int64_t count, Number fill)
    : type(type), bytes(count * facts_of(type).size) {
    if (count > 0) {
        set(0, fill);
    }
    for (size_t done = facts_of(type).size; done < bytes.size(); done *= 2) {
        std::memcpy(&bytes[done], bytes.data(), std::min(done, bytes.size() - done));
    }
}

Number Values::get(int64_t i) const {
    return get_element(type, bytes, i);
}

void Values::set(int64_t i, Number value) {
    set_element(type, bytes, i, value);
}

int64_t Values::get_integer(int64_t i) const {
    return type == rukh_datatype_i64_r ? load<int64_t>(bytes, i) : load<int32_t>(bytes, i);
}

void Values::set_integer(int64_t i, int64_t value) {
    if (type == rukh_datatype_i64_r) {
        store(bytes, i, value);
    } else {
        store(bytes, i, static_cast<int32_t>(value));
    }
}

}  // namespace rukh::reference
