// Triangular solves and incomplete factorisations.
#pragma once

#include "common/solve/solver_descr.hpp"
#include "common/staged_case.hpp"

namespace rukh::client {

/// The leading square of a matrix, scaled so that each row and each column adds up to less than 1
/// beside the diagonal, which is then between 1 and 2. Solves with any of its triangles stay small,
/// and its factorisations exist. Duplicates stay, and a diagonal is inserted before larger columns.
Matrix with_dominant_diagonal(const Matrix& matrix);

/// The leading square of a matrix, with as many empty rows and columns as make up whole blocks.
Matrix in_whole_blocks(const Matrix& matrix, int64_t side);

/// Each entry becomes a full block, as in a problem with several unknowns for each node.
Matrix with_entries_as_blocks(const Matrix& matrix, int64_t side);

enum class SolveCall { spsv, spsm, csrsv, csrsm, bsrsv, bsrsm, sptrsv, sptrsm };

constexpr bool has_one_column(SolveCall call) {
    using enum SolveCall;
    return call == spsv || call == csrsv || call == bsrsv || call == sptrsv;
}

constexpr bool is_typed_bsr(SolveCall call) {
    return call == SolveCall::bsrsv || call == SolveCall::bsrsm;
}

constexpr bool is_typed_csr(SolveCall call) {
    return call == SolveCall::csrsv || call == SolveCall::csrsm;
}

constexpr bool has_solver(SolveCall call) {
    return call == SolveCall::sptrsv || call == SolveCall::sptrsm;
}

enum class SolveMode { triangle, diagonal, magnitudes };

struct SolveOptions {
    /// Those with one column ignore n, op_b and the orders of b and c. csrsm is in place. The typed
    /// routines settle the format and the indices of a. For sptrsv, its batches share one pattern.
    SolveCall call = SolveCall::spsv;
    SparseLayout a{};
    rocsparse_operation op_a = rocsparse_operation_none;
    rocsparse_fill_mode fill = rocsparse_fill_mode_lower;
    rocsparse_diag_type diagonal = rocsparse_diag_type_non_unit;
    int64_t n = 1;
    rocsparse_operation op_b = rocsparse_operation_none;
    DenseLayout b{};  ///< These two take the type of a.
    DenseLayout c{};
    Number alpha = 1;
    bool is_in_place = false;  ///< Unless the routine is typed, op(B) is then B.
    uint64_t seed = 1;
    SolveMode mode = SolveMode::triangle;  ///< These two are for sptrsv and sptrsm.
    std::optional<rocsparse_datatype> scalar_type{};
};

/// What the solve must not read is NaN: the other triangle, and a unit diagonal.
class SolveCase final : public StagedCase {
public:
    SolveCase(rocsparse_handle handle, const Matrix& matrix, const SolveOptions& given);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;
    void restore() override;

    const DenseOperand& output() const {
        return options.is_in_place ? b : c;
    }

    SolverOperands solver_operands() const;

    SolveOptions options;
    SparseOperand a;
    DenseOperand b;
    DenseOperand c;
    Scalar alpha;
    MatDescr descr;
    MatInfo info;
    rocsparse_analysis_policy policy = rocsparse_analysis_policy_force;
    mutable std::optional<SolverDescr> solver;

private:
    Error compare() const override;
    void expect_batch(int batch, const Values& actual, Verdict& verdict) const;
    SolverDescr create_solver() const;
    rocsparse_status call_csrsv(rukh_stage stage, size_t* size, void* scratch) const;
    rocsparse_status call_csrsm(rukh_stage stage, size_t* size, void* scratch) const;
    rocsparse_status call_bsrsv(rukh_stage stage, size_t* size, void* scratch) const;
    rocsparse_status call_bsrsm(rukh_stage stage, size_t* size, void* scratch) const;

    VectorDescr x_;
    VectorDescr y_;
};

enum class Factorisation { ilu, ic, ldl };

/// Only the generic calls take LDL, 64-bit indices and batches, which share one pattern.
enum class FactorCall { typed, generic };

/// The matrix is sorted CSR or BSR without duplicates. Except for ILU, its upper triangle becomes
/// NaN.
class FactorCase final : public StagedCase {
public:
    FactorCase(rocsparse_handle handle, const Matrix& matrix, Factorisation kind,
               const SparseLayout& layout, FactorCall routine = FactorCall::typed);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override;
    void restore() override;

    SolverOperands solver_operands() const {
        return {a.descr.get(), a.descr.get()};
    }

    const Factorisation kind;
    const FactorCall routine;
    SparseOperand a;
    FlatArray pivots;  ///< LDL also gives its D here.
    MatDescr descr;
    MatInfo info;
    rocsparse_analysis_policy policy = rocsparse_analysis_policy_force;
    mutable std::optional<SolverDescr> solver;

private:
    Error compare() const override;
    SolverDescr create_solver() const;
};

}  // namespace rukh::client
