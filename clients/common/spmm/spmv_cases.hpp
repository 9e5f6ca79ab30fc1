// The products with a vector that have operands or a descriptor of their own.
#pragma once

#include "common/convert/hybrid_cases.hpp"
#include "common/spmm/typed_cases.hpp"

namespace rukh::client {

/// hybmv, of an SpMV in CSR. The preprocess converts again.
class HybridProduct final : public TypedCase<SpmmCase> {
public:
    HybridProduct(rocsparse_handle handle, const Matrix& matrix, const SpmmOptions& options,
                  const Partition& partition);

    HybridOperand hybrid;

private:
    rocsparse_status analyse(void* scratch) const override;
    rocsparse_status run(void* scratch) const override;
};

struct MaskOptions {
    int64_t step =
        1;  ///< The mask goes up from the last row of blocks in such steps. With 0 it is null.
    bool trims =
        false;  ///< Rows of blocks leave out a block at their start, or up to two at their end.
};

/// bsrxmv, of an SpMV in BSR.
class MaskedProduct final : public TypedCase<SpmmCase> {
public:
    MaskedProduct(rocsparse_handle handle, const Matrix& matrix, const SpmmOptions& options,
                  const MaskOptions& mask);

private:
    rocsparse_status run(void* scratch) const override;
    Error compare() const override;

    MatDescr descr_ = mat_descr_with(generic.a.layout.base);
    FlatArray mask_;
    FlatArray begins_;
    FlatArray ends_;
};

struct GemviOptions {
    rocsparse_datatype type = rocsparse_datatype_f32_r;
    rocsparse_operation op = rocsparse_operation_none;
    int64_t m = 0;
    int64_t n = 0;
    int64_t nnz = 0;
    Number alpha = 1;
    Number beta = 0;
    rocsparse_index_base base = rocsparse_index_base_zero;
    int64_t padding = 0;  ///< Added to the least leading dimension.
};

/// The indices of x are distinct and in no order.
class GemviCase final : public StagedCase {
public:
    GemviCase(rocsparse_handle handle, const GemviOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    const GemviOptions options;
    DenseOperand a;
    DenseOperand x;
    DenseOperand y;
    FlatArray indices;

private:
    Error compare() const override;

    Scalar alpha_{handle, options.type, options.alpha};
    Scalar beta_{handle, options.type, options.beta};
};

using SpmvDescr = Owned<rocsparse_spmv_descr, rocsparse_destroy_spmv_descr>;

/// Sets the four inputs that have no default.
void set_spmv_inputs(rocsparse_handle handle, rocsparse_spmv_descr descr, rocsparse_spmv_alg alg,
                     rocsparse_operation op, rocsparse_datatype scalar_type,
                     rocsparse_datatype compute_type);

struct V2Options {
    /// By default it is the compute type. It must hold alpha and beta.
    std::optional<rocsparse_datatype> scalar_type{};
    std::vector<Number> gammas{};  ///< Each scales an extra term.
};

/// rocsparse_v2_spmv. A descriptor analyses only once, so each preprocess makes a new one.
class V2Spmv final : public TypedCase<SpmmCase> {
public:
    V2Spmv(rocsparse_handle handle, const Matrix& matrix, const SpmmOptions& options,
           const V2Options& inputs);

    rocsparse_status call_stage(rocsparse_v2_spmv_stage stage) const;

    mutable SpmvDescr descr;
    DenseOperand gammas;
    std::vector<DenseOperand> extras;

private:
    rocsparse_status query(size_t* size) const override;
    rocsparse_status analyse(void* scratch) const override;
    rocsparse_status run(void* scratch) const override;
    Error compare() const override;
    rocsparse_status renew() const;

    rocsparse_datatype scalar_type_;
    Scalar alpha_{handle, scalar_type_, generic.options.alpha};
    Scalar beta_{handle, scalar_type_, generic.options.beta};
    VectorDescr gamma_descr_ = gammas.describe_vector();
    std::vector<VectorDescr> extra_owners_;
    mutable std::vector<rocsparse_const_dnvec_descr> extra_descrs_;
};

}  // namespace rukh::client
