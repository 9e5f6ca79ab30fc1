// The all-sparse addmm and its backward pass.
#include "api/common/contents.hpp"
#include "api/common/formats.hpp"
#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "core/overlap.hpp"
#include "ops/spgemm/spgemm.hpp"

using namespace rukh;

namespace {

/// Checks each operand against x.
class SparseOperands {
public:
    SparseOperands(const _rocsparse_handle& handle, const Staging& staging,
                   rocsparse_const_spmat_descr x)
        : handle_(handle), stage_(staging.stage), x_(*x) {
        check_is_float("x", x->type);
    }

    NamedView input(Named<rocsparse_const_spmat_descr> descr) {
        const NamedView matrix = view(descr.name, *descr.value);
        inputs_.at(input_count_++) = matrix;
        return matrix;
    }

    /// All inputs must have been given, since an output may not overlap them.
    NamedView output(Named<rocsparse_spmat_descr> descr) const {
        const NamedView matrix = view(descr.name, *descr.value);
        const SparseView& out = matrix.view;
        if (stage_ != rukh_stage_compute || out.nnz == 0) {
            return matrix;
        }
        check_batches_disjoint(descr.name, out);
        check_output(descr.name, descr.value->values);
        for (int i = 0; i < input_count_; ++i) {
            if (surely_overlap(values_of(inputs_[i].view), values_of(out))) {
                fail(rocsparse_status_invalid_pointer, descr.name, " overlaps ", inputs_[i].name,
                     "; it needs values of its own");
            }
        }
        return matrix;
    }

    std::optional<SparseView> gradient(Named<rocsparse_spmat_descr> descr,
                                       const NamedView& like) const {
        if (descr.value == nullptr) {
            return std::nullopt;
        }
        const NamedView matrix = output(descr);
        check_same_shape(matrix, like);
        if (stage_ == rukh_stage_compute) {
            check_pattern(handle_, matrix.name, matrix.view);
        }
        return matrix.view;
    }

    void check_arrays_of_inputs() const {
        for (int i = 0; i < input_count_; ++i) {
            if (stage_ == rukh_stage_compute) {
                check_has_values(inputs_[i].name, inputs_[i].view);
            }
            if (stage_ == rukh_stage_compute || stage_ == rukh_stage_nnz) {
                check_pattern(handle_, inputs_[i].name, inputs_[i].view);
            }
        }
    }

private:
    NamedView view(const char* name, const _rocsparse_spmat_descr& descr) const {
        const SparseView matrix = sparse_view(name, descr);
        if (descr.type != x_.type) {
            fail(rocsparse_status_type_mismatch, name, " is ", describe(descr.type).name,
                 ", but x is ", describe(x_.type).name);
        }
        if (descr.batches != x_.batches) {
            fail(rocsparse_status_invalid_size, name, " has ", descr.batches,
                 " batches, but x has ", x_.batches);
        }
        return {name, matrix};
    }

    const _rocsparse_handle& handle_;
    rukh_stage stage_;
    const _rocsparse_spmat_descr& x_;
    std::array<NamedView, 3> inputs_{};
    int input_count_ = 0;
};

void check_capacity(const _rocsparse_spmat_descr& out, const SparseView& view,
                    const SpgemmProblem& problem) {
    const bool may_have_entries =
        !out.is_nnz_set && (problem.a.has_entries() || problem.d.has_entries());
    if (!out.count && out.nnz == 0 && may_have_entries) {
        fail(rocsparse_status_not_initialized,
             "out has no entries; run rukh_stage_nnz first, or confirm that with "
             "rocsparse_spmat_set_nnz");
    }
    if (out.count && out.nnz < *out.count) {
        fail(rocsparse_status_invalid_size, "out has ", out.nnz, " entries, but the result has ",
             *out.count);
    }
    if (view.batches > 1 && view.has_row_offsets() && view.row.data &&
        view.row.batch_stride <= view.rows) {
        fail(rocsparse_status_invalid_value, "the batches of out overlap: their stride is ",
             view.row.batch_stride, ", but each has ", view.rows + 1, " offsets");
    }
    check_sparse_output("out", out, view);
}

}  // namespace

