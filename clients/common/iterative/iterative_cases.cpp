#include "common/iterative/iterative_cases.hpp"

#include <algorithm>
#include <numeric>

#include "reference/iterative.hpp"

namespace rukh::client {
namespace {

rocsparse_datatype type_of_norms(rocsparse_datatype type) {
    const bool is_single = type == rocsparse_datatype_f32_r || type == rocsparse_datatype_f32_c;
    return is_single ? rocsparse_datatype_f32_r : rocsparse_datatype_f64_r;
}

reference::Iterate iterate_of(const Values& values) {
    reference::Iterate iterate(values.count());
    for (int64_t i = 0; i < values.count(); ++i) {
        iterate[i].value = values.get(i);
    }
    return iterate;
}

Error error_in_iterate(const std::string& name, const Values& before, const Buffer& device,
                       const reference::Iterate& wanted) {
    Verdict verdict(name, before, device);
    for (size_t i = 0; i < wanted.size(); ++i) {
        verdict.expect(i, wanted[i].expected());
    }
    return verdict.error();
}

/// Gives the norms of the `count` sweeps that count.
template <class Sweep>
std::vector<reference::SweepNorms> run_sweeps(const Sweeps& sweeps, int count, Sweep sweep) {
    std::vector<reference::SweepNorms> norms;
    for (int i = 0; i < count; ++i) {
        for (int free = 0; free < sweeps.free.value_or(0); ++free) {
            sweep();
        }
        norms.push_back(sweep());
    }
    return norms;
}

/// The first sweep that meets the tolerance is the last. Only a residual that lies within its error
/// of the tolerance may fall on either side.
Error error_in_count(const Sweeps& sweeps, const std::vector<reference::SweepNorms>& norms,
                     rocsparse_datatype type) {
    const int64_t count = std::ssize(norms);
    if (count == sweeps.limit && !sweeps.tolerance) {
        return std::nullopt;
    }
    if (count > sweeps.limit || !sweeps.tolerance || (count == 0 && sweeps.limit > 0)) {
        return "there were " + std::to_string(count) + " sweeps";
    }
    for (int64_t i = 0; i < count; ++i) {
        const reference::Approximate& residual = norms[i].residual;
        const bool is_clear = !residual.expected().allows(*sweeps.tolerance, type_of_norms(type));
        const bool converged = residual.value.real() <= *sweeps.tolerance;
        if (is_clear && i + 1 < sweeps.limit && converged != (i + 1 == count)) {
            return "sweep " + std::to_string(i) + (converged ? " was not" : " was") + " the last";
        }
    }
    return std::nullopt;
}

/// The history is NaN wherever nothing is wanted.
Error error_in_history(const Values& history,
                       const std::vector<std::optional<reference::Approximate>>& wanted) {
    for (int64_t i = 0; i < history.count(); ++i) {
        const Number item = history.get(i);
        const bool is_wanted = i < std::ssize(wanted) && wanted[i];
        if (is_wanted ? !wanted[i]->expected().allows(item, history.type)
                      : !std::isnan(item.real())) {
            return "the history at position " + std::to_string(i) + " is " +
                   std::to_string(item.real());
        }
    }
    return std::nullopt;
}

}  // namespace

JacobiCase::JacobiCase(rocsparse_handle handle, const Matrix& matrix, const JacobiOptions& options)
    : StagedCase(handle),
      options(options),
      a(matrix, options.a, 1),
      x(a.rows, 1, {options.a.type, rocsparse_order_column}, 2),
      y(a.rows, 1, x.layout, 3),
      alpha(handle, options.a.type, options.alpha),
      history(type_of_norms(options.a.type), options.has_history ? options.sweeps.limit : 0, kNan),
      tolerance_(history.type, 1, options.sweeps.tolerance.value_or(0)) {
    for (const auto [row, col, position] : a.entries[0]) {
        const bool is_used = row == col
                                 ? options.diagonal == rocsparse_diag_type_non_unit
                                 : (col > row) == (options.fill == rocsparse_fill_mode_upper);
        if (!is_used) {
            a.host.set(position, kNan);
        }
    }
    a.upload();
    if (alpha.value() == 0.0) {
        x.fill(0, kNan);
    }
    recreate_descriptors();
}

void JacobiCase::recreate_descriptors() {
    a.descr = a.describe();
    set_attribute(a.descr.get(), rocsparse_spmat_fill_mode, options.fill);
    set_attribute(a.descr.get(), rocsparse_spmat_diag_type, options.diagonal);
    x_descr_ = x.describe_vector();
    y_descr_ = y.describe_vector();
    descr = mat_descr_with(options.a.base);
    check(rocsparse_set_mat_fill_mode(descr.get(), options.fill));
    check(rocsparse_set_mat_diag_type(descr.get(), options.diagonal));
    info = make_mat_info();
}

void JacobiCase::restore() {
    y.upload();
}

rocsparse_status JacobiCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    const auto type = options.a.type;
    const void* tolerance = options.sweeps.tolerance ? tolerance_.bytes.data() : nullptr;
    void* norms = options.has_history ? history.bytes.data() : nullptr;
    count = options.sweeps.limit;
    if (options.is_generic) {
        return rocsparse_spitsv(handle, &count, tolerance, norms, options.op, alpha.pointer(),
                                a.descr.get(), x_descr_.get(), y_descr_.get(), type,
                                rocsparse_spitsv_alg_default, rocsparse_spitsv_stage(stage), size,
                                scratch);
    }
    const auto prepare = [&](auto forms, auto... last) {
        return forms(type, handle, options.op, a.rows, a.nnz, descr, a.device, a.major, a.minor,
                     info, last...);
    };
    const auto solve = [&](auto forms, auto... free) {
        return forms(type, handle, &count, free..., tolerance, norms, options.op, a.rows, a.nnz,
                     alpha, descr, a.device, a.major, a.minor, info, x.first_element(),
                     y.first_element(), rocsparse_solve_policy_auto, scratch);
    };
    if (stage == rukh_stage_buffer_size) {
        return prepare(RUKH_TYPED(csritsv_buffer_size), size);
    }
    if (stage == rukh_stage_preprocess) {
        return prepare(RUKH_TYPED(csritsv_analysis), rocsparse_analysis_policy_force,
                       rocsparse_solve_policy_auto, scratch);
    }
    return options.sweeps.free ? solve(RUKH_TYPED(csritsv_solve_ex), *options.sweeps.free)
                               : solve(RUKH_TYPED(csritsv_solve));
}

