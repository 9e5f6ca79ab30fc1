// SpMV in the protocol of ROCm 7, with its extra terms.
#include "api/common/contents.hpp"
#include "api/common/formats.hpp"
#include "api/common/operands.hpp"
#include "api/common/protocol.hpp"
#include "api/generic/product.hpp"
#include "ops/common/analysed_pattern.hpp"
#include "ops/common/counts.hpp"
#include "ops/common/execution.hpp"
#include "ops/common/scalars.hpp"
#include "ops/common/written_memory.hpp"
#include "ops/spmm/spmm.hpp"

namespace rukh {

/// The sum of gamma[i] * z[i].
struct ExtraTerms {
    rocsparse_datatype type;
    int64_t length;
    std::vector<Address> vectors;
    WrittenMemory gammas;
    bool is_enabled = true;

    void scale_term(Context& context, int64_t i, const Tensor& to) const {
        const Tensor z = Tensor::contiguous(vectors[i], type, to.shape);
        Scalar gamma = Scalar::zero(type);
        gamma.device = gammas.address() + i * describe(type).size;
        if (is_float(type)) {
            scale_tensor(context, gamma, z, to);
        } else {
            combine_tensors(context, rukh_op_mul, z, Tensor::contiguous(gamma.device, type, {}), to,
                            {});
        }
    }

    Tensor sum(Context& context, int64_t rows) const {
        const Shape shape{2, {rows, 1}};
        const Tensor total = take_tensor(context, type, shape);
        const Tensor term = vectors.size() > 1 ? take_tensor(context, type, shape) : total;
        scale_term(context, 0, total);
        for (int64_t i = 1; i < std::ssize(vectors); ++i) {
            scale_term(context, i, term);
            combine_tensors(context, rukh_op_add, total, term, total, {});
        }
        return total;
    }

    void check_suits(const _rocsparse_handle& handle, const DenseView& y) const {
        if (y.type != type) {
            fail(rocsparse_status_not_implemented, "y is ", describe(y.type).name,
                 ", but the extra terms are ", describe(type).name);
        }
        if (length < y.rows) {
            fail(rocsparse_status_invalid_size, "the extra terms have ", length,
                 " elements, but the result has ", y.rows);
        }
        if (!gammas.address(handle, 0)) {
            fail(rocsparse_status_invalid_value, "the extra terms were set on another device");
        }
    }
};

}  // namespace rukh

using namespace rukh;

struct _rocsparse_spmv_descr {
    Input<rocsparse_spmv_alg> alg{"alg"};
    Input<rocsparse_operation> operation{"operation"};
    ScalarTypes types;
    std::optional<ExtraTerms> extra;
    bool is_analysed = false;
    AnalysedPattern pattern;
    PlanStore plans;
};

namespace {

struct VectorProduct {
    VectorProduct(const _rocsparse_spmv_descr& descr, const _rocsparse_spmat_descr& mat,
                  const _rocsparse_dnvec_descr& x, const _rocsparse_dnvec_descr& y)
        : operands{
              {"mat", "x", "y"}, descr.operation.get(), &mat, descr.types.compute.get(), true} {
        descr.types.check_scalars_convert();
        check_algorithm(descr.alg.get(), mat.format);
        if (std::max({mat.batches, x.batches, y.batches}) > 1) {
            fail(rocsparse_status_not_implemented, "mat, x or y has batches; use rocsparse_spmm");
        }
        operands.check_types(x.type, y.type);
        problem = operands.problem(dense_view("x", x), dense_view("y", y));
    }

