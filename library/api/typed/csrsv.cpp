// Triangular solves on CSR in bare arrays.
#include "api/typed/system.hpp"

namespace rukh {
namespace {

DenseView right_hand_sides(rocsparse_datatype type, rocsparse_operation trans_B, rocsparse_int m,
                           rocsparse_int nrhs, const void* alpha, const void* B,
                           rocsparse_int ldb) {
    check(ARG(trans_B), ARG(nrhs));
    const DenseView view = column_major(ARG(B), type, trans_B, m, nrhs, ARG(ldb));
    check_arrays(m > 0 && nrhs > 0, ARG(alpha));
    return view;
}

}  // namespace

void typed::csrsv_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                              rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
                              rocsparse_mat_descr descr, const void* csr_val,
                              const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                              rocsparse_mat_info info, size_t* buffer_size) {
    System::of_csr(type, ARG(trans), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    check(ARG(info), ARG(buffer_size));
    *buffer_size = m > 0 ? kTokenBufferSize : 0;
}

void typed::csrsv_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                           rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
                           rocsparse_mat_descr descr, const void* csr_val,
                           const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                           rocsparse_mat_info info, rocsparse_analysis_policy analysis,
                           rocsparse_solve_policy solve, void* temp_buffer) {
    const System system =
        System::of_csr(type, ARG(trans), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    check(ARG(analysis), ARG(solve));
    check_arrays(m > 0, ARG(temp_buffer));
    system.analyse({handle, info, Operation::csrsv}, analysis);
}

void typed::csrsv_solve(const _rocsparse_handle& handle, rocsparse_datatype type,
                        rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
                        const void* alpha, rocsparse_mat_descr descr, const void* csr_val,
                        const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                        rocsparse_mat_info info, const void* x, void* y,
                        rocsparse_solve_policy policy, void* temp_buffer) {
    const System system =
        System::of_csr(type, ARG(trans), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    check(ARG(policy));
    const DenseView in = system.vector(ARG(x));
    const DenseView out = system.vector(ARG(y));
    system.solve(handle, {handle, info, Operation::csrsv}, alpha, in, out, temp_buffer);
}

void typed::csrsv_zero_pivot(const _rocsparse_handle& handle, rocsparse_mat_descr /*descr*/,
                             rocsparse_mat_info info, rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::csrsv).give_zero_pivot(position);
}

void typed::csrsv_clear(const _rocsparse_handle& handle, rocsparse_mat_descr descr,
                        rocsparse_mat_info info) {
    check(ARG(descr));
    TypedAnalyses(handle, info, Operation::csrsv).clear();
}

void typed::csrsm_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                              rocsparse_operation trans_A, rocsparse_operation trans_B,
                              rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz,
                              const void* alpha, rocsparse_mat_descr descr, const void* csr_val,
                              const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                              const void* B, rocsparse_int ldb, rocsparse_mat_info info,
                              rocsparse_solve_policy policy, size_t* buffer_size) {
    System::of_csr(type, ARG(trans_A), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    right_hand_sides(type, trans_B, m, nrhs, alpha, B, ldb);
    check(ARG(info), ARG(policy), ARG(buffer_size));
    *buffer_size = m > 0 && nrhs > 0 ? kTokenBufferSize : 0;
}

void typed::csrsm_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                           rocsparse_operation trans_A, rocsparse_operation trans_B,
                           rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz,
                           const void* alpha, rocsparse_mat_descr descr, const void* csr_val,
                           const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                           const void* B, rocsparse_int ldb, rocsparse_mat_info info,
                           rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
                           void* temp_buffer) {
    const System system =
        System::of_csr(type, ARG(trans_A), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    right_hand_sides(type, trans_B, m, nrhs, alpha, B, ldb);
    check(ARG(info), ARG(analysis), ARG(solve));
    if (nrhs > 0) {
        check_arrays(m > 0, ARG(temp_buffer));
        system.analyse({handle, info, Operation::csrsm}, analysis);
    }
}

void typed::csrsm_solve(const _rocsparse_handle& handle, rocsparse_datatype type,
                        rocsparse_operation trans_A, rocsparse_operation trans_B, rocsparse_int m,
                        rocsparse_int nrhs, rocsparse_int nnz, const void* alpha,
                        rocsparse_mat_descr descr, const void* csr_val,
                        const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind, void* B,
                        rocsparse_int ldb, rocsparse_mat_info info, rocsparse_solve_policy policy,
                        void* temp_buffer) {
    const System system =
        System::of_csr(type, ARG(trans_A), m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    const DenseView b = right_hand_sides(type, trans_B, m, nrhs, alpha, B, ldb);
    check(ARG(policy));
    DenseView x = b;
    x.conjugate = false;
    system.solve(handle, {handle, info, Operation::csrsm}, alpha, b, x, temp_buffer);
}

void typed::csrsm_zero_pivot(const _rocsparse_handle& handle, rocsparse_mat_info info,
                             rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::csrsm).give_zero_pivot(position);
}

void typed::csrsm_clear(const _rocsparse_handle& handle, rocsparse_mat_info info) {
    TypedAnalyses(handle, info, Operation::csrsm).clear();
}

}  // namespace rukh
