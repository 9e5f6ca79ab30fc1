/* Generated from interface/reordering/csrcolor.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * hipSPARSE's forms of the calls in rocsparse_csrcolor.h.
 */
#ifndef HIPSPARSE_CSRCOLOR_H
#define HIPSPARSE_CSRCOLOR_H

#include "../../hipsparse-export.h"
#include "../../hipsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** As rocsparse_scsrcolor(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsrcolor(
    hipsparseHandle_t handle, int m, int nnz, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA,
    const float* fractionToColor, int* ncolors, int* coloring, int* reordering,
    hipsparseColorInfo_t info);

/** hipsparseScsrcolor() for `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsrcolor(
    hipsparseHandle_t handle, int m, int nnz, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA,
    const double* fractionToColor, int* ncolors, int* coloring, int* reordering,
    hipsparseColorInfo_t info);

/** hipsparseScsrcolor() for complex `float`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsrcolor(
    hipsparseHandle_t handle, int m, int nnz, const hipsparseMatDescr_t descrA,
    const hipComplex* csrValA, const int* csrRowPtrA, const int* csrColIndA,
    const float* fractionToColor, int* ncolors, int* coloring, int* reordering,
    hipsparseColorInfo_t info);

/** hipsparseScsrcolor() for complex `double`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsrcolor(
    hipsparseHandle_t handle, int m, int nnz, const hipsparseMatDescr_t descrA,
    const hipDoubleComplex* csrValA, const int* csrRowPtrA, const int* csrColIndA,
    const double* fractionToColor, int* ncolors, int* coloring, int* reordering,
    hipsparseColorInfo_t info);

#ifdef __cplusplus
}
#endif

#endif
