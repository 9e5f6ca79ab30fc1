#include "api/generic/triangle_descr.hpp"

#include "ops/solve/analyses.hpp"

namespace rukh {

std::shared_ptr<const TrianglePlan> TriangleDescr::analysis_of(const _rocsparse_handle& handle,
                                                               const _rocsparse_spmat_descr& matrix,
                                                               const SparseView& view,
                                                               TriangleChoice wanted) const {
    check_may_wait(handle);
    return policy.get() == rocsparse_analysis_policy_reuse
               ? shared_analysis(handle, matrix.plans, view, wanted)
               : analyse(handle, view, wanted);
}

void TriangleDescr::check_serves(const _rocsparse_handle& handle, const SparseView& view,
                                 TriangleChoice wanted) const {
    if (backend_ != &handle.backend || device_ != handle.queue.device.number) {
        fail(rocsparse_status_invalid_value, "the descriptor was analysed on another device");
    }
    const SparseView& analysed = plan->pattern.matrix;
    if (view.shape() != analysed.shape()) {
        fail(rocsparse_status_invalid_size,
             "the matrix has another format or other sizes than the analysed one");
    }
    if (view.col.wide != analysed.col.wide || view.base != analysed.base ||
        wanted.matrix_op != choice.matrix_op || wanted.is_upper != choice.is_upper) {
        fail(rocsparse_status_invalid_value,
             "the matrix has another index type, index base or fill mode than the analysed one");
    }
}

void TriangleDescr::check_indices(const _rocsparse_handle& handle,
                                  const _rocsparse_spmat_descr& matrix, const SparseView& view) {
    if (!pattern.is_that_of(handle, matrix.plans, view).value_or(true)) {
        fail(rocsparse_status_invalid_value, "the matrix has other indices than the analysed one");
    }
}

void TriangleDescr::keep(const _rocsparse_handle& handle,
                         std::shared_ptr<const TrianglePlan> analysis, TriangleChoice analysed,
                         const PivotRecords::Start& start) {
    pivots.reset(handle, start);
    handle.memory->synchronize(handle.queue.stream);
    plan = std::move(analysis);
    choice = analysed;
    backend_ = &handle.backend;
    device_ = handle.queue.device.number;
}

void TriangleDescr::give_singularities(const _rocsparse_handle& handle, bool are_positions,
                                       void* output, size_t item_size) const {
    const SizedData given{
        output, item_size,
        item_size == 0 ? rocsparse_status_invalid_size : rocsparse_status_invalid_value};
    given.check_size(are_positions ? sizeof(int64_t) : sizeof(rocsparse_singularity));
    pivots.give(handle, are_positions ? PivotsProblem::Task::positions : PivotsProblem::Task::kinds,
                output);
}

}  // namespace rukh
