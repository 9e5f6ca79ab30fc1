// hipSPARSE's solves and factorisations of BSR, and cuSPARSE's additions to SpSV and SpSM.
#include "matrices/generators.hpp"
#include "tests/compat/hipsparse_support.hpp"
#include "tests/solve/solve_support.hpp"

namespace rukh::client {
namespace {

constexpr auto kColumnBlocks = HIPSPARSE_DIRECTION_COLUMN;
constexpr auto kUseLevels = HIPSPARSE_SOLVE_POLICY_USE_LEVEL;
constexpr auto kTransposing = HIPSPARSE_OPERATION_TRANSPOSE;

template <auto kDestroy, class Object>
Owned<Object, kDestroy> created_by(hipsparseStatus_t (*create)(Object*)) {
    Object created = nullptr;
    check(create(&created));
    return Owned<Object, kDestroy>(created);
}

/// The matrix has 2 x 2 blocks of 3 x 3, by columns.
class HipsparseBlocks : public testing::Test {
protected:
    static SparseLayout layout_of(rocsparse_datatype type) {
        return {.type = type,
                .format = kBsr,
                .block_dim = 3,
                .block_direction = rocsparse_direction_column};
    }

    template <class Function, class... Arguments>
    void run(Function function, const Arguments&... arguments) const {
        check(call_with(function, handle, kColumnBlocks, arguments...));
    }

    const Handle owner;
    hipsparseHandle_t handle = static_cast<rocsparse_handle>(owner);
    const Matrix matrix = with_dominant_diagonal(random_matrix(6, 6, 36, 1));
    int size = 0;
    int pivot = 0;
};

TEST_F(HipsparseBlocks, Bsrsv2) {
    const SolveCase problem(
        owner, matrix,
        {.call = SolveCall::bsrsv, .a = layout_of(kF64), .op_a = kTranspose, .alpha = 2});
    const SparseOperand& a = problem.a;
    const auto info = created_by<hipsparseDestroyBsrsv2Info>(hipsparseCreateBsrsv2Info);
    const auto stage = [&](auto function, const auto&... last) {
        run(function, kTransposing, 2, 4, problem.descr, a.device, a.major, a.minor, 3, info,
            last...);
    };
    size_t wide_size = 0;
    stage(hipsparseDbsrsv2_bufferSize, &size);
    stage(hipsparseDbsrsv2_bufferSizeExt, &wide_size);
    EXPECT_EQ(static_cast<size_t>(size), wide_size);
    const Buffer buffer(wide_size);
    stage(hipsparseDbsrsv2_analysis, kUseLevels, buffer);
    run(hipsparseDbsrsv2_solve, kTransposing, 2, 4, problem.alpha, problem.descr, a.device, a.major,
        a.minor, 3, info, problem.b.device, problem.c.device, kUseLevels, buffer);
    EXPECT_EQ(problem.find_error(), std::nullopt);
    check(hipsparseXbsrsv2_zeroPivot(handle, info.get(), &pivot));
    EXPECT_EQ(pivot, -1);
}

TEST_F(HipsparseBlocks, Bsrsm2) {
    SolveCase problem(owner, matrix,
                      {.call = SolveCall::bsrsm,
                       .a = layout_of(kC32),
                       .n = 5,
                       .op_b = kTranspose,
                       .c = {.padding = 2}});
    SparseOperand& a = problem.a;
    a.host.set(a.host.count() - 1, 0);
    a.upload();
    const auto info = created_by<hipsparseDestroyBsrsm2Info>(hipsparseCreateBsrsm2Info);
    const auto stage = [&](auto function, const auto&... last) {
        run(function, kAsIs, kTransposing, 2, 5, 4, problem.descr, a.device, a.major, a.minor, 3,
            info, last...);
    };
    stage(hipsparseCbsrsm2_bufferSize, &size);
    const Buffer buffer(size);
    stage(hipsparseCbsrsm2_analysis, kUseLevels, buffer);
    run(hipsparseCbsrsm2_solve, kAsIs, kTransposing, 2, 5, 4, problem.alpha, problem.descr,
        a.device, a.major, a.minor, 3, info, problem.b.device, 5, problem.c.device, 7, kUseLevels,
        buffer);
    EXPECT_EQ(problem.find_error(), std::nullopt);
    EXPECT_EQ(hipsparseXbsrsm2_zeroPivot(handle, info.get(), &pivot), HIPSPARSE_STATUS_ZERO_PIVOT);
    EXPECT_EQ(pivot, 1);
}

TEST_F(HipsparseBlocks, Bsrilu02AndBsric02) {
    const auto factorise = [&](const FactorCase& problem, const auto& info, auto query,
                               auto analyse, auto compute) {
        const SparseOperand& a = problem.a;
        const auto stage = [&](auto function, const auto&... last) {
            run(function, 2, 4, problem.descr, a.device, a.major, a.minor, 3, info, last...);
        };
        stage(query, &size);
        const Buffer buffer(size);
        stage(analyse, kUseLevels, buffer);
        stage(compute, kUseLevels, buffer);
        synchronize(owner);
    };
    const FactorCase cholesky(owner, matrix, Factorisation::ic, layout_of(kC64));
    const auto of_cholesky = created_by<hipsparseDestroyBsric02Info>(hipsparseCreateBsric02Info);
    factorise(cholesky, of_cholesky, hipsparseZbsric02_bufferSize, hipsparseZbsric02_analysis,
              hipsparseZbsric02);
    EXPECT_EQ(cholesky.find_error(), std::nullopt);
    check(hipsparseXbsric02_zeroPivot(handle, of_cholesky.get(), &pivot));
    EXPECT_EQ(pivot, -1);

    FactorCase lu(owner, matrix, Factorisation::ilu, layout_of(kF32));
    const auto of_lu = created_by<hipsparseDestroyBsrilu02Info>(hipsparseCreateBsrilu02Info);
    double limit = 1e-3;
    float value = 8;
    lu.a.host.set(0, 1e-4);
    lu.a.upload();
    check(hipsparseSbsrilu02_numericBoost(handle, of_lu.get(), 1, &limit, &value));
    factorise(lu, of_lu, hipsparseSbsrilu02_bufferSize, hipsparseSbsrilu02_analysis,
              hipsparseSbsrilu02);
    lu.a.host.set(0, value);
    EXPECT_EQ(lu.find_error(), std::nullopt);
    EXPECT_EQ(hipsparseXbsrilu02_zeroPivot(handle, of_lu.get(), &pivot), kDone);
}

/// SpSV, or for more than one column SpSM, through hipSPARSE on the operands of a case.
class HipsparseSolve {
public:
    explicit HipsparseSolve(const SolveCase& problem) : problem_(problem) {}

