// addmm and its backward pass against the reference, on seeded random problems.
#include "matrices/generators.hpp"
#include "tests/dense/dense_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

using Addmm = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, Addmm, testing::ValuesIn(variants()), OnEachVariant::name);

void want(AddmmOptions& options, int gradients) {
    options.wants_input = (gradients & 1) != 0;
    options.wants_x = (gradients & 2) != 0;
    options.wants_y = (gradients & 4) != 0;
}

/// Which operand serves all batches.
enum class Shared { neither, x, y };

void set_batches(AddmmOptions& options, const Shape& batches, Shared shared) {
    options.batches = batches;
    options.x.batches = shared == Shared::x ? 1 : reference::count_of(batches);
    options.y_batches = shared == Shared::y ? Shape{} : batches;
}

AddmmOptions random_problem(uint64_t seed, Random& random) {
    const int64_t n = random.between(0, random.pick<int64_t>({3, 9, 9, 70, 140}));
    const auto [type, format] = with_each_format(kFloatTypes, seed);
    AddmmOptions options = addmm_options(type, format, n);
    if (random.one_in(2)) {
        options.x.type = reference::sum_type_of(options.type);
    }
    randomise(options.x, random);
    const auto shared = random.pick<Shared>({Shared::neither, Shared::x, Shared::y});
    set_batches(options, random.pick<Shape>({{}, {}, {1}, {2}, {3}, {2, 2}, {1, 2, 1, 1, 2, 1}}),
                shared);
    if (shared == Shared::y) {
        options.y_batches = Shape(random.between(0, options.batches.size()), 1);
    }
    if (random.one_in(2)) {
        options.input_shape = random_part(random, Shape(options.batches.size() + 2, kWhole));
    }
    options.y = random_input(random);
    options.alpha = random_alpha(random);
    options.beta = random_beta(random);
    options.seed = seed;
    return options;
}

/// Keeps the dense operands small too.
Matrix matrix_for(AddmmOptions& options, Random& random) {
    const int64_t work = (on_simt() ? 6000 : 30000) / reference::count_of(options.batches);
    Matrix matrix = awkward_matrix(random, work / (options.n + 20), options.x);
    options.n = std::min(options.n, work / (matrix.rows + matrix.cols) / 2 + 1);
    return matrix;
}

TEST_P(Addmm, MatchesTheReferenceOnRandomProblems) {
    uint64_t seed = first_seed();
    for (int round = 0; round < share_of(336); ++round) {
        Random random(++seed);
        AddmmOptions options = random_problem(seed, random);
        options.input = random_input(random);
        options.out = random_output(random);
        options.input_is = random.one_in(5) ? Input::out : Input::own;
        if (options.beta == 0.0 && random.one_in(2)) {
            options.input_is = Input::null;
        }
        randomise(handle, random);
        const Matrix matrix = matrix_for(options, random);
        AddmmCase problem(handle, matrix, options);
        ASSERT_EQ(error_of(problem, random.one_in(2)), std::nullopt) << problem << "seed " << seed;
    }
}

// The CPU adds it as it stores the output: from tiles, from panels, from split rows, or alone.
TEST_P(Addmm, ALinearLayersBiasTakesNoPassOfItsOwn) {
    const ScopedTuning tuning(
        "long_row=20,min_spmm_tile=8,task_work=300,panel_bytes=2048,min_panel_rows=16");
    for (int round = 0; round < share_of(120); ++round) {
        Random random(first_seed() + round);
        AddmmOptions options =
            addmm_options(random.pick(kFloatTypes), random.pick(std::vector{kCsr, kCoo, kBsr}),
                          random.pick<int64_t>({2, 17, 33, 65}));
        options.x.expected_calls = random.pick<int64_t>({1, INT64_MAX});
        options.input_shape = {kWhole, 1};
        options.y.order = options.out.order = {1};
        options.alpha = random_alpha(random);
        options.beta = random_beta(random);
        set_batches(options, random.pick<Shape>({{}, {}, {2}}), Shared::x);
        const int64_t rows = random.between(20, 40);
        const int64_t length = random.pick<int64_t>({6, 6, 30});
        AddmmCase problem(handle, random_matrix(rows, 60, rows * length, round), options);
        prepare(problem, true);
        const KernelNames ran = kernels_of(handle, [&] { problem.compute(); });
        const bool copies_bias =
            handle.backend() != rukh_backend_cpu && problem.beta.value() != 0.0;
        EXPECT_EQ(ran.contains("map"), copies_bias) << problem;
        ASSERT_EQ(problem.find_error(), std::nullopt) << problem << round;
    }
}

TEST_P(Addmm, GradientsMatchTheReferenceOnRandomProblems) {
    uint64_t seed = first_seed();
    for (int round = 0; round < share_of(336); ++round) {
        Random random(++seed);
        AddmmOptions options = random_problem(seed, random);
        options.out = random.one_in(8) ? kConstant : random_input(random);
        options.input = random_output(random);
        options.grad_y = random_output(random);
        want(options, random.one_in(2) ? 7 : random.between(0, 7));
        randomise(handle, random);
        const Matrix matrix = matrix_for(options, random);
        AddmmBackwardCase problem(handle, matrix, options);
        ASSERT_EQ(error_of(problem, random.one_in(2)), std::nullopt) << problem << "seed " << seed;
    }
}

