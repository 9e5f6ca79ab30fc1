// The matrix of a typed triangular solve, with its arguments checked.
#pragma once

#include "api/common/operands.hpp"
#include "api/common/solves.hpp"
#include "api/typed/typed.hpp"

namespace rukh {

class System {
public:
    static System of_csr(rocsparse_datatype type, Named<rocsparse_operation> trans, rocsparse_int m,
                         rocsparse_int nnz, rocsparse_mat_descr descr, const void* csr_val,
                         const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind);

    static System of_bsr(rocsparse_datatype type, rocsparse_direction dir,
                         Named<rocsparse_operation> trans, rocsparse_int mb, rocsparse_int nnzb,
                         rocsparse_mat_descr descr, const void* bsr_val,
                         const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                         rocsparse_int block_dim);

    /// This counts elements.
    int64_t rows() const {
        return matrix_.stored_rows();
    }

    /// A vector of as many elements.
    DenseView vector(Named<const void*> values) const;

    void analyse(const TypedAnalyses& analyses, rocsparse_analysis_policy policy) const;

    void solve(const _rocsparse_handle& handle, const TypedAnalyses& analyses, const void* alpha,
               const DenseView& in, const DenseView& out, void* temp_buffer) const;

    void sweep(const _rocsparse_handle& handle, const TypedAnalyses& analyses, const void* alpha,
               const DenseView& in, const DenseView& out, const SweepArguments& sweeps) const;

private:
    System(const SparseView& matrix, rocsparse_operation op, const _rocsparse_mat_descr& descr)
        : matrix_(matrix), op_(op), descr_(descr) {}

    TriangleChoice choice() const {
        return TriangleChoice::of(matrix_, op_, descr_.fill_mode);
    }

    SolveProblem problem(const _rocsparse_handle& handle, const void* alpha, const DenseView& in,
                         const DenseView& out) const;

    SparseView matrix_;
    rocsparse_operation op_;
    const _rocsparse_mat_descr& descr_;
};

}  // namespace rukh
