// Pruning, of dense and CSR matrices, by a threshold and by a percentage.
#include <limits>
#include <numeric>

#include "common/convert/prune_case.hpp"
#include "matrices/generators.hpp"
#include "tests/convert/seeded_rounds.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

using Pruning = InSeededRounds;
INSTANTIATE_TEST_SUITE_P(, Pruning, testing::ValuesIn(variants()), OnEachVariant::name);

// The values are sevenths, so many tie with a threshold.
TEST_P(Pruning, MatchesTheReference) {
    expect_no_error(144, [&] {
        PruneOptions options{random.one_in(2) ? kF32 : kF64,
                             random.one_in(2),
                             random.one_in(2),
                             0,
                             any_base(),
                             any_base(),
                             random.between(0, 2)};
        options.amount = options.is_by_percentage
                             ? random.pick<double>({0, 10, 33.3, 50, 90, 97, 99.5, 100})
                             : random.pick<double>({-1, 0, 1, 2, 20 / 7.0, 99});
        PruneCase problem(handle, any_matrix(), options);
        return error_in_tight_buffer(problem, true);
    });
}

TEST_P(Pruning, HubsAmongShortRows) {
    expect_no_error(6, [&] {
        Matrix matrix = random_matrix(3, 500, 1200, random.between(1, 1000));
        matrix.rows = 200;
        matrix.offsets.insert(matrix.offsets.begin(), 197, 0);
        PruneCase problem(handle, matrix, {.amount = 0.5, .base_c = any_base()});
        return error_in_tight_buffer(problem, true);
    });
}

TEST(PruningExamples, ManyEntriesAreRanked) {
    const Handle handle;
    PruneCase problem(handle, random_matrix(300, 300, kManyEntries, 1), {kF64, false, true, 75});
    EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
    EXPECT_EQ(problem.target.values.host.count(), kManyEntries / 4);
}

/// The columns that stay of one row with these values.
Numbers columns_kept(const Numbers& values, const PruneOptions& options) {
    const Handle handle;
    Integers all(values.size());
    std::iota(all.begin(), all.end(), 0);
    PruneCase problem(handle, with_values(matrix_of(std::ssize(all), {all}), values), options);
    problem.allocate_buffer();
    problem.preprocess();
    problem.compute();
    synchronize(handle);
    EXPECT_EQ(numbers_in(problem.target.major),
              (Numbers{0, 1.0 * problem.target.minor.host.count()}));
    return numbers_in(problem.target.minor);
}

TEST(PruningExamples, TiesAreDroppedAndNanStays) {
    for (const bool is_dense : {false, true}) {
        EXPECT_EQ(columns_kept({1, -2, kNan, 2, -3}, {kF32, is_dense, false, 2}), (Numbers{2, 4}));
        EXPECT_EQ(columns_kept({3, -1, 2, 1}, {kF32, is_dense, true, 0}), (Numbers{0, 2}));
        EXPECT_EQ(columns_kept({3, -1, 2, 1}, {kF64, is_dense, true, 51}), Numbers{0});
        EXPECT_EQ(columns_kept({3, -1, 2, 1}, {kF64, is_dense, true, 100}), Numbers());
    }
}

TEST(PruningExamples, OnlyCsrLosesWhatIsBelowTheNormalFloats) {
    const double least = std::numeric_limits<float>::min();
    EXPECT_EQ(columns_kept({least, 2 * least}, {kF64, false}), Numbers{1});
    EXPECT_EQ(columns_kept({least, 2 * least}, {kF64, true}), (Numbers{0, 1}));
}

// 25 * (28 / 100) is 7 in single precision, and a little more in double precision.
TEST(PruningExamples, ThePositionIsComputedInTheValuesType) {
    Numbers values(25);
    std::iota(values.begin(), values.end(), 1);
    EXPECT_EQ(columns_kept(values, {kF32, false, true, 28}).front(), 7.0);
    EXPECT_EQ(columns_kept(values, {kF64, false, true, 28}).front(), 8.0);
}

TEST(PruningArguments, PercentagesAndLeadingDimensions) {
    const Handle handle;
    for (const bool is_dense : {false, true}) {
        for (const double percentage : {-0.5, 100.5}) {
            const PruneCase problem(handle, laplacian_2d(2, 2), {kF32, is_dense, true, percentage});
            for (const auto stage :
                 {rukh_stage_buffer_size, rukh_stage_preprocess, rukh_stage_compute}) {
                size_t size = 0;
                EXPECT_TRUE(
                    refused(problem.call(stage, &size, kWild), kInvalidValue, "percentage"));
            }
        }
    }
    EXPECT_TRUE(refused(call_with(rocsparse_sprune_dense2csr_nnz, handle, 3, 2, kWild, 2, kWild,
                                  mat_descr_with(kBase0), kWild, kWild, nullptr),
                        kInvalidSize, "lda"));
}

}  // namespace
}  // namespace rukh::client
