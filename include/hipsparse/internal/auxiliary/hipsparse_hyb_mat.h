/* Generated from interface/auxiliary/hyb_mat.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_hyb_mat.h.
 */
#ifndef HIPSPARSE_HYB_MAT_H
#define HIPSPARSE_HYB_MAT_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_create_hyb_mat(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateHybMat(hipsparseHybMat_t* hybA);

/** As rocsparse_destroy_hyb_mat(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyHybMat(hipsparseHybMat_t hybA);

#ifdef __cplusplus
}
#endif

#endif
