#include "compat/hipsparse/spgemm_sum.hpp"

#include <bit>
#include <complex>
#include <cstring>

namespace rukh::hipsparse {
namespace {

bool has_host_scalars(hipsparseHandle_t handle) {
    rocsparse_pointer_mode mode{};
    forward(rocsparse_get_pointer_mode, handle, &mode);
    return mode == rocsparse_pointer_mode_host;
}

/// In device pointer mode this waits for the stream.
template <class T>
T read_scalar(hipsparseHandle_t handle, const void* scalar) {
    T value{};
    if (has_host_scalars(handle)) {
        std::memcpy(&value, scalar, sizeof value);
    } else {
        const Memory memory(handle);
        memory.copy(&value, scalar, sizeof value);
        memory.wait();
    }
    return value;
}

/// Puts the value where the handle's pointer mode expects a scalar.
template <class T>
const void* write_scalar(hipsparseHandle_t handle, const T& value, void* on_device) {
    if (has_host_scalars(handle)) {
        return &value;
    }
    Memory(handle).copy(on_device, &value, sizeof value);
    return on_device;
}

const void* one_for(hipsparseHandle_t handle, rocsparse_datatype type, void* on_device) {
    static constexpr rocsparse_float_complex kNarrow{1, 0};
    static constexpr rocsparse_double_complex kWide{1, 0};
    const bool is_wide = type == rocsparse_datatype_f64_r || type == rocsparse_datatype_f64_c;
    return is_wide ? write_scalar(handle, kWide, on_device)
                   : write_scalar(handle, kNarrow, on_device);
}

float read_16_bit_scalar(const Call& call, const void* scalar) {
    const auto bits = read_scalar<uint16_t>(call.handle, scalar);
    if (call.compute_type == HIP_R_16F) {
        return __half(__half_raw{bits});
    }
    return std::bit_cast<float>(uint32_t{bits} << 16);
}

}  // namespace

bool is_zero(const Call& call, const void* scalar) {
    switch (call.scalar_type()) {
    case rocsparse_datatype_f32_r:
        return read_scalar<float>(call.handle, scalar) == 0;
    case rocsparse_datatype_f64_r:
        return read_scalar<double>(call.handle, scalar) == 0;
    case rocsparse_datatype_f32_c:
        return read_scalar<std::complex<float>>(call.handle, scalar) == 0.0F;
    case rocsparse_datatype_f64_c:
        return read_scalar<std::complex<double>>(call.handle, scalar) == 0.0;
    default:
        return read_16_bit_scalar(call, scalar) == 0;
    }
}

void write_positions(const Call& call, const Csr& product, void* positions) {
    if (const std::optional<Addend>& addend = call.state().match.addend) {
        upload_indices(Memory(call.handle), addend->positions, positions, product.offset_type);
    } else {
        forward(rocsparse_set_identity_permutation, call.handle, product.nnz, positions,
                product.offset_type);
    }
}

// The product's values are a sparse vector, and those of C a dense one.
void add_product(const Call& call, const Csr& product, const void* beta, const Csr& c) {
    const hipsparseSpGEMMDescr& state = call.state();
    rocsparse_spvec_descr x = nullptr;
    require(rocsparse_create_spvec_descr(&x, c.nnz, product.nnz, state.positions, product.values,
                                         product.offset_type, rocsparse_index_base_zero,
                                         product.type));
    const Owned<rocsparse_spvec_descr, rocsparse_destroy_spvec_descr> owned_x(x);
    rocsparse_dnvec_descr y = nullptr;
    require(rocsparse_create_dnvec_descr(&y, c.nnz, c.values, product.type));
    const Owned<rocsparse_dnvec_descr, rocsparse_destroy_dnvec_descr> owned_y(y);
    float wide_beta = 0;
    if (size_of(call.scalar_type()) == 2) {  // rocsparse_axpby() takes no 16-bit scalars.
        wide_beta = read_16_bit_scalar(call, beta);
        beta = write_scalar(call.handle, wide_beta, state.scalars + kScalarsSize / 2);
    }
    forward(rocsparse_axpby, call.handle, one_for(call.handle, product.type, state.scalars), x,
            beta, y);
}

}  // namespace rukh::hipsparse
