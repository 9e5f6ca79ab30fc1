// The sweeps of the iterative solve and of the iterative ILU(0), and the greedy colouring.
#pragma once

#include "reference/solves.hpp"

namespace rukh::reference {

/// A number of an iteration, with a running bound on its error in unit roundoffs.
struct Approximate {
    Number value = 0;
    double error = 0;

    Expected expected() const;
};

using Iterate = std::vector<Approximate>;

/// The largest magnitudes in a sweep.
struct SweepNorms {
    Approximate correction;
    Approximate residual;
};

/// Takes y one Jacobi sweep nearer to the solution of `triangle * y = alpha * x`.
SweepNorms jacobi_sweep(const std::vector<SparseRow>& rows, TriangleKind kind, Number alpha,
                        const std::vector<Number>& x, Iterate& y);

/// Takes the factors, which lie as the entries do, one sweep nearer to ILU(0). The rows are sorted
/// and have their diagonal. The norms are relative to the matrix's.
SweepNorms lu_sweep(const std::vector<SparseRow>& rows, Iterate& factors);

/// Each row in turn takes the lowest colour that the rows joined to it leave.
std::vector<int64_t> greedy_colours(const std::vector<Entry>& entries, int64_t rows);

}  // namespace rukh::reference
