/* Generated from interface/level2/coomv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * `y = alpha * op(A) * x + beta * y`, for a COO or ELL matrix of m x n: rocsparse_spmv() without a
 * preprocess. A matrix type other than `general` is `not_implemented`.
 */
#ifndef ROCSPARSE_COOMV_H
#define ROCSPARSE_COOMV_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The entries may be in any order. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_scoomv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, const float* alpha, const rocsparse_mat_descr descr, const float* coo_val,
    const rocsparse_int* coo_row_ind, const rocsparse_int* coo_col_ind, const float* x,
    const float* beta, float* y);

/** rocsparse_scoomv() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcoomv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, const double* alpha, const rocsparse_mat_descr descr, const double* coo_val,
    const rocsparse_int* coo_row_ind, const rocsparse_int* coo_col_ind, const double* x,
    const double* beta, double* y);

/** rocsparse_scoomv() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccoomv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, const rocsparse_float_complex* alpha, const rocsparse_mat_descr descr,
    const rocsparse_float_complex* coo_val, const rocsparse_int* coo_row_ind,
    const rocsparse_int* coo_col_ind, const rocsparse_float_complex* x,
    const rocsparse_float_complex* beta, rocsparse_float_complex* y);

/** rocsparse_scoomv() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcoomv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, const rocsparse_double_complex* alpha, const rocsparse_mat_descr descr,
    const rocsparse_double_complex* coo_val, const rocsparse_int* coo_row_ind,
    const rocsparse_int* coo_col_ind, const rocsparse_double_complex* x,
    const rocsparse_double_complex* beta, rocsparse_double_complex* y);

/** The mode `unsorted` is `requires_sorted_storage`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sellmv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    const float* alpha, const rocsparse_mat_descr descr, const float* ell_val,
    const rocsparse_int* ell_col_ind, rocsparse_int ell_width, const float* x, const float* beta,
    float* y);

/** rocsparse_sellmv() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dellmv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    const double* alpha, const rocsparse_mat_descr descr, const double* ell_val,
    const rocsparse_int* ell_col_ind, rocsparse_int ell_width, const double* x, const double* beta,
    double* y);

/** rocsparse_sellmv() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cellmv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    const rocsparse_float_complex* alpha, const rocsparse_mat_descr descr,
    const rocsparse_float_complex* ell_val, const rocsparse_int* ell_col_ind,
    rocsparse_int ell_width, const rocsparse_float_complex* x, const rocsparse_float_complex* beta,
    rocsparse_float_complex* y);

/** rocsparse_sellmv() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zellmv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    const rocsparse_double_complex* alpha, const rocsparse_mat_descr descr,
    const rocsparse_double_complex* ell_val, const rocsparse_int* ell_col_ind,
    rocsparse_int ell_width, const rocsparse_double_complex* x,
    const rocsparse_double_complex* beta, rocsparse_double_complex* y);

/**
 * The product for a HYB matrix, whose type must be the routine's. The mode `unsorted` is
 * `requires_sorted_storage`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_shybmv(
    rocsparse_handle handle, rocsparse_operation trans, const float* alpha,
    const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb, const float* x, const float* beta,
    float* y);

/** rocsparse_shybmv() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dhybmv(
    rocsparse_handle handle, rocsparse_operation trans, const double* alpha,
    const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb, const double* x,
    const double* beta, double* y);

/** rocsparse_shybmv() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_chybmv(
    rocsparse_handle handle, rocsparse_operation trans, const rocsparse_float_complex* alpha,
    const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb, const rocsparse_float_complex* x,
    const rocsparse_float_complex* beta, rocsparse_float_complex* y);

/** rocsparse_shybmv() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zhybmv(
    rocsparse_handle handle, rocsparse_operation trans, const rocsparse_double_complex* alpha,
    const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb, const rocsparse_double_complex* x,
    const rocsparse_double_complex* beta, rocsparse_double_complex* y);

#ifdef __cplusplus
}
#endif

#endif
