// Triangular solves in the protocol of ROCm 7.
#include "api/common/operands.hpp"
#include "api/common/size_limit.hpp"
#include "api/generic/triangle_descr.hpp"
#include "api/generic/triangular_system.hpp"
#include "ops/common/scalars.hpp"

namespace rukh {

struct SolveDescr : TriangleDescr {
    Input<rocsparse_operation> operation{"operation"};
    ScalarTypes types;
    const void* alpha = nullptr;
    rocsparse_solve_mode mode = rocsparse_solve_mode_triangular;
    rocsparse_diagonal_modifier modifier = rocsparse_diagonal_modifier_none;
};

}  // namespace rukh

using namespace rukh;

struct _rocsparse_sptrsv_descr : SolveDescr {};

struct _rocsparse_sptrsm_descr : SolveDescr {
    Input<rocsparse_operation> operation_x{"operation_X"};
};

namespace {

/// Of the right-hand sides and the solutions. The strides count elements.
struct VectorBatches {
    int64_t count = 1;
    int64_t in_stride = 0;
    int64_t out_stride = 0;
};

template <class Enum>
void set_checked(const SizedData& given, const char* name, Enum& field) {
    const auto value = given.as<Enum>();
    check(named(name, value));
    field = value;
}

/// Takes sptrsv's names for the inputs that both descriptors have.
void set_solve_input(SolveDescr& descr, rocsparse_sptrsv_input input, const SizedData& given) {
    switch (input) {
    case rocsparse_sptrsv_input_alg:
        return given.set_before_analysis(descr.alg, descr.is_analysed());
    case rocsparse_sptrsv_input_operation:
        return given.set_before_analysis(descr.operation, descr.is_analysed());
    case rocsparse_sptrsv_input_compute_datatype:
        return given.set_before_analysis(descr.types.compute, descr.is_analysed());
    case rocsparse_sptrsv_input_analysis_policy:
        return given.set_before_analysis(descr.policy, descr.is_analysed());
    case rocsparse_sptrsv_input_scalar_datatype:
        return given.set(descr.types.scalar);
    case rocsparse_sptrsv_input_solve_mode:
        return set_checked(given, "solve_mode", descr.mode);
    case rocsparse_sptrsv_input_diagonal_modifier:
        return set_checked(given, "diagonal_modifier", descr.modifier);
    case rocsparse_sptrsv_input_scalar_alpha:
        descr.alpha = given.address();
    }
}

/// There is none for the operation on X.
std::optional<rocsparse_sptrsv_input> counterpart_of(rocsparse_sptrsm_input input) {
    switch (input) {
    case rocsparse_sptrsm_input_alg:
        return rocsparse_sptrsv_input_alg;
    case rocsparse_sptrsm_input_operation_A:
        return rocsparse_sptrsv_input_operation;
    case rocsparse_sptrsm_input_compute_datatype:
        return rocsparse_sptrsv_input_compute_datatype;
    case rocsparse_sptrsm_input_scalar_datatype:
        return rocsparse_sptrsv_input_scalar_datatype;
    case rocsparse_sptrsm_input_scalar_alpha:
        return rocsparse_sptrsv_input_scalar_alpha;
    case rocsparse_sptrsm_input_analysis_policy:
        return rocsparse_sptrsv_input_analysis_policy;
    case rocsparse_sptrsm_input_solve_mode:
        return rocsparse_sptrsv_input_solve_mode;
    case rocsparse_sptrsm_input_diagonal_modifier:
        return rocsparse_sptrsv_input_diagonal_modifier;
    case rocsparse_sptrsm_input_operation_X:
        break;
    }
    return std::nullopt;
}

void give_zero_pivot(const _rocsparse_handle& handle, const SolveDescr& descr, void* data,
                     size_t size) {
    SizedData{data, size}.check_size(sizeof(int64_t));
    const int32_t row = descr.pivots.fetch_zero(handle);
    const int64_t position = position_of(row);
    copy_and_wait(handle, Address(data), Address(&position), sizeof position);
    report_zero_pivot(row);
}

/// A call whose operands have been checked.
class BatchedSolve {
public:
    BatchedSolve(SolveDescr& descr, const _rocsparse_spmat_descr& matrix,
                 const _rocsparse_dnvec_descr& x, const _rocsparse_dnvec_descr& y)
        : BatchedSolve(descr, {"A", "x", "y"}, matrix, dense_view("x", x), dense_view("y", y),
                       y.values) {
        check_broadcasts("A", matrix.batches, "y", y.batches);
        check_broadcasts("x", x.batches, "y", y.batches);
        if (y.batches > 1) {
            check_batch_stride({"the batch stride of y", y.batch_stride}, system_.problem.out.rows);
            batches_ = {y.batches, x.batches > 1 ? x.batch_stride : 0, y.batch_stride};
            bounded_size("x", y.batches - 1, batches_.in_stride, x.size);
            bounded_size("y", y.batches - 1, batches_.out_stride, y.size);
        }
    }

