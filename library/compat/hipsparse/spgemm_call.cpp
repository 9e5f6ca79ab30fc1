#include "compat/hipsparse/spgemm_call.hpp"

#include "compat/hipsparse/spgemm_sum.hpp"

namespace rukh::hipsparse {
namespace {

/// Decides what becomes of the entries that C has. Its arrays are read only if they may matter,
/// since a program may have freed those of an earlier result.
void consider_entries(const Call& call, const Csr& product, const void* beta, void* scratch) {
    hipsparseSpGEMMDescr& state = call.state();
    const Csr c = Csr::of("matC", call.c);
    if (!c.has_entries() || (beta != nullptr && is_zero(call, beta))) {
        return;
    }
    if (c.nnz < product.nnz) {
        state.match.missing = "some of the product's " + std::to_string(product.nnz) +
                              " entries, with its " + std::to_string(c.nnz);
    } else if (c.nnz > product.nnz && beta == nullptr) {
        state.match.missing = "the product's pattern, which SpGEMMreuse needs: it had more entries";
    } else if (beta == nullptr) {
        state.unread = c;
    } else {
        state.match = match_with_product(call, c, product, scratch, beta != nullptr);
    }
    if (beta != nullptr) {
        require_nothing_missing(call, state.match, beta);
    }
}

}  // namespace

bool answer_token_query(const char* name, size_t* size, void* buffer) {
    required(name, size);
    *size = buffer == nullptr ? kTokenSize : *size;
    return buffer == nullptr;
}

void require_step(bool has_run, const char* function) {
    if (!has_run) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, std::string(function) + " has not run"};
    }
}

Match match_with_product(const Call& call, const Csr& c, Csr product, void* scratch,
                         bool is_added) {
    const Memory memory(call.handle);
    const Memory::Block columns = memory.allocate(product.columns_size());
    const Memory::Block values = memory.allocate(product.values_size());
    product.columns = columns.get();
    product.values = values.get();  // The stage insists on them, and leaves them alone.
    const OwnedMatrix out = product.describe();
    call.run(kQuery, out.get(), false);
    call.run(rocsparse_spgemm_stage_symbolic, out.get(), false, scratch);
    return match(memory, c, product, is_added);
}

void require_nothing_missing(const Call& call, const Match& match, const void* beta) {
    if (match.missing && !is_zero(call, beta)) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE,
                      "beta is not 0, but at the work estimation matC lacked " + *match.missing +
                          "; multiply with a beta of 0 into another matrix, and add with csrgeam2"};
    }
}

void estimate_work(const Call& call, const void* beta, size_t* size, void* buffer) {
    hipsparseSpGEMMDescr& state = call.state();
    Csr product = Csr::of("matC", call.c);
    product.nnz = 0;
    Workspace workspace(buffer);
    product.offsets = workspace.take(product.offsets_size());
    const OwnedMatrix out = product.describe();
    void* scratch = workspace.take(call.run(kQuery, out.get(), false));
    if (workspace.answer_query("bufferSize1", size)) {
        return;
    }
    state = {.handle = call.handle};
    call.run(rocsparse_spgemm_stage_nnz, out.get(), false, scratch);
    forward(rocsparse_spmat_get_nnz, out.get(), &product.nnz);
    consider_entries(call, product, beta, scratch);
    if (!state.match.addend) {
        forward(rocsparse_spmat_set_nnz, call.c, product.nnz);
    }
    state.product = product;
    if (call.op_a == HIPSPARSE_OPERATION_NON_TRANSPOSE && call.op_b == call.op_a &&
        is_csr(call.a) && is_csr(call.b)) {
        state.operands = {Csr::of("matA", call.a), Csr::of("matB", call.b)};
    }
}

Csr start_result(const Call& call, const Csr& product) {
    const Csr c = Csr::to_fill("matC", call.c);
    const Memory memory(call.handle);
    if (const std::optional<Addend>& addend = call.state().match.addend) {
        addend->write_to(memory, c);
    } else if (c.offsets != nullptr) {
        memory.copy(c.offsets, product.offsets, c.offsets_size());
    }
    forward(rocsparse_spmat_set_nnz, call.c, c.nnz);  // Drops the plans for its old pattern.
    return c;
}

}  // namespace rukh::hipsparse
