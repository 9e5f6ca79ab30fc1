#include "compat/hipsparse/enums.hpp"

#include <algorithm>

namespace rukh::hipsparse {

int Enumeration::to_roc(int hip) const {
    const auto found = std::find_if(values.begin(), values.end(),
                                    [&](Counterparts each) { return each.hip == hip; });
    if (found == values.end()) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, std::to_string(hip) + " is not a " + name};
    }
    if (found->roc == kNoCounterpart) {
        throw Refusal{HIPSPARSE_STATUS_NOT_SUPPORTED,
                      std::string("the ") + name + " " + std::to_string(hip) + " is not supported"};
    }
    return found->roc;
}

int Enumeration::to_hip(int roc) const {
    const auto found = std::find_if(values.begin(), values.end(),
                                    [&](Counterparts each) { return each.roc == roc; });
    if (found == values.end()) {
        throw Refusal{HIPSPARSE_STATUS_NOT_SUPPORTED,
                      "rocSPARSE's value " + std::to_string(roc) + " has no " + name};
    }
    return found->hip;
}

Enumeration enumeration_of(hipDataType /*unused*/) {
    // A number stands where HIP 5 lacks the name.
    static constexpr Counterparts values[]{
        {HIP_R_32F, rocsparse_datatype_f32_r},
        {HIP_R_64F, rocsparse_datatype_f64_r},
        {HIP_C_32F, rocsparse_datatype_f32_c},
        {HIP_C_64F, rocsparse_datatype_f64_c},
        {HIP_R_16F, rocsparse_datatype_f16_r},
        {14, rocsparse_datatype_bf16_r},  // HIP_R_16BF
        {3, rocsparse_datatype_i8_r},     // HIP_R_8I
        {8, rocsparse_datatype_u8_r},     // HIP_R_8U
        {10, rocsparse_datatype_i32_r},   // HIP_R_32I
        {12, rocsparse_datatype_u32_r},   // HIP_R_32U
        {HIP_C_16F, kNoCounterpart},
        {15, kNoCounterpart},  // HIP_C_16BF
        {7, kNoCounterpart},   // HIP_C_8I
        {9, kNoCounterpart},   // HIP_C_8U
        {11, kNoCounterpart},  // HIP_C_32I
        {13, kNoCounterpart},  // HIP_C_32U
    };
    return {"hipDataType", values};
}

Enumeration enumeration_of(hipsparseOperation_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_OPERATION_NON_TRANSPOSE, rocsparse_operation_none},
        {HIPSPARSE_OPERATION_TRANSPOSE, rocsparse_operation_transpose},
        {HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE, rocsparse_operation_conjugate_transpose},
    };
    return {"hipsparseOperation_t", values};
}

Enumeration enumeration_of(hipsparseOrder_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_ORDER_COL, rocsparse_order_column},
        {HIPSPARSE_ORDER_ROW, rocsparse_order_row},
    };
    return {"hipsparseOrder_t", values};
}

Enumeration enumeration_of(hipsparseFormat_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_FORMAT_CSR, rocsparse_format_csr},
        {HIPSPARSE_FORMAT_CSC, rocsparse_format_csc},
        {HIPSPARSE_FORMAT_COO, rocsparse_format_coo},
        {HIPSPARSE_FORMAT_COO_AOS, rocsparse_format_coo_aos},
        {HIPSPARSE_FORMAT_BLOCKED_ELL, rocsparse_format_bell},
        {HIPSPARSE_FORMAT_SLICED_ELL, rocsparse_format_sell},
        {HIPSPARSE_FORMAT_BSR, rocsparse_format_bsr},
    };
    return {"hipsparseFormat_t", values};
}

Enumeration enumeration_of(hipsparseSpMatAttribute_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_SPMAT_FILL_MODE, rocsparse_spmat_fill_mode},
        {HIPSPARSE_SPMAT_DIAG_TYPE, rocsparse_spmat_diag_type},
    };
    return {"hipsparseSpMatAttribute_t", values};
}