TEST_P(Addmm, TakesEveryBiasWithEveryKindOfBatches) {
    const Matrix matrix = random_matrix(7, 5, 15, 1);
    const std::vector<Shape> biases{{},
                                    {kWhole},
                                    {kWhole, 1},
                                    {kWhole, kWhole},
                                    {kWhole, 1, 1},
                                    {kWhole, 1, 1, kWhole},
                                    {1, kWhole, kWhole, 1}};
    Random random(first_seed());
    int round = 0;
    for (const Shape& bias : biases) {
        for (const Shared shared : {Shared::neither, Shared::x, Shared::y}) {
            if (!takes(round++)) {
                continue;
            }
            AddmmOptions options =
                addmm_options(random.pick(kFloatTypes), random.pick(kFormats), 9);
            set_batches(options, {2, 3}, shared);
            options.input_shape = bias;
            options.alpha = {2, -1};
            options.beta = {-0.5, 3};
            AddmmCase forward(handle, matrix, options);
            ASSERT_EQ(error_of(forward), std::nullopt) << forward;
            AddmmBackwardCase backward(handle, matrix, options);
            ASSERT_EQ(error_of(backward), std::nullopt) << backward;
        }
    }
}

TEST_P(Addmm, GivesEverySubsetOfGradients) {
    const TensorLayout overlapping_rows{.padding = {-4}};
    const Matrix matrix = random_matrix(7, 5, 15, 1);
    Random random(first_seed());
    int round = 0;
    for (const auto format : kFormats) {
        for (int gradients = 0; gradients < 8; ++gradients) {
            if (!takes(round++)) {
                continue;
            }
            AddmmOptions options = addmm_options(random.pick(kFloatTypes), format, 5);
            options.out = random.pick<TensorLayout>({kConstant, kColumnMajor, overlapping_rows});
            options.y = random.pick<TensorLayout>({kPadded, overlapping_rows});
            want(options, gradients);
            AddmmBackwardCase problem(handle, matrix, options);
            for (const bool preprocesses : {false, true}) {
                ASSERT_EQ(error_of(problem, preprocesses), std::nullopt) << problem;
            }
        }
    }
}

TEST_P(Addmm, LargeProblemsAreRightAndRepeatBitForBit) {
    const Matrix matrix = power_law_graph(on_simt() ? 100 : 1000, 8, 5);
    Random random(first_seed());
    for (int round = 0; round < share_of(4); ++round) {
        AddmmOptions options =
            addmm_options(random.pick(kFloatTypes), random.pick(kFormats), random.between(9, 33));
        options.x.block_dim = 1;
        set_batches(options, {2}, random.pick<Shared>({Shared::neither, Shared::x, Shared::y}));
        options.input_shape = random.pick<Shape>({{}, {kWhole}, {kWhole, 1}, {kWhole, kWhole}});
        options.y = random_output(random);
        options.out = random_output(random);
        options.alpha = {-1.3, 0.7};
        const bool preprocesses = random.one_in(2);
        AddmmCase forward(handle, matrix, options);
        prepare(forward, preprocesses);
        ASSERT_TRUE(has_same_bits(forward, {&forward.out.device})) << forward;
        ASSERT_EQ(forward.find_error(), std::nullopt) << forward;
        AddmmBackwardCase backward(handle, matrix, options);
        prepare(backward, preprocesses);
        ASSERT_TRUE(has_same_bits(
            backward,
            {&backward.grad_input.device, &backward.grad_x_values.device, &backward.grad_y.device}))
            << backward;
        ASSERT_EQ(backward.find_error(), std::nullopt) << backward;
    }
}

// The bound for a long sum would hide a lost term. Sums of ones are exact in any order.
TEST_P(Addmm, TheGradientOfABiasLosesNoTerm) {
    const int64_t count = on_simt() ? 9000 : 200000;
    int round = 0;
    for (const int64_t n : {1, 3, 33, 300}) {
        for (const Shape& bias : {Shape{}, {kWhole}, {kWhole, 1}, {kWhole, 1, 1}}) {
            if (!takes(round++)) {
                continue;
            }
            AddmmOptions options = addmm_options(kF32, rocsparse_format_coo, n);
            set_batches(options, {3}, Shared::x);
            want(options, 1);
            options.input_shape = bias;
            options.out = kPadded;
            options.beta = 2;
            AddmmBackwardCase problem(handle, random_matrix(count / 3 / n + 1, 1, 1, 1), options);
            assign(problem.grad_out, {1});
            run(problem);
            const int64_t sums = problem.grad_input.count();
            const int64_t terms = problem.grad_out.count() / sums;
            ASSERT_TRUE(numbers_in(problem.grad_input) == Numbers(sums, 2 * terms)) << problem;
        }
    }
}

// Every order of adding up this column gives another sum.
TEST_P(Addmm, TheGradientsOfAHubThatCancelsRepeatBitForBit) {
    Matrix column = matrix_of(1, std::vector<std::vector<int64_t>>(on_simt() ? 3000 : 30000, {0}));
    for (int64_t e = 0; e < column.nnz(); ++e) {
        column.values[e] = e % 3 == 1 ? 1 : 1e8 * (1 - e % 3);
    }
    int round = 0;
    for (const auto format : {rocsparse_format_csr, rocsparse_format_csc, rocsparse_format_coo}) {
        for (const int64_t n : {1, 33}) {
            if (!takes(round++)) {
                continue;
            }
            AddmmOptions options = addmm_options(kF32, format, n);
            options.input_shape = {kWhole};
            options.wants_x = false;
            AddmmBackwardCase problem(handle, column, options);
            prepare(problem, n == 1);
            ASSERT_TRUE(
                has_same_bits(problem, {&problem.grad_input.device, &problem.grad_y.device}))
                << problem;
        }
    }
}

}  // namespace
}  // namespace rukh::client
