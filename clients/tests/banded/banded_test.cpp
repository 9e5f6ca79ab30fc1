// Tridiagonal and pentadiagonal systems against the reference, on every kernel.
#include "common/banded/banded_case.hpp"
#include "tests/convert/conversion_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

const std::vector kBandedCalls{BandedCall::gtsv, BandedCall::no_pivot, BandedCall::strided_batch,
                               BandedCall::interleaved_batch, BandedCall::gpsv};

BandedOptions random_system(BandedCall call, int64_t m, int64_t systems, Random& random) {
    BandedOptions options{
        .call = call,
        .type = random.pick(kTypedTypes),
        .m = std::max<int64_t>(m, call == BandedCall::gpsv ? 3 : 2),
        .systems = systems,
        .alg = static_cast<int>(random.between(0, call == BandedCall::gpsv ? 1 : 3)),
        .padding = random.pick<int64_t>({0, 0, 1, 5}),
        .seed = static_cast<uint64_t>(random.between(0, 1 << 30))};
    using enum BandKind;
    options.kind = options.pivots()
                       ? random.pick<BandKind>({definite, exchanged, exchanged, uniform})
                       : random.pick<BandKind>({dominant, dominant, definite});
    return options;
}

using Banded = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, Banded, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Banded, MatchesTheReferenceOnRandomProblems) {
    for (int round = 0; round < share_of(250); ++round) {
        Random random(first_seed() + round);
        randomise(handle, random);
        const int64_t m = random.between(2, random.pick<int64_t>({5, 20, 150}));
        const int64_t systems = random.between(0, random.pick<int64_t>({3, 9, 40}));
        BandedCase problem(handle, random_system(kBandedCalls[round % 5], m, systems, random));
        ASSERT_EQ(error_in_tight_buffer(problem), std::nullopt) << "round " << round;
    }
}

// A warp of 32 or 64 lanes reduces twice as many rows to two. The larger sizes have three levels.
TEST_P(Banded, TakesSizesBesideThoseOfALevel) {
    int round = 0;
    for (const int64_t whole : {4, 32, 64, 128, 512, 2048, 8192}) {
        for (const int64_t m : {whole - 1, whole, whole + 1}) {
            for (const BandedCall call : kBandedCalls) {
                Random random(first_seed() + round);
                if (takes(round++)) {
                    BandedCase problem(handle, random_system(call, m, m > 600 ? 1 : 3, random));
                    ASSERT_EQ(error_in_tight_buffer(problem), std::nullopt) << m << ", " << round;
                }
            }
        }
    }
}

TEST_P(Banded, ChoosesItsKernelByTheSystems) {
    struct Choice {
        BandedCall call;
        int64_t m;
        int64_t systems;
        const char* on_cpu;
        const char* on_gpu;
    };
    using enum BandedCall;
    const Choice choices[] = {{gtsv, 30001, 1, "singly", "cyclic_reduction"},
                              {gtsv, 70, 3, "singly", "cyclic_reduction"},
                              {gtsv, 70, 4, "lanes", "cyclic_reduction"},
                              {strided_batch, 5, 3001, "lanes", "cyclic_reduction"},
                              {interleaved_batch, 33, 32, "lanes", "cyclic_reduction"},
                              {interleaved_batch, 1100, 11, "lanes", "cyclic_reduction"},
                              {interleaved_batch, 33, 33, "lanes", "thread_per_system"},
                              {interleaved_batch, 5, 3001, "lanes", "thread_per_system"},
                              {gpsv, 3001, 1, "singly", "thread_per_system"},
                              {gpsv, 5, 3001, "lanes", "thread_per_system"}};
    int round = 0;
    for (const auto& [call, m, systems, on_cpu, on_gpu] : choices) {
        Random random(first_seed() + round);
        if (takes(round++)) {
            BandedCase problem(handle, random_system(call, m, systems, random));
            problem.allocate_buffer();
            const KernelNames names = kernels_of(handle, [&] { problem.compute(); });
            const char* wanted = handle.backend() == rukh_backend_cpu ? on_cpu : on_gpu;
            EXPECT_TRUE(names.contains(std::string("banded.") + wanted)) << "round " << round;
            EXPECT_EQ(problem.find_error(), std::nullopt) << "round " << round;
        }
    }
}

// This also shows that the exchanged matrices do need their pivots.
TEST(BandedSystems, WithoutPivotingAZeroOnTheDiagonalSpoilsTheSolution) {
    const Handle handle;
    for (const BandedCall call : {BandedCall::no_pivot, BandedCall::interleaved_batch}) {
        BandedCase problem(
            handle,
            {.call = call, .m = 2, .systems = 5, .alg = rocsparse_gtsv_interleaved_alg_thomas});
        problem.diagonals[1].fill(0, 0);
        EXPECT_NE(error_in_tight_buffer(problem), std::nullopt);
        problem.options.call = call == BandedCall::no_pivot ? BandedCall::gtsv : call;
        problem.options.alg = rocsparse_gtsv_interleaved_alg_lu;
        problem.restore();
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
    }
}

TEST(BandedSystems, ASingularOneLeavesItsNeighboursAlone) {
    const Handle handle;
    for (const BandedCall call :
         {BandedCall::strided_batch, BandedCall::interleaved_batch, BandedCall::gpsv}) {
        BandedCase problem(handle, {.call = call, .m = 7, .systems = 6});
        ASSERT_EQ(error_in_tight_buffer(problem), std::nullopt);
        const Values regular = problem.x.download();
        for (DenseOperand& diagonal : problem.diagonals) {
            diagonal.host.set(diagonal.position(0, 3, 2), 0);
            diagonal.upload();
        }
        problem.restore();
        problem.compute();
        synchronize(handle);
        const Values solved = problem.x.download();
        EXPECT_FALSE(std::isfinite(solved.get(problem.x.position(0, 3, 2)).real()));
        for (const int64_t system : {0, 1, 3, 4, 5}) {
            for (int64_t row = 0; row < 7; ++row) {
                const int64_t position = problem.x.position(0, row, system);
                EXPECT_EQ(solved.get(position), regular.get(position)) << system << ", " << row;
            }
        }
    }
}

TEST(BandedSystems, HaveTheSameBitsAtAnyThreadCount) {
    const Handle handle;
    if (handle.backend() != rukh_backend_cpu) {
        GTEST_SKIP() << "only the CPU has threads";
    }
    for (const auto& [m, systems] : {std::pair{9000, 3}, {300, 101}}) {
        BandedCase problem(handle, {.call = BandedCall::strided_batch, .m = m, .systems = systems});
        ASSERT_EQ(error_in_tight_buffer(problem), std::nullopt);
        const Bytes first = problem.x.download().bytes;
        for (const int threads : {1, 2, 5}) {
            check(rukh_set_threads(handle, threads));
            problem.restore();
            problem.compute();
            EXPECT_TRUE(problem.x.download().bytes == first) << threads;
        }
    }
}

TEST(BandedSystems, CanBeCaptured) {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "there are no streams";
    }
    const Stream stream = make_stream();
    const Handle handle;
    check(rocsparse_set_stream(handle, stream.get()));
    for (const BandedCall call : kBandedCalls) {
        BandedCase problem(handle, {.call = call, .m = 200, .systems = 5});
        EXPECT_EQ(error_in_graph(problem), std::nullopt);
    }
}

}  // namespace
}  // namespace rukh::client
