/* Generated from interface/auxiliary/mat_info.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_mat_info.h.
 */
#ifndef HIPSPARSE_MAT_INFO_H
#define HIPSPARSE_MAT_INFO_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCsrgemm2Info(csrgemm2Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCsrsv2Info(csrsv2Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCsrsm2Info(csrsm2Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCsrilu02Info(csrilu02Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCsric02Info(csric02Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateBsrsv2Info(bsrsv2Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateBsrsm2Info(bsrsm2Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateBsrilu02Info(bsrilu02Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateBsric02Info(bsric02Info_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreatePruneInfo(pruneInfo_t* info);

/** As rocsparse_create_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateColorInfo(hipsparseColorInfo_t* info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyCsrgemm2Info(csrgemm2Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyCsrsv2Info(csrsv2Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyCsrsm2Info(csrsm2Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyCsrilu02Info(csrilu02Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyCsric02Info(csric02Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyBsrsv2Info(bsrsv2Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyBsrsm2Info(bsrsm2Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyBsrilu02Info(bsrilu02Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyBsric02Info(bsric02Info_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyPruneInfo(pruneInfo_t info);

/** As rocsparse_destroy_mat_info(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyColorInfo(hipsparseColorInfo_t info);

#ifdef __cplusplus
}
#endif

#endif
