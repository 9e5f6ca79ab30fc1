// rocsparse_check_spmat.
#include "matrices/generators.hpp"
#include "tests/check/check_support.hpp"

namespace rukh::client {
namespace {

constexpr auto kSound = rocsparse_data_status_success;
constexpr auto kBadOffset = rocsparse_data_status_invalid_offset_ptr;
constexpr auto kBadIndex = rocsparse_data_status_invalid_index;
constexpr auto kDuplicate = rocsparse_data_status_duplicate_entry;
constexpr auto kBadOrder = rocsparse_data_status_invalid_sorting;
constexpr auto kBadFill = rocsparse_data_status_invalid_fill;

/// Any index below the base is padding in these formats, wherever it stands.
bool skips_padding(rocsparse_format format) {
    return format == rocsparse_format_bell || format == rocsparse_format_sell;
}

rocsparse_status run_check(CheckCase& problem) {
    problem.allocate_buffer();
    problem.restore();
    return problem.call(rukh_stage_compute, nullptr, problem.buffer.data());
}

testing::AssertionResult finds(CheckCase& problem, rocsparse_data_status wanted,
                               const std::string& words = "") {
    const rocsparse_status status = run_check(problem);
    if (problem.finding != wanted) {
        return testing::AssertionFailure() << "wanted the finding " << wanted << ", got "
                                           << problem.finding << " with " << rukh_last_error();
    }
    return refused(status, kSuccess, words);
}

/// A symmetric pattern of 4 x 4 entries or blocks, in which the tests spoil the first row.
class CheckFindings : public testing::TestWithParam<rocsparse_format> {
protected:
    CheckCase make(const std::vector<std::vector<int64_t>>& pattern = {
                       {0, 1, 3}, {0, 1}, {2}, {0, 3}}) const {
        const int64_t dim = layout.blocked() ? layout.block_dim : 1;
        std::vector<std::vector<int64_t>> rows(4 * dim);
        for (int64_t row = 0; row < 4; ++row) {
            for (const int64_t col : pattern[row]) {
                rows[row * dim].push_back(col * dim);
            }
        }
        return {handle, matrix_of(4 * dim, rows), layout};
    }

    /// The position of the first row's entry.
    int64_t slot(int64_t number) const {
        return layout.has_padding() ? 4 * number : number;
    }

    static void allow_any_order(CheckCase& problem) {
        set_attribute(problem.sparse.descr.get(), rocsparse_spmat_storage_mode,
                      rocsparse_storage_mode_unsorted);
    }

