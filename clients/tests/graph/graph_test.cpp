// The graph operations on random problems, against the reference.
#include "matrices/generators.hpp"
#include "tests/graph/graph_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

using Features = std::pair<Shape, Shape>;

class Graphs : public OnRandomGraphs {
protected:
    /// The kinds of broadcasting that models use, and any other.
    Features random_features() {
        const auto heads = random.pick<int64_t>({2, 3, 4, 8});
        const auto width = random.pick<int64_t>({1, 2, 3, 5, 8, 16, on_simt() ? 4 : 19});
        const Shape any = random_shape(random, random.between(0, 4), 40);
        Features features = random.pick<Features>({{{}, {}},
                                                   {{width}, {width}},
                                                   {{heads * width}, {}},
                                                   {{heads * width}, {1}},
                                                   {{heads, width}, {heads, width}},
                                                   {{heads, width}, {heads, 1}},
                                                   {{heads, width}, {1, width}},
                                                   {{heads, width}, {width}},
                                                   {{heads, 1}, {1, width}},
                                                   {{heads, 1, 3}, {2, 3}},
                                                   {any, random_part(random, any)},
                                                   {random_part(random, any), any}});
        if (random.one_in(3)) {
            std::swap(features.first, features.second);
        }
        return features;
    }

    /// Draws everything. Half of the problems have only contiguous tensors.
    GraphOptions random_options(GraphCall call) {
        GraphOptions o{.call = call, .type = random.pick(kGraphTypes)};
        o.pattern = random_pattern();
        o.has_ids = o.pattern.is_pattern && random.one_in(2);
        o.trans = random.pick(kOperations);
        o.op = random.pick(call == GraphCall::gsddmm ? kGsddmmOps : kGspmmOps);
        o.reduce = random.pick(kReducers);
        o.lhs_target = random.pick(kTargets);
        o.rhs_target = random.pick(kTargets);
        std::tie(o.lhs_features, o.rhs_features) = random_features();
        o.keeps_axis = random.one_in(2);
        o.leading_ones = random.pick<int>({0, 0, 0, 1, -1});
        o.passes_unread = random.one_in(2);
        for (auto* arg : {&o.arg_node, &o.arg_entry}) {
            *arg = random.pick<std::optional<rocsparse_datatype>>({kInt32, kInt64, std::nullopt});
        }
        o.wants_lhs = !random.one_in(5);
        o.wants_rhs = !o.wants_lhs || !random.one_in(4);
        if (random.one_in(2)) {
            for (TensorLayout* layout : {&o.lhs, &o.rhs, &o.grad_out}) {
                *layout = random_input(random);
            }
            for (TensorLayout* layout : {&o.out, &o.args, &o.gradients}) {
                *layout = random_output(random);
            }
        }
        o.seed = random.between(1, 1000000);
        return o;
    }

    /// Few features, so that a large graph is quick to check.
    GraphOptions narrow_options(GraphCall call) {
        GraphOptions options = random_options(call);
        std::tie(options.lhs_features, options.rhs_features) =
            random.pick<Features>({{{}, {}}, {{3}, {}}, {{2}, {2}}, {{2, 2}, {2, 1}}});
        return options;
    }

    /// Mends what the draws of the matrix, the operator and the features may have made illegal.
    GraphCase make(const Matrix& matrix, GraphOptions options) {
        options.pattern.is_pattern |= matrix.nnz() > matrix.rows * matrix.cols;
        Shape& lhs = options.lhs_features;
        Shape& rhs = options.rhs_features;
        if (options.op == rukh_op_dot && lhs != rhs) {
            const int64_t length = reference::broadcast(lhs, rhs).back();
            for (Shape* features : {&lhs, &rhs}) {
                *features = reference::leading(*features, 1);
                features->push_back(length);
            }
        }
        randomise(handle, random);
        return {handle, matrix, options};
    }

    using OnRandomGraphs::right;

