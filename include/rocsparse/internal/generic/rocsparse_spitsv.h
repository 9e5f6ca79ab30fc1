/* Generated from interface/generic/spitsv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The iterative triangular solve.
 */
#ifndef ROCSPARSE_SPITSV_H
#define ROCSPARSE_SPITSV_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * rocsparse_scsritsv_solve() on descriptors, with the formats, types and stages of
 * rocsparse_spsv().
 *
 * `alpha` and `host_nmaxiter` are required in every stage. The tolerance and the history have the
 * type of a real part of `compute_type`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spitsv(
    rocsparse_handle handle, rocsparse_int* host_nmaxiter, const void* host_tol, void* host_history,
    rocsparse_operation trans, const void* alpha, const rocsparse_spmat_descr mat,
    const rocsparse_dnvec_descr x, const rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
    rocsparse_spitsv_alg alg, rocsparse_spitsv_stage stage, size_t* buffer_size, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
