// SpGEMM and csrgeam against the reference, and on examples.
#include <numeric>
#include <random>

#include "matrices/generators.hpp"
#include "tests/spgemm/spgemm_support.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

using Rows = std::vector<std::vector<int64_t>>;

/// All four matrices have this layout.
SpgemmOptions options_in(const SparseLayout& layout) {
    return {.a = layout,
            .b = layout,
            .d = layout,
            .c = layout,
            .alpha = Number{-1.3, 0.7},
            .beta = Number{0.6, 2}};
}

SpgemmOptions wide_options(rocsparse_datatype type) {
    return options_in({.type = type, .offset_type = kI64, .index_type = kI64, .shuffled = true});
}

Matrix ones(int64_t rows, int64_t cols) {
    std::vector<int64_t> row(cols);
    std::iota(row.begin(), row.end(), 0);
    return with_values(matrix_of(cols, Rows(rows, row)), Numbers(rows * cols, 1));
}

/// `count` columns, the first and the last of `cols` among them.
std::vector<int64_t> spread(int64_t count, int64_t cols) {
    std::vector<int64_t> row(count);
    for (int64_t i = 1; i < count; ++i) {
        row[i] = i * (cols - 1) / (count - 1);
    }
    return row;
}

void run_stage(const SpgemmCase& problem, rocsparse_spgemm_stage stage) {
    check(problem.call_stage(stage, nullptr, problem.buffer.data()));
    synchronize(problem.handle);
}

/// Half of all operands are plain CSR, which the kernels read in place.
SpgemmCase random_spgemm(rocsparse_handle handle, uint64_t seed) {
    Random random(seed);
    randomise(handle, random);
    const auto type = kFloatTypes[seed % kFloatTypes.size()];
    const int64_t block_dim = random.pick<int64_t>({1, 1, 2, 3});
    SpgemmOptions options{.seed = seed};
    options.c = random_term_layout(random, type, random.one_in(4) ? kCsc : kCsr, 1);
    for (SparseLayout* layout : {&options.a, &options.b, &options.d}) {
        const auto format = random.one_in(2) ? kCsr : random.pick(kFormats);
        *layout = random_term_layout(random, type, format, block_dim);
        if (format == kCsr && options.c.format == kCsr) {
            layout->offset_type = options.c.offset_type;
            layout->index_type = options.c.index_type;
        }
    }
    options.op_a = random.one_in(2) ? kNone : random.pick(kOperations);
    options.op_b = random.one_in(2) ? kNone : random.pick(kOperations);
    options.alpha = random_alpha(random);
    options.beta = random_beta(random);
    if (random.one_in(3)) {
        (random.one_in(3) ? options.alpha : options.beta).reset();
    }
    const auto stored = [&](rocsparse_operation op, int64_t rows, int64_t cols) {
        return op == kNone ? random_term(random, rows, cols) : random_term(random, cols, rows);
    };
    const int64_t m = random_extent(random, block_dim);
    const int64_t k = random_extent(random, block_dim);
    const int64_t n = random_extent(random, block_dim);
    const Matrix a = stored(options.op_a, m, k);
    const Matrix b = stored(options.op_b, k, n);
    return {handle, a, b, stored(kNone, m, n), options};
}

using Spgemm = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, Spgemm, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Spgemm, MatchesTheReferenceOnRandomProblems) {
    uint64_t seed = first_seed();
    for (int round = 0; round < share_of(240); ++round) {
        SpgemmCase problem = random_spgemm(handle, ++seed);
        ASSERT_EQ(error_of_stages(problem), std::nullopt) << "seed " << seed;
    }
}

TEST_P(Spgemm, SymbolicWritesNoValueAndNumericRepeatsOnNewValues) {
    uint64_t seed = first_seed() + 1000;
    for (int round = 0; round < share_of(48); ++round) {
        SpgemmCase problem = random_spgemm(handle, ++seed);
        SCOPED_TRACE(seed);
        prepare_output(problem);
        run_stage(problem, rocsparse_spgemm_stage_symbolic);
        ASSERT_TRUE(is_blank(problem.c.values));
        run_stage(problem, rocsparse_spgemm_stage_numeric);
        ASSERT_EQ(problem.find_error(), std::nullopt);
        problem.a.fill({2, -1});
        problem.b.fill({-0.3, 0.5});
        problem.d.fill({1, 3});
        problem.alpha.set({0.7, 1});
        problem.beta.set(-2);
        run_stage(problem, rocsparse_spgemm_stage_numeric);
        ASSERT_EQ(problem.find_error(), std::nullopt);
    }
}