    testing::AssertionResult right(const Matrix& matrix, const GraphOptions& options) {
        GraphCase problem = make(matrix, options);
        return right(problem);
    }
};

INSTANTIATE_TEST_SUITE_P(Variant, Graphs, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Graphs, GsddmmWithEachOperatorPairOfTargetsAndType) {
    const int ops = std::ssize(kGsddmmOps);
    for (int round = 0; round < ops * 9 * 4; ++round) {
        if (takes(round)) {
            GraphOptions options = random_options(GraphCall::gsddmm);
            options.op = kGsddmmOps[round % ops];
            options.lhs_target = kTargets[round / ops % 3];
            options.rhs_target = kTargets[round / (3 * ops) % 3];
            options.type = kGraphTypes[round / (9 * ops)];
            ASSERT_TRUE(right(small_matrix(), options));
        }
    }
}

// Random bits have every exponent, so they overflow, underflow and hold NaN. The widths reach each
// kind of strip.
TEST_P(Graphs, GsddmmRoundsTo16BitsCorrectlyOverTheWholeRange) {
    const std::vector<int64_t> widths{4, 8, 16, 32, 65};
    for (int round = 0; round < 4 * std::ssize(widths); ++round) {
        if (takes(round + round / 4)) {
            GraphCase problem =
                make(small_matrix(), {.type = round % 2 == 0 ? kF16 : kBf16,
                                      .op = round % 4 < 2 ? rukh_op_add : rukh_op_mul,
                                      .lhs_features = {widths[round / 4]},
                                      .rhs_features = {widths[round / 4]}});
            for (TensorOperand* input : {&problem.lhs, &problem.rhs}) {
                for (std::byte& byte : input->host.values.bytes) {
                    byte = static_cast<std::byte>(random.between(0, 255));
                }
                input->upload();
            }
            ASSERT_TRUE(right(problem));
        }
    }
}

TEST_P(Graphs, GspmmAndItsGradientsWithEachOperatorReducerDirectionAndType) {
    const int ops = std::ssize(kGspmmOps);
    for (int round = 0; round < 4 * 2 * ops * 6; ++round) {
        for (const GraphCall call : {GraphCall::gspmm, GraphCall::gspmm_backward}) {
            if (takes(round + round / 12)) {
                GraphOptions options = random_options(call);
                options.type = kGraphTypes[round % 4];
                options.trans = round / 4 % 2 == 0
                                    ? kNone
                                    : random.pick<rocsparse_operation>({kTranspose, kConjugate});
                options.op = kGspmmOps[round / 8 % ops];
                options.reduce = kReducers[round / (8 * ops)];
                ASSERT_TRUE(right(small_matrix(), options));
            }
        }
    }
}

TEST_P(Graphs, SoftmaxAndItsGradient) {
    for (int round = 0; round < share_of(60); ++round) {
        for (const GraphCall call : {GraphCall::edge_softmax, GraphCall::edge_softmax_backward}) {
            ASSERT_TRUE(right(small_matrix(), random_options(call)));
        }
    }
}

TEST_P(Graphs, EveryWidth) {
    const Matrix matrix = matrix_of(5, {{0, 4, 4}, {}, {1, 0, 2, 3, 1, 4, 2, 0, 3}, {2}});
    for (int64_t width = 1; width <= 140; ++width) {
        for (int round = 0; round < (on_simt() ? 5 : 20); ++round) {
            if (takes(width + round)) {
                GraphOptions options = random_options(kGraphCalls[round % 5]);
                std::tie(options.lhs_features, options.rhs_features) = random.pick<Features>(
                    {{{width}, {width}}, {{width}, {}}, {{2, width}, {2, 1}}, {{1}, {width}}});
                if (round % 5 >= 3) {
                    options.rhs_features = {width};
                }
                ASSERT_TRUE(right(matrix, options));
            }
        }
    }
}

