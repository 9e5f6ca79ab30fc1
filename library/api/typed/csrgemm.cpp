// SpGEMM on CSR and BSR in bare arrays.
#include "api/auxiliary/mat_info.hpp"
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/typed/typed.hpp"
#include "ops/common/apart.hpp"
#include "ops/spgemm/spgemm.hpp"

namespace rukh {
namespace {

using Task = SpgemmProblem::Task;

struct Operand {
    Named<rocsparse_mat_descr> descr;
    Named<rocsparse_int> nnz;
    Indices offsets;
    Indices columns;

    /// op(matrix), which is rows x cols.
    SparseOperand view(rocsparse_operation op, int64_t rows, int64_t cols,
                       const BlockShape& block) const {
        check_is_general(descr);
        const bool transposes = op != rocsparse_operation_none;
        const SparseView pattern = compressed(transposes ? cols : rows, transposes ? rows : cols,
                                              nnz.value, offsets, columns, descr.value->base);
        const SparseOperand stored{in_blocks(pattern, block),
                                   op == rocsparse_operation_conjugate_transpose};
        return transposes ? stored.transposed() : stored;
    }
};

struct Values {
    rocsparse_datatype type;
    const void* alpha;
    Named<const void*> of_a;
    Named<const void*> of_b;
    const void* beta;
    Named<const void*> of_d;
    Named<const void*> of_c;
};

/// What all calls take. The sizes count blocks.
struct Product {
    rocsparse_operation trans_A;
    rocsparse_operation trans_B;
    std::array<Named<rocsparse_int>, 3> sizes;
    Operand a;
    Operand b;
    Operand d;
    BlockShape block{};

    /// C has no arrays yet.
    SpgemmProblem problem(Task task, SpgemmTerms terms) const {
        check(ARG(trans_A), ARG(trans_B), sizes[0], sizes[1], sizes[2]);
        const auto [m, n, k] = std::array{sizes[0].value, sizes[1].value, sizes[2].value};
        const SparseView c = csr_view(m, n, 0, nullptr, nullptr, rocsparse_index_base_zero);
        SpgemmProblem problem{.task = task, .c = in_blocks(c, block)};
        check_arrays(terms.has_product, a.nnz, b.nnz);
        check_arrays(terms.has_addend, d.nnz);
        const bool has_places = m > 0 && n > 0;
        if (terms.has_product && has_places && k > 0 && a.nnz.value > 0 && b.nnz.value > 0) {
            problem.a = a.view(trans_A, m, k, block);
            problem.b = b.view(trans_B, k, n, block);
        }
        if (terms.has_addend && has_places && d.nnz.value > 0) {
            problem.d = d.view(rocsparse_operation_none, m, n, block);
        }
        problem.is_merge = problem.d.has_entries() && !problem.a.has_entries() &&
                           d.descr.value->storage_mode == rocsparse_storage_mode_sorted;
        return problem;
    }

