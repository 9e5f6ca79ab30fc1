/**
 * @file
 * The version of rocSPARSE that is implemented: the one in ROCm 6.3.
 */
#ifndef ROCSPARSE_VERSION_H
#define ROCSPARSE_VERSION_H

/** @{ */
/** A part of the version. */
#define ROCSPARSE_VERSION_MAJOR 3
#define ROCSPARSE_VERSION_MINOR 3
#define ROCSPARSE_VERSION_PATCH 0
#define ROCSPARSE_VERSION_TWEAK rukh
/** @} */

#endif
