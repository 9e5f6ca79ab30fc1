// HYB: its conversions, its product, its check, and the fields that upstream's tests reach into.
#include <cstddef>

#include "common/spmm/spmv_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/convert/seeded_rounds.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

constexpr auto kUserWidth = rocsparse_hyb_partition_user;
constexpr auto kLongestRow = rocsparse_hyb_partition_max;

class Hybrid : public InSeededRounds {
protected:
    Partition any_partition(const Matrix& matrix) {
        const int64_t limit = (2 * matrix.nnz() - 1) / std::max<int64_t>(matrix.rows, 1) + 1;
        int64_t longest = 0;
        for (int64_t row = 0; row < matrix.rows; ++row) {
            longest = std::max(longest, matrix.offsets[row + 1] - matrix.offsets[row]);
        }
        if (longest <= limit && random.one_in(3)) {
            return {kLongestRow};
        }
        return random.one_in(2) ? Partition{} : Partition{kUserWidth, random.between(0, limit)};
    }
};

INSTANTIATE_TEST_SUITE_P(, Hybrid, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Hybrid, ConvertsBothWaysAndPassesItsCheck) {
    expect_no_error(72, [&] {
        const Matrix matrix = any_matrix();
        HybridCase problem(handle, matrix, any_layout(kCsr), HybridCall::csr2hyb,
                           any_partition(matrix));
        const Error converted = error_in_tight_buffer(problem);
        problem.routine = HybridCall::hyb2csr;
        const Error restored = error_in_tight_buffer(problem);
        problem.routine = HybridCall::check;
        return earliest_error({converted, restored, error_in_tight_buffer(problem)});
    });
}

TEST_P(Hybrid, Multiplies) {
    expect_no_error(96, [&] {
        const Matrix matrix = any_matrix();
        const SpmmOptions options{.routine = Routine::spmv,
                                  .op_a = random.pick(kOperations),
                                  .a = any_layout(kCsr),
                                  .b = {type},
                                  .c = {type},
                                  .alpha = random_alpha(random),
                                  .beta = random_beta(random),
                                  .compute_type = {}};
        HybridProduct problem(handle, matrix, options, any_partition(matrix));
        return error_in_tight_buffer(problem);
    });
}

class HybridObject : public testing::Test {
protected:
    rocsparse_status convert(const Partition& partition) {
        problem.hybrid.partition = partition;
        return problem.hybrid.convert();
    }

    const Handle handle;
    /// Its widths may be up to (2 * 7 - 1) / 4 + 1 = 4.
    const Matrix matrix = matrix_of(6, {{0, 1, 2, 4, 5}, {}, {3}, {1}});
    HybridCase problem{handle, matrix, {}, HybridCall::hyb2csr};
};

TEST_F(HybridObject, TakesALargeGraph) {
    HybridCase large(handle, power_law_graph(kManyEntries / 8, 8, 1), {}, HybridCall::hyb2csr);
    EXPECT_EQ(large.hybrid.find_error(), std::nullopt);
    EXPECT_EQ(error_in_tight_buffer(large), std::nullopt);
}

TEST_F(HybridObject, BeginsWithUpstreamsFields) {
    static_assert(offsetof(HybFields, ell_cols) == 24 && offsetof(HybFields, coo_rows) == 48);
    const HybFields fresh = fields_of(make_hyb_mat());
    EXPECT_EQ((Integers{fresh.rows, fresh.cols, fresh.partition, fresh.ell_slots, fresh.ell_width,
                        fresh.coo_entries}),
              Integers(6, 0));
    EXPECT_EQ((std::vector{fresh.ell_cols, fresh.ell_values, fresh.coo_rows, fresh.coo_cols,
                           fresh.coo_values}),
              std::vector<void*>(5));

    const HybFields filled = fields_of(problem.hybrid.hyb);
    EXPECT_EQ((Integers{filled.rows, filled.cols, filled.ell_slots, filled.ell_width,
                        filled.coo_entries}),
              (Integers{4, 6, 8, 2, 3}));
}

TEST_F(HybridObject, RefusesAWidthBeyondItsLimitAndKeepsItsContents) {
    EXPECT_EQ(convert({kUserWidth, 4}), kSuccess);
    EXPECT_TRUE(refused(convert({kUserWidth, 5}), kInvalidValue, "width"));
    EXPECT_TRUE(refused(convert({kUserWidth, -1}), kInvalidValue, "width"));
    EXPECT_TRUE(refused(convert({kLongestRow}), kInvalidValue, "the longest row"));
    problem.hybrid.partition = {kUserWidth, 4};
    EXPECT_EQ(problem.hybrid.find_error(), std::nullopt);
}

