// The colouring of a graph, and its objects.
#include "tests/compat/hipsparse_support.hpp"
#include "tests/iterative/iterative_support.hpp"

namespace rukh::client {
namespace {

TEST(Colouring, MatchesTheReferenceOnRandomPatterns) {
    const Handle handle;
    for (int round = 0; round < 100; ++round) {
        Random random(round);
        randomise(handle, random);
        Matrix matrix = random.one_in(2) ? random_square(random) : awkward_matrix(random, 600);
        matrix.rows = matrix.cols = std::max(matrix.rows, matrix.cols);
        matrix.offsets.resize(matrix.rows + 1, matrix.nnz());
        const SparseLayout layout{.type = random.pick(kTypedTypes),
                                  .base = random.one_in(2) ? kBase0 : kBase1};
        ColourCase problem(handle, matrix, layout, !random.one_in(4));
        problem.fraction.set(0, random.pick<double>({0.25, 1}));
        ASSERT_EQ(error_in_tight_buffer(problem), std::nullopt) << "round " << round;
    }
}

TEST(Colouring, GivesKnownGraphsTheirLeastColours) {
    const Handle handle;
    for (const auto& [matrix, colours] : {std::pair{cross(3000), 2},
                                          {tridiagonal(9, 9, -1, 1), 2},
                                          {laplacian_2d(9, 7), 4},
                                          {random_matrix(70, 70, 4900, 1), 70}}) {
        ColourCase problem(handle, matrix, {});
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
        EXPECT_EQ(problem.count, colours);
    }
}

TEST(Colouring, WithoutEntriesEveryPointerMayBeNull) {
    const Handle handle;
    for (const int rows : {0, 3}) {
        EXPECT_EQ(rocsparse_scsrcolor(handle, rows, 0, nullptr, nullptr, nullptr, nullptr, nullptr,
                                      nullptr, nullptr, nullptr, nullptr),
                  kSuccess);
    }
}

TEST(Colouring, RefusesWhatItDoesNotTake) {
    const Handle handle;
    ColourCase problem(handle, laplacian_2d(2, 2), {});
    check(rocsparse_set_mat_type(problem.descr.get(), rocsparse_matrix_type_symmetric));
    EXPECT_EQ(status_of(rukh_stage_compute, problem), kNotImplemented);
    problem.recreate_descriptors();
    check(rocsparse_set_mat_storage_mode(problem.descr.get(), rocsparse_storage_mode_unsorted));
    EXPECT_EQ(status_of(rukh_stage_compute, problem), rocsparse_status_requires_sorted_storage);
    problem.recreate_descriptors();
    problem.info.reset();
    EXPECT_TRUE(refused(status_of(rukh_stage_compute, problem), kInvalidPointer, "info"));
    EXPECT_TRUE(problem.colours.download().bytes == problem.colours.host.bytes);
}

TEST(Colouring, ItsInfoIsCreatedCopiedAndDestroyed) {
    rocsparse_color_info first = nullptr;
    rocsparse_color_info second = nullptr;
    EXPECT_EQ(rocsparse_create_color_info(nullptr), kInvalidPointer);
    ASSERT_EQ(rocsparse_create_color_info(&first), kSuccess);
    ASSERT_EQ(rocsparse_create_color_info(&second), kSuccess);
    EXPECT_EQ(rocsparse_copy_color_info(first, second), kSuccess);
    EXPECT_EQ(rocsparse_copy_color_info(first, first), kInvalidPointer);
    EXPECT_EQ(rocsparse_copy_color_info(first, nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_copy_color_info(nullptr, second), kInvalidPointer);
    for (const rocsparse_color_info info : {first, second, rocsparse_color_info{}}) {
        EXPECT_EQ(rocsparse_destroy_color_info(info), kSuccess);
    }
}

TEST(Colouring, HipsparseGivesTheSameColours) {
    const Handle owner;
    const hipsparseHandle_t handle = static_cast<rocsparse_handle>(owner);
    hipsparseColorInfo_t info = nullptr;
    check(hipsparseCreateColorInfo(&info));
    for (const auto type : kTypedTypes) {
        const ColourCase problem(owner, laplacian_2d(4, 3), {.type = type, .base = kBase1});
        const SparseOperand& a = problem.a;
        check(HIP_TYPED(csrcolor)(type, handle, a.rows, a.nnz, problem.descr, a.device, a.major,
                                  a.minor, problem.fraction.bytes, &problem.count, problem.colours,
                                  problem.order, info));
        EXPECT_EQ(problem.find_error(), std::nullopt);
    }
    EXPECT_EQ(hipsparseDestroyColorInfo(info), kDone);
}

}  // namespace
}  // namespace rukh::client
