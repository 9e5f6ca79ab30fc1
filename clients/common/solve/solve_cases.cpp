#include "common/solve/solve_cases.hpp"

#include <utility>

#include "reference/solves.hpp"

namespace rukh::client {
namespace {

constexpr auto kAuto = rocsparse_solve_policy_auto;

SolveOptions as_matrices(SolveOptions options) {
    const SolveCall call = options.call;
    const bool is_vector = has_one_column(call);
    const bool is_typed = is_typed_csr(call) || is_typed_bsr(call);
    for (DenseLayout* layout : {&options.b, &options.c}) {
        layout->type = options.a.type;
        if (is_vector || is_typed) {
            layout->order = rocsparse_order_column;
        }
    }
    if (is_typed) {
        options.a.format = is_typed_bsr(call) ? rocsparse_format_bsr : rocsparse_format_csr;
        options.a.offset_type = options.a.index_type = rocsparse_indextype_i32;
    }
    if (is_vector || (options.is_in_place && !is_typed)) {
        options.op_b = kUntransposed;
    }
    options.n = is_vector ? 1 : options.n;
    options.is_in_place = options.is_in_place || call == SolveCall::csrsm;
    return options;
}

/// The operation under which the solution is stored.
rocsparse_operation op_of_solution(const SolveOptions& options) {
    if (options.call == SolveCall::csrsm && options.op_b != kUntransposed) {
        return rocsparse_operation_transpose;
    }
    return options.call == SolveCall::bsrsm ? options.op_b : kUntransposed;
}

/// Each batch has the first one's pattern, and a larger diagonal than the batch before.
SparseOperand batches_of_one_pattern(const Matrix& matrix, SparseLayout layout, uint64_t seed) {
    const int batches = std::exchange(layout.batches, 1);
    SparseOperand a(matrix, layout, seed);
    if (batches == 1) {
        return a;
    }
    const int64_t stride = a.batch_stride * a.block_size();
    const Values first = a.host;
    a.host = Values(layout.type, (batches - 1) * stride + first.count(), kNan);
    a.entries.resize(batches, std::vector(a.entries[0]));
    for (int batch = 0; batch < batches; ++batch) {
        for (auto& [row, col, position] : a.entries[batch]) {
            const Number value = first.get(position) * (row == col ? 1.0 + batch : 1.0);
            position += batch * stride;
            a.host.set(position, value);
        }
    }
    a.layout.batches = batches;
    a.offsets_stride = 0;
    a.device = Buffer(a.host.bytes);
    return a;
}

/// Here the stride of the batches counts values, also in a blocked format.
SparseDescr describe_value_batches(const SparseOperand& a) {
    SparseDescr descr = a.describe();
    if (a.layout.blocked()) {
        check(rocsparse_csr_set_strided_batch(descr.get(), a.layout.batches, 0,
                                              a.batch_stride * a.block_size()));
    }
    return descr;
}

VectorDescr describe_vector_batches(const DenseOperand& vector) {
    VectorDescr descr = vector.describe_vector();
    check(
        rocsparse_dnvec_set_strided_batch(descr.get(), vector.layout.batches, vector.batch_stride));
    return descr;
}

template <class IsUnread>
void spoil(SparseOperand& matrix, IsUnread is_unread) {
    for (const auto& batch : matrix.entries) {
        for (const auto [row, col, position] : batch) {
            if (is_unread(row, col)) {
                matrix.host.set(position, kNan);
            }
        }
    }
    matrix.upload();
}

void spoil_batches(DenseOperand& dense) {
    for (int batch = 0; batch < dense.layout.batches; ++batch) {
        dense.fill(batch, kNan);
    }
}

rocsparse_datatype type_of_pivots(rocsparse_datatype type) {
    const bool is_double = type == rocsparse_datatype_f64_r || type == rocsparse_datatype_f64_c;
    return is_double ? rocsparse_datatype_f64_r : rocsparse_datatype_f32_r;
}

}  // namespace

SolveCase::SolveCase(rocsparse_handle handle, const Matrix& matrix, const SolveOptions& given)
    : StagedCase(handle),
      options(as_matrices(given)),
      a(batches_of_one_pattern(matrix, options.a, options.seed)),
      b(DenseOperand::before(options.op_b, a.rows, options.n, options.b, options.seed + 1)),
      c(DenseOperand::before(op_of_solution(options), options.is_in_place ? 0 : a.rows, options.n,
                             options.c, 0)),
      alpha(handle, options.scalar_type.value_or(options.a.type), options.alpha) {
    spoil(a, [&](int64_t row, int64_t col) {
        bool is_used = row == col;
        if (options.mode == SolveMode::triangle) {
            is_used = row == col ? options.diagonal == rocsparse_diag_type_non_unit
                                 : (col > row) == (options.fill == rocsparse_fill_mode_upper);
        }
        return !is_used || alpha.value() == 0.0;
    });
    spoil_batches(c);
    if (alpha.value() == 0.0) {
        spoil_batches(b);
    }
    recreate_descriptors();
}

void SolveCase::recreate_descriptors() {
    a.descr = describe_value_batches(a);
    set_attribute(a.descr.get(), rocsparse_spmat_fill_mode, options.fill);
    set_attribute(a.descr.get(), rocsparse_spmat_diag_type, options.diagonal);
    if (has_one_column(options.call)) {
        x_ = describe_vector_batches(b);
        y_ = describe_vector_batches(output());
    }
    descr = mat_descr_with(options.a.base);
    check(rocsparse_set_mat_fill_mode(descr.get(), options.fill));
    check(rocsparse_set_mat_diag_type(descr.get(), options.diagonal));
    info = make_mat_info();
    if (has_solver(options.call)) {
        solver = create_solver();
    }
}

/// The mode is set only if it is not the default.
SolverDescr SolveCase::create_solver() const {
    const bool is_vector = options.call == SolveCall::sptrsv;
    const auto either = [&](int of_sptrsv, int of_sptrsm) {
        return is_vector ? of_sptrsv : of_sptrsm;
    };
    std::vector<SolverInput> inputs{
        {either(rocsparse_sptrsv_input_alg, rocsparse_sptrsm_input_alg)},
        {either(rocsparse_sptrsv_input_analysis_policy, rocsparse_sptrsm_input_analysis_policy),
         policy},
        {either(rocsparse_sptrsv_input_compute_datatype, rocsparse_sptrsm_input_compute_datatype),
         options.a.type},
        {either(rocsparse_sptrsv_input_operation, rocsparse_sptrsm_input_operation_A),
         options.op_a},
        {either(rocsparse_sptrsv_input_scalar_datatype, rocsparse_sptrsm_input_scalar_datatype),
         options.scalar_type.value_or(options.a.type)}};
    if (!is_vector) {
        inputs.push_back({rocsparse_sptrsm_input_operation_X, options.op_b});
    }
    if (options.mode != SolveMode::triangle) {
        inputs.push_back(
            {either(rocsparse_sptrsv_input_solve_mode, rocsparse_sptrsm_input_solve_mode),
             rocsparse_solve_mode_diagonal});
    }
    if (options.mode == SolveMode::magnitudes) {
        inputs.push_back({either(rocsparse_sptrsv_input_diagonal_modifier,
                                 rocsparse_sptrsm_input_diagonal_modifier),
                          rocsparse_diagonal_modifier_absolute});
    }
    inputs.push_back({.selector = either(rocsparse_sptrsv_input_scalar_alpha,
                                         rocsparse_sptrsm_input_scalar_alpha),
                      .address = alpha.pointer()});
    return {handle, is_vector ? Solver::sptrsv : Solver::sptrsm, std::move(inputs)};
}

SolverOperands SolveCase::solver_operands() const {
    if (has_one_column(options.call)) {
        return {a.descr.get(), x_.get(), y_.get()};
    }
    return {a.descr.get(), b.descr.get(), output().descr.get()};
}

void SolveCase::restore() {
    b.upload();
    c.upload();
}

rocsparse_status SolveCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    const auto type = options.a.type;
    switch (options.call) {
    case SolveCall::spsv:
        return rocsparse_spsv(handle, options.op_a, alpha.pointer(), a.descr.get(), x_.get(),
                              y_.get(), type, rocsparse_spsv_alg_default,
                              rocsparse_spsv_stage(stage), size, scratch);
    case SolveCall::spsm:
        return rocsparse_spsm(handle, options.op_a, options.op_b, alpha.pointer(), a.descr.get(),
                              b.descr.get(), output().descr.get(), type, rocsparse_spsm_alg_default,
                              rocsparse_spsm_stage(stage), size, scratch);
    case SolveCall::csrsv:
        return call_csrsv(stage, size, scratch);
    case SolveCall::csrsm:
        return call_csrsm(stage, size, scratch);
    case SolveCall::bsrsv:
        return call_bsrsv(stage, size, scratch);
    case SolveCall::bsrsm:
        return call_bsrsm(stage, size, scratch);
    default:
        return solver->call(stage, solver_operands(), size, scratch);
    }
}

