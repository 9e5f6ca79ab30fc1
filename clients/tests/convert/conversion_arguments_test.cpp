// Bad arguments to the conversions, sorts and checks. Every array is a wild pointer, so a refusal
// that read or wrote one would crash.
#include <tuple>

#include "tests/convert/conversion_support.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

constexpr auto kAnalysis = rocsparse_sparse_to_sparse_stage_analysis;
constexpr auto kCompute = rocsparse_sparse_to_sparse_stage_compute;
constexpr auto kToDense = rocsparse_sparse_to_dense_alg_default;
constexpr auto kFromDense = rocsparse_dense_to_sparse_alg_default;
constexpr auto kNotInitialized = rocsparse_status_not_initialized;
constexpr size_t kPlenty = 1 << 20;

/// An argument whose spoiled value is legal too.
template <class T>
struct Free {
    T value;

    operator T() const {
        return value;
    }
};

/// Makes it null or -1, and returns the status for that. Of a free one, nothing.
template <class T>
std::optional<rocsparse_status> spoil(T& argument) {
    if constexpr (std::is_pointer_v<T>) {
        argument = nullptr;
        return std::is_same_v<T, rocsparse_handle> ? kInvalidHandle : kInvalidPointer;
    } else if constexpr (std::is_class_v<T>) {
        return std::nullopt;
    } else {
        argument = T{-1};
        return std::is_enum_v<T> ? kInvalidValue : kInvalidSize;
    }
}

/// Spoils one argument at a time, as upstream's tests do.
template <class Function, class... Arguments>
void expect_each_refused(const char* name, Function function, Arguments... arguments) {
    int number = 0;
    const auto attempt = [&](auto& argument) {
        const auto sound = argument;
        if (const auto wanted = spoil(argument)) {
            EXPECT_TRUE(refused(function(arguments...), *wanted, name)) << "argument " << number;
        }
        argument = sound;
        ++number;
    };
    (attempt(arguments), ...);
}

class ConversionArguments : public testing::Test, protected WildOperands {
protected:
    ConversionArguments() {
        check(rocsparse_create_sparse_to_sparse_descr(&conversion, csr(), csr(),
                                                      rocsparse_sparse_to_sparse_alg_default));
        check(rocsparse_create_extract_descr(&extraction, csr(), csr(),
                                             rocsparse_extract_alg_default));
    }

    ~ConversionArguments() override {
        EXPECT_EQ(rocsparse_destroy_sparse_to_sparse_descr(conversion), kSuccess);
        EXPECT_EQ(rocsparse_destroy_extract_descr(extraction), kSuccess);
    }

    rocsparse_spmat_descr coo(int64_t rows, int64_t cols, rocsparse_indextype type = kI32,
                              rocsparse_index_base base = kBase0, int64_t nnz = 5) {
        rocsparse_spmat_descr descr = nullptr;
        check(rocsparse_create_coo_descr(&descr, rows, cols, nnz, kWild, kWild, kWild, type, base,
                                         kF32));
        return own(descr);
    }

    /// In blocks of 2 x 2.
    rocsparse_spmat_descr bsr(int64_t block_rows, int64_t block_cols) {
        rocsparse_spmat_descr descr = nullptr;
        check(rocsparse_create_bsr_descr(&descr, block_rows, block_cols, 1, rocsparse_direction_row,
                                         2, kWild, kWild, kWild, kI32, kI32, kBase0, kF32));
        return own(descr);
    }

    rocsparse_spmat_descr batched() {
        rocsparse_spmat_descr descr = csr();
        check(rocsparse_csr_set_strided_batch(descr, 2, 4, 5));
        return descr;
    }

    rocsparse_status query(rocsparse_spmat_descr source, rocsparse_spmat_descr target) {
        return rocsparse_sparse_to_sparse_buffer_size(handle, conversion, source, target, kCompute,
                                                      &size);
    }

    rocsparse_status compute(rocsparse_spmat_descr source, rocsparse_spmat_descr target,
                             size_t buffer_size = kPlenty) {
        return rocsparse_sparse_to_sparse(handle, conversion, source, target, kCompute, buffer_size,
                                          kWild);
    }

private:
    Handle owned_handle_;

protected:
    rocsparse_handle handle = owned_handle_;
    rocsparse_sparse_to_sparse_descr conversion = nullptr;
    rocsparse_extract_descr extraction = nullptr;
    size_t size = 0;
};

