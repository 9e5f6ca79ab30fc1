// In plain ELL a row ends at its first padding, in every routine.
#include "common/check/check_case.hpp"
#include "common/convert/conversion_cases.hpp"
#include "common/sddmm/sddmm_case.hpp"
#include "common/solve/solve_cases.hpp"
#include "common/spgemm/sparse_addmm_cases.hpp"
#include "tests/spgemm/spgemm_support.hpp"
#include "tests/spmm/spmm_support.hpp"

namespace rukh::client {
namespace {

/// Puts a column in each slot after a row's first padding. The values there are NaN, so they show
/// in any result that reads them.
void litter(SparseOperand& ell, std::optional<int64_t> column = {}) {
    Values columns(datatype_of(ell.layout.index_type), 0, 0);
    columns.bytes = ell.minor.download();
    for (int64_t line = 0; line < ell.layout.batches * ell.rows; ++line) {
        const int64_t first = line / ell.rows * ell.batch_stride + line % ell.rows;
        bool has_ended = false;
        for (int64_t slot = 0; slot < ell.ell_width; ++slot) {
            const int64_t position = first + slot * ell.rows;
            if (has_ended) {
                columns.set_integer(position, column.value_or(slot % ell.cols + ell.layout.base));
            }
            has_ended = has_ended || columns.get_integer(position) == -1;
        }
    }
    ell.minor.upload(columns.bytes);
}

/// The rows' lengths go round from `width` down to 0 in steps of `step`.
Matrix ragged_matrix(int64_t row_count, int64_t cols, int64_t width, int64_t step = 1) {
    std::vector<std::vector<int64_t>> rows(row_count);
    for (int64_t row = 0; row < row_count; ++row) {
        for (int64_t slot = row * step % (width + 1); slot < width; ++slot) {
            rows[row].push_back((row + slot) % cols);
        }
    }
    return matrix_of(cols, rows);
}

class EllPadding : public OnEachVariant {
protected:
    const Matrix square = ragged_matrix(37, 37, 9);
    const SparseLayout narrow{.format = kEll};
    const SparseLayout wide{.format = kEll, .index_type = kI64, .base = kBase1};
    const SparseLayout batched{.format = kEll, .batches = 2, .batch_padding = 3};
};

INSTANTIATE_TEST_SUITE_P(, EllPadding, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(EllPadding, EndsARowInSpmmAndSpmv) {
    for (const SparseLayout& layout : {narrow, wide, batched}) {
        for (const auto op : {kNone, kTranspose}) {
            for (const Caller caller : {Caller::plan, Caller::buffer}) {
                SpmmOptions options = spmm_options(types_of(kF32), kEll, 5, op);
                options.a = layout;
                options.c.batches = layout.batches;
                options.routine = layout.base == kBase1 ? Routine::spmv : Routine::spmm;
                SpmmCase spmm(handle, square, options);
                litter(spmm.a);
                prepare(spmm, caller);
                EXPECT_EQ(error_of(spmm), std::nullopt) << spmm << caller;
            }
        }
    }
}

// A GPU cuts these rows into parts, and each part among its lanes.
TEST_P(EllPadding, EndsALongRowInSpmv) {
    SpmmOptions options = spmm_options(types_of(kF32), kEll, 1);
    options.routine = Routine::spmv;
    SpmmCase spmv(handle, ragged_matrix(9, 4200, 4200, 523), options);
    litter(spmv.a);
    EXPECT_EQ(error_of(spmv), std::nullopt);
}

TEST_P(EllPadding, EndsARowInSddmm) {
    for (const Matrix& matrix : {square, ragged_matrix(3, 4200, 4200, 2090)}) {
        SddmmOptions options;
        options.k = 2;
        options.c = matrix.rows == square.rows ? batched : wide;
        SddmmCase sddmm(handle, matrix, options);
        litter(sddmm.c);
        sddmm.allocate_buffer();
        sddmm.compute();
        EXPECT_EQ(sddmm.find_error(), std::nullopt) << matrix.rows;
    }
}

TEST_P(EllPadding, EndsARowInConversions) {
    for (const auto format : {kCsr, kCsc, kCoo, kEll, kBsr}) {
        ConversionCase conversion(handle, square, {narrow, {.format = format, .block_dim = 2}});
        litter(conversion.source);
        EXPECT_EQ(error_of(conversion), std::nullopt) << format;
    }
    ToDenseCase to_dense(handle, square, {wide});
    litter(to_dense.sparse);
    EXPECT_EQ(error_of(to_dense), std::nullopt);
}

TEST_P(EllPadding, EndsARowInSpgemm) {
    SpgemmCase product(handle, square, square, square,
                       {.a = narrow, .b = wide, .d = narrow, .op_a = kTranspose, .beta = 2});
    for (SparseOperand* operand : {&product.a, &product.b, &product.d}) {
        litter(*operand);
    }
    EXPECT_EQ(error_of_stages(product), std::nullopt);
}

TEST_P(EllPadding, EndsARowInGradients) {
    SparseAddmmBackwardCase sparse(handle, square, square, square, square,
                                   {narrow, wide, narrow, wide});
    for (SparseOperand* operand : {&sparse.x, &sparse.y, &sparse.input, &sparse.grad_out}) {
        litter(*operand);
    }
    EXPECT_EQ(error_of(sparse), std::nullopt);

    AddmmBackwardCase dense(handle, square, {.n = 3, .batches = {2}, .x = batched});
    litter(dense.x);
    EXPECT_EQ(error_of(dense), std::nullopt);
}

TEST_P(EllPadding, EndsARowInSolves) {
    SolveCase solve(handle, with_dominant_diagonal(square), {.a = narrow});
    litter(solve.a);
    EXPECT_EQ(error_of(solve), std::nullopt);
}

TEST_P(EllPadding, OnlyCheckSpmatMindsWhatFollowsIt) {
    const ScopedVariable checks("RUKH_CHECK", "1");
    const Handle checking;
    ToDenseCase to_dense(checking, square, {narrow});
    litter(to_dense.sparse, 999);
    EXPECT_EQ(error_of(to_dense), std::nullopt);

    const Matrix triangle = matrix_of(3, {{0}, {0, 1}, {0, 1, 2}});
    for (const auto& [column, finding] : {std::pair{2, rocsparse_data_status_invalid_sorting},
                                          {999, rocsparse_data_status_invalid_index}}) {
        CheckCase checked(handle, triangle, narrow);
        litter(checked.sparse, column);
        run(checked);
        EXPECT_EQ(checked.finding, finding);
    }
}

}  // namespace
}  // namespace rukh::client
