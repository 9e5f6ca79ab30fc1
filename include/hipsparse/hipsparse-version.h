/**
 * @file
 * The version of hipSPARSE that is implemented: the one in ROCm 6.3.
 */
#ifndef HIPSPARSE_VERSION_H
#define HIPSPARSE_VERSION_H

/** @{ */
/** A part of the version. */
#define hipsparseVersionMajor 3
#define hipsparseVersionMinor 1
#define hipsparseVersionPatch 2
#define hipsparseVersionTweak rukh
/** @} */

#endif
