// Sparse attention on problems whose answers are known without the reference.
#include <cmath>

#include "tests/graph/graph_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

using Tensors = std::vector<TensorOperand>;

class AttentionExamples : public testing::TestWithParam<rocsparse_datatype> {
protected:
    /// The tensors after a run in CSR, with one head and one feature unless `options` has more.
    Tensors solved(const Matrix& matrix, AttentionOptions options,
                   const std::vector<std::pair<AttentionTensor, Numbers>>& inputs) const {
        options.type = GetParam();
        options.wide_logsumexp = true;
        AttentionCase problem(handle, matrix, options);
        for (const auto& [tensor, values] : inputs) {
            assign(problem.tensors[tensor], values);
        }
        run(problem);
        return std::move(problem.tensors);
    }

    const Handle handle;
};

INSTANTIATE_TEST_SUITE_P(Type, AttentionExamples, testing::ValuesIn(kGraphTypes));

/// NaN matches NaN, and a finite number may be off by 4 ulp of f32.
void expect_values(const Tensors& tensors, AttentionTensor tensor, const Numbers& wanted) {
    const Numbers got = numbers_in(tensors[tensor]);
    ASSERT_EQ(got.size(), wanted.size());
    for (size_t i = 0; i < got.size(); ++i) {
        const double a = got[i].real();
        const double b = wanted[i].real();
        EXPECT_TRUE(std::isfinite(b) ? std::abs(a - b) <= 0x1p-21 * std::abs(b)
                                     : a == b || (std::isnan(a) && std::isnan(b)))
            << kAttentionNames[tensor] << '[' << i << "] is " << a << ", not " << b;
    }
}

TEST_P(AttentionExamples, ScoresOf1000) {
    const Tensors got =
        solved(matrix_of(3, {{0, 1, 2}, {0, 1}}), {.scale = 0.5, .null = 1 << kBias},
               {{kQ, {20, -20}}, {kK, {100, 100, -100}}, {kV, {1, 3, 50}}});
    expect_values(got, kOut, {2, 2});
    expect_values(got, kLogsumexp, {1000 + std::log(2), -1000 + std::log(2)});
}

// Each row has one entry, so its logsumexp is the score: 2 * (3 * 3 + -1 * 0.25 * -4) + 0.5.
TEST_P(AttentionExamples, AnAdditiveScore) {
    const Tensors got =
        solved(matrix_of(1, {{0}}),
               {.d = 2, .score = rukh_score_additive, .scale = 2, .negative_slope = 0.25},
               {{kQ, {1, 2}}, {kK, {2, -6}}, {kV, {7}}, {kWeight, {3, -1}}, {kBias, {0.5}}});
    expect_values(got, kOut, {7});
    expect_values(got, kLogsumexp, {20.5});
}

// The shares are 1/2, so the gradients of the scores are -1 and 1.
TEST_P(AttentionExamples, TheSlopeAtZeroIsTheNegativeOne) {
    const Tensors got = solved(
        matrix_of(2, {{0, 1}}),
        {.backward = true, .score = rukh_score_additive, .negative_slope = 0.25},
        {{kQ, {1}}, {kK, {-1, 1}}, {kV, {1, 5}}, {kWeight, {1}}, {kBias, {2, 0}}, {kGradOut, {1}}});
    expect_values(got, kGradQ, {0.75});
    expect_values(got, kGradK, {-0.25, 1});
    expect_values(got, kGradV, {0.5, 0.5});
    expect_values(got, kGradWeight, {2});
    expect_values(got, kGradBias, {-1, 1});
}

TEST_P(AttentionExamples, MasksAndNansStayInTheirGroups) {
    const Matrix matrix = matrix_of(2, {{0, 1}, {0, 1}, {}, {0, 1}, {0, 1}, {0, 1}, {0, 1}});
    const Numbers bias{-kInf, 3, -kInf, -kInf, 1, kNan, kInf, 1, kNan, -kInf, 0, 0};
    for (const rukh_score score : kScores) {
        const Tensors got =
            solved(matrix, {.score = score}, {{kQ, {0}}, {kK, {0}}, {kV, {2, 4}}, {kBias, bias}});
        expect_values(got, kOut, {4, 0, 0, kNan, kNan, kNan, 3});
        expect_values(got, kLogsumexp, {3, -kInf, -kInf, kNan, kNan, kNan, std::log(2)});
    }
}

// The CPU takes a long group in pieces, whose maxima a NaN or an infinity may spoil.
TEST_P(AttentionExamples, ANanOrAnInfinityAnywhereInALongGroup) {
    for (const auto& [heads, piece] : {std::pair<int64_t, int64_t>{4, 256}, {1, 1024}}) {
        const int64_t degree = piece + 60;
        const Matrix matrix = matrix_of(2, {std::vector<int64_t>(degree, 0), {1}});
        // Only the first head of the long group is spoiled.
        Numbers wanted(2 * heads, 4);
        wanted[0] = kNan;
        for (const int64_t at : {int64_t{0}, piece, degree - 1}) {
            for (const auto special : Numbers{kNan, kInf}) {
                Numbers bias((degree + 1) * heads, 1);
                bias[at * heads] = special;
                bias[(at + 16) % degree * heads] = -kInf;
                const Tensors got = solved(matrix, {.heads = heads}, {{kV, {4}}, {kBias, bias}});
                expect_values(got, kOut, wanted);
            }
        }
    }
}

