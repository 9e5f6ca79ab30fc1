// rocsparse_spgeam with all its stages, and rocsparse_spmat_scale.
#include "matrices/generators.hpp"
#include "tests/convert/seeded_rounds.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

constexpr auto kSumAnalysis = rocsparse_spgeam_stage_analysis;
constexpr auto kSumCompute = rocsparse_spgeam_stage_compute;
constexpr auto kSymbolicAnalysis = rocsparse_spgeam_stage_symbolic_analysis;
constexpr auto kSymbolicCompute = rocsparse_spgeam_stage_symbolic_compute;
constexpr auto kNumericAnalysis = rocsparse_spgeam_stage_numeric_analysis;
constexpr auto kNumericCompute = rocsparse_spgeam_stage_numeric_compute;

void run_sum(const SpgeamCase& problem, rocsparse_spgeam_stage stage) {
    check(problem.call_stage(stage, problem.c.descr.get()));
    synchronize(problem.handle);
}

class Spgeam : public InSeededRounds {
protected:
    SpgeamCase any_sum() {
        const auto indices = random.one_in(2) ? kI32 : kI64;
        const CsrgeamOptions options{
            type,
            any_base(),
            any_base(),
            any_base(),
            random_alpha(random),
            random_beta(random),
            {.offset_type = random.one_in(2) ? kI64 : indices, .index_type = indices}};
        const Matrix a = any_matrix();
        return {handle, a, any_matrix(a.rows, a.cols), options};
    }

    /// It counts into C or, half the time, without it, and then allocates C.
    void count(SpgeamCase& problem, rocsparse_spgeam_stage stage) {
        const bool has_c = random.one_in(2);
        check(problem.call_stage(stage, has_c ? problem.c.descr.get() : nullptr));
        int64_t nnz = -1;
        check(rocsparse_spgeam_get_output(handle, problem.descr.get(), rocsparse_spgeam_output_nnz,
                                          &nnz, sizeof nnz, nullptr));
        if (!has_c) {
            check(rocsparse_spmat_set_nnz(problem.c.descr.get(), nnz));
        }
        EXPECT_EQ(problem.c.counted(), nnz);
        problem.c.allocate();
    }

    /// Runs the stage again, with other values in the operands and behind the scalars' addresses.
    static Error error_of_repeat(SpgeamCase& problem, rocsparse_spgeam_stage stage) {
        const Error first = problem.find_error();
        problem.a.fill({2, -1});
        problem.b.fill({-0.3, 0.5});
        problem.alpha.set({0.7, 1});
        problem.beta.set(-2);
        run_sum(problem, stage);
        return first ? first : problem.find_error();
    }
};

INSTANTIATE_TEST_SUITE_P(, Spgeam, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Spgeam, InOneStep) {
    expect_no_error(48, [&] {
        SpgeamCase problem = any_sum();
        count(problem, kSumAnalysis);
        run_sum(problem, kSumCompute);
        return error_of_repeat(problem, kSumCompute);
    });
}

TEST_P(Spgeam, ColumnsAndThenValues) {
    expect_no_error(48, [&] {
        SpgeamCase problem = any_sum();
        count(problem, kSymbolicAnalysis);
        run_sum(problem, kSymbolicCompute);
        EXPECT_TRUE(is_blank(problem.c.values));
        // The values need no more than the pattern in C.
        if (random.one_in(2)) {
            check(problem.renew());
        }
        if (random.one_in(2)) {
            run_sum(problem, kNumericAnalysis);
        }
        run_sum(problem, kNumericCompute);
        return error_of_repeat(problem, kNumericCompute);
    });
}

TEST_P(Spgeam, ScalingTakesEveryFormat) {
    expect_no_error(96, [&] {
        SparseLayout layout = random_single_layout(random.pick(kFormats), random);
        layout.type = type;
        const Matrix matrix = any_matrix();
        const Number alpha = random_alpha(random);
        ScaleCase problem(handle, matrix, layout, alpha, random.one_in(2));
        // Alpha has a pointer mode of its own.
        randomise(handle, random);
        return error_in_tight_buffer(problem);
    });
}

class SpgeamProtocol : public testing::Test {
protected:
    template <class T>
    rocsparse_status set(rocsparse_spgeam_input input, T value) const {
        return rocsparse_spgeam_set_input(handle, sum.descr.get(), input, &value, sizeof value,
                                          nullptr);
    }

    rocsparse_status query(rocsparse_spmat_descr a, rocsparse_spmat_descr b) const {
        size_t size = 0;
        return rocsparse_spgeam_buffer_size(handle, sum.descr.get(), a, b, nullptr, kSumAnalysis,
                                            &size, nullptr);
    }

    void start_without_inputs() const {
        rocsparse_spgeam_descr created = nullptr;
        check(rocsparse_create_spgeam_descr(&created));
        sum.descr.reset(created);
    }

    const Handle handle;
    SpgeamCase sum{handle, laplacian_2d(3, 2), random_matrix(6, 6, 9, 1), {}};
    WildOperands wild;
};