rocsparse_status SolveCase::call_csrsv(rukh_stage stage, size_t* size, void* scratch) const {
    const auto type = options.a.type;
    if (stage == rukh_stage_buffer_size) {
        return RUKH_TYPED(csrsv_buffer_size)(type, handle, options.op_a, a.rows, a.nnz, descr,
                                             a.device, a.major, a.minor, info, size);
    }
    if (stage == rukh_stage_preprocess) {
        return RUKH_TYPED(csrsv_analysis)(type, handle, options.op_a, a.rows, a.nnz, descr,
                                          a.device, a.major, a.minor, info, policy, kAuto, scratch);
    }
    return RUKH_TYPED(csrsv_solve)(type, handle, options.op_a, a.rows, a.nnz, alpha, descr,
                                   a.device, a.major, a.minor, info, b.first_element(),
                                   output().first_element(), kAuto, scratch);
}

rocsparse_status SolveCase::call_csrsm(rukh_stage stage, size_t* size, void* scratch) const {
    const auto run = [&](auto forms, auto... last) {
        return forms(options.a.type, handle, options.op_a, options.op_b, a.rows, options.n, a.nnz,
                     alpha, descr, a.device, a.major, a.minor, b.first_element(), b.ld, info,
                     last...);
    };
    if (stage == rukh_stage_buffer_size) {
        return run(RUKH_TYPED(csrsm_buffer_size), kAuto, size);
    }
    return stage == rukh_stage_preprocess ? run(RUKH_TYPED(csrsm_analysis), policy, kAuto, scratch)
                                          : run(RUKH_TYPED(csrsm_solve), kAuto, scratch);
}

