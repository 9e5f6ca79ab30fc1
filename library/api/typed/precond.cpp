// The incomplete factorisations.
#include "api/common/operands.hpp"
#include "api/common/solves.hpp"
#include "api/typed/typed.hpp"

namespace rukh {
namespace {

SparseView square_csr(rocsparse_datatype type, rocsparse_int m, rocsparse_int nnz,
                      rocsparse_mat_descr descr, const void* csr_val,
                      const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind) {
    check(ARG(m), ARG(nnz));
    check_is_general_and_sorted(ARG(descr));
    return with_values(compressed(m, m, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), descr->base),
                       ARG(csr_val), type);
}

/// The three stages of all factorisations.
class Factorisation {
public:
    Factorisation(const _rocsparse_handle& handle, Operation routine, const SparseView& matrix,
                  rocsparse_mat_info info)
        : handle_(handle), routine_(routine), info_(info), matrix_(matrix) {
        check(ARG(info));
    }

    void give_size(size_t* buffer_size) const {
        check(ARG(buffer_size));
        *buffer_size = matrix_.rows > 0 ? kTokenBufferSize : 0;
    }

    void analyse(rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
                 void* temp_buffer) const {
        check(ARG(analysis), ARG(solve));
        check_arrays(matrix_.rows > 0, ARG(temp_buffer));
        TypedAnalyses(handle_, info_, routine_)
            .analyse(matrix_, TriangleChoice::lower_of(matrix_), false, analysis);
    }

    void compute(rocsparse_solve_policy policy, void* temp_buffer) const {
        check(ARG(policy));
        if (matrix_.rows == 0) {
            return;
        }
        check(ARG(temp_buffer));
        const bool is_lu = routine_ == Operation::csrilu0 || routine_ == Operation::bsrilu0;
        FactorProblem problem{};
        problem.kind = is_lu ? FactorProblem::Kind::lu : FactorProblem::Kind::cholesky;
        problem.matrix = matrix_;
        problem.tolerance = Scalar::real(rocsparse_datatype_f64_r, info_->tolerance);
        problem.has_boost = is_lu && info_->boost;
        if (problem.has_boost) {
            problem.boost = read_boost(*info_->boost);
        }
        TypedAnalyses(handle_, info_, routine_)
            .compute(problem, TriangleChoice::lower_of(matrix_), factorise);
    }

private:
    Boost read_boost(const BoostPointers& boost) const {
        if (boost.value_type != matrix_.type) {
            fail(rocsparse_status_type_mismatch, "the matrix is ", describe(matrix_.type).name,
                 ", but the numeric boost of info is ", describe(boost.value_type).name);
        }
        return {scalar(handle_, boost.limit, boost.limit_type),
                scalar(handle_, boost.value, boost.value_type)};
    }

    const _rocsparse_handle& handle_;
    Operation routine_;
    rocsparse_mat_info info_;
    SparseView matrix_;
};

void set_boost(rocsparse_mat_info info, int enable_boost, const void* boost_tol,
               rocsparse_datatype limit_type, const void* boost_val, rocsparse_datatype type) {
    check(ARG(info));
    check_arrays(enable_boost != 0, ARG(boost_tol), ARG(boost_val));
    info->boost.reset();
    if (enable_boost != 0) {
        info->boost = {boost_tol, limit_type, boost_val, type};
    }
}

}  // namespace

void typed::csrilu0_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                                rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
                                const void* csr_val, const rocsparse_int* csr_row_ptr,
                                const rocsparse_int* csr_col_ind, rocsparse_mat_info info,
                                size_t* buffer_size) {
    const SparseView csr = square_csr(type, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    Factorisation(handle, Operation::csrilu0, csr, info).give_size(buffer_size);
}

void typed::csrilu0_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
                             const void* csr_val, const rocsparse_int* csr_row_ptr,
                             const rocsparse_int* csr_col_ind, rocsparse_mat_info info,
                             rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
                             void* temp_buffer) {
    const SparseView csr = square_csr(type, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    Factorisation(handle, Operation::csrilu0, csr, info).analyse(analysis, solve, temp_buffer);
}

void typed::csrilu0(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                    rocsparse_int nnz, rocsparse_mat_descr descr, void* csr_val,
                    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                    rocsparse_mat_info info, rocsparse_solve_policy policy, void* temp_buffer) {
    const SparseView csr = square_csr(type, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    Factorisation(handle, Operation::csrilu0, csr, info).compute(policy, temp_buffer);
}

void typed::csrilu0_clear(const _rocsparse_handle& handle, rocsparse_mat_info info) {
    TypedAnalyses(handle, info, Operation::csrilu0).clear();
}

void typed::csric0_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                               rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
                               const void* csr_val, const rocsparse_int* csr_row_ptr,
                               const rocsparse_int* csr_col_ind, rocsparse_mat_info info,
                               size_t* buffer_size) {
    const SparseView csr = square_csr(type, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    Factorisation(handle, Operation::csric0, csr, info).give_size(buffer_size);
}

void typed::csric0_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                            rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
                            const void* csr_val, const rocsparse_int* csr_row_ptr,
                            const rocsparse_int* csr_col_ind, rocsparse_mat_info info,
                            rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
                            void* temp_buffer) {
    const SparseView csr = square_csr(type, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    Factorisation(handle, Operation::csric0, csr, info).analyse(analysis, solve, temp_buffer);
}

void typed::csric0(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                   rocsparse_int nnz, rocsparse_mat_descr descr, void* csr_val,
                   const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                   rocsparse_mat_info info, rocsparse_solve_policy policy, void* temp_buffer) {
    const SparseView csr = square_csr(type, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    Factorisation(handle, Operation::csric0, csr, info).compute(policy, temp_buffer);
}

void typed::csric0_clear(const _rocsparse_handle& handle, rocsparse_mat_info info) {
    TypedAnalyses(handle, info, Operation::csric0).clear();
}

void typed::bsrilu0_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                                rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
                                rocsparse_mat_descr descr, const void* bsr_val,
                                const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                                rocsparse_int block_dim, rocsparse_mat_info info,
                                size_t* buffer_size) {
    const SparseView bsr =
        square_bsr(type, dir, mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind, block_dim);
    Factorisation(handle, Operation::bsrilu0, bsr, info).give_size(buffer_size);
}

void typed::bsrilu0_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
                             rocsparse_mat_descr descr, const void* bsr_val,
                             const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                             rocsparse_int block_dim, rocsparse_mat_info info,
                             rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
                             void* temp_buffer) {
    const SparseView bsr =
        square_bsr(type, dir, mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind, block_dim);
    Factorisation(handle, Operation::bsrilu0, bsr, info).analyse(analysis, solve, temp_buffer);
}

void typed::bsrilu0(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
                    rocsparse_mat_descr descr, void* bsr_val, const rocsparse_int* bsr_row_ptr,
                    const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
                    rocsparse_mat_info info, rocsparse_solve_policy policy, void* temp_buffer) {
    const SparseView bsr =
        square_bsr(type, dir, mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind, block_dim);
    Factorisation(handle, Operation::bsrilu0, bsr, info).compute(policy, temp_buffer);
}

void typed::bsrilu0_zero_pivot(const _rocsparse_handle& handle, rocsparse_mat_info info,
                               rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::bsrilu0).give_zero_pivot(position);
}

