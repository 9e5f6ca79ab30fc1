// rocsparse_check_spmat on bare arrays.
#include "api/common/size_limit.hpp"
#include "api/generic/check_spmat.hpp"
#include "api/typed/hyb.hpp"

namespace rukh {
namespace {

/// What a matrix of any format is held to.
struct Rules {
    rocsparse_datatype type;
    rocsparse_index_base idx_base;
    rocsparse_matrix_type matrix_type;
    rocsparse_fill_mode uplo;
    rocsparse_storage_mode storage;
};

void check_sizes(Named<int64_t> rows, Named<int64_t> cols, Named<int64_t> nnz) {
    check(rows, cols, nnz);
    if (nnz.value > 0 && (rows.value == 0 || cols.value == 0)) {
        fail(rocsparse_status_invalid_size, nnz.name, " is ", nnz.value,
             ", but the matrix has no rows or no columns");
    }
}

BlockShape checked_block(rocsparse_direction dir, int64_t row_block_dim, int64_t col_block_dim,
                         rocsparse_matrix_type matrix_type) {
    check(ARG(dir), ARG(matrix_type));
    const BlockShape block = block_shape(dir, ARG(row_block_dim), ARG(col_block_dim));
    if (matrix_type != rocsparse_matrix_type_general && row_block_dim != col_block_dim) {
        fail(rocsparse_status_invalid_size, "the blocks are ", row_block_dim, " x ", col_block_dim,
             ", but matrix_type is for square matrices");
    }
    return block;
}

/// One of the two stages, with a function for each format.
struct Check {
    const _rocsparse_handle& handle;
    Rules rules;
    Staging staging;
    rocsparse_data_status* data_status;

    static Check size_query(const _rocsparse_handle& handle, const Rules& rules,
                            size_t* buffer_size) {
        return {handle, rules, {rukh_stage_buffer_size, buffer_size, nullptr}, nullptr};
    }

    static Check search(const _rocsparse_handle& handle, const Rules& rules,
                        rocsparse_data_status* data_status, void* temp_buffer) {
        return {handle, rules, {rukh_stage_nnz, nullptr, temp_buffer}, data_status};
    }

    bool is_query() const {
        return staging.stage == rukh_stage_buffer_size;
    }

    void check_arguments() const {
        const auto [type, idx_base, matrix_type, uplo, storage] = rules;
        check(ARG(idx_base), ARG(matrix_type), ARG(uplo), ARG(storage));
        check_arrays(is_query(), named("buffer_size", staging.buffer_size));
        check_arrays(!is_query(), ARG(data_status));
    }

    /// Returns whether the matrix is sound.
    bool run(SparseView matrix, Named<const void*> values, const BlockShape& block = {}) const {
        const auto [type, idx_base, matrix_type, uplo, storage] = rules;
        check_arguments();
        bounded_size("the blocks", matrix.nnz, block.size());
        matrix.block = block;
        _rocsparse_mat_descr attributes;
        attributes.type = matrix_type;
        attributes.fill_mode = uplo;
        attributes.storage_mode = storage;
        const MatrixCheck matrix_check{"the matrix", with_values(matrix, values, type), attributes};
        const rocsparse_data_status found =
            matrix_check.run(handle, "rocsparse_check_matrix", staging);
        if (!is_query()) {
            *data_status = found;
        }
        return found == rocsparse_data_status_success;
    }

    void coo(rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const void* coo_val,
             const rocsparse_int* coo_row_ind, const rocsparse_int* coo_col_ind) const {
        check_sizes(ARG(m), ARG(n), ARG(nnz));
        run(coordinates(m, n, nnz, ARG(coo_row_ind), ARG(coo_col_ind), rules.idx_base),
            ARG(coo_val));
    }

    void csr(rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const void* csr_val,
             const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind) const {
        check_sizes(ARG(m), ARG(n), ARG(nnz));
        run(compressed(m, n, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), rules.idx_base),
            ARG(csr_val));
    }

    void csc(rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const void* csc_val,
             const rocsparse_int* csc_col_ptr, const rocsparse_int* csc_row_ind) const {
        check_sizes(ARG(m), ARG(n), ARG(nnz));
        run(by_columns(compressed(n, m, nnz, ARG(csc_col_ptr), ARG(csc_row_ind), rules.idx_base)),
            ARG(csc_val));
    }

