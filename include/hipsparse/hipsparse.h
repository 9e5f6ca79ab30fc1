/**
 * @file
 * Rukh's implementation of the hipSPARSE interface: a thin layer over `rocsparse/rocsparse.h`,
 * whose headers describe the operations. C99; needs HIP's headers or Rukh's stand-in for them.
 *
 * An unknown enumerator, like any other bad argument, is `INVALID_VALUE`. rukh_last_error(), in
 * `rukh/rukh.h`, gives the reason for a refusal.
 */
#ifndef HIPSPARSE_H
#define HIPSPARSE_H

#include "hipsparse-functions.h"
#include "hipsparse-version.h"

/** @cond */
#define RUKH_FIRST_ELEVEN(a, b, c, d, e, f, g, h, i, j, k, ...) a, b, c, d, e, f, g, h, i, j, k
/** @endcond */

/** cuSPARSE's form has ten arguments, and hipSPARSE's an eleventh that is ignored. */
#define hipsparseSpSM_solve(...) hipsparseSpSM_solve(RUKH_FIRST_ELEVEN(__VA_ARGS__, NULL, NULL))

#ifndef CUSPARSE_H_
/** @{ */
/** A name that hipify leaves untranslated. It is absent if the program includes cuSPARSE itself. */
#define cusparseCreateBsr hipsparseCreateBsr
#define cusparseCreateConstBsr hipsparseCreateConstBsr
#define cusparseBsrSetStridedBatch hipsparseBsrSetStridedBatch
#define cusparseSpGEMM_getNumProducts hipsparseSpGEMM_getNumProducts
#define cusparseSpGEMM_estimateMemory hipsparseSpGEMM_estimateMemory
#define cusparseCreateSlicedEll hipsparseCreateSlicedEll
#define cusparseCreateConstSlicedEll hipsparseCreateConstSlicedEll
#define cusparseSpSV_updateMatrix hipsparseSpSV_updateMatrix
#define cusparseSpSM_updateMatrix hipsparseSpSM_updateMatrix
#define cusparseSpSVUpdate_t hipsparseSpSVUpdate_t
#define cusparseSpSMUpdate_t hipsparseSpSMUpdate_t
#define CUSPARSE_FORMAT_SLICED_ELLPACK HIPSPARSE_FORMAT_SLICED_ELL
#define CUSPARSE_FORMAT_BSR HIPSPARSE_FORMAT_BSR
#define CUSPARSE_SPMV_BSR_ALG1 HIPSPARSE_SPMV_BSR_ALG1
#define CUSPARSE_SPMM_BSR_ALG1 HIPSPARSE_SPMM_BSR_ALG1
#define CUSPARSE_SPMV_SELL_ALG1 HIPSPARSE_SPMV_SELL_ALG1
#define CUSPARSE_SPSV_UPDATE_GENERAL HIPSPARSE_SPSV_UPDATE_GENERAL
#define CUSPARSE_SPSV_UPDATE_DIAGONAL HIPSPARSE_SPSV_UPDATE_DIAGONAL
#define CUSPARSE_SPSM_UPDATE_GENERAL HIPSPARSE_SPSM_UPDATE_GENERAL
#define CUSPARSE_SPSM_UPDATE_DIAGONAL HIPSPARSE_SPSM_UPDATE_DIAGONAL
/** @} */
#endif

#endif