TEST_F(ConversionArguments, OneSpoiledAtATime) {
    constexpr auto kExtract = rocsparse_extract_stage_compute;
    const Free<size_t> plenty{kPlenty};
    const Free<size_t*> either{&size};
    rocsparse_data_status finding{};
    int64_t nnz = 0;
    expect_each_refused("create_sparse_to_sparse_descr", rocsparse_create_sparse_to_sparse_descr,
                        &conversion, csr(), csr(), rocsparse_sparse_to_sparse_alg_default);
    expect_each_refused("permissive", rocsparse_sparse_to_sparse_permissive, conversion);
    expect_each_refused("sparse_to_sparse_buffer_size", rocsparse_sparse_to_sparse_buffer_size,
                        handle, conversion, csr(), csr(), kAnalysis, &size);
    expect_each_refused("sparse_to_sparse", rocsparse_sparse_to_sparse, handle, conversion, csr(),
                        csr(), kCompute, plenty, kWild);
    expect_each_refused("create_extract_descr", rocsparse_create_extract_descr, &extraction, csr(),
                        csr(), rocsparse_extract_alg_default);
    expect_each_refused("extract_buffer_size", rocsparse_extract_buffer_size, handle, extraction,
                        csr(), csr(), kExtract, &size);
    expect_each_refused("extract", rocsparse_extract, handle, extraction, csr(), csr(), kExtract,
                        plenty, kWild);
    expect_each_refused("extract_nnz", rocsparse_extract_nnz, handle, extraction, &nnz);
    expect_each_refused("sparse_to_dense", rocsparse_sparse_to_dense, handle, csr(), dense(3, 4),
                        kToDense, &size, Free<void*>{});
    expect_each_refused("dense_to_sparse", rocsparse_dense_to_sparse, handle, dense(3, 4), csr(),
                        kFromDense, &size, Free<void*>{});
    expect_each_refused("check_spmat", rocsparse_check_spmat, handle, csr(), &finding,
                        rocsparse_check_spmat_stage_buffer_size, &size, Free<void*>{kWild});
    expect_each_refused("check_spmat", rocsparse_check_spmat, handle, csr(), &finding,
                        rocsparse_check_spmat_stage_compute, either, kWild);
    EXPECT_EQ(rocsparse_sparse_to_sparse_permissive(conversion), kSuccess);
    EXPECT_EQ(rocsparse_destroy_sparse_to_sparse_descr(nullptr), kSuccess);
    EXPECT_EQ(rocsparse_destroy_extract_descr(nullptr), kSuccess);
}

TEST_F(ConversionArguments, OfBareArraysOneSpoiledAtATime) {
    auto* const ints = static_cast<rocsparse_int*>(kWild);
    auto* const floats = static_cast<float*>(kWild);
    const Free<rocsparse_int*> perm{ints};
    constexpr auto kNumeric = rocsparse_action_numeric;
    rocsparse_mat_descr descr = nullptr;
    check(rocsparse_create_mat_descr(&descr));
    const Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> owned(descr);
    expect_each_refused("coo2csr", rocsparse_coo2csr, handle, ints, 5, 3, ints, kBase0);
    expect_each_refused("csr2coo", rocsparse_csr2coo, handle, ints, 5, 3, ints, kBase0);
    expect_each_refused("csr2csc_buffer_size", rocsparse_csr2csc_buffer_size, handle, 3, 4, 5, ints,
                        ints, kNumeric, &size);
    expect_each_refused("scsr2csc", rocsparse_scsr2csc, handle, 3, 4, 5, floats, ints, ints, floats,
                        ints, ints, kNumeric, kBase0, kWild);
    for (const auto function : {rocsparse_csrsort_buffer_size, rocsparse_cscsort_buffer_size,
                                rocsparse_coosort_buffer_size}) {
        expect_each_refused("sort_buffer_size", function, handle, 3, 4, 5, ints, ints, &size);
    }
    for (const auto function : {rocsparse_csrsort, rocsparse_cscsort}) {
        expect_each_refused("sort", function, handle, 3, 4, 5, descr, ints, ints, perm, kWild);
    }
    for (const auto function : {rocsparse_coosort_by_row, rocsparse_coosort_by_column}) {
        expect_each_refused("coosort", function, handle, 3, 4, 5, ints, ints, perm, kWild);
    }
    expect_each_refused("create_identity", rocsparse_create_identity_permutation, handle, 5, ints);
    expect_each_refused("set_identity", rocsparse_set_identity_permutation, handle, 5, kWild, kI64);
    expect_each_refused("inverse", rocsparse_inverse_permutation, handle, 5, ints, ints, kBase0);
    expect_each_refused("sgthr", rocsparse_sgthr, handle, 5, floats, floats, ints, kBase0);
    EXPECT_EQ(rocsparse_set_identity_permutation(handle, int64_t{1} << 32, kWild, kI32),
              kInvalidSize);
    EXPECT_EQ(rocsparse_set_identity_permutation(handle, 5, kWild, rocsparse_indextype_u16),
              kNotImplemented);
}

