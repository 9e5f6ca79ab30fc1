// Conversions to and from BSR and general BSR in bare arrays.
#include "api/common/operands.hpp"
#include "api/typed/conversions.hpp"

namespace rukh {
namespace {

/// Above so many rows in a block of the result, upstream needs a buffer.
constexpr int kMaxBlockRowsWithoutBuffer = 32;

/// The arrays of a matrix whose offsets say how many blocks it has.
struct BlockArrays {
    BlockShape block;
    Named<rocsparse_mat_descr> descr;
    Indices offsets;
    Indices columns{};
    Named<const void*> values{};
};

SparseView blocks_for(const SparseView& matrix, const BlockArrays& to) {
    const int64_t rows = divide_up(matrix.stored_rows(), to.block.rows);
    const int64_t cols = divide_up(matrix.stored_cols(), to.block.cols);
    check_at_most({"the result's longer side", std::max(rows, cols)}, "2^31 - 1", INT32_MAX);
    return in_blocks(csr_view(rows, cols, 0, nullptr, nullptr, to.descr.value->base), to.block);
}

void fill_blocks(const _rocsparse_handle& handle, const SparseView& from, const BlockArrays& to) {
    const SparseView shape = blocks_for(from, to);
    const SparseView pattern =
        counted(handle, shape.rows, shape.cols, to.offsets, to.columns, to.descr.value->base);
    convert_matrix(handle, {from, with_values(in_blocks(pattern, to.block), to.values, from.type)});
}

/// A CSR matrix that is to be cut into blocks.
struct CsrSource {
    rocsparse_int m;
    rocsparse_int n;
    rocsparse_mat_descr csr_descr;
    const rocsparse_int* csr_row_ptr;
    const rocsparse_int* csr_col_ind;

    void check_arguments(const BlockArrays& to) const {
        check(ARG(m), ARG(n));
        check_is_sorted(ARG(csr_descr));
        check_is_sorted(to.descr);
        check_arrays(m > 0 && n > 0, ARG(csr_row_ptr), to.offsets);
    }

    SparseView view(const _rocsparse_handle& handle) const {
        return counted(handle, m, n, ARG(csr_row_ptr), ARG(csr_col_ind), csr_descr->base);
    }

    void count(const _rocsparse_handle& handle, const BlockArrays& to,
               Named<rocsparse_int*> result) const {
        check_arguments(to);
        check(result);
        const SparseView from = view(handle);
        count_target(handle, from, blocks_for(from, to), to.offsets, result.value);
    }