Error JacobiCase::compare() const {
    const auto rows =
        reference::rows_of(a.entries[0], a.host, rocsparse_matrix_type_general, options.op, a.rows);
    const reference::TriangleKind kind{
        (options.fill == rocsparse_fill_mode_upper) == (options.op == kUntransposed),
        options.diagonal == rocsparse_diag_type_unit};
    const reference::Dense given = x.to_reference(0, false, false);
    reference::Iterate iterate = iterate_of(y.host);
    const auto norms = run_sweeps(options.sweeps, count, [&] {
        return reference::jacobi_sweep(rows, kind, alpha.value(), given.by_rows, iterate);
    });
    std::vector<std::optional<reference::Approximate>> residuals(count);
    std::ranges::transform(norms, residuals.begin(), &reference::SweepNorms::residual);
    return earliest_error({error_in_count(options.sweeps, norms, options.a.type),
                           error_in_iterate("y", y.host, y.device, iterate),
                           error_in_history(history, residuals)});
}

IterativeLuCase::IterativeLuCase(rocsparse_handle handle, const Matrix& matrix,
                                 const IterativeLuOptions& options)
    : StagedCase(handle),
      options(options),
      a(matrix, options.a, 1),
      factors(options.a.type, a.nnz) {
    factors.host = options.starts_from_zeros ? Values(options.a.type, a.nnz, 0) : a.host;
    factors.upload();
}

void IterativeLuCase::restore() {
    factors.upload();
}

