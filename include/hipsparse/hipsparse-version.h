/**
 * @file
 * The version of hipSPARSE that Rukh reports: the one in ROCm 7.2.
 */
#ifndef HIPSPARSE_VERSION_H
#define HIPSPARSE_VERSION_H

/** @{ */
/** A part of the version. */
#define hipsparseVersionMajor 4
#define hipsparseVersionMinor 2
#define hipsparseVersionPatch 0
#define hipsparseVersionTweak rukh
/** @} */

#endif
