// The paths that the CPU's SpMM takes for large operands, reached with small ones by its tuning.
#include <algorithm>

#include "matrices/generators.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

class SpmmKernels : public OnTheCpu {
protected:
    void expect_right_by(const KernelNames& wanted, const Matrix& matrix,
                         const SpmmOptions& options, Caller caller = Caller::plan) {
        SpmmCase spmm(handle, matrix, options);
        prepare(spmm, caller);
        EXPECT_EQ(kernels_of(handle, [&] { spmm.compute(); }), wanted) << spmm;
        EXPECT_EQ(spmm.find_error(), std::nullopt) << spmm;
    }
};
INSTANTIATE_TEST_SUITE_P(, SpmmKernels, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(SpmmKernels, OutputsBeyondTheCachesAreStreamed) {
    const Matrix matrix = random_matrix(601, 100, 900, 1);
    for (const auto type : {kF32, kF64, kC32}) {
        for (const auto& [order, n, epilogue] :
             {std::tuple{kByColumns, 33, "epilogue.streamed_columns"},
              {kByRows, 64, "epilogue.streamed_rows"}}) {
            SpmmOptions options = spmm_options(types_of(type), kCsr, n);
            options.b.order = options.c.order = order;
            options.alpha = -2;
            expect_right_by({"spmm.merge_path"}, matrix, options);
            const ScopedTuning tuning(kTinyCaches);
            expect_right_by({"spmm.merge_path", epilogue}, matrix, options);
            options.beta = 0.5;
            expect_right_by({"spmm.merge_path"}, matrix, options);
        }
    }
}

TEST_P(SpmmKernels, RowsThatAreNotAlignedLinesAreNotStreamed) {
    const ScopedTuning tuning(kTinyCaches);
    const Matrix matrix = random_matrix(70, 50, 200, 1);
    expect_right_by({"spmm.merge_path"}, matrix, spmm_options(types_of(kF64), kCsr, 33));
    SpmmOptions options = spmm_options(types_of(kF64), kCsr, 64);
    options.b.batches = options.c.batches = 2;
    options.c.batch_padding = 1;
    expect_right_by({"spmm.merge_path"}, matrix, options);
}

// Rows that straddle no extra cache line have a loop of their own. CSC's values are prefetched too.
TEST_P(SpmmKernels, PrefetchingChangesNoBits) {
    const Matrix matrix = random_matrix(60, 400, 1100, 1);
    for (const auto type : {kF32, kF64, kC32, kF16}) {
        for (const auto format : {kCsr, kCsc}) {
            for (const int64_t n : {8, 15, 16, 100}) {
                SpmmCase spmm(handle, matrix, spmm_options(types_of(type), format, n));
                prepare(spmm, Caller::plan);
                const Bytes usual = result_of(spmm);
                const ScopedTuning tuning("prefetch_above_l2s=0,prefetch_values_above_l2s=0");
                EXPECT_TRUE(result_of(spmm) == usual) << spmm;
                EXPECT_EQ(spmm.find_error(), std::nullopt) << spmm;
            }
        }
    }
}

TEST_P(SpmmKernels, AProductIsSkippedOrNeedsNoIndex) {
    const Matrix matrix = random_matrix(20, 30, 100, 1);
    SpmmOptions options = spmm_options(types_of(kF32), kEll, 1);
    options.routine = Routine::spmv;
    expect_right_by({"spmv.direct"}, matrix, options, Caller::neither);
    expect_right_by({"spmv.merge_path"}, matrix, options, Caller::plan);
    options.alpha = 0;
    expect_right_by({"spmm.scale"}, matrix, options, Caller::neither);
}

TEST_P(SpmmKernels, CooThatIsOutOfOrderOnlyWhereTasksMeet) {
    const ScopedTuning tuning("task_elements=64,team_work=0");
    // Two sorted lists, one after the other, as when the edges of two graphs are joined.
    for (const int64_t half : {32, 64, 128}) {
        SpmmCase spmm(handle, random_matrix(30, 30, 2 * half, 1),
                      spmm_options(types_of(kF32), kCoo, 2));
        ASSERT_EQ(spmm.a.nnz, 2 * half);
        spmm.a.fill(1);
        spmm.b.fill(0, 1);
        prepare(spmm, Caller::buffer);
        Bytes sorted;
        EXPECT_EQ(kernels_of(handle, [&] { sorted = result_of(spmm); }),
                  KernelNames({"row_index.sorted_coo", "spmm.merge_path"}));
        for (const auto* indices : {&spmm.a.major, &spmm.a.minor}) {
            auto* first = reinterpret_cast<int32_t*>(indices->data());
            std::rotate(first, first + half, first + 2 * half);
        }
        EXPECT_EQ(kernels_of(handle, [&] { EXPECT_TRUE(result_of(spmm) == sorted) << half; }),
                  KernelNames({"row_index.counting_sort", "spmm.merge_path"}));
    }
}

TEST_P(SpmmKernels, SlicesGiveTheSameBitsHoweverThreadsShareThem) {
    // The rows are split among tiles. In the smaller cache, a slice is one cache line wide.
    const Matrix matrix = random_matrix(3, 200, 500, 2);
    SpmmOptions options = spmm_options(types_of(kF32), kCsr, 5 * 32 + 1);
    options.b.order = options.c.order = kByColumns;
    for (const std::string cache : {"l3_bytes=16000000", "l3_bytes=60000"}) {
        const ScopedTuning tuning("long_row=32,task_work=1,team_work=0," + cache);
        SpmmCase spmm(handle, matrix, options);
        prepare(spmm, Caller::buffer);
        ASSERT_EQ(error_of(spmm), std::nullopt);
        const Bytes first = result_of(spmm);
        for (const int threads : {1, 2, 3, 5, 6}) {
            check(rukh_set_threads(handle, threads));
            EXPECT_TRUE(result_of(spmm) == first) << threads;
        }
    }
}

// The CPU transposes the values only if the rows are long on average.
TEST_P(SpmmKernels, EllRowsOfEveryLength) {
    for (const int64_t step : {1, 3}) {
        std::vector<std::vector<int64_t>> rows(70);
        for (int64_t i = 0; i < std::ssize(rows); ++i) {
            for (int64_t j = 0; j < (i == 40 ? 1100 : i * i % 47 * step); ++j) {
                rows[i].push_back(j);
            }
        }
        for (const auto type : {kF32, kC64}) {
            for (const int64_t n : {1, 20, 150}) {
                SpmmCase spmm(handle, matrix_of(1100, rows),
                              spmm_options(types_of(type), rocsparse_format_ell, n));
                prepare(spmm, Caller::plan);
                EXPECT_EQ(error_of(spmm), std::nullopt) << spmm;
            }
        }
    }
}

}  // namespace
}  // namespace rukh::client
