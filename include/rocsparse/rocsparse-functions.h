/**
 * @file
 * The operations.
 */
#ifndef ROCSPARSE_FUNCTIONS_H
#define ROCSPARSE_FUNCTIONS_H

#include "internal/conversion/rocsparse_coo2csr.h"
#include "internal/conversion/rocsparse_csr2bsr.h"
#include "internal/conversion/rocsparse_csr2csc.h"
#include "internal/conversion/rocsparse_csr2csr_compress.h"
#include "internal/conversion/rocsparse_csr2ell.h"
#include "internal/conversion/rocsparse_dense2csr.h"
#include "internal/conversion/rocsparse_sort.h"
#include "internal/extra/rocsparse_csrgeam.h"
#include "internal/extra/rocsparse_csrgemm.h"
#include "internal/generic/rocsparse_check_spmat.h"
#include "internal/generic/rocsparse_dense_conversions.h"
#include "internal/generic/rocsparse_sddmm.h"
#include "internal/generic/rocsparse_sparse_to_sparse.h"
#include "internal/generic/rocsparse_spgemm.h"
#include "internal/generic/rocsparse_spmm.h"
#include "internal/generic/rocsparse_spmv.h"
#include "internal/generic/rocsparse_spsv.h"
#include "internal/generic/rocsparse_vectors.h"
#include "internal/level1/rocsparse_level1.h"
#include "internal/level2/rocsparse_bsrmv.h"
#include "internal/level2/rocsparse_coomv.h"
#include "internal/level2/rocsparse_csrmv.h"
#include "internal/level2/rocsparse_csrsv.h"
#include "internal/level3/rocsparse_csrmm.h"
#include "internal/level3/rocsparse_csrsm.h"
#include "internal/precond/rocsparse_csric0.h"
#include "internal/precond/rocsparse_csrilu0.h"
#include "internal/util/rocsparse_check_matrix.h"
#include "internal/util/rocsparse_check_matrix_gebsr.h"

#endif
