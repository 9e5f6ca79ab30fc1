// Solves and factorisations with BSR. Small blocks also take part in the random solves of
// solve_test.cpp.
#include "matrices/generators.hpp"
#include "reference/spmm.hpp"
#include "tests/solve/solve_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

constexpr auto kReuse = rocsparse_analysis_policy_reuse;
constexpr SparseLayout kPairs{.format = kBsr, .base = kBase1, .block_dim = 2};

/// Each cuts a block into other bands, on the CPU or on a GPU. The last is wider than a warp.
const Integers kBlockSides{2, 3, 4, 5, 6, 7, 8, 9, 13, 16, 33, 70};

SparseLayout random_blocks(int64_t side, Random& random) {
    return {.type = random.pick(kTypedTypes),
            .format = kBsr,
            .base = random.one_in(2) ? kBase0 : kBase1,
            .block_dim = side,
            .block_direction = rocsparse_direction(random.between(0, 1))};
}

/// All its blocks are full, also those on the diagonal.
Matrix system_of_blocks(const Matrix& pattern, int64_t side) {
    return with_dominant_diagonal(with_entries_as_blocks(with_dominant_diagonal(pattern), side));
}

Matrix random_system_of_blocks(int64_t side, Random& random) {
    const int64_t rows = random.between(2, 2 + 40 / side);
    const int64_t blocks = random.between(rows, rows * rows);
    return system_of_blocks(random_matrix(rows, rows, blocks, random.between(1, 1000)), side);
}

/// The second row of blocks has a 0 on its diagonal, also after elimination, and the third has no
/// diagonal block.
Matrix singular_blocks() {
    return matrix_from({{4, 2, kAbsent, kAbsent, kAbsent, kAbsent},
                        {2, 2, kAbsent, kAbsent, kAbsent, kAbsent},
                        {2, 1, 2, 0, kAbsent, kAbsent},
                        {0, 0, 0, 0, kAbsent, kAbsent},
                        {4, 2, 1, 1, kAbsent, kAbsent},
                        {4, 2, 1, 1, kAbsent, kAbsent}});
}

rocsparse_status compute_status(const StagedCase& problem) {
    return problem.call(rukh_stage_compute, nullptr, problem.buffer.data());
}

using Blocks = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, Blocks, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Blocks, OfEverySideAreSolved) {
    for (int round = 0; round < share_of(144); ++round) {
        Random random(first_seed() + round);
        randomise(handle, random);
        const int64_t side = kBlockSides[round % kBlockSides.size()];
        const int64_t widest = side < 10 && handle.backend() == rukh_backend_cpu ? 55 : 5;
        SolveOptions options{.call = random.one_in(3) ? SolveCall::bsrsv : SolveCall::bsrsm,
                             .a = random_blocks(side, random),
                             .op_a = random.pick(kOperations),
                             .fill = random.one_in(2) ? kLower : kUpper,
                             .diagonal = random.one_in(4) ? kUnit : kNonUnit,
                             .n = random.between(1, widest),
                             .op_b = random.pick(kOperations),
                             .alpha = {-1.5, 0.75},
                             .is_in_place = random.one_in(4)};
        randomise(options.b, 1, random);
        randomise(options.c, 1, random);
        const Matrix matrix = with_turned_diagonal(random_system_of_blocks(side, random));
        SolveCase problem(handle, matrix, options);
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
    }
}

TEST_P(Blocks, OfEverySideAreFactorised) {
    for (int round = 0; round < share_of(72); ++round) {
        Random random(first_seed() + round);
        randomise(handle, random);
        const int64_t side = kBlockSides[round % kBlockSides.size()];
        const auto kind = random.one_in(2) ? Factorisation::ilu : Factorisation::ic;
        const SparseLayout layout = random_blocks(side, random);
        FactorCase problem(handle, random_system_of_blocks(side, random), kind, layout);
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
    }
}

// The hubs have more blocks than a warp has lanes.
TEST_P(Blocks, InHubsAndLevelSetsHaveTheSameBitsAtAnyThreadCount) {
    const ScopedTuning tuning(kSharedLevelSets);
    const auto expect_same = [&](StagedCase& problem, const Buffer& result) {
        check(rukh_set_threads(handle, 3));
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
        const Bytes first = result.download();
        check(rukh_set_threads(handle, 1));
        run_stages(problem);
        EXPECT_TRUE(result.download() == first);
    };
    int round = 0;
    for (const Matrix& pattern : {arrow(70), power_law_graph(90, 4, 1), laplacian_2d(8, 7)}) {
        for (const auto kind : {Factorisation::ilu, Factorisation::ic}) {
            if (!takes(round++)) {
                continue;
            }
            Random random(round);
            const SparseLayout layout = random_blocks(2 + round % 4, random);
            const Matrix matrix = system_of_blocks(pattern, layout.block_dim);
            FactorCase factor(handle, matrix, kind, layout);
            expect_same(factor, factor.a.device);
            const auto op = kind == Factorisation::ic ? kTranspose : kNone;
            SolveCase solve(handle, matrix,
                            {.call = SolveCall::bsrsm, .a = layout, .op_a = op, .n = 9});
            expect_same(solve, solve.c.device);
        }
    }
}

