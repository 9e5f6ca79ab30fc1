/**
 * @file
 * The opaque types and the enumerations.
 */
#ifndef ROCSPARSE_TYPES_H
#define ROCSPARSE_TYPES_H

#include <stddef.h>
#include <stdint.h>
#include "rocsparse-complex-types.h"
#include "rocsparse_bfloat16.h"

#ifdef __cplusplus
#define ROCSPARSE_ENUM_BASE : int
#else
/** In C++ a fixed underlying type, so that any int may be passed, as in C, and is refused. */
#define ROCSPARSE_ENUM_BASE
#endif

#ifndef RUKH_HIP_STREAM_DECLARED
/** @cond */
#define RUKH_HIP_STREAM_DECLARED
/** @endcond */
/** HIP's stream type, declared here so that no HIP header is needed. */
typedef struct ihipStream_t* hipStream_t;
#endif

/** The index and size type of the typed routines. */
typedef int32_t rocsparse_int;

/** A back end, a stream and settings. One thread at a time may use a handle. */
typedef struct _rocsparse_handle* rocsparse_handle;

/** Matrix properties for the typed routines. */
typedef struct _rocsparse_mat_descr* rocsparse_mat_descr;

/** A matrix in the hybrid ELL and COO format. */
typedef struct _rocsparse_hyb_mat* rocsparse_hyb_mat;

/** What the typed routines keep from an analysis. */
typedef struct _rocsparse_mat_info* rocsparse_mat_info;

/** A sparse vector. */
typedef struct _rocsparse_spvec_descr* rocsparse_spvec_descr;

/** A read-only rocsparse_spvec_descr. */
typedef const struct _rocsparse_spvec_descr* rocsparse_const_spvec_descr;

/** A sparse matrix, or a batch of them. */
typedef struct _rocsparse_spmat_descr* rocsparse_spmat_descr;

/** A read-only rocsparse_spmat_descr. */
typedef const struct _rocsparse_spmat_descr* rocsparse_const_spmat_descr;

/** A dense vector. */
typedef struct _rocsparse_dnvec_descr* rocsparse_dnvec_descr;

/** A read-only rocsparse_dnvec_descr. */
typedef const struct _rocsparse_dnvec_descr* rocsparse_const_dnvec_descr;

/** A dense matrix, or a batch of them. */
typedef struct _rocsparse_dnmat_descr* rocsparse_dnmat_descr;

/** A read-only rocsparse_dnmat_descr. */
typedef const struct _rocsparse_dnmat_descr* rocsparse_const_dnmat_descr;

/** An object that holds nothing, and that no routine takes. */
typedef struct _rocsparse_color_info* rocsparse_color_info;

/** The state of a conversion between sparse formats. */
typedef struct _rocsparse_sparse_to_sparse_descr* rocsparse_sparse_to_sparse_descr;

/** The state of an extraction. */
typedef struct _rocsparse_extract_descr* rocsparse_extract_descr;

/** Why a call failed. */
typedef struct _rocsparse_error* rocsparse_error;

/** The inputs and the analysis of rocsparse_v2_spmv(). */
typedef struct _rocsparse_spmv_descr* rocsparse_spmv_descr;

/** The inputs and the analysis of rocsparse_spgeam(). */
typedef struct _rocsparse_spgeam_descr* rocsparse_spgeam_descr;

/** The inputs and the analysis of rocsparse_sptrsv(). */
typedef struct _rocsparse_sptrsv_descr* rocsparse_sptrsv_descr;

/** The inputs and the analysis of rocsparse_sptrsm(). */
typedef struct _rocsparse_sptrsm_descr* rocsparse_sptrsm_descr;

/** The inputs and the analysis of rocsparse_spilu0(). */
typedef struct _rocsparse_spilu0_descr* rocsparse_spilu0_descr;

/** The inputs and the analysis of rocsparse_spic0(). */
typedef struct _rocsparse_spic0_descr* rocsparse_spic0_descr;

/** The inputs and the analysis of rocsparse_spildlt0(). */
typedef struct _rocsparse_spildlt0_descr* rocsparse_spildlt0_descr;

