// The CPU's solves on a copy of constant values, and its threads without processors.
#include <algorithm>

#include "matrices/generators.hpp"
#include "tests/solve/solve_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

/// With these, threads share the level sets of small triangles, and help each other at once.
const std::string kEagerTeams =
    "team_work=0,min_level_speed_percent=0,shared_level_work=8,run_work=60,sell_level_work=200,"
    "level_work_per_thread=200,sell_solve_task_work=100,barrier_spins=0";

class SolveSlices : public OnTheCpu {
protected:
    KernelNames solved_by(SolveCase& solve) {
        solve.restore();
        const KernelNames ran = kernels_of(handle, [&] { solve.compute(); });
        EXPECT_EQ(solve.find_error(), std::nullopt);
        return ran;
    }

    const KernelNames slices{"solve.slices"};
    const KernelNames by_rows{"solve.by_rows"};
};
INSTANTIATE_TEST_SUITE_P(, SolveSlices, testing::ValuesIn(variants()), OnEachVariant::name);

Matrix any_system(Random& random) {
    const int64_t rows = random.between(200, 500);
    switch (random.between(0, 3)) {
    case 0:
        return laplacian_3d(random.between(8, 30), 5, 4);
    case 1:
        return power_law_graph(rows, 12, rows);
    case 2:
        return pentadiagonal(5 * rows, 5 * rows, -40, -1, 1, 40);
    default:
        return random_matrix(rows / 3, rows / 3, rows * rows / 30, rows);
    }
}

TEST_P(SolveSlices, MatchTheReferenceAtAnyThreadCount) {
    for (int round = 0; round < 80; ++round) {
        SCOPED_TRACE(round);
        Random random(first_seed() + round);
        const ScopedTuning tuning(round % 2 == 0 ? kEagerTeams : "");
        SolveOptions options{
            random.one_in(4) ? SolveCall::spsm : SolveCall::spsv,
            random_single_layout(random.pick(std::vector{kCsr, kCsr, kCsc, kCoo}), random)};
        options.a.type = random.pick(kTypedTypes);
        options.a.has_constant_values = true;
        options.op_a = random.pick(kOperations);
        options.fill = random.one_in(2) ? kLower : kUpper;
        options.diagonal = random.one_in(3) ? kUnit : kNonUnit;
        options.n = random.between(1, 3);
        options.b.order = options.c.order = kByColumns;
        options.alpha = random.pick<Number>({1, {-1.5, 0.75}});
        options.is_in_place = random.one_in(3);
        SolveCase solve(handle, with_dominant_diagonal(any_system(random)), options);
        solve.allocate_buffer();
        std::set<Bytes> results;
        for (const int threads : {1, 2, 7}) {
            check(rukh_set_threads(handle, threads));
            solve.recreate_descriptors();
            solve.preprocess();
            ASSERT_EQ(solved_by(solve), slices);
            results.insert(solve.output().download().bytes);
        }
        EXPECT_EQ(results.size(), 1);
    }
}

TEST_P(SolveSlices, ALongChainFillsWholeWindows) {
    const ScopedTuning tuning("max_inner_entries=100000");
    std::vector<Integers> with_duplicates(3000);
    for (int64_t row = 1; row < 3000; ++row) {
        with_duplicates[row] = Integers(row % 1100 == 0 ? 2 : 1, row - 1);
    }
    for (const Matrix& matrix : {tridiagonal(3000, 3000, -1, 1), tridiagonal(3000, 3000, -2, 1),
                                 matrix_of(3000, with_duplicates)}) {
        SolveCase solve(handle, with_dominant_diagonal(matrix),
                        {.a = {.has_constant_values = true}});
        solve.allocate_buffer();
        solve.preprocess();
        EXPECT_EQ(solved_by(solve), slices);
    }
}

