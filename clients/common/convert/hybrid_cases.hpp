// The calls on a HYB matrix, but for its product.
#pragma once

#include "common/convert/conversion_cases.hpp"
#include "common/typed_call.hpp"

namespace rukh::client {

using HybMat = Owned<rocsparse_hyb_mat, rocsparse_destroy_hyb_mat>;

HybMat make_hyb_mat();

/// How the object begins. Upstream's tests cast to such a struct, and read and write it.
struct HybFields {
    int rows;
    int cols;
    rocsparse_hyb_partition partition;
    int ell_slots;
    int ell_width;
    void* ell_cols;
    void* ell_values;
    int coo_entries;
    void* coo_rows;
    void* coo_cols;
    void* coo_values;
};

HybFields fields_of(const HybMat& hyb);
void overwrite_fields(const HybMat& hyb, const HybFields& fields);

struct Partition {
    rocsparse_hyb_partition kind = rocsparse_hyb_partition_auto;
    int64_t user_width = 0;
};

/// A HYB matrix, with the CSR operand that it is made from.
class HybridOperand {
public:
    /// It converts already.
    HybridOperand(rocsparse_handle handle, const SparseOperand& csr, const Partition& partition);

    rocsparse_status convert() const;

    /// Compares the object's fields and its five arrays.
    Error find_error() const;

    Partition partition;
    MatDescr descr;
    HybMat hyb = make_hyb_mat();

private:
    int64_t wanted_width() const;

    rocsparse_handle handle_;
    const SparseOperand& csr_;
};

enum class HybridCall { csr2hyb, hyb2csr, check };

/// csr2hyb, hyb2csr or check_matrix_hyb. The preprocess of each is csr2hyb.
class HybridCase final : public StagedCase {
public:
    HybridCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
               HybridCall routine, const Partition& partition = {});

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    HybridCall routine;
    SparseOperand source;
    HybridOperand hybrid;
    ConversionTarget target;
    mutable rocsparse_data_status finding{-1};

private:
    Error compare() const override;
};

}  // namespace rukh::client