/** What is done to an operand before it is used. */
typedef enum rocsparse_operation_ ROCSPARSE_ENUM_BASE {
    rocsparse_operation_none = 111,
    rocsparse_operation_transpose = 112,
    rocsparse_operation_conjugate_transpose = 113
} rocsparse_operation;

/** The number of the first row or column. */
typedef enum rocsparse_index_base_ ROCSPARSE_ENUM_BASE {
    rocsparse_index_base_zero = 0,
    rocsparse_index_base_one = 1
} rocsparse_index_base;

/** The symmetry or shape that a matrix is known to have. */
typedef enum rocsparse_matrix_type_ ROCSPARSE_ENUM_BASE {
    rocsparse_matrix_type_general = 0,
    rocsparse_matrix_type_symmetric = 1,
    rocsparse_matrix_type_hermitian = 2,
    rocsparse_matrix_type_triangular = 3
} rocsparse_matrix_type;

/** Whether the diagonal is stored or taken to be all ones. */
typedef enum rocsparse_diag_type_ ROCSPARSE_ENUM_BASE {
    rocsparse_diag_type_non_unit = 0,
    rocsparse_diag_type_unit = 1
} rocsparse_diag_type;

/** The triangle that is stored. */
typedef enum rocsparse_fill_mode_ ROCSPARSE_ENUM_BASE {
    rocsparse_fill_mode_lower = 0,
    rocsparse_fill_mode_upper = 1
} rocsparse_fill_mode;

/** Whether the indices of each row are in ascending order. */
typedef enum rocsparse_storage_mode_ ROCSPARSE_ENUM_BASE {
    rocsparse_storage_mode_sorted = 0,
    rocsparse_storage_mode_unsorted = 1
} rocsparse_storage_mode;

/** Whether a conversion moves the pattern alone or the values too. */
typedef enum rocsparse_action_ ROCSPARSE_ENUM_BASE {
    rocsparse_action_symbolic = 0,
    rocsparse_action_numeric = 1
} rocsparse_action;

/** The order of the values within a block. */
typedef enum rocsparse_direction_ ROCSPARSE_ENUM_BASE {
    rocsparse_direction_row = 0,
    rocsparse_direction_column = 1
} rocsparse_direction;

/** How a HYB matrix is split into its ELL and COO parts. */
typedef enum rocsparse_hyb_partition_ ROCSPARSE_ENUM_BASE {
    rocsparse_hyb_partition_auto = 0,
    rocsparse_hyb_partition_user = 1,
    rocsparse_hyb_partition_max = 2
} rocsparse_hyb_partition;

/** Whether an earlier analysis may be used again. */
typedef enum rocsparse_analysis_policy_ ROCSPARSE_ENUM_BASE {
    rocsparse_analysis_policy_reuse = 0,
    rocsparse_analysis_policy_force = 1
} rocsparse_analysis_policy;

/** How a solve is scheduled. */
typedef enum rocsparse_solve_policy_ ROCSPARSE_ENUM_BASE {
    rocsparse_solve_policy_auto = 0
} rocsparse_solve_policy;

/** Where scalars live. */
typedef enum rocsparse_pointer_mode_ ROCSPARSE_ENUM_BASE {
    rocsparse_pointer_mode_host = 0,
    rocsparse_pointer_mode_device = 1
} rocsparse_pointer_mode;

/** The bits of the environment variable `ROCSPARSE_LAYER`. */
typedef enum rocsparse_layer_mode ROCSPARSE_ENUM_BASE {
    rocsparse_layer_mode_none = 0,
    rocsparse_layer_mode_log_trace = 1,
    rocsparse_layer_mode_log_bench = 2,
    rocsparse_layer_mode_log_debug = 4
} rocsparse_layer_mode;

/** The outcome of a call. */
typedef enum rocsparse_status_ ROCSPARSE_ENUM_BASE {
    rocsparse_status_success = 0,
    rocsparse_status_invalid_handle = 1,
    rocsparse_status_not_implemented = 2,
    rocsparse_status_invalid_pointer = 3,
    rocsparse_status_invalid_size = 4,
    rocsparse_status_memory_error = 5,
    rocsparse_status_internal_error = 6,
    rocsparse_status_invalid_value = 7,
    rocsparse_status_arch_mismatch = 8,
    rocsparse_status_zero_pivot = 9,
    rocsparse_status_not_initialized = 10,
    rocsparse_status_type_mismatch = 11,
    rocsparse_status_requires_sorted_storage = 12,
    rocsparse_status_thrown_exception = 13,
    rocsparse_status_continue = 14
} rocsparse_status;