rocsparse_status rukh_sparse_addmm(rocsparse_handle handle, const void* alpha,
                                   rocsparse_const_spmat_descr x, rocsparse_const_spmat_descr y,
                                   const void* beta, rocsparse_const_spmat_descr input,
                                   rocsparse_spmat_descr out, rukh_stage stage, size_t* buffer_size,
                                   void* temp_buffer) {
    const auto arguments = traced(alpha, x, y, beta, input, out, stage, buffer_size, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        const Staging staging{stage, buffer_size, temp_buffer};
        check(ARG(alpha), ARG(x), ARG(y), ARG(beta), ARG(out));
        if (stage != rukh_stage_nnz) {
            staging.check_arguments();
        }
        SparseOperands operands(*handle, staging, x);
        const NamedView left = operands.input(ARG(x));
        const NamedView right = operands.input(ARG(y));
        const NamedView addend = input != nullptr ? operands.input(ARG(input)) : NamedView{};
        const NamedView result = operands.output(ARG(out));
        if (!is_csr_or_coo(out->format)) {
            fail(rocsparse_status_not_implemented, "out has the format ", out->format,
                 ", not CSR, CSC, COO or COO-AoS");
        }
        check_product_shapes(left, right, result);
        if (input != nullptr) {
            check_same_shape(addend, result);
        }
        check_indices_reach("out", result.view);
        const SpgemmProblem problem = normalised({.task = SpgemmProblem::Task::both,
                                                  .a = {left.view},
                                                  .b = {right.view},
                                                  .d = {addend.view},
                                                  .alpha = staging.scalar(*handle, alpha, x->type),
                                                  .beta = staging.scalar(*handle, beta, x->type),
                                                  .c = result.view});
        if (input == nullptr && !problem.beta.device && !is_known_zero(problem.beta)) {
            fail(rocsparse_status_invalid_pointer, "input is null, but beta is not 0");
        }
        if (stage == rukh_stage_compute) {
            check_capacity(*out, result.view, problem);
            out->plans.clear();
        }
        operands.check_arrays_of_inputs();
        if (stage == rukh_stage_nnz) {
            const int64_t count = count_with(*handle, staging.buffer(), [&](Context& context) {
                return count_batches(context, problem);
            });
            set_count(*out, count);
        } else {
            staging.run(*handle, nullptr,
                        [&](Context& context) { recount_and_fill(context, problem); });
        }
    });
}

rocsparse_status rukh_sparse_addmm_backward(
    rocsparse_handle handle, const void* alpha, rocsparse_const_spmat_descr x,
    rocsparse_const_spmat_descr y, const void* beta, rocsparse_const_spmat_descr grad_out,
    rocsparse_spmat_descr grad_input, rocsparse_spmat_descr grad_x, rocsparse_spmat_descr grad_y,
    rukh_stage stage, size_t* buffer_size, void* temp_buffer) {
    const auto arguments = traced(alpha, x, y, beta, grad_out, grad_input, grad_x, grad_y, stage,
                                  buffer_size, temp_buffer);
    return on_handle(__func__, handle, arguments, [&] {
        const Staging staging{stage, buffer_size, temp_buffer};
        check(ARG(alpha), ARG(x), ARG(y), ARG(beta), ARG(grad_out));
        staging.check_arguments();
        SparseOperands operands(*handle, staging, x);
        const NamedView left = operands.input(ARG(x));
        const NamedView right = operands.input(ARG(y));
        const NamedView given = operands.input(ARG(grad_out));
        check_product_shapes(left, right, given);
        const SparseGradients gradients{given.view, operands.gradient(ARG(grad_input), given),
                                        operands.gradient(ARG(grad_x), left),
                                        operands.gradient(ARG(grad_y), right)};
        operands.check_arrays_of_inputs();
        const Scalar factor = staging.scalar(*handle, alpha, x->type);
        const Scalar addend_factor = staging.scalar(*handle, beta, x->type);
        staging.run(*handle, nullptr, [&](Context& context) {
            sparse_addmm_backward(context, factor, left.view, right.view, addend_factor, gradients);
        });
    });
}
