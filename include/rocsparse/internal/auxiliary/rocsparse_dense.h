/* Generated from interface/auxiliary/dense.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Dense vector and matrix descriptors.
 *
 * A descriptor borrows its arrays and does not read them when it is created. Every output of a
 * getter is required. A descriptor made by a `create_const` call is read-only: the non-const
 * getters give null for its arrays.
 */
#ifndef ROCSPARSE_DENSE_H
#define ROCSPARSE_DENSE_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Describes `size` contiguous values. With none, the array may be null. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_dnvec_descr(
    rocsparse_dnvec_descr* descr, int64_t size, void* values, rocsparse_datatype data_type);

/** As rocsparse_create_dnvec_descr(), read-only. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_dnvec_descr(
    rocsparse_const_dnvec_descr* descr, int64_t size, const void* values,
    rocsparse_datatype data_type);

/** Frees the descriptor, not its array. Null is `invalid_pointer`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_dnvec_descr(rocsparse_const_dnvec_descr descr);

/** Everything that the vector was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_get(
    const rocsparse_dnvec_descr descr, int64_t* size, void** values, rocsparse_datatype* data_type);

/** As rocsparse_dnvec_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_dnvec_get(
    rocsparse_const_dnvec_descr descr, int64_t* size, const void** values,
    rocsparse_datatype* data_type);

/** The array of values. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_get_values(
    const rocsparse_dnvec_descr descr, void** values);

/** As rocsparse_dnvec_get_values(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_dnvec_get_values(
    rocsparse_const_dnvec_descr descr, const void** values);

/** Replaces the array of values. Null is refused. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_set_values(
    rocsparse_dnvec_descr descr, void* values);

/**
 * Makes the descriptor stand for `batch_count` vectors, which lie `batch_stride` elements apart.
 * Only rocsparse_sptrsv() takes them. rocsparse_v2_spmv() refuses them, and other calls use the
 * first.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_set_strided_batch(
    rocsparse_dnvec_descr descr, rocsparse_int batch_count, int64_t batch_stride);

/** The count and the stride of the batches, which are 1 and 0 at first. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_get_strided_batch(
    rocsparse_const_dnvec_descr descr, rocsparse_int* batch_count, int64_t* batch_stride);

/**
 * Describes one value, in the memory that `pointer_mode` names, for rocsparse_spmat_scale().
 * `values` is null for a read-only one, or else equals `const_values`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_descr_create_scalar(
    rocsparse_handle handle, rocsparse_dnvec_descr* descr, rocsparse_pointer_mode pointer_mode,
    rocsparse_datatype data_type, const void* const_values, void* values, rocsparse_error* p_error);

/**
 * Describes a dense matrix.
 *
 * Element (i, j) is `values[i * ld + j]` in row order and `values[i + j * ld]` in column order.
 * `ld` is at least 1 and at least the length of a row (row order) or of a column (column order).
 * The array of an empty matrix may be null.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_dnmat_descr(
    rocsparse_dnmat_descr* descr, int64_t rows, int64_t cols, int64_t ld, void* values,
    rocsparse_datatype data_type, rocsparse_order order);

/** As rocsparse_create_dnmat_descr(), read-only. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_dnmat_descr(
    rocsparse_const_dnmat_descr* descr, int64_t rows, int64_t cols, int64_t ld, const void* values,
    rocsparse_datatype data_type, rocsparse_order order);

/** Frees the descriptor, not its array. Null is `invalid_pointer`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_dnmat_descr(rocsparse_const_dnmat_descr descr);

/** Everything that the matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get(
    const rocsparse_dnmat_descr descr, int64_t* rows, int64_t* cols, int64_t* ld, void** values,
    rocsparse_datatype* data_type, rocsparse_order* order);

/** As rocsparse_dnmat_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_dnmat_get(
    rocsparse_const_dnmat_descr descr, int64_t* rows, int64_t* cols, int64_t* ld,
    const void** values, rocsparse_datatype* data_type, rocsparse_order* order);

/** The array of values. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get_values(
    const rocsparse_dnmat_descr descr, void** values);

/** As rocsparse_dnmat_get_values(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_dnmat_get_values(
    rocsparse_const_dnmat_descr descr, const void** values);

/** Replaces the array of values. Null is refused. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_set_values(
    rocsparse_dnmat_descr descr, void* values);

/** The number of batches (default 1) and the elements between them (default 0). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get_strided_batch(
    rocsparse_const_dnmat_descr descr, rocsparse_int* batch_count, int64_t* batch_stride);

/**
 * Makes the descriptor stand for `batch_count` matrices, `batch_stride` elements apart.
 *
 * The matrices may not overlap, except that a stride of 0 shares one matrix among the batches, as
 * a count of 1 does. A call refuses that stride in an output, with `invalid_value`.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_set_strided_batch(
    rocsparse_dnmat_descr descr, rocsparse_int batch_count, int64_t batch_stride);

#ifdef __cplusplus
}
#endif

#endif