    SpgemmProblem problem(Task task, rocsparse_mat_info info_C, rocsparse_mat_descr descr_C,
                          Indices offsets) const {
        check(ARG(info_C));
        SpgemmProblem found = problem(task, info_C->terms.value_or(SpgemmTerms{}));
        if (!info_C->terms) {
            fail(rocsparse_status_invalid_pointer, "info_C has not been through the size query");
        }
        check_is_general(ARG(descr_C));
        check_arrays(found.c.rows > 0, offsets);
        found.c.row = index_view(offsets.value);
        found.c.base = descr_C->base;
        return found;
    }
};

bool has_terms(const SpgemmProblem& problem) {
    return problem.a.has_entries() || problem.d.has_entries();
}

void set_type(SpgemmProblem& problem, rocsparse_datatype type) {
    problem.a.matrix.type = problem.b.matrix.type = problem.d.matrix.type = problem.c.type = type;
}

void check_patterns(const _rocsparse_handle& handle, const SpgemmProblem& problem,
                    void* temp_buffer) {
    check_arrays(problem.a.has_entries(), ARG(temp_buffer));
    check_pattern(handle, "A", problem.a.matrix);
    check_pattern(handle, "B", problem.b.matrix);
    check_pattern(handle, "D", problem.d.matrix);
}

/// `values` is null for the columns alone.
void fill(const _rocsparse_handle& handle, SpgemmProblem problem, int64_t nnz_C, Indices columns,
          const Values* values, void* temp_buffer) {
    check(ARG(nnz_C));
    if (nnz_C == 0 || !has_terms(problem)) {
        return;
    }
    check(columns);
    problem.c.nnz = nnz_C;
    problem.c.col = index_view(columns.value);
    if (values != nullptr) {
        const auto [type, alpha, of_a, of_b, beta, of_d, of_c] = *values;
        check_arrays(problem.a.has_entries(), ARG(alpha));
        check_arrays(problem.d.has_entries(), ARG(beta));
        problem.a.matrix = with_values(problem.a.matrix, of_a, type);
        problem.b.matrix = with_values(problem.b.matrix, of_b, type);
        problem.d.matrix = with_values(problem.d.matrix, of_d, type);
        problem.c = with_values(problem.c, of_c, type);
        problem.alpha = scalar(handle, alpha, type);
        problem.beta = scalar(handle, beta, type);
    }
    check_patterns(handle, problem, temp_buffer);
    check_offsets(handle, "C", problem.c);
    compute_kernel(handle, problem, spgemm_buffer(problem, temp_buffer));
}

void give_product_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                       const Product& product, const void* alpha, const void* beta,
                       rocsparse_mat_info info_C, size_t* buffer_size) {
    check(ARG(info_C), ARG(buffer_size));
    if (alpha == nullptr && beta == nullptr) {
        fail(rocsparse_status_invalid_pointer, "alpha and beta are both null");
    }
    SpgemmProblem problem = product.problem(Task::both, {alpha != nullptr, beta != nullptr});
    set_type(problem, type);
    // This refuses a problem that is too large.
    workspace_size_of(handle, [&](Context& context) { recount_and_fill(context, problem); });
    *buffer_size = spgemm_buffer(problem, nullptr).size;
    info_C->terms = {problem.a.has_entries(), problem.d.has_entries()};
}

void count_product(const _rocsparse_handle& handle, const SpgemmProblem& problem,
                   Named<rocsparse_int*> result, void* temp_buffer) {
    check(result);
    check_patterns(handle, problem, temp_buffer);
    const auto counter = [&](Context& context) {
        return count_spgemm(context, problem);
    };
    give_count(handle, result.value,
               count_with(handle, spgemm_buffer(problem, temp_buffer), counter));
}

/// For the calls that are not told the entries of C.
void fill_counted(const _rocsparse_handle& handle, const SpgemmProblem& problem, Indices offsets,
                  Indices columns, const Values& values, void* temp_buffer) {
    if (has_terms(problem)) {
        const SparseView& c = problem.c;
        const UncountedCsr arrays{c.rows,      static_cast<rocsparse_index_base>(c.base),
                                  values.type, offsets,
                                  columns,     values.of_c};
        fill(handle, problem, bound_nnz(handle, arrays, c.rows * c.cols), columns, &values,
             temp_buffer);
    }
}

}  // namespace

void typed::csrgemm_buffer_size(
    const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_operation trans_A,
    rocsparse_operation trans_B, rocsparse_int m, rocsparse_int n, rocsparse_int k,
    const void* alpha, rocsparse_mat_descr descr_A, rocsparse_int nnz_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A,
    rocsparse_mat_descr descr_B, rocsparse_int nnz_B, const rocsparse_int* csr_row_ptr_B,
    const rocsparse_int* csr_col_ind_B, const void* beta, rocsparse_mat_descr descr_D,
    rocsparse_int nnz_D, const rocsparse_int* csr_row_ptr_D, const rocsparse_int* csr_col_ind_D,
    rocsparse_mat_info info_C, size_t* buffer_size) {
    const Product product{trans_A,
                          trans_B,
                          {ARG(m), ARG(n), ARG(k)},
                          {ARG(descr_A), ARG(nnz_A), ARG(csr_row_ptr_A), ARG(csr_col_ind_A)},
                          {ARG(descr_B), ARG(nnz_B), ARG(csr_row_ptr_B), ARG(csr_col_ind_B)},
                          {ARG(descr_D), ARG(nnz_D), ARG(csr_row_ptr_D), ARG(csr_col_ind_D)}};
    give_product_size(handle, type, product, alpha, beta, info_C, buffer_size);
}

