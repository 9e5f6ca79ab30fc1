// What the back ends make their tables of.
#pragma once

#include "core/backend.hpp"

namespace rukh {

/// The index's builder is also a step of other kernels, which call it directly.
template <auto kScratchSize, auto kBuild>
Kernel<RowIndexProblem> row_index_kernel() {
    const auto size = [](const Queue& /*queue*/, const RowIndexProblem& problem) {
        return kScratchSize(problem.groups);
    };
    const auto run = [](const Queue& queue, const RowIndexProblem& problem, Address scratch) {
        *problem.index = kBuild(queue, problem.groups, *problem.index, scratch);
    };
    return {.name = kNamedByChoice, .workspace_size = size, .run = run};
}

/// Dense products go to the BLAS that the handle has loaded.
inline KernelTable<GemmProblem> blas_kernels() {
    const auto size = [](const Queue& /*queue*/, const GemmProblem& problem) {
        return problem.blas->workspace_size();
    };
    const auto run = [](const Queue& queue, const GemmProblem& problem, Address scratch) {
        problem.blas->multiply(queue, problem, scratch);
    };
    return {{.name = "gemm", .workspace_size = size, .run = run}};
}

/// Splits each sum into partial sums, whatever the number of threads.
template <auto kParts>
void select_parts(const Queue& queue, SumProblem& problem) {
    problem.parts = kParts(queue, problem);
}

}  // namespace rukh

namespace rukh::cpu {
PortableKernels portable_kernels();
}

namespace rukh::gpu {
PortableKernels portable_kernels();
}
