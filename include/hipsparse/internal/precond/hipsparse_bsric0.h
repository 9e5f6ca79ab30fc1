/* Generated from interface/precond/bsric0.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Incomplete Cholesky factorisation of BSR. `policy` is ignored.
 */
#ifndef HIPSPARSE_BSRIC0_H
#define HIPSPARSE_BSRIC0_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_sbsric0_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsric02_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, float* bsrValA, const int* bsrRowPtrA, const int* bsrColIndA,
    int blockDim, bsric02Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsric02_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsric02_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, double* bsrValA, const int* bsrRowPtrA, const int* bsrColIndA,
    int blockDim, bsric02Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsric02_bufferSize() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsric02_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, bsric02Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsric02_bufferSize() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsric02_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, bsric02Info_t info, int* pBufferSizeInBytes);

/** As rocsparse_sbsric0_analysis(), with the policy `force`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsric02_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, const float* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, bsric02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsric02_analysis() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsric02_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, const double* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, bsric02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsric02_analysis() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsric02_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, bsric02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsric02_analysis() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsric02_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, bsric02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** As rocsparse_sbsric0(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsric02(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, float* bsrValA, const int* bsrRowPtrA, const int* bsrColIndA,
    int blockDim, bsric02Info_t info, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsric02() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsric02(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, double* bsrValA, const int* bsrRowPtrA, const int* bsrColIndA,
    int blockDim, bsric02Info_t info, hipsparseSolvePolicy_t policy, void* pBuffer);

/** hipsparseSbsric02() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsric02(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, bsric02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsric02() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsric02(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, bsric02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** As rocsparse_bsric0_zero_pivot(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXbsric02_zeroPivot(
    hipsparseHandle_t handle, bsric02Info_t info, int* position);

#ifdef __cplusplus
}
#endif

#endif
