#include "common/spgemm/sparse_addmm_cases.hpp"

namespace rukh::client {
namespace {

using reference::SparseRows;

/// The two matrices of whose rows a gradient holds dot products.
struct Factors {
    SparseRows left;
    SparseRows right;
};

/// The gradient at (i, j) is conj(scalar) * (row i of left) . (row j of right).
Error compare_gradient(const std::string& name, const SparseGradient& gradient,
                       const SparseOperand& operand, Number scalar,
                       const std::function<Factors(int)>& factors_of) {
    Verdict verdict(name, gradient.values.host, gradient.values.device);
    for (int batch = 0; gradient.descr && batch < operand.layout.batches; ++batch) {
        Factors factors = factors_of(batch);
        const SparseRows left = reference::sorted_by_column(std::move(factors.left));
        const SparseRows right = reference::sorted_by_column(std::move(factors.right));
        const int64_t area = operand.block_dim * operand.block_dim;
        const int64_t first = batch * operand.batch_stride * area;
        std::vector<bool> is_padding(operand.nnz * area, true);
        for (const auto [row, col, position] : operand.entries[batch]) {
            is_padding[position - first] = false;
            verdict.expect(position,
                           reference::sparse_dot(std::conj(scalar), left[row], right[col]));
        }
        for (int64_t i = 0; i < std::ssize(is_padding); ++i) {
            if (is_padding[i]) {
                verdict.expect(first + i, Number{0});
            }
        }
    }
    return verdict.error();
}

SparseRows identity(int64_t size) {
    SparseRows rows(size);
    for (int64_t i = 0; i < size; ++i) {
        rows[i] = {{i, 1}};
    }
    return rows;
}

}  // namespace

SparseAddmmOperands::SparseAddmmOperands(rocsparse_handle handle, const Matrix& left,
                                         const Matrix& right, const Matrix& addend,
                                         const SparseAddmmOptions& options)
    : options(options),
      alpha(handle, reference::sum_type_of(options.x.type), options.alpha),
      beta(handle, reference::sum_type_of(options.x.type), options.beta),
      x(operand_under(alpha.value(), left, options.x, 4 * options.seed)),
      y(operand_under(alpha.value(), right, options.y, 4 * options.seed + 1)),
      input(operand_under(beta.value(), addend, options.input, 4 * options.seed + 2)) {}

SparseAddmmCase::SparseAddmmCase(rocsparse_handle handle, const Matrix& left, const Matrix& right,
                                 const Matrix& addend, const SparseAddmmOptions& options)
    : CountedCase(handle),
      SparseAddmmOperands(handle, left, right, addend, options),
      out(x.rows, y.cols, options.out) {}

rocsparse_status SparseAddmmCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    return rukh_sparse_addmm(handle, alpha.pointer(), x.descr.get(), y.descr.get(), beta.pointer(),
                             options.has_input ? input.descr.get() : nullptr, out.descr.get(),
                             stage, size, scratch);
}

void SparseAddmmCase::recreate_descriptors() {
    for (SparseOperand* operand : {&x, &y, &input}) {
        operand->descr = operand->describe();
    }
    out.descr = out.describe();
}

void SparseAddmmCase::restore() {
    CountedCase::restore();
    out.major.upload();
}

Error SparseAddmmCase::compare() const {
    std::vector<Factors> products;
    std::vector<SparseRows> addends;
    for (int batch = 0; batch < x.layout.batches; ++batch) {
        products.push_back(
            {lines_of(out.by_columns() ? y : x, batch, kUntransposed, out.by_columns()),
             lines_of(out.by_columns() ? x : y, batch, kUntransposed, out.by_columns())});
        if (options.has_input) {
            addends.push_back(lines_of(input, batch, kUntransposed, out.by_columns()));
        }
    }
    return out.compare([&](int batch, int64_t line) {
        const auto& [left, right] = products[batch];
        reference::ResultRow sum = reference::product_row(alpha.value(), left[line], right);
        if (options.has_input) {
            reference::add_row(beta.value(), addends[batch][line], sum);
        }
        return sum;
    });
}

SparseGradient::SparseGradient(const SparseOperand& operand, bool wanted)
    : values(operand.layout.type, wanted ? operand.host.count() : 0) {
    if (wanted) {
        descr = operand.describe(values.data());
    }
}

SparseAddmmBackwardCase::SparseAddmmBackwardCase(rocsparse_handle handle, const Matrix& left,
                                                 const Matrix& right, const Matrix& addend,
                                                 const Matrix& gradient,
                                                 const SparseAddmmOptions& options)
    : StagedCase(handle),
      SparseAddmmOperands(handle, left, right, addend, options),
      grad_out(operand_under(alpha.value() == 0.0 ? beta.value() : alpha.value(), gradient,
                             options.out, 4 * options.seed + 3)),
      grad_input(input, options.wants_input),
      grad_x(x, options.wants_x),
      grad_y(y, options.wants_y) {}

rocsparse_status SparseAddmmBackwardCase::call(rukh_stage stage, size_t* size,
                                               void* scratch) const {
    return rukh_sparse_addmm_backward(handle, alpha.pointer(), x.descr.get(), y.descr.get(),
                                      beta.pointer(), grad_out.descr.get(), grad_input.descr.get(),
                                      grad_x.descr.get(), grad_y.descr.get(), stage, size, scratch);
}

void SparseAddmmBackwardCase::recreate_descriptors() {
    grad_out.descr = grad_out.describe();
    for (const auto& [operand, gradient] :
         {std::pair{&input, &grad_input}, {&x, &grad_x}, {&y, &grad_y}}) {
        operand->descr = operand->describe();
        if (gradient->descr) {
            gradient->descr = operand->describe(gradient->values.data());
        }
    }
}

void SparseAddmmBackwardCase::restore() {
    for (SparseGradient* gradient : {&grad_input, &grad_x, &grad_y}) {
        gradient->values.upload();
    }
}

Error SparseAddmmBackwardCase::compare() const {
    const auto of_input = [&](int batch) {
        return Factors{lines_of(grad_out, batch, kUntransposed), identity(grad_out.cols)};
    };
    const auto of_x = [&](int batch) {
        return Factors{lines_of(grad_out, batch, kUntransposed),
                       reference::conjugated(lines_of(y, batch, kUntransposed))};
    };
    const auto of_y = [&](int batch) {
        return Factors{lines_of(x, batch, rocsparse_operation_conjugate_transpose),
                       lines_of(grad_out, batch, rocsparse_operation_transpose)};
    };
    if (Error error = compare_gradient("grad_input", grad_input, input, beta.value(), of_input)) {
        return error;
    }
    const Error error = compare_gradient("grad_x", grad_x, x, alpha.value(), of_x);
    return error ? error : compare_gradient("grad_y", grad_y, y, alpha.value(), of_y);
}

}  // namespace rukh::client
