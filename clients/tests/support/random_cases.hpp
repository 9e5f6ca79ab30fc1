// Runs the registry's random cases, for tests of what all operations have in common.
#pragma once

#include "common/registry/operation.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/support.hpp"

namespace rukh::client {

/// A path whose vertices are numbered at random, so that another order of its rows is more local.
Matrix scrambled_path(int64_t count);

/// Has one entry for each of the CPU's schedules for SpMM, SpMV and solves, on CSR.
/// They need kTinyCaches.
Operations scheduled_operations();

/// Its cases are so large that the CPU schedules them, though only with AVX-512.
Operation scheduled_sddmm();

Problem drawn(const Operation& operation, rocsparse_handle handle, Random& random);

/// Makes a call of the library, and sees to it that it succeeds.
using Attempt = std::function<void(const std::function<rocsparse_status()>&)>;

/// Draws a case, and takes it from the size query to the compute. It may skip optional stages.
Problem computed(const Operation& operation, rocsparse_handle handle, Random& random,
                 const Attempt& attempt);

/// With --gtest_random_seed, a run draws other problems.
uint64_t seed_of_round(int round);

}  // namespace rukh::client
