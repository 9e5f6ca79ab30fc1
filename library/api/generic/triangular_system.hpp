// What all generic solves check of their operands.
#pragma once

#include "api/common/solves.hpp"
#include "api/generic/product.hpp"

namespace rukh {

/// The first batch of a call whose single arguments have been checked.
struct TriangularSystem {
    TriangularSystem(OperandNames names, rocsparse_operation op,
                     const _rocsparse_spmat_descr& matrix, const DenseView& in,
                     const DenseView& out, rocsparse_datatype compute_type);

    bool is_empty() const {
        return problem.out.rows == 0 || problem.out.cols == 0;
    }

    /// Checks the arrays that only a compute needs.
    void check_values(const Array& output) const;

    OperandNames names;
    TriangleChoice choice{};
    SolveProblem problem{};  ///< It lacks alpha.
};

}  // namespace rukh
