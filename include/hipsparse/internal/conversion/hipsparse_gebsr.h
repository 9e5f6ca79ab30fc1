/* Generated from interface/conversion/gebsr.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_gebsr.h.
 */
#ifndef HIPSPARSE_GEBSR_H
#define HIPSPARSE_GEBSR_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_scsr2gebsr_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);

/** hipsparseScsr2gebsr_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);

/** hipsparseScsr2gebsr_bufferSize() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const hipComplex* csrVal, const int* csrRowPtr,
    const int* csrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);

/** hipsparseScsr2gebsr_bufferSize() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const hipDoubleComplex* csrVal, const int* csrRowPtr,
    const int* csrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);

/** As rocsparse_csr2gebsr_nnz(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcsr2gebsrNnz(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const int* csrRowPtr, const int* csrColInd,
    const hipsparseMatDescr_t bsr_descr, int* bsrRowPtr, int rowBlockDim, int colBlockDim,
    int* bsrNnzDevhost, void* pbuffer);

/** As rocsparse_scsr2gebsr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, const hipsparseMatDescr_t bsr_descr, float* bsrVal, int* bsrRowPtr,
    int* bsrColInd, int rowBlockDim, int colBlockDim, void* pbuffer);

/** hipsparseScsr2gebsr() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, const hipsparseMatDescr_t bsr_descr, double* bsrVal, int* bsrRowPtr,
    int* bsrColInd, int rowBlockDim, int colBlockDim, void* pbuffer);

/** hipsparseScsr2gebsr() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const hipComplex* csrVal, const int* csrRowPtr,
    const int* csrColInd, const hipsparseMatDescr_t bsr_descr, hipComplex* bsrVal, int* bsrRowPtr,
    int* bsrColInd, int rowBlockDim, int colBlockDim, void* pbuffer);

/** hipsparseScsr2gebsr() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const hipDoubleComplex* csrVal, const int* csrRowPtr,
    const int* csrColInd, const hipsparseMatDescr_t bsr_descr, hipDoubleComplex* bsrVal,
    int* bsrRowPtr, int* bsrColInd, int rowBlockDim, int colBlockDim, void* pbuffer);

/** As rocsparse_sgebsr2csr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const float* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDim, int colBlockDim, const hipsparseMatDescr_t descrC,
    float* csrValC, int* csrRowPtrC, int* csrColIndC);

/** hipsparseSgebsr2csr() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const double* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDim, int colBlockDim, const hipsparseMatDescr_t descrC,
    double* csrValC, int* csrRowPtrC, int* csrColIndC);

/** hipsparseSgebsr2csr() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDim, int colBlockDim, const hipsparseMatDescr_t descrC,
    hipComplex* csrValC, int* csrRowPtrC, int* csrColIndC);

/** hipsparseSgebsr2csr() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDim, int colBlockDim, const hipsparseMatDescr_t descrC,
    hipDoubleComplex* csrValC, int* csrRowPtrC, int* csrColIndC);

/** As rocsparse_sgebsr2gebsr_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const float* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, int rowBlockDimC, int colBlockDimC,
    int* pBufferSizeInBytes);

/** hipsparseSgebsr2gebsr_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const double* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, int rowBlockDimC, int colBlockDimC,
    int* pBufferSizeInBytes);

/** hipsparseSgebsr2gebsr_bufferSize() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, int rowBlockDimC, int colBlockDimC,
    int* pBufferSizeInBytes);

/** hipsparseSgebsr2gebsr_bufferSize() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, int rowBlockDimC, int colBlockDimC,
    int* pBufferSizeInBytes);

/** As rocsparse_gebsr2gebsr_nnz(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXgebsr2gebsrNnz(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const int* bsrRowPtrA, const int* bsrColIndA,
    int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC, int* bsrRowPtrC,
    int rowBlockDimC, int colBlockDimC, int* nnzTotalDevHostPtr, void* buffer);

/** As rocsparse_sgebsr2gebsr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const float* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC,
    float* bsrValC, int* bsrRowPtrC, int* bsrColIndC, int rowBlockDimC, int colBlockDimC,
    void* buffer);

/** hipsparseSgebsr2gebsr() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const double* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC,
    double* bsrValC, int* bsrRowPtrC, int* bsrColIndC, int rowBlockDimC, int colBlockDimC,
    void* buffer);

/** hipsparseSgebsr2gebsr() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC,
    hipComplex* bsrValC, int* bsrRowPtrC, int* bsrColIndC, int rowBlockDimC, int colBlockDimC,
    void* buffer);

/** hipsparseSgebsr2gebsr() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC,
    hipDoubleComplex* bsrValC, int* bsrRowPtrC, int* bsrColIndC, int rowBlockDimC, int colBlockDimC,
    void* buffer);

/** As rocsparse_sgebsr2gebsc_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2gebsc_bufferSize(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const float* bsrVal, const int* bsrRowPtr,
    const int* bsrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);

/** hipsparseSgebsr2gebsc_bufferSize() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2gebsc_bufferSize(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const double* bsrVal, const int* bsrRowPtr,
    const int* bsrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);

/** hipsparseSgebsr2gebsc_bufferSize() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2gebsc_bufferSize(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const hipComplex* bsrVal,
    const int* bsrRowPtr, const int* bsrColInd, int rowBlockDim, int colBlockDim,
    size_t* pBufferSizeInBytes);

/** hipsparseSgebsr2gebsc_bufferSize() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2gebsc_bufferSize(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const hipDoubleComplex* bsrVal,
    const int* bsrRowPtr, const int* bsrColInd, int rowBlockDim, int colBlockDim,
    size_t* pBufferSizeInBytes);

/** As rocsparse_sgebsr2gebsc(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2gebsc(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const float* bsrVal, const int* bsrRowPtr,
    const int* bsrColInd, int rowBlockDim, int colBlockDim, float* bscVal, int* bscRowInd,
    int* bscColPtr, hipsparseAction_t copyValues, hipsparseIndexBase_t idxBase, void* temp_buffer);

/** hipsparseSgebsr2gebsc() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2gebsc(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const double* bsrVal, const int* bsrRowPtr,
    const int* bsrColInd, int rowBlockDim, int colBlockDim, double* bscVal, int* bscRowInd,
    int* bscColPtr, hipsparseAction_t copyValues, hipsparseIndexBase_t idxBase, void* temp_buffer);

/** hipsparseSgebsr2gebsc() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2gebsc(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const hipComplex* bsrVal,
    const int* bsrRowPtr, const int* bsrColInd, int rowBlockDim, int colBlockDim,
    hipComplex* bscVal, int* bscRowInd, int* bscColPtr, hipsparseAction_t copyValues,
    hipsparseIndexBase_t idxBase, void* temp_buffer);

/** hipsparseSgebsr2gebsc() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2gebsc(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const hipDoubleComplex* bsrVal,
    const int* bsrRowPtr, const int* bsrColInd, int rowBlockDim, int colBlockDim,
    hipDoubleComplex* bscVal, int* bscRowInd, int* bscColPtr, hipsparseAction_t copyValues,
    hipsparseIndexBase_t idxBase, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
