// The iterative solve, the iterative ILU(0) and the colouring. All of them wait for the stream.
#pragma once

#include "common/staged_case.hpp"
#include "common/typed_call.hpp"

namespace rukh::client {

struct Sweeps {
    int limit = 5;
    /// If this is set, a typed call takes its `_ex` form.
    std::optional<int> free{};
    std::optional<double> tolerance{};
};

struct JacobiOptions {
    bool is_generic = false;  ///< The generic call has no free sweeps.
    SparseLayout a{};
    rocsparse_operation op = rocsparse_operation_none;
    rocsparse_fill_mode fill = rocsparse_fill_mode_lower;
    rocsparse_diag_type diagonal = rocsparse_diag_type_non_unit;
    Number alpha = 1;
    Sweeps sweeps{};
    bool has_history = true;
};

/// The first guess is random. The other triangle and a unit diagonal are NaN.
class JacobiCase final : public StagedCase {
public:
    JacobiCase(rocsparse_handle handle, const Matrix& matrix, const JacobiOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;
    void restore() override;

    JacobiOptions options;
    SparseOperand a;
    DenseOperand x;
    DenseOperand y;
    Scalar alpha;
    MatDescr descr;
    MatInfo info;
    mutable rocsparse_int count = 0;  ///< The sweeps of the latest compute.
    mutable Values history;

private:
    Error compare() const override;

    Values tolerance_;
    VectorDescr x_descr_;
    VectorDescr y_descr_;
};

inline constexpr int kBothHistories = rocsparse_itilu0_option_convergence_history |
                                      rocsparse_itilu0_option_compute_nrm_correction |
                                      rocsparse_itilu0_option_compute_nrm_residual;

struct IterativeLuOptions {
    SparseLayout a{};
    rocsparse_itilu0_alg alg = rocsparse_itilu0_alg_default;
    int bits = kBothHistories;  ///< A tolerance adds `stopping_criteria`.
    Sweeps sweeps{};
    bool starts_from_zeros = true;  ///< Otherwise the first guess is the matrix.
};

/// The matrix is sorted CSR without duplicates.
class IterativeLuCase final : public StagedCase {
public:
    IterativeLuCase(rocsparse_handle handle, const Matrix& matrix,
                    const IterativeLuOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    /// Asks for the history of the latest compute.
    rocsparse_status read_history(rocsparse_int* sweeps, Values& history) const;

    IterativeLuOptions options;
    SparseOperand a;
    FlatArray factors;
    mutable size_t given_size = 0;    ///< The latest answer to the size query.
    mutable rocsparse_int count = 0;  ///< The sweeps of the latest compute.

private:
    Error compare() const override;

    mutable void* latest_scratch_ = nullptr;
};

/// The matrix is CSR, whose values are NaN.
class ColourCase final : public StagedCase {
public:
    ColourCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
               bool reorders = true);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;
    void restore() override;

    SparseOperand a;
    FlatArray colours;
    FlatArray order;
    Values fraction;
    MatDescr descr;
    MatInfo info;
    mutable rocsparse_int count = -1;

private:
    Error compare() const override;
};

}  // namespace rukh::client
