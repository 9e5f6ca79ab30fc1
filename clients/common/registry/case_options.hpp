#pragma once

#include <optional>
#include <string>

#include "matrices/matrix_source.hpp"
#include "rukh/rukh.h"

namespace rukh::client {

struct IndexTypes {
    rocsparse_indextype offset = rocsparse_indextype_i32;
    rocsparse_indextype index = rocsparse_indextype_i32;
};

/// The bench's flags that describe a problem, with upstream's defaults.
struct CaseOptions {
    std::string function = "axpyi";
    rocsparse_datatype type = rocsparse_datatype_f32_r;
    IndexTypes index_types;
    int64_t m = 128;
    int64_t n = 128;
    int64_t k = 128;
    int64_t nnz = 32;
    double alpha = 1;
    double beta = 0;
    rocsparse_operation op_a = rocsparse_operation_none;
    rocsparse_operation op_b = rocsparse_operation_none;
    rukh_op op = rukh_op_add;
    rukh_reduce reduce = rukh_reduce_sum;
    rukh_score score = rukh_score_dot;
    double dropout = 0;
    int64_t heads = 1;
    int scalar = 0;
    int bias = 0;
    int base_a = 0;
    int base_c = 0;
    int storage = 0;
    int64_t expected_calls = 1;
    int constant_values = 0;
    rocsparse_format format = rocsparse_format_coo;
    rocsparse_format format_b = rocsparse_format_coo;
    rocsparse_order order = rocsparse_order_column;
    rocsparse_order order_b = rocsparse_order_column;
    rocsparse_order order_c = rocsparse_order_column;
    int64_t block_dim = 2;
    int64_t row_block_dim = 2;  ///< These two are for general BSR.
    int64_t col_block_dim = 2;
    int64_t row_block_dim_b = 2;  ///< These two are for the target of gebsr2gebsr.
    int64_t col_block_dim_b = 2;
    int64_t slice_size = 32;
    rocsparse_hyb_partition partition = rocsparse_hyb_partition_auto;
    int64_t ell_width = 0;
    int is_symbolic = 0;
    double threshold = 1;
    double percentage = 0;
    int64_t expand = 1;
    rocsparse_direction direction = rocsparse_direction_row;
    rocsparse_matrix_type matrix_type = rocsparse_matrix_type_general;
    rocsparse_fill_mode uplo = rocsparse_fill_mode_lower;
    rocsparse_diag_type diag = rocsparse_diag_type_non_unit;
    rocsparse_sddmm_alg sddmm_alg = rocsparse_sddmm_alg_default;
    rocsparse_spmm_alg spmm_alg = rocsparse_spmm_alg_default;
    rocsparse_spmv_alg spmv_alg = rocsparse_spmv_alg_default;
    rocsparse_gtsv_interleaved_alg gtsv_interleaved_alg = rocsparse_gtsv_interleaved_alg_default;
    rocsparse_itilu0_alg itilu0_alg = rocsparse_itilu0_alg_default;
    int sweeps = 5;
    std::optional<int> free_sweeps;
    std::optional<int> batch_count;
    std::optional<int> batch_count_a;
    std::optional<int> batch_count_b;
    std::optional<int> batch_count_c;
    MatrixSource source;
    bool is_typed = false;  ///< The routine on bare arrays takes the place of the generic call.
    int verify = 0;         ///< The reference needs memory too.
};

}  // namespace rukh::client
