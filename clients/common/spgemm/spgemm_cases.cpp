#include "common/spgemm/spgemm_cases.hpp"

#include "matrices/memory_limit.hpp"

namespace rukh::client {
namespace {

FlatArray result_array(rocsparse_datatype type, int64_t count) {
    // Comparing takes two more copies.
    require_memory(4.0 * count * reference::facts_of(type).size, "the result");
    return FlatArray(type, count);
}

Error first_difference(const std::string& name, const Values& actual, const Values& wanted) {
    for (int64_t i = 0, count = wanted.count(); i < count; ++i) {
        if (actual.get_integer(i) != wanted.get_integer(i)) {
            return name + " at position " + std::to_string(i) + " is " +
                   std::to_string(actual.get_integer(i)) + ", not " +
                   std::to_string(wanted.get_integer(i));
        }
    }
    return std::nullopt;
}

SparseLayout term_layout(const CsrgeamOptions& options, rocsparse_index_base base) {
    SparseLayout layout = options.layout;
    layout.type = options.type;
    layout.base = base;
    return layout;
}

}  // namespace

CountedOutput::CountedOutput(int64_t rows, int64_t cols, const SparseLayout& layout)
    : layout(layout),
      rows(rows),
      cols(cols),
      major(result_array(datatype_of(layout.major_type()),
                         has_offsets() ? layout.batches * offsets_stride() : 0)),
      minor(datatype_of(layout.index_type), 0),
      values(layout.type, 0),
      descr(describe()) {}

bool CountedOutput::has_offsets() const {
    return layout.format == rocsparse_format_csr || by_columns() || layout.blocked();
}

int64_t CountedOutput::lines() const {
    return (by_columns() ? cols : rows) / block_dim();
}

int64_t CountedOutput::offsets_stride() const {
    return lines() + 1 + layout.batch_padding;
}

int64_t CountedOutput::batch_stride() const {
    return nnz + layout.batch_padding;
}

int64_t CountedOutput::counted() const {
    int64_t extent = 0;
    int64_t count = 0;
    check(rocsparse_spmat_get_size(descr.get(), &extent, &extent, &count));
    return count;
}

void CountedOutput::set_batches(rocsparse_spmat_descr described) const {
    if (has_offsets()) {
        const auto set =
            by_columns() ? rocsparse_csc_set_strided_batch : rocsparse_csr_set_strided_batch;
        check(set(described, layout.batches, offsets_stride(), batch_stride()));
    } else {
        check(rocsparse_coo_set_strided_batch(described, layout.batches, batch_stride()));
    }
}

SparseDescr CountedOutput::describe() const {
    rocsparse_spmat_descr created = nullptr;
    if (layout.blocked()) {
        check(rocsparse_create_bsr_descr(&created, lines(), cols / block_dim(), nnz,
                                         layout.block_direction, block_dim(), major.data(),
                                         minor.data(), values.data(), layout.offset_type,
                                         layout.index_type, layout.base, layout.type));
    } else if (has_offsets()) {
        const auto create = by_columns() ? rocsparse_create_csc_descr : rocsparse_create_csr_descr;
        check(create(&created, rows, cols, nnz, major.data(), minor.data(), values.data(),
                     layout.offset_type, layout.index_type, layout.base, layout.type));
    } else if (layout.format == rocsparse_format_coo) {
        check(rocsparse_create_coo_descr(&created, rows, cols, nnz, major.data(), minor.data(),
                                         values.data(), layout.index_type, layout.base,
                                         layout.type));
    } else {
        check(rocsparse_create_coo_aos_descr(&created, rows, cols, nnz, major.data(), values.data(),
                                             layout.index_type, layout.base, layout.type));
    }
    SparseDescr owned(created);
    set_batches(created);
    return owned;
}

void CountedOutput::allocate() {
    nnz = counted();
    if (nnz == 0) {
        return;
    }
    const int64_t slots = layout.batches * batch_stride();
    const bool pairs = layout.format == rocsparse_format_coo_aos;
    values = result_array(layout.type, slots * block_dim() * block_dim());
    minor = result_array(datatype_of(layout.index_type), pairs ? 0 : slots);
    if (!has_offsets()) {
        major = result_array(datatype_of(layout.index_type), pairs ? 2 * slots : slots);
    }
    if (pairs) {
        check(rocsparse_coo_aos_set_pointers(descr.get(), major.data(), values.data()));
    } else if (layout.blocked()) {
        check(rocsparse_bsr_set_pointers(descr.get(), major.data(), minor.data(), values.data()));
    } else {
        const auto compressed =
            by_columns() ? rocsparse_csc_set_pointers : rocsparse_csr_set_pointers;
        const auto set = has_offsets() ? compressed : rocsparse_coo_set_pointers;
        check(set(descr.get(), major.data(), minor.data(), values.data()));
    }
    set_batches(descr.get());
}

Error CountedOutput::compare(const Lines& wanted) const {
    Values wanted_major = major.host;
    Values wanted_minor = minor.host;
    Verdict verdict("the value", values.host, values.device);
    const auto expect = [&](int64_t at, int64_t line, int64_t index) {
        if (layout.format == rocsparse_format_coo_aos) {
            wanted_major.set_integer(2 * at, line + layout.base);
            wanted_major.set_integer(2 * at + 1, index + layout.base);
        } else {
            wanted_minor.set_integer(at, index + layout.base);
        }
        if (layout.format == rocsparse_format_coo) {
            wanted_major.set_integer(at, line + layout.base);
        }
    };
    const int64_t dim = block_dim();
    const bool is_by_rows = layout.block_direction == rocsparse_direction_row;
    // It returns the line's entries or blocks, of which those from `end` on have no room.
    const auto expect_line = [&](int batch, int64_t line, int64_t first, int64_t end) {
        int64_t elements = 0;
        for (int64_t i = 0; i < dim; ++i) {
            elements = 0;
            for (const auto& [index, sum] : wanted(batch, line * dim + i)) {
                const int64_t at = first + elements++ / dim;
                const int64_t j = index % dim;
                if (at < end) {
                    expect(at, line, index / dim);
                    verdict.expect(at * dim * dim + (is_by_rows ? i * dim + j : j * dim + i), sum);
                }
            }
        }
        return elements / dim;
    };
    const auto expect_offset = [&](int batch, int64_t line, int64_t offset) {
        if (has_offsets()) {
            wanted_major.set_integer(batch * offsets_stride() + line, offset + layout.base);
        }
    };
    int64_t most = 0;
    for (int batch = 0; batch < layout.batches; ++batch) {
        const int64_t first = batch * batch_stride();
        int64_t count = 0;
        for (int64_t line = 0; line < lines(); ++line) {
            expect_offset(batch, line, count);
            count += expect_line(batch, line, first + count, first + nnz);
        }
        expect_offset(batch, lines(), count);
        most = std::max(most, count);
        for (; count < nnz && dim == 1; ++count) {
            expect(first + count, lines() - 1, (by_columns() ? rows : cols) - 1);
            verdict.expect(first + count, Number());
        }
    }
    if (most != nnz) {
        return "nnz is " + std::to_string(nnz) + ", not " + std::to_string(most);
    }
    if (Error error = first_difference("the offset or row", major.download(), wanted_major)) {
        return error;
    }
    const Error error = first_difference("the index", minor.download(), wanted_minor);
    return error ? error : verdict.error();
}

void CountedCase::allocate_output() {
    allocate_buffer();
    count();
    output().allocate();
}

void CountedCase::restore() {
    output().minor.upload();
    output().values.upload();
}

reference::SparseRows lines_of(const SparseOperand& operand, int batch, rocsparse_operation op,
                               bool by_columns) {
    const bool transposes = (op != kUntransposed) != by_columns;
    reference::SparseRows lines =
        reference::rows_of(operand.entries[batch], operand.host, rocsparse_matrix_type_general,
                           transposes ? rocsparse_operation_transpose : kUntransposed,
                           transposes ? operand.cols : operand.rows);
    if (op == rocsparse_operation_conjugate_transpose) {
        return reference::conjugated(std::move(lines));
    }
    return lines;
}

SparseOperand operand_under(Number factor, const Matrix& matrix, const SparseLayout& layout,
                            uint64_t seed) {
    SparseOperand operand(matrix, layout, seed);
    if (factor == 0.0) {
        operand.fill(kNan);
    }
    return operand;
}

SpgemmCase::SpgemmCase(rocsparse_handle handle, const Matrix& left, const Matrix& right,
                       const Matrix& addend, const SpgemmOptions& options)
    : CountedCase(handle),
      options(options),
      alpha(handle, reference::sum_type_of(options.c.type), options.alpha.value_or(0)),
      beta(handle, reference::sum_type_of(options.c.type), options.beta.value_or(0)),
      a(operand_under(alpha.value(), left, options.a, 3 * options.seed)),
      b(operand_under(alpha.value(), right, options.b, 3 * options.seed + 1)),
      d(operand_under(beta.value(), addend, options.d, 3 * options.seed + 2)),
      c(options.op_a == kUntransposed ? a.rows : a.cols,
        options.op_b == kUntransposed ? b.cols : b.rows, options.c) {}

rocsparse_status SpgemmCase::call_stage(rocsparse_spgemm_stage stage, size_t* size,
                                        void* scratch) const {
    return rocsparse_spgemm(
        handle, options.op_a, options.op_b, options.alpha ? alpha.pointer() : nullptr,
        a.descr.get(), b.descr.get(), options.beta ? beta.pointer() : nullptr,
        options.passes_c_as_d ? c.descr.get() : d.descr.get(), c.descr.get(),
        reference::sum_type_of(options.c.type), rocsparse_spgemm_alg_default, stage, size, scratch);
}

rocsparse_status SpgemmCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    switch (stage) {
    case rukh_stage_buffer_size:
        return call_stage(rocsparse_spgemm_stage_buffer_size, size, scratch);
    case rukh_stage_nnz:
        return call_stage(rocsparse_spgemm_stage_nnz, size, scratch);
    case rukh_stage_compute:
        return call_stage(rocsparse_spgemm_stage_compute, size, scratch);
    default:
        return rocsparse_status_success;
    }
}

