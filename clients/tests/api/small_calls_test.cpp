// The auxiliary calls that came with ROCm 7 and later, and Rukh's own on a matrix's values.
#include <array>

#include "rukh/rukh-memory.h"
#include "tests/support/support.hpp"

namespace rukh::client {
namespace {

constexpr auto kSmallIndex = rocsparse_indextype_i32;
constexpr auto kSmallBase = rocsparse_index_base_zero;

TEST(ErrorObjects, KeepTheReasonOfTheirOwnCall) {
    rocsparse_error error = nullptr;
    EXPECT_EQ(rocsparse_handle_create(nullptr, nullptr, &error), kInvalidPointer);
    EXPECT_EQ(rocsparse_create_mat_info(nullptr), kInvalidPointer);
    ASSERT_NE(error, nullptr);
    EXPECT_STREQ(rocsparse_error_get_message(error), "rocsparse_handle_create: handle is null");
    EXPECT_STREQ(rocsparse_error_get_message(nullptr), "rocsparse_create_mat_info: info is null");
    EXPECT_EQ(rocsparse_destroy_error(error), kSuccess);
    EXPECT_EQ(rocsparse_destroy_error(nullptr), kSuccess);
}

TEST(ErrorObjects, AreNotMadeByACallThatSucceeds) {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "a real HIP has no streams for the CPU";
    }
    const Stream stream = make_stream();
    rocsparse_error error = nullptr;
    rocsparse_handle handle = nullptr;
    hipStream_t kept = nullptr;
    check(rocsparse_handle_create(&handle, stream.get(), &error));
    check(rocsparse_get_stream(handle, &kept));
    EXPECT_EQ(kept, stream.get());
    check(rocsparse_handle_destroy(handle, &error));
    check(rocsparse_handle_destroy(nullptr, &error));
    EXPECT_EQ(error, nullptr);
}

TEST(SmallCalls, TheLatestRefusalComesInParts) {
    EXPECT_EQ(rocsparse_create_mat_info(nullptr), kInvalidPointer);
    rocsparse_status status = kSuccess;
    const char* function = nullptr;
    const char* argument = nullptr;
    check(rocsparse_argdescr_get_status(nullptr, &status));
    check(rocsparse_argdescr_get_function_name(nullptr, &function));
    check(rocsparse_argdescr_get_name(nullptr, &argument));
    EXPECT_EQ(status, kInvalidPointer);
    EXPECT_STREQ(function, "rocsparse_create_mat_info");
    EXPECT_STREQ(argument, "info");
}

TEST(SmallCalls, RoctxKeepsItsState) {
    rocsparse_enable_roctx();
    EXPECT_EQ(rocsparse_state_roctx(), 1);
    rocsparse_disable_roctx();
    EXPECT_EQ(rocsparse_state_roctx(), 0);
}

TEST(SmallCalls, AVectorKeepsItsBatches) {
    float value = 0;
    rocsparse_dnvec_descr vector = nullptr;
    int count = 0;
    int64_t stride = -1;
    check(rocsparse_create_dnvec_descr(&vector, 1, &value, kF32));
    check(rocsparse_dnvec_get_strided_batch(vector, &count, &stride));
    EXPECT_EQ(std::pair(count, stride), std::pair(1, int64_t{0}));
    check(rocsparse_dnvec_set_strided_batch(vector, 3, 5));
    EXPECT_TRUE(
        refused(rocsparse_dnvec_set_strided_batch(vector, 0, 5), kInvalidValue, "batch_count"));
    EXPECT_TRUE(
        refused(rocsparse_dnvec_set_strided_batch(vector, 2, -1), kInvalidValue, "batch_stride"));
    check(rocsparse_dnvec_get_strided_batch(vector, &count, &stride));
    EXPECT_EQ(std::pair(count, stride), std::pair(3, int64_t{5}));
    check(rocsparse_destroy_dnvec_descr(vector));
}

TEST(SmallCalls, AScalarHasOneAddress) {
    const Handle handle;
    std::array<float, 2> values{};
    rocsparse_dnvec_descr scalar = nullptr;
    const auto create = [&](void* writable) {
        return rocsparse_dnvec_descr_create_scalar(handle, &scalar, rocsparse_pointer_mode_host,
                                                   kF32, values.data(), writable, nullptr);
    };
    EXPECT_TRUE(refused(create(&values[1]), kInvalidPointer, "const_values"));
    check(create(nullptr));
    void* writable = values.data();
    check(rocsparse_dnvec_get_values(scalar, &writable));
    EXPECT_EQ(writable, nullptr);
    check(rocsparse_destroy_dnvec_descr(scalar));
}

TEST(SmallCalls, BlockedEllTakesNewArraysAndEllTakesBatches) {
    std::array<int, 2> columns{};
    std::array<float, 8> values{};
    rocsparse_spmat_descr matrix = nullptr;
    check(rocsparse_create_bell_descr(&matrix, 2, 2, rocsparse_direction_row, 2, 2, columns.data(),
                                      values.data(), kSmallIndex, kSmallBase, kF32));
    EXPECT_TRUE(refused(rocsparse_bell_set_pointers(matrix, nullptr, &values[4]), kInvalidPointer,
                        "bell_col_ind"));
    check(rocsparse_bell_set_pointers(matrix, &columns[1], &values[4]));
    void* kept = nullptr;
    check(rocsparse_spmat_get_values(matrix, &kept));
    EXPECT_EQ(kept, &values[4]);
    check(rocsparse_destroy_spmat_descr(matrix));

    int count = 0;
    check(rocsparse_create_ell_descr(&matrix, 1, 1, columns.data(), values.data(), 1, kSmallIndex,
                                     kSmallBase, kF32));
    check(rocsparse_ell_set_strided_batch(matrix, 2, 1));
    check(rocsparse_spmat_get_strided_batch(matrix, &count));
    EXPECT_EQ(count, 2);
    check(rocsparse_destroy_spmat_descr(matrix));
}

TEST(SmallCalls, ACopyOfAConstDescriptorTakesADiagonalInOtherValues) {
    const Handle handle(rukh_backend_cpu);
    const std::array offsets{0, 1};
    const std::array columns{0};
    const std::array<float, 4> original{1, 2, 3, 4};
    std::array<float, 4> other = original;
    const std::array<float, 2> diagonal{7, 8};
    rocsparse_const_spmat_descr matrix = nullptr;
    rocsparse_spmat_descr copy = nullptr;
    check(rocsparse_create_const_bsr_descr(&matrix, 1, 1, 1, rocsparse_direction_row, 2,
                                           offsets.data(), columns.data(), original.data(),
                                           kSmallIndex, kSmallIndex, kSmallBase, kF32));
    check(rukh_copy_spmat_descr(&copy, matrix));
    check(rocsparse_destroy_spmat_descr(matrix));
    size_t size = 0;
    size_t diagonal_size = 0;
    check(rukh_spmat_get_values_size(copy, &size, &diagonal_size));
    EXPECT_EQ(diagonal_size, sizeof diagonal);
    EXPECT_EQ(size, sizeof original);
    EXPECT_TRUE(
        refused(rukh_spmat_set_diagonal(handle, copy, diagonal.data()), kInvalidPointer, "const"));
    check(rocsparse_spmat_set_values(copy, other.data()));
    EXPECT_TRUE(
        refused(rukh_spmat_set_diagonal(handle, copy, other.data()), kInvalidPointer, "overlaps"));
    check(rukh_spmat_set_diagonal(handle, copy, diagonal.data()));
    EXPECT_EQ(other, (std::array<float, 4>{7, 2, 3, 8}));
    check(rocsparse_destroy_spmat_descr(copy));
}

TEST(SmallCalls, AGraphKeepsABlockThatWasDestroyed) {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "a real HIP has no streams for the CPU";
    }
    const Stream stream = make_stream();
    const Handle handle;
    check(rocsparse_set_stream(handle, stream.get()));
    rukh_block block = nullptr;
    void* pointer = nullptr;
    const Buffer result(3 * sizeof(int));
    check(rukh_create_block(handle, 3 * sizeof(int), &block, &pointer));
    const Graph graph(stream.get(), [&] {
        check(rocsparse_create_identity_permutation(handle, 3, static_cast<int*>(pointer)));
        check(rukh_memcpy(handle, result.data(), pointer, 3 * sizeof(int)));
        check(rukh_keep_block(handle, block));
    });
    check(rukh_destroy_block(nullptr, block));
    graph.run();
    std::array<int, 3> numbers{};
    check(rukh_memcpy(handle, numbers.data(), result.data(), sizeof numbers));
    check(rukh_synchronize(handle));
    EXPECT_EQ(numbers, (std::array{0, 1, 2}));
}

}  // namespace
}  // namespace rukh::client