    ProductOperands operands;
    SpmmProblem problem{};
};

void compute_product(const _rocsparse_handle& handle, const _rocsparse_spmv_descr& descr,
                     const SpmmProblem& given, PlanStore& plans) {
    const ExtraTerms* extra =
        descr.extra && descr.extra->is_enabled && given.out.rows > 0 ? &*descr.extra : nullptr;
    const auto steps = [&](Context& context) {
        SpmmProblem problem = given;
        problem.alpha = converted(context, given.alpha, descr.types.compute.get());
        problem.beta = converted(context, given.beta, descr.types.compute.get());
        // The terms come first, since one may be y.
        const Tensor terms = extra != nullptr ? extra->sum(context, problem.out.rows) : Tensor{};
        spmv(context, problem, plans);
        if (extra != nullptr) {
            const Tensor y = tensor_of(problem.out);
            combine_tensors(context, rukh_op_add, y, terms, y, {});
        }
    };
    if (extra == nullptr) {
        return compute(handle, {}, steps);
    }
    extra->check_suits(handle, given.out);
    extra->gammas.use(handle, [&] { compute(handle, {}, steps); });
}

/// The type that gamma, the z and y all have.
rocsparse_datatype type_of_extra_terms(const ScalarTypes& types) {
    const rocsparse_datatype type = types.compute.get();
    if (types.scalar.get() != type || !(is_blas_type(type) || type == rocsparse_datatype_i32_r)) {
        fail(rocsparse_status_not_implemented, "scalar_datatype is ",
             describe(types.scalar.get()).name, " and compute_datatype ", describe(type).name,
             "; both must be one of f32_r, f64_r, f32_c, f64_c and i32_r");
    }
    return type;
}

/// Returns where the vector's values are.
Address checked_term(Named<rocsparse_const_dnvec_descr> vector, rocsparse_datatype type,
                     int64_t length) {
    const auto [name, descr] = vector;
    if (descr->type != type) {
        fail(rocsparse_status_invalid_value, name, " is ", describe(descr->type).name, ", not ",
             describe(type).name);
    }
    if (descr->size != length) {
        fail(rocsparse_status_invalid_size, name, " has ", descr->size, " elements, not ", length);
    }
    return descr->values.address();
}

}  // namespace

rocsparse_status rocsparse_create_spmv_descr(rocsparse_spmv_descr* descr) {
    return create_descr(__func__, descr);
}