TEST_P(SolveSlices, ADiagonalThatCannotBeInvertedIsDividedBy) {
    SolveCase solve(handle, with_dominant_diagonal(laplacian_2d(12, 12)),
                    {.a = {.has_constant_values = true}});
    solve.allocate_buffer();
    const reference::Entry beside = solve.a.entries[0].end()[-2];
    const reference::Entry before = *std::ranges::find_if(
        solve.a.entries[0],
        [&](const auto& entry) { return entry.row == beside.col && entry.col == beside.col; });
    // The second's reciprocal is subnormal, and so is the third's entry times its reciprocal.
    for (const auto& [diagonal, entry, kernel] : {std::tuple{2.0, 0.1, slices},
                                                  {0x1.8p126, 0x1p125, by_rows},
                                                  {0x1p40, 0x1p-100, by_rows},
                                                  {3.0, 0.0, slices}}) {
        solve.a.host.set(before.position, diagonal);
        solve.a.host.set(beside.position, entry);
        solve.b.host.set(solve.b.position(0, before.row, 0), diagonal / 2);
        solve.a.upload();
        solve.preprocess();
        EXPECT_EQ(solved_by(solve), kernel) << diagonal;
    }
}

TEST_P(SolveSlices, TermsCancelBeforeATinyDiagonalScalesThem) {
    SolveCase solve(handle, matrix_from({{1, kAbsent}, {1, 1e-30}}),
                    {.a = {.has_constant_values = true}});
    solve.b.fill(0, 1e10);
    solve.allocate_buffer();
    solve.preprocess();
    EXPECT_EQ(kernels_of(handle, [&] { solve.compute(); }), slices);
    EXPECT_EQ(solve.c.download().get(solve.c.position(0, 1, 0)), Number(0));
}

TEST_P(SolveSlices, FollowTheDiagonalTypeOfEachCompute) {
    SolveCase solve(handle, with_dominant_diagonal(laplacian_2d(12, 12)),
                    {.a = {.has_constant_values = true}});
    solve.allocate_buffer();
    solve.preprocess();
    for (const auto diagonal : {kUnit, kNonUnit}) {
        solve.options.diagonal = diagonal;
        set_attribute(solve.a.descr.get(), rocsparse_spmat_diag_type, diagonal);
        EXPECT_EQ(solved_by(solve), by_rows);
        solve.preprocess();
        EXPECT_EQ(solved_by(solve), slices);
    }
}

TEST_P(SolveSlices, ANanReachesOnlyTheRowsThatNeedIt) {
    // In the second, chains that do not need each other share a window.
    std::vector<Integers> chains(400);
    for (int64_t row = 0; row < 400; ++row) {
        chains[row] = Integers(row % 10 == 0 ? 0 : 1, row - 1);
    }
    const Matrix matrices[] = {power_law_graph(400, 6, 1), matrix_of(400, chains)};
    for (int round = 0; round < 8; ++round) {
        const Matrix matrix = with_dominant_diagonal(matrices[round / 4]);
        const auto type = kTypedTypes[round % 4];
        SolveCase solve(handle, matrix, {.a = {.type = type, .has_constant_values = true}});
        solve.allocate_buffer();
        solve.preprocess();
        std::vector<bool> is_spoiled(matrix.rows);
        for (int64_t row = 0; row < matrix.rows; row += 29) {
            is_spoiled[row] = true;
            solve.b.host.set(solve.b.position(0, row, 0), kNan);
        }
        solve.restore();
        EXPECT_EQ(kernels_of(handle, [&] { solve.compute(); }), slices);
        for (const auto [row, col, position] : solve.a.entries[0]) {
            is_spoiled[row] = is_spoiled[row] || (col < row && is_spoiled[col]);
        }
        const Values x = solve.c.download();
        for (int64_t row = 0; row < matrix.rows; ++row) {
            EXPECT_EQ(std::isnan(x.get(solve.c.position(0, row, 0)).real()), is_spoiled[row])
                << row;
        }
    }
}

TEST_P(SolveSlices, FarMoreThreadsThanProcessorsShareTheLevelSetsInPlace) {
    const ScopedTuning tuning(kEagerTeams);
    check(rukh_set_threads(handle, 70));
    SolveCase solve(handle, with_dominant_diagonal(laplacian_3d(12, 10, 10)), {});
    solve.allocate_buffer();
    solve.preprocess();
    for (int round = 0; round < 5; ++round) {
        EXPECT_EQ(solved_by(solve), KernelNames{"solve.level_sets"});
    }
}

}  // namespace
}  // namespace rukh::client
