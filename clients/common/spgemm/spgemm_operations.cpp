// The registry's entries for products and sums of sparse matrices. The bench makes all their
// operands from the one matrix of its flags.
#include <stdexcept>
#include <utility>

#include "common/registry/operation.hpp"
#include "common/spgemm/sparse_addmm_cases.hpp"
#include "common/spmm/typed_cases.hpp"
#include "matrices/entries.hpp"
#include "matrices/generators.hpp"
#include "matrices/memory_limit.hpp"

namespace rukh::client {
namespace {

/// The matrices of a * b + d, in whole blocks of 2 x 2.
struct Terms {
    explicit Terms(Draw& draw) {
        const int64_t m = 2 * draw.random.between(1, 10);
        const int64_t k = 2 * draw.random.between(1, 10);
        const int64_t n = 2 * draw.random.between(1, 10);
        a = draw.matrix(m, k);
        b = draw.matrix(k, n);
        d = draw.matrix(m, n);
    }

    Matrix a;
    Matrix b;
    Matrix d;
};

SparseLayout draw_term_layout(Draw& draw, rocsparse_datatype type) {
    return {.type = type, .format = draw.random.pick(kFormats), .block_dim = 2};
}

/// The stress tests know no stage that counts, so this case has counted already.
Problem draw_shared_spgemm(Draw& draw, const Shared& shared) {
    const SparseLayout& a = shared.operand.layout;
    const SparseLayout csr{
        .type = a.type, .offset_type = a.offset_type, .index_type = a.index_type};
    const SpgemmOptions options{
        .a = a, .b = csr, .d = csr, .c = csr, .op_a = shared.op, .seed = Draw::kSeed};
    const int64_t inner = shared.op == kNone ? shared.matrix.cols : shared.matrix.rows;
    auto problem = std::make_unique<SpgemmCase>(
        draw.handle, shared.matrix, random_matrix(inner, 12, 2 * inner, 1), Matrix(), options);
    problem->allocate_output();
    return draw.lend(std::move(problem), &SpgemmCase::a);
}

Problem draw_spgemm(Draw& draw) {
    if (draw.shared != nullptr) {
        return draw_shared_spgemm(draw, *draw.shared);
    }
    const auto type = draw.type(kFloatTypes);
    const SpgemmOptions options{.a = draw_term_layout(draw, type),
                                .b = draw_term_layout(draw, type),
                                .d = draw_term_layout(draw, type),
                                .c = {.type = type, .format = draw.random.one_in(3) ? kCsc : kCsr},
                                .beta = 2};
    const Terms terms(draw);
    return std::make_unique<SpgemmCase>(draw.handle, terms.a, terms.b, terms.d, options);
}

template <class Case>
Problem draw_csrgemm(Draw& draw) {
    const SparseLayout layout{.type = draw.type(kTypedTypes)};
    const SpgemmOptions options{.a = layout, .b = layout, .d = layout, .c = layout, .beta = 2};
    const Terms terms(draw);
    return std::make_unique<Case>(draw.handle, terms.a, terms.b, terms.d, options);
}

Problem draw_bsrgemm(Draw& draw) {
    const SparseLayout layout = draw.typed_layout(draw.type(kTypedTypes), {kBsr});
    const SpgemmOptions options{.a = layout, .b = layout, .d = layout, .c = layout, .beta = 2};
    const Terms terms(draw);
    if (draw.random.one_in(2)) {
        return std::make_unique<SpgemmCase>(draw.handle, terms.a, terms.b, terms.d, options);
    }
    return std::make_unique<TypedSpgemm>(draw.handle, terms.a, terms.b, terms.d, options);
}

template <class Case, rocsparse_format kFormat>
Problem draw_sum(Draw& draw) {
    const Matrix a = draw.matrix();
    const Matrix b = draw.matrix(a.rows, a.cols);
    const auto type = draw.type(kTypedTypes);
    const CsrgeamOptions options{.type = type, .layout = draw.typed_layout(type, {kFormat})};
    return std::make_unique<Case>(draw.handle, a, b, options);
}

Problem draw_scaling(Draw& draw) {
    const SparseLayout layout = draw.layout(draw.type(kTypedTypes));
    const bool is_in_place = draw.random.one_in(2);
    return std::make_unique<ScaleCase>(draw.handle, draw.matrix(), layout, -3, is_in_place);
}

SparseAddmmOptions draw_sparse_addmm_options(Draw& draw) {
    const auto type = draw.type(kFloatTypes);
    return {.x = draw_term_layout(draw, type),
            .y = draw_term_layout(draw, type),
            .input = draw_term_layout(draw, type),
            .out = {.type = type, .format = draw.random.pick(kGraphFormats)}};
}

Problem draw_sparse_addmm(Draw& draw) {
    const Terms terms(draw);
    return std::make_unique<SparseAddmmCase>(draw.handle, terms.a, terms.b, terms.d,
                                             draw_sparse_addmm_options(draw));
}

Problem draw_sparse_addmm_backward(Draw& draw) {
    const Terms terms(draw);
    return std::make_unique<SparseAddmmBackwardCase>(draw.handle, terms.a, terms.b, terms.d,
                                                     terms.d, draw_sparse_addmm_options(draw));
}

rocsparse_status query_spgemm(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    const Sizes& sizes = make.sizes;
    return rocsparse_spgemm(handle, sizes.op, sizes.op, &kUnread, make.sparse(), make.sparse(),
                            &kUnread, make.sparse(), make.sparse(sizes.is_by_columns ? kCsc : kCsr),
                            sizes.type, rocsparse_spgemm_alg_default,
                            rocsparse_spgemm_stage_buffer_size, size, nullptr);
}

rocsparse_status query_spgeam(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    rocsparse_spgeam_descr created = nullptr;
    check(rocsparse_create_spgeam_descr(&created));
    const SpgeamDescr descr(created);
    set_spgeam_inputs(handle, created, make.sizes.type);
    return rocsparse_spgeam_buffer_size(handle, created, make.sparse(kCsr), make.sparse(kCsr),
                                        make.sparse(kCsr), rocsparse_spgeam_stage_analysis, size,
                                        nullptr);
}

rocsparse_status query_sparse_addmm(rocsparse_handle handle, HugeOperands& make, size_t* size) {
    return rukh_sparse_addmm(handle, &kUnread, make.sparse(), make.sparse(), &kUnread,
                             make.sparse(), make.sparse(kCoo), kQuery, size, nullptr);
}

rocsparse_status query_sparse_addmm_backward(rocsparse_handle handle, HugeOperands& make,
                                             size_t* size) {
    return rukh_sparse_addmm_backward(handle, &kUnread, make.sparse(), make.sparse(), &kUnread,
                                      make.sparse(), make.sparse(), make.sparse(), make.sparse(),
                                      kQuery, size, nullptr);
}

/// Makes a term of a sum by moving the matrix one column to the right, wrapping at `cols`. Even for
/// a symmetric matrix that is another pattern, so there is something to merge.
Matrix shifted(const Matrix& matrix, int64_t cols) {
    std::vector<Entry> entries = entry_list(matrix);
    for (Entry& entry : entries) {
        entry.column = (entry.column + 1) % cols;
    }
    return assemble(matrix.rows, cols, std::move(entries));
}

/// The operands of alpha * left @ right + beta * addend.
struct SparseProduct {
    explicit SparseProduct(const CaseOptions& options)
        : source(load_matrix(options.source, options.m, options.k)),
          left(source.matrix),
          right(left.rows == left.cols ? left : transpose_of(left)),
          addend(options.beta != 0 ? shifted(left, right.cols)
                                   : assemble(left.rows, right.cols, {})) {
        for (const int64_t k : left.columns) {
            terms += right.offsets[k + 1] - right.offsets[k];
        }
    }