    void fill(const _rocsparse_handle& handle, rocsparse_datatype type, const void* csr_val,
              const BlockArrays& to) const {
        check_arguments(to);
        if (const SparseView from = view(handle); from.nnz > 0) {
            fill_blocks(handle, with_values(from, ARG(csr_val), type), to);
        }
    }
};

void expand_blocks(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int mb,
                   rocsparse_int nb, const BlockArrays& bsr, rocsparse_mat_descr csr_descr,
                   void* csr_val, rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind) {
    check(ARG(mb), ARG(nb));
    check_is_general_and_sorted(bsr.descr);
    check_is_general_and_sorted(ARG(csr_descr));
    check_arrays(mb > 0 && nb > 0, ARG(csr_row_ptr));
    check_at_most({"the longer side", std::max(mb * bsr.block.rows, nb * bsr.block.cols)},
                  "2^31 - 1", INT32_MAX);
    const SparseView from = in_blocks(
        counted(handle, mb, nb, bsr.offsets, bsr.columns, bsr.descr.value->base), bsr.block);
    const SparseView to = compressed(from.true_rows(), from.true_cols(), from.slots(),
                                     ARG(csr_row_ptr), ARG(csr_col_ind), csr_descr->base);
    check_offsets_hold(to, to.nnz);
    convert_matrix(handle,
                   {with_values(from, bsr.values, type), with_values(to, ARG(csr_val), type)});
}

SparseView block_source(rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,
                        const BlockArrays& bsr) {
    check(ARG(mb), ARG(nb), ARG(nnzb));
    check_is_general_and_sorted(bsr.descr);
    return in_blocks(compressed(mb, nb, nnzb, bsr.offsets, bsr.columns, bsr.descr.value->base),
                     bsr.block);
}

void check_block_target(const SparseView& from, const BlockArrays& to, void* temp_buffer) {
    check_is_general_and_sorted(to.descr);
    check_arrays(from.rows > 0 && from.cols > 0, to.offsets);
    check_arrays(from.nnz > 0 && to.block.rows > kMaxBlockRowsWithoutBuffer, ARG(temp_buffer));
}

SparseView blocks_to_transpose(rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,
                               const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                               rocsparse_int row_block_dim, rocsparse_int col_block_dim,
                               rocsparse_index_base idx_base) {
    check(ARG(mb), ARG(nb), ARG(nnzb), ARG(idx_base));
    const BlockShape block =
        block_shape(rocsparse_direction_row, ARG(row_block_dim), ARG(col_block_dim));
    return in_blocks(compressed(mb, nb, nnzb, ARG(bsr_row_ptr), ARG(bsr_col_ind), idx_base), block);
}

}  // namespace

void typed::csr2bsr_nnz(const _rocsparse_handle& handle, rocsparse_direction dir, rocsparse_int m,
                        rocsparse_int n, rocsparse_mat_descr csr_descr,
                        const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                        rocsparse_int block_dim, rocsparse_mat_descr bsr_descr,
                        rocsparse_int* bsr_row_ptr, rocsparse_int* bsr_nnz) {
    const BlockArrays to{square_block(dir, block_dim), ARG(bsr_descr), ARG(bsr_row_ptr)};
    CsrSource{m, n, csr_descr, csr_row_ptr, csr_col_ind}.count(handle, to, ARG(bsr_nnz));
}

void typed::csr2bsr(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
                    rocsparse_mat_descr csr_descr, const void* csr_val,
                    const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                    rocsparse_int block_dim, rocsparse_mat_descr bsr_descr, void* bsr_val,
                    rocsparse_int* bsr_row_ptr, rocsparse_int* bsr_col_ind) {
    const BlockArrays to{square_block(dir, block_dim), ARG(bsr_descr), ARG(bsr_row_ptr),
                         ARG(bsr_col_ind), ARG(bsr_val)};
    CsrSource{m, n, csr_descr, csr_row_ptr, csr_col_ind}.fill(handle, type, csr_val, to);
}

void typed::bsr2csr(const _rocsparse_handle& handle, rocsparse_datatype type,
                    rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
                    rocsparse_mat_descr bsr_descr, const void* bsr_val,
                    const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                    rocsparse_int block_dim, rocsparse_mat_descr csr_descr, void* csr_val,
                    rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind) {
    const BlockArrays from{square_block(dir, block_dim), ARG(bsr_descr), ARG(bsr_row_ptr),
                           ARG(bsr_col_ind), ARG(bsr_val)};
    expand_blocks(handle, type, mb, nb, from, csr_descr, csr_val, csr_row_ptr, csr_col_ind);
}

void typed::csr2gebsr_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype /*type*/,
                                  rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
                                  rocsparse_mat_descr csr_descr, const void* /*csr_val*/,
                                  const rocsparse_int* csr_row_ptr,
                                  const rocsparse_int* /*csr_col_ind*/, rocsparse_int row_block_dim,
                                  rocsparse_int col_block_dim, size_t* buffer_size) {
    block_shape(dir, ARG(row_block_dim), ARG(col_block_dim));
    check(ARG(m), ARG(n));
    check_is_sorted(ARG(csr_descr));
    check_arrays(m > 0 && n > 0, ARG(csr_row_ptr));
    check(ARG(buffer_size));
    *buffer_size = 0;
}

void typed::csr2gebsr_nnz(const _rocsparse_handle& handle, rocsparse_direction dir, rocsparse_int m,
                          rocsparse_int n, rocsparse_mat_descr csr_descr,
                          const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                          rocsparse_mat_descr bsr_descr, rocsparse_int* bsr_row_ptr,
                          rocsparse_int row_block_dim, rocsparse_int col_block_dim,
                          rocsparse_int* bsr_nnz_devhost, void* /*temp_buffer*/) {
    const BlockArrays to{block_shape(dir, ARG(row_block_dim), ARG(col_block_dim)), ARG(bsr_descr),
                         ARG(bsr_row_ptr)};
    CsrSource{m, n, csr_descr, csr_row_ptr, csr_col_ind}.count(handle, to, ARG(bsr_nnz_devhost));
}