void SpgemmCase::recreate_descriptors() {
    for (SparseOperand* operand : {&a, &b, &d}) {
        operand->descr = operand->describe();
    }
    c.descr = c.describe();
}

Error SpgemmCase::compare() const {
    auto left = lines_of(a, 0, options.op_a, c.by_columns());
    auto right = lines_of(b, 0, options.op_b, c.by_columns());
    if (c.by_columns()) {
        std::swap(left, right);
    }
    const auto addend = lines_of(d, 0, kUntransposed, c.by_columns());
    return c.compare([&](int, int64_t line) {
        reference::ResultRow sum;
        if (options.alpha) {
            sum = reference::product_row(alpha.value(), left[line], right);
        }
        if (options.beta && d.nnz > 0) {
            reference::add_row(beta.value(), addend[line], sum);
        }
        return sum;
    });
}

CsrgeamCase::CsrgeamCase(rocsparse_handle handle, const Matrix& first, const Matrix& second,
                         const CsrgeamOptions& options)
    : CountedCase(handle),
      alpha(handle, options.type, options.alpha),
      beta(handle, options.type, options.beta),
      a(operand_under(alpha.value(), first, term_layout(options, options.base_a), 1)),
      b(operand_under(beta.value(), second, term_layout(options, options.base_b), 2)),
      c(a.rows, a.cols, term_layout(options, options.base_c)),
      descr_a_(mat_descr_with(options.base_a)),
      descr_b_(mat_descr_with(options.base_b)),
      descr_c_(mat_descr_with(options.base_c)) {}

