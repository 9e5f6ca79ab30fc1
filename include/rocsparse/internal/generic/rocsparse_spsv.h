/* Generated from interface/generic/spsv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Triangular solves.
 */
#ifndef ROCSPARSE_SPSV_H
#define ROCSPARSE_SPSV_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Solves `op(A) * y = alpha * x`, for a triangle of the square matrix A.
 *
 * - The attributes of A name the triangle and the kind of diagonal. The other triangle is ignored,
 *   as is a stored diagonal if it is a unit one. The matrix type is `general` or `triangular`.
 * - A has any format and one batch. Its entries may be unsorted, and duplicates add up.
 * - All types are the same: `f32_r`, `f64_r`, `f32_c` or `f64_c`.
 * - Preprocess is mandatory: without it, compute is `invalid_pointer`. It copies the pattern to
 *   the host and waits for the stream. The descriptor keeps an analysis for each triangle,
 *   transposed or not, which rocsparse_spsm() shares. Values may change between solves, except
 *   after rukh_spmat_set_constant_values().
 * - A diagonal that is 0 or missing counts as 1. With alpha = 0, y is 0 and nothing is read.
 * - y may overlap x, but not the values of A. The buffer's size is 4, and it is not used.
 * - The same call gives the same bits, at any thread count.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spsv(
    rocsparse_handle handle, rocsparse_operation trans, const void* alpha,
    rocsparse_const_spmat_descr mat, rocsparse_const_dnvec_descr x, const rocsparse_dnvec_descr y,
    rocsparse_datatype compute_type, rocsparse_spsv_alg alg, rocsparse_spsv_stage stage,
    size_t* buffer_size, void* temp_buffer);

/**
 * Solves `op(A) * C = alpha * op(B)` for all columns of C, with the rules of rocsparse_spsv().
 *
 * B and C have any orders, and may overlap.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spsm(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    const void* alpha, rocsparse_const_spmat_descr matA, rocsparse_const_dnmat_descr matB,
    const rocsparse_dnmat_descr matC, rocsparse_datatype compute_type, rocsparse_spsm_alg alg,
    rocsparse_spsm_stage stage, size_t* buffer_size, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
