// The conversions and the transposition of general BSR, and the padding of BSR's diagonal.
#include "common/convert/block_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/convert/seeded_rounds.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

class GeneralBlocks : public InSeededRounds {
protected:
    /// Now and then a side is longer than a warp.
    SparseLayout any_blocks() {
        SparseLayout layout = any_layout(kBsr);
        layout.col_block_dim = random.pick<int64_t>({1, 2, 3, 4, 7});
        if (random.one_in(10)) {
            (random.one_in(2) ? layout.block_dim : *layout.col_block_dim) = 35;
        }
        return layout;
    }

    Error error_of_conversion(const SparseLayout& from, const SparseLayout& to) {
        BlockConversionCase problem(handle, any_matrix(), from, to);
        return error_in_tight_buffer(problem, true);
    }
};

INSTANTIATE_TEST_SUITE_P(, GeneralBlocks, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(GeneralBlocks, FromCsr) {
    expect_no_error(48, [&] {
        const SparseLayout from = any_layout(kCsr);
        return error_of_conversion(from, any_blocks());
    });
}

TEST_P(GeneralBlocks, ToCsr) {
    expect_no_error(48, [&] {
        const SparseLayout from = any_blocks();
        return error_of_conversion(from, any_layout(kCsr));
    });
}

TEST_P(GeneralBlocks, ToAnotherShape) {
    expect_no_error(48, [&] {
        const SparseLayout from = any_blocks();
        SparseLayout to = any_blocks();
        to.block_direction = from.block_direction;
        return error_of_conversion(from, to);
    });
}

TEST_P(GeneralBlocks, ToColumns) {
    expect_no_error(48, [&] {
        const SparseLayout layout = any_blocks();
        const auto action = random.one_in(4) ? rocsparse_action_symbolic : rocsparse_action_numeric;
        BlockTransposeCase problem(handle, any_matrix(), layout, action);
        return error_in_tight_buffer(problem);
    });
}

TEST_P(GeneralBlocks, OnlyTheDiagonalBeyondTheMatrixIsPadded) {
    expect_no_error(48, [&] {
        SparseLayout layout = any_layout(kBsr);
        layout.shuffled = random.one_in(2);
        const int64_t side = random_extent(random);
        const Matrix matrix =
            side == 0 || random.one_in(2) ? any_matrix(side, side) : tridiagonal(side, side, -1, 1);
        BlockPadCase problem(handle, matrix, layout, {0.3, -2});
        return error_in_tight_buffer(problem);
    });
}

TEST(GeneralBlocksArguments, SizesAndBuffers) {
    const Handle handle;
    const MatDescr descr = mat_descr_with(kBase0);
    constexpr auto kDirection = rocsparse_direction_row;
    const auto pad = [&](int m, int mb, int block_dim) {
        return call_with(rocsparse_sbsrpad_value, handle, m, mb, 1, block_dim, 1, descr, kWild,
                         kWild, kWild);
    };
    EXPECT_TRUE(refused(pad(5, 2, 2), kInvalidSize, "mb"));
    EXPECT_TRUE(refused(pad(5, 4, 2), kInvalidSize, "mb"));
    EXPECT_TRUE(refused(pad(5, 3, 0), kInvalidSize, "block_dim"));

    const auto count = [&](int height, int width, void* buffer) {
        return call_with(rocsparse_gebsr2gebsr_nnz, handle, kDirection, 2, 2, 1, descr, kWild,
                         kWild, 2, 3, descr, kWild, height, width, kWild, buffer);
    };
    EXPECT_TRUE(refused(count(33, 1, nullptr), kInvalidPointer, "temp_buffer"));
    EXPECT_TRUE(refused(count(0, 1, kWild), kInvalidSize, "row_block_dim_C"));
    EXPECT_TRUE(refused(count(1, 0, kWild), kInvalidSize, "col_block_dim_C"));
    EXPECT_TRUE(
        refused(call_with(rocsparse_sgebsr2gebsc, handle, 2, 2, 1, kWild, kWild, kWild, 2, 3, kWild,
                          kWild, kWild, rocsparse_action_numeric, kBase0, nullptr),
                kInvalidPointer, "temp_buffer"));
}

}  // namespace
}  // namespace rukh::client