    BatchedSolve(_rocsparse_sptrsm_descr& descr, const _rocsparse_spmat_descr& matrix,
                 const _rocsparse_dnmat_descr& x, const _rocsparse_dnmat_descr& y)
        : BatchedSolve(descr, {"A", "op(X)", "Y"}, matrix,
                       dense_view("X", x, descr.operation_x.get()),
                       dense_view("Y", y, rocsparse_operation_none), y.values) {
        check_one_batch("A", matrix.batches);
    }

    size_t buffer_size() const {
        return system_.is_empty() ? 0 : kTokenBufferSize;
    }

    void run(const _rocsparse_handle& handle, bool is_analysis) const {
        const SparseView& view = system_.problem.matrix;
        check_stage_order(is_analysis, descr_.is_analysed());
        check_pattern(handle, "A", view);
        if (is_analysis) {
            const auto plan = descr_.analysis_of(handle, matrix_, view, system_.choice);
            descr_.pattern = {handle, matrix_.plans, view};
            return descr_.keep(handle, plan, system_.choice, start_for(*plan));
        }
        descr_.check_serves(handle, view, system_.choice);
        descr_.check_indices(handle, matrix_, view);
        descr_.types.check_scalars_convert();
        const Scalar alpha = descr_.types.read(handle, named("alpha", descr_.alpha));
        if (system_.is_empty()) {
            return;
        }
        system_.check_values(output_);
        descr_.pivots.compute_with(
            handle, start_for(*descr_.plan),
            [&](Context& context, Address records) { solve_batches(context, alpha, records); });
    }

private:
    BatchedSolve(SolveDescr& descr, OperandNames names, const _rocsparse_spmat_descr& matrix,
                 const DenseView& in, const DenseView& out, const Array& output)
        : descr_(descr),
          matrix_(matrix),
          output_(output),
          system_(names, descr.operation.get(), matrix, in, out, descr.types.compute.get()) {
        descr.check_inputs();
        if (divides_only()) {
            if (system_.choice.by_blocks) {
                fail(rocsparse_status_not_implemented, "the solve_mode diagonal takes no BSR");
            }
            system_.problem.has_unit_diagonal = false;
        }
    }

    bool divides_only() const {
        return descr_.mode == rocsparse_solve_mode_diagonal;
    }

    PivotRecords::Start start_for(const TrianglePlan& plan) const {
        const bool is_unit = system_.problem.has_unit_diagonal;
        return {.batches = batches_.count,
                .missing = is_unit ? Pivots::kNone : first_missing(plan)};
    }

    void solve_batches(Context& context, const Scalar& alpha, Address records) const {
        SolveProblem all = system_.problem;
        all.alpha = converted(context, alpha, all.out.type);
        all.in.batches = batches_.in_stride > 0 ? batches_.count : 1;
        all.in.batch_stride = batches_.in_stride;
        all.out.batches = batches_.count;
        all.out.batch_stride = batches_.out_stride;
        // One batch's solution must not change what a later batch reads.
        if (batches_.count > 1 && !all_batches_of(all.in).is_same_view(all_batches_of(all.out))) {
            all.in = apart_from(context, all_batches_of(all.out), all.in, all.alpha);
        }
        for (int64_t batch = 0; batch < batches_.count; ++batch) {
            SolveProblem problem = all;
            problem.matrix = with_values_of(all.matrix, matrix_, batch);
            if (context.is_rehearsal) {
                check_solution_is_apart(problem);
            }
            problem.in = one_batch_of(all.in, batch);
            problem.out = one_batch_of(all.out, batch);
            problem.pivots = records + batch * int64_t{sizeof(Pivots)};
            if (divides_only()) {
                divide_by_diagonal(
                    context, {problem, descr_.modifier == rocsparse_diagonal_modifier_absolute},
                    descr_.plan);
            } else {
                solve(context, problem, descr_.plan);
            }
        }
    }

