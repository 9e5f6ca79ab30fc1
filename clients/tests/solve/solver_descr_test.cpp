// The solves and factorisations that keep their inputs and their analysis in a descriptor. The
// random solves are in solve_test.cpp.
#include "matrices/generators.hpp"
#include "tests/solve/solve_support.hpp"

namespace rukh::client {
namespace {

constexpr auto kAnalysis = SolverDescr::kAnalysis;
constexpr auto kCompute = SolverDescr::kCompute;
constexpr auto kGeneric = FactorCall::generic;
constexpr int kRegular = rocsparse_singularity_none;
constexpr int kSymbolic = rocsparse_singularity_symbolic;
constexpr int kExact = rocsparse_singularity_numeric_exact;
constexpr int kNear = rocsparse_singularity_numeric_near;

const std::vector kGenericKinds{Factorisation::ilu, Factorisation::ic, Factorisation::ldl};

/// The kind and the position for each batch.
using Singularities = std::vector<std::pair<int64_t, int64_t>>;

/// Gets an output into the memory that the pointer mode names.
Integers output_of(const SolverDescr& solver, int selector, rocsparse_indextype type, int batches,
                   rocsparse_status wanted = kSuccess) {
    rocsparse_pointer_mode mode{};
    check(rocsparse_get_pointer_mode(solver.handle, &mode));
    const bool is_on_host = mode == rocsparse_pointer_mode_host;
    FlatArray array(type, Integers(batches, -7));
    void* place = is_on_host ? array.host.bytes.data() : array.data();
    EXPECT_EQ(solver.get(selector, place, type == kI64 ? 8 : 4), wanted) << rukh_last_error();
    synchronize(solver.handle);
    const Values values = is_on_host ? array.host : array.download();
    Integers items(batches);
    for (int batch = 0; batch < batches; ++batch) {
        items[batch] = values.get_integer(batch);
    }
    return items;
}

Singularities singularities_of(const SolverDescr& solver, int batches = 1) {
    // In each enum, the position follows the kind.
    const int of_kind = solver.solver == Solver::sptrsv ? int{rocsparse_sptrsv_output_singularity}
                                                        : int{rocsparse_spilu0_output_singularity};
    const Integers kinds = output_of(solver, of_kind, kI32, batches);
    const Integers positions = output_of(solver, of_kind + 1, kI64, batches);
    Singularities both(batches);
    for (int batch = 0; batch < batches; ++batch) {
        both[batch] = {kinds[batch], positions[batch]};
    }
    return both;
}

void set_batch(SparseOperand& a, int batch, const Numbers& values) {
    for (size_t i = 0; i < values.size(); ++i) {
        a.host.set(a.entries[batch][i].position, values[i]);
    }
    a.upload();
}

using GenericFactorisation = OnEachVariant;
INSTANTIATE_TEST_SUITE_P(, GenericFactorisation, testing::ValuesIn(variants()),
                         OnEachVariant::name);

TEST_P(GenericFactorisation, MatchesTheReferenceOnRandomProblems) {
    for (int round = 0; round < share_of(150); ++round) {
        Random random(first_seed() + round);
        randomise(handle, random);
        const Factorisation kind = kGenericKinds[round % 3];
        const bool is_ldl = kind == Factorisation::ldl;
        SparseLayout layout =
            random_single_layout(is_ldl || random.one_in(2) ? kCsr : kBsr, random);
        layout.type = random.pick(kTypedTypes);
        layout.shuffled = false;
        layout.batches = random.pick<int>({1, 1, 2, 3});
        const int64_t rows = random.between(0, 40);
        const Matrix pattern =
            random.one_in(2) ? random_matrix(rows, rows, random.between(0, rows * rows), round)
                             : power_law_graph(rows + 1, 4, round);
        const Matrix matrix = with_dominant_diagonal(in_whole_blocks(pattern, layout.block_dim));
        FactorCase problem(handle,
                           kind == Factorisation::ic ? matrix : with_turned_diagonal(matrix), kind,
                           layout, kGeneric);
        ASSERT_EQ(error_in_tight_buffer(problem, true), std::nullopt) << "round " << round;
        ASSERT_EQ(singularities_of(*problem.solver, layout.batches),
                  Singularities(layout.batches, {kRegular, -1}))
            << "round " << round;
    }
}

// On a GPU, the hub fits in neither shared memory nor one pass of a warp.
TEST_P(GenericFactorisation, LdlTakesAHub) {
    FactorCase problem(handle, with_turned_diagonal(with_dominant_diagonal(arrow(400))),
                       Factorisation::ldl, {.type = kC64}, kGeneric);
    EXPECT_EQ(error_in_tight_buffer(problem, true), std::nullopt);
}

TEST(GenericFactorisations, LdlOfAFullIndefiniteMatrixIsExact) {
    // L is {{1}, {1 + i, 1}, {2i, 1 - i, 1}}, and D is {2, -1, 3}.
    const Matrix matrix =
        matrix_from({{2, kAbsent, kAbsent}, {{2, 2}, 3, kAbsent}, {{0, 4}, {3, 5}, 9}});
    const Handle handle;
    FactorCase problem(handle, matrix, Factorisation::ldl, {.type = kC32}, kGeneric);
    EXPECT_EQ(factors_of(problem), (Numbers{2, {1, 1}, -1, {0, 2}, {1, -1}, 3}));
    EXPECT_EQ(numbers_of(problem.pivots.download()), (Numbers{2, -1, 3}));
}

TEST(GenericFactorisations, EachBatchHasItsOwnSingularity) {
    const Handle handle;
    const Matrix matrix = matrix_from({{1, 1, kAbsent}, {1, 2, kAbsent}, {1, kAbsent, kAbsent}});
    for (int round = 0; round < 6; ++round) {
        check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode(round % 2)));
        FactorCase problem(handle, matrix, kGenericKinds[round / 2],
                           {.base = kBase1, .batches = 3, .batch_padding = 2}, kGeneric);
        set_batch(problem.a, 1, {1, 1, 1, 1});
        set_batch(problem.a, 2, {1, 1, 1, 1.25});
        const Scalar tolerance(handle, kF64, 0.5);
        check(problem.solver->set({.selector = rocsparse_spilu0_input_singularity_tolerance,
                                   .address = tolerance.pointer()}));
        problem.preprocess();
        EXPECT_EQ(singularities_of(*problem.solver, 3), Singularities(3, {kSymbolic, 3}));
        problem.compute();
        EXPECT_EQ(singularities_of(*problem.solver, 3),
                  (Singularities{{kSymbolic, 3}, {kExact, 2}, {kNear, 2}}));

