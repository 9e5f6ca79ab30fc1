// Triangular solves on BSR in bare arrays.
#include "api/typed/system.hpp"

namespace rukh {
namespace {

/// With nothing to solve, upstream's bsrsm returns after these, before it checks any pointer.
void check_sizes_and_enums(rocsparse_direction dir, rocsparse_operation trans_A, rocsparse_int mb,
                           rocsparse_int nrhs, rocsparse_int nnzb, rocsparse_int block_dim) {
    check(ARG(dir), ARG(trans_A), ARG(mb), ARG(nrhs), ARG(nnzb));
    square_block(dir, block_dim);
}

}  // namespace

void typed::bsrsv_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                              rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
                              rocsparse_int nnzb, rocsparse_mat_descr descr, const void* bsr_val,
                              const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                              rocsparse_int block_dim, rocsparse_mat_info info,
                              size_t* buffer_size) {
    System::of_bsr(type, dir, ARG(trans), mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind,
                   block_dim);
    check(ARG(info), ARG(buffer_size));
    *buffer_size = mb > 0 ? kTokenBufferSize : 0;
}

void typed::bsrsv_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                           rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
                           rocsparse_int nnzb, rocsparse_mat_descr descr, const void* bsr_val,
                           const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                           rocsparse_int block_dim, rocsparse_mat_info info,
                           rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
                           void* temp_buffer) {
    const System system = System::of_bsr(type, dir, ARG(trans), mb, nnzb, descr, bsr_val,
                                         bsr_row_ptr, bsr_col_ind, block_dim);
    check(ARG(analysis), ARG(solve));
    check_arrays(mb > 0, ARG(temp_buffer));
    system.analyse({handle, info, Operation::bsrsv}, analysis);
}

void typed::bsrsv_solve(const _rocsparse_handle& handle, rocsparse_datatype type,
                        rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
                        rocsparse_int nnzb, const void* alpha, rocsparse_mat_descr descr,
                        const void* bsr_val, const rocsparse_int* bsr_row_ptr,
                        const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
                        rocsparse_mat_info info, const void* x, void* y,
                        rocsparse_solve_policy policy, void* temp_buffer) {
    const System system = System::of_bsr(type, dir, ARG(trans), mb, nnzb, descr, bsr_val,
                                         bsr_row_ptr, bsr_col_ind, block_dim);
    check(ARG(policy));
    const DenseView in = system.vector(ARG(x));
    const DenseView out = system.vector(ARG(y));
    system.solve(handle, {handle, info, Operation::bsrsv}, alpha, in, out, temp_buffer);
}

void typed::bsrsv_zero_pivot(const _rocsparse_handle& handle, rocsparse_mat_info info,
                             rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::bsrsv).give_zero_pivot(position);
}

void typed::bsrsv_clear(const _rocsparse_handle& handle, rocsparse_mat_info info) {
    TypedAnalyses(handle, info, Operation::bsrsv).clear();
}

void typed::bsrsm_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                              rocsparse_direction dir, rocsparse_operation trans_A,
                              rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs,
                              rocsparse_int nnzb, rocsparse_mat_descr descr, const void* bsr_val,
                              const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                              rocsparse_int block_dim, rocsparse_mat_info info,
                              size_t* buffer_size) {
    check(ARG(trans_X), ARG(buffer_size));
    check_sizes_and_enums(dir, trans_A, mb, nrhs, nnzb, block_dim);
    const bool is_empty = mb == 0 || nrhs == 0;
    if (!is_empty) {
        System::of_bsr(type, dir, ARG(trans_A), mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind,
                       block_dim);
        check(ARG(info));
    }
    *buffer_size = is_empty ? 0 : kTokenBufferSize;
}

void typed::bsrsm_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                           rocsparse_direction dir, rocsparse_operation trans_A,
                           rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs,
                           rocsparse_int nnzb, rocsparse_mat_descr descr, const void* bsr_val,
                           const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                           rocsparse_int block_dim, rocsparse_mat_info info,
                           rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
                           void* temp_buffer) {
    check(ARG(trans_X), ARG(analysis), ARG(solve));
    check_sizes_and_enums(dir, trans_A, mb, nrhs, nnzb, block_dim);
    if (mb > 0 && nrhs > 0) {
        const System system = System::of_bsr(type, dir, ARG(trans_A), mb, nnzb, descr, bsr_val,
                                             bsr_row_ptr, bsr_col_ind, block_dim);
        check(ARG(temp_buffer));
        system.analyse({handle, info, Operation::bsrsm}, analysis);
    }
}

void typed::bsrsm_solve(const _rocsparse_handle& handle, rocsparse_datatype type,
                        rocsparse_direction dir, rocsparse_operation trans_A,
                        rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs,
                        rocsparse_int nnzb, const void* alpha, rocsparse_mat_descr descr,
                        const void* bsr_val, const rocsparse_int* bsr_row_ptr,
                        const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
                        rocsparse_mat_info info, const void* B, rocsparse_int ldb, void* X,
                        rocsparse_int ldx, rocsparse_solve_policy policy, void* temp_buffer) {
    check(ARG(trans_X), ARG(policy));
    check_sizes_and_enums(dir, trans_A, mb, nrhs, nnzb, block_dim);
    if (mb == 0 || nrhs == 0) {
        return;
    }
    const System system = System::of_bsr(type, dir, ARG(trans_A), mb, nnzb, descr, bsr_val,
                                         bsr_row_ptr, bsr_col_ind, block_dim);
    check(ARG(alpha), ARG(info), ARG(B), ARG(X), ARG(temp_buffer));
    const DenseView in = column_major(ARG(B), type, trans_X, system.rows(), nrhs, ARG(ldb));
    const DenseView out = column_major(ARG(X), type, trans_X, system.rows(), nrhs, ARG(ldx));
    system.solve(handle, {handle, info, Operation::bsrsm}, alpha, in, out, temp_buffer);
}

void typed::bsrsm_zero_pivot(const _rocsparse_handle& handle, rocsparse_mat_info info,
                             rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::bsrsm).give_zero_pivot(position);
}

void typed::bsrsm_clear(const _rocsparse_handle& handle, rocsparse_mat_info info) {
    TypedAnalyses(handle, info, Operation::bsrsm).clear();
}

}  // namespace rukh
