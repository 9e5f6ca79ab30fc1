#include "api/common/protocol.hpp"

#include "api/common/operands.hpp"
#include "api/common/size_limit.hpp"

namespace rukh {

void ScalarTypes::check_scalars_convert() const {
    check_converts(scalar.name, scalar.get(), compute.name, compute.get());
}

Scalar ScalarTypes::read(const _rocsparse_handle& handle, Named<const void*> value) const {
    check(value);
    return rukh::scalar(handle, value.value, scalar.get());
}

void check_buffer(size_t buffer_size, const void* buffer) {
    check_arrays(buffer_size > 0, ARG(buffer));
}

void check_buffer_and_size(size_t buffer_size, const void* buffer) {
    check_buffer(buffer_size, buffer);
    if (buffer_size == 0 && buffer != nullptr) {
        fail(rocsparse_status_invalid_size, "buffer is not null, but its size is 0");
    }
}

void check_stage_order(bool is_analysis, bool is_analysed) {
    if (is_analysis == is_analysed) {
        fail(rocsparse_status_invalid_value, is_analysed
                                                 ? "the descriptor has been analysed already"
                                                 : "the descriptor has not been analysed");
    }
}

SparseView shared_pattern_view(const char* name, const _rocsparse_spmat_descr& matrix) {
    const SparseView view = batch_of(sparse_view(name, matrix), 0);
    bounded_size(name, matrix.batches - 1, matrix.values_batch_stride, view.slots());
    return view;
}

SparseView with_values_of(SparseView view, const _rocsparse_spmat_descr& matrix, int64_t batch) {
    const int64_t first = matrix.batches > 1 ? batch * matrix.values_batch_stride : 0;
    view.values = view.values + first * describe(view.type).size;
    return view;
}

}  // namespace rukh
