// Keeps the inputs of conversions and sparse products apart from the arrays that they write.
#pragma once

#include "ops/common/execution.hpp"

namespace rukh {

/// The arrays that a step reads or writes. Those that it lacks are null.
using Arrays = std::array<Tensor, 3>;

Arrays arrays_of(const SparseView& matrix);

bool overlaps_any(const Arrays& outputs, const SparseView& matrix);

/// A matrix of the same shape whose arrays are in the workspace.
SparseView take_like(Context& context, const SparseView& matrix);

/// The matrix, or a copy in the workspace if an output overlaps it. The nnz of either may be a mere
/// bound, which at worst costs a needless copy.
SparseView apart_from(Context& context, const Arrays& outputs, const SparseView& matrix);

/// Refuses an overlap with an input that cannot be copied.
void refuse_overlap(const Arrays& outputs, const Tensor& input);

ConvertProblem with_inputs_apart(Context& context, ConvertProblem problem);
RowsProblem with_inputs_apart(Context& context, RowsProblem problem);
SpgemmProblem with_inputs_apart(Context& context, SpgemmProblem problem);
PermutationProblem with_inputs_apart(Context& context, PermutationProblem problem);

/// A sort works in place.
inline SortProblem with_inputs_apart(Context& /*context*/, const SortProblem& problem) {
    return problem;
}

/// Computes a problem that takes one kernel, and whose outputs may overlap its inputs.
template <class Problem>
void compute_kernel(const _rocsparse_handle& handle, const Problem& problem, Buffer buffer = {}) {
    compute(handle, buffer,
            [&](Context& context) { context.run(with_inputs_apart(context, problem)); });
}

}  // namespace rukh
