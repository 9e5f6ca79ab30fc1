// The GPU's kernels for SpMV, and the plans of its products.
#include "matrices/generators.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/watched_allocator.hpp"

namespace rukh::client {
namespace {

class GpuSpmv : public OnEachVariant {
protected:
    void SetUp() override {
        if (handle.backend() == rukh_backend_cpu) {
            GTEST_SKIP() << "only a GPU has these kernels";
        }
    }
};

INSTANTIATE_TEST_SUITE_P(, GpuSpmv, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(GpuSpmv, LongRowsOfBlocksAndOfEllAreSummedInParts) {
    Random random(first_seed());
    for (int round = 0; round < share_of(64); ++round) {
        const auto format =
            std::array{kBsr, kEll, rocsparse_format_sell, rocsparse_format_bell}[round % 4];
        SpmmOptions options =
            spmv_options(types_of(random.pick(std::vector{kF32, kF32, kF64, kC64, kF16})), format);
        randomise(options.a, random);
        options.a.block_dim = random.pick<int64_t>({2, 3, 4, 8});
        if (options.a.batches > 1) {
            options.routine = Routine::spmm;
            options.c.batches = options.a.batches;
        }
        options.alpha = 2;
        options.beta = random.between(-1, 0);
        // The rows of ELL are all as wide as its longest, so it has few.
        const bool has_one_width = format == kEll || format == rocsparse_format_bell;
        std::vector<int64_t> lengths(has_one_width ? 5 : random.between(5, 200), 2);
        for (int hub = 0; hub < 3; ++hub) {
            lengths[random.between(0, std::ssize(lengths) - 1)] = random.between(0, 1500);
        }
        SpmmCase spmv(handle, with_lengths(1500, lengths), options);
        make_whole(spmv);
        EXPECT_EQ(exact_run(spmv), KernelNames{"spmv.direct"}) << spmv;
    }
}

TEST_P(GpuSpmv, TheWarpHelpsToAddTheManyPartsOfAHub) {
    std::vector<int64_t> lengths(6000, 0);
    lengths[3001] = 40'000;
    for (const auto format : {kCsr, kBsr}) {
        SpmmCase spmv(handle, with_lengths(40'000, lengths), spmv_options(types_of(kF64), format));
        make_whole(spmv);
        EXPECT_EQ(exact_run(spmv), KernelNames{format == kCsr ? "spmv.merge_path" : "spmv.direct"});
    }
}

TEST_P(GpuSpmv, BlocksAndEllNeitherMakeAPlanNorUseOne) {
    WatchedAllocator allocator(handle);
    const Matrix matrix = random_matrix(30, 40, 200, 1);
    for (const auto format : {kBsr, kEll, rocsparse_format_sell, rocsparse_format_bell}) {
        SpmmCase spmv(handle, matrix, spmv_options(types_of(kF32), format));
        make_whole(spmv);
        spmv.preprocess();
        EXPECT_EQ(allocator.live, 0);

        // SpMM's index outlives the preprocess of SpMV, unless it is stale.
        spmv.options.routine = Routine::spmm;
        spmv.preprocess();
        spmv.options.routine = Routine::spmv;
        spmv.preprocess();
        EXPECT_EQ(allocator.live, 1);
        EXPECT_EQ(exact_run(spmv), KernelNames{"spmv.direct"});
        flip_in_place(spmv.a, matrix);
        spmv.preprocess();
        EXPECT_EQ(allocator.live, 0);
    }
}

TEST_P(GpuSpmv, APlanNarrowsTheColumnsThatFitAndKeepsTheBits) {
    constexpr int64_t kCols = 140'000;
    std::vector<int64_t> lengths(900, 5);
    std::fill_n(lengths.begin() + 200, 400, 0);
    lengths[100] = 1000;
    Matrix mixed = with_lengths(kCols, lengths);
    for (int64_t& column : mixed.columns) {
        column += 70'000;
    }
    mixed.columns[1200] = 0;
    // Each of the last two has one tile, whose span is the widest that fits, and one more.
    const std::pair<Matrix, bool> problems[] = {{mixed, true},
                                                {with_lengths(kCols, {3, 3, 3}, 66'000), false},
                                                {with_lengths(kCols, {2}, 65'535), true},
                                                {with_lengths(kCols, {2}, 65'536), false}};
    Random random(first_seed());
    for (const auto& [matrix, is_narrowed] : problems) {
        SpmmOptions options = spmv_options(types_of(random.pick(std::vector{kF32, kF64})),
                                           random.pick(std::vector{kCsr, kCoo}));
        options.a.base = random.pick(std::vector{kBase0, kBase1});
        options.a.index_type = options.a.offset_type = random.pick(std::vector{kI32, kI64});
        options.a.expected_calls = 1000;
        SpmmCase spmv(handle, matrix, options);
        const Bytes unplanned = result_of(spmv);
        spmv.preprocess();
        const KernelNames ran =
            kernels_of(handle, [&] { EXPECT_TRUE(result_of(spmv) == unplanned); });
        EXPECT_EQ(ran.contains("spmv.narrow_columns"), is_narrowed) << spmv;
        EXPECT_EQ(spmv.find_error(), std::nullopt) << spmv;
    }
}

TEST_P(GpuSpmv, PlannedTilesServeTheirOwnWidthAndSpoilNoOther) {
    const Matrix matrix = power_law_graph(120, 8, 1);
    for (const int64_t planned : {1, 24}) {
        SpmmOptions options = spmm_options(types_of(kF32), kCsr, planned);
        options.a.expected_calls = 1000;
        SpmmCase first(handle, matrix, options);
        first.preprocess();
        for (const int64_t n : {1, 3, 24}) {
            options.n = n;
            SpmmCase later(handle, matrix, options);
            size_t size = 0;
            check(later.call(rocsparse_spmm_stage_compute, first.a.descr.get(), &size, nullptr));
            EXPECT_EQ(later.find_error(), std::nullopt) << planned << ' ' << n;
        }
    }
}

}  // namespace
}  // namespace rukh::client
