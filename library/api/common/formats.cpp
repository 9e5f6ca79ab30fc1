#include "api/common/formats.hpp"

#include "core/error.hpp"

namespace rukh {
namespace {

struct FormatTraits {
    rocsparse_format family;  ///< The format whose algorithms this one takes.
    bool is_conversion_target;
};

FormatTraits traits_of(rocsparse_format format) {
    switch (format) {
    case rocsparse_format_csr:
    case rocsparse_format_csc:
        return {rocsparse_format_csr, true};
    case rocsparse_format_coo:
    case rocsparse_format_coo_aos:
        return {rocsparse_format_coo, true};
    case rocsparse_format_ell:
    case rocsparse_format_bsr:
        return {format, true};
    case rocsparse_format_bell:
    case rocsparse_format_sell:
        return {format, false};
    }
    return {};
}

/// The default algorithm is for any family.
std::optional<rocsparse_format> family_of(rocsparse_spmm_alg alg) {
    switch (alg) {
    case rocsparse_spmm_alg_csr:
    case rocsparse_spmm_alg_csr_row_split:
    case rocsparse_spmm_alg_csr_nnz_split:
    case rocsparse_spmm_alg_csr_merge_path:
        return rocsparse_format_csr;
    case rocsparse_spmm_alg_coo_segmented:
    case rocsparse_spmm_alg_coo_atomic:
    case rocsparse_spmm_alg_coo_segmented_atomic:
        return rocsparse_format_coo;
    case rocsparse_spmm_alg_bell:
        return rocsparse_format_bell;
    case rocsparse_spmm_alg_bsr:
        return rocsparse_format_bsr;
    case rocsparse_spmm_alg_default:
        break;
    }
    return std::nullopt;
}

std::optional<rocsparse_format> family_of(rocsparse_spmv_alg alg) {
    switch (alg) {
    case rocsparse_spmv_alg_csr_adaptive:
    case rocsparse_spmv_alg_csr_stream:
    case rocsparse_spmv_alg_csr_lrb:
    case rocsparse_spmv_alg_csr_nnzsplit:
        return rocsparse_format_csr;
    case rocsparse_spmv_alg_coo:
    case rocsparse_spmv_alg_coo_atomic:
        return rocsparse_format_coo;
    case rocsparse_spmv_alg_ell:
        return rocsparse_format_ell;
    case rocsparse_spmv_alg_bsr:
        return rocsparse_format_bsr;
    case rocsparse_spmv_alg_sell:
        return rocsparse_format_sell;
    case rocsparse_spmv_alg_default:
        break;
    }
    return std::nullopt;
}

template <class Algorithm>
void check_family(Algorithm alg, rocsparse_format format) {
    const std::optional<rocsparse_format> family = family_of(alg);
    if (family && *family != traits_of(format).family) {
        fail(rocsparse_status_invalid_value, "alg is ", alg,
             ", which is not an algorithm for the matrix's format, ", format);
    }
}

/// The descriptor of Blocked-ELL counts elements, unlike that of BSR.
void count_blocks(const char* name, const _rocsparse_spmat_descr& matrix, SparseView& view) {
    const int64_t side = matrix.block_dim;
    if (matrix.rows % side != 0 || matrix.cols % side != 0 || matrix.ell_width % side != 0) {
        fail(rocsparse_status_invalid_size, name, " has ", matrix.rows, " rows, ", matrix.cols,
             " cols and ", matrix.ell_width,
             " ell_cols; each must be a multiple of its block_dim, ", side);
    }
    view.rows /= side;
    view.cols /= side;
    view.nnz = view.rows * (matrix.ell_width / side);
}

}  // namespace

bool is_csr_or_coo(rocsparse_format format) {
    const rocsparse_format family = traits_of(format).family;
    return family == rocsparse_format_csr || family == rocsparse_format_coo;
}

bool is_conversion_target(rocsparse_format format) {
    return traits_of(format).is_conversion_target;
}

void check_algorithm(rocsparse_spmm_alg alg, rocsparse_format format) {
    check_family(alg, format);
}

void check_algorithm(rocsparse_spmv_alg alg, rocsparse_format format) {
    check_family(alg, format);
}

SparseView view_of_arrays(const char* name, const _rocsparse_spmat_descr& matrix) {
    SparseView view{};
    view.layout = matrix.layout;
    view.rows = matrix.rows;
    view.cols = matrix.cols;
    view.nnz = matrix.nnz;
    view.block = BlockShape::of(matrix.block_dim, matrix.block_dim, matrix.block_direction);
    view.base = matrix.base;
    view.row = {matrix.row_data.address(), matrix.row_type == rocsparse_indextype_i64, 1, 0};
    view.col = {matrix.col_data.address(), matrix.col_type == rocsparse_indextype_i64, 1, 0};
    view.values = matrix.values.address();
    view.type = matrix.type;
    view.batches = matrix.batches;
    switch (matrix.format) {
    case rocsparse_format_csr:
    case rocsparse_format_bsr:
    case rocsparse_format_coo:
    case rocsparse_format_ell:
        break;
    case rocsparse_format_csc:
        view.transposed = true;
        std::swap(view.rows, view.cols);
        std::swap(view.row, view.col);
        break;
    case rocsparse_format_coo_aos:
        view.row.stride = 2;
        view.col = view.row;
        view.col.data = view.row.data + view.row.size();
        break;
    case rocsparse_format_bell:
        count_blocks(name, matrix, view);
        break;
    case rocsparse_format_sell:
        view.rows_per_offset = matrix.slice_size;
        view.nnz = matrix.padded_nnz;
        break;
    }
    return view;
}

}  // namespace rukh
