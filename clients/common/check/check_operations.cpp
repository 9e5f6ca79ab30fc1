// The registry's entries for the checks of a matrix.
#include "common/registry/operation.hpp"
#include "common/spmm/typed_cases.hpp"

namespace rukh::client {
namespace {

Problem draw_check(Draw& draw) {
    const SparseLayout layout = draw.layout(draw.type(kFloatTypes));
    return std::make_unique<CheckCase>(draw.handle, draw.matrix(), layout);
}

Problem draw_typed_check(Draw& draw) {
    SparseLayout layout =
        draw.typed_layout(draw.type(kTypedTypes), {kCoo, kCsr, kCsc, kEll, kBsr, kBsr});
    if (layout.blocked()) {
        layout.col_block_dim = draw.random.between(1, 4);
    }
    auto problem = std::make_unique<TypedCheck>(draw.handle, draw.matrix(), layout);
    problem->is_gebsc = layout.blocked() && draw.random.one_in(2);
    return problem;
}

rocsparse_status query_check(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    auto* const matrix = make.sparse();
    if (matrix != nullptr) {
        set_attribute(matrix, rocsparse_spmat_storage_mode, rocsparse_storage_mode_unsorted);
    }
    rocsparse_data_status finding{};
    return rocsparse_check_spmat(handle, matrix, &finding, rocsparse_check_spmat_stage_buffer_size,
                                 size, nullptr);
}

Workload build_check(rocsparse_handle handle, const CaseOptions& options) {
    const Matrix& matrix = load_matrix(options.source, options.m, options.n).matrix;
    auto problem = std::make_unique<CheckCase>(handle, matrix, layout_of_a(options));
    clamp_f16_values(problem->sparse);
    const double bytes = sparse_bytes(problem->sparse);
    return workload_without_flops(options, true, bytes, std::move(problem));
}

Workload build_typed_check(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    const Matrix& matrix = load_matrix(options.source, options.m, options.n).matrix;
    const bool is_gebsc = options.function == "check_matrix_gebsc";
    SparseLayout layout = layout_of_a(options);
    if (layout.blocked()) {
        layout.block_dim = is_gebsc ? options.col_block_dim : options.row_block_dim;
        layout.col_block_dim = is_gebsc ? options.row_block_dim : options.col_block_dim;
    }
    auto problem = is_gebsc ? std::make_unique<TypedCheck>(handle, transpose_of(matrix), layout)
                            : std::make_unique<TypedCheck>(handle, matrix, layout);
    problem->is_gebsc = is_gebsc;
    const int64_t blocks = problem->generic.sparse.nnz;
    const double bytes = sparse_bytes(problem->generic.sparse);
    Workload workload = workload_without_flops(options, false, bytes, std::move(problem));
    if (layout.blocked()) {
        append(workload.columns, {{"nnzb", blocks}});
    }
    return workload;
}

}  // namespace

Operations check_operations() {
    return {{.name = "check",
             .traits = kConstantBuffer,
             .draw = draw_check,
             .size_queries = {query_check},
             .build = build_check,
             .functions = {{"check_spmat"}}},
            {.name = "typed_check",
             .traits = kConstantBuffer,
             .draw = draw_typed_check,
             .build = build_typed_check,
             .functions = {{"check_matrix_coo", kCoo},
                           {"check_matrix_csc", kCsc},
                           {"check_matrix_csr", kCsr},
                           {"check_matrix_ell", kEll},
                           {"check_matrix_gebsc", kBsr},
                           {"check_matrix_gebsr", kBsr}}}};
}

}  // namespace rukh::client