void typed::bsrilu0_clear(const _rocsparse_handle& handle, rocsparse_mat_info info) {
    TypedAnalyses(handle, info, Operation::bsrilu0).clear();
}

void typed::bsric0_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                               rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
                               rocsparse_mat_descr descr, const void* bsr_val,
                               const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                               rocsparse_int block_dim, rocsparse_mat_info info,
                               size_t* buffer_size) {
    const SparseView bsr =
        square_bsr(type, dir, mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind, block_dim);
    Factorisation(handle, Operation::bsric0, bsr, info).give_size(buffer_size);
}

void typed::bsric0_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                            rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
                            rocsparse_mat_descr descr, const void* bsr_val,
                            const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                            rocsparse_int block_dim, rocsparse_mat_info info,
                            rocsparse_analysis_policy analysis, rocsparse_solve_policy solve,
                            void* temp_buffer) {
    const SparseView bsr =
        square_bsr(type, dir, mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind, block_dim);
    Factorisation(handle, Operation::bsric0, bsr, info).analyse(analysis, solve, temp_buffer);
}

void typed::bsric0(const _rocsparse_handle& handle, rocsparse_datatype type,
                   rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
                   rocsparse_mat_descr descr, void* bsr_val, const rocsparse_int* bsr_row_ptr,
                   const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
                   rocsparse_mat_info info, rocsparse_solve_policy policy, void* temp_buffer) {
    const SparseView bsr =
        square_bsr(type, dir, mb, nnzb, descr, bsr_val, bsr_row_ptr, bsr_col_ind, block_dim);
    Factorisation(handle, Operation::bsric0, bsr, info).compute(policy, temp_buffer);
}

void typed::bsric0_zero_pivot(const _rocsparse_handle& handle, rocsparse_mat_info info,
                              rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::bsric0).give_zero_pivot(position);
}

void typed::bsric0_clear(const _rocsparse_handle& handle, rocsparse_mat_info info) {
    TypedAnalyses(handle, info, Operation::bsric0).clear();
}

void typed::csrilu0_zero_pivot(const _rocsparse_handle& handle, rocsparse_mat_info info,
                               rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::csrilu0).give_zero_pivot(position);
}

void typed::csrilu0_singular_pivot(const _rocsparse_handle& handle, rocsparse_mat_info info,
                                   rocsparse_int* position) {
    TypedAnalyses(handle, info, Operation::csrilu0).give_singular_pivot(position);
}

void typed::csrilu0_set_tolerance(const _rocsparse_handle& /*handle*/, rocsparse_mat_info info,
                                  double tolerance) {
    check(ARG(info));
    if (!(tolerance >= 0)) {
        fail(rocsparse_status_invalid_value, "tolerance is ", tolerance,
             ", but must be at least 0");
    }
    info->tolerance = tolerance;
}

void typed::csrilu0_get_tolerance(const _rocsparse_handle& /*handle*/, rocsparse_mat_info info,
                                  double* tolerance) {
    check(ARG(info), ARG(tolerance));
    *tolerance = info->tolerance;
}

void typed::csrilu0_numeric_boost(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                                  rocsparse_mat_info info, int enable_boost, const void* boost_tol,
                                  const void* boost_val) {
    set_boost(info, enable_boost, boost_tol, real_type_of(type), boost_val, type);
}

void typed::dscsrilu0_numeric_boost(const _rocsparse_handle& /*handle*/, rocsparse_mat_info info,
                                    int enable_boost, const double* boost_tol,
                                    const float* boost_val) {
    set_boost(info, enable_boost, boost_tol, rocsparse_datatype_f64_r, boost_val,
              rocsparse_datatype_f32_r);
}

void typed::dccsrilu0_numeric_boost(const _rocsparse_handle& /*handle*/, rocsparse_mat_info info,
                                    int enable_boost, const double* boost_tol,
                                    const rocsparse_float_complex* boost_val) {
    set_boost(info, enable_boost, boost_tol, rocsparse_datatype_f64_r, boost_val,
              rocsparse_datatype_f32_c);
}

}  // namespace rukh