    const Handle handle;
    const rocsparse_format format = GetParam();
    SparseLayout layout{.format = format, .base = kBase1, .block_dim = 2, .slice_size = 4};
};

INSTANTIATE_TEST_SUITE_P(Format, CheckFindings, testing::ValuesIn(kFormats));

TEST_P(CheckFindings, NoneInSoundMatrices) {
    Random random(format);
    for (int round = 0; round < 12; ++round) {
        randomise(layout, random);
        layout.block_dim = random.between(1, 3);
        layout.type = random.one_in(4) ? kInt8 : random.pick(kFloatTypes);
        // The columns of later batches are rotated, and so out of order.
        layout.shuffled = layout.shuffled || layout.batches > 1;
        const int64_t rows = random.between(0, 30);
        const int64_t cols = random.between(0, 30);
        const Matrix matrix = random_matrix(rows, cols, random.between(0, rows * cols), round);
        CheckCase problem(handle, matrix, layout);
        EXPECT_GT(problem.buffer_size(), 0U);
        ASSERT_EQ(error_in_tight_buffer(problem), std::nullopt) << "round " << round;
    }
}

TEST_P(CheckFindings, IndicesOutOfRange) {
    for (const int64_t index : {5, 0, -2, INT32_MAX, INT32_MIN}) {
        CheckCase problem = make();
        set_index(problem.sparse, slot(2), index);
        if (skips_padding(format) && index < 1) {
            EXPECT_TRUE(finds(problem, kSound));
        } else {
            EXPECT_TRUE(
                finds(problem, kBadIndex, at_position(slot(2)) + "is " + std::to_string(index)));
        }
    }
    if (!layout.has_offsets() && !layout.has_padding()) {
        CheckCase problem = make();
        overwrite(problem.sparse.major, kI32, 0, 5);
        EXPECT_TRUE(finds(problem, kBadIndex, "row index at position 0 is 5"));
    }
}

TEST_P(CheckFindings, Duplicates) {
    CheckCase neighbours = make();
    set_index(neighbours.sparse, slot(1), 1);
    EXPECT_TRUE(finds(neighbours, kDuplicate, at_position(slot(1))));

    CheckCase apart = make();
    allow_any_order(apart);
    set_index(apart.sparse, slot(2), 1);
    EXPECT_TRUE(finds(apart, kDuplicate, at_position(slot(2))));
}

TEST_P(CheckFindings, Order) {
    CheckCase problem = make();
    set_index(problem.sparse, slot(0), 3);
    EXPECT_TRUE(finds(problem, kBadOrder, at_position(slot(1))));
    allow_any_order(problem);
    EXPECT_TRUE(finds(problem, kSound));
    if (layout.has_padding()) {
        set_index(problem.sparse, slot(1), -1);
        EXPECT_TRUE(finds(problem, format == rocsparse_format_ell ? kBadOrder : kSound));
    }
}

TEST(CheckFindingsInBlockedEll, ReachAcrossPadding) {
    const Handle handle;
    for (const bool by_rows : {false, true}) {
        const SparseLayout layout{
            .format = rocsparse_format_bell, .block_dim = 1, .ell_by_rows = by_rows};
        CheckCase problem(handle, matrix_of(5, {{1, 2, 3, 4}, {0, 1, 2, 3}}), layout);
        const int64_t spacing = by_rows ? 1 : 2;
        set_index(problem.sparse, spacing, -1);
        set_index(problem.sparse, 2 * spacing, -1);
        EXPECT_TRUE(finds(problem, kSound));
        set_index(problem.sparse, 3 * spacing, 1);
        EXPECT_TRUE(finds(problem, kDuplicate, at_position(3 * spacing)));
        set_index(problem.sparse, 3 * spacing, 0);
        EXPECT_TRUE(finds(problem, kBadOrder, at_position(3 * spacing)));
    }
}

TEST_P(CheckFindings, Fill) {
    for (const auto type : {rocsparse_matrix_type_symmetric, rocsparse_matrix_type_triangular}) {
        layout.matrix_type = type;
        CheckCase lower = make({{0}, {0, 1}, {}, {1}});
        EXPECT_TRUE(finds(lower, kSound));
        set_attribute(lower.sparse.descr.get(), rocsparse_spmat_fill_mode,
                      rocsparse_fill_mode_upper);
        EXPECT_TRUE(finds(lower, kBadFill, "triangle"));
        CheckCase upper = make({{0, 2}, {1}, {}, {}});
        EXPECT_TRUE(finds(upper, kBadFill, "triangle"));
    }
}

TEST_P(CheckFindings, ValuesThatAreNotFinite) {
    for (const auto type : kFloatTypes) {
        layout.type = type;
        for (const double part : {-HUGE_VAL, kNan.real()}) {
            CheckCase problem = make();
            const int64_t area = problem.sparse.block_dim * problem.sparse.block_dim;
            const Number value = reference::facts_of(type).complex ? Number(1, part) : part;
            problem.sparse.host.set((slot(2) + 1) * area - 1, value);
            problem.sparse.upload();
            const auto wanted =
                std::isnan(part) ? rocsparse_data_status_nan : rocsparse_data_status_inf;
            EXPECT_TRUE(finds(problem, wanted, at_position(slot(2)))) << type;
        }
    }
}

TEST(CheckFindingsByRows, FollowTheLayout) {
    const Handle handle;
    const SparseLayout layout{.format = rocsparse_format_bell, .block_dim = 2, .ell_by_rows = true};
    const Matrix matrix = matrix_of(6, {{2, 4}, {}, {0, 4}, {}});
    CheckCase sound(handle, matrix, layout);
    EXPECT_TRUE(finds(sound, kSound));
    set_index(sound.sparse, 1, 0);
    EXPECT_TRUE(finds(sound, kBadOrder, at_position(1)));

    CheckCase spoilt(handle, matrix, layout);
    spoilt.sparse.host.set(2 * 4 + 2, kNan);  // Row 2, in the second slot.
    spoilt.sparse.upload();
    EXPECT_TRUE(finds(spoilt, rocsparse_data_status_nan, at_position(3)));
}

TEST_P(CheckFindings, InALaterBatch) {
    layout.batches = 3;
    layout.shuffled = true;
    CheckCase problem = make();
    set_index(problem.sparse, 2 * problem.sparse.batch_stride + 1, 9);
    EXPECT_TRUE(finds(problem, kBadIndex, "batch 2"));
}

// The sanitizers judge what is read. An extreme can be padding in some formats.
TEST_P(CheckFindings, RubbishIsSafe) {
    Random random(format);
    for (int round = 0; round < 40; ++round) {
        layout.index_type = layout.offset_type = random.one_in(2) ? kI32 : kI64;
        layout.base = random.one_in(2) ? kBase0 : kBase1;
        layout.shuffled = random.one_in(2);
        const int64_t most = layout.index_type == kI32 ? INT32_MAX : INT64_MAX;
        const int64_t extreme = random.pick<int64_t>({most, most - 1, -most, -most - 1});
        CheckCase problem = make();
        if (!layout.has_padding() && random.one_in(2)) {
            overwrite(problem.sparse.major, layout.index_type, random.between(0, 4), -most - 1);
            overwrite(problem.sparse.major, layout.index_type, random.between(0, 4), extreme);
        } else {
            set_index(problem.sparse, random.between(0, 7), extreme);
        }
        if (const rocsparse_status status = run_check(problem); status != kSuccess) {
            EXPECT_TRUE(refused(status, kInvalidValue, "offsets run from"));
        } else {
            EXPECT_EQ(problem.finding == kSound, skips_padding(format) && extreme < 0);
        }
    }
}

TEST(Check, Offsets) {
    const Handle handle;
    for (const auto format : {rocsparse_format_csr, rocsparse_format_csc, rocsparse_format_bsr}) {
        CheckCase problem(handle, tridiagonal(3, 3, -1, 1), {.format = format});
        const auto set_offsets = [&](const std::vector<int64_t>& offsets) {
            problem.sparse.major.upload(FlatArray(kI32, offsets).host.bytes);
        };
        set_offsets({0, 5, 2, 7});
        EXPECT_TRUE(finds(problem, kBadOffset, "position 2 is 2"));
        set_offsets({-1, 1, 4, 6});
        EXPECT_TRUE(finds(problem, kBadOffset, "position 0 is -1"));
        for (const int64_t last : {6, 8}) {
            set_offsets({0, 2, 5, last});
            EXPECT_TRUE(refused(run_check(problem), kInvalidValue, "nnz is 7"));
        }
    }
}

TEST(Check, OneOfSeveralBatchesMayHaveFewerEntries) {
    const Handle handle;
    CheckCase problem(handle, matrix_of(3, {{0, 1}, {2}}), {.shuffled = true, .batches = 2});
    overwrite(problem.sparse.major, kI32, 2, 2);
    set_index(problem.sparse, 2, 99);
    EXPECT_TRUE(finds(problem, kSound));
}

TEST(Check, AmongManyEntriesAtAnyThreadCount) {
    const Handle handle;
    Matrix matrix = random_matrix(300, 300, kManyEntries, 1);
    matrix.columns[kManyEntries - 1] = matrix.columns[kManyEntries - 9];
    CheckCase problem(handle, matrix, {.format = rocsparse_format_coo, .shuffled = true});
    EXPECT_TRUE(finds(problem, kDuplicate));
    set_index(problem.sparse, 40000, 300);
    set_index(problem.sparse, 20000, -1);
    for (const int threads : {1, 3}) {
        check(rukh_set_threads(handle, threads));
        EXPECT_TRUE(finds(problem, kBadIndex, "position 20000 is -1"));
    }
}

// Cut to 64 bits, the keys of the first two entries would be equal.
TEST(Check, DuplicatesWhoseKeysExceed64Bits) {
    const Handle handle;
    constexpr int64_t kSide = int64_t{1} << 40;
    FlatArray rows(kI64, {kSide / 2, 0, kSide - 1, kSide / 4});
    const FlatArray cols(kI64, {kSide - 1, kSide - 1, 3, kSide - 1});
    const FlatArray values(kInt8, 4);
    CheckCase problem(handle, {}, {});
    problem.sparse.descr = describe_huge_coo(kSide, rows, cols, values);
    set_attribute(problem.sparse.descr.get(), rocsparse_spmat_storage_mode,
                  rocsparse_storage_mode_unsorted);
    EXPECT_TRUE(finds(problem, kSound));
    overwrite(rows.device, kI64, 3, kSide / 2);
    EXPECT_TRUE(finds(problem, kDuplicate, at_position(3)));
}

TEST(Check, OfAPatternOnlyTheRanges) {
    const Handle handle;
    CheckCase problem(handle, matrix_of(3, {{2, 0, 2}, {1}}), {.is_pattern = true});
    FlatArray ids(kI32, {3, 1, 0, 2});
    problem.sparse.descr = problem.sparse.describe_pattern(ids.data());
    EXPECT_TRUE(finds(problem, kSound));
    overwrite(ids.device, kI32, 1, 4);
    EXPECT_TRUE(finds(problem, kBadIndex, "entry_ids, the index at position 1 is 4"));
    set_index(problem.sparse, 2, 3);
    EXPECT_TRUE(finds(problem, kBadIndex, "column index at position 2 is 3"));
}

}  // namespace
}  // namespace rukh::client