void typed::csrgemm_nnz(const _rocsparse_handle& handle, rocsparse_operation trans_A,
                        rocsparse_operation trans_B, rocsparse_int m, rocsparse_int n,
                        rocsparse_int k, rocsparse_mat_descr descr_A, rocsparse_int nnz_A,
                        const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A,
                        rocsparse_mat_descr descr_B, rocsparse_int nnz_B,
                        const rocsparse_int* csr_row_ptr_B, const rocsparse_int* csr_col_ind_B,
                        rocsparse_mat_descr descr_D, rocsparse_int nnz_D,
                        const rocsparse_int* csr_row_ptr_D, const rocsparse_int* csr_col_ind_D,
                        rocsparse_mat_descr descr_C, rocsparse_int* csr_row_ptr_C,
                        rocsparse_int* nnz_C, rocsparse_mat_info info_C, void* temp_buffer) {
    const Product product{trans_A,
                          trans_B,
                          {ARG(m), ARG(n), ARG(k)},
                          {ARG(descr_A), ARG(nnz_A), ARG(csr_row_ptr_A), ARG(csr_col_ind_A)},
                          {ARG(descr_B), ARG(nnz_B), ARG(csr_row_ptr_B), ARG(csr_col_ind_B)},
                          {ARG(descr_D), ARG(nnz_D), ARG(csr_row_ptr_D), ARG(csr_col_ind_D)}};
    count_product(handle, product.problem(Task::count, info_C, descr_C, ARG(csr_row_ptr_C)),
                  ARG(nnz_C), temp_buffer);
}

void typed::csrgemm(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_operation trans_A, rocsparse_operation trans_B, rocsparse_int m,
                    rocsparse_int n, rocsparse_int k, const void* alpha,
                    rocsparse_mat_descr descr_A, rocsparse_int nnz_A, const void* csr_val_A,
                    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A,
                    rocsparse_mat_descr descr_B, rocsparse_int nnz_B, const void* csr_val_B,
                    const rocsparse_int* csr_row_ptr_B, const rocsparse_int* csr_col_ind_B,
                    const void* beta, rocsparse_mat_descr descr_D, rocsparse_int nnz_D,
                    const void* csr_val_D, const rocsparse_int* csr_row_ptr_D,
                    const rocsparse_int* csr_col_ind_D, rocsparse_mat_descr descr_C,
                    void* csr_val_C, const rocsparse_int* csr_row_ptr_C,
                    rocsparse_int* csr_col_ind_C, rocsparse_mat_info info_C, void* temp_buffer) {
    const Product product{trans_A,
                          trans_B,
                          {ARG(m), ARG(n), ARG(k)},
                          {ARG(descr_A), ARG(nnz_A), ARG(csr_row_ptr_A), ARG(csr_col_ind_A)},
                          {ARG(descr_B), ARG(nnz_B), ARG(csr_row_ptr_B), ARG(csr_col_ind_B)},
                          {ARG(descr_D), ARG(nnz_D), ARG(csr_row_ptr_D), ARG(csr_col_ind_D)}};
    const Values values{type, alpha,          ARG(csr_val_A), ARG(csr_val_B),
                        beta, ARG(csr_val_D), ARG(csr_val_C)};
    fill_counted(handle, product.problem(Task::both, info_C, descr_C, ARG(csr_row_ptr_C)),
                 ARG(csr_row_ptr_C), ARG(csr_col_ind_C), values, temp_buffer);
}

