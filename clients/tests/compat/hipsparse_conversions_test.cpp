// hipSPARSE's forms of HYB, general BSR, pruning, the reversible sort, bsrxmv, gemvi and SpGEAM.
#include "common/spgemm/spgemm_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/compat/hipsparse_support.hpp"
#include "tests/solve/solve_support.hpp"
#include "tests/spgemm/spgemm_support.hpp"

namespace rukh::client {
namespace {

/// The matrix is {{4, 2, 0}, {2, 5, 0}, {0, 4, 8}}.
class HipsparseRewrites : public testing::TestWithParam<rocsparse_datatype> {
protected:
    static constexpr auto kByRow = HIPSPARSE_DIRECTION_ROW;
    static constexpr auto kFirstIsZero = HIPSPARSE_INDEX_BASE_ZERO;

    struct Arrays {
        FlatArray values;
        FlatArray offsets;
        FlatArray columns;
    };

    Arrays blank(int64_t rows, int64_t entries, int64_t area = 1) const {
        return {FlatArray(type, entries * area), FlatArray(kInt32, rows + 1),
                FlatArray(kInt32, entries)};
    }

    Numbers read(const FlatArray& array) const {
        synchronize(owner);
        return numbers_in(array);
    }

    void expect(const Arrays& arrays, const Numbers& values, const Numbers& offsets,
                const Numbers& columns) const {
        EXPECT_EQ(read(arrays.values), values);
        EXPECT_EQ(read(arrays.offsets), offsets);
        EXPECT_EQ(read(arrays.columns), columns);
    }

    template <class Forms, class... Arguments>
    void run(Forms forms, const Arguments&... arguments) const {
        check(forms(type, handle, arguments...));
    }