TEST_F(HybridObject, TakesItsSizesAndArraysFromTheFields) {
    const HybMat hyb = make_hyb_mat();
    const MatDescr descr = mat_descr_with(kBase0);
    const float one = 1;
    const auto expect_refused = [&](const HybFields& fields, rocsparse_status wanted) {
        overwrite_fields(hyb, fields);
        EXPECT_EQ(call_with(rocsparse_shybmv, handle, kNone, &one, descr, hyb, kWild, &one, kWild),
                  wanted);
        EXPECT_EQ(call_with(rocsparse_shyb2csr, handle, descr, hyb, kWild, kWild, kWild, kWild),
                  wanted);
    };
    const HybFields wild{3, 3, kUserWidth, 3, 1, kWild, kWild, 2, kWild, kWild, kWild};
    for (const auto size : {&HybFields::rows, &HybFields::cols}) {
        HybFields fields = wild;
        fields.*size = -1;
        expect_refused(fields, kInvalidSize);
    }
    for (const auto array : {&HybFields::ell_cols, &HybFields::ell_values, &HybFields::coo_rows,
                             &HybFields::coo_cols, &HybFields::coo_values}) {
        HybFields fields = wild;
        fields.*array = nullptr;
        expect_refused(fields, kInvalidPointer);
    }
    overwrite_fields(hyb, wild);
    EXPECT_TRUE(
        refused(call_with(rocsparse_shybmv, handle, kNone, &one, descr, hyb, nullptr, &one, kWild),
                kInvalidPointer, "x"));
    EXPECT_TRUE(
        refused(call_with(rocsparse_shyb2csr, handle, descr, hyb, kWild, kWild, kWild, nullptr),
                kInvalidPointer, "temp_buffer"));

    // What is freed is what was allocated.
    overwrite_fields(problem.hybrid.hyb, wild);
    EXPECT_EQ(rocsparse_destroy_hyb_mat(problem.hybrid.hyb.release()), kSuccess);
}

TEST_F(HybridObject, ACopyOutlivesItsSource) {
    HybMat copy = make_hyb_mat();
    // The second time, it has the source's sizes.
    for (const Number value : {3.0, 5.0}) {
        problem.source.fill(value);
        problem.preprocess();
        check(rocsparse_copy_hyb_mat(copy.get(), problem.hybrid.hyb.get()));
    }
    EXPECT_NE(fields_of(copy).coo_values, fields_of(problem.hybrid.hyb).coo_values);
    problem.hybrid.hyb = std::move(copy);
    EXPECT_EQ(problem.hybrid.find_error(), std::nullopt);
    EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
}

TEST_F(HybridObject, IsNotCopiedOverAnotherShapeOrType) {
    const auto copy_over = [&](const HybridCase& other) {
        return rocsparse_copy_hyb_mat(other.hybrid.hyb.get(), problem.hybrid.hyb.get());
    };
    constexpr auto kCall = HybridCall::csr2hyb;
    EXPECT_EQ(copy_over({handle, matrix, {}, kCall, {kUserWidth, 2}}), kInvalidPointer);
    EXPECT_EQ(copy_over({handle, matrix, {.type = kF64}, kCall}), kInvalidPointer);
    EXPECT_EQ(copy_over({handle, laplacian_2d(2, 2), {}, kCall}), kInvalidPointer);
    EXPECT_EQ(rocsparse_copy_hyb_mat(nullptr, problem.hybrid.hyb.get()), kInvalidPointer);
    EXPECT_EQ(rocsparse_copy_hyb_mat(problem.hybrid.hyb.get(), nullptr), kInvalidPointer);
}

TEST_F(HybridObject, ItsCheckFindsABadIndexInEitherPart) {
    problem.routine = HybridCall::check;
    problem.allocate_buffer();
    const FlatArray outside(kI32, Integers(8, 6));
    const HybFields right = fields_of(problem.hybrid.hyb);
    for (const auto array : {&HybFields::ell_cols, &HybFields::coo_cols}) {
        HybFields fields = right;
        fields.*array = outside.data();
        overwrite_fields(problem.hybrid.hyb, fields);
        problem.compute();
        EXPECT_EQ(problem.finding, rocsparse_data_status_invalid_index);
    }
}

}  // namespace
}  // namespace rukh::client
