// Sparse attention on random problems, against the reference.
#include "matrices/generators.hpp"
#include "tests/graph/graph_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

const std::vector<int64_t> kHeads{1, 2, 3, 4, 5, 8};
const std::vector<int64_t> kWidths{0, 1, 2, 3, 4, 7, 8, 16, 17, 33, 64, 96, 130, 254};

class Attention : public OnRandomGraphs {
protected:
    /// Draws everything but wide features. Half of the problems have only contiguous tensors.
    AttentionOptions random_options(bool backward) {
        AttentionOptions o{.backward = backward, .type = random.pick(kGraphTypes)};
        o.pattern = random_pattern();
        o.has_ids = o.pattern.is_pattern && random.one_in(2);
        o.trans = random.pick(kOperations);
        o.heads = random.one_in(4) ? 1 : random.pick(kHeads);
        o.d = kWidths[random.between(1, 8)];
        o.dv = random.one_in(2) ? o.d : kWidths[random.between(1, 8)];
        o.score = random.pick(kScores);
        o.scale = random.pick<double>({1, 1, 0.3, 0.3, -0.7, -0.7, 0});
        o.negative_slope = random.pick<double>({0.2, 0.2, 0, -0.5, 1.5});
        o.dropout = random.pick<double>({0, 0, 0, 0, 0.3, 0.3, 0.3, 1});
        o.wide_logsumexp = random.one_in(2);
        o.null[kWeight] = random.one_in(3);
        o.null[kBias] = random.one_in(2);
        o.null[kLogsumexp] = random.one_in(3);
        o.omits_out = backward && random.one_in(2);
        o.lacks_head_axis = random.between(0, (1 << kAttentionTensors) - 1);
        if (random.one_in(2)) {
            for (int t = 0; t < kAttentionTensors; ++t) {
                const bool is_input = t < kOut || t == kGradOut;
                o.layouts[t] = is_input ? random_input(random) : random_output(random);
            }
        }
        o.seed = random.between(1, 1000000);
        return o;
    }

    /// Few features, so that a large graph is quick to check. Only in f64 is the bound of a long
    /// sum below one term.
    AttentionOptions narrow_options(bool backward) {
        AttentionOptions options = random_options(backward);
        options.type = random.one_in(4) ? options.type : kF64;
        options.heads = random.between(1, on_simt() ? 2 : 3);
        options.d = random.between(1, 4);
        options.dv = random.between(1, 4);
        options.dropout = std::min(options.dropout, 0.3);
        return options;
    }

    AttentionCase make(const Matrix& matrix, AttentionOptions options) {
        options.pattern.is_pattern |= matrix.nnz() > matrix.rows * matrix.cols;
        randomise(handle, random);
        return {handle, matrix, options};
    }

    using OnRandomGraphs::right;

    testing::AssertionResult right(const Matrix& matrix, const AttentionOptions& options) {
        AttentionCase problem = make(matrix, options);
        return right(problem);
    }

    /// Row i and column i both have lengths[i] entries, so either can be the group.
    Matrix with_lengths(const std::vector<int64_t>& lengths) {
        const int64_t count = std::ssize(lengths);
        std::vector<std::vector<int64_t>> rows(count + 11);
        for (int64_t i = 0; i < count; ++i) {
            for (int64_t e = 0; e < lengths[i]; ++e) {
                rows[i].push_back(count + random.between(0, 10));
                rows[count + random.between(0, 10)].push_back(i);
            }
        }
        return matrix_of(count + 11, rows);
    }
};

INSTANTIATE_TEST_SUITE_P(Variant, Attention, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Attention, EachPassScoreTypeAndFormat) {
    for (int round = 0; round < (on_simt() ? 2 : 4) * 64; ++round) {
        if (takes(round + round / 6)) {
            AttentionOptions options = random_options(round % 2 == 1);
            options.score = kScores[round / 2 % 2];
            options.type = kGraphTypes[round / 4 % 4];
            options.pattern.format = kGraphFormats[round / 16 % 4];
            ASSERT_TRUE(right(small_matrix(), options));
        }
    }
}

TEST_P(Attention, EachPairOfWidthsAndEachWidthWithEachHeadCount) {
    const Matrix matrix = matrix_of(5, {{0, 4, 4}, {}, {1, 0, 2, 3, 1, 4, 2, 0, 3}, {2}});
    const int widths = std::ssize(kWidths);
    for (int round = 0; round < 2 * widths * (widths + 6); ++round) {
        const int other = round / (2 * widths);
        if (takes(round + other)) {
            AttentionOptions options = random_options(round % 2 == 1);
            options.d = options.dv = kWidths[round / 2 % widths];
            if (other < widths) {
                options.dv = kWidths[other];
            } else {
                options.heads = kHeads[other - widths];
            }
            ASSERT_TRUE(right(matrix, options));
        }
    }
}

