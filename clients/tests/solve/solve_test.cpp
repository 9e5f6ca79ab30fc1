// Triangular solves against the reference, on seeded random problems and on the shapes of levels.
#include "matrices/generators.hpp"
#include "tests/solve/solve_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

const std::vector kSolveCalls{SolveCall::spsv, SolveCall::spsm, SolveCall::csrsv, SolveCall::csrsm};
const std::vector kEverySolveCall{SolveCall::spsv,   SolveCall::spsm,  SolveCall::csrsv,
                                  SolveCall::csrsm,  SolveCall::bsrsv, SolveCall::bsrsm,
                                  SolveCall::sptrsv, SolveCall::sptrsm};

/// Draws what only sptrsv and sptrsm have.
void randomise_solver(SolveOptions& options, Random& random) {
    if (options.call == SolveCall::sptrsv) {
        const int batches = random.pick<int>({1, 2, 3});
        options.c.batches = batches;
        options.a.batches = random.one_in(3) ? 1 : batches;
        options.b.batches = random.one_in(3) && !options.is_in_place ? 1 : batches;
    }
    if (options.a.format != kBsr && random.one_in(3)) {
        options.mode = random.one_in(2) ? SolveMode::diagonal : SolveMode::magnitudes;
    }
    if (random.one_in(3)) {
        options.scalar_type = random.one_in(2) ? kF32 : kF64;
    }
}

SolveOptions random_options(SolveCall call, Random& random) {
    SolveOptions options{call, random_single_layout(random.pick(kFormats), random)};
    if (is_typed_bsr(call)) {
        options.a.format = kBsr;
    } else if (is_typed_csr(call) || random.one_in(3)) {
        options.a.format = kCsr;
    }
    options.a.type = random.pick(kTypedTypes);
    options.op_a = random.one_in(2) ? kNone : random.pick(kOperations);
    options.fill = random.one_in(2) ? kLower : kUpper;
    options.diagonal = random.one_in(3) ? kUnit : kNonUnit;
    options.n = random.between(0, random.pick<int64_t>({5, 12, 45}));
    options.op_b = random.pick(kOperations);
    randomise(options.b, 1, random);
    randomise(options.c, 1, random);
    options.alpha = random.pick<Number>({1, 1, {-1.5, 0.75}, {-1.5, 0.75}, 3, 3, 0});
    options.is_in_place = random.one_in(4);
    options.seed = random.between(0, 1 << 30);
    if (has_solver(call)) {
        randomise_solver(options, random);
    }
    return options;
}

using Solve = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, Solve, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Solve, MatchesTheReferenceOnRandomProblems) {
    for (int round = 0; round < share_of(640); ++round) {
        Random random(first_seed() + round);
        randomise(handle, random);
        const SolveOptions options = random_options(kEverySolveCall[round % 8], random);
        Matrix matrix = random.one_in(2) ? awkward_matrix(random, 1500, options.a)
                                         : power_law_graph(random.between(1, 90), 5, options.seed);
        // Square, with room for a diagonal beside all duplicates.
        matrix.rows = matrix.cols = std::max(matrix.rows, matrix.cols) + (matrix.nnz() > 0 ? 1 : 0);
        matrix.offsets.resize(matrix.rows + 1, matrix.nnz());
        SolveCase problem(handle, with_turned_diagonal(with_dominant_diagonal(matrix)), options);
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
    }
}

/// Large enough for threads, and for a GPU's gates and the parts of its hubs. Each has other
/// levels.
std::vector<Matrix> large_matrices() {
    return {random_matrix(24000, 24000, 100000, 1), laplacian_3d(30, 24, 9),
            pentadiagonal(9000, 9000, -7, -2, 2, 7), arrow(20000)};
}

TEST_P(Solve, TakesEveryShapeOfLevels) {
    int round = 0;
    for (const Matrix& matrix : large_matrices()) {
        for (const auto& [op, fill] :
             {std::pair{kNone, kLower}, {kNone, kUpper}, {kTranspose, kLower}}) {
            if (takes(round++)) {
                check(rukh_set_threads(handle, 2 + round % 2));
                SolveCase problem(handle, with_dominant_diagonal(matrix),
                                  {.op_a = op, .fill = fill});
                ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
            }
        }
    }
}

