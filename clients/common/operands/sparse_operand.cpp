#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>
#include <tuple>

#include "common/operands/blocks.hpp"
#include "common/operands/operands.hpp"
#include "common/operands/slices.hpp"
#include "matrices/memory_limit.hpp"

namespace rukh::client {
namespace {

using reference::Entry;

/// Any count raises the trust in plans, so the default of 1 is not announced.
void give_hints(rocsparse_spmat_descr descr, const SparseLayout& layout) {
    if (layout.expected_calls > 1) {
        check(rukh_spmat_set_expected_calls(descr, layout.expected_calls));
    }
    if (layout.has_constant_values) {
        check(rukh_spmat_set_constant_values(descr, 1));
    }
}

/// An array of i32 or i64, which starts out as ELL's padding.
class Indices {
public:
    Indices(rocsparse_indextype type, int64_t count)
        : wide_(type == rocsparse_indextype_i64),
          bytes_(count * (wide_ ? 8 : 4), std::byte{0xff}) {}

    void set(int64_t i, int64_t value) {
        const auto narrow = static_cast<int32_t>(value);
        if (wide_) {
            std::memcpy(&bytes_.at(i * 8), &value, 8);
        } else if (narrow == value) {
            std::memcpy(&bytes_.at(i * 4), &narrow, 4);
        } else {
            throw std::range_error(std::to_string(value) + " does not fit a 32-bit index");
        }
    }

    Buffer upload() const {
        return Buffer(bytes_);
    }

private:
    bool wide_;
    std::vector<std::byte> bytes_;
};

bool is_ell(rocsparse_format format) {
    return format == rocsparse_format_ell || format == rocsparse_format_bell;
}

bool is_coordinate(rocsparse_format format) {
    return format == rocsparse_format_coo || format == rocsparse_format_coo_aos;
}

/// A batch's entries in the order of storage. Positions still refer to the matrix's own values.
std::vector<Entry> list_entries(const Matrix& matrix, const SparseLayout& layout, int batch,
                                std::mt19937_64& random) {
    const bool by_columns = layout.format == rocsparse_format_csc;
    const int row_shift = layout.shared_offsets && !by_columns ? 0 : batch;
    const int col_shift = layout.shared_offsets && by_columns ? 0 : batch;
    std::vector<Entry> entries;
    entries.reserve(matrix.nnz());
    for (int64_t row = 0; row < matrix.rows; ++row) {
        for (int64_t e = matrix.offsets[row]; e < matrix.offsets[row + 1]; ++e) {
            entries.push_back({(row + row_shift) % matrix.rows,
                               (matrix.columns[e] + col_shift) % matrix.cols, e});
        }
    }
    if (layout.shuffled) {
        std::shuffle(entries.begin(), entries.end(), random);
    }
    if (!layout.shuffled || !is_coordinate(layout.format)) {
        std::stable_sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) {
            return by_columns ? a.col < b.col : a.row < b.row;
        });
    }
    return entries;
}

/// Moves the entries' positions, in the order of storage, to their slots in an ELL matrix.
void assign_slots(std::vector<Entry>& entries, int64_t first, const SparseOperand& matrix) {
    const int64_t rows = matrix.rows / matrix.block_dim;
    std::vector<int64_t> used(rows);
    for (Entry& entry : entries) {
        const int64_t slot = used[entry.row]++;
        entry.position =
            first + (matrix.layout.is_bell_by_rows() ? entry.row * matrix.ell_width + slot
                                                     : slot * rows + entry.row);
    }
}

/// Element i, counted by rows, of a stored block.
Entry element_of(const SparseOperand& matrix, int batch, const Entry& block, int64_t i) {
    const int64_t width = matrix.col_block_dim;
    const int64_t row = block.row * matrix.block_dim + i / width;
    const int64_t col = block.col * width + i % width;
    if (matrix.layout.is_bell_by_rows()) {
        const int64_t first = batch * matrix.batch_stride;
        const int64_t slot = (block.position - first) % matrix.ell_width;
        return {row, col,
                first * matrix.block_size() + (row * matrix.ell_width + slot) * width + i % width};
    }
    const bool by_rows = matrix.layout.block_direction == rocsparse_direction_row;
    const int64_t within = by_rows ? i : i % width * matrix.block_dim + i / width;
    return {row, col, block.position * matrix.block_size() + within};
}

