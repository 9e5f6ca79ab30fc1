// The iterative triangular solve, on bare arrays and on descriptors.
#include "tests/iterative/iterative_support.hpp"

namespace rukh::client {
namespace {

using Jacobi = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, Jacobi, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Jacobi, MatchesTheReferenceOnRandomProblems) {
    for (int round = 0; round < share_of(180); ++round) {
        Random random(first_seed() + round);
        randomise(handle, random);
        const bool is_generic = round % 2 == 0;
        JacobiOptions options{
            .is_generic = is_generic,
            .a = random_single_layout(is_generic ? random.pick(kFormats) : kCsr, random),
            .op = random.pick(kOperations),
            .fill = random.one_in(2) ? kLower : kUpper,
            .diagonal = random.one_in(3) ? kUnit : kNonUnit,
            .alpha = random.pick<Number>({1, {-1.5, 0.75}, {-1.5, 0.75}, 3, 0}),
            .sweeps = random_sweeps(random),
            .has_history = !random.one_in(4)};
        options.a.type = random.pick(kTypedTypes);
        if (is_generic) {
            options.sweeps.free.reset();
        } else {
            options.a.offset_type = options.a.index_type = kI32;
        }
        const Matrix matrix = random_square(random, options.a.blocked() ? options.a.block_dim : 1);
        JacobiCase problem(handle, with_dominant_diagonal(matrix), options);
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
    }
}

TEST_P(Jacobi, TakesHubsAndManyRows) {
    int round = 0;
    for (const Matrix& matrix : {cross(2500), with_dominant_diagonal(laplacian_2d(60, 50))}) {
        for (const auto& [op, fill] :
             {std::pair{kNone, kLower}, {kNone, kUpper}, {kTranspose, kLower}}) {
            if (takes(round++)) {
                JacobiCase problem(handle, matrix,
                                   {.a = {kF64}, .op = op, .fill = fill, .sweeps = {2}});
                ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
            }
        }
    }
}

class JacobiCalls : public testing::TestWithParam<bool> {
protected:
    /// It is analysed, and x and the guess are 4 and 0 everywhere.
    JacobiCase make(const Matrix& matrix, JacobiOptions options = {}) const {
        options.is_generic = GetParam();
        JacobiCase problem(handle, matrix, options);
        problem.x.fill(0, 4);
        problem.y.fill(0, 0);
        problem.allocate_buffer();
        problem.preprocess();
        return problem;
    }

    Pivot pivot(const JacobiCase& problem) const {
        const Count position(handle);
        const rocsparse_status status = rocsparse_csritsv_zero_pivot(
            handle, problem.descr.get(), problem.info.get(), position.data());
        return {status, position.value()};
    }

