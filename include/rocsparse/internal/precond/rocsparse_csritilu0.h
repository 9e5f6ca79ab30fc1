/* Generated from interface/precond/csritilu0.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The iterative ILU(0) of Chow and Patel (2015), whose limit is the result of
 * rocsparse_scsrilu0().
 *
 * A sweep computes each entry of L and U anew from those of the sweep before. All algorithms do
 * that, so results repeat. An entry whose new value is not finite keeps the old one.
 *
 * - The columns of each row must ascend, and the offsets must span all nnz entries.
 * - All calls but the size query wait for the stream.
 * - `option` has the bits of ::rocsparse_itilu0_option. `verbose` and `coo_format` change nothing.
 * - A matrix that has rows but no entries is `zero_pivot`.
 * - The buffer keeps the history, until the next compute.
 */
#ifndef ROCSPARSE_CSRITILU0_H
#define ROCSPARSE_CSRITILU0_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The size for a history of `nmaxiter` sweeps. It is 0 if m is. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_csritilu0_buffer_size(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int nmaxiter,
    rocsparse_int m, rocsparse_int nnz, const rocsparse_int* csr_row_ptr,
    const rocsparse_int* csr_col_ind, rocsparse_index_base idx_base, rocsparse_datatype datatype,
    size_t* buffer_size);

/**
 * Checks the pattern. A missing diagonal entry is `zero_pivot`, and a row whose columns do not
 * ascend is `requires_sorted_storage`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_csritilu0_preprocess(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int nmaxiter,
    rocsparse_int m, rocsparse_int nnz, const rocsparse_int* csr_row_ptr,
    const rocsparse_int* csr_col_ind, rocsparse_index_base idx_base, rocsparse_datatype datatype,
    size_t buffer_size, void* buffer);

/**
 * Runs up to `*nmaxiter` sweeps on `ilu0`, and gives their number there. `ilu0` has the pattern of
 * the matrix, and holds the first guess, which may be zeros.
 *
 * A sweep's residual is the largest magnitude of `A - L * U` on the pattern before it, and its
 * correction the largest change. Both are divided by the largest magnitude in A. With the option
 * `stopping_criteria`, a sweep is the last if its residual is at most `tol`, or if it changes
 * nothing. To run out of sweeps is `success`. A residual that is not finite is `zero_pivot`, and
 * so is one above 1e-5 that stays because a pivot is 0.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritilu0_compute(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int* nmaxiter, float tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, const float* csr_val,
    float* ilu0, rocsparse_index_base idx_base, size_t buffer_size, void* buffer);

/** rocsparse_scsritilu0_compute() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritilu0_compute(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int* nmaxiter, double tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, const double* csr_val,
    double* ilu0, rocsparse_index_base idx_base, size_t buffer_size, void* buffer);

/** rocsparse_scsritilu0_compute() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritilu0_compute(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int* nmaxiter, float tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    const rocsparse_float_complex* csr_val, rocsparse_float_complex* ilu0,
    rocsparse_index_base idx_base, size_t buffer_size, void* buffer);

/** rocsparse_scsritilu0_compute() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritilu0_compute(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int* nmaxiter, double tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    const rocsparse_double_complex* csr_val, rocsparse_double_complex* ilu0,
    rocsparse_index_base idx_base, size_t buffer_size, void* buffer);

/**
 * As rocsparse_scsritilu0_compute(), with `nfreeiter` more sweeps before each one that it counts.
 * Those take no norm.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritilu0_compute_ex(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int* nmaxiter, rocsparse_int nfreeiter, float tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, const float* csr_val,
    float* ilu0, rocsparse_index_base idx_base, size_t buffer_size, void* buffer);

/** rocsparse_scsritilu0_compute_ex() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritilu0_compute_ex(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int* nmaxiter, rocsparse_int nfreeiter, double tol, rocsparse_int m,
    rocsparse_int nnz, const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    const double* csr_val, double* ilu0, rocsparse_index_base idx_base, size_t buffer_size,
    void* buffer);

/** rocsparse_scsritilu0_compute_ex() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritilu0_compute_ex(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int* nmaxiter, rocsparse_int nfreeiter, float tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    const rocsparse_float_complex* csr_val, rocsparse_float_complex* ilu0,
    rocsparse_index_base idx_base, size_t buffer_size, void* buffer);

/** rocsparse_scsritilu0_compute_ex() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritilu0_compute_ex(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int* nmaxiter, rocsparse_int nfreeiter, double tol, rocsparse_int m,
    rocsparse_int nnz, const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    const rocsparse_double_complex* csr_val, rocsparse_double_complex* ilu0,
    rocsparse_index_base idx_base, size_t buffer_size, void* buffer);

/**
 * Gives the sweeps of the latest compute, and fills `data` on the host: the corrections from
 * position 0, and the residuals from position `*niter`, each if its option was set. Without the
 * option `convergence_history` it is `internal_error`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritilu0_history(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int* niter, float* data,
    size_t buffer_size, void* buffer);

/** rocsparse_scsritilu0_history() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritilu0_history(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int* niter, double* data,
    size_t buffer_size, void* buffer);

/** rocsparse_scsritilu0_history() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritilu0_history(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int* niter, float* data,
    size_t buffer_size, void* buffer);

/** rocsparse_scsritilu0_history() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritilu0_history(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int* niter, double* data,
    size_t buffer_size, void* buffer);

#ifdef __cplusplus
}
#endif

#endif
