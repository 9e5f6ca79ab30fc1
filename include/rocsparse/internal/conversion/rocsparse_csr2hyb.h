/* Generated from interface/conversion/csr2hyb.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Between CSR and HYB. A matrix type other than `general` is `not_implemented`, and the mode
 * `unsorted` is `requires_sorted_storage`.
 */
#ifndef ROCSPARSE_CSR2HYB_H
#define ROCSPARSE_CSR2HYB_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Replaces the contents of `hyb`, in memory from the handle's allocator. It waits for the stream.
 *
 * The ELL part has the mean length of a row for the partition `auto`, `user_ell_width` for `user`,
 * and the longest row's for `max`. A width below 0 or above `(2 * nnz - 1) / m + 1` is
 * `invalid_value`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsr2hyb(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_mat_descr descr,
    const float* csr_val, const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    rocsparse_hyb_mat hyb, rocsparse_int user_ell_width, rocsparse_hyb_partition partition_type);

/** rocsparse_scsr2hyb() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsr2hyb(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_mat_descr descr,
    const double* csr_val, const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    rocsparse_hyb_mat hyb, rocsparse_int user_ell_width, rocsparse_hyb_partition partition_type);

/** rocsparse_scsr2hyb() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsr2hyb(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_mat_descr descr,
    const rocsparse_float_complex* csr_val, const rocsparse_int* csr_row_ptr,
    const rocsparse_int* csr_col_ind, rocsparse_hyb_mat hyb, rocsparse_int user_ell_width,
    rocsparse_hyb_partition partition_type);

/** rocsparse_scsr2hyb() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsr2hyb(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const rocsparse_mat_descr descr,
    const rocsparse_double_complex* csr_val, const rocsparse_int* csr_row_ptr,
    const rocsparse_int* csr_col_ind, rocsparse_hyb_mat hyb, rocsparse_int user_ell_width,
    rocsparse_hyb_partition partition_type);

/** The buffer is required unless the matrix is empty, but is not used. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_hyb2csr_buffer_size(
    rocsparse_handle handle, const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb,
    const rocsparse_int* csr_row_ptr, size_t* buffer_size);

/** Writes all arrays of CSR. Each row has its entries of the ELL part first. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_shyb2csr(
    rocsparse_handle handle, const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb,
    float* csr_val, rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind, void* temp_buffer);

/** rocsparse_shyb2csr() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dhyb2csr(
    rocsparse_handle handle, const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb,
    double* csr_val, rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind, void* temp_buffer);

/** rocsparse_shyb2csr() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_chyb2csr(
    rocsparse_handle handle, const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb,
    rocsparse_float_complex* csr_val, rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind,
    void* temp_buffer);

/** rocsparse_shyb2csr() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zhyb2csr(
    rocsparse_handle handle, const rocsparse_mat_descr descr, const rocsparse_hyb_mat hyb,
    rocsparse_double_complex* csr_val, rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind,
    void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
