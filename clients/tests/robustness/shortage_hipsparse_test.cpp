// Each allocation fails in turn in the calls for which the hipSPARSE layer makes its own.
#include "common/spgemm/spgemm_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/compat/hipsparse_support.hpp"
#include "tests/robustness/shortage.hpp"
#include "tests/solve/solve_support.hpp"

namespace rukh::client {

template <>
inline constexpr auto kOutOfMemory<hipsparseStatus_t> = HIPSPARSE_STATUS_ALLOC_FAILED;

namespace {

constexpr float kOne = 1;
constexpr float kZero = 0;

/// C = A * A, by each of the layer's three ways.
class Square {
public:
    explicit Square(Shortage& shortage) : shortage_(shortage) {
        take_plans_from_heap(handle_);
        hipsparseSpGEMMDescr_t created = nullptr;
        shortage_.insist([&] { return hipsparseSpGEMM_createDescr(&created); });
        descr_.reset(created);
    }

    void multiply() {
        with_buffer([&](size_t* size, void* buffer) {
            return with_scalars(hipsparseSpGEMM_workEstimation, size, buffer);
        });
        int64_t products = 0;
        shortage_.insist([&] { return hipsparseSpGEMM_getNumProducts(descr_.get(), &products); });
        EXPECT_EQ(products, 2 * 2 * 2 + 3 * 3 * 3);
        with_buffer([&](size_t* size, void* buffer) {
            return with_scalars(hipsparseSpGEMM_compute, size, buffer);
        });
        problem_.c.allocate();
        shortage_.insist([&] { return with_scalars(hipsparseSpGEMM_copy); });
    }

    void multiply_for_reuse() {
        with_buffer([&](size_t* size, void* buffer) {
            return on_patterns(hipsparseSpGEMMreuse_workEstimation, size, buffer);
        });
        size_t token = 0;
        with_buffer([&](size_t* size, void* buffer) {
            return on_patterns(hipsparseSpGEMMreuse_nnz, &token, buffer, &token, buffer, size,
                               buffer);
        });
        problem_.c.allocate();
        with_buffer([&](size_t* size, void* buffer) {
            return on_patterns(hipsparseSpGEMMreuse_copy, size, buffer);
        });
        shortage_.insist([&] { return with_scalars(hipsparseSpGEMMreuse_compute); });
    }

    void multiply_arrays() {
        const SparseOperand& a = problem_.a;
        CountedOutput& c = problem_.c;
        const MatDescr descr = mat_descr_with(kBase0);
        int nnz = 0;
        shortage_.insist([&] {
            return call_with(hipsparseXcsrgemmNnz, handle(), kAsIs, kAsIs, a.rows, a.rows, a.rows,
                             descr, a.nnz, a.major, a.minor, descr, a.nnz, a.major, a.minor, descr,
                             c.major, &nnz);
        });
        check(rocsparse_spmat_set_nnz(c.descr.get(), nnz));
        c.allocate();
        shortage_.insist([&] {
            return call_with(hipsparseScsrgemm, handle(), kAsIs, kAsIs, a.rows, a.rows, a.rows,
                             descr, a.nnz, a.device, a.major, a.minor, descr, a.nnz, a.device,
                             a.major, a.minor, descr, c.values, c.major, c.minor);
        });
    }

    Error find_error() const {
        return problem_.find_error();
    }

private:
    rocsparse_handle handle() const {
        return handle_;
    }

    /// Asks for the size, and calls again with a buffer that stays.
    void with_buffer(const std::function<hipsparseStatus_t(size_t*, void*)>& call) {
        size_t size = 0;
        shortage_.insist([&] { return call(&size, nullptr); });
        void* buffer = buffers_.emplace_back(size).data();
        shortage_.insist([&] { return call(&size, buffer); });
    }

    template <class Function, class... Last>
    hipsparseStatus_t with_scalars(Function function, Last... last) const {
        return function(handle(), kAsIs, kAsIs, &kOne, problem_.a.descr.get(),
                        problem_.a.descr.get(), &kZero, problem_.c.descr.get(), HIP_R_32F,
                        HIPSPARSE_SPGEMM_DEFAULT, descr_.get(), last...);
    }

