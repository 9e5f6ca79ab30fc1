// The routines on bare arrays against the reference, in all four types.
#include "common/spmm/typed_cases.hpp"
#include "common/vector/vector_case.hpp"
#include "matrices/generators.hpp"
#include "tests/solve/solve_support.hpp"

namespace rukh::client {
namespace {

const Numbers kScalars{0, 1, 1, {-1.5, 0.75}, {0.5, -2}};

/// A round has one type and one of `kinds` kinds of call, so that all pairs come up.
class Typed : public OnEachVariant {
protected:
    template <class Check>
    void for_each_round(int kinds, int repeats, Check check_round) {
        for (int round = 0; round < 4 * kinds * repeats; ++round) {
            if (takes(round) && !HasFailure()) {
                SCOPED_TRACE("round " + std::to_string(round));
                random = Random(first_seed() + round);
                randomise(handle, random);
                type = kTypedTypes[round % 4];
                check_round(round / 4 % kinds);
            }
        }
    }

    SparseLayout layout_of(rocsparse_format format) {
        SparseLayout layout = random_single_layout(format, random);
        layout.type = type;
        layout.offset_type = layout.index_type = kI32;
        layout.shuffled = false;
        return layout;
    }

    DenseLayout dense_layout(rocsparse_order order) {
        return {type, order, random.between(0, 3), random.between(0, 1)};
    }

    Matrix matrix(int64_t rows, int64_t cols) {
        const int64_t nnz = random.between(0, rows * cols / random.pick<int>({1, 4, 20}));
        return random_matrix(rows, cols, nnz, random.between(0, 1000));
    }

    int64_t side() {
        return random.between(0, random.pick<int64_t>({3, 40, 40}));
    }

    Matrix matrix() {
        const int64_t rows = side();
        return matrix(rows, side());
    }

