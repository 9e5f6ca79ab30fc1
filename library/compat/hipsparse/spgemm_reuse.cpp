// SpGEMMreuse, which writes the pattern of C once and its values at each compute.
#include <algorithm>

#include "compat/hipsparse/spgemm.hpp"
#include "compat/hipsparse/spgemm_sum.hpp"

namespace rukh::hipsparse {
namespace {

/// A C with as many entries as the product may be an earlier result, whose arrays the program has
/// freed. So it is read only now, if it still has them.
void match_unread(const Call& call, const Csr& product, void* scratch) {
    hipsparseSpGEMMDescr& state = call.state();
    const Csr c = Csr::to_fill("matC", call.c);
    if (state.unread && c.offsets == state.unread->offsets && c.columns == state.unread->columns) {
        state.match = match_with_product(call, c, product, scratch, false);
    }
    state.unread.reset();
}

}  // namespace

// This step moves the offsets out of the first buffer, which the caller frees next.
void keep_offsets(const Call& call, size_t* size2, void* buffer2, size_t* size3, void* buffer3,
                  size_t* size4, void* buffer4) {
    const bool is_query = buffer4 == nullptr;
    if (answer_token_query("bufferSize2", size2, buffer2) != is_query ||
        answer_token_query("bufferSize3", size3, buffer3) != is_query) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, "only some of the three buffers are null"};
    }
    Csr product = call.counted();
    call.run(kQuery, product.describe().get(), false);
    Workspace workspace(buffer4);
    void* offsets = workspace.take(product.offsets_size());
    if (!workspace.answer_query("bufferSize4", size4)) {
        Memory(call.handle).copy(offsets, product.offsets, product.offsets_size());
        product.offsets = offsets;
        call.state().product = product;
    }
}

void write_pattern(const Call& call, size_t* size, void* buffer) {
    hipsparseSpGEMMDescr& state = call.state();
    const Csr product = call.counted();
    const OwnedMatrix shape = product.describe();
    Workspace workspace(buffer);
    void* scratch = workspace.take(
        std::max(call.run(kQuery, shape.get(), false), call.run(kQuery, shape.get(), true)));
    // A C that keeps its own pattern cannot hold the product, so that stays in the buffer.
    Csr kept = product;
    void* positions = nullptr;
    void* scalars = nullptr;
    if (state.match.addend || state.unread) {
        kept.offsets = workspace.take(product.offsets_size());
        kept.columns = workspace.take(product.columns_size());
        kept.values = workspace.take(product.values_size());
        positions = workspace.take(product.nnz * size_of(product.offset_type));
        scalars = workspace.take(kScalarsSize);
    }
    if (workspace.answer_query("bufferSize5", size)) {
        return;
    }
    match_unread(call, product, scratch);
    const Csr c = start_result(call, product);
    if (state.match.addend) {
        Memory(call.handle).copy(kept.offsets, product.offsets, product.offsets_size());
        write_positions(call, product, positions);
        state.product = kept;
        state.positions = positions;
        state.scalars = static_cast<char*>(scalars);
    }
    const OwnedMatrix out = (state.match.addend ? kept : c).describe();
    call.run(kQuery, out.get(), false);
    call.run(rocsparse_spgemm_stage_symbolic, out.get(), false, scratch);
    state.reuse_scratch = scratch;
}

void write_values(const Call& call, const void* alpha, const void* beta) {
    hipsparseSpGEMMDescr& state = call.state();
    const Csr product = call.counted();
    const Csr c = Csr::to_fill("matC", call.c);
    const bool is_in_place = !state.match.addend;
    const OwnedMatrix out = (is_in_place ? c : product).describe();
    call.run(kQuery, out.get(), is_in_place);
    require_step(state.reuse_scratch != nullptr, "hipsparseSpGEMMreuse_copy");
    require_nothing_missing(call, state.match, beta);
    call.run(rocsparse_spgemm_stage_numeric, out.get(), alpha, is_in_place ? beta : nullptr,
             state.reuse_scratch);
    if (!is_in_place) {
        add_product(call, product, beta, c);
    }
    state.match.missing.reset();  // Now C has a value for each entry of the product.
}

}  // namespace rukh::hipsparse
