/* Generated from interface/generic/spgeam.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The sum of two sparse matrices, in the protocol of rocsparse_v2_spmv.h.
 */
#ifndef ROCSPARSE_SPGEAM_H
#define ROCSPARSE_SPGEAM_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Creates a descriptor without inputs. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_spgeam_descr(rocsparse_spgeam_descr* descr);

/** Frees it and its analysis, after the work that uses them. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_spgeam_descr(rocsparse_spgeam_descr descr);

/** Sets an input. Only the stages that write values need the scalars. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spgeam_set_input(
    rocsparse_handle handle, rocsparse_spgeam_descr descr, rocsparse_spgeam_input input,
    const void* data, size_t data_size_in_bytes, rocsparse_error* p_error);

/** Gives the entries that a stage has counted, as an `int64_t` on the host. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spgeam_get_output(
    rocsparse_handle handle, rocsparse_spgeam_descr descr, rocsparse_spgeam_output output,
    void* data, size_t data_size_in_bytes, rocsparse_error* error);

/** Gives 0, if the inputs and the operands suit each other. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spgeam_buffer_size(
    rocsparse_handle handle, rocsparse_spgeam_descr descr, rocsparse_const_spmat_descr mat_A,
    rocsparse_const_spmat_descr mat_B, rocsparse_const_spmat_descr mat_C,
    rocsparse_spgeam_stage stage, size_t* buffer_size, rocsparse_error* error);

/**
 * `C = alpha * A + beta * B`, as rocsparse_scsrgeam(). All three are sorted CSR with the same
 * index types and the type `compute_datatype`, which is one of the four floats. Both operations
 * are `none`.
 *
 * | Stage | Does | May follow |
 * |---|---|---|
 * | `analysis` | Counts | Creation |
 * | `compute` | Fills the columns and the values | `analysis`, itself |
 * | `symbolic_analysis` | Counts | Creation |
 * | `symbolic_compute` | Fills the columns | `symbolic_analysis` |
 * | `numeric_analysis` | Nothing | Creation, `symbolic_compute`, `numeric_compute` |
 * | `numeric_compute` | Fills the values | The same, and `numeric_analysis` |
 *
 * Any other order is `invalid_value`. A count waits for the stream. It fills the offsets of C and
 * sets its nnz. C may also be null there, and then the stage that fills its columns fills its
 * offsets too.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spgeam(
    rocsparse_handle handle, rocsparse_spgeam_descr descr, rocsparse_const_spmat_descr mat_A,
    rocsparse_const_spmat_descr mat_B, rocsparse_spmat_descr mat_C, rocsparse_spgeam_stage stage,
    size_t buffer_size, void* temp_buffer, rocsparse_error* error);

#ifdef __cplusplus
}
#endif

#endif
