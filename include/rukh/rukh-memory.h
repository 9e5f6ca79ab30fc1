/**
 * @file
 * Memory on a handle's back end, whichever that is, in the order of the handle's stream.
 */
#ifndef RUKH_MEMORY_H
#define RUKH_MEMORY_H

#include "../rocsparse/rocsparse-export.h"
#include "../rocsparse/rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Owns one allocation. */
typedef struct _rukh_block* rukh_block;

/**
 * Takes `size` bytes from the handle's allocator, and gives their address in `pointer`. The work
 * that is queued on the handle's stream from now on may use them.
 *
 * During a capture it is `not_implemented`.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_create_block(rocsparse_handle handle, size_t size,
                                                    rukh_block* block, void** pointer);

/**
 * Keeps the memory until the work that the handle's stream has been given so far is done, or during
 * a capture until the graph is gone, even if the block is destroyed before.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_keep_block(rocsparse_handle handle, rukh_block block);

/**
 * As rukh_keep_block(), and then gives the memory back. It does not wait. The block may be null. So
 * may the handle, if rukh_keep_block() has followed each use.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_destroy_block(rocsparse_handle handle, rukh_block block);

/** Queues a copy of `size` bytes that do not overlap. Either end may be in the host's memory. */
ROCSPARSE_EXPORT rocsparse_status rukh_memcpy(rocsparse_handle handle, void* to, const void* from,
                                              size_t size);

/** Waits for the handle's stream. During a capture it is `not_implemented`. */
ROCSPARSE_EXPORT rocsparse_status rukh_synchronize(rocsparse_handle handle);

#ifdef __cplusplus
}
#endif

#endif
