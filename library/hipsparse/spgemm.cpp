// SpGEMM, whose product waits in the caller's buffers until it is copied to C.
#include <algorithm>
#include <bit>
#include <cstring>

#include "hipsparse/spgemm_call.hpp"

using namespace rukh::hipsparse;

namespace {

constexpr size_t kScalarSize = sizeof(rocsparse_double_complex);

void compute(const Call& call, const void* alpha, size_t* size, void* buffer) {
    Csr product = call.counted();
    Parts parts(buffer);
    product.columns = parts.take(product.columns_size());
    product.values = parts.take(product.nnz * size_of(product.type));
    void* scalars = parts.take(2 * kScalarSize);
    const OwnedMatrix out = product.describe();
    // The copy needs its indices only when the scratch is free.
    const size_t identity_size = product.nnz * size_of(product.offset_type);
    void* scratch = parts.take(std::max(call.run(kQuery, out.get(), false), identity_size));
    if (parts.answers("bufferSize2", size)) {
        return;
    }
    call.run(rocsparse_spgemm_stage_compute, out.get(), alpha, nullptr, scratch);
    hipsparseSpGEMMDescr& state = call.state();
    state.product = product;
    state.identity = scratch;
    state.scalars = static_cast<char*>(scalars);
}

bool has_host_scalars(hipsparseHandle_t handle) {
    rocsparse_pointer_mode mode{};
    forward(rocsparse_get_pointer_mode, handle, &mode);
    return mode == rocsparse_pointer_mode_host;
}

/// Where the handle's pointer mode wants it.
template <class T>
const void* placed(hipsparseHandle_t handle, const T& value, void* on_device) {
    if (has_host_scalars(handle)) {
        return &value;
    }
    Memory(handle).copy(on_device, &value, sizeof value, hipMemcpyHostToDevice);
    return on_device;
}

const void* one_for(hipsparseHandle_t handle, rocsparse_datatype type, void* on_device) {
    static constexpr rocsparse_float_complex kNarrow{1, 0};
    static constexpr rocsparse_double_complex kWide{1, 0};
    const bool is_wide = type == rocsparse_datatype_f64_r || type == rocsparse_datatype_f64_c;
    return is_wide ? placed(handle, kWide, on_device) : placed(handle, kNarrow, on_device);
}

/// The value of a 16-bit scalar. In device pointer mode this waits for the stream.
float widened(const Call& call, const void* scalar) {
    uint16_t bits = 0;
    if (has_host_scalars(call.handle)) {
        std::memcpy(&bits, scalar, sizeof bits);
    } else {
        const Memory memory(call.handle);
        memory.copy(&bits, scalar, sizeof bits, hipMemcpyDeviceToHost);
        memory.wait();
    }
    if (call.compute_type == HIP_R_16F) {
        return __half(__half_raw{bits});
    }
    return std::bit_cast<float>(uint32_t{bits} << 16);
}

/// `values = product + beta * values`, with the product as a sparse vector that lacks no entry.
void add_values(const Call& call, const Csr& product, const void* beta, void* values) {
    const hipsparseSpGEMMDescr& state = call.state();
    rocsparse_spvec_descr x = nullptr;
    require(rocsparse_create_spvec_descr(&x, product.nnz, product.nnz, state.identity,
                                         product.values, product.offset_type,
                                         rocsparse_index_base_zero, product.type));
    const Owned<rocsparse_spvec_descr, rocsparse_destroy_spvec_descr> owned_x(x);
    rocsparse_dnvec_descr y = nullptr;
    require(rocsparse_create_dnvec_descr(&y, product.nnz, values, product.type));
    const Owned<rocsparse_dnvec_descr, rocsparse_destroy_dnvec_descr> owned_y(y);
    forward(rocsparse_set_identity_permutation, call.handle, product.nnz, state.identity,
            product.offset_type);
    float wide_beta = 0;
    if (size_of(call.scalar_type()) == 2) {  // rocsparse_axpby() takes no 16-bit scalars.
        wide_beta = widened(call, beta);
        beta = placed(call.handle, wide_beta, state.scalars + kScalarSize);
    }
    forward(rocsparse_axpby, call.handle, one_for(call.handle, product.type, state.scalars), x,
            beta, y);
}

void copy(const Call& call, const void* beta) {
    const Csr product = call.counted();
    call.run(kQuery, product.describe().get(), false);  // Checks the other arguments.
    require_step(call.state().identity != nullptr, "hipsparseSpGEMM_compute");
    const Csr c = copy_offsets(call, product);
    if (c.nnz > 0) {
        Memory(call.handle).copy(c.columns, product.columns, c.columns_size());
        add_values(call, product, beta, c.values);
    }
}

}  // namespace

