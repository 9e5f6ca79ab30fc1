/* Generated from interface/auxiliary/handle.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The handle, the version and the names of statuses.
 *
 * A null handle is `invalid_handle` in every call, and a null output is `invalid_pointer`.
 */
#ifndef ROCSPARSE_HANDLE_H
#define ROCSPARSE_HANDLE_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Creates a handle with the null stream and host pointer mode.
 *
 * Its back end is the one that the environment variable `RUKH_BACKEND` names; without that, the
 * GPU if one is built in and present, else the CPU. See also rukh_create_handle().
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_handle(rocsparse_handle* handle);

/** Frees a handle. Descriptors that were used with it stay valid. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle);

/** As rocsparse_create_handle(), on a stream. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_handle_create(
    rocsparse_handle* handle, hipStream_t stream, rocsparse_error* p_error);

/** As rocsparse_destroy_handle(). Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_handle_destroy(
    rocsparse_handle handle, rocsparse_error* p_error);

/**
 * The text that rukh_last_error() had after the call that made the error. For null, its text now.
 *
 * A call whose last parameter is a `rocsparse_error*` puts a new error there if it fails, unless
 * that pointer is null. Otherwise it leaves the place alone.
 */
ROCSPARSE_EXPORT const char* rocsparse_error_get_message(rocsparse_error error);

/** Frees an error. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_error(rocsparse_error error);

/** The enumerator's spelling, such as "rocsparse_status_success". Never null. */
ROCSPARSE_EXPORT const char* rocsparse_get_status_name(rocsparse_status status);

/** What a status means, in a few words. Never null. rukh_last_error() says more. */
ROCSPARSE_EXPORT const char* rocsparse_get_status_description(rocsparse_status status);

/** Chooses the stream of later calls, without waiting for the old one. Null is allowed. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t stream);

/** The handle's stream. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_stream(
    rocsparse_handle handle, hipStream_t* stream);

/**
 * Says whether scalars such as alpha and beta are in host or in device memory.
 *
 * Host scalars are read during the call, device scalars when the work runs on the stream.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_pointer_mode(
    rocsparse_handle handle, rocsparse_pointer_mode pointer_mode);

/** The handle's pointer mode. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_pointer_mode(
    rocsparse_handle handle, rocsparse_pointer_mode* pointer_mode);

/** The rocSPARSE version that is implemented: major * 100000 + minor * 100 + patch. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_version(rocsparse_handle handle, int* version);

/** Copies the name of this build, at most 64 bytes with the closing NUL, to `rev`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char* rev);

#ifdef __cplusplus
}
#endif

#endif
