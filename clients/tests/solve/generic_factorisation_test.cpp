// The factorisations that keep their inputs and their analysis in a descriptor.
#include "matrices/generators.hpp"
#include "tests/solve/solver_descr_support.hpp"

namespace rukh::client {
namespace {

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

}  // namespace
}  // namespace rukh::client
