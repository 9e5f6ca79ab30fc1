#include <algorithm>

#include "common/operands/operands.hpp"
#include "common/operands/random_values.hpp"
#include "matrices/memory_limit.hpp"

namespace rukh::client {

Scalar::Scalar(rocsparse_handle handle, rocsparse_datatype type, Number value)
    : host_(type, 1, value) {
    rocsparse_pointer_mode mode{};
    check(rocsparse_get_pointer_mode(handle, &mode));
    if (mode == rocsparse_pointer_mode_device) {
        device_ = Buffer(host_.bytes);
    }
}

void Scalar::set(Number value) {
    host_.set(0, value);
    if (device_.data() != nullptr) {
        device_.upload(host_.bytes);
    }
}

const void* Scalar::pointer() const {
    return device_.data() != nullptr ? device_.data() : host_.bytes.data();
}

DenseOperand::DenseOperand(int64_t rows, int64_t cols, const DenseLayout& layout, uint64_t seed)
    : layout(layout), rows(rows), cols(cols), host(layout.type, 0, 0) {
    const bool by_rows = layout.order == rocsparse_order_row;
    const int64_t lines = by_rows ? rows : cols;
    const int64_t line = std::max<int64_t>(by_rows ? cols : rows, 1);
    const double elements = (1.0 * lines * (1.0 * line + layout.padding) + layout.batch_padding);
    require_memory(2.0 * reference::facts_of(layout.type).size * layout.batches * elements,
                   "a dense operand");
    ld = line + layout.padding;
    batch_stride = lines * ld + layout.batch_padding;
    if (rows > 0 && cols > 0) {
        host = Values(layout.type, position(layout.batches - 1, rows - 1, cols - 1) + 1, kNan);
    }

    RandomValues random(seed);
    const reference::TypeFacts facts = reference::facts_of(layout.type);
    const auto component = [&] {
        return facts.integer ? static_cast<int32_t>(random.bits()) : random.component();
    };
    for (int batch = 0; batch < layout.batches && cols > 0; ++batch) {
        for (int64_t row = 0; row < rows; ++row) {
            for (int64_t col = 0; col < cols; ++col) {
                host.set(position(batch, row, col), {component(), facts.complex ? component() : 0});
            }
        }
    }
    device = Buffer(host.bytes);
    descr = describe();
}

DenseOperand DenseOperand::before(rocsparse_operation op, int64_t rows, int64_t cols,
                                  const DenseLayout& layout, uint64_t seed) {
    if (op != rocsparse_operation_none) {
        std::swap(rows, cols);
    }
    return {rows, cols, layout, seed};
}

void DenseOperand::fill(int batch, Number value) {
    for (int64_t row = 0; row < rows && cols > 0; ++row) {
        for (int64_t col = 0; col < cols; ++col) {
            host.set(position(batch, row, col), value);
        }
    }
    upload();
}

void DenseOperand::upload() {
    device.upload(host.bytes);
}

Values DenseOperand::download() const {
    Values result(layout.type, 0, 0);
    result.bytes = device.download();
    return result;
}

std::byte* DenseOperand::first_element() const {
    const size_t skipped = layout.offset * reference::facts_of(layout.type).size;
    return device.data() == nullptr ? nullptr : device.data() + skipped;
}

DenseDescr DenseOperand::describe() const {
    rocsparse_dnmat_descr created = nullptr;
    check(rocsparse_create_dnmat_descr(&created, rows, cols, ld, first_element(), layout.type,
                                       layout.order));
    DenseDescr owned(created);
    check(rocsparse_dnmat_set_strided_batch(created, layout.batches, batch_stride));
    return owned;
}

VectorDescr DenseOperand::describe_vector() const {
    rocsparse_dnvec_descr created = nullptr;
    check(rocsparse_create_dnvec_descr(&created, rows, first_element(), layout.type));
    return VectorDescr(created);
}

reference::Dense DenseOperand::to_reference(int batch, bool transpose, bool conjugate) const {
    reference::Dense result{transpose ? cols : rows, transpose ? rows : cols, {}};
    const int own_batch = batch % layout.batches;
    result.by_rows.reserve(rows * cols);
    for (int64_t i = 0; i < result.rows; ++i) {
        for (int64_t j = 0; j < result.cols; ++j) {
            const Number value =
                host.get(position(own_batch, transpose ? j : i, transpose ? i : j));
            result.by_rows.push_back(conjugate ? std::conj(value) : value);
        }
    }
    return result;
}

int64_t DenseOperand::position(int batch, int64_t row, int64_t col) const {
    const int64_t within = layout.order == rocsparse_order_row ? row * ld + col : col * ld + row;
    return layout.offset + batch * batch_stride + within;
}

}  // namespace rukh::client
