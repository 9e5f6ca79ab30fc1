/**
 * @file
 * The descriptors of the generic calls, along with all else.
 */
#ifndef HIPSPARSE_GENERIC_AUXILIARY_H
#define HIPSPARSE_GENERIC_AUXILIARY_H

#include "hipsparse.h"

#endif
