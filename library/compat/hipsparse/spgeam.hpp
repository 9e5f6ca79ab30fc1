#pragma once

#include <array>

#include "compat/hipsparse/owned.hpp"

namespace rukh::hipsparse {

using OwnedSum = Owned<rocsparse_spgeam_descr, rocsparse_destroy_spgeam_descr>;

}  // namespace rukh::hipsparse

struct hipsparseSpGEAMDescr {
    rukh::hipsparse::OwnedSum counted;      ///< It is null before a count.
    std::array<const void*, 3> matrices{};  ///< Those of that count.
};