    const Handle handle;
    const Matrix chain = matrix_from({{2, kAbsent, kAbsent}, {1, 2, kAbsent}, {kAbsent, 1, 2}});
};

INSTANTIATE_TEST_SUITE_P(, JacobiCalls, testing::Bool());

// Each sweep settles one more row, and the fourth finds nothing left to do.
TEST_P(JacobiCalls, TheSweepThatMeetsTheToleranceIsTheLast) {
    for (const auto& [tolerance, sweeps] : {std::pair{0.0, 4}, {1.0, 3}, {4.0, 1}}) {
        const JacobiCase problem = make(chain, {.sweeps = {.limit = 9, .tolerance = tolerance}});
        problem.compute();
        ASSERT_EQ(problem.count, sweeps);
        for (int i = 0; i < sweeps; ++i) {
            EXPECT_EQ(problem.history.get(i), (Numbers{4, 2, 1, 0}[i]));
        }
        const Numbers wanted = sweeps == 1 ? Numbers{2, 2, 2} : Numbers{2, 1, 1.5};
        EXPECT_EQ(numbers_of(problem.y.download()), wanted);
    }
}

TEST_P(JacobiCalls, ADiagonalThatIsMissingOrZeroLeavesTheGuess) {
    for (const Number diagonal : {0.0, kAbsent}) {
        const Matrix matrix =
            matrix_from({{2, kAbsent, kAbsent}, {1, diagonal, kAbsent}, {1, 1, 2}});
        const JacobiCase problem = make(matrix, {.a = {.base = kBase1}});
        problem.compute();
        EXPECT_EQ(numbers_of(problem.y.download()), Numbers(3, 0));
        if (!GetParam()) {
            EXPECT_EQ(pivot(problem), Pivot(kZeroPivot, 2));
        }
    }
}

TEST_P(JacobiCalls, NewValuesNeedNoNewAnalysis) {
    JacobiCase problem = make(chain);
    for (const double diagonal : {0, 4}) {
        problem.a.host.set(0, diagonal);
        problem.a.upload();
        problem.compute();
    }
    EXPECT_EQ(problem.find_error(), std::nullopt);
    EXPECT_EQ(pivot(problem), kNoPivot);
}

TEST_P(JacobiCalls, WithoutEntriesOnlyAUnitMatrixIsSolved) {
    const Matrix empty = matrix_of(2, {{}, {}});
    const JacobiCase unit = make(empty, {.diagonal = kUnit, .alpha = 2});
    check(unit.call(rukh_stage_compute, nullptr, nullptr));
    EXPECT_EQ(numbers_of(unit.y.download()), Numbers(2, 8));

    const JacobiCase singular = make(empty);
    singular.compute();
    EXPECT_EQ(numbers_of(singular.y.download()), Numbers(2, 0));
    if (!GetParam()) {
        EXPECT_EQ(pivot(singular), Pivot(kZeroPivot, 0));
    }
    EXPECT_EQ(status_of(rukh_stage_compute, make({})), kSuccess);
}

TEST_P(JacobiCalls, TheGuessMayBeTheRightHandSide) {
    JacobiCase problem = make(chain);
    const DenseOperand& x = problem.x;
    const VectorDescr both = x.describe_vector();
    rocsparse_int sweeps = 3;
    if (GetParam()) {
        check(rocsparse_spitsv(handle, &sweeps, nullptr, nullptr, kNone, problem.alpha.pointer(),
                               problem.a.descr.get(), both.get(), both.get(), kF32,
                               rocsparse_spitsv_alg_default, rocsparse_spitsv_stage_compute,
                               nullptr, problem.buffer.data()));
    } else {
        const SparseOperand& a = problem.a;
        check(call_with(rocsparse_scsritsv_solve, problem.handle, &sweeps, nullptr, nullptr, kNone,
                        3, a.nnz, problem.alpha, problem.descr, a.device, a.major, a.minor,
                        problem.info, x.device, x.device, rocsparse_solve_policy_auto,
                        problem.buffer));
    }
    EXPECT_EQ(numbers_of(x.download()), (Numbers{2, 1, 1.5}));
}

TEST_P(JacobiCalls, ACaptureIsRefused) {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "there are no streams";
    }
    const JacobiCase problem = make(chain);
    const Stream stream = make_stream();
    check(rocsparse_set_stream(handle, stream.get()));
    const Graph graph(stream.get(),
                      [&] { EXPECT_NE(status_of(rukh_stage_compute, problem), kSuccess); });
    graph.run();
    check(rocsparse_set_stream(handle, nullptr));
    EXPECT_EQ(numbers_of(problem.y.download()), Numbers(3, 0));
}

TEST(JacobiArguments, ATypedSolveNeedsItsAnalysis) {
    const Handle handle;
    JacobiCase problem(handle, laplacian_2d(2, 2), {});
    problem.allocate_buffer();
    EXPECT_TRUE(refused(status_of(rukh_stage_compute, problem), kInvalidPointer, "analysis"));
    problem.preprocess();
    check(rocsparse_csritsv_clear(handle, problem.descr.get(), problem.info.get()));
    EXPECT_TRUE(refused(status_of(rukh_stage_compute, problem), kInvalidPointer, "analysis"));
    EXPECT_TRUE(problem.y.download().bytes == problem.y.host.bytes);
}

TEST(JacobiArguments, TheGenericCallChecksEveryStage) {
    const Handle handle;
    const JacobiCase problem(handle, laplacian_2d(2, 2), {});
    const VectorDescr x = problem.x.describe_vector();
    const VectorDescr y = problem.y.describe_vector();
    const Buffer buffer(4);
    for (const int stage : {1, 2, 3}) {
        const auto run = [&](rocsparse_int* sweeps, const void* alpha, rocsparse_datatype type,
                             int alg) {
            size_t size = 0;
            return call_with(rocsparse_spitsv, problem.handle, sweeps, nullptr, nullptr, kNone,
                             alpha, problem.a.descr, x, y, type, alg, stage, &size, buffer);
        };
        rocsparse_int sweeps = 1;
        const void* alpha = problem.alpha.pointer();
        EXPECT_TRUE(refused(run(nullptr, alpha, kF32, 0), kInvalidPointer, "host_nmaxiter"));
        EXPECT_TRUE(refused(run(&sweeps, nullptr, kF32, 0), kInvalidPointer, "alpha"));
        EXPECT_TRUE(refused(run(&sweeps, alpha, kF64, 0), kNotImplemented, "type"));
        EXPECT_TRUE(refused(run(&sweeps, alpha, kF32, 1), kInvalidValue, "alg"));
        EXPECT_EQ(run(&sweeps, alpha, kF32, 0), kSuccess);
    }
}

}  // namespace
}  // namespace rukh::client
