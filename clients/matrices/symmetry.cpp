#include "matrices/symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rukh::client {
namespace {

// A file may mix the triangles. But one that lists an entry and its mirror image could mean the
// whole matrix, whose values mirroring would double.
void check_no_mirror_is_listed(TextReader& text, std::string_view remedy,
                               const std::vector<Entry>& entries) {
    std::vector<std::pair<int64_t, int64_t>> upper;
    for (const Entry& entry : entries) {
        if (entry.row < entry.column) {
            upper.emplace_back(entry.row, entry.column);
        }
    }
    std::sort(upper.begin(), upper.end());
    for (const Entry& entry : entries) {
        if (std::binary_search(upper.begin(), upper.end(), std::pair{entry.column, entry.row})) {
            text.fail_as_a_whole(
                fmt::format("both ({0}, {1}) and its mirror image ({1}, {0}) are listed; list one "
                            "of each such pair, or {2} if the file holds the whole matrix",
                            entry.row + 1, entry.column + 1, remedy));
        }
    }
}

std::complex<double> mirrored(Symmetry symmetry, std::complex<double> value) {
    if (symmetry == Symmetry::skew) {
        return -value;
    }
    return symmetry == Symmetry::hermitian ? std::conj(value) : value;
}

}  // namespace

void check_shape(TextReader& text, Symmetry symmetry, int64_t rows, int64_t cols) {
    if (symmetry != Symmetry::general && rows != cols) {
        text.fail(fmt::format("a matrix with symmetry is square, not {} x {}", rows, cols));
    }
}

void check_diagonal(TextReader& text, Symmetry symmetry, const Entry& entry) {
    if (entry.row != entry.column) {
        return;
    }
    if (symmetry == Symmetry::skew && entry.value != 0.0) {
        text.fail("the diagonal of a skew-symmetric matrix must be zero");
    }
    if (symmetry == Symmetry::hermitian && entry.value.imag() != 0) {
        text.fail("the diagonal of a Hermitian matrix must be real");
    }
}

void expand_symmetry(TextReader& text, Symmetry symmetry, std::string_view remedy,
                     std::vector<Entry>& entries) {
    if (symmetry == Symmetry::general) {
        return;
    }
    check_no_mirror_is_listed(text, remedy, entries);
    const size_t listed = entries.size();
    for (size_t i = 0; i < listed; ++i) {
        if (const Entry entry = entries[i]; entry.row != entry.column) {
            entries.push_back({entry.column, entry.row, mirrored(symmetry, entry.value)});
        }
    }
}

}  // namespace rukh::client
