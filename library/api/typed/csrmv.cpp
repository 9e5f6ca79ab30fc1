// SpMV on bare arrays.
#include "api/auxiliary/mat_info.hpp"
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/typed/hyb.hpp"
#include "core/overlap.hpp"
#include "ops/spmm/spmm.hpp"

namespace rukh {
namespace {

/// The result lacks the vectors' addresses and the scalars.
SpmmProblem product_of(const SparseView& matrix, rocsparse_operation trans,
                       const _rocsparse_mat_descr& descr) {
    if (descr.type != rocsparse_matrix_type_general && matrix.rows != matrix.cols) {
        fail(rocsparse_status_invalid_size, "the matrix is ", matrix.rows, " x ", matrix.cols,
             ", but its matrix type is for square matrices");
    }
    SpmmProblem problem = spmm_problem(matrix, trans, descr.type);
    const auto vector = [&](int64_t size) {
        return DenseView{Address(), matrix.type, false, size, 1, 1, size, 1, 0};
    };
    problem.in = vector(problem.other_count());
    problem.out = vector(problem.group_count());
    problem.acc_type = matrix.type;
    return problem;
}

void analyse_product(const _rocsparse_handle& handle, const SpmmProblem& problem,
                     PlanStore& plans) {
    check_may_wait(handle);
    check_pattern(handle, "the matrix", problem.matrix);
    replace_spmm_plans(handle, problem, plans);
}

bool has_arrays_of(const SparseView& a, const SparseView& b) {
    return a.row.data == b.row.data && a.col.data == b.col.data;
}

void check_matches(const ProductAnalysis& analysis, const SparseView& matrix,
                   rocsparse_mat_descr descr) {
    if (analysis.op != rocsparse_operation_none || analysis.descr != descr) {
        fail(rocsparse_status_invalid_value, "info was analysed for another trans or descr");
    }
    if (analysis.matrix.shape() != matrix.shape()) {
        fail(rocsparse_status_invalid_size, "info was analysed for another m, n or nnz");
    }
    if (!has_arrays_of(analysis.matrix, matrix)) {
        fail(rocsparse_status_invalid_pointer, "info was analysed for other index arrays");
    }
}

struct Vectors {
    const void* alpha;
    const void* x;
    const void* beta;
    void* y;
};

/// For a product that has rows.
SpmmProblem with_vectors(const _rocsparse_handle& handle, SpmmProblem problem,
                         const Vectors& vectors) {
    const auto [alpha, x, beta, y] = vectors;
    const SparseView& matrix = problem.matrix;
    check(ARG(alpha), ARG(beta), ARG(y));
    check_arrays(matrix.nnz > 0, ARG(x));
    problem.in.data = Address(x);
    problem.out.data = Address(y);
    problem.alpha = scalar(handle, alpha, matrix.type);
    problem.beta = scalar(handle, beta, matrix.type);
    return problem;
}

void multiply(const _rocsparse_handle& handle, const SpmmProblem& product, const Vectors& vectors,
              PlanStore& plans) {
    if (product.out.rows > 0) {
        const SpmmProblem problem = with_vectors(handle, product, vectors);
        check_pattern(handle, "the matrix", problem.matrix);
        compute(handle, {}, [&](Context& context) { spmv(context, problem, plans); });
    }
}

void multiply(const _rocsparse_handle& handle, const SpmmProblem& problem, const Vectors& vectors) {
    PlanStore no_plans;
    multiply(handle, problem, vectors, no_plans);
}

SparseView csr_of(rocsparse_datatype type, rocsparse_operation trans, rocsparse_int m,
                  rocsparse_int n, rocsparse_int nnz, rocsparse_mat_descr descr,
                  const void* csr_val, const rocsparse_int* csr_row_ptr,
                  const rocsparse_int* csr_col_ind) {
    check(ARG(trans), ARG(m), ARG(n), ARG(nnz));
    check_is_sorted(ARG(descr));
    return with_values(compressed(m, n, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), descr->base),
                       ARG(csr_val), type);
}

SparseView bsr_of(rocsparse_datatype type, rocsparse_direction dir, rocsparse_operation trans,
                  rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, rocsparse_mat_descr descr,
                  const void* bsr_val, const rocsparse_int* bsr_row_ptr,
                  const rocsparse_int* bsr_col_ind, Named<int64_t> block_rows,
                  Named<int64_t> block_cols) {
    check(ARG(dir), ARG(trans), ARG(mb), ARG(nb), ARG(nnzb));
    check_is_general(ARG(descr));
    const BlockShape block = block_shape(dir, block_rows, block_cols);
    const SparseView blocks =
        compressed(mb, nb, nnzb, ARG(bsr_row_ptr), ARG(bsr_col_ind), descr->base);
    return with_values(in_blocks(blocks, block), ARG(bsr_val), type);
}

/// The second product adds to the result of the first.
void multiply_in_turn(Context& context, SpmmProblem first, SpmmProblem second) {
    PlanStore no_plans;
    if (second.has_entries()) {
        first.in = second.in = apart_from(context, tensor_of(first.out), first.in, first.alpha);
    }
    spmv(context, first, no_plans);
    if (second.has_entries()) {
        second.beta = Scalar::one(second.acc_type);
        spmv(context, second, no_plans);
    }
}

/// With RUKH_CHECK it checks the mask. The other arrays need not describe a whole matrix.
void multiply_rows(const _rocsparse_handle& handle, const SpmmProblem& product,
                   const MaskedSpmvProblem& rows) {
    const SparseView& matrix = product.matrix;
    check_indices(handle, "bsr_mask_ptr", rows.mask, rows.count, matrix.rows, matrix.base);
    const Tensor out = tensor_of(product.out);
    if (surely_overlap(values_of(matrix), out)) {
        fail(rocsparse_status_invalid_pointer, "the output overlaps the sparse matrix's values");
    }
    compute(handle, {}, [&](Context& context) {
        MaskedSpmvProblem problem = rows;
        problem.x =
            matrix.nnz > 0 ? apart_from(context, out, product.in, product.alpha).data : Address();
        context.run(problem);
    });
}

}  // namespace

