// Between CSR and HYB.
#include "api/typed/hyb.hpp"

#include "api/common/contents.hpp"
#include "ops/convert/conversions.hpp"

namespace rukh {
namespace {

int64_t width_for(const _rocsparse_handle& handle, const SparseView& csr,
                  rocsparse_hyb_partition partition, rocsparse_int user_ell_width) {
    int64_t width = user_ell_width;
    if (partition == rocsparse_hyb_partition_auto) {
        width = (csr.nnz - 1) / csr.rows + 1;
    } else if (partition == rocsparse_hyb_partition_max) {
        const ConvertProblem problem{csr,
                                     ell(csr.rows, csr.cols, 0, {}, rocsparse_index_base_zero)};
        width = count_with(handle, {},
                           [&](Context& context) { return count_converted(context, problem); });
    }
    const int64_t limit = (2 * csr.nnz - 1) / csr.rows + 1;
    if (width > limit) {
        fail(rocsparse_status_invalid_value,
             partition == rocsparse_hyb_partition_user ? "user_ell_width" : "the longest row",
             " is ", width, ", above (2 * nnz - 1) / m + 1 = ", limit);
    }
    check_at_most({"m times the ELL width", csr.rows * width}, "2^31 - 1", INT32_MAX);
    return width;
}

int64_t count_beyond(const _rocsparse_handle& handle, const SparseView& csr, int64_t slots) {
    HybridProblem problem{HybridProblem::Task::count_coo, csr, {}, {}, {}};
    problem.ell.nnz = slots;
    return count_with(handle, {}, [&](Context& context) {
        problem.count = take_numbers(context, 1);
        context.run(problem);
        return fetch(context, problem.count, 0);
    });
}

void fill_parts(const _rocsparse_handle& handle, const SparseView& csr, const HybParts& parts) {
    execute(handle, rukh_stage_nnz, {}, [&](Context& context) {
        if (parts.ell.nnz > 0) {
            context.run(ConvertProblem{csr, parts.ell});
        }
        if (parts.coo.nnz > 0) {
            context.run(
                HybridProblem{HybridProblem::Task::write_coo, csr, parts.ell, parts.coo, {}});
            context.run(RowsProblem{parts.coo, parts.coo_by_rows});
        }
    });
}

}  // namespace

HybParts::HybParts(const _rocsparse_hyb_mat& hyb, rocsparse_index_base base) {
    check(ARG(hyb.m), ARG(hyb.n), ARG(hyb.ell_nnz), ARG(hyb.ell_width), ARG(hyb.coo_nnz));
    if (hyb.m > 0 && hyb.n > 0) {
        check_arrays(hyb.ell_nnz > 0, ARG(hyb.ell_col_ind), ARG(hyb.ell_val));
    }
    ell = with_values(rukh::ell(hyb.m, hyb.n, hyb.ell_width, ARG(hyb.ell_col_ind), base),
                      ARG(hyb.ell_val), hyb.type);
    coo = with_values(
        coordinates(hyb.m, hyb.n, hyb.coo_nnz, ARG(hyb.coo_row_ind), ARG(hyb.coo_col_ind), base),
        ARG(hyb.coo_val), hyb.type);
    coo_by_rows =
        hyb.coo_offsets != nullptr ? coo.with_row_offsets(index_view(hyb.coo_offsets)) : coo;
}

HybParts::HybParts(const _rocsparse_hyb_mat& hyb, rocsparse_index_base base,
                   rocsparse_datatype type)
    : HybParts(hyb, base) {
    if (hyb.storage.address() && hyb.type != type) {
        fail(rocsparse_status_type_mismatch, "hyb is ", describe(hyb.type).name,
             ", but this routine is for ", describe(type).name);
    }
    ell.type = coo.type = coo_by_rows.type = type;
}

void typed::csr2hyb(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                    rocsparse_int n, rocsparse_mat_descr descr, const void* csr_val,
                    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                    rocsparse_hyb_mat hyb, rocsparse_int user_ell_width,
                    rocsparse_hyb_partition partition_type) {
    check(ARG(m), ARG(n));
    check_is_general_and_sorted(ARG(descr));
    check(ARG(hyb), ARG(partition_type));
    if (partition_type == rocsparse_hyb_partition_user) {
        check_at_least(rocsparse_status_invalid_value, ARG(user_ell_width), 0);
    }
    _rocsparse_hyb_mat made;
    made.m = m;
    made.n = n;
    made.partition = partition_type;
    made.type = type;
    if (m > 0 && n > 0) {
        check(ARG(csr_val), ARG(csr_row_ptr), ARG(csr_col_ind));
        const int64_t nnz = fetch_nnz(handle, ARG(csr_row_ptr), m);
        const SparseView csr = with_values(
            csr_view(m, n, nnz, csr_row_ptr, csr_col_ind, descr->base), ARG(csr_val), type);
        check_pattern(handle, "the source", csr);
        made.ell_width =
            static_cast<rocsparse_int>(width_for(handle, csr, partition_type, user_ell_width));
        made.is_all_padding = nnz == 0;
        made.ell_nnz = m * made.ell_width;
        made.coo_nnz =
            static_cast<rocsparse_int>(nnz > 0 ? count_beyond(handle, csr, made.ell_nnz) : 0);
        made.storage = WrittenMemory(handle, made.lay_out());
        made.lay_out();
        made.storage.use(handle, [&] { fill_parts(handle, csr, HybParts(made, descr->base)); });
    }
    *hyb = std::move(made);
}

void typed::hyb2csr_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_mat_descr descr,
                                rocsparse_hyb_mat hyb, const rocsparse_int* csr_row_ptr,
                                size_t* buffer_size) {
    check_is_general_and_sorted(ARG(descr));
    check(ARG(hyb), ARG(buffer_size));
    check(ARG(hyb->m), ARG(hyb->n));
    const bool has_entries = hyb->m > 0 && hyb->n > 0 && (hyb->ell_nnz > 0 || hyb->coo_nnz > 0);
    check_arrays(has_entries, ARG(csr_row_ptr));
    *buffer_size = has_entries ? kTokenBufferSize : 0;
}

void typed::hyb2csr(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_mat_descr descr, rocsparse_hyb_mat hyb, void* csr_val,
                    rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind, void* temp_buffer) {
    check_is_general_and_sorted(ARG(descr));
    check(ARG(hyb));
    const HybParts parts(*hyb, descr->base, type);
    const bool has_entries = parts.has_entries() && !hyb->is_all_padding;
    check_arrays(has_entries, ARG(csr_val), ARG(csr_row_ptr), ARG(csr_col_ind), ARG(temp_buffer));
    const int64_t most = has_entries ? parts.ell.nnz + parts.coo.nnz : 0;
    const SparseView csr = with_values(
        csr_view(hyb->m, hyb->n, most, csr_row_ptr, csr_col_ind, descr->base), ARG(csr_val), type);
    if (!has_entries) {
        return clear_offsets(handle, csr);
    }
    const HybridProblem problem{HybridProblem::Task::join, csr, parts.ell, parts.coo_by_rows, {}};
    hyb->storage.use(handle,
                     [&] { compute(handle, {}, [&](Context& context) { context.run(problem); }); });
}

}  // namespace rukh
