// Bad arguments to sparse attention, and the size of its buffer.
#include "tests/graph/graph_support.hpp"
#include "tests/support/wild_tensors.hpp"

namespace rukh::client {
namespace {

/// On a graph of 3 x 4 with 5 entries, unless describe() gives another.
class AttentionArguments : public InEachStage {
protected:
    AttentionArguments() {
        describe(3, 4, 5);
    }

    void describe(int64_t rows, int64_t cols, int64_t nnz, rocsparse_datatype type = kF32) {
        rocsparse_spmat_descr created = nullptr;
        check(rukh_create_pattern_descr(&created, rocsparse_format_csr, rows, cols, nnz, kWild,
                                        kWild, nullptr, kI32, kI32, kBase0));
        pattern = own(created);
        for (int t = 0; t < kAttentionTensors; ++t) {
            shapes[t] = sizes.shape_of(t, rows, cols, nnz);
            descrs[t] = tensor(shapes[t], type);
        }
    }

    /// Runs `test` for each pass, or for each tensor of each.
    void in_each_pass(const std::function<void()>& test) {
        for (const bool pass : {false, true}) {
            backward = pass;
            SCOPED_TRACE(backward ? "backward" : "forward");
            test();
        }
    }

    void for_each_tensor(const std::function<void(int, const std::string&)>& test) {
        in_each_pass([&] {
            for (int t = 0; t < (backward ? kAttentionTensors : kGradOut); ++t) {
                test(t, kAttentionNames[t]);
            }
        });
    }

    rocsparse_status given(int t, rocsparse_dnmat_descr descr) {
        return with(descrs[t], descr, call);
    }

    AttentionOptions sizes{.heads = 2, .d = 6, .dv = 7};
    bool backward = false;
    rocsparse_operation trans = kNone;
    struct {
        rukh_attention_options known{sizeof known, rukh_score_additive, 1, 0.2, 0.5, 1};
        uint64_t further = 0;
    } extended;
    rukh_attention_options* options = &extended.known;
    rocsparse_spmat_descr pattern = nullptr;
    std::array<Shape, kAttentionTensors> shapes;
    AttentionDescrs descrs{};