void typed::csrmv_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                           rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
                           rocsparse_int nnz, rocsparse_mat_descr descr, const void* csr_val,
                           const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                           rocsparse_mat_info info) {
    const SparseView csr = csr_of(type, trans, m, n, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    check(ARG(info));
    info->csrmv.reset();
    analyse_product(handle, product_of(csr, trans, *descr), info->plans);
    info->csrmv = {csr, trans, descr};
}

void typed::csrmv_clear(const _rocsparse_handle& /*handle*/, rocsparse_mat_info info) {
    check(ARG(info));
    info->csrmv.reset();
    drop_spmm_plans(info->plans);
}

void typed::csrmv(const _rocsparse_handle& handle, rocsparse_datatype type,
                  rocsparse_operation trans, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                  const void* alpha, rocsparse_mat_descr descr, const void* csr_val,
                  const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                  rocsparse_mat_info info, const void* x, const void* beta, void* y) {
    const SparseView csr = csr_of(type, trans, m, n, nnz, descr, csr_val, csr_row_ptr, csr_col_ind);
    const SpmmProblem problem = product_of(csr, trans, *descr);
    if (info == nullptr) {
        return multiply(handle, problem, {alpha, x, beta, y});
    }
    if (info->csrmv && info->csrmv->matrix.nnz > 0 && csr.nnz > 0 &&
        trans == rocsparse_operation_none) {
        check_matches(*info->csrmv, csr, descr);
    }
    multiply(handle, problem, {alpha, x, beta, y}, info->plans);
}

void typed::bsrmv_analysis(const _rocsparse_handle& handle, rocsparse_datatype type,
                           rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
                           rocsparse_int nb, rocsparse_int nnzb, rocsparse_mat_descr descr,
                           const void* bsr_val, const rocsparse_int* bsr_row_ptr,
                           const rocsparse_int* bsr_col_ind, rocsparse_int block_dim,
                           rocsparse_mat_info info) {
    const SparseView bsr = bsr_of(type, dir, trans, mb, nb, nnzb, descr, bsr_val, bsr_row_ptr,
                                  bsr_col_ind, ARG(block_dim), ARG(block_dim));
    check(ARG(info));
    analyse_product(handle, product_of(bsr, trans, *descr), info->plans);
}

void typed::bsrmv_clear(const _rocsparse_handle& /*handle*/, rocsparse_mat_info info) {
    check(ARG(info));
    drop_spmm_plans(info->plans);
}

void typed::bsrmv(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_direction dir,
                  rocsparse_operation trans, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,
                  const void* alpha, rocsparse_mat_descr descr, const void* bsr_val,
                  const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                  rocsparse_int block_dim, rocsparse_mat_info info, const void* x, const void* beta,
                  void* y) {
    const SparseView bsr = bsr_of(type, dir, trans, mb, nb, nnzb, descr, bsr_val, bsr_row_ptr,
                                  bsr_col_ind, ARG(block_dim), ARG(block_dim));
    const SpmmProblem problem = product_of(bsr, trans, *descr);
    if (info == nullptr) {
        return multiply(handle, problem, {alpha, x, beta, y});
    }
    multiply(handle, problem, {alpha, x, beta, y}, info->plans);
}

void typed::gebsrmv(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
                    rocsparse_int nb, rocsparse_int nnzb, const void* alpha,
                    rocsparse_mat_descr descr, const void* bsr_val,
                    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                    rocsparse_int row_block_dim, rocsparse_int col_block_dim, const void* x,
                    const void* beta, void* y) {
    const SparseView bsr = bsr_of(type, dir, trans, mb, nb, nnzb, descr, bsr_val, bsr_row_ptr,
                                  bsr_col_ind, ARG(row_block_dim), ARG(col_block_dim));
    check_is_sorted(ARG(descr));
    multiply(handle, product_of(bsr, trans, *descr), {alpha, x, beta, y});
}

void typed::coomv(const _rocsparse_handle& handle, rocsparse_datatype type,
                  rocsparse_operation trans, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                  const void* alpha, rocsparse_mat_descr descr, const void* coo_val,
                  const rocsparse_int* coo_row_ind, const rocsparse_int* coo_col_ind, const void* x,
                  const void* beta, void* y) {
    check(ARG(trans), ARG(m), ARG(n), ARG(nnz));
    check_is_general(ARG(descr));
    const SparseView coo = coordinates(m, n, nnz, ARG(coo_row_ind), ARG(coo_col_ind), descr->base);
    multiply(handle, product_of(with_values(coo, ARG(coo_val), type), trans, *descr),
             {alpha, x, beta, y});
}

void typed::ellmv(const _rocsparse_handle& handle, rocsparse_datatype type,
                  rocsparse_operation trans, rocsparse_int m, rocsparse_int n, const void* alpha,
                  rocsparse_mat_descr descr, const void* ell_val, const rocsparse_int* ell_col_ind,
                  rocsparse_int ell_width, const void* x, const void* beta, void* y) {
    check(ARG(trans), ARG(m), ARG(n));
    check_is_general_and_sorted(ARG(descr));
    check(ARG(ell_width));
    if ((m == 0 || n == 0) && ell_width != 0) {
        fail(rocsparse_status_invalid_size, "ell_width is ", ell_width, ", but the matrix is ", m,
             " x ", n);
    }
    const SparseView matrix = ell(m, n, ell_width, ARG(ell_col_ind), descr->base);
    multiply(handle, product_of(with_values(matrix, ARG(ell_val), type), trans, *descr),
             {alpha, x, beta, y});
}

void typed::bsrxmv(const _rocsparse_handle& handle, rocsparse_datatype type,
                   rocsparse_direction dir, rocsparse_operation trans, rocsparse_int size_of_mask,
                   rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, const void* alpha,
                   rocsparse_mat_descr descr, const void* bsr_val,
                   const rocsparse_int* bsr_mask_ptr, const rocsparse_int* bsr_row_ptr,
                   const rocsparse_int* bsr_end_ptr, const rocsparse_int* bsr_col_ind,
                   rocsparse_int block_dim, const void* x, const void* beta, void* y) {
    check(ARG(size_of_mask));
    const SparseView bsr = bsr_of(type, dir, trans, mb, nb, nnzb, descr, bsr_val, bsr_row_ptr,
                                  bsr_col_ind, ARG(block_dim), ARG(block_dim));
    check_is_sorted(ARG(descr));
    if (trans != rocsparse_operation_none) {
        fail(rocsparse_status_not_implemented, "trans is ", trans,
             ", but a mask chooses rows of the matrix as it is stored");
    }
    if (mb == 0) {
        return;
    }
    check_arrays(size_of_mask > 0, ARG(bsr_mask_ptr));
    check_arrays(bsr.nnz > 0, ARG(bsr_end_ptr));
    const SpmmProblem product =
        with_vectors(handle, product_of(bsr, trans, *descr), {alpha, x, beta, y});
    multiply_rows(handle, product,
                  {.matrix = bsr,
                   .ends = index_view(bsr_end_ptr),
                   .mask = index_view(bsr_mask_ptr),
                   .count = bsr_mask_ptr != nullptr ? size_of_mask : mb,
                   .x = {},
                   .y = Address(y),
                   .alpha = product.alpha,
                   .beta = product.beta});
}

void typed::hybmv(const _rocsparse_handle& handle, rocsparse_datatype type,
                  rocsparse_operation trans, const void* alpha, rocsparse_mat_descr descr,
                  rocsparse_hyb_mat hyb, const void* x, const void* beta, void* y) {
    check(ARG(trans));
    check_is_general_and_sorted(ARG(descr));
    check(ARG(hyb));
    const HybParts parts(*hyb, descr->base, type);
    const SpmmProblem of_ell = product_of(parts.ell, trans, *descr);
    if (of_ell.out.rows == 0) {
        return;
    }
    const SpmmProblem first = with_vectors(handle, of_ell, {alpha, x, beta, y});
    const SpmmProblem second =
        with_vectors(handle, product_of(parts.coo_by_rows, trans, *descr), {alpha, x, beta, y});
    hyb->storage.use(handle, [&] {
        compute(handle, {}, [&](Context& context) { multiply_in_turn(context, first, second); });
    });
}

}  // namespace rukh
