// The order of calls, and the errors, that the descriptors of all solvers have in common.
#include "matrices/generators.hpp"
#include "tests/solve/solver_descr_support.hpp"

namespace rukh::client {
namespace {

TEST(GenericSolves, EitherSpellingCreatesADescriptorAndNullMayBeDestroyed) {
    const Handle handle;
    rocsparse_sptrsv_descr descr = nullptr;
    check(rocsparse_create_sptrsv_descr(&descr));
    EXPECT_NE(descr, nullptr);
    check(rocsparse_destroy_sptrsv_descr(descr));
    EXPECT_EQ(rocsparse_create_sptrsv_descr(nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_create_sptrsm_descr(nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_sptrsv_descr_create(nullptr, &descr, nullptr), kInvalidHandle);
    EXPECT_EQ(rocsparse_spilu0_descr_create(handle, nullptr, nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_destroy_sptrsv_descr(nullptr), kSuccess);
    EXPECT_EQ(rocsparse_destroy_sptrsm_descr(nullptr), kSuccess);
    EXPECT_EQ(rocsparse_spildlt0_descr_destroy(handle, nullptr, nullptr), kSuccess);
}

/// What all five solvers have in common. The first inputs of each are its algorithm, its policy and
/// its type.
class SolverProtocol : public testing::TestWithParam<int> {
protected:
    static constexpr int kSolves = 2;

    using Visit = std::function<void(StagedCase&, SolverDescr&, const SolverOperands&)>;

    /// The numbers that follow the solves' are the factorisations'.
    void on_case(const Matrix& matrix, const Visit& visit) const {
        const Matrix system = with_dominant_diagonal(matrix);
        if (GetParam() < kSolves) {
            SolveCase solve(handle, system,
                            {GetParam() == 0 ? SolveCall::sptrsv : SolveCall::sptrsm});
            visit(solve, *solve.solver, solve.solver_operands());
        } else {
            FactorCase factor(handle, system, kGenericKinds[GetParam() - kSolves], {}, kGeneric);
            visit(factor, *factor.solver, factor.solver_operands());
        }
    }

    const Handle handle;
    const Matrix small = laplacian_2d(3, 2);
    const rocsparse_status for_other_size = GetParam() < kSolves ? kInvalidSize : kInvalidValue;
};

INSTANTIATE_TEST_SUITE_P(, SolverProtocol, testing::Range(0, 5));

TEST_P(SolverProtocol, TheAnalysisRunsOnceAndFixesItsInputs) {
    on_case(small, [&](StagedCase& problem, SolverDescr& solver, const SolverOperands& operands) {
        EXPECT_EQ(problem.buffer_size(), 4U);
        EXPECT_TRUE(refused(solver.run(kCompute, operands), kInvalidValue, "analys"));
        check(solver.run(kAnalysis, operands));
        EXPECT_TRUE(refused(solver.run(kAnalysis, operands), kInvalidValue, "analys"));
        const int fixed = GetParam() < kSolves ? 4 : 3;
        for (int i = 0; i < fixed; ++i) {
            EXPECT_TRUE(refused(solver.set(solver.inputs[i]), kInvalidValue, "analys")) << i;
        }
        check(solver.run(kCompute, operands));
        EXPECT_EQ(problem.find_error(), std::nullopt);
    });
}

TEST_P(SolverProtocol, NoEnumeratorHasADefaultOrMayBeUnknown) {
    on_case(
        small, [&](StagedCase& /*problem*/, SolverDescr& whole, const SolverOperands& operands) {
            for (size_t i = 0; i < whole.inputs.size() && whole.inputs[i].address == nullptr; ++i) {
                // Only a compute needs the type of its scalar, which is a solve's last enumerator.
                if (GetParam() < kSolves && i == 4) {
                    continue;
                }
                auto inputs = whole.inputs;
                inputs.erase(inputs.begin() + i);
                const SolverDescr solver(handle, whole.solver, inputs);
                EXPECT_EQ(solver.run(kAnalysis, operands), kInvalidValue) << i;
                check(solver.set({whole.inputs[i].selector, 99}));
                EXPECT_TRUE(refused(solver.run(kAnalysis, operands), kInvalidValue, "99")) << i;
                check(solver.set(whole.inputs[i]));
                EXPECT_EQ(solver.run(kAnalysis, operands), kSuccess) << i;
            }
        });
}

TEST_P(SolverProtocol, BadArgumentsAreRefused) {
    on_case(
        small, [&](StagedCase& /*problem*/, SolverDescr& solver, const SolverOperands& operands) {
            int64_t data = 0;
            size_t size = 0;
            EXPECT_EQ(solver.set(99, &data, 4), kInvalidValue);
            EXPECT_EQ(solver.set(0, nullptr, 4), kInvalidPointer);
            EXPECT_EQ(solver.set(0, &data, 8), for_other_size);
            EXPECT_EQ(solver.buffer_size(2, operands, &size), kInvalidValue);
            EXPECT_EQ(solver.buffer_size(kAnalysis, operands, nullptr), kInvalidPointer);
            EXPECT_EQ(solver.run(2, operands), kInvalidValue);
            EXPECT_EQ(solver.run(kAnalysis, operands, 4, nullptr), kInvalidPointer);
            if (solver.solver != Solver::sptrsm) {
                EXPECT_EQ(solver.run(kAnalysis, operands, 0, &data), kInvalidSize);
            }
            EXPECT_EQ(solver.run(kAnalysis, {nullptr, operands.x, operands.y}), kInvalidPointer);
            EXPECT_EQ(solver.run(kAnalysis, {operands.a, nullptr, operands.y}), kInvalidPointer);
            check(solver.run(kAnalysis, operands));
            EXPECT_EQ(solver.get(99, &data, 8), kInvalidValue);
            EXPECT_EQ(solver.get(0, nullptr, 8), kInvalidPointer);
            EXPECT_EQ(solver.get(0, &data, 0), kInvalidSize);
            solver.handle = nullptr;
            EXPECT_EQ(solver.set(0, &data, 4), kInvalidHandle);
            EXPECT_EQ(solver.get(0, &data, 8), kInvalidHandle);
            EXPECT_EQ(solver.buffer_size(kCompute, operands, &size), kInvalidHandle);
            EXPECT_EQ(solver.run(kCompute, operands), kInvalidHandle);
        });
}

TEST_P(SolverProtocol, TheOperandsMustHaveTheTypeAndTheAnalysedSizes) {
    on_case(small,
            [&](StagedCase& /*problem*/, SolverDescr& solver, const SolverOperands& operands) {
                check(solver.set({solver.inputs[2].selector, kF64}));
                EXPECT_TRUE(refused(solver.run(kAnalysis, operands), kNotImplemented, "f64_r"));
                check(solver.set(solver.inputs[2]));
                check(solver.run(kAnalysis, operands));
                on_case(laplacian_2d(2, 2), [&](StagedCase& /*problem*/, SolverDescr& /*own*/,
                                                const SolverOperands& smaller) {
                    EXPECT_EQ(solver.run(kCompute, smaller), kInvalidSize);
                });
            });
}

TEST_P(SolverProtocol, OnlyAFailureMakesAnErrorWhichKeepsItsText) {
    on_case(small, [&](StagedCase& /*problem*/, SolverDescr& solver,
                       const SolverOperands& operands) {
        rocsparse_error error = nullptr;
        EXPECT_EQ(solver.run(kCompute, operands, 0, nullptr, &error), kInvalidValue);
        const Owned<rocsparse_error, rocsparse_destroy_error> owned(std::exchange(error, nullptr));
        ASSERT_NE(owned, nullptr);
        const std::string reason = rukh_last_error();
        EXPECT_EQ(solver.set(0, nullptr, 4), kInvalidPointer);
        EXPECT_EQ(rocsparse_error_get_message(owned.get()), reason);
        check(solver.run(kAnalysis, operands, 0, nullptr, &error));
        EXPECT_EQ(error, nullptr);
    });
}

TEST_P(SolverProtocol, TheFirstComputeCanBeCaptured) {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "there are no streams";
    }
    const Stream stream = make_stream();
    check(rocsparse_set_stream(handle, stream.get()));
    on_case(small,
            [&](StagedCase& problem, SolverDescr& /*solver*/, const SolverOperands& /*operands*/) {
                problem.preprocess();
                EXPECT_EQ(error_in_graph(problem), std::nullopt);
            });
    check(rocsparse_set_stream(handle, nullptr));
}

}  // namespace
}  // namespace rukh::client
