// Sparse products add up duplicates before they multiply, so their work is linear in them.
#include <cmath>

#include "common/spgemm/sparse_addmm_cases.hpp"
#include "tests/spgemm/spgemm_support.hpp"

namespace rukh::client {
namespace {

/// Holds these values at (0, 0). It is as large as a descriptor demands for so many entries.
Matrix one_position(const Numbers& values, int64_t side) {
    std::vector<std::vector<int64_t>> rows(side);
    rows[0].resize(values.size());
    return with_values(matrix_of(side, rows), values);
}

void add_lanes(const rukh_kernel_counters* counters, void* total) {
    *static_cast<int64_t*>(total) += counters->lanes;
}

/// The loads and stores of both passes, when each operand stores one position so many times.
int64_t accesses_with(rocsparse_handle handle, int duplicates) {
    const Matrix matrix = one_position(Numbers(duplicates, 0.5), 16);
    const SparseLayout coo{.format = kCoo};
    SparseAddmmCase forward(handle, matrix, matrix, matrix, {.y = coo});
    SparseAddmmBackwardCase backward(handle, matrix, matrix, matrix, matrix, {.out = coo});
    int64_t total = 0;
    check(rukh_count_kernels(handle, add_lanes, &total));
    EXPECT_EQ(error_of_stages(forward), std::nullopt);
    EXPECT_EQ(error_of(backward), std::nullopt);
    check(rukh_count_kernels(handle, nullptr, nullptr));
    return total;
}

TEST(Duplicates, CostLinearWorkInTheAllSparseAddmm) {
    const Handle handle;
    if (rukh_count_kernels(handle, nullptr, nullptr) != kSuccess) {
        GTEST_SKIP() << "this back end has no counters";
    }
    // With the sorts and searches it is about n log n. A square would grow by 16.
    EXPECT_LE(accesses_with(handle, 80), 6 * accesses_with(handle, 20));
}

// Term by term, infinity times 3 and -1 would give NaN.
TEST(Duplicates, AddUpBeforeTheyMultiply) {
    const Handle handle;
    const Matrix infinite = one_position({INFINITY}, 2);
    const Matrix repeated = one_position({3, -1}, 2);
    for (const auto format : {kCsr, kCsc, kCoo}) {
        SpgemmCase product(handle, infinite, repeated, {}, {.b = {.format = format}});
        prepare_output(product);
        product.compute();
        synchronize(handle);
        EXPECT_EQ(numbers_in(product.c.values), Numbers{INFINITY}) << format;
    }
    SparseAddmmBackwardCase backward(handle, infinite, infinite, infinite, repeated, {});
    run(backward);
    EXPECT_EQ(numbers_in(backward.grad_input.values), Numbers{2});
    EXPECT_EQ(numbers_in(backward.grad_x.values), Numbers{INFINITY});
    EXPECT_EQ(numbers_in(backward.grad_y.values), Numbers{INFINITY});
}

TEST(Duplicates, AddUpWithOneRounding) {
    const Handle handle;
    const Matrix one = one_position({1}, 2);
    SparseAddmmBackwardCase backward(handle, one, one, one, one_position({0x1p24, 1, 1}, 2), {});
    run(backward);
    EXPECT_EQ(numbers_in(backward.grad_x.values), Numbers{0x1p24 + 2});
}

}  // namespace
}  // namespace rukh::client
