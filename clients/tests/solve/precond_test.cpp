// The incomplete factorisations, and a solver that uses one.
#include <filesystem>
#include <map>
#include <numeric>

#include "matrices/generators.hpp"
#include "matrices/matrix_file.hpp"
#include "tests/solve/solve_support.hpp"

namespace rukh::client {
namespace {

const std::vector kKinds{Factorisation::ilu, Factorisation::ic};

Pivot zero_pivot(const FactorCase& problem) {
    const bool is_lu = problem.kind == Factorisation::ilu;
    return pivot_of(is_lu ? rocsparse_csrilu0_zero_pivot : rocsparse_csric0_zero_pivot,
                    problem.handle, problem.info);
}

Pivot singular_pivot(const FactorCase& problem) {
    const bool is_lu = problem.kind == Factorisation::ilu;
    return pivot_of(is_lu ? rocsparse_csrilu0_singular_pivot : rocsparse_csric0_singular_pivot,
                    problem.handle, problem.info);
}

using Precond = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, Precond, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Precond, MatchesTheReferenceOnRandomProblems) {
    for (int round = 0; round < share_of(160); ++round) {
        Random random(first_seed() + round);
        randomise(handle, random);
        const int64_t rows = random.between(0, 80);
        const Matrix matrix = random.one_in(2)
                                  ? random_matrix(rows, rows, random.between(0, rows * rows), round)
                                  : power_law_graph(rows + 1, 4, round);
        FactorCase problem(handle, with_dominant_diagonal(matrix), kKinds[round % 2],
                           {.type = random.pick(kTypedTypes),
                            .base = random.pick<rocsparse_index_base>({kBase0, kBase1})});
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
        ASSERT_EQ(singular_pivot(problem), kNoPivot);
    }
}

// On a GPU, the hubs fit in neither shared memory nor one pass of a warp.
TEST_P(Precond, TakesHubsAboveAndBelowEachOther) {
    constexpr int64_t kRows = 400;
    const std::vector<int64_t> hubs{0, 150, 300, kRows - 1};
    std::vector<std::vector<int64_t>> columns(kRows, hubs);
    for (const int64_t hub : hubs) {
        columns[hub].resize(kRows);
        std::iota(columns[hub].begin(), columns[hub].end(), 0);
    }
    for (const Factorisation kind : kKinds) {
        FactorCase problem(handle, with_dominant_diagonal(matrix_of(kRows, columns)), kind,
                           {.type = kC64});
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
    }
}

TEST(Factorisations, HaveTheSameBitsAtAnyThreadCount) {
    const Handle handle;
    const int side = handle.backend() == rukh_backend_simt ? 7 : 20;
    for (const Matrix& matrix :
         {power_law_graph(30 * side * side, 4, 1), laplacian_3d(side, side, 8)}) {
        for (const Factorisation kind : kKinds) {
            FactorCase problem(handle, with_dominant_diagonal(matrix), kind, {});
            check(rukh_set_threads(handle, 3));
            ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
            const Bytes first = problem.a.download().bytes;
            check(rukh_set_threads(handle, 1));
            run_stages(problem);
            EXPECT_TRUE(problem.a.download().bytes == first);
        }
    }
}

// hipSPARSE's tests allow 4 units in the last place against this order.
TEST(Factorisations, IluHasTheBitsOfFusedEliminationRowByRow) {
    const Matrix matrix = with_dominant_diagonal(random_matrix(60, 60, 1500, 4));
    std::vector<std::map<int64_t, double>> rows(matrix.rows);
    Numbers wanted;
    for (int64_t i = 0; i < matrix.rows; ++i) {
        for (int64_t e = matrix.offsets[i]; e < matrix.offsets[i + 1]; ++e) {
            rows[i][matrix.columns[e]] = matrix.values[e].real();
        }
        for (auto& [k, factor] : rows[i]) {
            if (k < i) {
                factor /= rows[k][k];
                for (const auto& [j, upper] : rows[k]) {
                    if (j > k && rows[i].contains(j)) {
                        rows[i][j] = std::fma(-factor, upper, rows[i][j]);
                    }
                }
            }
            wanted.emplace_back(factor);
        }
    }
    const Handle handle;
    FactorCase problem(handle, matrix, Factorisation::ilu, {.type = kF64});
    EXPECT_EQ(factors_of(problem), wanted);
}

TEST(Factorisations, CholeskyOfAFullHermitianMatrixIsExact) {
    // L is {{2}, {1 + i, 1}, {2i, 1 - i, 3}}.
    const Matrix matrix =
        matrix_from({{4, kAbsent, kAbsent}, {{2, 2}, 3, kAbsent}, {{0, 4}, {3, 1}, 15}});
    const Handle handle;
    FactorCase problem(handle, matrix, Factorisation::ic, {.type = kC64});
    EXPECT_EQ(factors_of(problem), (Numbers{2, {1, 1}, 1, {0, 2}, {1, -1}, 3}));
}

TEST(Factorisations, AZeroPivotIsReportedAndStopsTheRowsThatMeetIt) {
    const Handle handle;
    const Matrix matrix = matrix_from({{4, 2, kAbsent}, {2, 1, kAbsent}, {2, 5, 10}});
    FactorCase lu(handle, matrix, Factorisation::ilu, {.base = kBase1});
    EXPECT_EQ(zero_pivot(lu), kNoPivot);
    EXPECT_EQ(factors_of(lu), (Numbers{4, 2, 0.5, 0, 0.5, 4, 10}));
    FactorCase cholesky(handle, matrix, Factorisation::ic, {.base = kBase1});
    const Numbers l = factors_of(cholesky);
    EXPECT_EQ(Numbers(l.begin() + 2, l.end()), (Numbers{1, 0, 1, 5, 3}));
    for (const FactorCase* problem : {&lu, &cholesky}) {
        EXPECT_EQ(zero_pivot(*problem), Pivot(kZeroPivot, 2));
        EXPECT_EQ(singular_pivot(*problem), Pivot(kSuccess, 2));
    }
}

TEST(Factorisations, AnalysisFindsAMissingDiagonalWhateverTheDescriptorSays) {
    const Handle handle;
    for (const Factorisation kind : kKinds) {
        FactorCase problem(handle, matrix_from({{1, kAbsent}, {1, kAbsent}}), kind, {});
        check(rocsparse_set_mat_fill_mode(problem.descr.get(), kUpper));
        check(rocsparse_set_mat_diag_type(problem.descr.get(), kUnit));
        problem.allocate_buffer();
        problem.preprocess();
        EXPECT_EQ(zero_pivot(problem), Pivot(kZeroPivot, 1));
        problem.compute();
        EXPECT_EQ(zero_pivot(problem), Pivot(kZeroPivot, 1));
    }
}

TEST(Factorisations, AMatrixWithoutEntriesNeedsNoArrays) {
    const Handle handle;
    for (const Factorisation kind : kKinds) {
        FactorCase problem(handle, matrix_of(3, {{}, {}, {}}), kind, {});
        problem.allocate_buffer();
        problem.preprocess();
        const auto compute = kind == Factorisation::ilu ? rocsparse_scsrilu0 : rocsparse_scsric0;
        check(compute(handle, 3, 0, problem.descr.get(), nullptr, nullptr, nullptr,
                      problem.info.get(), rocsparse_solve_policy_auto, problem.buffer.data()));
        EXPECT_EQ(zero_pivot(problem), Pivot(kZeroPivot, 0));
    }
}

TEST(Factorisations, TheToleranceMakesSmallPivotsSingular) {
    const Handle handle;
    for (const Factorisation kind : kKinds) {
        const bool is_lu = kind == Factorisation::ilu;
        const auto set = is_lu ? rocsparse_csrilu0_set_tolerance : rocsparse_csric0_set_tolerance;
        const auto get = is_lu ? rocsparse_csrilu0_get_tolerance : rocsparse_csric0_get_tolerance;
        // The last pivot is 0.25 in U, and 0.5 in L.
        FactorCase problem(handle, matrix_from({{1, 1}, {1, 1.25}}), kind, {});
        const double pivot = is_lu ? 0.25 : 0.5;
        for (const double tolerance : {0.0, pivot, 0.99 * pivot}) {
            check(set(handle, problem.info.get(), tolerance));
            EXPECT_TRUE(refused(set(handle, problem.info.get(), -1), kInvalidValue, "-1"));
            double kept = -1;
            check(get(handle, problem.info.get(), &kept));
            EXPECT_EQ(kept, tolerance);
            run_stages(problem);
            EXPECT_EQ(singular_pivot(problem), Pivot(kSuccess, tolerance == pivot ? 1 : -1));
            EXPECT_EQ(zero_pivot(problem), kNoPivot);
        }
    }
}

TEST(Factorisations, ANegativeCholeskyPivotIsSingularButNotZero) {
    const Handle handle;
    FactorCase problem(handle, matrix_from({{1, kAbsent}, {3, 5}}), Factorisation::ic, {});
    EXPECT_EQ(factors_of(problem), (Numbers{1, 3, 2}));
    EXPECT_EQ(zero_pivot(problem), kNoPivot);
    EXPECT_EQ(singular_pivot(problem), Pivot(kSuccess, 1));
}

TEST(Factorisations, ABoostReplacesSmallPivotsAndIsReadWhenItIsUsed) {
    const Handle handle;
    const Matrix matrix = matrix_from({{0.25, 2}, {8, 4}});
    for (int round = 0; round < 12; ++round) {
        check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode(round % 2)));
        const auto type = std::vector{kF32, kF64, kC32, kC64, kF32, kC32}[round / 2];
        const bool has_double_limit = round >= 8 || type == kF64 || type == kC64;
        FactorCase problem(handle, matrix, Factorisation::ilu, {.type = type});
        Scalar limit(handle, has_double_limit ? kF64 : kF32, 0);
        Scalar value(handle, type, 0);
        const auto boost = [&](int enable) {
            if (round < 8) {
                return RUKH_TYPED(csrilu0_numeric_boost)(type, handle, problem.info, enable, limit,
                                                         value);
            }
            return type == kF32 ? call_with(rocsparse_dscsrilu0_numeric_boost, handle, problem.info,
                                            enable, limit, value)
                                : call_with(rocsparse_dccsrilu0_numeric_boost, handle, problem.info,
                                            enable, limit, value);
        };
        check(boost(1));
        limit.set(0.25);
        value.set(4);
        EXPECT_EQ(factors_of(problem), (Numbers{4, 2, 2, 4})) << round;
        EXPECT_EQ(singular_pivot(problem), kNoPivot);
        check(boost(0));
        EXPECT_EQ(factors_of(problem), (Numbers{0.25, 2, 32, -60}));
    }
}

