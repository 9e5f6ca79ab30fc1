#include "common/convert/conversion_cases.hpp"

#include <stdexcept>

#include "matrices/memory_limit.hpp"

namespace rukh::client {
namespace {

using reference::Triplets;

constexpr int kAnalysis = rocsparse_sparse_to_sparse_stage_analysis;
constexpr int kCompute = rocsparse_sparse_to_sparse_stage_compute;

int64_t offset_count(const reference::Storage& storage) {
    switch (storage.format) {
    case rocsparse_format_csr:
    case rocsparse_format_bsr:
        return storage.rows / storage.block_dim + 1;
    case rocsparse_format_csc:
        return storage.cols + 1;
    default:
        return 0;
    }
}

SparseDescr describe_empty(const ConversionTarget& target) {
    const auto [rows, cols, format, type, base, dim, col_dim, direction] = target.storage;
    const SparseLayout& layout = target.layout;
    if (layout.col_block_dim) {
        return {};
    }
    void* offsets = target.major.data();
    rocsparse_spmat_descr created = nullptr;
    switch (format) {
    case rocsparse_format_csr:
        check(rocsparse_create_csr_descr(&created, rows, cols, 0, offsets, nullptr, nullptr,
                                         layout.offset_type, layout.index_type, layout.base, type));
        break;
    case rocsparse_format_csc:
        check(rocsparse_create_csc_descr(&created, rows, cols, 0, offsets, nullptr, nullptr,
                                         layout.offset_type, layout.index_type, layout.base, type));
        break;
    case rocsparse_format_coo:
        check(rocsparse_create_coo_descr(&created, rows, cols, 0, nullptr, nullptr, nullptr,
                                         layout.index_type, layout.base, type));
        break;
    case rocsparse_format_coo_aos:
        check(rocsparse_create_coo_aos_descr(&created, rows, cols, 0, nullptr, nullptr,
                                             layout.index_type, layout.base, type));
        break;
    case rocsparse_format_ell:
        check(rocsparse_create_ell_descr(&created, rows, cols, nullptr, nullptr, 0,
                                         layout.index_type, layout.base, type));
        break;
    case rocsparse_format_bsr:
        check(rocsparse_create_bsr_descr(&created, rows / dim, cols / dim, 0, direction, dim,
                                         offsets, nullptr, nullptr, layout.offset_type,
                                         layout.index_type, layout.base, type));
        break;
    default:
        throw std::invalid_argument("no conversion finds a pattern in this format");
    }
    return SparseDescr(created);
}

rocsparse_status set_pointers(const ConversionTarget& target) {
    rocsparse_spmat_descr descr = target.descr.get();
    void* major = target.major.data();
    void* minor = target.minor.data();
    void* values = target.values.data();
    switch (target.layout.format) {
    case rocsparse_format_csr:
        return rocsparse_csr_set_pointers(descr, major, minor, values);
    case rocsparse_format_csc:
        return rocsparse_csc_set_pointers(descr, major, minor, values);
    case rocsparse_format_coo:
        return rocsparse_coo_set_pointers(descr, major, minor, values);
    case rocsparse_format_coo_aos:
        return rocsparse_coo_aos_set_pointers(descr, major, values);
    case rocsparse_format_ell:
        return rocsparse_ell_set_pointers(descr, minor, values);
    default:
        return rocsparse_bsr_set_pointers(descr, major, minor, values);
    }
}

ConversionTarget target_for(const Matrix& matrix, const SparseOperand& source,
                            const ConversionOptions& options) {
    if (options.trims && !options.target.blocked()) {
        return {matrix.rows, matrix.cols, options.target};
    }
    return {source.rows, source.cols, options.target};
}

DenseOperand dense_for(const Matrix& matrix, const DenseConversionOptions& options) {
    const reference::Storage shape = storage_of(matrix.rows, matrix.cols, options.sparse);
    return {shape.rows + options.surplus, shape.cols + options.surplus, options.dense,
            options.seed};
}

void clear_outside_pattern(DenseOperand& dense, const Matrix& matrix) {
    for (int64_t row = 0; row < matrix.rows; ++row) {
        std::vector<bool> is_stored(matrix.cols);
        for (int64_t e = matrix.offsets[row]; e < matrix.offsets[row + 1]; ++e) {
            is_stored[matrix.columns[e]] = true;
        }
        for (int64_t col = 0; col < matrix.cols; ++col) {
            if (!is_stored[col]) {
                dense.host.set(dense.position(0, row, col), 0);
            }
        }
    }
    dense.upload();
}

}  // namespace

ConversionTarget::ConversionTarget(int64_t rows, int64_t cols, const SparseLayout& layout)
    : layout(layout),
      storage(storage_of(rows, cols, layout)),
      major(datatype_of(layout.major_type()), offset_count(storage)),
      descr(describe_empty(*this)) {}

void ConversionTarget::allocate() {
    int64_t extent = 0;
    int64_t count = 0;
    check(rocsparse_spmat_get_size(descr.get(), &extent, &extent, &count));
    make_arrays(count);
    if (count > 0) {
        check(set_pointers(*this));
    }
}

void ConversionTarget::allocate_for(const Triplets& wanted) {
    require_memory(32.0 * storage.block_dim * storage.col_block_dim, "a block of this size");
    make_arrays(std::ssize(reference::stored_arrays(wanted, storage).minor));
}

void ConversionTarget::make_arrays(int64_t count) {
    // Padding can make ELL and BSR far larger than their source. Each array exists three times.
    const double area = 1.0 * storage.block_dim * storage.col_block_dim;
    require_memory(3.0 * count * (area * reference::facts_of(layout.type).size + 8), "the target");
    const rocsparse_datatype index_type = datatype_of(layout.index_type);
    const bool pairs = layout.format == rocsparse_format_coo_aos;
    if (pairs || layout.format == rocsparse_format_coo) {
        major = FlatArray(index_type, pairs ? 2 * count : count);
    }
    minor = FlatArray(index_type, pairs ? 0 : count);
    values = FlatArray(layout.type, count * storage.block_dim * storage.col_block_dim);
}

void ConversionTarget::upload() {
    major.upload();
    minor.upload();
    values.upload();
}

Error ConversionTarget::find_error(const Triplets& wanted) const {
    const reference::StoredArrays arrays = reference::stored_arrays(wanted, storage);
    return earliest_error({major.find_error("the first index array", arrays.major),
                           minor.find_error("the second index array", arrays.minor),
                           values.find_error("the array of values", arrays.values)});
}

Converter::Converter(rocsparse_handle handle, rocsparse_const_spmat_descr source,
                     ConversionTarget& target, const std::optional<Triangle>& triangle)
    : handle_(handle), target_(target.descr.get()) {
    if (triangle) {
        set_attribute(target_, rocsparse_spmat_fill_mode, triangle->fill);
        set_attribute(target_, rocsparse_spmat_diag_type, triangle->diagonal);
        rocsparse_extract_descr created = nullptr;
        check(rocsparse_create_extract_descr(&created, source, target_,
                                             rocsparse_extract_alg_default));
        extraction.reset(created);
    } else {
        rocsparse_sparse_to_sparse_descr created = nullptr;
        check(rocsparse_create_sparse_to_sparse_descr(&created, source, target_,
                                                      rocsparse_sparse_to_sparse_alg_default));
        conversion.reset(created);
    }
    const size_t size = buffer_size(source, kAnalysis);
    check(run(source, kAnalysis, size, Buffer(size).data()));
    target.allocate();
}

size_t Converter::buffer_size(rocsparse_const_spmat_descr source, int stage) const {
    size_t size = 0;
    if (extraction) {
        check(rocsparse_extract_buffer_size(handle_, extraction.get(), source, target_,
                                            rocsparse_extract_stage(stage), &size));
    } else {
        check(rocsparse_sparse_to_sparse_buffer_size(handle_, conversion.get(), source, target_,
                                                     rocsparse_sparse_to_sparse_stage(stage),
                                                     &size));
    }
    return size;
}

rocsparse_status Converter::run(rocsparse_const_spmat_descr source, int stage, size_t size,
                                void* scratch) const {
    if (extraction) {
        return rocsparse_extract(handle_, extraction.get(), source, target_,
                                 rocsparse_extract_stage(stage), size, scratch);
    }
    return rocsparse_sparse_to_sparse(handle_, conversion.get(), source, target_,
                                      rocsparse_sparse_to_sparse_stage(stage), size, scratch);
}

ConversionCase::ConversionCase(rocsparse_handle handle, const Matrix& matrix,
                               const ConversionOptions& options)
    : StagedCase(handle),
      options(options),
      source(matrix, options.source, options.seed),
      target(target_for(matrix, source, options)),
      converter(handle, source.descr.get(), target, options.triangle),
      analysis_size_(converter.buffer_size(source.descr.get(), kAnalysis)),
      compute_size_(converter.buffer_size(source.descr.get(), kCompute)) {}

rocsparse_status ConversionCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    if (stage == rukh_stage_buffer_size) {
        *size = std::max(analysis_size_, compute_size_);
        return rocsparse_status_success;
    }
    if (stage == rukh_stage_compute) {
        return converter.run(source.descr.get(), kCompute, compute_size_, scratch);
    }
    return converter.run(source.descr.get(), kAnalysis, analysis_size_, scratch);
}

