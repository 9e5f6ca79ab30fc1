// Between CSR and the other sparse formats in bare arrays.
#include <bit>

#include "api/common/contents.hpp"
#include "api/typed/typed.hpp"
#include "ops/common/apart.hpp"
#include "ops/convert/conversions.hpp"

namespace rukh {
namespace {

/// Fetches nnz from the offsets, for a call that is not told it.
SparseView counted(const _rocsparse_handle& handle, int64_t rows, int64_t cols, Indices offsets,
                   Indices columns, rocsparse_index_base base) {
    const int64_t nnz = cols > 0 ? fetch_nnz(handle, offsets, rows) : 0;
    return compressed(rows, cols, nnz, offsets, columns, base);
}

void convert(const _rocsparse_handle& handle, const ConvertProblem& problem) {
    check_pattern(handle, "the source", problem.from);
    execute(handle, rukh_stage_nnz, {},
            [&](Context& context) { context.run(with_inputs_apart(context, problem)); });
}

/// Writes the offsets of `to`, and gives what they span.
void count(const _rocsparse_handle& handle, const SparseView& from, SparseView to, Indices offsets,
           rocsparse_int* result) {
    check_offsets_hold(to, from.nnz);
    to.row = index_view(offsets.value);
    to.nnz = from.nnz;
    convert(handle, {from, to});
    give_count(handle, result, from.nnz > 0 ? fetch_nnz(handle, offsets, to.rows) : 0);
}

SparseView blocks_for(const SparseView& csr, const BlockShape& block, rocsparse_index_base base) {
    return in_blocks(csr_view(divide_up(csr.rows, block.rows), divide_up(csr.cols, block.cols), 0,
                              nullptr, nullptr, base),
                     block);
}

}  // namespace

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
    count(handle, from, csr_view(m, n, 0, nullptr, nullptr, csr_descr->base), ARG(csr_row_ptr),
          csr_nnz);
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

void typed::csr2bsr_nnz(const _rocsparse_handle& handle, rocsparse_direction dir, rocsparse_int m,
                        rocsparse_int n, rocsparse_mat_descr csr_descr,
                        const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                        rocsparse_int block_dim, rocsparse_mat_descr bsr_descr,
                        rocsparse_int* bsr_row_ptr, rocsparse_int* bsr_nnz) {
    check(ARG(dir), ARG(m), ARG(n));
    check_is_sorted(ARG(csr_descr));
    const BlockShape block = block_shape(dir, ARG(block_dim), ARG(block_dim));
    check_is_sorted(ARG(bsr_descr));
    check_arrays(m > 0 && n > 0, ARG(bsr_row_ptr));
    check(ARG(bsr_nnz));
    const SparseView from =
        counted(handle, m, n, ARG(csr_row_ptr), ARG(csr_col_ind), csr_descr->base);
    count(handle, from, blocks_for(from, block, bsr_descr->base), ARG(bsr_row_ptr), bsr_nnz);
}

void typed::csr2bsr(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
                    rocsparse_mat_descr csr_descr, const void* csr_val,
                    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                    rocsparse_int block_dim, rocsparse_mat_descr bsr_descr, void* bsr_val,
                    rocsparse_int* bsr_row_ptr, rocsparse_int* bsr_col_ind) {
    check(ARG(dir), ARG(m), ARG(n));
    check_is_sorted(ARG(csr_descr));
    const BlockShape block = block_shape(dir, ARG(block_dim), ARG(block_dim));
    check_is_sorted(ARG(bsr_descr));
    check_arrays(m > 0 && n > 0, ARG(csr_row_ptr), ARG(bsr_row_ptr));
    const SparseView from =
        counted(handle, m, n, ARG(csr_row_ptr), ARG(csr_col_ind), csr_descr->base);
    if (from.nnz > 0) {
        const SparseView to = counted(handle, divide_up(m, block_dim), divide_up(n, block_dim),
                                      ARG(bsr_row_ptr), ARG(bsr_col_ind), bsr_descr->base);
        convert(handle, {with_values(from, ARG(csr_val), type),
                         with_values(in_blocks(to, block), ARG(bsr_val), type)});
    }
}

void typed::bsr2csr(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
                    rocsparse_mat_descr bsr_descr, const void* bsr_val,
                    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                    rocsparse_int block_dim, rocsparse_mat_descr csr_descr, void* csr_val,
                    rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind) {
    check(ARG(dir), ARG(mb), ARG(nb));
    check_is_general_and_sorted(ARG(bsr_descr));
    const BlockShape block = block_shape(dir, ARG(block_dim), ARG(block_dim));
    check_is_general_and_sorted(ARG(csr_descr));
    check_arrays(mb > 0 && nb > 0, ARG(csr_row_ptr));
    check_at_most({"the longer side", int64_t{std::max(mb, nb)} * block_dim}, "2^31 - 1",
                  INT32_MAX);
    const SparseView from = in_blocks(
        counted(handle, mb, nb, ARG(bsr_row_ptr), ARG(bsr_col_ind), bsr_descr->base), block);
    const SparseView to = compressed(from.true_rows(), from.true_cols(), from.slots(),
                                     ARG(csr_row_ptr), ARG(csr_col_ind), csr_descr->base);
    check_offsets_hold(to, to.nnz);
    convert(handle, {with_values(from, ARG(bsr_val), type), with_values(to, ARG(csr_val), type)});
}

}  // namespace rukh