TEST(Factorisations, UnsortedRowsAndAMissingAnalysisAreRefused) {
    const Handle handle;
    for (const Factorisation kind : kKinds) {
        for (const Matrix& matrix : {matrix_of(2, {{0}, {1, 0}}), matrix_of(2, {{0}, {0, 0, 1}})}) {
            FactorCase problem(handle, matrix, kind, {});
            problem.allocate_buffer();
            EXPECT_TRUE(refused(problem.call(rukh_stage_preprocess, nullptr, problem.buffer.data()),
                                rocsparse_status_requires_sorted_storage, "ascend"));
        }
        FactorCase problem(handle, laplacian_2d(2, 2), kind, {});
        run_stages(problem);
        const auto clear =
            kind == Factorisation::ilu ? rocsparse_csrilu0_clear : rocsparse_csric0_clear;
        check(clear(handle, problem.info.get()));
        EXPECT_TRUE(refused(problem.call(rukh_stage_compute, nullptr, problem.buffer.data()),
                            kInvalidPointer, "no analysis"));
    }
}

TEST(Factorisations, ACopyOfAnInfoHasItsAnalysesAndItsOwnPivots) {
    const Handle handle;
    FactorCase problem(handle, matrix_from({{1, 1}, {1, 1}}), Factorisation::ilu, {});
    problem.allocate_buffer();
    problem.preprocess();
    MatInfo original = std::exchange(problem.info, make_mat_info());
    check(rocsparse_copy_mat_info(problem.info.get(), original.get()));
    problem.compute();
    EXPECT_EQ(zero_pivot(problem), Pivot(kZeroPivot, 1));
    EXPECT_EQ(pivot_of(rocsparse_csrilu0_zero_pivot, handle, original), kNoPivot);
    check(rocsparse_copy_mat_info(original.get(), problem.info.get()));
    EXPECT_EQ(pivot_of(rocsparse_csrilu0_zero_pivot, handle, original), Pivot(kZeroPivot, 1));
    EXPECT_EQ(rocsparse_copy_mat_info(original.get(), original.get()), kInvalidPointer);
    EXPECT_EQ(rocsparse_copy_mat_info(original.get(), nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_create_mat_info(nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_destroy_mat_info(nullptr), kSuccess);
}

using Vector = std::vector<double>;

Vector times(const Matrix& a, const Vector& x) {
    Vector y(a.rows);
    for (int64_t row = 0; row < a.rows; ++row) {
        for (int64_t e = a.offsets[row]; e < a.offsets[row + 1]; ++e) {
            y[row] += a.values[e].real() * x[a.columns[e]];
        }
    }
    return y;
}

double dot(const Vector& x, const Vector& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
}

void add(double factor, const Vector& x, Vector& y) {
    for (size_t i = 0; i < y.size(); ++i) {
        y[i] += factor * x[i];
    }
}

/// Factorises, and then solves through the same info and arrays.
class Preconditioner {
public:
    Preconditioner(rocsparse_handle handle, const Matrix& a, Factorisation kind)
        : factors_(handle, a, kind, {.type = kF64}), vector_(a.rows * sizeof(double)) {
        run_stages(factors_);
        EXPECT_EQ(singular_pivot(factors_), kNoPivot);
        const SparseOperand& f = factors_.a;
        for (const bool is_first : {true, false}) {
            check(call_with(rocsparse_dcsrsv_analysis, handle, choose(is_first), f.rows, f.nnz,
                            factors_.descr, f.device, f.major, f.minor, factors_.info,
                            rocsparse_analysis_policy_reuse, rocsparse_solve_policy_auto,
                            factors_.buffer));
        }
    }

    Vector operator()(Vector r) {
        const double one = 1;
        const SparseOperand& f = factors_.a;
        vector_.upload(std::as_bytes(std::span(r)));
        for (const bool is_first : {true, false}) {
            check(call_with(rocsparse_dcsrsv_solve, factors_.handle, choose(is_first), f.rows,
                            f.nnz, &one, factors_.descr, f.device, f.major, f.minor, factors_.info,
                            vector_, vector_, rocsparse_solve_policy_auto, factors_.buffer));
        }
        synchronize(factors_.handle);
        std::ranges::copy(vector_.download(), std::as_writable_bytes(std::span(r)).begin());
        return r;
    }

private:
    /// Sets the descriptor for L or for U, and returns the operation.
    rocsparse_operation choose(bool is_first) const {
        const bool is_lu = factors_.kind == Factorisation::ilu;
        check(rocsparse_set_mat_fill_mode(factors_.descr.get(),
                                          is_lu && !is_first ? kUpper : kLower));
        check(rocsparse_set_mat_diag_type(factors_.descr.get(),
                                          is_lu && is_first ? kUnit : kNonUnit));
        return is_lu || is_first ? kNone : kTranspose;
    }

    FactorCase factors_;
    Buffer vector_;
};

/// The norm of the true residual over that of b, after so many steps of conjugate gradients.
double residual_after(int steps, const Matrix& a,
                      const std::function<Vector(Vector)>& precondition) {
    const Vector b = times(a, Vector(a.rows, 1));
    Vector x(a.rows);
    Vector p(a.rows);
    Vector r = b;
    for (double last_rho = 1; steps > 0; --steps) {
        Vector z = precondition(r);
        const double rho = dot(r, z);
        add(rho / std::exchange(last_rho, rho), p, z);
        p = z;
        const Vector q = times(a, p);
        const double alpha = rho / dot(p, q);
        add(alpha, p, x);
        add(-alpha, q, r);
    }
    Vector rest = times(a, x);
    add(-1, b, rest);
    return std::sqrt(dot(rest, rest) / dot(b, b));
}

void expect_preconditioning_to_solve(const Matrix& a, int steps,
                                     const std::vector<Factorisation>& kinds) {
    const Handle handle;
    EXPECT_GT(residual_after(steps, a, std::identity()), 1e-7);
    for (const Factorisation kind : kinds) {
        Preconditioner preconditioner(handle, a, kind);
        EXPECT_LT(residual_after(steps, a, std::ref(preconditioner)), 1e-10);
    }
}

TEST(ConjugateGradients, SolveALaplacian) {
    expect_preconditioning_to_solve(laplacian_2d(17, 13), 18, kKinds);
}

TEST(ConjugateGradients, SolveBcsstk16) {
    const auto file = std::filesystem::path(RUKH_SHARED_DIR) / "matrices/bcsstk16.mtx.gz";
    if (!exists(file) || Handle().backend() == rukh_backend_simt) {
        GTEST_SKIP() << "the file is not here, or simt would take minutes";
    }
    expect_preconditioning_to_solve(read_matrix(file), 60, {Factorisation::ic});
}

}  // namespace
}  // namespace rukh::client
