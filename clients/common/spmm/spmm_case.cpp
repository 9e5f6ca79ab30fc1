#include "common/spmm/spmm_case.hpp"

#include <algorithm>
#include <sstream>

#include "reference/spmm.hpp"

namespace rukh::client {
namespace {

/// The options with an SpMV's vectors written as matrices.
SpmmOptions as_matrices(SpmmOptions options) {
    if (options.routine != Routine::spmm) {
        options.n = 1;
        options.op_b = rocsparse_operation_none;
        for (DenseLayout* layout : {&options.b, &options.c}) {
            *layout = {
                .type = layout->type, .order = rocsparse_order_column, .offset = layout->offset};
        }
    }
    return options;
}

DenseOperand make_b(const SparseOperand& a, const SpmmOptions& options) {
    const int64_t k = options.op_a == rocsparse_operation_none ? a.cols : a.rows;
    return DenseOperand::before(options.op_b, k, options.n, options.b, 3 * options.seed + 1);
}

DenseOperand make_c(const SparseOperand& a, const SpmmOptions& options) {
    const int64_t m = options.op_a == rocsparse_operation_none ? a.rows : a.cols;
    return {m, options.n, options.c, 3 * options.seed + 2};
}

void spoil(DenseOperand& operand) {
    for (int batch = 0; batch < operand.layout.batches; ++batch) {
        operand.fill(batch, kNan);
    }
}

}  // namespace

SpmmCase::SpmmCase(rocsparse_handle handle, const Matrix& matrix, const SpmmOptions& options)
    : StagedCase(handle),
      options(as_matrices(options)),
      compute_type(options.compute_type.value_or(reference::sum_type_of(options.c.type))),
      a(matrix, options.a, 3 * options.seed),
      b(make_b(a, this->options)),
      c(make_c(a, this->options)),
      alpha(handle, compute_type, options.alpha),
      beta(handle, compute_type, options.beta) {
    if (options.routine != Routine::spmm) {
        x = b.describe_vector();
        y = c.describe_vector();
    }
    if (alpha.value() == 0.0) {
        a.fill(kNan);
        spoil(b);
    }
    if (beta.value() == 0.0) {
        spoil(c);
    }
}

void SpmmCase::recreate_descriptors() {
    a.descr = a.describe();
    if (options.routine == Routine::spmm) {
        b.descr = b.describe();
        c.descr = c.describe();
    } else {
        x = b.describe_vector();
        y = c.describe_vector();
    }
}

rocsparse_status SpmmCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    // One of the two pointers is required, and callers seldom pass both.
    size_t unused = 0;
    // The two enums of stages have the same values.
    return call(static_cast<rocsparse_spmm_stage>(stage), a.descr.get(),
                size == nullptr && scratch == nullptr ? &unused : size, scratch);
}

rocsparse_status SpmmCase::call(rocsparse_spmm_stage stage, rocsparse_spmat_descr sparse,
                                size_t* size, void* scratch) const {
    if (options.routine == Routine::spmm) {
        return rocsparse_spmm(handle, options.op_a, options.op_b, alpha.pointer(), sparse,
                              b.descr.get(), beta.pointer(), c.descr.get(), compute_type,
                              options.alg, stage, size, scratch);
    }
    const auto spmv = [&](auto function) {
        // The two enums of stages have the same values.
        return function(handle, options.op_a, alpha.pointer(), sparse, x.get(), beta.pointer(),
                        y.get(), compute_type, options.spmv_alg,
                        static_cast<rocsparse_spmv_stage>(stage), size, scratch);
    };
    return options.routine == Routine::spmv ? spmv(rocsparse_spmv) : spmv(rocsparse_spmv_ex);
}

Error SpmmCase::find_error(Sums sums) const {
    synchronize(handle);
    Values actual = c.download();
    const size_t size = reference::facts_of(actual.type).size;
    const auto matrix_type =
        options.routine == Routine::spmm ? rocsparse_matrix_type_general : a.layout.matrix_type;
    for (int batch = 0; batch < c.layout.batches; ++batch) {
        const auto left = reference::rows_of(a.entries[batch % a.layout.batches], a.host,
                                             matrix_type, options.op_a, c.rows);
        const auto right = b.to_reference(batch, options.op_b != rocsparse_operation_none,
                                          options.op_b == rocsparse_operation_conjugate_transpose);
        for (int64_t i = 0; i < c.rows * c.cols; ++i) {
            const int64_t row = i / c.cols;
            const int64_t col = i % c.cols;
            const int64_t position = c.position(batch, row, col);
            const auto expected = reference::spmm(alpha.value(), left[row], right, col,
                                                  beta.value(), c.host.get(position));
            const Number got = actual.get(position);
            if (sums == Sums::exact ? got != reference::rounded(actual.type, expected.value())
                                    : !expected.allows(got, actual.type)) {
                std::ostringstream text;
                text.precision(17);
                text << "C(" << row << ", " << col << ") of batch " << batch << " is " << got
                     << ", not " << expected.value();
                return text.str();
            }
            // With every element put back, any difference that is left lies between the elements.
            std::copy_n(&c.host.bytes[position * size], size, &actual.bytes[position * size]);
        }
    }
    if (actual.bytes != c.host.bytes) {
        return "the padding of C was written";
    }
    return std::nullopt;
}

}  // namespace rukh::client
