/* Generated from interface/auxiliary/debug.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * The debug switches of the process. Each starts as its environment variable says, such as
 * `ROCSPARSE_DEBUG_VERBOSE=1`; without it, `arguments_verbose` starts as `arguments`,
 * `kernel_launch` off, and the others as `ROCSPARSE_DEBUG`.
 *
 * Rukh always checks arguments and launches, and keeps the reason for rukh_last_error(). So only
 * the two verbose switches change what it does.
 */
#ifndef ROCSPARSE_DEBUG_H
#define ROCSPARSE_DEBUG_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Also turns on `debug_verbose` and what rocsparse_enable_debug_arguments() does. */
ROCSPARSE_EXPORT void rocsparse_enable_debug(void);

/** Undoes rocsparse_enable_debug(). */
ROCSPARSE_EXPORT void rocsparse_disable_debug(void);

/** 1 if `debug` is on, else 0. */
ROCSPARSE_EXPORT int rocsparse_state_debug(void);

/** Prints the reason for every failed call to standard error. */
ROCSPARSE_EXPORT void rocsparse_enable_debug_verbose(void);

/** Undoes rocsparse_enable_debug_verbose(). */
ROCSPARSE_EXPORT void rocsparse_disable_debug_verbose(void);

/** 1 if `debug_verbose` is on, else 0. */
ROCSPARSE_EXPORT int rocsparse_state_debug_verbose(void);

/** Also turns on `debug_arguments_verbose`. */
ROCSPARSE_EXPORT void rocsparse_enable_debug_arguments(void);

/** Undoes rocsparse_enable_debug_arguments(). */
ROCSPARSE_EXPORT void rocsparse_disable_debug_arguments(void);

/** 1 if `debug_arguments` is on, else 0. */
ROCSPARSE_EXPORT int rocsparse_state_debug_arguments(void);

/** Prints the reason for a refused argument to standard error. */
ROCSPARSE_EXPORT void rocsparse_enable_debug_arguments_verbose(void);

/** Undoes rocsparse_enable_debug_arguments_verbose(). */
ROCSPARSE_EXPORT void rocsparse_disable_debug_arguments_verbose(void);

/** 1 if `debug_arguments_verbose` is on, else 0. */
ROCSPARSE_EXPORT int rocsparse_state_debug_arguments_verbose(void);

/** Sets the state alone: launches are always checked. */
ROCSPARSE_EXPORT void rocsparse_enable_debug_kernel_launch(void);

/** Undoes rocsparse_enable_debug_kernel_launch(). */
ROCSPARSE_EXPORT void rocsparse_disable_debug_kernel_launch(void);

/** 1 if `debug_kernel_launch` is on, else 0. */
ROCSPARSE_EXPORT int rocsparse_state_debug_kernel_launch(void);

/** Sets the state alone: no check depends on the build type. */
ROCSPARSE_EXPORT void rocsparse_enable_debug_force_host_assert(void);

/** Undoes rocsparse_enable_debug_force_host_assert(). */
ROCSPARSE_EXPORT void rocsparse_disable_debug_force_host_assert(void);

/** 1 if `debug_force_host_assert` is on, else 0. */
ROCSPARSE_EXPORT int rocsparse_state_debug_force_host_assert(void);

/** Does nothing: Rukh never replaces an algorithm, which is what upstream warns of. */
ROCSPARSE_EXPORT void rocsparse_enable_debug_warnings(void);

/** Does nothing either. */
ROCSPARSE_EXPORT void rocsparse_disable_debug_warnings(void);

/**
 * Sets the state alone, whose variable is `ROCSPARSE_ROCTX`. Rukh marks no ranges for a profiler;
 * rukh_report_kernels() names the kernels of a call.
 */
ROCSPARSE_EXPORT void rocsparse_enable_roctx(void);

/** Undoes rocsparse_enable_roctx(). */
ROCSPARSE_EXPORT void rocsparse_disable_roctx(void);

/** 1 if `roctx` is on, else 0. */
ROCSPARSE_EXPORT int rocsparse_state_roctx(void);

#ifdef __cplusplus
}
#endif

#endif
