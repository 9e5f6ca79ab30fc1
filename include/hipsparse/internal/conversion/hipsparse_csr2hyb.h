/* Generated from interface/conversion/csr2hyb.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_csr2hyb.h.
 */
#ifndef HIPSPARSE_CSR2HYB_H
#define HIPSPARSE_CSR2HYB_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_scsr2hyb(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2hyb(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const float* csrSortedValA, const int* csrSortedRowPtrA, const int* csrSortedColIndA,
    hipsparseHybMat_t hybA, int userEllWidth, hipsparseHybPartition_t partitionType);

/** hipsparseScsr2hyb() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2hyb(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const double* csrSortedValA, const int* csrSortedRowPtrA, const int* csrSortedColIndA,
    hipsparseHybMat_t hybA, int userEllWidth, hipsparseHybPartition_t partitionType);

/** hipsparseScsr2hyb() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2hyb(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const hipComplex* csrSortedValA, const int* csrSortedRowPtrA, const int* csrSortedColIndA,
    hipsparseHybMat_t hybA, int userEllWidth, hipsparseHybPartition_t partitionType);

/** hipsparseScsr2hyb() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2hyb(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const hipDoubleComplex* csrSortedValA, const int* csrSortedRowPtrA, const int* csrSortedColIndA,
    hipsparseHybMat_t hybA, int userEllWidth, hipsparseHybPartition_t partitionType);

/** As rocsparse_shyb2csr(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseShyb2csr(
    hipsparseHandle_t handle, const hipsparseMatDescr_t descrA, const hipsparseHybMat_t hybA,
    float* csrSortedValA, int* csrSortedRowPtrA, int* csrSortedColIndA);

/** hipsparseShyb2csr() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDhyb2csr(
    hipsparseHandle_t handle, const hipsparseMatDescr_t descrA, const hipsparseHybMat_t hybA,
    double* csrSortedValA, int* csrSortedRowPtrA, int* csrSortedColIndA);

/** hipsparseShyb2csr() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseChyb2csr(
    hipsparseHandle_t handle, const hipsparseMatDescr_t descrA, const hipsparseHybMat_t hybA,
    hipComplex* csrSortedValA, int* csrSortedRowPtrA, int* csrSortedColIndA);

/** hipsparseShyb2csr() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZhyb2csr(
    hipsparseHandle_t handle, const hipsparseMatDescr_t descrA, const hipsparseHybMat_t hybA,
    hipDoubleComplex* csrSortedValA, int* csrSortedRowPtrA, int* csrSortedColIndA);

#ifdef __cplusplus
}
#endif

#endif
