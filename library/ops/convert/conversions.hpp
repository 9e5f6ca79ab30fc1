#pragma once

#include "ops/dense/tensors.hpp"

namespace rukh {

/// The entries or blocks that the target needs, or its ELL width.
int64_t count_converted(Context& context, ConvertProblem problem);

/// In these two, the nnz of CSR may be a mere bound.
void to_dense(Context& context, SparseView from, const DenseView& to);
void to_ell(Context& context, SparseView from, const SparseView& to);

/// In these two, an element of f32 or f64 is an entry only if its magnitude is above the threshold.
int64_t count_nonzeros(Context& context, const DenseView& from, const SparseView& to,
                       const IndexView& row_counts = {}, const Scalar& threshold = {});

/// With `is_counted`, the buffer holds what count_nonzeros() left there.
void from_dense(Context& context, const DenseView& from, const SparseView& to, bool is_counted,
                const Scalar& threshold = {});

/// The entries that stay. Those of each row go to the problem's `row_counts`.
int64_t count_kept(Context& context, CompressProblem problem);

}  // namespace rukh
