// The last step of SpGEMM, which adds a finished product to beta * C.
#pragma once

#include "compat/hipsparse/spgemm_call.hpp"

namespace rukh::hipsparse {

/// add_product() needs this many bytes for its scalars.
inline constexpr size_t kScalarsSize = 2 * sizeof(rocsparse_double_complex);

/// Tests alpha or beta. In device pointer mode this waits for the stream.
bool is_zero(const Call& call, const void* scalar);

/// Writes where C has each entry of the product, with the type of the offsets.
void write_positions(const Call& call, const Csr& product, void* positions);

/// Computes `c = product + beta * c`, with the positions and the scratch in the call's state.
void add_product(const Call& call, const Csr& product, const void* beta, const Csr& c);

}  // namespace rukh::hipsparse
