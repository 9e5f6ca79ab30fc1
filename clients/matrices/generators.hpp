#pragma once

#include "matrices/matrix.hpp"

namespace rukh::client {

// Every generator returns sorted, distinct columns, and the same matrix for the same arguments.
// Random values have real and imaginary parts in [-1, 1). Impossible sizes throw
// std::invalid_argument, and sizes beyond memory std::length_error.

/// Exactly `nnz` entries, placed uniformly.
Matrix random_matrix(int64_t rows, int64_t cols, int64_t nnz, uint64_t seed);

/// A square matrix with exactly min(degree, rows) entries a row on average. Row and column lengths
/// follow a power law and vertices are numbered at random, so there are hubs and no locality.
/// Above a quarter full there is no room for hubs, and entries are placed uniformly.
Matrix power_law_graph(int64_t rows, int64_t degree, uint64_t seed);

/// The 9-point stencil on a grid where x varies fastest: 8 on the diagonal, -1 elsewhere.
Matrix laplacian_2d(int64_t x, int64_t y);

/// The 27-point stencil: 26 on the diagonal, -1 elsewhere.
Matrix laplacian_3d(int64_t x, int64_t y, int64_t z);

/// 2 on the diagonal and -1 on the diagonals at offsets l < 0 < u.
Matrix tridiagonal(int64_t rows, int64_t cols, int64_t l, int64_t u);

/// 4 on the diagonal and -1 on the diagonals at offsets ll < l < 0 < u < uu.
Matrix pentadiagonal(int64_t rows, int64_t cols, int64_t ll, int64_t l, int64_t u, int64_t uu);

}  // namespace rukh::client