TEST_F(ConversionArguments, ShapesTypesAndFormats) {
    constexpr int64_t kHuge = int64_t{1} << 32;
    const std::vector<std::tuple<rocsparse_spmat_descr, rocsparse_spmat_descr, rocsparse_status>>
        table{{csr(), coo(3, 5), kInvalidSize},
              {csr(), coo(2, 4), kInvalidSize},
              {csr(), bsr(2, 2), kSuccess},
              {csr(), bsr(3, 2), kInvalidSize},
              {bsr(2, 2), coo(3, 3), kSuccess},
              {bsr(2, 2), coo(2, 4), kInvalidSize},
              {batched(), csr(), kInvalidSize},
              {csr(), batched(), kInvalidSize},
              {coo(kHuge, 4, kI64), coo(kHuge, 4), kInvalidSize},
              {coo(4, kHuge, kI64), coo(4, kHuge), kInvalidSize},
              {coo(4, kHuge / 2, kI64), coo(4, kHuge / 2), kSuccess},
              {coo(4, kHuge / 2, kI64, kBase1), coo(4, kHuge / 2, kI32, kBase1), kInvalidSize},
              {csr(), coo(3, 4, kI32, kBase1), rocsparse_status_type_mismatch},
              {csr(kC32), csr(kF64), kNotImplemented},
              {csr(kInt8), csr(kInt32), kNotImplemented},
              {csr(kF32), csr(kInt32), kNotImplemented},
              {csr(kF32, kI32, kI64), csr(), kNotImplemented},
              {coo(4, 4), blocked_ell(4, 4, 2), kNotImplemented}};
    for (size_t row = 0; row < table.size(); ++row) {
        const auto [source, target, wanted] = table[row];
        EXPECT_EQ(query(source, target), wanted) << "row " << row;
    }
    EXPECT_EQ(rocsparse_extract_buffer_size(handle, extraction, csr(), bsr(2, 2),
                                            rocsparse_extract_stage_analysis, &size),
              kNotImplemented);
    EXPECT_EQ(rocsparse_create_sparse_to_sparse_descr(&conversion, batched(), csr(),
                                                      rocsparse_sparse_to_sparse_alg_default),
              kNotImplemented);
}

TEST_F(ConversionArguments, AttributesMustAgree) {
    for (const auto attribute : {rocsparse_spmat_fill_mode, rocsparse_spmat_diag_type,
                                 rocsparse_spmat_matrix_type, rocsparse_spmat_storage_mode}) {
        rocsparse_spmat_descr target = csr();
        set_attribute(target, attribute, 1);
        EXPECT_EQ(query(csr(), target), rocsparse_status_type_mismatch) << attribute;
    }
}

TEST_F(ConversionArguments, CountsAndBuffers) {
    int64_t nnz = 0;
    EXPECT_EQ(rocsparse_extract_nnz(handle, extraction, &nnz), kNotInitialized);
    EXPECT_EQ(compute(csr(), bsr(2, 2)), kNotInitialized);
    EXPECT_TRUE(refused(compute(csr(), coo(3, 4, kI32, kBase0, 4)), kInvalidSize, "nnz of 4"));

    // This analysis has nothing to read, and sets an nnz for which there are no arrays yet.
    rocsparse_spmat_descr target = csr(kF32, kI32, kI32, 0);
    check(rocsparse_sparse_to_sparse(handle, conversion, csr(), target, kAnalysis, 0, nullptr));
    EXPECT_TRUE(refused(compute(csr(), target), kInvalidPointer, "set its pointers"));

    EXPECT_TRUE(
        refused(rocsparse_sparse_to_sparse(
                    handle, conversion, coo(1 << 20, 1 << 20, kI32, kBase0, 1LL << 31),
                    ConversionTarget(1 << 20, 1 << 20, {}).descr.get(), kAnalysis, 0, nullptr),
                kInvalidSize, "i32 offsets"));
}