rocsparse_status IterativeLuCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    const auto type = options.a.type;
    const Sweeps& sweeps = options.sweeps;
    const int bits =
        options.bits | (sweeps.tolerance ? rocsparse_itilu0_option_stopping_criteria : 0);
    const auto prepare = [&](auto function, auto... last) {
        return call_with(function, handle, options.alg, bits, sweeps.limit, a.rows, a.nnz, a.major,
                         a.minor, options.a.base, type, last...);
    };
    const auto compute = [&](auto forms, auto... free) {
        return forms(type, handle, options.alg, bits, &count, free..., sweeps.tolerance.value_or(0),
                     a.rows, a.nnz, a.major, a.minor, a.device, factors, options.a.base, given_size,
                     scratch);
    };
    if (stage == rukh_stage_buffer_size) {
        const rocsparse_status status = prepare(rocsparse_csritilu0_buffer_size, &given_size);
        *size = given_size;
        return status;
    }
    if (stage == rukh_stage_preprocess) {
        return prepare(rocsparse_csritilu0_preprocess, given_size, scratch);
    }
    count = sweeps.limit;
    latest_scratch_ = scratch;
    return sweeps.free ? compute(RUKH_TYPED(csritilu0_compute_ex), *sweeps.free)
                       : compute(RUKH_TYPED(csritilu0_compute));
}

rocsparse_status IterativeLuCase::read_history(rocsparse_int* sweeps, Values& history) const {
    history = Values(type_of_norms(options.a.type), 2 * options.sweeps.limit + 1, kNan);
    return RUKH_TYPED(csritilu0_history)(options.a.type, handle, options.alg, sweeps, history.bytes,
                                         given_size, latest_scratch_);
}

Error IterativeLuCase::compare() const {
    const auto rows = reference::rows_of(a.entries[0], a.host, rocsparse_matrix_type_general,
                                         kUntransposed, a.rows);
    reference::Iterate iterate = iterate_of(factors.host);
    const auto norms =
        run_sweeps(options.sweeps, count, [&] { return reference::lu_sweep(rows, iterate); });
    Error error = earliest_error({error_in_count(options.sweeps, norms, options.a.type),
                                  error_in_iterate("ilu0", factors.host, factors.device, iterate)});
    if (error || (options.bits & rocsparse_itilu0_option_convergence_history) == 0) {
        return error;
    }
    rocsparse_int recorded = -1;
    Values history(options.a.type, 0, 0);
    check(read_history(&recorded, history));
    if (recorded != count) {
        return "the history has " + std::to_string(recorded) + " sweeps";
    }
    std::vector<std::optional<reference::Approximate>> wanted(2 * norms.size());
    for (int i = 0; i < count; ++i) {
        if ((options.bits & rocsparse_itilu0_option_compute_nrm_correction) != 0) {
            wanted[i] = norms[i].correction;
        }
        if ((options.bits & rocsparse_itilu0_option_compute_nrm_residual) != 0) {
            wanted[count + i] = norms[i].residual;
        }
    }
    return error_in_history(history, wanted);
}

ColourCase::ColourCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
                       bool reorders)
    : StagedCase(handle),
      a(matrix, layout, 1),
      colours(rocsparse_datatype_i32_r, a.rows),
      order(rocsparse_datatype_i32_r, reorders ? a.rows : 0),
      fraction(type_of_norms(layout.type), 1, 1) {
    a.fill(kNan);
    recreate_descriptors();
}

void ColourCase::recreate_descriptors() {
    descr = mat_descr_with(a.layout.base);
    info = make_mat_info();
}

void ColourCase::restore() {
    colours.upload();
    order.upload();
}

rocsparse_status ColourCase::call(rukh_stage stage, size_t* size, void* /*scratch*/) const {
    if (stage == rukh_stage_buffer_size) {
        *size = 0;
    }
    if (stage != rukh_stage_compute) {
        return rocsparse_status_success;
    }
    return RUKH_TYPED(csrcolor)(a.layout.type, handle, a.rows, a.nnz, descr, a.device, a.major,
                                a.minor, fraction.bytes, &count, colours, order, info);
}

Error ColourCase::compare() const {
    if (a.nnz == 0) {
        const bool is_untouched = count == -1 && colours.download().bytes == colours.host.bytes &&
                                  order.download().bytes == order.host.bytes;
        return is_untouched ? Error() : "a matrix without entries was coloured";
    }
    const std::vector<int64_t> wanted = reference::greedy_colours(a.entries[0], a.rows);
    if (count != std::ranges::max(wanted) + 1) {
        return "there are " + std::to_string(count) + " colours";
    }
    std::vector<int64_t> rows(order.host.count());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::sort(rows, {}, [&](int64_t row) { return std::pair(wanted[row], row); });
    return earliest_error(
        {colours.find_error("coloring", wanted), order.find_error("reordering", rows)});
}

}  // namespace rukh::client