TEST_P(Graphs, NoRowsColumnsEntriesOrFeatures) {
    for (int round = 0; round < share_of(36); ++round) {
        for (const GraphCall call : kGraphCalls) {
            for (const Matrix& matrix : empty_graphs()) {
                ASSERT_TRUE(right(matrix, random_options(call)));
            }
            // In most of these, one operand's gradient is a sum of nothing.
            GraphOptions options = random_options(call);
            std::tie(options.lhs_features, options.rhs_features) = random.pick<Features>(
                {{{0}, {0}}, {{0}, {}}, {{1}, {0}}, {{2, 0}, {2, 1}}, {{0, 3}, {3}}});
            ASSERT_TRUE(right(matrix_of(3, {{0, 2}, {}, {1}}), options));
        }
    }
}

TEST_P(Graphs, TiesInfinitiesAndNans) {
    const std::vector<Numbers> kinds{{1, 1, 2, -2},
                                     {0, -0.0, 1},
                                     {1, -2, 3, 1, -2, 3, 0, kInf, -kInf, kNan},
                                     {kInf, -kInf, kNan, kNan}};
    for (int round = 0; round < share_of(120); ++round) {
        for (const GraphCall call : {GraphCall::gsddmm, GraphCall::gspmm}) {
            GraphCase problem = make(small_matrix(), random_options(call));
            const Numbers values = random.pick(kinds);
            draw(problem.lhs, values);
            draw(problem.rhs, values);
            ASSERT_TRUE(right(problem));
        }
    }
}

// A gradient that multiplied by a mask of 0 and 1 would be NaN here.
TEST_P(Graphs, LosersGetNoGradientWhateverTheirValues) {
    for (int round = 0; round < share_of(48); ++round) {
        GraphOptions options = random_options(GraphCall::gspmm_backward);
        options.reduce = kReducers[random.between(2, 5)];
        GraphCase problem = make(small_matrix(), options);
        draw(problem.lhs, {1, 2, -3, kNan});
        draw(problem.rhs, {1, 2, -3, kNan});
        draw(problem.grad_out, {1, 2, 3, -1, -2, -3, kNan});
        ASSERT_TRUE(right(problem));
    }
}

// The CPU has a kernel of its own for copies of f32 nodes.
TEST_P(Graphs, NansAmongWideNodes) {
    for (int round = 0; round < share_of(12); ++round) {
        GraphCase problem = make(small_matrix(), {.call = GraphCall::gspmm,
                                                  .op = rukh_op_copy_lhs,
                                                  .reduce = kReducers[random.between(2, 5)],
                                                  .lhs_features = {random.between(16, 80)},
                                                  .arg_node = kInt32});
        draw(problem.lhs, {1, 2, -3, kInf, -kInf, kNan});
        ASSERT_TRUE(right(problem));
    }
}

TEST_P(Graphs, SoftmaxOfFiniteScoresRaisesNoException) {
    if (handle.backend() != rukh_backend_cpu) {
        GTEST_SKIP() << "GPU kernels raise no exceptions";
    }
    const Matrix long_rows = hubs(random, hub_length());
    for (int round = 0; round < share_of(24); ++round) {
        GraphOptions options = random_options(GraphCall::edge_softmax);
        options.rhs_features = {random.between(1, 5)};
        options.rhs = {};
        GraphCase problem = make(round % 6 == 5 ? long_rows : small_matrix(), options);
        const double most = largest_finite(options.type);
        draw(problem.rhs, {most, -most, -most, 1});
        ASSERT_EQ(float_exceptions_of(problem), 0) << problem;
    }
}

TEST_P(Graphs, SoftmaxOfLargeMaskedAndNanScores) {
    const std::vector<Numbers> kinds{{-20, -11.5, -3, 0, 0.25, 7, 20},
                                     {1000, 1004, 1016, -1000},
                                     {-60000, 60000},
                                     {-2000, -2008, -kInf},
                                     {-kInf, -kInf, -kInf, 1},
                                     {1, 2, 3, -1, -2, -3, kNan}};
    for (int round = 0; round < share_of(72); ++round) {
        GraphCase problem = make(small_matrix(), random_options(GraphCall::edge_softmax));
        draw(problem.rhs, kinds[round % kinds.size()]);
        ASSERT_TRUE(right(problem));
    }
}

