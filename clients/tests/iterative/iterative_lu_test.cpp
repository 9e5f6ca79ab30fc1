// The iterative ILU(0).
#include "tests/iterative/iterative_support.hpp"

namespace rukh::client {
namespace {

using IterativeLu = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, IterativeLu, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(IterativeLu, MatchesTheReferenceOnRandomProblems) {
    for (int round = 0; round < share_of(90); ++round) {
        Random random(first_seed() + round);
        randomise(handle, random);
        const int any_bits = random.between(0, 63) & ~rocsparse_itilu0_option_stopping_criteria;
        const IterativeLuOptions options{
            .a = {.type = random.pick(kTypedTypes), .base = random.one_in(2) ? kBase0 : kBase1},
            .alg = static_cast<rocsparse_itilu0_alg>(random.between(0, 4)),
            .bits = random.one_in(2) ? kBothHistories : any_bits,
            .sweeps = random_sweeps(random),
            .starts_from_zeros = random.one_in(2)};
        IterativeLuCase problem(handle, with_dominant_diagonal(random_square(random)), options);
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
    }
}

// The full matrix has long sums in most entries, and the cross in one.
TEST_P(IterativeLu, TakesHubsAndManyRows) {
    int round = 0;
    for (const Matrix& matrix : {cross(600), with_dominant_diagonal(laplacian_2d(40, 30)),
                                 with_dominant_diagonal(random_matrix(50, 50, 2500, 1))}) {
        if (takes(round++)) {
            IterativeLuCase problem(handle, matrix,
                                    {.a = {kF64}, .sweeps = {2}, .starts_from_zeros = false});
            ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
        }
    }
}

class IterativeLuCalls : public testing::Test {
protected:
    IterativeLuCase make(const Matrix& matrix, const IterativeLuOptions& options = {}) const {
        IterativeLuCase problem(handle, matrix, options);
        problem.allocate_buffer();
        return problem;
    }

    const Handle handle;
    const Matrix grid = laplacian_2d(4, 3);
};

TEST_F(IterativeLuCalls, TheLimitIsTheDirectFactorisation) {
    for (const auto type : kTypedTypes) {
        const Matrix matrix = with_dominant_diagonal(random_matrix(20, 20, 120, 1));
        const IterativeLuCase problem =
            make(matrix, {.a = {type}, .sweeps = {.limit = 1000, .tolerance = 0}});
        problem.preprocess();
        problem.compute();
        // No chain of entries that need each other is longer than twice the side.
        EXPECT_LE(problem.count, 41);
        FactorCase direct(handle, matrix, Factorisation::ilu, {type});
        direct.a.device.upload(problem.factors.download().bytes);
        EXPECT_EQ(direct.find_error(), std::nullopt);
    }
}

TEST_F(IterativeLuCalls, AComputeGoesOnFromTheOneBefore) {
    const IterativeLuCase twice = make(grid, {.sweeps = {3}});
    const IterativeLuCase once = make(grid, {.sweeps = {6}});
    for (const IterativeLuCase* problem : {&twice, &once}) {
        problem->preprocess();
        problem->compute();
    }
    twice.compute();
    EXPECT_TRUE(twice.factors.download().bytes == once.factors.download().bytes);
}

TEST_F(IterativeLuCalls, ThePreprocessChecksThePattern) {
    EXPECT_EQ(status_of(rukh_stage_preprocess, make(matrix_of(2, {{0, 1}, {0}}))), kZeroPivot);
    for (const Matrix& matrix : {matrix_of(2, {{1, 0}, {1}}), matrix_of(2, {{0, 0}, {1}})}) {
        EXPECT_EQ(status_of(rukh_stage_preprocess, make(matrix)),
                  rocsparse_status_requires_sorted_storage);
    }
}

TEST_F(IterativeLuCalls, RowsWithoutEntriesAreAZeroPivot) {
    IterativeLuCase problem(handle, matrix_of(2, {{}, {}}), {});
    problem.buffer = Buffer(problem.given_size = 4096);
    for (const auto stage : {rukh_stage_compute, rukh_stage_preprocess, rukh_stage_buffer_size}) {
        EXPECT_EQ(status_of(stage, problem), kZeroPivot);
    }
}

TEST_F(IterativeLuCalls, WithoutRowsThereAreNoSweeps) {
    const IterativeLuCase problem = make({});
    EXPECT_EQ(problem.buffer.size(), 0U);
    problem.preprocess();
    problem.compute();
    EXPECT_EQ(problem.count, 0);
}

TEST_F(IterativeLuCalls, AResidualThatIsNotFiniteIsAZeroPivot) {
    const IterativeLuCase problem =
        make(matrix_from({{1, 1}, {kNan, 1}}), {.sweeps = {.tolerance = 0}});
    problem.preprocess();
    EXPECT_EQ(status_of(rukh_stage_compute, problem), kZeroPivot);
}

TEST_F(IterativeLuCalls, SweepsThatStandStillAtAPivotOfZeroReportIt) {
    const Matrix ones = with_values(matrix_of(3, {{0, 1}, {0, 1, 2}, {1, 2}}), Numbers(7, 1));
    const IterativeLuCase problem = make(ones, {.sweeps = {.limit = 20, .tolerance = 0}});
    problem.preprocess();
    EXPECT_EQ(status_of(rukh_stage_compute, problem), kZeroPivot);
}

TEST_F(IterativeLuCalls, NegativeSettingsAreRefused) {
    IterativeLuCase problem = make(grid);
    problem.preprocess();
    problem.options.sweeps = {.tolerance = -1};
    EXPECT_TRUE(refused(status_of(rukh_stage_compute, problem), kInvalidValue, "tol"));
    for (const auto stage : {rukh_stage_compute, rukh_stage_preprocess, rukh_stage_buffer_size}) {
        problem.options = {.bits = -1};
        EXPECT_TRUE(refused(status_of(stage, problem), kInvalidValue, "option"));
        problem.options = {.sweeps = {-1}};
        EXPECT_TRUE(refused(status_of(stage, problem), kInvalidValue, "nmaxiter"));
    }
    EXPECT_TRUE(problem.factors.download().bytes == problem.factors.host.bytes);
}

TEST_F(IterativeLuCalls, ABufferThatIsTooSmallIsRefused) {
    IterativeLuCase problem = make(grid);
    problem.preprocess();
    problem.options.sweeps.limit = 1000;
    EXPECT_TRUE(refused(status_of(rukh_stage_compute, problem), kInvalidSize, "buffer_size"));
}

TEST_F(IterativeLuCalls, TheHistoryNeedsItsOption) {
    const IterativeLuCase problem =
        make(grid, {.bits = rocsparse_itilu0_option_compute_nrm_residual});
    problem.preprocess();
    problem.compute();
    rocsparse_int sweeps = 0;
    Values history(kF32, 0, 0);
    EXPECT_TRUE(refused(problem.read_history(&sweeps, history), rocsparse_status_internal_error,
                        "convergence_history"));
}

}  // namespace
}  // namespace rukh::client
