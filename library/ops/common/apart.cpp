#include "ops/common/apart.hpp"

#include "core/overlap.hpp"
#include "ops/dense/tensors.hpp"

namespace rukh {
namespace {

Tensor array_of(Address data, rocsparse_datatype type, int64_t count, int stride = 1) {
    return {data, type, {1, {data ? count : 0}}, {stride}};
}

Tensor array_of(const IndexView& indices, int64_t count) {
    return array_of(indices.data, indices.wide ? rukh_datatype_i64_r : rocsparse_datatype_i32_r,
                    count, indices.stride);
}

bool overlaps_any(const Arrays& outputs, const Tensor& input) {
    return std::ranges::any_of(outputs,
                               [&](const Tensor& output) { return surely_overlap(output, input); });
}

IndexView take_like(Context& context, const IndexView& indices, const Tensor& array) {
    const int64_t count = array.shape.count();
    return {count > 0 ? context.workspace.take(count, indices.size()) : Address(), indices.wide, 1,
            0};
}

}  // namespace

Arrays arrays_of(const SparseView& matrix) {
    return {array_of(matrix.row, matrix.row_array_length()), array_of(matrix.col, matrix.nnz),
            array_of(matrix.values, matrix.type, matrix.slots())};
}

bool overlaps_any(const Arrays& outputs, const SparseView& matrix) {
    const auto is_overwritten = [&](const Tensor& input) {
        return overlaps_any(outputs, input);
    };
    return matrix.nnz > 0 && std::ranges::any_of(arrays_of(matrix), is_overwritten);
}

SparseView take_like(Context& context, const SparseView& matrix) {
    const auto [rows, columns, values] = arrays_of(matrix);
    SparseView copy = matrix;
    copy.row = take_like(context, matrix.row, rows);
    copy.col = take_like(context, matrix.col, columns);
    copy.values = matrix.values ? take_tensor(context, values.type, values.shape).data : Address();
    // A rehearsal has no workspace, and an array must not look absent to it.
    return context.runs() ? copy : matrix;
}

SparseView apart_from(Context& context, const Arrays& outputs, const SparseView& matrix) {
    if (!overlaps_any(outputs, matrix)) {
        return matrix;
    }
    const SparseView copy = take_like(context, matrix);
    context.run(CopyMatrixProblem{matrix, copy});
    return copy;
}

void refuse_overlap(const Arrays& outputs, const Tensor& input) {
    if (overlaps_any(outputs, input)) {
        fail(rocsparse_status_invalid_pointer, "an array of the result overlaps the source");
    }
}

ConvertProblem with_inputs_apart(Context& context, ConvertProblem problem) {
    // Values that are not read need not exist.
    problem.from.values = problem.to.values ? problem.from.values : Address();
    problem.from = apart_from(context, arrays_of(problem.to), problem.from);
    return problem;
}

RowsProblem with_inputs_apart(Context& context, RowsProblem problem) {
    problem.from = apart_from(context, {arrays_of(problem.to)[0]}, problem.from);
    return problem;
}

SpgemmProblem with_inputs_apart(Context& context, SpgemmProblem problem) {
    // The offsets are only read, or written after all else.
    const auto [offsets, columns, values] = arrays_of(problem.c);
    const Arrays outputs{problem.writes_columns() ? columns : Tensor{},
                         problem.writes_values() ? values : Tensor{}};
    for (SparseOperand* operand : {&problem.a, &problem.b, &problem.d, &problem.e}) {
        operand->matrix.values = problem.writes_values() ? operand->matrix.values : Address();
        operand->matrix = apart_from(context, outputs, operand->matrix);
    }
    return problem;
}

PermutationProblem with_inputs_apart(Context& context, PermutationProblem problem) {
    const Tensor permutation = array_of(problem.permutation, problem.count);
    if (surely_overlap(array_of(problem.inverse, problem.count), permutation)) {
        const Address copy = take_tensor(context, permutation.type, permutation.shape).data;
        if (context.runs()) {
            context.handle().memory->copy(copy, permutation.data,
                                          problem.count * problem.permutation.size(),
                                          context.queue.stream);
            problem.permutation.data = copy;
        }
    }
    return problem;
}

}  // namespace rukh
