/* Generated from interface/extra/bsrgeam.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The sum of two BSR matrices, with the rules of rocsparse_csrgeam.h. All three have one size and
 * one direction of blocks, and sizes count blocks.
 */
#ifndef ROCSPARSE_BSRGEAM_H
#define ROCSPARSE_BSRGEAM_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_csrgeam_nnz(), on the patterns of the blocks. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrgeam_nnzb(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_int block_dim, const rocsparse_mat_descr descr_A, rocsparse_int nnzb_A,
    const rocsparse_int* bsr_row_ptr_A, const rocsparse_int* bsr_col_ind_A,
    const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const rocsparse_mat_descr descr_C,
    rocsparse_int* bsr_row_ptr_C, rocsparse_int* nnzb_C);

/** As rocsparse_scsrgeam(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrgeam(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_int block_dim, const float* alpha, const rocsparse_mat_descr descr_A,
    rocsparse_int nnzb_A, const float* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const float* beta, const rocsparse_mat_descr descr_B,
    rocsparse_int nnzb_B, const float* bsr_val_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const rocsparse_mat_descr descr_C, float* bsr_val_C,
    const rocsparse_int* bsr_row_ptr_C, rocsparse_int* bsr_col_ind_C);

/** rocsparse_sbsrgeam() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrgeam(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_int block_dim, const double* alpha, const rocsparse_mat_descr descr_A,
    rocsparse_int nnzb_A, const double* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const double* beta, const rocsparse_mat_descr descr_B,
    rocsparse_int nnzb_B, const double* bsr_val_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const rocsparse_mat_descr descr_C, double* bsr_val_C,
    const rocsparse_int* bsr_row_ptr_C, rocsparse_int* bsr_col_ind_C);

/** rocsparse_sbsrgeam() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrgeam(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_int block_dim, const rocsparse_float_complex* alpha,
    const rocsparse_mat_descr descr_A, rocsparse_int nnzb_A,
    const rocsparse_float_complex* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const rocsparse_float_complex* beta,
    const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
    const rocsparse_float_complex* bsr_val_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const rocsparse_mat_descr descr_C,
    rocsparse_float_complex* bsr_val_C, const rocsparse_int* bsr_row_ptr_C,
    rocsparse_int* bsr_col_ind_C);

/** rocsparse_sbsrgeam() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrgeam(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_int block_dim, const rocsparse_double_complex* alpha,
    const rocsparse_mat_descr descr_A, rocsparse_int nnzb_A,
    const rocsparse_double_complex* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const rocsparse_double_complex* beta,
    const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
    const rocsparse_double_complex* bsr_val_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const rocsparse_mat_descr descr_C,
    rocsparse_double_complex* bsr_val_C, const rocsparse_int* bsr_row_ptr_C,
    rocsparse_int* bsr_col_ind_C);

#ifdef __cplusplus
}
#endif

#endif
