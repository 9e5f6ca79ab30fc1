/* Generated from interface/level2/bsrsv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Triangular solves with BSR. `policy` is ignored.
 */
#ifndef HIPSPARSE_BSRSV_H
#define HIPSPARSE_BSRSV_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_sbsrsv_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrsv2_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, float* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsrsv2_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrsv2_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, double* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsrsv2_bufferSize() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrsv2_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, hipComplex* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    int* pBufferSizeInBytes);

/** hipsparseSbsrsv2_bufferSize() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrsv2_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, hipDoubleComplex* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    int* pBufferSizeInBytes);

/** As rocsparse_sbsrsv_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrsv2_bufferSizeExt(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, float* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info, size_t* pBufferSizeInBytes);

/** hipsparseSbsrsv2_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrsv2_bufferSizeExt(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, double* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info, size_t* pBufferSizeInBytes);

/** hipsparseSbsrsv2_bufferSizeExt() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrsv2_bufferSizeExt(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, hipComplex* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    size_t* pBufferSizeInBytes);

/** hipsparseSbsrsv2_bufferSizeExt() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrsv2_bufferSizeExt(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, hipDoubleComplex* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    size_t* pBufferSizeInBytes);

/** As rocsparse_sbsrsv_analysis(), with the policy `force`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrsv2_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, const float* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsv2_analysis() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrsv2_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, const double* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsv2_analysis() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrsv2_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, const hipComplex* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsv2_analysis() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrsv2_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    hipsparseSolvePolicy_t policy, void* pBuffer);

/** As rocsparse_sbsrsv_solve(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrsv2_solve(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const float* alpha, const hipsparseMatDescr_t descrA, const float* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    const float* f, float* x, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsv2_solve() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrsv2_solve(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const double* alpha, const hipsparseMatDescr_t descrA, const double* bsrSortedValA,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrsv2Info_t info,
    const double* f, double* x, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsv2_solve() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrsv2_solve(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipComplex* alpha, const hipsparseMatDescr_t descrA,
    const hipComplex* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, bsrsv2Info_t info, const hipComplex* f, hipComplex* x,
    hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsrsv2_solve() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrsv2_solve(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nnzb, const hipDoubleComplex* alpha, const hipsparseMatDescr_t descrA,
    const hipDoubleComplex* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, bsrsv2Info_t info, const hipDoubleComplex* f, hipDoubleComplex* x,
    hipsparseSolvePolicy_t policy, void* pBuffer);

/** As rocsparse_bsrsv_zero_pivot(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXbsrsv2_zeroPivot(
    hipsparseHandle_t handle, bsrsv2Info_t info, int* position);

#ifdef __cplusplus
}
#endif

#endif
