/* Generated from interface/precond/gtsv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_gtsv.h.
 */
#ifndef HIPSPARSE_GTSV_H
#define HIPSPARSE_GTSV_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_sgtsv_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgtsv2_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const float* dl, const float* d, const float* du,
    const float* B, int ldb, size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgtsv2_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const double* dl, const double* d, const double* du,
    const double* B, int ldb, size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2_bufferSizeExt() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgtsv2_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const hipComplex* dl, const hipComplex* d,
    const hipComplex* du, const hipComplex* B, int ldb, size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2_bufferSizeExt() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgtsv2_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const hipDoubleComplex* dl, const hipDoubleComplex* d,
    const hipDoubleComplex* du, const hipDoubleComplex* B, int ldb, size_t* pBufferSizeInBytes);

/** As rocsparse_sgtsv(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgtsv2(
    hipsparseHandle_t handle, int m, int n, const float* dl, const float* d, const float* du,
    float* B, int ldb, void* pBuffer);

/** hipsparseSgtsv2() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgtsv2(
    hipsparseHandle_t handle, int m, int n, const double* dl, const double* d, const double* du,
    double* B, int ldb, void* pBuffer);

/** hipsparseSgtsv2() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgtsv2(
    hipsparseHandle_t handle, int m, int n, const hipComplex* dl, const hipComplex* d,
    const hipComplex* du, hipComplex* B, int ldb, void* pBuffer);

/** hipsparseSgtsv2() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgtsv2(
    hipsparseHandle_t handle, int m, int n, const hipDoubleComplex* dl, const hipDoubleComplex* d,
    const hipDoubleComplex* du, hipDoubleComplex* B, int ldb, void* pBuffer);

/** As rocsparse_sgtsv_no_pivot_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgtsv2_nopivot_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const float* dl, const float* d, const float* du,
    const float* B, int ldb, size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2_nopivot_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgtsv2_nopivot_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const double* dl, const double* d, const double* du,
    const double* B, int ldb, size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2_nopivot_bufferSizeExt() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgtsv2_nopivot_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const hipComplex* dl, const hipComplex* d,
    const hipComplex* du, const hipComplex* B, int ldb, size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2_nopivot_bufferSizeExt() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgtsv2_nopivot_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const hipDoubleComplex* dl, const hipDoubleComplex* d,
    const hipDoubleComplex* du, const hipDoubleComplex* B, int ldb, size_t* pBufferSizeInBytes);

/** As rocsparse_sgtsv_no_pivot(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgtsv2_nopivot(
    hipsparseHandle_t handle, int m, int n, const float* dl, const float* d, const float* du,
    float* B, int ldb, void* pBuffer);

/** hipsparseSgtsv2_nopivot() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgtsv2_nopivot(
    hipsparseHandle_t handle, int m, int n, const double* dl, const double* d, const double* du,
    double* B, int ldb, void* pBuffer);

/** hipsparseSgtsv2_nopivot() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgtsv2_nopivot(
    hipsparseHandle_t handle, int m, int n, const hipComplex* dl, const hipComplex* d,
    const hipComplex* du, hipComplex* B, int ldb, void* pBuffer);

/** hipsparseSgtsv2_nopivot() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgtsv2_nopivot(
    hipsparseHandle_t handle, int m, int n, const hipDoubleComplex* dl, const hipDoubleComplex* d,
    const hipDoubleComplex* du, hipDoubleComplex* B, int ldb, void* pBuffer);

/** As rocsparse_sgtsv_no_pivot_strided_batch_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgtsv2StridedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int m, const float* dl, const float* d, const float* du,
    const float* x, int batchCount, int batchStride, size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2StridedBatch_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgtsv2StridedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int m, const double* dl, const double* d, const double* du,
    const double* x, int batchCount, int batchStride, size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2StridedBatch_bufferSizeExt() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgtsv2StridedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int m, const hipComplex* dl, const hipComplex* d,
    const hipComplex* du, const hipComplex* x, int batchCount, int batchStride,
    size_t* pBufferSizeInBytes);

/** hipsparseSgtsv2StridedBatch_bufferSizeExt() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgtsv2StridedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int m, const hipDoubleComplex* dl, const hipDoubleComplex* d,
    const hipDoubleComplex* du, const hipDoubleComplex* x, int batchCount, int batchStride,
    size_t* pBufferSizeInBytes);

/** As rocsparse_sgtsv_no_pivot_strided_batch(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgtsv2StridedBatch(
    hipsparseHandle_t handle, int m, const float* dl, const float* d, const float* du, float* x,
    int batchCount, int batchStride, void* pBuffer);

/** hipsparseSgtsv2StridedBatch() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgtsv2StridedBatch(
    hipsparseHandle_t handle, int m, const double* dl, const double* d, const double* du, double* x,
    int batchCount, int batchStride, void* pBuffer);

/** hipsparseSgtsv2StridedBatch() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgtsv2StridedBatch(
    hipsparseHandle_t handle, int m, const hipComplex* dl, const hipComplex* d,
    const hipComplex* du, hipComplex* x, int batchCount, int batchStride, void* pBuffer);

/** hipsparseSgtsv2StridedBatch() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgtsv2StridedBatch(
    hipsparseHandle_t handle, int m, const hipDoubleComplex* dl, const hipDoubleComplex* d,
    const hipDoubleComplex* du, hipDoubleComplex* x, int batchCount, int batchStride,
    void* pBuffer);

/** As rocsparse_sgtsv_interleaved_batch_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgtsvInterleavedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int algo, int m, const float* dl, const float* d, const float* du,
    const float* x, int batchCount, size_t* pBufferSizeInBytes);

/** hipsparseSgtsvInterleavedBatch_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgtsvInterleavedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int algo, int m, const double* dl, const double* d, const double* du,
    const double* x, int batchCount, size_t* pBufferSizeInBytes);

/** hipsparseSgtsvInterleavedBatch_bufferSizeExt() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgtsvInterleavedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int algo, int m, const hipComplex* dl, const hipComplex* d,
    const hipComplex* du, const hipComplex* x, int batchCount, size_t* pBufferSizeInBytes);

/** hipsparseSgtsvInterleavedBatch_bufferSizeExt() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgtsvInterleavedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int algo, int m, const hipDoubleComplex* dl,
    const hipDoubleComplex* d, const hipDoubleComplex* du, const hipDoubleComplex* x,
    int batchCount, size_t* pBufferSizeInBytes);

/**
 * As rocsparse_sgtsv_interleaved_batch() with the stride `batchCount`. `algo` is a
 * ::rocsparse_gtsv_interleaved_alg.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgtsvInterleavedBatch(
    hipsparseHandle_t handle, int algo, int m, float* dl, float* d, float* du, float* x,
    int batchCount, void* pBuffer);

/** hipsparseSgtsvInterleavedBatch() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgtsvInterleavedBatch(
    hipsparseHandle_t handle, int algo, int m, double* dl, double* d, double* du, double* x,
    int batchCount, void* pBuffer);

/** hipsparseSgtsvInterleavedBatch() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgtsvInterleavedBatch(
    hipsparseHandle_t handle, int algo, int m, hipComplex* dl, hipComplex* d, hipComplex* du,
    hipComplex* x, int batchCount, void* pBuffer);

/** hipsparseSgtsvInterleavedBatch() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgtsvInterleavedBatch(
    hipsparseHandle_t handle, int algo, int m, hipDoubleComplex* dl, hipDoubleComplex* d,
    hipDoubleComplex* du, hipDoubleComplex* x, int batchCount, void* pBuffer);

/** As rocsparse_sgpsv_interleaved_batch_buffer_size(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgpsvInterleavedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int algo, int m, const float* ds, const float* dl, const float* d,
    const float* du, const float* dw, const float* x, int batchCount, size_t* pBufferSizeInBytes);

/** hipsparseSgpsvInterleavedBatch_bufferSizeExt() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgpsvInterleavedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int algo, int m, const double* ds, const double* dl, const double* d,
    const double* du, const double* dw, const double* x, int batchCount,
    size_t* pBufferSizeInBytes);

/** hipsparseSgpsvInterleavedBatch_bufferSizeExt() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgpsvInterleavedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int algo, int m, const hipComplex* ds, const hipComplex* dl,
    const hipComplex* d, const hipComplex* du, const hipComplex* dw, const hipComplex* x,
    int batchCount, size_t* pBufferSizeInBytes);

/** hipsparseSgpsvInterleavedBatch_bufferSizeExt() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgpsvInterleavedBatch_bufferSizeExt(
    hipsparseHandle_t handle, int algo, int m, const hipDoubleComplex* ds,
    const hipDoubleComplex* dl, const hipDoubleComplex* d, const hipDoubleComplex* du,
    const hipDoubleComplex* dw, const hipDoubleComplex* x, int batchCount,
    size_t* pBufferSizeInBytes);

/** As rocsparse_sgpsv_interleaved_batch() with the stride `batchCount`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgpsvInterleavedBatch(
    hipsparseHandle_t handle, int algo, int m, float* ds, float* dl, float* d, float* du, float* dw,
    float* x, int batchCount, void* pBuffer);

/** hipsparseSgpsvInterleavedBatch() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgpsvInterleavedBatch(
    hipsparseHandle_t handle, int algo, int m, double* ds, double* dl, double* d, double* du,
    double* dw, double* x, int batchCount, void* pBuffer);

/** hipsparseSgpsvInterleavedBatch() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgpsvInterleavedBatch(
    hipsparseHandle_t handle, int algo, int m, hipComplex* ds, hipComplex* dl, hipComplex* d,
    hipComplex* du, hipComplex* dw, hipComplex* x, int batchCount, void* pBuffer);

/** hipsparseSgpsvInterleavedBatch() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgpsvInterleavedBatch(
    hipsparseHandle_t handle, int algo, int m, hipDoubleComplex* ds, hipDoubleComplex* dl,
    hipDoubleComplex* d, hipDoubleComplex* du, hipDoubleComplex* dw, hipDoubleComplex* x,
    int batchCount, void* pBuffer);

#ifdef __cplusplus
}
#endif

#endif
