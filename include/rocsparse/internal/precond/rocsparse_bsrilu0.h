/* Generated from interface/precond/bsrilu0.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The incomplete LU factorisation of a BSR matrix of mb x mb blocks.
 *
 * These equal the routines of rocsparse_csrilu0.h on the matrix in which each element of a block
 * is an entry. Nothing is pivoted within a block. A pivot's position is its row of blocks.
 */
#ifndef ROCSPARSE_BSRILU0_H
#define ROCSPARSE_BSRILU0_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The buffer is required unless mb is 0, but is not used. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, const float* bsr_val, const rocsparse_int* bsr_row_ptr,
    const rocsparse_int* bsr_col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t* buffer_size);

/** rocsparse_sbsrilu0_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, const double* bsr_val, const rocsparse_int* bsr_row_ptr,
    const rocsparse_int* bsr_col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t* buffer_size);

/** rocsparse_sbsrilu0_buffer_size() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, const rocsparse_float_complex* bsr_val,
    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, size_t* buffer_size);

/** rocsparse_sbsrilu0_buffer_size() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, const rocsparse_double_complex* bsr_val,
    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, size_t* buffer_size);

/** As rocsparse_scsrilu0_analysis(). It finds the first missing diagonal block. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrilu0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, const float* bsr_val, const rocsparse_int* bsr_row_ptr,
    const rocsparse_int* bsr_col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy solve, void* temp_buffer);

/** rocsparse_sbsrilu0_analysis() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrilu0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, const double* bsr_val, const rocsparse_int* bsr_row_ptr,
    const rocsparse_int* bsr_col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy solve, void* temp_buffer);

/** rocsparse_sbsrilu0_analysis() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrilu0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, const rocsparse_float_complex* bsr_val,
    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
    void* temp_buffer);

/** rocsparse_sbsrilu0_analysis() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrilu0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, const rocsparse_double_complex* bsr_val,
    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
    void* temp_buffer);

/** As rocsparse_scsrilu0(). A row of blocks stops at the first diagonal block with a zero pivot. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrilu0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, float* bsr_val, const rocsparse_int* bsr_row_ptr,
    const rocsparse_int* bsr_col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void* temp_buffer);

/** rocsparse_sbsrilu0() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrilu0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, double* bsr_val, const rocsparse_int* bsr_row_ptr,
    const rocsparse_int* bsr_col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void* temp_buffer);

/** rocsparse_sbsrilu0() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrilu0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, rocsparse_float_complex* bsr_val,
    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void* temp_buffer);

/** rocsparse_sbsrilu0() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrilu0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    const rocsparse_mat_descr descr, rocsparse_double_complex* bsr_val,
    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void* temp_buffer);

/** As rocsparse_bsrsv_zero_pivot(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrilu0_zero_pivot(
    rocsparse_handle handle, rocsparse_mat_info info, rocsparse_int* position);

/** Drops the analysis of rocsparse_sbsrilu0_analysis(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrilu0_clear(
    rocsparse_handle handle, rocsparse_mat_info info);

/** As rocsparse_scsrilu0_numeric_boost(), element by element. An `info` has one boost for both. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const float* boost_tol,
    const float* boost_val);

/** rocsparse_sbsrilu0_numeric_boost() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const double* boost_tol,
    const double* boost_val);

/** rocsparse_sbsrilu0_numeric_boost() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const float* boost_tol,
    const rocsparse_float_complex* boost_val);

/** rocsparse_sbsrilu0_numeric_boost() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const double* boost_tol,
    const rocsparse_double_complex* boost_val);

/** rocsparse_sbsrilu0_numeric_boost() with a `double` tolerance. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dsbsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const double* boost_tol,
    const float* boost_val);

/** rocsparse_cbsrilu0_numeric_boost() with a `double` tolerance. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcbsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const double* boost_tol,
    const rocsparse_float_complex* boost_val);

#ifdef __cplusplus
}
#endif

#endif
