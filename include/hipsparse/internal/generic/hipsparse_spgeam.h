/* Generated from interface/generic/spgeam.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The sum of two sorted CSR matrices, as in rocsparse_spgeam(). The buffer is not used.
 */
#ifndef HIPSPARSE_SPGEAM_H
#define HIPSPARSE_SPGEAM_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Creates what remembers the count. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpGEAM_createDescr(hipsparseSpGEAMDescr_t* descr);

/** Frees it. Null is allowed. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpGEAM_destroyDescr(hipsparseSpGEAMDescr_t descr);

/** Gives a few bytes, so that the buffer is not null. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpGEAM_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, const void* beta, hipsparseConstSpMatDescr_t matB,
    hipsparseSpMatDescr_t matC, hipDataType computeType, hipsparseSpGEAMAlg_t alg,
    hipsparseSpGEAMDescr_t spgeamDescr, size_t* bufferSize);

/** Fills the offsets of C and sets its nnz. Then allocate, and set the pointers of C. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpGEAM_nnz(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, const void* beta, hipsparseConstSpMatDescr_t matB,
    hipsparseSpMatDescr_t matC, hipDataType computeType, hipsparseSpGEAMAlg_t alg,
    hipsparseSpGEAMDescr_t spgeamDescr, void* externalBuffer);

/**
 * Fills the sorted columns and the values of C. Without hipsparseSpGEAM_nnz() it counts first, and
 * a C with another number of entries is `INVALID_VALUE`.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpGEAM(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, const void* beta, hipsparseConstSpMatDescr_t matB,
    hipsparseSpMatDescr_t matC, hipDataType computeType, hipsparseSpGEAMAlg_t alg,
    hipsparseSpGEAMDescr_t spgeamDescr, void* externalBuffer);

#ifdef __cplusplus
}
#endif

#endif
