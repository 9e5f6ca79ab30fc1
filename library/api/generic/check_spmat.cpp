#include "api/generic/check_spmat.hpp"

#include "api/common/operands.hpp"
#include "ops/check/faults.hpp"

using namespace rukh;

namespace {

rocsparse_data_status status_of(Fault fault) {
    switch (fault) {
    case Fault::offset:
        return rocsparse_data_status_invalid_offset_ptr;
    case Fault::order:
        return rocsparse_data_status_invalid_sorting;
    case Fault::duplicate:
        return rocsparse_data_status_duplicate_entry;
    case Fault::fill:
        return rocsparse_data_status_invalid_fill;
    case Fault::infinity:
        return rocsparse_data_status_inf;
    case Fault::nan:
        return rocsparse_data_status_nan;
    default:
        return rocsparse_data_status_invalid_index;
    }
}

std::optional<Finding> find_any_fault(Context& context, const MatrixCheck& check) {
    const SparseView& view = check.matrix;
    if (check.entry_ids) {
        const auto finding = find_fault(context, check.name, view, std::nullopt, Span::all);
        return finding || !check.entry_ids->data
                   ? finding
                   : find_bad_index(context, "entry_ids", *check.entry_ids, view.nnz, view.nnz, 0);
    }
    const _rocsparse_mat_descr& attributes = check.attributes;
    const bool is_general = attributes.type == rocsparse_matrix_type_general;
    const Band band = is_general ? Band{} : Band::triangle(attributes.fill_mode, true);
    return find_fault(context, check.name, view,
                      EntryRules{attributes.storage_mode == rocsparse_storage_mode_sorted,
                                 band.transposed_if(view.transposed)},
                      Span::window);
}

}  // namespace

rocsparse_data_status MatrixCheck::run(const _rocsparse_handle& handle, const char* function,
                                       const Staging& staging) const {
    if (attributes.type != rocsparse_matrix_type_general && matrix.rows != matrix.cols) {
        fail(rocsparse_status_invalid_size, name, " is ", matrix.true_rows(), " x ",
             matrix.true_cols(), ", but its matrix type is for square matrices");
    }
    if (staging.stage != rukh_stage_buffer_size && matrix.nnz > 0) {
        check_has_pattern(name, matrix);
        if (!entry_ids) {
            check_has_values(name, matrix);
        }
    }
    std::optional<Finding> finding;
    const auto steps = [&](Context& context) {
        finding = find_any_fault(context, *this);
    };
    // Upstream's buffer has a constant size for most matrices.
    if (staging.stage == rukh_stage_buffer_size) {
        workspace_size_of(handle, steps);  // Refuses a problem that is too large.
        *staging.buffer_size = kTokenBufferSize;
        return rocsparse_data_status_success;
    }
    check_has_buffer(Address(staging.temp_buffer), kTokenBufferSize);
    execute(handle, rukh_stage_nnz, {}, steps);
    if (!finding) {
        return rocsparse_data_status_success;
    }
    explain(function, finding->text.c_str());
    return status_of(finding->fault);
}

rocsparse_status rocsparse_check_spmat(rocsparse_handle handle, rocsparse_const_spmat_descr mat,
                                       rocsparse_data_status* data_status,
                                       rocsparse_check_spmat_stage stage, size_t* buffer_size,
                                       void* temp_buffer) {
    const char* function = __func__;
    const auto arguments = traced(mat, data_status, stage, buffer_size, temp_buffer);
    return on_handle(function, handle, arguments, [&] {
        check(ARG(mat), ARG(data_status), ARG(stage));
        check_buffer_pointers(buffer_size, temp_buffer);
        const bool is_query = stage == rocsparse_check_spmat_stage_buffer_size;
        check_arrays(is_query, ARG(buffer_size));
        const SparseView view = pattern_view("mat", *mat);
        MatrixCheck matrix_check{"mat", view, mat->attributes};
        if (mat->is_pattern) {
            matrix_check.entry_ids = {mat->entry_ids.address(), view.row.wide, 1, 0};
        }
        const rocsparse_data_status found = matrix_check.run(
            *handle, function,
            {is_query ? rukh_stage_buffer_size : rukh_stage_nnz, buffer_size, temp_buffer});
        if (!is_query) {
            *data_status = found;
        }
    });
}
