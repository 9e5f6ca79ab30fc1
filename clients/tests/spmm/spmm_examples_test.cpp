// Small inputs with results worked out by hand. Most have hurt the users of some sparse library.
#include <numeric>

#include "matrices/generators.hpp"
#include "tests/spmm/spmm_support.hpp"

namespace rukh::client {
namespace {

/// Sets the elements, given by rows.
void assign(DenseOperand& dense, const Numbers& values) {
    for (size_t i = 0; i < values.size(); ++i) {
        dense.host.set(dense.position(0, i / dense.cols, i % dense.cols), values[i]);
    }
    dense.upload();
}

/// The output by rows, after a compute.
Numbers output_of(const SpmmCase& spmm) {
    spmm.compute();
    synchronize(spmm.handle);
    const Values values = spmm.c.download();
    Numbers result;
    for (int64_t i = 0; i < spmm.c.rows * spmm.c.cols; ++i) {
        result.push_back(values.get(spmm.c.position(0, i / spmm.c.cols, i % spmm.c.cols)));
    }
    return result;
}

class SpmmExample : public testing::TestWithParam<rocsparse_format> {
protected:
    SpmmExample() {
        options.a.format = GetParam();
        options.n = 1;
    }

    /// Every kind of caller must get `wanted` from the routine in the options.
    void expect_from_routine(const Matrix& matrix, const Numbers& b, const Numbers& c,
                             const Numbers& wanted) {
        for (const Caller caller : kCallers) {
            SpmmCase spmm(handle, matrix, options);
            assign(spmm.b, b);
            assign(spmm.c, c);
            prepare(spmm, caller);
            EXPECT_EQ(output_of(spmm), wanted) << spmm << caller;
        }
    }

    /// The same from SpMM and, at width 1, from SpMV.
    void expect(const Matrix& matrix, const Numbers& b, const Numbers& c, const Numbers& wanted) {
        for (const Routine routine : {Routine::spmm, Routine::spmv, Routine::spmv_ex}) {
            options.routine = routine;
            if (routine == Routine::spmm || options.n == 1) {
                expect_from_routine(matrix, b, c, wanted);
            }
        }
    }

