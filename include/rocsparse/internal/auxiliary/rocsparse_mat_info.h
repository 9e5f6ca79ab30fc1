/* Generated from interface/auxiliary/mat_info.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * What the typed routines keep between calls: analyses, pivots and the terms of a product.
 */
#ifndef ROCSPARSE_MAT_INFO_H
#define ROCSPARSE_MAT_INFO_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Creates an empty one. It holds pivots, so it serves one stream and one thread at a time. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info* info);

/**
 * Copies everything, after the work on the null stream. The two must exist and differ. If both
 * have an analysis for one routine, the matrices' sizes must agree, or the status is
 * `invalid_pointer`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_copy_mat_info(
    rocsparse_mat_info dest, const rocsparse_mat_info src);

/** Frees it, after the work that uses it. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info);

/** Creates an object that holds nothing. rocsparse_scsrcolor() takes a ::rocsparse_mat_info. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_color_info(rocsparse_color_info* info);

/** The two must exist and differ. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_copy_color_info(
    rocsparse_color_info dest, const rocsparse_color_info src);

/** Frees it. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_color_info(rocsparse_color_info info);

#ifdef __cplusplus
}
#endif

#endif
