// Dense + sparse @ dense, and its gradients. Each function gives one element of a result.
#pragma once

#include "reference/base/tensor.hpp"
#include "reference/spmm.hpp"

namespace rukh::reference {

/// The rows of each batch of a sparse matrix.
using SparseBatches = std::vector<std::vector<SparseRow>>;

/// `shape` is the result's. `input` may be null.
Expected addmm(Number alpha, const SparseBatches& x, const Tensor& y, Number beta,
               const Tensor* input, const Shape& shape, int64_t i);

/// `shape` is the input's.
Expected addmm_grad_input(Number beta, const Tensor& grad_out, const Shape& shape, int64_t i);

/// For an entry in one of the `batches` batches of x.
Expected addmm_grad_x(Number alpha, const Tensor& grad_out, const Tensor& y, int64_t batches,
                      int64_t batch, const Entry& entry);

/// `adjoint` is x^H, and `shape` is that of y.
Expected addmm_grad_y(Number alpha, const SparseBatches& adjoint, const Tensor& grad_out,
                      const Shape& shape, int64_t i);

}  // namespace rukh::reference
