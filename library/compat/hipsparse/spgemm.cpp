// SpGEMM, whose product waits in the caller's buffers until it is copied to C.
#include "compat/hipsparse/spgemm.hpp"

#include <algorithm>

#include "compat/hipsparse/spgemm_sum.hpp"

namespace rukh::hipsparse {

Call checked_call(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b,
                  const void* alpha, hipsparseConstSpMatDescr_t a, hipsparseConstSpMatDescr_t b,
                  const void* beta, hipsparseSpMatDescr_t c, hipDataType compute_type,
                  hipsparseSpGEMMAlg_t alg, hipsparseSpGEMMDescr_t descr) {
    required("alpha", alpha);
    required("beta", beta);
    return {handle, op_a, op_b, a, b, c, alg, descr, compute_type};
}

void get_num_products(hipsparseSpGEMMDescr_t descr, int64_t* count) {
    const hipsparseSpGEMMDescr& state = *required("spgemmDescr", descr);
    required("numProducts", count);
    require_step(state.product.has_value(), "the work estimation");
    if (!state.operands) {
        throw Refusal{HIPSPARSE_STATUS_NOT_SUPPORTED, "A or B is transposed or not CSR"};
    }
    *count = count_products(Memory(state.handle), state.operands->first, state.operands->second);
}

void estimate_memory(const Call& call, const void* alpha, size_t* size3, void* buffer3,
                     size_t* size2) {
    size_t size = 0;
    compute_product(call, alpha, &size, nullptr);
    if (!answer_token_query("bufferSize3", size3, buffer3)) {
        *required("bufferSize2", size2) = size;
    }
}

void compute_product(const Call& call, const void* alpha, size_t* size, void* buffer) {
    Csr product = call.counted();
    Workspace workspace(buffer);
    product.columns = workspace.take(product.columns_size());
    product.values = workspace.take(product.values_size());
    void* scalars = workspace.take(kScalarsSize);
    const OwnedMatrix out = product.describe();
    // The copy needs its indices only when the scratch is free.
    const size_t positions_size = product.nnz * size_of(product.offset_type);
    void* scratch = workspace.take(std::max(call.run(kQuery, out.get(), false), positions_size));
    if (workspace.answer_query("bufferSize2", size)) {
        return;
    }
    call.run(rocsparse_spgemm_stage_compute, out.get(), alpha, nullptr, scratch);
    hipsparseSpGEMMDescr& state = call.state();
    state.product = product;
    state.positions = scratch;
    state.scalars = static_cast<char*>(scalars);
}

void copy_product(const Call& call, const void* beta) {
    const Csr product = call.counted();
    call.run(kQuery, product.describe().get(), false);  // Checks the other arguments.
    const hipsparseSpGEMMDescr& state = call.state();
    require_step(state.positions != nullptr, "hipsparseSpGEMM_compute");
    const Csr c = start_result(call, product);
    if (!state.match.addend) {
        Memory(call.handle).copy(c.columns, product.columns, c.columns_size());
    }
    if (c.nnz > 0) {
        write_positions(call, product, state.positions);
        add_product(call, product, beta, c);
    }
}

}  // namespace rukh::hipsparse