    const NamedMatrix& source;
    const Matrix& left;
    Matrix right;
    Matrix addend;
    int64_t terms = 0;  ///< The products of two entries.
};

/// Makes a gradient on the pattern of the result, as training gives it.
Matrix gradient_for(const SparseProduct& product) {
    const auto& [source, left, right, addend, terms] = product;
    require_matrix_memory(left.rows, std::min<double>(terms, 1.0 * left.rows * right.cols));
    std::vector<Entry> entries = entry_list(addend);
    std::vector<int64_t> last_row(right.cols, -1);
    for (const auto& [row, k, value] : entry_list(left)) {
        for (int64_t e = right.offsets[k]; e < right.offsets[k + 1]; ++e) {
            if (std::exchange(last_row[right.columns[e]], row) != row) {
                entries.push_back({row, right.columns[e], right.values[e]});
            }
        }
    }
    return assemble(left.rows, right.cols, std::move(entries));
}

/// Makes the inputs fit their type, and returns their bytes.
double prepare_inputs(std::initializer_list<SparseOperand*> inputs) {
    double bytes = 0;
    for (SparseOperand* input : inputs) {
        clamp_f16_values(*input);
        bytes += sparse_bytes(*input);
    }
    return bytes;
}

double result_bytes(const CountedOutput& out) {
    return bytes_of(out.major) + bytes_of(out.minor) + bytes_of(out.values);
}

/// Prepares the inputs, counts and allocates the result, and returns the bytes of all.
double prepare_counted(CountedCase& problem, std::initializer_list<SparseOperand*> inputs) {
    const double bytes = prepare_inputs(inputs);
    problem.allocate_output();
    return bytes + result_bytes(problem.output());
}

Workload sparse_product_workload(const SparseProduct& product, int64_t nnz_out, int batches,
                                 int flops_per_term, double bytes, const CaseOptions& options) {
    return {.matrix_name = product.source.name,
            .columns = {{"format", name_of(options.format)},
                        {"M", product.left.rows},
                        {"N", product.right.cols},
                        {"K", product.left.cols},
                        {"nnz_A", product.left.nnz()},
                        {"nnz_C", nnz_out},
                        {"terms", product.terms},
                        {"batches", batches},
                        {"alpha", options.alpha},
                        {"beta", options.beta}},
            .flops = batches * (1.0 * flops_per_term * product.terms + product.addend.nnz()),
            .bytes = bytes};
}

/// The zeros in blocks are multiplied too.
double flops_of_blocks(const SpgemmCase& problem) {
    Integers lengths(problem.b.rows);
    for (const reference::Entry& entry : problem.b.entries[0]) {
        ++lengths[entry.row];
    }
    double flops = value_count(problem.d);
    for (const reference::Entry& entry : problem.a.entries[0]) {
        flops += 2.0 * lengths[entry.col];
    }
    return flops;
}

SpgemmOptions spgemm_options_of(const CaseOptions& options) {
    const SparseLayout layout = layout_of_a(options);
    SpgemmOptions spgemm{layout, layout, layout, layout};
    spgemm.alpha = options.alpha;
    if (options.beta != 0) {
        spgemm.beta = options.beta;
    }
    return spgemm;
}

Workload build_spgemm(rocsparse_handle handle, const CaseOptions& options) {
    const SparseProduct product(options);
    auto problem = std::make_unique<SpgemmCase>(handle, product.left, product.right, product.addend,
                                                spgemm_options_of(options));
    const double bytes = prepare_counted(*problem, {&problem->a, &problem->b, &problem->d});
    Workload workload = sparse_product_workload(product, problem->c.nnz, 1, 2, bytes, options);
    if (options.format == kBsr) {
        workload.flops = flops_of_blocks(*problem);
        append(workload.columns,
               {{"bdim", options.block_dim}, {"bdir", name_of(options.direction)}});
    }
    workload.problem = std::move(problem);
    return workload;
}

Workload build_numeric_spgemm(rocsparse_handle handle, const CaseOptions& options) {
    require_32_bit_indices(options);
    const SparseProduct product(options);
    auto problem = std::make_unique<TypedNumericSpgemm>(handle, product.left, product.right,
                                                        product.addend, spgemm_options_of(options));
    SpgemmCase& operands = problem->operands();
    const double bytes =
        prepare_inputs({&operands.a, &operands.b, &operands.d}) + result_bytes(operands.c);
    Workload workload = sparse_product_workload(product, operands.c.nnz, 1, 2, bytes, options);
    workload.problem = std::move(problem);
    return workload;
}

template <class Case>
Workload build_sum(rocsparse_handle handle, const CaseOptions& options) {
    if (!std::is_same_v<Case, SpgeamCase>) {
        require_32_bit_indices(options);
    }
    const auto& [name, a] = load_matrix(options.source, options.m, options.n);
    const auto base = static_cast<rocsparse_index_base>(options.base_a);
    CsrgeamOptions sum{options.type,        base, base, base, options.alpha, options.beta,
                       layout_of_a(options)};
    sum.layout.shuffled = false;
    auto problem = std::make_unique<Case>(handle, a, shifted(a, a.cols), sum);
    const double terms = value_count(problem->a) + value_count(problem->b);
    const double bytes = prepare_counted(*problem, {&problem->a, &problem->b});
    return {.matrix_name = name,
            .columns = {{"M", a.rows},
                        {"N", a.cols},
                        {"nnz_A", problem->a.nnz},
                        {"nnz_C", problem->c.nnz},
                        {"alpha", options.alpha},
                        {"beta", options.beta}},
            // Each entry is scaled, and there is an addition where two meet.
            .flops = 2 * terms - problem->c.values.host.count(),
            .bytes = bytes,
            .problem = std::move(problem)};
}

Workload build_scaling(rocsparse_handle handle, const CaseOptions& options) {
    const Matrix& matrix = load_matrix(options.source, options.m, options.n).matrix;
    auto problem =
        std::make_unique<ScaleCase>(handle, matrix, layout_of_a(options), options.alpha, false);
    const double flops = value_count(problem->target);
    const double bytes = 2.0 * problem->target.host.bytes.size();
    Workload workload = workload_without_flops(options, true, bytes, std::move(problem));
    workload.flops = flops;
    return workload;
}

SparseAddmmOptions sparse_addmm_options_of(const CaseOptions& options) {
    if (options.format > rocsparse_format_csc) {
        throw std::invalid_argument(options.function + " has no result in the format " +
                                    name_of(options.format));
    }
    const SparseLayout layout = layout_of_a(options, batches_of(options.batch_count_c, options));
    SparseAddmmOptions addmm{layout, layout, layout, layout};
    addmm.alpha = options.alpha;
    addmm.beta = options.beta;
    return addmm;
}

Workload build_sparse_addmm(rocsparse_handle handle, const CaseOptions& options) {
    const SparseProduct product(options);
    auto problem = std::make_unique<SparseAddmmCase>(
        handle, product.left, product.right, product.addend, sparse_addmm_options_of(options));
    const double bytes = prepare_counted(*problem, {&problem->x, &problem->y, &problem->input});
    Workload workload = sparse_product_workload(product, problem->out.nnz,
                                                problem->x.layout.batches, 2, bytes, options);
    workload.problem = std::move(problem);
    return workload;
}

Workload build_sparse_addmm_backward(rocsparse_handle handle, const CaseOptions& options) {
    const SparseProduct product(options);
    auto problem = std::make_unique<SparseAddmmBackwardCase>(handle, product.left, product.right,
                                                             product.addend, gradient_for(product),
                                                             sparse_addmm_options_of(options));
    const double bytes =
        prepare_inputs({&problem->x, &problem->y, &problem->input, &problem->grad_out}) +
        problem->x.host.bytes.size() + problem->y.host.bytes.size();
    Workload workload = sparse_product_workload(product, problem->grad_out.nnz,
                                                problem->x.layout.batches, 4, bytes, options);
    workload.problem = std::move(problem);
    return workload;
}

}  // namespace

Operations spgemm_operations() {
    return {{.name = "spgemm",
             .traits = kHasVendorPeer,
             .draw = draw_spgemm,
             .suits = is_one_matrix,
             .size_queries = {query_spgemm},
             .build = build_spgemm,
             .functions = {{"csrgemm", kCsr}}},
            {.name = "csrgemm", .traits = kNeedsPreprocess, .draw = draw_csrgemm<TypedSpgemm>},
            {.name = "csrgemm_numeric",
             .traits = kNeedsPreprocess,
             .draw = draw_csrgemm<TypedNumericSpgemm>,
             .build = build_numeric_spgemm,
             .functions = {{"csrgemm_reuse", kCsr}}},
            {.name = "csrgeam",
             .draw = draw_sum<CsrgeamCase, kCsr>,
             .build = build_sum<CsrgeamCase>,
             .functions = {{"csrgeam", kCsr}}},
            {.name = "bsrgemm",
             .traits = kNeedsPreprocess,
             .draw = draw_bsrgemm,
             .build = build_spgemm,
             .functions = {{"bsrgemm", kBsr}}},
            {.name = "bsrgeam",
             .draw = draw_sum<CsrgeamCase, kBsr>,
             .build = build_sum<CsrgeamCase>,
             .functions = {{"bsrgeam", kBsr}}},
            {.name = "spgeam",
             .draw = draw_sum<SpgeamCase, kCsr>,
             .size_queries = {query_spgeam},
             .build = build_sum<SpgeamCase>,
             .functions = {{"spgeam", kCsr}}},
            {.name = "spmat_scale",
             .draw = draw_scaling,
             .build = build_scaling,
             .functions = {{"spmat_scale"}}},
            {.name = "sparse_addmm",
             .draw = draw_sparse_addmm,
             .size_queries = {query_sparse_addmm},
             .build = build_sparse_addmm,
             .functions = {{"sparse_addmm"}}},
            {.name = "sparse_addmm_backward",
             .draw = draw_sparse_addmm_backward,
             .size_queries = {query_sparse_addmm_backward},
             .build = build_sparse_addmm_backward,
             .functions = {{"sparse_addmm_backward"}}}};
}

}  // namespace rukh::client
