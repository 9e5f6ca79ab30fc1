// All portable routines: see prelude.hpp. Each part uses the ones before it.

// clang-format off
#include "kernels/portable/base/primitives-inl.hpp"
#include "kernels/portable/base/sorted_view-inl.hpp"
#include "kernels/portable/base/indices-inl.hpp"
#include "kernels/portable/convert/convert-inl.hpp"
#include "kernels/portable/convert/coalesce-inl.hpp"
#include "kernels/portable/convert/dense-inl.hpp"
#include "kernels/portable/check/check-inl.hpp"
#include "kernels/portable/vector/vectors-inl.hpp"
#include "kernels/portable/convert/compress-inl.hpp"
#include "kernels/portable/convert/rank-inl.hpp"
#include "kernels/portable/convert/hybrid-inl.hpp"
#include "kernels/portable/convert/blocks-inl.hpp"
#include "kernels/portable/spmv/masked_spmv-inl.hpp"
#include "kernels/portable/spgemm/spgemm-inl.hpp"
#include "kernels/portable/spgemm/sample-inl.hpp"
#include "kernels/portable/spgemm/block_values-inl.hpp"
#include "kernels/common/triangle-inl.hpp"
#include "kernels/portable/solve/diagonal-inl.hpp"
#include "kernels/portable/solve/sweeps-inl.hpp"
// clang-format on

template <class Problem>
void perform_routine(Context& context, const Problem& problem) {
    perform(context, problem);
}

template <class Problem>
void submit_routine(const Queue& queue, const Problem& problem, Address scratch) {
    submit(queue, [=](const Queue& current) { run_routine(current, problem, scratch); });
}

template <class Problem>
Kernel<Problem> routine(const char* name) {
    return {.name = name,
            .workspace_size = routine_workspace_size<Problem>,
            .run = submit_routine<Problem>};
}

inline PortableKernels routines() {
    return {routine<ConvertProblem>("convert"),
            routine<RowsProblem>("rows"),
            routine<ToDenseProblem>("to_dense"),
            routine<FromDenseProblem>("from_dense"),
            routine<SortProblem>("sort"),
            routine<PermutationProblem>("permutation"),
            routine<CheckProblem>("check"),
            routine<VectorProblem>("vector"),
            routine<SpgemmProblem>("spgemm"),
            routine<PadProblem>("pad"),
            routine<SampleProblem>("sample"),
            routine<CompressProblem>("compress"),
            routine<CopyMatrixProblem>("copy_matrix"),
            routine<RankProblem>("rank"),
            routine<HybridProblem>("hybrid"),
            routine<TransposeBlocksProblem>("transpose_blocks"),
            routine<SetDiagonalProblem>("set_diagonal"),
            routine<MaskedSpmvProblem>("masked_spmv"),
            routine<DiagonalProblem>("diagonal"),
            routine<JacobiProblem>("jacobi_sweep"),
            routine<LuSweepProblem>("lu_sweep"),
            routine<PivotsProblem>("pivots")};
}