void typed::csrgemm_symbolic(const _rocsparse_handle& handle, rocsparse_operation trans_A,
                             rocsparse_operation trans_B, rocsparse_int m, rocsparse_int n,
                             rocsparse_int k, rocsparse_mat_descr descr_A, rocsparse_int nnz_A,
                             const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A,
                             rocsparse_mat_descr descr_B, rocsparse_int nnz_B,
                             const rocsparse_int* csr_row_ptr_B, const rocsparse_int* csr_col_ind_B,
                             rocsparse_mat_descr descr_D, rocsparse_int nnz_D,
                             const rocsparse_int* csr_row_ptr_D, const rocsparse_int* csr_col_ind_D,
                             rocsparse_mat_descr descr_C, rocsparse_int nnz_C,
                             const rocsparse_int* csr_row_ptr_C, rocsparse_int* csr_col_ind_C,
                             rocsparse_mat_info info_C, void* temp_buffer) {
    const Product product{trans_A,
                          trans_B,
                          {ARG(m), ARG(n), ARG(k)},
                          {ARG(descr_A), ARG(nnz_A), ARG(csr_row_ptr_A), ARG(csr_col_ind_A)},
                          {ARG(descr_B), ARG(nnz_B), ARG(csr_row_ptr_B), ARG(csr_col_ind_B)},
                          {ARG(descr_D), ARG(nnz_D), ARG(csr_row_ptr_D), ARG(csr_col_ind_D)}};
    fill(handle, product.problem(Task::columns, info_C, descr_C, ARG(csr_row_ptr_C)), nnz_C,
         ARG(csr_col_ind_C), nullptr, temp_buffer);
}

void typed::csrgemm_numeric(const _rocsparse_handle& handle, rocsparse_datatype type,
                            rocsparse_operation trans_A, rocsparse_operation trans_B,
                            rocsparse_int m, rocsparse_int n, rocsparse_int k, const void* alpha,
                            rocsparse_mat_descr descr_A, rocsparse_int nnz_A, const void* csr_val_A,
                            const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A,
                            rocsparse_mat_descr descr_B, rocsparse_int nnz_B, const void* csr_val_B,
                            const rocsparse_int* csr_row_ptr_B, const rocsparse_int* csr_col_ind_B,
                            const void* beta, rocsparse_mat_descr descr_D, rocsparse_int nnz_D,
                            const void* csr_val_D, const rocsparse_int* csr_row_ptr_D,
                            const rocsparse_int* csr_col_ind_D, rocsparse_mat_descr descr_C,
                            rocsparse_int nnz_C, void* csr_val_C,
                            const rocsparse_int* csr_row_ptr_C, const rocsparse_int* csr_col_ind_C,
                            rocsparse_mat_info info_C, void* temp_buffer) {
    const Product product{trans_A,
                          trans_B,
                          {ARG(m), ARG(n), ARG(k)},
                          {ARG(descr_A), ARG(nnz_A), ARG(csr_row_ptr_A), ARG(csr_col_ind_A)},
                          {ARG(descr_B), ARG(nnz_B), ARG(csr_row_ptr_B), ARG(csr_col_ind_B)},
                          {ARG(descr_D), ARG(nnz_D), ARG(csr_row_ptr_D), ARG(csr_col_ind_D)}};
    const Values values{type, alpha,          ARG(csr_val_A), ARG(csr_val_B),
                        beta, ARG(csr_val_D), ARG(csr_val_C)};
    fill(handle, product.problem(Task::values, info_C, descr_C, ARG(csr_row_ptr_C)), nnz_C,
         ARG(csr_col_ind_C), &values, temp_buffer);
}

void typed::bsrgemm_buffer_size(
    const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_direction dir,
    rocsparse_operation trans_A, rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb,
    rocsparse_int kb, rocsparse_int block_dim, const void* alpha, rocsparse_mat_descr descr_A,
    rocsparse_int nnzb_A, const rocsparse_int* bsr_row_ptr_A, const rocsparse_int* bsr_col_ind_A,
    rocsparse_mat_descr descr_B, rocsparse_int nnzb_B, const rocsparse_int* bsr_row_ptr_B,
    const rocsparse_int* bsr_col_ind_B, const void* beta, rocsparse_mat_descr descr_D,
    rocsparse_int nnzb_D, const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
    rocsparse_mat_info info_C, size_t* buffer_size) {
    const Product product{trans_A,
                          trans_B,
                          {ARG(mb), ARG(nb), ARG(kb)},
                          {ARG(descr_A), ARG(nnzb_A), ARG(bsr_row_ptr_A), ARG(bsr_col_ind_A)},
                          {ARG(descr_B), ARG(nnzb_B), ARG(bsr_row_ptr_B), ARG(bsr_col_ind_B)},
                          {ARG(descr_D), ARG(nnzb_D), ARG(bsr_row_ptr_D), ARG(bsr_col_ind_D)},
                          square_block(dir, block_dim)};
    give_product_size(handle, type, product, alpha, beta, info_C, buffer_size);
}

