// Conversions among the sparse formats, to and from dense matrices, and triangles.
#include <algorithm>

#include "matrices/generators.hpp"
#include "tests/convert/conversion_support.hpp"

namespace rukh::client {
namespace {

using reference::Triplets;

const std::vector kFromDenseFormats{kCsr, kCsc, kCoo, rocsparse_format_coo_aos,
                                    rocsparse_format_bell};

rocsparse_datatype random_type_after(rocsparse_datatype source, Random& random) {
    if (random.one_in(2) || reference::facts_of(source).integer) {
        return source;
    }
    return random.pick(reference::facts_of(source).complex ? std::vector{kC32, kC64} : kFloatTypes);
}

ConversionOptions random_conversion(rocsparse_format from, rocsparse_format to, Random& random) {
    ConversionOptions options{random_single_layout(from, random), random_single_layout(to, random)};
    options.source.type = random.pick(random.one_in(6) ? std::vector{kInt8, kInt32} : kFloatTypes);
    options.target.type = random_type_after(options.source.type, random);
    options.target.base = options.source.base;
    options.trims = random.one_in(2);
    return options;
}

DenseConversionOptions random_dense_conversion(rocsparse_format format, Random& random) {
    DenseConversionOptions options{random_single_layout(format, random)};
    randomise(options.dense, 1, random);
    options.surplus = random.pick<int64_t>({0, 0, 2});
    return options;
}

/// An awkward matrix whose dense form, and so its ELL form, is quick to compare.
Matrix compact_matrix(Random& random, const SparseLayout& layout) {
    Matrix matrix;
    do {
        matrix = awkward_matrix(random, 400, layout);
    } while (matrix.rows * matrix.cols > 6000);
    return matrix;
}

std::vector<Matrix> empty_matrices() {
    return {matrix_of(0, {}), matrix_of(3, {}), matrix_of(0, {{}, {}}), matrix_of(5, {{}, {}, {}})};
}

Values dense_values(rocsparse_handle handle, rocsparse_const_spmat_descr sparse, int64_t rows,
                    int64_t cols) {
    const DenseOperand dense(rows, cols, {}, 1);
    constexpr auto kAlg = rocsparse_sparse_to_dense_alg_default;
    size_t size = 0;
    check(rocsparse_sparse_to_dense(handle, sparse, dense.descr.get(), kAlg, &size, nullptr));
    const Buffer buffer(size);
    check(rocsparse_sparse_to_dense(handle, sparse, dense.descr.get(), kAlg, &size, buffer.data()));
    synchronize(handle);
    return dense.download();
}

class ConversionRandom : public OnEachVariant {};

INSTANTIATE_TEST_SUITE_P(Variant, ConversionRandom, testing::ValuesIn(variants()),
                         OnEachVariant::name);

TEST_P(ConversionRandom, EveryPairOfFormats) {
    Random random(first_seed());
    for (int round = 0; round < 48 * share_of(12); ++round) {
        randomise(handle, random);
        const auto [target, source] = with_each_format(kTargetFormats, round);
        const auto options = random_conversion(source, target, random);
        ConversionCase problem(handle, compact_matrix(random, options.source), options);
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
    }
}

TEST_P(ConversionRandom, Triangles) {
    Random random(first_seed() + 1);
    for (int round = 0; round < 40 * share_of(6); ++round) {
        randomise(handle, random);
        auto options =
            random_conversion(kFormats[round % kFormats.size()], kTargetFormats[round % 5], random);
        options.target.base = random.pick<rocsparse_index_base>({kBase0, kBase1});
        options.triangle = {rocsparse_fill_mode(random.between(0, 1)),
                            rocsparse_diag_type(random.between(0, 1))};
        ConversionCase problem(handle, compact_matrix(random, options.source), options);
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
    }
}

TEST_P(ConversionRandom, ToDense) {
    Random random(first_seed() + 2);
    for (int round = 0; round < 8 * share_of(12); ++round) {
        randomise(handle, random);
        auto options = random_dense_conversion(kFormats[round % kFormats.size()], random);
        options.sparse.type = random.pick(kFloatTypes);
        options.dense.type = random_type_after(options.sparse.type, random);
        ToDenseCase problem(handle, compact_matrix(random, options.sparse), options);
        ASSERT_EQ(error_in_tight_buffer(problem), std::nullopt) << "round " << round;
    }
}

TEST_P(ConversionRandom, FromDense) {
    Random random(first_seed() + 3);
    for (int round = 0; round < 5 * share_of(18); ++round) {
        randomise(handle, random);
        auto options = random_dense_conversion(kFromDenseFormats[round % 5], random);
        options.dense.type = random.pick(kFloatTypes);
        options.sparse.type = random_type_after(options.dense.type, random);
        FromDenseCase problem(handle, compact_matrix(random, options.sparse), options);
        ASSERT_EQ(error_in_tight_buffer(problem, !random.one_in(3)), std::nullopt)
            << "round " << round;
    }
}

// The way back starts from what the library wrote. Blocks add zeros, so then only the dense forms
// can agree.
TEST(Conversion, RoundTrips) {
    const Handle handle;
    const Matrix matrix = random_matrix(13, 17, 60, 1);
    Random random(1);
    for (const auto first : kTargetFormats) {
        for (const auto second : kTargetFormats) {
            SCOPED_TRACE(testing::Message() << "formats " << first << " and " << second);
            ConversionOptions options = random_conversion(first, second, random);
            options.source.type = kF32;
            options.source.shuffled = false;
            options.target.type = random.one_in(2) ? kF32 : kF64;
            if (first == kBsr) {
                options.target.block_dim = options.source.block_dim;
            }
            const SparseOperand start(matrix, options.source, 1);
            ConversionTarget middle(start.rows, start.cols, options.target);
            ConversionTarget end(start.rows, start.cols, options.source);
            convert_into(handle, start.descr.get(), middle);
            convert_into(handle, middle.descr.get(), end);
            EXPECT_TRUE(dense_values(handle, end.descr.get(), start.rows, start.cols).bytes ==
                        dense_values(handle, start.descr.get(), start.rows, start.cols).bytes);
            if (second != kBsr || first == kBsr) {
                EXPECT_EQ(end.find_error(reference::triplets_of(start.entries[0], start.host)),
                          std::nullopt);
            }
        }
    }
}

TEST(Conversion, EmptyShapes) {
    const Handle handle;
    for (const Matrix& matrix : empty_matrices()) {
        for (const auto from : kFormats) {
            SCOPED_TRACE(testing::Message() << matrix.rows << " x " << matrix.cols << ", " << from);
            const SparseLayout source{.format = from, .base = kBase1, .block_dim = 2};
            for (const auto to : kTargetFormats) {
                ConversionOptions options{source, {.format = to, .base = kBase1, .block_dim = 3}};
                ConversionCase whole(handle, matrix, options);
                EXPECT_EQ(error_in_tight_buffer(whole), std::nullopt) << to;
                if (to != kBsr) {
                    options.triangle = Triangle{};
                    ConversionCase triangle(handle, matrix, options);
                    EXPECT_EQ(error_in_tight_buffer(triangle), std::nullopt) << to;
                }
            }
            ToDenseCase to_dense(handle, matrix, {source});
            EXPECT_GT(to_dense.buffer_size(), 0U);
            EXPECT_EQ(error_in_tight_buffer(to_dense), std::nullopt);
        }
        for (const auto to : kFromDenseFormats) {
            FromDenseCase problem(handle, matrix, {{.format = to, .base = kBase1, .block_dim = 2}});
            EXPECT_GT(problem.buffer_size(), 0U);
            EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << to;
        }
    }
}

// A program for ROCm 10 expects the analysis to find the columns, and would get an empty matrix.
TEST(Conversion, BlockedEllWithoutColumnsRefusesADenseMatrixWithEntries) {
    const Handle handle;
    FromDenseCase problem(handle, matrix_of(2, {{}, {}}),
                          {{.format = rocsparse_format_bell, .block_dim = 2}});
    problem.dense.fill(0, 1);
    problem.allocate_buffer();
    EXPECT_TRUE(refused(rocsparse_dense_to_sparse(
                            handle, problem.dense.descr.get(), problem.blocks->descr.get(),
                            rocsparse_dense_to_sparse_alg_default, nullptr, problem.buffer.data()),
                        kNotImplemented, "ell_cols"));
}

// The reference is exact, so agreeing with it is having the same bits.
TEST(Conversion, ManyEntriesAtAnyThreadCount) {
    const Handle handle;
    const Matrix matrix = matrix_with_repeats(kManyEntries / 100, 300, 100, 150);
    const std::vector<ConversionOptions> all{
        {{.format = kCoo, .shuffled = true}, {.format = kBsr, .block_dim = 4}},
        {{.format = kEll}, {.format = kCsc}},
        {{.format = kCsc}, {.format = kCsr}, Triangle{kUpper}}};
    for (const ConversionOptions& options : all) {
        ConversionCase problem(handle, matrix, options);
        for (const int threads : {1, 3}) {
            check(rukh_set_threads(handle, threads));
            problem.restore();
            EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << options.source.format;
        }
    }
}

// With 40 rows, these widths need keys of 31, 32, 63, 64 and more bits.
TEST(Conversion, ALargeTransposeWithEmptyRowsAtAnyThreadCount) {
    const Handle handle;
    ConversionCase problem(
        handle, random_matrix(90'000, 700, 140'000, 3),
        {.source = {.base = kBase1}, .target = {.format = kCsc, .base = kBase1}});
    for (const int threads : {1, 3, 9}) {
        check(rukh_set_threads(handle, threads));
        problem.restore();
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << threads;
    }
}

TEST(Conversion, KeysOfEveryWidth) {
    const Handle handle;
    for (const int bits : {25, 26, 57, 58, 62}) {
        const Matrix matrix = matrix_with_repeats(40, int64_t{1} << bits, 30, 21);
        for (const auto from : {kCoo, kEll}) {
            for (const auto to : {kCsr, kBsr}) {
                SparseLayout source{kF32, from, kI64, kI64, kBase1, true};
                SparseLayout target{kF32, to, kI64, kI64, kBase1};
                target.block_dim = bits < 62 ? 2 : 1;
                ConversionCase problem(handle, matrix, {source, target});
                EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << bits << from << to;
            }
        }
    }
}

TEST(Conversion, CoordinatesNeedNoMemoryForTheirShape) {
    const Handle handle;
    constexpr int64_t kSide = int64_t{1} << 40;
    const FlatArray rows(kI64, {kSide - 1, 5, kSide - 2, 0});
    const FlatArray cols(kI64, {3, kSide - 1, kSide - 2, kSide / 2});
    const FlatArray values(kI32, {1, 2, 3, 4});
    const SparseDescr source = describe_huge_coo(kSide, rows, cols, values);
    ConversionTarget target(kSide, kSide, {kInt32, rocsparse_format_coo_aos, kI64, kI64});
    convert_into(handle, source.get(), target, Triangle{kUpper});
    EXPECT_EQ(target.find_error({{5, kSide - 1, 2}, {kSide - 2, kSide - 2, 3}, {0, kSide / 2, 4}}),
              std::nullopt);
}

TEST(Conversion, RowsOfALargerMatrix) {
    const Handle handle;
    const SparseOperand whole(matrix_of(4, {{0, 1, 3}, {1, 2}, {}, {0, 3}, {2}}), {}, 1);
    rocsparse_spmat_descr created = nullptr;
    check(rocsparse_create_csr_descr(&created, 3, 4, 4, whole.major.data() + sizeof(int32_t),
                                     whole.minor.data(), whole.device.data(), kI32, kI32, kBase0,
                                     kF32));
    const SparseDescr part(created);
    const Triplets wanted{{0, 1, 4}, {0, 2, 5}, {2, 0, 6}, {2, 3, 7}};
    for (const auto to : kTargetFormats) {
        ConversionTarget target(3, 4, {.format = to, .block_dim = 2});
        convert_into(handle, part.get(), target);
        EXPECT_EQ(target.find_error(reference::in_converted_order(wanted, kCsr, to)), std::nullopt)
            << to;
    }
    ConversionTarget lower(3, 4, {});
    convert_into(handle, part.get(), lower, Triangle{});
    EXPECT_EQ(lower.find_error({{2, 0, 6}}), std::nullopt);
    const Values dense = dense_values(handle, part.get(), 3, 4);
    for (const auto& [row, col, value] : wanted) {
        EXPECT_EQ(dense.get(row * 4 + col), value);
    }
}

// Spelled out, so that a misreading shared by the library and the reference would show.
TEST(Conversion, TheArraysOfAnExample) {
    const Handle handle;
    const SparseOperand source(matrix_of(3, {{0, 1}, {2}, {1}}), {.base = kBase1}, 1);
    ConversionTarget ell(3, 3, {.format = kEll, .base = kBase1});
    convert_into(handle, source.descr.get(), ell);
    EXPECT_EQ(ell.minor.find_error("columns", Shape{1, 3, 2, 2, -1, -1}), std::nullopt);
    EXPECT_EQ(ell.values.find_error("values", Numbers{1, 3, 4, 2, 0, 0}), std::nullopt);

    SparseLayout blocks{.format = kBsr, .base = kBase1, .block_dim = 2};
    blocks.block_direction = rocsparse_direction_column;
    ConversionTarget bsr(3, 3, blocks);
    convert_into(handle, source.descr.get(), bsr);
    EXPECT_EQ(bsr.major.find_error("offsets", Shape{1, 3, 4}), std::nullopt);
    EXPECT_EQ(bsr.minor.find_error("columns", Shape{1, 2, 1}), std::nullopt);
    EXPECT_EQ(bsr.values.find_error("values", Numbers{1, 0, 2, 0, 0, 3, 0, 0, 0, 0, 4, 0}),
              std::nullopt);
}

// By way of f32, each of these would first become a tie, and then go the wrong way.
TEST(Conversion, DoublesAreRoundedOnce) {
    const Handle handle;
    Matrix matrix = matrix_of(4, {{0, 1, 2, 3}});
    matrix.values = {1 + 0x1p-11 + 0x1p-40, -1 - 0x3p-11 + 0x1p-40, 1 + 0x1p-8 + 0x1p-40,
                     -1 - 0x3p-8 + 0x1p-40};
    for (const auto type : {kF16, kBf16}) {
        ConversionCase problem(handle, matrix, {{.type = kF64}, {.type = type}});
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << type;
    }
}

TEST(Conversion, ZerosAndSpecialValuesStay) {
    const Handle handle;
    Matrix matrix = matrix_of(4, {{0, 3}, {1, 2, 3}});
    matrix.values = {0.0, -0.0, kNan, -HUGE_VAL, 1e300};
    for (const auto to : kTargetFormats) {
        for (const auto type : kFloatTypes) {
            const SparseLayout target{.type = type, .format = to, .block_dim = 2};
            ConversionCase problem(handle, matrix, {{.type = kF64}, target});
            EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << to << ", " << type;
        }
    }
}

TEST(Conversion, ExtractGivesItsCountToEitherMemory) {
    const Handle handle;
    const ConversionCase problem(handle, tridiagonal(5, 5, -1, 1), {.triangle = Triangle{}});
    int64_t on_host = 0;
    const FlatArray on_device(rukh_datatype_i64_r, 1);
    check(rocsparse_extract_nnz(handle, problem.converter.extraction.get(), &on_host));
    check(rocsparse_extract_nnz(handle, problem.converter.extraction.get(),
                                on_device.data<int64_t>()));
    EXPECT_EQ(on_host, 9);
    EXPECT_EQ(on_device.find_error("nnz", Shape{9}), std::nullopt);
}

TEST(DenseConversion, DuplicatesAddUp) {
    const Handle handle;
    Matrix matrix = matrix_of(3, {{0, 0, 0}, {}});
    matrix.values = {1, 2, 4};
    for (const auto format : kFormats) {
        const SparseOperand sparse(matrix, {.format = format}, 1);
        EXPECT_EQ(dense_values(handle, sparse.descr.get(), 2, 3).get(0), 7.0) << format;
    }
}

TEST(DenseConversion, DuplicatesOf16BitsDoNotStall) {
    const Handle handle;
    Matrix matrix = matrix_of(4096, {std::vector<int64_t>(4096, 0)});
    matrix.values.assign(4096, 1);
    for (const auto format : {kCsr, kCoo}) {
        ToDenseCase problem(handle, matrix, {{.type = kF16, .format = format}, {.type = kF16}});
        problem.allocate_buffer();
        problem.compute();
        synchronize(handle);
        EXPECT_EQ(problem.dense.download().get(0), 4096.0) << format;
    }
}

TEST(DenseConversion, DuplicatesAddUpInTheirOrderAtAnyThreadCount) {
    const Handle handle;
    Matrix matrix = matrix_with_repeats(100, 100, 90, 5);
    for (int64_t e = 0; e < matrix.nnz(); ++e) {
        matrix.values[e] = std::array{1e8, 1.0, -1e8}[e % 3];
    }
    for (const auto format : {kCsr, kCsc, kCoo, kEll}) {
        ToDenseCase problem(handle, matrix, {{.format = format, .shuffled = true}});
        for (const int threads : {1, 3}) {
            check(rukh_set_threads(handle, threads));
            problem.restore();
            EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << format;
        }
    }
}

// Rows are counted in pieces of 256 elements, and the tall matrix has enough for a scan in parts.
TEST(DenseConversion, LongAndManyRows) {
    const Handle handle;
    check(rukh_set_threads(handle, 3));
    for (const int64_t length : {256, 257, 700}) {
        for (const auto order : {kByRows, kByColumns}) {
            FromDenseCase wide(handle, random_matrix(3, length, 2 * length, 1),
                               {{.format = kCsr}, {.order = order}});
            FromDenseCase tall(handle, random_matrix(length, 3, 2 * length, 1),
                               {{.format = kCsc}, {.order = order}});
            EXPECT_EQ(error_in_tight_buffer(wide, true), std::nullopt) << length;
            EXPECT_EQ(error_in_tight_buffer(tall, true), std::nullopt) << length;
        }
    }
    FromDenseCase problem(handle, random_matrix(kManyEntries, 1, 9000, 1), {});
    EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
}

TEST(DenseConversion, NanIsAnEntryButMinusZeroIsNot) {
    const Handle handle;
    const Numbers row{{-0.0, -0.0}, kNan, {0, 1}, HUGE_VAL};
    for (const auto type : kFloatTypes) {
        FromDenseCase problem(handle, matrix_of(4, {{}}), {{.type = type}, {.type = type}});
        for (int col = 0; col < 4; ++col) {
            problem.dense.host.set(col, row[col]);
        }
        problem.dense.upload();
        problem.recount();
        EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << type;
        EXPECT_EQ(problem.sparse->values.host.count(), reference::facts_of(type).complex ? 3 : 2);
    }
}

class ConversionStreams : public OnAStream {
protected:
    const Matrix matrix = random_matrix(20, 30, 100, 1);
    const SparseLayout layout{.format = GetParam(), .block_dim = 2};
};

INSTANTIATE_TEST_SUITE_P(Format, ConversionStreams, testing::ValuesIn(kFormats));

TEST_P(ConversionStreams, AGraphReadsTheValuesWhenItRuns) {
    for (const auto to : kTargetFormats) {
        ConversionCase problem(handle, matrix, {layout, {.format = to, .block_dim = 3}});
        problem.allocate_buffer();
        const Graph graph(stream.get(), [&] { problem.compute(); });
        problem.recreate_descriptors();
        for (const double value : {2.0, -3.0}) {
            problem.source.fill(value);
            graph.run();
            EXPECT_EQ(problem.find_error(), std::nullopt) << to;
        }
    }
}

TEST_P(ConversionStreams, TrianglesAndDenseMatricesInAGraph) {
    ConversionCase triangle(handle, matrix, {layout, {}, Triangle{}});
    EXPECT_EQ(error_in_graph(triangle), std::nullopt);
    ToDenseCase to_dense(handle, matrix, {layout});
    EXPECT_EQ(error_in_graph(to_dense), std::nullopt);
    if (std::ranges::count(kFromDenseFormats, layout.format) > 0) {
        FromDenseCase from_dense(handle, matrix, {layout});
        EXPECT_EQ(error_in_graph(from_dense), std::nullopt);
    }
}

TEST_P(ConversionStreams, StagesThatWaitRefuseACapture) {
    ConversionCase conversion(handle, matrix, {layout, {}, Triangle{}});
    FromDenseCase from_dense(handle, matrix, {});
    CheckCase checking(handle, matrix, layout);
    const std::vector<std::pair<StagedCase*, rukh_stage>> calls{
        {&conversion, rukh_stage_preprocess},
        {&from_dense, rukh_stage_preprocess},
        {&checking, rukh_stage_compute}};
    for (const auto& call : calls) {
        StagedCase& problem = *call.first;
        problem.allocate_buffer();
        const Graph graph(stream.get(), [&] {
            EXPECT_TRUE(refused(problem.call(call.second, nullptr, problem.buffer.data()),
                                kNotImplemented, "being captured"));
        });
    }
}

}  // namespace
}  // namespace rukh::client