/** What a check found in the arrays of a matrix. */
typedef enum rocsparse_data_status_ ROCSPARSE_ENUM_BASE {
    rocsparse_data_status_success = 0,
    rocsparse_data_status_inf = 1,
    rocsparse_data_status_nan = 2,
    rocsparse_data_status_invalid_offset_ptr = 3,
    rocsparse_data_status_invalid_index = 4,
    rocsparse_data_status_duplicate_entry = 5,
    rocsparse_data_status_invalid_sorting = 6,
    rocsparse_data_status_invalid_fill = 7
} rocsparse_data_status;

/** The type of an array of offsets or indices. */
typedef enum rocsparse_indextype_ ROCSPARSE_ENUM_BASE {
    rocsparse_indextype_u16 = 1,
    rocsparse_indextype_i32 = 2,
    rocsparse_indextype_i64 = 3
} rocsparse_indextype;

/** The type of an array of values: real (`_r`) or complex (`_c`). */
typedef enum rocsparse_datatype_ ROCSPARSE_ENUM_BASE {
    rocsparse_datatype_f16_r = 150,
    rocsparse_datatype_f32_r = 151,
    rocsparse_datatype_f64_r = 152,
    rocsparse_datatype_f32_c = 154,
    rocsparse_datatype_f64_c = 155,
    rocsparse_datatype_i8_r = 160,
    rocsparse_datatype_u8_r = 161,
    rocsparse_datatype_i32_r = 162,
    rocsparse_datatype_u32_r = 163,
    rocsparse_datatype_bf16_r = 168,
    rukh_datatype_i64_r = 240 /**< Only in Rukh's own calls. */
} rocsparse_datatype;

/** How a sparse matrix is stored. */
typedef enum rocsparse_format_ ROCSPARSE_ENUM_BASE {
    rocsparse_format_coo = 0,
    rocsparse_format_coo_aos = 1,
    rocsparse_format_csr = 2,
    rocsparse_format_csc = 3,
    rocsparse_format_ell = 4,
    rocsparse_format_bell = 5,
    rocsparse_format_bsr = 6,
    rocsparse_format_sell = 7
} rocsparse_format;

/** Whether the rows or the columns of a dense matrix are contiguous. */
typedef enum rocsparse_order_ ROCSPARSE_ENUM_BASE {
    rocsparse_order_row = 0,
    rocsparse_order_column = 1
} rocsparse_order;

/** The properties of a sparse matrix descriptor. */
typedef enum rocsparse_spmat_attribute_ ROCSPARSE_ENUM_BASE {
    rocsparse_spmat_fill_mode = 0,
    rocsparse_spmat_diag_type = 1,
    rocsparse_spmat_matrix_type = 2,
    rocsparse_spmat_storage_mode = 3
} rocsparse_spmat_attribute;

/** The algorithms of a conversion between sparse formats. */
typedef enum rocsparse_sparse_to_sparse_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_sparse_to_sparse_alg_default = 0
} rocsparse_sparse_to_sparse_alg;

/** The stages of a conversion between sparse formats. */
typedef enum rocsparse_sparse_to_sparse_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_sparse_to_sparse_stage_analysis = 0,
    rocsparse_sparse_to_sparse_stage_compute = 1
} rocsparse_sparse_to_sparse_stage;

/** The algorithms of the extraction of a triangle. */
typedef enum rocsparse_extract_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_extract_alg_default = 0
} rocsparse_extract_alg;

/** The stages of the extraction of a triangle. */
typedef enum rocsparse_extract_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_extract_stage_analysis = 0,
    rocsparse_extract_stage_compute = 1
} rocsparse_extract_stage;

