// How the hipSPARSE layer translates arguments and statuses. The programs in hipified/ check
// results.
#include "tests/compat/hipsparse_support.hpp"

namespace rukh::client {
namespace {

constexpr auto k32 = HIPSPARSE_INDEX_32I;
constexpr auto kZero = HIPSPARSE_INDEX_BASE_ZERO;
constexpr auto kOne = HIPSPARSE_INDEX_BASE_ONE;

// Descriptors do not read their arrays.
int first_array;
int second_array;
int third_array;
void* const kFirst = &first_array;
void* const kSecond = &second_array;
void* const kThird = &third_array;

using HipMatrix = Owned<hipsparseSpMatDescr_t, hipsparseDestroySpMat>;

template <class Create, class... Arguments>
HipMatrix created(Create create, Arguments... arguments) {
    hipsparseSpMatDescr_t descr = nullptr;
    check(create(&descr, arguments...));
    return HipMatrix(descr);
}

hipsparseFormat_t format_of(const HipMatrix& matrix) {
    hipsparseFormat_t format{};
    check(hipsparseSpMatGetFormat(matrix.get(), &format));
    return format;
}

/// The getter gives back what the descriptor was created with.
template <class Descr, class... Arguments, class Get>
void expect_read_back(hipsparseStatus_t (*create)(Descr*, Arguments...), Get get,
                      hipsparseStatus_t (*destroy)(const void*),
                      std::type_identity_t<Arguments>... given) {
    Descr descr = nullptr;
    check(create(&descr, given...));
    std::tuple<Arguments...> got{};
    std::apply([&](auto&... each) { check(get(descr, &each...)); }, got);
    EXPECT_TRUE(got == std::tuple(given...));
    check(destroy(descr));
    EXPECT_TRUE(refused(create(nullptr, given...), kBadValue, "descr"));
}

TEST(Hipsparse, HandleIsRocsparses) {
    hipsparseHandle_t handle = nullptr;
    check(hipsparseCreate(&handle));
    check(hipsparseSetPointerMode(handle, HIPSPARSE_POINTER_MODE_DEVICE));
    rocsparse_pointer_mode mode{};
    check(rocsparse_get_pointer_mode(static_cast<rocsparse_handle>(handle), &mode));
    EXPECT_EQ(mode, rocsparse_pointer_mode_device);
    hipsparsePointerMode_t hip_mode{};
    check(hipsparseGetPointerMode(handle, &hip_mode));
    EXPECT_EQ(hip_mode, HIPSPARSE_POINTER_MODE_DEVICE);
    int version = 0;
    check(hipsparseGetVersion(handle, &version));
    EXPECT_EQ(version, 400200);
    EXPECT_TRUE(refused(hipsparseGetPointerMode(handle, nullptr), kBadValue, "is null"));
    check(hipsparseDestroy(handle));
}

TEST(Hipsparse, OnlyTheVersionGettersCallANullHandleUninitialised) {
    int version = 0;
    char revision[64];
    EXPECT_EQ(hipsparseGetVersion(nullptr, &version), HIPSPARSE_STATUS_NOT_INITIALIZED);
    EXPECT_EQ(hipsparseGetGitRevision(nullptr, revision), HIPSPARSE_STATUS_NOT_INITIALIZED);
    EXPECT_TRUE(refused(hipsparseSetStream(nullptr, nullptr), kBadValue,
                        "hipsparseSetStream: rocsparse_set_stream: handle is null"));
    EXPECT_EQ(hipsparseCreate(nullptr), kBadValue);
}

TEST(Hipsparse, StatusesHaveNames) {
    EXPECT_STREQ(hipsparseGetErrorName(kNotSupported), "HIPSPARSE_STATUS_NOT_SUPPORTED");
    EXPECT_STREQ(hipsparseGetErrorName(HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES),
                 "HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES");
    EXPECT_STREQ(hipsparseGetErrorString(static_cast<hipsparseStatus_t>(-1)), "unknown status");
}

TEST(Hipsparse, MatrixProperties) {
    hipsparseMatDescr_t descr = nullptr;
    hipsparseMatDescr_t copy = nullptr;
    check(hipsparseCreateMatDescr(&descr));
    check(hipsparseCreateMatDescr(&copy));
    check(hipsparseSetMatType(descr, HIPSPARSE_MATRIX_TYPE_HERMITIAN));
    check(hipsparseSetMatFillMode(descr, HIPSPARSE_FILL_MODE_UPPER));
    check(hipsparseSetMatIndexBase(descr, kOne));
    check(hipsparseCopyMatDescr(copy, descr));
    check(hipsparseSetMatDiagType(descr, HIPSPARSE_DIAG_TYPE_UNIT));
    EXPECT_EQ(hipsparseGetMatType(copy), HIPSPARSE_MATRIX_TYPE_HERMITIAN);
    EXPECT_EQ(hipsparseGetMatFillMode(copy), HIPSPARSE_FILL_MODE_UPPER);
    EXPECT_EQ(hipsparseGetMatIndexBase(copy), kOne);
    EXPECT_EQ(hipsparseGetMatDiagType(copy), HIPSPARSE_DIAG_TYPE_NON_UNIT);
    EXPECT_EQ(hipsparseGetMatDiagType(descr), HIPSPARSE_DIAG_TYPE_UNIT);
    EXPECT_EQ(hipsparseSetMatType(descr, static_cast<hipsparseMatrixType_t>(9)), kBadValue);
    check(hipsparseDestroyMatDescr(copy));
    check(hipsparseDestroyMatDescr(descr));
}

TEST(Hipsparse, GettersGiveWhatWasCreated) {
    constexpr auto k64 = HIPSPARSE_INDEX_64I;
    const auto both = [](auto create, auto create_const, auto get, auto get_const, auto destroy,
                         auto... given) {
        expect_read_back(create, get, destroy, given...);
        expect_read_back(create_const, get_const, destroy, given...);
    };
    const auto destroy = hipsparseDestroySpMat;
    both(hipsparseCreateCoo, hipsparseCreateConstCoo, hipsparseCooGet, hipsparseConstCooGet,
         destroy, 3, 4, 5, kFirst, kSecond, kThird, k64, kOne, HIP_C_32F);
    both(hipsparseCreateCsr, hipsparseCreateConstCsr, hipsparseCsrGet, hipsparseConstCsrGet,
         destroy, 3, 4, 5, kFirst, kSecond, kThird, k64, k32, kOne, HIP_R_16F);
    both(hipsparseCreateCsc, hipsparseCreateConstCsc, hipsparseCscGet, hipsparseConstCscGet,
         destroy, 3, 4, 5, kFirst, kSecond, kThird, k64, k32, kZero, HIP_C_64F);
    both(hipsparseCreateBlockedEll, hipsparseCreateConstBlockedEll, hipsparseBlockedEllGet,
         hipsparseConstBlockedEllGet, destroy, 6, 8, 2, 4, kFirst, kSecond, k32, kOne, HIP_R_64F);
    expect_read_back(hipsparseCreateCooAoS, hipsparseCooAoSGet, destroy, 3, 4, 5, kFirst, kSecond,
                     k32, kOne, HIP_R_32F);
    both(hipsparseCreateSpVec, hipsparseCreateConstSpVec, hipsparseSpVecGet, hipsparseConstSpVecGet,
         hipsparseDestroySpVec, 7, 2, kFirst, kSecond, k64, kOne, HIP_R_64F);
    both(hipsparseCreateDnVec, hipsparseCreateConstDnVec, hipsparseDnVecGet, hipsparseConstDnVecGet,
         hipsparseDestroyDnVec, 7, kFirst, HIP_C_32F);
    for (const auto order : {HIPSPARSE_ORDER_ROW, HIPSPARSE_ORDER_COL}) {
        both(hipsparseCreateDnMat, hipsparseCreateConstDnMat, hipsparseDnMatGet,
             hipsparseConstDnMatGet, hipsparseDestroyDnMat, 3, 4, 5, kFirst, HIP_R_64F, order);
    }
}

TEST(Hipsparse, FormatsHaveTheirOwnNumbers) {
    EXPECT_EQ(format_of(created(hipsparseCreateCsr, 2, 2, 0, nullptr, nullptr, nullptr, k32, k32,
                                kZero, HIP_R_32F)),
              HIPSPARSE_FORMAT_CSR);
    EXPECT_EQ(format_of(created(hipsparseCreateCsc, 2, 2, 1, kFirst, kSecond, kThird, k32, k32,
                                kZero, HIP_R_32F)),
              HIPSPARSE_FORMAT_CSC);
    EXPECT_EQ(format_of(created(hipsparseCreateCoo, 2, 2, 1, kFirst, kSecond, kThird, k32, kZero,
                                HIP_R_32F)),
              HIPSPARSE_FORMAT_COO);
    EXPECT_EQ(
        format_of(created(hipsparseCreateCooAoS, 2, 2, 1, kFirst, kSecond, k32, kZero, HIP_R_32F)),
        HIPSPARSE_FORMAT_COO_AOS);
    EXPECT_EQ(format_of(created(hipsparseCreateBlockedEll, 2, 2, 2, 2, kFirst, kSecond, k32, kZero,
                                HIP_R_32F)),
              HIPSPARSE_FORMAT_BLOCKED_ELL);
    EXPECT_EQ(format_of(created(cusparseCreateBsr, 2, 2, 1, 2, 2, kFirst, kSecond, kThird, k32, k32,
                                kZero, HIP_R_32F, HIPSPARSE_ORDER_ROW)),
              CUSPARSE_FORMAT_BSR);

    const SparseOperand ell(matrix_of(1, {{0}}), {.format = rocsparse_format_ell}, 1);
    hipsparseFormat_t format{};
    EXPECT_TRUE(refused(hipsparseSpMatGetFormat(ell.descr.get(), &format), kNotSupported,
                        "has no hipsparseFormat_t"));
}

// Debian's HIP 5.2 has neither the names nor room for the numbers.
#if HIP_VERSION_MAJOR >= 6
TEST(Hipsparse, WiderTypesPassThrough) {
    for (const auto& [hip, roc] : {std::pair{HIP_R_16F, kF16},
                                   {HIP_R_16BF, kBf16},
                                   {HIP_R_8I, kInt8},
                                   {HIP_R_8U, rocsparse_datatype_u8_r},
                                   {HIP_R_32I, kInt32},
                                   {HIP_R_32U, rocsparse_datatype_u32_r}}) {
        hipsparseDnVecDescr_t descr = nullptr;
        check(hipsparseCreateDnVec(&descr, 1, kFirst, hip));
        const VectorDescr vector(static_cast<rocsparse_dnvec_descr>(descr));
        int64_t size = 0;
        void* values = nullptr;
        rocsparse_datatype type{};
        check(rocsparse_dnvec_get(vector.get(), &size, &values, &type));
        EXPECT_EQ(type, roc);
    }
    hipsparseDnVecDescr_t descr = nullptr;
    EXPECT_TRUE(refused(hipsparseCreateDnVec(&descr, 1, kFirst, HIP_C_16F), kNotSupported,
                        "hipDataType 6"));
    EXPECT_TRUE(refused(hipsparseCreateDnVec(&descr, 1, kFirst, static_cast<hipDataType>(151)),
                        kBadValue, "151 is not a hipDataType"));
    EXPECT_EQ(descr, nullptr);
}
#endif

TEST(Hipsparse, UnknownEnumeratorsAreRefused) {
    const Handle handle;
    const SparseOperand a(matrix_of(2, {{0}, {1}}), {}, 1);
    const DenseOperand x(2, 2, {}, 1);
    const float one = 1;
    size_t size = 0;
    const auto query = [&](int op, int alg) {
        return hipsparseSpMM_bufferSize(handle, static_cast<hipsparseOperation_t>(op), kAsIs, &one,
                                        a.descr.get(), x.descr.get(), &one, x.descr.get(),
                                        HIP_R_32F, static_cast<hipsparseSpMMAlg_t>(alg), &size);
    };
    EXPECT_EQ(query(0, HIPSPARSE_SPMM_CSR_ALG3), kDone);
    EXPECT_TRUE(refused(query(111, 0), kBadValue, "111 is not a hipsparseOperation_t"));
    EXPECT_TRUE(refused(query(0, 7), kBadValue, "7 is not a hipsparseSpMMAlg_t"));
    hipsparseDnMatDescr_t dense = nullptr;
    EXPECT_EQ(hipsparseCreateDnMat(&dense, 1, 1, 1, kFirst, HIP_R_32F, hipsparseOrder_t{}),
              kBadValue);
    int value = 0;
    EXPECT_EQ(hipsparseSpMatGetAttribute(a.descr.get(), static_cast<hipsparseSpMatAttribute_t>(2),
                                         &value, sizeof value),
              kBadValue);
}

TEST(Hipsparse, EachAlgorithmServesItsFormat) {
    const Handle handle;
    const DenseOperand x(2, 1, {.order = kByColumns}, 1);
    const VectorDescr vector = x.describe_vector();
    const float one = 1;
    size_t size = 0;
    const auto expect_served = [&](rocsparse_format format,
                                   const std::vector<hipsparseSpMVAlg_t>& of_spmv,
                                   const std::vector<hipsparseSpMMAlg_t>& of_spmm) {
        const SparseOperand a(matrix_of(2, {{0}, {1}}), {.format = format}, 1);
        for (const auto alg : of_spmv) {
            EXPECT_EQ(hipsparseSpMV_bufferSize(handle, kAsIs, &one, a.descr.get(), vector.get(),
                                               &one, vector.get(), HIP_R_32F, alg, &size),
                      kDone)
                << alg;
        }
        for (const auto alg : of_spmm) {
            EXPECT_EQ(
                hipsparseSpMM_bufferSize(handle, kAsIs, kAsIs, &one, a.descr.get(), x.descr.get(),
                                         &one, x.descr.get(), HIP_R_32F, alg, &size),
                kDone)
                << alg;
        }
    };
    for (const auto format : {rocsparse_format_csr, rocsparse_format_csc}) {
        expect_served(format, {HIPSPARSE_SPMV_CSR_ALG1, HIPSPARSE_SPMV_CSR_ALG2},
                      {HIPSPARSE_SPMM_CSR_ALG1, HIPSPARSE_SPMM_CSR_ALG2, HIPSPARSE_SPMM_CSR_ALG3});
    }
    for (const auto format : {rocsparse_format_coo, rocsparse_format_coo_aos}) {
        expect_served(format, {HIPSPARSE_SPMV_COO_ALG1, HIPSPARSE_SPMV_COO_ALG2},
                      {HIPSPARSE_SPMM_COO_ALG1, HIPSPARSE_SPMM_COO_ALG2, HIPSPARSE_SPMM_COO_ALG3,
                       HIPSPARSE_SPMM_COO_ALG4});
    }
    expect_served(rocsparse_format_bsr, {CUSPARSE_SPMV_BSR_ALG1}, {CUSPARSE_SPMM_BSR_ALG1});
    expect_served(rocsparse_format_bell, {}, {HIPSPARSE_SPMM_BLOCKED_ELL_ALG1});
}

TEST(Hipsparse, BsrHasSquareBlocksAndWholeStrides) {
    hipsparseSpMatDescr_t descr = nullptr;
    EXPECT_TRUE(refused(hipsparseCreateBsr(&descr, 2, 2, 1, 2, 3, kFirst, kSecond, kThird, k32, k32,
                                           kZero, HIP_R_32F, HIPSPARSE_ORDER_ROW),
                        kNotSupported, "2 x 3"));
    const HipMatrix bsr = created(hipsparseCreateBsr, 2, 2, 1, 2, 2, kFirst, kSecond, kThird, k32,
                                  k32, kZero, HIP_R_32F, HIPSPARSE_ORDER_COL);
    EXPECT_TRUE(refused(hipsparseBsrSetStridedBatch(bsr.get(), 2, 0, 0, 6), kBadValue,
                        "not a multiple of the 4"));
    EXPECT_EQ(hipsparseBsrSetStridedBatch(bsr.get(), 2, 0, -1, 4), kBadValue);
    int batches = 0;
    check(hipsparseSpMatGetStridedBatch(bsr.get(), &batches));
    EXPECT_EQ(batches, 1);
    const HipMatrix coo =
        created(hipsparseCreateCoo, 2, 2, 1, kFirst, kSecond, kThird, k32, kZero, HIP_R_32F);
    EXPECT_TRUE(refused(hipsparseBsrSetStridedBatch(coo.get(), 2, 0, 0, 4), kBadValue, "not BSR"));
}

TEST(Hipsparse, OnlyAnEmptyCooTakesNullArrays) {
    const HipMatrix empty =
        created(hipsparseCreateCoo, 2, 2, 0, kFirst, kSecond, kThird, k32, kZero, HIP_R_32F);
    EXPECT_EQ(hipsparseCooSetPointers(empty.get(), nullptr, nullptr, nullptr), kDone);
    const HipMatrix full =
        created(hipsparseCreateCoo, 2, 2, 4, kFirst, kSecond, kThird, k32, kZero, HIP_R_32F);
    EXPECT_TRUE(refused(hipsparseCooSetPointers(full.get(), nullptr, nullptr, nullptr), kBadValue,
                        "coo_row_ind"));
}

TEST(Hipsparse, SizeQueriesRefuseWhatTheirCallsWould) {
    const Handle handle;
    hipsparseMatDescr_t general = nullptr;
    check(hipsparseCreateMatDescr(&general));
    const Owned<hipsparseMatDescr_t, hipsparseDestroyMatDescr> owned(general);
    size_t size = 0;
    const auto sum_size = [&](int m, hipsparseMatDescr_t b) {
        return hipsparseScsrgeam2_bufferSizeExt(handle, m, 1, nullptr, general, 0, nullptr, nullptr,
                                                nullptr, nullptr, b, 0, nullptr, nullptr, nullptr,
                                                general, nullptr, nullptr, nullptr, &size);
    };
    EXPECT_EQ(sum_size(1, general), kDone);
    EXPECT_TRUE(refused(sum_size(-1, general), kBadValue, "m is -1"));
    EXPECT_TRUE(refused(sum_size(1, nullptr), kBadValue, "descrB"));
    EXPECT_EQ(hipsparseCsr2cscEx2_bufferSize(
                  handle, 1, 1, 1, kFirst, &first_array, &second_array, kFirst, &first_array,
                  &second_array, HIP_R_32F, HIPSPARSE_ACTION_SYMBOLIC,
                  static_cast<hipsparseIndexBase_t>(9), HIPSPARSE_CSR2CSC_ALG1, &size),
              kBadValue);
}

TEST(Hipsparse, ACpuHandleDoesNotUseTheDefaultBackEndsMemory) {
    const Handle handle(rukh_backend_cpu);
    const ScopedVariable unusable("RUKH_BACKEND", "none");
    const std::array offsets{0, 1, 2};
    const std::array columns{1, 0};
    const std::array values{5.0F, 7.0F};
    std::array<int, 3> new_offsets{};
    std::array<int, 2> rows{};
    std::array<float, 2> new_values{};
    check(hipsparseScsr2csc(handle, 2, 2, 2, values.data(), offsets.data(), columns.data(),
                            new_values.data(), rows.data(), new_offsets.data(),
                            HIPSPARSE_ACTION_NUMERIC, kZero));
    EXPECT_EQ(new_values, (std::array{7.0F, 5.0F}));
}

TEST(Hipsparse, ConversionsAndSpvvNeedTheirBuffer) {
    const Handle handle;
    const SparseOperand a(matrix_of(2, {{0}, {1}}), {}, 1);
    const DenseOperand x(2, 2, {.order = kByColumns}, 1);
    constexpr auto kToSparse = HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT;
    EXPECT_EQ(hipsparseSparseToDense(handle, a.descr.get(), x.descr.get(),
                                     HIPSPARSE_SPARSETODENSE_ALG_DEFAULT, nullptr),
              kBadValue);
    EXPECT_EQ(
        hipsparseDenseToSparse_analysis(handle, x.descr.get(), a.descr.get(), kToSparse, nullptr),
        kBadValue);
    EXPECT_TRUE(refused(
        hipsparseDenseToSparse_convert(handle, x.descr.get(), a.descr.get(), kToSparse, nullptr),
        kBadValue, "externalBuffer is null"));
    hipsparseSpVecDescr_t sparse = nullptr;
    check(hipsparseCreateSpVec(&sparse, 2, 1, kFirst, kSecond, k32, kZero, HIP_R_32F));
    float result = 0;
    EXPECT_EQ(hipsparseSpVV(handle, kAsIs, sparse, x.describe_vector().get(), &result, HIP_R_32F,
                            nullptr),
              kBadValue);
    check(hipsparseDestroySpVec(sparse));
}

}  // namespace
}  // namespace rukh::client
