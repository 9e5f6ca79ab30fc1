// Which kernel each kind of small problem takes. SDDMM's and SpMM's own are tested with those.
#include "common/attention/attention_case.hpp"
#include "common/graph/graph_case.hpp"
#include "common/sddmm/sddmm_case.hpp"
#include "matrices/generators.hpp"
#include "tests/solve/solve_support.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

class NamedKernels : public OnEachVariant {
protected:
    /// Runs all stages, checks the result, and gives the compute's kernels of one operation.
    KernelNames ran(StagedCase&& problem, std::string_view operation) {
        problem.allocate_buffer();
        problem.preprocess();
        KernelNames names = kernels_of(handle, [&] { problem.compute(); });
        EXPECT_EQ(problem.find_error(), std::nullopt);
        std::erase_if(names, [&](const std::string& name) { return !name.starts_with(operation); });
        return names;
    }

    const Matrix matrix = with_dominant_diagonal(random_matrix(60, 60, 200, 1));
};

class CpuKernels : public NamedKernels {
protected:
    void SetUp() override {
        if (handle.backend() != rukh_backend_cpu) {
            GTEST_SKIP() << "only the CPU has these kernels";
        }
        check(rukh_set_threads(handle, 2));
    }
};

class GpuKernels : public NamedKernels {
protected:
    void SetUp() override {
        if (handle.backend() == rukh_backend_cpu) {
            GTEST_SKIP() << "only a GPU has these kernels";
        }
    }
};

INSTANTIATE_TEST_SUITE_P(, CpuKernels, testing::ValuesIn(variants()), OnEachVariant::name);
INSTANTIATE_TEST_SUITE_P(, GpuKernels, testing::ValuesIn(variants()), OnEachVariant::name);

using AnyKernels = NamedKernels;
INSTANTIATE_TEST_SUITE_P(, AnyKernels, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(AnyKernels, SolvesAndFactorisationsOfBsrGoByBlocks) {
    const SparseLayout narrow{.format = kBsr, .block_dim = 3};
    SparseLayout wide = narrow;
    wide.offset_type = wide.index_type = kI64;
    for (const SolveCall call : {SolveCall::spsv, SolveCall::spsm, SolveCall::bsrsv,
                                 SolveCall::bsrsm, SolveCall::sptrsv, SolveCall::sptrsm}) {
        EXPECT_EQ(ran(SolveCase(handle, matrix, {.call = call, .a = narrow}), "solve"),
                  KernelNames{"solve.blocks"});
    }
    EXPECT_EQ(ran(FactorCase(handle, matrix, Factorisation::ilu, narrow), "factorise"),
              KernelNames{"factorise.blocks"});
    EXPECT_EQ(
        ran(FactorCase(handle, matrix, Factorisation::ic, wide, FactorCall::generic), "factorise"),
        KernelNames{"factorise.blocks"});
}

TEST_P(CpuKernels, ASolveSharesItsLevelSetsOnlyIfThatPays) {
    const auto kernels_for = [&](rocsparse_operation op) {
        return ran(SolveCase(handle, matrix, {.op_a = op}), "solve");
    };
    EXPECT_EQ(kernels_for(kNone), KernelNames{"solve.by_rows"});
    EXPECT_EQ(kernels_for(kTranspose), KernelNames{"solve.by_columns"});
    const ScopedTuning tuning(kSharedLevelSets);
    EXPECT_EQ(kernels_for(kNone), KernelNames{"solve.level_sets"});
    EXPECT_EQ(kernels_for(kTranspose), KernelNames{"solve.level_sets"});
}

TEST_P(CpuKernels, ASolveTakesItsColumnsInStrips) {
    SolveOptions options{.call = SolveCall::spsm, .n = 8};
    options.b.order = options.c.order = kByColumns;
    EXPECT_EQ(ran(SolveCase(handle, matrix, options), "solve"), KernelNames{"solve.column_strips"});
    options.n = 9;
    EXPECT_EQ(ran(SolveCase(handle, matrix, options), "solve"),
              (KernelNames{"solve.column_strips", "solve.by_rows"}));
}

TEST_P(CpuKernels, AnAlphaOfZeroOnlyScales) {
    EXPECT_EQ(ran(SolveCase(handle, matrix, {.alpha = 0}), "solve"), KernelNames{"solve.scale"});
    SddmmOptions options;
    options.alpha = 0;
    EXPECT_EQ(ran(SddmmCase(handle, matrix, options), "sddmm"), KernelNames{"sddmm.scale"});
}

TEST_P(CpuKernels, AFactorisationSharesItsLevelSetsOnlyIfThatPays) {
    const auto kernels = [&] {
        return ran(FactorCase(handle, matrix, Factorisation::ilu, {}), "factorise");
    };
    EXPECT_EQ(kernels(), KernelNames{"factorise.by_rows"});
    const ScopedTuning tuning(kSharedLevelSets);
    EXPECT_EQ(kernels(), KernelNames{"factorise.level_sets"});
}

TEST_P(CpuKernels, TheCommonestMessagesHaveLoopsOfTheirOwn) {
    const auto expect = [&](StagedCase&& problem, const std::string& loop) {
        const std::string wanted = GetParam().name == "baseline" ? "general" : loop;
        EXPECT_EQ(ran(std::move(problem), "segmented_reduce"),
                  KernelNames{"segmented_reduce." + wanted});
    };
    GraphOptions options{.call = GraphCall::gspmm, .reduce = rukh_reduce_max};
    options.lhs_features = {2, 16};
    options.rhs_features = {2, 1};
    expect(GraphCase(handle, matrix, options), "general");
    options.op = rukh_op_copy_lhs;
    expect(GraphCase(handle, matrix, options), "node_features");
    options.op = rukh_op_mul;
    options.reduce = rukh_reduce_sum;
    expect(GraphCase(handle, matrix, options), "weighted_heads");

    AttentionOptions gat{.backward = true, .heads = 4, .dv = 16, .score = rukh_score_additive};
    gat.null.set(kWeight).set(kGradWeight).set(kGradV);
    expect(AttentionCase(handle, matrix, gat), "leaky_relu");
}

TEST_P(GpuKernels, SolvesAndFactorisationsWaitOnFlags) {
    EXPECT_EQ(ran(SolveCase(handle, matrix, {}), ""), KernelNames{"solve.sync_free"});
    EXPECT_EQ(ran(FactorCase(handle, matrix, Factorisation::ic, {}), ""),
              KernelNames{"factorise.sync_free"});
}

TEST_P(GpuKernels, AnIndexIsSortedOrItsPlanChecked) {
    const SpmmOptions transposed = spmm_options(types_of(kF32), kCsr, 8, kTranspose);
    SpmmCase spmm(handle, matrix, transposed);
    spmm.allocate_buffer();
    EXPECT_EQ(kernels_of(handle, [&] { spmm.compute(); }),
              (KernelNames{"row_index.radix_sort", "spmm.merge_path"}));
    EXPECT_EQ(ran(SpmmCase(handle, matrix, transposed), ""),
              (KernelNames{"spmm.merge_path", "spmm.scatter_if_stale"}));
}

}  // namespace
}  // namespace rukh::client
