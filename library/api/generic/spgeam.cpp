// The sum of two sparse matrices, in the protocol of ROCm 7.
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/common/protocol.hpp"
#include "ops/common/apart.hpp"
#include "ops/common/scalars.hpp"
#include "ops/spgemm/spgemm.hpp"

using namespace rukh;

struct _rocsparse_spgeam_descr {
    Input<rocsparse_spgeam_alg> alg{"alg"};
    Input<rocsparse_operation> operation_a{"operation_A"};
    Input<rocsparse_operation> operation_b{"operation_B"};
    ScalarTypes types;
    const void* alpha = nullptr;
    const void* beta = nullptr;
    std::optional<rocsparse_spgeam_stage> latest_stage;
    std::optional<int64_t> count;
    Address counted_in;  ///< The array that has the offsets of that count.
};

namespace {

using Matrix = _rocsparse_spmat_descr;

bool may_follow(rocsparse_spgeam_stage stage, std::optional<rocsparse_spgeam_stage> latest) {
    const bool has_pattern = !latest || latest == rocsparse_spgeam_stage_symbolic_compute ||
                             latest == rocsparse_spgeam_stage_numeric_compute;
    switch (stage) {
    case rocsparse_spgeam_stage_analysis:
    case rocsparse_spgeam_stage_symbolic_analysis:
        return !latest;
    case rocsparse_spgeam_stage_compute:
        return latest == rocsparse_spgeam_stage_analysis || latest == stage;
    case rocsparse_spgeam_stage_symbolic_compute:
        return latest == rocsparse_spgeam_stage_symbolic_analysis;
    case rocsparse_spgeam_stage_numeric_analysis:
        return has_pattern;
    case rocsparse_spgeam_stage_numeric_compute:
        return has_pattern || latest == rocsparse_spgeam_stage_numeric_analysis;
    }
    return false;
}

/// There is none for the numeric analysis.
std::optional<SpgemmProblem::Task> task_in(rocsparse_spgeam_stage stage) {
    switch (stage) {
    case rocsparse_spgeam_stage_analysis:
    case rocsparse_spgeam_stage_symbolic_analysis:
        return SpgemmProblem::Task::count;
    case rocsparse_spgeam_stage_compute:
        return SpgemmProblem::Task::both;
    case rocsparse_spgeam_stage_symbolic_compute:
        return SpgemmProblem::Task::columns;
    case rocsparse_spgeam_stage_numeric_compute:
        return SpgemmProblem::Task::values;
    case rocsparse_spgeam_stage_numeric_analysis:
        break;
    }
    return std::nullopt;
}

SparseView summand(const char* name, const Matrix& matrix, const Matrix& first,
                   rocsparse_datatype type) {
    if (matrix.format != rocsparse_format_csr) {
        fail(rocsparse_status_not_implemented, name, " has the format ", matrix.format,
             ", not CSR");
    }
    if (matrix.type != type) {
        fail(rocsparse_status_not_implemented, name, " is ", describe(matrix.type).name,
             ", but compute_datatype is ", describe(type).name);
    }
    if (matrix.row_type != first.row_type || matrix.col_type != first.col_type) {
        fail(rocsparse_status_type_mismatch, name, " has other index types than mat_A");
    }
    if (matrix.attributes.storage_mode != rocsparse_storage_mode_sorted) {
        fail(rocsparse_status_requires_sorted_storage, name, " has the storage mode unsorted");
    }
    const SparseView view = single_view(name, matrix);
    check_same_shape({"mat_A", sparse_view("mat_A", first)}, {name, view});
    return view;
}

/// Without a C, the result has no arrays. It lacks its task and its scalars.
SpgemmProblem sum_of(const _rocsparse_spgeam_descr& descr, const Matrix& a, const Matrix& b,
                     const Matrix* c) {
    descr.alg.get();
    for (const Input<rocsparse_operation>& operation : {descr.operation_a, descr.operation_b}) {
        if (operation.get() != rocsparse_operation_none) {
            fail(rocsparse_status_not_implemented, operation.name, " is ", operation.get(),
                 ", not none");
        }
    }
    descr.types.check_scalars_convert();
    const rocsparse_datatype type = descr.types.compute.get();
    check_is_blas_type("compute_datatype", type);
    SpgemmProblem problem{.task = SpgemmProblem::Task::count,
                          .d = {summand("mat_A", a, a, type)},
                          .e = {summand("mat_B", b, a, type)},
                          .is_merge = true};
    problem.c = c != nullptr ? summand("mat_C", *c, a, type) : problem.d.matrix;
    if (c == nullptr) {
        problem.c.row.data = problem.c.col.data = problem.c.values = {};
    }
    return problem;
}

void count_sum(const _rocsparse_handle& handle, _rocsparse_spgeam_descr& descr,
               SpgemmProblem problem, Matrix* c) {
    problem.c.nnz = 0;
    if (c != nullptr) {
        check_sparse_output("mat_C", *c, problem.c);
    }
    const int64_t count =
        count_with(handle, {}, [&](Context& context) { return count_spgemm(context, problem); });
    descr.count = count;
    descr.counted_in = problem.c.row.data;
    if (c != nullptr) {
        set_count(*c, count);
        c->counted_in = problem.c.row.data;
    }
}

void fill_sum(const _rocsparse_handle& handle, const _rocsparse_spgeam_descr& descr,
              SpgemmProblem given, Matrix& c) {
    check_sparse_output("mat_C", c, given.c);
    if (given.writes_columns() && c.nnz < descr.count) {
        fail(rocsparse_status_invalid_size, "mat_C has ", c.nnz, " entries, but the sum has ",
             descr.count.value_or(0));
    }
    if (given.writes_values()) {
        check_has_values("mat_A", given.d.matrix);
        check_has_values("mat_B", given.e.matrix);
        given.beta = descr.types.read(handle, named("alpha", descr.alpha));
        given.gamma = descr.types.read(handle, named("beta", descr.beta));
    }
    const bool writes_offsets = given.writes_columns() && descr.counted_in != given.c.row.data;
    if (!writes_offsets && c.nnz == 0) {
        return;
    }
    if (!writes_offsets) {
        check_offsets(handle, "mat_C", given.c);
    }
    c.plans.forget_values();
    if (given.writes_columns()) {
        c.plans.clear();
    }
    compute(handle, {}, [&](Context& context) {
        SpgemmProblem problem = with_inputs_apart(context, given);
        if (problem.writes_values()) {
            problem.beta = converted(context, given.beta, c.type);
            problem.gamma = converted(context, given.gamma, c.type);
        }
        if (writes_offsets) {
            recount_and_fill(context, problem);
        } else {
            context.run(problem);
        }
    });
}

}  // namespace

