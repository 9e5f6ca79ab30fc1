/* Generated from interface/precond/gtsv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Tridiagonal and pentadiagonal systems. Row i of one reads
 * `ds[i] * x[i-2] + dl[i] * x[i-1] + d[i] * x[i] + du[i] * x[i+1] + dw[i] * x[i+2] = b[i]`.
 *
 * - Each diagonal has m elements, of which those outside the matrix are ignored. All are kept.
 * - The solution replaces the right-hand side, which must not overlap a diagonal.
 * - A singular system is not reported. Its solution has infinities or NaN.
 * - m must be at least 2, or 3 with five diagonals. Less is `invalid_size`, as is a leading
 *   dimension or a stride with which two systems would overlap.
 * - The buffer is required unless there is no system, but is not used. The routines without
 *   pivoting require it only if m is above 512.
 */
#ifndef ROCSPARSE_GTSV_H
#define ROCSPARSE_GTSV_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The size of the buffer for rocsparse_sgtsv(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgtsv_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* dl, const float* d,
    const float* du, const float* B, rocsparse_int ldb, size_t* buffer_size);

/** rocsparse_sgtsv_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgtsv_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* dl, const double* d,
    const double* du, const double* B, rocsparse_int ldb, size_t* buffer_size);

/** rocsparse_sgtsv_buffer_size() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgtsv_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_float_complex* dl,
    const rocsparse_float_complex* d, const rocsparse_float_complex* du,
    const rocsparse_float_complex* B, rocsparse_int ldb, size_t* buffer_size);

/** rocsparse_sgtsv_buffer_size() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgtsv_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_double_complex* dl,
    const rocsparse_double_complex* d, const rocsparse_double_complex* du,
    const rocsparse_double_complex* B, rocsparse_int ldb, size_t* buffer_size);

/** Solves one tridiagonal matrix for the n columns of B, with partial pivoting. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgtsv(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* dl, const float* d,
    const float* du, float* B, rocsparse_int ldb, void* temp_buffer);

/** rocsparse_sgtsv() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgtsv(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* dl, const double* d,
    const double* du, double* B, rocsparse_int ldb, void* temp_buffer);

/** rocsparse_sgtsv() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgtsv(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_float_complex* dl,
    const rocsparse_float_complex* d, const rocsparse_float_complex* du, rocsparse_float_complex* B,
    rocsparse_int ldb, void* temp_buffer);

/** rocsparse_sgtsv() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgtsv(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_double_complex* dl,
    const rocsparse_double_complex* d, const rocsparse_double_complex* du,
    rocsparse_double_complex* B, rocsparse_int ldb, void* temp_buffer);

/** The size of the buffer for rocsparse_sgtsv_no_pivot(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgtsv_no_pivot_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* dl, const float* d,
    const float* du, const float* B, rocsparse_int ldb, size_t* buffer_size);

/** rocsparse_sgtsv_no_pivot_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgtsv_no_pivot_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* dl, const double* d,
    const double* du, const double* B, rocsparse_int ldb, size_t* buffer_size);

/** rocsparse_sgtsv_no_pivot_buffer_size() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgtsv_no_pivot_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_float_complex* dl,
    const rocsparse_float_complex* d, const rocsparse_float_complex* du,
    const rocsparse_float_complex* B, rocsparse_int ldb, size_t* buffer_size);

/** rocsparse_sgtsv_no_pivot_buffer_size() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgtsv_no_pivot_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_double_complex* dl,
    const rocsparse_double_complex* d, const rocsparse_double_complex* du,
    const rocsparse_double_complex* B, rocsparse_int ldb, size_t* buffer_size);

/** As rocsparse_sgtsv() without pivoting, for a matrix that is diagonally dominant or definite. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgtsv_no_pivot(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* dl, const float* d,
    const float* du, float* B, rocsparse_int ldb, void* temp_buffer);

/** rocsparse_sgtsv_no_pivot() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgtsv_no_pivot(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* dl, const double* d,
    const double* du, double* B, rocsparse_int ldb, void* temp_buffer);

/** rocsparse_sgtsv_no_pivot() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgtsv_no_pivot(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_float_complex* dl,
    const rocsparse_float_complex* d, const rocsparse_float_complex* du, rocsparse_float_complex* B,
    rocsparse_int ldb, void* temp_buffer);

/** rocsparse_sgtsv_no_pivot() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgtsv_no_pivot(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_double_complex* dl,
    const rocsparse_double_complex* d, const rocsparse_double_complex* du,
    rocsparse_double_complex* B, rocsparse_int ldb, void* temp_buffer);

/** The size of the buffer for rocsparse_sgtsv_no_pivot_strided_batch(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgtsv_no_pivot_strided_batch_buffer_size(
    rocsparse_handle handle, rocsparse_int m, const float* dl, const float* d, const float* du,
    const float* x, rocsparse_int batch_count, rocsparse_int batch_stride, size_t* buffer_size);

/** rocsparse_sgtsv_no_pivot_strided_batch_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgtsv_no_pivot_strided_batch_buffer_size(
    rocsparse_handle handle, rocsparse_int m, const double* dl, const double* d, const double* du,
    const double* x, rocsparse_int batch_count, rocsparse_int batch_stride, size_t* buffer_size);

/** rocsparse_sgtsv_no_pivot_strided_batch_buffer_size() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgtsv_no_pivot_strided_batch_buffer_size(
    rocsparse_handle handle, rocsparse_int m, const rocsparse_float_complex* dl,
    const rocsparse_float_complex* d, const rocsparse_float_complex* du,
    const rocsparse_float_complex* x, rocsparse_int batch_count, rocsparse_int batch_stride,
    size_t* buffer_size);

/** rocsparse_sgtsv_no_pivot_strided_batch_buffer_size() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgtsv_no_pivot_strided_batch_buffer_size(
    rocsparse_handle handle, rocsparse_int m, const rocsparse_double_complex* dl,
    const rocsparse_double_complex* d, const rocsparse_double_complex* du,
    const rocsparse_double_complex* x, rocsparse_int batch_count, rocsparse_int batch_stride,
    size_t* buffer_size);

/**
 * Solves `batch_count` systems without pivoting. In all four arrays, element i of system j is at
 * `j * batch_stride + i`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgtsv_no_pivot_strided_batch(
    rocsparse_handle handle, rocsparse_int m, const float* dl, const float* d, const float* du,
    float* x, rocsparse_int batch_count, rocsparse_int batch_stride, void* temp_buffer);

/** rocsparse_sgtsv_no_pivot_strided_batch() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgtsv_no_pivot_strided_batch(
    rocsparse_handle handle, rocsparse_int m, const double* dl, const double* d, const double* du,
    double* x, rocsparse_int batch_count, rocsparse_int batch_stride, void* temp_buffer);

/** rocsparse_sgtsv_no_pivot_strided_batch() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgtsv_no_pivot_strided_batch(
    rocsparse_handle handle, rocsparse_int m, const rocsparse_float_complex* dl,
    const rocsparse_float_complex* d, const rocsparse_float_complex* du, rocsparse_float_complex* x,
    rocsparse_int batch_count, rocsparse_int batch_stride, void* temp_buffer);

/** rocsparse_sgtsv_no_pivot_strided_batch() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgtsv_no_pivot_strided_batch(
    rocsparse_handle handle, rocsparse_int m, const rocsparse_double_complex* dl,
    const rocsparse_double_complex* d, const rocsparse_double_complex* du,
    rocsparse_double_complex* x, rocsparse_int batch_count, rocsparse_int batch_stride,
    void* temp_buffer);

/** The size of the buffer for rocsparse_sgtsv_interleaved_batch(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgtsv_interleaved_batch_buffer_size(
    rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m, const float* dl,
    const float* d, const float* du, const float* x, rocsparse_int batch_count,
    rocsparse_int batch_stride, size_t* buffer_size);

/** rocsparse_sgtsv_interleaved_batch_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgtsv_interleaved_batch_buffer_size(
    rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m, const double* dl,
    const double* d, const double* du, const double* x, rocsparse_int batch_count,
    rocsparse_int batch_stride, size_t* buffer_size);

/** rocsparse_sgtsv_interleaved_batch_buffer_size() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgtsv_interleaved_batch_buffer_size(
    rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m,
    const rocsparse_float_complex* dl, const rocsparse_float_complex* d,
    const rocsparse_float_complex* du, const rocsparse_float_complex* x, rocsparse_int batch_count,
    rocsparse_int batch_stride, size_t* buffer_size);

/** rocsparse_sgtsv_interleaved_batch_buffer_size() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgtsv_interleaved_batch_buffer_size(
    rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m,
    const rocsparse_double_complex* dl, const rocsparse_double_complex* d,
    const rocsparse_double_complex* du, const rocsparse_double_complex* x,
    rocsparse_int batch_count, rocsparse_int batch_stride, size_t* buffer_size);

/**
 * Solves `batch_count` systems. In all four arrays, element i of system j is at
 * `i * batch_stride + j`. The algorithm `thomas` does not pivot, and all others pivot partially.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgtsv_interleaved_batch(
    rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m, float* dl,
    float* d, float* du, float* x, rocsparse_int batch_count, rocsparse_int batch_stride,
    void* temp_buffer);

/** rocsparse_sgtsv_interleaved_batch() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgtsv_interleaved_batch(
    rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m, double* dl,
    double* d, double* du, double* x, rocsparse_int batch_count, rocsparse_int batch_stride,
    void* temp_buffer);

/** rocsparse_sgtsv_interleaved_batch() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgtsv_interleaved_batch(
    rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m,
    rocsparse_float_complex* dl, rocsparse_float_complex* d, rocsparse_float_complex* du,
    rocsparse_float_complex* x, rocsparse_int batch_count, rocsparse_int batch_stride,
    void* temp_buffer);

/** rocsparse_sgtsv_interleaved_batch() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgtsv_interleaved_batch(
    rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m,
    rocsparse_double_complex* dl, rocsparse_double_complex* d, rocsparse_double_complex* du,
    rocsparse_double_complex* x, rocsparse_int batch_count, rocsparse_int batch_stride,
    void* temp_buffer);

/** The size of the buffer for rocsparse_sgpsv_interleaved_batch(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgpsv_interleaved_batch_buffer_size(
    rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m, const float* ds,
    const float* dl, const float* d, const float* du, const float* dw, const float* x,
    rocsparse_int batch_count, rocsparse_int batch_stride, size_t* buffer_size);

/** rocsparse_sgpsv_interleaved_batch_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgpsv_interleaved_batch_buffer_size(
    rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m, const double* ds,
    const double* dl, const double* d, const double* du, const double* dw, const double* x,
    rocsparse_int batch_count, rocsparse_int batch_stride, size_t* buffer_size);

/** rocsparse_sgpsv_interleaved_batch_buffer_size() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgpsv_interleaved_batch_buffer_size(
    rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m,
    const rocsparse_float_complex* ds, const rocsparse_float_complex* dl,
    const rocsparse_float_complex* d, const rocsparse_float_complex* du,
    const rocsparse_float_complex* dw, const rocsparse_float_complex* x, rocsparse_int batch_count,
    rocsparse_int batch_stride, size_t* buffer_size);

/** rocsparse_sgpsv_interleaved_batch_buffer_size() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgpsv_interleaved_batch_buffer_size(
    rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m,
    const rocsparse_double_complex* ds, const rocsparse_double_complex* dl,
    const rocsparse_double_complex* d, const rocsparse_double_complex* du,
    const rocsparse_double_complex* dw, const rocsparse_double_complex* x,
    rocsparse_int batch_count, rocsparse_int batch_stride, size_t* buffer_size);

/** As rocsparse_sgtsv_interleaved_batch() for five diagonals. All algorithms pivot partially. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgpsv_interleaved_batch(
    rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m, float* ds,
    float* dl, float* d, float* du, float* dw, float* x, rocsparse_int batch_count,
    rocsparse_int batch_stride, void* temp_buffer);

/** rocsparse_sgpsv_interleaved_batch() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgpsv_interleaved_batch(
    rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m, double* ds,
    double* dl, double* d, double* du, double* dw, double* x, rocsparse_int batch_count,
    rocsparse_int batch_stride, void* temp_buffer);

/** rocsparse_sgpsv_interleaved_batch() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgpsv_interleaved_batch(
    rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m,
    rocsparse_float_complex* ds, rocsparse_float_complex* dl, rocsparse_float_complex* d,
    rocsparse_float_complex* du, rocsparse_float_complex* dw, rocsparse_float_complex* x,
    rocsparse_int batch_count, rocsparse_int batch_stride, void* temp_buffer);

/** rocsparse_sgpsv_interleaved_batch() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgpsv_interleaved_batch(
    rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m,
    rocsparse_double_complex* ds, rocsparse_double_complex* dl, rocsparse_double_complex* d,
    rocsparse_double_complex* du, rocsparse_double_complex* dw, rocsparse_double_complex* x,
    rocsparse_int batch_count, rocsparse_int batch_stride, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
