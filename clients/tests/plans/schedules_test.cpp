// SDDMM and SpMM after rukh_spmat_set_expected_calls(), on patterns that call for each schedule.
#include <algorithm>

#include "matrices/generators.hpp"
#include "tests/sddmm/sddmm_support.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/random_cases.hpp"
#include "tests/support/watched_allocator.hpp"

namespace rukh::client {
namespace {

using Rows = std::vector<std::vector<int64_t>>;

constexpr int64_t kManyCalls = INT64_MAX;

/// Rows in threes with nearly the same columns, as in finite elements. Some are empty, and some
/// repeat a column.
Matrix finite_elements(Random& random, int64_t count) {
    Rows rows(count);
    for (int64_t i = 0; i < count; ++i) {
        for (int64_t j = 0; j < 24 && i % 29 != 7; ++j) {
            rows[i].push_back(random.one_in(9) ? random.between(0, count - 1)
                                               : (i / 3 * 3 + j) % count);
        }
    }
    return matrix_of(count, rows);
}

/// Its rows share too few columns for row blocks. Under kSmallPanels it makes several panels.
Matrix pruned_matrix(Random& random) {
    const int64_t rows = random.between(60, 70);
    const int64_t cols = random.between(80, 90);
    return random_matrix(rows, cols, rows * cols / 11, random.between(1, 1000));
}

const std::string kSmallPanels = "panel_bytes=2048,min_panel_rows=16,";

SpmmOptions hinted(rocsparse_datatype type, int64_t n,
                   rocsparse_format format = rocsparse_format_csr) {
    SpmmOptions options = spmm_options(types_of(type), format, n);
    options.a.expected_calls = kManyCalls;
    return options;
}

SddmmOptions hinted_sddmm(rocsparse_datatype type, int64_t k) {
    SddmmOptions options;
    options.k = k;
    options.a.type = options.b.type = options.c.type = type;
    options.c.expected_calls = kManyCalls;
    return options;
}

void prepare(SddmmCase& sddmm) {
    sddmm.allocate_buffer();
    sddmm.preprocess();
}

class Schedules : public OnTheCpu {
protected:
    /// Everything but the type, the width and the batches.
    static void draw_layouts(SpmmOptions& options, Random& random) {
        options.a.base = random.pick<rocsparse_index_base>({kBase0, kBase1});
        options.a.offset_type = options.a.index_type =
            random.pick<rocsparse_indextype>({kI32, kI64});
        options.a.shuffled = random.one_in(2);
        randomise(options.b, options.c.batches, random);
        randomise(options.c, options.c.batches, random);
        options.b.batches = options.c.batches;
        options.alpha = random.pick<Number>({1, -2});
        options.beta = random.pick<Number>({0, 0, 0.5});
        options.a.has_constant_values = random.one_in(2);
    }

