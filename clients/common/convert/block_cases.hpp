// The routines that rewrite general BSR. Its layouts have a col_block_dim.
#pragma once

#include "common/convert/conversion_cases.hpp"
#include "common/typed_call.hpp"

namespace rukh::client {

/// csr2gebsr, gebsr2csr or gebsr2gebsr, which takes the source's direction for both sides. The
/// preprocess is the count, which must come first.
class BlockConversionCase final : public StagedCase {
public:
    BlockConversionCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& from,
                        const SparseLayout& to);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    SparseOperand source;
    ConversionTarget target;

private:
    Error compare() const override;
    reference::Triplets wanted() const;
    rocsparse_status from_csr(rukh_stage stage, size_t* size, void* scratch) const;
    rocsparse_status between_blocks(rukh_stage stage, size_t* size, void* scratch) const;

    MatDescr from_ = mat_descr_with(source.layout.base);
    MatDescr to_ = mat_descr_with(target.layout.base);
    Count count_{handle};
};

/// gebsr2gebsc.
class BlockTransposeCase final : public StagedCase {
public:
    BlockTransposeCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
                       rocsparse_action action);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    SparseOperand source;

private:
    Error compare() const override;

    rocsparse_action action_;
    int64_t block_rows_ = source.rows / source.block_dim;
    int64_t block_cols_ = source.cols / source.col_block_dim;
    FlatArray offsets_{rocsparse_datatype_i32_r, block_cols_ + 1};
    FlatArray rows_{rocsparse_datatype_i32_r, source.nnz};
    FlatArray values_{source.layout.type, source.host.count()};
};

/// bsrpad_value, on a square matrix in square blocks.
class BlockPadCase final : public StagedCase {
public:
    BlockPadCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
                 Number value);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    SparseOperand blocks;

private:
    Error compare() const override;

    int64_t side_;
    Number value_;
    MatDescr descr_ = mat_descr_with(blocks.layout.base);
};

}  // namespace rukh::client