TEST_P(Attention, OneNumberForEachHeadAsInGat) {
    const Matrix long_groups = with_lengths({300, 0, 2});
    for (int round = 0; round < 4 * 20; ++round) {
        if (takes(round + round / 4)) {
            AttentionOptions options = narrow_options(round % 4 > 0);
            options.score = rukh_score_additive;
            options.type = round % 4 > 1 ? kF32 : options.type;
            options.null[kWeight] = round % 4 > 1 || options.null[kWeight];
            options.heads = 1 + round / 4;
            options.d = 1;
            ASSERT_TRUE(right(round % 3 == 0 ? long_groups : small_matrix(), options));
        }
    }
}

TEST_P(Attention, EachSubsetOfTheGradients) {
    for (int round = 0; round < 2 * 32; ++round) {
        if (takes(round)) {
            AttentionOptions options = random_options(true);
            options.score = kScores[round / 32];
            options.null |= (round % 32) << kGradQ;
            ASSERT_TRUE(right(small_matrix(), options));
        }
    }
}

TEST_P(Attention, NoRowsColumnsEntriesOrHeads) {
    for (int round = 0; round < share_of(24); ++round) {
        for (const bool backward : {false, true}) {
            for (const Matrix& matrix : empty_graphs()) {
                ASSERT_TRUE(right(matrix, random_options(backward)));
            }
            AttentionOptions options = random_options(backward);
            options.heads = 0;
            ASSERT_TRUE(right(matrix_of(3, {{0, 2}, {}, {1}}), options));
        }
    }
}

// The CPU's blocks hold 256 entries, or 1024 if the heads are too few for a slice.
TEST_P(Attention, LongGroups) {
    const std::vector<Matrix> matrices{with_lengths({255, 0, 256, 257, 1}),
                                       with_lengths({3, on_simt() ? 1100 : 4099, 513}),
                                       with_lengths({1023, 0, 1024, 1025, 1})};
    for (int round = 0; round < (on_simt() ? 24 : 36); ++round) {
        if (takes(round + round / 6)) {
            AttentionOptions options = narrow_options(round % 2 == 1);
            if (round >= 24) {
                options.heads = 1;
            } else if (round % 12 >= 4 && !on_simt()) {
                options.heads = random.between(4, 5);
                options.type = round % 4 < 2 ? kF32 : options.type;
            }
            if (round % 12 >= 8) {
                options.d = options.dv = random.pick<int64_t>({16, 17, 33, 64});
            }
            ASSERT_TRUE(right(matrices[round / 12], options));
        }
    }
}

// On a GPU, a hub with more parts than a block has teams is merged by the whole block. A head that
// is wider than a warp is taken in strips, which must agree on the hub's maximum.
TEST_P(Attention, HubsOfManyPartsAndStrips) {
    const Matrix matrix = with_lengths({2, 330, 0, 5});
    for (int round = 0; round < 6; ++round) {
        if (takes(round)) {
            AttentionOptions options = narrow_options(round % 3 > 0);
            options.type = kF64;
            options.heads = 1;
            options.d = round % 2 == 0 ? 130 : 3;
            options.dv = round % 2 == 0 ? 3 : 130;
            ASSERT_TRUE(right(matrix, options));
        }
    }
}

// On a GPU, the dot products of a head that is wider than a warp are found beforehand. The widths
// are just beyond 64 lanes of 16 bytes.
TEST_P(Attention, HeadsWiderThanAWarpInEachType) {
    const Matrix matrix = matrix_of(5, {{0, 4, 4}, {}, {1, 0, 2, 3, 1, 4, 2, 0, 3}, {2}});
    for (int round = 0; round < 48; ++round) {
        if (takes(round + round / 2 + round / 4)) {
            AttentionOptions options = random_options(round % 2 == 1);
            options.score = kScores[round / 2 % 2];
            options.type = kGraphTypes[round / 4 % 4];
            options.heads = random.between(1, 3);
            options.scale = 0.03;
            const int64_t chunk = options.type == kF64 ? 2 : options.type == kF32 ? 4 : 8;
            const int64_t wide = 64 * chunk + random.pick<int64_t>({1, chunk});
            options.d = round / 16 == 0 ? random.between(0, 3) : wide;
            options.dv = round / 16 == 1 ? random.between(0, 3) : wide;
            ASSERT_TRUE(right(matrix, options));
        }
    }
}