Enumeration enumeration_of(hipsparseSpMVAlg_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_SPMV_ALG_DEFAULT, rocsparse_spmv_alg_default},
        {HIPSPARSE_SPMV_COO_ALG1, rocsparse_spmv_alg_coo},
        {HIPSPARSE_SPMV_COO_ALG2, rocsparse_spmv_alg_coo},
        {HIPSPARSE_SPMV_CSR_ALG1, rocsparse_spmv_alg_csr_adaptive},
        {HIPSPARSE_SPMV_CSR_ALG2, rocsparse_spmv_alg_csr_stream},
        {HIPSPARSE_SPMV_CSR_ALG3, rocsparse_spmv_alg_csr_nnzsplit},
        {HIPSPARSE_SPMV_SELL_ALG1, rocsparse_spmv_alg_sell},
        {HIPSPARSE_SPMV_BSR_ALG1, rocsparse_spmv_alg_bsr},
    };
    return {"hipsparseSpMVAlg_t", values};
}

Enumeration enumeration_of(hipsparseSpMMAlg_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_SPMM_ALG_DEFAULT, rocsparse_spmm_alg_default},
        {HIPSPARSE_SPMM_COO_ALG1, rocsparse_spmm_alg_coo_atomic},
        {HIPSPARSE_SPMM_COO_ALG2, rocsparse_spmm_alg_coo_segmented},
        {HIPSPARSE_SPMM_COO_ALG3, rocsparse_spmm_alg_coo_segmented_atomic},
        {HIPSPARSE_SPMM_COO_ALG4, rocsparse_spmm_alg_coo_segmented_atomic},
        {HIPSPARSE_SPMM_CSR_ALG1, rocsparse_spmm_alg_csr_row_split},
        {HIPSPARSE_SPMM_CSR_ALG2, rocsparse_spmm_alg_csr},
        {HIPSPARSE_SPMM_CSR_ALG3, rocsparse_spmm_alg_csr},
        {HIPSPARSE_SPMM_BLOCKED_ELL_ALG1, rocsparse_spmm_alg_bell},
        {HIPSPARSE_SPMM_BSR_ALG1, rocsparse_spmm_alg_bsr},
    };
    return {"hipsparseSpMMAlg_t", values};
}

Enumeration enumeration_of(hipsparseSDDMMAlg_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_SDDMM_ALG_DEFAULT, rocsparse_sddmm_alg_default},
    };
    return {"hipsparseSDDMMAlg_t", values};
}

Enumeration enumeration_of(hipsparseSpGEMMAlg_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_SPGEMM_DEFAULT, rocsparse_spgemm_alg_default},
        {HIPSPARSE_SPGEMM_CSR_ALG_DETERMINISTIC, rocsparse_spgemm_alg_default},
        {HIPSPARSE_SPGEMM_CSR_ALG_NONDETERMINISTIC, rocsparse_spgemm_alg_default},
        {HIPSPARSE_SPGEMM_ALG1, rocsparse_spgemm_alg_default},
        {HIPSPARSE_SPGEMM_ALG2, rocsparse_spgemm_alg_default},
        {HIPSPARSE_SPGEMM_ALG3, rocsparse_spgemm_alg_default},
    };
    return {"hipsparseSpGEMMAlg_t", values};
}

Enumeration enumeration_of(hipsparseSpGEAMAlg_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_SPGEAM_ALG_DEFAULT, rocsparse_spgeam_alg_default},
        {HIPSPARSE_SPGEAM_ALG1, rocsparse_spgeam_alg_default},
    };
    return {"hipsparseSpGEAMAlg_t", values};
}

Enumeration enumeration_of(hipsparseCsr2CscAlg_t /*unused*/) {
    static constexpr Counterparts values[]{
        {HIPSPARSE_CSR2CSC_ALG_DEFAULT, rocsparse_sparse_to_sparse_alg_default},
        {HIPSPARSE_CSR2CSC_ALG1, rocsparse_sparse_to_sparse_alg_default},
        {HIPSPARSE_CSR2CSC_ALG2, rocsparse_sparse_to_sparse_alg_default},
    };
    return {"hipsparseCsr2CscAlg_t", values};
}

}  // namespace rukh::hipsparse
