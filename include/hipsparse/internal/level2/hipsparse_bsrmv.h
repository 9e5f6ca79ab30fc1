/* Generated from interface/level2/bsrmv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_bsrmv.h.
 */
#ifndef HIPSPARSE_BSRMV_H
#define HIPSPARSE_BSRMV_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_sbsrmv(), without an analysis. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrmv(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nb, int nnzb, const float* alpha, const hipsparseMatDescr_t descrA,
    const float* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, const float* x, const float* beta, float* y);

/** hipsparseSbsrmv() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrmv(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nb, int nnzb, const double* alpha, const hipsparseMatDescr_t descrA,
    const double* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, const double* x, const double* beta, double* y);

/** hipsparseSbsrmv() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrmv(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nb, int nnzb, const hipComplex* alpha, const hipsparseMatDescr_t descrA,
    const hipComplex* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, const hipComplex* x, const hipComplex* beta, hipComplex* y);

/** hipsparseSbsrmv() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrmv(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, hipsparseOperation_t transA, int mb,
    int nb, int nnzb, const hipDoubleComplex* alpha, const hipsparseMatDescr_t descrA,
    const hipDoubleComplex* bsrSortedValA, const int* bsrSortedRowPtrA, const int* bsrSortedColIndA,
    int blockDim, const hipDoubleComplex* x, const hipDoubleComplex* beta, hipDoubleComplex* y);

/** As rocsparse_sbsrxmv(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSbsrxmv(
    hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int sizeOfMask,
    int mb, int nb, int nnzb, const float* alpha, const hipsparseMatDescr_t descr,
    const float* bsrVal, const int* bsrMaskPtr, const int* bsrRowPtr, const int* bsrEndPtr,
    const int* bsrColInd, int blockDim, const float* x, const float* beta, float* y);

/** hipsparseSbsrxmv() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDbsrxmv(
    hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int sizeOfMask,
    int mb, int nb, int nnzb, const double* alpha, const hipsparseMatDescr_t descr,
    const double* bsrVal, const int* bsrMaskPtr, const int* bsrRowPtr, const int* bsrEndPtr,
    const int* bsrColInd, int blockDim, const double* x, const double* beta, double* y);

/** hipsparseSbsrxmv() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsrxmv(
    hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int sizeOfMask,
    int mb, int nb, int nnzb, const hipComplex* alpha, const hipsparseMatDescr_t descr,
    const hipComplex* bsrVal, const int* bsrMaskPtr, const int* bsrRowPtr, const int* bsrEndPtr,
    const int* bsrColInd, int blockDim, const hipComplex* x, const hipComplex* beta, hipComplex* y);

/** hipsparseSbsrxmv() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsrxmv(
    hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int sizeOfMask,
    int mb, int nb, int nnzb, const hipDoubleComplex* alpha, const hipsparseMatDescr_t descr,
    const hipDoubleComplex* bsrVal, const int* bsrMaskPtr, const int* bsrRowPtr,
    const int* bsrEndPtr, const int* bsrColInd, int blockDim, const hipDoubleComplex* x,
    const hipDoubleComplex* beta, hipDoubleComplex* y);

#ifdef __cplusplus
}
#endif

#endif