        set_batch(problem.a, 1, {1, 1, 1, 2});
        problem.compute();
        EXPECT_EQ(singularities_of(*problem.solver, 3),
                  (Singularities{{kSymbolic, 3}, {kSymbolic, 3}, {kNear, 2}}));
    }
}

TEST(GenericFactorisations, ForBsrASingularityIsARowOfBlocksAndTheToleranceDoesNotCount) {
    const Handle handle;
    const Matrix matrix = with_entries_as_blocks(matrix_of(2, {{0}, {1}}), 2);
    for (const auto kind : {Factorisation::ilu, Factorisation::ic}) {
        FactorCase problem(handle, matrix, kind, {.format = kBsr, .batches = 2, .block_dim = 2},
                           kGeneric);
        set_batch(problem.a, 0, {1, 1, 1, 1.25, 1, 0, 0, 1});
        set_batch(problem.a, 1, {1, 1, 1, 1.25, 1, 1, 1, 1});
        const double tolerance = 0.5;
        check(problem.solver->set(
            {.selector = rocsparse_spilu0_input_singularity_tolerance, .address = &tolerance}));
        run_stages(problem);
        EXPECT_EQ(singularities_of(*problem.solver, 2),
                  (Singularities{{kRegular, -1}, {kExact, 1}}));
    }
}

TEST(GenericFactorisations, TheToleranceIsReadAtTheCompute) {
    const Handle handle;
    FactorCase problem(handle, matrix_from({{0.5}}), Factorisation::ilu, {}, kGeneric);
    double tolerance = 0;
    check(problem.solver->set(
        {.selector = rocsparse_spilu0_input_singularity_tolerance, .address = &tolerance}));
    tolerance = 0.5;
    run_stages(problem);
    EXPECT_EQ(singularities_of(*problem.solver), (Singularities{{kNear, 0}}));
}

