/**
 * @file
 * The types of the hipSPARSE interface.
 */
#ifndef HIPSPARSE_TYPES_H
#define HIPSPARSE_TYPES_H

#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>
#include <hip/library_types.h>
#include "../rocsparse/rocsparse-types.h"
#include "hipsparse-bfloat16.h"

/** @{ */
/** One of rocSPARSE's objects, which may be cast to its type. */
typedef void* hipsparseHandle_t;
typedef void* hipsparseMatDescr_t;
typedef void* hipsparseHybMat_t;
typedef void* hipsparseColorInfo_t;
typedef void* hipsparseSpVecDescr_t;
typedef void* hipsparseDnVecDescr_t;
typedef void* hipsparseSpMatDescr_t;
typedef void* hipsparseDnMatDescr_t;
typedef const void* hipsparseConstSpVecDescr_t;
typedef const void* hipsparseConstDnVecDescr_t;
typedef const void* hipsparseConstSpMatDescr_t;
typedef const void* hipsparseConstDnMatDescr_t;
/** @} */

/** @{ */
/** What the calls of one operation share. */
typedef struct bsrsv2Info* bsrsv2Info_t;
typedef struct bsrsm2Info* bsrsm2Info_t;
typedef struct bsrilu02Info* bsrilu02Info_t;
typedef struct bsric02Info* bsric02Info_t;
typedef struct csrsv2Info* csrsv2Info_t;
typedef struct csrsm2Info* csrsm2Info_t;
typedef struct csrilu02Info* csrilu02Info_t;
typedef struct csric02Info* csric02Info_t;
typedef struct csrgemm2Info* csrgemm2Info_t;
typedef struct pruneInfo* pruneInfo_t;
typedef struct csru2csrInfo* csru2csrInfo_t;
typedef struct hipsparseSpGEMMDescr* hipsparseSpGEMMDescr_t;
typedef struct hipsparseSpGEAMDescr* hipsparseSpGEAMDescr_t;
typedef struct hipsparseSpSVDescr* hipsparseSpSVDescr_t;
typedef struct hipsparseSpSMDescr* hipsparseSpSMDescr_t;
/** @} */

/** The outcome of a call; see ::rocsparse_status. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_STATUS_SUCCESS = 0,
    HIPSPARSE_STATUS_NOT_INITIALIZED = 1,
    HIPSPARSE_STATUS_ALLOC_FAILED = 2,
    HIPSPARSE_STATUS_INVALID_VALUE = 3,
    HIPSPARSE_STATUS_ARCH_MISMATCH = 4,
    HIPSPARSE_STATUS_MAPPING_ERROR = 5,
    HIPSPARSE_STATUS_EXECUTION_FAILED = 6,
    HIPSPARSE_STATUS_INTERNAL_ERROR = 7,
    HIPSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8,
    HIPSPARSE_STATUS_ZERO_PIVOT = 9,
    HIPSPARSE_STATUS_NOT_SUPPORTED = 10,
    HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES = 11
} hipsparseStatus_t;

/** As ::rocsparse_pointer_mode. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_POINTER_MODE_HOST = 0,
    HIPSPARSE_POINTER_MODE_DEVICE = 1
} hipsparsePointerMode_t;

/** As ::rocsparse_action. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_ACTION_SYMBOLIC = 0,
    HIPSPARSE_ACTION_NUMERIC = 1
} hipsparseAction_t;

/** As ::rocsparse_matrix_type. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_MATRIX_TYPE_GENERAL = 0,
    HIPSPARSE_MATRIX_TYPE_SYMMETRIC = 1,
    HIPSPARSE_MATRIX_TYPE_HERMITIAN = 2,
    HIPSPARSE_MATRIX_TYPE_TRIANGULAR = 3
} hipsparseMatrixType_t;

/** As ::rocsparse_fill_mode. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_FILL_MODE_LOWER = 0,
    HIPSPARSE_FILL_MODE_UPPER = 1
} hipsparseFillMode_t;

/** As ::rocsparse_diag_type. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_DIAG_TYPE_NON_UNIT = 0,
    HIPSPARSE_DIAG_TYPE_UNIT = 1
} hipsparseDiagType_t;

/** As ::rocsparse_index_base. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_INDEX_BASE_ZERO = 0,
    HIPSPARSE_INDEX_BASE_ONE = 1
} hipsparseIndexBase_t;

/** As ::rocsparse_operation. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_OPERATION_NON_TRANSPOSE = 0,
    HIPSPARSE_OPERATION_TRANSPOSE = 1,
    HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE = 2
} hipsparseOperation_t;

/** As ::rocsparse_hyb_partition. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_HYB_PARTITION_AUTO = 0,
    HIPSPARSE_HYB_PARTITION_USER = 1,
    HIPSPARSE_HYB_PARTITION_MAX = 2
} hipsparseHybPartition_t;

/** Accepted and ignored. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_SOLVE_POLICY_NO_LEVEL = 0,
    HIPSPARSE_SOLVE_POLICY_USE_LEVEL = 1
} hipsparseSolvePolicy_t;

/** The side of a product on which a matrix stands. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_SIDE_LEFT = 0,
    HIPSPARSE_SIDE_RIGHT = 1
} hipsparseSideMode_t;

/** As ::rocsparse_direction. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_DIRECTION_ROW = 0,
    HIPSPARSE_DIRECTION_COLUMN = 1
} hipsparseDirection_t;

/** For hipsparseCsr2cscEx2(). All give the same result. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_CSR2CSC_ALG_DEFAULT = 0,
    HIPSPARSE_CSR2CSC_ALG1 = 1,
    HIPSPARSE_CSR2CSC_ALG2 = 2
} hipsparseCsr2CscAlg_t;

/** As ::rocsparse_format. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_FORMAT_CSR = 1,
    HIPSPARSE_FORMAT_CSC = 2,
    HIPSPARSE_FORMAT_COO = 3,
    HIPSPARSE_FORMAT_COO_AOS = 4,
    HIPSPARSE_FORMAT_BLOCKED_ELL = 5,
    HIPSPARSE_FORMAT_SLICED_ELL = 6,
    HIPSPARSE_FORMAT_BSR = 7
} hipsparseFormat_t;

/** As ::rocsparse_order. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_ORDER_COLUMN = 1,
    HIPSPARSE_ORDER_COL = 1,
    HIPSPARSE_ORDER_ROW = 2
} hipsparseOrder_t;

/** As ::rocsparse_indextype. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_INDEX_16U = 1,
    HIPSPARSE_INDEX_32I = 2,
    HIPSPARSE_INDEX_64I = 3
} hipsparseIndexType_t;

/** For hipsparseSpMV(). */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_MV_ALG_DEFAULT = 0,
    HIPSPARSE_COOMV_ALG = 1,
    HIPSPARSE_CSRMV_ALG1 = 2,
    HIPSPARSE_CSRMV_ALG2 = 3,
    HIPSPARSE_SPMV_ALG_DEFAULT = 0,
    HIPSPARSE_SPMV_COO_ALG1 = 1,
    HIPSPARSE_SPMV_CSR_ALG1 = 2,
    HIPSPARSE_SPMV_CSR_ALG2 = 3,
    HIPSPARSE_SPMV_COO_ALG2 = 4,
    HIPSPARSE_SPMV_SELL_ALG1 = 5,
    HIPSPARSE_SPMV_BSR_ALG1 = 6,
    HIPSPARSE_SPMV_CSR_ALG3 = 7
} hipsparseSpMVAlg_t;

