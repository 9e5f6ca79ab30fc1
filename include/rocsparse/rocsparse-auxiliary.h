/**
 * @file
 * The handle and the descriptors.
 */
#ifndef ROCSPARSE_AUXILIARY_H
#define ROCSPARSE_AUXILIARY_H

#include "internal/auxiliary/rocsparse_debug.h"
#include "internal/auxiliary/rocsparse_dense.h"
#include "internal/auxiliary/rocsparse_handle.h"
#include "internal/auxiliary/rocsparse_mat_descr.h"
#include "internal/auxiliary/rocsparse_mat_info.h"
#include "internal/auxiliary/rocsparse_spmat.h"
#include "internal/auxiliary/rocsparse_spvec.h"

#endif
