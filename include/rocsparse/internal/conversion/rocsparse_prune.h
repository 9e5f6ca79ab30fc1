/* Generated from interface/conversion/prune.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * From a column-major or a CSR matrix to CSR without its small elements. An element stays if its
 * magnitude is above a threshold, or if it is NaN. From CSR, as upstream, a magnitude of at most
 * the least normal `float` is dropped too.
 *
 * Each form has three calls. The first gives the size of the buffer. The second fills the offsets,
 * and gives the count, which follows the pointer mode. The third fills the columns and the values
 * in their old order, and may be given null for both if nothing stays. The last two wait for the
 * stream. The mode `unsorted` is `requires_sorted_storage`.
 *
 * `threshold` follows the pointer mode. The forms by percentage take it from the N magnitudes in
 * ascending order, at the position `ceil(N * (percentage / 100)) - 1`, or else at the nearest one.
 * N counts a dense matrix's zeros too. A percentage outside 0 to 100 is `invalid_value`. These
 * forms require `info` and the buffer, which carries the threshold from the second call to the
 * third.
 */
#ifndef ROCSPARSE_PRUNE_H
#define ROCSPARSE_PRUNE_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Gives 0. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_dense2csr_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* A, rocsparse_int lda,
    const float* threshold, const rocsparse_mat_descr descr, const float* csr_val,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, size_t* buffer_size);

