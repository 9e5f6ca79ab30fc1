// The routines on bare arrays. Each has the operands, and the check, of a case of the generic call.
// Indices have 32 bits, and there are no batches.
#pragma once

#include "common/check/check_case.hpp"
#include "common/convert/conversion_cases.hpp"
#include "common/spgemm/spgemm_cases.hpp"
#include "common/spmm/spmm_case.hpp"
#include "common/typed_call.hpp"

namespace rukh::client {

Error find_wrong_count(const Count& count, int64_t wanted);

template <class Generic>
class TypedCase : public StagedCase {
public:
    template <class... Arguments>
    explicit TypedCase(rocsparse_handle handle, const Arguments&... arguments)
        : StagedCase(handle), generic(handle, arguments...) {}

    /// By default there is neither a buffer nor an analysis.
    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const final {
        if (stage == rukh_stage_buffer_size) {
            *size = 0;
            return query(size);
        }
        return stage == rukh_stage_compute ? run(scratch) : analyse(scratch);
    }

    void recreate_descriptors() override {}

    void restore() override {
        generic.restore();
    }

    Generic generic;

protected:
    Error compare() const override {
        return generic.find_error();
    }

private:
    virtual rocsparse_status query(size_t* /*size*/) const {
        return rocsparse_status_success;
    }

    virtual rocsparse_status analyse(void* /*scratch*/) const {
        return rocsparse_status_success;
    }

    virtual rocsparse_status run(void* scratch) const = 0;
};

/// csrmv, bsrmv, coomv or ellmv by the format, and for `spmv_ex` bsrmv_ex. For SpMM it is csrmm or
/// bsrmm on column-major operands, and gemmi, of the transposed problem, on row-major ones.
/// General BSR takes gebsrmv and gebsrmm.
class TypedProduct final : public TypedCase<SpmmCase> {
public:
    TypedProduct(rocsparse_handle handle, const Matrix& matrix, const SpmmOptions& options);

    MatDescr descr;
    MatInfo info = make_mat_info();

private:
    rocsparse_status analyse(void* scratch) const override;
    rocsparse_status run(void* scratch) const override;
    rocsparse_status multiply_vector() const;
};

/// csr2ell, ell2csr, csr2bsr or bsr2csr. The preprocess is the count, which must come first.
class TypedConversion final : public TypedCase<ConversionCase> {
public:
    using TypedCase::TypedCase;

private:
    rocsparse_status analyse(void* scratch) const override;
    rocsparse_status run(void* scratch) const override;
    Error compare() const override;

    MatDescr from_ = mat_descr_with(generic.source.layout.base);
    MatDescr to_ = mat_descr_with(generic.target.layout.base);
    Count count_{handle};
};

/// csr2dense, csc2dense or coo2dense.
class TypedToDense final : public TypedCase<ToDenseCase> {
public:
    using TypedCase::TypedCase;

private:
    rocsparse_status run(void* scratch) const override;

    MatDescr descr_ = mat_descr_with(generic.sparse.layout.base);
};

/// `nnz`, which counts by columns if the sparse layout is CSC.
class TypedNnz : public TypedCase<FromDenseCase> {
public:
    using TypedCase::TypedCase;

    void restore() override {
        counts_.upload();
    }

protected:
    rocsparse_status run(void* scratch) const override;
    Error compare() const override;

    const ConversionTarget& target_ = *generic.sparse;
    const bool by_columns_ = target_.layout.format == rocsparse_format_csc;
    MatDescr descr_ = mat_descr_with(target_.layout.base);
    FlatArray counts_{rocsparse_datatype_i32_r,
                      by_columns_ ? target_.storage.cols : target_.storage.rows};
    Count total_{handle};
};

/// dense2csr, dense2csc or dense2coo. The preprocess is `nnz`, which must come first.
class TypedFromDense final : public TypedNnz {
public:
    using TypedNnz::TypedNnz;

    void restore() override {
        generic.restore();
    }

protected:
    rocsparse_status run(void* scratch) const override;
    Error compare() const override;

private:
    rocsparse_status analyse(void* scratch) const override;
};

/// check_matrix_coo, _csr, _csc, _ell, _gebsr or _gebsc.
class TypedCheck final : public TypedCase<CheckCase> {
public:
    using TypedCase::TypedCase;

    bool is_gebsc = false;  ///< The arrays of BSR are then checked as those of its transpose.

private:
    rocsparse_status query(size_t* size) const override;
    rocsparse_status run(void* scratch) const override;
};

/// csrgemm, or bsrgemm if all four matrices are BSR. The preprocess is the count, after which the
/// output has to be allocated.
class TypedSpgemm final : public TypedCase<SpgemmCase> {
public:
    using TypedCase::TypedCase;

    bool has_two_steps = false;  ///< csrgemm_symbolic and then csrgemm_numeric.

    rocsparse_mat_descr descr_d() const {
        return d_.get();
    }

    rocsparse_status run_symbolic(void* scratch) const;
    rocsparse_status run_numeric(void* scratch) const;

private:
    rocsparse_status query(size_t* size) const override;
    rocsparse_status analyse(void* scratch) const override;
    rocsparse_status run(void* scratch) const override;

    /// Calls `csr` or `bsr` with the arguments up to the sizes, which `rest` follows.
    template <class Csr, class Bsr, class... Rest>
    rocsparse_status by_format(Csr csr, Bsr bsr, const Rest&... rest) const;

    MatDescr a_ = mat_descr_with(generic.a.layout.base);
    MatDescr b_ = mat_descr_with(generic.b.layout.base);
    MatDescr d_ = mat_descr_with(generic.d.layout.base);
    MatDescr c_ = mat_descr_with(generic.c.layout.base);
    MatInfo info_ = make_mat_info();
    const void* alpha_ = generic.options.alpha ? generic.alpha.pointer() : nullptr;
    const void* beta_ = generic.options.beta ? generic.beta.pointer() : nullptr;
    int64_t k_ = generic.options.op_a == rocsparse_operation_none ? generic.a.cols : generic.a.rows;
};

/// csrgemm_numeric. The preprocess is the count and csrgemm_symbolic, which must come first.
class TypedNumericSpgemm final : public TypedCase<TypedSpgemm> {
public:
    /// Counts and allocates the result.
    TypedNumericSpgemm(rocsparse_handle handle, const Matrix& left, const Matrix& right,
                       const Matrix& addend, const SpgemmOptions& options);

    void restore() override;

    SpgemmCase& operands() {
        return generic.generic;
    }

private:
    rocsparse_status query(size_t* size) const override;
    rocsparse_status analyse(void* scratch) const override;
    rocsparse_status run(void* scratch) const override;
};

/// csr2csr_compress. The preprocess is nnz_compress, which must come first.
class CompressCase final : public StagedCase {
public:
    CompressCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
                 double tolerance);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    SparseOperand source;
    ConversionTarget target;

private:
    Error compare() const override;

    Number tolerance_;
    reference::Triplets wanted_;
    MatDescr descr_;
    FlatArray counts_;
    Count total_{handle};
};

}  // namespace rukh::client