// Upstream's tests of bad arguments pass descriptors that point nowhere.
TEST_F(ConversionArguments, ANullBufferIsRefusedBeforeADescriptorIsRead) {
    auto* wild = static_cast<rocsparse_spmat_descr>(kWild);
    EXPECT_TRUE(
        refused(rocsparse_sparse_to_sparse(handle, conversion, wild, wild, kCompute, 4, nullptr),
                kInvalidPointer, "buffer"));
    EXPECT_TRUE(refused(rocsparse_extract(handle, extraction, wild, wild,
                                          rocsparse_extract_stage_compute, 4, nullptr),
                        kInvalidPointer, "buffer"));
}

TEST_F(ConversionArguments, TheAnalysisMayBeLeftOutIfTheCountIsKnown) {
    const SparseOperand source(matrix_of(3, {{0, 2}, {1}}), {}, 1);
    ConversionTarget target(2, 3, {.format = rocsparse_format_coo});
    check(rocsparse_spmat_set_nnz(target.descr.get(), 3));
    target.allocate();
    check(query(source.descr.get(), target.descr.get()));
    const Buffer buffer(size);
    check(rocsparse_sparse_to_sparse(handle, conversion, source.descr.get(), target.descr.get(),
                                     kCompute, size, buffer.data()));
    synchronize(handle);
    EXPECT_EQ(target.find_error({{0, 0, 1}, {0, 2, 2}, {1, 1, 3}}), std::nullopt);
}

TEST_F(ConversionArguments, AConstTargetIsNotWritten) {
    rocsparse_const_spmat_descr created = nullptr;
    check(rocsparse_create_const_csr_descr(&created, 3, 4, 5, kWild, kWild, kWild, kI32, kI32,
                                           kBase0, kF32));
    rocsparse_spmat_descr target = own(const_cast<rocsparse_spmat_descr>(created));
    EXPECT_TRUE(refused(compute(csr(), target), kInvalidPointer, "const"));
    EXPECT_TRUE(
        refused(rocsparse_dense_to_sparse(handle, dense(3, 4), target, kFromDense, &size, kWild),
                kInvalidPointer, "const"));

    // Without entries, only the offsets show that it is const.
    check(rocsparse_create_const_csc_descr(&created, 3, 4, 0, kWild, nullptr, nullptr, kI32, kI32,
                                           kBase0, kF32));
    target = own(const_cast<rocsparse_spmat_descr>(created));
    EXPECT_TRUE(refused(compute(csr(kF32, kI32, kI32, 0), target), kInvalidPointer, "const"));
}

TEST_F(ConversionArguments, DenseMatrices) {
    rocsparse_dnmat_descr two = dense(3, 4);
    check(rocsparse_dnmat_set_strided_batch(two, 2, 12));
    const std::vector<std::tuple<rocsparse_spmat_descr, rocsparse_dnmat_descr, rocsparse_status>>
        table{{csr(), dense(2, 4), kInvalidSize},
              {csr(), dense(3, 3), kInvalidSize},
              {csr(), two, kInvalidSize},
              {batched(), dense(3, 4), kInvalidSize},
              {csr(kInt32), dense(3, 4, kInt32), kNotImplemented}};
    for (const auto& [sparse, full, wanted] : table) {
        EXPECT_EQ(rocsparse_sparse_to_dense(handle, sparse, full, kToDense, &size, kWild), wanted);
        EXPECT_EQ(rocsparse_dense_to_sparse(handle, full, sparse, kFromDense, &size, kWild),
                  wanted);
    }
    EXPECT_EQ(rocsparse_sparse_to_dense(handle, csr(kC32), dense(3, 4), kToDense, &size, kWild),
              kNotImplemented);
    EXPECT_EQ(rocsparse_dense_to_sparse(handle, dense(3, 4, kC32), csr(), kFromDense, &size, kWild),
              kNotImplemented);
    EXPECT_EQ(rocsparse_dense_to_sparse(handle, dense(4, 4), bsr(2, 2), kFromDense, &size, kWild),
              kNotImplemented);
}

TEST_F(ConversionArguments, OnlyAGeneralMatrixIsCheckedIfNotSquare) {
    rocsparse_spmat_descr matrix = csr();
    set_attribute(matrix, rocsparse_spmat_matrix_type, rocsparse_matrix_type_symmetric);
    rocsparse_data_status finding{};
    EXPECT_TRUE(refused(rocsparse_check_spmat(handle, matrix, &finding,
                                              rocsparse_check_spmat_stage_compute, &size, kWild),
                        kInvalidSize, "square"));
}

}  // namespace
}  // namespace rukh::client