/** rocsparse_sprune_dense2csr_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_dense2csr_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* A, rocsparse_int lda,
    const double* threshold, const rocsparse_mat_descr descr, const double* csr_val,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, size_t* buffer_size);

/** Counts the elements of A that stay. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_dense2csr_nnz(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* A, rocsparse_int lda,
    const float* threshold, const rocsparse_mat_descr descr, rocsparse_int* csr_row_ptr,
    rocsparse_int* nnz_total_dev_host_ptr, void* temp_buffer);

/** rocsparse_sprune_dense2csr_nnz() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_dense2csr_nnz(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* A, rocsparse_int lda,
    const double* threshold, const rocsparse_mat_descr descr, rocsparse_int* csr_row_ptr,
    rocsparse_int* nnz_total_dev_host_ptr, void* temp_buffer);

/** Writes the elements of A that stay. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_dense2csr(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* A, rocsparse_int lda,
    const float* threshold, const rocsparse_mat_descr descr, float* csr_val,
    const rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind, void* temp_buffer);

/** rocsparse_sprune_dense2csr() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_dense2csr(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* A, rocsparse_int lda,
    const double* threshold, const rocsparse_mat_descr descr, double* csr_val,
    const rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind, void* temp_buffer);

/** Gives the size of one value. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_dense2csr_by_percentage_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* A, rocsparse_int lda,
    float percentage, const rocsparse_mat_descr descr, const float* csr_val,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, rocsparse_mat_info info,
    size_t* buffer_size);

/** rocsparse_sprune_dense2csr_by_percentage_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_dense2csr_by_percentage_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* A, rocsparse_int lda,
    double percentage, const rocsparse_mat_descr descr, const double* csr_val,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, rocsparse_mat_info info,
    size_t* buffer_size);

/** Finds the threshold, and counts the elements of A that stay. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_dense2csr_nnz_by_percentage(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* A, rocsparse_int lda,
    float percentage, const rocsparse_mat_descr descr, rocsparse_int* csr_row_ptr,
    rocsparse_int* nnz_total_dev_host_ptr, rocsparse_mat_info info, void* temp_buffer);

/** rocsparse_sprune_dense2csr_nnz_by_percentage() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_dense2csr_nnz_by_percentage(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* A, rocsparse_int lda,
    double percentage, const rocsparse_mat_descr descr, rocsparse_int* csr_row_ptr,
    rocsparse_int* nnz_total_dev_host_ptr, rocsparse_mat_info info, void* temp_buffer);

/** Writes the elements of A that stay. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_dense2csr_by_percentage(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const float* A, rocsparse_int lda,
    float percentage, const rocsparse_mat_descr descr, float* csr_val,
    const rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind, rocsparse_mat_info info,
    void* temp_buffer);

/** rocsparse_sprune_dense2csr_by_percentage() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_dense2csr_by_percentage(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const double* A, rocsparse_int lda,
    double percentage, const rocsparse_mat_descr descr, double* csr_val,
    const rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind, rocsparse_mat_info info,
    void* temp_buffer);

/** The buffer is required if there are entries, but is not used. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_csr2csr_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const float* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const float* threshold,
    const rocsparse_mat_descr csr_descr_C, const float* csr_val_C,
    const rocsparse_int* csr_row_ptr_C, const rocsparse_int* csr_col_ind_C, size_t* buffer_size);

/** rocsparse_sprune_csr2csr_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_csr2csr_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const double* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const double* threshold,
    const rocsparse_mat_descr csr_descr_C, const double* csr_val_C,
    const rocsparse_int* csr_row_ptr_C, const rocsparse_int* csr_col_ind_C, size_t* buffer_size);

/** Counts the entries of A that stay. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_csr2csr_nnz(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const float* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const float* threshold,
    const rocsparse_mat_descr csr_descr_C, rocsparse_int* csr_row_ptr_C,
    rocsparse_int* nnz_total_dev_host_ptr, void* temp_buffer);

/** rocsparse_sprune_csr2csr_nnz() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_csr2csr_nnz(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const double* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const double* threshold,
    const rocsparse_mat_descr csr_descr_C, rocsparse_int* csr_row_ptr_C,
    rocsparse_int* nnz_total_dev_host_ptr, void* temp_buffer);

/** Writes the entries of A that stay. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_csr2csr(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const float* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const float* threshold,
    const rocsparse_mat_descr csr_descr_C, float* csr_val_C, const rocsparse_int* csr_row_ptr_C,
    rocsparse_int* csr_col_ind_C, void* temp_buffer);

/** rocsparse_sprune_csr2csr() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_csr2csr(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const double* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const double* threshold,
    const rocsparse_mat_descr csr_descr_C, double* csr_val_C, const rocsparse_int* csr_row_ptr_C,
    rocsparse_int* csr_col_ind_C, void* temp_buffer);

/** Gives the size of one value. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_csr2csr_by_percentage_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const float* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, float percentage,
    const rocsparse_mat_descr csr_descr_C, const float* csr_val_C,
    const rocsparse_int* csr_row_ptr_C, const rocsparse_int* csr_col_ind_C, rocsparse_mat_info info,
    size_t* buffer_size);

/** rocsparse_sprune_csr2csr_by_percentage_buffer_size() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_csr2csr_by_percentage_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const double* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, double percentage,
    const rocsparse_mat_descr csr_descr_C, const double* csr_val_C,
    const rocsparse_int* csr_row_ptr_C, const rocsparse_int* csr_col_ind_C, rocsparse_mat_info info,
    size_t* buffer_size);

/** Finds the threshold, and counts the entries of A that stay. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_csr2csr_nnz_by_percentage(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const float* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, float percentage,
    const rocsparse_mat_descr csr_descr_C, rocsparse_int* csr_row_ptr_C,
    rocsparse_int* nnz_total_dev_host_ptr, rocsparse_mat_info info, void* temp_buffer);

/** rocsparse_sprune_csr2csr_nnz_by_percentage() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_csr2csr_nnz_by_percentage(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const double* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, double percentage,
    const rocsparse_mat_descr csr_descr_C, rocsparse_int* csr_row_ptr_C,
    rocsparse_int* nnz_total_dev_host_ptr, rocsparse_mat_info info, void* temp_buffer);

/** Writes the entries of A that stay. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sprune_csr2csr_by_percentage(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const float* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, float percentage,
    const rocsparse_mat_descr csr_descr_C, float* csr_val_C, const rocsparse_int* csr_row_ptr_C,
    rocsparse_int* csr_col_ind_C, rocsparse_mat_info info, void* temp_buffer);

/** rocsparse_sprune_csr2csr_by_percentage() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dprune_csr2csr_by_percentage(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
    const rocsparse_mat_descr csr_descr_A, const double* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, double percentage,
    const rocsparse_mat_descr csr_descr_C, double* csr_val_C, const rocsparse_int* csr_row_ptr_C,
    rocsparse_int* csr_col_ind_C, rocsparse_mat_info info, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