/** The algorithms of the iterative ILU(0). */
typedef enum rocsparse_itilu0_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_itilu0_alg_default = 0,
    rocsparse_itilu0_alg_async_inplace = 1,
    rocsparse_itilu0_alg_async_split = 2,
    rocsparse_itilu0_alg_sync_split = 3,
    rocsparse_itilu0_alg_sync_split_fusion = 4
} rocsparse_itilu0_alg;

/** Option bits of the iterative ILU(0). */
typedef enum rocsparse_itilu0_option_ ROCSPARSE_ENUM_BASE {
    rocsparse_itilu0_option_verbose = 1,
    rocsparse_itilu0_option_stopping_criteria = 2,
    rocsparse_itilu0_option_compute_nrm_correction = 4,
    rocsparse_itilu0_option_compute_nrm_residual = 8,
    rocsparse_itilu0_option_convergence_history = 16,
    rocsparse_itilu0_option_coo_format = 32
} rocsparse_itilu0_option;

/** The algorithms of interleaved tridiagonal solves. */
typedef enum rocsparse_gtsv_interleaved_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_gtsv_interleaved_alg_default = 0,
    rocsparse_gtsv_interleaved_alg_thomas = 1,
    rocsparse_gtsv_interleaved_alg_lu = 2,
    rocsparse_gtsv_interleaved_alg_qr = 3
} rocsparse_gtsv_interleaved_alg;

/** The stages of a matrix check. */
typedef enum rocsparse_check_spmat_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_check_spmat_stage_buffer_size = 0,
    rocsparse_check_spmat_stage_compute = 1
} rocsparse_check_spmat_stage;

/** The stages of SpMV. */
typedef enum rocsparse_spmv_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spmv_stage_buffer_size = 1,
    rocsparse_spmv_stage_preprocess = 2,
    rocsparse_spmv_stage_compute = 3
} rocsparse_spmv_stage;

/** The algorithms of SpMV. */
typedef enum rocsparse_spmv_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spmv_alg_default = 0,
    rocsparse_spmv_alg_coo = 1,
    rocsparse_spmv_alg_csr_adaptive = 2,
    rocsparse_spmv_alg_csr_stream = 3,
    rocsparse_spmv_alg_csr_rowsplit = 3,
    rocsparse_spmv_alg_ell = 4,
    rocsparse_spmv_alg_coo_atomic = 5,
    rocsparse_spmv_alg_bsr = 6,
    rocsparse_spmv_alg_csr_lrb = 7,
    rocsparse_spmv_alg_csr_nnzsplit = 8,
    rocsparse_spmv_alg_sell = 9
} rocsparse_spmv_alg;

/** The algorithms of SpSV. */
typedef enum rocsparse_spsv_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spsv_alg_default = 0
} rocsparse_spsv_alg;

/** The stages of SpSV. */
typedef enum rocsparse_spsv_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spsv_stage_buffer_size = 1,
    rocsparse_spsv_stage_preprocess = 2,
    rocsparse_spsv_stage_compute = 3
} rocsparse_spsv_stage;

/** The algorithms of the iterative triangular solve. */
typedef enum rocsparse_spitsv_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spitsv_alg_default = 0
} rocsparse_spitsv_alg;

/** The stages of the iterative triangular solve. */
typedef enum rocsparse_spitsv_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spitsv_stage_buffer_size = 1,
    rocsparse_spitsv_stage_preprocess = 2,
    rocsparse_spitsv_stage_compute = 3
} rocsparse_spitsv_stage;

/** The algorithms of SpSM. */
typedef enum rocsparse_spsm_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spsm_alg_default = 0
} rocsparse_spsm_alg;

/** The stages of SpSM. */
typedef enum rocsparse_spsm_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spsm_stage_buffer_size = 1,
    rocsparse_spsm_stage_preprocess = 2,
    rocsparse_spsm_stage_compute = 3
} rocsparse_spsm_stage;

/** The algorithms of SpMM. */
typedef enum rocsparse_spmm_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spmm_alg_default = 0,
    rocsparse_spmm_alg_csr = 1,
    rocsparse_spmm_alg_coo_segmented = 2,
    rocsparse_spmm_alg_coo_atomic = 3,
    rocsparse_spmm_alg_csr_row_split = 4,
    rocsparse_spmm_alg_csr_merge = 5,
    rocsparse_spmm_alg_coo_segmented_atomic = 6,
    rocsparse_spmm_alg_bell = 7,
    rocsparse_spmm_alg_bsr = 8,
    rocsparse_spmm_alg_csr_merge_path = 9,
    rocsparse_spmm_alg_csr_nnz_split = 5
} rocsparse_spmm_alg;

