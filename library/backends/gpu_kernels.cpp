#include "backends/selection.hpp"
#include "kernels/gpu/attention.hpp"
#include "kernels/gpu/entry_map.hpp"
#include "kernels/gpu/fold.hpp"
#include "kernels/gpu/map.hpp"
#include "kernels/gpu/row_index.hpp"
#include "kernels/gpu/sddmm.hpp"
#include "kernels/gpu/solve.hpp"
#include "kernels/gpu/spmm.hpp"
#include "kernels/gpu/sum.hpp"
#include "kernels/routines.hpp"

namespace rukh {

const Kernels kGpuKernels{
    .sddmm_buffer_size = gpu::sddmm_buffer_size,
    .sddmm = gpu::sddmm,
    .spmm_buffer_size = gpu::spmm_buffer_size,
    .spmm = gpu::spmm,
    .row_index_scratch_size = gpu::row_index_scratch_size,
    .build_row_index = gpu::build_row_index,
    .map = gpu::map,
    .sum_parts = gpu::sum_parts,
    .sum = gpu::sum,
    .map_entries = gpu::map_entries,
    .fold_buffer_size = gpu::fold_buffer_size,
    .fold = gpu::fold,
    .attention_buffer_size = gpu::attention_buffer_size,
    .attention = gpu::attention,
    .stage_rules = gpu::stage_rules,
    .solve = gpu::solve,
    .factorise = gpu::factorise,
    .routines = gpu::routines,
};

}  // namespace rukh
