/**
 * @file
 * Complex numbers.
 *
 * A HIP compiler sees a class with operators, and any other a plain struct of the same layout.
 */
#ifndef ROCSPARSE_COMPLEX_TYPES_H
#define ROCSPARSE_COMPLEX_TYPES_H

#if defined(__HIPCC__) && defined(__cplusplus) && __cplusplus >= 201402L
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
