// From rocsparse_datatype to C++ types, sizes and names.
#pragma once

#include <type_traits>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace rukh {

struct DatatypeInfo {
    const char* name;
    int size;  ///< In bytes; 0 for a value outside the enum.
};

constexpr DatatypeInfo describe(rocsparse_datatype type) {
    switch (type) {
    case rocsparse_datatype_f16_r:
        return {"f16_r", 2};
    case rocsparse_datatype_bf16_r:
        return {"bf16_r", 2};
    case rocsparse_datatype_f32_r:
        return {"f32_r", 4};
    case rocsparse_datatype_f64_r:
        return {"f64_r", 8};
    case rocsparse_datatype_f32_c:
        return {"f32_c", 8};
    case rocsparse_datatype_f64_c:
        return {"f64_c", 16};
    case rocsparse_datatype_i8_r:
        return {"i8_r", 1};
    case rocsparse_datatype_u8_r:
        return {"u8_r", 1};
    case rocsparse_datatype_i32_r:
        return {"i32_r", 4};
    case rukh_datatype_i64_r:
        return {"i64_r", 8};
    case rocsparse_datatype_u32_r:
        return {"u32_r", 4};
    }
    return {"unknown", 0};
}

constexpr bool is_16_bit_float(rocsparse_datatype type) {
    return type == rocsparse_datatype_f16_r || type == rocsparse_datatype_bf16_r;
}

constexpr bool is_complex_type(rocsparse_datatype type) {
    return type == rocsparse_datatype_f32_c || type == rocsparse_datatype_f64_c;
}

constexpr bool is_float(rocsparse_datatype type) {
    return is_16_bit_float(type) || type == rocsparse_datatype_f32_r ||
           type == rocsparse_datatype_f64_r || is_complex_type(type);
}

/// Whether it is the type of s, d, c or z.
constexpr bool is_blas_type(rocsparse_datatype type) {
    return is_float(type) && !is_16_bit_float(type);
}

/// The type of a real part of such a type.
constexpr rocsparse_datatype real_type_of(rocsparse_datatype type) {
    const bool is_single = type == rocsparse_datatype_f32_r || type == rocsparse_datatype_f32_c;
    return is_single ? rocsparse_datatype_f32_r : rocsparse_datatype_f64_r;
}

constexpr rocsparse_datatype accumulator_type_of(rocsparse_datatype type) {
    return is_16_bit_float(type) ? rocsparse_datatype_f32_r : type;
}

/// Calls `visit.template operator()<T>()` with the C++ type of a floating-point datatype.
template <class Visitor>
auto visit_float(rocsparse_datatype type, Visitor visit) {
    switch (type) {
    case rocsparse_datatype_f16_r:
        return visit.template operator()<Half>();
    case rocsparse_datatype_bf16_r:
        return visit.template operator()<Bfloat16>();
    case rocsparse_datatype_f32_r:
        return visit.template operator()<float>();
    case rocsparse_datatype_f64_r:
        return visit.template operator()<double>();
    case rocsparse_datatype_f32_c:
        return visit.template operator()<Complex<float>>();
    case rocsparse_datatype_f64_c:
        return visit.template operator()<Complex<double>>();
    default:
        fail(rocsparse_status_internal_error, describe(type).name, " is not a floating-point type");
    }
}

/// The same with the type in which its values are summed.
template <class Visitor>
auto visit_accumulator(rocsparse_datatype type, Visitor visit) {
    return visit_float(type,
                       [&]<class T>() { return visit.template operator()<AccumulatorOf<T>>(); });
}

/// As visit_float(), also for i32 and i64, which come as unsigned types so that they may wrap.
template <class Visitor>
auto visit_number(rocsparse_datatype type, Visitor visit) {
    if (type == rocsparse_datatype_i32_r) {
        return visit.template operator()<uint32_t>();
    }
    return type == rukh_datatype_i64_r ? visit.template operator()<uint64_t>()
                                       : visit_float(type, visit);
}

/// Calls `visit.template operator()<In, Sum>()` for a product's dense input and its sums. Integer
/// sums are unsigned, so that they may wrap.
template <class Visitor>
auto visit_product(rocsparse_datatype in, rocsparse_datatype sum, Visitor visit) {
    if (in != rocsparse_datatype_i8_r) {
        return visit_float(
            in, [&]<class T>() { return visit.template operator()<T, AccumulatorOf<T>>(); });
    }
    return sum == rocsparse_datatype_i32_r ? visit.template operator()<int8_t, uint32_t>()
                                           : visit.template operator()<int8_t, float>();
}

/// Calls `visit.template operator()<kSize>()`, for code that only moves values.
template <class Visitor>
auto visit_size(int size, Visitor visit) {
    switch (size) {
    case 1:
        return visit.template operator()<1>();
    case 2:
        return visit.template operator()<2>();
    case 4:
        return visit.template operator()<4>();
    case 8:
        return visit.template operator()<8>();
    case 16:
        return visit.template operator()<16>();
    default:
        fail(rocsparse_status_internal_error, "no kernel moves values of ", size, " bytes");
    }
}

}  // namespace rukh
