/**
 * @file
 * Rukh's implementation of the rocSPARSE interface. C99; needs no HIP installation.
 *
 * Every call checks its arguments before it reads an array, and a refused call writes nothing.
 * rukh_last_error(), in `rukh/rukh.h`, gives the reason.
 */
#ifndef ROCSPARSE_H
#define ROCSPARSE_H

#include "rocsparse-auxiliary.h"
#include "rocsparse-functions.h"
#include "rocsparse-version.h"

#endif