void typed::csr2gebsr(const _rocsparse_handle& handle, rocsparse_datatype type,
                      rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
                      rocsparse_mat_descr csr_descr, const void* csr_val,
                      const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                      rocsparse_mat_descr bsr_descr, void* bsr_val, rocsparse_int* bsr_row_ptr,
                      rocsparse_int* bsr_col_ind, rocsparse_int row_block_dim,
                      rocsparse_int col_block_dim, void* /*temp_buffer*/) {
    const BlockArrays to{block_shape(dir, ARG(row_block_dim), ARG(col_block_dim)), ARG(bsr_descr),
                         ARG(bsr_row_ptr), ARG(bsr_col_ind), ARG(bsr_val)};
    CsrSource{m, n, csr_descr, csr_row_ptr, csr_col_ind}.fill(handle, type, csr_val, to);
}

void typed::gebsr2csr(const _rocsparse_handle& handle, rocsparse_datatype type,
                      rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
                      rocsparse_mat_descr bsr_descr, const void* bsr_val,
                      const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                      rocsparse_int row_block_dim, rocsparse_int col_block_dim,
                      rocsparse_mat_descr csr_descr, void* csr_val, rocsparse_int* csr_row_ptr,
                      rocsparse_int* csr_col_ind) {
    const BlockArrays from{block_shape(dir, ARG(row_block_dim), ARG(col_block_dim)), ARG(bsr_descr),
                           ARG(bsr_row_ptr), ARG(bsr_col_ind), ARG(bsr_val)};
    expand_blocks(handle, type, mb, nb, from, csr_descr, csr_val, csr_row_ptr, csr_col_ind);
}

void typed::gebsr2gebsr_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                                    rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
                                    rocsparse_int nnzb, rocsparse_mat_descr descr_A,
                                    const void* bsr_val_A, const rocsparse_int* bsr_row_ptr_A,
                                    const rocsparse_int* bsr_col_ind_A,
                                    rocsparse_int row_block_dim_A, rocsparse_int col_block_dim_A,
                                    rocsparse_int row_block_dim_C, rocsparse_int col_block_dim_C,
                                    size_t* buffer_size) {
    const BlockArrays a{block_shape(dir, ARG(row_block_dim_A), ARG(col_block_dim_A)), ARG(descr_A),
                        ARG(bsr_row_ptr_A), ARG(bsr_col_ind_A)};
    block_shape(dir, ARG(row_block_dim_C), ARG(col_block_dim_C));
    const SparseView from = with_values(block_source(mb, nb, nnzb, a), ARG(bsr_val_A), type);
    check(ARG(buffer_size));
    *buffer_size =
        from.nnz > 0 && row_block_dim_C > kMaxBlockRowsWithoutBuffer ? kTokenBufferSize : 0;
}

void typed::gebsr2gebsr_nnz(const _rocsparse_handle& handle, rocsparse_direction dir,
                            rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,
                            rocsparse_mat_descr descr_A, const rocsparse_int* bsr_row_ptr_A,
                            const rocsparse_int* bsr_col_ind_A, rocsparse_int row_block_dim_A,
                            rocsparse_int col_block_dim_A, rocsparse_mat_descr descr_C,
                            rocsparse_int* bsr_row_ptr_C, rocsparse_int row_block_dim_C,
                            rocsparse_int col_block_dim_C, rocsparse_int* nnz_total_dev_host_ptr,
                            void* temp_buffer) {
    const BlockArrays a{block_shape(dir, ARG(row_block_dim_A), ARG(col_block_dim_A)), ARG(descr_A),
                        ARG(bsr_row_ptr_A), ARG(bsr_col_ind_A)};
    const BlockArrays c{block_shape(dir, ARG(row_block_dim_C), ARG(col_block_dim_C)), ARG(descr_C),
                        ARG(bsr_row_ptr_C)};
    const SparseView from = block_source(mb, nb, nnzb, a);
    check_block_target(from, c, temp_buffer);
    check(ARG(nnz_total_dev_host_ptr));
    count_target(handle, from, blocks_for(from, c), c.offsets, nnz_total_dev_host_ptr);
}