TEST(GenericFactorisations, RowsOfALargerMatrixMayShareItsArrays) {
    const Handle handle;
    for (const auto width : {kI32, kI64}) {
        FactorCase problem(handle, matrix_from({{2, kAbsent}, {1, 4}}), Factorisation::ilu,
                           {.offset_type = width, .index_type = width}, kGeneric);
        const FlatArray offsets(width, {2, 3, 5});
        const FlatArray columns(width, {9, 9, 0, 0, 1});
        const FlatArray values = array_of(kF32, {7, 7, 2, 1, 4});
        check(rocsparse_csr_set_pointers(problem.a.descr.get(), offsets.data(), columns.data(),
                                         values.data()));
        run_stages(problem);
        EXPECT_EQ(numbers_of(values.download()), (Numbers{7, 7, 2, 0.5, 4}));
    }
}

TEST(GenericFactorisations, AStrideOfZeroFactorisesOnce) {
    const Handle handle;
    FactorCase problem(handle, matrix_from({{2, 2}, {1, 1}}), Factorisation::ilu, {}, kGeneric);
    check(rocsparse_csr_set_strided_batch(problem.a.descr.get(), 3, 0, 0));
    EXPECT_EQ(factors_of(problem), (Numbers{2, 2, 0.5, 0}));
    EXPECT_EQ(singularities_of(*problem.solver, 3), Singularities(3, {kExact, 1}));
}

TEST(GenericFactorisations, ABoostIsReadInThePointerModeOfItsInput) {
    const Handle handle;
    const Matrix matrix = matrix_from({{-0.25, kAbsent}, {1, 8}});
    // IC ignores the boost, and LDL keeps the sign.
    const std::vector<Numbers> boosted{{2, 0.5, 8}, {0.5, 2, 2}, {-2, -0.5, 8.5}};
    for (int round = 0; round < 12; ++round) {
        const Factorisation kind = kGenericKinds[round % 3];
        FactorCase problem(handle, matrix, kind, {.type = kC64}, kGeneric);
        const SolverDescr& solver = *problem.solver;
        problem.preprocess();
        check(solver.set({rocsparse_spilu0_input_boost_enable, 1}));
        if (kind != Factorisation::ic) {
            EXPECT_TRUE(
                refused(solver.run(kCompute, problem.solver_operands()), kInvalidPointer, "boost"));
        }
        check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode(round % 2)));
        const bool is_float = round >= 6;
        Scalar limit(handle, is_float ? kF32 : kF64, 0);
        const Scalar value(handle, kC64, 2);
        check(
            solver.set(rocsparse_spilu0_input_boost_tolerance, limit.pointer(), is_float ? 4 : 8));
        check(solver.set(
            {.selector = rocsparse_spilu0_input_boost_value, .address = value.pointer()}));
        check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode(1 - round % 2)));
        limit.set(0.25);
        problem.compute();
        synchronize(handle);
        EXPECT_EQ(numbers_of(problem.a.download()), boosted[round % 3]) << round;
    }
}

TEST(GenericFactorisations, WhatCannotBeFactorisedIsRefusedAtTheSizeQuery) {
    const Handle handle;
    const Matrix square = laplacian_2d(2, 2);
    size_t size = 0;
    for (const Factorisation kind : kGenericKinds) {
        const auto query = [&](const Matrix& matrix, const SparseLayout& layout) {
            return FactorCase(handle, matrix, kind, layout, kGeneric)
                .call(rukh_stage_buffer_size, &size, nullptr);
        };
        EXPECT_TRUE(refused(query(matrix_of(3, {{0}, {1}}), {}), kInvalidSize, "2 x 3"));
        EXPECT_TRUE(refused(query(square, {.type = kF16}), kNotImplemented, "f16_r"));
        EXPECT_EQ(query(square, {.format = kCoo}), kNotImplemented);
        EXPECT_EQ(query(square, {.format = kCsc}), kNotImplemented);
        EXPECT_EQ(query(square, {.format = kBsr, .block_dim = 2}),
                  kind == Factorisation::ldl ? kNotImplemented : kSuccess);

        const FactorCase problem(handle, square, kind, {}, kGeneric);
        const SparseDescr other = problem.a.describe();
        EXPECT_TRUE(refused(
            problem.solver->buffer_size(kAnalysis, {problem.a.descr.get(), other.get()}, &size),
            kNotImplemented, "P"));
        const FactorCase unsorted(handle, matrix_of(2, {{0}, {1, 0}}), kind, {}, kGeneric);
        EXPECT_TRUE(refused(unsorted.solver->run(kAnalysis, unsorted.solver_operands()),
                            rocsparse_status_requires_sorted_storage, "ascend"));
    }
}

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