// The reference allows for rounding the gap between two scores. Here it is exact, which leaves two
// ulp for the exponential and three roundings after it.
TEST_P(Graphs, SoftmaxIsAccurateDownToTheLeastNormalNumber) {
    const int64_t rows = on_simt() ? 128 : 4096;
    std::vector<std::vector<int64_t>> columns(rows);
    for (int64_t row = 0; row < rows; ++row) {
        columns[row] = {row, row};
    }
    for (const auto& [type, widest_gap, roundoff, least_normal] :
         {std::tuple{kF32, 110.0, 0x1p-24, 0x1p-126}, {kF64, 750.0, 0x1p-53, 0x1p-1022}}) {
        GraphOptions options{.call = GraphCall::edge_softmax, .pattern = {.is_pattern = true}};
        options.type = type;
        GraphCase problem(handle, matrix_of(rows, columns), options);
        Numbers scores(2 * rows);
        for (int64_t row = 0; row < rows; ++row) {
            scores[2 * row] = -widest_gap * (row + 1) / rows;
        }
        assign(problem.rhs, scores);
        run(problem);
        const Numbers out = numbers_in(problem.out);
        for (int64_t e = 0; e < 2 * rows; e += 2) {
            const long double wanted = 1 / (1 + std::exp(-1.0L * scores[e].real()));
            const double got = out[e].real();
            ASSERT_TRUE(wanted < least_normal ? got >= 0 && got <= least_normal
                                              : std::abs(got - wanted) <= 7 * roundoff * wanted)
                << "type " << type << ": a score of " << scores[e].real() << " gives " << got;
        }
    }
}

// Only in f64 is the bound of so long a sum below one term, so most rounds have that type.
TEST_P(Graphs, Hubs) {
    const Matrix matrix = hubs(random, hub_length());
    for (int round = 0; round < 30; ++round) {
        if (takes(round)) {
            GraphOptions options = narrow_options(kGraphCalls[round % 5]);
            options.type = round < 20 ? kF64 : options.type;
            options.reduce = kReducers[round / 5];
            ASSERT_TRUE(right(matrix, options));
        }
    }
}

TEST_P(Graphs, TiesInAHubGoToTheFirstStoredEntry) {
    const Matrix matrix = hubs(random, hub_length());
    for (int round = 0; round < share_of(12); ++round) {
        GraphOptions options = random_options(GraphCall::gspmm);
        options.op = rukh_op_copy_rhs;
        options.reduce = kReducers[random.between(2, 5)];
        options.rhs_features = {4};
        options.rhs = {};
        options.arg_node = kInt64;
        options.arg_entry = kInt32;
        GraphCase problem = make(matrix, options);
        // All are equal; the best come late; NaNs come after infinities; all are NaN.
        Numbers values(problem.rhs.count());
        for (int64_t p = 0; p < matrix.nnz(); ++p) {
            const bool is_late = p % hub_length() > hub_length() / 2;
            Number* features = &values[4 * problem.pattern.edges[p].id];
            features[0] = 1;
            features[1] = is_late ? p % 3 - 1 : 0;
            features[2] = is_late ? kNan : (round % 2 == 0 ? kInf : -kInf);
            features[3] = kNan;
        }
        assign(problem.rhs, values);
        ASSERT_TRUE(right(problem));
    }
}