// On a GPU, columns lie side by side in the parts of a hub, and apart in a chain.
TEST_P(Solve, TakesHubsAndChainsWithSeveralColumns) {
    int round = 0;
    for (const Matrix& matrix : {arrow(2100), pentadiagonal(300, 300, -3, -1, 1, 3)}) {
        for (const auto& [n, type] : {std::pair{3, kC64}, {9, kF32}, {19, kF64}}) {
            for (const auto fill : {kLower, kUpper}) {
                if (takes(round++)) {
                    SolveCase problem(handle, with_dominant_diagonal(matrix),
                                      {.call = SolveCall::spsm, .a = {type}, .fill = fill, .n = n});
                    ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << round;
                }
            }
        }
    }
}

TEST(Solves, HaveTheSameBitsAtAnyThreadCount) {
    const Handle handle;
    const int rows = handle.backend() == rukh_backend_simt ? 600 : 3000;
    const Matrix matrix = with_dominant_diagonal(random_matrix(rows, rows, 10 * rows, 2));
    for (const auto order : {kByRows, kByColumns}) {
        SolveCase problem(handle, matrix,
                          {.call = SolveCall::spsm, .n = 77, .c = {.order = order}});
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
        const Bytes first = problem.c.download().bytes;
        for (const int threads : {1, 2, 5}) {
            check(rukh_set_threads(handle, threads));
            problem.restore();
            problem.preprocess();
            problem.compute();
            synchronize(handle);
            EXPECT_TRUE(problem.c.download().bytes == first) << threads;
            if (handle.backend() != rukh_backend_cpu) {
                break;
            }
        }
    }
}

// One thread takes the transposed matrix by its columns, and many by its rows.
TEST(Solves, ATransposedOneHasTheSameBitsAtAnyThreadCount) {
    const Handle handle;
    if (handle.backend() != rukh_backend_cpu) {
        GTEST_SKIP() << "only the CPU has threads";
    }
    const ScopedTuning tuning("min_level_speed_percent=0");
    const Matrix matrix = with_dominant_diagonal(laplacian_3d(60, 14, 50));
    for (const auto fill : {kLower, kUpper}) {
        SolveCase problem(handle, matrix, {.a = {kC32}, .op_a = kConjugate, .fill = fill});
        const auto solve_on = [&](int threads) {
            check(rukh_set_threads(handle, threads));
            problem.restore();
            return kernels_of(handle, [&] { problem.compute(); });
        };
        problem.allocate_buffer();
        problem.preprocess();
        EXPECT_EQ(solve_on(12), KernelNames{"solve.level_sets"});
        ASSERT_EQ(problem.find_error(), std::nullopt);
        const Bytes first = problem.c.download().bytes;
        EXPECT_EQ(solve_on(1), KernelNames{"solve.by_columns"});
        EXPECT_TRUE(problem.c.download().bytes == first);
    }
}

TEST(Solves, ALongChainIsExact) {
    const Handle handle;
    const int rows = handle.backend() == rukh_backend_simt ? 50000 : 1000000;
    SolveCase problem(handle, tridiagonal(rows, rows, -1, 1), {.diagonal = kUnit});
    problem.b.fill(0, 1);
    problem.allocate_buffer();
    problem.preprocess();
    problem.compute();
    synchronize(handle);
    const Values x = problem.c.download();
    int row = 0;
    while (row < rows && x.get(row) == Number(row + 1)) {
        ++row;
    }
    EXPECT_EQ(row, rows);
}

TEST(Solves, OneDescriptorKeepsAnAnalysisForEachOperationAndTriangle) {
    const Handle handle;
    for (const SolveCall call : kSolveCalls) {
        const Matrix matrix = with_dominant_diagonal(random_matrix(50, 50, 400, 3));
        SolveCase problem(handle, matrix, {.call = call, .n = 3});
        problem.a.host = SparseOperand(matrix, {}, 1).host;
        problem.a.upload();
        problem.allocate_buffer();
        for (const bool analyses : {true, false}) {
            for (const auto op : {kNone, kTranspose}) {
                for (const auto fill : {kLower, kUpper}) {
                    problem.options.op_a = op;
                    problem.options.fill = fill;
                    set_attribute(problem.a.descr.get(), rocsparse_spmat_fill_mode, fill);
                    check(rocsparse_set_mat_fill_mode(problem.descr.get(), fill));
                    const auto status =
                        problem.call(rukh_stage_compute, nullptr, problem.buffer.data());
                    if (analyses) {
                        EXPECT_TRUE(refused(status, kInvalidPointer, "fill mode"));
                        problem.preprocess();
                    } else {
                        EXPECT_EQ(problem.find_error(), std::nullopt);
                        problem.restore();
                    }
                }
            }
        }
    }
}

