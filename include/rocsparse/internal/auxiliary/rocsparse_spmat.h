/* Generated from interface/auxiliary/spmat.api. Do not edit. */
/* clang-format off */
/**
 * @file
 * Sparse matrix descriptors.
 *
 * A descriptor borrows its arrays and does not read them when it is created. Every output of a
 * getter is required. A descriptor made by a `create_const` call is read-only: the non-const
 * getters give null for its arrays. Getters do not check the format.
 *
 * The index base applies to offsets and to indices. An array without elements may be null. More
 * entries than `rows * cols` is `invalid_size`.
 */
#ifndef ROCSPARSE_SPMAT_H
#define ROCSPARSE_SPMAT_H

#include "../../rocsparse-export.h"
#include "../../rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Describes a COO matrix: a row index, a column index and a value for each entry. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_coo_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* coo_row_ind,
    void* coo_col_ind, void* coo_val, rocsparse_indextype idx_type, rocsparse_index_base idx_base,
    rocsparse_datatype data_type);

/** As rocsparse_create_coo_descr(), read-only. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_coo_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* coo_row_ind, const void* coo_col_ind, const void* coo_val,
    rocsparse_indextype idx_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);

/** Describes a COO matrix whose entry e has its row at `coo_ind[2e]` and its column after it. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_coo_aos_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* coo_ind,
    void* coo_val, rocsparse_indextype idx_type, rocsparse_index_base idx_base,
    rocsparse_datatype data_type);

/** Describes a CSR matrix: `rows + 1` offsets into the column indices and the values. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csr_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csr_row_ptr,
    void* csr_col_ind, void* csr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);

/**
 * The same, but without entries the offsets may be null too. That suits the output of a product or
 * a conversion, which gets all its arrays after the count.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csr_descr_SWDEV_453599(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csr_row_ptr,
    void* csr_col_ind, void* csr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);

/** As rocsparse_create_csr_descr(), read-only. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_csr_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csr_row_ptr, const void* csr_col_ind, const void* csr_val,
    rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);

/** Describes a CSC matrix: `cols + 1` offsets into the row indices and the values. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csc_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csc_col_ptr,
    void* csc_row_ind, void* csc_val, rocsparse_indextype col_ptr_type,
    rocsparse_indextype row_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);

/** As rocsparse_create_csc_descr(), read-only. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_csc_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csc_col_ptr, const void* csc_row_ind, const void* csc_val,
    rocsparse_indextype col_ptr_type, rocsparse_indextype row_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);

/**
 * Describes an ELL matrix: `ell_width` slots a row, slot s of row i at `s * rows + i`.
 *
 * A row that is shorter than the width ends with padding, whose column index is -1 in either base.
 * The first padding ends the row, whatever the later slots hold.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_ell_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, void* ell_col_ind, void* ell_val,
    int64_t ell_width, rocsparse_indextype idx_type, rocsparse_index_base idx_base,
    rocsparse_datatype data_type);

/**
 * Describes a BSR matrix: CSR over `mb` x `nb` square blocks, of which `nnzb` are stored.
 *
 * Each block holds `block_dim * block_dim` contiguous values, by rows or by columns as `block_dir`
 * says.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_bsr_descr(
    rocsparse_spmat_descr* descr, int64_t mb, int64_t nb, int64_t nnzb,
    rocsparse_direction block_dir, int64_t block_dim, void* bsr_row_ptr, void* bsr_col_ind,
    void* bsr_val, rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);

/** As rocsparse_create_bsr_descr(), read-only. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_bsr_descr(
    rocsparse_const_spmat_descr* descr, int64_t brows, int64_t bcols, int64_t bnnz,
    rocsparse_direction block_dir, int64_t block_dim, const void* bsr_row_ptr,
    const void* bsr_col_ind, const void* bsr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);

/**
 * Describes a Blocked-ELL matrix: ELL over square blocks. All sizes count elements.
 *
 * Each block row has `ell_cols / ell_block_dim` slots. An index below the base is padding.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_bell_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, rocsparse_direction ell_block_dir,
    int64_t ell_block_dim, int64_t ell_cols, void* ell_col_ind, void* ell_val,
    rocsparse_indextype idx_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);

/** As rocsparse_create_bell_descr(), read-only. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_bell_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols,
    rocsparse_direction ell_block_dir, int64_t ell_block_dim, int64_t ell_cols,
    const void* ell_col_ind, const void* ell_val, rocsparse_indextype idx_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);

/**
 * Describes a sliced ELL matrix, in which each `sell_slice_size` rows are an ELL matrix of their
 * own width. The last slice is padded to as many rows.
 *
 * - `sell_slice_offsets` has an offset for each slice and a final one. They count elements, and
 *   start at the base.
 * - With S rows in a slice, slot j of row r is at `offsets[r / S] - base + j * S + r % S`.
 * - A column below the base is padding, wherever it stands.
 * - `sell_colval_size` is the length of the columns and of the values. `nnz` leaves the padding
 *   out, and is `invalid_size` if it is larger.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_sell_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, int64_t sell_slice_size,
    int64_t sell_colval_size, void* sell_slice_offsets, void* sell_col_ind, void* sell_val,
    rocsparse_indextype sell_slice_offsets_type, rocsparse_indextype sell_col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);

/** As rocsparse_create_sell_descr(), read-only. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_sell_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    int64_t sell_slice_size, int64_t sell_colval_size, const void* sell_slice_offsets,
    const void* sell_col_ind, const void* sell_val, rocsparse_indextype sell_slice_offsets_type,
    rocsparse_indextype sell_col_ind_type, rocsparse_index_base idx_base,
    rocsparse_datatype data_type);

/** Frees the descriptor and what preprocessing kept on it. Null is `invalid_pointer`. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr);

/** Everything that a COO matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_get(
    const rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    void** coo_row_ind, void** coo_col_ind, void** coo_val, rocsparse_indextype* idx_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** As rocsparse_coo_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_coo_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** coo_row_ind, const void** coo_col_ind, const void** coo_val,
    rocsparse_indextype* idx_type, rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** Everything that a COO-AoS matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_aos_get(
    const rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz, void** coo_ind,
    void** coo_val, rocsparse_indextype* idx_type, rocsparse_index_base* idx_base,
    rocsparse_datatype* data_type);

/** As rocsparse_coo_aos_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_coo_aos_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** coo_ind, const void** coo_val, rocsparse_indextype* idx_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** Everything that a CSR matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr_get(
    const rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    void** csr_row_ptr, void** csr_col_ind, void** csr_val, rocsparse_indextype* row_ptr_type,
    rocsparse_indextype* col_ind_type, rocsparse_index_base* idx_base,
    rocsparse_datatype* data_type);

/** As rocsparse_csr_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_csr_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** csr_row_ptr, const void** csr_col_ind, const void** csr_val,
    rocsparse_indextype* row_ptr_type, rocsparse_indextype* col_ind_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** Everything that a CSC matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_get(
    const rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    void** csc_col_ptr, void** csc_row_ind, void** csc_val, rocsparse_indextype* col_ptr_type,
    rocsparse_indextype* row_ind_type, rocsparse_index_base* idx_base,
    rocsparse_datatype* data_type);

/** As rocsparse_csc_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_csc_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** csc_col_ptr, const void** csc_row_ind, const void** csc_val,
    rocsparse_indextype* col_ptr_type, rocsparse_indextype* row_ind_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** Everything that a ELL matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ell_get(
    const rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols, void** ell_col_ind,
    void** ell_val, int64_t* ell_width, rocsparse_indextype* idx_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** As rocsparse_ell_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_ell_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, const void** ell_col_ind,
    const void** ell_val, int64_t* ell_width, rocsparse_indextype* idx_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** Everything that a Blocked-ELL matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_bell_get(
    const rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols,
    rocsparse_direction* ell_block_dir, int64_t* ell_block_dim, int64_t* ell_cols,
    void** ell_col_ind, void** ell_val, rocsparse_indextype* idx_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** As rocsparse_bell_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_bell_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols,
    rocsparse_direction* ell_block_dir, int64_t* ell_block_dim, int64_t* ell_cols,
    const void** ell_col_ind, const void** ell_val, rocsparse_indextype* idx_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** Everything that a sliced ELL matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_sell_get(
    const rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    int64_t* sell_slice_size, int64_t* sell_colval_size, void** sell_slice_offsets,
    void** sell_col_ind, void** sell_val, rocsparse_indextype* sell_slice_offsets_type,
    rocsparse_indextype* sell_col_ind_type, rocsparse_index_base* idx_base,
    rocsparse_datatype* data_type);

/** As rocsparse_sell_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_sell_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    int64_t* sell_slice_size, int64_t* sell_colval_size, const void** sell_slice_offsets,
    const void** sell_col_ind, const void** sell_val, rocsparse_indextype* sell_slice_offsets_type,
    rocsparse_indextype* sell_col_ind_type, rocsparse_index_base* idx_base,
    rocsparse_datatype* data_type);

/** Everything that a BSR matrix was created with. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsr_get(
    const rocsparse_spmat_descr descr, int64_t* brows, int64_t* bcols, int64_t* bnnz,
    rocsparse_direction* bdir, int64_t* bdim, void** bsr_row_ptr, void** bsr_col_ind,
    void** bsr_val, rocsparse_indextype* row_ptr_type, rocsparse_indextype* col_ind_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** As rocsparse_bsr_get(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_bsr_get(
    rocsparse_const_spmat_descr descr, int64_t* brows, int64_t* bcols, int64_t* bnnz,
    rocsparse_direction* bdir, int64_t* bdim, const void** bsr_row_ptr, const void** bsr_col_ind,
    const void** bsr_val, rocsparse_indextype* row_ptr_type, rocsparse_indextype* col_ind_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);

/** Replaces the arrays of a COO matrix. None may be null. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_set_pointers(
    rocsparse_spmat_descr descr, void* coo_row_ind, void* coo_col_ind, void* coo_val);

/** Replaces the arrays of a COO-AoS matrix. Neither may be null. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_aos_set_pointers(
    rocsparse_spmat_descr descr, void* coo_ind, void* coo_val);

/** Replaces the arrays of a CSR matrix. Without entries, only the offsets are required. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr_set_pointers(
    rocsparse_spmat_descr descr, void* csr_row_ptr, void* csr_col_ind, void* csr_val);

/** Replaces the arrays of a CSC matrix. Without entries, only the offsets are required. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_set_pointers(
    rocsparse_spmat_descr descr, void* csc_col_ptr, void* csc_row_ind, void* csc_val);

/** Replaces the arrays of an ELL matrix. Neither may be null. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ell_set_pointers(
    rocsparse_spmat_descr descr, void* ell_col_ind, void* ell_val);

/** Replaces the arrays of a Blocked-ELL matrix. They may be null if it is empty. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_bell_set_pointers(
    rocsparse_spmat_descr descr, void* bell_col_ind, void* bell_val);

/** Replaces the arrays of a BSR matrix. Without blocks, only the offsets are required. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsr_set_pointers(
    rocsparse_spmat_descr descr, void* bsr_row_ptr, void* bsr_col_ind, void* bsr_val);

/** The sizes as they were given: BSR counts blocks, and ELL's `nnz` includes the padding. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_size(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz);

/** The storage format. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_format(
    rocsparse_const_spmat_descr descr, rocsparse_format* format);

/** Whether offsets and indices count from 0 or from 1. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_index_base(
    rocsparse_const_spmat_descr descr, rocsparse_index_base* idx_base);

/** The array of values. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_values(
    rocsparse_spmat_descr descr, void** values);

/** As rocsparse_spmat_get_values(), for any descriptor. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_spmat_get_values(
    rocsparse_const_spmat_descr descr, const void** values);

/** Replaces the array of values and keeps what preprocessing found. Null is refused. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_values(
    rocsparse_spmat_descr descr, void* values);

/** The number of stored values, counting padding and every element of a block. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_nnz(
    rocsparse_const_spmat_descr descr, int64_t* nnz);

/** Sets the number of entries (blocks, for BSR). ELL and Blocked-ELL refuse it. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_nnz(rocsparse_spmat_descr descr, int64_t nnz);

/** The number of batches (default 1). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_strided_batch(
    rocsparse_const_spmat_descr descr, rocsparse_int* batch_count);

/** Sets the number of batches, and keeps their strides (default 0). */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_strided_batch(
    rocsparse_spmat_descr descr, rocsparse_int batch_count);