// On a GPU, short rows share a window, whose size depends on the heads. These fill one exactly,
// overflow it, or put more rows in it than a warp has lanes. The longest are split among tiles.
TEST_P(Attention, EdgeSoftmaxOfRowsOfEveryLength) {
    const std::vector<int64_t> heads{1, 2, 3, 8, 20, 70};
    for (int round = 0; round < 4 * std::ssize(heads); ++round) {
        if (takes(round + round / 6)) {
            const int64_t window = std::max<int64_t>(224 / heads[round % 6], 7);
            std::vector<int64_t> lengths(150, round % 2);
            for (const int64_t length : {window - 1, window, window + 1, 2 * window, 9 * window}) {
                lengths.insert(lengths.begin() + random.between(0, 150), length);
            }
            for (int row = 0; row < 30; ++row) {
                lengths.push_back(random.between(0, 9));
            }
            std::vector<std::vector<int64_t>> rows;
            rows.reserve(lengths.size());
            for (const int64_t length : lengths) {
                rows.emplace_back(length, random.between(0, 4));
            }
            const bool is_backward = round / 6 % 2 == 1;
            GraphCase problem(
                handle, matrix_of(5, rows),
                {.call = is_backward ? GraphCall::edge_softmax_backward : GraphCall::edge_softmax,
                 .type = round < 12 ? kF32 : random.pick(kGraphTypes),
                 .has_ids = random.one_in(2),
                 .rhs_features = {heads[round % 6]}});
            ASSERT_TRUE(right(problem));
        }
    }
}

// These settings make the CPU split long groups among many tiles, prefetch, and stream its output.
TEST_P(Attention, SmallTilesAndCaches) {
    const ScopedTuning small("min_graph_tile=16,team_work=0,l2_bytes=1,l3_bytes=1");
    for (int round = 0; round < 8; ++round) {
        if (takes(round + round / 2)) {
            AttentionOptions options = narrow_options(round % 2 == 1);
            options.heads = on_simt() ? 1 : 5;
            options.dv = round < 4 ? 16 : options.dv;
            ASSERT_TRUE(right(with_lengths({3, 300, 0, 270}), options));
        }
    }
}

// On the CPU, their dot products go to SDDMM's kernel for long rows.
TEST_P(Attention, WideHeadsThatFillNoSlice) {
    for (int round = 0; round < 16; ++round) {
        if (takes(round + round / 4)) {
            AttentionOptions options = random_options(round % 2 == 1);
            options.type = kGraphTypes[round / 2 % 4];
            options.score = rukh_score_dot;
            options.heads = round < 8 ? 1 : 5;
            options.d = options.dv = options.type == kF64 ? 50 : 100;
            options.scale = 0.3;
            options.dropout = std::min(options.dropout, 0.3);
            ASSERT_TRUE(right(with_lengths({on_simt() ? 20 : 300, 0, 3}), options));
        }
    }
}

TEST_P(Attention, LargeAndMaskedScores) {
    const std::vector<Numbers> kinds{{-20, -11.5, -3, 0, 0.25, 7, 20},
                                     {1000, 1004, 1016, -1000},
                                     {-2000, -2008, -kInf},
                                     {-kInf, -kInf, -kInf, 1}};
    for (int round = 0; round < 48; ++round) {
        if (takes(round)) {
            AttentionOptions options = random_options(round / 4 % 2 == 1);
            options.null[kBias] = false;
            AttentionCase problem = make(small_matrix(), options);
            draw(problem.tensors[kBias], kinds[round % 4]);
            ASSERT_TRUE(right(problem));
        }
    }
}

TEST_P(Attention, AHubWhosePartsHaveDifferentMaxima) {
    const Matrix matrix = hubs(random, hub_length());
    for (int round = 0; round < (on_simt() ? 6 : 2); ++round) {
        if (takes(round)) {
            AttentionOptions options = narrow_options(round % 2 == 1);
            options.type = kF64;
            options.heads = 3;
            options.null[kBias] = false;
            options.layouts[kBias] = {};
            AttentionCase problem = make(matrix, options);
            assign(problem.tensors[kBias], drifting_scores(problem.pattern));
            ASSERT_TRUE(right(problem));
        }
    }
}

TEST_P(Attention, TheSeparateCallsAreWithinTheSameBounds) {
    for (int round = 0; round < share_of(24); ++round) {
        AttentionOptions options = random_options(false);
        options.type = random.one_in(2) ? kF32 : kF64;
        options.score = rukh_score_dot;
        options.scale = 1;
        options.dropout = 0;
        options.null[kBias] = options.null[kLogsumexp] = true;
        options.lacks_head_axis = 0;
        AttentionCase problem = make(small_matrix(), options);
        ASSERT_TRUE(right(problem));
        problem.restore();
        problem.separate_calls()();
        ASSERT_EQ(problem.find_error(), std::nullopt) << problem;
    }
}

