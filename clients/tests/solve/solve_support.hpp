// What the tests of solves and factorisations share.
#pragma once

#include <numeric>

#include "common/solve/solve_cases.hpp"
#include "tests/convert/conversion_support.hpp"

namespace rukh::client {

inline constexpr auto kUnit = rocsparse_diag_type_unit;
inline constexpr auto kNonUnit = rocsparse_diag_type_non_unit;
inline constexpr auto kZeroPivot = rocsparse_status_zero_pivot;

/// Stands for an entry that is not stored.
inline constexpr double kAbsent = 1e300;

inline Matrix matrix_from(const std::vector<Numbers>& rows) {
    Matrix matrix;
    matrix.rows = std::ssize(rows);
    for (const Numbers& row : rows) {
        matrix.cols = std::ssize(row);
        for (int64_t col = 0; col < matrix.cols; ++col) {
            if (row[col] != kAbsent) {
                matrix.columns.push_back(col);
                matrix.values.push_back(row[col]);
            }
        }
        matrix.offsets.push_back(matrix.nnz());
    }
    return matrix;
}

/// The first and the last row and column are full.
inline Matrix arrow(int64_t rows) {
    std::vector<std::vector<int64_t>> columns(rows, {0, rows - 1});
    for (const int64_t hub : {int64_t{0}, rows - 1}) {
        columns[hub].resize(rows);
        std::iota(columns[hub].begin(), columns[hub].end(), 0);
    }
    return matrix_of(rows, columns);
}

/// Multiplies the diagonal of every other row by a complex number whose real part is -1.
inline Matrix with_turned_diagonal(Matrix matrix) {
    for (int64_t row = 1; row < matrix.rows; row += 2) {
        for (int64_t e = matrix.offsets[row]; e < matrix.offsets[row + 1]; ++e) {
            matrix.values[e] *= matrix.columns[e] == row ? Number(-1, 0.5) : 1;
        }
    }
    return matrix;
}

/// With these settings, the CPU's threads share the level sets of the smallest matrix.
inline const std::string kSharedLevelSets =
    "team_work=0,min_level_speed_percent=0,run_work=2,shared_level_work=1";

inline FlatArray array_of(rocsparse_datatype type, const Numbers& numbers) {
    FlatArray array(type, std::ssize(numbers));
    for (size_t i = 0; i < numbers.size(); ++i) {
        array.host.set(i, numbers[i]);
    }
    array.upload();
    return array;
}

/// Runs all stages on the first values, and waits.
inline void run_stages(StagedCase& problem) {
    problem.restore();
    problem.allocate_buffer();
    problem.preprocess();
    problem.compute();
    synchronize(problem.handle);
}

inline Numbers factors_of(FactorCase& problem) {
    run_stages(problem);
    return numbers_of(problem.a.download());
}

using Pivot = std::pair<rocsparse_status, int>;
inline constexpr Pivot kNoPivot{kSuccess, -1};

/// Asks `query(handle, info, position)`.
template <class Query>
Pivot pivot_of(Query query, rocsparse_handle handle, const MatInfo& info) {
    const Count position(handle);
    const rocsparse_status status = query(handle, info.get(), position.data());
    return {status, position.value()};
}

}  // namespace rukh::client