/** For hipsparseSpMM(). */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_MM_ALG_DEFAULT = 0,
    HIPSPARSE_COOMM_ALG1 = 1,
    HIPSPARSE_COOMM_ALG2 = 2,
    HIPSPARSE_COOMM_ALG3 = 3,
    HIPSPARSE_CSRMM_ALG1 = 4,
    HIPSPARSE_SPMM_ALG_DEFAULT = 0,
    HIPSPARSE_SPMM_COO_ALG1 = 1,
    HIPSPARSE_SPMM_COO_ALG2 = 2,
    HIPSPARSE_SPMM_COO_ALG3 = 3,
    HIPSPARSE_SPMM_COO_ALG4 = 5,
    HIPSPARSE_SPMM_CSR_ALG1 = 4,
    HIPSPARSE_SPMM_CSR_ALG2 = 6,
    HIPSPARSE_SPMM_CSR_ALG3 = 12,
    HIPSPARSE_SPMM_BLOCKED_ELL_ALG1 = 13,
    HIPSPARSE_SPMM_BSR_ALG1 = 14
} hipsparseSpMMAlg_t;

/** For hipsparseSparseToDense(). */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_SPARSETODENSE_ALG_DEFAULT = 0
} hipsparseSparseToDenseAlg_t;

/** For hipsparseDenseToSparse_convert(). */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT = 0
} hipsparseDenseToSparseAlg_t;

/** For hipsparseSDDMM(). */
typedef enum ROCSPARSE_ENUM_BASE { HIPSPARSE_SDDMM_ALG_DEFAULT = 0 } hipsparseSDDMMAlg_t;

/** For hipsparseSpSV_solve(). */
typedef enum ROCSPARSE_ENUM_BASE { HIPSPARSE_SPSV_ALG_DEFAULT = 0 } hipsparseSpSVAlg_t;

/** For hipsparseSpSM_solve(). */
typedef enum ROCSPARSE_ENUM_BASE { HIPSPARSE_SPSM_ALG_DEFAULT = 0 } hipsparseSpSMAlg_t;

/** As ::rocsparse_spmat_attribute. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_SPMAT_FILL_MODE = 0,
    HIPSPARSE_SPMAT_DIAG_TYPE = 1
} hipsparseSpMatAttribute_t;

/** For hipsparseSpGEMM_compute(). */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_SPGEMM_DEFAULT = 0,
    HIPSPARSE_SPGEMM_CSR_ALG_DETERMINISTIC = 1,
    HIPSPARSE_SPGEMM_CSR_ALG_NONDETERMINISTIC = 2,
    HIPSPARSE_SPGEMM_ALG1 = 3,
    HIPSPARSE_SPGEMM_ALG2 = 4,
    HIPSPARSE_SPGEMM_ALG3 = 5
} hipsparseSpGEMMAlg_t;

/** For hipsparseSpGEAM(). Both give the same result. */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_SPGEAM_ALG_DEFAULT = 0,
    HIPSPARSE_SPGEAM_ALG1 = 1
} hipsparseSpGEAMAlg_t;

/** For hipsparseSpSV_updateMatrix(). */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_SPSV_UPDATE_GENERAL = 0,
    HIPSPARSE_SPSV_UPDATE_DIAGONAL = 1
} hipsparseSpSVUpdate_t;

/** For hipsparseSpSM_updateMatrix(). */
typedef enum ROCSPARSE_ENUM_BASE {
    HIPSPARSE_SPSM_UPDATE_GENERAL = 0,
    HIPSPARSE_SPSM_UPDATE_DIAGONAL = 1
} hipsparseSpSMUpdate_t;

#endif
