// The registry's entries for the iterative routines, whose matrices are given a dominant diagonal,
// and for the colouring.
#include "common/iterative/iterative_cases.hpp"
#include "common/registry/operation.hpp"
#include "common/solve/solve_cases.hpp"

namespace rukh::client {
namespace {

/// The side is even, so that blocks of 2 x 2 leave no zero on the diagonal.
Matrix draw_swept_matrix(Draw& draw) {
    const int64_t side = 2 * draw.random.between(1, 8);
    return with_dominant_diagonal(draw.matrix(side, side));
}

Sweeps draw_sweeps(Random& random) {
    return {.limit = static_cast<int>(random.between(1, 3)),
            .free = random.pick<std::optional<int>>({{}, 1}),
            .tolerance = random.pick<std::optional<double>>({{}, 0.125})};
}

template <bool kIsGeneric>
Problem draw_jacobi(Draw& draw) {
    const auto type = draw.type(kTypedTypes);
    const Attributes attributes = draw.attributes();
    JacobiOptions options{.is_generic = kIsGeneric,
                          .a = kIsGeneric ? draw.layout(type) : draw.typed_layout(type, {kCsr}),
                          .op = draw.op(),
                          .fill = attributes.fill,
                          .diagonal = attributes.diagonal,
                          .sweeps = draw_sweeps(draw.random)};
    options.a.block_dim = 2;
    if (kIsGeneric) {
        options.sweeps.free.reset();
    }
    return std::make_unique<JacobiCase>(draw.handle, draw_swept_matrix(draw), options);
}

Problem draw_iterative_lu(Draw& draw) {
    const IterativeLuOptions options{.a = draw.typed_layout(draw.type(kTypedTypes), {kCsr}),
                                     .sweeps = draw_sweeps(draw.random),
                                     .starts_from_zeros = draw.random.one_in(2)};
    return std::make_unique<IterativeLuCase>(draw.handle, draw_swept_matrix(draw), options);
}

Problem draw_colouring(Draw& draw) {
    const SparseLayout layout = draw.typed_layout(draw.type(kTypedTypes), {kCsr});
    const int64_t side = draw.side();
    return std::make_unique<ColourCase>(draw.handle, draw.matrix(side, side), layout);
}

/// There is no tolerance, so all of them run.
Sweeps sweeps_of(const CaseOptions& options) {
    return {.limit = options.sweeps, .free = options.free_sweeps};
}

double total_of(const Sweeps& sweeps) {
    return sweeps.limit * (sweeps.free.value_or(0) + 1.0);
}

template <bool kIsGeneric>
Workload build_jacobi(rocsparse_handle handle, const CaseOptions& options) {
    JacobiOptions jacobi{.is_generic = kIsGeneric,
                         .a = layout_of_a(options),
                         .op = options.op_a,
                         .fill = options.uplo,
                         .diagonal = options.diag,
                         .alpha = options.alpha,
                         .sweeps = sweeps_of(options)};
    if (kIsGeneric) {
        jacobi.sweeps.free.reset();
    } else {
        require_32_bit_indices(options);
    }
    const auto& [name, matrix] = load_matrix(options.source, options.m, options.m);
    auto problem = std::make_unique<JacobiCase>(handle, with_dominant_diagonal(matrix), jacobi);

    const SparseOperand& a = problem->a;
    const int64_t used = std::ranges::count_if(a.entries[0], [&](const auto& entry) {
        return options.uplo == kUpper ? entry.col >= entry.row : entry.col <= entry.row;
    });
    const double bytes = sparse_bytes(a) * used / std::max<int64_t>(value_count(a), 1) +
                         3.0 * problem->y.host.bytes.size();
    return {.matrix_name = name,
            .columns = {{"M", a.rows},
                        {"nnz_A", value_count(a)},
                        {"alpha", options.alpha},
                        {"transA", name_of(options.op_a)},
                        {"uplo", name_of(options.uplo)},
                        {"diag", name_of(options.diag)},
                        {"nmaxiter", int64_t{options.sweeps}}},
            .flops = 2.0 * used * total_of(jacobi.sweeps),
            .bytes = bytes * total_of(jacobi.sweeps),
            .is_in_place = true,
            .problem = std::move(problem)};
}

Workload build_iterative_lu(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    const auto& [name, matrix] = load_matrix(options.source, options.m, options.m);
    const IterativeLuOptions lu{
        .a = layout_of_a(options), .alg = options.itilu0_alg, .sweeps = sweeps_of(options)};
    auto problem = std::make_unique<IterativeLuCase>(handle, with_dominant_diagonal(matrix), lu);
    const SparseOperand& a = problem->a;
    return {.matrix_name = name,
            .columns = {{"M", a.rows}, {"nnz_A", a.nnz}, {"nmaxiter", int64_t{options.sweeps}}},
            .bytes = (sparse_bytes(a) + 2.0 * a.host.bytes.size()) * total_of(lu.sweeps),
            .is_in_place = true,
            .problem = std::move(problem)};
}

Workload build_colouring(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    const auto& [name, matrix] = load_matrix(options.source, options.m, options.m);
    auto problem =
        std::make_unique<ColourCase>(handle, with_dominant_diagonal(matrix), layout_of_a(options));
    const SparseOperand& a = problem->a;
    return {.matrix_name = name,
            .columns = {{"M", a.rows}, {"nnz_A", a.nnz}},
            .bytes = pattern_bytes(a) + bytes_of(problem->colours) + bytes_of(problem->order),
            .problem = std::move(problem)};
}

}  // namespace

Operations iterative_operations() {
    constexpr unsigned kTraits = kNeedsPreprocess | kTrustsPlan | kConstantBuffer;
    return {{.name = "csritsv",
             .traits = kTraits,
             .draw = draw_jacobi<false>,
             .build = build_jacobi<false>,
             .functions = {{"csritsv", kCsr}}},
            {.name = "spitsv",
             .traits = kTraits,
             .draw = draw_jacobi<true>,
             .build = build_jacobi<true>,
             .functions = {{"spitsv_csr", kCsr}}},
            {.name = "csritilu0",
             .traits = kNeedsPreprocess | kAllocates,
             .draw = draw_iterative_lu,
             .build = build_iterative_lu,
             .functions = {{"csritilu0", kCsr}}},
            {.name = "csrcolor",
             .traits = kAllocates,
             .draw = draw_colouring,
             .build = build_colouring,
             .functions = {{"csrcolor", kCsr}}}};
}

}  // namespace rukh::client
