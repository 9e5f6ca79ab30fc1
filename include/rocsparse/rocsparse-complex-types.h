/**
 * @file
 * Complex numbers.
 *
 * C++14 sees a class with operators if it is compiled by HIP, or with the stand-in's headers on the
 * include path. Otherwise, or if `RUKH_PLAIN_COMPLEX` is defined, they are plain structs of the
 * same layout.
 */
#ifndef ROCSPARSE_COMPLEX_TYPES_H
#define ROCSPARSE_COMPLEX_TYPES_H

#if defined(__cplusplus) && __cplusplus >= 201402L && !defined(RUKH_PLAIN_COMPLEX)
#if defined(__HIPCC__) || __has_include(<hip/rukh_float16.h>)
#define RUKH_COMPLEX_CLASS
#endif
#endif

#if defined(__cplusplus) && defined(RUKH_COMPLEX_CLASS)
/* A program may include a C header inside `extern "C"`. */
extern "C++" {
#include "rocsparse-complex-class.hpp"
}

using rocsparse_float_complex = rocsparse_complex_num<float>;
using rocsparse_double_complex = rocsparse_complex_num<double>;
#else
/** A single-precision complex number. */
typedef struct {
    float x; /**< The real part. */
    float y; /**< The imaginary part. */
} rocsparse_float_complex;

/** A double-precision complex number. */
typedef struct {
    double x; /**< The real part. */
    double y; /**< The imaginary part. */
} rocsparse_double_complex;
#endif

#endif
