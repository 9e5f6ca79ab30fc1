#include "api/typed/system.hpp"

namespace rukh {

System System::of_csr(rocsparse_datatype type, Named<rocsparse_operation> trans, rocsparse_int m,
                      rocsparse_int nnz, rocsparse_mat_descr descr, const void* csr_val,
                      const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind) {
    check(trans, ARG(m), ARG(nnz), ARG(descr));
    check_has_triangles("descr", *descr);
    check_is_sorted(ARG(descr));
    const SparseView pattern =
        compressed(m, m, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), descr->base);
    return {with_values(pattern, ARG(csr_val), type), trans.value, *descr};
}

System System::of_bsr(rocsparse_datatype type, rocsparse_direction dir,
                      Named<rocsparse_operation> trans, rocsparse_int mb, rocsparse_int nnzb,
                      rocsparse_mat_descr descr, const void* bsr_val,
                      const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                      rocsparse_int block_dim) {
    check(trans);
    return {square_bsr(type, dir, mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind, block_dim),
            trans.value, *descr};
}

DenseView System::vector(Named<const void*> values) const {
    return column_major(values, matrix_.type, rocsparse_operation_none, rows(), 1, {"m", rows()});
}

void System::analyse(const TypedAnalyses& analyses, rocsparse_analysis_policy policy) const {
    analyses.analyse(matrix_, choice(), descr_.diag_type == rocsparse_diag_type_unit, policy);
}

SolveProblem System::problem(const _rocsparse_handle& handle, const void* alpha,
                             const DenseView& in, const DenseView& out) const {
    check(ARG(alpha));
    SolveProblem problem = solve_problem(matrix_, op_, descr_, in, out);
    problem.alpha = scalar(handle, alpha, matrix_.type);
    if (out.conjugate) {
        // The conjugates of both sides give a system for the output as it is stored.
        problem.conjugate = !problem.conjugate;
        problem.alpha = problem.alpha.conjugated();
        problem.in.conjugate = !in.conjugate;
        problem.out.conjugate = false;
    }
    return problem;
}

void System::solve(const _rocsparse_handle& handle, const TypedAnalyses& analyses,
                   const void* alpha, const DenseView& in, const DenseView& out,
                   void* temp_buffer) const {
    if (out.rows > 0 && out.cols > 0) {
        check(ARG(temp_buffer));
        analyses.compute(problem(handle, alpha, in, out), choice(), rukh::solve);
    }
}

void System::sweep(const _rocsparse_handle& handle, const TypedAnalyses& analyses,
                   const void* alpha, const DenseView& in, const DenseView& out,
                   const SweepArguments& sweeps) const {
    if (out.rows > 0) {
        sweeps.check_limits();
        analyses.run(problem(handle, alpha, in, out), choice(),
                     [&](const SolveProblem& recorded, const auto& plan) {
                         sweeps.solve(handle, recorded, plan);
                     });
    }
}

}  // namespace rukh
