// The conversions of bare arrays: offsets, transposes, sorts and permutations.
#include <algorithm>
#include <numeric>

#include "matrices/generators.hpp"
#include "tests/convert/conversion_support.hpp"

namespace rukh::client {
namespace {

class ReorderRandom : public OnEachVariant {};

INSTANTIATE_TEST_SUITE_P(Variant, ReorderRandom, testing::ValuesIn(variants()),
                         OnEachVariant::name);

TEST_P(ReorderRandom, AgreesWithTheReference) {
    Random random(first_seed());
    for (int round = 0; round < 7 * share_of(12); ++round) {
        randomise(handle, random);
        const ReorderOptions options{kReorderCalls[round % 7],
                                     random.pick<rocsparse_datatype>({kF32, kF64, kC32, kC64}),
                                     random.pick<rocsparse_index_base>({kBase0, kBase1}),
                                     !random.one_in(4), !random.one_in(4)};
        ReorderCase problem(handle, awkward_matrix(random, 700), options);
        ASSERT_EQ(error_in_tight_buffer(problem), std::nullopt) << "round " << round;
    }
}

TEST(Reorder, EmptyMatricesNeedNoBuffer) {
    const Handle handle;
    for (const Matrix& matrix :
         {matrix_of(0, {}), matrix_of(3, {}), matrix_of(0, {{}, {}}), matrix_of(2, {{}, {}})}) {
        for (const ReorderCall call : kReorderCalls) {
            ReorderCase problem(handle, matrix, {.call = call, .base = kBase1});
            EXPECT_EQ(problem.buffer_size(), 0U);
            EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << static_cast<int>(call);
        }
    }
}

// Most entries have duplicates, whose order the permutation or the values give away.
TEST(Reorder, ManyEntriesAreSortedStablyAtAnyThreadCount) {
    const Handle handle;
    const Matrix matrix = matrix_with_repeats(kManyEntries / 500, 5000, 500, 70);
    for (const ReorderCall call : kReorderCalls) {
        ReorderCase problem(handle, matrix, {.call = call, .base = kBase1});
        for (const int threads : {1, 3}) {
            check(rukh_set_threads(handle, threads));
            problem.restore();
            EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << static_cast<int>(call);
        }
    }
}

TEST(Reorder, ManyEntriesWithWideKeys) {
    const Handle handle;
    check(rukh_set_threads(handle, 3));
    const Matrix matrix = matrix_with_repeats(2, INT32_MAX, kManyEntries / 2, 9000);
    for (const auto call : {ReorderCall::csrsort, ReorderCall::coosort_by_column}) {
        ReorderCase problem(handle, matrix, {.call = call, .base = kBase1});
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt) << static_cast<int>(call);
    }
}

// The CPU first asks each part whether it is sorted, and here both are.
TEST(Reorder, TwoSortedHalves) {
    const Handle handle;
    std::vector<int64_t> columns(kManyEntries);
    std::iota(columns.begin(), columns.end(), 0);
    std::rotate(columns.begin(), columns.begin() + kManyEntries / 2, columns.end());
    ReorderCase problem(handle, matrix_of(kManyEntries, {columns}),
                        {.call = ReorderCall::csrsort, .shuffled = false});
    EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
}

TEST(Reorder, SortsCoordinatesOfTheLargestShapeAndGathersTheirValues) {
    const Handle handle;
    constexpr int kMax = INT32_MAX;
    const FlatArray rows(kI32, {kMax, 1, kMax, 1, 1});
    const FlatArray cols(kI32, {kMax, 7, 1, 2, 7});
    const FlatArray perm(kInt32, 5);
    const SparseOperand values(matrix_of(5, {{0, 1, 2, 3, 4}}), {}, 1);
    const FlatArray sorted(kF32, 5);
    size_t size = 0;
    check(rocsparse_coosort_buffer_size(handle, kMax, kMax, 5, rows.data<int>(), cols.data<int>(),
                                        &size));
    const Buffer buffer(size);
    check(rocsparse_create_identity_permutation(handle, 5, perm.data<int>()));
    check(rocsparse_coosort_by_row(handle, kMax, kMax, 5, rows.data<int>(), cols.data<int>(),
                                   perm.data<int>(), buffer.data()));
    check(rocsparse_sgthr(handle, 5, reinterpret_cast<const float*>(values.device.data()),
                          sorted.data<float>(), perm.data<int>(), kBase0));
    synchronize(handle);
    EXPECT_EQ(rows.find_error("rows", Integers{1, 1, 1, kMax, kMax}), std::nullopt);
    EXPECT_EQ(cols.find_error("cols", Integers{2, 7, 7, 1, kMax}), std::nullopt);
    EXPECT_EQ(sorted.find_error("values", Numbers{4, 2, 5, 3, 1}), std::nullopt);
}

TEST(Reorder, SortsOnlyItsOwnRowsOfALargerMatrix) {
    const Handle handle;
    const FlatArray offsets(kI32, {2, 5, 7});
    const FlatArray cols(kI32, {3, 0, 2, 0, 1, 3, 1, 2, 0});
    rocsparse_mat_descr created = nullptr;
    check(rocsparse_create_mat_descr(&created));
    const Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> descr(created);
    size_t size = 0;
    check(rocsparse_csrsort_buffer_size(handle, 2, 4, 5, offsets.data<int>(), cols.data<int>(),
                                        &size));
    const Buffer buffer(size);
    check(rocsparse_csrsort(handle, 2, 4, 5, created, offsets.data<int>(), cols.data<int>(),
                            nullptr, buffer.data()));
    synchronize(handle);
    EXPECT_EQ(cols.find_error("cols", Integers{3, 0, 0, 1, 2, 1, 3, 2, 0}), std::nullopt);
}

TEST(Reorder, IdentityPermutations) {
    const Handle handle;
    for (const int count : {0, 1, 9000}) {
        Integers wanted(count);
        std::iota(wanted.begin(), wanted.end(), 0);
        for (const auto type : {kI32, kI64}) {
            const FlatArray p(datatype_of(type), count);
            check(rocsparse_set_identity_permutation(handle, count, p.data(), type));
            synchronize(handle);
            EXPECT_EQ(p.find_error("p", wanted), std::nullopt);
        }
    }
}

TEST(Reorder, InversePermutations) {
    const Handle handle;
    for (const auto base : {kBase0, kBase1}) {
        const FlatArray p(kI32, {2 + base, 0 + base, 3 + base, 1 + base});
        const FlatArray q(kInt32, 4);
        check(rocsparse_inverse_permutation(handle, 4, p.data<int>(), q.data<int>(), base));
        synchronize(handle);
        EXPECT_EQ(q.find_error("q", Integers{1 + base, 3 + base, 0 + base, 2 + base}),
                  std::nullopt);
    }
}

class ReorderStreams : public OnAStream {};

TEST_F(ReorderStreams, EveryCallRunsInAGraph) {
    for (const ReorderCall call : kReorderCalls) {
        ReorderCase problem(handle, random_matrix(20, 30, 100, 1), {.call = call});
        EXPECT_EQ(error_in_graph(problem), std::nullopt) << static_cast<int>(call);
    }
}

}  // namespace
}  // namespace rukh::client