    Random random{0};
    rocsparse_datatype type{};
};

INSTANTIATE_TEST_SUITE_P(, Typed, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(Typed, Level1) {
    const std::vector calls{VectorCall::axpby,   VectorCall::gather, VectorCall::gather_and_clear,
                            VectorCall::scatter, VectorCall::rot,    VectorCall::spvv,
                            VectorCall::spvv};
    for_each_round(7, 3, [&](int kind) {
        const bool is_complex = reference::facts_of(type).complex;
        VectorOptions options{calls[kind], random.between(0, 300)};
        options.nnz = random.between(0, options.size);
        options.type = options.call == VectorCall::rot && is_complex ? kF64 : type;
        options.type =
            options.call == VectorCall::scatter && random.one_in(4) ? kInt32 : options.type;
        options.base = random.one_in(2) ? kBase0 : kBase1;
        options.shuffled = true;
        options.alpha = random.pick(kScalars);
        options.beta = options.call == VectorCall::rot ? random.pick(kScalars) : 1;
        options.trans = kind == 6 && is_complex ? kConjugate : kNone;
        options.is_typed = true;
        VectorCase problem(handle, options);
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
    });
}

TEST_P(Typed, Products) {
    const std::vector<std::tuple<Routine, rocsparse_format, rocsparse_order>> kinds{
        {Routine::spmv, kCsr, kByColumns},    {Routine::spmv, kCoo, kByColumns},
        {Routine::spmv, kEll, kByColumns},    {Routine::spmv, kBsr, kByColumns},
        {Routine::spmv_ex, kBsr, kByColumns}, {Routine::spmm, kCsr, kByColumns},
        {Routine::spmm, kBsr, kByColumns},    {Routine::spmm, kCsr, kByRows}};
    for_each_round(8, 8, [&](int kind) {
        const auto [routine, format, order] = kinds[kind];
        SpmmOptions options;
        options.routine = routine;
        options.n = side();
        options.op_a = random.pick(kOperations);
        options.op_a = order == kByRows && options.op_a == kConjugate ? kNone : options.op_a;
        options.op_b = random.pick(kOperations);
        options.a = layout_of(format);
        options.b = dense_layout(order);
        options.c = dense_layout(order);
        options.alpha = random.pick(kScalars);
        options.beta = random.pick(kScalars);
        const bool mirrors = kind == 0 && random.one_in(3);
        options.a.matrix_type = rocsparse_matrix_type(mirrors ? random.between(1, 3) : 0);
        TypedProduct problem(handle, mirrors ? matrix(20, 20) : matrix(), options);
        EXPECT_EQ(error_in_tight_buffer(problem, random.one_in(2)), std::nullopt);
    });
}

TEST_P(Typed, SparseProducts) {
    for_each_round(2, 12, [&](int kind) {
        SpgemmOptions options{layout_of(kCsr), layout_of(kCsr), layout_of(kCsr), layout_of(kCsr)};
        options.a.shuffled = options.b.shuffled = random.one_in(2);
        options.op_a = random.one_in(2) ? kNone : random.pick(kOperations);
        options.op_b = random.one_in(2) ? kNone : random.pick(kOperations);
        options.alpha = random.one_in(4) ? std::nullopt : std::optional(random.pick(kScalars));
        options.beta =
            options.alpha && random.one_in(2) ? std::nullopt : std::optional(random.pick(kScalars));
        const std::array sides{side(), side(), side()};
        const auto [m, n, k] = sides;
        const Matrix left = options.op_a == kNone ? matrix(m, k) : matrix(k, m);
        const Matrix right = options.op_b == kNone ? matrix(k, n) : matrix(n, k);
        TypedSpgemm problem(handle, left, right, matrix(m, n), options);
        problem.has_two_steps = kind == 1;
        EXPECT_TRUE(problem.allocate_buffer() == 0 || options.alpha);
        problem.preprocess();
        problem.generic.c.allocate();
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
    });
}

TEST_P(Typed, Conversions) {
    const std::vector<std::pair<rocsparse_format, rocsparse_format>> kinds{
        {kCsr, kEll}, {kEll, kCsr}, {kCsr, kBsr}, {kBsr, kCsr}};
    for_each_round(4, 6, [&](int kind) {
        ConversionOptions options{layout_of(kinds[kind].first), layout_of(kinds[kind].second)};
        options.target.base = options.source.base;
        TypedConversion problem(handle, matrix(), options);
        EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
    });
}

TEST_P(Typed, DenseConversions) {
    for_each_round(3, 5, [&](int kind) {
        const DenseConversionOptions options{layout_of(std::array{kCsr, kCsc, kCoo}[kind]),
                                             dense_layout(kByColumns)};
        TypedToDense to_dense(handle, matrix(), options);
        EXPECT_EQ(error_in_tight_buffer(to_dense), std::nullopt);
        TypedFromDense from_dense(handle, random.one_in(4) ? matrix(3, 700) : matrix(), options);
        EXPECT_EQ(error_in_tight_buffer(from_dense, true), std::nullopt);
    });
}

TEST_P(Typed, Compression) {
    for_each_round(3, 4, [&](int kind) {
        Matrix source = matrix();
        for (Number& value : source.values) {
            value = random.pick<Number>({0, 0.5, -0.5, {0.375, 0.375}, value, value, value});
        }
        CompressCase problem(handle, source, layout_of(kCsr), std::array{0.0, 0.5, 9.0}[kind]);
        EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
    });
}

TEST_P(Typed, Checks) {
    for_each_round(5, 2, [&](int kind) {
        SparseLayout layout = layout_of(std::array{kCsr, kCsc, kCoo, kEll, kBsr}[kind]);
        layout.shuffled = random.one_in(2);
        TypedCheck problem(handle, random_matrix(9, 14, 40, 1), layout);
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
        SparseOperand& sparse = problem.generic.sparse;
        sparse.host.set(random.pick(sparse.entries[0]).position, HUGE_VAL);
        sparse.upload();
        EXPECT_NE(error_in_tight_buffer(problem), std::nullopt);
        EXPECT_EQ(problem.generic.finding, rocsparse_data_status_inf);
    });
}

TEST(TypedExamples, LargeProductsWithoutAnAnalysisShareTheirRows) {
    const Handle handle;
    check(rukh_set_threads(handle, 3));
    for (const auto& [format, side] : {std::pair{kEll, 1}, {kBsr, 4}}) {
        SpmmOptions options;
        options.routine = Routine::spmv;
        options.a = {.format = format, .block_dim = side};
        options.beta = 2;
        TypedProduct problem(handle, laplacian_2d(101, 77), options);
        EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
    }
}

TEST(TypedExamples, BlocksOfACheckNeedNotBeSquare) {
    const Handle handle;
    const FlatArray offsets(kI32, {0, 2, 3});
    const FlatArray indices(kI32, {0, 1, 1});
    for (const auto type : kTypedTypes) {
        FlatArray values(type, 18);
        const auto find = [&](auto query, auto run, int side, rocsparse_fill_mode fill) {
            const auto call = [&](auto forms, auto... last) {
                const auto matrix_type =
                    side == 2 ? rocsparse_matrix_type_triangular : rocsparse_matrix_type_general;
                check(forms(type, handle, rocsparse_direction_row, 2, 2, 3, 2, side, values,
                            offsets, indices, kBase0, matrix_type, fill,
                            rocsparse_storage_mode_sorted, last...));
            };
            size_t size = 0;
            rocsparse_data_status status{};
            call(query, &size);
            call(run, &status, Buffer(size).data());
            return status;
        };
        const auto by_rows = [&](int side, rocsparse_fill_mode fill) {
            return find(RUKH_TYPED(check_matrix_gebsr_buffer_size), RUKH_TYPED(check_matrix_gebsr),
                        side, fill);
        };
        const auto by_columns = [&](int side, rocsparse_fill_mode fill) {
            return find(RUKH_TYPED(check_matrix_gebsc_buffer_size), RUKH_TYPED(check_matrix_gebsc),
                        side, fill);
        };
        for (int i = 0; i < 17; ++i) {
            values.host.set(i, 1);
        }
        values.upload();
        EXPECT_EQ(by_rows(3, kLower), rocsparse_data_status_nan);
        EXPECT_EQ(by_columns(3, kLower), rocsparse_data_status_nan);
        EXPECT_EQ(by_rows(2, kUpper), rocsparse_data_status_success);
        EXPECT_EQ(by_rows(2, kLower), rocsparse_data_status_invalid_fill);
        EXPECT_EQ(by_columns(2, kLower), rocsparse_data_status_success);
    }
}

TEST(TypedExamples, ConversionsRebaseAndANarrowEllCutsRows) {
    const Handle handle;
    const SparseOperand csr(matrix_of(3, {{0, 2}, {}, {1}}), {.base = kBase1}, 1);
    const FlatArray values(kF32, 3);
    const FlatArray columns(kInt32, 3);
    check(call_with(rocsparse_scsr2ell, handle, 3, mat_descr_with(kBase1), csr.device, csr.major,
                    csr.minor, mat_descr_with(kBase0), 1, values, columns));
    synchronize(handle);
    EXPECT_EQ(columns.find_error("columns", std::vector<int64_t>{0, -1, 1}), std::nullopt);
    EXPECT_EQ(values.find_error("values", Numbers{1, 0, 3}), std::nullopt);
}

TEST(TypedExamples, GemmiConjugates) {
    const Handle handle;
    const SparseOperand b(matrix_from({{{0, 1}}, {2}}), {.type = kC32}, 1);
    const FlatArray c(kC32, 2);
    const Scalar one(handle, kC32, 1);
    const Scalar zero(handle, kC32, 0);
    check(call_with(rocsparse_cgemmi, handle, kNone, kConjugate, 1, 2, 1, 2, one, b.device, 1,
                    mat_descr_with(kBase0), b.device, b.major, b.minor, zero, c, 1));
    synchronize(handle);
    EXPECT_EQ(c.find_error("C", Numbers{1, {0, 2}}), std::nullopt);
}

TEST(TypedExamples, AnUnsortedAddendAloneIsSortedWithoutABuffer) {
    const Handle handle;
    const Matrix d = matrix_of(3, {{2, 0}, {1, 2, 0}, {}});
    TypedSpgemm problem(handle, d, d, d, SpgemmOptions{.alpha = {}, .beta = 2});
    check(rocsparse_set_mat_storage_mode(problem.descr_d(), rocsparse_storage_mode_unsorted));
    EXPECT_TRUE(refused(problem.call(rukh_stage_preprocess, nullptr, nullptr), kInvalidPointer,
                        "size query"));
    EXPECT_EQ(problem.allocate_buffer(), 0U);
    problem.preprocess();
    problem.generic.c.allocate();
    EXPECT_EQ(error_in_tight_buffer(problem), std::nullopt);
}

TEST(TypedExamples, AnEmptyTermNeedsNoDescriptorAndNoArrays) {
    const Handle handle;
    const float one = 1;
    size_t size = 1;
    for (const auto& [k, nnz_a] : {std::pair{0, 5}, {3, 0}}) {
        check(rocsparse_scsrgemm_buffer_size(
            handle, kNone, kNone, 3, 3, k, &one, nullptr, nnz_a, nullptr, nullptr, nullptr, 5,
            nullptr, nullptr, &one, nullptr, 0, nullptr, nullptr, make_mat_info().get(), &size));
        EXPECT_EQ(size, 0U);
    }
}

TEST(TypedExamples, CheckedCallsFindTheCountsThatTheyAreNotTold) {
    const ScopedVariable checks("RUKH_CHECK", "1");
    const Handle handle;
    const Matrix a = laplacian_2d(3, 2);
    TypedSpgemm product(handle, a, a, a, SpgemmOptions{});
    product.allocate_buffer();
    product.preprocess();
    product.generic.c.allocate();
    EXPECT_EQ(error_in_tight_buffer(product), std::nullopt);
    TypedToDense dense(handle, a, DenseConversionOptions{{}, {.order = kByColumns}});
    EXPECT_EQ(error_in_tight_buffer(dense), std::nullopt);
    const int32_t wild = 99;
    dense.generic.sparse.minor.upload(std::as_bytes(std::span(&wild, 1)));
    EXPECT_TRUE(refused(dense.call(rukh_stage_compute, nullptr, nullptr), kInvalidValue, "99"));
}

TEST(TypedExamples, AnAnalysedCsrmvMustMatchUntilItIsCleared) {
    const Handle handle;
    SpmmOptions options;
    options.routine = Routine::spmv;
    TypedProduct analysed(handle, random_matrix(9, 9, 20, 1), options);
    analysed.preprocess();
    const auto run_with_info = [&](TypedProduct& other) {
        other.restore();
        std::swap(other.info, analysed.info);
        const rocsparse_status status = other.call(rukh_stage_compute, nullptr, nullptr);
        std::swap(other.info, analysed.info);
        return status;
    };
    TypedProduct other(handle, random_matrix(9, 9, 20, 2), options);
    TypedProduct larger(handle, random_matrix(9, 9, 21, 2), options);
    EXPECT_TRUE(refused(run_with_info(other), kInvalidValue, "descr"));
    std::swap(other.descr, analysed.descr);
    EXPECT_TRUE(refused(run_with_info(other), kInvalidPointer, "index arrays"));
    std::swap(other.descr, larger.descr);
    EXPECT_TRUE(refused(run_with_info(larger), kInvalidSize, "nnz"));
    check(rocsparse_csrmv_clear(handle, analysed.info.get()));
    check(run_with_info(larger));
    EXPECT_EQ(larger.find_error(), std::nullopt);
}

TEST(TypedExamples, TheAnalysisOfAnotherMatrixIsNotUsed) {
    const Handle handle;
    for (const auto format : {kCsr, kBsr}) {
        SpmmOptions options;
        options.routine = Routine::spmv;
        options.op_a = kTranspose;
        options.a = {.format = format, .block_dim = 2};
        const TypedProduct analysed(handle, random_matrix(4, 4, 16, 1), options);
        analysed.preprocess();
        TypedProduct other(handle, random_matrix(6, 6, 9, 2), options);
        check(rocsparse_copy_mat_info(other.info.get(), analysed.info.get()));
        EXPECT_EQ(error_in_tight_buffer(other), std::nullopt);
        if (format == kCsr) {
            other.preprocess();
            EXPECT_TRUE(refused(rocsparse_copy_mat_info(other.info.get(), analysed.info.get()),
                                kInvalidPointer, "dest has an analysis of 6 x 6"));
        }
    }
}

TEST(TypedExamples, ProductsAndLeanConversionsCanBeCaptured) {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "there are no streams";
    }
    const Stream stream = make_stream();
    const Handle handle;
    check(rocsparse_set_stream(handle, stream.get()));
    const Matrix matrix = random_matrix(30, 20, 100, 1);
    SpmmOptions options;
    options.routine = Routine::spmv;
    options.op_a = kTranspose;
    TypedProduct product(handle, matrix, options);
    EXPECT_EQ(error_in_graph(product), std::nullopt);
    product.restore();
    product.preprocess();
    EXPECT_EQ(error_in_graph(product), std::nullopt);
    TypedToDense dense(handle, matrix, DenseConversionOptions{{}, {.order = kByColumns}});
    EXPECT_EQ(error_in_graph(dense), std::nullopt);
}

}  // namespace
}  // namespace rukh::client
