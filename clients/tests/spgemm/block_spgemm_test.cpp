// Sums and products of BSR matrices: bsrgeam, bsrgemm and the generic call.
#include "common/spmm/typed_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/convert/seeded_rounds.hpp"

namespace rukh::client {
namespace {

class BlockSpgemm : public InSeededRounds {
protected:
    /// All four matrices have one layout, but for their bases.
    SpgemmOptions any_options() {
        const SparseLayout layout = any_layout(kBsr);
        SpgemmOptions options{layout, layout, layout, layout};
        for (SparseLayout* each : {&options.a, &options.b, &options.d}) {
            each->base = any_base();
        }
        options.alpha = random_alpha(random);
        options.beta = random_beta(random);
        if (random.one_in(3)) {
            (random.one_in(3) ? options.alpha : options.beta).reset();
        }
        return options;
    }

    /// Its sides are short, since the reference takes each term of a block alone.
    template <class Case>
    Case any_product(const SpgemmOptions& options) {
        const auto extent = [&] {
            return random.one_in(20) ? 0 : random.between(1, 24);
        };
        const auto stored = [&](rocsparse_operation op, int64_t rows, int64_t cols) {
            return op == kNone ? any_matrix(rows, cols) : any_matrix(cols, rows);
        };
        const int64_t m = extent();
        const int64_t k = extent();
        const int64_t n = extent();
        const Matrix a = stored(options.op_a, m, k);
        const Matrix b = stored(options.op_b, k, n);
        return Case(handle, a, b, any_matrix(m, n), options);
    }
};

INSTANTIATE_TEST_SUITE_P(, BlockSpgemm, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(BlockSpgemm, Bsrgeam) {
    expect_no_error(48, [&] {
        const CsrgeamOptions options{type,
                                     any_base(),
                                     any_base(),
                                     any_base(),
                                     random_alpha(random),
                                     random_beta(random),
                                     any_layout(kBsr)};
        const Matrix a = any_matrix();
        CsrgeamCase problem(handle, a, any_matrix(a.rows, a.cols), options);
        return error_of_stages(problem);
    });
}

TEST_P(BlockSpgemm, Bsrgemm) {
    expect_no_error(48, [&] {
        auto problem = any_product<TypedSpgemm>(any_options());
        problem.allocate_buffer();
        problem.preprocess();
        problem.generic.c.allocate();
        problem.compute();
        return problem.find_error();
    });
}

TEST_P(BlockSpgemm, TheGenericCallTakesAnyOperationOrderAndDirection) {
    expect_no_error(72, [&] {
        SpgemmOptions options = any_options();
        options.op_a = random.pick(kOperations);
        options.op_b = random.pick(kOperations);
        const auto index_type = random.one_in(2) ? kI32 : kI64;
        for (SparseLayout* layout : {&options.a, &options.b, &options.d, &options.c}) {
            layout->offset_type = layout->index_type = index_type;
            layout->shuffled = random.one_in(3);
            layout->block_direction = any_layout(kBsr).block_direction;
        }
        auto problem = any_product<SpgemmCase>(options);
        if (random.one_in(2)) {
            return error_of_stages(problem);
        }
        prepare_output(problem);
        check(problem.call_stage(rocsparse_spgemm_stage_symbolic, nullptr, problem.buffer.data()));
        synchronize(handle);
        EXPECT_TRUE(is_blank(problem.c.values));
        check(problem.call_stage(rocsparse_spgemm_stage_numeric, nullptr, problem.buffer.data()));
        return problem.find_error();
    });
}

/// Most rows have one entry, but three are nearly full.
Matrix with_three_hubs(Random& random, int64_t side) {
    std::vector<Integers> rows(side);
    for (int64_t row = 0; row < side; ++row) {
        const bool is_hub = row == 0 || row == 3 || row == side - 1;
        rows[row].resize(is_hub ? 2 * side : 1);
        std::ranges::generate(rows[row], [&] { return random.between(0, side - 1); });
        std::ranges::sort(rows[row]);
    }
    return matrix_of(side, rows);
}

// A GPU cuts these rows into parts, which search only the operands that are sorted.
TEST_P(BlockSpgemm, Hubs) {
    expect_no_error(6, [&] {
        SparseLayout layout = any_layout(kBsr);
        layout.block_dim = random.between(2, 3);
        const Matrix a = with_three_hubs(random, 150 * layout.block_dim);
        const Matrix b = with_three_hubs(random, a.rows);
        CsrgeamCase sum(handle, a, b, {.type = type, .alpha = 2, .layout = layout});
        SpgemmOptions options{layout, layout, layout, layout, kNone, kNone, 2, -1};
        random.pick(std::vector{&options.a, &options.b, &options.d})->shuffled = true;
        SpgemmCase product(handle, a, b, b, options);
        return earliest_error({error_of_stages(sum), error_of_stages(product)});
    });
}

TEST(BlockSpgemmExamples, TheAddendMayHaveTheResultsValues) {
    const Handle handle;
    const Matrix full = random_matrix(6, 6, 36, 1);
    const SparseLayout layout{.format = kBsr, .block_dim = 2};
    SpgemmCase problem(handle, full, full, full,
                       {layout, layout, layout, layout, kNone, kNone, 2, -1});
    prepare_output(problem);
    problem.c.values.device.upload(problem.d.host.bytes);
    problem.d.descr = problem.d.describe(problem.c.values.data());
    problem.compute();
    EXPECT_EQ(problem.find_error(), std::nullopt);
}

TEST(BlockSpgemmExamples, AResultInBlocksNeedsOperandsInTheSameBlocks) {
    const Handle handle;
    const Matrix matrix = laplacian_2d(3, 2);
    const SparseLayout pairs{.format = kBsr, .block_dim = 2};
    const auto query = [&](const SparseLayout& b) {
        size_t size = 0;
        const SpgemmCase problem(handle, matrix, matrix, matrix, {pairs, b, pairs, pairs});
        return problem.call(rukh_stage_buffer_size, &size, nullptr);
    };
    EXPECT_EQ(query(pairs), kSuccess);
    EXPECT_TRUE(refused(query({.format = kBsr, .block_dim = 3}), kNotImplemented, "B"));
    EXPECT_TRUE(refused(query({}), kNotImplemented, "B"));
}

}  // namespace
}  // namespace rukh::client
