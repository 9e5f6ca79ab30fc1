/* Generated from interface/conversion/sort.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_sort.h.
 */
#ifndef HIPSPARSE_SORT_H
#define HIPSPARSE_SORT_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_csrsort_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcsrsort_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, const int* csrRowPtr, const int* csrColInd,
    size_t* pBufferSizeInBytes);

/** As rocsparse_csrsort(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcsrsort(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    const int* csrRowPtr, int* csrColInd, int* P, void* pBuffer);

/** As rocsparse_cscsort_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcscsort_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, const int* cscColPtr, const int* cscRowInd,
    size_t* pBufferSizeInBytes);

/** As rocsparse_cscsort(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcscsort(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    const int* cscColPtr, int* cscRowInd, int* P, void* pBuffer);

/** As rocsparse_coosort_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcoosort_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, const int* cooRows, const int* cooCols,
    size_t* pBufferSizeInBytes);

/** As rocsparse_coosort_by_row(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcoosortByRow(
    hipsparseHandle_t handle, int m, int n, int nnz, int* cooRows, int* cooCols, int* P,
    void* pBuffer);

/** As rocsparse_coosort_by_column(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcoosortByColumn(
    hipsparseHandle_t handle, int m, int n, int nnz, int* cooRows, int* cooCols, int* P,
    void* pBuffer);

/** As rocsparse_create_identity_permutation(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateIdentityPermutation(
    hipsparseHandle_t handle, int n, int* p);

/** Creates what keeps the original order of a matrix. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCsru2csrInfo(csru2csrInfo_t* info);

/** Frees it, after the work that uses it. Null is allowed. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyCsru2csrInfo(csru2csrInfo_t info);

/** The size of the buffer for hipsparseScsru2csr() and hipsparseScsr2csru(). It is never 0. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsru2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, float* csrVal, const int* csrRowPtr,
    int* csrColInd, csru2csrInfo_t info, size_t* pBufferSizeInBytes);

/** hipsparseScsru2csr_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsru2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, double* csrVal, const int* csrRowPtr,
    int* csrColInd, csru2csrInfo_t info, size_t* pBufferSizeInBytes);

/** hipsparseScsru2csr_bufferSizeExt() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsru2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, hipComplex* csrVal, const int* csrRowPtr,
    int* csrColInd, csru2csrInfo_t info, size_t* pBufferSizeInBytes);

/** hipsparseScsru2csr_bufferSizeExt() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsru2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, hipDoubleComplex* csrVal, const int* csrRowPtr,
    int* csrColInd, csru2csrInfo_t info, size_t* pBufferSizeInBytes);

/** Sorts the columns and the values of each row in place, and keeps their old order in `info`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsru2csr(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    float* csrVal, const int* csrRowPtr, int* csrColInd, csru2csrInfo_t info, void* pBuffer);

/** hipsparseScsru2csr() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsru2csr(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    double* csrVal, const int* csrRowPtr, int* csrColInd, csru2csrInfo_t info, void* pBuffer);

/** hipsparseScsru2csr() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsru2csr(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    hipComplex* csrVal, const int* csrRowPtr, int* csrColInd, csru2csrInfo_t info, void* pBuffer);

/** hipsparseScsru2csr() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsru2csr(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    hipDoubleComplex* csrVal, const int* csrRowPtr, int* csrColInd, csru2csrInfo_t info,
    void* pBuffer);

/**
 * Puts the columns and the current values back in the order that `info` has kept. One that has no
 * order for `nnz` entries is `INVALID_VALUE`.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2csru(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    float* csrVal, const int* csrRowPtr, int* csrColInd, csru2csrInfo_t info, void* pBuffer);

/** hipsparseScsr2csru() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2csru(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    double* csrVal, const int* csrRowPtr, int* csrColInd, csru2csrInfo_t info, void* pBuffer);

/** hipsparseScsr2csru() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2csru(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    hipComplex* csrVal, const int* csrRowPtr, int* csrColInd, csru2csrInfo_t info, void* pBuffer);

/** hipsparseScsr2csru() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2csru(
    hipsparseHandle_t handle, int m, int n, int nnz, const hipsparseMatDescr_t descrA,
    hipDoubleComplex* csrVal, const int* csrRowPtr, int* csrColInd, csru2csrInfo_t info,
    void* pBuffer);

#ifdef __cplusplus
}
#endif

#endif
