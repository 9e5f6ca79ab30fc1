#include "common/spmm/typed_cases.hpp"

namespace rukh::client {

Error find_wrong_count(const Count& count, int64_t wanted) {
    if (count.value() == wanted) {
        return std::nullopt;
    }
    return "the count is " + std::to_string(count.value()) + ", not " + std::to_string(wanted);
}

namespace {

std::vector<int64_t> counts_of(const reference::Triplets& triplets, int64_t lines,
                               bool by_columns) {
    std::vector<int64_t> counts(lines);
    for (const reference::Triplet& each : triplets) {
        ++counts[by_columns ? each.col : each.row];
    }
    return counts;
}

bool lacks_rows_or_columns(const ConversionTarget& target) {
    return target.storage.rows == 0 || target.storage.cols == 0;
}

/// For a call that must leave its target alone.
Error find_written_offsets(const ConversionTarget& target) {
    const bool is_untouched = target.major.device.download() == target.major.host.bytes;
    return is_untouched ? Error() : "the offsets of an empty matrix were written";
}

}  // namespace

TypedProduct::TypedProduct(rocsparse_handle handle, const Matrix& matrix,
                           const SpmmOptions& options)
    : TypedCase(handle, matrix, options), descr(mat_descr_with(options.a.base)) {
    check(rocsparse_set_mat_type(descr.get(), options.a.matrix_type));
}

rocsparse_status TypedProduct::analyse(void* /*scratch*/) const {
    const SparseOperand& a = generic.a;
    const SparseLayout& layout = a.layout;
    const auto op = generic.options.op_a;
    const auto of_blocks = [&](auto forms) {
        return forms(layout.type, handle, layout.block_direction, op, a.rows / a.block_dim,
                     a.cols / a.block_dim, a.nnz, descr, a.device, a.major, a.minor, a.block_dim,
                     info);
    };
    if (generic.options.routine == Routine::spmm || layout.col_block_dim) {
        return rocsparse_status_success;
    }
    switch (layout.format) {
    case rocsparse_format_csr:
        return RUKH_TYPED(csrmv_analysis)(layout.type, handle, op, a.rows, a.cols, a.nnz, descr,
                                          a.device, a.major, a.minor, info);
    case rocsparse_format_bsr:
        return generic.options.routine == Routine::spmv ? of_blocks(RUKH_TYPED(bsrmv_analysis))
                                                        : of_blocks(RUKH_TYPED(bsrmv_ex_analysis));
    default:
        return rocsparse_status_success;
    }
}

rocsparse_status TypedProduct::multiply_vector() const {
    const SparseOperand& a = generic.a;
    const auto type = a.layout.type;
    const auto op = generic.options.op_a;
    const Scalar& alpha = generic.alpha;
    const Scalar& beta = generic.beta;
    const std::byte* x = generic.b.first_element();
    const std::byte* y = generic.c.first_element();
    const auto of_blocks = [&](auto forms) {
        return forms(type, handle, a.layout.block_direction, op, a.rows / a.block_dim,
                     a.cols / a.block_dim, a.nnz, alpha, descr, a.device, a.major, a.minor,
                     a.block_dim, info, x, beta, y);
    };
    if (a.layout.col_block_dim) {
        return RUKH_TYPED(gebsrmv)(type, handle, a.layout.block_direction, op, a.rows / a.block_dim,
                                   a.cols / a.col_block_dim, a.nnz, alpha, descr, a.device, a.major,
                                   a.minor, a.block_dim, a.col_block_dim, x, beta, y);
    }
    switch (a.layout.format) {
    case rocsparse_format_csr:
        return RUKH_TYPED(csrmv)(type, handle, op, a.rows, a.cols, a.nnz, alpha, descr, a.device,
                                 a.major, a.minor, info, x, beta, y);
    case rocsparse_format_bsr:
        return generic.options.routine == Routine::spmv ? of_blocks(RUKH_TYPED(bsrmv))
                                                        : of_blocks(RUKH_TYPED(bsrmv_ex));
    case rocsparse_format_coo:
        return RUKH_TYPED(coomv)(type, handle, op, a.rows, a.cols, a.nnz, alpha, descr, a.device,
                                 a.major, a.minor, x, beta, y);
    case rocsparse_format_ell:
        return RUKH_TYPED(ellmv)(type, handle, op, a.rows, a.cols, alpha, descr, a.device, a.minor,
                                 a.ell_width, x, beta, y);
    default:
        throw std::invalid_argument("no typed SpMV takes this format");
    }
}

rocsparse_status TypedProduct::run(void* /*scratch*/) const {
    const SpmmOptions& options = generic.options;
    if (options.routine != Routine::spmm) {
        return multiply_vector();
    }
    const SparseOperand& a = generic.a;
    const DenseOperand& b = generic.b;
    const DenseOperand& c = generic.c;
    const auto type = a.layout.type;
    const auto of_blocks = [&](auto forms, auto... block_dims) {
        return forms(type, handle, a.layout.block_direction, options.op_a, options.op_b,
                     a.rows / a.block_dim, c.cols, a.cols / a.col_block_dim, a.nnz, generic.alpha,
                     descr, a.device, a.major, a.minor, block_dims..., b.first_element(), b.ld,
                     generic.beta, c.first_element(), c.ld);
    };
    if (a.layout.format == rocsparse_format_bsr) {
        return a.layout.col_block_dim ? of_blocks(RUKH_TYPED(gebsrmm), a.block_dim, a.col_block_dim)
                                      : of_blocks(RUKH_TYPED(bsrmm), a.block_dim);
    }
    if (a.layout.format != rocsparse_format_csr) {
        throw std::invalid_argument("no typed SpMM takes this format");
    }
    if (c.layout.order == rocsparse_order_column) {
        return RUKH_TYPED(csrmm)(type, handle, options.op_a, options.op_b, a.rows, c.cols, a.cols,
                                 a.nnz, generic.alpha, descr, a.device, a.major, a.minor,
                                 b.first_element(), b.ld, generic.beta, c.first_element(), c.ld);
    }
    const bool is_untransposed = options.op_a == kUntransposed;
    return RUKH_TYPED(gemmi)(
        type, handle, options.op_b, is_untransposed ? rocsparse_operation_transpose : kUntransposed,
        c.cols, c.rows, is_untransposed ? a.cols : a.rows, a.nnz, generic.alpha, b.first_element(),
        b.ld, descr, a.device, a.major, a.minor, generic.beta, c.first_element(), c.ld);
}

rocsparse_status TypedConversion::analyse(void* /*scratch*/) const {
    const SparseOperand& from = generic.source;
    const ConversionTarget& to = generic.target;
    if (to.layout.format == rocsparse_format_ell) {
        return call_with(rocsparse_csr2ell_width, handle, from.rows, from_, from.major, to_,
                         count_);
    }
    if (to.layout.format == rocsparse_format_bsr) {
        return call_with(rocsparse_csr2bsr_nnz, handle, to.layout.block_direction, from.rows,
                         from.cols, from_, from.major, from.minor, to.layout.block_dim, to_,
                         to.major, count_);
    }
    if (from.layout.format == rocsparse_format_ell) {
        return call_with(rocsparse_ell2csr_nnz, handle, from.rows, from.cols, from_, from.ell_width,
                         from.minor, to_, to.major, count_);
    }
    return rocsparse_status_success;
}

rocsparse_status TypedConversion::run(void* /*scratch*/) const {
    const SparseOperand& from = generic.source;
    const ConversionTarget& to = generic.target;
    const auto type = from.layout.type;
    if (to.layout.format == rocsparse_format_ell) {
        return RUKH_TYPED(csr2ell)(type, handle, from.rows, from_, from.device, from.major,
                                   from.minor, to_, count_.value(), to.values, to.minor);
    }
    if (to.layout.format == rocsparse_format_bsr) {
        return RUKH_TYPED(csr2bsr)(type, handle, to.layout.block_direction, from.rows, from.cols,
                                   from_, from.device, from.major, from.minor, to.layout.block_dim,
                                   to_, to.values, to.major, to.minor);
    }
    if (from.layout.format == rocsparse_format_ell) {
        return RUKH_TYPED(ell2csr)(type, handle, from.rows, from.cols, from_, from.ell_width,
                                   from.device, from.minor, to_, to.values, to.major, to.minor);
    }
    return RUKH_TYPED(bsr2csr)(type, handle, from.layout.block_direction,
                               from.rows / from.block_dim, from.cols / from.block_dim, from_,
                               from.device, from.major, from.minor, from.block_dim, to_, to.values,
                               to.major, to.minor);
}

Error TypedConversion::compare() const {
    const ConversionTarget& to = generic.target;
    const int64_t slots = to.minor.host.count();
    const bool is_width = to.layout.format == rocsparse_format_ell && slots > 0;
    const bool is_counted = generic.source.layout.format != rocsparse_format_bsr;
    const bool is_skipped =
        generic.source.layout.format == rocsparse_format_ell && lacks_rows_or_columns(to);
    return earliest_error(
        {is_counted ? find_wrong_count(count_, is_width ? slots / to.storage.rows : slots)
                    : Error(),
         is_skipped ? find_written_offsets(to) : generic.find_error()});
}

rocsparse_status TypedToDense::run(void* /*scratch*/) const {
    const SparseOperand& from = generic.sparse;
    const DenseOperand& to = generic.dense;
    const auto of_compressed = [&](auto forms) {
        return forms(from.layout.type, handle, from.rows, from.cols, descr_, from.device,
                     from.major, from.minor, to.first_element(), to.ld);
    };
    if (from.layout.format == rocsparse_format_coo) {
        return RUKH_TYPED(coo2dense)(from.layout.type, handle, from.rows, from.cols, from.nnz,
                                     descr_, from.device, from.major, from.minor,
                                     to.first_element(), to.ld);
    }
    return from.layout.format == rocsparse_format_csr ? of_compressed(RUKH_TYPED(csr2dense))
                                                      : of_compressed(RUKH_TYPED(csc2dense));
}

rocsparse_status TypedNnz::run(void* /*scratch*/) const {
    return RUKH_TYPED(nnz)(target_.layout.type, handle,
                           by_columns_ ? rocsparse_direction_column : rocsparse_direction_row,
                           target_.storage.rows, target_.storage.cols, descr_,
                           generic.dense.first_element(), generic.dense.ld, counts_, total_);
}

Error TypedNnz::compare() const {
    const reference::Triplets entries =
        reference::leading_part(reference::nonzeros_of(generic.dense.to_reference(0, false, false)),
                                target_.storage.rows, target_.storage.cols);
    return earliest_error(
        {find_wrong_count(total_, std::ssize(entries)),
         counts_.find_error("the counts", counts_of(entries, counts_.host.count(), by_columns_))});
}

rocsparse_status TypedFromDense::analyse(void* scratch) const {
    return TypedNnz::run(scratch);
}

rocsparse_status TypedFromDense::run(void* /*scratch*/) const {
    const auto convert = [&](auto forms) {
        return forms(target_.layout.type, handle, target_.storage.rows, target_.storage.cols,
                     descr_, generic.dense.first_element(), generic.dense.ld, counts_,
                     target_.values, target_.major, target_.minor);
    };
    if (target_.layout.format == rocsparse_format_coo) {
        return convert(RUKH_TYPED(dense2coo));
    }
    return by_columns_ ? convert(RUKH_TYPED(dense2csc)) : convert(RUKH_TYPED(dense2csr));
}

Error TypedFromDense::compare() const {
    return earliest_error({TypedNnz::compare(), generic.find_error()});
}

namespace {

/// A routine that has one form for all types.
template <auto kRoutine>
using Untyped = Forms<kRoutine, kRoutine, kRoutine, kRoutine>;

/// `last` is the size, or the status and the buffer.
template <class Coo, class Csr, class Csc, class Ell, class Bsr, class Bsc, class... Last>
rocsparse_status check_by_format(const TypedCheck& problem,
                                 std::tuple<Coo, Csr, Csc, Ell, Bsr, Bsc> forms, Last... last) {
    const SparseOperand& a = problem.generic.sparse;
    const SparseLayout& layout = a.layout;
    const auto call = [&](auto form, const auto&... arrays) {
        return form(
            layout.type, problem.handle, arrays..., layout.base, layout.matrix_type,
            rocsparse_fill_mode_lower,
            layout.shuffled ? rocsparse_storage_mode_unsorted : rocsparse_storage_mode_sorted,
            last...);
    };
    const auto [coo, csr, csc, ell, bsr, bsc] = forms;
    const int64_t block_rows = a.rows / a.block_dim;
    const int64_t block_cols = a.cols / a.col_block_dim;
    if (problem.is_gebsc) {
        return call(bsc, layout.block_direction, block_cols, block_rows, a.nnz, a.col_block_dim,
                    a.block_dim, a.device, a.major, a.minor);
    }
    switch (layout.format) {
    case rocsparse_format_coo:
        return call(coo, a.rows, a.cols, a.nnz, a.device, a.major, a.minor);
    case rocsparse_format_csr:
        return call(csr, a.rows, a.cols, a.nnz, a.device, a.major, a.minor);
    case rocsparse_format_csc:
        return call(csc, a.rows, a.cols, a.nnz, a.device, a.major, a.minor);
    case rocsparse_format_ell:
        return call(ell, a.rows, a.cols, a.ell_width, a.device, a.minor);
    default:
        return call(bsr, layout.block_direction, block_rows, block_cols, a.nnz, a.block_dim,
                    a.col_block_dim, a.device, a.major, a.minor);
    }
}

}  // namespace

rocsparse_status TypedCheck::query(size_t* size) const {
    const std::tuple forms{
        RUKH_TYPED(check_matrix_coo_buffer_size),   RUKH_TYPED(check_matrix_csr_buffer_size),
        RUKH_TYPED(check_matrix_csc_buffer_size),   RUKH_TYPED(check_matrix_ell_buffer_size),
        RUKH_TYPED(check_matrix_gebsr_buffer_size), RUKH_TYPED(check_matrix_gebsc_buffer_size)};
    return check_by_format(*this, forms, size);
}

rocsparse_status TypedCheck::run(void* scratch) const {
    const std::tuple forms{RUKH_TYPED(check_matrix_coo),   RUKH_TYPED(check_matrix_csr),
                           RUKH_TYPED(check_matrix_csc),   RUKH_TYPED(check_matrix_ell),
                           RUKH_TYPED(check_matrix_gebsr), RUKH_TYPED(check_matrix_gebsc)};
    return check_by_format(*this, forms, &generic.finding, scratch);
}

template <class Csr, class Bsr, class... Rest>
rocsparse_status TypedSpgemm::by_format(Csr csr, Bsr bsr, const Rest&... rest) const {
    const SpgemmOptions& options = generic.options;
    const CountedOutput& c = generic.c;
    const int64_t dim = c.block_dim();
    if (c.layout.blocked()) {
        return bsr(c.layout.type, handle, c.layout.block_direction, options.op_a, options.op_b,
                   c.rows / dim, c.cols / dim, k_ / dim, dim, rest...);
    }
    return csr(c.layout.type, handle, options.op_a, options.op_b, c.rows, c.cols, k_, rest...);
}

rocsparse_status TypedSpgemm::query(size_t* size) const {
    const auto& [a, b, d] = std::tie(generic.a, generic.b, generic.d);
    return by_format(RUKH_TYPED(csrgemm_buffer_size), RUKH_TYPED(bsrgemm_buffer_size), alpha_, a_,
                     a.nnz, a.major, a.minor, b_, b.nnz, b.major, b.minor, beta_, d_, d.nnz,
                     d.major, d.minor, info_, size);
}

rocsparse_status TypedSpgemm::analyse(void* scratch) const {
    const auto& [a, b, d, c] = std::tie(generic.a, generic.b, generic.d, generic.c);
    const Count count(handle);
    const rocsparse_status status =
        by_format(Untyped<rocsparse_csrgemm_nnz>(), Untyped<rocsparse_bsrgemm_nnzb>(), a_, a.nnz,
                  a.major, a.minor, b_, b.nnz, b.major, b.minor, d_, d.nnz, d.major, d.minor, c_,
                  c.major.device, count, info_, scratch);
    return status == rocsparse_status_success
               ? rocsparse_spmat_set_nnz(c.descr.get(), count.value())
               : status;
}

rocsparse_status TypedSpgemm::run(void* scratch) const {
    if (has_two_steps) {
        check(run_symbolic(scratch));
        return run_numeric(scratch);
    }
    const auto& [a, b, d, c] = std::tie(generic.a, generic.b, generic.d, generic.c);
    return by_format(RUKH_TYPED(csrgemm), RUKH_TYPED(bsrgemm), alpha_, a_, a.nnz, a.device, a.major,
                     a.minor, b_, b.nnz, b.device, b.major, b.minor, beta_, d_, d.nnz, d.device,
                     d.major, d.minor, c_, c.values.device, c.major.device, c.minor.device, info_,
                     scratch);
}

rocsparse_status TypedSpgemm::run_symbolic(void* scratch) const {
    const auto& [a, b, d, c] = std::tie(generic.a, generic.b, generic.d, generic.c);
    return call_with(rocsparse_csrgemm_symbolic, handle, generic.options.op_a, generic.options.op_b,
                     c.rows, c.cols, k_, a_, a.nnz, a.major, a.minor, b_, b.nnz, b.major, b.minor,
                     d_, d.nnz, d.major, d.minor, c_, c.nnz, c.major.device, c.minor.device, info_,
                     scratch);
}

rocsparse_status TypedSpgemm::run_numeric(void* scratch) const {
    const auto& [a, b, d, c] = std::tie(generic.a, generic.b, generic.d, generic.c);
    return RUKH_TYPED(csrgemm_numeric)(
        c.layout.type, handle, generic.options.op_a, generic.options.op_b, c.rows, c.cols, k_,
        alpha_, a_, a.nnz, a.device, a.major, a.minor, b_, b.nnz, b.device, b.major, b.minor, beta_,
        d_, d.nnz, d.device, d.major, d.minor, c_, c.nnz, c.values.device, c.major.device,
        c.minor.device, info_, scratch);
}

TypedNumericSpgemm::TypedNumericSpgemm(rocsparse_handle handle, const Matrix& left,
                                       const Matrix& right, const Matrix& addend,
                                       const SpgemmOptions& options)
    : TypedCase(handle, left, right, addend, options) {
    generic.allocate_buffer();
    generic.preprocess();
    operands().c.allocate();
    generic.buffer = Buffer();
}

void TypedNumericSpgemm::restore() {
    operands().c.values.upload();
}

rocsparse_status TypedNumericSpgemm::query(size_t* size) const {
    return generic.call(rukh_stage_buffer_size, size, nullptr);
}

rocsparse_status TypedNumericSpgemm::analyse(void* scratch) const {
    const rocsparse_status status = generic.call(rukh_stage_preprocess, nullptr, scratch);
    return status == rocsparse_status_success ? generic.run_symbolic(scratch) : status;
}

rocsparse_status TypedNumericSpgemm::run(void* scratch) const {
    return generic.run_numeric(scratch);
}

CompressCase::CompressCase(rocsparse_handle handle, const Matrix& matrix,
                           const SparseLayout& layout, double tolerance)
    : StagedCase(handle),
      source(matrix, layout, 1),
      target(matrix.rows, matrix.cols, layout),
      tolerance_(reference::rounded(layout.type, {tolerance, 100})),
      wanted_(reference::larger_than(triplets_of(source), tolerance_.real())),
      descr_(mat_descr_with(layout.base)),
      counts_(rocsparse_datatype_i32_r, matrix.rows) {
    check(rocsparse_spmat_set_nnz(target.descr.get(), std::ssize(wanted_)));
    target.allocate();
}

rocsparse_status CompressCase::call(rukh_stage stage, size_t* size, void* /*scratch*/) const {
    const auto type = source.layout.type;
    if (stage == rukh_stage_buffer_size) {
        *size = 0;
        return rocsparse_status_success;
    }
    if (stage == rukh_stage_preprocess) {
        return RUKH_TYPED(nnz_compress)(type, handle, source.rows, descr_, source.device,
                                        source.major, counts_, total_, tolerance_);
    }
    return RUKH_TYPED(csr2csr_compress)(
        type, handle, source.rows, source.cols, descr_, source.device, source.major, source.minor,
        source.nnz, counts_, target.values, target.major, target.minor, tolerance_);
}

void CompressCase::restore() {
    target.upload();
}

Error CompressCase::compare() const {
    return earliest_error({find_wrong_count(total_, std::ssize(wanted_)),
                           counts_.find_error("the counts", counts_of(wanted_, source.rows, false)),
                           lacks_rows_or_columns(target) ? find_written_offsets(target)
                                                         : target.find_error(wanted_)});
}

}  // namespace rukh::client
