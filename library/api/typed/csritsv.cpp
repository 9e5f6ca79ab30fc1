// The iterative triangular solve on bare arrays.
#include "api/typed/system.hpp"

namespace rukh {

void typed::csritsv_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                                rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
                                rocsparse_mat_descr descr, const void* csr_val,
                                const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                                rocsparse_mat_info info, size_t* buffer_size) {
    System::of_csr(type, ARG(trans), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    check(ARG(info), ARG(buffer_size));
    *buffer_size = m > 0 && nnz > 0 ? kTokenBufferSize : 0;
}

void typed::csritsv_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
                             rocsparse_mat_descr descr, const void* csr_val,
                             const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                             rocsparse_mat_info info, rocsparse_analysis_policy analysis,
                             rocsparse_solve_policy solve, void* temp_buffer) {
    const System system =
        System::of_csr(type, ARG(trans), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    check(ARG(analysis), ARG(solve));
    check_arrays(m > 0 && nnz > 0, ARG(temp_buffer));
    system.analyse({handle, info, Operation::itsv}, analysis);
}

void typed::csritsv_solve(const _rocsparse_handle& handle, rocsparse_datatype type,
                          rocsparse_int* host_nmaxiter, const void* host_tol, void* host_history,
                          rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
                          const void* alpha, rocsparse_mat_descr descr, const void* csr_val,
                          const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                          rocsparse_mat_info info, const void* x, void* y,
                          rocsparse_solve_policy policy, void* temp_buffer) {
    csritsv_solve_ex(handle, type, host_nmaxiter, 0, host_tol, host_history, trans, m, nnz, alpha,
                     descr, csr_val, csr_row_ptr, csr_col_ind, info, x, y, policy, temp_buffer);
}

void typed::csritsv_solve_ex(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_int* host_nmaxiter, rocsparse_int host_nfreeiter,
                             const void* host_tol, void* host_history, rocsparse_operation trans,
                             rocsparse_int m, rocsparse_int nnz, const void* alpha,
                             rocsparse_mat_descr descr, const void* csr_val,
                             const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                             rocsparse_mat_info info, const void* x, void* y,
                             rocsparse_solve_policy policy, void* temp_buffer) {
    const System system =
        System::of_csr(type, ARG(trans), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    check(ARG(policy));
    const DenseView in = system.vector(ARG(x));
    const DenseView out = system.vector(ARG(y));
    check_arrays(m > 0 && nnz > 0, ARG(temp_buffer));
    system.sweep(handle, {handle, info, Operation::itsv}, alpha, in, out,
                 {host_nmaxiter, host_nfreeiter, host_tol, host_history});
}

void typed::csritsv_zero_pivot(const _rocsparse_handle& handle, rocsparse_mat_descr /*descr*/,
                               rocsparse_mat_info info, rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::itsv).give_zero_pivot(position);
}

void typed::csritsv_clear(const _rocsparse_handle& handle, rocsparse_mat_descr descr,
                          rocsparse_mat_info info) {
    check(ARG(descr));
    TypedAnalyses(handle, info, Operation::itsv).clear();
}

}  // namespace rukh