TEST_P(Attention, FiniteInputRaisesNoException) {
    if (handle.backend() != rukh_backend_cpu) {
        GTEST_SKIP() << "GPU kernels raise no exceptions";
    }
    for (int round = 0; round < share_of(120); ++round) {
        AttentionOptions options = random_options(round % 2 == 0);
        options.d = random.pick(kWidths);
        options.dv = random.pick(kWidths);
        AttentionCase problem = make(small_matrix(), options);
        ASSERT_EQ(float_exceptions_of(problem), 0) << problem;
    }
}

// A kernel that takes entries in groups must not fill one up with such a pair.
TEST_P(Attention, RowsThatNoEntryPairsDoNotOverflow) {
    if (handle.backend() != rukh_backend_cpu) {
        GTEST_SKIP() << "GPU kernels raise no exceptions";
    }
    for (const int64_t d : {2, 16, 130}) {
        const AttentionOptions options{.d = d, .null = 1 << kWeight | 1 << kBias};
        AttentionCase problem(handle, matrix_of(2, {{}, {0}, {1}}), options);
        Numbers queries(3 * d, 1e-30);
        std::fill_n(queries.begin(), d, 1e30);
        assign(problem.tensors[kQ], queries);
        assign(problem.tensors[kK], {1e30});
        EXPECT_EQ(float_exceptions_of(problem), 0) << problem;
    }
}

TEST_P(Attention, ExtremeBiasesInLongGroupsRaiseNoException) {
    if (handle.backend() != rukh_backend_cpu) {
        GTEST_SKIP() << "GPU kernels raise no exceptions";
    }
    const Matrix matrix = hubs(random, hub_length());
    for (int round = 0; round < share_of(12); ++round) {
        AttentionOptions options = narrow_options(round % 2 == 0);
        options.null[kBias] = false;
        options.layouts[kBias] = {};
        options.wide_logsumexp = true;
        AttentionCase problem = make(matrix, options);
        // Whole pieces of a group have each sign.
        const double most = largest_finite(options.type);
        Numbers biases(problem.tensors[kBias].count());
        for (int64_t p = 0; p < matrix.nnz(); ++p) {
            const double bias = p % hub_length() < hub_length() / 2 ? -most : most;
            std::fill_n(&biases[problem.pattern.edges[p].id * options.heads], options.heads, bias);
        }
        assign(problem.tensors[kBias], biases);
        ASSERT_EQ(float_exceptions_of(problem), 0) << problem;
    }
}

TEST_P(Attention, BitsDoNotDependOnTheThreads) {
    const std::vector<Matrix> matrices{hubs(random, hub_length()),
                                       power_law_graph(on_simt() ? 40 : 3000, 8, 1)};
    for (int round = 0; round < (on_simt() ? 24 : 8); ++round) {
        if (takes(round)) {
            AttentionOptions options = narrow_options(round % 2 == 1);
            options.type = random.one_in(2) ? kF32 : kF64;
            options.score = kScores[round / 2 % 2];
            AttentionCase problem = make(matrices[round / 4 % 2], options);
            prepare(problem, random.one_in(2));
            std::vector<const Buffer*> outputs;
            for (int t = kOut; t < kAttentionTensors; ++t) {
                outputs.push_back(&problem.tensors[t].device);
            }
            EXPECT_TRUE(has_same_bits(problem, outputs)) << problem;
        }
    }
}

// The CPU prefetches q, k and v, and writes the larger outputs past the caches. The widths end in
// a whole strip, a part of one, a half and one that is moved back.
TEST(LargeAttention, KeysAndValuesThatTheCachesCannotHold) {
    if (on_simt()) {
        GTEST_SKIP() << "simt has no caches to outgrow";
    }
    const Handle handle;
    const auto check = [&](int64_t columns, const AttentionOptions& options) {
        AttentionCase problem(handle, random_matrix(200, columns, 2000, 1), options);
        EXPECT_EQ(error_of(problem), std::nullopt) << problem;
    };
    for (const int64_t heads : {1, 5}) {
        for (const int64_t columns : {4000, 17000}) {
            for (const bool backward : {false, true}) {
                check(columns / heads, {.backward = backward, .heads = heads, .d = 64, .dv = 64});
            }
        }
    }
    check(9000, {.heads = 1, .d = 128, .dv = 128, .scale = 0.125});
    for (const int64_t dv : {80, 96, 240}) {
        check(500000 / dv, {.heads = 5, .d = 4, .dv = dv});
    }
    check(7000, {.type = kF64, .heads = 3, .d = 4, .dv = 56});
}

}  // namespace
}  // namespace rukh::client