    void ell(rocsparse_int m, rocsparse_int n, rocsparse_int ell_width, const void* ell_val,
             const rocsparse_int* ell_col_ind) const {
        check(ARG(m), ARG(n), ARG(ell_width));
        run(rukh::ell(m, n, ell_width, ARG(ell_col_ind), rules.idx_base), ARG(ell_val));
    }

    void hyb(const _rocsparse_hyb_mat* hyb) const {
        check(ARG(hyb));
        check_arguments();
        const HybParts parts(*hyb, rules.idx_base);
        Check of_its_type = *this;
        of_its_type.rules.type = hyb->type;
        if (of_its_type.run(parts.ell, ARG(hyb->ell_val))) {
            of_its_type.run(parts.coo, ARG(hyb->coo_val));
        }
    }

    void gebsr(rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,
               rocsparse_int row_block_dim, rocsparse_int col_block_dim, const void* bsr_val,
               const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind) const {
        check_sizes(ARG(mb), ARG(nb), ARG(nnzb));
        const BlockShape block =
            checked_block(dir, row_block_dim, col_block_dim, rules.matrix_type);
        run(compressed(mb, nb, nnzb, ARG(bsr_row_ptr), ARG(bsr_col_ind), rules.idx_base),
            ARG(bsr_val), block);
    }

    void gebsc(rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,
               rocsparse_int row_block_dim, rocsparse_int col_block_dim, const void* bsc_val,
               const rocsparse_int* bsc_col_ptr, const rocsparse_int* bsc_row_ind) const {
        check_sizes(ARG(mb), ARG(nb), ARG(nnzb));
        const BlockShape block =
            checked_block(dir, row_block_dim, col_block_dim, rules.matrix_type);
        run(by_columns(
                compressed(nb, mb, nnzb, ARG(bsc_col_ptr), ARG(bsc_row_ind), rules.idx_base)),
            ARG(bsc_val), block.transposed());
    }
};

}  // namespace

void typed::check_matrix_coo_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                                         rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                                         const void* coo_val, const rocsparse_int* coo_row_ind,
                                         const rocsparse_int* coo_col_ind,
                                         rocsparse_index_base idx_base,
                                         rocsparse_matrix_type matrix_type,
                                         rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                                         size_t* buffer_size) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::size_query(handle, rules, buffer_size).coo(m, n, nnz, coo_val, coo_row_ind, coo_col_ind);
}

void typed::check_matrix_coo(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                             const void* coo_val, const rocsparse_int* coo_row_ind,
                             const rocsparse_int* coo_col_ind, rocsparse_index_base idx_base,
                             rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                             rocsparse_storage_mode storage, rocsparse_data_status* data_status,
                             void* temp_buffer) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::search(handle, rules, data_status, temp_buffer)
        .coo(m, n, nnz, coo_val, coo_row_ind, coo_col_ind);
}

void typed::check_matrix_csr_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                                         rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                                         const void* csr_val, const rocsparse_int* csr_row_ptr,
                                         const rocsparse_int* csr_col_ind,
                                         rocsparse_index_base idx_base,
                                         rocsparse_matrix_type matrix_type,
                                         rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                                         size_t* buffer_size) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::size_query(handle, rules, buffer_size).csr(m, n, nnz, csr_val, csr_row_ptr, csr_col_ind);
}

void typed::check_matrix_csr(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                             const void* csr_val, const rocsparse_int* csr_row_ptr,
                             const rocsparse_int* csr_col_ind, rocsparse_index_base idx_base,
                             rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                             rocsparse_storage_mode storage, rocsparse_data_status* data_status,
                             void* temp_buffer) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::search(handle, rules, data_status, temp_buffer)
        .csr(m, n, nnz, csr_val, csr_row_ptr, csr_col_ind);
}

void typed::check_matrix_csc_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                                         rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                                         const void* csc_val, const rocsparse_int* csc_col_ptr,
                                         const rocsparse_int* csc_row_ind,
                                         rocsparse_index_base idx_base,
                                         rocsparse_matrix_type matrix_type,
                                         rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                                         size_t* buffer_size) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::size_query(handle, rules, buffer_size).csc(m, n, nnz, csc_val, csc_col_ptr, csc_row_ind);
}

void typed::check_matrix_csc(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                             const void* csc_val, const rocsparse_int* csc_col_ptr,
                             const rocsparse_int* csc_row_ind, rocsparse_index_base idx_base,
                             rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                             rocsparse_storage_mode storage, rocsparse_data_status* data_status,
                             void* temp_buffer) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::search(handle, rules, data_status, temp_buffer)
        .csc(m, n, nnz, csc_val, csc_col_ptr, csc_row_ind);
}

