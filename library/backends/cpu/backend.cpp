#include <omp.h>

#include "backends/cpu/cblas.hpp"
#include "backends/selection.hpp"
#include "kernels/common/packing.hpp"
#include "kernels/common/routines.hpp"
#include "kernels/cpu/attention/attention.hpp"
#include "kernels/cpu/banded/banded.hpp"
#include "kernels/cpu/base/fingerprint.hpp"
#include "kernels/cpu/base/submit.hpp"
#include "kernels/cpu/base/tuning.hpp"
#include "kernels/cpu/dense/map.hpp"
#include "kernels/cpu/dense/sum.hpp"
#include "kernels/cpu/graph/entry_map.hpp"
#include "kernels/cpu/graph/segmented_reduce.hpp"
#include "kernels/cpu/plan/row_index.hpp"
#include "kernels/cpu/plan/schedule.hpp"
#include "kernels/cpu/sddmm/sddmm.hpp"
#include "kernels/cpu/solve/solve.hpp"
#include "kernels/cpu/spmm/spmm.hpp"
#include "runtime/host_memory.hpp"

namespace rukh {
namespace {

using namespace cpu;

/// A graph records the whole of a kernel.
template <auto kRun, class Problem>
void enqueued(const Queue& queue, const Problem& problem, Address workspace) {
    submit(queue, [=](const Queue& current) {
        if constexpr (std::is_invocable_v<decltype(kRun), Queue, Problem>) {
            kRun(current, problem);
        } else {
            kRun(current, problem, workspace);
        }
    });
}

template <class Problem>
Kernel<Problem> softmax_kernel(const char* name) {
    return {.name = name,
            .workspace_size = online_softmax_workspace_size<Problem>,
            .run = enqueued<online_softmax<Problem>>};
}

NativeKernels native_kernels() {
    return {{.name = kNamedByChoice,
             .workspace_size = sddmm_workspace_size,
             .worst_smaller = largest_packed_sddmm,
             .plan = schedule_sddmm,
             .run = enqueued<sddmm>},
            {.name = kNamedByChoice,
             .workspace_size = spmm_workspace_size,
             .worst_smaller = largest_packed_spmm,
             .plan = schedule_spmm,
             .run = enqueued<spmm>},
            row_index_kernel<row_index_scratch_size, build_row_index>(),
            {.name = "fingerprint", .run = enqueued<fingerprint>},
            {.name = "map", .run = enqueued<map>},
            {.name = "sum", .select = select_parts<sum_parts>, .run = enqueued<sum>},
            {.name = "entry_map", .run = enqueued<map_entries>},
            {.name = kNamedByChoice,
             .workspace_size = segmented_reduce_workspace_size,
             .run = enqueued<segmented_reduce>},
            softmax_kernel<AttentionProblem>("attention"),
            softmax_kernel<AttentionBackwardProblem>("attention_backward"),
            softmax_kernel<EdgeSoftmaxProblem>("edge_softmax"),
            {.name = kNamedByChoice, .plan = schedule_solve, .run = enqueued<solve>},
            {.name = kNamedByChoice, .run = enqueued<factorise>},
            {.name = kNamedByChoice,
             .select = select_banded,
             .workspace_size = banded_workspace_size,
             .run = enqueued<solve_banded>}};
}

const Kernels kKernels = std::tuple_cat(native_kernels(), portable_kernels(), blas_kernels());

DeviceShape current_device() {
    read_tuning();
    return {.number = 0, .lanes = 32, .multiprocessors = omp_get_max_threads()};
}

}  // namespace

const Backend kCpuBackend{rukh_backend_cpu, [] { return false; }, current_device, kKernels,
                          level_set_rules,  open_host_memory,     cpu::open_cblas};

}  // namespace rukh
