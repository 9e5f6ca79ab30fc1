/**
 * @file
 * The handle and the objects of the typed routines, along with all else.
 */
#ifndef HIPSPARSE_AUXILIARY_H
#define HIPSPARSE_AUXILIARY_H

#include "hipsparse.h"

#endif