TEST(BlockFactorisations, IluHasTheBitsOfItsCsrForm) {
    const Handle handle;
    for (const int64_t side : {2, 3, 4, 5}) {
        const Matrix matrix = system_of_blocks(random_matrix(9, 9, 40, side), side);
        FactorCase rows(handle, matrix, Factorisation::ilu, {.type = kF64});
        FactorCase blocks(handle, matrix, Factorisation::ilu,
                          {.type = kF64, .format = kBsr, .block_dim = side});
        const auto by_rows = [](FactorCase& problem) {
            run_stages(problem);
            Numbers factors;
            for (const auto& row :
                 reference::rows_of(problem.a.entries[0], problem.a.download(),
                                    rocsparse_matrix_type_general, kNone, problem.a.rows)) {
                for (const reference::Term& term : row) {
                    factors.push_back(term.value);
                }
            }
            return factors;
        };
        EXPECT_EQ(by_rows(blocks), by_rows(rows)) << side;
    }
}

TEST(BlockSolves, DuplicateBlocksAddUp) {
    const Handle handle;
    for (const auto op : {kNone, kTranspose}) {
        SolveCase problem(handle, system_of_blocks(matrix_of(3, {{0}, {0, 1}, {0, 1, 2}}), 5),
                          {.a = {.format = kBsr, .block_dim = 5}, .op_a = op});
        // The fifth block moves onto the fourth, and the second onto the diagonal.
        const Integers columns{0, 1, 1, 0, 0, 2};
        problem.a.minor.upload(FlatArray(kI32, columns).host.bytes);
        for (auto& [row, col, position] : problem.a.entries[0]) {
            col = 5 * columns[position / 25] + col % 5;
        }
        EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
    }
}

TEST(BlockSolves, APivotIsARowOfBlocks) {
    const Handle handle;
    for (const auto mode : {rocsparse_pointer_mode_host, rocsparse_pointer_mode_device}) {
        check(rocsparse_set_pointer_mode(handle, mode));
        for (const SolveCall call : {SolveCall::bsrsv, SolveCall::bsrsm}) {
            SolveCase problem(handle, singular_blocks(), {.call = call, .a = kPairs, .n = 2});
            const auto pivot = [&] {
                return pivot_of(call == SolveCall::bsrsv ? rocsparse_bsrsv_zero_pivot
                                                         : rocsparse_bsrsm_zero_pivot,
                                handle, problem.info);
            };
            EXPECT_EQ(pivot(), kNoPivot);
            problem.allocate_buffer();
            problem.preprocess();
            EXPECT_EQ(pivot(), Pivot(kZeroPivot, 3));
            problem.compute();
            EXPECT_EQ(problem.find_error(), std::nullopt);
            EXPECT_EQ(pivot(), Pivot(kZeroPivot, 2));

            problem.policy = kReuse;
            problem.preprocess();
            EXPECT_EQ(pivot(), Pivot(kZeroPivot, 2));
            check(rocsparse_set_mat_diag_type(problem.descr.get(), kUnit));
            problem.compute();
            EXPECT_EQ(pivot(), kNoPivot);
        }
    }
}

TEST(BlockFactorisations, APivotIsARowOfBlocksAndStopsTheRowsThatMeetIt) {
    const Handle handle;
    for (const auto kind : {Factorisation::ilu, Factorisation::ic}) {
        const bool is_lu = kind == Factorisation::ilu;
        FactorCase problem(handle, singular_blocks(), kind, kPairs);
        const auto pivot = [&] {
            return pivot_of(is_lu ? rocsparse_bsrilu0_zero_pivot : rocsparse_bsric0_zero_pivot,
                            handle, problem.info);
        };
        problem.allocate_buffer();
        problem.preprocess();
        EXPECT_EQ(pivot(), Pivot(kZeroPivot, 3));
        problem.compute();
        EXPECT_EQ(pivot(), Pivot(kZeroPivot, 2));
        const Numbers factors = numbers_of(problem.a.download());
        const double first = is_lu ? 1 : 2;
        EXPECT_EQ(Numbers(factors.begin() + 12, factors.end()),
                  (Numbers{first, 0, first, 0, 1, 1, 1, 1}));

        check(
            (is_lu ? rocsparse_bsrilu0_clear : rocsparse_bsric0_clear)(handle, problem.info.get()));
        EXPECT_TRUE(refused(compute_status(problem), kInvalidPointer, "no analysis"));
    }
}

