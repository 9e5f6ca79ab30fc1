#include "common/solve/solve_cases.hpp"

#include "reference/solves.hpp"

namespace rukh::client {
namespace {

constexpr auto kAuto = rocsparse_solve_policy_auto;

SolveOptions as_matrices(SolveOptions options) {
    const bool is_vector = options.call == SolveCall::spsv || options.call == SolveCall::csrsv;
    for (DenseLayout* layout : {&options.b, &options.c}) {
        layout->type = options.a.type;
        if (is_vector || options.call == SolveCall::csrsm) {
            layout->order = rocsparse_order_column;
        }
    }
    if (is_vector || (options.is_in_place && options.call == SolveCall::spsm)) {
        options.op_b = kUntransposed;
    }
    options.n = is_vector ? 1 : options.n;
    options.is_in_place = options.is_in_place || options.call == SolveCall::csrsm;
    return options;
}

template <class IsUnread>
void spoil(SparseOperand& matrix, IsUnread is_unread) {
    for (const auto [row, col, position] : matrix.entries[0]) {
        if (is_unread(row, col)) {
            matrix.host.set(position, kNan);
        }
    }
    matrix.upload();
}

}  // namespace

Matrix with_dominant_diagonal(const Matrix& matrix) {
    Matrix square;
    square.rows = square.cols = std::min(matrix.rows, matrix.cols);
    for (int64_t row = 0; row < square.rows; ++row) {
        bool has_diagonal = false;
        const auto add = [&](int64_t col, Number value) {
            square.columns.push_back(col);
            square.values.push_back(col == row ? 1 + static_cast<double>(row % 7) / 7 : value);
            has_diagonal = has_diagonal || col == row;
        };
        for (int64_t e = matrix.offsets[row]; e < matrix.offsets[row + 1]; ++e) {
            if (matrix.columns[e] > row && !has_diagonal) {
                add(row, 0);
            }
            if (matrix.columns[e] < square.cols) {
                add(matrix.columns[e], matrix.values[e]);
            }
        }
        if (!has_diagonal) {
            add(row, 0);
        }
        square.offsets.push_back(square.nnz());
    }
    std::vector<double> sums(square.rows);
    const auto for_each_beside = [&](auto visit) {
        for (int64_t row = 0; row < square.rows; ++row) {
            for (int64_t e = square.offsets[row]; e < square.offsets[row + 1]; ++e) {
                if (square.columns[e] != row) {
                    visit(sums[row], sums[square.columns[e]], square.values[e]);
                }
            }
        }
    };
    for_each_beside([](double& of_row, double& of_col, Number value) {
        of_row += std::abs(value);
        of_col += std::abs(value);
    });
    for_each_beside([](double of_row, double of_col, Number& value) {
        value = value != 0.0 ? value / (1.25 * std::max(of_row, of_col)) : 0;
    });
    return square;
}

SolveCase::SolveCase(rocsparse_handle handle, const Matrix& matrix, const SolveOptions& given)
    : StagedCase(handle),
      options(as_matrices(given)),
      a(matrix, options.a, options.seed),
      b(DenseOperand::before(options.op_b, a.rows, options.n, options.b, options.seed + 1)),
      c(options.is_in_place ? 0 : a.rows, options.n, options.c, 0),
      alpha(handle, options.a.type, options.alpha) {
    spoil(a, [&](int64_t row, int64_t col) {
        const bool is_used = row == col
                                 ? options.diagonal == rocsparse_diag_type_non_unit
                                 : (col > row) == (options.fill == rocsparse_fill_mode_upper);
        return !is_used || alpha.value() == 0.0;
    });
    c.fill(0, kNan);
    if (alpha.value() == 0.0) {
        b.fill(0, kNan);
    }
    recreate_descriptors();
}

void SolveCase::recreate_descriptors() {
    a.descr = a.describe();
    set_attribute(a.descr.get(), rocsparse_spmat_fill_mode, options.fill);
    set_attribute(a.descr.get(), rocsparse_spmat_diag_type, options.diagonal);
    if (options.call == SolveCall::spsv) {
        x_ = b.describe_vector();
        y_ = output().describe_vector();
    }
    descr = mat_descr_with(options.a.base);
    check(rocsparse_set_mat_fill_mode(descr.get(), options.fill));
    check(rocsparse_set_mat_diag_type(descr.get(), options.diagonal));
    info = make_mat_info();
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
    default:
        return call_csrsm(stage, size, scratch);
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

Error SolveCase::compare() const {
    const DenseOperand& out = output();
    const bool transposes_b = options.op_b != kUntransposed;
    const auto position = [&](int64_t row, int64_t col) {
        return options.is_in_place && transposes_b ? out.position(0, col, row)
                                                   : out.position(0, row, col);
    };
    const Values actual = out.download();
    reference::Dense x{a.rows, options.n, {}};
    for (int64_t i = 0; i < x.rows * x.cols; ++i) {
        x.by_rows.push_back(actual.get(position(i / x.cols, i % x.cols)));
    }
    const reference::Dense given =
        b.to_reference(0, transposes_b, options.op_b == rocsparse_operation_conjugate_transpose);
    const auto rows = reference::rows_of(a.entries[0], a.host, rocsparse_matrix_type_general,
                                         options.op_a, a.rows);
    const reference::TriangleKind kind{
        (options.fill == rocsparse_fill_mode_upper) == (options.op_a == kUntransposed),
        options.diagonal == rocsparse_diag_type_unit};
    Verdict verdict("the solution", out.host, out.device);
    for (int64_t i = 0; i < x.rows * x.cols; ++i) {
        const int64_t row = i / x.cols;
        const int64_t col = i % x.cols;
        verdict.expect(position(row, col), reference::solved(rows[row], kind, alpha.value(),
                                                             given.by_rows[i], x, row, col));
    }
    return verdict.error();
}

FactorCase::FactorCase(rocsparse_handle handle, const Matrix& matrix, Factorisation kind,
                       const SparseLayout& layout)
    : StagedCase(handle), kind(kind), a(matrix, layout, 1) {
    spoil(a, [&](int64_t row, int64_t col) { return kind == Factorisation::ic && col > row; });
    recreate_descriptors();
}

void FactorCase::recreate_descriptors() {
    descr = mat_descr_with(a.layout.base);
    info = make_mat_info();
}

void FactorCase::restore() {
    a.upload();
}

rocsparse_status FactorCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    const auto run = [&](auto ilu, auto ic, auto... last) {
        const auto call = [&](auto forms) {
            return forms(a.layout.type, handle, a.rows, a.nnz, descr, a.device, a.major, a.minor,
                         info, last...);
        };
        return kind == Factorisation::ilu ? call(ilu) : call(ic);
    };
    if (stage == rukh_stage_buffer_size) {
        return run(RUKH_TYPED(csrilu0_buffer_size), RUKH_TYPED(csric0_buffer_size), size);
    }
    if (stage == rukh_stage_preprocess) {
        return run(RUKH_TYPED(csrilu0_analysis), RUKH_TYPED(csric0_analysis), policy, kAuto,
                   scratch);
    }
    return run(RUKH_TYPED(csrilu0), RUKH_TYPED(csric0), kAuto, scratch);
}

Error FactorCase::compare() const {
    const Values actual = a.download();
    const auto factors = reference::rows_of(a.entries[0], actual, rocsparse_matrix_type_general,
                                            kUntransposed, a.rows);
    Verdict verdict("the factor", a.host, a.device);
    for (const auto [row, col, position] : a.entries[0]) {
        const Number old = a.host.get(position);
        if (kind == Factorisation::ilu) {
            verdict.expect(position, reference::lu_entry(factors, row, col, old));
        } else if (col < row) {
            verdict.expect(position, reference::cholesky_entry(factors, row, col, old));
        } else if (col == row) {
            const Number root = actual.get(position);
            const auto square = reference::cholesky_entry(factors, row, col, old);
            const bool is_right = root.real() > 0 && square.allows(root * root, a.layout.type);
            verdict.expect(position, is_right ? root : std::sqrt(square.value()));
        }
    }
    return verdict.error();
}

}  // namespace rukh::client
