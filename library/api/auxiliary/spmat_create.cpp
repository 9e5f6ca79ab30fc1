// The creation of sparse matrix descriptors. `Void` is const for the read-only forms.
#include "api/common/accessors.hpp"
#include "api/common/size_limit.hpp"

using namespace rukh;

namespace {

using Descr = _rocsparse_spmat_descr;

void check_sizes(Named<int64_t> rows, Named<int64_t> cols, Named<int64_t> nnz) {
    check(rows, cols, nnz);
    check_at_most(nnz, "rows * cols", rows.value, cols.value);
}

template <class Output, class Void>
void create_coordinate(rocsparse_format format, Output* descr, int64_t rows, int64_t cols,
                       int64_t nnz, Named<Void*> row_indices, Named<Void*> col_indices,
                       Void* coo_val, rocsparse_indextype idx_type, rocsparse_index_base idx_base,
                       rocsparse_datatype data_type) {
    check(ARG(descr));
    check_sizes(ARG(rows), ARG(cols), ARG(nnz));
    check_arrays(nnz > 0, row_indices, col_indices, ARG(coo_val));
    check(ARG(idx_type), ARG(idx_base), ARG(data_type));
    *descr = new Descr{.format = format,
                       .rows = rows,
                       .cols = cols,
                       .nnz = nnz,
                       .row_data = row_indices.value,
                       .col_data = col_indices.value,
                       .values = coo_val,
                       .row_type = idx_type,
                       .col_type = idx_type,
                       .base = idx_base,
                       .type = data_type};
}

template <class Output, class Void>
void create_compressed(rocsparse_format format, Output* descr, Named<int64_t> rows,
                       Named<int64_t> cols, Named<int64_t> nnz, Named<Void*> offsets,
                       Named<Void*> indices, Named<Void*> values,
                       Named<rocsparse_indextype> offset_type,
                       Named<rocsparse_indextype> index_type, rocsparse_index_base idx_base,
                       rocsparse_datatype data_type, bool needs_offsets = true) {
    const bool by_rows = format != rocsparse_format_csc;
    check(ARG(descr));
    check_sizes(rows, cols, nnz);
    check_arrays(needs_offsets && (by_rows ? rows : cols).value > 0, offsets);
    check_arrays(nnz.value > 0, indices, values);
    check(offset_type, index_type, ARG(idx_base), ARG(data_type));
    *descr = new Descr{.format = format,
                       .rows = rows.value,
                       .cols = cols.value,
                       .nnz = nnz.value,
                       .row_data = (by_rows ? offsets : indices).value,
                       .col_data = (by_rows ? indices : offsets).value,
                       .values = values.value,
                       .row_type = (by_rows ? offset_type : index_type).value,
                       .col_type = (by_rows ? index_type : offset_type).value,
                       .base = idx_base,
                       .type = data_type};
}

template <class Output, class Void>
void create_bsr(Output* descr, int64_t mb, int64_t nb, int64_t nnzb, rocsparse_direction block_dir,
                int64_t block_dim, Void* bsr_row_ptr, Void* bsr_col_ind, Void* bsr_val,
                rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
                rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    check(ARG(descr), ARG(block_dir));
    check_at_least(rocsparse_status_invalid_size, ARG(block_dim), 1);
    Descr* made = nullptr;
    create_compressed(rocsparse_format_bsr, &made, ARG(mb), ARG(nb), ARG(nnzb), ARG(bsr_row_ptr),
                      ARG(bsr_col_ind), ARG(bsr_val), ARG(row_ptr_type), ARG(col_ind_type),
                      idx_base, data_type);
    made->block_dim = block_dim;
    made->block_direction = block_dir;
    *descr = made;
}

template <class Output, class Void>
void create_ell(rocsparse_format format, Output* descr, int64_t rows, int64_t cols,
                rocsparse_direction ell_block_dir, int64_t ell_block_dim, Named<int64_t> width,
                Void* ell_col_ind, Void* ell_val, rocsparse_indextype idx_type,
                rocsparse_index_base idx_base, rocsparse_datatype data_type,
                rocsparse_order order = rocsparse_order_column) {
    check(ARG(descr), ARG(rows), ARG(cols), ARG(ell_block_dir), width);
    check_at_least(rocsparse_status_invalid_size, ARG(ell_block_dim), 1);
    check_at_most(width, "cols", cols);
    check_arrays(rows > 0 && width.value > 0, ARG(ell_col_ind), ARG(ell_val));
    check(ARG(idx_type), ARG(idx_base), ARG(data_type));
    const int64_t slots = checked_size("ell_val", rows, width.value);
    *descr = new Descr{.format = format,
                       .rows = rows,
                       .cols = cols,
                       .nnz = slots,
                       .col_data = ell_col_ind,
                       .values = ell_val,
                       .row_type = idx_type,
                       .col_type = idx_type,
                       .base = idx_base,
                       .type = data_type,
                       .ell_width = width.value,
                       .block_dim = ell_block_dim,
                       .block_direction = ell_block_dir,
                       .layout = layout_of(format, order)};
}

template <class Output, class Void>
void create_sliced_ell(Output* descr, int64_t rows, int64_t cols, int64_t nnz,
                       int64_t sell_slice_size, int64_t sell_colval_size, Void* sell_slice_offsets,
                       Void* sell_col_ind, Void* sell_val,
                       rocsparse_indextype sell_slice_offsets_type,
                       rocsparse_indextype sell_col_ind_type, rocsparse_index_base idx_base,
                       rocsparse_datatype data_type) {
    check(ARG(descr), ARG(rows), ARG(cols), ARG(nnz), ARG(sell_colval_size));
    check_at_least(rocsparse_status_invalid_size, ARG(sell_slice_size), 1);
    check_at_most(ARG(sell_slice_size), "2^56", kMaxElements);
    check_at_most(ARG(nnz), "sell_colval_size", sell_colval_size);
    check_arrays(rows > 0, ARG(sell_slice_offsets));
    check_arrays(sell_colval_size > 0, ARG(sell_col_ind), ARG(sell_val));
    check(ARG(sell_slice_offsets_type), ARG(sell_col_ind_type), ARG(idx_base), ARG(data_type));
    *descr = new Descr{.format = rocsparse_format_sell,
                       .rows = rows,
                       .cols = cols,
                       .nnz = nnz,
                       .row_data = sell_slice_offsets,
                       .col_data = sell_col_ind,
                       .values = sell_val,
                       .row_type = sell_slice_offsets_type,
                       .col_type = sell_col_ind_type,
                       .base = idx_base,
                       .type = data_type,
                       .slice_size = sell_slice_size,
                       .padded_nnz = sell_colval_size};
}

}  // namespace

