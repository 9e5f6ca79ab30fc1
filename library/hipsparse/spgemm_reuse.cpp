// SpGEMMreuse, which writes the pattern of C once and its values at each compute.
#include <algorithm>

#include "hipsparse/spgemm_call.hpp"

using namespace rukh::hipsparse;

namespace {

/// Moves the offsets out of the first buffer, which the caller frees next.
void keep_offsets(const Call& call, size_t* size, void* buffer) {
    Csr product = call.counted();
    call.run(kQuery, product.describe().get(), false);
    Parts parts(buffer);
    void* offsets = parts.take(product.offsets_size());
    if (!parts.answers("bufferSize4", size)) {
        Memory(call.handle).copy(offsets, product.offsets, product.offsets_size());
        product.offsets = offsets;
        call.state().product = product;
    }
}

void write_pattern(const Call& call, size_t* size, void* buffer) {
    const Csr product = call.counted();
    const OwnedMatrix shape = product.describe();
    Parts parts(buffer);
    void* scratch = parts.take(
        std::max(call.run(kQuery, shape.get(), false), call.run(kQuery, shape.get(), true)));
    if (!parts.answers("bufferSize5", size)) {
        const OwnedMatrix out = copy_offsets(call, product).describe();
        call.run(kQuery, out.get(), false);
        call.run(rocsparse_spgemm_stage_symbolic, out.get(), false, scratch);
        call.state().reuse_scratch = scratch;
    }
}

void write_values(const Call& call, const void* alpha, const void* beta) {
    call.counted();
    const OwnedMatrix out = Csr::to_fill("matC", call.c).describe();
    call.run(kQuery, out.get(), true);
    void* scratch = call.state().reuse_scratch;
    require_step(scratch != nullptr, "hipsparseSpGEMMreuse_copy");
    call.run(rocsparse_spgemm_stage_numeric, out.get(), alpha, beta, scratch);
}

}  // namespace

hipsparseStatus_t hipsparseSpGEMMreuse_workEstimation(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB,
    hipsparseConstSpMatDescr_t matA, hipsparseConstSpMatDescr_t matB, hipsparseSpMatDescr_t matC,
    hipsparseSpGEMMAlg_t alg, hipsparseSpGEMMDescr_t spgemmDescr, size_t* bufferSize1,
    void* externalBuffer1) {
    return guarded(__func__, [&] {
        estimate_work({handle, opA, opB, matA, matB, matC, alg, spgemmDescr}, bufferSize1,
                      externalBuffer1);
    });
}

hipsparseStatus_t hipsparseSpGEMMreuse_nnz(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB,
    hipsparseConstSpMatDescr_t matA, hipsparseConstSpMatDescr_t matB, hipsparseSpMatDescr_t matC,
    hipsparseSpGEMMAlg_t alg, hipsparseSpGEMMDescr_t spgemmDescr, size_t* bufferSize2,
    void* externalBuffer2, size_t* bufferSize3, void* externalBuffer3, size_t* bufferSize4,
    void* externalBuffer4) {
    return guarded(__func__, [&] {
        const bool is_query = externalBuffer4 == nullptr;
        if (answers_token("bufferSize2", bufferSize2, externalBuffer2) != is_query ||
            answers_token("bufferSize3", bufferSize3, externalBuffer3) != is_query) {
            throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE,
                          "only some of the three buffers are null"};
        }
        keep_offsets({handle, opA, opB, matA, matB, matC, alg, spgemmDescr}, bufferSize4,
                     externalBuffer4);
    });
}

hipsparseStatus_t hipsparseSpGEMMreuse_copy(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                            hipsparseOperation_t opB,
                                            hipsparseConstSpMatDescr_t matA,
                                            hipsparseConstSpMatDescr_t matB,
                                            hipsparseSpMatDescr_t matC, hipsparseSpGEMMAlg_t alg,
                                            hipsparseSpGEMMDescr_t spgemmDescr, size_t* bufferSize5,
                                            void* externalBuffer5) {
    return guarded(__func__, [&] {
        write_pattern({handle, opA, opB, matA, matB, matC, alg, spgemmDescr}, bufferSize5,
                      externalBuffer5);
    });
}

hipsparseStatus_t hipsparseSpGEMMreuse_compute(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                               hipsparseOperation_t opB, const void* alpha,
                                               hipsparseConstSpMatDescr_t matA,
                                               hipsparseConstSpMatDescr_t matB, const void* beta,
                                               hipsparseSpMatDescr_t matC, hipDataType computeType,
                                               hipsparseSpGEMMAlg_t alg,
                                               hipsparseSpGEMMDescr_t spgemmDescr) {
    return guarded(__func__, [&] {
        const Call call = Call{handle, opA, opB, matA, matB, matC, alg, spgemmDescr}.with(
            alpha, beta, computeType);
        write_values(call, alpha, beta);
    });
}
