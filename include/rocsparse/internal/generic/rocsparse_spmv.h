/* Generated from interface/generic/spmv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * A sparse matrix times a dense vector.
 */
#ifndef ROCSPARSE_SPMV_H
#define ROCSPARSE_SPMV_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * `y = alpha * op(A) * x + beta * y`, with the formats, types, stages and promises of
 * rocsparse_spmm(). Of a batched A, the first is used.
 *
 * The matrix type counts here. A symmetric or Hermitian A must be square, and stands for its
 * stored entries plus the mirror image of each that is off the diagonal; the fill mode is not
 * consulted. A Hermitian one needs a real diagonal. A triangular A is
 * multiplied as stored.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmv(
    rocsparse_handle handle, rocsparse_operation trans, const void* alpha,
    rocsparse_const_spmat_descr mat, rocsparse_const_dnvec_descr x, const void* beta,
    const rocsparse_dnvec_descr y, rocsparse_datatype compute_type, rocsparse_spmv_alg alg,
    rocsparse_spmv_stage stage, size_t* buffer_size, void* temp_buffer);

/** An older name for rocsparse_spmv(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmv_ex(
    rocsparse_handle handle, rocsparse_operation trans, const void* alpha,
    const rocsparse_spmat_descr mat, const rocsparse_dnvec_descr x, const void* beta,
    const rocsparse_dnvec_descr y, rocsparse_datatype compute_type, rocsparse_spmv_alg alg,
    rocsparse_spmv_stage stage, size_t* buffer_size, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
