// What SpMM and both forms of SpMV check of their operands.
#pragma once

#include "core/descriptors.hpp"
#include "core/problems/products.hpp"

namespace rukh {

struct OperandNames {
    const char* matrix;
    const char* in;
    const char* out;
};

/// A call whose single arguments have been checked.
struct ProductOperands {
    OperandNames names;
    rocsparse_operation op;
    rocsparse_const_spmat_descr matrix;
    rocsparse_datatype compute_type;
    bool is_spmv;

    void check_types(rocsparse_datatype in, rocsparse_datatype out) const;

    /// The result lacks its scalars, which only the last stage reads.
    SpmmProblem problem(const DenseView& in, const DenseView& out) const;

    /// Checks the arrays that only a compute needs.
    void check_values(const SpmmProblem& problem, const Array& output) const;
};

}  // namespace rukh
