// The registry's entries for triangular solves and incomplete factorisations. Their matrices are
// given a dominant diagonal.
#include "common/registry/operation.hpp"
#include "common/solve/solve_cases.hpp"

namespace rukh::client {
namespace {

/// It has whole blocks, so that they leave no zero on the diagonal.
Matrix draw_system(Draw& draw, const SparseLayout& layout) {
    if (draw.shared != nullptr) {
        return draw.shared->matrix;
    }
    const int64_t dim = layout.blocked() ? layout.block_dim : 2;
    const int64_t side = dim * draw.random.between(1, 24 / dim);
    return with_dominant_diagonal(draw.matrix(side, side));
}

template <SolveCall kCall>
Problem draw_solve(Draw& draw) {
    const auto type = draw.type(kTypedTypes);
    const Attributes attributes = draw.attributes();
    const int batches = kCall == SolveCall::sptrsv && draw.random.one_in(2) ? 2 : 1;
    SolveOptions options{
        .call = kCall,
        .a = is_typed_bsr(kCall) ? draw.typed_layout(type, {kBsr}) : draw.layout(type),
        .op_a = draw.op(),
        .fill = attributes.fill,
        .diagonal = attributes.diagonal,
        .n = draw.narrow_width(),
        .op_b = draw.random.pick(kOperations),
        .b = draw.input(type, batches),
        .c = draw.output(type, batches),
        .alpha = draw.alpha(),
        .seed = Draw::kSeed};
    options.a.batches = batches;
    if (has_solver(kCall) && options.a.format != kBsr && draw.random.one_in(3)) {
        options.mode = SolveMode::diagonal;
    }
    const Matrix matrix = draw_system(draw, options.a);
    return draw.lend(std::make_unique<SolveCase>(draw.handle, matrix, options), &SolveCase::a);
}

bool suits_solve(const Shared& shared) {
    return is_one_matrix(shared) && shared.is_square() && !shared.mirrors() &&
           shared.operand.layout.type != kF16;
}

template <Factorisation kKind, rocsparse_format kFormat>
Problem draw_factorisation(Draw& draw) {
    const SparseLayout layout = draw.typed_layout(draw.type(kTypedTypes), {kFormat});
    return std::make_unique<FactorCase>(draw.handle, draw_system(draw, layout), kKind, layout);
}

template <Factorisation kKind>
Problem draw_generic_factorisation(Draw& draw) {
    const auto format = kKind != Factorisation::ldl && draw.random.one_in(2) ? kBsr : kCsr;
    SparseLayout layout = draw.layout(draw.type(kTypedTypes), {format});
    layout.shuffled = false;
    layout.batches = draw.random.one_in(2) ? 2 : 1;
    return std::make_unique<FactorCase>(draw.handle, draw_system(draw, layout), kKind, layout,
                                        FactorCall::generic);
}

rocsparse_status query_spsm(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    const Sizes& sizes = make.sizes;
    return rocsparse_spsm(
        handle, sizes.op, kTranspose, &kUnread, make.sparse(), make.matrix(sizes.width, sizes.side),
        make.matrix(sizes.side, sizes.width), sizes.type, rocsparse_spsm_alg_default,
        rocsparse_spsm_stage_buffer_size, size, nullptr);
}

rocsparse_status query_sptrsv(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    const Sizes& sizes = make.sizes;
    rocsparse_dnvec_descr y = make.vector();
    make.note(rocsparse_dnvec_set_strided_batch(y, sizes.batches, sizes.side));
    const SolverDescr solver(handle, Solver::sptrsv,
                             {{rocsparse_sptrsv_input_alg},
                              {rocsparse_sptrsv_input_analysis_policy},
                              {rocsparse_sptrsv_input_operation, sizes.op},
                              {rocsparse_sptrsv_input_scalar_datatype, sizes.type},
                              {rocsparse_sptrsv_input_compute_datatype, sizes.type}});
    return solver.buffer_size(SolverDescr::kCompute, {make.sparse(), make.vector(), y}, size);
}

rocsparse_status query_spilu0(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    const SolverDescr solver(handle, Solver::spilu0,
                             {{rocsparse_spilu0_input_alg},
                              {rocsparse_spilu0_input_analysis_policy},
                              {rocsparse_spilu0_input_compute_datatype, make.sizes.type}});
    rocsparse_spmat_descr a = make.sparse(make.sizes.format == kBsr ? kBsr : kCsr);
    return solver.buffer_size(SolverDescr::kCompute, {a, a}, size);
}

/// With --expand, CSR and BSR of that block size store the very same entries.
Matrix system_of(const Matrix& matrix, const CaseOptions& options, const SparseLayout& layout) {
    const int64_t dim = layout.blocked() ? layout.block_dim : 1;
    if (options.expand == 1) {
        return with_dominant_diagonal(in_whole_blocks(matrix, dim));
    }
    // The diagonal comes first, so that its blocks are full too.
    const Matrix expanded = with_entries_as_blocks(with_dominant_diagonal(matrix), options.expand);
    return with_dominant_diagonal(in_whole_blocks(expanded, dim));
}

/// These follow the other columns, if they apply.
void append_blocks_and_batches(Workload& workload, const SparseLayout& layout) {
    if (layout.blocked()) {
        append(workload.columns,
               {{"bdim_A", layout.block_dim}, {"bdir_A", name_of(layout.block_direction)}});
    }
    if (layout.batches > 1) {
        append(workload.columns, {{"batches", int64_t{layout.batches}}});
    }
}

template <SolveCall kGeneric, SolveCall kTyped = kGeneric>
Workload build_solve(rocsparse_handle handle, const CaseOptions& options) {
    if (is_typed_bsr(kGeneric)) {
        require_32_bit_indices(options);
    }
    const auto& [name, matrix] = load_matrix(options.source, options.m, options.m);
    const int batches = kGeneric == SolveCall::sptrsv ? options.batch_count.value_or(1) : 1;
    const double elements =
        elements_of({matrix.rows, options.expand, has_one_column(kGeneric) ? batches : options.n});
    require_dense_memory(2 * elements, 4 * elements, options);
    const SolveOptions solve{.call = options.is_typed ? kTyped : kGeneric,
                             .a = layout_of_a(options, batches),
                             .op_a = options.op_a,
                             .fill = options.uplo,
                             .diagonal = options.diag,
                             .n = options.n,
                             .op_b = options.op_b,
                             .b = {.order = options.order_b, .batches = batches},
                             .c = {.order = options.order_c, .batches = batches},
                             .alpha = options.alpha};
    auto problem = std::make_unique<SolveCase>(handle, system_of(matrix, options, solve.a), solve);

    const SparseOperand& a = problem->a;
    const int64_t used = std::ranges::count_if(a.entries[0], [&](const auto& entry) {
        return options.uplo == kUpper ? entry.col >= entry.row : entry.col <= entry.row;
    });
    Workload workload{.matrix_name = name,
                      .columns = {{"M", a.rows},
                                  {"nnz_A", value_count(a)},
                                  {"nrhs", problem->options.n},
                                  {"alpha", options.alpha},
                                  {"transA", name_of(options.op_a)},
                                  {"uplo", name_of(options.uplo)},
                                  {"diag", name_of(options.diag)}},
                      .flops = 2.0 * used * problem->options.n * batches,
                      .bytes = sparse_bytes(a) * used / std::max<int64_t>(value_count(a), 1) +
                               2 * elements * reference::facts_of(options.type).size,
                      .is_in_place = problem->options.is_in_place,
                      .problem = std::move(problem)};
    append_blocks_and_batches(workload, a.layout);
    return workload;
}

template <Factorisation kKind, FactorCall kCall = FactorCall::typed>
Workload build_factorisation(rocsparse_handle handle, const CaseOptions& given) {
    // No factorisation takes COO, which is the default of --format.
    CaseOptions options = given;
    options.format = given.format == kCoo ? kCsr : given.format;
    if (kCall == FactorCall::typed) {
        require_32_bit_indices(options);
    }
    const auto& [name, matrix] = load_matrix(options.source, options.m, options.m);
    const SparseLayout layout =
        layout_of_a(options, kCall == FactorCall::typed ? 1 : options.batch_count.value_or(1));
    auto problem = std::make_unique<FactorCase>(handle, system_of(matrix, options, layout), kKind,
                                                layout, kCall);
    const SparseOperand& a = problem->a;
    Workload workload{.matrix_name = name,
                      .columns = {{"M", a.rows}, {"nnz_A", value_count(a)}},
                      .bytes = sparse_bytes(a) + a.host.bytes.size(),
                      .is_in_place = true,
                      .problem = std::move(problem)};
    append_blocks_and_batches(workload, layout);
    return workload;
}

}  // namespace

Operations solve_operations() {
    using enum SolveCall;
    using enum Factorisation;
    constexpr unsigned kTraits = kNeedsPreprocess | kConstantBuffer | kTrustsPlan;
    constexpr unsigned kSolverTraits = kNeedsPreprocess | kTrustsPlan;
    constexpr bool kTyped = true;
    return {{.name = "spsv",
             .traits = kTraits | kHasPeer | kHasVendorPeer,
             .draw = draw_solve<spsv>,
             .suits = suits_solve,
             .build = build_solve<spsv, csrsv>,
             .functions = {{"csrsv", kCsr, kTyped}, {"coosv", kCoo}}},
            {.name = "spsm",
             .traits = kTraits | kHasPeer | kHasVendorPeer,
             .draw = draw_solve<spsm>,
             .suits = suits_solve,
             .size_queries = {query_spsm},
             .build = build_solve<spsm, csrsm>,
             .functions = {{"csrsm", kCsr, kTyped}, {"coosm", kCoo}}},
            {.name = "csrsv", .traits = kTraits, .draw = draw_solve<csrsv>},
            {.name = "csrsm", .traits = kTraits, .draw = draw_solve<csrsm>},
            {.name = "bsrsv",
             .traits = kTraits,
             .draw = draw_solve<bsrsv>,
             .build = build_solve<bsrsv>,
             .functions = {{"bsrsv", kBsr, kTyped}}},
            {.name = "bsrsm",
             .traits = kTraits,
             .draw = draw_solve<bsrsm>,
             .build = build_solve<bsrsm>,
             .functions = {{"bsrsm", kBsr, kTyped}}},
            {.name = "sptrsv",
             .traits = kSolverTraits,
             .draw = draw_solve<sptrsv>,
             .size_queries = {query_sptrsv},
             .build = build_solve<sptrsv>,
             .functions = {{"sptrsv"}}},
            {.name = "sptrsm",
             .traits = kSolverTraits,
             .draw = draw_solve<sptrsm>,
             .build = build_solve<sptrsm>,
             .functions = {{"sptrsm"}}},
            {.name = "csrilu0",
             .traits = kTraits | kHasVendorPeer,
             .draw = draw_factorisation<ilu, kCsr>,
             .build = build_factorisation<ilu>,
             .functions = {{"csrilu0", kCsr}}},
            {.name = "csric0",
             .traits = kTraits,
             .draw = draw_factorisation<ic, kCsr>,
             .build = build_factorisation<ic>,
             .functions = {{"csric0", kCsr}}},
            {.name = "bsrilu0",
             .traits = kTraits,
             .draw = draw_factorisation<ilu, kBsr>,
             .build = build_factorisation<ilu>,
             .functions = {{"bsrilu0", kBsr}}},
            {.name = "bsric0",
             .traits = kTraits,
             .draw = draw_factorisation<ic, kBsr>,
             .build = build_factorisation<ic>,
             .functions = {{"bsric0", kBsr}}},
            {.name = "spilu0",
             .traits = kSolverTraits,
             .draw = draw_generic_factorisation<ilu>,
             .size_queries = {query_spilu0},
             .build = build_factorisation<ilu, FactorCall::generic>,
             .functions = {{"spilu0"}}},
            {.name = "spic0",
             .traits = kSolverTraits,
             .draw = draw_generic_factorisation<ic>,
             .build = build_factorisation<ic, FactorCall::generic>,
             .functions = {{"spic0"}}},
            {.name = "spildlt0",
             .traits = kSolverTraits,
             .draw = draw_generic_factorisation<ldl>,
             .build = build_factorisation<ldl, FactorCall::generic>,
             .functions = {{"spildlt0"}}}};
}

}  // namespace rukh::client
