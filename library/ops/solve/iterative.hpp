// The iterative triangular solve and the iterative ILU(0). Both wait for the stream.
#pragma once

#include <functional>

#include "core/plans/plan.hpp"

namespace rukh {

struct Sweeps {
    int64_t most;       ///< This counts only the sweeps that can be the last.
    int64_t uncounted;  ///< So many more come before each of those.
    std::optional<double> tolerance;
};

/// Returns the counted sweeps, or nothing if the diagonal has a 0. `note_norm(sweep, norm)` may be
/// empty. The vectors are contiguous, and the triangle is one of elements.
std::optional<int64_t> solve_iteratively(const _rocsparse_handle& handle,
                                         const SolveProblem& problem,
                                         const std::shared_ptr<const TrianglePlan>& plan,
                                         const Sweeps& sweeps,
                                         const std::function<void(int64_t, double)>& note_norm);

/// Refuses a pattern that is not sorted, or lacks a diagonal entry.
void check_can_sweep_lu(const _rocsparse_handle& handle, const SparseView& matrix);

/// Returns the counted sweeps. `note_norms` gets those of each, relative to the matrix, and may be
/// empty. The matrix is CSR with entries and 32-bit indices.
int64_t factorise_iteratively(const _rocsparse_handle& handle, const SparseView& matrix,
                              Address factors, const Sweeps& sweeps,
                              const std::function<void(const LuNorms&)>& note_norms);

}  // namespace rukh
