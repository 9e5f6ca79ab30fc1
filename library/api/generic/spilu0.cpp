// Incomplete factorisations in the protocol of ROCm 7.
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "api/generic/triangle_descr.hpp"
#include "ops/common/counts.hpp"

namespace rukh {

struct FactorDescr : TriangleDescr {
    /// An address, with the pointer mode in which it was given.
    struct KeptScalar {
        const void* address = nullptr;
        rocsparse_pointer_mode mode = rocsparse_pointer_mode_host;
    };

    /// The kernels take 32-bit indices, so the analysis keeps a copy of wider ones.
    struct NarrowIndices {
        WrittenMemory memory;
        int64_t first_value = 0;
    };

    explicit FactorDescr(FactorProblem::Kind kind) : kind(kind) {}

    FactorProblem::Kind kind;
    Input<rocsparse_datatype> compute_type{"compute_datatype"};
    bool has_boost = false;
    KeptScalar boost_limit;
    rocsparse_datatype boost_limit_type = rocsparse_datatype_f64_r;
    KeptScalar boost_value;
    KeptScalar tolerance;
    Address diagonal;
    NarrowIndices narrow;
};

}  // namespace rukh

using namespace rukh;

struct _rocsparse_spilu0_descr : FactorDescr {
    _rocsparse_spilu0_descr() : FactorDescr(FactorProblem::Kind::lu) {}
};

struct _rocsparse_spic0_descr : FactorDescr {
    _rocsparse_spic0_descr() : FactorDescr(FactorProblem::Kind::cholesky) {}
};

struct _rocsparse_spildlt0_descr : FactorDescr {
    _rocsparse_spildlt0_descr() : FactorDescr(FactorProblem::Kind::ldl) {}
};

namespace {

// One function serves the enumerators of all three factorisations.
static_assert(int{rocsparse_spilu0_input_singularity_tolerance} ==
                  rocsparse_spildlt0_input_singularity_tolerance &&
              int{rocsparse_spic0_input_singularity_tolerance} ==
                  rocsparse_spildlt0_input_singularity_tolerance);

/// Programs give such a scalar with one of its own sizes, or with that of a pointer.
void check_scalar_size(const SizedData& given, std::initializer_list<size_t> own_sizes) {
    if (std::ranges::find(own_sizes, given.size) == own_sizes.end()) {
        given.check_size(sizeof(void*));
    }
}

void set_input_of(const _rocsparse_handle& handle, FactorDescr& descr,
                  rocsparse_spildlt0_input input, const SizedData& given) {
    switch (input) {
    case rocsparse_spildlt0_input_alg:
        return given.set_before_analysis(descr.alg, descr.is_analysed());
    case rocsparse_spildlt0_input_analysis_policy:
        return given.set_before_analysis(descr.policy, descr.is_analysed());
    case rocsparse_spildlt0_input_compute_datatype:
        return given.set_before_analysis(descr.compute_type, descr.is_analysed());
    case rocsparse_spildlt0_input_boost_enable:
        descr.has_boost = given.as<int32_t>() != 0;
        return;
    case rocsparse_spildlt0_input_boost_tolerance:
        check_scalar_size(given, {sizeof(float)});
        descr.boost_limit = {given.data, handle.pointer_mode};
        descr.boost_limit_type =
            given.size == sizeof(float) ? rocsparse_datatype_f32_r : rocsparse_datatype_f64_r;
        return;
    case rocsparse_spildlt0_input_boost_value:
        check_scalar_size(given, {sizeof(float), sizeof(rocsparse_double_complex)});
        descr.boost_value = {given.data, handle.pointer_mode};
        return;
    case rocsparse_spildlt0_input_singularity_tolerance:
        descr.tolerance = {given.address(), handle.pointer_mode};
        return;
    case rocsparse_spildlt0_input_diag:
        descr.diagonal = Address(given.address());
    }
}

/// A call whose single arguments have been checked.
class BatchedFactorisation {
public:
    BatchedFactorisation(FactorDescr& descr, const _rocsparse_spmat_descr& A,
                         const _rocsparse_spmat_descr& P)
        : descr_(descr), matrix_(A) {
        descr.check_inputs();
        const rocsparse_datatype type = descr.compute_type.get();
        if (&A != &P) {
            fail(rocsparse_status_not_implemented,
                 "P is not A, but the factorisation works in place");
        }
        const bool takes_bsr = descr.kind != FactorProblem::Kind::ldl;
        if (A.format != rocsparse_format_csr && (A.format != rocsparse_format_bsr || !takes_bsr)) {
            fail(rocsparse_status_not_implemented, "A has the format ", A.format, ", not CSR",
                 takes_bsr ? " or BSR" : "");
        }
        check_is_blas_type("A", A.type);
        if (A.type != type) {
            fail(rocsparse_status_not_implemented, "A is ", describe(A.type).name,
                 ", but compute_datatype is ", describe(type).name);
        }
        view_ = shared_pattern_view("A", A);
        check_is_square("A", view_);
        check_at_most({"the rows or the entries of A", std::max(view_.rows, view_.nnz)}, "2^31 - 2",
                      INT32_MAX - 1);
        if (matrices() > 1) {
            check_batch_stride({"the batch stride of A", A.values_batch_stride}, view_.slots());
        }
    }

