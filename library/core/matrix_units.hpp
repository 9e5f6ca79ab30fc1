// Which products a GPU gives to its matrix units. The answers depend on no address, and on no size
// but the blocks'.
#pragma once

#include "core/kernel.hpp"

namespace rukh {

/// The units multiply square tiles of this side.
inline constexpr int kUnitSide = 16;

inline bool has_matrix_unit(const DeviceShape& device, rocsparse_datatype type) {
    return (type == rocsparse_datatype_f16_r && device.multiplies_f16_matrices) ||
           (type == rocsparse_datatype_bf16_r && device.multiplies_bf16_matrices);
}

inline bool has_whole_tiles(const SparseView& matrix) {
    return matrix.block.rows % kUnitSide == 0 && matrix.block.cols % kUnitSide == 0;
}

inline bool has_contiguous_lines(const DenseView& matrix) {
    return matrix.row_stride == 1 || matrix.has_contiguous_rows();
}

/// Such a product reads no plan.
inline bool suits_matrix_units(const DeviceShape& device, const SpmmProblem& problem) {
    const SparseView& matrix = problem.matrix;
    const bool is_general =
        problem.matrix_op != MatrixOp::mirrored && !problem.joined && !problem.entry_ids.data;
    return is_general && has_whole_tiles(matrix) && matrix.type == problem.in.type &&
           has_matrix_unit(device, matrix.type) && has_contiguous_lines(problem.in) &&
           has_contiguous_lines(problem.out);
}

inline bool suits_matrix_units(const DeviceShape& device, const SddmmProblem& problem) {
    return has_whole_tiles(problem.out) && !problem.has_placed_values() &&
           has_matrix_unit(device, problem.left.type) && has_contiguous_lines(problem.left) &&
           has_contiguous_lines(problem.right);
}

}  // namespace rukh
