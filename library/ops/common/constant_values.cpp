#include "ops/common/constant_values.hpp"

#include "ops/common/counts.hpp"
#include "ops/common/execution.hpp"
#include "ops/common/plans.hpp"

namespace rukh {
namespace {

/// Offsets need not start at the base.
EntryRange entries_with_values(const _rocsparse_handle& handle, const SparseView& matrix) {
    if (!matrix.has_row_offsets()) {
        return {0, matrix.nnz};
    }
    const Context counting(handle, rukh_stage_nnz);
    return {fetch(counting, matrix.row, 0) - matrix.base,
            fetch(counting, matrix.row, matrix.rows) - matrix.base};
}

/// The words of the values are hashed as if they were the columns of one row of ELL.
ValuesId hash_values(const _rocsparse_handle& handle, const SparseView& matrix) {
    const auto [begin, end] = entries_with_values(handle, matrix);
    const int64_t entry_bytes = matrix.block.size() * describe(matrix.type).size;
    const SparseShape row{layout_of(rocsparse_format_ell), 1, 1, (end - begin) * entry_bytes / 4};
    const IndexView words{matrix.values + begin * entry_bytes, false, 1, 0};
    return ValuesId{fingerprint_of(handle, {SparseView::of(row, {}, words)}) | 1U};
}

bool may_be_copied(const SparseView& matrix) {
    return matrix.nnz > 0 && matrix.values && matrix.batches == 1 && is_float(matrix.type) &&
           !is_16_bit_float(matrix.type);
}

}  // namespace

ValuesId identify_values(const _rocsparse_handle& handle, PlanStore& store,
                         const SparseView& matrix) {
    try {
        const bool copies =
            store.has_constant_values && can_read_arrays(handle) && may_be_copied(matrix);
        const ValuesId id = copies ? hash_values(handle, matrix) : ValuesId::unknown;
        store.values_id = id;
        return id;
    } catch (...) {
        store.forget_values();
        throw;
    }
}

ValuesId promised_values(const _rocsparse_handle& handle, const PlanStore& store,
                         const SparseView& matrix) {
    const ValuesId id = store.values_id;
    if (id == ValuesId::unknown || !can_read_arrays(handle) || !may_be_copied(matrix)) {
        return ValuesId::unknown;
    }
    if (checks_contents(handle) && hash_values(handle, matrix) != id) {
        fail(rocsparse_status_invalid_value,
             "the plan is stale: the values have changed since the preprocess");
    }
    return id;
}

}  // namespace rukh
