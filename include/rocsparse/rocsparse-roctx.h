/**
 * @file
 * The switch for the ranges of a profiler.
 */
#ifndef ROCSPARSE_ROCTX_H
#define ROCSPARSE_ROCTX_H

#include "internal/auxiliary/rocsparse_debug.h"

#endif