    const rocsparse_datatype type = GetParam();
    const Handle owner;
    hipsparseHandle_t handle = static_cast<rocsparse_handle>(owner);
    const MatDescr descr = mat_descr_with(kBase0);
    const Arrays a{
        array_of(type, {4, 2, 2, 5, 4, 8}), {kI32, {0, 2, 4, 6}}, {kI32, {0, 1, 0, 1, 1, 2}}};
    const FlatArray dense = array_of(type, {4, 2, 0, 2, 5, 4, 0, 0, 8});
    const FlatArray x = array_of(type, {1, 2, 3});
    const FlatArray y = array_of(type, {1, 1, 1});
    const Scalar one{owner, type, 1};
    const Scalar two{owner, type, 2};
    size_t size = 0;
    int count = 0;
};

INSTANTIATE_TEST_SUITE_P(, HipsparseRewrites, testing::ValuesIn(kTypedTypes));

TEST_P(HipsparseRewrites, Hyb) {
    hipsparseHybMat_t created = nullptr;
    check(hipsparseCreateHybMat(&created));
    const Owned<hipsparseHybMat_t, hipsparseDestroyHybMat> hyb(created);
    run(HIP_TYPED(csr2hyb), 3, 3, descr, a.values, a.offsets, a.columns, hyb, 1,
        HIPSPARSE_HYB_PARTITION_USER);
    run(HIP_TYPED(hybmv), HIPSPARSE_OPERATION_TRANSPOSE, one, descr, hyb, x, two, y);
    EXPECT_EQ(read(y), (Numbers{10, 26, 26}));
    const Arrays csr = blank(3, 6);
    run(HIP_TYPED(hyb2csr), descr, hyb, csr.values, csr.offsets, csr.columns);
    expect(csr, read(a.values), read(a.offsets), read(a.columns));
}

TEST_P(HipsparseRewrites, GeneralBsr) {
    const Arrays wide = blank(3, 4, 2);
    run(HIP_TYPED(csr2gebsr_bufferSize), kByRow, 3, 3, descr, a.values, a.offsets, a.columns, 1, 2,
        &size);
    const Buffer first(size);
    check(call_with(hipsparseXcsr2gebsrNnz, handle, kByRow, 3, 3, descr, a.offsets, a.columns,
                    descr, wide.offsets, 1, 2, &count, first));
    EXPECT_EQ(count, 4);
    run(HIP_TYPED(csr2gebsr), kByRow, 3, 3, descr, a.values, a.offsets, a.columns, descr,
        wide.values, wide.offsets, wide.columns, 1, 2, first);
    expect(wide, {4, 2, 2, 5, 0, 4, 8, 0}, {0, 1, 2, 4}, {0, 0, 0, 1});

    const Arrays csr = blank(3, 8);
    run(HIP_TYPED(gebsr2csr), kByRow, 3, 2, descr, wide.values, wide.offsets, wide.columns, 1, 2,
        descr, csr.values, csr.offsets, csr.columns);
    expect(csr, read(wide.values), {0, 2, 4, 8}, {0, 1, 0, 1, 0, 1, 2, 3});

    const Arrays bsc = blank(2, 4, 2);
    run(HIP_TYPED(gebsr2gebsc_bufferSize), 3, 2, 4, wide.values, wide.offsets, wide.columns, 1, 2,
        &size);
    const Buffer second(size);
    run(HIP_TYPED(gebsr2gebsc), 3, 2, 4, wide.values, wide.offsets, wide.columns, 1, 2, bsc.values,
        bsc.columns, bsc.offsets, HIPSPARSE_ACTION_NUMERIC, kFirstIsZero, second);
    expect(bsc, read(wide.values), {0, 3, 4}, {0, 1, 2, 2});

    const Arrays tall = blank(1, 4, 3);
    int bytes = -1;
    run(HIP_TYPED(gebsr2gebsr_bufferSize), kByRow, 3, 2, 4, descr, wide.values, wide.offsets,
        wide.columns, 1, 2, 3, 1, &bytes);
    const Buffer third(bytes);
    count = 0;
    check(call_with(hipsparseXgebsr2gebsrNnz, handle, kByRow, 3, 2, 4, descr, wide.offsets,
                    wide.columns, 1, 2, descr, tall.offsets, 3, 1, &count, third));
    EXPECT_EQ(count, 4);
    run(HIP_TYPED(gebsr2gebsr), kByRow, 3, 2, 4, descr, wide.values, wide.offsets, wide.columns, 1,
        2, descr, tall.values, tall.offsets, tall.columns, 3, 1, third);
    expect(tall, {4, 2, 0, 2, 5, 4, 0, 0, 8, 0, 0, 0}, {0, 4}, {0, 1, 2, 3});
}

TEST_P(HipsparseRewrites, PartialProducts) {
    const FlatArray mask(kI32, {2, 0});
    const FlatArray ends(kI32, {1, 4, 6});
    run(HIP_TYPED(bsrxmv), kByRow, kAsIs, 2, 3, 3, 6, one, descr, a.values, mask, a.offsets, ends,
        a.columns, 1, x, two, y);
    EXPECT_EQ(read(y), (Numbers{6, 1, 34}));

    int bytes = -1;
    const auto query = HIP_TYPED(gemvi_bufferSize);
    run(query, kAsIs, 3, 3, 2, &bytes);
    const Buffer buffer(bytes);
    run(HIP_TYPED(gemvi), kAsIs, 3, 3, two, dense, 3, 2, x, mask, one, y, kFirstIsZero, buffer);
    EXPECT_EQ(read(y), (Numbers{22, 9, 50}));
    EXPECT_EQ(query(type, handle, kAsIs, 3, 3, 2, nullptr), kBadValue);
}

TEST_P(HipsparseRewrites, ASortIsUndoneOnNewValues) {
    csru2csrInfo_t created = nullptr;
    check(hipsparseCreateCsru2csrInfo(&created));
    const Owned<csru2csrInfo_t, hipsparseDestroyCsru2csrInfo> info(created);
    Arrays csr{array_of(type, {1, 2, 3, 4, 5}), {kI32, {1, 4, 6}}, {kI32, {3, 1, 2, 3, 2}}};
    const MatDescr from_one = mat_descr_with(kBase1);
    run(HIP_TYPED(csru2csr_bufferSizeExt), 2, 3, 5, csr.values, csr.offsets, csr.columns, info,
        &size);
    const Buffer buffer(size);
    const auto call = [&](auto forms, int m, int nnz) {
        return forms(type, handle, m, 3, nnz, from_one, csr.values, csr.offsets, csr.columns, info,
                     buffer);
    };
    EXPECT_EQ(call(HIP_TYPED(csr2csru), 2, 5), kBadValue);
    check(call(HIP_TYPED(csru2csr), 2, 5));
    expect(csr, {2, 3, 1, 5, 4}, {1, 4, 6}, {1, 2, 3, 2, 3});
    csr.values = array_of(type, {20, 30, 10, 50, 40});
    EXPECT_EQ(call(HIP_TYPED(csr2csru), 1, 3), kBadValue);
    check(call(HIP_TYPED(csr2csru), 2, 5));
    expect(csr, {10, 20, 30, 40, 50}, {1, 4, 6}, {3, 1, 2, 3, 2});

    // The object then serves a matrix with other entries.
    check(call(HIP_TYPED(csru2csr), 1, 3));
    expect(csr, {20, 30, 10, 40, 50}, {1, 4, 6}, {1, 2, 3, 3, 2});
    EXPECT_EQ(call(HIP_TYPED(csru2csr), 0, 0), kDone);
    EXPECT_EQ(call(HIP_TYPED(csru2csr), 0, 3), kBadValue);
    EXPECT_EQ(call(HIP_TYPED(csru2csr), 2, -1), kBadValue);
}

TEST_P(HipsparseRewrites, Spgeam) {
    CsrgeamCase sum(owner, laplacian_2d(3, 2), random_matrix(6, 6, 9, 1),
                    {.type = type, .alpha = 2, .beta = -3});
    Owned<hipsparseSpGEAMDescr_t, hipsparseSpGEAM_destroyDescr> state;
    const auto renew = [&] {
        hipsparseSpGEAMDescr_t created = nullptr;
        check(hipsparseSpGEAM_createDescr(&created));
        state.reset(created);
    };
    const auto call = [&](auto function, hipsparseOperation_t op, const auto& last) {
        return call_with(function, handle, op, kAsIs, sum.alpha, sum.a.descr, sum.beta, sum.b.descr,
                         sum.c.descr, hip_type(type), HIPSPARSE_SPGEAM_ALG_DEFAULT, state, last);
    };
    renew();
    EXPECT_EQ(call(hipsparseSpGEAM_bufferSize, HIPSPARSE_OPERATION_TRANSPOSE, &size),
              kNotSupported);
    check(call(hipsparseSpGEAM_bufferSize, kAsIs, &size));
    const Buffer buffer(size);
    EXPECT_EQ(call(hipsparseSpGEAM, kAsIs, buffer), kBadValue);
    check(call(hipsparseSpGEAM_nnz, kAsIs, buffer));
    sum.c.allocate();
    // In the last round, nothing has been counted.
    for (const bool is_new : {false, false, true}) {
        if (is_new) {
            renew();
        }
        sum.restore();
        check(call(hipsparseSpGEAM, kAsIs, buffer));
        EXPECT_EQ(sum.find_error(), std::nullopt);
    }
}

/// Each form drops the two entries of magnitude 2.
class HipsparsePruning : public HipsparseRewrites {
protected:
    template <auto kS, auto kD>
    static constexpr Forms<kS, kD, kS, kD> kReal{};