    const std::function<rocsparse_status()> call = [this] {
        return unwritten(call_attention(backward, handle, trans, options, pattern, descrs, stage,
                                        size_pointer, buffer));
    };
};

INSTANTIATE_TEST_SUITE_P(Stage, AttentionArguments, testing::ValuesIn(kStages));

TEST_P(AttentionArguments, TheSizeQueryReadsDescriptorsAlone) {
    stage = rukh_stage_buffer_size;
    in_each_pass([&] {
        EXPECT_EQ(call(), kSuccess) << rukh_last_error();
        EXPECT_EQ(with(options->size, sizeof extended, call), kSuccess) << rukh_last_error();
        EXPECT_TRUE(refused(with(size_pointer, nullptr, call), kInvalidPointer, "buffer_size"));
    });
}

TEST_P(AttentionArguments, NullPointers) {
    in_each_pass([&] {
        EXPECT_TRUE(refused(with(handle, nullptr, call), kInvalidHandle, "handle is null"));
        EXPECT_TRUE(refused(with(options, nullptr, call), kInvalidPointer, "options is null"));
        EXPECT_TRUE(refused(with(pattern, nullptr, call), kInvalidPointer, "pattern is null"));
    });
    for_each_tensor([&](int t, const std::string& name) {
        if (t <= kV || t == (backward ? kGradOut : kOut)) {
            EXPECT_TRUE(refused(given(t, nullptr), kInvalidPointer, name + " is null"));
        }
    });
    stage = rukh_stage_compute;
    descrs[kV] = strided(shapes[kV], {1, 4, 8});
    in_each_pass(
        [&] { EXPECT_TRUE(refused(with(buffer, nullptr, call), kInvalidPointer, "temp_buffer")); });
}

TEST_P(AttentionArguments, TheBackwardPassNeedsNoResultOfTheForwardOne) {
    stage = rukh_stage_buffer_size;
    backward = true;
    descrs[kOut] = descrs[kLogsumexp] = nullptr;
    EXPECT_EQ(call(), kSuccess) << rukh_last_error();
}

TEST_P(AttentionArguments, EnumeratorsAndOptions) {
    extended.further = 1;
    in_each_pass([&] {
        EXPECT_TRUE(refused(with(stage, rukh_stage(4), call), kInvalidValue, "stage"));
        EXPECT_TRUE(refused(with(trans, rocsparse_operation(0), call), kInvalidValue, "trans"));
        EXPECT_TRUE(refused(with(options->score, rukh_score(2), call), kInvalidValue, "score"));
        for (const size_t size : {size_t{0}, sizeof *options - 1, sizeof extended}) {
            EXPECT_TRUE(refused(with(options->size, size, call), kInvalidValue, "options")) << size;
        }
        for (const auto& [number, name] : {std::pair{&options->scale, "scale"},
                                           {&options->negative_slope, "negative_slope"},
                                           {&options->dropout, "dropout"}}) {
            for (const double bad : {kNan.real(), kInf, -kInf, 1e39}) {
                EXPECT_TRUE(refused(with(*number, bad, call), kInvalidValue, name)) << bad;
            }
        }
        for (const double bad : {-0.01, 1.01}) {
            EXPECT_TRUE(refused(with(options->dropout, bad, call), kInvalidValue, "dropout"));
        }
    });
}

TEST_P(AttentionArguments, OtherFormatsAndBatches) {
    in_each_pass([&] { expect_only_graphs(pattern, call); });
}

TEST_P(AttentionArguments, Types) {
    for_each_tensor([&](int t, const std::string& name) {
        EXPECT_TRUE(refused(given(t, tensor(shapes[t], kF64)), kTypeMismatch, name + " is f64_r"));
    });
    for (const auto& [type, name] : {std::pair{kC32, "f32_c"}, {kInt32, "i32_r"}}) {
        describe(3, 4, 5, type);
        in_each_pass([&, name = name] { EXPECT_TRUE(refused(call(), kNotImplemented, name)); });
    }
    describe(3, 4, 5, kF16);
    for_each_tensor([&](int t, const std::string& name) {
        const auto other = t == kLogsumexp ? kBf16 : kF32;
        EXPECT_TRUE(refused(given(t, tensor(shapes[t], other)), kTypeMismatch, name + " is "));
    });
}

// Either of two tensors that disagree on the features may be blamed, so only the shape is sought.
TEST_P(AttentionArguments, EveryAxisHasExactlyItsExtent) {
    for_each_tensor([&](int t, const std::string& name) {
        std::vector<Shape> wrong{{}, shapes[t], shapes[t]};
        wrong[1].push_back(2);
        wrong[2].erase(wrong[2].begin() + (t % kGradQ == kWeight ? 0 : 1));
        for (size_t axis = 0; axis < shapes[t].size(); ++axis) {
            ++wrong.emplace_back(shapes[t])[axis];
            wrong.emplace_back(shapes[t])[axis] = 1;
        }
        for (const Shape& shape : wrong) {
            EXPECT_TRUE(refused(given(t, tensor(shape)), kInvalidSize, to_string(shape))) << name;
        }
    });
    EXPECT_TRUE(refused(with(trans, kTranspose, call), kInvalidSize, "q is [3, 2, 6]"));
}

TEST_P(AttentionArguments, TheDotScoreIgnoresTheWeight) {
    stage = rukh_stage_buffer_size;
    options->score = rukh_score_dot;
    in_each_pass([&] { EXPECT_EQ(given(kWeight, tensor({9}, kC64)), kSuccess); });
}

TEST_P(AttentionArguments, OutputsThatOverlap) {
    for_each_tensor([&](int t, const std::string& name) {
        if (t < (backward ? kGradQ : kOut)) {
            return;
        }
        EXPECT_TRUE(refused(given(t, strided(shapes[t], Shape(shapes[t].size(), 1))), kInvalidValue,
                            name + " overlap"));
        for (int other = 0; other < t; ++other) {
            const rocsparse_status status = given(t, over(descrs[other], shapes[t]));
            EXPECT_TRUE(refused(status, kInvalidPointer, name)) << kAttentionNames[other];
            EXPECT_TRUE(refused(status, kInvalidPointer, kAttentionNames[other])) << name;
        }
    });
}

TEST_P(AttentionArguments, OnlyAGpuLimitsTheFeaturesOfANode) {
    stage = rukh_stage_buffer_size;
    sizes = {.heads = 2, .d = 1, .dv = int64_t{1} << 30};
    describe(3, 4, 5);
    in_each_pass([&] {
        if (Handle().backend() == rukh_backend_cpu) {
            EXPECT_EQ(call(), kSuccess) << rukh_last_error();
        } else {
            EXPECT_TRUE(refused(call(), kNotImplemented, "fewer than 2^31 features"));
        }
    });
}

TEST_P(AttentionArguments, TheBufferHoldsNoFeaturesOfEntries) {
    constexpr int64_t kEntries = 100'000'000;
    stage = rukh_stage_buffer_size;
    for (const auto& [heads, width] : {std::pair{1, 64}, {8, 16}}) {
        sizes = {.heads = heads, .d = width, .dv = width};
        describe(1'000'000, 1'000'000, kEntries);
        const auto bytes_for_each_entry = [&](bool pass) {
            size_t size = 0;
            check(call_attention(pass, handle, trans, options, pattern, descrs, stage, &size, {}));
            return 1.0 * size / kEntries;
        };
        EXPECT_LT(bytes_for_each_entry(false), heads * sizeof(float) / 4.0);
        // Three sums for each head, an index of the columns, and the partial sums of long groups.
        EXPECT_LT(bytes_for_each_entry(true), 4 * heads * sizeof(float) + 32);
    }
}

}  // namespace
}  // namespace rukh::client
