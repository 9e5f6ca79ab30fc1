#include "reference/conversions.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace rukh::reference {
namespace {

bool is_coordinate(rocsparse_format format) {
    return format == rocsparse_format_coo || format == rocsparse_format_coo_aos;
}

/// A lone -0 keeps its sign. The sum is still to be rounded to `type`.
void accumulate(Number& sum, Number value, rocsparse_datatype type) {
    const rocsparse_datatype wide = sum_type_of(type);
    sum = sum == 0.0 ? value : rounded(wide, rounded(wide, sum) + value);
}

std::vector<Number> all_rounded(rocsparse_datatype type, std::vector<Number> sums) {
    for (Number& sum : sums) {
        sum = rounded(type, sum);
    }
    return sums;
}

StoredArrays as_entries(const Triplets& triplets, const Storage& storage) {
    const bool by_columns = storage.format == rocsparse_format_csc;
    StoredArrays arrays;
    Integers& minor = storage.format == rocsparse_format_coo_aos ? arrays.major : arrays.minor;
    for (const auto& [row, col, value] : triplets) {
        arrays.major.push_back((by_columns ? col : row) + storage.base);
        minor.push_back((by_columns ? row : col) + storage.base);
        arrays.values.push_back(value);
    }
    if (!is_coordinate(storage.format)) {
        const int64_t groups = by_columns ? storage.cols : storage.rows;
        arrays.major = offsets_of(arrays.major, groups, storage.base);
    }
    return arrays;
}

StoredArrays as_ell(const Triplets& triplets, const Storage& storage) {
    StoredArrays arrays;
    Integers used(storage.rows);
    for (const auto& [row, col, value] : triplets) {
        const size_t slot = used[row]++ * storage.rows + row;
        if (slot >= arrays.minor.size()) {
            arrays.minor.resize(used[row] * storage.rows, -1);
            arrays.values.resize(arrays.minor.size());
        }
        arrays.minor[slot] = col + storage.base;
        arrays.values[slot] = value;
    }
    return arrays;
}

StoredArrays as_blocks(const Triplets& triplets, const Storage& storage) {
    const int64_t height = storage.block_dim;
    const int64_t width = storage.col_block_dim;
    const bool by_rows = storage.block_direction == rocsparse_direction_row;
    std::map<std::pair<int64_t, int64_t>, std::vector<Number>> blocks;
    for (const auto& [row, col, value] : triplets) {
        std::vector<Number>& block = blocks[{row / height, col / width}];
        block.resize(height * width);
        const int64_t i = row % height;
        const int64_t j = col % width;
        accumulate(block[by_rows ? i * width + j : j * height + i], value, storage.type);
    }
    StoredArrays arrays;
    for (const auto& [place, block] : blocks) {
        arrays.major.push_back(place.first + storage.base);
        arrays.minor.push_back(place.second + storage.base);
        arrays.values.insert(arrays.values.end(), block.begin(), block.end());
    }
    arrays.values = all_rounded(storage.type, arrays.values);
    arrays.major = offsets_of(arrays.major, storage.rows / height, storage.base);
    return arrays;
}

}  // namespace

Triplets triplets_of(const std::vector<Entry>& entries, const Values& values) {
    Triplets triplets;
    triplets.reserve(entries.size());
    for (const auto [row, col, position] : entries) {
        triplets.push_back({row, col, values.get(position)});
    }
    return triplets;
}

Triplets nonzeros_of(const Dense& dense) {
    Triplets triplets;
    for (int64_t i = 0; i < dense.rows * dense.cols; ++i) {
        if (dense.by_rows[i] != 0.0) {
            triplets.push_back({i / dense.cols, i % dense.cols, dense.by_rows[i]});
        }
    }
    return triplets;
}

Dense dense_of(const Triplets& triplets, int64_t rows, int64_t cols, rocsparse_datatype type) {
    Dense dense{rows, cols, std::vector<Number>(rows * cols)};
    for (const auto& [row, col, value] : triplets) {
        accumulate(dense.by_rows[row * cols + col], value, type);
    }
    dense.by_rows = all_rounded(type, dense.by_rows);
    return dense;
}

Triplets leading_part(Triplets triplets, int64_t rows, int64_t cols) {
    std::erase_if(triplets, [&](const Triplet& t) { return t.row >= rows || t.col >= cols; });
    return triplets;
}

Triplets larger_than(Triplets triplets, double magnitude) {
    std::erase_if(triplets, [&](const Triplet& each) { return std::abs(each.value) <= magnitude; });
    return triplets;
}

Triplets triangle_of(Triplets triplets, rocsparse_fill_mode fill, rocsparse_diag_type diagonal) {
    std::erase_if(triplets, [&](const Triplet& t) {
        if (t.row == t.col) {
            return diagonal == rocsparse_diag_type_unit;
        }
        return fill == rocsparse_fill_mode_lower ? t.col > t.row : t.col < t.row;
    });
    return triplets;
}

double percentile(const Triplets& triplets, double percentage, rocsparse_datatype type) {
    if (triplets.empty()) {
        return 0;
    }
    std::vector<double> magnitudes;
    for (const Triplet& each : triplets) {
        magnitudes.push_back(std::abs(each.value));
    }
    std::ranges::sort(magnitudes);
    const auto in_type = [&](double value) {
        return rounded(type, value).real();
    };
    const int64_t count = std::ssize(magnitudes);
    const double share = in_type(in_type(percentage) / 100);
    const int64_t position = std::ceil(in_type(in_type(count) * share)) - 1;
    return magnitudes[std::clamp<int64_t>(position, 0, count - 1)];
}

std::pair<Triplets, Triplets> split_rows(const Triplets& triplets, int64_t width) {
    std::pair<Triplets, Triplets> parts;
    for (int64_t i = 0; i < std::ssize(triplets); ++i) {
        const bool is_surplus = i >= width && triplets[i - width].row == triplets[i].row;
        (is_surplus ? parts.second : parts.first).push_back(triplets[i]);
    }
    return parts;
}

Triplets in_converted_order(Triplets triplets, rocsparse_format from, rocsparse_format to) {
    if (is_coordinate(from) && is_coordinate(to)) {
        return triplets;
    }
    const bool sorts = is_coordinate(from) || from == rocsparse_format_ell ||
                       from == rocsparse_format_bell || from == rocsparse_format_sell;
    const auto key = [&](const Triplet& t) {
        return to == rocsparse_format_csc ? std::pair(t.col, sorts ? t.row : 0)
                                          : std::pair(t.row, sorts ? t.col : 0);
    };
    std::stable_sort(triplets.begin(), triplets.end(),
                     [&](const Triplet& a, const Triplet& b) { return key(a) < key(b); });
    return triplets;
}

Integers sorted_order(const Integers& first, const Integers& second) {
    Integers order(first.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int64_t a, int64_t b) {
        return first[a] != first[b] ? first[a] < first[b] : second[a] < second[b];
    });
    return order;
}

Integers offsets_of(const Integers& rows, int64_t row_count, int base) {
    Integers offsets(row_count + 1);
    offsets[0] = base;
    for (const int64_t row : rows) {
        ++offsets[row - base + 1];
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    return offsets;
}

StoredArrays stored_arrays(const Triplets& triplets, const Storage& storage) {
    if (storage.format == rocsparse_format_ell) {
        return as_ell(triplets, storage);
    }
    const bool has_blocks = storage.block_dim * storage.col_block_dim > 1;
    return has_blocks ? as_blocks(triplets, storage) : as_entries(triplets, storage);
}

}  // namespace rukh::reference
