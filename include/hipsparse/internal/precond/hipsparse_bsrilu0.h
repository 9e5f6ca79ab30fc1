/* Generated from interface/precond/bsrilu0.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Incomplete LU factorisation of BSR. `policy` is ignored.
 */
#ifndef HIPSPARSE_BSRILU0_H
#define HIPSPARSE_BSRILU0_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_sbsrilu0_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrilu02_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, float* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsrilu02_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrilu02_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, double* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsrilu02_bufferSize() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrilu02_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipComplex* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, int* pBufferSizeInBytes);

/** hipsparseSbsrilu02_bufferSize() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrilu02_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipDoubleComplex* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, int* pBufferSizeInBytes);

/** As rocsparse_sbsrilu0_analysis(), with the policy `force`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrilu02_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, float* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsrilu02_analysis() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrilu02_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, double* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsrilu02_analysis() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrilu02_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipComplex* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsrilu02_analysis() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrilu02_analysis(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipDoubleComplex* bsrSortedValA, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** As rocsparse_sbsrilu0(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrilu02(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, float* bsrSortedValA_valM, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsrilu02() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrilu02(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, double* bsrSortedValA_valM, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsrilu02() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrilu02(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipComplex* bsrSortedValA_valM, const int* bsrSortedRowPtrA,
    const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,
    void* pBuffer);

/** hipsparseSbsrilu02() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrilu02(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nnzb,
    const hipsparseMatDescr_t descrA, hipDoubleComplex* bsrSortedValA_valM,
    const int* bsrSortedRowPtrA, const int* bsrSortedColIndA, int blockDim, bsrilu02Info_t info,
    hipsparseSolvePolicy_t policy, void* pBuffer);

/** As rocsparse_bsrilu0_zero_pivot(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXbsrilu02_zeroPivot(
    hipsparseHandle_t handle, bsrilu02Info_t info, int* position);

/** As rocsparse_dbsrilu0_numeric_boost(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrilu02_numericBoost(
    hipsparseHandle_t handle, bsrilu02Info_t info, int enable_boost, double* tol,
    double* boost_val);

/** hipsparseDbsrilu02_numericBoost() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrilu02_numericBoost(
    hipsparseHandle_t handle, bsrilu02Info_t info, int enable_boost, double* tol,
    hipDoubleComplex* boost_val);

/** As rocsparse_dsbsrilu0_numeric_boost(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrilu02_numericBoost(
    hipsparseHandle_t handle, bsrilu02Info_t info, int enable_boost, double* tol, float* boost_val);

/** hipsparseSbsrilu02_numericBoost() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrilu02_numericBoost(
    hipsparseHandle_t handle, bsrilu02Info_t info, int enable_boost, double* tol,
    hipComplex* boost_val);

#ifdef __cplusplus
}
#endif

#endif