    void expect_right_by(const std::string& kernel, const Matrix& matrix,
                         const SpmmOptions& options) {
        SpmmCase spmm(handle, matrix, options);
        prepare(spmm, Caller::plan);
        const KernelNames ran = kernels_of(handle, [&] { spmm.compute(); });
        EXPECT_TRUE(ran.contains(kernel)) << testing::PrintToString(ran) << spmm;
        ASSERT_EQ(spmm.find_error(), std::nullopt) << spmm;
        const Bytes first = spmm.c.download().bytes;
        check(rukh_set_threads(handle, 5));
        EXPECT_TRUE(result_of(spmm) == first) << spmm;
        check(rukh_set_threads(handle, 0));
    }
};

INSTANTIATE_TEST_SUITE_P(, Schedules, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Schedules, RowBlocksAndPanelsOnAnyOperands) {
    const std::vector formats{rocsparse_format_csr, rocsparse_format_csr,     rocsparse_format_csc,
                              rocsparse_format_coo, rocsparse_format_coo_aos, rocsparse_format_ell};
    for (int round = 0; round < 48; ++round) {
        Random random(first_seed() + round);
        SpmmOptions options =
            hinted(random.one_in(3) ? kF64 : kF32,
                   random.one_in(8) ? random.between(129, 270) : random.between(17, 70),
                   random.pick(formats));
        options.op_a = random.pick(kOperations);
        options.c.batches = random.one_in(5) ? 2 : 1;
        draw_layouts(options, random);
        const std::string caches = kTinyCaches + ",team_work=0,scheduled_task_work=1000";
        const std::string rest = round % 4 < 2 ? caches : "team_work=0";
        if (round % 2 == 0) {
            const ScopedTuning tuning("min_panel_rows=1000," + rest);
            expect_right_by("spmm.row_blocks", finite_elements(random, random.between(60, 130)),
                            options);
        } else {
            const ScopedTuning tuning(kSmallPanels + rest);
            expect_right_by("spmm.panels", pruned_matrix(random), options);
        }
    }
}

// These fill the arrays that a task keeps on its stack.
TEST_P(Schedules, FullTilesAndPanelsWithTheUsualTuning) {
    check(rukh_set_threads(handle, 1));
    for (const auto order : {kByRows, kByColumns}) {
        Random random(first_seed());
        SpmmOptions options = hinted(kF32, 70);
        options.b.order = options.c.order = order;
        expect_right_by("spmm.panels", random_matrix(512, 256, 12000, 1), options);
        expect_right_by("spmm.row_blocks", finite_elements(random, 600), options);
    }
}

TEST_P(Schedules, BlockedEllMakesRowBlocks) {
    Random random(first_seed());
    expect_right_by("spmm.row_blocks", finite_elements(random, 101),
                    hinted(kF32, 40, rocsparse_format_bell));
}

TEST_P(Schedules, RowsAreReorderedForLocality) {
    const ScopedTuning tuning(
        "l2_bytes=8192,l3_bytes=2048,min_reordered_bytes=64,team_work=0,"
        "prefetch_above_l2s=1,prefetch_values_above_l2s=0");
    for (int round = 0; round < 16; ++round) {
        Random random(first_seed() + round);
        SpmmOptions options = hinted(random.one_in(2) ? kF64 : kF32,
                                     random.pick<int64_t>({16, 21, 64, 101}), kFormats[round % 3]);
        draw_layouts(options, random);
        options.c.order = kByRows;
        expect_right_by("spmm.reordered_rows", scrambled_path(600), options);
    }
}

TEST_P(Schedules, RowsStayInOrderWhereThatIsAsLocal) {
    const ScopedTuning tuning(kTinyCaches);
    Rows path(300);
    for (int64_t i = 1; i < 299; ++i) {
        path[i] = {i - 1, i + 1};
    }
    expect_right_by("spmm.merge_path", matrix_of(300, path), hinted(kF32, 16));
}

TEST_P(Schedules, NoneIsMadeForARowThatMustBeSplit) {
    Random random(first_seed());
    const Matrix matrix = finite_elements(random, 70);
    expect_right_by("spmm.row_blocks", matrix, hinted(kF32, 32));
    const ScopedTuning tuning("long_row=20");
    expect_right_by("spmm.merge_path", matrix, hinted(kF32, 32));
}

TEST_P(Schedules, OneServesOtherWidthsOrdersAndValues) {
    Random random(first_seed());
    const std::tuple<Matrix, std::string, std::string> planned[] = {
        {finite_elements(random, 70), "", "spmm.row_blocks"},
        {pruned_matrix(random), kSmallPanels, "spmm.panels"},
        {scrambled_path(200), "", "spmm.reordered_rows"}};
    for (const auto& [matrix, settings, kernel] : planned) {
        const ScopedTuning tuning(settings + kTinyCaches);
        SpmmCase first(handle, matrix, hinted(kF32, 20));
        first.preprocess();
        first.a.fill(3);
        for (const int64_t n : {1, 15, 16, 16, 33, 33, 130, 130}) {
            SpmmOptions options = hinted(kF32, n);
            draw_layouts(options, random);
            options.a = first.options.a;
            SpmmCase later(handle, matrix, options);
            later.a.fill(3);
            const auto descr = first.a.descr.get();
            const KernelNames ran = kernels_of(handle, [&] {
                size_t size = 0;
                check(later.call(rocsparse_spmm_stage_compute, descr, &size, nullptr));
            });
            const bool fits = n >= (kernel == "spmm.panels" ? 17 : 16) &&
                              (kernel != "spmm.reordered_rows" || options.c.order == kByRows);
            const bool is_vector =
                n == 1 && later.b.position(0, 1, 0) == later.b.position(0, 0, 0) + 1;
            const std::string usual = is_vector ? "spmv.merge_path" : "spmm.merge_path";
            EXPECT_TRUE(ran.contains(fits ? kernel : usual)) << later;
            EXPECT_EQ(later.find_error(), std::nullopt) << later;
        }
    }
}

TEST_P(Schedules, TheBitsDoNotDependOnWhetherTheOutputIsStreamed) {
    const ScopedTuning tuning(kTinyCaches);
    Random random(first_seed());
    Matrix matrix = scrambled_path(200);
    matrix.columns.resize(matrix.nnz() + 40);  // The last row has enough terms to round.
    matrix.offsets.back() += 40;
    matrix.values.clear();
    SpmmCase narrow(handle, matrix, hinted(kF64, 8));
    narrow.preprocess();
    const auto result_at = [&](int64_t offset, const KernelNames& wanted) {
        SpmmOptions options = hinted(kF64, 128);
        options.c.offset = offset;
        const SpmmCase wide(handle, matrix, options);
        const KernelNames ran = kernels_of(handle, [&] {
            size_t size = 0;
            check(wide.call(rocsparse_spmm_stage_compute, narrow.a.descr.get(), &size, nullptr));
        });
        EXPECT_EQ(ran, wanted);
        const Bytes all = wide.c.download().bytes;
        const auto first = all.begin() + wide.c.position(0, 0, 0) * 8;
        return Bytes(first, first + matrix.rows * 128 * 8);
    };
    EXPECT_TRUE(result_at(0, {"spmm.reordered_rows", "epilogue.streamed_rows"}) ==
                result_at(2, {"spmm.reordered_rows"}));
}

TEST_P(Schedules, AnInfinityReachesOnlyTheRowsThatUseIt) {
    Random random(first_seed());
    const std::tuple<Matrix, std::string, std::string> planned[] = {
        {finite_elements(random, 90), "", "spmm.row_blocks"},
        {pruned_matrix(random), kSmallPanels, "spmm.panels"}};
    for (const auto& [matrix, settings, kernel] : planned) {
        const ScopedTuning tuning(settings + "team_work=0");
        SpmmCase spmm(handle, matrix, hinted(kF32, 21));
        spmm.a.fill(1);
        spmm.b.host.set(spmm.b.position(0, 40, 20), INFINITY);
        spmm.b.upload();
        spmm.preprocess();
        EXPECT_EQ(kernels_of(handle, [&] { spmm.compute(); }), KernelNames{kernel});
        const Values c = spmm.c.download();
        for (int64_t row = 0; row < matrix.rows; ++row) {
            const bool uses_it =
                std::count(matrix.columns.begin() + matrix.offsets[row],
                           matrix.columns.begin() + matrix.offsets[row + 1], 40) > 0;
            EXPECT_EQ(std::isinf(c.get(spmm.c.position(0, row, 20)).real()), uses_it) << row;
            EXPECT_TRUE(std::isfinite(c.get(spmm.c.position(0, row, 19)).real())) << row;
        }
    }
}

TEST_P(Schedules, SddmmKeepsItsBits) {
    if (GetParam().name != "avx512") {
        GTEST_SKIP() << "only AVX-512 has schedules for SDDMM";
    }
    for (int round = 0; round < 21; ++round) {
        Random random(first_seed() + round);
        const auto type = random.pick<rocsparse_datatype>({kF32, kF64});
        SddmmOptions options =
            hinted_sddmm(type, random.between(1000, 1400) / reference::facts_of(type).size);
        options.c.format = kFormats[round % kFormats.size()];
        options.c.base = random.pick<rocsparse_index_base>({kBase0, kBase1});
        options.c.shuffled = random.one_in(2);
        options.op_a = kNone;
        options.op_b = random.pick<rocsparse_operation>({kTranspose, kConjugate});
        options.alpha = random.pick<Number>({1, -2});
        options.beta = random.pick<Number>({0, 0.5});
        SddmmCase sddmm(handle, random_matrix(110, 130, 3000, round), options);
        const Bytes unscheduled = result_of(sddmm);
        ASSERT_EQ(sddmm.find_error(), std::nullopt) << round;
        prepare(sddmm);
        check(rukh_set_threads(handle, random.between(1, 4)));
        const KernelNames ran =
            kernels_of(handle, [&] { EXPECT_TRUE(result_of(sddmm) == unscheduled) << round; });
        // ELL's own order already goes round a few rows, so its planner may decline.
        if (!options.c.has_padding()) {
            EXPECT_EQ(ran, KernelNames{"sddmm.panels"}) << round;
        }
    }
}

class ExpectedCalls : public testing::Test {
protected:
    bool is_on_cpu() const {
        return handle.backend() == rukh_backend_cpu;
    }

