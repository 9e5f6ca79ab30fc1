/* Generated from interface/extra/bsrgemm.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The product of two BSR matrices, with the protocol of rocsparse_csrgemm.h. All four have one
 * size and one direction of blocks, and sizes count blocks.
 */
#ifndef ROCSPARSE_BSRGEMM_H
#define ROCSPARSE_BSRGEMM_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_scsrgemm_buffer_size(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrgemm_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const float* alpha, const rocsparse_mat_descr descr_A,
    rocsparse_int nnzb_A, const rocsparse_int* bsr_row_ptr_A, const rocsparse_int* bsr_col_ind_A,
    const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const float* beta, const rocsparse_mat_descr descr_D,
    rocsparse_int nnzb_D, const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
    rocsparse_mat_info info_C, size_t* buffer_size);

/** rocsparse_sbsrgemm_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrgemm_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const double* alpha, const rocsparse_mat_descr descr_A,
    rocsparse_int nnzb_A, const rocsparse_int* bsr_row_ptr_A, const rocsparse_int* bsr_col_ind_A,
    const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const double* beta, const rocsparse_mat_descr descr_D,
    rocsparse_int nnzb_D, const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
    rocsparse_mat_info info_C, size_t* buffer_size);

/** rocsparse_sbsrgemm_buffer_size() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrgemm_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const rocsparse_float_complex* alpha,
    const rocsparse_mat_descr descr_A, rocsparse_int nnzb_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
    const rocsparse_int* bsr_row_ptr_B, const rocsparse_int* bsr_col_ind_B,
    const rocsparse_float_complex* beta, const rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
    const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
    rocsparse_mat_info info_C, size_t* buffer_size);

/** rocsparse_sbsrgemm_buffer_size() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrgemm_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const rocsparse_double_complex* alpha,
    const rocsparse_mat_descr descr_A, rocsparse_int nnzb_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
    const rocsparse_int* bsr_row_ptr_B, const rocsparse_int* bsr_col_ind_B,
    const rocsparse_double_complex* beta, const rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
    const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
    rocsparse_mat_info info_C, size_t* buffer_size);

/** As rocsparse_csrgemm_nnz(), on the patterns of the blocks. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrgemm_nnzb(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const rocsparse_mat_descr descr_A, rocsparse_int nnzb_A,
    const rocsparse_int* bsr_row_ptr_A, const rocsparse_int* bsr_col_ind_A,
    const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
    const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
    const rocsparse_mat_descr descr_C, rocsparse_int* bsr_row_ptr_C, rocsparse_int* nnzb_C,
    const rocsparse_mat_info info_C, void* temp_buffer);

/** As rocsparse_scsrgemm(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrgemm(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const float* alpha, const rocsparse_mat_descr descr_A,
    rocsparse_int nnzb_A, const float* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
    const float* bsr_val_B, const rocsparse_int* bsr_row_ptr_B, const rocsparse_int* bsr_col_ind_B,
    const float* beta, const rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
    const float* bsr_val_D, const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
    const rocsparse_mat_descr descr_C, float* bsr_val_C, const rocsparse_int* bsr_row_ptr_C,
    rocsparse_int* bsr_col_ind_C, const rocsparse_mat_info info_C, void* temp_buffer);

/** rocsparse_sbsrgemm() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrgemm(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const double* alpha, const rocsparse_mat_descr descr_A,
    rocsparse_int nnzb_A, const double* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
    const double* bsr_val_B, const rocsparse_int* bsr_row_ptr_B, const rocsparse_int* bsr_col_ind_B,
    const double* beta, const rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
    const double* bsr_val_D, const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
    const rocsparse_mat_descr descr_C, double* bsr_val_C, const rocsparse_int* bsr_row_ptr_C,
    rocsparse_int* bsr_col_ind_C, const rocsparse_mat_info info_C, void* temp_buffer);

/** rocsparse_sbsrgemm() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrgemm(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const rocsparse_float_complex* alpha,
    const rocsparse_mat_descr descr_A, rocsparse_int nnzb_A,
    const rocsparse_float_complex* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
    const rocsparse_float_complex* bsr_val_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const rocsparse_float_complex* beta,
    const rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
    const rocsparse_float_complex* bsr_val_D, const rocsparse_int* bsr_row_ptr_D,
    const rocsparse_int* bsr_col_ind_D, const rocsparse_mat_descr descr_C,
    rocsparse_float_complex* bsr_val_C, const rocsparse_int* bsr_row_ptr_C,
    rocsparse_int* bsr_col_ind_C, const rocsparse_mat_info info_C, void* temp_buffer);

/** rocsparse_sbsrgemm() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrgemm(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb, rocsparse_int kb,
    rocsparse_int block_dim, const rocsparse_double_complex* alpha,
    const rocsparse_mat_descr descr_A, rocsparse_int nnzb_A,
    const rocsparse_double_complex* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
    const rocsparse_int* bsr_col_ind_A, const rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
    const rocsparse_double_complex* bsr_val_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const rocsparse_double_complex* beta,
    const rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
    const rocsparse_double_complex* bsr_val_D, const rocsparse_int* bsr_row_ptr_D,
    const rocsparse_int* bsr_col_ind_D, const rocsparse_mat_descr descr_C,
    rocsparse_double_complex* bsr_val_C, const rocsparse_int* bsr_row_ptr_C,
    rocsparse_int* bsr_col_ind_C, const rocsparse_mat_info info_C, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
