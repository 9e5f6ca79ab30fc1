// hipSPARSE's routines on bare arrays, and its solves, on examples that no type rounds.
#include "tests/compat/hipsparse_support.hpp"
#include "tests/solve/solve_support.hpp"

namespace rukh::client {
namespace {

constexpr auto kFlipped = HIPSPARSE_OPERATION_TRANSPOSE;
constexpr auto kFromZero = HIPSPARSE_INDEX_BASE_ZERO;
constexpr auto kRows = HIPSPARSE_DIRECTION_ROW;
constexpr auto kLevels = HIPSPARSE_SOLVE_POLICY_USE_LEVEL;

template <class Info, auto kCreate, auto kDestroy>
Owned<Info, kDestroy> make() {
    Info created = nullptr;
    check(kCreate(&created));
    return Owned<Info, kDestroy>(created);
}

/// The matrix is {{4, 2, 0}, {2, 5, 0}, {0, 4, 8}}.
class HipsparseTyped : public testing::TestWithParam<rocsparse_datatype> {
protected:
    FlatArray array(const Numbers& numbers) const {
        return array_of(type, numbers);
    }

    template <class Wanted>
    void expect(const FlatArray& array, const Wanted& wanted) const {
        synchronize(owner);
        EXPECT_EQ(array.find_error("the result", wanted), std::nullopt);
    }

    template <class Forms, class... Arguments>
    void run(Forms forms, const Arguments&... arguments) const {
        check(forms(type, handle, arguments...));
    }

