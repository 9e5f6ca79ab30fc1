/**
 * @file
 * The version of rocSPARSE that Rukh reports: the one in ROCm 7.2.
 */
#ifndef ROCSPARSE_VERSION_H
#define ROCSPARSE_VERSION_H

/** @{ */
/** A part of the version. */
#define ROCSPARSE_VERSION_MAJOR 4
#define ROCSPARSE_VERSION_MINOR 2
#define ROCSPARSE_VERSION_PATCH 0
#define ROCSPARSE_VERSION_TWEAK rukh
/** @} */

#endif
