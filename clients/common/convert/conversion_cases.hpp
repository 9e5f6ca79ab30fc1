// The calls that convert a matrix. Each case has counted and allocated its result
// when it is made, so what is left is the compute, which can be repeated.
#pragma once

#include "common/operands/flat_array.hpp"
#include "common/staged_case.hpp"
#include "reference/conversions.hpp"

namespace rukh::client {

/// A matrix that the library fills, in any format but Blocked-ELL. At first it has no entries.
class ConversionTarget {
public:
    /// BSR rounds the shape up to whole blocks. General BSR has no descriptor.
    ConversionTarget(int64_t rows, int64_t cols, const SparseLayout& layout);

    /// Gives the descriptor arrays for the count that the library has set in it.
    void allocate();
    /// Makes the arrays that `wanted` needs, for a routine on bare arrays.
    void allocate_for(const reference::Triplets& wanted);
    void upload();

    /// `wanted` is in the order of storage.
    Error find_error(const reference::Triplets& wanted) const;

    const SparseLayout layout;
    const reference::Storage storage;
    FlatArray major;  ///< As in SparseOperand.
    FlatArray minor;
    FlatArray values;
    SparseDescr descr;

private:
    void make_arrays(int64_t count);
};

struct Triangle {
    rocsparse_fill_mode fill = rocsparse_fill_mode_lower;
    rocsparse_diag_type diagonal = rocsparse_diag_type_non_unit;
};

/// The calls of rocsparse_sparse_to_sparse or, given a triangle, of rocsparse_extract.
class Converter {
public:
    /// Runs the analysis, and allocates the target.
    Converter(rocsparse_handle handle, rocsparse_const_spmat_descr source, ConversionTarget& target,
              const std::optional<Triangle>& triangle = {});

    /// Either stage, by the numbers that both calls use.
    size_t buffer_size(rocsparse_const_spmat_descr source, int stage) const;
    rocsparse_status run(rocsparse_const_spmat_descr source, int stage, size_t size,
                         void* scratch) const;

    Owned<rocsparse_sparse_to_sparse_descr, rocsparse_destroy_sparse_to_sparse_descr> conversion;
    Owned<rocsparse_extract_descr, rocsparse_destroy_extract_descr> extraction;

private:
    rocsparse_handle handle_;
    rocsparse_spmat_descr target_;
};

struct ConversionOptions {
    SparseLayout source{};
    SparseLayout target{};
    std::optional<Triangle> triangle{};  ///< Makes it an extraction.
    bool trims = false;  ///< Leave out the padding of a blocked source, unless the target is BSR.
    uint64_t seed = 1;
};

/// rocsparse_sparse_to_sparse or rocsparse_extract. The preprocess repeats the analysis.
class ConversionCase final : public StagedCase {
public:
    ConversionCase(rocsparse_handle handle, const Matrix& matrix, const ConversionOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;
    void restore() override;

    const ConversionOptions options;
    SparseOperand source;
    ConversionTarget target;
    const Converter converter;

private:
    Error compare() const override;

    size_t analysis_size_;
    size_t compute_size_;
};

struct DenseConversionOptions {
    SparseLayout sparse{};
    DenseLayout dense{};
    int64_t surplus = 0;  ///< The dense matrix has so many more rows and columns.
    uint64_t seed = 1;
};

class ToDenseCase final : public StagedCase {
public:
    ToDenseCase(rocsparse_handle handle, const Matrix& matrix,
                const DenseConversionOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;
    void restore() override;

    SparseOperand sparse;
    DenseOperand dense;

private:
    Error compare() const override;
};

/// The dense matrix is random on the pattern of `matrix` and 0 elsewhere, or for Blocked-ELL random
/// throughout. The preprocess counts in the buffer; without it the compute has to count again.
class FromDenseCase final : public StagedCase {
public:
    FromDenseCase(rocsparse_handle handle, const Matrix& matrix,
                  const DenseConversionOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;
    void restore() override;

    /// Counts and allocates again, after a change of the dense matrix.
    void recount();

    std::optional<SparseOperand> blocks;  ///< Blocked-ELL has this, and other formats the next.
    std::optional<ConversionTarget> sparse;
    DenseOperand dense;

private:
    Error compare() const override;

    /// Kept, or another buffer might get its address and pass for it.
    Buffer first_buffer_;
};

}  // namespace rukh::client
