/* Generated from interface/generic/spmat_scale.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The scaling of a sparse matrix.
 */
#ifndef ROCSPARSE_SPMAT_SCALE_H
#define ROCSPARSE_SPMAT_SCALE_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Sets the values of `target` to alpha times those of `source`, which may be the same.
 *
 * Both have one format, one size and one floating-point type, and no batches. The pattern is
 * neither read nor copied. `alpha` is from rocsparse_dnvec_descr_create_scalar(), or is a vector
 * of one element in the back end's memory. The handle's pointer mode is ignored.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_scale(
    rocsparse_handle handle, rocsparse_const_dnvec_descr alpha, rocsparse_const_spmat_descr source,
    rocsparse_spmat_descr target, rocsparse_error* p_error);

#ifdef __cplusplus
}
#endif

#endif
