// The struct behind rocsparse_hyb_mat.
#pragma once

#include <cstddef>

#include "ops/common/written_memory.hpp"

namespace rukh {

/// Upstream's tests read and write these fields, so they have its layout. Calls take their sizes
/// and arrays from here.
struct HybFields {
    rocsparse_int m = 0;
    rocsparse_int n = 0;
    rocsparse_hyb_partition partition = rocsparse_hyb_partition_auto;
    rocsparse_int ell_nnz = 0;
    rocsparse_int ell_width = 0;
    rocsparse_int* ell_col_ind = nullptr;
    void* ell_val = nullptr;
    rocsparse_int coo_nnz = 0;
    rocsparse_int* coo_row_ind = nullptr;
    rocsparse_int* coo_col_ind = nullptr;
    void* coo_val = nullptr;
};

static_assert(offsetof(HybFields, ell_col_ind) == 24 && offsetof(HybFields, coo_val) == 64);

}  // namespace rukh

struct _rocsparse_hyb_mat : rukh::HybFields {
    /// Points the arrays into the storage, by the sizes. Returns the bytes that they take.
    int64_t lay_out();

    rocsparse_datatype type = rocsparse_datatype_f32_r;
    bool is_all_padding = false;
    /// With these, a product reads the COO part as CSR, and needs no plan.
    rocsparse_int* coo_offsets = nullptr;
    rukh::WrittenMemory storage;
};