    size_t buffer_size() const {
        return view_.rows > 0 ? kTokenBufferSize : 0;
    }

    void run(const _rocsparse_handle& handle, bool is_analysis) const {
        check_stage_order(is_analysis, descr_.is_analysed());
        check_pattern(handle, "A", view_);
        if (is_analysis) {
            analyse_matrix(handle);
        } else {
            factorise_batches(handle);
        }
    }

private:
    int64_t matrices() const {
        return matrix_.values_batch_stride > 0 ? matrix_.batches : 1;
    }

    bool has_wide_indices() const {
        return view_.nnz > 0 && (view_.row.wide || view_.col.wide);
    }

    SparseView with_indices_in(const FactorDescr::NarrowIndices& narrow) const {
        SparseView view = view_;
        const Address offsets = narrow.memory.address();
        view.row = {offsets, false, 1, 0};
        view.col = {offsets + (view.rows + 1) * int64_t{sizeof(int32_t)}, false, 1, 0};
        view.values = view.values + narrow.first_value * describe(view.type).size;
        return view;
    }

    FactorDescr::NarrowIndices copy_indices(const _rocsparse_handle& handle) const {
        FactorDescr::NarrowIndices narrow{
            WrittenMemory(handle, (view_.rows + 1 + view_.nnz) * int64_t{sizeof(int32_t)})};
        const CopyMatrixProblem copy{view_.block_pattern(),
                                     with_indices_in(narrow).block_pattern()};
        const int64_t first = count_with(handle, {}, [&](Context& context) {
            context.run(copy);
            return fetch(context, view_.row, 0);
        });
        narrow.first_value = (first - view_.base) * view_.block.size();
        return narrow;
    }

    PivotRecords::Start start_for(const TrianglePlan& plan) const {
        return {matrix_.batches, matrices() == 1, first_missing(plan),
                matrix_.format == rocsparse_format_csr};
    }

    void analyse_matrix(const _rocsparse_handle& handle) const {
        check_may_wait(handle);
        FactorDescr::NarrowIndices narrow =
            has_wide_indices() ? copy_indices(handle) : FactorDescr::NarrowIndices{};
        const SparseView view = has_wide_indices() ? with_indices_in(narrow) : without_width(view_);
        const TriangleChoice lower = TriangleChoice::lower_of(view);
        // The matrix's descriptor must not keep a plan that refers to the copy.
        const auto plan = has_wide_indices() ? analyse(handle, view, lower)
                                             : descr_.analysis_of(handle, matrix_, view, lower);
        check_is_sorted(*plan);
        descr_.pattern = {handle, matrix_.plans, view_};
        descr_.keep(handle, plan, lower, start_for(*plan));
        descr_.narrow = std::move(narrow);
    }

    /// A matrix without entries has no index that is read.
    static SparseView without_width(SparseView view) {
        view.row.wide = view.col.wide = false;
        return view;
    }