    static DenseView one_batch_of(DenseView view, int64_t batch) {
        view.data = view.data + batch * view.batch_stride * describe(view.type).size;
        view.batches = 1;
        view.batch_stride = 0;
        return view;
    }

    SolveDescr& descr_;
    const _rocsparse_spmat_descr& matrix_;
    const Array& output_;
    TriangularSystem system_;
    VectorBatches batches_;
};

}  // namespace

rocsparse_status rocsparse_create_sptrsv_descr(rocsparse_sptrsv_descr* descr) {
    return create_descr(__func__, descr);
}

rocsparse_status rocsparse_destroy_sptrsv_descr(rocsparse_sptrsv_descr descr) {
    delete descr;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_sptrsv_descr_create(rocsparse_handle handle,
                                               rocsparse_sptrsv_descr* p_sptrsv_descr,
                                               rocsparse_error* p_error) {
    return create_descr(__func__, handle, p_sptrsv_descr, p_error);
}

rocsparse_status rocsparse_sptrsv_descr_destroy(rocsparse_handle handle,
                                                rocsparse_sptrsv_descr sptrsv_descr,
                                                rocsparse_error* p_error) {
    return destroy_descr(__func__, handle, sptrsv_descr, p_error);
}

rocsparse_status rocsparse_sptrsv_set_input(rocsparse_handle handle, rocsparse_sptrsv_descr descr,
                                            rocsparse_sptrsv_input input, const void* data,
                                            size_t data_size_in_bytes, rocsparse_error* p_error) {
    return on_handle(__func__, handle, traced(descr, input, data, data_size_in_bytes), p_error,
                     [&] {
                         check(ARG(descr), ARG(input), ARG(data));
                         set_solve_input(*descr, input, {data, data_size_in_bytes});
                     });
}

rocsparse_status rocsparse_sptrsv_get_output(rocsparse_handle handle, rocsparse_sptrsv_descr descr,
                                             rocsparse_sptrsv_output output, void* data,
                                             size_t data_size_in_bytes, rocsparse_error* p_error) {
    return on_handle(
        __func__, handle, traced(descr, output, data, data_size_in_bytes), p_error, [&] {
            check(ARG(descr), ARG(output), ARG(data));
            if (output == rocsparse_sptrsv_output_zero_pivot_position) {
                return give_zero_pivot(*handle, *descr, data, data_size_in_bytes);
            }
            descr->give_singularities(*handle,
                                      output == rocsparse_sptrsv_output_singularity_position, data,
                                      data_size_in_bytes);
        });
}

rocsparse_status rocsparse_sptrsv_buffer_size(
    rocsparse_handle handle, rocsparse_sptrsv_descr sptrsv_descr,
    rocsparse_const_spmat_descr spmat_descr, rocsparse_const_dnvec_descr x,
    rocsparse_const_dnvec_descr y, rocsparse_sptrsv_stage sptrsv_stage,
    size_t* buffer_size_in_bytes, rocsparse_error* p_error) {
    const auto arguments =
        traced(sptrsv_descr, spmat_descr, x, y, sptrsv_stage, buffer_size_in_bytes);
    return on_handle(__func__, handle, arguments, p_error, [&] {
        check(ARG(sptrsv_descr), ARG(spmat_descr), ARG(x), ARG(y), ARG(sptrsv_stage),
              ARG(buffer_size_in_bytes));
        *buffer_size_in_bytes = BatchedSolve(*sptrsv_descr, *spmat_descr, *x, *y).buffer_size();
    });
}

rocsparse_status rocsparse_sptrsv(rocsparse_handle handle, rocsparse_sptrsv_descr sptrsv_descr,
                                  rocsparse_const_spmat_descr A, rocsparse_const_dnvec_descr x,
                                  rocsparse_dnvec_descr y, rocsparse_sptrsv_stage sptrsv_stage,
                                  size_t buffer_size_in_bytes, void* buffer,
                                  rocsparse_error* p_error) {
    const auto arguments =
        traced(sptrsv_descr, A, x, y, sptrsv_stage, buffer_size_in_bytes, buffer);
    return on_handle(__func__, handle, arguments, p_error, [&] {
        check(ARG(sptrsv_descr), ARG(A), ARG(x), ARG(y), ARG(sptrsv_stage));
        check_buffer_and_size(buffer_size_in_bytes, buffer);
        BatchedSolve(*sptrsv_descr, *A, *x, *y)
            .run(*handle, sptrsv_stage == rocsparse_sptrsv_stage_analysis);
    });
}

rocsparse_status rocsparse_create_sptrsm_descr(rocsparse_sptrsm_descr* descr) {
    return create_descr(__func__, descr);
}

rocsparse_status rocsparse_destroy_sptrsm_descr(rocsparse_sptrsm_descr descr) {
    delete descr;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_sptrsm_set_input(rocsparse_handle handle, rocsparse_sptrsm_descr descr,
                                            rocsparse_sptrsm_input input, const void* data,
                                            size_t data_size, rocsparse_error* p_error) {
    return on_handle(__func__, handle, traced(descr, input, data, data_size), p_error, [&] {
        check(ARG(descr), ARG(input), ARG(data));
        const SizedData given{data, data_size};
        if (const auto shared = counterpart_of(input)) {
            set_solve_input(*descr, *shared, given);
        } else {
            given.set(descr->operation_x);
        }
    });
}

rocsparse_status rocsparse_sptrsm_get_output(rocsparse_handle handle, rocsparse_sptrsm_descr descr,
                                             rocsparse_sptrsm_output output, void* data,
                                             size_t data_size_in_bytes, rocsparse_error* p_error) {
    return on_handle(__func__, handle, traced(descr, output, data, data_size_in_bytes), p_error,
                     [&] {
                         check(ARG(descr), ARG(output), ARG(data));
                         give_zero_pivot(*handle, *descr, data, data_size_in_bytes);
                     });
}

rocsparse_status rocsparse_sptrsm_buffer_size(
    rocsparse_handle handle, rocsparse_sptrsm_descr sptrsm_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_dnmat_descr X, rocsparse_const_dnmat_descr Y,
    rocsparse_sptrsm_stage sptrsm_stage, size_t* buffer_size_in_bytes, rocsparse_error* p_error) {
    const auto arguments = traced(sptrsm_descr, A, X, Y, sptrsm_stage, buffer_size_in_bytes);
    return on_handle(__func__, handle, arguments, p_error, [&] {
        check(ARG(sptrsm_descr), ARG(A), ARG(X), ARG(Y), ARG(sptrsm_stage),
              ARG(buffer_size_in_bytes));
        *buffer_size_in_bytes = BatchedSolve(*sptrsm_descr, *A, *X, *Y).buffer_size();
    });
}

rocsparse_status rocsparse_sptrsm(rocsparse_handle handle, rocsparse_sptrsm_descr sptrsm_descr,
                                  rocsparse_const_spmat_descr A, rocsparse_const_dnmat_descr X,
                                  rocsparse_dnmat_descr Y, rocsparse_sptrsm_stage sptrsm_stage,
                                  size_t buffer_size_in_bytes, void* buffer,
                                  rocsparse_error* p_error) {
    const auto arguments =
        traced(sptrsm_descr, A, X, Y, sptrsm_stage, buffer_size_in_bytes, buffer);
    return on_handle(__func__, handle, arguments, p_error, [&] {
        check(ARG(sptrsm_descr), ARG(A), ARG(X), ARG(Y), ARG(sptrsm_stage));
        check_buffer(buffer_size_in_bytes, buffer);
        BatchedSolve(*sptrsm_descr, *A, *X, *Y)
            .run(*handle, sptrsm_stage == rocsparse_sptrsm_stage_analysis);
    });
}