    Handle handle;
    WatchedAllocator allocator{handle};
    const Matrix matrix = random_matrix(130, 140, 2500, 1);
};

TEST_F(ExpectedCalls, MustBePositive) {
    const SparseOperand a(matrix, {}, 1);
    EXPECT_TRUE(refused(rukh_spmat_set_expected_calls(nullptr, 1), kInvalidPointer, "descr"));
    EXPECT_TRUE(
        refused(rukh_spmat_set_expected_calls(a.descr.get(), 0), kInvalidValue, "calls is 0"));
}

TEST_F(ExpectedCalls, FewMakeNoSchedule) {
    SpmmCase spmm(handle, matrix, hinted(kF32, 64));
    SddmmCase sddmm(handle, matrix, hinted_sddmm(kF32, 256));
    for (const int64_t calls : {kManyCalls, int64_t{1}, int64_t{20}}) {
        check(rukh_spmat_set_expected_calls(spmm.a.descr.get(), calls));
        check(rukh_spmat_set_expected_calls(sddmm.c.descr.get(), calls));
        spmm.preprocess();
        sddmm.preprocess();
        const bool is_scheduled = is_on_cpu() && calls == kManyCalls;
        EXPECT_EQ(allocator.live > 0, calls == kManyCalls) << calls;
        EXPECT_EQ(kernels_of(handle, [&] { spmm.compute(); }),
                  KernelNames{is_scheduled ? "spmm.panels" : "spmm.merge_path"});
    }
}

TEST_F(ExpectedCalls, PreprocessFollowsIndicesEditedInPlace) {
    SpmmCase spmm(handle, matrix, hinted(kF32, 64));
    prepare(spmm, Caller::plan);
    flip_in_place(spmm.a, matrix);
    spmm.preprocess();
    EXPECT_EQ(error_of(spmm), std::nullopt);

    SddmmCase sddmm(handle, matrix, hinted_sddmm(kF32, 256));
    prepare(sddmm);
    flip_in_place(sddmm.c, matrix);
    sddmm.preprocess();
    sddmm.compute();
    EXPECT_EQ(sddmm.find_error(), std::nullopt);

    ASSERT_TRUE(set_pointers(spmm.a.descr.get(), spmm.a));
    ASSERT_TRUE(set_pointers(sddmm.c.descr.get(), sddmm.c));
    EXPECT_EQ(allocator.live, 0);
}

TEST_F(ExpectedCalls, AFailedAllocationLeavesNoPlanAndAUsableMatrix) {
    if (!is_on_cpu()) {
        GTEST_SKIP() << "only the CPU makes schedules";
    }
    SpmmCase spmm(handle, matrix, hinted(kF32, 64));
    spmm.preprocess();
    const int needed = allocator.live;
    ASSERT_GT(needed, 1);
    for (int granted = 0; granted < needed; ++granted) {
        allocator.limit = allocator.allocations + granted;
        size_t size = 0;
        EXPECT_EQ(spmm.call(rocsparse_spmm_stage_preprocess, spmm.a.descr.get(), &size, nullptr),
                  rocsparse_status_memory_error);
        EXPECT_EQ(allocator.live, 0);
        EXPECT_EQ(error_of(spmm), std::nullopt);
    }
}

class ScheduleStreams : public OnAStream {};
INSTANTIATE_TEST_SUITE_P(Format, ScheduleStreams,
                         testing::Values(rocsparse_format_csr, rocsparse_format_coo));

TEST_P(ScheduleStreams, AGraphKeepsItsSchedules) {
    WatchedAllocator allocator(handle);
    const Matrix matrix = random_matrix(130, 140, 2500, 1);
    SpmmCase spmm(handle, matrix, hinted(kF32, 64, GetParam()));
    SddmmCase sddmm(handle, matrix, hinted_sddmm(kF32, 256));
    prepare(spmm, Caller::plan);
    prepare(sddmm);
    const Graph graph(stream.get(), [&] {
        spmm.compute();
        sddmm.compute();
    });
    spmm.preprocess();
    sddmm.preprocess();
    graph.run();
    EXPECT_EQ(spmm.find_error(), std::nullopt);
    EXPECT_EQ(sddmm.find_error(), std::nullopt);
}

}  // namespace
}  // namespace rukh::client