void typed::gebsr2gebsr(const _rocsparse_handle& handle, rocsparse_datatype type,
                        rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
                        rocsparse_int nnzb, rocsparse_mat_descr descr_A, const void* bsr_val_A,
                        const rocsparse_int* bsr_row_ptr_A, const rocsparse_int* bsr_col_ind_A,
                        rocsparse_int row_block_dim_A, rocsparse_int col_block_dim_A,
                        rocsparse_mat_descr descr_C, void* bsr_val_C, rocsparse_int* bsr_row_ptr_C,
                        rocsparse_int* bsr_col_ind_C, rocsparse_int row_block_dim_C,
                        rocsparse_int col_block_dim_C, void* temp_buffer) {
    const BlockArrays a{block_shape(dir, ARG(row_block_dim_A), ARG(col_block_dim_A)), ARG(descr_A),
                        ARG(bsr_row_ptr_A), ARG(bsr_col_ind_A)};
    const BlockArrays c{block_shape(dir, ARG(row_block_dim_C), ARG(col_block_dim_C)), ARG(descr_C),
                        ARG(bsr_row_ptr_C), ARG(bsr_col_ind_C), ARG(bsr_val_C)};
    const SparseView from = with_values(block_source(mb, nb, nnzb, a), ARG(bsr_val_A), type);
    check_block_target(from, c, temp_buffer);
    if (from.nnz > 0) {
        check(c.columns, c.values);
        fill_blocks(handle, from, c);
    }
}

void typed::gebsr2gebsc_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                                    rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,
                                    const void* bsr_val, const rocsparse_int* bsr_row_ptr,
                                    const rocsparse_int* bsr_col_ind, rocsparse_int row_block_dim,
                                    rocsparse_int col_block_dim, size_t* p_buffer_size) {
    const SparseView pattern =
        blocks_to_transpose(mb, nb, nnzb, bsr_row_ptr, bsr_col_ind, row_block_dim, col_block_dim,
                            rocsparse_index_base_zero);
    const SparseView from = with_values(pattern, ARG(bsr_val), type);
    check(ARG(p_buffer_size));
    *p_buffer_size = from.nnz > 0 ? kTokenBufferSize : 0;
}

void typed::gebsr2gebsc(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int mb,
                        rocsparse_int nb, rocsparse_int nnzb, const void* bsr_val,
                        const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind,
                        rocsparse_int row_block_dim, rocsparse_int col_block_dim, void* bsc_val,
                        rocsparse_int* bsc_row_ind, rocsparse_int* bsc_col_ptr,
                        rocsparse_action copy_values, rocsparse_index_base idx_base,
                        void* temp_buffer) {
    check(ARG(copy_values));
    SparseView from = blocks_to_transpose(mb, nb, nnzb, bsr_row_ptr, bsr_col_ind, row_block_dim,
                                          col_block_dim, idx_base);
    check_arrays(mb > 0 && nb > 0, ARG(bsc_col_ptr));
    check_arrays(from.nnz > 0, ARG(bsc_row_ind), ARG(temp_buffer));
    SparseView to = in_blocks(
        by_columns(csr_view(nb, mb, from.nnz, bsc_col_ptr, bsc_row_ind, idx_base)), from.block);
    if (from.nnz == 0) {
        return clear_offsets(handle, to);
    }
    if (copy_values == rocsparse_action_numeric) {
        from = with_values(from, ARG(bsr_val), type);
        to = with_values(to, ARG(bsc_val), type);
    }
    check_pattern(handle, "the matrix", from);
    compute(handle, {}, [&](Context& context) {
        context.run(TransposeBlocksProblem{apart_from(context, arrays_of(to), from), to});
    });
}

void typed::bsrpad_value(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                         rocsparse_int mb, rocsparse_int nnzb, rocsparse_int block_dim,
                         const void* value, rocsparse_mat_descr bsr_descr, void* bsr_val,
                         const rocsparse_int* bsr_row_ptr, const rocsparse_int* bsr_col_ind) {
    check(ARG(m), ARG(mb), ARG(nnzb));
    const BlockShape block = block_shape(rocsparse_direction_row, ARG(block_dim), ARG(block_dim));
    check_is_general(ARG(bsr_descr));
    const SparseView blocks =
        compressed(mb, mb, nnzb, ARG(bsr_row_ptr), ARG(bsr_col_ind), bsr_descr->base);
    const SparseView matrix = with_values(in_blocks(blocks, block), ARG(bsr_val), type);
    if (mb != divide_up(m, block_dim)) {
        fail(rocsparse_status_invalid_size, "mb is ", mb, ", but ", m, " rows make ",
             divide_up(m, block_dim), " rows of blocks");
    }
    if (matrix.nnz > 0 && m < matrix.stored_rows()) {
        check_pattern(handle, "the matrix", matrix);
        const SetDiagonalProblem problem{
            matrix, m, {}, scalar(rocsparse_pointer_mode_host, value, type)};
        compute(handle, {}, [&](Context& context) { context.run(problem); });
    }
}

}  // namespace rukh