    template <class Call, class Query, class Other, class Counter, class Writer, class... Info>
    void expect_pruned(Call call, Query query, Other other_query, Counter counter, Writer writer,
                       const Info&... info) {
        const Arrays c = blank(3, 4);
        size_t other_size = 1;
        call(query, descr, c.values, c.offsets, c.columns, info..., &size);
        call(other_query, descr, c.values, c.offsets, c.columns, info..., &other_size);
        EXPECT_EQ(other_size, size);
        const Buffer buffer(size);
        call(counter, descr, c.offsets, &count, info..., buffer);
        ASSERT_EQ(count, 4);
        call(writer, descr, c.values, c.offsets, c.columns, info..., buffer);
        expect(c, {4, 5, 4, 8}, {0, 1, 2, 4}, {0, 1, 1, 2});
    }

    template <class Amount>
    auto of_dense(const Amount& amount) const {
        return [&](auto forms, const auto&... rest) {
            run(forms, 3, 3, dense, 3, amount, rest...);
        };
    }

    template <class Amount>
    auto of_csr(const Amount& amount) const {
        return [&](auto forms, const auto&... rest) {
            run(forms, 3, 3, 6, descr, a.values, a.offsets, a.columns, amount, rest...);
        };
    }
};

INSTANTIATE_TEST_SUITE_P(, HipsparsePruning, testing::Values(kF32, kF64));

TEST_P(HipsparsePruning, ByThreshold) {
    expect_pruned(
        of_dense(two),
        kReal<hipsparseSpruneDense2csr_bufferSize, hipsparseDpruneDense2csr_bufferSize>,
        kReal<hipsparseSpruneDense2csr_bufferSizeExt, hipsparseDpruneDense2csr_bufferSizeExt>,
        kReal<hipsparseSpruneDense2csrNnz, hipsparseDpruneDense2csrNnz>,
        kReal<hipsparseSpruneDense2csr, hipsparseDpruneDense2csr>);
    expect_pruned(of_csr(two),
                  kReal<hipsparseSpruneCsr2csr_bufferSize, hipsparseDpruneCsr2csr_bufferSize>,
                  kReal<hipsparseSpruneCsr2csr_bufferSizeExt, hipsparseDpruneCsr2csr_bufferSizeExt>,
                  kReal<hipsparseSpruneCsr2csrNnz, hipsparseDpruneCsr2csrNnz>,
                  kReal<hipsparseSpruneCsr2csr, hipsparseDpruneCsr2csr>);
}

TEST_P(HipsparsePruning, ByPercentage) {
    pruneInfo_t created = nullptr;
    check(hipsparseCreatePruneInfo(&created));
    const Owned<pruneInfo_t, hipsparseDestroyPruneInfo> info(created);
    expect_pruned(
        of_dense(Number(50)),
        kReal<hipsparseSpruneDense2csrByPercentage_bufferSize,
              hipsparseDpruneDense2csrByPercentage_bufferSize>,
        kReal<hipsparseSpruneDense2csrByPercentage_bufferSizeExt,
              hipsparseDpruneDense2csrByPercentage_bufferSizeExt>,
        kReal<hipsparseSpruneDense2csrNnzByPercentage, hipsparseDpruneDense2csrNnzByPercentage>,
        kReal<hipsparseSpruneDense2csrByPercentage, hipsparseDpruneDense2csrByPercentage>, info);
    expect_pruned(
        of_csr(Number(25)),
        kReal<hipsparseSpruneCsr2csrByPercentage_bufferSize,
              hipsparseDpruneCsr2csrByPercentage_bufferSize>,
        kReal<hipsparseSpruneCsr2csrByPercentage_bufferSizeExt,
              hipsparseDpruneCsr2csrByPercentage_bufferSizeExt>,
        kReal<hipsparseSpruneCsr2csrNnzByPercentage, hipsparseDpruneCsr2csrNnzByPercentage>,
        kReal<hipsparseSpruneCsr2csrByPercentage, hipsparseDpruneCsr2csrByPercentage>, info);
}

}  // namespace
}  // namespace rukh::client
