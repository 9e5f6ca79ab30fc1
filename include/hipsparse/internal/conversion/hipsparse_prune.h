/* Generated from interface/conversion/prune.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_prune.h.
 */
#ifndef HIPSPARSE_PRUNE_H
#define HIPSPARSE_PRUNE_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_sprune_dense2csr_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csr_bufferSize(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, const float* threshold,
    const hipsparseMatDescr_t descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, size_t* pBufferSizeInBytes);

/** hipsparseSpruneDense2csr_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csr_bufferSize(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, const double* threshold,
    const hipsparseMatDescr_t descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, size_t* pBufferSizeInBytes);

/** As rocsparse_sprune_dense2csr_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, const float* threshold,
    const hipsparseMatDescr_t descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, size_t* pBufferSizeInBytes);

/** hipsparseSpruneDense2csr_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, const double* threshold,
    const hipsparseMatDescr_t descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, size_t* pBufferSizeInBytes);

/** As rocsparse_sprune_dense2csr_nnz(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrNnz(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, const float* threshold,
    const hipsparseMatDescr_t descr, int* csrRowPtr, int* nnzTotalDevHostPtr, void* buffer);

/** hipsparseSpruneDense2csrNnz() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrNnz(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, const double* threshold,
    const hipsparseMatDescr_t descr, int* csrRowPtr, int* nnzTotalDevHostPtr, void* buffer);

/** As rocsparse_sprune_dense2csr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csr(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, const float* threshold,
    const hipsparseMatDescr_t descr, float* csrVal, const int* csrRowPtr, int* csrColInd,
    void* buffer);

/** hipsparseSpruneDense2csr() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csr(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, const double* threshold,
    const hipsparseMatDescr_t descr, double* csrVal, const int* csrRowPtr, int* csrColInd,
    void* buffer);

/** As rocsparse_sprune_dense2csr_by_percentage_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrByPercentage_bufferSize(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, float percentage,
    const hipsparseMatDescr_t descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** hipsparseSpruneDense2csrByPercentage_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrByPercentage_bufferSize(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, double percentage,
    const hipsparseMatDescr_t descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** As rocsparse_sprune_dense2csr_by_percentage_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrByPercentage_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, float percentage,
    const hipsparseMatDescr_t descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** hipsparseSpruneDense2csrByPercentage_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrByPercentage_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, double percentage,
    const hipsparseMatDescr_t descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** As rocsparse_sprune_dense2csr_nnz_by_percentage(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrNnzByPercentage(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, float percentage,
    const hipsparseMatDescr_t descr, int* csrRowPtr, int* nnzTotalDevHostPtr, pruneInfo_t info,
    void* buffer);

/** hipsparseSpruneDense2csrNnzByPercentage() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrNnzByPercentage(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, double percentage,
    const hipsparseMatDescr_t descr, int* csrRowPtr, int* nnzTotalDevHostPtr, pruneInfo_t info,
    void* buffer);

/** As rocsparse_sprune_dense2csr_by_percentage(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrByPercentage(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, float percentage,
    const hipsparseMatDescr_t descr, float* csrVal, const int* csrRowPtr, int* csrColInd,
    pruneInfo_t info, void* buffer);

/** hipsparseSpruneDense2csrByPercentage() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrByPercentage(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, double percentage,
    const hipsparseMatDescr_t descr, double* csrVal, const int* csrRowPtr, int* csrColInd,
    pruneInfo_t info, void* buffer);

/** As rocsparse_sprune_csr2csr_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csr_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, const float* threshold,
    const hipsparseMatDescr_t descrC, const float* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, size_t* pBufferSizeInBytes);

/** hipsparseSpruneCsr2csr_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csr_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, const double* threshold,
    const hipsparseMatDescr_t descrC, const double* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, size_t* pBufferSizeInBytes);

/** As rocsparse_sprune_csr2csr_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, const float* threshold,
    const hipsparseMatDescr_t descrC, const float* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, size_t* pBufferSizeInBytes);

/** hipsparseSpruneCsr2csr_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, const double* threshold,
    const hipsparseMatDescr_t descrC, const double* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, size_t* pBufferSizeInBytes);

/** As rocsparse_sprune_csr2csr_nnz(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrNnz(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, const float* threshold,
    const hipsparseMatDescr_t descrC, int* csrRowPtrC, int* nnzTotalDevHostPtr, void* buffer);

/** hipsparseSpruneCsr2csrNnz() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrNnz(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, const double* threshold,
    const hipsparseMatDescr_t descrC, int* csrRowPtrC, int* nnzTotalDevHostPtr, void* buffer);

/** As rocsparse_sprune_csr2csr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csr(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, const float* threshold,
    const hipsparseMatDescr_t descrC, float* csrValC, const int* csrRowPtrC, int* csrColIndC,
    void* buffer);

/** hipsparseSpruneCsr2csr() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csr(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, const double* threshold,
    const hipsparseMatDescr_t descrC, double* csrValC, const int* csrRowPtrC, int* csrColIndC,
    void* buffer);

/** As rocsparse_sprune_csr2csr_by_percentage_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrByPercentage_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, float percentage,
    const hipsparseMatDescr_t descrC, const float* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** hipsparseSpruneCsr2csrByPercentage_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrByPercentage_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, double percentage,
    const hipsparseMatDescr_t descrC, const double* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** As rocsparse_sprune_csr2csr_by_percentage_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrByPercentage_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, float percentage,
    const hipsparseMatDescr_t descrC, const float* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** hipsparseSpruneCsr2csrByPercentage_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrByPercentage_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, double percentage,
    const hipsparseMatDescr_t descrC, const double* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** As rocsparse_sprune_csr2csr_nnz_by_percentage(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrNnzByPercentage(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, float percentage,
    const hipsparseMatDescr_t descrC, int* csrRowPtrC, int* nnzTotalDevHostPtr, pruneInfo_t info,
    void* buffer);

/** hipsparseSpruneCsr2csrNnzByPercentage() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrNnzByPercentage(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, double percentage,
    const hipsparseMatDescr_t descrC, int* csrRowPtrC, int* nnzTotalDevHostPtr, pruneInfo_t info,
    void* buffer);

/** As rocsparse_sprune_csr2csr_by_percentage(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrByPercentage(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, float percentage,
    const hipsparseMatDescr_t descrC, float* csrValC, const int* csrRowPtrC, int* csrColIndC,
    pruneInfo_t info, void* buffer);

/** hipsparseSpruneCsr2csrByPercentage() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrByPercentage(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, double percentage,
    const hipsparseMatDescr_t descrC, double* csrValC, const int* csrRowPtrC, int* csrColIndC,
    pruneInfo_t info, void* buffer);

#ifdef __cplusplus
}
#endif

#endif