    template <class Function, class... Last>
    hipsparseStatus_t on_patterns(Function function, Last... last) const {
        return function(handle(), kAsIs, kAsIs, problem_.a.descr.get(), problem_.a.descr.get(),
                        problem_.c.descr.get(), HIPSPARSE_SPGEMM_DEFAULT, descr_.get(), last...);
    }

    Shortage& shortage_;
    const Handle handle_;
    const Matrix matrix_ = tridiagonal(5, 5, -1, 1);
    SpgemmCase problem_{handle_, matrix_, matrix_, {}, {}};
    Owned<hipsparseSpGEMMDescr_t, hipsparseSpGEMM_destroyDescr> descr_;
    std::vector<Buffer> buffers_;
};

TEST_F(OutOfMemory, InHipsparsesProducts) {
    for (const auto way :
         {&Square::multiply, &Square::multiply_for_reuse, &Square::multiply_arrays}) {
        const int64_t allocations = Shortage::at_each_allocation([&](Shortage& shortage) {
            Square square(shortage);
            (square.*way)();
            EXPECT_EQ(square.find_error(), std::nullopt);
        });
        EXPECT_GT(allocations, 1);
    }
}

TEST_F(OutOfMemory, InHipsparsesUpdateOfASolve) {
    const int64_t allocations = Shortage::at_each_allocation([&](Shortage& shortage) {
        const Handle owner;
        take_plans_from_heap(owner);
        SolveCase problem(owner, matrix_from({{2, kAbsent}, {1, 4}}), {});
        const FlatArray diagonal = array_of(kF32, {3, 4});
        hipsparseSpSVDescr_t descr = nullptr;
        shortage.insist([&] { return hipsparseSpSV_createDescr(&descr); });
        const SolverOperands operands = problem.solver_operands();
        const auto call = [&](auto function, const auto&... last) {
            shortage.insist([&] {
                return call_with(function, problem.handle, kAsIs, &kOne, operands.a, operands.x,
                                 operands.y, HIP_R_32F, HIPSPARSE_SPSV_ALG_DEFAULT, descr, last...);
            });
        };
        call(hipsparseSpSV_analysis, Buffer(4));
        shortage.insist([&] {
            return hipsparseSpSV_updateMatrix(problem.handle, descr, diagonal.data(),
                                              HIPSPARSE_SPSV_UPDATE_DIAGONAL);
        });
        call(hipsparseSpSV_solve);
        problem.a.host.set(0, 3);
        EXPECT_EQ(problem.find_error(), std::nullopt);
        shortage.insist([&] { return hipsparseSpSV_destroyDescr(descr); });
    });
    EXPECT_GT(allocations, 1);
}

TEST_F(OutOfMemory, InHipsparsesTransposes) {
    const SparseOperand a(matrix_of(3, {{0, 2}, {0}}), {}, 1);
    for (const bool has_buffer : {false, true}) {
        const int64_t allocations = Shortage::at_each_allocation([&](Shortage& shortage) {
            hipsparseHandle_t handle = nullptr;
            shortage.insist([&] { return hipsparseCreate(&handle); });
            const FlatArray values(kF32, 3);
            const FlatArray rows(kInt32, 3);
            const FlatArray offsets(kInt32, 4);
            const auto call = [&](auto function, const auto&... rest) {
                shortage.insist([&] {
                    return call_with(function, handle, 2, 3, 3, a.device, a.major, a.minor, values,
                                     rest...);
                });
            };
            constexpr auto kNumeric = HIPSPARSE_ACTION_NUMERIC;
            constexpr auto kBase = HIPSPARSE_INDEX_BASE_ZERO;
            if (has_buffer) {
                size_t size = 0;
                call(hipsparseCsr2cscEx2_bufferSize, offsets, rows, HIP_R_32F, kNumeric, kBase,
                     HIPSPARSE_CSR2CSC_ALG1, &size);
                call(hipsparseCsr2cscEx2, offsets, rows, HIP_R_32F, kNumeric, kBase,
                     HIPSPARSE_CSR2CSC_ALG1, Buffer(size));
            } else {
                call(hipsparseScsr2csc, rows, offsets, kNumeric, kBase);
            }
            EXPECT_EQ(values.find_error("values", Numbers{1, 3, 2}), std::nullopt);
            shortage.insist([&] { return hipsparseDestroy(handle); });
        });
        EXPECT_GT(allocations, 1);
    }
}

}  // namespace
}  // namespace rukh::client