/** The algorithms of SDDMM. */
typedef enum rocsparse_sddmm_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_sddmm_alg_default = 0,
    rocsparse_sddmm_alg_dense = 1
} rocsparse_sddmm_alg;

/** The algorithms of a conversion to dense. */
typedef enum rocsparse_sparse_to_dense_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_sparse_to_dense_alg_default = 0
} rocsparse_sparse_to_dense_alg;

/** The algorithms of a conversion from dense. */
typedef enum rocsparse_dense_to_sparse_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_dense_to_sparse_alg_default = 0
} rocsparse_dense_to_sparse_alg;

/** The stages of SpMM. */
typedef enum rocsparse_spmm_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spmm_stage_buffer_size = 1,
    rocsparse_spmm_stage_preprocess = 2,
    rocsparse_spmm_stage_compute = 3
} rocsparse_spmm_stage;

/** The stages of SpGEMM. */
typedef enum rocsparse_spgemm_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spgemm_stage_buffer_size = 1,
    rocsparse_spgemm_stage_nnz = 2,
    rocsparse_spgemm_stage_compute = 3,
    rocsparse_spgemm_stage_symbolic = 4,
    rocsparse_spgemm_stage_numeric = 5
} rocsparse_spgemm_stage;

/** The algorithms of SpGEMM. */
typedef enum rocsparse_spgemm_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spgemm_alg_default = 0
} rocsparse_spgemm_alg;

/** The algorithms of interleaved pentadiagonal solves. */
typedef enum rocsparse_gpsv_interleaved_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_gpsv_interleaved_alg_default = 0,
    rocsparse_gpsv_interleaved_alg_qr = 1
} rocsparse_gpsv_interleaved_alg;

/** The inputs of rocsparse_v2_spmv(). */
typedef enum rocsparse_spmv_input_ ROCSPARSE_ENUM_BASE {
    rocsparse_spmv_input_alg = 0,
    rocsparse_spmv_input_operation = 1,
    rocsparse_spmv_input_scalar_datatype = 2,
    rocsparse_spmv_input_compute_datatype = 3,
    rocsparse_spmv_input_nnz_use_starting_block_ids = 4,
    rocsparse_spmv_input_enable_extra = 5
} rocsparse_spmv_input;

/** The stages of rocsparse_v2_spmv(). */
typedef enum rocsparse_v2_spmv_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_v2_spmv_stage_analysis = 0,
    rocsparse_v2_spmv_stage_compute = 1
} rocsparse_v2_spmv_stage;

/** The algorithms of rocsparse_sptrsv(). */
typedef enum rocsparse_sptrsv_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_sptrsv_alg_default = 0
} rocsparse_sptrsv_alg;

/** The stages of rocsparse_sptrsv(). */
typedef enum rocsparse_sptrsv_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_sptrsv_stage_analysis = 0,
    rocsparse_sptrsv_stage_compute = 1
} rocsparse_sptrsv_stage;

/** The inputs of rocsparse_sptrsv(). */
typedef enum rocsparse_sptrsv_input_ ROCSPARSE_ENUM_BASE {
    rocsparse_sptrsv_input_alg = 0,
    rocsparse_sptrsv_input_operation = 1,
    rocsparse_sptrsv_input_scalar_datatype = 2,
    rocsparse_sptrsv_input_compute_datatype = 3,
    rocsparse_sptrsv_input_scalar_alpha = 4,
    rocsparse_sptrsv_input_analysis_policy = 5,
    rocsparse_sptrsv_input_solve_mode = 6,
    rocsparse_sptrsv_input_diagonal_modifier = 7
} rocsparse_sptrsv_input;

