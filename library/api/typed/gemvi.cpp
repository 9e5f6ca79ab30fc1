// A dense matrix times a sparse vector, which is the transpose of an SpMM with one sparse row.
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/typed/typed.hpp"
#include "ops/spmm/spmm.hpp"

namespace rukh {
namespace {

/// The caller has no offsets for x. They come from a single row index that all entries share.
SparseView as_one_row(Context& context, SparseView x) {
    x.row = {context.workspace.take(1, sizeof(int32_t)), false, 0, 0};
    const SparseView row =
        x.with_row_offsets({context.workspace.take(2, sizeof(int64_t)), true, 1, 0});
    context.run(PermutationProblem{{}, x.row, 1, x.base});
    context.run(RowsProblem{x, row});
    return row;
}

}  // namespace

void typed::gemvi_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype /*type*/,
                              rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
                              rocsparse_int nnz, size_t* buffer_size) {
    check(ARG(trans), ARG(m), ARG(n), ARG(nnz), ARG(buffer_size));
    *buffer_size = 0;
}

void typed::gemvi(const _rocsparse_handle& handle, rocsparse_datatype type,
                  rocsparse_operation trans, rocsparse_int m, rocsparse_int n, const void* alpha,
                  const void* A, rocsparse_int lda, rocsparse_int nnz, const void* x_val,
                  const rocsparse_int* x_ind, const void* beta, void* y,
                  rocsparse_index_base idx_base, void* /*temp_buffer*/) {
    check(ARG(trans), ARG(idx_base), ARG(m), ARG(n), ARG(nnz));
    const bool transposes = trans != rocsparse_operation_none;
    const int64_t rows = transposes ? n : m;
    const int64_t cols = transposes ? m : n;
    check_at_most(ARG(nnz), transposes ? "m" : "n", cols);
    check_at_least(rocsparse_status_invalid_size, ARG(lda), m);
    if (rows == 0) {
        return;
    }
    check(ARG(alpha), ARG(beta), ARG(y));
    const SparseView x =
        with_values(coordinates(1, cols, nnz, ARG(x_ind), ARG(x_ind), idx_base), ARG(x_val), type);
    check_indices(handle, "x_ind", x.col, nnz, cols, idx_base);
    SpmmProblem problem = spmm_problem(x, rocsparse_operation_none, rocsparse_matrix_type_general);
    problem.in = {Address(), type, false, cols, rows, rows, 1, 1, 0};
    if (nnz > 0) {
        problem.in = column_major(ARG(A), type, trans, rows, cols, ARG(lda)).transposed();
    }
    problem.out = {Address(y), type, false, 1, rows, rows, 1, 1, 0};
    problem.acc_type = type;
    problem.alpha = scalar(handle, alpha, type);
    problem.beta = scalar(handle, beta, type);
    PlanStore no_plans;
    compute(handle, {}, [&](Context& context) {
        SpmmProblem of_row = problem;
        of_row.matrix = as_one_row(context, x);
        spmm(context, of_row, no_plans);
    });
}

}  // namespace rukh
