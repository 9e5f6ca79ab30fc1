// The CPU's SpMV on a copy of constant values, for each kind of slice.
#include <bit>
#include <numeric>

#include "matrices/generators.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/watched_allocator.hpp"

namespace rukh::client {
namespace {

/// Appends rows of one kind: diagonals with gaps, rows with the same columns, hubs, or any rows.
void append_rows(std::vector<Integers>& rows, int64_t cols, Random& random) {
    const auto any_columns = [&](int64_t count) {
        const int64_t first = random.between(0, cols - 1);
        const int64_t last = std::min(first + random.pick<int64_t>({20, cols}), cols - 1);
        Integers columns(count);
        std::ranges::generate(columns, [&] { return random.between(first, last); });
        return columns;
    };
    const int64_t kind = random.between(0, 3);
    const Integers diagonals = any_columns(random.between(1, 9));
    for (int64_t i = 0, count = random.between(1, kind == 2 ? 3 : 40); i < count; ++i) {
        if (kind == 0) {
            Integers& row = rows.emplace_back();
            for (const int64_t first : std::set(diagonals.begin(), diagonals.end())) {
                if (!random.one_in(12)) {
                    row.push_back((first + i) % cols);
                }
            }
        } else {
            const Integers columns = any_columns(random.between(0, kind == 2 ? 150 : 12));
            rows.insert(rows.end(), kind == 3 ? 1 : random.between(1, 7), columns);
        }
    }
}

Matrix of_mixed_rows(int64_t cols, int64_t least_rows, Random& random) {
    std::vector<Integers> rows;
    while (std::ssize(rows) < least_rows) {
        append_rows(rows, cols, random);
    }
    return matrix_of(cols, rows);
}

SpmmOptions constant_spmv(const SpmmTypes& types, rocsparse_format format = kCsr) {
    SpmmOptions options = spmv_options(types, format);
    options.a.has_constant_values = true;
    return options;
}

class SpmvSlices : public OnTheCpu {};
INSTANTIATE_TEST_SUITE_P(, SpmvSlices, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(SpmvSlices, MatchTheReferenceOnMixedRows) {
    const std::vector<SpmmTypes> types{types_of(kF32),           types_of(kF64),
                                       types_of(kC32),           types_of(kC64),
                                       {kF32, kF64, kF64, kF64}, {kF32, kC32, kC32, kC32}};
    for (int round = 0; round < 100; ++round) {
        Random random(first_seed() + round);
        const ScopedTuning tuning(
            round % 2 == 0 ? "team_work=0,sell_task_work=3000,long_row=64,l3_bytes=1" : "");
        SpmmOptions options = constant_spmv(
            random.pick(types),
            random.pick(std::vector{kCsr, kCsr, kCoo, rocsparse_format_coo_aos, kEll}));
        options.a.base = random.pick(std::vector{kBase0, kBase1});
        options.a.index_type = options.a.offset_type = random.pick(std::vector{kI32, kI32, kI64});
        options.a.shuffled = random.one_in(5);
        options.op_a = random.one_in(3) ? random.pick(kOperations) : kNone;
        options.alpha = random.pick<Number>({1, {-2, 1}});
        options.beta = random.pick<Number>({0, {0.5, 1}});
        SpmmCase spmv(handle, of_mixed_rows(random.between(150, 400), 300, random), options);
        spmv.preprocess();
        expect_right_at_any_thread_count(spmv, "spmv.slices");
    }
}

TEST_P(SpmvSlices, TakeSeveralWindowsAndColumnsBeyond16Bits) {
    Random random(first_seed());
    for (const auto base : {kBase0, kBase1}) {
        SpmmOptions options = constant_spmv(types_of(kF64));
        options.a.base = base;
        SpmmCase spmv(handle, of_mixed_rows(100'000, 5000, random), options);
        make_whole(spmv);
        spmv.preprocess();
        EXPECT_EQ(exact_run(spmv), KernelNames{"spmv.slices"});
    }
    // Their span is the widest that 16 bits hold, or one more.
    for (const int64_t span : {65'535, 65'536}) {
        std::vector<Integers> rows;
        for (int64_t row = 0; row < 8; ++row) {
            Integers& columns = rows.emplace_back(Integers{5, 5 + span});
            columns.resize(2200, 100 + 3 * row);
        }
        SpmmCase spmv(handle, matrix_of(66'000, rows), constant_spmv(types_of(kF64)));
        spmv.preprocess();
        expect_right_at_any_thread_count(spmv, "spmv.slices");
    }
}

TEST_P(SpmvSlices, FollowTheMatrixTypeAndTheOperationOfEachCompute) {
    const Matrix matrix = random_matrix(90, 90, 900, 1);
    for (const auto type : {rocsparse_matrix_type_symmetric, rocsparse_matrix_type_hermitian}) {
        SpmmOptions options = constant_spmv(types_of(kC64));
        options.a.matrix_type = type;
        SpmmCase spmv(handle, matrix, options);
        spmv.preprocess();
        for (const auto op : kOperations) {
            spmv.options.op_a = op;
            expect_right_at_any_thread_count(spmv, "spmv.slices");
        }
        if (type == rocsparse_matrix_type_hermitian) {
            spmv.a.layout.matrix_type = rocsparse_matrix_type_symmetric;
            set_attribute(spmv.a.descr.get(), rocsparse_spmat_matrix_type,
                          rocsparse_matrix_type_symmetric);
            EXPECT_EQ(error_of(spmv), std::nullopt);
        }
    }
}

TEST_P(SpmvSlices, PaddingSpreadsNoNanAndAStoredZeroDoes) {
    for (int round = 0; round < 24; ++round) {
        Random random(first_seed() + round);
        SpmmCase spmv(handle, of_mixed_rows(100, 300, random),
                      constant_spmv(types_of(kTypedTypes[round % 4])));
        if (round % 3 == 0) {
            spmv.a.fill({-0.0, -0.0});
        }
        EXPECT_EQ(expect_only_own_rows_spoiled(spmv, random), KernelNames{"spmv.slices"});
    }
}

// The bytes for each entry show which slices were chosen: its value, its position and its column.
TEST_P(SpmvSlices, AreAsSmallAsThePatternAllows) {
    std::vector<Integers> in_threes;
    const Matrix graph = random_matrix(1500, 1500, 30'000, 1);
    for (int64_t row = 0; row < graph.rows; ++row) {
        const auto columns = graph.columns.begin();
        in_threes.insert(in_threes.end(), 3,
                         {columns + graph.offsets[row], columns + graph.offsets[row + 1]});
    }
    const std::pair<Matrix, double> bounds[] = {{laplacian_3d(100, 8, 8), 13.2},
                                                {matrix_of(1500, in_threes), 13.3},
                                                {power_law_graph(4000, 16, 1), 15}};
    for (const auto& [matrix, bytes] : bounds) {
        const WatchedAllocator allocator(handle);
        SpmmCase spmv(handle, matrix, constant_spmv(types_of(kF64)));
        spmv.preprocess();
        EXPECT_GE(allocator.bytes, 12 * matrix.nnz());
        EXPECT_LE(allocator.bytes, bytes * matrix.nnz());
    }
}

TEST_P(SpmvSlices, TakeAWindowOfRowsThatEndsAtTheLastOffset) {
    SpmmCase spmv(handle, with_lengths(4, {4}), constant_spmv(types_of(kF64)));
    constexpr int64_t kFirst = INT32_MAX - 4;
    int32_t offsets[] = {kFirst, INT32_MAX};
    const auto moved_back = [](const Buffer& array, int64_t size) {
        return std::bit_cast<void*>(reinterpret_cast<uintptr_t>(array.data()) - kFirst * size);
    };
    check(rocsparse_csr_set_pointers(spmv.a.descr.get(), offsets, moved_back(spmv.a.minor, 4),
                                     moved_back(spmv.a.device, 8)));
    spmv.preprocess();
    expect_right_at_any_thread_count(spmv, "spmv.slices");
}

TEST_P(SpmvSlices, NoneAreMadeIfTheyWouldBeMostlyPadding) {
    SpmmCase spmv(handle, with_lengths(3, {1, 2}), constant_spmv(types_of(kF64)));
    spmv.preprocess();
    expect_right_at_any_thread_count(spmv, "spmv.merge_path");
}

}  // namespace
}  // namespace rukh::client
