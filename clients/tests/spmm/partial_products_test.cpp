// The products that take part of a matrix: bsrxmv some of its rows, and gemvi some of its columns.
#include "common/spmm/spmv_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/convert/seeded_rounds.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

using PartialProducts = InSeededRounds;
INSTANTIATE_TEST_SUITE_P(, PartialProducts, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(PartialProducts, BsrxmvLeavesOtherRowsAlone) {
    expect_no_error(72, [&] {
        const SpmmOptions options{.routine = Routine::spmv,
                                  .a = any_layout(kBsr),
                                  .b = {type},
                                  .c = {type},
                                  .alpha = random_alpha(random),
                                  .beta = random_beta(random),
                                  .compute_type = {}};
        const MaskOptions mask{random.between(0, 3), random.one_in(2)};
        MaskedProduct problem(handle, any_matrix(), options, mask);
        return error_in_tight_buffer(problem);
    });
}

TEST_P(PartialProducts, BsrxmvTakesHubs) {
    expect_no_error(6, [&] {
        SpmmOptions options{.routine = Routine::spmv,
                            .a = any_layout(kBsr),
                            .b = {type},
                            .c = {type},
                            .compute_type = {}};
        options.a.block_dim = random.between(1, 3);
        MaskedProduct problem(handle, random_matrix(5, 3000, 4000, 1), options, {1, true});
        return error_in_tight_buffer(problem);
    });
}

TEST_P(PartialProducts, Gemvi) {
    expect_no_error(96, [&] {
        GemviOptions options{type,
                             random.pick(kOperations),
                             random_extent(random),
                             random_extent(random),
                             0,
                             random_alpha(random),
                             random_beta(random),
                             any_base(),
                             random.between(0, 2)};
        options.nnz = random.between(0, options.op == kNone ? options.n : options.m);
        GemviCase problem(handle, options);
        return error_in_tight_buffer(problem);
    });
}

TEST(PartialProductsArguments, AreCheckedBeforeAnyArrayIsRead) {
    const Handle handle;
    const auto gemvi = [&](rocsparse_operation op, int lda, int nnz) {
        return call_with(rocsparse_sgemvi, handle, op, 3, 5, kWild, kWild, lda, nnz, kWild, kWild,
                         kWild, kWild, kBase0, nullptr);
    };
    EXPECT_TRUE(refused(gemvi(kNone, 3, 6), kInvalidSize, "nnz"));
    EXPECT_TRUE(refused(gemvi(kTranspose, 5, 4), kInvalidSize, "nnz"));
    EXPECT_TRUE(refused(gemvi(kNone, 2, 5), kInvalidSize, "lda"));

    const auto bsrxmv = [&](rocsparse_operation op, void* mask, int block_dim) {
        return call_with(rocsparse_sbsrxmv, handle, rocsparse_direction_row, op, 1, 2, 2, 2, kWild,
                         mat_descr_with(kBase0), kWild, mask, kWild, kWild, kWild, block_dim, kWild,
                         kWild, kWild);
    };
    EXPECT_TRUE(refused(bsrxmv(kTranspose, kWild, 2), kNotImplemented, "trans"));
    EXPECT_TRUE(refused(bsrxmv(kNone, nullptr, 2), kInvalidPointer, "bsr_mask_ptr"));
    EXPECT_TRUE(refused(bsrxmv(kNone, kWild, 0), kInvalidSize, "block_dim"));
}

}  // namespace
}  // namespace rukh::client
