// The calls that make a permutation.
#pragma once

#include "common/operands/flat_array.hpp"
#include "common/staged_case.hpp"

namespace rukh::client {

/// rocsparse_create_identity_permutation or, given a base, rocsparse_inverse_permutation of a
/// random one.
class PermutationCase final : public StagedCase {
public:
    PermutationCase(rocsparse_handle handle, rocsparse_int size,
                    std::optional<rocsparse_index_base> base);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    FlatArray source;  ///< It is empty for the identity.
    FlatArray result;

private:
    Error compare() const override;

    rocsparse_int size_;
    std::optional<rocsparse_index_base> base_;
    reference::Integers permutation_;
};

}  // namespace rukh::client