TEST_P(Spgemm, CsrgeamMatchesTheReferenceOnRandomProblems) {
    uint64_t seed = first_seed();
    for (int round = 0; round < share_of(120); ++round) {
        Random random(++seed);
        randomise(handle, random);
        const std::vector bases{kBase0, kBase1};
        const CsrgeamOptions options{kFloatTypes[seed % 4], random.pick(bases),
                                     random.pick(bases),    random.pick(bases),
                                     random_alpha(random),  random_beta(random)};
        const int64_t m = random_extent(random);
        const int64_t n = random_extent(random);
        const Matrix a = random_term(random, m, n);
        CsrgeamCase problem(handle, a, random_term(random, m, n), options);
        ASSERT_EQ(error_of_stages(problem), std::nullopt) << "seed " << seed;
    }
}

/// Sorted columns, half of them in one dense run and the others anywhere. A few repeat.
std::vector<int64_t> run_and_strays(Random& random, int64_t count, int64_t cols) {
    std::vector<int64_t> row(count);
    const auto middle = row.begin() + count / 2;
    std::iota(row.begin(), middle, random.between(0, cols - count));
    std::generate(middle, row.end(), [&] { return random.between(0, cols - 1); });
    std::sort(row.begin(), row.end());
    return row;
}

Matrix with_distinct_values(Matrix matrix, Random& random) {
    for (auto& value : matrix.values) {
        value = {random.between(1, 999) / 700.0, random.between(1, 999) / 700.0};
    }
    return matrix;
}

/// On a GPU, C's rows take teams of each size, then ranges of columns, and then several blocks.
SpgemmCase long_rows(rocsparse_handle handle, int64_t cols, const SpgemmOptions& options) {
    Random random(cols);
    Rows b_rows;
    for (const int64_t length : {10, 20, 40, 90, 180, 350, 700, 2500, 7000, 7000}) {
        b_rows.push_back(run_and_strays(random, length, cols));
    }
    const Rows a_rows{{0, 0}, {1, 0}, {2, 1}, {3, 2}, {4, 3}, {5, 4}, {6, 5}, {7, 6}, {9, 7, 8, 0}};
    Rows d_rows(a_rows.size());
    d_rows.front() = run_and_strays(random, 3000, cols);
    d_rows.back() = run_and_strays(random, 600, cols);
    const Matrix a = with_distinct_values(matrix_of(b_rows.size(), a_rows), random);
    const Matrix b = with_distinct_values(matrix_of(cols, b_rows), random);
    const Matrix d = with_distinct_values(matrix_of(cols, d_rows), random);
    return {handle, a, b, d, options};
}