TEST(Solves, TheFirstComputeCanBeCapturedAndValuesMayChange) {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "there are no streams";
    }
    const Stream stream = make_stream();
    const Handle handle;
    check(rocsparse_set_stream(handle, stream.get()));
    for (const SolveCall call : kEverySolveCall) {
        SolveCase problem(handle, with_dominant_diagonal(laplacian_2d(9, 7)),
                          {.call = call, .a = {.block_dim = 3}, .op_a = kTranspose, .n = 3});
        problem.allocate_buffer();
        problem.preprocess();
        problem.a.host.set(0, 5);
        problem.a.upload();
        const Graph graph(stream.get(), [&] {
            problem.compute();
            EXPECT_TRUE(refused(problem.call(rukh_stage_preprocess, nullptr, problem.buffer.data()),
                                kNotImplemented, "captured"));
        });
        EXPECT_NE(problem.find_error(), std::nullopt);
        problem.preprocess();  // The graph keeps the analysis that this replaces.
        graph.run();
        EXPECT_EQ(problem.find_error(), std::nullopt);
        problem.restore();
        graph.run();
        EXPECT_EQ(problem.find_error(), std::nullopt) << "in the replay";
    }
}

TEST(Solves, BAndCMayShareTheirMemoryInDifferentOrders) {
    const Handle handle;
    SolveCase problem(handle, with_dominant_diagonal(laplacian_2d(5, 4)),
                      {.call = SolveCall::spsm, .n = 7, .c = {.order = kByColumns}});
    problem.allocate_buffer();
    problem.preprocess();
    check(rocsparse_dnmat_set_values(problem.b.descr.get(), problem.c.device.data()));
    problem.c.device.upload(problem.b.host.bytes);
    problem.compute();
    EXPECT_EQ(problem.find_error(), std::nullopt);
}

TEST(Solves, RowsOfALargerMatrixMayShareItsArrays) {
    const Handle handle;
    for (const auto op : {kNone, kTranspose}) {
        SolveCase problem(handle, matrix_from({{2, kAbsent}, {1, 4}}), {.op_a = op});
        const FlatArray offsets(kI32, {2, 3, 5});
        const FlatArray columns(kI32, {9, 9, 0, 0, 1});
        FlatArray values(kF32, 5);
        for (int i = 0; i < 3; ++i) {
            values.host.set(2 + i, problem.a.host.get(i));
        }
        values.upload();
        check(rocsparse_csr_set_pointers(problem.a.descr.get(), offsets.data(), columns.data(),
                                         values.data()));
        EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
    }
}

Pivot solve_pivot(const SolveCase& problem) {
    const auto query = [](rocsparse_handle handle, rocsparse_mat_info info, int* position) {
        return rocsparse_csrsv_zero_pivot(handle, nullptr, info, position);
    };
    const Pivot pivot = pivot_of(query, problem.handle, problem.info);
    EXPECT_EQ(pivot_of(rocsparse_csrsm_zero_pivot, problem.handle, problem.info), pivot);
    return pivot;
}

TEST(Solves, AnalysisFindsMissingDiagonalsAndASolveStoredZeros) {
    const Handle handle;
    const Matrix matrix = matrix_from({{2, kAbsent, kAbsent}, {1, 0, kAbsent}, {1, 1, kAbsent}});
    for (const auto mode : {rocsparse_pointer_mode_host, rocsparse_pointer_mode_device}) {
        check(rocsparse_set_pointer_mode(handle, mode));
        for (const SolveCall call : {SolveCall::csrsv, SolveCall::csrsm}) {
            SolveCase problem(handle, matrix, {.call = call, .a = {.base = kBase1}, .n = 2});
            EXPECT_EQ(solve_pivot(problem), kNoPivot);
            problem.allocate_buffer();
            problem.preprocess();
            EXPECT_EQ(solve_pivot(problem), Pivot(kZeroPivot, 3));
            problem.compute();
            EXPECT_EQ(problem.find_error(), std::nullopt);
            EXPECT_EQ(solve_pivot(problem), Pivot(kZeroPivot, 2));

            problem.policy = rocsparse_analysis_policy_reuse;
            problem.preprocess();
            EXPECT_EQ(solve_pivot(problem), Pivot(kZeroPivot, 2));
            problem.policy = rocsparse_analysis_policy_force;
            problem.preprocess();
            EXPECT_EQ(solve_pivot(problem), Pivot(kZeroPivot, 3));
            check(rocsparse_set_mat_diag_type(problem.descr.get(), kUnit));
            problem.compute();
            EXPECT_EQ(solve_pivot(problem), kNoPivot);
            problem.preprocess();
            EXPECT_EQ(solve_pivot(problem), kNoPivot);
        }
    }
}