    FactorProblem problem_for(const _rocsparse_handle& handle) const {
        FactorProblem problem{};
        problem.kind = descr_.kind;
        problem.matrix = has_wide_indices() ? with_indices_in(descr_.narrow) : without_width(view_);
        descr_.check_serves(handle, problem.matrix, TriangleChoice::lower_of(problem.matrix));
        if (has_wide_indices() && !descr_.narrow.memory.address()) {
            fail(rocsparse_status_invalid_value,
                 "A has other index types than the analysed matrix");
        }
        problem.tolerance =
            scalar(descr_.tolerance.mode, descr_.tolerance.address, rocsparse_datatype_f64_r);
        problem.has_boost = descr_.has_boost && descr_.kind != FactorProblem::Kind::cholesky;
        if (problem.has_boost) {
            const auto [limit, limit_mode] = descr_.boost_limit;
            const auto [value, value_mode] = descr_.boost_value;
            check(named("boost_tolerance", limit), named("boost_value", value));
            problem.boost = {scalar(limit_mode, limit, descr_.boost_limit_type),
                             scalar(value_mode, value, view_.type)};
        }
        return problem;
    }

    void factorise_batches(const _rocsparse_handle& handle) const {
        const FactorProblem first = problem_for(handle);
        descr_.check_indices(handle, matrix_, view_);
        if (view_.rows == 0) {
            return;
        }
        if (view_.nnz > 0) {
            check_output("P", matrix_.values);
        }
        matrix_.plans.forget_values();
        const int64_t diagonal_size = view_.rows * describe(real_type_of(view_.type)).size;
        const auto steps = [&](Context& context, Address records) {
            for (int64_t batch = 0; batch < matrices(); ++batch) {
                FactorProblem problem = first;
                problem.matrix = with_values_of(first.matrix, matrix_, batch);
                problem.pivots = records + batch * int64_t{sizeof(Pivots)};
                problem.diagonal = descr_.diagonal + batch * diagonal_size;
                factorise(context, problem, descr_.plan);
            }
            const bool copies_diagonal = descr_.diagonal && context.computes();
            for (int64_t batch = matrices(); copies_diagonal && batch < matrix_.batches; ++batch) {
                handle.memory->copy(descr_.diagonal + batch * diagonal_size, descr_.diagonal,
                                    diagonal_size, handle.queue.stream);
            }
        };
        descr_.narrow.memory.use(
            handle, [&] { descr_.pivots.compute_with(handle, start_for(*descr_.plan), steps); });
    }

    FactorDescr& descr_;
    const _rocsparse_spmat_descr& matrix_;
    SparseView view_{};
};

template <class Selector>
rocsparse_status set_factor_input(const char* function, rocsparse_handle handle, FactorDescr* descr,
                                  Selector selector, const void* input, size_t size,
                                  rocsparse_error* error) {
    return on_handle(function, handle, traced(descr, selector, input, size), error, [&] {
        check(ARG(descr), ARG(selector), ARG(input));
        set_input_of(*handle, *descr, static_cast<rocsparse_spildlt0_input>(selector),
                     {input, size, rocsparse_status_invalid_value});
    });
}

template <class Selector>
rocsparse_status get_factor_output(const char* function, rocsparse_handle handle,
                                   const FactorDescr* descr, Selector selector, void* output,
                                   size_t size, rocsparse_error* error) {
    return on_handle(function, handle, traced(descr, selector, output, size), error, [&] {
        check(ARG(descr), ARG(selector), ARG(output));
        const bool are_positions = static_cast<rocsparse_spilu0_output>(selector) ==
                                   rocsparse_spilu0_output_singularity_position;
        descr->give_singularities(*handle, are_positions, output, size);
    });
}

template <class Stage>
rocsparse_status give_factor_size(const char* function, rocsparse_handle handle, FactorDescr* descr,
                                  rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr P,
                                  Stage stage, size_t* buffer_size, rocsparse_error* error) {
    return on_handle(function, handle, traced(descr, A, P, stage, buffer_size), error, [&] {
        check(ARG(descr), ARG(A), ARG(P), ARG(stage), ARG(buffer_size));
        *buffer_size = BatchedFactorisation(*descr, *A, *P).buffer_size();
    });
}

template <class Stage>
rocsparse_status run_factor_stage(const char* function, rocsparse_handle handle, FactorDescr* descr,
                                  rocsparse_const_spmat_descr A, rocsparse_spmat_descr P,
                                  Stage stage, size_t buffer_size, void* buffer,
                                  rocsparse_error* error) {
    return on_handle(function, handle, traced(descr, A, P, stage, buffer_size, buffer), error, [&] {
        check(ARG(descr), ARG(A), ARG(P), ARG(stage));
        check_buffer_and_size(buffer_size, buffer);
        const bool is_analysis =
            static_cast<rocsparse_spilu0_stage>(stage) == rocsparse_spilu0_stage_analysis;
        BatchedFactorisation(*descr, *A, *P).run(*handle, is_analysis);
    });
}

}  // namespace

