// The solves that keep their inputs and their analysis in a descriptor. The random ones are in
// solve_test.cpp.
#include "matrices/generators.hpp"
#include "tests/solve/solver_descr_support.hpp"

namespace rukh::client {
namespace {

TEST(GenericSolves, GiveTheFirstPivotOfTheAnalysisAndOfTheLatestCompute) {
    const Handle handle;
    const Matrix matrix = matrix_from({{2, kAbsent, kAbsent}, {1, 0, kAbsent}, {1, 1, kAbsent}});
    for (int round = 0; round < 4; ++round) {
        check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode(round % 2)));
        const SolveCall call = round < 2 ? SolveCall::sptrsv : SolveCall::sptrsm;
        SolveCase problem(handle, matrix, {.call = call, .a = {.base = kBase1}, .n = 2});
        const auto pivot = [&](rocsparse_status status) {
            return output_of(*problem.solver, rocsparse_sptrsv_output_zero_pivot_position, kI64, 1,
                             status)[0];
        };
        problem.preprocess();
        EXPECT_EQ(pivot(kZeroPivot), 3);
        problem.compute();
        EXPECT_EQ(problem.find_error(), std::nullopt);
        EXPECT_EQ(pivot(kZeroPivot), 2);
        set_batch(problem.a, 0, {2, 1, 4});
        problem.compute();
        EXPECT_EQ(pivot(kZeroPivot), 3);
        set_attribute(problem.a.descr.get(), rocsparse_spmat_diag_type, kUnit);
        problem.compute();
        EXPECT_EQ(pivot(kSuccess), -1);
    }
}

TEST(GenericSolves, EachBatchHasItsOwnSingularity) {
    const Handle handle;
    const Matrix matrix = matrix_from({{2, kAbsent}, {1, 4}});
    for (int round = 0; round < 4; ++round) {
        check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode(round % 2)));
        SolveCase problem(handle, matrix,
                          {.call = SolveCall::sptrsv,
                           .a = {.batches = 3},
                           .c = {.batches = 3},
                           .mode = round < 2 ? SolveMode::triangle : SolveMode::diagonal});
        set_batch(problem.a, 1, {2, 1, 0});
        set_batch(problem.a, 2, {0, 1, 0});
        run_stages(problem);
        EXPECT_EQ(problem.find_error(), std::nullopt);
        EXPECT_EQ(singularities_of(*problem.solver, 3),
                  (Singularities{{kRegular, -1}, {kExact, 1}, {kExact, 0}}));
    }
}

TEST(GenericSolves, TheDiagonalModeRefusesBsr) {
    const Handle handle;
    const SolveCase problem(handle, laplacian_2d(2, 2),
                            {.call = SolveCall::sptrsv,
                             .a = {.format = kBsr, .block_dim = 2},
                             .mode = SolveMode::diagonal});
    size_t size = 0;
    EXPECT_TRUE(
        refused(problem.call(rukh_stage_buffer_size, &size, nullptr), kNotImplemented, "BSR"));
}

TEST(GenericSolves, BatchesMustAgree) {
    const Handle handle;
    const auto query = [&](int of_a, int of_x, int of_y) {
        size_t size = 0;
        return SolveCase(handle, laplacian_2d(2, 2),
                         {.call = SolveCall::sptrsv,
                          .a = {.batches = of_a},
                          .b = {.batches = of_x},
                          .c = {.batches = of_y}})
            .call(rukh_stage_buffer_size, &size, nullptr);
    };
    EXPECT_TRUE(refused(query(2, 3, 3), kInvalidValue, "batches"));
    EXPECT_TRUE(refused(query(3, 2, 3), kInvalidValue, "batches"));
    EXPECT_TRUE(refused(query(2, 2, 1), kInvalidValue, "batches"));
}

// A is {{2, 2}, {2, 1}}, whose L is {{1}, {1, 1}} and whose D is {2, -1}.
TEST(GenericSolves, OneAnalysisServesTheLAndTheDOfAFactorisation) {
    const Handle handle;
    SolveCase problem(handle, matrix_from({{2, kAbsent}, {2, 1}}),
                      {.call = SolveCall::sptrsv, .diagonal = kUnit, .is_in_place = true});
    set_batch(problem.a, 0, {2, 2, 1});
    const SolverDescr ldl(
        handle, Solver::spildlt0,
        {{rocsparse_spildlt0_input_alg},
         {rocsparse_spildlt0_input_analysis_policy, rocsparse_analysis_policy_reuse},
         {rocsparse_spildlt0_input_compute_datatype, kF32}});
    for (const int stage : {kAnalysis, kCompute}) {
        check(ldl.run(stage, {problem.a.descr.get(), problem.a.descr.get()}));
    }
    problem.b.host.set(0, 4);
    problem.b.host.set(1, 7);
    const auto solved = [&] {
        problem.compute();
        synchronize(handle);
        return numbers_of(problem.b.download());
    };
    problem.b.upload();
    problem.preprocess();
    EXPECT_EQ(solved(), (Numbers{4, 3}));
    check(problem.solver->set({rocsparse_sptrsv_input_solve_mode, rocsparse_solve_mode_diagonal}));
    EXPECT_EQ(solved(), (Numbers{2, -3}));
    check(problem.solver->set(
        {rocsparse_sptrsv_input_diagonal_modifier, rocsparse_diagonal_modifier_absolute}));
    EXPECT_EQ(solved(), (Numbers{1, -3}));
    check(
        problem.solver->set({rocsparse_sptrsv_input_solve_mode, rocsparse_solve_mode_triangular}));
    EXPECT_EQ(solved(), (Numbers{1, -4}));
    for (const int selector :
         {rocsparse_sptrsv_input_solve_mode, rocsparse_sptrsv_input_diagonal_modifier}) {
        EXPECT_EQ(problem.solver->set({selector, 2}), kInvalidValue);
    }
}

