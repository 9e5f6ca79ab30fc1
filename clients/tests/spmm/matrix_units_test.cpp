// SpMM and SDDMM on f16 and bf16 blocks that a GPU gives to its matrix units.
#include <cmath>

#include "tests/sddmm/sddmm_support.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/kernels.hpp"

namespace rukh::client {
namespace {

/// Fills each entry of a pattern with a block of random values.
Matrix with_full_blocks(const Matrix& pattern, int64_t side, Random& random) {
    Matrix matrix;
    matrix.rows = pattern.rows * side;
    matrix.cols = pattern.cols * side;
    for (int64_t row = 0; row < matrix.rows; ++row) {
        for (int64_t i = pattern.offsets[row / side]; i < pattern.offsets[row / side + 1]; ++i) {
            for (int64_t col = 0; col < side; ++col) {
                matrix.columns.push_back(pattern.columns[i] * side + col);
                matrix.values.emplace_back(random.between(-64, 64) / 64.0);
            }
        }
        matrix.offsets.push_back(matrix.nnz());
    }
    return matrix;
}

/// Its rows are empty, short and full, and it has about as many values for any side.
Matrix random_blocks(int64_t side, Random& random) {
    const int64_t cols = random.between(1, std::max<int64_t>(160 / side, 2));
    std::vector<std::vector<int64_t>> rows(random.between(1, std::max<int64_t>(80 / side, 2)));
    for (auto& row : rows) {
        const int rarity = random.pick<int>({1, 2, 1000});
        for (int64_t col = 0; col < cols; ++col) {
            if (random.one_in(rarity)) {
                row.push_back(col);
            }
        }
    }
    rows[random.between(0, std::ssize(rows) - 1)] = {cols - 1};
    return with_full_blocks(matrix_of(cols, rows), side, random);
}

SparseLayout random_block_layout(Random& random) {
    SparseLayout layout;
    layout.type = random.pick<rocsparse_datatype>({kF16, kBf16});
    layout.format = random.pick<rocsparse_format>({rocsparse_format_bsr, rocsparse_format_bell});
    randomise(layout, random);
    layout.block_dim = random.pick<int64_t>({16, 16, 32, 48, 64});
    return layout;
}

int64_t random_panel_width(Random& random) {
    return random.one_in(2) ? random.pick<int64_t>({8, 64, 72}) : random.between(1, 90);
}

/// Most random layouts are not aligned.
DenseLayout random_block_operand(rocsparse_datatype type, int batches, Random& random) {
    DenseLayout layout{.type = type};
    randomise(layout, batches, random);
    if (random.one_in(2)) {
        layout.offset = layout.batch_padding = 0;
        layout.padding = random.pick<int64_t>({0, 8});
    }
    return layout;
}

SpmmOptions block_spmm_options(const SpmmTypes& types, rocsparse_format format, int64_t side) {
    SpmmOptions options = spmm_options(types, format, 24);
    options.a.block_dim = side;
    return options;
}

SddmmOptions block_sddmm_options(rocsparse_datatype type, int64_t side) {
    SddmmOptions options;
    options.a.type = options.b.type = options.c.type = type;
    options.c.format = rocsparse_format_bsr;
    options.c.block_dim = side;
    return options;
}

class MatrixUnits : public OnEachVariant {
protected:
    /// A card may lack the units, so only simt must report the kernel.
    void compute_by(const std::string& kernel, StagedCase& problem) const {
        const KernelNames names = kernels_of(handle, [&] { problem.compute(); });
        if (handle.backend() == rukh_backend_simt) {
            EXPECT_TRUE(names.contains(kernel));
        }
    }
};
INSTANTIATE_TEST_SUITE_P(, MatrixUnits, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(MatrixUnits, SpmmMatchesTheReference) {
    for (int round = 0; round < share_of(90); ++round) {
        Random random(first_seed() + round);
        SpmmOptions options;
        options.a = random_block_layout(random);
        options.op_a = random.pick<rocsparse_operation>({kNone, kNone, kTranspose});
        // One column of an untransposed product is an SpMV.
        const int64_t least_width = options.op_a == kNone ? 2 : 1;
        options.n = std::max(random.one_in(8) ? 1 : random_panel_width(random), least_width);
        options.op_b = random.pick(kOperations);
        const int batches = std::max(options.a.batches, random.pick<int>({1, 1, 2}));
        options.b = random_block_operand(options.a.type, batches, random);
        options.c = random_block_operand(random.one_in(2) ? kF32 : options.a.type, batches, random);
        options.c.batches = batches;
        options.b.batches = options.a.batches == 1 ? batches : options.b.batches;
        options.alpha = random_alpha(random);
        options.beta = random_beta(random);
        randomise(handle, random);
        SpmmCase spmm(handle, random_blocks(options.a.block_dim, random), options);
        prepare(spmm, random.pick(kCallers));
        compute_by("spmm.matrix_units", spmm);
        ASSERT_EQ(spmm.find_error(), std::nullopt) << spmm << "round " << round;
    }
}

TEST_P(MatrixUnits, SddmmMatchesTheReference) {
    for (int round = 0; round < share_of(90); ++round) {
        Random random(first_seed() + round);
        SddmmOptions options;
        options.c = random_block_layout(random);
        options.k = random.one_in(16) ? 0 : random_panel_width(random);
        options.op_a = random.pick(kOperations);
        options.op_b = random.pick(kOperations);
        options.a = random_block_operand(options.c.type, options.c.batches, random);
        options.b = random_block_operand(options.c.type, options.c.batches, random);
        options.c.type = random.one_in(2) ? kF32 : options.c.type;
        options.alpha = random_alpha(random);
        options.beta = random_beta(random);
        randomise(handle, random);
        SddmmCase sddmm(handle, random_blocks(options.c.block_dim, random), options);
        compute_by("sddmm.matrix_units", sddmm);
        ASSERT_EQ(sddmm.find_error(), std::nullopt) << "round " << round;
    }
}

// On simt's one multiprocessor a run then has several panels and rows, and blocks of threads loop.
TEST_P(MatrixUnits, SddmmTakesRunsOfStrips) {
    Random random(first_seed());
    std::vector<std::vector<int64_t>> rows(70);
    for (int64_t row = 0; row < std::ssize(rows); ++row) {
        for (int64_t col = 0; col < row % 7; ++col) {
            rows[row].push_back(col);
        }
    }
    SddmmOptions options = block_sddmm_options(kF16, 16);
    options.k = 8;
    SddmmCase sddmm(handle, with_full_blocks(matrix_of(6, rows), 16, random), options);
    compute_by("sddmm.matrix_units", sddmm);
    EXPECT_EQ(sddmm.find_error(), std::nullopt);
}

TEST_P(MatrixUnits, PaddingSpreadsNoNan) {
    Random random(1);
    const Matrix matrix = with_full_blocks(matrix_of(6, {{1}, {1, 2, 3, 4, 5}, {}}), 16, random);
    for (const auto format : {rocsparse_format_bsr, rocsparse_format_bell}) {
        SpmmCase spmm(handle, matrix, block_spmm_options(types_of(kF16), format, 16));
        // No block is in the first column. The values of padding are NaN already.
        for (int64_t i = 0; i < 16 * spmm.b.cols; ++i) {
            spmm.b.host.set(spmm.b.position(0, i % 16, i / 16), kNan);
        }
        spmm.b.upload();
        compute_by("spmm.matrix_units", spmm);
        EXPECT_EQ(spmm.find_error(), std::nullopt) << spmm;
    }
}

// The MI200's instruction for f16 would lose them.
TEST_P(MatrixUnits, SubnormalNumbersOfF16Count) {
    Random random(1);
    SpmmCase spmm(handle, with_full_blocks(matrix_of(1, {{0}}), 16, random),
                  block_spmm_options({kF16, kF16, kF32, kF32}, rocsparse_format_bsr, 16));
    spmm.a.fill(std::ldexp(1.0, -20));
    spmm.b.fill(0, 1);
    compute_by("spmm.matrix_units", spmm);
    EXPECT_EQ(spmm.find_error(Sums::exact), std::nullopt);
}

TEST_P(MatrixUnits, ValuesAtAnOddAddressGiveTheSameBits) {
    Random random(1);
    const Matrix matrix = with_full_blocks(matrix_of(3, {{0, 2}, {1}}), 32, random);
    const auto shifted = [](const SparseOperand& operand) {
        Buffer values(2 + operand.host.bytes.size());
        values.upload(operand.host.bytes, 2);
        check(rocsparse_spmat_set_values(operand.descr.get(), values.data() + 2));
        return values;
    };
    SpmmCase spmm(handle, matrix, block_spmm_options(types_of(kBf16), rocsparse_format_bsr, 32));
    const Bytes product = result_of(spmm);
    const Buffer input = shifted(spmm.a);
    EXPECT_TRUE(result_of(spmm) == product);

    SddmmCase sddmm(handle, matrix, block_sddmm_options(kBf16, 32));
    const Bytes samples = result_of(sddmm);
    const Buffer output = shifted(sddmm.c);
    compute_by("sddmm.matrix_units", sddmm);
    synchronize(handle);
    const Bytes all = output.download();
    EXPECT_TRUE(Bytes(all.begin() + 2, all.end()) == samples);
}

TEST(MatrixUnitChoice, OtherCardsTypesAndBlocksKeepTheOrdinaryKernels) {
    if (Handle().backend() != rukh_backend_simt) {
        GTEST_SKIP() << "only simt can play several cards";
    }
    struct Choice {
        const char* units;
        SpmmTypes types;
        int64_t side;
        bool takes_units;
    };
    for (const Choice& choice : {Choice{"f16", types_of(kF16), 16, true},
                                 {"f16", types_of(kBf16), 16, false},
                                 {"none", types_of(kF16), 16, false},
                                 {"all", types_of(kBf16), 16, true},
                                 {"all", types_of(kF16), 24, false},
                                 {"all", types_of(kF32), 16, false},
                                 {"all", {kF32, kF16, kF32, kF32}, 16, false}}) {
        const ScopedVariable units("RUKH_SIMT_MATRIX_UNITS", choice.units);
        const Handle handle;
        Random random(1);
        const Matrix matrix = with_full_blocks(matrix_of(2, {{1}}), choice.side, random);
        SpmmCase spmm(handle, matrix,
                      block_spmm_options(choice.types, rocsparse_format_bsr, choice.side));
        spmm.allocate_buffer();
        EXPECT_EQ(kernels_of(handle, [&] { spmm.preprocess(); }).empty(), choice.takes_units);
        EXPECT_EQ(kernels_of(handle, [&] { spmm.compute(); }).contains("spmm.matrix_units"),
                  choice.takes_units)
            << choice.units << ", " << spmm;
        EXPECT_EQ(spmm.find_error(), std::nullopt) << spmm;
        SddmmCase sddmm(handle, matrix, block_sddmm_options(choice.types.a, choice.side));
        EXPECT_EQ(kernels_of(handle, [&] { sddmm.compute(); }),
                  KernelNames{choice.takes_units ? "sddmm.matrix_units" : "sddmm.lane_groups"});
        EXPECT_EQ(sddmm.find_error(), std::nullopt);
    }
}

}  // namespace
}  // namespace rukh::client
