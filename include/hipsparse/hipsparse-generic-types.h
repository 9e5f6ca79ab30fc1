/**
 * @file
 * The types of the generic calls, along with the others.
 */
#ifndef HIPSPARSE_GENERIC_TYPES_H
#define HIPSPARSE_GENERIC_TYPES_H

#include "hipsparse-types.h"

#endif
