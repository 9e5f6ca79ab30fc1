/**
 * @file
 * The debug switches.
 */
#ifndef ROCSPARSE_DEBUGGING_H
#define ROCSPARSE_DEBUGGING_H

#include "internal/auxiliary/rocsparse_debug.h"

#endif