rocsparse_status CsrgeamCase::count_entries() const {
    const Count count(handle);
    const auto count_by = [&](auto routine, auto... shape) {
        return call_with(routine, handle, shape..., descr_a_, a.nnz, a.major, a.minor, descr_b_,
                         b.nnz, b.major, b.minor, descr_c_, c.major.device, count);
    };
    const int64_t dim = c.block_dim();
    const rocsparse_status status = c.layout.blocked()
                                        ? count_by(rocsparse_bsrgeam_nnzb, c.layout.block_direction,
                                                   c.rows / dim, c.cols / dim, dim)
                                        : count_by(rocsparse_csrgeam_nnz, c.rows, c.cols);
    return status == rocsparse_status_success
               ? rocsparse_spmat_set_nnz(c.descr.get(), count.value())
               : status;
}

rocsparse_status CsrgeamCase::call(rukh_stage stage, size_t* size, void* /*scratch*/) const {
    if (stage == rukh_stage_buffer_size) {
        *size = 0;
    }
    if (stage != rukh_stage_compute) {
        return stage == rukh_stage_nnz ? count_entries() : rocsparse_status_success;
    }
    const auto add = [&](auto forms, auto... shape) {
        return forms(c.layout.type, handle, shape..., alpha, descr_a_, a.nnz, a.device, a.major,
                     a.minor, beta, descr_b_, b.nnz, b.device, b.major, b.minor, descr_c_,
                     c.values.device, c.major.device, c.minor.device);
    };
    const int64_t dim = c.block_dim();
    if (c.layout.blocked()) {
        return add(RUKH_TYPED(bsrgeam), c.layout.block_direction, c.rows / dim, c.cols / dim, dim);
    }
    return add(RUKH_TYPED(csrgeam), c.rows, c.cols);
}

void CsrgeamCase::recreate_descriptors() {
    descr_a_ = mat_descr_with(a.layout.base);
    descr_b_ = mat_descr_with(b.layout.base);
    descr_c_ = mat_descr_with(c.layout.base);
}

