/* Generated from interface/generic/spmm.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * A sparse matrix times a dense matrix.
 */
#ifndef ROCSPARSE_SPMM_H
#define ROCSPARSE_SPMM_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * `C = alpha * op(A) * op(B) + beta * C`, for a sparse A.
 *
 * op(A) is m x k, in any format; its entries may be unsorted, and repeated ones add up. It is
 * multiplied as stored, whatever its matrix type. C sets n. op(B) is k x n and C is m x n, each in
 * either order; of a larger operand the leading part is used. `alg` is the default or one of the
 * format's own, and all give the same result.
 *
 * | `stage` | What it does |
 * |---|---|
 * | `buffer_size` | Sets `*buffer_size` to 4. The buffer is never touched |
 * | `preprocess` | Optional; may block. Keeps on A an index of op(A) by rows, if it needs one |
 * | `compute` | Multiplies, with scratch from the handle. It does not wait for the stream |
 *
 * `buffer_size` and `temp_buffer` may not both be null, in any stage.
 *
 * | A | B | C | `compute_type`, alpha and beta |
 * |---|---|---|---|
 * | `f32_r`, `f64_r`, `f32_c` or `f64_c` | the same | the same | the same |
 * | `f32_r` | `f64_r` or `f32_c` | as B | as B |
 * | `f64_r` or `f32_c` | `f64_c` | as B | as B |
 * | `i8_r` | `i8_r` | `i32_r`, which wraps, or `f32_r` | as C |
 * | as B, or `f32_r` | `f16_r` or `bf16_r` | as B, or `f32_r` | `f32_r` |
 * | as B | `f16_r` or `bf16_r` | as B | as B; sums are still kept in 32 bits |
 *
 * - With beta = 0, C is not read. With alpha = 0, B and the values of A are not read.
 * - C sets the number of batches. A or B may have one instead, which all batches share.
 * - C may overlap B, which is then copied first. A C that overlaps the values of A, or a B of
 *   `i8_r`, is `invalid_pointer`.
 * - The index holds no values, and A may keep one for each operation. Without one, each compute
 *   builds it. Setting A's pointers, nnz or batches drops them.
 * - Values and indices may be edited in place between calls: a compute checks that the index still
 *   fits, and does without it if not. After rukh_spmat_set_expected_calls(), or the preprocess of
 *   a `rukh_*` call on A, an edit of indices needs a new preprocess instead. After
 *   rukh_spmat_set_constant_values(), so do new values.
 * - The same calls give the same bits, at any thread count. The exception is a product on a GPU
 *   whose index no longer fits.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmm(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    const void* alpha, rocsparse_const_spmat_descr mat_A, rocsparse_const_dnmat_descr mat_B,
    const void* beta, const rocsparse_dnmat_descr mat_C, rocsparse_datatype compute_type,
    rocsparse_spmm_alg alg, rocsparse_spmm_stage stage, size_t* buffer_size, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
