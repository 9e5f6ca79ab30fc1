#include "common/convert/block_cases.hpp"

#include "common/spmm/typed_cases.hpp"

namespace rukh::client {

BlockConversionCase::BlockConversionCase(rocsparse_handle handle, const Matrix& matrix,
                                         const SparseLayout& from, const SparseLayout& to)
    : StagedCase(handle), source(matrix, from, 1), target(source.rows, source.cols, to) {
    target.allocate_for(wanted());
}

reference::Triplets BlockConversionCase::wanted() const {
    return reference::in_converted_order(triplets_of(source), source.layout.format,
                                         target.layout.format);
}

rocsparse_status BlockConversionCase::from_csr(rukh_stage stage, size_t* size,
                                               void* scratch) const {
    const auto [rows, cols, format, type, base, height, width, direction] = target.storage;
    const SparseOperand& a = source;
    if (stage == rukh_stage_buffer_size) {
        return RUKH_TYPED(csr2gebsr_buffer_size)(type, handle, direction, a.rows, a.cols, from_,
                                                 a.device, a.major, a.minor, height, width, size);
    }
    if (stage == rukh_stage_preprocess) {
        return call_with(rocsparse_csr2gebsr_nnz, handle, direction, a.rows, a.cols, from_, a.major,
                         a.minor, to_, target.major, height, width, count_, scratch);
    }
    return RUKH_TYPED(csr2gebsr)(type, handle, direction, a.rows, a.cols, from_, a.device, a.major,
                                 a.minor, to_, target.values, target.major, target.minor, height,
                                 width, scratch);
}

rocsparse_status BlockConversionCase::between_blocks(rukh_stage stage, size_t* size,
                                                     void* scratch) const {
    const auto [rows, cols, format, type, base, height, width, direction] = target.storage;
    const SparseOperand& a = source;
    const int64_t mb = a.rows / a.block_dim;
    const int64_t nb = a.cols / a.col_block_dim;
    if (stage == rukh_stage_buffer_size) {
        return RUKH_TYPED(gebsr2gebsr_buffer_size)(type, handle, direction, mb, nb, a.nnz, from_,
                                                   a.device, a.major, a.minor, a.block_dim,
                                                   a.col_block_dim, height, width, size);
    }
    if (stage == rukh_stage_preprocess) {
        return call_with(rocsparse_gebsr2gebsr_nnz, handle, direction, mb, nb, a.nnz, from_,
                         a.major, a.minor, a.block_dim, a.col_block_dim, to_, target.major, height,
                         width, count_, scratch);
    }
    return RUKH_TYPED(gebsr2gebsr)(type, handle, direction, mb, nb, a.nnz, from_, a.device, a.major,
                                   a.minor, a.block_dim, a.col_block_dim, to_, target.values,
                                   target.major, target.minor, height, width, scratch);
}

rocsparse_status BlockConversionCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    const SparseOperand& a = source;
    if (target.layout.blocked()) {
        return a.layout.blocked() ? between_blocks(stage, size, scratch)
                                  : from_csr(stage, size, scratch);
    }
    if (stage == rukh_stage_buffer_size) {
        *size = 0;
    }
    if (stage != rukh_stage_compute) {
        return rocsparse_status_success;
    }
    return RUKH_TYPED(gebsr2csr)(a.layout.type, handle, a.layout.block_direction,
                                 a.rows / a.block_dim, a.cols / a.col_block_dim, from_, a.device,
                                 a.major, a.minor, a.block_dim, a.col_block_dim, to_, target.values,
                                 target.major, target.minor);
}

// The offsets are the count's.
void BlockConversionCase::restore() {
    target.minor.upload();
    target.values.upload();
}

Error BlockConversionCase::compare() const {
    return earliest_error(
        {target.layout.blocked() ? find_wrong_count(count_, target.minor.host.count()) : Error(),
         target.find_error(wanted())});
}

BlockTransposeCase::BlockTransposeCase(rocsparse_handle handle, const Matrix& matrix,
                                       const SparseLayout& layout, rocsparse_action action)
    : StagedCase(handle), source(matrix, layout, 1), action_(action) {}

rocsparse_status BlockTransposeCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    const auto call_on_source = [&](auto forms, const auto&... rest) {
        return forms(source.layout.type, handle, block_rows_, block_cols_, source.nnz,
                     source.device, source.major, source.minor, source.block_dim,
                     source.col_block_dim, rest...);
    };
    if (stage == rukh_stage_buffer_size) {
        return call_on_source(RUKH_TYPED(gebsr2gebsc_buffer_size), size);
    }
    if (stage != rukh_stage_compute) {
        return rocsparse_status_success;
    }
    return call_on_source(RUKH_TYPED(gebsr2gebsc), values_, rows_, offsets_, action_,
                          source.layout.base, scratch);
}

void BlockTransposeCase::restore() {
    offsets_.upload();
    rows_.upload();
    values_.upload();
}

Error BlockTransposeCase::compare() const {
    const int base = source.layout.base;
    const int64_t area = source.block_size();
    reference::Integers rows;
    reference::Integers cols;
    for (int64_t block = 0; block < source.nnz; ++block) {
        const reference::Entry& corner = source.entries[0][block * area];
        rows.push_back(corner.row / source.block_dim + base);
        cols.push_back(corner.col / source.col_block_dim + base);
    }
    reference::Integers sorted_rows;
    Verdict verdict("the value", values_.host, values_.device);
    for (const int64_t block : reference::sorted_order(cols, rows)) {
        for (int64_t i = 0; i < area && action_ == rocsparse_action_numeric; ++i) {
            verdict.expect(std::ssize(sorted_rows) * area + i, source.host.get(block * area + i));
        }
        sorted_rows.push_back(rows[block]);
    }
    return earliest_error(
        {offsets_.find_error("the offset", reference::offsets_of(cols, block_cols_, base)),
         rows_.find_error("the row", sorted_rows), verdict.error()});
}

BlockPadCase::BlockPadCase(rocsparse_handle handle, const Matrix& matrix,
                           const SparseLayout& layout, Number value)
    : StagedCase(handle),
      blocks(matrix, layout, 1),
      side_(matrix.rows),
      value_(reference::rounded(layout.type, value)) {
    if (layout.shuffled) {
        check(rocsparse_set_mat_storage_mode(descr_.get(), rocsparse_storage_mode_unsorted));
    }
}

rocsparse_status BlockPadCase::call(rukh_stage stage, size_t* size, void* /*scratch*/) const {
    if (stage == rukh_stage_buffer_size) {
        *size = 0;
    }
    if (stage != rukh_stage_compute) {
        return rocsparse_status_success;
    }
    return RUKH_TYPED(bsrpad_value)(blocks.layout.type, handle, side_,
                                    blocks.rows / blocks.block_dim, blocks.nnz, blocks.block_dim,
                                    value_, descr_, blocks.device, blocks.major, blocks.minor);
}

void BlockPadCase::restore() {
    blocks.upload();
}

Error BlockPadCase::compare() const {
    Verdict verdict("the value", blocks.host, blocks.device);
    for (const auto [row, col, position] : blocks.entries[0]) {
        verdict.expect(position, row == col && row >= side_ ? value_ : blocks.host.get(position));
    }
    return verdict.error();
}

}  // namespace rukh::client
