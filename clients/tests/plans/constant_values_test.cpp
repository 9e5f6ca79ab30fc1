// The third level of trust: when a copy of the values is made, used, renewed and given up.
#include <thread>

#include "common/sddmm/sddmm_case.hpp"
#include "common/solve/solve_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/watched_allocator.hpp"

namespace rukh::client {
namespace {

SpmmOptions with_promise(rocsparse_format format = kCsr) {
    SpmmOptions options = spmv_options(types_of(kF64), format);
    options.a.has_constant_values = true;
    return options;
}

void halve_values(SparseOperand& matrix) {
    for (const reference::Entry& entry : matrix.entries[0]) {
        matrix.host.set(entry.position, matrix.host.get(entry.position) / 2.0);
    }
    matrix.upload();
}

class ConstantValues : public testing::Test {
protected:
    /// Only the CPU makes copies. Every back end must give the right result.
    void expect_right(SpmmCase& product, bool is_copied) {
        const KernelNames ran =
            kernels_of(handle, [&] { EXPECT_EQ(error_of(product), std::nullopt); });
        EXPECT_EQ(ran.contains("spmv.slices"), is_copied && is_on_cpu());
    }

    bool is_on_cpu() const {
        return handle.backend() == rukh_backend_cpu;
    }

    Handle handle;
    WatchedAllocator allocator{handle};
    const Matrix matrix = random_matrix(70, 70, 700, 1);
    SpmmCase spmv{handle, matrix, with_promise()};
};

TEST_F(ConstantValues, NeedADescriptorAndAPreprocess) {
    EXPECT_TRUE(refused(rukh_spmat_set_constant_values(nullptr, 1), kInvalidPointer, "descr"));
    expect_right(spmv, false);
    spmv.preprocess();
    expect_right(spmv, true);
}

TEST_F(ConstantValues, NewOnesAreCopiedIntoTheSameMemory) {
    for (const auto format : {kCsr, kCsc}) {
        SpmmCase product(handle, matrix, with_promise(format));
        product.preprocess();
        for (int round = 0; round < 3; ++round) {
            halve_values(product.a);
            product.preprocess();
            product.preprocess();
            expect_right(product, true);
        }
        // The allocator also lends the scratch of each fingerprint.
        if (is_on_cpu()) {
            const size_t before = allocator.bytes;
            halve_values(product.a);
            product.preprocess();
            EXPECT_LT(allocator.bytes - before, matrix.nnz() * sizeof(double));
        }
    }
}

TEST_F(ConstantValues, APreprocessFollowsIndicesEditedInPlace) {
    spmv.preprocess();
    flip_in_place(spmv.a, matrix);
    spmv.preprocess();
    expect_right(spmv, true);
}

TEST_F(ConstantValues, APreprocessKeepsOtherCopiesOnlyOfTheSameValues) {
    const auto use = [&](rocsparse_operation op) -> SpmmCase& {
        spmv.options.op_a = op;
        return spmv;
    };
    use(kTranspose).preprocess();
    use(kNone).preprocess();
    expect_right(use(kTranspose), true);
    halve_values(spmv.a);
    use(kNone).preprocess();
    expect_right(use(kNone), true);
    expect_right(use(kTranspose), false);
    use(kTranspose).preprocess();
    expect_right(use(kTranspose), true);
}

TEST_F(ConstantValues, AreReadInPlaceAfterAnyCallThatMayChangeThem) {
    rocsparse_spmat_descr descr = spmv.a.descr.get();
    const std::function<void()> calls[] = {
        [&] { check(rocsparse_spmat_set_values(descr, spmv.a.device.data())); },
        [&] { set_pointers(descr, spmv.a); },
        [&] {
            check(rukh_spmat_set_constant_values(descr, 0));
            check(rukh_spmat_set_constant_values(descr, 1));
        }};
    for (const auto& call : calls) {
        spmv.preprocess();
        call();
        halve_values(spmv.a);
        expect_right(spmv, false);
    }
    check(rukh_spmat_set_constant_values(descr, 0));
    spmv.preprocess();
    halve_values(spmv.a);
    expect_right(spmv, false);
}

TEST_F(ConstantValues, AnSddmmIntoTheMatrixEndsTheUseOfItsCopy) {
    SddmmOptions options;
    options.a.type = options.b.type = options.c.type = kF64;
    SddmmCase sddmm(handle, matrix, options);
    sddmm.allocate_buffer();
    spmv.preprocess();
    std::swap(sddmm.c.descr, spmv.a.descr);
    sddmm.compute();
    std::swap(sddmm.c.descr, spmv.a.descr);
    synchronize(handle);
    spmv.a.host = spmv.a.download();
    expect_right(spmv, false);
}

TEST_F(ConstantValues, ACopyForVectorsServesNoWiderProduct) {
    spmv.preprocess();
    SpmmCase spmm(handle, matrix, spmm_options(types_of(kF64), kCsr, 40));
    std::swap(spmm.a.descr, spmv.a.descr);
    expect_right(spmm, false);
}

TEST_F(ConstantValues, TheChecksReportValuesThatHaveChanged) {
    if (!is_on_cpu()) {
        GTEST_SKIP() << "only the CPU makes copies";
    }
    const ScopedVariable checks("RUKH_CHECK", "1");
    const Handle checking;
    SpmmCase product(checking, matrix, with_promise());
    product.preprocess();
    EXPECT_EQ(error_of(product), std::nullopt);
    product.a.host.set(matrix.nnz() - 1, 7);
    product.a.upload();
    EXPECT_TRUE(refused(product.call(rukh_stage_compute, nullptr, nullptr), kInvalidValue,
                        "the values have changed"));
    product.preprocess();
    EXPECT_EQ(error_of(product), std::nullopt);
}

TEST_F(ConstantValues, ThreadsMayRenewAndUseOneCopyAtOnce) {
    if (!is_on_cpu()) {
        GTEST_SKIP() << "only the CPU makes copies";
    }
    const Matrix system = with_dominant_diagonal(laplacian_2d(30, 30));
    const Handle handles[3];
    const SolveOptions options{.a = {.has_constant_values = true}};
    std::vector<std::unique_ptr<SolveCase>> solves;
    for (const Handle& own : handles) {
        solves.push_back(std::make_unique<SolveCase>(own, system, options));
    }
    SparseOperand& shared = solves[0]->a;
    for (int round = 0; round < 20; ++round) {
        halve_values(shared);
        std::vector<std::jthread> threads;
        for (const auto& solve : solves) {
            solve->a.host = shared.host;
            threads.emplace_back([&shared, &solve = *solve] {
                const VectorDescr b = solve.b.describe_vector();
                const VectorDescr x = solve.c.describe_vector();
                size_t size = 0;
                for (const auto stage :
                     {rocsparse_spsv_stage_preprocess, rocsparse_spsv_stage_compute}) {
                    check(rocsparse_spsv(solve.handle, kNone, solve.alpha.pointer(),
                                         shared.descr.get(), b.get(), x.get(), kF32,
                                         rocsparse_spsv_alg_default, stage, &size, nullptr));
                }
            });
        }
        threads.clear();
        for (const auto& solve : solves) {
            ASSERT_EQ(solve->find_error(), std::nullopt) << round;
        }
    }
}

class ConstantValuesInAGraph : public OnAStream {};
INSTANTIATE_TEST_SUITE_P(Format, ConstantValuesInAGraph, testing::Values(kCsr, kCoo));

TEST_P(ConstantValuesInAGraph, AreThoseOfTheReplay) {
    SpmmCase spmv(handle, random_matrix(70, 70, 700, 1), with_promise(GetParam()));
    prepare(spmv, Caller::plan);
    const Graph graph(stream.get(), [&] { spmv.compute(); });
    halve_values(spmv.a);
    spmv.preprocess();
    graph.run();
    EXPECT_EQ(spmv.find_error(), std::nullopt);
}

}  // namespace
}  // namespace rukh::client
