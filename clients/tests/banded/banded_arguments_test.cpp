// What the banded solves refuse, and their hipSPARSE forms.
#include "common/banded/banded_case.hpp"
#include "tests/compat/hipsparse_support.hpp"

namespace rukh::client {
namespace {

class BandedArguments : public testing::TestWithParam<BandedCall> {
protected:
    BandedCase make(int64_t m, int64_t systems) const {
        return {handle, {.call = GetParam(), .m = m, .systems = systems}};
    }

    /// The size query and the solve both refuse it.
    void expect_refused(const BandedCase& problem, rocsparse_status status,
                        const std::string& words) const {
        size_t size = 0;
        EXPECT_TRUE(refused(problem.call(rukh_stage_buffer_size, &size, nullptr), status, words));
        EXPECT_TRUE(
            refused(problem.call(rukh_stage_compute, nullptr, buffer.data()), status, words));
        EXPECT_TRUE(problem.x.download().bytes == problem.x.host.bytes);
    }

    const Handle handle;
    const Buffer buffer{4};
};

INSTANTIATE_TEST_SUITE_P(, BandedArguments,
                         testing::Values(BandedCall::gtsv, BandedCall::no_pivot,
                                         BandedCall::strided_batch, BandedCall::interleaved_batch,
                                         BandedCall::gpsv));

TEST_P(BandedArguments, TooFewRowsAreRefusedEvenWithoutSystems) {
    const int64_t least = GetParam() == BandedCall::gpsv ? 3 : 2;
    for (const int64_t systems : {0, 2}) {
        expect_refused(make(0, systems), kInvalidSize, "m ");
        expect_refused(make(least - 1, systems), kInvalidSize, "m ");
    }
}

TEST_P(BandedArguments, SystemsMustNotOverlap) {
    BandedCase problem = make(5, 3);
    --problem.x.ld;
    expect_refused(problem, kInvalidSize, problem.options.shares_matrix() ? "ldb" : "batch_stride");
}

TEST_P(BandedArguments, EveryArrayIsRequired) {
    for (size_t i = 0; i < make(5, 3).diagonals.size(); ++i) {
        BandedCase problem = make(5, 3);
        problem.diagonals[i].device = {};
        expect_refused(problem, kInvalidPointer, "is null");
    }
}

TEST_P(BandedArguments, WithoutSystemsNothingIsRequired) {
    BandedCase problem = make(5, 0);
    for (DenseOperand& diagonal : problem.diagonals) {
        diagonal.device = {};
    }
    EXPECT_EQ(problem.buffer_size(), 0U);
    EXPECT_EQ(problem.call(rukh_stage_compute, nullptr, nullptr), kSuccess);
}

TEST_P(BandedArguments, OnlyShortSystemsWithoutPivotingNeedNoBuffer) {
    EXPECT_TRUE(refused(make(513, 1).call(rukh_stage_compute, nullptr, nullptr), kInvalidPointer,
                        "temp_buffer"));
    const BandedCase problem = make(512, 1);
    const rocsparse_status status = problem.call(rukh_stage_compute, nullptr, nullptr);
    if (problem.options.pivots()) {
        EXPECT_TRUE(refused(status, kInvalidPointer, "temp_buffer"));
    } else {
        EXPECT_EQ(status, kSuccess);
        EXPECT_EQ(problem.find_error(), std::nullopt);
    }
}

/// Takes a case through the size query and the solve of hipSPARSE.
void solve_with_hipsparse(BandedCase& problem) {
    const BandedOptions& options = problem.options;
    const auto run = [&](auto query, auto solve, auto... arguments) {
        const hipsparseHandle_t handle = problem.handle;
        size_t size = 0;
        check(query(options.type, handle, arguments..., &size));
        problem.buffer = Buffer(size);
        check(solve(options.type, handle, arguments..., problem.buffer));
    };
    const auto at = [&](int diagonal) {
        return problem.diagonals[diagonal].first_element();
    };
    const int64_t m = options.m;
    const int64_t n = options.systems;
    std::byte* x = problem.x.first_element();
    const int64_t ld = problem.x.ld;
    switch (options.call) {
    case BandedCall::gtsv:
        return run(HIP_TYPED(gtsv2_bufferSizeExt), HIP_TYPED(gtsv2), m, n, at(0), at(1), at(2), x,
                   ld);
    case BandedCall::no_pivot:
        return run(HIP_TYPED(gtsv2_nopivot_bufferSizeExt), HIP_TYPED(gtsv2_nopivot), m, n, at(0),
                   at(1), at(2), x, ld);
    case BandedCall::strided_batch:
        return run(HIP_TYPED(gtsv2StridedBatch_bufferSizeExt), HIP_TYPED(gtsv2StridedBatch), m,
                   at(0), at(1), at(2), x, n, ld);
    case BandedCall::interleaved_batch:
        return run(HIP_TYPED(gtsvInterleavedBatch_bufferSizeExt), HIP_TYPED(gtsvInterleavedBatch),
                   options.alg, m, at(0), at(1), at(2), x, n);
    default:
        return run(HIP_TYPED(gpsvInterleavedBatch_bufferSizeExt), HIP_TYPED(gpsvInterleavedBatch),
                   options.alg, m, at(0), at(1), at(2), at(3), at(4), x, n);
    }
}

TEST_P(BandedArguments, HipsparseSolvesTheSameSystems) {
    for (const auto type : kTypedTypes) {
        BandedOptions options{.call = GetParam(), .type = type, .m = 9, .systems = 5};
        options.kind = options.pivots() ? BandKind::exchanged : BandKind::dominant;
        options.padding = options.is_interleaved() ? 0 : 2;
        BandedCase problem(handle, options);
        solve_with_hipsparse(problem);
        EXPECT_EQ(problem.find_error(), std::nullopt);
    }
}

TEST(BandedAlgorithms, AnUnknownOneIsRefused) {
    const Handle handle;
    for (const auto& [call, alg] :
         {std::pair{BandedCall::interleaved_batch, 4}, {BandedCall::gpsv, 2}}) {
        BandedCase problem(handle, {.call = call, .alg = alg});
        size_t size = 0;
        EXPECT_TRUE(
            refused(problem.call(rukh_stage_buffer_size, &size, nullptr), kInvalidValue, "alg"));
        EXPECT_THROW(solve_with_hipsparse(problem), std::runtime_error);
    }
}

}  // namespace
}  // namespace rukh::client