TEST_F(SpgeamProtocol, EachStageFollowsOnlySome) {
    using Stages = std::vector<rocsparse_spgeam_stage>;
    const std::vector<std::pair<Stages, Stages>> followers{
        {{}, {kSumAnalysis, kSymbolicAnalysis, kNumericAnalysis, kNumericCompute}},
        {{kSumAnalysis}, {kSumCompute}},
        {{kSumAnalysis, kSumCompute}, {kSumCompute}},
        {{kSymbolicAnalysis}, {kSymbolicCompute}},
        {{kSymbolicAnalysis, kSymbolicCompute}, {kNumericAnalysis, kNumericCompute}},
        {{kNumericAnalysis}, {kNumericCompute}},
        {{kNumericCompute}, {kNumericAnalysis, kNumericCompute}}};
    ASSERT_EQ(error_of_stages(sum), std::nullopt);
    for (const auto& [before, allowed] : followers) {
        for (const auto next : {kSumAnalysis, kSumCompute, kSymbolicAnalysis, kSymbolicCompute,
                                kNumericAnalysis, kNumericCompute}) {
            check(sum.renew());
            for (const auto stage : before) {
                run_sum(sum, stage);
            }
            EXPECT_EQ(sum.call_stage(next, sum.c.descr.get()),
                      std::ranges::count(allowed, next) > 0 ? kSuccess : kInvalidValue)
                << next << " after " << testing::PrintToString(before);
        }
    }
}

TEST_F(SpgeamProtocol, OnlyTheValuesNeedTheScalars) {
    start_without_inputs();
    EXPECT_EQ(sum.call_stage(kSymbolicAnalysis, nullptr), kInvalidValue);
    set_spgeam_inputs(handle, sum.descr.get(), kF32);
    run_sum(sum, kSymbolicAnalysis);
    sum.c.allocate();
    EXPECT_EQ(sum.call_stage(kSymbolicCompute, nullptr), kInvalidPointer);
    run_sum(sum, kSymbolicCompute);
    EXPECT_TRUE(
        refused(sum.call_stage(kNumericCompute, sum.c.descr.get()), kInvalidPointer, "alpha"));
}

TEST_F(SpgeamProtocol, ScalarsAreConvertedToTheComputeType) {
    const double one = 1;
    check(set(rocsparse_spgeam_input_scalar_datatype, kF64));
    for (const auto input :
         {rocsparse_spgeam_input_scalar_alpha, rocsparse_spgeam_input_scalar_beta}) {
        check(rocsparse_spgeam_set_input(handle, sum.descr.get(), input, &one, sizeof(void*),
                                         nullptr));
    }
    run_sum(sum, kSumAnalysis);
    sum.c.allocate();
    run_sum(sum, kSumCompute);
    EXPECT_EQ(sum.find_error(), std::nullopt);
}

TEST_F(SpgeamProtocol, RefusesBadInputsAndOperands) {
    EXPECT_EQ(set(rocsparse_spgeam_input_alg, int64_t{0}), kInvalidSize);
    EXPECT_EQ(set(rocsparse_spgeam_input{99}, 0), kInvalidValue);
    EXPECT_EQ(query(wild.csr(), wild.csr()), kSuccess);
    EXPECT_EQ(query(wild.csr(), nullptr), kInvalidPointer);
    EXPECT_EQ(query(wild.csr(), wild.csr(kF64)), kNotImplemented);
    EXPECT_EQ(query(wild.csr(), wild.csr(kF32, kI64)), rocsparse_status_type_mismatch);
    EXPECT_EQ(query(wild.csr(), sum.b.descr.get()), kInvalidSize);
    EXPECT_EQ(query(wild.blocked_ell(4, 4, 2), wild.blocked_ell(4, 4, 2)), kNotImplemented);
    EXPECT_EQ(rocsparse_spgeam(handle, sum.descr.get(), wild.csr(), wild.csr(), nullptr,
                               kSumAnalysis, 8, nullptr, nullptr),
              kInvalidPointer);
    check(set(rocsparse_spgeam_input_operation_B, kTranspose));
    EXPECT_EQ(query(sum.a.descr.get(), sum.b.descr.get()), kNotImplemented);
}

TEST(SpmatScale, RefusesOperandsThatDiffer) {
    const Handle handle;
    WildOperands wild;
    const auto scale = [&](rocsparse_dnvec_descr alpha, rocsparse_spmat_descr target) {
        return rocsparse_spmat_scale(handle, alpha, wild.csr(), target, nullptr);
    };
    auto* const batches = wild.csr();
    check(rocsparse_csr_set_strided_batch(batches, 2, 4, 5));
    EXPECT_EQ(scale(wild.vector(1), batches), kNotImplemented);
    EXPECT_EQ(scale(wild.vector(1), wild.blocked_ell(4, 4, 2)), kNotImplemented);
    EXPECT_EQ(scale(wild.vector(1), wild.csr(kF32, kI32, kI32, 6)), kInvalidSize);
    EXPECT_EQ(scale(wild.vector(2), wild.csr()), kInvalidSize);
    EXPECT_EQ(scale(wild.vector(1), wild.csr(kF64)), rocsparse_status_type_mismatch);
    EXPECT_EQ(scale(wild.vector(1, kC32), wild.csr()), kNotImplemented);
    EXPECT_EQ(scale(nullptr, wild.csr()), kInvalidPointer);
    EXPECT_EQ(scale(wild.vector(1), nullptr), kInvalidPointer);
}

}  // namespace
}  // namespace rukh::client
