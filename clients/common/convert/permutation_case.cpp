#include "common/convert/permutation_case.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace rukh::client {

PermutationCase::PermutationCase(rocsparse_handle handle, rocsparse_int size,
                                 std::optional<rocsparse_index_base> base)
    : StagedCase(handle),
      result(rocsparse_datatype_i32_r, size),
      size_(size),
      base_(base),
      permutation_(size) {
    std::iota(permutation_.begin(), permutation_.end(),
              int64_t{base.value_or(rocsparse_index_base_zero)});
    if (base) {
        std::shuffle(permutation_.begin(), permutation_.end(), std::mt19937_64(size));
        source = FlatArray(rocsparse_indextype_i32, permutation_);
    }
}

rocsparse_status PermutationCase::call(rukh_stage stage, size_t* size, void* /*scratch*/) const {
    if (stage == rukh_stage_buffer_size) {
        *size = 0;
    }
    if (stage != rukh_stage_compute) {
        return rocsparse_status_success;
    }
    if (base_) {
        return rocsparse_inverse_permutation(handle, size_, source.data<rocsparse_int>(),
                                             result.data<rocsparse_int>(), *base_);
    }
    return rocsparse_create_identity_permutation(handle, size_, result.data<rocsparse_int>());
}

void PermutationCase::restore() {
    result.upload();
}

// The order that sorts a permutation is its inverse, and the identity is its own.
Error PermutationCase::compare() const {
    reference::Integers inverse = reference::sorted_order(permutation_, permutation_);
    for (int64_t& position : inverse) {
        position += base_.value_or(rocsparse_index_base_zero);
    }
    return result.find_error("the permutation", inverse);
}

}  // namespace rukh::client
