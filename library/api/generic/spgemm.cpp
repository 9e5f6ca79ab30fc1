// The five stages of SpGEMM.
#include "ops/spgemm/spgemm.hpp"

#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "ops/common/apart.hpp"

using namespace rukh;

namespace {

using Task = SpgemmProblem::Task;
using Descr = _rocsparse_spmat_descr;

SparseOperand operand(Named<const Descr*> descr, rocsparse_operation op, const Descr& C) {
    const auto [name, matrix] = descr;
    const SparseOperand stored{single_view(name, *matrix),
                               op == rocsparse_operation_conjugate_transpose};
    if (matrix->type != C.type) {
        fail(rocsparse_status_not_implemented, name, " is ", describe(matrix->type).name,
             ", but C is ", describe(C.type).name);
    }
    if (C.format == rocsparse_format_bsr &&
        (matrix->format != C.format || matrix->block_dim != C.block_dim)) {
        fail(rocsparse_status_not_implemented, "C is BSR with blocks of ", C.block_dim,
             ", and so must ", name, " be");
    }
    if (matrix->format == C.format && C.format != rocsparse_format_csc &&
        (matrix->row_type != C.row_type || matrix->col_type != C.col_type)) {
        fail(rocsparse_status_type_mismatch, name, " has the index types ", matrix->row_type,
             " and ", matrix->col_type, ", but C has ", C.row_type, " and ", C.col_type);
    }
    return op == rocsparse_operation_none ? stored : stored.transposed();
}

SparseView output(const Descr& C, rocsparse_datatype compute_type) {
    const bool is_bsr = C.format == rocsparse_format_bsr;
    if (C.format != rocsparse_format_csr && C.format != rocsparse_format_csc && !is_bsr) {
        fail(rocsparse_status_not_implemented, "C has the format ", C.format,
             ", not CSR, CSC or BSR");
    }
    if (is_bsr) {
        check_is_blas_type("C", C.type);
    }
    if (!is_float(C.type) ||
        (compute_type != C.type && compute_type != accumulator_type_of(C.type))) {
        fail(rocsparse_status_not_implemented, "C is ", describe(C.type).name, " and compute_type ",
             describe(compute_type).name,
             "; both must be one floating-point type, or 16 bits and f32_r");
    }
    const SparseView view = single_view("C", C);
    check_indices_reach("C", view);
    return view;
}

/// Only the terms that have entries are checked.
void check_shapes(const SpgemmProblem& problem) {
    if (problem.a.has_entries() && problem.b.has_entries()) {
        check_product_shapes({"op(A)", problem.a.matrix}, {"op(B)", problem.b.matrix},
                             {"C", problem.c});
    }
    if (problem.d.has_entries()) {
        check_same_shape({"D", problem.d.matrix}, {"C", problem.c});
    }
}

void check_arrays_of(const _rocsparse_handle& handle, const SpgemmProblem& problem) {
    for (const auto& [name, term] :
         {std::pair{"A", problem.a}, {"B", problem.b}, {"D", problem.d}}) {
        if (problem.writes_values()) {
            check_has_values(name, term.matrix);
        }
        check_pattern(handle, name, term.matrix);
    }
}

Task task_of(rocsparse_spgemm_stage stage) {
    if (stage == rocsparse_spgemm_stage_nnz) {
        return Task::count;
    }
    if (stage == rocsparse_spgemm_stage_symbolic) {
        return Task::columns;
    }
    return stage == rocsparse_spgemm_stage_numeric ? Task::values : Task::both;
}

void count(const _rocsparse_handle& handle, SpgemmProblem problem, Descr& C, Buffer buffer) {
    problem.c.nnz = 0;
    check_sparse_output("C", C, problem.c);
    const int64_t nnz = count_with(
        handle, buffer, [&](Context& context) { return count_spgemm(context, problem); });
    set_count(C, nnz);
    C.counted_in = problem.c.row.data;
}

/// A C that was counted without offsets, or has been given others since, gets them now.
void fill(const _rocsparse_handle& handle, const SpgemmProblem& problem, Descr& C, Buffer buffer) {
    check_sparse_output("C", C, problem.c);
    if (problem.writes_columns()) {
        C.plans.clear();
    }
    if (C.count && C.counted_in != problem.c.row.data) {
        compute(handle, buffer, [&](Context& context) {
            recount_and_fill(context, with_inputs_apart(context, problem));
        });
        C.counted_in = problem.c.row.data;
    } else if (C.nnz > 0) {
        check_offsets(handle, "C", problem.c);
        compute_kernel(handle, problem, buffer);
    }
}

}  // namespace

rocsparse_status rocsparse_spgemm(rocsparse_handle handle, rocsparse_operation trans_A,
                                  rocsparse_operation trans_B, const void* alpha,
                                  rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                                  const void* beta, rocsparse_const_spmat_descr D,
                                  rocsparse_spmat_descr C, rocsparse_datatype compute_type,
                                  rocsparse_spgemm_alg alg, rocsparse_spgemm_stage stage,
                                  size_t* buffer_size, void* temp_buffer) {
    const auto arguments = traced(trans_A, trans_B, alpha, A, B, beta, D, C, compute_type, alg,
                                  stage, buffer_size, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        check(ARG(trans_A), ARG(trans_B), ARG(A), ARG(B), ARG(D), ARG(C), ARG(compute_type),
              ARG(alg), ARG(stage));
        if (alpha == nullptr && beta == nullptr) {
            fail(rocsparse_status_invalid_pointer, "alpha and beta are both null");
        }
        const bool is_query = stage == rocsparse_spgemm_stage_buffer_size;
        check_arrays(is_query, ARG(buffer_size));
        // The size query decides. So a D that is C, and was empty then, gains no entries later.
        const SpgemmTerms scaled{alpha != nullptr, beta != nullptr};
        const SpgemmTerms terms = is_query ? scaled : C->terms.value_or(scaled);
        SpgemmProblem given{.task = task_of(stage), .c = output(*C, compute_type)};
        if (terms.has_product) {
            given.a = operand(ARG(A), trans_A, *C);
            given.b = operand(ARG(B), trans_B, *C);
        }
        if (terms.has_addend) {
            given.d = operand(ARG(D), rocsparse_operation_none, *C);
        }
        check_shapes(given);
        const Buffer buffer = spgemm_buffer(given, temp_buffer);
        if (is_query) {
            const SpgemmProblem problem = normalised(given);
            // This refuses a problem that is too large.
            workspace_size_of(*handle,
                              [&](Context& context) { recount_and_fill(context, problem); });
            *buffer_size = buffer.size;
            C->terms = {problem.a.has_entries(), problem.d.has_entries()};
            return;
        }
        if (given.writes_values()) {
            check_arrays(terms.has_product, ARG(alpha));
            check_arrays(terms.has_addend, ARG(beta));
            given.alpha = scalar(*handle, alpha, compute_type);
            given.beta = scalar(*handle, beta, compute_type);
        }
        check_arrays(buffer.size > 0, ARG(temp_buffer));
        check_arrays_of(*handle, given);
        if (given.task == Task::count) {
            count(*handle, normalised(given), *C, buffer);
        } else {
            fill(*handle, normalised(given), *C, buffer);
        }
    });
}
