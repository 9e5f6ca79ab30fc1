#include "common/registry/workload.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "matrices/memory_limit.hpp"

namespace rukh::client {

void append(std::vector<Column>& columns, const std::vector<Column>& more) {
    columns.insert(columns.end(), more.begin(), more.end());
}

Workload workload_without_flops(const CaseOptions& options, bool names_format, double bytes,
                                std::unique_ptr<StagedCase> problem) {
    const auto& [name, matrix] = load_matrix(options.source, options.m, options.n);
    std::vector<Column> columns;
    if (names_format) {
        append(columns, {{"format", name_of(options.format)}});
    }
    append(columns, {{"M", matrix.rows}, {"N", matrix.cols}, {"nnz_A", matrix.nnz()}});
    return {.matrix_name = name, .columns = columns, .bytes = bytes, .problem = std::move(problem)};
}

std::vector<Entry> entry_list(const Matrix& matrix) {
    std::vector<Entry> entries;
    entries.reserve(matrix.nnz());
    for (int64_t row = 0; row < matrix.rows; ++row) {
        for (int64_t e = matrix.offsets[row]; e < matrix.offsets[row + 1]; ++e) {
            entries.push_back({row, matrix.columns[e], matrix.values[e]});
        }
    }
    return entries;
}

Matrix transpose_of(const Matrix& matrix) {
    std::vector<Entry> entries = entry_list(matrix);
    for (Entry& entry : entries) {
        std::swap(entry.row, entry.column);
    }
    return assemble(matrix.cols, matrix.rows, std::move(entries));
}

int batches_of(std::optional<int> own, const CaseOptions& options) {
    const std::optional<int> largest =
        std::max({options.batch_count_a, options.batch_count_b, options.batch_count_c});
    return own.value_or(options.batch_count.value_or(largest.value_or(1)));
}

SparseLayout sparse_layout(const CaseOptions& options, bool is_one_based, int batches) {
    const bool has_offsets = SparseLayout{.format = options.format}.has_offsets();
    return {.type = options.type,
            .format = options.format,
            .offset_type = options.index_types.offset,
            .index_type = has_offsets ? options.index_types.index : options.index_types.offset,
            .base = is_one_based ? rocsparse_index_base_one : rocsparse_index_base_zero,
            .shuffled = options.storage == 1,
            .batches = batches,
            .block_dim = options.block_dim,
            .block_direction = options.direction,
            .slice_size = options.slice_size,
            .expected_calls = options.expected_calls,
            .has_constant_values = options.constant_values != 0};
}

void clamp_f16_values(SparseOperand& a) {
    if (a.layout.type != rocsparse_datatype_f16_r) {
        return;
    }
    for (const auto& batch : a.entries) {
        for (const reference::Entry& entry : batch) {
            a.host.set(entry.position, std::clamp(a.host.get(entry.position).real(), -1.0, 1.0));
        }
    }
    a.upload();
}

Shape batched(int batches, Shape shape) {
    if (batches > 1) {
        shape.insert(shape.begin(), batches);
    }
    return shape;
}

double elements_of(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies());
}

int64_t value_count(const SparseOperand& matrix) {
    return matrix.nnz * matrix.block_size();
}

double pattern_bytes(const SparseOperand& matrix) {
    const double offset = matrix.layout.offset_type == rocsparse_indextype_i64 ? 8 : 4;
    const double index = matrix.layout.index_type == rocsparse_indextype_i64 ? 8 : 4;
    const int64_t block_rows = matrix.rows / matrix.block_dim;
    switch (matrix.layout.format) {
    case rocsparse_format_csr:
    case rocsparse_format_bsr:
        return (block_rows + 1) * offset + matrix.nnz * index;
    case rocsparse_format_csc:
        return (matrix.cols + 1) * offset + matrix.nnz * index;
    case rocsparse_format_sell:
        return (std::ceil(1.0 * matrix.rows / matrix.layout.slice_size) + 1) * offset +
               matrix.nnz * index;
    case rocsparse_format_ell:
    case rocsparse_format_bell:
        return matrix.nnz * index;
    default:
        return 2 * matrix.nnz * index;
    }
}

double sparse_bytes(const SparseOperand& matrix) {
    return matrix.layout.batches * pattern_bytes(matrix) + matrix.host.bytes.size();
}

double bytes_of(const FlatArray& array) {
    return array.host.bytes.size();
}

double bytes_of(const ConversionTarget& target) {
    return bytes_of(target.major) + bytes_of(target.minor) + bytes_of(target.values);
}

void require_32_bit_indices(const CaseOptions& options) {
    if (options.index_types.offset != rocsparse_indextype_i32) {
        throw std::invalid_argument(options.function +
                                    " has 32-bit indices: --indextype must be s");
    }
}

void require_dense_memory(double in_all_batches, double in_one_batch, const CaseOptions& options) {
    constexpr int kCopies = 3;  // On the host, in the back end, and packed in the buffer.
    const double operands = in_all_batches * reference::facts_of(options.type).size * kCopies;
    const double oracle = options.verify != 0 ? in_one_batch * sizeof(Number) : 0;
    require_memory(operands + oracle, "this size of the dense operands");
}

}  // namespace rukh::client