Error CsrgeamCase::compare() const {
    const auto first = lines_of(a, 0, kUntransposed);
    const auto second = lines_of(b, 0, kUntransposed);
    return c.compare([&](int, int64_t row) {
        reference::ResultRow sum;
        reference::add_row(alpha.value(), first[row], sum);
        reference::add_row(beta.value(), second[row], sum);
        return sum;
    });
}

void set_spgeam_inputs(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                       rocsparse_datatype type) {
    const auto set = [&](rocsparse_spgeam_input input, auto value) {
        check(rocsparse_spgeam_set_input(handle, descr, input, &value, sizeof value, nullptr));
    };
    set(rocsparse_spgeam_input_alg, rocsparse_spgeam_alg_default);
    set(rocsparse_spgeam_input_operation_A, kUntransposed);
    set(rocsparse_spgeam_input_operation_B, kUntransposed);
    set(rocsparse_spgeam_input_scalar_datatype, type);
    set(rocsparse_spgeam_input_compute_datatype, type);
}

SpgeamCase::SpgeamCase(rocsparse_handle handle, const Matrix& first, const Matrix& second,
                       const CsrgeamOptions& options)
    : CsrgeamCase(handle, first, second, options) {
    check(renew());
}

rocsparse_status SpgeamCase::renew() const {
    rocsparse_spgeam_descr created = nullptr;
    const rocsparse_status status = rocsparse_create_spgeam_descr(&created);
    if (status == rocsparse_status_success) {
        descr.reset(created);
        set_spgeam_inputs(handle, created, c.layout.type);
        check(rocsparse_spgeam_set_input(handle, created, rocsparse_spgeam_input_scalar_alpha,
                                         alpha.pointer(), sizeof(void*), nullptr));
        check(rocsparse_spgeam_set_input(handle, created, rocsparse_spgeam_input_scalar_beta,
                                         beta.pointer(), sizeof(void*), nullptr));
    }
    return status;
}

rocsparse_status SpgeamCase::call_stage(rocsparse_spgeam_stage stage,
                                        rocsparse_spmat_descr sum) const {
    return rocsparse_spgeam(handle, descr.get(), a.descr.get(), b.descr.get(), sum, stage, 0,
                            nullptr, nullptr);
}

rocsparse_status SpgeamCase::call(rukh_stage stage, size_t* size, void* /*scratch*/) const {
    switch (stage) {
    case rukh_stage_buffer_size:
        return rocsparse_spgeam_buffer_size(handle, descr.get(), a.descr.get(), b.descr.get(),
                                            c.descr.get(), rocsparse_spgeam_stage_analysis, size,
                                            nullptr);
    case rukh_stage_nnz:
        if (const rocsparse_status status = renew(); status != rocsparse_status_success) {
            return status;
        }
        return call_stage(rocsparse_spgeam_stage_analysis, c.descr.get());
    case rukh_stage_compute:
        return call_stage(rocsparse_spgeam_stage_compute, c.descr.get());
    default:
        return rocsparse_status_success;
    }
}

ScaleCase::ScaleCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
                     Number factor, bool is_in_place)
    : StagedCase(handle), alpha(handle, layout.type, factor), target(matrix, layout, 1) {
    if (!is_in_place) {
        source.emplace(matrix, layout, 1);
        target.fill(kNan);
    }
    rocsparse_pointer_mode mode{};
    check(rocsparse_get_pointer_mode(handle, &mode));
    rocsparse_dnvec_descr created = nullptr;
    check(rocsparse_dnvec_descr_create_scalar(handle, &created, mode, layout.type, alpha.pointer(),
                                              nullptr, nullptr));
    alpha_descr.reset(created);
}

rocsparse_status ScaleCase::call(rukh_stage stage, size_t* size, void* /*scratch*/) const {
    if (stage == rukh_stage_buffer_size) {
        *size = 0;
    }
    if (stage != rukh_stage_compute) {
        return rocsparse_status_success;
    }
    return rocsparse_spmat_scale(handle, alpha_descr.get(), (source ? *source : target).descr.get(),
                                 target.descr.get(), nullptr);
}

void ScaleCase::recreate_descriptors() {
    target.descr = target.describe();
}

void ScaleCase::restore() {
    target.upload();
}

// The call does not read the pattern, so it scales the padding too.
Error ScaleCase::compare() const {
    const Values& values = (source ? *source : target).host;
    Verdict verdict("the value", target.host, target.device);
    for (int64_t i = 0; i < values.count(); ++i) {
        reference::Expected scaled;
        if (alpha.value() != 0.0) {
            scaled.add_product(alpha.value(), values.get(i));
        }
        verdict.expect(i, scaled);
    }
    return verdict.error();
}

}  // namespace rukh::client
