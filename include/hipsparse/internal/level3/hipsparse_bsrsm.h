/* Generated from interface/level3/bsrsm.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Triangular solves with BSR and several right-hand sides. `policy` is ignored.
 */
#ifndef HIPSPARSE_BSRSM_H
#define HIPSPARSE_BSRSM_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_sbsrsm_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrsm2_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipsparseMatDescr_t descrA,
    float* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim,
    bsrsm2Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsrsm2_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrsm2_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipsparseMatDescr_t descrA,
    double* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim,
    bsrsm2Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsrsm2_bufferSize() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrsm2_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipsparseMatDescr_t descrA,
    hipComplex* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, bsrsm2Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsrsm2_bufferSize() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrsm2_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipsparseMatDescr_t descrA,
    hipDoubleComplex* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, bsrsm2Info_t info, int* pBufferSizeInBytes);

/** As rocsparse_sbsrsm_analysis(), with the policy `force`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrsm2_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipsparseMatDescr_t descrA,
    const float* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, bsrsm2Info_t info, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsm2_analysis() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrsm2_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipsparseMatDescr_t descrA,
    const double* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, bsrsm2Info_t info, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsm2_analysis() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrsm2_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipsparseMatDescr_t descrA,
    const hipComplex* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, bsrsm2Info_t info, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsm2_analysis() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrsm2_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipsparseMatDescr_t descrA,
    const hipDoubleComplex* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, bsrsm2Info_t info, hipsparseSolvePolicy_t policy, void* pBuffer);

/** As rocsparse_sbsrsm_solve(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrsm2_solve(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const float* alpha,
    const hipsparseMatDescr_t descrA, const float* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrsm2Info_t info, const float* B, int ldb, float* X,
    int ldx, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsm2_solve() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrsm2_solve(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const double* alpha,
    const hipsparseMatDescr_t descrA, const double* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrsm2Info_t info, const double* B, int ldb,
    double* X, int ldx, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsm2_solve() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrsm2_solve(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipComplex* alpha,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrsm2Info_t info, const hipComplex* B, int ldb,
    hipComplex* X, int ldx, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsm2_solve() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrsm2_solve(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA,
    hipsparseOperation_t transX, int mb, int nrhs, int nnzb, const hipDoubleComplex* alpha,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsm2Info_t info,
    const hipDoubleComplex* B, int ldb, hipDoubleComplex* X, int ldx, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** As rocsparse_bsrsm_zero_pivot(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXbsrsm2_zeroPivot(
    hipsparseHandle_t handle, bsrsm2Info_t info, int* position);

#ifdef __cplusplus
}
#endif

#endif