TEST(GenericSolves, OnlyThePolicyReuseLeavesItsAnalysisWithTheMatrix) {
    const Handle handle;
    for (const auto policy : {rocsparse_analysis_policy_force, rocsparse_analysis_policy_reuse}) {
        SolveCase problem(handle, with_dominant_diagonal(laplacian_2d(3, 3)), {SolveCall::sptrsv});
        check(problem.solver->set({rocsparse_sptrsv_input_analysis_policy, policy}));
        run_stages(problem);
        EXPECT_EQ(problem.find_error(), std::nullopt);
        problem.solver.reset();
        problem.options.call = SolveCall::spsv;
        problem.allocate_buffer();
        EXPECT_EQ(problem.call(rukh_stage_compute, nullptr, problem.buffer.data()),
                  policy == rocsparse_analysis_policy_reuse ? kSuccess : kInvalidPointer);
    }
}

TEST(GenericSolves, AnAnalysisWithCopiedValuesServesOtherValues) {
    const Handle handle;
    for (const auto format : {kCsr, kBsr}) {
        SolveCase problem(handle, with_dominant_diagonal(laplacian_2d(12, 12)),
                          {.a = {.format = format, .block_dim = 2, .has_constant_values = true}});
        run_stages(problem);
        problem.options.call = SolveCall::sptrsv;
        problem.policy = rocsparse_analysis_policy_reuse;
        SparseDescr analysed = std::move(problem.a.descr);
        problem.recreate_descriptors();
        std::swap(problem.a.descr, analysed);
        problem.allocate_buffer();
        problem.preprocess();

        // The descriptor that has no copy of the values takes the place of the analysed one.
        std::swap(problem.a.descr, analysed);
        set_batch(problem.a, 0, {3});
        problem.compute();
        EXPECT_EQ(problem.find_error(), std::nullopt);
    }
}

// Each batch's solution lies where the next one's right-hand side does.
TEST(GenericSolves, ASolutionMayOverlapTheRightHandSideOfALaterBatch) {
    const Handle handle;
    const SolveCase problem(handle, matrix_from({{2}}),
                            {.call = SolveCall::sptrsv, .b = {.batches = 3}, .c = {.batches = 3}});
    const FlatArray both = array_of(kF32, {2, 4, 6, 0});
    const auto [a, x, y] = problem.solver_operands();
    check(call_with(rocsparse_dnvec_set_values, x, both.data<float>()));
    check(call_with(rocsparse_dnvec_set_values, y, both.data<float>() + 1));
    problem.preprocess();
    problem.compute();
    synchronize(handle);
    EXPECT_EQ(numbers_of(both.download()), (Numbers{2, 1, 2, 3}));
}

TEST(GenericSolves, NeedAlphaOnlyToCompute) {
    const Handle handle;
    for (const SolveCall call : {SolveCall::sptrsv, SolveCall::sptrsm}) {
        const SolveCase problem(handle, laplacian_2d(2, 2), {call});
        auto inputs = problem.solver->inputs;
        std::erase_if(inputs, [](const SolverInput& input) { return input.address != nullptr; });
        const SolverDescr solver(handle, problem.solver->solver, inputs);
        check(solver.run(kAnalysis, problem.solver_operands()));
        EXPECT_TRUE(
            refused(solver.run(kCompute, problem.solver_operands()), kInvalidPointer, "alpha"));
    }
}

TEST(GenericSolves, NewPointersMustHaveTheAnalysedIndices) {
    const Handle handle;
    SolveCase problem(handle, with_dominant_diagonal(matrix_of(3, {{0}, {1}, {0, 2}})),
                      {.call = SolveCall::sptrsv});
    SparseOperand& a = problem.a;
    const auto set_pointers = [&] {
        check(rocsparse_csr_set_pointers(a.descr.get(), a.major.data(), a.minor.data(),
                                         a.device.data()));
    };
    run_stages(problem);
    set_pointers();
    problem.compute();
    EXPECT_EQ(problem.find_error(), std::nullopt);

    const std::array other_columns{0, 1, 1, 2};
    a.minor.upload(std::as_bytes(std::span(other_columns)));
    set_pointers();
    EXPECT_TRUE(refused(problem.call(rukh_stage_compute, nullptr, problem.buffer.data()),
                        kInvalidValue, "other indices"));
}

}  // namespace
}  // namespace rukh::client