rocsparse_status rocsparse_spilu0_descr_create(rocsparse_handle handle,
                                               rocsparse_spilu0_descr* p_spilu0_descr,
                                               rocsparse_error* p_error) {
    return create_descr(__func__, handle, p_spilu0_descr, p_error);
}

rocsparse_status rocsparse_spilu0_descr_destroy(rocsparse_handle handle,
                                                rocsparse_spilu0_descr spilu0_descr,
                                                rocsparse_error* p_error) {
    return destroy_descr(__func__, handle, spilu0_descr, p_error);
}

rocsparse_status rocsparse_spilu0_set_input(rocsparse_handle handle,
                                            rocsparse_spilu0_descr spilu0_descr,
                                            rocsparse_spilu0_input spilu0_input, const void* input,
                                            size_t input_size_in_bytes, rocsparse_error* p_error) {
    return set_factor_input(__func__, handle, spilu0_descr, spilu0_input, input,
                            input_size_in_bytes, p_error);
}

rocsparse_status rocsparse_spilu0_get_output(rocsparse_handle handle,
                                             rocsparse_spilu0_descr spilu0_descr,
                                             rocsparse_spilu0_output spilu0_output, void* output,
                                             size_t output_size_in_bytes,
                                             rocsparse_error* p_error) {
    return get_factor_output(__func__, handle, spilu0_descr, spilu0_output, output,
                             output_size_in_bytes, p_error);
}

rocsparse_status rocsparse_spilu0_buffer_size(
    rocsparse_handle handle, rocsparse_spilu0_descr spilu0_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spilu0_stage spilu0_stage,
    size_t* p_buffer_size_in_bytes, rocsparse_error* p_error) {
    return give_factor_size(__func__, handle, spilu0_descr, A, P, spilu0_stage,
                            p_buffer_size_in_bytes, p_error);
}

rocsparse_status rocsparse_spilu0(rocsparse_handle handle, rocsparse_spilu0_descr spilu0_descr,
                                  rocsparse_const_spmat_descr A, rocsparse_spmat_descr P,
                                  rocsparse_spilu0_stage spilu0_stage, size_t buffer_size_in_bytes,
                                  void* buffer, rocsparse_error* p_error) {
    return run_factor_stage(__func__, handle, spilu0_descr, A, P, spilu0_stage,
                            buffer_size_in_bytes, buffer, p_error);
}

rocsparse_status rocsparse_spic0_descr_create(rocsparse_handle handle,
                                              rocsparse_spic0_descr* p_spic0_descr,
                                              rocsparse_error* p_error) {
    return create_descr(__func__, handle, p_spic0_descr, p_error);
}

rocsparse_status rocsparse_spic0_descr_destroy(rocsparse_handle handle,
                                               rocsparse_spic0_descr spic0_descr,
                                               rocsparse_error* p_error) {
    return destroy_descr(__func__, handle, spic0_descr, p_error);
}

