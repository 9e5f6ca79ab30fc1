/* Generated from interface/level2/gemvi.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_gemvi.h.
 */
#ifndef HIPSPARSE_GEMVI_H
#define HIPSPARSE_GEMVI_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_sgemvi_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgemvi_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t transA, int m, int n, int nnz,
    int* pBufferSizeInBytes);

/** hipsparseSgemvi_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgemvi_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t transA, int m, int n, int nnz,
    int* pBufferSizeInBytes);

/** hipsparseSgemvi_bufferSize() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgemvi_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t transA, int m, int n, int nnz,
    int* pBufferSizeInBytes);

/** hipsparseSgemvi_bufferSize() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgemvi_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t transA, int m, int n, int nnz,
    int* pBufferSizeInBytes);

/** As rocsparse_sgemvi(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgemvi(
    hipsparseHandle_t handle, hipsparseOperation_t transA, int m, int n, const float* alpha,
    const float* A, int lda, int nnz, const float* x, const int* xInd, const float* beta, float* y,
    hipsparseIndexBase_t idxBase, void* pBuffer);

/** hipsparseSgemvi() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgemvi(
    hipsparseHandle_t handle, hipsparseOperation_t transA, int m, int n, const double* alpha,
    const double* A, int lda, int nnz, const double* x, const int* xInd, const double* beta,
    double* y, hipsparseIndexBase_t idxBase, void* pBuffer);

/** hipsparseSgemvi() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgemvi(
    hipsparseHandle_t handle, hipsparseOperation_t transA, int m, int n, const hipComplex* alpha,
    const hipComplex* A, int lda, int nnz, const hipComplex* x, const int* xInd,
    const hipComplex* beta, hipComplex* y, hipsparseIndexBase_t idxBase, void* pBuffer);

/** hipsparseSgemvi() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgemvi(
    hipsparseHandle_t handle, hipsparseOperation_t transA, int m, int n,
    const hipDoubleComplex* alpha, const hipDoubleComplex* A, int lda, int nnz,
    const hipDoubleComplex* x, const int* xInd, const hipDoubleComplex* beta, hipDoubleComplex* y,
    hipsparseIndexBase_t idxBase, void* pBuffer);

#ifdef __cplusplus
}
#endif

#endif