std::vector<Entry> elements_of(const SparseOperand& matrix, int batch) {
    const int64_t area = matrix.block_size();
    std::vector<Entry> elements;
    elements.reserve(matrix.entries[batch].size() * area);
    for (const Entry& block : matrix.entries[batch]) {
        for (int64_t i = 0; i < area; ++i) {
            elements.push_back(element_of(matrix, batch, block, i));
        }
    }
    return elements;
}

/// The offsets of a batch, counted from 0.
std::vector<int64_t> offsets_of(const SparseOperand& matrix, int batch) {
    if (matrix.layout.format == rocsparse_format_sell) {
        return slice_offsets(matrix.entries[batch], matrix.rows, matrix.layout.slice_size,
                             matrix.nnz);
    }
    const bool by_columns = matrix.layout.format == rocsparse_format_csc;
    const int64_t lines = (by_columns ? matrix.cols : matrix.rows) / matrix.block_dim;
    require_memory(24.0 * lines * matrix.layout.batches, "the offsets");
    std::vector<int64_t> starts(lines + 1);
    for (const Entry& entry : matrix.entries[batch]) {
        ++starts[(by_columns ? entry.col : entry.row) + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return starts;
}

/// Also sets the matrix's offsets_stride.
Indices offsets_of_all_batches(SparseOperand& matrix) {
    const SparseLayout& layout = matrix.layout;
    const int64_t count = std::ssize(offsets_of(matrix, 0));
    matrix.offsets_stride = layout.shared_offsets ? 0 : count + layout.batch_padding;
    Indices all(layout.offset_type, (layout.batches - 1) * matrix.offsets_stride + count);
    for (int batch = 0; batch < layout.batches; ++batch) {
        const std::vector<int64_t> offsets = offsets_of(matrix, batch);
        for (int64_t i = 0; i < count; ++i) {
            all.set(batch * matrix.offsets_stride + i, offsets[i] + layout.base);
        }
    }
    return all;
}

/// The length of sliced ELL's arrays, which is that of its longest batch.
int64_t sliced_length(const Matrix& matrix, const SparseLayout& layout, uint64_t seed) {
    std::mt19937_64 random(seed);
    int64_t length = 0;
    for (int batch = 0; batch < layout.batches; ++batch) {
        const std::vector<Entry> entries = list_entries(matrix, layout, batch, random);
        length = slice_offsets(entries, matrix.rows, layout.slice_size, length).back();
    }
    return length;
}

void upload_pattern(SparseOperand& matrix) {
    const SparseLayout& layout = matrix.layout;
    const int64_t count = matrix.host.count() / matrix.block_size();
    const bool by_columns = layout.format == rocsparse_format_csc;
    const bool pairs = layout.format == rocsparse_format_coo_aos;
    Indices major(layout.major_type(), is_coordinate(layout.format) ? count * (pairs ? 2 : 1) : 0);
    Indices minor(layout.index_type, pairs ? 0 : count);
    if (layout.format == rocsparse_format_bell || layout.format == rocsparse_format_sell) {
        // Here any index below the base is padding.
        for (int64_t slot = 0; slot < count; ++slot) {
            minor.set(slot, layout.base - 1 - slot % 2);
        }
    }
    if (layout.has_offsets()) {
        major = offsets_of_all_batches(matrix);
    }
    for (int batch = 0; batch < layout.batches; ++batch) {
        for (const auto [row, col, position] : matrix.entries[batch]) {
            if (pairs) {
                major.set(2 * position, row + layout.base);
                major.set(2 * position + 1, col + layout.base);
                continue;
            }
            minor.set(position, (by_columns ? row : col) + layout.base);
            if (layout.format == rocsparse_format_coo) {
                major.set(position, row + layout.base);
            }
        }
    }
    matrix.major = major.upload();
    matrix.minor = minor.upload();
}

void make_diagonal_real(SparseOperand& matrix) {
    for (const auto& batch : matrix.entries) {
        for (const auto [row, col, position] : batch) {
            if (row == col) {
                matrix.host.set(position, matrix.host.get(position).real());
            }
        }
    }
}

}  // namespace

SparseOperand::SparseOperand(const Matrix& matrix, const SparseLayout& layout, uint64_t seed)
    : layout(layout),
      block_dim(layout.blocked() ? layout.block_dim : 1),
      col_block_dim(layout.col_block_dim.value_or(block_dim)),
      host(layout.type, 0, 0) {
    // Until their values are placed, blocks are handled as the entries of a smaller matrix.
    const Matrix blocks = layout.blocked() ? to_blocks(matrix, block_dim, col_block_dim) : Matrix();
    const Matrix& pattern = layout.blocked() ? blocks : matrix;
    rows = pattern.rows * block_dim;
    cols = pattern.cols * col_block_dim;
    nnz = pattern.nnz();
    if (is_ell(layout.format)) {
        for (int64_t row = 0; row < pattern.rows; ++row) {
            ell_width = std::max(ell_width, pattern.offsets[row + 1] - pattern.offsets[row]);
        }
        nnz = pattern.rows * ell_width;
    } else if (layout.format == rocsparse_format_sell) {
        nnz = sliced_length(pattern, layout, seed);
    }
    const int64_t area = block_size();
    const double slot_bytes = 3.0 * area * reference::facts_of(layout.type).size + 16;
    require_memory(layout.batches * (slot_bytes * (1.0 * nnz + layout.batch_padding) +
                                     24.0 * area * pattern.nnz()),
                   "the sparse operand in this format");
    batch_stride = nnz + layout.batch_padding;
    host = Values(layout.type, ((layout.batches - 1) * batch_stride + nnz) * area, kNan);

    std::mt19937_64 random(seed);
    for (int batch = 0; batch < layout.batches; ++batch) {
        const std::vector<Entry> sources = list_entries(pattern, layout, batch, random);
        std::vector<Entry>& stored = entries.emplace_back(sources);
        for (size_t e = 0; e < stored.size(); ++e) {
            stored[e].position = batch * batch_stride + e;
        }
        if (is_ell(layout.format)) {
            assign_slots(stored, batch * batch_stride, *this);
        } else if (layout.format == rocsparse_format_sell) {
            place_in_slices(stored, batch * batch_stride, rows, layout.slice_size, layout.shuffled);
        }
        for (size_t e = 0; e < stored.size(); ++e) {
            for (int64_t i = 0; i < area; ++i) {
                host.set(element_of(*this, batch, stored[e], i).position,
                         pattern.values[sources[e].position * area + i]);
            }
        }
    }
    upload_pattern(*this);
    if (area > 1) {
        for (int batch = 0; batch < layout.batches; ++batch) {
            entries[batch] = elements_of(*this, batch);
        }
    }
    if (layout.matrix_type == rocsparse_matrix_type_hermitian) {
        make_diagonal_real(*this);
    }
    device = Buffer(host.bytes);
    descr = describe();
}

void SparseOperand::fill(Number value) {
    for (const auto& batch : entries) {
        for (const Entry& entry : batch) {
            host.set(entry.position, value);
        }
    }
    upload();
}

void SparseOperand::upload() {
    device.upload(host.bytes);
}

Values SparseOperand::download() const {
    Values result(layout.type, 0, 0);
    result.bytes = device.download();
    return result;
}

SparseDescr SparseOperand::describe() const {
    if (layout.col_block_dim) {
        return {};
    }
    return layout.is_pattern ? describe_pattern(nullptr) : describe(device.data());
}

SparseDescr SparseOperand::describe_pattern(const void* entry_ids) const {
    std::pair<const void*, rocsparse_indextype> of_rows{major.data(), layout.major_type()};
    std::pair<const void*, rocsparse_indextype> of_cols{minor.data(), layout.index_type};
    if (layout.format == rocsparse_format_csc) {
        std::swap(of_rows, of_cols);
    }
    rocsparse_spmat_descr created = nullptr;
    check(rukh_create_pattern_descr(&created, layout.format, rows, cols, nnz, of_rows.first,
                                    of_cols.first, entry_ids, of_rows.second, of_cols.second,
                                    layout.base));
    SparseDescr owned(created);
    give_hints(created, layout);
    return owned;
}

SparseDescr SparseOperand::describe(void* values) const {
    const auto [type, format, offset_type, index_type, base, batches] =
        std::tie(layout.type, layout.format, layout.offset_type, layout.index_type, layout.base,
                 layout.batches);
    rocsparse_spmat_descr created = nullptr;
    switch (format) {
    case rocsparse_format_csr:
        check(rocsparse_create_csr_descr(&created, rows, cols, nnz, major.data(), minor.data(),
                                         values, offset_type, index_type, base, type));
        break;
    case rocsparse_format_csc:
        check(rocsparse_create_csc_descr(&created, rows, cols, nnz, major.data(), minor.data(),
                                         values, offset_type, index_type, base, type));
        break;
    case rocsparse_format_coo:
        check(rocsparse_create_coo_descr(&created, rows, cols, nnz, major.data(), minor.data(),
                                         values, index_type, base, type));
        break;
    case rocsparse_format_coo_aos:
        check(rocsparse_create_coo_aos_descr(&created, rows, cols, nnz, major.data(), values,
                                             index_type, base, type));
        break;
    case rocsparse_format_ell:
        check(rocsparse_create_ell_descr(&created, rows, cols, minor.data(), values, ell_width,
                                         index_type, base, type));
        break;
    case rocsparse_format_bsr:
        check(rocsparse_create_bsr_descr(
            &created, rows / block_dim, cols / block_dim, nnz, layout.block_direction, block_dim,
            major.data(), minor.data(), values, offset_type, index_type, base, type));
        break;
    case rocsparse_format_bell:
        check(layout.ell_by_rows
                  ? rukh_create_bell_by_rows_descr(&created, rows, cols, block_dim,
                                                   ell_width * block_dim, minor.data(), values,
                                                   index_type, base, type)
                  : rocsparse_create_bell_descr(&created, rows, cols, layout.block_direction,
                                                block_dim, ell_width * block_dim, minor.data(),
                                                values, index_type, base, type));
        break;
    case rocsparse_format_sell:
        check(rocsparse_create_sell_descr(&created, rows, cols, std::ssize(entries[0]),
                                          layout.slice_size, nnz, major.data(), minor.data(),
                                          values, offset_type, index_type, base, type));
        break;
    default:
        throw std::invalid_argument("there is no such sparse format");
    }
    SparseDescr owned(created);
    give_hints(created, layout);
    if (layout.matrix_type != rocsparse_matrix_type_general) {
        set_attribute(created, rocsparse_spmat_matrix_type, layout.matrix_type);
    }
    if (format == rocsparse_format_csc) {
        check(rocsparse_csc_set_strided_batch(created, batches, offsets_stride, batch_stride));
    } else if (layout.has_offsets()) {
        check(rocsparse_csr_set_strided_batch(created, batches, offsets_stride, batch_stride));
    } else {
        check(rocsparse_coo_set_strided_batch(created, batches, batch_stride));
    }
    return owned;
}

reference::Triplets triplets_of(const SparseOperand& matrix) {
    return reference::triplets_of(matrix.entries[0], matrix.host);
}

reference::Storage storage_of(int64_t rows, int64_t cols, const SparseLayout& layout) {
    const int64_t dim = layout.blocked() ? layout.block_dim : 1;
    const int64_t col_dim = layout.col_block_dim.value_or(dim);
    return {.rows = (rows + dim - 1) / dim * dim,
            .cols = (cols + col_dim - 1) / col_dim * col_dim,
            .format = layout.format,
            .type = layout.type,
            .base = layout.base,
            .block_dim = dim,
            .col_block_dim = col_dim,
            .block_direction = layout.block_direction};
}

}  // namespace rukh::client
