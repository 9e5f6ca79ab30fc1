// Computing takes nothing from the host's heap.
#include "common/sddmm/sddmm_case.hpp"
#include "common/vector/vector_case.hpp"
#include "matrices/generators.hpp"
#include "tests/convert/conversion_support.hpp"
#include "tests/dense/dense_support.hpp"
#include "tests/robustness/heap.hpp"
#include "tests/spmm/spmm_support.hpp"
#include "tests/support/random_cases.hpp"

namespace rukh::client {
namespace {

class OnTheHeap : public testing::Test {
protected:
    const ScopedVariable variable{"RUKH_BACKEND", "cpu"};
    const Handle handle;
};

TEST_F(OnTheHeap, NoRepeatedComputeAllocates) {
    for (const Operation& operation : operations()) {
        for (int round = 0; round < 8 && !operation.has(kAllocates); ++round) {
            Random random(seed_of_round(round));
            const auto problem =
                computed(operation, handle, random, [](const auto& call) { check(call()); });
            problem->restore();
            const int64_t before = heap.requests;
            problem->compute();
            const int64_t after = heap.requests;
            EXPECT_EQ(after, before) << operation.name << ", round " << round;
        }
    }
}

TEST_F(OnTheHeap, RepeatedSddmmDoesNotAllocate) {
    for (const auto format : kFormats) {
        SddmmOptions options;
        options.a.order = options.b.order = kByColumns;
        options.c.format = format;
        SddmmCase sddmm(handle, power_law_graph(500, 10, 1), options);
        sddmm.compute();
        const int64_t before = heap.requests;
        sddmm.compute();
        EXPECT_EQ(heap.requests, before);
    }
}

TEST_F(OnTheHeap, RepeatedSpmmAndSpmvDoNotAllocate) {
    const Matrix matrix = power_law_graph(500, 10, 1);
    for (const auto format : kFormats) {
        for (const Caller caller : kCallers) {
            for (int bits = 0; bits < 16; ++bits) {
                SpmmOptions options = spmm_options(types_of((bits & 1) != 0 ? kF16 : kF32), format,
                                                   20, (bits & 2) != 0 ? kTranspose : kNone);
                options.routine = (bits & 4) != 0 ? Routine::spmv : Routine::spmm;
                if ((bits & 8) != 0) {
                    options.b.order = options.c.order = kByColumns;
                    options.a.matrix_type = rocsparse_matrix_type_symmetric;
                }
                SpmmCase spmm(handle, matrix, options);
                prepare(spmm, caller);
                spmm.compute();
                const int64_t before = heap.requests;
                spmm.compute();
                const int64_t after = heap.requests;
                ASSERT_EQ(after, before) << spmm << caller;
            }
        }
    }
}

TEST_F(OnTheHeap, RepeatedScheduledProductsDoNotAllocate) {
    for (const int64_t nnz : {2500, 15000}) {
        const Matrix matrix = random_matrix(130, 140, nnz, 1);
        const SparseLayout hinted{.expected_calls = INT64_MAX};
        SpmmCase spmm(handle, matrix, {.n = 64, .a = hinted, .b = {}, .c = {}, .compute_type = {}});
        SddmmCase sddmm(handle, matrix,
                        {.k = 256, .a = {}, .b = {}, .c = hinted, .compute_type = {}});
        spmm.preprocess();
        sddmm.preprocess();
        spmm.compute();
        sddmm.compute();
        const int64_t before = heap.requests;
        spmm.compute();
        sddmm.compute();
        const int64_t after = heap.requests;
        EXPECT_EQ(after, before);
    }
}

// A BLAS gets its own memory without operator new, so only Rukh's part of matmul is watched.
TEST_F(OnTheHeap, OperationsOnTensorsDoNotAllocate) {
    for (const auto format : kFormats) {
        for (int bits = 0; bits < 8; ++bits) {
            for (const Sample& sample : samples(handle, (bits & 1) != 0 ? kF16 : kF32, 40,
                                                (bits & 2) != 0 ? kStepped : kPadded, format)) {
                prepare(*sample.problem, (bits & 4) != 0);
                const int64_t before = heap.requests;
                sample.problem->compute();
                const int64_t after = heap.requests;
                ASSERT_EQ(after, before) << sample.name << ", format " << format << ", " << bits;
            }
        }
    }
}

int64_t allocations_of_repeat(StagedCase&& problem) {
    problem.allocate_buffer();
    problem.compute();
    const int64_t before = heap.requests;
    problem.compute();
    return heap.requests - before;
}

TEST_F(OnTheHeap, RepeatedConversionsDoNotAllocate) {
    const Matrix matrix = power_law_graph(60, 5, 1);
    for (const auto from : kFormats) {
        SCOPED_TRACE(from);
        const SparseLayout layout{.format = from, .shuffled = true, .block_dim = 2};
        for (const auto to : kTargetFormats) {
            const ConversionOptions options{layout, {.format = to, .block_dim = 3}};
            EXPECT_EQ(allocations_of_repeat(ConversionCase(handle, matrix, options)), 0) << to;
        }
        const ConversionOptions lower{layout, {}, Triangle{}};
        EXPECT_EQ(allocations_of_repeat(ConversionCase(handle, matrix, lower)), 0);
        EXPECT_EQ(allocations_of_repeat(ToDenseCase(handle, matrix, {layout})), 0);
        if (from != kEll && from != kBsr && from != rocsparse_format_sell) {
            EXPECT_EQ(allocations_of_repeat(FromDenseCase(handle, matrix, {layout})), 0);
        }
    }
}

TEST_F(OnTheHeap, RepeatedSortsAndVectorCallsDoNotAllocate) {
    const Matrix matrix = power_law_graph(500, 10, 1);
    for (const ReorderCall call : kReorderCalls) {
        EXPECT_EQ(allocations_of_repeat(ReorderCase(handle, matrix, {call})), 0);
    }
    for (const VectorCall call : {VectorCall::axpby, VectorCall::gather, VectorCall::scatter,
                                  VectorCall::rot, VectorCall::spvv}) {
        EXPECT_EQ(allocations_of_repeat(VectorCase(handle, {call, 900, 500})), 0);
    }
}

}  // namespace
}  // namespace rukh::client
