/* Generated from interface/generic/check_spmat.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The check of a sparse matrix's contents.
 */
#ifndef ROCSPARSE_CHECK_SPMAT_H
#define ROCSPARSE_CHECK_SPMAT_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Looks for faults in a matrix of any format and type, in all its batches, and waits for the
 * answer. Whatever the indices are, nothing beyond the arrays' stated lengths is read.
 *
 * A fault gives `success`, with its kind in `data_status`, which is in the host's memory. Then
 * rukh_last_error() names its position. Of several, one is reported.
 *
 * | `data_status` | Cause |
 * |---|---|
 * | `invalid_offset_ptr` | The offsets decrease, start below the index base, or cut a slice unevenly |
 * | `invalid_index` | An index is out of range, and is not padding |
 * | `duplicate_entry` | Two entries have one place |
 * | `invalid_sorting` | The order is wrong, and the storage mode is `sorted` |
 * | `invalid_fill` | The type is not `general`, and an entry is in the wrong triangle |
 * | `inf`, `nan` | A value, or a part of one, is not finite |
 *
 * - Padding is -1 in ELL, where an entry after it is `invalid_sorting`. In Blocked-ELL and
 *   sliced ELL it is anything below the base.
 * - If the last offset less the first is not nnz, the status is `invalid_value`. For sliced ELL
 *   it must be `sell_colval_size`. One of several batches may have fewer entries.
 * - Offsets may start after the base, as those of some rows of a larger matrix do. If they ascend
 *   and span nnz entries, the last one states the arrays' length. Those of sliced ELL and of a
 *   pattern must start at the base. A zero-based matrix that would be sound as one-based is
 *   `invalid_offset_ptr`.
 * - A matrix that is neither `general` nor square is `invalid_size`.
 * - Of a pattern, only the offsets and the ranges of its indices and ids are checked.
 * - Only the size query needs `buffer_size`, and only the compute stage `temp_buffer`. The size is
 *   4, and the buffer is not used.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_check_spmat(
    rocsparse_handle handle, rocsparse_const_spmat_descr mat, rocsparse_data_status* data_status,
    rocsparse_check_spmat_stage stage, size_t* buffer_size, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
