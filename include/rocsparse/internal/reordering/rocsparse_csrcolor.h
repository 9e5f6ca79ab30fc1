/* Generated from interface/reordering/csrcolor.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The colouring of a graph.
 */
#ifndef ROCSPARSE_CSRCOLOR_H
#define ROCSPARSE_CSRCOLOR_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Gives each row of an m x m CSR matrix a colour, so that two rows that an entry joins differ.
 *
 * - Each row in turn takes the lowest colour that its neighbours leave. All rows are coloured that
 *   way, whatever `fraction_to_color` says. The pattern need not be symmetric.
 * - Colours count from 0. `reordering` may be null, or lists the rows from 0, by colour and row.
 * - `fraction_to_color` and `ncolors` are on the host. `info` is required, and not used.
 * - It copies the pattern to the host and waits for the stream. Without entries it writes nothing.
 * - A matrix type other than `general` is `not_implemented`, and the mode `unsorted` is
 *   `requires_sorted_storage`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrcolor(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, const rocsparse_mat_descr descr,
    const float* csr_val, const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    const float* fraction_to_color, rocsparse_int* ncolors, rocsparse_int* coloring,
    rocsparse_int* reordering, rocsparse_mat_info info);

/** rocsparse_scsrcolor() for `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrcolor(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, const rocsparse_mat_descr descr,
    const double* csr_val, const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
    const double* fraction_to_color, rocsparse_int* ncolors, rocsparse_int* coloring,
    rocsparse_int* reordering, rocsparse_mat_info info);

/** rocsparse_scsrcolor() for complex `float`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrcolor(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, const rocsparse_mat_descr descr,
    const rocsparse_float_complex* csr_val, const rocsparse_int* csr_row_ptr,
    const rocsparse_int* csr_col_ind, const float* fraction_to_color, rocsparse_int* ncolors,
    rocsparse_int* coloring, rocsparse_int* reordering, rocsparse_mat_info info);

/** rocsparse_scsrcolor() for complex `double`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrcolor(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, const rocsparse_mat_descr descr,
    const rocsparse_double_complex* csr_val, const rocsparse_int* csr_row_ptr,
    const rocsparse_int* csr_col_ind, const double* fraction_to_color, rocsparse_int* ncolors,
    rocsparse_int* coloring, rocsparse_int* reordering, rocsparse_mat_info info);

#ifdef __cplusplus
}
#endif

#endif
