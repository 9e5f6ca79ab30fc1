#include "reference/solves.hpp"

#include <algorithm>

namespace rukh::reference {
namespace {

/// Smith's complex division rounds each part six times.
constexpr int kDivisionRoundings = 3;

Number element(const SparseRow& row, int64_t col) {
    const auto found = std::ranges::lower_bound(row, col, {}, &Term::col);
    return found != row.end() && found->col == col ? found->value : 0;
}

void add_if_stored(Expected& sum, Number a, Number b) {
    if (b != 0.0) {
        sum.add_product(a, b);
    }
}

}  // namespace

Expected solved(const SparseRow& row, TriangleKind kind, Number alpha, Number b, const Dense& x,
                int64_t i, int64_t col) {
    Expected result;
    if (alpha == 0.0) {
        return result;
    }
    result.add_product(alpha, b);
    Number diagonal = 0;
    for (const Term& term : row) {
        if (term.col == i) {
            result.add_roundings(diagonal != 0.0 ? 1 : 0);
            diagonal += term.value;
        } else if ((term.col > i) == kind.is_upper) {
            result.add_product(-term.value, x.by_rows[term.col * x.cols + col]);
        }
    }
    if (!kind.has_unit_diagonal && diagonal != 0.0) {
        result.divide(diagonal);
        result.add_roundings(kDivisionRoundings);
    }
    return result;
}

Expected divided(const SparseRow& row, bool takes_magnitude, Number alpha, Number b, int64_t i) {
    Expected result;
    if (alpha == 0.0) {
        return result;
    }
    result.add_product(alpha, b);
    Number diagonal = 0;
    for (const Term& term : row) {
        if (term.col == i) {
            result.add_roundings(diagonal != 0.0 ? 1 : 0);
            diagonal += term.value;
        }
    }
    if (diagonal != 0.0) {
        result.divide(takes_magnitude ? std::abs(diagonal) : diagonal);
        // Or those of the magnitude, since a division by a real rounds once.
        result.add_roundings(kDivisionRoundings);
    }
    return result;
}

Expected lu_entry(const std::vector<SparseRow>& factors, int64_t i, int64_t j, Number a) {
    Expected result;
    result.add_product(a, 1);
    for (const Term& left : factors[i]) {
        if (left.col >= std::min(i, j)) {
            break;
        }
        add_if_stored(result, -left.value, element(factors[left.col], j));
    }
    if (j < i) {
        result.divide(element(factors[j], j));
        result.add_roundings(kDivisionRoundings);
    }
    return result;
}

Expected cholesky_entry(const std::vector<SparseRow>& factors, int64_t i, int64_t j, Number a) {
    Expected result;
    result.add_product(a, 1);
    for (const Term& other : factors[j]) {
        if (other.col >= j) {
            break;
        }
        add_if_stored(result, -std::conj(other.value), element(factors[i], other.col));
    }
    if (j < i) {
        result.divide(element(factors[j], j));
    }
    // Or those of the magnitude, and of the root, which count twice in its square.
    result.add_roundings(kDivisionRoundings);
    return result;
}

Expected ldl_entry(const std::vector<SparseRow>& factors, int64_t i, int64_t j, Number a) {
    Expected result;
    result.add_product(j < i ? a : a.real(), 1);
    for (const Term& other : factors[j]) {
        if (other.col >= j) {
            break;
        }
        const Number pivot = element(factors[other.col], other.col);
        add_if_stored(result, -std::conj(other.value), element(factors[i], other.col) * pivot);
    }
    if (j < i) {
        result.divide(element(factors[j], j));
    }
    // L times D is rounded once when L is divided out of it, and once when it is formed again here.
    result.add_roundings(2);
    return result;
}

}  // namespace rukh::reference
