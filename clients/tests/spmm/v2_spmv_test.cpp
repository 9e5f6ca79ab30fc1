// rocsparse_v2_spmv: its products, its scalar types, its extra terms and its protocol.
#include "common/spmm/spmv_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/convert/seeded_rounds.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

constexpr auto kV2Analysis = rocsparse_v2_spmv_stage_analysis;
constexpr auto kV2Compute = rocsparse_v2_spmv_stage_compute;

class V2SpmvRandom : public InSeededRounds {
protected:
    SpmmOptions any_options(const SpmmTypes& types) {
        SpmmOptions options = spmv_options(types, random.pick(kFormats));
        options.a = random_single_layout(options.a.format, random);
        options.a.type = types.a;
        options.op_a = random.pick(kOperations);
        options.spmv_alg = random.pick(spmv_algorithms(options.a.format));
        options.alpha = random.pick<Number>({0, 1, -3, {2, 1}});
        options.beta = random.pick<Number>({0, 1, {-2, 3}});
        return options;
    }

    Error error_of_product(const SpmmOptions& options, const V2Options& inputs) {
        V2Spmv problem(handle, any_matrix(), options, inputs);
        return error_in_tight_buffer(problem, true);
    }
};

INSTANTIATE_TEST_SUITE_P(, V2SpmvRandom, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(V2SpmvRandom, EveryFormatAndType) {
    expect_no_error(96, [&] { return error_of_product(any_options(random.pick(kSpmmTypes)), {}); });
}

TEST_P(V2SpmvRandom, ScalarsAreConvertedToTheComputeType) {
    expect_no_error(48, [&] {
        SpmmOptions options = any_options(types_of(type));
        const auto scalar_type =
            random.pick(reference::facts_of(type).complex ? kTypedTypes : std::vector{kF32, kF64});
        options.alpha = reference::rounded(scalar_type, options.alpha);
        options.beta = reference::rounded(scalar_type, options.beta);
        return error_of_product(options, {.scalar_type = scalar_type});
    });
}

TEST_P(V2SpmvRandom, ExtraTermsAreAdded) {
    expect_no_error(48, [&] {
        Numbers gammas{{2, -1}, -1, 0, 3, 1};
        gammas.resize(random.between(1, 5));
        return error_of_product(any_options(types_of(random.one_in(6) ? kInt8 : type)),
                                {.gammas = gammas});
    });
}

class V2SpmvProtocol : public testing::Test {
protected:
    template <class T>
    rocsparse_status set(rocsparse_spmv_input input, T value) const {
        return rocsparse_spmv_set_input(handle, spmv.descr.get(), input, &value, sizeof value,
                                        nullptr);
    }

    rocsparse_status set_extra(rocsparse_const_dnvec_descr gammas,
                               std::vector<rocsparse_const_dnvec_descr> terms) const {
        const int64_t count = std::ssize(terms);
        terms.reserve(1);  // The array of no terms is not null.
        return rocsparse_spmv_set_extra(handle, spmv.descr.get(), count, gammas, terms.data(),
                                        nullptr);
    }

    /// With x = {1, 1} and y = {10, 20} before.
    Numbers result() {
        DenseOperand& y = spmv.generic.c;
        spmv.generic.b.fill(0, 1);
        y.host.set(0, 10);
        y.host.set(1, 20);
        y.upload();
        spmv.compute();
        synchronize(handle);
        return numbers_of(y.download());
    }

    const Handle handle;
    /// The matrix is {{1, 2}, {0, 3}}, alpha is 1 and beta is 0.
    V2Spmv spmv{handle, matrix_of(2, {{0, 1}, {1}}), spmv_options(types_of(kF32), kCsr), {}};
    WildOperands wild;
};

TEST_F(V2SpmvProtocol, TheAnalysisRunsOnceAndFirst) {
    EXPECT_TRUE(refused(spmv.call_stage(kV2Compute), kInvalidValue, "not been analysed"));
    check(spmv.call_stage(kV2Analysis));
    EXPECT_TRUE(refused(spmv.call_stage(kV2Analysis), kInvalidValue, "analysed already"));
    EXPECT_EQ(set(rocsparse_spmv_input_alg, rocsparse_spmv_alg_default),
              rocsparse_status_internal_error);
    EXPECT_EQ(set(rocsparse_spmv_input_operation, kNone), rocsparse_status_internal_error);
    EXPECT_EQ(result(), (Numbers{3, 3}));
    spmv.generic.a.fill(2);
    EXPECT_EQ(result(), (Numbers{4, 2}));
}

TEST_F(V2SpmvProtocol, NewPointersMayHaveAnotherPatternAtTheSameAddresses) {
    SparseOperand& a = spmv.generic.a;
    spmv.generic.options.op_a = kTranspose;
    check(rukh_spmat_set_expected_calls(a.descr.get(), 1000));
    spmv.preprocess();
    EXPECT_EQ(result(), (Numbers{1, 5}));
    const std::array other_columns{0, 1, 0};
    a.minor.upload(std::as_bytes(std::span(other_columns)));
    check(
        rocsparse_csr_set_pointers(a.descr.get(), a.major.data(), a.minor.data(), a.device.data()));
    EXPECT_EQ(result(), (Numbers{4, 2}));
}

TEST_F(V2SpmvProtocol, OneMatrixServesSeveralDescriptors) {
    spmv.preprocess();
    SpmvDescr plain = std::move(spmv.descr);
    spmv.generic.options.op_a = kTranspose;
    spmv.preprocess();
    EXPECT_EQ(result(), (Numbers{1, 5}));
    spmv.descr = std::move(plain);
    EXPECT_EQ(result(), (Numbers{3, 3}));
}

TEST_F(V2SpmvProtocol, FourInputsHaveNoDefault) {
    const std::vector<std::pair<rocsparse_spmv_input, int>> inputs{
        {rocsparse_spmv_input_alg, rocsparse_spmv_alg_default},
        {rocsparse_spmv_input_operation, kNone},
        {rocsparse_spmv_input_scalar_datatype, kF32},
        {rocsparse_spmv_input_compute_datatype, kF32}};
    for (const auto& missing : inputs) {
        rocsparse_spmv_descr created = nullptr;
        check(rocsparse_create_spmv_descr(&created));
        spmv.descr.reset(created);
        for (const auto& [input, value] : inputs) {
            if (input != missing.first) {
                check(set(input, value));
            }
        }
        size_t size = 0;
        EXPECT_EQ(spmv.call(rukh_stage_buffer_size, &size, nullptr), kInvalidValue);
        EXPECT_EQ(spmv.call_stage(kV2Analysis), kInvalidValue);
    }
}

TEST_F(V2SpmvProtocol, RefusesBadInputsAndOperands) {
    EXPECT_EQ(set(rocsparse_spmv_input_alg, int64_t{0}), kInvalidSize);
    EXPECT_EQ(set(rocsparse_spmv_input{99}, 0), kInvalidValue);
    EXPECT_EQ(set(rocsparse_spmv_input_nnz_use_starting_block_ids, true), kSuccess);
    EXPECT_EQ(set(rocsparse_spmv_input_nnz_use_starting_block_ids, 1), kInvalidSize);
    EXPECT_EQ(set(rocsparse_spmv_input_enable_extra, 1), kInvalidValue);

    const auto analyse = [&](const void* alpha, rocsparse_spmat_descr a, int64_t x_size,
                             size_t buffer_size) {
        return rocsparse_v2_spmv(handle, spmv.descr.get(), alpha, a, wild.vector(x_size), kWild,
                                 wild.vector(3), kV2Analysis, buffer_size, nullptr, nullptr);
    };
    auto* const batches = wild.csr();
    check(rocsparse_csr_set_strided_batch(batches, 2, 4, 5));
    EXPECT_EQ(analyse(kWild, batches, 4, 0), kNotImplemented);
    EXPECT_EQ(analyse(kWild, wild.csr(kF64), 4, 0), kNotImplemented);
    EXPECT_EQ(analyse(kWild, wild.csr(), 3, 0), kInvalidSize);
    EXPECT_EQ(analyse(kWild, wild.csr(), 4, 8), kInvalidPointer);
    EXPECT_EQ(analyse(nullptr, wild.csr(), 4, 0), kInvalidPointer);
    check(set(rocsparse_spmv_input_alg, rocsparse_spmv_alg_ell));
    EXPECT_EQ(analyse(kWild, wild.csr(), 4, 0), kInvalidValue);
}

TEST_F(V2SpmvProtocol, ExtraTermsAreSwitchedReplacedAndCleared) {
    DenseOperand gamma(1, 1, {kF32, kByColumns}, 1);
    DenseOperand z(2, 1, {kF32, kByColumns}, 1);
    gamma.fill(0, -2);
    spmv.preprocess();
    check(set_extra(gamma.describe_vector().get(), {z.describe_vector().get()}));
    // The call has taken gamma's value, but only the address of z.
    gamma.fill(0, 5);
    z.fill(0, 4);
    EXPECT_EQ(result(), (Numbers{-5, -5}));
    check(set(rocsparse_spmv_input_enable_extra, 0));
    EXPECT_EQ(result(), (Numbers{3, 3}));
    check(set(rocsparse_spmv_input_enable_extra, 1));
    EXPECT_EQ(result(), (Numbers{-5, -5}));

    check(set_extra(gamma.describe_vector().get(), {spmv.generic.y.get()}));
    EXPECT_EQ(result(), (Numbers{53, 103}));
    check(rocsparse_spmv_clear_extra(handle, spmv.descr.get(), nullptr));
    EXPECT_EQ(result(), (Numbers{3, 3}));
}

TEST_F(V2SpmvProtocol, AnExtraTermMayBeX) {
    DenseOperand gamma(1, 1, {kF32, kByColumns}, 1);
    gamma.fill(0, 2);
    spmv.preprocess();
    check(set_extra(gamma.describe_vector().get(), {spmv.generic.x.get()}));
    EXPECT_EQ(result(), (Numbers{5, 5}));
}

TEST_F(V2SpmvProtocol, RefusesExtraTermsThatDoNotFit) {
    EXPECT_EQ(set_extra(wild.vector(0), {}), kInvalidValue);
    EXPECT_EQ(set_extra(wild.vector(1, kF64), {wild.vector(2)}), kInvalidValue);
    EXPECT_EQ(set_extra(wild.vector(1), {wild.vector(2, kF64)}), kInvalidValue);
    EXPECT_EQ(set_extra(wild.vector(2), {wild.vector(2)}), kInvalidSize);
    EXPECT_EQ(set_extra(wild.vector(2), {wild.vector(2), wild.vector(3)}), kInvalidSize);
    EXPECT_EQ(set_extra(wild.vector(1), {nullptr}), kInvalidPointer);

    const DenseOperand gamma(1, 1, {kF32, kByColumns}, 1);
    check(spmv.call_stage(kV2Analysis));
    check(set_extra(gamma.describe_vector().get(), {wild.vector(1)}));
    EXPECT_EQ(spmv.call_stage(kV2Compute), kInvalidSize);

    check(set(rocsparse_spmv_input_scalar_datatype, kF64));
    EXPECT_EQ(set_extra(wild.vector(1, kF64), {wild.vector(2)}), kNotImplemented);
}

class V2SpmvStreams : public OnAStream {};
INSTANTIATE_TEST_SUITE_P(Format, V2SpmvStreams, testing::Values(kCsr, kCsc));

TEST_P(V2SpmvStreams, AComputeWithExtraTermsOrOtherScalarsIsCaptured) {
    check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_device));
    for (const V2Options& inputs : {V2Options{.gammas = {2, -1}}, V2Options{.scalar_type = kF64}}) {
        V2Spmv problem(handle, laplacian_2d(5, 4), spmv_options(types_of(kF32), GetParam()),
                       inputs);
        problem.preprocess();
        EXPECT_EQ(error_in_graph(problem), std::nullopt);
    }
}

}  // namespace
}  // namespace rukh::client
