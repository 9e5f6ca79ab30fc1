// The CPU's kernels for the blocks of BSR, at each size that their tiles cut in another way.
#include "common/sddmm/sddmm_case.hpp"
#include "common/spmm/typed_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/watched_allocator.hpp"

namespace rukh::client {
namespace {

const std::vector<int64_t> kBlockSides{2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 17, 32, 35};

/// Half the rounds take rows of blocks in parts, in many tasks.
std::string tuning_of_round(int round) {
    return round % 2 == 0 ? "block_run_bytes=300,team_work=0,task_work=500" : "";
}

SparseLayout bsr_layout(rocsparse_datatype type, int64_t side, Random& random) {
    SparseLayout layout = random_single_layout(kBsr, random);
    layout.type = type;
    layout.block_dim = side;
    return layout;
}

/// Some rows of blocks are empty.
Matrix of_few_blocks(const SparseLayout& layout, Random& random) {
    const int64_t rows = random.between(1, 1 + 40 / layout.block_dim);
    const int64_t cols = random.between(1, 6);
    return random_matrix(rows * layout.block_dim,
                         cols * layout.col_block_dim.value_or(layout.block_dim),
                         random.between(1, rows * cols), random.between(1, 1000));
}

class BlockKernels : public OnTheCpu {};
INSTANTIATE_TEST_SUITE_P(, BlockKernels, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(BlockKernels, SpmvAndSpmmMatchTheReferenceWithoutAPlan) {
    const WatchedAllocator allocator(handle);
    int round = 0;
    for (const int64_t side : kBlockSides) {
        for (int turn = 0; turn < 24; ++turn, ++round) {
            Random random(first_seed() + round);
            const ScopedTuning tuning(tuning_of_round(round / 4));
            const auto type = kTypedTypes[turn % 4];
            SpmmOptions options = spmv_options(types_of(type), kBsr);
            options.a = bsr_layout(type, side, random);
            options.alpha = random.pick<Number>({1, -2, {-2, 1}});
            options.beta = random.pick<Number>({0, 0.5});
            if (turn >= 12) {
                options.routine = Routine::spmm;
                options.n = random.between(2, random.pick<int64_t>({9, 40, 90}));
                options.op_b = random.pick(kOperations);
                options.a.batches = random.one_in(5) ? 2 : 1;
                randomise(options.b, options.a.batches, random);
                randomise(options.c, options.a.batches, random);
                options.c.batches = options.a.batches;
            }
            SpmmCase product(handle, of_few_blocks(options.a, random), options);
            product.preprocess();
            EXPECT_EQ(allocator.live, 0);
            expect_right_at_any_thread_count(product, turn < 12 ? "spmv.blocks" : "spmm.blocks");
        }
    }
}

TEST_P(BlockKernels, ProductsTakeBlocksOfAnyShape) {
    for (int round = 0; round < 160; ++round) {
        Random random(first_seed() + round);
        const ScopedTuning tuning(tuning_of_round(round / 2));
        const auto type = random.pick(kTypedTypes);
        SpmmOptions options = spmv_options(types_of(type), kBsr);
        options.a.block_dim = random.between(1, 20);
        options.a.col_block_dim = random.between(options.a.block_dim == 1 ? 2 : 1, 20);
        options.a.block_direction =
            random.one_in(2) ? rocsparse_direction_row : rocsparse_direction_column;
        if (round % 2 == 1) {
            options.routine = Routine::spmm;
            options.n = random.between(2, 40);
            options.b.order = options.c.order = kByColumns;
        }
        TypedProduct product(handle, of_few_blocks(options.a, random), options);
        EXPECT_EQ(kernels_of(handle, [&] { product.compute(); }),
                  KernelNames{round % 2 == 0 ? "spmv.blocks" : "spmm.blocks"});
        ASSERT_EQ(product.find_error(), std::nullopt) << round << product.generic;
    }
}

TEST_P(BlockKernels, SpmmTakesBlocksThatAreHigherThanItsTileAndStreamsRows) {
    const ScopedTuning tuning(kTinyCaches + ",block_run_bytes=300");
    for (const auto order : {kByRows, kByColumns}) {
        for (const auto& [side, n] : {std::pair{70, 272}, {520, 16}}) {
            SpmmOptions options = spmm_options(types_of(kF32), kBsr, n);
            options.a.block_dim = side;
            options.c.order = order;
            options.alpha = 2;
            const int64_t blocks = side < 100 ? 2 : 1;
            SpmmCase spmm(handle, random_matrix(blocks * side, blocks * side, 30, 1), options);
            const KernelNames ran = kernels_of(handle, [&] { spmm.compute(); });
            EXPECT_EQ(ran,
                      (KernelNames{"spmm.blocks", order == kByRows ? "epilogue.streamed_rows"
                                                                   : "epilogue.streamed_columns"}));
            EXPECT_EQ(spmm.find_error(), std::nullopt) << spmm;
        }
    }
}

TEST_P(BlockKernels, ANanStaysInItsOwnRows) {
    for (const int64_t side : kBlockSides) {
        Random random(first_seed() + side);
        SpmmOptions options = spmv_options(types_of(random.pick(kTypedTypes)), kBsr);
        options.a = bsr_layout(options.a.type, side, random);
        SpmmCase spmv(handle, random_matrix(6 * side, 6 * side, 10, side), options);
        expect_only_own_rows_spoiled(spmv, random);
    }
}

TEST_P(BlockKernels, SddmmMatchesTheReference) {
    int round = 0;
    for (const int64_t side : kBlockSides) {
        for (int turn = 0; turn < 10; ++turn, ++round) {
            Random random(first_seed() + round);
            const ScopedTuning tuning(tuning_of_round(round));
            const auto type = random.one_in(2) ? kF32 : kF64;
            SddmmOptions options;
            options.k = random.between(8, random.pick<int64_t>({20, 70, 270}));
            options.a.type = options.b.type = type;
            options.c = bsr_layout(type, side, random);
            options.op_a = random.pick(kOperations);
            options.op_b = random.pick(kOperations);
            randomise(options.a, 1, random);
            randomise(options.b, 1, random);
            options.alpha = random.pick<Number>({1, -2});
            options.beta = random.pick<Number>({0, 0.5});
            SddmmCase sddmm(handle, of_few_blocks(options.c, random), options);
            sddmm.allocate_buffer();
            const KernelNames ran = kernels_of(handle, [&] { sddmm.compute(); });
            EXPECT_EQ(ran.contains("sddmm.blocks"), side <= 32) << round;
            ASSERT_EQ(sddmm.find_error(), std::nullopt) << round;
        }
    }
}

}  // namespace
}  // namespace rukh::client
