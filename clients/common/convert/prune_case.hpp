// The four forms of pruning.
#pragma once

#include "common/convert/conversion_cases.hpp"
#include "common/typed_call.hpp"

namespace rukh::client {

struct PruneOptions {
    rocsparse_datatype type = rocsparse_datatype_f32_r;
    bool is_dense = false;
    bool is_by_percentage = false;
    double amount = 0;  ///< The threshold or the percentage.
    rocsparse_index_base base_a = rocsparse_index_base_zero;
    rocsparse_index_base base_c = rocsparse_index_base_zero;
    int64_t padding = 0;  ///< Added to the dense matrix's least leading dimension.
};

/// The preprocess is the count, which must come first.
class PruneCase final : public StagedCase {
public:
    PruneCase(rocsparse_handle handle, const Matrix& matrix, const PruneOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    const PruneOptions options;
    SparseOperand source;
    std::optional<DenseOperand> dense;  ///< The same matrix, with zeros outside its pattern.
    ConversionTarget target;

private:
    Error compare() const override;

    Scalar threshold_{handle, options.type, options.amount};
    MatDescr from_ = mat_descr_with(options.base_a);
    MatDescr to_ = mat_descr_with(options.base_c);
    MatInfo info_ = make_mat_info();
    Count count_{handle};
    reference::Triplets wanted_;
};

}  // namespace rukh::client