TEST(GenericSolves, EitherSpellingCreatesADescriptorAndNullMayBeDestroyed) {
    const Handle handle;
    rocsparse_sptrsv_descr descr = nullptr;
    check(rocsparse_create_sptrsv_descr(&descr));
    EXPECT_NE(descr, nullptr);
    check(rocsparse_destroy_sptrsv_descr(descr));
    EXPECT_EQ(rocsparse_create_sptrsv_descr(nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_create_sptrsm_descr(nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_sptrsv_descr_create(nullptr, &descr, nullptr), kInvalidHandle);
    EXPECT_EQ(rocsparse_spilu0_descr_create(handle, nullptr, nullptr), kInvalidPointer);
    EXPECT_EQ(rocsparse_destroy_sptrsv_descr(nullptr), kSuccess);
    EXPECT_EQ(rocsparse_destroy_sptrsm_descr(nullptr), kSuccess);
    EXPECT_EQ(rocsparse_spildlt0_descr_destroy(handle, nullptr, nullptr), kSuccess);
}

/// What all five solvers have in common. The first inputs of each are its algorithm, its policy and
/// its type.
class SolverProtocol : public testing::TestWithParam<int> {
protected:
    static constexpr int kSolves = 2;

    using Visit = std::function<void(StagedCase&, SolverDescr&, const SolverOperands&)>;

    /// The numbers that follow the solves' are the factorisations'.
    void on_case(const Matrix& matrix, const Visit& visit) const {
        const Matrix system = with_dominant_diagonal(matrix);
        if (GetParam() < kSolves) {
            SolveCase solve(handle, system,
                            {GetParam() == 0 ? SolveCall::sptrsv : SolveCall::sptrsm});
            visit(solve, *solve.solver, solve.solver_operands());
        } else {
            FactorCase factor(handle, system, kGenericKinds[GetParam() - kSolves], {}, kGeneric);
            visit(factor, *factor.solver, factor.solver_operands());
        }
    }

    const Handle handle;
    const Matrix small = laplacian_2d(3, 2);
    const rocsparse_status for_other_size = GetParam() < kSolves ? kInvalidSize : kInvalidValue;
};

INSTANTIATE_TEST_SUITE_P(, SolverProtocol, testing::Range(0, 5));

TEST_P(SolverProtocol, TheAnalysisRunsOnceAndFixesItsInputs) {
    on_case(small, [&](StagedCase& problem, SolverDescr& solver, const SolverOperands& operands) {
        EXPECT_EQ(problem.buffer_size(), 4U);
        EXPECT_TRUE(refused(solver.run(kCompute, operands), kInvalidValue, "analys"));
        check(solver.run(kAnalysis, operands));
        EXPECT_TRUE(refused(solver.run(kAnalysis, operands), kInvalidValue, "analys"));
        const int fixed = GetParam() < kSolves ? 4 : 3;
        for (int i = 0; i < fixed; ++i) {
            EXPECT_TRUE(refused(solver.set(solver.inputs[i]), kInvalidValue, "analys")) << i;
        }
        check(solver.run(kCompute, operands));
        EXPECT_EQ(problem.find_error(), std::nullopt);
    });
}

TEST_P(SolverProtocol, NoEnumeratorHasADefaultOrMayBeUnknown) {
    on_case(
        small, [&](StagedCase& /*problem*/, SolverDescr& whole, const SolverOperands& operands) {
            for (size_t i = 0; i < whole.inputs.size() && whole.inputs[i].address == nullptr; ++i) {
                // Only a compute needs the type of its scalar, which is a solve's last enumerator.
                if (GetParam() < kSolves && i == 4) {
                    continue;
                }
                auto inputs = whole.inputs;
                inputs.erase(inputs.begin() + i);
                const SolverDescr solver(handle, whole.solver, inputs);
                EXPECT_EQ(solver.run(kAnalysis, operands), kInvalidValue) << i;
                check(solver.set({whole.inputs[i].selector, 99}));
                EXPECT_TRUE(refused(solver.run(kAnalysis, operands), kInvalidValue, "99")) << i;
                check(solver.set(whole.inputs[i]));
                EXPECT_EQ(solver.run(kAnalysis, operands), kSuccess) << i;
            }
        });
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

TEST_P(SolverProtocol, BadArgumentsAreRefused) {
    on_case(
        small, [&](StagedCase& /*problem*/, SolverDescr& solver, const SolverOperands& operands) {
            int64_t data = 0;
            size_t size = 0;
            EXPECT_EQ(solver.set(99, &data, 4), kInvalidValue);
            EXPECT_EQ(solver.set(0, nullptr, 4), kInvalidPointer);
            EXPECT_EQ(solver.set(0, &data, 8), for_other_size);
            EXPECT_EQ(solver.buffer_size(2, operands, &size), kInvalidValue);
            EXPECT_EQ(solver.buffer_size(kAnalysis, operands, nullptr), kInvalidPointer);
            EXPECT_EQ(solver.run(2, operands), kInvalidValue);
            EXPECT_EQ(solver.run(kAnalysis, operands, 4, nullptr), kInvalidPointer);
            if (solver.solver != Solver::sptrsm) {
                EXPECT_EQ(solver.run(kAnalysis, operands, 0, &data), kInvalidSize);
            }
            EXPECT_EQ(solver.run(kAnalysis, {nullptr, operands.x, operands.y}), kInvalidPointer);
            EXPECT_EQ(solver.run(kAnalysis, {operands.a, nullptr, operands.y}), kInvalidPointer);
            check(solver.run(kAnalysis, operands));
            EXPECT_EQ(solver.get(99, &data, 8), kInvalidValue);
            EXPECT_EQ(solver.get(0, nullptr, 8), kInvalidPointer);
            EXPECT_EQ(solver.get(0, &data, 0), kInvalidSize);
            solver.handle = nullptr;
            EXPECT_EQ(solver.set(0, &data, 4), kInvalidHandle);
            EXPECT_EQ(solver.get(0, &data, 8), kInvalidHandle);
            EXPECT_EQ(solver.buffer_size(kCompute, operands, &size), kInvalidHandle);
            EXPECT_EQ(solver.run(kCompute, operands), kInvalidHandle);
        });
}

TEST_P(SolverProtocol, TheOperandsMustHaveTheTypeAndTheAnalysedSizes) {
    on_case(small,
            [&](StagedCase& /*problem*/, SolverDescr& solver, const SolverOperands& operands) {
                check(solver.set({solver.inputs[2].selector, kF64}));
                EXPECT_TRUE(refused(solver.run(kAnalysis, operands), kNotImplemented, "f64_r"));
                check(solver.set(solver.inputs[2]));
                check(solver.run(kAnalysis, operands));
                on_case(laplacian_2d(2, 2), [&](StagedCase& /*problem*/, SolverDescr& /*own*/,
                                                const SolverOperands& smaller) {
                    EXPECT_EQ(solver.run(kCompute, smaller), kInvalidSize);
                });
            });
}

TEST_P(SolverProtocol, OnlyAFailureMakesAnErrorWhichKeepsItsText) {
    on_case(small, [&](StagedCase& /*problem*/, SolverDescr& solver,
                       const SolverOperands& operands) {
        rocsparse_error error = nullptr;
        EXPECT_EQ(solver.run(kCompute, operands, 0, nullptr, &error), kInvalidValue);
        const Owned<rocsparse_error, rocsparse_destroy_error> owned(std::exchange(error, nullptr));
        ASSERT_NE(owned, nullptr);
        const std::string reason = rukh_last_error();
        EXPECT_EQ(solver.set(0, nullptr, 4), kInvalidPointer);
        EXPECT_EQ(rocsparse_error_get_message(owned.get()), reason);
        check(solver.run(kAnalysis, operands, 0, nullptr, &error));
        EXPECT_EQ(error, nullptr);
    });
}

TEST_P(SolverProtocol, TheFirstComputeCanBeCaptured) {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "there are no streams";
    }
    const Stream stream = make_stream();
    check(rocsparse_set_stream(handle, stream.get()));
    on_case(small,
            [&](StagedCase& problem, SolverDescr& /*solver*/, const SolverOperands& /*operands*/) {
                problem.preprocess();
                EXPECT_EQ(error_in_graph(problem), std::nullopt);
            });
    check(rocsparse_set_stream(handle, nullptr));
}

}  // namespace
}  // namespace rukh::client
