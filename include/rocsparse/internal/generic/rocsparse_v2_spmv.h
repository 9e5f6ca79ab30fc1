/* Generated from interface/generic/v2_spmv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * SpMV in the protocol of ROCm 7, which the solves, the factorisations and SpGEAM share.
 *
 * - A descriptor keeps an operation's inputs and its analysis. One matrix may serve several.
 * - `set_input` takes a value by its address, with its size. Another size is `invalid_size`.
 * - A scalar, such as alpha, is given by its own address with the size of a pointer. The address
 *   is kept, and each compute reads the scalar. Scalars have `scalar_datatype`, and are converted
 *   to `compute_datatype`.
 * - The algorithm, the operations, the two types and the analysis policy have no defaults. To use
 *   a descriptor that lacks one is `invalid_value`.
 * - The analysis runs once and waits for the stream. A second one, or a compute before it, is
 *   `invalid_value`. Values may change between computes, but indices may not.
 * - No buffer is used. A null one with a size above 0 is `invalid_pointer`. One with the size 0 is
 *   `invalid_size`, except in SpGEAM and rocsparse_sptrsm().
 * - The first compute after the matrix's pointers or batches were set, or on another descriptor,
 *   waits for the stream and compares the indices with the analysed ones, unless it is captured.
 *   If they differ, SpMV does without its analysis, and the others are `invalid_value`.
 * - The last argument may be null; see rocsparse_error_get_message().
 */
#ifndef ROCSPARSE_V2_SPMV_H
#define ROCSPARSE_V2_SPMV_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Creates a descriptor without inputs. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_spmv_descr(rocsparse_spmv_descr* descr);

/** Frees it and its analysis, after the work that uses them. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_spmv_descr(rocsparse_spmv_descr descr);

/**
 * Sets an input. After the analysis, the algorithm or the operation is `internal_error`.
 *
 * `nnz_use_starting_block_ids` is a `bool` that changes nothing. `enable_extra` is an `int32_t`
 * that switches the terms of rocsparse_spmv_set_extra(), and without those is `invalid_value`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmv_set_input(
    rocsparse_handle handle, rocsparse_spmv_descr descr, rocsparse_spmv_input input, const void* in,
    size_t size_in_bytes, rocsparse_error* error);

/**
 * Makes each compute add `gamma[i] * z[i]` for each i to its result, so that `b - A * x` is one
 * call.
 *
 * `z_vecs` is an array on the host. The values of `gamma_vec`, which are in the back end's memory,
 * and the addresses of the z are taken now. A z may be y, whose old values then count. Both types
 * must be set first, and must be one of the four floats or `i32_r`, as must y's.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmv_set_extra(
    rocsparse_handle handle, rocsparse_spmv_descr descr, int64_t num_extras,
    rocsparse_const_dnvec_descr gamma_vec, rocsparse_const_dnvec_descr* z_vecs,
    rocsparse_error* p_error);

/** Removes the terms of rocsparse_spmv_set_extra(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmv_clear_extra(
    rocsparse_handle handle, rocsparse_spmv_descr descr, rocsparse_error* p_error);

/** Gives 0, if the inputs and the operands suit each other. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_v2_spmv_buffer_size(
    rocsparse_handle handle, rocsparse_spmv_descr descr, rocsparse_const_spmat_descr mat,
    rocsparse_const_dnvec_descr x, rocsparse_const_dnvec_descr y, rocsparse_v2_spmv_stage stage,
    size_t* buffer_size_in_bytes, rocsparse_error* error);

/**
 * `y = alpha * op(A) * x + beta * y`, with the formats, types and matrix types of
 * rocsparse_spmv(). Batches are `not_implemented`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_v2_spmv(
    rocsparse_handle handle, rocsparse_spmv_descr descr, const void* alpha,
    rocsparse_const_spmat_descr mat, rocsparse_const_dnvec_descr x, const void* beta,
    rocsparse_dnvec_descr y, rocsparse_v2_spmv_stage stage, size_t buffer_size_in_bytes,
    void* buffer, rocsparse_error* error);

#ifdef __cplusplus
}
#endif

#endif