TEST(Solves, EachClearDropsOnlyItsOwnAnalyses) {
    const Handle handle;
    SolveCase problem(handle, with_dominant_diagonal(laplacian_2d(3, 3)), {SolveCall::csrsm});
    const auto solves = [&](SolveCall call) {
        problem.options.call = call;
        return problem.call(rukh_stage_compute, nullptr, problem.buffer.data()) == kSuccess;
    };
    problem.allocate_buffer();
    problem.preprocess();
    EXPECT_FALSE(solves(SolveCall::csrsv));
    problem.policy = rocsparse_analysis_policy_reuse;
    problem.preprocess();
    check(rocsparse_csrsm_clear(handle, problem.info.get()));
    EXPECT_FALSE(solves(SolveCall::csrsm));
    EXPECT_TRUE(solves(SolveCall::csrsv));
    EXPECT_EQ(problem.find_error(), std::nullopt);
    check(rocsparse_csrsv_clear(handle, problem.descr.get(), problem.info.get()));
    EXPECT_FALSE(solves(SolveCall::csrsv));
}

TEST(Solves, AnAnalysisOfOtherSizesIsNeverUsed) {
    const Handle handle;
    SolveCase small(handle, with_dominant_diagonal(laplacian_2d(3, 3)), {SolveCall::csrsv});
    SolveCase large(handle, with_dominant_diagonal(laplacian_2d(4, 4)), {SolveCall::csrsv});
    EXPECT_EQ(error_in_tight_buffer(small, true), std::nullopt);
    std::swap(small.info, large.info);
    EXPECT_TRUE(refused(large.call(rukh_stage_compute, nullptr, small.buffer.data()), kInvalidSize,
                        "m is 16"));
    large.policy = rocsparse_analysis_policy_reuse;
    EXPECT_EQ(error_in_tight_buffer(large, true), std::nullopt);
}

TEST(Solves, AnAnalysisForOtherLanesIsNeverUsed) {
    const auto handle_with = [](const char* lanes) {
        const ScopedVariant variant({.name = lanes, .simt_lanes = lanes});
        return Handle();
    };
    const Handle wide = handle_with("64");
    const Handle narrow = handle_with("32");
    if (wide.backend() != rukh_backend_simt) {
        GTEST_SKIP() << "only simt has a choice of lanes";
    }
    SolveCase problem(wide, with_dominant_diagonal(random_matrix(200, 200, 300, 1)), {});
    problem.allocate_buffer();
    problem.preprocess();
    problem.handle = narrow;
    EXPECT_TRUE(refused(problem.call(rukh_stage_compute, nullptr, problem.buffer.data()),
                        kInvalidPointer, "has not been preprocessed"));
    problem.preprocess();
    problem.compute();
    EXPECT_EQ(problem.find_error(), std::nullopt);
}

TEST(Solves, WhatCannotBeSolvedIsRefusedAtTheSizeQuery) {
    const Handle handle;
    const auto query = [&](const Matrix& matrix, const SparseLayout& layout) {
        size_t size = 0;
        return SolveCase(handle, matrix, {.a = layout})
            .call(rukh_stage_buffer_size, &size, nullptr);
    };
    const Matrix square = laplacian_2d(2, 2);
    EXPECT_TRUE(refused(query(matrix_of(3, {{0}, {1}}), {}), kInvalidSize, "2 x 3"));
    EXPECT_TRUE(refused(query(square, {.type = kF16}), kNotImplemented, "f16_r"));
    EXPECT_TRUE(refused(query(square, {.batches = 2}), kInvalidSize, "2 batches"));
    EXPECT_TRUE(refused(query(square, {.matrix_type = rocsparse_matrix_type_symmetric}),
                        kNotImplemented, "matrix type"));
    EXPECT_EQ(query(square, {.matrix_type = rocsparse_matrix_type_triangular}), kSuccess);
}

TEST(Solves, NewPointersNeedANewAnalysisWhichRefusesAWildColumn) {
    const Handle handle;
    SolveCase problem(handle, matrix_from({{2, kAbsent}, {1, 4}}), {});
    EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
    const FlatArray columns(kI32, {0, -5, 1});
    check(rocsparse_csr_set_pointers(problem.a.descr.get(), problem.a.major.data(), columns.data(),
                                     problem.a.device.data()));
    EXPECT_TRUE(refused(problem.call(rukh_stage_compute, nullptr, problem.buffer.data()),
                        kInvalidPointer, "preprocessed"));
    EXPECT_TRUE(refused(problem.call(rukh_stage_preprocess, nullptr, problem.buffer.data()),
                        kInvalidValue, "-5"));
}

}  // namespace
}  // namespace rukh::client
