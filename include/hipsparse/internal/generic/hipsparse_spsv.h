/* Generated from interface/generic/spsv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Triangular solves. The analysis stays on the descriptor of the matrix.
 */
#ifndef HIPSPARSE_SPSV_H
#define HIPSPARSE_SPSV_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Creates what remembers the analysis. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSV_createDescr(hipsparseSpSVDescr_t* descr);

/** Frees it. Null is allowed. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSV_destroyDescr(hipsparseSpSVDescr_t descr);

/** The first stage of rocsparse_spsv(). The size is never 0. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSV_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t opA, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnVecDescr_t x, const hipsparseDnVecDescr_t y,
    hipDataType computeType, hipsparseSpSVAlg_t alg, hipsparseSpSVDescr_t spsvDescr,
    size_t* pBufferSizeInBytes);

/** The preprocess stage. The buffer is required, but is not used. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSV_analysis(
    hipsparseHandle_t handle, hipsparseOperation_t opA, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnVecDescr_t x, const hipsparseDnVecDescr_t y,
    hipDataType computeType, hipsparseSpSVAlg_t alg, hipsparseSpSVDescr_t spsvDescr,
    void* externalBuffer);

/** The compute stage. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSV_solve(
    hipsparseHandle_t handle, hipsparseOperation_t opA, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnVecDescr_t x, const hipsparseDnVecDescr_t y,
    hipDataType computeType, hipsparseSpSVAlg_t alg, hipsparseSpSVDescr_t spsvDescr);

/**
 * cuSPARSE's call that gives the solves of an analysis other values, until the next analysis.
 *
 * `newValues` has all values of the matrix, or for `UPDATE_DIAGONAL` one for each row, which goes
 * to the row's stored diagonal. The descriptor keeps a copy, and the matrix's own array is left
 * alone. While only the diagonal has been updated, each solve copies the other values from that
 * array. The first update of an analysis allocates, and cannot be captured.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSV_updateMatrix(
    hipsparseHandle_t handle, hipsparseSpSVDescr_t spsvDescr, void* newValues,
    hipsparseSpSVUpdate_t updatePart);

/** Creates what remembers the analysis. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSM_createDescr(hipsparseSpSMDescr_t* descr);

/** Frees it. Null is allowed. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSM_destroyDescr(hipsparseSpSMDescr_t descr);

/** The first stage of rocsparse_spsm(). The size is never 0. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSM_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnMatDescr_t matB,
    const hipsparseDnMatDescr_t matC, hipDataType computeType, hipsparseSpSMAlg_t alg,
    hipsparseSpSMDescr_t spsmDescr, size_t* pBufferSizeInBytes);

/** The preprocess stage. The buffer is required, but is not used. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSM_analysis(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnMatDescr_t matB,
    const hipsparseDnMatDescr_t matC, hipDataType computeType, hipsparseSpSMAlg_t alg,
    hipsparseSpSMDescr_t spsmDescr, void* externalBuffer);

/** The compute stage. `externalBuffer` is ignored, and may be left out as in cuSPARSE. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSM_solve(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnMatDescr_t matB,
    const hipsparseDnMatDescr_t matC, hipDataType computeType, hipsparseSpSMAlg_t alg,
    hipsparseSpSMDescr_t spsmDescr, void* externalBuffer);

/** As hipsparseSpSM_solve(), without the buffer. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSM_solve_ex(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnMatDescr_t matB,
    const hipsparseDnMatDescr_t matC, hipDataType computeType, hipsparseSpSMAlg_t alg,
    hipsparseSpSMDescr_t spsmDescr);

/** As hipsparseSpSV_updateMatrix(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpSM_updateMatrix(
    hipsparseHandle_t handle, hipsparseSpSMDescr_t spsmDescr, void* newValues,
    hipsparseSpSMUpdate_t updatePart);

#ifdef __cplusplus
}
#endif

#endif