rocsparse_status rocsparse_destroy_spmv_descr(rocsparse_spmv_descr descr) {
    delete descr;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spmv_set_input(rocsparse_handle handle, rocsparse_spmv_descr descr,
                                          rocsparse_spmv_input input, const void* in,
                                          size_t size_in_bytes, rocsparse_error* error) {
    return on_handle(__func__, handle, traced(descr, input, in, size_in_bytes), error, [&] {
        check(ARG(descr), ARG(input), ARG(in));
        const SizedData given{in, size_in_bytes};
        switch (input) {
        case rocsparse_spmv_input_alg:
            return given.set_before_analysis(descr->alg, descr->is_analysed,
                                             rocsparse_status_internal_error);
        case rocsparse_spmv_input_operation:
            return given.set_before_analysis(descr->operation, descr->is_analysed,
                                             rocsparse_status_internal_error);
        case rocsparse_spmv_input_scalar_datatype:
            return given.set(descr->types.scalar);
        case rocsparse_spmv_input_compute_datatype:
            return given.set(descr->types.compute);
        case rocsparse_spmv_input_nnz_use_starting_block_ids:
            return given.check_size(sizeof(bool));
        case rocsparse_spmv_input_enable_extra:
            given.check_size(sizeof(int32_t));
            if (!descr->extra) {
                fail(rocsparse_status_invalid_value, "the descriptor has no extra terms");
            }
            descr->extra->is_enabled = given.as<int32_t>() != 0;
        }
    });
}

rocsparse_status rocsparse_spmv_set_extra(rocsparse_handle handle, rocsparse_spmv_descr descr,
                                          int64_t num_extras, rocsparse_const_dnvec_descr gamma_vec,
                                          rocsparse_const_dnvec_descr* z_vecs,
                                          rocsparse_error* p_error) {
    return on_handle(__func__, handle, traced(descr, num_extras, gamma_vec, z_vecs), p_error, [&] {
        check(ARG(descr));
        check_at_least(rocsparse_status_invalid_value, ARG(num_extras), 1);
        check(ARG(gamma_vec), ARG(z_vecs));
        const rocsparse_datatype type = type_of_extra_terms(descr->types);
        const Address gammas = checked_term(ARG(gamma_vec), type, num_extras);
        std::vector<Address> vectors;
        for (const rocsparse_const_dnvec_descr z : std::span(z_vecs, num_extras)) {
            check(ARG(z));
            vectors.push_back(checked_term(ARG(z), type, z_vecs[0]->size));
        }
        check_may_wait(*handle);
        const int64_t size = num_extras * describe(type).size;
        WrittenMemory kept(*handle, size);
        copy_and_wait(*handle, kept.address(), gammas, size);
        descr->extra = ExtraTerms{type, z_vecs[0]->size, std::move(vectors), std::move(kept)};
    });
}

rocsparse_status rocsparse_spmv_clear_extra(rocsparse_handle handle, rocsparse_spmv_descr descr,
                                            rocsparse_error* p_error) {
    return on_handle(__func__, handle, traced(descr), p_error, [&] {
        check(ARG(descr));
        descr->extra.reset();
    });
}

rocsparse_status rocsparse_v2_spmv_buffer_size(
    rocsparse_handle handle, rocsparse_spmv_descr descr, rocsparse_const_spmat_descr mat,
    rocsparse_const_dnvec_descr x, rocsparse_const_dnvec_descr y, rocsparse_v2_spmv_stage stage,
    size_t* buffer_size_in_bytes, rocsparse_error* error) {
    return on_handle(
        __func__, handle, traced(descr, mat, x, y, stage, buffer_size_in_bytes), error, [&] {
            check(ARG(descr), ARG(mat), ARG(x), ARG(y), ARG(stage), ARG(buffer_size_in_bytes));
            const VectorProduct product(*descr, *mat, *x, *y);
            // This refuses a problem that is too large.
            workspace_size_of(
                *handle, [&](Context& context) { spmv(context, product.problem, descr->plans); });
            *buffer_size_in_bytes = 0;
        });
}

rocsparse_status rocsparse_v2_spmv(rocsparse_handle handle, rocsparse_spmv_descr descr,
                                   const void* alpha, rocsparse_const_spmat_descr mat,
                                   rocsparse_const_dnvec_descr x, const void* beta,
                                   rocsparse_dnvec_descr y, rocsparse_v2_spmv_stage stage,
                                   size_t buffer_size_in_bytes, void* buffer,
                                   rocsparse_error* error) {
    const auto arguments =
        traced(descr, alpha, mat, x, beta, y, stage, buffer_size_in_bytes, buffer);
    return on_handle(__func__, handle, arguments, error, [&] {
        check(ARG(descr), ARG(alpha), ARG(mat), ARG(x), ARG(beta), ARG(y), ARG(stage));
        check_buffer_and_size(buffer_size_in_bytes, buffer);
        auto [operands, problem] = VectorProduct(*descr, *mat, *x, *y);
        const bool is_analysis = stage == rocsparse_v2_spmv_stage_analysis;
        check_stage_order(is_analysis, descr->is_analysed);
        check_pattern(*handle, "mat", problem.matrix);
        if (is_analysis) {
            check_may_wait(*handle);
            descr->pattern = {*handle, mat->plans, problem.matrix};
            descr->plans.is_trusted = true;
            descr->plans.expected_calls = mat->plans.expected_calls.load();
            replace_spmm_plans(*handle, problem, descr->plans);
            descr->is_analysed = true;
            return;
        }
        operands.check_values(problem, y->values);
        problem.alpha = descr->types.read(*handle, ARG(alpha));
        problem.beta = descr->types.read(*handle, ARG(beta));
        const bool is_analysed =
            descr->pattern.is_that_of(*handle, mat->plans, problem.matrix).value_or(false);
        compute_product(*handle, *descr, problem, is_analysed ? descr->plans : mat->plans);
    });
}