    void analyse() const {
        if (is_vector()) {
            on_vectors(hipsparseSpSV_analysis, buffer_.data());
        } else {
            on_matrices(hipsparseSpSM_analysis, buffer_.data());
        }
    }

    Error solve() const {
        if (is_vector()) {
            on_vectors(hipsparseSpSV_solve);
        } else {
            on_matrices(hipsparseSpSM_solve_ex);
        }
        return problem_.find_error();
    }

    hipsparseStatus_t update(void* values, int part) const {
        return is_vector() ? hipsparseSpSV_updateMatrix(problem_.handle, of_vector_.get(), values,
                                                        hipsparseSpSVUpdate_t(part))
                           : hipsparseSpSM_updateMatrix(problem_.handle, of_matrix_.get(), values,
                                                        hipsparseSpSMUpdate_t(part));
    }

private:
    bool is_vector() const {
        return problem_.options.n == 1;
    }

    template <class Function, class... Last>
    void on_vectors(Function function, Last... last) const {
        const auto [a, x, y] = problem_.solver_operands();
        check(call_with(function, problem_.handle, hip_operation(problem_.options.op_a),
                        problem_.alpha, a, x, y, hip_type(problem_.options.a.type),
                        HIPSPARSE_SPSV_ALG_DEFAULT, of_vector_, last...));
    }

    template <class Function, class... Last>
    void on_matrices(Function function, Last... last) const {
        const auto [a, x, y] = problem_.solver_operands();
        check(call_with(function, problem_.handle, hip_operation(problem_.options.op_a), kAsIs,
                        problem_.alpha, a, x, y, hip_type(problem_.options.a.type),
                        HIPSPARSE_SPSM_ALG_DEFAULT, of_matrix_, last...));
    }

