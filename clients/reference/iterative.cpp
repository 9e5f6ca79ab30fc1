#include "reference/iterative.hpp"

#include <algorithm>
#include <set>

namespace rukh::reference {
namespace {

/// The roundings of a complex product or quotient, in the library and here together.
constexpr double kStepRoundings = 12;

/// A sum of products, in any order.
class RunningSum {
public:
    void add_product(const Approximate& a, const Approximate& b) {
        value_ += a.value * b.value;
        inherited_ += a.error * std::abs(b.value) + std::abs(a.value) * b.error;
        magnitude_ += std::abs(a.value) * std::abs(b.value);
        ++terms_;
    }

    void subtract_product(const Approximate& a, const Approximate& b) {
        add_product({-a.value, a.error}, b);
    }

    /// Each addition rounds in the library, and again here.
    Approximate total() const {
        return {value_, inherited_ + (2 * terms_ + kStepRoundings) * magnitude_};
    }

private:
    Number value_ = 0;
    double inherited_ = 0;
    double magnitude_ = 0;
    double terms_ = 0;
};

constexpr Approximate kExactOne{1};

Approximate quotient(const Approximate& a, const Approximate& b) {
    const Number value = a.value / b.value;
    const double inherited = (a.error + std::abs(value) * b.error) / std::abs(b.value);
    return {value, inherited + kStepRoundings * std::abs(value)};
}

void keep_largest(Approximate& norm, const Approximate& term) {
    norm = {std::max(norm.value.real(), std::abs(term.value)), std::max(norm.error, term.error)};
}

/// Solves `divisor * next = rest` for an element that was `old`, and notes its part in the norms.
/// With a divisor of 0 it stays as it was.
Approximate relax(RunningSum rest, const Approximate& divisor, const Approximate& old,
                  SweepNorms& norms) {
    const Approximate next = divisor.value == 0.0 ? old : quotient(rest.total(), divisor);
    RunningSum change;
    change.add_product(next, kExactOne);
    change.subtract_product(old, kExactOne);
    keep_largest(norms.correction, change.total());
    rest.subtract_product(divisor, old);
    keep_largest(norms.residual, rest.total());
    return next;
}

}  // namespace

Expected Approximate::expected() const {
    Expected result;
    result.add_product(value, 1);
    result.add_error(error);
    return result;
}

SweepNorms jacobi_sweep(const std::vector<SparseRow>& rows, TriangleKind kind, Number alpha,
                        const std::vector<Number>& x, Iterate& y) {
    const Iterate old = y;
    SweepNorms norms;
    for (int64_t i = 0; i < std::ssize(rows); ++i) {
        RunningSum rest;
        RunningSum diagonal;
        if (alpha != 0.0) {
            rest.add_product({alpha}, {x[i]});
        }
        for (const Term& term : rows[i]) {
            if (term.col == i) {
                diagonal.add_product({term.value}, kExactOne);
            } else if ((term.col > i) == kind.is_upper) {
                rest.subtract_product({term.value}, old[term.col]);
            }
        }
        y[i] = relax(rest, kind.has_unit_diagonal ? kExactOne : diagonal.total(), old[i], norms);
    }
    return norms;
}

SweepNorms lu_sweep(const std::vector<SparseRow>& rows, Iterate& factors) {
    const Iterate old = factors;
    std::vector<int64_t> offsets{0};
    for (const SparseRow& row : rows) {
        offsets.push_back(offsets.back() + std::ssize(row));
    }
    const auto stored = [&](int64_t i, int64_t j) -> const Approximate* {
        const auto found = std::ranges::lower_bound(rows[i], j, {}, &Term::col);
        const bool exists = found != rows[i].end() && found->col == j;
        return exists ? &old[offsets[i] + (found - rows[i].begin())] : nullptr;
    };
    SweepNorms norms;
    Approximate largest;
    for (int64_t i = 0; i < std::ssize(rows); ++i) {
        const SparseRow& row = rows[i];
        for (int64_t entry = 0; entry < std::ssize(row); ++entry) {
            const int64_t j = row[entry].col;
            RunningSum rest;
            rest.add_product({row[entry].value}, kExactOne);
            for (int64_t left = 0; row[left].col < std::min(i, j); ++left) {
                if (const Approximate* above = stored(row[left].col, j)) {
                    rest.subtract_product(old[offsets[i] + left], *above);
                }
            }
            const int64_t position = offsets[i] + entry;
            factors[position] =
                relax(rest, j < i ? *stored(j, j) : kExactOne, old[position], norms);
            keep_largest(largest, {row[entry].value});
        }
    }
    return {quotient(norms.correction, largest), quotient(norms.residual, largest)};
}

std::vector<int64_t> greedy_colours(const std::vector<Entry>& entries, int64_t rows) {
    std::vector<std::vector<int64_t>> earlier(rows);
    for (const Entry& entry : entries) {
        if (entry.row != entry.col) {
            earlier[std::max(entry.row, entry.col)].push_back(std::min(entry.row, entry.col));
        }
    }
    std::vector<int64_t> colours(rows);
    for (int64_t row = 0; row < rows; ++row) {
        std::set<int64_t> taken;
        for (const int64_t neighbour : earlier[row]) {
            taken.insert(colours[neighbour]);
        }
        while (taken.contains(colours[row])) {
            ++colours[row];
        }
    }
    return colours;
}

}  // namespace rukh::reference