rocsparse_status SolveCase::call_bsrsv(rukh_stage stage, size_t* size, void* scratch) const {
    const auto run = [&](auto forms, const auto&... rest) {
        return forms(options.a.type, handle, options.a.block_direction, options.op_a,
                     a.rows / a.block_dim, a.nnz, rest...);
    };
    if (stage == rukh_stage_buffer_size) {
        return run(RUKH_TYPED(bsrsv_buffer_size), descr, a.device, a.major, a.minor, a.block_dim,
                   info, size);
    }
    if (stage == rukh_stage_preprocess) {
        return run(RUKH_TYPED(bsrsv_analysis), descr, a.device, a.major, a.minor, a.block_dim, info,
                   policy, kAuto, scratch);
    }
    return run(RUKH_TYPED(bsrsv_solve), alpha, descr, a.device, a.major, a.minor, a.block_dim, info,
               b.first_element(), output().first_element(), kAuto, scratch);
}

rocsparse_status SolveCase::call_bsrsm(rukh_stage stage, size_t* size, void* scratch) const {
    const auto run = [&](auto forms, const auto&... rest) {
        return forms(options.a.type, handle, options.a.block_direction, options.op_a, options.op_b,
                     a.rows / a.block_dim, options.n, a.nnz, rest...);
    };
    if (stage == rukh_stage_buffer_size) {
        return run(RUKH_TYPED(bsrsm_buffer_size), descr, a.device, a.major, a.minor, a.block_dim,
                   info, size);
    }
    if (stage == rukh_stage_preprocess) {
        return run(RUKH_TYPED(bsrsm_analysis), descr, a.device, a.major, a.minor, a.block_dim, info,
                   policy, kAuto, scratch);
    }
    return run(RUKH_TYPED(bsrsm_solve), alpha, descr, a.device, a.major, a.minor, a.block_dim, info,
               b.first_element(), b.ld, output().first_element(), output().ld, kAuto, scratch);
}

