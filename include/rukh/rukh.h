/**
 * @file
 * Rukh's own calls. They work on the handle and the descriptors of `rocsparse/rocsparse.h`.
 */
#ifndef RUKH_H
#define RUKH_H

#include "../rocsparse/rocsparse.h"
#include "rukh-addmm.h"
#include "rukh-attention.h"
#include "rukh-counters.h"
#include "rukh-dense.h"
#include "rukh-graph.h"
#include "rukh-layouts.h"
#include "rukh-memory.h"
#include "rukh-sparse-addmm.h"
#include "rukh-tuning.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Where a handle computes. A build holds the CPU back end and at most one other. */
typedef enum rukh_backend_ ROCSPARSE_ENUM_BASE {
    rukh_backend_cpu = 0,  /**< Ordinary memory; a call is finished when it returns. */
    rukh_backend_cuda = 1, /**< Device memory of an NVIDIA GPU. */
    rukh_backend_hip = 2,  /**< Device memory of an AMD GPU. */
    rukh_backend_simt = 3 /**< The GPU kernels run on the CPU, to test them and count their work. */
} rukh_backend;

/**
 * As rocsparse_create_handle(), on the given back end whatever `RUKH_BACKEND` says.
 *
 * A back end that is not in this build is `not_implemented`; there is no fallback.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_create_handle(rocsparse_handle* handle,
                                                     rukh_backend backend);

/** The back end that the handle is bound to. */
ROCSPARSE_EXPORT rocsparse_status rukh_get_backend(rocsparse_handle handle, rukh_backend* backend);

/**
 * The most threads that the handle's CPU calls use, up to 4096. The default, 0, follows OpenMP.
 *
 * Small problems use fewer, and a child of `fork` uses one. Results do not depend on the number.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_set_threads(rocsparse_handle handle, int threads);

/**
 * Has `report` called with the name of each kernel that the handle's calls run from now on, such
 * as "spmm.merge_path". Null ends that. The trace of `ROCSPARSE_LAYER=1` has the same names.
 *
 * It is called on the caller's thread, before the call returns, and must not call this library.
 * What the CPU chooses only when a captured graph runs is not reported. A name stays valid, but
 * names describe the implementation and may differ in another release.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_report_kernels(
    rocsparse_handle handle, void (*report)(const char* name, void* context), void* context);

/**
 * Says how many computes will follow a preprocess on this matrix. Less than 1 is `invalid_value`.
 *
 * With any count, it promises a new preprocess whenever indices are edited in place. Computes then
 * trust the plans of later preprocesses without checking them. `RUKH_CHECK=1` reports a stale one.
 *
 * From then on, a preprocess of SDDMM or SpMM on a CPU handle may take about a tenth of the time of
 * those computes to order the entries for the caches. That starts to pay at a few hundred calls, or
 * a few thousand on 16 cores. The order takes up to 12 bytes for each stored value and 20 for each
 * row. The SpMMs in rukh_addmm() and in the graph operations follow it too, but their SDDMMs do
 * not. On a GPU, from 32 calls on, a preprocess of SpMM or SpMV notes how the work is split, and
 * for SpMV may keep the columns in 2 bytes each.
 *
 * - The order is tuned for the operands of that preprocess, and is valid for any others. Values may
 *   change between computes, except after rukh_spmat_set_constant_values().
 * - SpMM, SpMV and the graph operations share one plan for the matrix and one for its transpose.
 *   The latest preprocess decides what it holds, so let the SpMM that matters most come last.
 * - Results still repeat bit for bit at any thread count, but SpMM's can differ in rounding from
 *   those under another number of calls.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_spmat_set_expected_calls(rocsparse_spmat_descr descr,
                                                                int64_t calls);

/**
 * With a nonzero `is_constant`, promises a new preprocess whenever this matrix's values or indices
 * change. With 0, computes read the values in place again. The promise about the indices stays.
 *
 * A preprocess of SpMV, SpSV, SpMM or SpSM on a CPU handle may then copy the values into a layout
 * that is faster to read. That takes as long as 20 to 90 computes. A later preprocess that finds
 * the same indices only copies the values again, in the time of 3 to 14.
 *
 * - A preprocess that finds new values ends the use of every older copy, such as the transpose's or
 *   a solve's. So do rocsparse_spmat_set_values(), an SDDMM into this matrix, and the preprocess of
 *   a `rukh_*` call. Computes then read the values in place until their own next preprocess.
 * - A captured compute, a GPU and the `rukh_*` calls always read the values in place.
 * - SpMM of several columns copies them only along with the order that
 *   rukh_spmat_set_expected_calls() allows, and SpSM only for up to three columns.
 * - A copy has at most two slots for each entry or mirror image, and usually little more than one.
 *   A slot takes a value and up to 8 bytes more. A row takes up to 18 bytes, or in a solve about
 *   100. That is beside the index or analysis that the plan has anyway.
 * - A solve multiplies by the diagonal's reciprocals. If one of them, or an entry times one, would
 *   lose precision, it reads the values in place and divides.
 * - Results still repeat bit for bit at any thread count, but differ in rounding from those without
 *   the promise. `RUKH_CHECK=1` reports values that have changed since the latest preprocess.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_spmat_set_constant_values(rocsparse_spmat_descr descr,
                                                                 int is_constant);

/**
 * Promises that this matrix is preprocessed before each kind of compute, in return for a smaller
 * buffer. It holds for the life of the descriptor.
 *
 * It concerns the graph operations, attention, rukh_addmm() and their backward passes. Their size
 * queries then leave out the room to build an index, whether or not a plan exists yet. A compute
 * that needs an index and finds no plan from one of these calls is `not_initialized`, and writes
 * nothing.
 *
 * - A preprocess of the same call makes every plan that it needs, for the handle's back end and
 *   device. Entries that are stored by their groups, as CSR is by rows, need none.
 * - Setting the matrix's pointers, nnz or batches drops its plans. A preprocess drops those that it
 *   would have made if it runs out of memory, or if its stream is being captured.
 * - A buffer of the smaller size serves only descriptors that have this promise.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_spmat_require_plans(rocsparse_spmat_descr descr);

/**
 * Creates a descriptor with the arrays, the attributes and the plans of `source`. Give it other
 * values with rocsparse_spmat_set_values(), and one analysis serves both.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_copy_spmat_descr(rocsparse_spmat_descr* copy,
                                                        rocsparse_const_spmat_descr source);

/** The bytes of one batch's values, with any padding, and of a value for each diagonal element. */
ROCSPARSE_EXPORT rocsparse_status rukh_spmat_get_values_size(rocsparse_const_spmat_descr descr,
                                                             size_t* size, size_t* diagonal_size);