void typed::check_matrix_ell_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                                         rocsparse_int m, rocsparse_int n, rocsparse_int ell_width,
                                         const void* ell_val, const rocsparse_int* ell_col_ind,
                                         rocsparse_index_base idx_base,
                                         rocsparse_matrix_type matrix_type,
                                         rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                                         size_t* buffer_size) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::size_query(handle, rules, buffer_size).ell(m, n, ell_width, ell_val, ell_col_ind);
}

void typed::check_matrix_ell(const _rocsparse_handle& handle, rocsparse_datatype type,
                             rocsparse_int m, rocsparse_int n, rocsparse_int ell_width,
                             const void* ell_val, const rocsparse_int* ell_col_ind,
                             rocsparse_index_base idx_base, rocsparse_matrix_type matrix_type,
                             rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                             rocsparse_data_status* data_status, void* temp_buffer) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::search(handle, rules, data_status, temp_buffer)
        .ell(m, n, ell_width, ell_val, ell_col_ind);
}

void typed::check_matrix_gebsr_buffer_size(
    const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_direction dir,
    rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, rocsparse_int row_block_dim,
    rocsparse_int col_block_dim, const void* bsr_val, const rocsparse_int* bsr_row_ptr,
    const rocsparse_int* bsr_col_ind, rocsparse_index_base idx_base,
    rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
    size_t* buffer_size) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::size_query(handle, rules, buffer_size)
        .gebsr(dir, mb, nb, nnzb, row_block_dim, col_block_dim, bsr_val, bsr_row_ptr, bsr_col_ind);
}

void typed::check_matrix_gebsr(const _rocsparse_handle& handle, rocsparse_datatype type,
                               rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
                               rocsparse_int nnzb, rocsparse_int row_block_dim,
                               rocsparse_int col_block_dim, const void* bsr_val,
                               const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                               rocsparse_index_base idx_base, rocsparse_matrix_type matrix_type,
                               rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                               rocsparse_data_status* data_status, void* temp_buffer) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::search(handle, rules, data_status, temp_buffer)
        .gebsr(dir, mb, nb, nnzb, row_block_dim, col_block_dim, bsr_val, bsr_row_ptr, bsr_col_ind);
}

void typed::check_matrix_gebsc_buffer_size(
    const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_direction dir,
    rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, rocsparse_int row_block_dim,
    rocsparse_int col_block_dim, const void* bsc_val, const rocsparse_int* bsc_col_ptr,
    const rocsparse_int* bsc_row_ind, rocsparse_index_base idx_base,
    rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
    size_t* buffer_size) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::size_query(handle, rules, buffer_size)
        .gebsc(dir, mb, nb, nnzb, row_block_dim, col_block_dim, bsc_val, bsc_col_ptr, bsc_row_ind);
}

void typed::check_matrix_gebsc(const _rocsparse_handle& handle, rocsparse_datatype type,
                               rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
                               rocsparse_int nnzb, rocsparse_int row_block_dim,
                               rocsparse_int col_block_dim, const void* bsc_val,
                               const rocsparse_int* bsc_col_ptr, const rocsparse_int* bsc_row_ind,
                               rocsparse_index_base idx_base, rocsparse_matrix_type matrix_type,
                               rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                               rocsparse_data_status* data_status, void* temp_buffer) {
    const Rules rules{type, idx_base, matrix_type, uplo, storage};
    Check::search(handle, rules, data_status, temp_buffer)
        .gebsc(dir, mb, nb, nnzb, row_block_dim, col_block_dim, bsc_val, bsc_col_ptr, bsc_row_ind);
}

void typed::check_matrix_hyb_buffer_size(const _rocsparse_handle& handle, rocsparse_hyb_mat hyb,
                                         rocsparse_index_base idx_base,
                                         rocsparse_matrix_type matrix_type,
                                         rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                                         size_t* buffer_size) {
    const Rules rules{{}, idx_base, matrix_type, uplo, storage};
    Check::size_query(handle, rules, buffer_size).hyb(hyb);
}

void typed::check_matrix_hyb(const _rocsparse_handle& handle, rocsparse_hyb_mat hyb,
                             rocsparse_index_base idx_base, rocsparse_matrix_type matrix_type,
                             rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                             rocsparse_data_status* data_status, void* temp_buffer) {
    const Rules rules{{}, idx_base, matrix_type, uplo, storage};
    check(ARG(temp_buffer));
    Check::search(handle, rules, data_status, temp_buffer).hyb(hyb);
}

}  // namespace rukh
