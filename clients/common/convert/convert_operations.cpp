// The registry's entries for the conversions, the sorts and the permutations.
#include <map>
#include <stdexcept>

#include "common/convert/permutation_case.hpp"
#include "common/convert/reorder_case.hpp"
#include "common/registry/operation.hpp"
#include "common/spmm/typed_cases.hpp"
#include "matrices/memory_limit.hpp"

namespace rukh::client {
namespace {

Problem draw_conversion(Draw& draw) {
    ConversionOptions options{
        .source = draw.layout(draw.type(kFloatTypes)),
        .target = random_single_layout(draw.random.pick(kTargetFormats), draw.random),
        .seed = Draw::kSeed};
    options.target.type = options.source.type;
    options.target.base = options.source.base;
    if (draw.shared == nullptr && options.target.format != kBsr && draw.random.one_in(3)) {
        options.triangle = Triangle{};
    }
    auto problem = std::make_unique<ConversionCase>(draw.handle, draw.matrix(), options);
    if (draw.shared != nullptr) {
        set_attributes(problem->target.descr.get(), draw.attributes());
    }
    return draw.lend(std::move(problem), &ConversionCase::source);
}

Problem draw_typed_conversion(Draw& draw) {
    const auto type = draw.type(kTypedTypes);
    ConversionOptions options{draw.typed_layout(type, {kCsr}),
                              draw.typed_layout(type, {kEll, kBsr})};
    options.target.base = options.source.base;
    if (draw.random.one_in(2)) {
        std::swap(options.source, options.target);
    }
    return std::make_unique<TypedConversion>(draw.handle, draw.matrix(), options);
}

template <class Case>
Problem draw_dense_conversion(Draw& draw) {
    const auto type = draw.type(kFloatTypes);
    const std::vector formats{kCsr, kCsc, kCoo, rocsparse_format_coo_aos, rocsparse_format_bell};
    const DenseConversionOptions options{draw.layout(type, formats), draw.output(type)};
    return std::make_unique<Case>(draw.handle, draw.matrix(), options);
}

template <class Case>
Problem draw_typed_dense_conversion(Draw& draw) {
    const auto type = draw.type(kTypedTypes);
    const DenseConversionOptions options{draw.typed_layout(type, {kCsr, kCsc, kCoo}),
                                         {type, kByColumns}};
    return std::make_unique<Case>(draw.handle, draw.matrix(), options);
}

Problem draw_compression(Draw& draw) {
    const SparseLayout layout = draw.typed_layout(draw.type(kTypedTypes), {kCsr});
    return std::make_unique<CompressCase>(draw.handle, draw.matrix(), layout, 0.5);
}

Problem draw_reorder(Draw& draw) {
    const ReorderOptions options{draw.random.pick(kReorderCalls), draw.type(kTypedTypes)};
    return std::make_unique<ReorderCase>(draw.handle, draw.matrix(), options);
}

Problem draw_permutation(Draw& draw) {
    const auto base =
        draw.random.pick<std::optional<rocsparse_index_base>>({std::nullopt, kBase0, kBase1});
    return std::make_unique<PermutationCase>(draw.handle, draw.width(), base);
}

template <rocsparse_format kTarget>
rocsparse_status query_conversion(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    auto* const source = make.sparse();
    auto* const target = make.sparse(kTarget);
    rocsparse_sparse_to_sparse_descr created = nullptr;
    make.note(rocsparse_create_sparse_to_sparse_descr(&created, source, target,
                                                      rocsparse_sparse_to_sparse_alg_default));
    const Owned<rocsparse_sparse_to_sparse_descr, rocsparse_destroy_sparse_to_sparse_descr> descr(
        created);
    const auto stage = make.sizes.op == kNone ? rocsparse_sparse_to_sparse_stage_compute
                                              : rocsparse_sparse_to_sparse_stage_analysis;
    return rocsparse_sparse_to_sparse_buffer_size(handle, created, source, target, stage, size);
}

rocsparse_status query_to_dense(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    return rocsparse_sparse_to_dense(handle, make.sparse(),
                                     make.matrix(make.sizes.side, make.sizes.side),
                                     rocsparse_sparse_to_dense_alg_default, size, nullptr);
}

rocsparse_status query_from_dense(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    return rocsparse_dense_to_sparse(handle, make.matrix(make.sizes.side, make.sizes.side),
                                     make.sparse(), rocsparse_dense_to_sparse_alg_default, size,
                                     nullptr);
}

const Matrix& matrix_to_convert(const CaseOptions& options) {
    return load_matrix(options.source, options.m, options.n).matrix;
}

Workload build_conversion(rocsparse_handle handle, const CaseOptions& options) {
    const bool extracts = options.function == "extract";
    CaseOptions of_target = options;
    of_target.format = extracts ? options.format : options.format_b;
    ConversionOptions conversion{layout_of_a(options), layout_of_a(of_target)};
    if (extracts) {
        conversion.triangle = Triangle{options.uplo, options.diag};
    }
    auto problem = std::make_unique<ConversionCase>(handle, matrix_to_convert(options), conversion);
    const int64_t nnz = problem->target.values.host.count();
    const double bytes = sparse_bytes(problem->source) + bytes_of(problem->target);
    Workload workload = workload_without_flops(options, true, bytes, std::move(problem));
    append(workload.columns, {{"formatB", name_of(of_target.format)}, {"nnz_B", nnz}});
    return workload;
}

/// The function's format is the one that is not CSR.
Workload build_typed_conversion(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    ConversionOptions formats{layout_of_a(options), layout_of_a(options)};
    (options.function.starts_with("csr2") ? formats.source : formats.target).format = kCsr;
    auto problem = std::make_unique<TypedConversion>(handle, matrix_to_convert(options), formats);
    const double bytes = sparse_bytes(problem->generic.source) + bytes_of(problem->generic.target);
    return workload_without_flops(options, false, bytes, std::move(problem));
}

double moved_bytes(const ToDenseCase& problem) {
    return sparse_bytes(problem.sparse) + problem.dense.host.bytes.size();
}

double moved_bytes(const FromDenseCase& problem) {
    return problem.dense.host.bytes.size() + (problem.sparse ? bytes_of(*problem.sparse) : 0);
}

template <class Generic>
double moved_bytes(const TypedCase<Generic>& problem) {
    return moved_bytes(problem.generic);
}

template <class Case>
Workload build_dense_conversion(rocsparse_handle handle, const CaseOptions& options) {
    constexpr bool kIsTyped =
        std::is_same_v<Case, TypedToDense> || std::is_base_of_v<TypedNnz, Case>;
    if (kIsTyped) {
        require_32_bit_indices(options);
    }
    const Matrix& matrix = matrix_to_convert(options);
    const double elements = elements_of({matrix.rows, matrix.cols});
    require_dense_memory(elements, elements, options);
    const DenseConversionOptions layouts{layout_of_a(options),
                                         {options.type, kIsTyped ? kByColumns : options.order}};
    auto problem = std::make_unique<Case>(handle, matrix, layouts);
    const double bytes = moved_bytes(*problem);
    return workload_without_flops(options, !kIsTyped, bytes, std::move(problem));
}

Workload build_nnz(rocsparse_handle handle, const CaseOptions& given) {
    const bool by_rows = given.direction == rocsparse_direction_row;
    CaseOptions options = given;
    options.format = by_rows ? kCsr : kCsc;
    Workload workload = build_dense_conversion<TypedNnz>(handle, options);
    const Matrix& matrix = matrix_to_convert(options);
    workload.bytes =
        elements_of({matrix.rows, matrix.cols}) * reference::facts_of(options.type).size +
        4.0 * (by_rows ? matrix.rows : matrix.cols);
    append(workload.columns, {{"direction", name_of(options.direction)}});
    return workload;
}

Workload build_compression(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    auto problem = std::make_unique<CompressCase>(handle, matrix_to_convert(options),
                                                  layout_of_a(options), options.alpha);
    const double bytes = sparse_bytes(problem->source) + bytes_of(problem->target);
    return workload_without_flops(options, false, bytes, std::move(problem));
}

Workload build_reorder(rocsparse_handle handle, const CaseOptions& options) {
    using enum ReorderCall;
    require_32_bit_indices(options);
    const bool by_rows = options.direction == rocsparse_direction_row;
    const std::map<std::string, ReorderCall> calls{
        {"coo2csr", coo2csr}, {"csr2coo", csr2coo},
        {"csr2csc", csr2csc}, {"csrsort", csrsort},
        {"cscsort", cscsort}, {"coosort", by_rows ? coosort_by_row : coosort_by_column}};
    const Matrix& matrix = matrix_to_convert(options);
    const SparseLayout layout = layout_of_a(options);
    const bool sorts = options.function.ends_with("sort");
    const ReorderOptions reorder{calls.at(options.function), layout.type, layout.base,
                                 sorts || layout.shuffled, sorts || options.is_symbolic == 0};
    auto problem = std::make_unique<ReorderCase>(handle, matrix, reorder);

    const double written =
        bytes_of(problem->major) + bytes_of(problem->minor) + bytes_of(problem->payload);
    // Of coo2csr and csr2coo, one reads row indices and writes offsets, and one does the reverse.
    double bytes = 1.0 * (matrix.rows + 1 + matrix.nnz()) * sizeof(rocsparse_int);
    if (sorts || reorder.call == csr2csc) {
        const auto read = reorder.has_payload ? sparse_bytes : pattern_bytes;
        bytes = written + (sorts ? written : read(problem->source));
    }
    Workload workload = workload_without_flops(options, true, bytes, std::move(problem));
    workload.is_in_place = sorts;
    if (options.function == "coosort") {
        append(workload.columns, {{"direction", name_of(options.direction)}});
    } else if (reorder.call == csr2csc) {
        append(workload.columns, {{"action", reorder.has_payload ? "numeric" : "symbolic"}});
    }
    return workload;
}

Workload build_permutation(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    if (options.n > INT32_MAX) {
        throw std::invalid_argument(options.function + " takes sizes of 32 bits");
    }
    // Each array has a copy on the host, and the reference sorts 64-bit integers.
    require_memory(48.0 * options.n, "a permutation of this size");
    const auto base =
        options.function == "identity" ? std::nullopt : std::optional(layout_of_a(options).base);
    auto problem = std::make_unique<PermutationCase>(handle, options.n, base);
    const double bytes = bytes_of(problem->source) + bytes_of(problem->result);
    return {.columns = {{"N", options.n}}, .bytes = bytes, .problem = std::move(problem)};
}

}  // namespace

Operations convert_operations() {
    // In the routines on bare arrays, a count takes the place of the preprocess.
    return {
        {.name = "conversion",
         .draw = draw_conversion,
         .suits = is_one_matrix,
         .size_queries = {query_conversion<kCsc>, query_conversion<kCoo>, query_conversion<kEll>,
                          query_conversion<kBsr>},
         .build = build_conversion,
         .functions = {{"sparse_to_sparse"}, {"extract"}}},
        {.name = "typed_conversion",
         .traits = kNeedsPreprocess,
         .draw = draw_typed_conversion,
         .build = build_typed_conversion,
         .functions = {{"csr2ell", kEll}, {"ell2csr", kEll}, {"csr2bsr", kBsr}, {"bsr2csr", kBsr}}},
        {.name = "to_dense",
         .traits = kConstantBuffer,
         .draw = draw_dense_conversion<ToDenseCase>,
         .size_queries = {query_to_dense},
         .build = build_dense_conversion<ToDenseCase>,
         .functions = {{"sparse_to_dense_coo", kCoo},
                       {"sparse_to_dense_csc", kCsc},
                       {"sparse_to_dense_csr", kCsr}}},
        {.name = "from_dense",
         .draw = draw_dense_conversion<FromDenseCase>,
         .size_queries = {query_from_dense},
         .build = build_dense_conversion<FromDenseCase>,
         .functions = {{"dense_to_sparse_coo", kCoo},
                       {"dense_to_sparse_csc", kCsc},
                       {"dense_to_sparse_csr", kCsr}}},
        {.name = "typed_to_dense",
         .draw = draw_typed_dense_conversion<TypedToDense>,
         .build = build_dense_conversion<TypedToDense>,
         .functions = {{"coo2dense", kCoo}, {"csc2dense", kCsc}, {"csr2dense", kCsr}}},
        {.name = "typed_from_dense",
         .traits = kNeedsPreprocess,
         .draw = draw_typed_dense_conversion<TypedFromDense>,
         .build = build_dense_conversion<TypedFromDense>,
         .functions = {{"dense2coo", kCoo}, {"dense2csc", kCsc}, {"dense2csr", kCsr}}},
        {.name = "count_from_dense",
         .draw = draw_typed_dense_conversion<TypedNnz>,
         .build = build_nnz,
         .functions = {{"nnz"}}},
        {.name = "permutation",
         .draw = draw_permutation,
         .build = build_permutation,
         .functions = {{"identity"}, {"inverse_permutation"}}},
        {.name = "compression",
         .traits = kNeedsPreprocess,
         .draw = draw_compression,
         .build = build_compression,
         .functions = {{"csr2csr_compress", kCsr}}},
        {.name = "reorder",
         .draw = draw_reorder,
         .build = build_reorder,
         .functions = {{"coo2csr", kCoo},
                       {"csr2coo", kCsr},
                       {"csr2csc", kCsr},
                       {"coosort", kCoo},
                       {"cscsort", kCsc},
                       {"csrsort", kCsr}}}};
}

}  // namespace rukh::client