TEST_P(Graphs, SoftmaxOfAHubWhosePartsHaveDifferentMaxima) {
    const Matrix matrix = hubs(random, hub_length());
    for (int round = 0; round < share_of(6); ++round) {
        GraphOptions options = random_options(GraphCall::edge_softmax);
        options.type = round % 3 == 2 ? kF32 : kF64;
        options.rhs_features = {3};
        options.rhs = {};
        GraphCase problem = make(matrix, options);
        assign(problem.rhs, drifting_scores(problem.pattern));
        ASSERT_TRUE(right(problem));
    }
}

TEST_P(Graphs, BitsDoNotDependOnTheThreads) {
    const std::vector<Matrix> matrices{hubs(random, hub_length()),
                                       power_law_graph(on_simt() ? 40 : 3000, 8, 1)};
    for (int round = 0; round < 20; ++round) {
        if (takes(round)) {
            GraphOptions options = narrow_options(kGraphCalls[round % 5]);
            options.type = random.one_in(2) ? kF32 : kF64;
            options.reduce = kReducers[round / 10 * random.between(1, 3)];
            GraphCase problem = make(matrices[round % 2], options);
            prepare(problem, random.one_in(2));
            EXPECT_TRUE(has_same_bits(
                problem, {&problem.out.device, &problem.arg_node.device, &problem.arg_entry.device,
                          &problem.grad_lhs.device, &problem.grad_rhs.device}))
                << problem;
        }
    }
}

class GpuGraphs : public Graphs {
protected:
    void SetUp() override {
        if (handle.backend() == rukh_backend_cpu) {
            GTEST_SKIP() << "only a GPU has these kernels";
        }
    }

    /// A tile of a small graph then has several stages, as those of a large one have.
    void lengthen_tiles() {
        std::string card;
        const auto note = [](const char* name, const char*, int, void* context) {
            *static_cast<std::string*>(context) = name;
        };
        check(rukh_list_tuning(handle, note, &card));
        const std::string table = R"({"format":1,"architectures":{")" + card +
                                  R"(":{"gspmm.shortest_tile":{"short_narrow":512,)"
                                  R"("short_wide":512,"long_narrow":512,"long_wide":512}}}})";
        check(rukh_set_tuning(handle, table.c_str()));
    }

    /// Runs of empty rows, of short ones and of hubs, each longer than a stage.
    Matrix uneven_graph() {
        std::vector<std::vector<int64_t>> rows;
        for (int run = 0; run < 2; ++run) {
            for (const auto& [count, longest] : {std::pair{300, 0}, {3, 700}, {150, 3}, {8, 70}}) {
                for (int i = random.between(count / 2, count); i >= 0; --i) {
                    std::vector<int64_t>& row = rows.emplace_back(random.between(0, longest));
                    std::ranges::generate(row, [&] { return random.between(0, 19); });
                }
            }
        }
        return matrix_of(20, rows);
    }

    /// Checks the result, and gives the compute's kernels.
    KernelNames kernels_in(GraphCase& problem) {
        prepare(problem);
        KernelNames names = kernels_of(handle, [&] { problem.compute(); });
        EXPECT_EQ(problem.find_error(), std::nullopt) << problem;
        return names;
    }
};

