#include "tests/stress/shared_matrix.hpp"

#include <algorithm>
#include <numeric>

#include "tests/spmm/spmm_support.hpp"

namespace rukh::client {

Matrix reversed_pattern(Matrix matrix) {
    std::ranges::reverse(matrix.offsets);
    std::ranges::reverse(matrix.columns);
    std::ranges::reverse(matrix.values);
    for (int64_t& offset : matrix.offsets) {
        offset = matrix.nnz() - offset;
    }
    return flipped(std::move(matrix));
}

SharedMatrix::SharedMatrix(Matrix given, const SparseLayout& layout, bool has_ids)
    : matrix(std::move(given)), operand(matrix, layout, Draw::kSeed) {
    if (has_ids) {
        describe_with_new_ids();
    }
}

void SharedMatrix::describe_with_new_ids() {
    Integers& numbers = ids.emplace(operand.nnz);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::shuffle(numbers.begin(), numbers.end(), std::mt19937_64(operand.nnz));
    device_ids_ = FlatArray(operand.layout.major_type(), numbers);
    operand.descr = operand.describe_pattern(device_ids_.data());
}

SparseOperand SharedMatrix::operand_for(const Matrix& next) const {
    SparseLayout layout = operand.layout;
    layout.batches = stored_batches();
    SparseOperand made(next, layout, Draw::kSeed);
    made.layout.batches = operand.layout.batches;
    return made;
}

void SharedMatrix::use_batches(int batches) {
    operand.layout.batches = batches;
    check(rocsparse_spmat_set_strided_batch(descr(), batches));
}

void SharedMatrix::negate_values(bool in_place) {
    for (Number& value : matrix.values) {
        value = -value;
    }
    SparseOperand next = operand_for(matrix);
    if (in_place || next.device.data() == nullptr) {
        operand.device.upload(next.host.bytes);
        return;
    }
    operand.fill(kNan);
    operand.device = std::move(next.device);
    check(rocsparse_spmat_set_values(descr(), operand.device.data()));
}

void SharedMatrix::edit_in_place() {
    matrix = reversed_pattern(matrix);
    const SparseOperand next = operand_for(matrix);
    operand.major.upload(next.major.download());
    operand.minor.upload(next.minor.download());
    operand.device.upload(next.host.bytes);
    operand.entries = next.entries;
    if (ids) {
        std::ranges::reverse(*ids);
        device_ids_.device.upload(FlatArray(operand.layout.major_type(), *ids).host.bytes);
    }
}

bool SharedMatrix::can_be_sorted() const {
    const SparseLayout& layout = operand.layout;
    return layout.format == kCoo && layout.shuffled && layout.index_type == kI32 &&
           !layout.is_pattern && stored_batches() == 1;
}

void SharedMatrix::sort_in_place(rocsparse_handle handle) {
    auto* rows = reinterpret_cast<int*>(operand.major.data());
    auto* columns = reinterpret_cast<int*>(operand.minor.data());
    const int m = operand.rows;
    const int n = operand.cols;
    size_t size = 0;
    check(rocsparse_coosort_buffer_size(handle, m, n, operand.nnz, rows, columns, &size));
    const Buffer buffer(size);
    check(
        rocsparse_coosort_by_row(handle, m, n, operand.nnz, rows, columns, nullptr, buffer.data()));
    synchronize(handle);
    operand.layout.shuffled = false;
    const SparseOperand sorted = operand_for(matrix);
    EXPECT_TRUE(operand.minor.download() == sorted.minor.download());
    operand.device.upload(sorted.host.bytes);
    operand.entries = sorted.entries;
}

bool SharedMatrix::can_be_overwritten() const {
    const SparseLayout& layout = operand.layout;
    return !layout.is_pattern && !layout.shuffled && !layout.blocked() && !layout.has_padding() &&
           stored_batches() == 1;
}

void SharedMatrix::overwrite_by_conversion(rocsparse_handle handle) {
    constexpr auto kStage = rocsparse_sparse_to_sparse_stage_compute;
    matrix = reversed_pattern(matrix);
    const SparseOperand source(matrix, {.type = operand.layout.type, .base = operand.layout.base},
                               Draw::kSeed);
    set_attributes(descr(), {});
    rocsparse_sparse_to_sparse_descr created = nullptr;
    check(rocsparse_create_sparse_to_sparse_descr(&created, source.descr.get(), descr(),
                                                  rocsparse_sparse_to_sparse_alg_default));
    const Owned<rocsparse_sparse_to_sparse_descr, rocsparse_destroy_sparse_to_sparse_descr> owner(
        created);
    size_t size = 0;
    check(rocsparse_sparse_to_sparse_buffer_size(handle, created, source.descr.get(), descr(),
                                                 kStage, &size));
    const Buffer buffer(size);
    check(rocsparse_sparse_to_sparse(handle, created, source.descr.get(), descr(), kStage, size,
                                     buffer.data()));
    synchronize(handle);
}

bool SharedMatrix::move_to(Matrix next) {
    matrix = std::move(next);
    SparseOperand old = std::exchange(operand, operand_for(matrix));
    const rocsparse_format format = operand.layout.format;
    const bool resizes = operand.nnz != old.nnz;
    const bool has_setters = format != rocsparse_format_bell && format != rocsparse_format_sell &&
                             operand.nnz > 0 && !(resizes && (format == kEll || ids));
    if (!has_setters) {
        if (ids) {
            describe_with_new_ids();
        }
        use_batches(operand.layout.batches);
        return false;
    }
    operand.descr = std::move(old.descr);
    if (resizes) {
        check(rocsparse_spmat_set_nnz(descr(), operand.nnz));
    }
    set_pointers(descr(), operand);
    if (resizes && stored_batches() > 1) {
        const int batches = operand.layout.batches;
        const auto of_compressed =
            format == kCsc ? rocsparse_csc_set_strided_batch : rocsparse_csr_set_strided_batch;
        check(format == kCoo || format == rocsparse_format_coo_aos
                  ? rocsparse_coo_set_strided_batch(descr(), batches, operand.batch_stride)
                  : of_compressed(descr(), batches, operand.offsets_stride, operand.batch_stride));
    }
    return true;
}

bool Recipe::suits(const SharedMatrix& shared) const {
    return operation->suits({shared.matrix, shared.operand, shared.ids, op, width, attributes});
}

Problem Recipe::make(rocsparse_handle handle, const SharedMatrix& shared) const {
    const Shared given{shared.matrix, shared.operand, shared.ids, op, width, attributes};
    Random random(seed);
    Draw draw(handle, random, &given);
    return operation->draw(draw);
}

std::ostream& operator<<(std::ostream& out, const Recipe& recipe) {
    const Attributes& attributes = recipe.attributes;
    return out << recipe.operation->name << " (op " << recipe.op << ", width " << recipe.width
               << ", attributes " << attributes.type << ' ' << attributes.fill << ' '
               << attributes.diagonal << ", seed " << recipe.seed << ')';
}

std::vector<const Operation*> sharing_operations() {
    std::vector<const Operation*> sharing;
    for (const Operation& operation : operations()) {
        if (operation.suits != nullptr) {
            sharing.push_back(&operation);
        }
    }
    return sharing;
}

}  // namespace rukh::client
