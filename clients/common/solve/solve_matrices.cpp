// The matrices on which the solves and the factorisations are tested and timed.
#include "common/solve/solve_cases.hpp"
#include "matrices/memory_limit.hpp"

namespace rukh::client {

Matrix with_dominant_diagonal(const Matrix& matrix) {
    Matrix square;
    square.rows = square.cols = std::min(matrix.rows, matrix.cols);
    for (int64_t row = 0; row < square.rows; ++row) {
        bool has_diagonal = false;
        const auto add = [&](int64_t col, Number value) {
            square.columns.push_back(col);
            square.values.push_back(col == row ? 1 + static_cast<double>(row % 7) / 7 : value);
            has_diagonal = has_diagonal || col == row;
        };
        for (int64_t e = matrix.offsets[row]; e < matrix.offsets[row + 1]; ++e) {
            if (matrix.columns[e] > row && !has_diagonal) {
                add(row, 0);
            }
            if (matrix.columns[e] < square.cols) {
                add(matrix.columns[e], matrix.values[e]);
            }
        }
        if (!has_diagonal) {
            add(row, 0);
        }
        square.offsets.push_back(square.nnz());
    }
    std::vector<double> sums(square.rows);
    const auto for_each_beside = [&](auto visit) {
        for (int64_t row = 0; row < square.rows; ++row) {
            for (int64_t e = square.offsets[row]; e < square.offsets[row + 1]; ++e) {
                if (square.columns[e] != row) {
                    visit(sums[row], sums[square.columns[e]], square.values[e]);
                }
            }
        }
    };
    for_each_beside([](double& of_row, double& of_col, Number value) {
        of_row += std::abs(value);
        of_col += std::abs(value);
    });
    for_each_beside([](double of_row, double of_col, Number& value) {
        value = value != 0.0 ? value / (1.25 * std::max(of_row, of_col)) : 0;
    });
    return square;
}

Matrix in_whole_blocks(const Matrix& matrix, int64_t side) {
    Matrix square;
    const int64_t kept = std::min(matrix.rows, matrix.cols);
    square.rows = square.cols = (kept + side - 1) / side * side;
    require_memory(16.0 * side * side, "a block of this size");
    for (int64_t row = 0; row < kept; ++row) {
        for (int64_t e = matrix.offsets[row]; e < matrix.offsets[row + 1]; ++e) {
            if (matrix.columns[e] < kept) {
                square.columns.push_back(matrix.columns[e]);
                square.values.push_back(matrix.values[e]);
            }
        }
        square.offsets.push_back(square.nnz());
    }
    square.offsets.resize(square.rows + 1, square.nnz());
    return square;
}

Matrix with_entries_as_blocks(const Matrix& matrix, int64_t side) {
    require_memory(24.0 * side * side * (1.0 * matrix.nnz() + matrix.rows), "the expanded matrix");
    Matrix expanded;
    expanded.rows = matrix.rows * side;
    expanded.cols = matrix.cols * side;
    for (int64_t row = 0; row < expanded.rows; ++row) {
        for (int64_t e = matrix.offsets[row / side]; e < matrix.offsets[row / side + 1]; ++e) {
            for (int64_t j = 0; j < side; ++j) {
                // The factors keep a block from being its own transpose.
                const double factor = 1 + static_cast<double>((row % side + 2 * j) % 5) / 4;
                expanded.columns.push_back(matrix.columns[e] * side + j);
                expanded.values.push_back(matrix.values[e] * factor);
            }
        }
        expanded.offsets.push_back(expanded.nnz());
    }
    return expanded;
}

}  // namespace rukh::client