Error SolveCase::compare() const {
    const DenseOperand& out = output();
    const Values actual = out.download();
    Verdict verdict("the solution", out.host, out.device);
    for (int batch = 0; batch < out.layout.batches; ++batch) {
        expect_batch(batch, actual, verdict);
    }
    return verdict.error();
}

void SolveCase::expect_batch(int batch, const Values& actual, Verdict& verdict) const {
    constexpr auto kConjugating = rocsparse_operation_conjugate_transpose;
    const rocsparse_operation op_x = op_of_solution(options);
    const auto position = [&](int64_t row, int64_t col) {
        return op_x != kUntransposed ? output().position(batch, col, row)
                                     : output().position(batch, row, col);
    };
    reference::Dense x{a.rows, options.n, {}};
    for (int64_t i = 0; i < x.rows * x.cols; ++i) {
        x.by_rows.push_back(actual.get(position(i / x.cols, i % x.cols)));
    }
    // What is stored of a conjugated solution solves the conjugate of the whole system.
    const bool conjugates = op_x == kConjugating;
    const Number factor = conjugates ? std::conj(alpha.value()) : alpha.value();
    const reference::Dense given = b.to_reference(batch, options.op_b != kUntransposed,
                                                  options.op_b == kConjugating && !conjugates);
    auto rows = reference::rows_of(a.entries[batch % a.layout.batches], a.host,
                                   rocsparse_matrix_type_general, options.op_a, a.rows);
    const reference::TriangleKind kind{
        (options.fill == rocsparse_fill_mode_upper) == (options.op_a == kUntransposed),
        options.diagonal == rocsparse_diag_type_unit};
    for (int64_t row = 0; row < x.rows; ++row) {
        for (reference::Term& term : rows[row]) {
            term.value = conjugates ? std::conj(term.value) : term.value;
        }
        for (int64_t col = 0; col < x.cols; ++col) {
            const Number right = given.by_rows[row * x.cols + col];
            verdict.expect(
                position(row, col),
                options.mode == SolveMode::triangle
                    ? reference::solved(rows[row], kind, factor, right, x, row, col)
                    : reference::divided(rows[row], options.mode == SolveMode::magnitudes, factor,
                                         right, row));
        }
    }
}

FactorCase::FactorCase(rocsparse_handle handle, const Matrix& matrix, Factorisation kind,
                       const SparseLayout& layout, FactorCall routine)
    : StagedCase(handle),
      kind(kind),
      routine(routine),
      a(batches_of_one_pattern(matrix, layout, 1)),
      pivots(type_of_pivots(layout.type),
             kind == Factorisation::ldl ? a.rows * layout.batches : 0) {
    spoil(a, [&](int64_t row, int64_t col) { return kind != Factorisation::ilu && col > row; });
    recreate_descriptors();
}

void FactorCase::recreate_descriptors() {
    descr = mat_descr_with(a.layout.base);
    info = make_mat_info();
    if (routine == FactorCall::generic) {
        a.descr = describe_value_batches(a);
        solver = create_solver();
    }
}