/**
 * Sets each stored entry (i, i) of a matrix without batches to `diagonal[i]`. That array is in the
 * back end's memory, has the matrix's type, and must not overlap its values.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_spmat_set_diagonal(rocsparse_handle handle,
                                                          rocsparse_spmat_descr descr,
                                                          const void* diagonal);

/**
 * Routes the memory of plans, and the scratch that comes from the handle, through the caller.
 *
 * `allocate` returns memory of the handle's back end, aligned to 16 bytes and usable in the order
 * of the given stream, or null (which becomes `memory_error`). Two null functions restore the
 * default.
 *
 * Preprocesses and analyses make plans. Any rocSPARSE call may take scratch, a compute too, and
 * gives it back before it returns; that of a captured call stays with the graph, as a plan does.
 * Only the default allocator keeps scratch between calls, until the handle is destroyed.
 *
 * A block goes back to the `release` and `context` that it came with, when its plan is dropped and
 * no captured graph that uses it is left. That can be after the handle is destroyed.
 *
 * - On the CPU, `release` gets the null stream, and the block is free at once.
 * - On a GPU, it gets a non-blocking stream of the library's own, and the block is free in that
 *   stream's order. The block's device is current. The stream lives as long as any handle or plan
 *   on that device.
 * - On a GPU, a block that outlived its descriptor in a graph, or that HIP could not release during
 *   a capture, goes back in a later call that makes or drops a plan or destroys a handle on that
 *   device, on any thread. Before HIP 7, one that a graph has used never goes back.
 */
ROCSPARSE_EXPORT rocsparse_status
rukh_set_allocator(rocsparse_handle handle, void* (*allocate)(size_t, hipStream_t, void* context),
                   void (*release)(void*, hipStream_t, void* context), void* context);

/**
 * Why the calling thread's latest refused call was refused: function, argument and values.
 *
 * Never null; empty if nothing was refused. The text is valid until the thread's next refusal.
 */
ROCSPARSE_EXPORT const char* rukh_last_error(void);

/** For layers over this library, such as hipSPARSE: sets that text. A null part counts as empty. */
ROCSPARSE_EXPORT void rukh_set_last_error(const char* function, const char* reason);

#ifdef __cplusplus
}
#endif

#endif
