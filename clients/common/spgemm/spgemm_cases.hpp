// Calls whose result is a sparse matrix with a pattern of its own.
#pragma once

#include "common/staged_case.hpp"
#include "common/typed_call.hpp"
#include "reference/spgemm.hpp"

namespace rukh::client {

/// An output in CSR, CSC, BSR, COO or COO-AoS. At first it has offsets, but no entries.
class CountedOutput {
public:
    /// Gives a row of elements of a batch, or for CSC a column.
    using Lines = std::function<reference::ResultRow(int batch, int64_t line)>;

    CountedOutput(int64_t rows, int64_t cols, const SparseLayout& layout);

    /// Makes room for the entries that the descriptor has been given, and sets its pointers.
    void allocate();

    /// A new descriptor on the same memory.
    SparseDescr describe() const;

    /// The pattern must be exact, and nothing written between batches.
    Error compare(const Lines& wanted) const;

    int64_t counted() const;
    bool has_offsets() const;

    bool by_columns() const {
        return layout.format == rocsparse_format_csc;
    }

    int64_t block_dim() const {
        return layout.blocked() ? layout.block_dim : 1;
    }

    SparseLayout layout;
    int64_t rows;
    int64_t cols;
    int64_t nnz = 0;  ///< The entries or blocks that each batch has room for.
    FlatArray major;  ///< Offsets, COO's rows or COO-AoS's pairs.
    FlatArray minor;
    FlatArray values;
    SparseDescr descr;

private:
    int64_t lines() const;
    int64_t offsets_stride() const;
    int64_t batch_stride() const;
    void set_batches(rocsparse_spmat_descr described) const;
};

/// A case that counts its result first. Call allocate_output() once, and then count() and
/// compute() as often as wanted.
class CountedCase : public StagedCase {
public:
    using StagedCase::StagedCase;

    void count() const {
        check(call(rukh_stage_nnz, nullptr, buffer.data()));
    }

    /// Allocates the buffer, counts, and allocates the result.
    void allocate_output();

    void restore() override;

    virtual CountedOutput& output() = 0;
};

/// The rows of op(operand) in one batch, or its columns.
reference::SparseRows lines_of(const SparseOperand& operand, int batch, rocsparse_operation op,
                               bool by_columns = false);

/// An operand that `factor` multiplies: NaN if it must not be read.
SparseOperand operand_under(Number factor, const Matrix& matrix, const SparseLayout& layout,
                            uint64_t seed);

struct SpgemmOptions {
    SparseLayout a{};
    SparseLayout b{};
    SparseLayout d{};
    SparseLayout c{};
    rocsparse_operation op_a = rocsparse_operation_none;
    rocsparse_operation op_b = rocsparse_operation_none;
    std::optional<Number> alpha = 1;  ///< A scalar without a value is passed as null.
    std::optional<Number> beta{};
    bool passes_c_as_d = false;  ///< While it is still empty, so the case's d must be empty too.
    uint64_t seed = 1;
};

class SpgemmCase final : public CountedCase {
public:
    /// The matrices are as stored, before their operations.
    SpgemmCase(rocsparse_handle handle, const Matrix& left, const Matrix& right,
               const Matrix& addend, const SpgemmOptions& options);

    /// The preprocess stage does nothing.
    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    rocsparse_status call_stage(rocsparse_spgemm_stage stage, size_t* size, void* scratch) const;
    void recreate_descriptors() override;

    CountedOutput& output() override {
        return c;
    }

    SpgemmOptions options;
    Scalar alpha;
    Scalar beta;
    SparseOperand a;
    SparseOperand b;
    SparseOperand d;
    CountedOutput c;

private:
    Error compare() const override;
};

struct CsrgeamOptions {
    rocsparse_datatype type = rocsparse_datatype_f32_r;
    rocsparse_index_base base_a = rocsparse_index_base_zero;
    rocsparse_index_base base_b = rocsparse_index_base_zero;
    rocsparse_index_base base_c = rocsparse_index_base_zero;
    Number alpha = 1;
    Number beta = 1;
    SparseLayout layout{};  ///< Of all three, but for the type and the bases.
};

/// csrgeam, or bsrgeam for a layout that is BSR.
class CsrgeamCase : public CountedCase {
public:
    /// The columns of both matrices must be sorted.
    CsrgeamCase(rocsparse_handle handle, const Matrix& first, const Matrix& second,
                const CsrgeamOptions& options);

    /// The buffer's size is 0, and the preprocess stage does nothing.
    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;

    CountedOutput& output() override {
        return c;
    }

    Scalar alpha;
    Scalar beta;
    SparseOperand a;
    SparseOperand b;
    CountedOutput c;

private:
    Error compare() const override;
    rocsparse_status count_entries() const;

    MatDescr descr_a_;
    MatDescr descr_b_;
    MatDescr descr_c_;
};

using SpgeamDescr = Owned<rocsparse_spgeam_descr, rocsparse_destroy_spgeam_descr>;

/// Sets the inputs other than the scalars, for a sum in `type`.
void set_spgeam_inputs(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                       rocsparse_datatype type);

/// rocsparse_spgeam. A descriptor counts only once, so each count makes a new one.
class SpgeamCase final : public CsrgeamCase {
public:
    SpgeamCase(rocsparse_handle handle, const Matrix& first, const Matrix& second,
               const CsrgeamOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    rocsparse_status call_stage(rocsparse_spgeam_stage stage, rocsparse_spmat_descr sum) const;

    /// Replaces the descriptor by one that has all inputs, and has run no stage.
    rocsparse_status renew() const;

    mutable SpgeamDescr descr;
};

/// rocsparse_spmat_scale. Alpha has the pointer mode that the handle has when the case is made.
class ScaleCase final : public StagedCase {
public:
    ScaleCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
              Number factor, bool is_in_place);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;
    void restore() override;

    Scalar alpha;
    VectorDescr alpha_descr;
    SparseOperand target;
    std::optional<SparseOperand> source;  ///< In place there is none.

private:
    Error compare() const override;
};

}  // namespace rukh::client
