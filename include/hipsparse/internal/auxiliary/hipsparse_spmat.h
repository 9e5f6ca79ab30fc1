/* Generated from interface/auxiliary/spmat.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_spmat.h.
 */
#ifndef HIPSPARSE_SPMAT_H
#define HIPSPARSE_SPMAT_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_create_coo_descr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCoo(
    hipsparseSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz, void* cooRowInd,
    void* cooColInd, void* cooValues, hipsparseIndexType_t cooIdxType, hipsparseIndexBase_t idxBase,
    hipDataType valueType);

/** As rocsparse_create_const_coo_descr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateConstCoo(
    hipsparseConstSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz,
    const void* cooRowInd, const void* cooColInd, const void* cooValues,
    hipsparseIndexType_t cooIdxType, hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As rocsparse_create_coo_aos_descr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCooAoS(
    hipsparseSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz, void* cooInd,
    void* cooValues, hipsparseIndexType_t cooIdxType, hipsparseIndexBase_t idxBase,
    hipDataType valueType);

/** As rocsparse_create_csr_descr(), but without entries the offsets may be null too. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCsr(
    hipsparseSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz, void* csrRowOffsets,
    void* csrColInd, void* csrValues, hipsparseIndexType_t csrRowOffsetsType,
    hipsparseIndexType_t csrColIndType, hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As rocsparse_create_const_csr_descr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateConstCsr(
    hipsparseConstSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csrRowOffsets, const void* csrColInd, const void* csrValues,
    hipsparseIndexType_t csrRowOffsetsType, hipsparseIndexType_t csrColIndType,
    hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As rocsparse_create_csc_descr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateCsc(
    hipsparseSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz, void* cscColOffsets,
    void* cscRowInd, void* cscValues, hipsparseIndexType_t cscColOffsetsType,
    hipsparseIndexType_t cscRowIndType, hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As rocsparse_create_const_csc_descr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateConstCsc(
    hipsparseConstSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz,
    const void* cscColOffsets, const void* cscRowInd, const void* cscValues,
    hipsparseIndexType_t cscColOffsetsType, hipsparseIndexType_t cscRowIndType,
    hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As rocsparse_create_bsr_descr(). Blocks that are not square are `NOT_SUPPORTED`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateBsr(
    hipsparseSpMatDescr_t* spMatDescr, int64_t mb, int64_t nb, int64_t nnzb, int64_t rowBlockDim,
    int64_t colBlockDim, void* bsrRowPtr, void* bsrColInd, void* bsrValues,
    hipsparseIndexType_t bsrRowPtrType, hipsparseIndexType_t bsrColIndType,
    hipsparseIndexBase_t idxBase, hipDataType valueType, hipsparseOrder_t order);

/** As hipsparseCreateBsr(), read-only. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateConstBsr(
    hipsparseConstSpMatDescr_t* spMatDescr, int64_t mb, int64_t nb, int64_t nnzb,
    int64_t rowBlockDim, int64_t colBlockDim, const void* bsrRowPtr, const void* bsrColInd,
    const void* bsrValues, hipsparseIndexType_t bsrRowPtrType, hipsparseIndexType_t bsrColIndType,
    hipsparseIndexBase_t idxBase, hipDataType valueType, hipsparseOrder_t order);

/** Blocked-ELL in cuSPARSE's layout: see rukh_create_bell_by_rows_descr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateBlockedEll(
    hipsparseSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t ellBlockSize,
    int64_t ellCols, void* ellColInd, void* ellValue, hipsparseIndexType_t ellIdxType,
    hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As hipsparseCreateBlockedEll(), read-only. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateConstBlockedEll(
    hipsparseConstSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t ellBlockSize,
    int64_t ellCols, const void* ellColInd, const void* ellValue, hipsparseIndexType_t ellIdxType,
    hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As rocsparse_create_sell_descr(). The length of the arrays comes before the slice size here. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateSlicedEll(
    hipsparseSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz,
    int64_t sellValuesSize, int64_t sliceSize, void* sellSliceOffsets, void* sellColInd,
    void* sellValues, hipsparseIndexType_t sellSliceOffsetsType,
    hipsparseIndexType_t sellColIndType, hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As hipsparseCreateSlicedEll(), read-only. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateConstSlicedEll(
    hipsparseConstSpMatDescr_t* spMatDescr, int64_t rows, int64_t cols, int64_t nnz,
    int64_t sellValuesSize, int64_t sliceSize, const void* sellSliceOffsets, const void* sellColInd,
    const void* sellValues, hipsparseIndexType_t sellSliceOffsetsType,
    hipsparseIndexType_t sellColIndType, hipsparseIndexBase_t idxBase, hipDataType valueType);

/** As rocsparse_destroy_spmat_descr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroySpMat(hipsparseConstSpMatDescr_t spMatDescr);

/** As rocsparse_coo_get(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCooGet(
    const hipsparseSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* nnz,
    void** cooRowInd, void** cooColInd, void** cooValues, hipsparseIndexType_t* idxType,
    hipsparseIndexBase_t* idxBase, hipDataType* valueType);

/** As rocsparse_const_coo_get(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseConstCooGet(
    hipsparseConstSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** cooRowInd, const void** cooColInd, const void** cooValues,
    hipsparseIndexType_t* idxType, hipsparseIndexBase_t* idxBase, hipDataType* valueType);

/** As rocsparse_coo_aos_get(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCooAoSGet(
    const hipsparseSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* nnz,
    void** cooInd, void** cooValues, hipsparseIndexType_t* idxType, hipsparseIndexBase_t* idxBase,
    hipDataType* valueType);

/** As rocsparse_csr_get(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCsrGet(
    const hipsparseSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* nnz,
    void** csrRowOffsets, void** csrColInd, void** csrValues,
    hipsparseIndexType_t* csrRowOffsetsType, hipsparseIndexType_t* csrColIndType,
    hipsparseIndexBase_t* idxBase, hipDataType* valueType);

/** As rocsparse_const_csr_get(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseConstCsrGet(
    hipsparseConstSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** csrRowOffsets, const void** csrColInd, const void** csrValues,
    hipsparseIndexType_t* csrRowOffsetsType, hipsparseIndexType_t* csrColIndType,
    hipsparseIndexBase_t* idxBase, hipDataType* valueType);

/** As rocsparse_csc_get(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCscGet(
    const hipsparseSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* nnz,
    void** cscColOffsets, void** cscRowInd, void** cscValues,
    hipsparseIndexType_t* cscColOffsetsType, hipsparseIndexType_t* cscRowIndType,
    hipsparseIndexBase_t* idxBase, hipDataType* valueType);

/** As rocsparse_const_csc_get(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseConstCscGet(
    hipsparseConstSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** cscColOffsets, const void** cscRowInd, const void** cscValues,
    hipsparseIndexType_t* cscColOffsetsType, hipsparseIndexType_t* cscRowIndType,
    hipsparseIndexBase_t* idxBase, hipDataType* valueType);

/** Everything that a Blocked-ELL matrix was created with. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseBlockedEllGet(
    const hipsparseSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* ellBlockSize,
    int64_t* ellCols, void** ellColInd, void** ellValue, hipsparseIndexType_t* ellIdxType,
    hipsparseIndexBase_t* idxBase, hipDataType* valueType);

/** As hipsparseBlockedEllGet(), for any descriptor. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseConstBlockedEllGet(
    hipsparseConstSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* ellBlockSize,
    int64_t* ellCols, const void** ellColInd, const void** ellValue,
    hipsparseIndexType_t* ellIdxType, hipsparseIndexBase_t* idxBase, hipDataType* valueType);

/** As rocsparse_coo_set_pointers(). Without entries, all three arrays may be null. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCooSetPointers(
    hipsparseSpMatDescr_t spMatDescr, void* cooRowInd, void* cooColInd, void* cooValues);

/** As rocsparse_csr_set_pointers(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCsrSetPointers(
    hipsparseSpMatDescr_t spMatDescr, void* csrRowOffsets, void* csrColInd, void* csrValues);

/** As rocsparse_csc_set_pointers(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCscSetPointers(
    hipsparseSpMatDescr_t spMatDescr, void* cscColOffsets, void* cscRowInd, void* cscValues);

/** As rocsparse_bell_set_pointers(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseBlockedEllSetPointers(
    hipsparseSpMatDescr_t spMatDescr, void* ellColInd, void* ellValue);

/** As rocsparse_spmat_get_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatGetSize(
    hipsparseConstSpMatDescr_t spMatDescr, int64_t* rows, int64_t* cols, int64_t* nnz);

/** As rocsparse_spmat_get_format(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatGetFormat(
    hipsparseConstSpMatDescr_t spMatDescr, hipsparseFormat_t* format);

/** As rocsparse_spmat_get_index_base(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatGetIndexBase(
    hipsparseConstSpMatDescr_t spMatDescr, hipsparseIndexBase_t* idxBase);

/** As rocsparse_spmat_get_values(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatGetValues(
    hipsparseSpMatDescr_t spMatDescr, void** values);

/** As rocsparse_const_spmat_get_values(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseConstSpMatGetValues(
    hipsparseConstSpMatDescr_t spMatDescr, const void** values);

/** As rocsparse_spmat_set_values(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatSetValues(
    hipsparseSpMatDescr_t spMatDescr, void* values);

/** As rocsparse_spmat_get_strided_batch(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatGetStridedBatch(
    hipsparseConstSpMatDescr_t spMatDescr, int* batchCount);

/** As rocsparse_spmat_set_strided_batch(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatSetStridedBatch(
    hipsparseSpMatDescr_t spMatDescr, int batchCount);

/** As rocsparse_coo_set_strided_batch(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCooSetStridedBatch(
    hipsparseSpMatDescr_t spMatDescr, int batchCount, int64_t batchStride);

/** As rocsparse_csr_set_strided_batch(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCsrSetStridedBatch(
    hipsparseSpMatDescr_t spMatDescr, int batchCount, int64_t offsetsBatchStride,
    int64_t columnsValuesBatchStride);

/** As rukh_bsr_set_strided_batch(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseBsrSetStridedBatch(
    hipsparseSpMatDescr_t spMatDescr, int batchCount, int64_t offsetsBatchStride,
    int64_t columnsBatchStride, int64_t valuesBatchStride);

/** As rocsparse_spmat_get_attribute(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatGetAttribute(
    hipsparseConstSpMatDescr_t spMatDescr, hipsparseSpMatAttribute_t attribute, void* data,
    size_t dataSize);

/** As rocsparse_spmat_set_attribute(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMatSetAttribute(
    hipsparseSpMatDescr_t spMatDescr, hipsparseSpMatAttribute_t attribute, const void* data,
    size_t dataSize);

#ifdef __cplusplus
}
#endif

#endif