rocsparse_status rocsparse_spic0_set_input(rocsparse_handle handle,
                                           rocsparse_spic0_descr spic0_descr,
                                           rocsparse_spic0_input spic0_input, const void* input,
                                           size_t input_size_in_bytes, rocsparse_error* p_error) {
    return set_factor_input(__func__, handle, spic0_descr, spic0_input, input, input_size_in_bytes,
                            p_error);
}

rocsparse_status rocsparse_spic0_get_output(rocsparse_handle handle,
                                            rocsparse_spic0_descr spic0_descr,
                                            rocsparse_spic0_output spic0_output, void* output,
                                            size_t output_size_in_bytes, rocsparse_error* p_error) {
    return get_factor_output(__func__, handle, spic0_descr, spic0_output, output,
                             output_size_in_bytes, p_error);
}

rocsparse_status rocsparse_spic0_buffer_size(
    rocsparse_handle handle, rocsparse_spic0_descr spic0_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spic0_stage spic0_stage,
    size_t* p_buffer_size_in_bytes, rocsparse_error* p_error) {
    return give_factor_size(__func__, handle, spic0_descr, A, P, spic0_stage,
                            p_buffer_size_in_bytes, p_error);
}

rocsparse_status rocsparse_spic0(rocsparse_handle handle, rocsparse_spic0_descr spic0_descr,
                                 rocsparse_const_spmat_descr A, rocsparse_spmat_descr P,
                                 rocsparse_spic0_stage spic0_stage, size_t buffer_size_in_bytes,
                                 void* buffer, rocsparse_error* p_error) {
    return run_factor_stage(__func__, handle, spic0_descr, A, P, spic0_stage, buffer_size_in_bytes,
                            buffer, p_error);
}

rocsparse_status rocsparse_spildlt0_descr_create(rocsparse_handle handle,
                                                 rocsparse_spildlt0_descr* p_spildlt0_descr,
                                                 rocsparse_error* p_error) {
    return create_descr(__func__, handle, p_spildlt0_descr, p_error);
}

rocsparse_status rocsparse_spildlt0_descr_destroy(rocsparse_handle handle,
                                                  rocsparse_spildlt0_descr spildlt0_descr,
                                                  rocsparse_error* p_error) {
    return destroy_descr(__func__, handle, spildlt0_descr, p_error);
}

rocsparse_status rocsparse_spildlt0_set_input(rocsparse_handle handle,
                                              rocsparse_spildlt0_descr spildlt0_descr,
                                              rocsparse_spildlt0_input spildlt0_input,
                                              const void* input, size_t input_size_in_bytes,
                                              rocsparse_error* p_error) {
    return set_factor_input(__func__, handle, spildlt0_descr, spildlt0_input, input,
                            input_size_in_bytes, p_error);
}

rocsparse_status rocsparse_spildlt0_get_output(rocsparse_handle handle,
                                               rocsparse_spildlt0_descr spildlt0_descr,
                                               rocsparse_spildlt0_output spildlt0_output,
                                               void* output, size_t output_size_in_bytes,
                                               rocsparse_error* p_error) {
    return get_factor_output(__func__, handle, spildlt0_descr, spildlt0_output, output,
                             output_size_in_bytes, p_error);
}

rocsparse_status rocsparse_spildlt0_buffer_size(
    rocsparse_handle handle, rocsparse_spildlt0_descr spildlt0_descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spildlt0_stage spildlt0_stage,
    size_t* p_buffer_size_in_bytes, rocsparse_error* p_error) {
    return give_factor_size(__func__, handle, spildlt0_descr, A, P, spildlt0_stage,
                            p_buffer_size_in_bytes, p_error);
}

rocsparse_status rocsparse_spildlt0(rocsparse_handle handle,
                                    rocsparse_spildlt0_descr spildlt0_descr,
                                    rocsparse_const_spmat_descr A, rocsparse_spmat_descr P,
                                    rocsparse_spildlt0_stage spildlt0_stage,
                                    size_t buffer_size_in_bytes, void* buffer,
                                    rocsparse_error* p_error) {
    return run_factor_stage(__func__, handle, spildlt0_descr, A, P, spildlt0_stage,
                            buffer_size_in_bytes, buffer, p_error);
}