/** The outputs of rocsparse_sptrsv(). */
typedef enum rocsparse_sptrsv_output_ ROCSPARSE_ENUM_BASE {
    rocsparse_sptrsv_output_zero_pivot_position = 0,
    rocsparse_sptrsv_output_singularity = 1,
    rocsparse_sptrsv_output_singularity_position = 2
} rocsparse_sptrsv_output;

/** The algorithms of rocsparse_sptrsm(). */
typedef enum rocsparse_sptrsm_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_sptrsm_alg_default = 0
} rocsparse_sptrsm_alg;

/** The stages of rocsparse_sptrsm(). */
typedef enum rocsparse_sptrsm_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_sptrsm_stage_analysis = 0,
    rocsparse_sptrsm_stage_compute = 1
} rocsparse_sptrsm_stage;

/** The inputs of rocsparse_sptrsm(). */
typedef enum rocsparse_sptrsm_input_ ROCSPARSE_ENUM_BASE {
    rocsparse_sptrsm_input_alg = 0,
    rocsparse_sptrsm_input_operation_A = 1,
    rocsparse_sptrsm_input_operation_X = 2,
    rocsparse_sptrsm_input_compute_datatype = 3,
    rocsparse_sptrsm_input_scalar_datatype = 4,
    rocsparse_sptrsm_input_scalar_alpha = 5,
    rocsparse_sptrsm_input_analysis_policy = 6,
    rocsparse_sptrsm_input_solve_mode = 7,
    rocsparse_sptrsm_input_diagonal_modifier = 8
} rocsparse_sptrsm_input;

/** The outputs of rocsparse_sptrsm(). */
typedef enum rocsparse_sptrsm_output_ ROCSPARSE_ENUM_BASE {
    rocsparse_sptrsm_output_zero_pivot_position = 0
} rocsparse_sptrsm_output;

/** The stages of rocsparse_spgeam(). */
typedef enum rocsparse_spgeam_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spgeam_stage_analysis = 1,
    rocsparse_spgeam_stage_compute = 2,
    rocsparse_spgeam_stage_symbolic_analysis = 3,
    rocsparse_spgeam_stage_symbolic_compute = 4,
    rocsparse_spgeam_stage_numeric_analysis = 5,
    rocsparse_spgeam_stage_numeric_compute = 6
} rocsparse_spgeam_stage;

/** The inputs of rocsparse_spgeam(). */
typedef enum rocsparse_spgeam_input_ ROCSPARSE_ENUM_BASE {
    rocsparse_spgeam_input_alg = 0,
    rocsparse_spgeam_input_scalar_datatype = 1,
    rocsparse_spgeam_input_compute_datatype = 2,
    rocsparse_spgeam_input_operation_A = 3,
    rocsparse_spgeam_input_operation_B = 4,
    rocsparse_spgeam_input_scalar_alpha = 5,
    rocsparse_spgeam_input_scalar_beta = 6
} rocsparse_spgeam_input;

/** The outputs of rocsparse_spgeam(). */
typedef enum rocsparse_spgeam_output_ ROCSPARSE_ENUM_BASE {
    rocsparse_spgeam_output_nnz = 0
} rocsparse_spgeam_output;

/** The algorithms of rocsparse_spgeam(). */
typedef enum rocsparse_spgeam_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spgeam_alg_default = 0
} rocsparse_spgeam_alg;

/** What is wrong with a pivot: it is missing, 0, or within the tolerance. */
typedef enum rocsparse_singularity_ ROCSPARSE_ENUM_BASE {
    rocsparse_singularity_none = 0,
    rocsparse_singularity_symbolic = 1,
    rocsparse_singularity_numeric_exact = 2,
    rocsparse_singularity_numeric_near = 3
} rocsparse_singularity;

/** The algorithms of rocsparse_spic0(). */
typedef enum rocsparse_spic0_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spic0_alg_default = 0
} rocsparse_spic0_alg;

/** The stages of rocsparse_spic0(). */
typedef enum rocsparse_spic0_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spic0_stage_analysis = 0,
    rocsparse_spic0_stage_compute = 1
} rocsparse_spic0_stage;

