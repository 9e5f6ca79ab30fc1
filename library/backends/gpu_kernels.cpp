#include "backends/selection.hpp"
#include "kernels/common/packing.hpp"
#include "kernels/common/routines.hpp"
#include "kernels/gpu/attention/attention.hpp"
#include "kernels/gpu/banded/banded.hpp"
#include "kernels/gpu/base/fingerprint.hpp"
#include "kernels/gpu/dense/map.hpp"
#include "kernels/gpu/dense/sum.hpp"
#include "kernels/gpu/graph/entry_map.hpp"
#include "kernels/gpu/graph/segmented_reduce.hpp"
#include "kernels/gpu/plan/row_index.hpp"
#include "kernels/gpu/sddmm/sddmm.hpp"
#include "kernels/gpu/solve/solve.hpp"
#include "kernels/gpu/spmm/spmm.hpp"

namespace rukh {
namespace {

using namespace gpu;

NativeKernels native_kernels() {
    return {
        {.name = kNamedByChoice,
         .workspace_size = sddmm_workspace_size,
         .worst_smaller = largest_packed_sddmm,
         .run = sddmm},
        {.name = kNamedByChoice,
         .select = select_spmm,
         .workspace_size = spmm_workspace_size,
         .worst_smaller = largest_packed_spmm,
         .plan = plan_spmm,
         .run = spmm},
        row_index_kernel<row_index_scratch_size, build_row_index>(),
        {.name = "fingerprint", .workspace_size = fingerprint_workspace_size, .run = fingerprint},
        {.name = "map", .run = without_workspace<map>},
        {.name = "sum", .select = select_parts<sum_parts>, .run = without_workspace<sum>},
        {.name = kNamedByChoice, .run = without_workspace<map_entries>},
        {.name = kNamedByChoice,
         .workspace_size = segmented_reduce_workspace_size,
         .run = segmented_reduce},
        {.name = "attention",
         .select = select_attention,
         .workspace_size = attention_workspace_size,
         .run = attention},
        {.name = kNamedByChoice,
         .select = select_attention_backward,
         .workspace_size = attention_backward_workspace_size,
         .run = attention_backward},
        {.name = kNamedByChoice,
         .select = select_edge_softmax,
         .workspace_size = edge_softmax_workspace_size,
         .run = edge_softmax},
        {.name = kNamedByChoice, .workspace_size = solve_workspace_size, .run = solve},
        {.name = kNamedByChoice, .workspace_size = factorise_workspace_size, .run = factorise},
        {.name = kNamedByChoice, .workspace_size = banded_workspace_size, .run = solve_banded}};
}

}  // namespace

const Kernels kGpuKernels = std::tuple_cat(native_kernels(), portable_kernels(), blas_kernels());

}  // namespace rukh
