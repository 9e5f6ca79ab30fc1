// What the headers promise for a RawMatrix, in plain loops that share no code with the library.
#pragma once

#include <set>

#include "tests/fuzz/raw_matrix.hpp"

namespace rukh::fuzz {

/// The library may report any one of these, and must if there is one.
struct Faults {
    std::set<rocsparse_status> refusals;
    std::set<rocsparse_data_status> findings;

    bool are_none() const {
        return refusals.empty() && findings.empty();
    }
};

Faults faults_of(const RawMatrix& matrix);

/// The first batch of a sound matrix, or its transpose, times x.
std::vector<reference::Number> product_of(const RawMatrix& matrix, bool transposes,
                                          const reference::Values& x);

}  // namespace rukh::fuzz
