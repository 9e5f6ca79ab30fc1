// Between CSR and ELL in bare arrays.
#include <bit>

#include "api/common/contents.hpp"
#include "api/typed/conversions.hpp"
#include "ops/convert/conversions.hpp"

namespace rukh {

void typed::csr2ell_width(const _rocsparse_handle& handle, rocsparse_int m,
                          rocsparse_mat_descr csr_descr, const rocsparse_int* csr_row_ptr,
                          rocsparse_mat_descr ell_descr, rocsparse_int* ell_width) {
    check(ARG(m));
    check_is_general_and_sorted(ARG(csr_descr));
    check_is_general_and_sorted(ARG(ell_descr));
    check(ARG(ell_width));
    // The longest row needs no more than the offsets, and any nnz that is not 0.
    const int64_t nnz = checks_contents(handle) ? fetch_nnz(handle, ARG(csr_row_ptr), m) : 1;
    ConvertProblem problem{
        compressed(m, INT32_MAX, nnz, ARG(csr_row_ptr), ARG(csr_row_ptr), csr_descr->base),
        ell(m, INT32_MAX, 0, {}, ell_descr->base)};
    problem.counts = true;
    // The low half of the wide count comes first.
    static_assert(std::endian::native == std::endian::little);
    compute_result(handle, ell_width, sizeof *ell_width, [&](Context& context) {
        problem.count = take_numbers(context, 1);
        context.run(problem);
        return problem.count.data;
    });
}

void typed::csr2ell(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                    rocsparse_mat_descr csr_descr, const void* csr_val,
                    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                    rocsparse_mat_descr ell_descr, rocsparse_int ell_width, void* ell_val,
                    rocsparse_int* ell_col_ind) {
    check(ARG(m), ARG(ell_width));
    check_is_general_and_sorted(ARG(csr_descr));
    check_is_general_and_sorted(ARG(ell_descr));
    const SparseView to = with_values(
        ell(m, INT32_MAX, ell_width, ARG(ell_col_ind), ell_descr->base), ARG(ell_val), type);
    if (to.nnz == 0) {
        return;
    }
    const int64_t nnz = bound_nnz(
        handle, {m, csr_descr->base, type, ARG(csr_row_ptr), ARG(csr_col_ind), ARG(csr_val)});
    const SparseView from = with_values(
        csr_view(m, INT32_MAX, nnz, csr_row_ptr, csr_col_ind, csr_descr->base), ARG(csr_val), type);
    check_pattern(handle, "the source", from);
    compute(handle, {}, [&](Context& context) { to_ell(context, from, to); });
}

void typed::ell2csr_nnz(const _rocsparse_handle& handle, rocsparse_int m, rocsparse_int n,
                        rocsparse_mat_descr ell_descr, rocsparse_int ell_width,
                        const rocsparse_int* ell_col_ind, rocsparse_mat_descr csr_descr,
                        rocsparse_int* csr_row_ptr, rocsparse_int* csr_nnz) {
    check(ARG(m), ARG(n), ARG(ell_width));
    check_is_general_and_sorted(ARG(ell_descr));
    check_is_general_and_sorted(ARG(csr_descr));
    check(ARG(csr_nnz));
    if (m == 0 || n == 0) {
        return give_count(handle, csr_nnz, 0);
    }
    const SparseView from = ell(m, n, ell_width, ARG(ell_col_ind), ell_descr->base);
    check_arrays(from.nnz > 0, ARG(csr_row_ptr));
    count_target(handle, from, csr_view(m, n, 0, nullptr, nullptr, csr_descr->base),
                 ARG(csr_row_ptr), csr_nnz);
}

void typed::ell2csr(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                    rocsparse_int n, rocsparse_mat_descr ell_descr, rocsparse_int ell_width,
                    const void* ell_val, const rocsparse_int* ell_col_ind,
                    rocsparse_mat_descr csr_descr, void* csr_val, const rocsparse_int* csr_row_ptr,
                    rocsparse_int* csr_col_ind) {
    check(ARG(m), ARG(n), ARG(ell_width));
    check_is_general_and_sorted(ARG(ell_descr));
    check_is_general_and_sorted(ARG(csr_descr));
    const SparseView from =
        with_values(ell(m, n, ell_width, ARG(ell_col_ind), ell_descr->base), ARG(ell_val), type);
    if (from.nnz > 0) {
        const int64_t nnz = bound_nnz(
            handle, {m, csr_descr->base, type, ARG(csr_row_ptr), ARG(csr_col_ind), ARG(csr_val)},
            from.nnz);
        const SparseView to = csr_view(m, n, nnz, nullptr, csr_col_ind, csr_descr->base);
        check_pattern(handle, "the source", from);
        compute_kernel(handle, ConvertProblem{from, with_values(to, ARG(csr_val), type)});
    }
}

}  // namespace rukh