rocsparse_status rocsparse_create_coo_descr(rocsparse_spmat_descr* descr, int64_t rows,
                                            int64_t cols, int64_t nnz, void* coo_row_ind,
                                            void* coo_col_ind, void* coo_val,
                                            rocsparse_indextype idx_type,
                                            rocsparse_index_base idx_base,
                                            rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_coordinate(rocsparse_format_coo, descr, rows, cols, nnz, ARG(coo_row_ind),
                          ARG(coo_col_ind), coo_val, idx_type, idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_const_coo_descr(rocsparse_const_spmat_descr* descr, int64_t rows,
                                                  int64_t cols, int64_t nnz,
                                                  const void* coo_row_ind, const void* coo_col_ind,
                                                  const void* coo_val, rocsparse_indextype idx_type,
                                                  rocsparse_index_base idx_base,
                                                  rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_coordinate(rocsparse_format_coo, descr, rows, cols, nnz, ARG(coo_row_ind),
                          ARG(coo_col_ind), coo_val, idx_type, idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_coo_aos_descr(rocsparse_spmat_descr* descr, int64_t rows,
                                                int64_t cols, int64_t nnz, void* coo_ind,
                                                void* coo_val, rocsparse_indextype idx_type,
                                                rocsparse_index_base idx_base,
                                                rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_coordinate(rocsparse_format_coo_aos, descr, rows, cols, nnz, ARG(coo_ind),
                          ARG(coo_ind), coo_val, idx_type, idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_csr_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csr_row_ptr,
    void* csr_col_ind, void* csr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_compressed(rocsparse_format_csr, descr, ARG(rows), ARG(cols), ARG(nnz),
                          ARG(csr_row_ptr), ARG(csr_col_ind), ARG(csr_val), ARG(row_ptr_type),
                          ARG(col_ind_type), idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_csr_descr_SWDEV_453599(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csr_row_ptr,
    void* csr_col_ind, void* csr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_compressed(rocsparse_format_csr, descr, ARG(rows), ARG(cols), ARG(nnz),
                          ARG(csr_row_ptr), ARG(csr_col_ind), ARG(csr_val), ARG(row_ptr_type),
                          ARG(col_ind_type), idx_base, data_type, nnz > 0);
    });
}

rocsparse_status rocsparse_create_const_csr_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csr_row_ptr, const void* csr_col_ind, const void* csr_val,
    rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_compressed(rocsparse_format_csr, descr, ARG(rows), ARG(cols), ARG(nnz),
                          ARG(csr_row_ptr), ARG(csr_col_ind), ARG(csr_val), ARG(row_ptr_type),
                          ARG(col_ind_type), idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_csc_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csc_col_ptr,
    void* csc_row_ind, void* csc_val, rocsparse_indextype col_ptr_type,
    rocsparse_indextype row_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_compressed(rocsparse_format_csc, descr, ARG(rows), ARG(cols), ARG(nnz),
                          ARG(csc_col_ptr), ARG(csc_row_ind), ARG(csc_val), ARG(col_ptr_type),
                          ARG(row_ind_type), idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_const_csc_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csc_col_ptr, const void* csc_row_ind, const void* csc_val,
    rocsparse_indextype col_ptr_type, rocsparse_indextype row_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_compressed(rocsparse_format_csc, descr, ARG(rows), ARG(cols), ARG(nnz),
                          ARG(csc_col_ptr), ARG(csc_row_ind), ARG(csc_val), ARG(col_ptr_type),
                          ARG(row_ind_type), idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_bsr_descr(rocsparse_spmat_descr* descr, int64_t mb, int64_t nb,
                                            int64_t nnzb, rocsparse_direction block_dir,
                                            int64_t block_dim, void* bsr_row_ptr, void* bsr_col_ind,
                                            void* bsr_val, rocsparse_indextype row_ptr_type,
                                            rocsparse_indextype col_ind_type,
                                            rocsparse_index_base idx_base,
                                            rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_bsr(descr, mb, nb, nnzb, block_dir, block_dim, bsr_row_ptr, bsr_col_ind, bsr_val,
                   row_ptr_type, col_ind_type, idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_const_bsr_descr(
    rocsparse_const_spmat_descr* descr, int64_t brows, int64_t bcols, int64_t bnnz,
    rocsparse_direction block_dir, int64_t block_dim, const void* bsr_row_ptr,
    const void* bsr_col_ind, const void* bsr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_bsr(descr, brows, bcols, bnnz, block_dir, block_dim, bsr_row_ptr, bsr_col_ind,
                   bsr_val, row_ptr_type, col_ind_type, idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_ell_descr(rocsparse_spmat_descr* descr, int64_t rows,
                                            int64_t cols, void* ell_col_ind, void* ell_val,
                                            int64_t ell_width, rocsparse_indextype idx_type,
                                            rocsparse_index_base idx_base,
                                            rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_ell(rocsparse_format_ell, descr, rows, cols, rocsparse_direction_row, 1,
                   ARG(ell_width), ell_col_ind, ell_val, idx_type, idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_bell_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, rocsparse_direction ell_block_dir,
    int64_t ell_block_dim, int64_t ell_cols, void* ell_col_ind, void* ell_val,
    rocsparse_indextype idx_type, rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_ell(rocsparse_format_bell, descr, rows, cols, ell_block_dir, ell_block_dim,
                   ARG(ell_cols), ell_col_ind, ell_val, idx_type, idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_const_bell_descr(rocsparse_const_spmat_descr* descr, int64_t rows,
                                                   int64_t cols, rocsparse_direction ell_block_dir,
                                                   int64_t ell_block_dim, int64_t ell_cols,
                                                   const void* ell_col_ind, const void* ell_val,
                                                   rocsparse_indextype idx_type,
                                                   rocsparse_index_base idx_base,
                                                   rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_ell(rocsparse_format_bell, descr, rows, cols, ell_block_dir, ell_block_dim,
                   ARG(ell_cols), ell_col_ind, ell_val, idx_type, idx_base, data_type);
    });
}

rocsparse_status rukh_create_bell_by_rows_descr(rocsparse_spmat_descr* descr, int64_t rows,
                                                int64_t cols, int64_t ell_block_dim,
                                                int64_t ell_cols, void* ell_col_ind, void* ell_val,
                                                rocsparse_indextype idx_type,
                                                rocsparse_index_base idx_base,
                                                rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_ell(rocsparse_format_bell, descr, rows, cols, rocsparse_direction_row, ell_block_dim,
                   ARG(ell_cols), ell_col_ind, ell_val, idx_type, idx_base, data_type,
                   rocsparse_order_row);
    });
}

rocsparse_status rukh_create_const_bell_by_rows_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t ell_block_dim,
    int64_t ell_cols, const void* ell_col_ind, const void* ell_val, rocsparse_indextype idx_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_ell(rocsparse_format_bell, descr, rows, cols, rocsparse_direction_row, ell_block_dim,
                   ARG(ell_cols), ell_col_ind, ell_val, idx_type, idx_base, data_type,
                   rocsparse_order_row);
    });
}

rocsparse_status rocsparse_create_sell_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, int64_t sell_slice_size,
    int64_t sell_colval_size, void* sell_slice_offsets, void* sell_col_ind, void* sell_val,
    rocsparse_indextype sell_slice_offsets_type, rocsparse_indextype sell_col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_sliced_ell(descr, rows, cols, nnz, sell_slice_size, sell_colval_size,
                          sell_slice_offsets, sell_col_ind, sell_val, sell_slice_offsets_type,
                          sell_col_ind_type, idx_base, data_type);
    });
}

rocsparse_status rocsparse_create_const_sell_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    int64_t sell_slice_size, int64_t sell_colval_size, const void* sell_slice_offsets,
    const void* sell_col_ind, const void* sell_val, rocsparse_indextype sell_slice_offsets_type,
    rocsparse_indextype sell_col_ind_type, rocsparse_index_base idx_base,
    rocsparse_datatype data_type) {
    return guarded(__func__, [&] {
        create_sliced_ell(descr, rows, cols, nnz, sell_slice_size, sell_colval_size,
                          sell_slice_offsets, sell_col_ind, sell_val, sell_slice_offsets_type,
                          sell_col_ind_type, idx_base, data_type);
    });
}

rocsparse_status rukh_copy_spmat_descr(rocsparse_spmat_descr* copy,
                                       rocsparse_const_spmat_descr source) {
    return guarded(__func__, [&] {
        check(ARG(copy), ARG(source));
        *copy = new Descr(*source);
    });
}

rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr) {
    return destroy(__func__, descr);
}

rocsparse_status rukh_create_pattern_descr(rocsparse_spmat_descr* descr, rocsparse_format format,
                                           int64_t rows, int64_t cols, int64_t nnz,
                                           const void* row_data, const void* col_data,
                                           const void* entry_ids, rocsparse_indextype row_type,
                                           rocsparse_indextype col_type,
                                           rocsparse_index_base base) {
    return guarded(__func__, [&] {
        const bool is_csr = format == rocsparse_format_csr;
        const bool is_csc = format == rocsparse_format_csc;
        check(ARG(descr));
        if (format == rocsparse_format_coo_aos) {
            col_data = row_data;
            col_type = row_type;
        } else if (!is_csr && !is_csc && format != rocsparse_format_coo) {
            fail(rocsparse_status_invalid_value, "format is ", format,
                 ", not CSR, CSC, COO or COO-AoS");
        }
        check(ARG(rows), ARG(cols), ARG(nnz));
        if (rows == 0 || cols == 0) {
            check_at_most(ARG(nnz), "rows * cols", 0);
        }
        check_arrays(is_csr ? rows > 0 : nnz > 0, ARG(row_data));
        check_arrays(is_csc ? cols > 0 : nnz > 0, ARG(col_data));
        check(ARG(row_type), ARG(col_type), ARG(base));
        *descr = new Descr{.format = format,
                           .rows = rows,
                           .cols = cols,
                           .nnz = nnz,
                           .row_data = row_data,
                           .col_data = col_data,
                           .values = {},
                           .row_type = row_type,
                           .col_type = col_type,
                           .base = base,
                           .type = rocsparse_datatype_f32_r,
                           .is_pattern = true,
                           .entry_ids = entry_ids};
    });
}
