/* Generated from interface/generic/spilu0.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Incomplete factorisations in the protocol of rocsparse_v2_spmv.h.
 *
 * - They work in place, so P must be A. It is CSR or BSR with the type `compute_datatype`, which
 *   is one of the four floats. The columns of each row ascend, and it has fewer than 2^31 entries.
 * - The analysis fixes the algorithm, the type and the policy. To set one of them afterwards is
 *   `invalid_value`. So is an input of another size. The policy is as in rocsparse_sptrsv.h.
 * - Batches share the pattern. Only the values follow the stride, which counts values also for
 *   BSR. With a stride of 0 the matrix is factorised once.
 * - `boost_enable` is an `int32_t`. `boost_value` has the matrix's type. `boost_tolerance` is a
 *   `double`, or with the size 4 a `float`. `singularity_tolerance` is a `double`, and 0 if unset.
 * - Those three are kept by address, in the pointer mode of that moment, and read at each compute.
 *   One that boosts without the first two is `invalid_pointer`.
 */
#ifndef ROCSPARSE_SPILU0_H
#define ROCSPARSE_SPILU0_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Creates a descriptor without inputs. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_descr_create(
    rocsparse_handle handle, rocsparse_spilu0_descr* p_spilu0_descr, rocsparse_error* p_error);

/** Frees it and its analysis, after the work that uses them. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_descr_destroy(
    rocsparse_handle handle, rocsparse_spilu0_descr spilu0_descr, rocsparse_error* p_error);

/** Sets an input. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_set_input(
    rocsparse_handle handle, rocsparse_spilu0_descr spilu0_descr,
    rocsparse_spilu0_input spilu0_input, const void* input, size_t input_size_in_bytes,
    rocsparse_error* p_error);

/**
 * Gives the first row of each batch whose pivot is missing, 0 or within the tolerance, or else -1.
 * For BSR it is a row of blocks, and the tolerance does not count.
 *
 * `singularity_position` gives that row plus the base as an `int64_t`, and `singularity` its
 * ::rocsparse_singularity. The output has an item for each batch, and its size is that of one. It
 * follows the pointer mode, and the status is `success` whatever was found.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_get_output(
    rocsparse_handle handle, rocsparse_spilu0_descr spilu0_descr,
    rocsparse_spilu0_output spilu0_output, void* output, size_t output_size_in_bytes,
    rocsparse_error* p_error);

/** Gives a few bytes, if the inputs and the matrix suit each other. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_buffer_size(
    rocsparse_handle handle, rocsparse_spilu0_descr spilu0_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spilu0_stage spilu0_stage,
    size_t* p_buffer_size_in_bytes, rocsparse_error* p_error);

/** As rocsparse_scsrilu0() or rocsparse_sbsrilu0(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0(
    rocsparse_handle handle, rocsparse_spilu0_descr spilu0_descr, rocsparse_const_spmat_descr A,
    rocsparse_spmat_descr P, rocsparse_spilu0_stage spilu0_stage, size_t buffer_size_in_bytes,
    void* buffer, rocsparse_error* p_error);

/** Creates a descriptor without inputs. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_descr_create(
    rocsparse_handle handle, rocsparse_spic0_descr* p_spic0_descr, rocsparse_error* p_error);

/** Frees it and its analysis, after the work that uses them. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_descr_destroy(
    rocsparse_handle handle, rocsparse_spic0_descr spic0_descr, rocsparse_error* p_error);

/** Sets an input. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_set_input(
    rocsparse_handle handle, rocsparse_spic0_descr spic0_descr, rocsparse_spic0_input spic0_input,
    const void* input, size_t input_size_in_bytes, rocsparse_error* p_error);

/** As rocsparse_spilu0_get_output(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_get_output(
    rocsparse_handle handle, rocsparse_spic0_descr spic0_descr, rocsparse_spic0_output spic0_output,
    void* output, size_t output_size_in_bytes, rocsparse_error* p_error);

/** Gives a few bytes, if the inputs and the matrix suit each other. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_buffer_size(
    rocsparse_handle handle, rocsparse_spic0_descr spic0_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spic0_stage spic0_stage,
    size_t* p_buffer_size_in_bytes, rocsparse_error* p_error);

/** As rocsparse_scsric0() or rocsparse_sbsric0(). It ignores the boost. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0(
    rocsparse_handle handle, rocsparse_spic0_descr spic0_descr, rocsparse_const_spmat_descr A,
    rocsparse_spmat_descr P, rocsparse_spic0_stage spic0_stage, size_t buffer_size_in_bytes,
    void* buffer, rocsparse_error* p_error);

/** Creates a descriptor without inputs. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_descr_create(
    rocsparse_handle handle, rocsparse_spildlt0_descr* p_spildlt0_descr, rocsparse_error* p_error);

/** Frees it and its analysis, after the work that uses them. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_descr_destroy(
    rocsparse_handle handle, rocsparse_spildlt0_descr spildlt0_descr, rocsparse_error* p_error);

/** Sets an input. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_set_input(
    rocsparse_handle handle, rocsparse_spildlt0_descr spildlt0_descr,
    rocsparse_spildlt0_input spildlt0_input, const void* input, size_t input_size_in_bytes,
    rocsparse_error* p_error);

/** As rocsparse_spilu0_get_output(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_get_output(
    rocsparse_handle handle, rocsparse_spildlt0_descr spildlt0_descr,
    rocsparse_spildlt0_output spildlt0_output, void* output, size_t output_size_in_bytes,
    rocsparse_error* p_error);

/** Gives a few bytes, if the inputs and the matrix suit each other. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_buffer_size(
    rocsparse_handle handle, rocsparse_spildlt0_descr spildlt0_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spildlt0_stage spildlt0_stage,
    size_t* p_buffer_size_in_bytes, rocsparse_error* p_error);

/**
 * `A = L * D * L^H` on the lower triangle of a Hermitian CSR matrix, which may be indefinite. L
 * has a unit diagonal, in whose place the real D is stored.
 *
 * With the boost, a pivot whose magnitude is within its tolerance takes the magnitude of the
 * value's real part, and keeps its sign. The input `diag` is the address of reals in the back
 * end's memory, m for each batch, which receive D too.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0(
    rocsparse_handle handle, rocsparse_spildlt0_descr spildlt0_descr, rocsparse_const_spmat_descr A,
    rocsparse_spmat_descr P, rocsparse_spildlt0_stage spildlt0_stage, size_t buffer_size_in_bytes,
    void* buffer, rocsparse_error* p_error);

#ifdef __cplusplus
}
#endif

#endif
