// Outputs that overlap inputs.
#include <algorithm>
#include <set>

#include "common/scoped_variable.hpp"
#include "common/sddmm/sddmm_case.hpp"
#include "common/solve/solve_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/dense/dense_support.hpp"
#include "tests/spmm/spmm_support.hpp"

namespace rukh::client {
namespace {

/// An array of floats in the back end's memory.
struct Floats {
    explicit Floats(const std::vector<float>& numbers)
        : memory(std::as_bytes(std::span(numbers))) {}

    float* at(int i) const {
        return reinterpret_cast<float*>(memory.data()) + i;
    }

    std::vector<float> download() const {
        const Bytes bytes = memory.download();
        const auto* first = reinterpret_cast<const float*>(bytes.data());
        const std::span numbers(first, bytes.size() / sizeof(float));
        return {numbers.begin(), numbers.end()};
    }

    Buffer memory;
};

/// Moves an input into the memory of the output, `shift` elements after the output's first.
void move_over(DenseOperand& in, DenseOperand& out, int64_t shift, Buffer& both) {
    const int64_t size = reference::facts_of(in.layout.type).size;
    both = Buffer(out.host.bytes.size() + in.host.bytes.size() + shift * size);
    both.upload(in.host.bytes, shift * size);
    check(rocsparse_dnmat_set_values(in.descr.get(), both.data() + shift * size));
    check(rocsparse_dnmat_set_values(out.descr.get(), both.data()));
}

TEST(Overlap, SpmmGivesTheProductOfTheInputAsItWas) {
    const Handle handle;
    Random random(1);
    for (int round = 0; round < 40; ++round) {
        SpmmOptions options =
            spmm_options(types_of(random.pick(kFloatTypes)), random.pick(kFormats),
                         random.between(1, 9), random.pick(kOperations));
        options.op_b = random.pick(kOperations);
        options.b.order = random.pick<rocsparse_order>({kByRows, kByColumns});
        options.c.order = random.pick<rocsparse_order>({kByRows, kByColumns});
        options.b.batches = options.c.batches = random.between(1, 2);
        SpmmCase spmm(handle, random_matrix(10, 12, 40, round), options);
        Buffer both;
        move_over(spmm.b, spmm.c, random.between(0, 5), both);
        spmm.compute();
        const Bytes result = both.download();
        spmm.c.device.upload(std::span(result).first(spmm.c.host.bytes.size()));
        ASSERT_EQ(spmm.find_error(), std::nullopt) << spmm;
    }
}

TEST(Overlap, SpsmSolvesForTheInputAsItWas) {
    const Handle handle;
    Random random(1);
    for (int round = 0; round < 16; ++round) {
        SolveOptions options{.call = SolveCall::spsm, .n = random.between(1, 4)};
        options.fill = random.one_in(2) ? kLower : kUpper;
        options.b.order = random.pick<rocsparse_order>({kByRows, kByColumns});
        SolveCase solve(handle, with_dominant_diagonal(random_matrix(9, 9, 30, round)), options);
        Buffer both;
        move_over(solve.b, solve.c, random.between(0, 5), both);
        prepare(solve);
        solve.compute();
        const Bytes result = both.download();
        solve.c.device.upload(std::span(result).first(solve.c.host.bytes.size()));
        ASSERT_EQ(solve.find_error(), std::nullopt) << round;
    }
}

TEST(Overlap, SddmmMayWriteOverAnInput) {
    const Handle handle;
    for (const bool over_a : {true, false}) {
        SddmmOptions options;
        options.k = 6;
        SddmmCase sddmm(handle, random_matrix(2000, 2000, 9000, 1), options);
        const DenseOperand& input = over_a ? sddmm.a : sddmm.b;
        check(rocsparse_spmat_set_values(sddmm.c.descr.get(), input.device.data()));
        sddmm.compute();
        const Bytes result = input.device.download();
        sddmm.c.device.upload(std::span(result).first(sddmm.c.host.bytes.size()));
        EXPECT_EQ(sddmm.find_error(), std::nullopt);
    }
}

TEST(OverlapExamples, TypedSpmvInPlaceAndOverItsOwnValues) {
    const Handle handle;
    const FlatArray offsets(kI32, {0, 1, 2});
    const FlatArray columns(kI32, {1, 0});
    const Floats values({1, 1});
    const Floats x({1, 2});
    const float one = 1;
    const MatDescr descr = mat_descr_with(kBase0);
    const auto multiply = [&](float beta, float* y) {
        return rocsparse_scsrmv(handle, kNone, 2, 2, 2, &one, descr.get(), values.at(0),
                                offsets.data<int>(), columns.data<int>(), nullptr, x.at(0), &beta,
                                y);
    };
    check(multiply(0, x.at(0)));
    EXPECT_EQ(x.download(), (std::vector<float>{2, 1}));
    check(multiply(10, x.at(0)));
    EXPECT_EQ(x.download(), (std::vector<float>{21, 12}));
    EXPECT_TRUE(refused(multiply(0, values.at(0)), kInvalidPointer, "overlaps"));
}

TEST(OverlapExamples, SparseVectorsWithinTheirDenseOne) {
    const Handle handle;
    const FlatArray turn(kI32, {1, 2, 0});
    const int* indices = turn.data<int>();
    const Floats y({1, 2, 3});
    const float ten = 10;
    check(rocsparse_sgthr(handle, 3, y.at(0), y.at(0), indices, kBase0));
    EXPECT_EQ(y.download(), (std::vector<float>{2, 3, 1}));
    check(rocsparse_ssctr(handle, 3, y.at(0), indices, y.at(0), kBase0));
    EXPECT_EQ(y.download(), (std::vector<float>{1, 2, 3}));
    check(rocsparse_saxpyi(handle, 3, &ten, y.at(0), indices, y.at(0), kBase0));
    EXPECT_EQ(y.download(), (std::vector<float>{31, 12, 23}));
    EXPECT_TRUE(refused(rocsparse_sroti(handle, 3, y.at(0), indices, y.at(0), &ten, &ten, kBase0),
                        kInvalidPointer, "both are written"));
}

TEST(OverlapExamples, SparseVectorsLateInTheirDenseOne) {
    const Handle handle;
    const FlatArray swap(kI32, {3, 2});
    const Floats y({1, 2, 3, 4});
    const float one = 1;
    check(rocsparse_sgthr(handle, 2, y.at(0), y.at(2), swap.data<int>(), kBase0));
    EXPECT_EQ(y.download(), (std::vector<float>{1, 2, 4, 3}));
    check(rocsparse_ssctr(handle, 2, y.at(2), swap.data<int>(), y.at(0), kBase0));
    EXPECT_EQ(y.download(), (std::vector<float>{1, 2, 3, 4}));
    check(rocsparse_saxpyi(handle, 2, &one, y.at(2), swap.data<int>(), y.at(0), kBase0));
    EXPECT_EQ(y.download(), (std::vector<float>{1, 2, 7, 7}));
}

TEST(OverlapExamples, IndicesThatAreConvertedInPlace) {
    const Handle handle;
    const FlatArray turn(kI32, {1, 2, 0});
    check(rocsparse_inverse_permutation(handle, 3, turn.data<int>(), turn.data<int>(), kBase0));
    EXPECT_EQ(turn.find_error("the inverse", Integers{2, 0, 1}), std::nullopt);
    const FlatArray rows(kI32, {0, 0, 1, 2});
    check(rocsparse_coo2csr(handle, rows.data<int>(), 4, 3, rows.data<int>(), kBase0));
    EXPECT_EQ(rows.find_error("the offsets", Integers{0, 2, 3, 4}), std::nullopt);
}

/// [[1, 2], [3, 4]] in CSR.
struct FullSquare {
    SparseDescr describe(float* own_values) const {
        rocsparse_spmat_descr descr = nullptr;
        check(rocsparse_create_csr_descr(&descr, 2, 2, 4, offsets.data<int>(), columns.data<int>(),
                                         own_values, kI32, kI32, kBase0, kF32));
        return SparseDescr(descr);
    }

