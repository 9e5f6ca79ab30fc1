// Each allocation of the library fails in turn. The call says so, and can then be repeated.
#include "tests/robustness/shortage.hpp"

#include "common/spmm/typed_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/dense/dense_support.hpp"
#include "tests/solve/solve_support.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/random_cases.hpp"
#include "tests/support/wild_operands.hpp"

namespace rukh::client {
namespace {

Handle handle_on_heap() {
    Handle handle;
    take_plans_from_heap(handle);
    return handle;
}

rocsparse_status preprocess(const StagedCase& problem) {
    return problem.call(rukh_stage_preprocess, nullptr, problem.buffer.data());
}

/// A creation that fails must give no object.
template <class Object, class Destroy, class... Parameters, class... Arguments>
void expect_creation_fails_cleanly(rocsparse_status (*create)(Object**, Parameters...),
                                   Destroy destroy, Arguments... arguments) {
    const int64_t allocations = Shortage::at_each_allocation([&](Shortage& shortage) {
        Object* object = nullptr;
        if (shortage.fails([&] { return create(&object, arguments...); })) {
            EXPECT_EQ(object, nullptr);
            EXPECT_TRUE(refused(kSuccess, kSuccess, "out of host memory"));
        } else {
            EXPECT_FALSE(shortage.fails([&] { return destroy(object); }));
        }
    });
    EXPECT_GT(allocations, 0);
}

TEST_F(OutOfMemory, InACreation) {
    expect_creation_fails_cleanly(rocsparse_create_handle, rocsparse_destroy_handle);
    expect_creation_fails_cleanly(rocsparse_create_mat_descr, rocsparse_destroy_mat_descr);
    expect_creation_fails_cleanly(rocsparse_create_mat_info, rocsparse_destroy_mat_info);
    expect_creation_fails_cleanly(rocsparse_create_color_info, rocsparse_destroy_color_info);
    expect_creation_fails_cleanly(rocsparse_create_spvec_descr, rocsparse_destroy_spvec_descr, 3, 2,
                                  kWild, kWild, kI32, kBase0, kF32);
    expect_creation_fails_cleanly(rocsparse_create_dnvec_descr, rocsparse_destroy_dnvec_descr, 3,
                                  kWild, kF32);
    expect_creation_fails_cleanly(rocsparse_create_dnmat_descr, rocsparse_destroy_dnmat_descr, 3, 4,
                                  4, kWild, kF32, kByRows);
    expect_creation_fails_cleanly(rukh_create_tensor_descr, rocsparse_destroy_dnmat_descr, 0,
                                  nullptr, nullptr, kWild, kF32);

    const auto destroy = rocsparse_destroy_spmat_descr;
    expect_creation_fails_cleanly(rocsparse_create_coo_descr, destroy, 3, 4, 5, kWild, kWild, kWild,
                                  kI32, kBase0, kF32);
    expect_creation_fails_cleanly(rocsparse_create_bsr_descr, destroy, 3, 4, 5,
                                  rocsparse_direction_row, 2, kWild, kWild, kWild, kI32, kI32,
                                  kBase0, kF32);
    expect_creation_fails_cleanly(rocsparse_create_ell_descr, destroy, 3, 4, kWild, kWild, 2, kI32,
                                  kBase0, kF32);
    expect_creation_fails_cleanly(rukh_create_pattern_descr, destroy, kCsr, 3, 4, 5, kWild, kWild,
                                  nullptr, kI32, kI32, kBase0);

    WildOperands wild;
    expect_creation_fails_cleanly(rocsparse_create_sparse_to_sparse_descr,
                                  rocsparse_destroy_sparse_to_sparse_descr, wild.csr(), wild.csr(),
                                  rocsparse_sparse_to_sparse_alg_default);
    expect_creation_fails_cleanly(rocsparse_create_extract_descr, rocsparse_destroy_extract_descr,
                                  wild.csr(), wild.csr(), rocsparse_extract_alg_default);
}

TEST_F(OutOfMemory, InAnyStageOfAnyOperation) {
    int64_t allocations = 0;
    int turn = 0;
    for (const Operation& operation : operations()) {
        for (int round = 0; round < 4; ++round) {
            SCOPED_TRACE(std::string(operation.name) + ", round " + std::to_string(round));
            // With its checks, a call also allocates a buffer of its own.
            const ScopedVariable checks("RUKH_CHECK", round == 0 ? "1" : "0");
            const uint64_t seed = seed_of_round(++turn);
            allocations += Shortage::at_each_allocation([&](Shortage& shortage) {
                const Handle handle = handle_on_heap();
                Random random(seed);
                auto problem = computed(operation, handle, random,
                                        [&](const auto& call) { shortage.insist(call); });
                EXPECT_EQ(problem->find_error(), std::nullopt);
                shortage.insist([&] {
                    problem.reset();
                    return kSuccess;
                });
            });
            ASSERT_FALSE(HasFailure());
        }
    }
    EXPECT_GT(allocations, turn);
}

// These problems are larger, so one serves all turns and is checked at the end.
TEST_F(OutOfMemory, WhileAScheduleIsMade) {
    const Handle handle = handle_on_heap();
    const ScopedTuning tuning(kTinyCaches);
    Operations scheduled = scheduled_operations();
    scheduled.push_back(scheduled_sddmm());
    int64_t allocations = 0;
    for (const Operation& operation : scheduled) {
        SCOPED_TRACE(operation.name);
        Random random(seed_of_round(0));
        const auto problem = drawn(operation, handle, random);
        problem->allocate_buffer();
        allocations += Shortage::at_each_allocation([&](Shortage& shortage) {
            shortage.insist([&] { return preprocess(*problem); });
            problem->recreate_descriptors();  // Or the plan would count as a leak.
        });
        problem->preprocess();
        problem->compute();
        EXPECT_EQ(problem->find_error(), std::nullopt);
    }
    EXPECT_GT(allocations, std::ssize(scheduled));
}

// A path whose vertices are numbered at random, with dense rows that the caches cannot hold.
TEST_F(OutOfMemory, WhileRowsAreOrderedForLocality) {
    constexpr int64_t kVertices = 1101;
    const auto name = [](int64_t vertex) {
        return vertex * 419 % kVertices;
    };
    std::vector<std::vector<int64_t>> rows(kVertices);
    for (int64_t i = 1; i + 1 < kVertices; ++i) {
        rows[name(i)] = {name(i - 1), name(i + 1)};
    }
    const Handle handle = handle_on_heap();
    SparseOperand path(matrix_of(kVertices, rows), {.expected_calls = INT64_MAX}, 1);
    const DenseDescr dense = tensor_at(kWild, {kVertices, 2048});
    const int64_t allocations = Shortage::at_each_allocation([&](Shortage& shortage) {
        size_t size = 0;
        shortage.insist([&] {
            return rocsparse_spmm(handle, kNone, kNone, kWild, path.descr.get(), dense.get(), kWild,
                                  dense.get(), kF32, rocsparse_spmm_alg_default,
                                  rocsparse_spmm_stage_preprocess, &size, nullptr);
        });
        path.descr = path.describe();
    });
    EXPECT_GT(allocations, 20);
}

TEST_F(OutOfMemory, AFailedAnalysisOfAProductLeavesNoneThatIsStale) {
    const Matrix matrix = random_matrix(9, 12, 40, 1);
    SpmmOptions options = spmm_options(types_of(kF32), kCsr, 1, kTranspose);
    options.routine = Routine::spmv;
    const int64_t allocations = Shortage::at_each_allocation([&](Shortage& shortage) {
        const Handle handle = handle_on_heap();
        TypedProduct product(handle, matrix, options);
        product.preprocess();
        flip_in_place(product.generic.a, matrix);
        shortage.fails([&] { return preprocess(product); });
        product.compute();
        EXPECT_EQ(product.find_error(), std::nullopt);
    });
    EXPECT_GT(allocations, 0);
}

TEST_F(OutOfMemory, AFailedAnalysisOfATriangleLeavesNeitherPivotsNorAnOlderAnalysis) {
    const Matrix matrix = laplacian_2d(3, 3);
    for (const bool is_repeated : {false, true}) {
        const int64_t allocations = Shortage::at_each_allocation([&](Shortage& shortage) {
            const Handle handle = handle_on_heap();
            FactorCase factor(handle, matrix, Factorisation::ilu, {});
            factor.allocate_buffer();
            if (is_repeated) {
                factor.preprocess();
            }
            if (shortage.fails([&] { return preprocess(factor); })) {
                EXPECT_EQ(pivot_of(rocsparse_csrilu0_zero_pivot, handle, factor.info), kNoPivot);
                EXPECT_TRUE(refused(factor.call(rukh_stage_compute, nullptr, factor.buffer.data()),
                                    kInvalidPointer, "no analysis"));
            }
        });
        EXPECT_GT(allocations, 0);
    }
}

TEST_F(OutOfMemory, WhileAnAnalysisIsCopied) {
    const Matrix matrix = laplacian_2d(3, 3);
    const int64_t allocations = Shortage::at_each_allocation([&](Shortage& shortage) {
        const Handle handle = handle_on_heap();
        FactorCase factor(handle, matrix, Factorisation::ilu, {});
        factor.allocate_buffer();
        factor.preprocess();
        MatInfo copy = make_mat_info();
        shortage.insist([&] { return rocsparse_copy_mat_info(copy.get(), factor.info.get()); });
        factor.info = std::move(copy);
        factor.compute();
        EXPECT_EQ(factor.find_error(), std::nullopt);
    });
    EXPECT_GT(allocations, 0);
}

}  // namespace
}  // namespace rukh::client