    Handle handle;
    SpmmOptions options;
};

INSTANTIATE_TEST_SUITE_P(Format, SpmmExample, testing::ValuesIn(kFormats));

TEST_P(SpmmExample, NoEntriesStillScale) {
    const Matrix empty = matrix_of(2, {{}, {}});
    ASSERT_EQ(SparseOperand(empty, options.a, 1).device.data(), nullptr);
    expect(empty, {1, 1}, {7, 7}, {0, 0});
    options.beta = 2;
    expect(empty, {1, 1}, {7, 7}, {14, 14});
}

TEST_P(SpmmExample, OldNanDoesNotSurviveBetaZero) {
    const Matrix matrix = with_values(matrix_of(2, {{0}, {}}), {2});
    for (const auto op : kOperations) {
        options.op_a = op;
        options.routine = Routine::spmm;
        for (const auto alg : spmm_algorithms(GetParam())) {
            options.alg = alg;
            expect_from_routine(matrix, {1, 1}, {kNan, INFINITY}, {2, 0});
        }
        options.routine = Routine::spmv;
        for (const auto alg : spmv_algorithms(GetParam())) {
            options.spmv_alg = alg;
            expect_from_routine(matrix, {1, 1}, {kNan, INFINITY}, {2, 0});
        }
    }
}

TEST_P(SpmmExample, AlphaZeroReadsNoOperand) {
    options.alpha = 0;
    options.beta = 3;
    expect(matrix_of(2, {{0, 1}}), {kNan, INFINITY}, {5}, {15});
}

TEST_P(SpmmExample, DuplicatesAddUp) {
    const Matrix matrix = with_values(matrix_of(3, {{0, 0, 0}, {}, {}}), {1, 2, 4});
    for (const auto op : {kNone, kTranspose}) {
        options.op_a = op;
        expect(matrix, {1, 1, 1}, {}, {7, 0, 0});
    }
}

TEST_P(SpmmExample, SixteenBitSumsDoNotStall) {
    std::vector<int64_t> columns(4096);
    std::iota(columns.begin(), columns.end(), 0);
    const Numbers ones(4096, 1);
    const Matrix row = with_values(matrix_of(4096, {columns}), ones);
    for (const auto type : {kF16, kBf16}) {
        options = spmm_options({type, type, type, type}, GetParam(), 1);
        options.a.block_dim = 1;
        options.routine = type == kF16 ? Routine::spmm : Routine::spmv;
        expect_from_routine(row, ones, {}, {4096});
    }
}

TEST_P(SpmmExample, RealTimesComplex) {
    options.n = 2;
    options.b.type = options.c.type = kC32;
    expect(with_values(matrix_of(1, {{0}}), {2}), {{1, 3}, {0, 1}}, {}, {{2, 6}, {0, 2}});
}

TEST_P(SpmmExample, IntegerSumsWrap) {
    options.a.type = options.b.type = kInt8;
    options.c.type = kInt32;
    options.alpha = 1 << 16;
    options.beta = 1;
    expect(with_values(matrix_of(2, {{0, 1}}), {-128, -128}), {-128, -128}, {5}, {INT32_MIN + 5.0});
}

TEST_P(SpmmExample, StorageOrdersMix) {
    options.n = 3;
    for (const auto order_b : {kByRows, kByColumns}) {
        for (const auto order_c : {kByRows, kByColumns}) {
            options.b.order = order_b;
            options.c.order = order_c;
            expect(matrix_of(2, {{0}, {1}}), {1, 2, 3, 4, 5, 6}, {}, {1, 2, 3, 8, 10, 12});
        }
    }
}

TEST_P(SpmmExample, ConjugateTransposeConjugatesItsOwnOperand) {
    options.a.type = options.b.type = options.c.type = kC32;
    const auto expect_product = [&](rocsparse_operation op_a, rocsparse_operation op_b, Number c) {
        options.op_a = op_a;
        options.op_b = op_b;
        expect_from_routine(with_values(matrix_of(1, {{0}}), {{1, 2}}), {{3, 5}}, {}, {c});
    };
    expect_product(kTranspose, kTranspose, {-7, 11});
    expect_product(kConjugate, kNone, {13, -1});
    expect_product(kNone, kConjugate, {13, 1});
    expect_product(kConjugate, kConjugate, {-7, -11});
}

// Stored are 2 at (0, 0) and i at (1, 0), in one block if the format has blocks.
TEST_P(SpmmExample, OnlySpmvMirrorsAndTheDiagonalCountsOnce) {
    const Matrix matrix = with_values(matrix_of(2, {{0}, {0}}), {2, {0, 1}});
    options = spmm_options(types_of(kC64), GetParam(), 1);
    options.a.matrix_type = rocsparse_matrix_type_symmetric;
    expect_from_routine(matrix, {1, 10}, {}, {2, {0, 1}});
    options.routine = Routine::spmv;
    expect_from_routine(matrix, {1, 10}, {}, {{2, 10}, {0, 1}});
    options.op_a = kConjugate;
    expect_from_routine(matrix, {1, 10}, {}, {{2, -10}, {0, -1}});
    options.a.matrix_type = rocsparse_matrix_type_hermitian;
    expect_from_routine(matrix, {1, 10}, {}, {{2, -10}, {0, 1}});
    options.op_a = kTranspose;
    expect_from_routine(matrix, {1, 10}, {}, {{2, 10}, {0, -1}});
}

TEST_P(SpmmExample, LargerOperandsGiveTheirLeadingPart) {
    options.n = 2;
    SpmmCase spmm(handle, matrix_of(2, {{0, 1}}), options);
    spmm.b = DenseOperand(5, 7, {}, 1);
    spmm.c = DenseOperand(2, 2, {}, 2);
    spmm.b.fill(0, 3);
    spmm.c.fill(0, 7);
    EXPECT_EQ(output_of(spmm), (Numbers{9, 9, 7, 7}));
}

TEST_P(SpmmExample, StorageModeIsIgnored) {
    SpmmCase spmm(handle, matrix_of(2, {{1, 0}}), options);
    const auto mode = rocsparse_storage_mode_unsorted;
    check(rocsparse_spmat_set_attribute(spmm.a.descr.get(), rocsparse_spmat_storage_mode, &mode,
                                        sizeof mode));
    assign(spmm.b, {1, 10});
    EXPECT_EQ(output_of(spmm), Numbers{12});
}

TEST_P(SpmmExample, AStrideOfZeroSharesTheMatrixAmongBatches) {
    options.op_a = indexed_operation(GetParam());
    options.n = 3;
    options.b.batches = options.c.batches = 2;
    for (const Caller caller : kCallers) {
        SpmmCase spmm(handle, matrix_of(3, {{0, 2}, {1}}), options);
        if (GetParam() == rocsparse_format_csc) {
            check(rocsparse_csc_set_strided_batch(spmm.a.descr.get(), 2, 0, 0));
        } else if (options.a.has_offsets()) {
            check(rocsparse_csr_set_strided_batch(spmm.a.descr.get(), 2, 0, 0));
        } else {
            check(rocsparse_coo_set_strided_batch(spmm.a.descr.get(), 2, 0));
        }
        prepare(spmm, caller);
        EXPECT_EQ(error_of(spmm), std::nullopt) << caller;
    }
}

using SpmmHuge = SpmmExample;
INSTANTIATE_TEST_SUITE_P(Format, SpmmHuge, testing::ValuesIn(kFormats));

TEST_P(SpmmHuge, OffsetsIntoDenseArraysAre64Bit) {
    constexpr int64_t kLd = int64_t{1} << 30;
    const HugeArray huge((2 * kLd + 2) * sizeof(float));
    if (huge.data() == nullptr) {
        GTEST_SKIP() << "this needs 8 GiB";
    }
    const auto describe = [&] {
        rocsparse_dnmat_descr descr = nullptr;
        check(rocsparse_create_dnmat_descr(&descr, 3, 2, kLd, huge.data(), kF32, kByRows));
        return DenseDescr(descr);
    };
    options.n = 2;
    for (const Caller caller : kCallers) {
        // The transposed product writes the last row, and the plain one reads it.
        options.op_a = kTranspose;
        SpmmCase writer(handle, matrix_of(3, {{2}}), options);
        assign(writer.b, {5, 6});
        writer.c.descr = describe();
        huge.set(2 * kLd, 0);
        prepare(writer, caller);
        writer.compute();

        options.op_a = kNone;
        SpmmCase reader(handle, matrix_of(3, {{2}}), options);
        reader.b.descr = describe();
        prepare(reader, caller);
        EXPECT_EQ(output_of(reader), (Numbers{5, 6})) << caller;
    }
}

TEST(SpmmHugeIndices, NeedAll64Bits) {
    constexpr int64_t kFar = (int64_t{1} << 32) + 2;
    const HugeArray tall((kFar + 1) * sizeof(float));
    if (tall.data() == nullptr) {
        GTEST_SKIP() << "this needs 16 GiB";
    }
    tall.set(2, 7);
    tall.set(kFar, 3);
    const Handle handle;
    for (const auto format : {rocsparse_format_csr, rocsparse_format_coo, rocsparse_format_ell,
                              rocsparse_format_sell}) {
        for (const Caller caller : kCallers) {
            SpmmOptions options = spmm_options(types_of(kF32), format, 1);
            options.routine = Routine::spmv;
            options.a.index_type = options.a.offset_type = kI64;
            SpmmCase spmv(handle, matrix_of(1, {{}, {}}), options);
            spmv.a = SparseOperand(matrix_of(kFar + 1, {{2, kFar}, {kFar}}), options.a, 1);
            rocsparse_dnvec_descr x = nullptr;
            check(rocsparse_create_dnvec_descr(&x, kFar + 1, tall.data(), kF32));
            spmv.x.reset(x);
            prepare(spmv, caller);
            EXPECT_EQ(output_of(spmv), (Numbers{13, 9})) << spmv << caller;
        }
    }
}

/// An SpMV with x = [1, 10, 100...] whose matrix is described by hand, to check SparseOperand too.
void expect_spmv(int64_t rows, int64_t cols,
                 const std::function<rocsparse_status(rocsparse_spmat_descr*)>& create,
                 const Numbers& wanted) {
    const Handle handle;
    SpmmOptions options;
    options.routine = Routine::spmv;
    options.a.format = rocsparse_format_coo;
    for (const Caller caller : kCallers) {
        SpmmCase spmv(handle, matrix_of(cols, std::vector<std::vector<int64_t>>(rows)), options);
        rocsparse_spmat_descr descr = nullptr;
        check(create(&descr));
        spmv.a.descr.reset(descr);
        Numbers x{1, 10, 100, 1000};
        x.resize(cols);
        assign(spmv.b, x);
        prepare(spmv, caller);
        EXPECT_EQ(output_of(spmv), wanted) << caller;
    }
}

TEST(SpmvExample, UnsortedCoo) {
    const Buffer rows = buffer_of<int32_t>({1, 0, 1, 0});
    const Buffer cols = buffer_of<int32_t>({0, 0, 1, 1});
    const Buffer values = buffer_of<float>({1, 2, 3, 4});
    const auto create = [&](rocsparse_spmat_descr* descr) {
        return rocsparse_create_coo_descr(descr, 2, 2, 4, rows.data(), cols.data(), values.data(),
                                          kI32, kBase0, kF32);
    };
    expect_spmv(2, 2, create, {42, 31});
}

TEST(SpmvExample, BsrBlocksFollowTheirDirection) {
    const Buffer offsets = buffer_of<int32_t>({0, 1});
    const Buffer cols = buffer_of<int32_t>({1});
    const Buffer values = buffer_of<float>({1, 2, 3, 4});
    for (const auto direction : {rocsparse_direction_row, rocsparse_direction_column}) {
        const auto create = [&](rocsparse_spmat_descr* descr) {
            return rocsparse_create_bsr_descr(descr, 1, 2, 1, direction, 2, offsets.data(),
                                              cols.data(), values.data(), kI32, kI32, kBase0, kF32);
        };
        expect_spmv(
            2, 4, create,
            direction == rocsparse_direction_row ? Numbers{2100, 4300} : Numbers{3100, 4200});
    }
}

TEST(SpmvExample, BlockedEllSlotsAreInColumnOrder) {
    const Buffer cols = buffer_of<int32_t>({0, 1, 1, -1});
    const Buffer values =
        buffer_of<float>({1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 9, NAN, NAN, NAN, NAN});
    const auto create = [&](rocsparse_spmat_descr* descr) {
        return rocsparse_create_bell_descr(descr, 4, 4, rocsparse_direction_row, 2, 4, cols.data(),
                                           values.data(), kI32, kBase0, kF32);
    };
    expect_spmv(4, 4, create, {921, 9043, 6500, 8700});
}

TEST(SpmvExample, BlockedEllByRowsIsTwoMatricesInRowOrder) {
    const Buffer cols = buffer_of<int32_t>({0, 1, 1, -1});
    const Buffer values =
        buffer_of<float>({1, 2, 9, 0, 3, 4, 0, 9, 5, 6, NAN, NAN, 7, 8, NAN, NAN});
    const auto create = [&](rocsparse_spmat_descr* descr) {
        return rukh_create_bell_by_rows_descr(descr, 4, 4, 2, 4, cols.data(), values.data(), kI32,
                                              kBase0, kF32);
    };
    expect_spmv(4, 4, create, {921, 9043, 6500, 8700});
}

TEST(SpmvExample, RowsCanShareTheArraysOfALargerMatrix) {
    const SparseOperand whole(matrix_of(3, {{0, 1}, {2}, {0, 2}, {1}}), {}, 1);
    const auto create = [&](rocsparse_spmat_descr* descr) {
        return rocsparse_create_csr_descr(descr, 2, 3, 3, whole.major.data() + sizeof(int32_t),
                                          whole.minor.data(), whole.device.data(), kI32, kI32,
                                          kBase0, kF32);
    };
    expect_spmv(2, 3, create, {300, 504});
}

TEST(SpmvBig, MoreThanTwoToThe31Entries) {
    const char* wanted = std::getenv("RUKH_BIG_TESTS");
    if (wanted == nullptr || std::string(wanted) != "1") {
        GTEST_SKIP() << "this needs 17 GiB; set RUKH_BIG_TESTS=1";
    }
    constexpr int64_t kLength = 128;
    constexpr int64_t kRows = (int64_t{1} << 24) + 1;
    constexpr int64_t kNnz = kRows * kLength;
    std::vector<int64_t> starts(kRows + 1);
    for (int64_t row = 0; row <= kRows; ++row) {
        starts[row] = row * kLength;
    }
    const Buffer offsets = buffer_of(starts);
    // The host holds only a piece of each long array.
    std::vector<int32_t> some_cols(kLength << 14);
    for (size_t e = 0; e < some_cols.size(); ++e) {
        some_cols[e] = e % kLength;
    }
    const std::vector<float> ones(some_cols.size(), 1);
    Buffer cols(4 * kNnz);
    Buffer values(4 * kNnz);
    for (int64_t done = 0; done < kNnz; done += ones.size()) {
        const size_t count = std::min<int64_t>(ones.size(), kNnz - done);
        cols.upload(std::as_bytes(std::span(some_cols).first(count)), 4 * done);
        values.upload(std::as_bytes(std::span(ones).first(count)), 4 * done);
    }

    const Handle handle;
    SpmmOptions options;
    options.routine = Routine::spmv;
    SpmmCase spmv(handle, Matrix{kRows, kLength, std::vector<int64_t>(kRows + 1), {}, {}}, options);
    rocsparse_spmat_descr descr = nullptr;
    check(rocsparse_create_csr_descr(&descr, kRows, kLength, kNnz, offsets.data(), cols.data(),
                                     values.data(), kI64, kI32, kBase0, kF32));
    spmv.a.descr.reset(descr);
    spmv.b.fill(0, 1);
    prepare(spmv, Caller::plan);
    EXPECT_TRUE(result_of(spmv) == Values(kF32, kRows, kLength).bytes);
}

TEST(SpmmBlockedEll, PaddingMayComeBeforeABlock) {
    const Handle handle;
    for (const int64_t side : {1, 2}) {
        for (const Caller caller : kCallers) {
            SpmmOptions options;
            options.n = 1;
            options.a.format = rocsparse_format_bell;
            options.a.block_dim = side;
            SpmmCase spmm(handle, matrix_of(2 * side, {{0, side}}), options);
            spmm.b.fill(0, 1);
            const int32_t padding = -1;
            spmm.a.minor.upload(std::as_bytes(std::span(&padding, 1)));
            prepare(spmm, caller);
            EXPECT_EQ(output_of(spmm)[0], 2.0) << "side " << side << caller;
        }
    }
}

TEST(SpmmAlgorithms, ThatNeedABufferUpstreamAskForOne) {
    const Handle handle;
    for (const auto alg : {rocsparse_spmm_alg_csr_nnz_split, rocsparse_spmm_alg_csr_merge_path}) {
        SpmmOptions options;
        options.alg = alg;
        EXPECT_GT(SpmmCase(handle, matrix_of(1, {{0}}), options).buffer_size(), 0);
    }
}

TEST(SpmvBatches, OnlyTheFirstIsUsed) {
    const Handle handle;
    SpmmOptions options;
    options.routine = Routine::spmv;
    options.op_a = kTranspose;
    SpmmCase spmv(handle, matrix_of(3, {{0, 2}, {1}}), options);
    check(rocsparse_csr_set_strided_batch(spmv.a.descr.get(), 2, 1 << 30, 1 << 30));
    spmv.preprocess();
    spmv.compute();
    EXPECT_EQ(spmv.find_error(), std::nullopt);
}

// The CPU writes an output of so many megabytes past its caches.
TEST(SpmmWidths, LargeOutputsAreStreamed) {
    const Handle handle;
    if (handle.backend() != rukh_backend_cpu) {
        GTEST_SKIP() << "only the CPU streams";
    }
    for (const auto& [n, offset] : {std::pair{32, 0}, {32, 1}, {33, 0}}) {
        SpmmOptions options;
        options.n = n;
        options.alpha = 2;
        options.a.type = options.b.type = options.c.type = kF64;
        options.c.offset = offset;
        SpmmCase spmm(handle, random_matrix(34000, 34000, 40000, 3), options);
        spmm.compute();
        EXPECT_EQ(spmm.find_error(), std::nullopt) << spmm;
    }
}

// On a GPU, the parts of cut rows would outgrow the operands if all columns were taken at once.
TEST(SpmmWidths, WideProductsOfLongRowsKeepTheBufferSmall) {
    const Handle handle;
    SpmmOptions options;
    options.n = 1024;
    const SpmmCase large(handle, random_matrix(600, 600, 600 * 600, 1), options);
    EXPECT_LT(large.buffer_size(), 1.5 * (large.b.host.bytes.size() + large.c.host.bytes.size()));

    options.n = 257;
    SpmmCase spmm(handle, random_matrix(260, 260, 260 * 260, 2), options);
    spmm.allocate_buffer();
    spmm.compute();
    EXPECT_EQ(spmm.find_error(), std::nullopt);
}

}  // namespace
}  // namespace rukh::client