// The target's descriptor holds the count, so it stays.
void ConversionCase::recreate_descriptors() {
    source.descr = source.describe();
}

void ConversionCase::restore() {
    target.upload();
}

Error ConversionCase::compare() const {
    Triplets wanted =
        reference::leading_part(triplets_of(source), target.storage.rows, target.storage.cols);
    if (const std::optional<Triangle>& triangle = options.triangle) {
        wanted = reference::triangle_of(std::move(wanted), triangle->fill, triangle->diagonal);
    }
    return target.find_error(reference::in_converted_order(std::move(wanted), source.layout.format,
                                                           target.layout.format));
}

ToDenseCase::ToDenseCase(rocsparse_handle handle, const Matrix& matrix,
                         const DenseConversionOptions& options)
    : StagedCase(handle),
      sparse(matrix, options.sparse, options.seed),
      dense(dense_for(matrix, options)) {
    dense.fill(0, kNan);
}

rocsparse_status ToDenseCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    if (stage == rukh_stage_preprocess) {
        return rocsparse_status_success;
    }
    return rocsparse_sparse_to_dense(handle, sparse.descr.get(), dense.descr.get(),
                                     rocsparse_sparse_to_dense_alg_default, size, scratch);
}

void ToDenseCase::recreate_descriptors() {
    sparse.descr = sparse.describe();
    dense.descr = dense.describe();
}