hipsparseStatus_t hipsparseSpGEMM_createDescr(hipsparseSpGEMMDescr_t* descr) {
    return guarded(__func__, [&] {
        required("descr", descr);
        *descr = new hipsparseSpGEMMDescr;
    });
}

hipsparseStatus_t hipsparseSpGEMM_destroyDescr(hipsparseSpGEMMDescr_t descr) {
    delete descr;
    return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseSpGEMM_workEstimation(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstSpMatDescr_t matB, const void* beta,
    hipsparseSpMatDescr_t matC, hipDataType computeType, hipsparseSpGEMMAlg_t alg,
    hipsparseSpGEMMDescr_t spgemmDescr, size_t* bufferSize1, void* externalBuffer1) {
    return guarded(__func__, [&] {
        const Call call = Call{handle, opA, opB, matA, matB, matC, alg, spgemmDescr}.with(
            alpha, beta, computeType);
        estimate_work(call, bufferSize1, externalBuffer1);
    });
}

hipsparseStatus_t hipsparseSpGEMM_getNumProducts(hipsparseSpGEMMDescr_t spgemmDescr,
                                                 int64_t* numProducts) {
    return guarded(__func__, [&] {
        const hipsparseSpGEMMDescr& state = *required("spgemmDescr", spgemmDescr);
        required("numProducts", numProducts);
        require_step(state.product.has_value(), "the work estimation");
        if (!state.factors) {
            throw Refusal{HIPSPARSE_STATUS_NOT_SUPPORTED, "A or B is transposed or not CSR"};
        }
        *numProducts =
            count_products(Memory(state.handle), state.factors->first, state.factors->second);
    });
}

hipsparseStatus_t hipsparseSpGEMM_estimateMemory(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstSpMatDescr_t matB, const void* beta,
    hipsparseSpMatDescr_t matC, hipDataType computeType, hipsparseSpGEMMAlg_t alg,
    hipsparseSpGEMMDescr_t spgemmDescr, float /*chunkFraction*/, size_t* bufferSize3,
    void* externalBuffer3, size_t* bufferSize2) {
    return guarded(__func__, [&] {
        const Call call = Call{handle, opA, opB, matA, matB, matC, alg, spgemmDescr}.with(
            alpha, beta, computeType);
        size_t size = 0;
        compute(call, alpha, &size, nullptr);
        if (!answers_token("bufferSize3", bufferSize3, externalBuffer3)) {
            *required("bufferSize2", bufferSize2) = size;
        }
    });
}

hipsparseStatus_t hipsparseSpGEMM_compute(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstSpMatDescr_t matB, const void* beta,
    hipsparseSpMatDescr_t matC, hipDataType computeType, hipsparseSpGEMMAlg_t alg,
    hipsparseSpGEMMDescr_t spgemmDescr, size_t* bufferSize2, void* externalBuffer2) {
    return guarded(__func__, [&] {
        const Call call = Call{handle, opA, opB, matA, matB, matC, alg, spgemmDescr}.with(
            alpha, beta, computeType);
        compute(call, alpha, bufferSize2, externalBuffer2);
    });
}

hipsparseStatus_t hipsparseSpGEMM_copy(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                       hipsparseOperation_t opB, const void* alpha,
                                       hipsparseConstSpMatDescr_t matA,
                                       hipsparseConstSpMatDescr_t matB, const void* beta,
                                       hipsparseSpMatDescr_t matC, hipDataType computeType,
                                       hipsparseSpGEMMAlg_t alg,
                                       hipsparseSpGEMMDescr_t spgemmDescr) {
    return guarded(__func__, [&] {
        const Call call = Call{handle, opA, opB, matA, matB, matC, alg, spgemmDescr}.with(
            alpha, beta, computeType);
        copy(call, beta);
    });
}