    const rocsparse_datatype type = GetParam();
    const Handle owner;
    hipsparseHandle_t handle = static_cast<rocsparse_handle>(owner);
    const MatDescr descr = mat_descr_with(kBase0);
    const FlatArray offsets{kI32, {0, 2, 4, 6}};
    const FlatArray columns{kI32, {0, 1, 0, 1, 1, 2}};
    const FlatArray values = array({4, 2, 2, 5, 4, 8});
    const Numbers by_columns{4, 2, 0, 2, 5, 4, 0, 0, 8};
    const Scalar one{owner, type, 1};
    const Scalar two{owner, type, 2};
    const Scalar zero{owner, type, 0};
};

INSTANTIATE_TEST_SUITE_P(, HipsparseTyped, testing::ValuesIn(kTypedTypes));

TEST_P(HipsparseTyped, Level1) {
    const FlatArray places(kI32, {2, 0});
    const FlatArray x = array({1, 2});
    const FlatArray y = array({10, 20, 30});
    run(HIP_TYPED(axpyi), 2, two, x, places, y, kFromZero);
    expect(y, Numbers{14, 20, 32});
    Values sum(type, 1, 0);
    run(HIP_TYPED(doti), 2, x, places, y, sum.bytes, kFromZero);
    EXPECT_EQ(sum.get(0), 60.0);
    run(HIP_TYPED(gthrz), 2, y, x, places, kFromZero);
    expect(y, Numbers{0, 20, 0});
    run(HIP_TYPED(sctr), 1, x, places, y, kFromZero);
    expect(y, Numbers{0, 20, 32});
    if (reference::facts_of(type).complex) {
        const FlatArray turned = array({{0, 1}});
        run(Forms<hipsparseCdotci, hipsparseZdotci, hipsparseCdotci, hipsparseZdotci>(), 1, turned,
            places, y, sum.bytes, kFromZero);
        EXPECT_EQ(sum.get(0), Number(0, -32));
    } else {
        run(Forms<hipsparseSroti, hipsparseDroti, hipsparseSroti, hipsparseDroti>(), 2, x, places,
            y, one, two, kFromZero);
        expect(x, Numbers{96, 14});
    }
}

TEST_P(HipsparseTyped, Products) {
    const FlatArray x = array({1, 2, 3});
    const FlatArray y = array({0, 0, 0});
    const Numbers plain{8, 12, 32};
    const Numbers transposed{8, 24, 24};
    run(HIP_TYPED(csrmv), kAsIs, 3, 3, 6, one, descr, values, offsets, columns, x, zero, y);
    expect(y, plain);
    run(HIP_TYPED(csrmm), kFlipped, 3, 1, 3, 6, one, descr, values, offsets, columns, x, 3, zero, y,
        3);
    expect(y, transposed);
    run(HIP_TYPED(csrmm2), kAsIs, kFlipped, 3, 1, 3, 6, one, descr, values, offsets, columns, x, 1,
        zero, y, 3);
    expect(y, plain);
    run(HIP_TYPED(bsrmv), kRows, kFlipped, 3, 3, 6, one, descr, values, offsets, columns, 1, x,
        zero, y);
    expect(y, transposed);
    run(HIP_TYPED(bsrmm), kRows, kAsIs, kAsIs, 3, 1, 3, 6, one, descr, values, offsets, columns, 1,
        x, 3, zero, y, 3);
    expect(y, plain);
    // The arrays are the CSC of the transpose.
    run(HIP_TYPED(gemmi), 1, 3, 3, 6, one, x, 1, values, offsets, columns, two, y, 1);
    expect(y, Numbers{24, 36, 96});
}

TEST_P(HipsparseTyped, SparseProducts) {
    const FlatArray c_offsets(kInt32, 4);
    const FlatArray c_columns(kInt32, 7);
    const FlatArray c_values(type, 7);
    check(rocsparse_set_pointer_mode(owner, rocsparse_pointer_mode_device));
    const Count nnz(owner);
    check(call_with(hipsparseXcsrgemmNnz, handle, kAsIs, kAsIs, 3, 3, 3, descr, 6, offsets, columns,
                    descr, 6, offsets, columns, descr, c_offsets, nnz));
    run(HIP_TYPED(csrgemm), kAsIs, kAsIs, 3, 3, 3, descr, 6, values, offsets, columns, descr, 6,
        values, offsets, columns, descr, c_values, c_offsets, c_columns);
    EXPECT_EQ(nnz.value(), 7);
    expect(c_columns, Integers{0, 1, 0, 1, 0, 1, 2});
    expect(c_values, Numbers{20, 18, 18, 29, 8, 52, 64});
    hipsparsePointerMode_t mode{};
    check(hipsparseGetPointerMode(handle, &mode));
    EXPECT_EQ(mode, HIPSPARSE_POINTER_MODE_DEVICE);

    check(rocsparse_set_pointer_mode(owner, rocsparse_pointer_mode_host));
    const auto info =
        make<csrgemm2Info_t, hipsparseCreateCsrgemm2Info, hipsparseDestroyCsrgemm2Info>();
    size_t size = 0;
    int count = 0;
    run(HIP_TYPED(csrgemm2_bufferSizeExt), 3, 3, 3, one, descr, 6, offsets, columns, descr, 6,
        offsets, columns, two, descr, 6, offsets, columns, info, &size);
    const Buffer buffer(size);
    check(call_with(hipsparseXcsrgemm2Nnz, handle, 3, 3, 3, descr, 6, offsets, columns, descr, 6,
                    offsets, columns, descr, 6, offsets, columns, descr, c_offsets, &count, info,
                    buffer));
    run(HIP_TYPED(csrgemm2), 3, 3, 3, one, descr, 6, values, offsets, columns, descr, 6, values,
        offsets, columns, two, descr, 6, values, offsets, columns, descr, c_values, c_offsets,
        c_columns, info, buffer);
    EXPECT_EQ(count, 7);
    expect(c_values, Numbers{28, 22, 22, 39, 8, 60, 80});
}

TEST_P(HipsparseTyped, DenseConversions) {
    const FlatArray dense(type, 9);
    run(HIP_TYPED(csr2dense), 3, 3, descr, values, offsets, columns, dense, 3);
    expect(dense, by_columns);
    const FlatArray counts(kInt32, 3);
    const FlatArray new_offsets(kInt32, 4);
    const FlatArray indices(kInt32, 6);
    const FlatArray new_values(type, 6);
    int total = 0;
    run(HIP_TYPED(nnz), kRows, 3, 3, descr, dense, 3, counts, &total);
    run(HIP_TYPED(dense2csr), 3, 3, descr, dense, 3, counts, new_values, new_offsets, indices);
    expect(indices, Integers{0, 1, 0, 1, 1, 2});
    run(HIP_TYPED(nnz), HIPSPARSE_DIRECTION_COLUMN, 3, 3, descr, dense, 3, counts, &total);
    expect(counts, Integers{2, 3, 1});
    run(HIP_TYPED(dense2csc), 3, 3, descr, dense, 3, counts, new_values, indices, new_offsets);
    expect(new_offsets, Integers{0, 2, 5, 6});
    const FlatArray again(type, 9);
    run(HIP_TYPED(csc2dense), 3, 3, descr, new_values, indices, new_offsets, again, 3);
    expect(again, by_columns);
}

TEST_P(HipsparseTyped, BlocksAndCompression) {
    const FlatArray block_offsets(kInt32, 2);
    const FlatArray block_columns(kInt32, 1);
    const FlatArray block(type, 9);
    const auto dir = HIPSPARSE_DIRECTION_COLUMN;
    int count = 0;
    check(call_with(hipsparseXcsr2bsrNnz, handle, dir, 3, 3, descr, offsets, columns, 3, descr,
                    block_offsets, &count));
    run(HIP_TYPED(csr2bsr), dir, 3, 3, descr, values, offsets, columns, 3, descr, block,
        block_offsets, block_columns);
    expect(block, by_columns);
    const FlatArray full_offsets(kInt32, 4);
    const FlatArray full_columns(kInt32, 9);
    const FlatArray full(type, 9);
    run(HIP_TYPED(bsr2csr), dir, 1, 1, descr, block, block_offsets, block_columns, 3, descr, full,
        full_offsets, full_columns);
    expect(full, Numbers{4, 2, 0, 2, 5, 0, 0, 4, 8});

    const FlatArray counts(kInt32, 3);
    const FlatArray kept_offsets(kInt32, 4);
    const FlatArray kept_columns(kInt32, 4);
    const FlatArray kept(type, 4);
    run(HIP_TYPED(nnz_compress), 3, descr, full, full_offsets, counts, &count, Number(2));
    ASSERT_EQ(count, 4);
    run(HIP_TYPED(csr2csr_compress), 3, 3, descr, full, full_columns, full_offsets, 9, counts, kept,
        kept_columns, kept_offsets, Number(2));
    expect(kept_offsets, Integers{0, 1, 2, 4});
    expect(kept, Numbers{4, 5, 4, 8});
}

TEST_P(HipsparseTyped, Solves) {
    const auto vector = make<csrsv2Info_t, hipsparseCreateCsrsv2Info, hipsparseDestroyCsrsv2Info>();
    const auto matrix = make<csrsm2Info_t, hipsparseCreateCsrsm2Info, hipsparseDestroyCsrsm2Info>();
    const FlatArray b = array({4, 12, 32});
    const FlatArray x(type, 3);
    int size = 0;
    size_t wide_size = 0;
    int pivot = 0;
    run(HIP_TYPED(csrsv2_bufferSize), kAsIs, 3, 6, descr, values, offsets, columns, vector, &size);
    run(HIP_TYPED(csrsv2_bufferSizeExt), kAsIs, 3, 6, descr, values, offsets, columns, vector,
        &wide_size);
    EXPECT_EQ(static_cast<size_t>(size), wide_size);
    const Buffer buffer(wide_size);
    run(HIP_TYPED(csrsv2_analysis), kAsIs, 3, 6, descr, values, offsets, columns, vector, kLevels,
        buffer);
    run(HIP_TYPED(csrsv2_solve), kAsIs, 3, 6, two, descr, values, offsets, columns, vector, b, x,
        kLevels, buffer);
    expect(x, Numbers{2, 4, 6});
    check(hipsparseXcsrsv2_zeroPivot(handle, vector.get(), &pivot));
    EXPECT_EQ(pivot, -1);

    const FlatArray singular = array({4, 2, 2, 0, 4, 8});
    const auto stage = [&](auto forms, auto last) {
        run(forms, 0, kAsIs, kFlipped, 3, 1, 6, one, descr, singular, offsets, columns, b, 1,
            matrix, kLevels, last);
    };
    stage(HIP_TYPED(csrsm2_bufferSizeExt), &wide_size);
    stage(HIP_TYPED(csrsm2_analysis), buffer.data());
    stage(HIP_TYPED(csrsm2_solve), buffer.data());
    expect(b, Numbers{1, 10, -1});
    EXPECT_EQ(hipsparseXcsrsm2_zeroPivot(handle, matrix.get(), &pivot),
              HIPSPARSE_STATUS_ZERO_PIVOT);
    EXPECT_EQ(pivot, 1);
}

TEST_P(HipsparseTyped, Factorisations) {
    const auto factorise = [&](const FlatArray& a, const auto& info, auto query, auto wide_query,
                               auto analyse, auto compute, auto zero_pivot) {
        int size = 0;
        size_t wide_size = 0;
        run(query, 3, 6, descr, a, offsets, columns, info, &size);
        run(wide_query, 3, 6, descr, a, offsets, columns, info, &wide_size);
        const Buffer buffer(std::min<size_t>(size, wide_size));
        run(analyse, 3, 6, descr, a, offsets, columns, info, kLevels, buffer);
        run(compute, 3, 6, descr, a, offsets, columns, info, kLevels, buffer);
        check(zero_pivot(handle, info.get(), &size));
    };
    const auto lu =
        make<csrilu02Info_t, hipsparseCreateCsrilu02Info, hipsparseDestroyCsrilu02Info>();
    const double limit = 1;
    const FlatArray a = array({4, 2, 2, 1, 4, 8});
    run(HIP_TYPED(csrilu02_numericBoost), lu, 1, &limit, two);
    factorise(a, lu, HIP_TYPED(csrilu02_bufferSize), HIP_TYPED(csrilu02_bufferSizeExt),
              HIP_TYPED(csrilu02_analysis), HIP_TYPED(csrilu02), hipsparseXcsrilu02_zeroPivot);
    expect(a, Numbers{4, 2, 0.5, 2, 2, 8});

    const auto cholesky =
        make<csric02Info_t, hipsparseCreateCsric02Info, hipsparseDestroyCsric02Info>();
    factorise(values, cholesky, HIP_TYPED(csric02_bufferSize), HIP_TYPED(csric02_bufferSizeExt),
              HIP_TYPED(csric02_analysis), HIP_TYPED(csric02), hipsparseXcsric02_zeroPivot);
    expect(values, Numbers{2, 2, 1, 2, 2, 2});
}

}  // namespace
}  // namespace rukh::client