/// The three solvers give the same numbers to the inputs that they have in common.
SolverDescr FactorCase::create_solver() const {
    std::vector<SolverInput> inputs{{rocsparse_spilu0_input_alg, rocsparse_spilu0_alg_default},
                                    {rocsparse_spilu0_input_analysis_policy, policy},
                                    {rocsparse_spilu0_input_compute_datatype, a.layout.type}};
    if (pivots.data() != nullptr) {
        inputs.push_back({.selector = rocsparse_spildlt0_input_diag, .address = pivots.data()});
    }
    const Solver symmetric = kind == Factorisation::ic ? Solver::spic0 : Solver::spildlt0;
    return {handle, kind == Factorisation::ilu ? Solver::spilu0 : symmetric, std::move(inputs)};
}

void FactorCase::restore() {
    a.upload();
    pivots.upload();
}

rocsparse_status FactorCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    if (solver) {
        return solver->call(stage, solver_operands(), size, scratch);
    }
    const auto run = [&](auto csr_ilu, auto csr_ic, auto bsr_ilu, auto bsr_ic, auto... last) {
        const auto on_csr = [&](auto forms) {
            return forms(a.layout.type, handle, a.rows, a.nnz, descr, a.device, a.major, a.minor,
                         info, last...);
        };
        const auto on_bsr = [&](auto forms) {
            return forms(a.layout.type, handle, a.layout.block_direction, a.rows / a.block_dim,
                         a.nnz, descr, a.device, a.major, a.minor, a.block_dim, info, last...);
        };
        if (a.layout.blocked()) {
            return kind == Factorisation::ilu ? on_bsr(bsr_ilu) : on_bsr(bsr_ic);
        }
        return kind == Factorisation::ilu ? on_csr(csr_ilu) : on_csr(csr_ic);
    };
    if (stage == rukh_stage_buffer_size) {
        return run(RUKH_TYPED(csrilu0_buffer_size), RUKH_TYPED(csric0_buffer_size),
                   RUKH_TYPED(bsrilu0_buffer_size), RUKH_TYPED(bsric0_buffer_size), size);
    }
    if (stage == rukh_stage_preprocess) {
        return run(RUKH_TYPED(csrilu0_analysis), RUKH_TYPED(csric0_analysis),
                   RUKH_TYPED(bsrilu0_analysis), RUKH_TYPED(bsric0_analysis), policy, kAuto,
                   scratch);
    }
    return run(RUKH_TYPED(csrilu0), RUKH_TYPED(csric0), RUKH_TYPED(bsrilu0), RUKH_TYPED(bsric0),
               kAuto, scratch);
}

Error FactorCase::compare() const {
    const Values actual = a.download();
    Verdict verdict("the factor", a.host, a.device);
    std::vector<Number> diagonal(pivots.host.count());
    for (int batch = 0; batch < a.layout.batches; ++batch) {
        const auto factors = reference::rows_of(
            a.entries[batch], actual, rocsparse_matrix_type_general, kUntransposed, a.rows);
        for (const auto [row, col, position] : a.entries[batch]) {
            const Number old = a.host.get(position);
            if (kind == Factorisation::ilu) {
                verdict.expect(position, reference::lu_entry(factors, row, col, old));
            } else if (kind == Factorisation::ldl && col <= row) {
                verdict.expect(position, reference::ldl_entry(factors, row, col, old));
                if (col == row) {
                    diagonal[batch * a.rows + row] = actual.get(position);
                }
            } else if (col < row) {
                verdict.expect(position, reference::cholesky_entry(factors, row, col, old));
            } else if (col == row) {
                const Number root = actual.get(position);
                const auto square = reference::cholesky_entry(factors, row, col, old);
                const bool is_right = root.real() > 0 && square.allows(root * root, a.layout.type);
                verdict.expect(position, is_right ? root : std::sqrt(square.value()));
            }
        }
    }
    return earliest_error({verdict.error(), pivots.find_error("D", diagonal)});
}

}  // namespace rukh::client