/**
 * Makes a COO descriptor stand for `batch_count` matrices, `batch_stride` entries apart.
 *
 * The stride applies to the indices and to the values. It also serves COO-AoS, and ELL, where it
 * counts slots.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_set_strided_batch(
    rocsparse_spmat_descr descr, rocsparse_int batch_count, int64_t batch_stride);

/** As rocsparse_coo_set_strided_batch(), for ELL. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_ell_set_strided_batch(
    rocsparse_spmat_descr descr, rocsparse_int batch_count, int64_t batch_stride);

/**
 * Makes a CSR descriptor stand for `batch_count` matrices of `nnz` entries each.
 *
 * Strides count elements. A stride of 0 shares those arrays among the batches. The call also
 * serves BSR and sliced ELL.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr_set_strided_batch(
    rocsparse_spmat_descr descr, rocsparse_int batch_count, int64_t offsets_batch_stride,
    int64_t columns_values_batch_stride);

/** As rocsparse_csr_set_strided_batch(), for CSC. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_set_strided_batch(
    rocsparse_spmat_descr descr, rocsparse_int batch_count, int64_t offsets_batch_stride,
    int64_t rows_values_batch_stride);

/** Copies an attribute's enumerator to `data`. `data_size` is that enum's size. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_attribute(
    rocsparse_const_spmat_descr descr, rocsparse_spmat_attribute attribute, void* data,
    size_t data_size);

/** Sets an attribute to the enumerator at `data`. `data_size` is that enum's size. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_attribute(
    rocsparse_spmat_descr descr, rocsparse_spmat_attribute attribute, const void* data,
    size_t data_size);

#ifdef __cplusplus
}
#endif

#endif
