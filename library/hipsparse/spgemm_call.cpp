#include "hipsparse/spgemm_call.hpp"

#include "hipsparse/adapters.hpp"

namespace rukh::hipsparse {

bool answers_token(const char* name, size_t* size, void* buffer) {
    required(name, size);
    *size = buffer == nullptr ? kTokenSize : *size;
    return buffer == nullptr;
}

void require_step(bool has_run, const char* function) {
    if (!has_run) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, std::string(function) + " has not run"};
    }
}

void estimate_work(const Call& call, size_t* size, void* buffer) {
    hipsparseSpGEMMDescr& state = call.state();
    Csr product = Csr::of("matC", call.c);
    product.nnz = 0;
    Parts parts(buffer);
    product.offsets = parts.take(product.offsets_size());
    const OwnedMatrix out = product.describe();
    void* scratch = parts.take(call.run(kQuery, out.get(), false));
    if (parts.answers("bufferSize1", size)) {
        return;
    }
    state = {.handle = call.handle};
    call.run(rocsparse_spgemm_stage_nnz, out.get(), false, scratch);
    forward(rocsparse_spmat_get_nnz, out.get(), &product.nnz);
    forward(rocsparse_spmat_set_nnz, call.c, product.nnz);
    state.product = product;
    if (call.op_a == HIPSPARSE_OPERATION_NON_TRANSPOSE && call.op_b == call.op_a &&
        is_csr(call.a) && is_csr(call.b)) {
        state.factors = {Csr::of("matA", call.a), Csr::of("matB", call.b)};
    }
}

Csr copy_offsets(const Call& call, const Csr& product) {
    const Csr c = Csr::to_fill("matC", call.c);
    Memory(call.handle)
        .copy(c.offsets, product.offsets, c.offsets != nullptr ? c.offsets_size() : 0);
    forward(rocsparse_spmat_set_nnz, call.c, c.nnz);  // Drops the plans for its old pattern.
    return c;
}

}  // namespace rukh::hipsparse