TEST(BlockFactorisations, ABoostReplacesSmallPivotsElementByElement) {
    const Handle handle;
    for (int round = 0; round < 12; ++round) {
        check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode(round % 2)));
        const auto type = std::vector{kF32, kF64, kC32, kC64, kF32, kC32}[round / 2];
        const bool has_double_limit = round >= 8 || type == kF64 || type == kC64;
        FactorCase problem(handle, matrix_from({{0.25, 2}, {8, 4}}), Factorisation::ilu,
                           {.type = type, .format = kBsr, .block_dim = 2});
        const Scalar limit(handle, has_double_limit ? kF64 : kF32, 0.25);
        const Scalar value(handle, type, 4);
        if (round < 8) {
            check(RUKH_TYPED(bsrilu0_numeric_boost)(type, handle, problem.info, 1, limit, value));
        } else if (type == kF32) {
            check(call_with(rocsparse_dsbsrilu0_numeric_boost, handle, problem.info, 1, limit,
                            value));
        } else {
            check(call_with(rocsparse_dcbsrilu0_numeric_boost, handle, problem.info, 1, limit,
                            value));
        }
        EXPECT_EQ(factors_of(problem), (Numbers{4, 2, 2, 4})) << round;
        EXPECT_EQ(pivot_of(rocsparse_bsrilu0_zero_pivot, handle, problem.info), kNoPivot);
    }
}

TEST(BlockFactorisations, AMatrixWithoutBlocksHasAPivotUnlessItHasNoRows) {
    const Handle handle;
    for (const auto kind : {Factorisation::ilu, Factorisation::ic}) {
        FactorCase empty(handle, matrix_of(0, {}), kind, kPairs);
        EXPECT_EQ(empty.buffer_size(), 0U);
        run_stages(empty);
        EXPECT_EQ(pivot_of(rocsparse_bsrilu0_zero_pivot, handle, empty.info), kNoPivot);
        FactorCase zero(handle, matrix_of(2, {{}, {}}), kind, kPairs);
        run_stages(zero);
        EXPECT_EQ(pivot_of(rocsparse_bsrilu0_zero_pivot, handle, zero.info), Pivot(kZeroPivot, 1));
    }
}

TEST(BlockFactorisations, UnsortedBlocksAreRefused) {
    const Handle handle;
    FactorCase problem(handle, laplacian_2d(2, 2), Factorisation::ilu, kPairs);
    problem.a.minor.upload(FlatArray(kI32, {1, 2, 2, 1}).host.bytes);
    problem.allocate_buffer();
    EXPECT_TRUE(refused(problem.call(rukh_stage_preprocess, nullptr, problem.buffer.data()),
                        rocsparse_status_requires_sorted_storage, "ascend"));
}

// With blocks of one element, the same arrays serve the routines of both formats.
TEST(BlockSolves, AnInfoKeepsTheAnalysesOfEachRoutineApart) {
    const Handle handle;
    SolveCase problem(handle, with_dominant_diagonal(laplacian_2d(3, 3)), {SolveCall::bsrsv});
    const auto solves = [&](SolveCall call) {
        problem.options.call = call;
        return compute_status(problem) == kSuccess;
    };
    run_stages(problem);
    EXPECT_FALSE(solves(SolveCall::csrsv));
    check(rocsparse_csrsv_clear(handle, problem.descr.get(), problem.info.get()));
    EXPECT_FALSE(solves(SolveCall::bsrsm));
    problem.preprocess();
    EXPECT_TRUE(solves(SolveCall::bsrsv));
    check(rocsparse_bsrsv_clear(handle, problem.info.get()));
    EXPECT_FALSE(solves(SolveCall::bsrsv));
    EXPECT_TRUE(solves(SolveCall::bsrsm));
    EXPECT_EQ(problem.find_error(), std::nullopt);
    check(rocsparse_bsrsm_clear(handle, problem.info.get()));
    EXPECT_FALSE(solves(SolveCall::bsrsm));
}

// Only a new analysis resets the record of pivots, so the record shows whether one was lent.
TEST(BlockSolves, ReuseBorrowsOnlyFromTheRoutinesOfBsr) {
    const Handle handle;
    for (const auto format : {kCsr, kBsr}) {
        FactorCase factor(handle, matrix_from({{1, 1}, {1, 1}}), Factorisation::ilu,
                          {.format = format});
        run_stages(factor);
        const SparseOperand& a = factor.a;
        check(call_with(rocsparse_sbsrsv_analysis, handle, rocsparse_direction_row, kNone, 2, 4,
                        factor.descr, a.device, a.major, a.minor, 1, factor.info, kReuse,
                        rocsparse_solve_policy_auto, factor.buffer));
        EXPECT_EQ(pivot_of(rocsparse_bsrsv_zero_pivot, handle, factor.info),
                  format == kBsr ? Pivot(kZeroPivot, 1) : kNoPivot);
    }
}

TEST(BlockSolves, ALeadingDimensionMustSpanTheBlocksOrTheTransposedColumns) {
    const Handle handle;
    for (const auto op : {kNone, kTranspose}) {
        SolveCase problem(handle, with_dominant_diagonal(laplacian_2d(3, 2)),
                          {.call = SolveCall::bsrsm, .a = kPairs, .n = 3, .op_b = op});
        run_stages(problem);
        --problem.c.ld;
        EXPECT_TRUE(refused(compute_status(problem), kInvalidSize, "ldx"));
        ++problem.c.ld;
        --problem.b.ld;
        EXPECT_TRUE(refused(compute_status(problem), kInvalidSize, "ldb"));
    }
}

}  // namespace
}  // namespace rukh::client
