// The registry's entries for SpMM, and for SpMV as its width 1.
#include "common/registry/operation.hpp"
#include "common/spmm/spmv_cases.hpp"

namespace rukh::client {
namespace {

/// On a shared matrix, the output has 16 bits only if the matrix has.
SpmmTypes draw_spmm_types(Draw& draw) {
    std::vector<SpmmTypes> choices = kSpmmTypes;
    const rocsparse_datatype usual = draw.type({kF32});
    if (draw.shared != nullptr) {
        std::erase_if(choices, [&](const SpmmTypes& types) {
            return types.a != usual || (types.c != types.a && types.c != types.compute);
        });
    }
    return draw.random.one_in(2) ? types_of(usual) : draw.random.pick(choices);
}

SpmmOptions draw_product_options(Draw& draw, Routine routine) {
    const bool is_spmm = routine == Routine::spmm;
    const SpmmTypes types = draw_spmm_types(draw);
    SparseLayout a = is_spmm ? draw.batched_layout(types.a) : draw.layout(types.a);
    a.matrix_type = is_spmm ? rocsparse_matrix_type_general : draw.attributes().type;
    const bool shares_a = a.batches == 1 && draw.random.one_in(5);
    return {.routine = routine,
            .n = draw.width(),
            .op_a = draw.op(),
            .op_b = draw.random.pick(kOperations),
            .a = a,
            .b = shares_a ? draw.output(types.b, 2) : draw.input(types.b, a.batches),
            .c = draw.output(types.c, shares_a ? 2 : a.batches),
            .alpha = draw.alpha(),
            .beta = draw.beta(),
            .compute_type = types.compute,
            .seed = Draw::kSeed};
}

template <Routine kRoutine>
Problem draw_product(Draw& draw) {
    const SpmmOptions options = draw_product_options(draw, kRoutine);
    return draw.lend(std::make_unique<SpmmCase>(draw.handle, draw.matrix(), options), &SpmmCase::a);
}

bool suits_spmv(const Shared& shared) {
    return has_values(shared) && (shared.is_square() || !shared.mirrors());
}

Problem draw_typed_product(Draw& draw) {
    const auto type = draw.type(kTypedTypes);
    const bool is_spmm = draw.random.one_in(3);
    SpmmOptions options{.routine = is_spmm ? Routine::spmm : Routine::spmv,
                        .n = draw.width(),
                        .op_a = draw.op(),
                        .a = is_spmm ? draw.typed_layout(type, {kCsr, kBsr})
                                     : draw.typed_layout(type, {kCsr, kCsr, kCoo, kEll, kBsr}),
                        .b = {type, kByColumns},
                        .c = {type, kByColumns},
                        .beta = 2,
                        .compute_type = {}};
    if (options.a.format == kBsr && draw.random.one_in(2)) {
        options.a.col_block_dim = draw.random.between(1, 4);
    }
    return std::make_unique<TypedProduct>(draw.handle, draw.matrix(), options);
}

SpmmOptions draw_typed_spmv(Draw& draw, rocsparse_format format) {
    const auto type = draw.type(kTypedTypes);
    return {.routine = Routine::spmv,
            .op_a = format == kBsr ? kNone : draw.op(),
            .a = draw.typed_layout(type, {format}),
            .b = {type},
            .c = {type},
            .beta = draw.beta(),
            .compute_type = {}};
}

Problem draw_hybmv(Draw& draw) {
    const SpmmOptions options = draw_typed_spmv(draw, kCsr);
    return std::make_unique<HybridProduct>(draw.handle, draw.matrix(), options, Partition{});
}

Problem draw_bsrxmv(Draw& draw) {
    const SpmmOptions options = draw_typed_spmv(draw, kBsr);
    const MaskOptions mask{.step = draw.random.between(0, 2), .trims = true};
    return std::make_unique<MaskedProduct>(draw.handle, draw.matrix(), options, mask);
}

Problem draw_gemvi(Draw& draw) {
    GemviOptions options{.type = draw.type(kTypedTypes),
                         .op = draw.op(),
                         .m = draw.width(),
                         .n = draw.width(),
                         .beta = draw.beta()};
    options.nnz = draw.random.between(1, options.op == kNone ? options.n : options.m);
    return std::make_unique<GemviCase>(draw.handle, options);
}

Problem draw_v2_spmv(Draw& draw) {
    const bool has_extras = draw.random.one_in(2);
    const SpmmOptions options =
        has_extras ? draw_typed_spmv(draw, kCsr) : draw_product_options(draw, Routine::spmv);
    const V2Options inputs{.gammas =
                               has_extras ? std::vector<Number>{2, -1} : std::vector<Number>()};
    return std::make_unique<V2Spmv>(draw.handle, draw.matrix(), options, inputs);
}

rocsparse_status query_spmm(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    const Sizes& sizes = make.sizes;
    return rocsparse_spmm(
        handle, sizes.op, kNone, &kUnread, make.sparse(), make.matrix(sizes.side, sizes.width),
        &kUnread, make.matrix(sizes.side, sizes.width), sizes.type, rocsparse_spmm_alg_default,
        rocsparse_spmm_stage_buffer_size, size, nullptr);
}

/// A symmetric matrix has the largest index.
rocsparse_status query_spmv(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    auto* const matrix = make.sparse();
    if (matrix != nullptr && make.sizes.is_by_columns) {
        set_attribute(matrix, rocsparse_spmat_matrix_type, rocsparse_matrix_type_symmetric);
    }
    return rocsparse_spmv(handle, make.sizes.op, &kUnread, matrix, make.vector(), &kUnread,
                          make.vector(), make.sizes.type, rocsparse_spmv_alg_default,
                          rocsparse_spmv_stage_buffer_size, size, nullptr);
}

rocsparse_status query_v2_spmv(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    rocsparse_spmv_descr created = nullptr;
    check(rocsparse_create_spmv_descr(&created));
    const SpmvDescr descr(created);
    set_spmv_inputs(handle, created, rocsparse_spmv_alg_default, make.sizes.op, make.sizes.type,
                    make.sizes.type);
    return rocsparse_v2_spmv_buffer_size(handle, created, make.sparse(), make.vector(),
                                         make.vector(), rocsparse_v2_spmv_stage_analysis, size,
                                         nullptr);
}

bool is_general_bsr(const CaseOptions& options) {
    return options.function.starts_with("gebsr");
}

SpmmOptions product_options_of(const CaseOptions& options) {
    SpmmOptions spmm;
    spmm.op_a = options.op_a;
    spmm.alpha = options.alpha;
    spmm.beta = options.beta;
    spmm.a = layout_of_a(options);
    if (is_general_bsr(options)) {
        spmm.a.block_dim = options.row_block_dim;
        spmm.a.col_block_dim = options.col_block_dim;
    }
    spmm.b.type = options.type;
    spmm.c.type = options.type;
    return spmm;
}

Matrix triangle_of(const Matrix& matrix, rocsparse_fill_mode part) {
    Matrix triangle;
    triangle.rows = matrix.rows;
    triangle.cols = matrix.cols;
    for (int64_t row = 0; row < matrix.rows; ++row) {
        for (int64_t e = matrix.offsets[row]; e < matrix.offsets[row + 1]; ++e) {
            const int64_t col = matrix.columns[e];
            if (part == rocsparse_fill_mode_lower ? col <= row : col >= row) {
                triangle.columns.push_back(col);
                triangle.values.push_back(matrix.values[e]);
            }
        }
        triangle.offsets.push_back(triangle.nnz());
    }
    return triangle;
}

/// Upstream's names imply the format, and its SpMM prints no operations. Our two print them.
std::vector<Column> product_columns(const SpmmCase& spmm, const CaseOptions& options) {
    const SparseOperand& a = spmm.a;
    const bool is_spmv = spmm.options.routine == Routine::spmv;
    std::vector<Column> columns;
    if (options.function == "spmm" || options.function.ends_with("spmv")) {
        append(columns, {{"format", name_of(options.format)}});
    }
    if (options.function == "spmm") {
        append(columns, {{"transA", name_of(options.op_a)}, {"transB", name_of(options.op_b)}});
    }
    if (is_spmv) {
        append(columns, {{"transA", name_of(options.op_a)}, {"M", a.rows}, {"N", a.cols}});
    } else {
        append(columns, {{"M", a.rows}, {"N", options.n}, {"K", a.cols}});
    }
    append(columns, {{"nnz_A", value_count(a)}});
    if (is_general_bsr(options)) {
        append(columns, {{"rbdim_A", a.block_dim},
                         {"cbdim_A", a.col_block_dim},
                         {"bdir_A", name_of(options.direction)}});
    } else if (is_spmv && a.layout.blocked()) {
        append(columns, {{"bdim_A", a.block_dim}, {"bdir_A", name_of(options.direction)}});
    }
    const char* algorithm = is_spmv ? name_of(options.spmv_alg) : name_of(options.spmm_alg);
    append(columns, {{"alpha", options.alpha}, {"beta", options.beta}, {"algorithm", algorithm}});
    return columns;
}

Workload product_workload(rocsparse_handle handle, const NamedMatrix& source,
                          const SpmmOptions& spmm, const CaseOptions& options) {
    const bool is_transposed = spmm.op_a != kNone;
    const Matrix& matrix = source.matrix;
    const double b_elements = elements_of({spmm.n, is_transposed ? matrix.rows : matrix.cols});
    const double c_elements = elements_of({spmm.n, is_transposed ? matrix.cols : matrix.rows});
    require_dense_memory(b_elements * spmm.b.batches + c_elements * spmm.c.batches,
                         b_elements + c_elements, options);
    const auto describe = [&](SpmmCase& generic, Problem problem) -> Workload {
        const SparseOperand& a = generic.a;
        clamp_f16_values(generic.a);
        // Blocks pad the operands, so these may be more than the elements above.
        const double of_b = elements_of({spmm.b.batches, generic.b.rows, generic.b.cols});
        const double of_c = elements_of({spmm.c.batches, generic.c.rows, generic.c.cols});
        const double reread = options.beta != 0 ? of_c : 0;
        const double nnz = value_count(a);
        const double values = a.layout.batches * nnz + of_b + of_c + reread;
        return {.matrix_name = source.name,
                .columns = product_columns(generic, options),
                .flops = 2 * nnz * spmm.n * spmm.c.batches + reread,
                .bytes = a.layout.batches * pattern_bytes(a) +
                         values * reference::facts_of(options.type).size,
                .problem = std::move(problem)};
    };
    const auto describe_typed = [&](std::unique_ptr<TypedCase<SpmmCase>> problem) {
        SpmmCase& generic = problem->generic;
        return describe(generic, std::move(problem));
    };
    if (options.function == "hybmv") {
        const Partition partition{options.partition, options.ell_width};
        return describe_typed(std::make_unique<HybridProduct>(handle, matrix, spmm, partition));
    }
    if (options.function == "bsrxmv") {
        return describe_typed(std::make_unique<MaskedProduct>(handle, matrix, spmm, MaskOptions{}));
    }
    if (options.function == "v2_spmv") {
        return describe_typed(std::make_unique<V2Spmv>(handle, matrix, spmm, V2Options{}));
    }
    if (options.is_typed) {
        return describe_typed(std::make_unique<TypedProduct>(handle, matrix, spmm));
    }
    auto problem = std::make_unique<SpmmCase>(handle, matrix, spmm);
    SpmmCase& generic = *problem;
    return describe(generic, std::move(problem));
}

Workload build_spmm(rocsparse_handle handle, const CaseOptions& options) {
    SpmmOptions spmm = product_options_of(options);
    spmm.n = options.n;
    spmm.op_b = options.op_b;
    spmm.alg = options.spmm_alg;
    spmm.a.batches = batches_of(options.batch_count_a, options);
    spmm.b.batches = batches_of(options.batch_count_b, options);
    spmm.c.batches = batches_of(options.batch_count_c, options);
    spmm.b.order = options.order_b;
    spmm.c.order = options.order_c;
    if (options.is_typed) {
        // gemmi is the transposed product.
        spmm.b.order = spmm.c.order =
            options.function == "gemmi" ? rocsparse_order_row : rocsparse_order_column;
    }
    return product_workload(handle, load_matrix(options.source, options.m, options.k), spmm,
                            options);
}

Workload build_gemmi(rocsparse_handle handle, const CaseOptions& options) {
    CaseOptions transposed = options;
    transposed.is_typed = true;
    transposed.op_a = rocsparse_operation_none;
    transposed.op_b = options.op_a;
    std::swap(transposed.m, transposed.n);
    require_32_bit_indices(options);
    return build_spmm(handle, transposed);
}

Workload build_spmv(rocsparse_handle handle, const CaseOptions& options) {
    SpmmOptions spmv = product_options_of(options);
    spmv.routine = Routine::spmv;
    spmv.n = 1;
    spmv.spmv_alg = options.spmv_alg;
    spmv.a.matrix_type = options.matrix_type;
    const NamedMatrix& source = load_matrix(options.source, options.m, options.n);
    if (options.matrix_type == rocsparse_matrix_type_general) {
        return product_workload(handle, source, spmv, options);
    }
    return product_workload(handle, {source.name, triangle_of(source.matrix, options.uplo)}, spmv,
                            options);
}

Workload build_typed_spmv(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    return build_spmv(handle, options);
}

Workload build_gemvi(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    const double elements = elements_of({options.m, options.n});
    require_dense_memory(elements, elements, options);
    const GemviOptions gemvi{options.type, options.op_a,  options.m,    options.n,
                             options.nnz,  options.alpha, options.beta, layout_of_a(options).base};
    auto problem = std::make_unique<GemviCase>(handle, gemvi);
    const double results = problem->y.rows;
    const double reread = options.beta != 0 ? results : 0;
    const double values = results * options.nnz + options.nnz + results + reread;
    return {.columns = {{"transA", name_of(options.op_a)},
                        {"M", options.m},
                        {"N", options.n},
                        {"nnz", options.nnz},
                        {"alpha", options.alpha},
                        {"beta", options.beta}},
            .flops = 2 * results * options.nnz + reread,
            .bytes = values * reference::facts_of(options.type).size + 4.0 * options.nnz,
            .problem = std::move(problem)};
}

Workload build_typed_product(rocsparse_handle handle, const CaseOptions& options) {
    if (options.function == "gemmi") {
        return build_gemmi(handle, options);
    }
    CaseOptions typed = options;
    typed.is_typed = true;
    require_32_bit_indices(options);
    std::optional<ManagedBuffers> managed;
    if (options.function == "csrmv_managed") {
        managed.emplace();
    }
    return options.function == "gebsrmm" ? build_spmm(handle, typed) : build_spmv(handle, typed);
}

}  // namespace

Operations spmm_operations() {
    constexpr unsigned kTraits = kConstantBuffer | kOptionalBuffer | kAnyCaller | kHasVendorPeer;
    constexpr bool kTyped = true;
    return {{.name = "spmm",
             .traits = kTraits | kHasPeer,
             .draw = draw_product<Routine::spmm>,
             .suits = has_values,
             .size_queries = {query_spmm},
             .build = build_spmm,
             .functions = {{"spmm"},
                           {"bellmm", rocsparse_format_bell},
                           {"bellmm_batched", rocsparse_format_bell},
                           {"bsrmm", kBsr, kTyped},
                           {"coomm", kCoo},
                           {"coomm_batched", kCoo},
                           {"cscmm", kCsc},
                           {"cscmm_batched", kCsc},
                           {"csrmm", kCsr, kTyped},
                           {"csrmm_batched", kCsr}}},
            {.name = "spmv",
             .traits = kTraits,
             .draw = draw_product<Routine::spmv>,
             .suits = suits_spmv,
             .size_queries = {query_spmv},
             .build = build_spmv,
             .functions = {{"spmv"},
                           {"bsrmv", kBsr, kTyped},
                           {"coomv", kCoo, kTyped},
                           {"coomv_aos", rocsparse_format_coo_aos},
                           {"cscmv", kCsc},
                           {"csrmv", kCsr, kTyped},
                           {"ellmv", kEll, kTyped}}},
            {.name = "typed_product",
             .draw = draw_typed_product,
             .build = build_typed_product,
             .functions =
                 {{"csrmv_managed", kCsr}, {"gebsrmm", kBsr}, {"gebsrmv", kBsr}, {"gemmi", kCsr}}},
            {.name = "hybmv",
             .draw = draw_hybmv,
             .build = build_typed_spmv,
             .functions = {{"hybmv", kCsr}}},
            {.name = "bsrxmv",
             .draw = draw_bsrxmv,
             .build = build_typed_spmv,
             .functions = {{"bsrxmv", kBsr}}},
            {.name = "gemvi", .draw = draw_gemvi, .build = build_gemvi, .functions = {{"gemvi"}}},
            {.name = "v2_spmv",
             .traits = kNeedsPreprocess,
             .draw = draw_v2_spmv,
             .size_queries = {query_v2_spmv},
             .build = build_spmv,
             .functions = {{"v2_spmv"}}}};
}

}  // namespace rukh::client
