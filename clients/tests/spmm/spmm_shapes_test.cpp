// SpMM and SpMV at the sizes where kernels change their ways: widths, hubs, empty parts.
#include "matrices/generators.hpp"
#include "tests/spmm/spmm_support.hpp"

namespace rukh::client {
namespace {

using SpmmShapes = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, SpmmShapes, testing::ValuesIn(variants()), OnEachVariant::name);

const std::vector kTypesOfB{kF32, kF64, kC32, kC64, kF16, kBf16, kInt8};

/// Two hubs among short and empty rows, or the transpose of that.
Matrix two_hubs(bool as_columns) {
    constexpr int64_t kLength = 21000;
    const std::vector<int64_t> lengths{3, kLength, 0, 2500, 1};
    std::vector<std::vector<int64_t>> rows(as_columns ? kLength : lengths.size());
    for (size_t i = 0; i < lengths.size(); ++i) {
        for (int64_t j = 0; j < lengths[i]; ++j) {
            rows[as_columns ? j : i].push_back(as_columns ? i : j);
        }
    }
    return matrix_of(as_columns ? lengths.size() : kLength, rows);
}

TEST_P(SpmmShapes, EveryWidth) {
    const Matrix matrix = random_matrix(7, 20, 60, 1);
    std::vector<int64_t> widths{191, 192, 255, 256, 257, 384, 511, 512, 513, 600};
    for (int64_t n = 1; n <= 140; ++n) {
        widths.push_back(n);
    }
    int round = 0;
    for (const int64_t n : widths) {
        for (const auto type : kTypesOfB) {
            if (!takes(round++)) {
                continue;
            }
            SpmmOptions options = spmm_options(types_of(type), rocsparse_format_csr, n,
                                               n % 5 == 0 ? kTranspose : kNone);
            // Mostly rows on 16-byte boundaries, with a part of a vector at their end.
            options.b.padding = options.c.padding = n % 3 == 0 ? 1 : 16 - n % 16;
            options.beta = round % 2;
            SpmmCase spmm(handle, matrix, options);
            prepare(spmm, Caller::plan);
            ASSERT_EQ(error_of(spmm), std::nullopt) << spmm;
        }
    }
}

TEST_P(SpmmShapes, HubsAndLongRunsOfEmptyRows) {
    const Matrix matrices[] = {two_hubs(false), two_hubs(true), random_matrix(30000, 50, 20, 2),
                               random_matrix(50, 30000, 20, 3)};
    Random random(first_seed());
    int round = 0;
    for (const Matrix& matrix : matrices) {
        for (const auto op : {kNone, kTranspose}) {
            for (const auto format : kFormats) {
                if (!takes(round++)) {
                    continue;
                }
                const auto type = random.one_in(3) ? kF32 : random.pick(kTypesOfB);
                SpmmOptions options =
                    spmm_options(types_of(type), format, random.between(2, 4), op);
                options.routine = random.one_in(2) ? Routine::spmv : Routine::spmm;
                options.b.order = random.pick<rocsparse_order>({kByRows, kByColumns});
                options.c.order = random.pick<rocsparse_order>({kByRows, kByColumns});
                options.alpha = 2;
                options.beta = random.between(-1, 0);
                const Caller caller = random.pick(kCallers);
                randomise(handle, random);
                SpmmCase spmm(handle, matrix, options);
                make_whole(spmm);
                prepare(spmm, caller);
                ASSERT_EQ(error_of(spmm, Sums::exact), std::nullopt) << spmm << caller;
            }
        }
    }
}

// The parts of a hub must meet in 32 bits, and alpha and beta must be applied once.
TEST_P(SpmmShapes, WideHubsAreRoundedOnce) {
    Matrix matrix = two_hubs(false);
    matrix.cols = 5000;  // Repeats its columns, which keeps B small.
    for (int64_t& col : matrix.columns) {
        col %= matrix.cols;
    }
    int round = 0;
    for (const auto type : {kF32, kF16, kBf16}) {
        for (const Caller caller : kCallers) {
            if (!takes(round++)) {
                continue;
            }
            SpmmOptions options =
                spmm_options(types_of(type),
                             caller == Caller::buffer ? rocsparse_format_coo : rocsparse_format_csr,
                             type == kF32 ? 67 : 24);
            options.alpha = 3;
            options.beta = -1;
            SpmmCase spmm(handle, matrix, options);
            make_whole(spmm);
            prepare(spmm, caller);
            ASSERT_EQ(error_of(spmm, Sums::exact), std::nullopt) << spmm << caller;
        }
    }
}

TEST(SpmmSizes, EmptyOperandsScaleTheOutput) {
    const Handle handle;
    const std::pair<Matrix, int64_t> problems[] = {{matrix_of(0, {}), 3},
                                                   {matrix_of(3, {}), 3},
                                                   {matrix_of(0, {{}, {}}), 3},
                                                   {matrix_of(3, {{}, {}}), 3},
                                                   {matrix_of(3, {{1}, {2}}), 0}};
    Random random(1);
    for (const auto& [matrix, n] : problems) {
        for (const auto format : kFormats) {
            for (const auto op : kOperations) {
                for (const double beta : {0, 2}) {
                    SpmmOptions options = spmm_options(random.pick(kSpmmTypes), format, n, op);
                    options.routine = n > 0 && random.one_in(3) ? Routine::spmv : Routine::spmm;
                    options.b.order = kByColumns;
                    options.beta = beta;
                    SpmmCase spmm(handle, matrix, options);
                    ASSERT_EQ(spmm.allocate_buffer(), 4) << spmm;
                    if (random.one_in(2)) {
                        spmm.preprocess();
                    }
                    ASSERT_EQ(error_of(spmm), std::nullopt) << spmm;
                }
            }
        }
    }
}

// Pieces grow long, and grids loop, only when the work more than fills the device.
TEST(SpmmSizes, MoreEntriesThanAGridHolds) {
    const Handle handle;
    const Matrix matrix = power_law_graph(5000 * multiprocessors(), 8, 5);
    SpmmOptions plain = spmm_options(types_of(kF32), rocsparse_format_csr, 1);
    plain.routine = Routine::spmv;
    SpmmOptions transposed = spmm_options(types_of(kF32), rocsparse_format_csr, 2, kTranspose);
    transposed.b.order = transposed.c.order = kByColumns;
    SpmmOptions scattered = spmm_options(types_of(kF32), rocsparse_format_coo, 1);
    scattered.beta = 2;
    for (const auto& [options, caller] : {std::pair{plain, Caller::plan},
                                          {transposed, Caller::buffer},
                                          {scattered, Caller::neither}}) {
        SpmmCase spmm(handle, matrix, options);
        prepare(spmm, caller);
        EXPECT_EQ(error_of(spmm), std::nullopt) << spmm << caller;
    }
}

TEST(SpmmSizes, WideRowsThatFillTheDevice) {
    const Handle handle;
    const Matrix matrix = power_law_graph(200 * multiprocessors(), 16, 6);
    for (const SpmmOptions& options :
         {spmm_options(types_of(kF32), rocsparse_format_csr, 160),
          spmm_options(types_of(kF16), rocsparse_format_csr, 64, kTranspose)}) {
        SpmmCase spmm(handle, matrix, options);
        prepare(spmm, Caller::plan);
        EXPECT_EQ(error_of(spmm), std::nullopt) << spmm;
    }
}

TEST(SpmmSizes, AHubThatFillsTheDevice) {
    const Handle handle;
    const int64_t cols = 4000 * multiprocessors();
    const Matrix matrix = random_matrix(2, cols, 2 * cols, 7);
    for (const auto& [type, n, caller] : {std::tuple{kF32, 1, Caller::buffer},
                                          {kF16, 8, Caller::buffer},
                                          {kF32, 4, Caller::neither}}) {
        SpmmOptions options = spmm_options(types_of(type), rocsparse_format_csr, n);
        options.beta = -1;
        SpmmCase spmm(handle, matrix, options);
        make_whole(spmm);
        prepare(spmm, caller);
        EXPECT_EQ(error_of(spmm, Sums::exact), std::nullopt) << spmm << caller;
    }
}

TEST(SpmmSizes, MoreBatchesThanAGridIsHigh) {
    const Handle handle;
    SpmmOptions options = spmm_options(types_of(kF32), rocsparse_format_csr, 2);
    options.b.batches = options.c.batches = 66000;
    options.beta = 2;
    const SpmmCase spmm(handle, matrix_of(2, {{1}}), options);
    spmm.compute();
    EXPECT_EQ(spmm.find_error(), std::nullopt);
}

TEST_P(SpmmShapes, InfinitiesAndNansReachOnlyTheirOwnElements) {
    const Matrix matrix = random_matrix(12, 12, 30, 3);
    for (const auto type : {kF32, kF64, kF16, kBf16}) {
        for (const int64_t n : {1, 3, 19, 40}) {
            for (const auto format : {rocsparse_format_csr, rocsparse_format_ell}) {
                SpmmCase spmm(handle, matrix, spmm_options(types_of(type), format, n));
                // Row 0 is where a kernel's idle lanes are likely to point.
                spmm.b.host.set(spmm.b.position(0, 0, 0), kNan);
                spmm.b.host.set(spmm.b.position(0, 11, n - 1), INFINITY);
                spmm.b.upload();
                prepare(spmm, Caller::buffer);
                ASSERT_EQ(error_of(spmm), std::nullopt) << spmm;
            }
        }
    }
}

// The quick tests are small enough for a GPU's own sanitizers, yet they reach every kernel.
TEST(SpmmQuick, EachTypeAlignmentAndWidth) {
    const Handle handle;
    const Matrix matrix = power_law_graph(40, 4, 1);
    Random random(1);
    for (const SpmmTypes& types : kSpmmTypes) {
        const int64_t size = reference::facts_of(types.b).size;
        for (const int64_t load : {int64_t{16}, std::max<int64_t>(size, 8), size}) {
            for (const int64_t loads : {1, 3, 7, 15, 45}) {
                SpmmOptions options = spmm_options(types, random.pick(kFormats),
                                                   loads * load / size, random.pick(kOperations));
                options.a.index_type = options.a.offset_type = random.one_in(3) ? kI64 : kI32;
                options.beta = random.between(0, 1);
                const Caller caller = random.one_in(2) ? Caller::plan : Caller::buffer;
                SpmmCase spmm(handle, matrix, options);
                prepare(spmm, caller);
                ASSERT_EQ(error_of(spmm), std::nullopt) << spmm << caller;
            }
        }
    }
}

TEST(SpmmQuick, EachTypeAndCallerOnAHubInColumnOrder) {
    const Handle handle;
    const Matrix matrix = random_matrix(2, 1500, 2600, 1);
    for (const SpmmTypes& types : kSpmmTypes) {
        for (const Caller caller : kCallers) {
            SpmmOptions options = spmm_options(
                types, caller == Caller::plan ? rocsparse_format_csr : rocsparse_format_coo, 3);
            options.routine = caller == Caller::buffer ? Routine::spmv : Routine::spmm;
            options.b.order = options.c.order = kByColumns;
            SpmmCase spmm(handle, matrix, options);
            prepare(spmm, caller);
            ASSERT_EQ(error_of(spmm), std::nullopt) << spmm << caller;
        }
    }
}

// A complex value needs only the alignment of its parts.
TEST(SpmmQuick, ComplexValuesAtHalfTheirSize) {
    const Handle handle;
    for (const auto type : {kC32, kC64}) {
        for (const int64_t n : {1, 4, 20}) {
            SpmmCase spmm(handle, power_law_graph(20, 4, 2),
                          spmm_options(types_of(type), rocsparse_format_csr, n));
            const size_t half = reference::facts_of(type).size / 2;
            const auto shifted = [&](const Values& values) {
                Buffer buffer(Bytes(half + values.bytes.size()));
                buffer.upload(values.bytes, half);
                return buffer;
            };
            const Buffer a = shifted(spmm.a.host);
            const Buffer b = shifted(spmm.b.host);
            const Buffer c = shifted(spmm.c.host);
            check(rocsparse_spmat_set_values(spmm.a.descr.get(), a.data() + half));
            check(rocsparse_dnmat_set_values(spmm.b.descr.get(), b.data() + half));
            check(rocsparse_dnmat_set_values(spmm.c.descr.get(), c.data() + half));
            spmm.compute();
            synchronize(handle);
            const Bytes result = c.download();
            spmm.c.device.upload(std::span(result).subspan(half));
            ASSERT_EQ(spmm.find_error(), std::nullopt) << spmm;
        }
    }
}

}  // namespace
}  // namespace rukh::client
