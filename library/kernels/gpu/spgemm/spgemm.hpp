#pragma once

#include "core/context.hpp"

namespace rukh::gpu::spgemm {

/// Takes operands in CSR, with the accumulator's type. A count leaves each row's length in the
/// place of its end.
void hash_rows(Context& context, const SpgemmProblem& problem);

}  // namespace rukh::gpu::spgemm
