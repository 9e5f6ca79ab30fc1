// The sum of two CSR or BSR matrices.
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/typed/typed.hpp"
#include "ops/spgemm/spgemm.hpp"

namespace rukh {
namespace {

struct Summand {
    Named<rocsparse_mat_descr> descr;
    Named<rocsparse_int> nnz;
    Indices offsets;
    Indices columns;
    Named<const void*> values{};
};

/// The arguments that the count and the sum share. C has no nnz.
struct Sum {
    Named<rocsparse_int> rows;
    Named<rocsparse_int> cols;
    BlockShape block;
    Summand a;
    Summand b;
    Summand c;

    void check_arguments() const {
        check(rows, cols, a.nnz, b.nnz);
        for (const Summand* matrix : {&a, &b, &c}) {
            check_is_general_and_sorted(matrix->descr);
        }
    }

    SparseView pattern_of(const Summand& matrix, int64_t nnz) const {
        const auto base = matrix.descr.value->base;
        return in_blocks(
            compressed(rows.value, cols.value, nnz, matrix.offsets, matrix.columns, base), block);
    }

    SpgemmProblem problem(int64_t capacity) const {
        return {.task = SpgemmProblem::Task::both,
                .d = {pattern_of(a, a.nnz.value)},
                .e = {pattern_of(b, b.nnz.value)},
                .c = pattern_of(c, capacity),
                .is_merge = true};
    }

    static void check_patterns(const _rocsparse_handle& handle, const SpgemmProblem& sum) {
        check_pattern(handle, "A", sum.d.matrix);
        check_pattern(handle, "B", sum.e.matrix);
    }

    void count(const _rocsparse_handle& handle, Named<rocsparse_int*> result) const {
        check(result);
        check_arguments();
        check_arrays(rows.value > 0 && cols.value > 0, a.offsets, b.offsets, c.offsets);
        const SpgemmProblem sum = problem(0);
        check_patterns(handle, sum);
        const int64_t count =
            count_with(handle, {}, [&](Context& context) { return count_spgemm(context, sum); });
        give_count(handle, result.value, count);
    }

