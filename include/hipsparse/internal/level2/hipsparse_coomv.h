/* Generated from interface/level2/coomv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_coomv.h.
 */
#ifndef HIPSPARSE_COOMV_H
#define HIPSPARSE_COOMV_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_shybmv(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseShybmv(
    hipsparseHandle_t handle, hipsparseOperation_t transA, const float* alpha,
    const hipsparseMatDescr_t descrA, const hipsparseHybMat_t hybA, const float* x,
    const float* beta, float* y);

/** hipsparseShybmv() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDhybmv(
    hipsparseHandle_t handle, hipsparseOperation_t transA, const double* alpha,
    const hipsparseMatDescr_t descrA, const hipsparseHybMat_t hybA, const double* x,
    const double* beta, double* y);

/** hipsparseShybmv() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseChybmv(
    hipsparseHandle_t handle, hipsparseOperation_t transA, const hipComplex* alpha,
    const hipsparseMatDescr_t descrA, const hipsparseHybMat_t hybA, const hipComplex* x,
    const hipComplex* beta, hipComplex* y);

/** hipsparseShybmv() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZhybmv(
    hipsparseHandle_t handle, hipsparseOperation_t transA, const hipDoubleComplex* alpha,
    const hipsparseMatDescr_t descrA, const hipsparseHybMat_t hybA, const hipDoubleComplex* x,
    const hipDoubleComplex* beta, hipDoubleComplex* y);

#ifdef __cplusplus
}
#endif

#endif
