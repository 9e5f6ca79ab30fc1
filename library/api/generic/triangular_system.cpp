#include "api/generic/triangular_system.hpp"

#include "api/common/operands.hpp"
#include "api/common/protocol.hpp"

namespace rukh {

TriangularSystem::TriangularSystem(OperandNames names, rocsparse_operation op,
                                   const _rocsparse_spmat_descr& matrix, const DenseView& in,
                                   const DenseView& out, rocsparse_datatype compute_type)
    : names(names) {
    if (!is_blas_type(compute_type) || matrix.type != compute_type || in.type != compute_type ||
        out.type != compute_type) {
        fail(rocsparse_status_not_implemented, names.matrix, " is ", describe(matrix.type).name,
             ", ", names.in, " ", describe(in.type).name, ", ", names.out, " ",
             describe(out.type).name, " and compute_type ", describe(compute_type).name,
             "; all must be one of f32_r, f64_r, f32_c and f64_c");
    }
    check_has_triangles(names.matrix, matrix.attributes);
    const SparseView view = shared_pattern_view(names.matrix, matrix);
    check_is_square(names.matrix, view);
    check_one_batch(names.in, in.batches);
    check_one_batch(names.out, out.batches);
    choice = TriangleChoice::of(view, op, matrix.attributes.fill_mode);
    problem = solve_problem(view, op, matrix.attributes,
                            leading_part(names.in, in, view.true_rows(), out.cols),
                            leading_part(names.out, out, view.true_rows(), out.cols));
}

void TriangularSystem::check_values(const Array& output) const {
    check_output(names.out, output);
    check_has_values(names.matrix, problem.matrix);
}

}  // namespace rukh
