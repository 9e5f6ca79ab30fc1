/* Generated from interface/auxiliary/argdescr.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The calling thread's latest refusal, in parts. Upstream exports these for its test programs, and
 * declares them in no header. `argdescr` may be null, and does not change an answer.
 */
#ifndef ROCSPARSE_ARGDESCR_H
#define ROCSPARSE_ARGDESCR_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Gives a token for the other calls. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_create(void** argdescr);

/** Frees it. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_free(void* argdescr);

/** The status, or `success` if no call was refused. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_get_status(
    const void* argdescr, rocsparse_status* status);

/** The text of rukh_last_error(). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_get_msg(
    const void* argdescr, const char** msg);

/** The function that was refused. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_get_function_name(
    const void* argdescr, const char** function_name);

/** The first word of the reason, which for a single bad argument is that argument's name. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_get_name(
    const void* argdescr, const char** name);

/** Gives -1, since Rukh does not record an argument's position. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_get_index(const void* argdescr, int* index);

/** Gives 0, since Rukh records no line of its source. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_get_function_line(
    const void* argdescr, int* function_line);

/** The process's number. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_get_pid(const void* argdescr, int64_t* pid);

/** The thread's number. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_argdescr_get_tid(const void* argdescr, int64_t* tid);

#ifdef __cplusplus
}
#endif

#endif
