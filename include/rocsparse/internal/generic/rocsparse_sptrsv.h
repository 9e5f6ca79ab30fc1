/* Generated from interface/generic/sptrsv.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Triangular solves in the protocol of rocsparse_v2_spmv.h, with the rules of rocsparse_spsv().
 *
 * - The analysis fixes the algorithm, the matrix's operation, `compute_datatype` and the policy.
 *   To set one of them afterwards is `invalid_value`.
 * - The policy `reuse` shares the analysis that the matrix's descriptor keeps for that triangle,
 *   and `force` makes one of its own.
 * - The `solve_mode` `diagonal` only divides by the stored diagonal, whatever the attributes say
 *   of it, or with the modifier `absolute` by its magnitude. So one analysis serves the L and the
 *   D of rocsparse_spildlt0(). For BSR it is `not_implemented`.
 */
#ifndef ROCSPARSE_SPTRSV_H
#define ROCSPARSE_SPTRSV_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Creates a descriptor without inputs. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_sptrsv_descr(rocsparse_sptrsv_descr* descr);

/** Frees it and its analysis, after the work that uses them. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_sptrsv_descr(rocsparse_sptrsv_descr descr);

/** As rocsparse_create_sptrsv_descr(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_descr_create(
    rocsparse_handle handle, rocsparse_sptrsv_descr* p_sptrsv_descr, rocsparse_error* p_error);

/** As rocsparse_destroy_sptrsv_descr(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_descr_destroy(
    rocsparse_handle handle, rocsparse_sptrsv_descr sptrsv_descr, rocsparse_error* p_error);

/** Sets an input. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_set_input(
    rocsparse_handle handle, rocsparse_sptrsv_descr descr, rocsparse_sptrsv_input input,
    const void* data, size_t data_size_in_bytes, rocsparse_error* p_error);

/**
 * Gives what the analysis and the latest compute found on the diagonal.
 *
 * `zero_pivot_position` is one `int64_t`, as from rocsparse_csrsv_zero_pivot(), with the status
 * `zero_pivot`. The other outputs are as in rocsparse_spilu0_get_output().
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_get_output(
    rocsparse_handle handle, rocsparse_sptrsv_descr descr, rocsparse_sptrsv_output output,
    void* data, size_t data_size_in_bytes, rocsparse_error* p_error);

/** Gives a few bytes, if the inputs and the operands suit each other. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_buffer_size(
    rocsparse_handle handle, rocsparse_sptrsv_descr sptrsv_descr,
    rocsparse_const_spmat_descr spmat_descr, rocsparse_const_dnvec_descr x,
    rocsparse_const_dnvec_descr y, rocsparse_sptrsv_stage sptrsv_stage,
    size_t* buffer_size_in_bytes, rocsparse_error* p_error);

/**
 * Solves `op(A) * y = alpha * x` for each batch of y. A and x have as many batches, or one. The
 * batches of A share its pattern, as in rocsparse_spilu0().
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv(
    rocsparse_handle handle, rocsparse_sptrsv_descr sptrsv_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_dnvec_descr x, rocsparse_dnvec_descr y, rocsparse_sptrsv_stage sptrsv_stage,
    size_t buffer_size_in_bytes, void* buffer, rocsparse_error* p_error);

/** Creates a descriptor without inputs. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_sptrsm_descr(rocsparse_sptrsm_descr* descr);

/** Frees it and its analysis, after the work that uses them. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_sptrsm_descr(rocsparse_sptrsm_descr descr);

/** Sets an input. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm_set_input(
    rocsparse_handle handle, rocsparse_sptrsm_descr descr, rocsparse_sptrsm_input input,
    const void* data, size_t data_size, rocsparse_error* p_error);

/** As rocsparse_sptrsv_get_output(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm_get_output(
    rocsparse_handle handle, rocsparse_sptrsm_descr descr, rocsparse_sptrsm_output output,
    void* data, size_t data_size_in_bytes, rocsparse_error* p_error);

/** Gives a few bytes, if the inputs and the operands suit each other. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm_buffer_size(
    rocsparse_handle handle, rocsparse_sptrsm_descr sptrsm_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_dnmat_descr X, rocsparse_const_dnmat_descr Y,
    rocsparse_sptrsm_stage sptrsm_stage, size_t* buffer_size_in_bytes, rocsparse_error* p_error);

/** Solves `op(A) * Y = alpha * op(X)` for all columns of Y. Nothing has batches. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm(
    rocsparse_handle handle, rocsparse_sptrsm_descr sptrsm_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_dnmat_descr X, rocsparse_dnmat_descr Y, rocsparse_sptrsm_stage sptrsm_stage,
    size_t buffer_size_in_bytes, void* buffer, rocsparse_error* p_error);

#ifdef __cplusplus
}
#endif

#endif