/** The inputs of rocsparse_spic0(). */
typedef enum rocsparse_spic0_input_ ROCSPARSE_ENUM_BASE {
    rocsparse_spic0_input_alg = 0,
    rocsparse_spic0_input_analysis_policy = 1,
    rocsparse_spic0_input_compute_datatype = 2,
    rocsparse_spic0_input_boost_enable = 3,
    rocsparse_spic0_input_boost_tolerance = 4,
    rocsparse_spic0_input_boost_value = 5,
    rocsparse_spic0_input_singularity_tolerance = 6
} rocsparse_spic0_input;

/** The outputs of rocsparse_spic0(). */
typedef enum rocsparse_spic0_output_ ROCSPARSE_ENUM_BASE {
    rocsparse_spic0_output_singularity = 0,
    rocsparse_spic0_output_singularity_position = 1
} rocsparse_spic0_output;

/** The algorithms of rocsparse_spilu0(). */
typedef enum rocsparse_spilu0_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spilu0_alg_default = 0
} rocsparse_spilu0_alg;

/** The stages of rocsparse_spilu0(). */
typedef enum rocsparse_spilu0_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spilu0_stage_analysis = 0,
    rocsparse_spilu0_stage_compute = 1
} rocsparse_spilu0_stage;

/** The inputs of rocsparse_spilu0(). */
typedef enum rocsparse_spilu0_input_ ROCSPARSE_ENUM_BASE {
    rocsparse_spilu0_input_alg = 0,
    rocsparse_spilu0_input_analysis_policy = 1,
    rocsparse_spilu0_input_compute_datatype = 2,
    rocsparse_spilu0_input_boost_enable = 3,
    rocsparse_spilu0_input_boost_tolerance = 4,
    rocsparse_spilu0_input_boost_value = 5,
    rocsparse_spilu0_input_singularity_tolerance = 6
} rocsparse_spilu0_input;

/** The outputs of rocsparse_spilu0(). */
typedef enum rocsparse_spilu0_output_ ROCSPARSE_ENUM_BASE {
    rocsparse_spilu0_output_singularity = 0,
    rocsparse_spilu0_output_singularity_position = 1
} rocsparse_spilu0_output;

/** The algorithms of rocsparse_spildlt0(). */
typedef enum rocsparse_spildlt0_alg_ ROCSPARSE_ENUM_BASE {
    rocsparse_spildlt0_alg_default = 0
} rocsparse_spildlt0_alg;

/** The stages of rocsparse_spildlt0(). */
typedef enum rocsparse_spildlt0_stage_ ROCSPARSE_ENUM_BASE {
    rocsparse_spildlt0_stage_analysis = 0,
    rocsparse_spildlt0_stage_compute = 1
} rocsparse_spildlt0_stage;

/** The inputs of rocsparse_spildlt0(). */
typedef enum rocsparse_spildlt0_input_ ROCSPARSE_ENUM_BASE {
    rocsparse_spildlt0_input_alg = 0,
    rocsparse_spildlt0_input_analysis_policy = 1,
    rocsparse_spildlt0_input_compute_datatype = 2,
    rocsparse_spildlt0_input_boost_enable = 3,
    rocsparse_spildlt0_input_boost_tolerance = 4,
    rocsparse_spildlt0_input_boost_value = 5,
    rocsparse_spildlt0_input_singularity_tolerance = 6,
    rocsparse_spildlt0_input_diag = 7
} rocsparse_spildlt0_input;

/** The outputs of rocsparse_spildlt0(). */
typedef enum rocsparse_spildlt0_output_ ROCSPARSE_ENUM_BASE {
    rocsparse_spildlt0_output_singularity = 0,
    rocsparse_spildlt0_output_singularity_position = 1
} rocsparse_spildlt0_output;

/** Whether a solve takes the triangle or only the diagonal. */
typedef enum rocsparse_solve_mode_ ROCSPARSE_ENUM_BASE {
    rocsparse_solve_mode_triangular = 0,
    rocsparse_solve_mode_diagonal = 1
} rocsparse_solve_mode;

/** What is done to the diagonal before a diagonal solve divides by it. */
typedef enum rocsparse_diagonal_modifier_ ROCSPARSE_ENUM_BASE {
    rocsparse_diagonal_modifier_none = 0,
    rocsparse_diagonal_modifier_absolute = 1
} rocsparse_diagonal_modifier;

#endif