// The bias absorbs the scores, and would absorb the logarithm of the sum too. A sum in 16 bits
// would stall at 256 or 2048.
TEST_P(AttentionExamples, AHubWithAHugeBiasGivesTheUnweightedMean) {
    const int64_t degree = on_simt() ? 1024 : 16384;
    std::vector<int64_t> columns(degree, 0);
    std::fill_n(columns.begin(), degree / 4, 1);
    const bool is_f16 = GetParam() == kF16;
    const Tensors got =
        solved(matrix_of(2, {columns}), {.backward = true, .scale = is_f16 ? 0.0 : 1.0},
               {{kV, {1, 5}}, {kBias, {is_f16 ? -60000 : -1e30}}, {kGradOut, {1}}});
    expect_values(got, kOut, {2});
    expect_values(got, kGradV, {0.75, 0.25});
}

TEST_P(AttentionExamples, DropoutKeepsItsShareAndRescalesIt) {
    const int64_t rows = on_simt() ? 200 : 2000;
    const Tensors got = solved(matrix_of(1, std::vector(rows, std::vector<int64_t>{0})),
                               {.heads = 2, .dropout = 0.75}, {{kV, {1}}});
    const Numbers out = numbers_in(got[kOut]);
    const int64_t kept = std::ranges::count(out, Number(4));
    EXPECT_EQ(kept + std::ranges::count(out, Number(0)), 2 * rows);
    EXPECT_NEAR(kept, 2 * rows * 0.25, 4 * std::sqrt(2 * rows * 0.25 * 0.75));
}

// One array serves as k and as v. A q of 0 gives the mean, and one of 100 the largest.
TEST(AttentionHuge, ColumnsNeedAll64Bits) {
    constexpr int64_t kFar = (int64_t{1} << 32) + 2;
    const HugeArray tall((kFar + 1) * sizeof(float));
    if (tall.data() == nullptr) {
        GTEST_SKIP() << "this needs 16 GiB";
    }
    tall.set(1, 2);
    tall.set(2, 7);
    tall.set(kFar, 3);
    const Handle handle;
    for (const auto base : {kBase0, kBase1}) {
        AttentionOptions options{.null = 1 << kBias | 1 << kLogsumexp};
        options.pattern.index_type = options.pattern.offset_type = kI64;
        options.pattern.base = base;
        AttentionCase problem(handle, matrix_of(1, {{0}, {}, {}, {}}), options);
        const Matrix matrix = matrix_of(kFar + 1, {{2, kFar}, {}, {kFar}, {1, kFar}});
        problem.sparse = SparseOperand(matrix, options.pattern, 1);
        for (const int t : {kK, kV}) {
            const Shape shape{kFar + 1, 1, 1};
            rocsparse_dnmat_descr descr = nullptr;
            check(rukh_create_tensor_descr(&descr, 3, shape.data(), nullptr, tall.data(), kF32));
            problem.tensors[t].descr.reset(descr);
        }
        assign(problem.tensors[kQ], {0, 0, 1, 100});
        run(problem);
        expect_values(problem.tensors, kOut, {5, 0, 3, 3});
    }
}

TEST(AttentionKernels, EachPassAndTheEdgeSoftmaxHaveTheirOwn) {
    const Handle handle;
    const Matrix matrix = matrix_of(3, {{0, 2}, {}, {1, 2}});
    const auto kernels_in = [&](StagedCase&& problem) {
        prepare(problem);
        return kernels_of(handle, [&] { problem.compute(); });
    };
    const auto gradient_of = [&](int wanted) {
        AttentionOptions options{.backward = true};
        for (const int t : {kGradQ, kGradK, kGradV, kGradWeight, kGradBias}) {
            options.null[t] = t != wanted;
        }
        return kernels_in(AttentionCase(handle, matrix, options));
    };
    const auto kernels_in_call = [&](GraphCall call) {
        return kernels_in(GraphCase(handle, matrix, {.call = call}));
    };
    EXPECT_EQ(kernels_in(AttentionCase(handle, matrix, {})), KernelNames{"attention"});
    if (handle.backend() == rukh_backend_cpu) {
        // With only the gradient of the bias, no segmented reduce follows.
        EXPECT_EQ(gradient_of(kGradBias), (KernelNames{"attention_backward", "entry_map"}));
        EXPECT_EQ(kernels_in_call(GraphCall::edge_softmax), KernelNames{"edge_softmax"});
        return;
    }
    EXPECT_EQ(gradient_of(kGradQ), KernelNames{"attention_backward.by_rows"});
    EXPECT_EQ(gradient_of(kGradBias),
              (KernelNames{"attention_backward.by_rows", "attention_backward.by_columns"}));
    EXPECT_EQ(kernels_in_call(GraphCall::edge_softmax), KernelNames{"edge_softmax.forward"});
    EXPECT_EQ(kernels_in_call(GraphCall::edge_softmax_backward),
              KernelNames{"edge_softmax.backward"});
}

}  // namespace
}  // namespace rukh::client