TEST_P(Spgemm, RowsThatOutgrowATableAreRight) {
    for (int round = 0; round < std::ssize(kFloatTypes); ++round) {
        if (takes(round)) {
            const auto type = kFloatTypes[round];
            SpgemmCase problem =
                round % 2 == 0
                    ? long_rows(handle, 40'000 + round, options_in({.type = type, .base = kBase1}))
                    : long_rows(handle, 5'000'000'000 + round, wide_options(type));
            EXPECT_EQ(error_of_stages(problem), std::nullopt) << "type " << type;
        }
    }
}

// The sum of such a row is undefined, but a GPU's searches in it must not go round in circles.
TEST(SpgemmShapes, CsrgeamSurvivesALongRowThatIsNotSortedAsPromised) {
    constexpr int64_t kCols = 12'000;
    const Handle handle;
    std::vector<int64_t> shuffled = spread(kCols / 2, kCols);
    std::ranges::shuffle(shuffled, std::mt19937_64(1));
    CsrgeamCase problem(handle, matrix_of(kCols, {{1, 4}, shuffled}), matrix_of(kCols, {{4}, {}}),
                        {});
    prepare_output(problem);
    problem.compute();
    synchronize(handle);
    ASSERT_LE(problem.c.nnz, problem.a.nnz);
    const Numbers values = numbers_in(problem.c.values);
    EXPECT_EQ(Numbers(values.begin(), values.begin() + 2), (Numbers{1, 3}));
}

// A GPU reads B in place unless it finds a column that is not above the one before it.
TEST(SpgemmShapes, OneFaultInALongRowOfBIsFound) {
    constexpr int64_t kLength = 5000;
    const Handle handle;
    const bool is_cpu = handle.backend() == rukh_backend_cpu;
    for (const int64_t last : {2 * kLength, 2 * kLength - 3, int64_t{0}}) {
        Rows rows{spread(3, 2 * kLength), {}, spread(kLength, 2 * kLength - 2)};
        rows.back().push_back(last);
        const Matrix b = matrix_of(2 * kLength + 1, rows);
        SpgemmCase problem(handle, matrix_of(3, {{2, 0, 1}}), b, {}, {});
        prepare_output(problem);
        const KernelNames names = kernels_of(handle, [&] { problem.compute(); });
        EXPECT_EQ(names,
                  (KernelNames{"spgemm", is_cpu ? "spgemm.gustavson" : "spgemm.hash_tables"}));
        EXPECT_EQ(problem.find_error(), std::nullopt) << "last column " << last;
    }
}

// On the CPU, a row's length and the matrix's width decide how its columns are sorted.
TEST(SpgemmShapes, RowsOfEveryLengthComeOutSorted) {
    constexpr int64_t kCols = 9000;
    Rows picks;
    Rows rows;
    for (int64_t length = 1; length <= 102; ++length) {
        picks.push_back({length - 1, length - 1});
        rows.push_back(spread(length <= 100 ? length : (length - 100) * 2000, kCols));
    }
    const Handle handle;
    for (SpgemmOptions options :
         {options_in({.base = kBase1, .shuffled = true}), wide_options(kC64)}) {
        options.beta.reset();
        SpgemmCase problem(handle, matrix_of(102, picks), matrix_of(kCols, rows), {}, options);
        EXPECT_EQ(error_of_stages(problem), std::nullopt);
    }
}

TEST(SpgemmShapes, AFewDozenEntriesSpreadOverMillionsOfColumns) {
    constexpr int64_t kCols = 4'500'000;
    // The last row is not used. It makes B large enough for the CPU to afford a dense row.
    const Matrix b = matrix_of(
        kCols, {spread(20, kCols), spread(16, kCols), spread(on_simt() ? 9 : kCols / 8, kCols)});
    const Handle handle;
    SpgemmCase problem(handle, matrix_of(3, {{0, 1}, {1}, {1, 0}}), b, {}, {});
    EXPECT_EQ(error_of_stages(problem), std::nullopt);
    EXPECT_EQ(problem.c.nnz, 34 + 16 + 34);
}

TEST(SpgemmShapes, AResultFarWiderThanItsEntriesNeedsLittleMemory) {
    constexpr int64_t kCols = int64_t{1} << 40;
    const Matrix a = matrix_of(4, {{0, 1, 1, 3}, {}, {2}, {3, 0}});
    const Matrix b = matrix_of(kCols, {spread(50, kCols), spread(8, kCols), {}, {5, 5, kCols / 2}});
    const Matrix d = matrix_of(kCols, {{5}, {kCols - 1, 7, 7}, {}, {}});
    const Handle handle;
    for (const auto type : kFloatTypes) {
        SpgemmCase problem(handle, a, b, d, wide_options(type));
        ASSERT_LT(problem.buffer_size(), 1U << 20);
        EXPECT_EQ(error_of_stages(problem), std::nullopt) << "type " << type;
    }
}

TEST(SpgemmShapes, ADenseResult) {
    const int64_t side = on_simt() ? 70 : 200;
    const Handle handle;
    SpgemmCase problem(handle, random_matrix(side, 3, 3 * side, 1),
                       random_matrix(3, side, 3 * side, 2), random_matrix(side, side, side, 3),
                       options_in({.type = kF64}));
    EXPECT_EQ(error_of_stages(problem), std::nullopt);
    EXPECT_EQ(problem.c.nnz, side * side);
}

TEST(SpgemmShapes, GraphsWithHubsAreRightAndRepeatBitForBit) {
    const Matrix graph = power_law_graph(on_simt() ? 200 : 1500, 6, 5);
    SpgemmOptions transposed = wide_options(kC32);
    transposed.op_a = kConjugate;
    transposed.c.format = kCsc;
    const Handle handle;
    for (const SpgemmOptions& options : {options_in({}), transposed}) {
        SpgemmCase problem(handle, graph, graph, graph, options);
        prepare_output(problem);
        EXPECT_TRUE(has_same_bits(problem, {&problem.c.minor.device, &problem.c.values.device}));
        EXPECT_EQ(problem.find_error(), std::nullopt);
    }
    CsrgeamCase sum(handle, graph, power_law_graph(graph.rows, 20, 6), {.alpha = 0.3});
    prepare_output(sum);
    EXPECT_TRUE(has_same_bits(sum, {&sum.c.minor.device, &sum.c.values.device}));
    EXPECT_EQ(sum.find_error(), std::nullopt);
}

TEST(SpgemmExamples, CancelledEntriesStay) {
    const Handle handle;
    const Matrix a = with_values(matrix_of(2, {{0, 1}, {1}}), {1, -1, 2});
    const Matrix b = with_values(matrix_of(3, {{2, 0}, {2}}), {4, 5, 4});
    const Matrix d = with_values(matrix_of(3, {{}, {1, 2}}), {7, -8});
    SpgemmCase problem(handle, a, b, d, {.beta = 1});
    EXPECT_EQ(error_of_stages(problem), std::nullopt);
    EXPECT_EQ(numbers_in(problem.c.major), (Numbers{0, 2, 4}));
    EXPECT_EQ(numbers_in(problem.c.minor), (Numbers{0, 2, 1, 2}));
    EXPECT_EQ(numbers_in(problem.c.values), (Numbers{5, 0, 7, 0}));

    CsrgeamCase difference(handle, a, a, {.beta = -1});
    EXPECT_EQ(error_of_stages(difference), std::nullopt);
    EXPECT_EQ(numbers_in(difference.c.values), Numbers(3, 0));
}

TEST(SpgemmExamples, AnEmptyCAsDAddsNothingOnceItHasEntries) {
    const Handle handle;
    const Matrix a = random_matrix(9, 9, 20, 1);
    for (const auto format : {kCsr, kCsc}) {
        SpgemmOptions options = options_in({.format = format});
        options.passes_c_as_d = true;
        SpgemmCase problem(handle, a, a, {}, options);
        EXPECT_EQ(error_of_stages(problem), std::nullopt);
        run_stage(problem, rocsparse_spgemm_stage_numeric);
        EXPECT_EQ(problem.find_error(), std::nullopt);
    }
}

TEST(SpgemmExamples, CMayLackOffsetsUntilItIsCounted) {
    const Handle handle;
    const Matrix identity = with_values(matrix_of(2, {{0}, {1}}), {1, 1});
    SpgemmCase problem(handle, identity, with_values(identity, {2, 2}), {}, {});
    rocsparse_spmat_descr bare = nullptr;
    check(rocsparse_create_csr_descr_SWDEV_453599(&bare, 2, 2, 0, nullptr, nullptr, nullptr, kI32,
                                                  kI32, kBase0, kF32));
    problem.c.descr.reset(bare);
    EXPECT_EQ(error_of_stages(problem), std::nullopt);
    EXPECT_EQ(numbers_in(problem.c.major), (Numbers{0, 1, 2}));
    EXPECT_EQ(numbers_in(problem.c.values), (Numbers{2, 2}));
}

TEST(SpgemmExamples, TheSizeQueryDecidesWhichTermsTakePart) {
    const Handle handle;
    const Matrix a = random_matrix(9, 9, 20, 1);
    SpgemmCase problem(handle, a, a, random_matrix(9, 9, 20, 2), {.beta = 1});
    ASSERT_EQ(error_of_stages(problem), std::nullopt);
    const auto without_beta = [&](rocsparse_spgemm_stage stage) {
        return rocsparse_spgemm(
            handle, kNone, kNone, problem.alpha.pointer(), problem.a.descr.get(),
            problem.b.descr.get(), nullptr, problem.d.descr.get(), problem.c.descr.get(), kF32,
            rocsparse_spgemm_alg_default, stage, nullptr, problem.buffer.data());
    };
    check(without_beta(rocsparse_spgemm_stage_nnz));
    EXPECT_EQ(problem.c.counted(), problem.c.nnz);
    EXPECT_TRUE(refused(without_beta(rocsparse_spgemm_stage_numeric), kInvalidPointer, "beta"));
}

TEST(SpgemmExamples, DMayBeCIfTheSumHasItsPattern) {
    const Handle handle;
    const Matrix a = tridiagonal(40, 40, -1, 1);
    const Matrix d = pentadiagonal(40, 40, -2, -1, 1, 2);
    for (const SparseLayout& layout :
         {SparseLayout{}, {.type = kF16, .base = kBase1}, {.type = kC64, .format = kCsc}}) {
        SpgemmCase apart(handle, a, a, d, options_in(layout));
        ASSERT_EQ(error_of_stages(apart), std::nullopt);
        const auto in_place = [&](rocsparse_spgemm_stage stage, size_t* size, void* scratch) {
            check(rocsparse_spgemm(handle, kNone, kNone, apart.alpha.pointer(), apart.a.descr.get(),
                                   apart.b.descr.get(), apart.beta.pointer(), apart.d.descr.get(),
                                   apart.d.descr.get(), reference::sum_type_of(layout.type),
                                   rocsparse_spgemm_alg_default, stage, size, scratch));
        };
        size_t size = 0;
        in_place(rocsparse_spgemm_stage_buffer_size, &size, nullptr);
        const Buffer buffer(size);
        in_place(rocsparse_spgemm_stage_nnz, nullptr, buffer.data());
        in_place(rocsparse_spgemm_stage_compute, nullptr, buffer.data());
        synchronize(handle);
        EXPECT_TRUE(apart.d.major.download() == apart.c.major.device.download());
        EXPECT_TRUE(apart.d.minor.download() == apart.c.minor.device.download());
        EXPECT_TRUE(apart.d.device.download() == apart.c.values.device.download());
    }
}

TEST(SpgemmExamples, TheWorkspaceDoesNotFollowTheProducts) {
    const Handle handle;
    // The size query reads no array, so every back end can answer it at the full size.
    WildOperands wild;
    const auto matrix = [&](int64_t rows, int64_t cols, int64_t nnz) {
        rocsparse_spmat_descr descr = nullptr;
        check(rocsparse_create_csr_descr(&descr, rows, cols, nnz, kWild, kWild, kWild, kI32, kI32,
                                         kBase0, kF32));
        return wild.own(descr);
    };
    constexpr int64_t kEntries = 256 * 4096;
    auto* const a = matrix(256, 4096, kEntries);
    auto* const c = matrix(256, 256, 0);
    size_t size = 0;
    check(rocsparse_spgemm(handle, kNone, kTranspose, kWild, a, a, nullptr, c, c, kF32,
                           rocsparse_spgemm_alg_default, rocsparse_spgemm_stage_buffer_size, &size,
                           nullptr));
    // There are 256 products for each entry, so this is half a byte for each.
    EXPECT_LE(size, size_t{128 * kEntries});

    const Matrix full = on_simt() ? ones(16, 256) : ones(256, 4096);
    SpgemmCase problem(handle, full, full, {}, {.op_b = kTranspose});
    problem.allocate_output();
    recompute(problem);
    EXPECT_TRUE(numbers_in(problem.c.values) == Numbers(full.rows * full.rows, full.cols));
}

TEST(SpgemmBig, ACountBeyondTwoToThe31NeedsWideOffsets) {
    const char* wanted = std::getenv("RUKH_BIG_TESTS");
    if (wanted == nullptr || std::string(wanted) != "1") {
        GTEST_SKIP() << "this counts 2^31 entries twice; set RUKH_BIG_TESTS=1";
    }
    constexpr int64_t kSide = 46341;
    const Handle handle;
    SpgemmCase wide(handle, ones(kSide, 1), ones(1, kSide), {}, options_in({.offset_type = kI64}));
    wide.allocate_buffer();
    wide.count();
    synchronize(handle);
    EXPECT_EQ(wide.c.counted(), 2'147'488'281);
    EXPECT_EQ(wide.c.major.download().get_integer(kSide), 2'147'488'281);

    SpgemmCase narrow(handle, ones(kSide, 1), ones(1, kSide), {}, {});
    narrow.allocate_buffer();
    EXPECT_TRUE(refused(narrow.call(rukh_stage_nnz, nullptr, narrow.buffer.data()), kInvalidSize,
                        "2147488281 entries"));
    EXPECT_EQ(narrow.c.counted(), 0);
    EXPECT_TRUE(is_blank(narrow.c.major));
}

using SpgemmStreams = OnAStream;
INSTANTIATE_TEST_SUITE_P(Format, SpgemmStreams, testing::ValuesIn(kFormats));

TEST_P(SpgemmStreams, TheComputeStageIsCaptured) {
    const Matrix matrix = random_matrix(12, 12, 30, 1);
    for (const auto mode : {rocsparse_pointer_mode_host, rocsparse_pointer_mode_device}) {
        check(rocsparse_set_pointer_mode(handle, mode));
        SpgemmOptions options = options_in({.type = kC32, .format = GetParam(), .block_dim = 2});
        options.c = {.type = kC32};
        SpgemmCase problem(handle, matrix, matrix, matrix, options);
        prepare_output(problem);
        expect_replays(problem, problem.b, problem.c.values);

        CsrgeamCase sum(handle, matrix, random_matrix(12, 12, 30, GetParam() + 2), {.beta = -2});
        prepare_output(sum);
        expect_replays(sum, sum.a, sum.c.values);
    }
}

}  // namespace
}  // namespace rukh::client