    const SolveCase& problem_;
    Buffer buffer_{4};
    Owned<hipsparseSpSVDescr_t, hipsparseSpSV_destroyDescr> of_vector_ =
        created_by<hipsparseSpSV_destroyDescr>(hipsparseSpSV_createDescr);
    Owned<hipsparseSpSMDescr_t, hipsparseSpSM_destroyDescr> of_matrix_ =
        created_by<hipsparseSpSM_destroyDescr>(hipsparseSpSM_createDescr);
};

// The reference reads the host's copy of the values, so each step edits that and uploads nothing.
TEST(HipsparseSolves, AnUpdateGivesOtherValuesUntilTheNextAnalysis) {
    const Handle handle;
    const Matrix matrix = with_dominant_diagonal(random_matrix(30, 30, 200, 1));
    for (int round = 0; round < 32; ++round) {
        SCOPED_TRACE(round);
        Random random(round);
        SolveOptions options{.call = round < 16 ? SolveCall::spsv : SolveCall::spsm,
                             .a = random_single_layout(kFormats[round % kFormats.size()], random),
                             .op_a = random.pick(kOperations),
                             .fill = random.one_in(2) ? kLower : kUpper,
                             .n = 3};
        options.a.type = random.pick(kTypedTypes);
        options.a.has_constant_values = random.one_in(3);
        SolveCase problem(handle, matrix, options);
        SparseOperand& a = problem.a;
        const Values first = a.host;
        const HipsparseSolve solver(problem);
        solver.analyse();
        EXPECT_EQ(solver.solve(), std::nullopt);

        const auto update_all = [&] {
            for (const auto [row, col, position] : a.entries[0]) {
                a.host.set(position, first.get(position) * (row == col ? 2.0 : -1.0));
            }
            Buffer values(a.host.bytes);
            check(solver.update(values.data(), HIPSPARSE_SPSV_UPDATE_GENERAL));
            synchronize(handle);
            values.upload(first.bytes);
            EXPECT_EQ(solver.solve(), std::nullopt) << "after an update of all values";
        };
        if (round % 16 < 8) {
            update_all();
        }
        Numbers diagonal(a.rows);
        for (const auto [row, col, position] : a.entries[0]) {
            if (row == col) {
                diagonal[row] = 3.0 + static_cast<double>(row);
                a.host.set(position, diagonal[row]);
            }
        }
        const FlatArray values = array_of(options.a.type, diagonal);
        check(solver.update(values.data(), HIPSPARSE_SPSV_UPDATE_DIAGONAL));
        EXPECT_EQ(solver.solve(), std::nullopt) << "after an update of the diagonal";
        update_all();

        EXPECT_TRUE(a.download().bytes == first.bytes);
        a.host = first;
        solver.analyse();
        EXPECT_EQ(solver.solve(), std::nullopt) << "after a new analysis";
    }
}

TEST(HipsparseSolves, AnUpdateOfTheDiagonalFollowsValuesThatHaveMoved) {
    const Handle handle;
    SolveCase problem(handle, matrix_from({{2, kAbsent}, {1, 4}}), {});
    SparseOperand& a = problem.a;
    const HipsparseSolve solver(problem);
    solver.analyse();
    const Buffer moved(a.host.bytes);
    check(rocsparse_spmat_set_values(a.descr.get(), moved.data()));
    const Values kept = a.host;
    a.fill(kNan);
    a.host = kept;
    const FlatArray diagonal = array_of(a.layout.type, {2, 4});
    check(solver.update(diagonal.data(), HIPSPARSE_SPSV_UPDATE_DIAGONAL));
    EXPECT_EQ(solver.solve(), std::nullopt);
}

TEST(HipsparseSolves, AnUpdateNeedsAnAnalysisValuesAndAKnownPart) {
    const Handle handle;
    for (const SolveCall call : {SolveCall::spsv, SolveCall::spsm}) {
        const SolveCase problem(handle, laplacian_2d(2, 2), {.call = call, .n = 2});
        void* values = problem.a.device.data();
        const HipsparseSolve solver(problem);
        EXPECT_TRUE(refused(solver.update(values, 0), kBadValue, "analys"));
        solver.analyse();
        EXPECT_TRUE(refused(solver.update(nullptr, 0), kBadValue, "newValues"));
        EXPECT_TRUE(refused(solver.update(values, 2), kBadValue, "updatePart"));
    }
}

TEST(HipsparseSolves, SpsvTakesSlicedEll) {
    const Handle handle;
    SolveCase problem(handle, with_dominant_diagonal(power_law_graph(21, 4, 1)),
                      {.a = {.format = rocsparse_format_sell}, .fill = kUpper});
    SparseOperand& a = problem.a;
    hipsparseSpMatDescr_t created = nullptr;
    check(hipsparseCreateSlicedEll(&created, a.rows, a.cols, std::ssize(a.entries[0]), a.nnz,
                                   a.layout.slice_size, a.major.data(), a.minor.data(),
                                   a.device.data(), HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I,
                                   HIPSPARSE_INDEX_BASE_ZERO, HIP_R_32F));
    a.descr.reset(passed_as<rocsparse_spmat_descr>(created));
    const auto fill = HIPSPARSE_FILL_MODE_UPPER;
    check(hipsparseSpMatSetAttribute(created, HIPSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
    const HipsparseSolve solver(problem);
    solver.analyse();
    EXPECT_EQ(solver.solve(), std::nullopt);
}

TEST(HipsparseSolves, TheSizeQueryOfSpsmNeedsItsDescriptor) {
    const Handle handle;
    const SolveCase problem(handle, tridiagonal(3, 3, -1, 1), {.call = SolveCall::spsm, .n = 2});
    const auto [a, b, c] = problem.solver_operands();
    size_t size = 0;
    EXPECT_EQ(
        call_with(hipsparseSpSM_bufferSize, problem.handle, kAsIs, kAsIs, problem.alpha, a, b, c,
                  hip_type(problem.options.a.type), HIPSPARSE_SPSM_ALG_DEFAULT, nullptr, &size),
        HIPSPARSE_STATUS_INVALID_VALUE);
    EXPECT_EQ(size, 0);
}

}  // namespace
}  // namespace rukh::client
