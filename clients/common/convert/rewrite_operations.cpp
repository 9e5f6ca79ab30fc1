// The registry's entries for HYB's and general BSR's conversions, and for pruning.
#include <map>

#include "common/convert/block_cases.hpp"
#include "common/convert/hybrid_cases.hpp"
#include "common/convert/prune_case.hpp"
#include "common/registry/operation.hpp"
#include "matrices/memory_limit.hpp"

namespace rukh::client {
namespace {

/// csr2hyb allocates, so here it is only the preprocess.
Problem draw_hybrid(Draw& draw) {
    const SparseLayout layout = draw.typed_layout(draw.type(kTypedTypes), {kCsr});
    const HybridCall routine = draw.random.one_in(3) ? HybridCall::check : HybridCall::hyb2csr;
    return std::make_unique<HybridCase>(draw.handle, draw.matrix(), layout, routine);
}

SparseLayout draw_general_blocks(Draw& draw, rocsparse_datatype type) {
    SparseLayout layout = draw.typed_layout(type, {kBsr});
    layout.col_block_dim = draw.random.between(1, 4);
    return layout;
}

Problem draw_block_conversion(Draw& draw) {
    const auto type = draw.type(kTypedTypes);
    SparseLayout from = draw_general_blocks(draw, type);
    SparseLayout to = draw_general_blocks(draw, type);
    to.block_direction = from.block_direction;
    if (!draw.random.one_in(3)) {
        (draw.random.one_in(2) ? from : to) = {.type = type};
    }
    return std::make_unique<BlockConversionCase>(draw.handle, draw.matrix(), from, to);
}

Problem draw_block_transpose(Draw& draw) {
    const SparseLayout layout = draw_general_blocks(draw, draw.type(kTypedTypes));
    return std::make_unique<BlockTransposeCase>(draw.handle, draw.matrix(), layout,
                                                rocsparse_action_numeric);
}

Problem draw_block_padding(Draw& draw) {
    const SparseLayout layout = draw.typed_layout(draw.type(kTypedTypes), {kBsr});
    const int64_t side = draw.side();
    return std::make_unique<BlockPadCase>(draw.handle, draw.matrix(side, side), layout, 3);
}

Problem draw_pruning(Draw& draw) {
    PruneOptions options{draw.type({kF32, kF64}), draw.random.one_in(2), draw.random.one_in(2)};
    options.amount = options.is_by_percentage ? 60 : 0.5;
    return std::make_unique<PruneCase>(draw.handle, draw.matrix(), options);
}

const Matrix& matrix_to_rewrite(const CaseOptions& options) {
    require_32_bit_indices(options);
    return load_matrix(options.source, options.m, options.n).matrix;
}

SparseLayout sorted_csr_of(const CaseOptions& options) {
    return {.type = options.type, .base = layout_of_a(options).base};
}

SparseLayout general_blocks_of(const CaseOptions& options, int64_t height, int64_t width) {
    SparseLayout layout = sorted_csr_of(options);
    layout.format = kBsr;
    layout.block_dim = height;
    layout.col_block_dim = width;
    layout.block_direction = options.direction;
    return layout;
}

Workload build_hybrid(rocsparse_handle handle, const CaseOptions& options) {
    const std::map<std::string, HybridCall> routines{{"csr2hyb", HybridCall::csr2hyb},
                                                     {"hyb2csr", HybridCall::hyb2csr},
                                                     {"check_matrix_hyb", HybridCall::check}};
    const HybridCall routine = routines.at(options.function);
    auto problem =
        std::make_unique<HybridCase>(handle, matrix_to_rewrite(options), sorted_csr_of(options),
                                     routine, Partition{options.partition, options.ell_width});
    const HybFields fields = fields_of(problem->hybrid.hyb);
    const double value = reference::facts_of(options.type).size;
    const double bytes = fields.ell_slots * (4 + value) + fields.coo_entries * (8 + value) +
                         (routine == HybridCall::check ? 0 : sparse_bytes(problem->source));
    Workload workload = workload_without_flops(options, false, bytes, std::move(problem));
    append(workload.columns,
           {{"nnz_ELL", int64_t{fields.ell_slots}}, {"nnz_COO", int64_t{fields.coo_entries}}});
    return workload;
}

Workload build_block_conversion(rocsparse_handle handle, const CaseOptions& options) {
    SparseLayout from = general_blocks_of(options, options.row_block_dim, options.col_block_dim);
    SparseLayout to = sorted_csr_of(options);
    if (options.function == "csr2gebsr") {
        std::swap(from, to);
    } else if (options.function == "gebsr2gebsr") {
        to = general_blocks_of(options, options.row_block_dim_b, options.col_block_dim_b);
    }
    auto problem =
        std::make_unique<BlockConversionCase>(handle, matrix_to_rewrite(options), from, to);
    const int64_t nnz = problem->target.values.host.count();
    const double bytes = sparse_bytes(problem->source) + bytes_of(problem->target);
    Workload workload = workload_without_flops(options, false, bytes, std::move(problem));
    append(workload.columns, {{"nnz_B", nnz}});
    return workload;
}

Workload build_block_transpose(rocsparse_handle handle, const CaseOptions& options) {
    const bool is_symbolic = options.is_symbolic != 0;
    auto problem = std::make_unique<BlockTransposeCase>(
        handle, matrix_to_rewrite(options),
        general_blocks_of(options, options.row_block_dim, options.col_block_dim),
        is_symbolic ? rocsparse_action_symbolic : rocsparse_action_numeric);
    const double bytes = 2 * (is_symbolic ? pattern_bytes : sparse_bytes)(problem->source);
    Workload workload = workload_without_flops(options, false, bytes, std::move(problem));
    append(workload.columns, {{"action", is_symbolic ? "symbolic" : "numeric"}});
    return workload;
}

/// A generated matrix is m x m.
Workload build_block_padding(rocsparse_handle handle, const CaseOptions& options) {
    CaseOptions square = options;
    square.n = options.m;
    auto problem = std::make_unique<BlockPadCase>(handle, matrix_to_rewrite(square),
                                                  layout_of_a(options), options.alpha);
    const double bytes = 1.0 * options.block_dim * reference::facts_of(options.type).size;
    return workload_without_flops(square, false, bytes, std::move(problem));
}

Workload build_pruning(rocsparse_handle handle, const CaseOptions& options) {
    const Matrix& matrix = matrix_to_rewrite(options);
    const bool is_by_percentage = options.function.ends_with("percentage");
    const auto base = layout_of_a(options).base;
    const PruneOptions prune{options.type,
                             options.function.starts_with("prune_dense"),
                             is_by_percentage,
                             is_by_percentage ? options.percentage : options.threshold,
                             base,
                             base};
    if (prune.is_dense) {
        // The reference lists every element, and copies that list.
        require_memory(4.0 * sizeof(reference::Triplet) * matrix.rows * matrix.cols,
                       "this size of the dense operands");
    }
    auto problem = std::make_unique<PruneCase>(handle, matrix, prune);
    const int64_t nnz = problem->target.values.host.count();
    const double read =
        prune.is_dense ? problem->dense->host.bytes.size() : sparse_bytes(problem->source);
    const double bytes = read + bytes_of(problem->target);
    Workload workload = workload_without_flops(options, false, bytes, std::move(problem));
    append(workload.columns,
           {{is_by_percentage ? "percentage" : "threshold", prune.amount}, {"nnz_C", nnz}});
    return workload;
}

}  // namespace

Operations rewrite_operations() {
    return {{.name = "hybrid",
             .draw = draw_hybrid,
             .build = build_hybrid,
             .functions = {{"csr2hyb", kCsr}, {"hyb2csr", kCsr}, {"check_matrix_hyb", kCsr}}},
            {.name = "block_conversion",
             .traits = kNeedsPreprocess,
             .draw = draw_block_conversion,
             .build = build_block_conversion,
             .functions = {{"csr2gebsr", kBsr}, {"gebsr2csr", kBsr}, {"gebsr2gebsr", kBsr}}},
            {.name = "gebsr2gebsc",
             .draw = draw_block_transpose,
             .build = build_block_transpose,
             .functions = {{"gebsr2gebsc", kBsr}}},
            {.name = "bsrpad_value",
             .draw = draw_block_padding,
             .build = build_block_padding,
             .functions = {{"bsrpad_value", kBsr}}},
            {.name = "prune",
             .traits = kNeedsPreprocess,
             .draw = draw_pruning,
             .build = build_pruning,
             .functions = {{"prune_csr2csr", kCsr},
                           {"prune_csr2csr_by_percentage", kCsr},
                           {"prune_dense2csr", kCsr},
                           {"prune_dense2csr_by_percentage", kCsr}}}};
}

}  // namespace rukh::client