void ToDenseCase::restore() {
    dense.upload();
}

Error ToDenseCase::compare() const {
    const reference::Dense wanted =
        reference::dense_of(triplets_of(sparse), sparse.rows, sparse.cols, dense.layout.type);
    Verdict verdict("the dense matrix", dense.host, dense.device);
    for (int64_t i = 0; i < wanted.rows * wanted.cols; ++i) {
        verdict.expect(dense.position(0, i / wanted.cols, i % wanted.cols), wanted.by_rows[i]);
    }
    return verdict.error();
}

FromDenseCase::FromDenseCase(rocsparse_handle handle, const Matrix& matrix,
                             const DenseConversionOptions& options)
    : StagedCase(handle), dense(dense_for(matrix, options)) {
    if (options.sparse.format == rocsparse_format_bell) {
        blocks.emplace(matrix, options.sparse, options.seed).fill(kNan);
        // Without block columns, the analysis refuses a dense matrix that has entries.
        if (blocks->nnz == 0) {
            dense.fill(0, 0);
        }
    } else {
        sparse.emplace(matrix.rows, matrix.cols, options.sparse);
        clear_outside_pattern(dense, matrix);
    }
    first_buffer_ = Buffer(buffer_size());
    recount();
}

void FromDenseCase::recount() {
    check(call(rukh_stage_preprocess, nullptr, first_buffer_.data()));
    if (sparse) {
        sparse->allocate();
    }
}

rocsparse_status FromDenseCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    size_t unused = 0;
    rocsparse_spmat_descr target = blocks ? blocks->descr.get() : nullptr;
    return rocsparse_dense_to_sparse(handle, dense.descr.get(),
                                     sparse ? sparse->descr.get() : target,
                                     rocsparse_dense_to_sparse_alg_default,
                                     stage == rukh_stage_compute ? &unused : size, scratch);
}

void FromDenseCase::recreate_descriptors() {
    dense.descr = dense.describe();
}

void FromDenseCase::restore() {
    if (blocks) {
        blocks->upload();
    }
    if (sparse) {
        sparse->upload();
    }
}

Error FromDenseCase::compare() const {
    if (sparse) {
        const Triplets all = reference::nonzeros_of(dense.to_reference(0, false, false));
        return sparse->find_error(reference::in_converted_order(
            reference::leading_part(all, sparse->storage.rows, sparse->storage.cols),
            rocsparse_format_csr, sparse->layout.format));
    }
    if (!blocks) {
        return "there is no target";
    }
    std::vector<Number> wanted(blocks->host.count());
    for (const auto [row, col, position] : blocks->entries[0]) {
        wanted[position] = dense.host.get(dense.position(0, row, col));
    }
    Verdict verdict("the array of values", blocks->host, blocks->device);
    for (size_t i = 0; i < wanted.size(); ++i) {
        verdict.expect(i, wanted[i]);
    }
    return verdict.error();
}

}  // namespace rukh::client