INSTANTIATE_TEST_SUITE_P(Variant, GpuGraphs, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(GpuGraphs, RowsAndTiesThatCrossPiecesStagesAndTiles) {
    lengthen_tiles();
    for (int round = 0; round < share_of(36); ++round) {
        GraphOptions options = random_options(GraphCall::gspmm);
        options.trans = kNone;
        const auto width = random.pick<int64_t>({1, 3, 4, 8, 24, 33});
        options.lhs_features = {width};
        options.rhs_features = {random.one_in(2) ? width : 1};
        GraphCase problem = make(uneven_graph(), options);
        draw(problem.lhs, {1, 2, -3, 4});
        draw(problem.rhs, {1, 2, -4});
        ASSERT_TRUE(right(problem));
    }
}

TEST_P(GpuGraphs, UnalignedOperandsTakeSingleFeaturesAndGiveTheSameBits) {
    struct Kind {
        GraphCall call;
        rukh_op op;
        int64_t rhs_width;
        const char* aligned;
        const char* unaligned;
    };
    const Kind kinds[] = {
        {GraphCall::gspmm, rukh_op_copy_lhs, 1, "segmented_reduce.scaled_chunks",
         "segmented_reduce.scaled"},
        {GraphCall::gspmm, rukh_op_mul, 1, "segmented_reduce.scaled_chunks",
         "segmented_reduce.scaled"},
        {GraphCall::gspmm, rukh_op_mul, 24, "segmented_reduce.general_chunks",
         "segmented_reduce.general"},
        {GraphCall::gsddmm, rukh_op_div, 24, "entry_map.operator_chunks", "entry_map.general"},
        {GraphCall::gsddmm, rukh_op_mul, 1, "entry_map.general_chunks", "entry_map.general"},
        {GraphCall::gsddmm, rukh_op_dot, 24, "entry_map.general_chunks", "entry_map.general"}};
    const Matrix matrix = hubs(random, 150);
    for (int round = 0; round < 4 * std::ssize(kinds); ++round) {
        if (takes(round + round / 4)) {
            const Kind& kind = kinds[round / 4];
            GraphOptions options{.call = kind.call, .type = kGraphTypes[round % 4], .op = kind.op};
            options.pattern.format = rocsparse_format_csr;
            options.rhs_target = rukh_target_entry;
            options.lhs_features = {2, 24};
            options.rhs_features = {2, kind.rhs_width};
            GraphCase aligned(handle, matrix, options);
            options.lhs.offset = 1;
            GraphCase unaligned(handle, matrix, options);
            for (GraphCase* problem : {&aligned, &unaligned}) {
                assign(problem->lhs, {0.1, -0.7, 1.3, 2.9, 0.03, -1.1, 5.3});
                assign(problem->rhs, {0.3, 1.7, -0.9, 0.11, 2.3});
            }
            EXPECT_EQ(kernels_in(aligned), KernelNames{kind.aligned});
            EXPECT_EQ(kernels_in(unaligned), KernelNames{kind.unaligned});
            EXPECT_EQ(numbers_in(aligned.out), numbers_in(unaligned.out)) << aligned;
        }
    }
}

// The CPU writes such an output past the caches.
TEST(LargeGraphs, AnAlignedOutputOfOver16MiB) {
    if (on_simt()) {
        GTEST_SKIP() << "simt has no caches to outgrow";
    }
    const Handle handle;
    const Matrix matrix = random_matrix(17000, 500, 17000, 1);
    for (const GraphCall call : {GraphCall::gsddmm, GraphCall::gspmm}) {
        GraphCase problem(handle, matrix,
                          {.call = call, .type = kF64, .lhs_features = {128}, .rhs_features = {1}});
        ASSERT_GT(problem.out.host.values.bytes.size(), 16U << 20);
        EXPECT_EQ(error_of(problem), std::nullopt) << problem;
    }
}

// The CPU prefetches these nodes, and writes gsddmm's whole rows past the caches.
TEST(LargeGraphs, NodesOfF32ThatTheCachesCannotHold) {
    if (on_simt()) {
        GTEST_SKIP() << "simt has no caches to outgrow";
    }
    const Handle handle;
    const Matrix matrix = random_matrix(300, 7000, 14000, 1);
    for (const GraphCall call : {GraphCall::gsddmm, GraphCall::gspmm}) {
        GraphOptions options{
            .call = call, .type = kF32, .lhs_features = {320}, .rhs_features = {320}};
        options.op = call == GraphCall::gsddmm ? rukh_op_sub : rukh_op_copy_lhs;
        options.reduce = rukh_reduce_max;
        options.lhs_target = rukh_target_row;
        options.rhs_target = rukh_target_column;
        GraphCase problem(handle, matrix, options);
        EXPECT_EQ(error_of(problem), std::nullopt) << problem;
    }
}

}  // namespace
}  // namespace rukh::client
