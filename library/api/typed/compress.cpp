// From CSR to a CSR without its small entries.
#include "api/common/contents.hpp"
#include "api/typed/typed.hpp"
#include "ops/common/apart.hpp"
#include "ops/common/scalars.hpp"
#include "ops/convert/conversions.hpp"

namespace rukh {
namespace {

double tolerance_of(rocsparse_datatype type, const void* tol) {
    const double tolerance = real_part_at(tol, type);
    if (!(tolerance >= 0)) {
        fail(rocsparse_status_invalid_value, "tol is ", tolerance, ", but must be at least 0");
    }
    return tolerance;
}

}  // namespace

void typed::nnz_compress(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                         rocsparse_mat_descr descr_A, const void* csr_val_A,
                         const rocsparse_int* csr_row_ptr_A, rocsparse_int* nnz_per_row,
                         rocsparse_int* nnz_C, const void* tol) {
    check(ARG(m));
    check_is_sorted(ARG(descr_A));
    check_arrays(m > 0, ARG(csr_row_ptr_A), ARG(nnz_per_row));
    check(ARG(nnz_C));
    const double tolerance = tolerance_of(type, tol);
    const int64_t nnz = fetch_nnz(handle, ARG(csr_row_ptr_A), m);
    // The count reads no columns, so the offsets stand in for them.
    const SparseView from = with_values(
        csr_view(m, 1, nnz, csr_row_ptr_A, csr_row_ptr_A, descr_A->base), ARG(csr_val_A), type);
    const int64_t count = count_with(handle, {}, [&](Context& context) {
        return count_kept(context, {from, {}, tolerance, index_view(nnz_per_row), true, {}});
    });
    give_count(handle, nnz_C, count);
}

void typed::csr2csr_compress(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr_A,
                             const void* csr_val_A, const rocsparse_int* csr_row_ptr_A,
                             const rocsparse_int* csr_col_ind_A, rocsparse_int nnz_A,
                             const rocsparse_int* nnz_per_row, void* csr_val_C,
                             rocsparse_int* csr_row_ptr_C, rocsparse_int* csr_col_ind_C,
                             const void* tol) {
    check(ARG(m), ARG(n), ARG(nnz_A));
    check_is_sorted(ARG(descr_A));
    const double tolerance = tolerance_of(type, tol);
    if (m == 0 || n == 0) {
        return;
    }
    const SparseView from =
        with_values(compressed(m, n, nnz_A, ARG(csr_row_ptr_A), ARG(csr_col_ind_A), descr_A->base),
                    ARG(csr_val_A), type);
    check(ARG(nnz_per_row), ARG(csr_row_ptr_C));
    check_pattern(handle, "A", from);
    CompressProblem problem{from, from, tolerance, index_view(nnz_per_row), false, {}};
    problem.to.row = index_view(csr_row_ptr_C);
    problem.to.col = index_view(csr_col_ind_C);
    problem.to.values = Address(csr_val_C);
    execute(handle, rukh_stage_nnz, {}, [&](Context& context) {
        // C may lack its arrays only if nothing stays.
        if (csr_val_C == nullptr || csr_col_ind_C == nullptr) {
            const int64_t kept =
                count_kept(context, {from, {}, tolerance, take_numbers(context, m), true, {}});
            check_arrays(kept > 0, ARG(csr_val_C), ARG(csr_col_ind_C));
        }
        CompressProblem apart = problem;
        apart.from = apart_from(context, arrays_of(problem.to), from);
        context.run(apart);
    });
}

}  // namespace rukh
