// The CPU's kernels for SpMV on the caller's own arrays.
#include <filesystem>
#include <thread>

#include "matrices/generators.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

class CpuSpmv : public OnTheCpu {};
INSTANTIATE_TEST_SUITE_P(, CpuSpmv, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(CpuSpmv, RowsOfEveryLengthLoseNoTermAndGainNone) {
    for (int round = 0; round < 120; ++round) {
        Random random(first_seed() + round);
        const ScopedTuning tuning(round % 2 == 0 ? kTinyCaches + ",task_work=900,team_work=0" : "");
        const int64_t longest = random.pick<int64_t>({1, 3, 6, 13, 80});
        const bool are_even = random.one_in(3);
        std::vector<int64_t> lengths(random.between(1, 300), longest);
        for (int64_t& length : lengths) {
            length = are_even && !random.one_in(20) ? length : random.between(0, longest);
        }
        lengths.back() = longest;
        SpmmOptions options = spmv_options(random.pick(kSpmmTypes), kCsr);
        options.a.base = random.pick(std::vector{kBase0, kBase1});
        options.a.index_type = options.a.offset_type = random.pick(std::vector{kI32, kI64});
        options.alpha = random.between(1, 2);
        options.beta = random.between(-1, 0);
        SpmmCase spmv(handle, with_lengths(90, lengths), options);
        make_whole(spmv);
        EXPECT_EQ(exact_run(spmv), KernelNames{"spmv.merge_path"}) << round;
    }
}

TEST_P(CpuSpmv, ANanStaysInItsOwnRows) {
    Random random(first_seed());
    for (const auto type : kTypedTypes) {
        SpmmCase spmv(handle, random_matrix(200, 40, 900, 1), spmv_options(types_of(type), kCsr));
        expect_only_own_rows_spoiled(spmv, random);
    }
}

TEST_P(CpuSpmv, TransposedAndMirroredProductsScatterInParts) {
    const ScopedTuning tuning("scatter_part_entries=40,team_work=0,processors_per_scatter_part=99");
    for (int round = 0; round < 90; ++round) {
        Random random(first_seed() + round);
        SpmmOptions options = spmv_options(types_of(random.pick(kTypedTypes)), kCsr);
        options.a.matrix_type =
            std::array{rocsparse_matrix_type_general, rocsparse_matrix_type_symmetric,
                       rocsparse_matrix_type_hermitian}[round % 3];
        const bool is_general = round % 3 == 0;
        options.op_a = is_general ? random.pick(std::vector{kTranspose, kConjugate})
                                  : random.pick(kOperations);
        options.a.base = random.pick(std::vector{kBase0, kBase1});
        options.a.offset_type = random.pick(std::vector{kI32, kI64});
        options.a.shuffled = random.one_in(2);
        options.alpha = random.pick<Number>({1, {-2, 1}});
        options.beta = random.pick<Number>({0, {0.5, 1}});
        const int64_t rows = random.between(20, 1200);
        const int64_t cols = is_general ? random.between(20, 1200) : rows;
        SpmmCase spmv(handle,
                      random.one_in(2) ? pentadiagonal(rows, cols, -9, -1, 1, 9)
                                       : random_matrix(rows, cols, random.between(1, 15 * rows), 1),
                      options);
        prepare(spmv, random.pick(kCallers));
        expect_right_at_any_thread_count(spmv, "spmv.scatter");
    }
}

TEST_P(CpuSpmv, ManyProcessorsTakeThePlansIndex) {
    const ScopedTuning tuning("processors_per_scatter_part=0");
    SpmmOptions options = spmv_options(types_of(kF64), kCsr);
    options.op_a = kTranspose;
    SpmmCase spmv(handle, random_matrix(50, 60, 400, 1), options);
    expect_right_at_any_thread_count(spmv, "spmv.scatter");
    spmv.preprocess();
    expect_right_at_any_thread_count(spmv, "spmv.merge_path");
}

TEST_P(CpuSpmv, LongSumsOfDoublesAreAddedInParts) {
    const ScopedTuning tuning("max_scatter_rows=99,long_row=16,processors_per_scatter_part=99");
    for (const auto& [rows, kernel] : {std::pair{99, "spmv.scatter"}, {100, "spmv.merge_path"}}) {
        SpmmOptions options = spmv_options(types_of(kF64), kCsr);
        options.a.matrix_type = rocsparse_matrix_type_symmetric;
        SpmmCase spmv(handle, random_matrix(rows, rows, 40 * rows, 1), options);
        expect_right_at_any_thread_count(spmv, kernel);
        spmv.preprocess();
        expect_right_at_any_thread_count(spmv, kernel);
    }
}

TEST_P(CpuSpmv, AScatteredSumOfFloatsKeepsItsSmallTerms) {
    constexpr int64_t kRows = 4001;
    SpmmOptions options = spmv_options(types_of(kF32), kCsr);
    options.op_a = kTranspose;
    SpmmCase spmv(handle, matrix_of(1, std::vector<Integers>(kRows, Integers{0})), options);
    spmv.a.fill(1);
    spmv.b.fill(0, 1);
    spmv.b.host.set(spmv.b.position(0, 0, 0), 0x1p24);
    spmv.b.upload();
    EXPECT_EQ(exact_run(spmv), KernelNames{"spmv.scatter"});
}

// OpenMP gives each new thread of the caller's a pool of its own.
TEST_P(CpuSpmv, ATinyProductStartsNoThread) {
    const auto started_by = [&](SpmmCase& spmv) {
        const auto threads = [] {
            const std::filesystem::directory_iterator tasks("/proc/self/task");
            return std::set<std::filesystem::path>(begin(tasks), end(tasks));
        };
        // LLVM's fills a pool from the idle threads of earlier ones, so this team takes them all.
        const int all = static_cast<int>(threads().size());
#pragma omp parallel num_threads(all)
        std::this_thread::yield();
        int64_t started = 0;
        std::thread([&] {
            const auto before = threads();
            spmv.preprocess();
            spmv.compute();
            started = std::ranges::count_if(
                threads(), [&](const auto& thread) { return !before.contains(thread); });
        }).join();
        return started;
    };
    check(rukh_set_threads(handle, 3));
    for (const auto format : {kCsr, kBsr}) {
        for (const bool is_constant : {false, true}) {
            SpmmOptions options = spmv_options(types_of(kF64), format);
            options.a.has_constant_values = is_constant;
            SpmmCase tiny(handle, laplacian_2d(20, 20), options);
            SpmmCase large(handle, laplacian_2d(100, 100), options);
            EXPECT_EQ(started_by(tiny), 0) << tiny;
            EXPECT_EQ(started_by(large), 2) << large;
        }
    }
}

}  // namespace
}  // namespace rukh::client
