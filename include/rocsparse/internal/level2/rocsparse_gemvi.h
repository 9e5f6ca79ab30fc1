/* Generated from interface/level2/gemvi.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * A dense matrix times a sparse vector.
 */
#ifndef ROCSPARSE_GEMVI_H
#define ROCSPARSE_GEMVI_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Gives 0. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgemvi_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, size_t* buffer_size);

/** rocsparse_sgemvi_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgemvi_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, size_t* buffer_size);

/** rocsparse_sgemvi_buffer_size() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgemvi_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, size_t* buffer_size);

/** rocsparse_sgemvi_buffer_size() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgemvi_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, size_t* buffer_size);

/**
 * `y = alpha * op(A) * x + beta * y` for a column-major A of m x n. More entries in x than op(A)
 * has columns are `invalid_size`. The buffer may be null.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgemvi(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    const float* alpha, const float* A, rocsparse_int lda, rocsparse_int nnz, const float* x_val,
    const rocsparse_int* x_ind, const float* beta, float* y, rocsparse_index_base idx_base,
    void* temp_buffer);

/** rocsparse_sgemvi() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgemvi(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    const double* alpha, const double* A, rocsparse_int lda, rocsparse_int nnz, const double* x_val,
    const rocsparse_int* x_ind, const double* beta, double* y, rocsparse_index_base idx_base,
    void* temp_buffer);

/** rocsparse_sgemvi() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgemvi(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    const rocsparse_float_complex* alpha, const rocsparse_float_complex* A, rocsparse_int lda,
    rocsparse_int nnz, const rocsparse_float_complex* x_val, const rocsparse_int* x_ind,
    const rocsparse_float_complex* beta, rocsparse_float_complex* y, rocsparse_index_base idx_base,
    void* temp_buffer);

/** rocsparse_sgemvi() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgemvi(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    const rocsparse_double_complex* alpha, const rocsparse_double_complex* A, rocsparse_int lda,
    rocsparse_int nnz, const rocsparse_double_complex* x_val, const rocsparse_int* x_ind,
    const rocsparse_double_complex* beta, rocsparse_double_complex* y,
    rocsparse_index_base idx_base, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