void typed::bsrgemm_nnzb(const _rocsparse_handle& handle, rocsparse_direction dir,
                         rocsparse_operation trans_A, rocsparse_operation trans_B, rocsparse_int mb,
                         rocsparse_int nb, rocsparse_int kb, rocsparse_int block_dim,
                         rocsparse_mat_descr descr_A, rocsparse_int nnzb_A,
                         const rocsparse_int* bsr_row_ptr_A, const rocsparse_int* bsr_col_ind_A,
                         rocsparse_mat_descr descr_B, rocsparse_int nnzb_B,
                         const rocsparse_int* bsr_row_ptr_B, const rocsparse_int* bsr_col_ind_B,
                         rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
                         const rocsparse_int* bsr_row_ptr_D, const rocsparse_int* bsr_col_ind_D,
                         rocsparse_mat_descr descr_C, rocsparse_int* bsr_row_ptr_C,
                         rocsparse_int* nnzb_C, rocsparse_mat_info info_C, void* temp_buffer) {
    const Product product{trans_A,
                          trans_B,
                          {ARG(mb), ARG(nb), ARG(kb)},
                          {ARG(descr_A), ARG(nnzb_A), ARG(bsr_row_ptr_A), ARG(bsr_col_ind_A)},
                          {ARG(descr_B), ARG(nnzb_B), ARG(bsr_row_ptr_B), ARG(bsr_col_ind_B)},
                          {ARG(descr_D), ARG(nnzb_D), ARG(bsr_row_ptr_D), ARG(bsr_col_ind_D)},
                          square_block(dir, block_dim)};
    count_product(handle, product.problem(Task::count, info_C, descr_C, ARG(bsr_row_ptr_C)),
                  ARG(nnzb_C), temp_buffer);
}

void typed::bsrgemm(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_direction dir, rocsparse_operation trans_A,
                    rocsparse_operation trans_B, rocsparse_int mb, rocsparse_int nb,
                    rocsparse_int kb, rocsparse_int block_dim, const void* alpha,
                    rocsparse_mat_descr descr_A, rocsparse_int nnzb_A, const void* bsr_val_A,
                    const rocsparse_int* bsr_row_ptr_A, const rocsparse_int* bsr_col_ind_A,
                    rocsparse_mat_descr descr_B, rocsparse_int nnzb_B, const void* bsr_val_B,
                    const rocsparse_int* bsr_row_ptr_B, const rocsparse_int* bsr_col_ind_B,
                    const void* beta, rocsparse_mat_descr descr_D, rocsparse_int nnzb_D,
                    const void* bsr_val_D, const rocsparse_int* bsr_row_ptr_D,
                    const rocsparse_int* bsr_col_ind_D, rocsparse_mat_descr descr_C,
                    void* bsr_val_C, const rocsparse_int* bsr_row_ptr_C,
                    rocsparse_int* bsr_col_ind_C, rocsparse_mat_info info_C, void* temp_buffer) {
    const Product product{trans_A,
                          trans_B,
                          {ARG(mb), ARG(nb), ARG(kb)},
                          {ARG(descr_A), ARG(nnzb_A), ARG(bsr_row_ptr_A), ARG(bsr_col_ind_A)},
                          {ARG(descr_B), ARG(nnzb_B), ARG(bsr_row_ptr_B), ARG(bsr_col_ind_B)},
                          {ARG(descr_D), ARG(nnzb_D), ARG(bsr_row_ptr_D), ARG(bsr_col_ind_D)},
                          square_block(dir, block_dim)};
    const Values values{type, alpha,          ARG(bsr_val_A), ARG(bsr_val_B),
                        beta, ARG(bsr_val_D), ARG(bsr_val_C)};
    fill_counted(handle, product.problem(Task::both, info_C, descr_C, ARG(bsr_row_ptr_C)),
                 ARG(bsr_row_ptr_C), ARG(bsr_col_ind_C), values, temp_buffer);
}

}  // namespace rukh