rocsparse_status rocsparse_create_spgeam_descr(rocsparse_spgeam_descr* descr) {
    return create_descr(__func__, descr);
}

rocsparse_status rocsparse_destroy_spgeam_descr(rocsparse_spgeam_descr descr) {
    delete descr;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spgeam_set_input(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                            rocsparse_spgeam_input input, const void* data,
                                            size_t data_size_in_bytes, rocsparse_error* p_error) {
    return on_handle(__func__, handle, traced(descr, input, data, data_size_in_bytes), p_error,
                     [&] {
                         check(ARG(descr), ARG(input), ARG(data));
                         const SizedData given{data, data_size_in_bytes};
                         switch (input) {
                         case rocsparse_spgeam_input_alg:
                             return given.set(descr->alg);
                         case rocsparse_spgeam_input_scalar_datatype:
                             return given.set(descr->types.scalar);
                         case rocsparse_spgeam_input_compute_datatype:
                             return given.set(descr->types.compute);
                         case rocsparse_spgeam_input_operation_A:
                             return given.set(descr->operation_a);
                         case rocsparse_spgeam_input_operation_B:
                             return given.set(descr->operation_b);
                         case rocsparse_spgeam_input_scalar_alpha:
                             descr->alpha = given.address();
                             return;
                         case rocsparse_spgeam_input_scalar_beta:
                             descr->beta = given.address();
                         }
                     });
}

rocsparse_status rocsparse_spgeam_get_output(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                             rocsparse_spgeam_output output, void* data,
                                             size_t data_size_in_bytes, rocsparse_error* error) {
    return on_handle(__func__, handle, traced(descr, output, data, data_size_in_bytes), error, [&] {
        check(ARG(descr), ARG(output), ARG(data));
        SizedData{data, data_size_in_bytes}.check_size(sizeof(int64_t));
        const int64_t count = descr->count.value_or(0);
        std::memcpy(data, &count, sizeof count);
    });
}

rocsparse_status rocsparse_spgeam_buffer_size(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                              rocsparse_const_spmat_descr mat_A,
                                              rocsparse_const_spmat_descr mat_B,
                                              rocsparse_const_spmat_descr mat_C,
                                              rocsparse_spgeam_stage stage, size_t* buffer_size,
                                              rocsparse_error* error) {
    return on_handle(
        __func__, handle, traced(descr, mat_A, mat_B, mat_C, stage, buffer_size), error, [&] {
            check(ARG(descr), ARG(mat_A), ARG(mat_B), ARG(stage), ARG(buffer_size));
            const SpgemmProblem problem = sum_of(*descr, *mat_A, *mat_B, mat_C);
            // This refuses a problem that is too large.
            workspace_size_of(*handle, [&](Context& context) { count_spgemm(context, problem); });
            *buffer_size = 0;
        });
}

rocsparse_status rocsparse_spgeam(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                  rocsparse_const_spmat_descr mat_A,
                                  rocsparse_const_spmat_descr mat_B, rocsparse_spmat_descr mat_C,
                                  rocsparse_spgeam_stage stage, size_t buffer_size,
                                  void* temp_buffer, rocsparse_error* error) {
    return on_handle(
        __func__, handle, traced(descr, mat_A, mat_B, mat_C, stage, buffer_size, temp_buffer),
        error, [&] {
            check(ARG(descr), ARG(mat_A), ARG(mat_B), ARG(stage));
            const std::optional<SpgemmProblem::Task> task = task_in(stage);
            check_arrays(task && task != SpgemmProblem::Task::count, ARG(mat_C));
            check_buffer(buffer_size, temp_buffer);
            SpgemmProblem problem = sum_of(*descr, *mat_A, *mat_B, mat_C);
            if (!may_follow(stage, descr->latest_stage)) {
                fail(rocsparse_status_invalid_value, "the stage ", stage, " may not follow ",
                     descr->latest_stage ? concatenate("the stage ", *descr->latest_stage)
                                         : "the creation");
            }
            if (task) {
                problem.task = *task;
                check_pattern(*handle, "mat_A", problem.d.matrix);
                check_pattern(*handle, "mat_B", problem.e.matrix);
            }
            if (task == SpgemmProblem::Task::count) {
                count_sum(*handle, *descr, problem, mat_C);
            } else if (task) {
                fill_sum(*handle, *descr, problem, *mat_C);
            }
            descr->latest_stage = stage;
        });
}