    void fill(const _rocsparse_handle& handle, rocsparse_datatype type, const void* alpha,
              const void* beta) const {
        const int64_t most = int64_t{a.nnz.value} + b.nnz.value;
        check_arguments();
        if (rows.value == 0 || cols.value == 0 || most == 0) {
            return;
        }
        check(ARG(alpha), ARG(beta), a.offsets, b.offsets);
        SpgemmProblem sum = problem(most);
        sum.d.matrix = with_values(sum.d.matrix, a.values, type);
        sum.e.matrix = with_values(sum.e.matrix, b.values, type);
        sum.c = with_values(sum.c, c.values, type);
        check_patterns(handle, sum);
        check_offsets(handle, "C", sum.c);
        sum.beta = scalar(handle, alpha, type);
        sum.gamma = scalar(handle, beta, type);
        compute_kernel(handle, sum);
    }
};

}  // namespace

void typed::csrgeam_nnz(const _rocsparse_handle& handle, rocsparse_int m, rocsparse_int n,
                        rocsparse_mat_descr descr_A, rocsparse_int nnz_A,
                        const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A,
                        rocsparse_mat_descr descr_B, rocsparse_int nnz_B,
                        const rocsparse_int* csr_row_ptr_B, const rocsparse_int* csr_col_ind_B,
                        rocsparse_mat_descr descr_C, rocsparse_int* csr_row_ptr_C,
                        rocsparse_int* nnz_C) {
    const Sum sum{ARG(m),
                  ARG(n),
                  {},
                  {ARG(descr_A), ARG(nnz_A), ARG(csr_row_ptr_A), ARG(csr_col_ind_A)},
                  {ARG(descr_B), ARG(nnz_B), ARG(csr_row_ptr_B), ARG(csr_col_ind_B)},
                  {ARG(descr_C), {}, ARG(csr_row_ptr_C), {}}};
    sum.count(handle, ARG(nnz_C));
}

void typed::csrgeam(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                    rocsparse_int n, const void* alpha, rocsparse_mat_descr descr_A,
                    rocsparse_int nnz_A, const void* csr_val_A, const rocsparse_int* csr_row_ptr_A,
                    const rocsparse_int* csr_col_ind_A, const void* beta,
                    rocsparse_mat_descr descr_B, rocsparse_int nnz_B, const void* csr_val_B,
                    const rocsparse_int* csr_row_ptr_B, const rocsparse_int* csr_col_ind_B,
                    rocsparse_mat_descr descr_C, void* csr_val_C,
                    const rocsparse_int* csr_row_ptr_C, rocsparse_int* csr_col_ind_C) {
    const Sum sum{
        ARG(m),
        ARG(n),
        {},
        {ARG(descr_A), ARG(nnz_A), ARG(csr_row_ptr_A), ARG(csr_col_ind_A), ARG(csr_val_A)},
        {ARG(descr_B), ARG(nnz_B), ARG(csr_row_ptr_B), ARG(csr_col_ind_B), ARG(csr_val_B)},
        {ARG(descr_C), {}, ARG(csr_row_ptr_C), ARG(csr_col_ind_C), ARG(csr_val_C)}};
    sum.fill(handle, type, alpha, beta);
}

void typed::bsrgeam_nnzb(const _rocsparse_handle& handle, rocsparse_direction dir, rocsparse_int mb,
                         rocsparse_int nb, rocsparse_int block_dim, rocsparse_mat_descr descr_A,
                         rocsparse_int nnzb_A, const rocsparse_int* bsr_row_ptr_A,
                         const rocsparse_int* bsr_col_ind_A, rocsparse_mat_descr descr_B,
                         rocsparse_int nnzb_B, const rocsparse_int* bsr_row_ptr_B,
                         const rocsparse_int* bsr_col_ind_B, rocsparse_mat_descr descr_C,
                         rocsparse_int* bsr_row_ptr_C, rocsparse_int* nnzb_C) {
    const Sum sum{ARG(mb),
                  ARG(nb),
                  square_block(dir, block_dim),
                  {ARG(descr_A), ARG(nnzb_A), ARG(bsr_row_ptr_A), ARG(bsr_col_ind_A)},
                  {ARG(descr_B), ARG(nnzb_B), ARG(bsr_row_ptr_B), ARG(bsr_col_ind_B)},
                  {ARG(descr_C), {}, ARG(bsr_row_ptr_C), {}}};
    sum.count(handle, ARG(nnzb_C));
}

void typed::bsrgeam(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
                    rocsparse_int block_dim, const void* alpha, rocsparse_mat_descr descr_A,
                    rocsparse_int nnzb_A, const void* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
                    const rocsparse_int* bsr_col_ind_A, const void* beta,
                    rocsparse_mat_descr descr_B, rocsparse_int nnzb_B, const void* bsr_val_B,
                    const rocsparse_int* bsr_row_ptr_B, const rocsparse_int* bsr_col_ind_B,
                    rocsparse_mat_descr descr_C, void* bsr_val_C,
                    const rocsparse_int* bsr_row_ptr_C, rocsparse_int* bsr_col_ind_C) {
    const Sum sum{
        ARG(mb),
        ARG(nb),
        square_block(dir, block_dim),
        {ARG(descr_A), ARG(nnzb_A), ARG(bsr_row_ptr_A), ARG(bsr_col_ind_A), ARG(bsr_val_A)},
        {ARG(descr_B), ARG(nnzb_B), ARG(bsr_row_ptr_B), ARG(bsr_col_ind_B), ARG(bsr_val_B)},
        {ARG(descr_C), {}, ARG(bsr_row_ptr_C), ARG(bsr_col_ind_C), ARG(bsr_val_C)}};
    sum.fill(handle, type, alpha, beta);
}

}  // namespace rukh