    const FlatArray offsets{kI32, {0, 2, 4}};
    const FlatArray columns{kI32, {0, 1, 0, 1}};
    const Floats values{{1, 2, 3, 4}};
};

TEST(OverlapExamples, ATransposeInPlaceAndADenseCopyOverItsSource) {
    const Handle handle;
    const FullSquare a;
    int* offsets = a.offsets.data<int>();
    int* columns = a.columns.data<int>();
    size_t size = 0;
    check(rocsparse_csr2csc_buffer_size(handle, 2, 2, 4, offsets, columns, rocsparse_action_numeric,
                                        &size));
    const Buffer buffer(size);
    check(rocsparse_scsr2csc(handle, 2, 2, 4, a.values.at(0), offsets, columns, a.values.at(0),
                             columns, offsets, rocsparse_action_numeric, kBase0, buffer.data()));
    EXPECT_EQ(a.values.download(), (std::vector<float>{1, 3, 2, 4}));

    const DenseDescr by_columns = tensor_at(a.values.at(0), {2, 2}, {1, 2});
    check(rocsparse_sparse_to_dense(handle, a.describe(a.values.at(0)).get(), by_columns.get(),
                                    rocsparse_sparse_to_dense_alg_default, &size, buffer.data()));
    EXPECT_EQ(a.values.download(), (std::vector<float>{1, 2, 3, 4}));
}

TEST(OverlapExamples, ATypedConversionOverTheEndOfItsSource) {
    const Handle handle;
    const FullSquare a;
    const int* offsets = a.offsets.data<int>();
    const int* columns = a.columns.data<int>();
    const MatDescr descr = mat_descr_with(kBase0);
    for (const int shift : {0, 1, 3}) {
        const Floats for_dense({1, 2, 3, 4, 0, 0, 0});
        check(rocsparse_scsr2dense(handle, 2, 2, descr.get(), for_dense.at(0), offsets, columns,
                                   for_dense.at(shift), 2));
        const Floats for_ell({1, 2, 3, 4, 0, 0, 0});
        const FlatArray ell_columns(kI32, {0, 0, 0, 0});
        check(rocsparse_scsr2ell(handle, 2, descr.get(), for_ell.at(0), offsets, columns,
                                 descr.get(), 2, for_ell.at(shift), ell_columns.data<int>()));
        for (const std::vector<float>& all : {for_dense.download(), for_ell.download()}) {
            EXPECT_EQ(std::vector(&all[shift], &all[shift] + 4), (std::vector<float>{1, 3, 2, 4}));
        }
    }
}

using OverlapInACapture = OnAStream;

// No length is given, and neither a GPU nor a capture can read it.
TEST_F(OverlapInACapture, ASourceWithMoreEntriesThanItsOutput) {
    const FlatArray offsets(kI32, {0, 4, 8});
    const FlatArray columns(kI32, {0, 0, 1, 1, 0, 0, 1, 1});
    const FlatArray ell_columns(kI32, {0, 0, 0, 0});
    const MatDescr descr = mat_descr_with(kBase0);
    for (const int shift : {0, 2, 4, 7}) {
        const std::vector<float> source{1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0};
        const Floats for_dense(source);
        const Floats for_ell(source);
        const Graph graph(stream.get(), [&] {
            check(rocsparse_scsr2dense(handle, 2, 2, descr.get(), for_dense.at(0),
                                       offsets.data<int>(), columns.data<int>(),
                                       for_dense.at(shift), 2));
            check(rocsparse_scsr2ell(handle, 2, descr.get(), for_ell.at(0), offsets.data<int>(),
                                     columns.data<int>(), descr.get(), 2, for_ell.at(shift),
                                     ell_columns.data<int>()));
        });
        graph.run();
        const auto output_of = [&](const Floats& memory) {
            const std::vector<float> all = memory.download();
            return std::vector(all.begin() + shift, all.begin() + shift + 4);
        };
        EXPECT_EQ(output_of(for_dense), (std::vector<float>{3, 11, 7, 15})) << shift;
        EXPECT_EQ(output_of(for_ell), (std::vector<float>{1, 5, 2, 6})) << shift;
    }
}

TEST(OverlapExamples, ALastRowThatIsMadeDenseOverItself) {
    const ScopedVariable backend("RUKH_BACKEND", "cpu");
    const Handle handle;
    const std::array offsets{2, 4};
    const std::array columns{0, 1, 1, 0};
    std::array<float, 4> values{1, 2, 3, 4};
    const MatDescr descr = mat_descr_with(kBase0);
    check(rocsparse_scsr2dense(handle, 1, 2, descr.get(), values.data(), offsets.data(),
                               columns.data(), &values[2], 1));
    EXPECT_EQ(values, (std::array<float, 4>{1, 2, 4, 3}));
}

TEST(OverlapExamples, ATypedResultWhoseEndIsOverItsSource) {
    const Handle handle;
    const FullSquare a;
    const int* offsets = a.offsets.data<int>();
    const int* columns = a.columns.data<int>();
    const FlatArray new_columns(kI32, {0, 0, 0, 0});
    const MatDescr owner = mat_descr_with(kBase0);
    auto* descr = owner.get();
    const float one = 1;

    const Floats sum({0, 1, 2, 3, 4});
    check(rocsparse_scsrgeam(handle, 2, 2, &one, descr, 4, sum.at(1), offsets, columns, &one, descr,
                             4, a.values.at(0), offsets, columns, descr, sum.at(0), offsets,
                             new_columns.data<int>()));
    EXPECT_EQ(sum.download(), (std::vector<float>{2, 4, 6, 8, 4}));

    const Floats from_ell({0, 1, 3, 2, 4});
    const FlatArray ell_columns(kI32, {0, 0, 1, 1});
    check(rocsparse_sell2csr(handle, 2, 2, descr, 2, from_ell.at(1), ell_columns.data<int>(), descr,
                             from_ell.at(0), offsets, new_columns.data<int>()));
    EXPECT_EQ(from_ell.download(), (std::vector<float>{1, 2, 3, 4, 4}));

    rocsparse_mat_info info = nullptr;
    check(rocsparse_create_mat_info(&info));
    size_t size = 0;
    check(rocsparse_scsrgemm_buffer_size(handle, kNone, kNone, 2, 2, 2, &one, descr, 4, offsets,
                                         columns, descr, 4, offsets, columns, nullptr, nullptr, 0,
                                         nullptr, nullptr, info, &size));
    const Buffer buffer(size);
    const Floats square({0, 1, 2, 3, 4});
    check(rocsparse_scsrgemm(handle, kNone, kNone, 2, 2, 2, &one, descr, 4, square.at(1), offsets,
                             columns, descr, 4, square.at(1), offsets, columns, nullptr, nullptr, 0,
                             nullptr, nullptr, nullptr, descr, square.at(0), offsets,
                             new_columns.data<int>(), info, buffer.data()));
    EXPECT_EQ(square.download(), (std::vector<float>{7, 10, 15, 22, 4}));
    check(rocsparse_destroy_mat_info(info));
}

TEST(OverlapExamples, ARotationWhoseValuesLieBetweenItsIndices) {
    const Handle handle;
    const FlatArray ends(kI32, {0, 4});
    const Floats y({1, 2, 3, 4, 5});
    const float zero = 0;
    const float one = 1;
    check(rocsparse_sroti(handle, 2, y.at(2), ends.data<int>(), y.at(0), &zero, &one, kBase0));
    EXPECT_EQ(y.download(), (std::vector<float>{-3, 2, 1, 5, -4}));
    check(rocsparse_sgthrz(handle, 2, y.at(0), y.at(2), ends.data<int>(), kBase0));
    EXPECT_EQ(y.download(), (std::vector<float>{0, 2, -3, -4, 0}));
}

TEST(OverlapExamples, TheCpuRefusesAnElementThatIsWrittenTwiceFarIntoY) {
    const ScopedVariable backend("RUKH_BACKEND", "cpu");
    const Handle handle;
    const std::array indices{1, 5};
    std::array<float, 6> y{};
    const auto gather = [&](int first) {
        return rocsparse_sgthrz(handle, 2, y.data(), &y[first], indices.data(),
                                rocsparse_index_base_one);
    };
    EXPECT_EQ(gather(1), kSuccess);
    EXPECT_EQ(gather(2), kSuccess);
    EXPECT_TRUE(refused(gather(3), kInvalidPointer, "both are written"));
    EXPECT_TRUE(refused(gather(4), kInvalidPointer, "both are written"));
}

TEST(OverlapExamples, AMatrixThatIsSquaredInPlace) {
    const Handle handle;
    const FullSquare a;
    const SparseDescr factor = a.describe(a.values.at(0));
    const SparseDescr product = a.describe(a.values.at(0));
    const float one = 1;
    size_t size = 0;
    const auto run = [&](rocsparse_spgemm_stage stage, void* buffer) {
        check(rocsparse_spgemm(handle, kNone, kNone, &one, factor.get(), factor.get(), nullptr,
                               factor.get(), product.get(), kF32, rocsparse_spgemm_alg_default,
                               stage, &size, buffer));
    };
    run(rocsparse_spgemm_stage_buffer_size, nullptr);
    const Buffer buffer(size);
    run(rocsparse_spgemm_stage_nnz, buffer.data());
    run(rocsparse_spgemm_stage_compute, buffer.data());
    EXPECT_EQ(a.values.download(), (std::vector<float>{7, 10, 15, 22}));
}

TEST(OverlapExamples, AddmmRefusesOutputsOverAnyOperand) {
    const Handle handle;
    const FullSquare a;
    const Floats memory({1, 10, 100, 100});
    const SparseDescr x = a.describe(a.values.at(0));
    const DenseDescr y = tensor_at(memory.at(0), {2, 1}, {});
    const DenseDescr other = tensor_at(memory.at(2), {2, 1}, {});
    const DenseDescr over_x = tensor_at(a.values.at(2), {2, 1}, {});
    const Buffer buffer(1 << 16);
    const float one = 1;
    EXPECT_TRUE(refused(rukh_addmm(handle, &one, x.get(), y.get(), &one, other.get(), over_x.get(),
                                   rukh_stage_compute, nullptr, buffer.data()),
                        kInvalidPointer, "out overlaps the values of x"));
    const auto backward = [&](rocsparse_spmat_descr grad_x, rocsparse_dnmat_descr grad_y) {
        return rukh_addmm_backward(handle, &one, x.get(), y.get(), &one, other.get(), nullptr,
                                   grad_x, grad_y, rukh_stage_compute, nullptr, buffer.data());
    };
    EXPECT_TRUE(refused(backward(nullptr, over_x.get()), kInvalidPointer, "grad_y overlaps"));
    EXPECT_TRUE(refused(backward(a.describe(memory.at(0)).get(), nullptr), kInvalidPointer,
                        "grad_x overlaps"));
}

// A seeded comparison with the sets of the elements' places.
TEST(Overlap, TensorsAreRefusedExactlyIfTheyShareAnElement) {
    const Handle handle;
    const Floats memory(std::vector<float>(400, 1));
    Random random(1);
    int refusals = 0;
    for (int round = 0; round < 400; ++round) {
        const Shape shape{random.between(2, 4), random.between(2, 4)};
        const auto draw = [&](std::set<int64_t>& places) {
            const int64_t inner = random.between(1, 4);
            const int64_t outer = inner * shape[1] + random.between(0, 9);
            const int64_t first = random.between(0, 30);
            for (int64_t i = 0; i < shape[0] * shape[1]; ++i) {
                places.insert(first + i / shape[1] * outer + i % shape[1] * inner);
            }
            return tensor_at(memory.at(first), shape, {outer, inner});
        };
        std::set<int64_t> read;
        std::set<int64_t> written;
        const DenseDescr x = draw(read);
        const DenseDescr out = draw(written);
        const bool clashes = read != written && std::ranges::any_of(read, [&](int64_t place) {
                                 return written.contains(place);
                             });
        ASSERT_EQ(rukh_elementwise(handle, rukh_op_mul, x.get(), x.get(), out.get(), nullptr),
                  clashes ? kInvalidPointer : kSuccess)
            << round;
        refusals += clashes ? 1 : 0;
    }
    EXPECT_GT(refusals, 100);
    EXPECT_LT(refusals, 300);
}

}  // namespace
}  // namespace rukh::client
