#include "common/check/check_case.hpp"

namespace rukh::client {

CheckCase::CheckCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
                     uint64_t seed)
    : StagedCase(handle), sparse(matrix, layout, seed) {
    recreate_descriptors();
    restore();
}

rocsparse_status CheckCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    if (stage == rukh_stage_preprocess) {
        return rocsparse_status_success;
    }
    const auto own_stage = stage == rukh_stage_compute ? rocsparse_check_spmat_stage_compute
                                                       : rocsparse_check_spmat_stage_buffer_size;
    return rocsparse_check_spmat(handle, sparse.descr.get(), &finding, own_stage, size, scratch);
}

void CheckCase::recreate_descriptors() {
    sparse.descr = sparse.describe();
    if (sparse.descr && sparse.layout.shuffled) {
        set_attribute(sparse.descr.get(), rocsparse_spmat_storage_mode,
                      rocsparse_storage_mode_unsorted);
    }
}

// Not one of the enumerators, so that it shows if nothing is written.
void CheckCase::restore() {
    finding = rocsparse_data_status{-1};
}

Error CheckCase::compare() const {
    if (finding == rocsparse_data_status_success) {
        return std::nullopt;
    }
    return "data_status is " + std::to_string(finding) + ": " + rukh_last_error();
}

}  // namespace rukh::client
