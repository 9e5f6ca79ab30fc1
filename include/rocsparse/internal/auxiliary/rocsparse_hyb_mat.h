/* Generated from interface/auxiliary/hyb_mat.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * A matrix in the hybrid format. The first entries of each row, up to a width, are an ELL matrix.
 * The others are a COO matrix that is sorted by rows.
 *
 * The object owns its arrays. It does not record their index base, which each call takes from its
 * descriptor.
 */
#ifndef ROCSPARSE_HYB_MAT_H
#define ROCSPARSE_HYB_MAT_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Creates an empty one, for rocsparse_scsr2hyb() to fill. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_hyb_mat(rocsparse_hyb_mat* hyb);

/**
 * Copies the arrays too, after the work on the null stream. A `dest` that is not empty must have
 * the sizes, the partition and the type of `src`, or it is `invalid_pointer`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_copy_hyb_mat(
    rocsparse_hyb_mat dest, const rocsparse_hyb_mat src);

/** Frees it, after the work that uses it. Null is `invalid_pointer`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_hyb_mat(rocsparse_hyb_mat hyb);

#ifdef __cplusplus
}
#endif

#endif
