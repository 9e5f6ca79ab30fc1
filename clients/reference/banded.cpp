#include "reference/banded.hpp"

#include <algorithm>
#include <cmath>

namespace rukh::reference {

// Elimination is stable in the norm, not in each row. A step rounds a row about twice for each
// diagonal. With pivoting a row may take part in every step, and n such errors add up to sqrt(n)
// of them (Higham and Mary, 2019).
std::vector<Expected> band_product(const Dense& band, const std::vector<Number>& x) {
    const int64_t half_width = band.cols / 2;
    std::vector<Expected> rows(band.rows);
    double band_norm = 0;
    double x_norm = 0;
    for (int64_t row = 0; row < band.rows; ++row) {
        double sum = 0;
        for (int64_t diagonal = 0; diagonal < band.cols; ++diagonal) {
            const int64_t col = row + diagonal - half_width;
            if (col >= 0 && col < band.rows) {
                const Number value = band.by_rows[row * band.cols + diagonal];
                rows[row].add_product(value, x[col]);
                sum += std::abs(value);
            }
        }
        band_norm = std::max(band_norm, sum);
        x_norm = std::max(x_norm, std::abs(x[row]));
    }
    const double roundings = 2 * band.cols * std::sqrt(band.rows);
    for (Expected& row : rows) {
        row.add_error(roundings * band_norm * x_norm);
    }
    return rows;
}

}  // namespace rukh::reference
