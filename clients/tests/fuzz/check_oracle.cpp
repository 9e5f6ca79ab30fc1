#include "tests/fuzz/check_oracle.hpp"

#include <algorithm>
#include <cmath>

namespace rukh::fuzz {
namespace {

using reference::Number;

/// An entry or a block. A line is a row, or a column of CSC.
struct Block {
    int64_t line;
    int64_t index;
    int64_t position;
};

/// One batch of a matrix. Its findings go to `faults`.
class Batch {
public:
    Batch(const RawMatrix& matrix, int number, Faults& faults)
        : matrix_(matrix), number_(number), faults_(faults) {
        if (matrix.format == rocsparse_format_sell) {
            list_sliced();
        } else if (matrix.has_offsets()) {
            list_compressed();
        } else if (matrix.is_ell()) {
            list_ell();
        } else {
            list_coordinates();
        }
    }

    /// Those in range, in the order in which a sorted matrix ascends.
    const std::vector<Block>& blocks() const {
        return blocks_;
    }

    std::pair<int64_t, int64_t> row_and_column(const Block& block) const {
        if (matrix_.format == rocsparse_format_csc) {
            return {block.index, block.line};
        }
        return {block.line, block.index};
    }

    Number value(const Block& block, int64_t row, int64_t col) const {
        const int64_t side = matrix_.side;
        const int64_t first = number_ * matrix_.values_stride * side * side;
        if (matrix_.ell_by_rows) {
            const int64_t slot = block.position % matrix_.ell_width;
            const int64_t row_start = (block.line * side + row) * matrix_.ell_width * side;
            return matrix_.values.get(first + row_start + slot * side + col);
        }
        const bool by_rows = matrix_.direction == rocsparse_direction_row;
        const int64_t within = by_rows ? row * side + col : col * side + row;
        return matrix_.values.get(first + block.position * side * side + within);
    }

private:
    int64_t major(int64_t i) const {
        return matrix_.major.get_integer(number_ * matrix_.major_stride + i);
    }

    int64_t minor(int64_t i) const {
        return matrix_.minor.get_integer(number_ * matrix_.minor_stride + i);
    }

    /// Both numbers have the matrix's base.
    void add(int64_t line, int64_t index, int64_t position) {
        const int base = matrix_.base;
        if (line < base || line - base >= matrix_.lines() || index < base ||
            index - base >= matrix_.line_length()) {
            faults_.findings.insert(rocsparse_data_status_invalid_index);
        } else {
            blocks_.push_back({line - base, index - base, position});
        }
    }

    bool is_sound_if_one_based() const {
        bool is_sound =
            matrix_.base == 0 && major(0) == 1 && major(matrix_.last_offset()) > matrix_.nnz;
        for (int64_t p = 0; p < matrix_.nnz; ++p) {
            is_sound = is_sound && minor(p) >= 1 && minor(p) <= matrix_.line_length();
        }
        return is_sound;
    }

    bool check_offsets() {
        const bool starts_later = major(0) > matrix_.base;
        const bool may_start_later = matrix_.format != rocsparse_format_sell && !matrix_.is_pattern;
        bool ascend = major(0) == matrix_.base || (starts_later && may_start_later);
        for (int64_t i = 0; i < matrix_.last_offset(); ++i) {
            ascend = ascend && major(i) <= major(i + 1) &&
                     (major(i + 1) - major(i)) % matrix_.slice_size == 0;
        }
        if (!ascend) {
            faults_.findings.insert(rocsparse_data_status_invalid_offset_ptr);
        }
        int64_t span = 0;
        const bool overflows =
            __builtin_sub_overflow(major(matrix_.last_offset()), major(0), &span);
        const bool may_have_fewer =
            matrix_.batches > 1 &&
            (!starts_later || major(matrix_.last_offset()) <= matrix_.nnz + matrix_.base);
        const bool fits =
            !overflows && (may_have_fewer ? span <= matrix_.nnz : span == matrix_.nnz);
        if (!fits) {
            faults_.refusals.insert(rocsparse_status_invalid_value);
        }
        if (ascend && fits && is_sound_if_one_based()) {
            faults_.findings.insert(rocsparse_data_status_invalid_offset_ptr);
            return false;
        }
        return ascend && fits;
    }

    void list_compressed() {
        if (!check_offsets()) {
            return;
        }
        const int base = matrix_.base;
        for (int64_t line = 0; line < matrix_.lines(); ++line) {
            for (int64_t p = major(line) - base; p < major(line + 1) - base; ++p) {
                add(line + base, minor(p), p);
            }
        }
    }

    void list_sliced() {
        if (!check_offsets()) {
            return;
        }
        const int base = matrix_.base;
        const int64_t size = matrix_.slice_size;
        for (int64_t row = 0; row < matrix_.rows; ++row) {
            const int64_t end = major(row / size + 1) - base;
            for (int64_t p = major(row / size) - base + row % size; p < end; p += size) {
                if (minor(p) >= base) {
                    add(row + base, minor(p), p);
                }
            }
        }
    }

    void list_ell() {
        const bool is_ell = matrix_.format == rocsparse_format_ell;
        for (int64_t row = 0; row < matrix_.rows; ++row) {
            bool has_ended = false;
            for (int64_t slot = 0; slot < matrix_.ell_width; ++slot) {
                const int64_t p = matrix_.ell_by_rows ? row * matrix_.ell_width + slot
                                                      : slot * matrix_.rows + row;
                if (is_ell ? minor(p) == -1 : minor(p) < matrix_.base) {
                    has_ended = is_ell;
                    continue;
                }
                if (has_ended) {
                    faults_.findings.insert(rocsparse_data_status_invalid_sorting);
                }
                add(row + matrix_.base, minor(p), p);
            }
        }
    }

    void list_coordinates() {
        const int64_t first = number_ * matrix_.major_stride;
        const int64_t spacing = matrix_.format == rocsparse_format_coo_aos ? 2 : 1;
        for (int64_t p = 0; p < matrix_.nnz; ++p) {
            add(matrix_.major.get_integer((first + p) * spacing), minor(p), p);
        }
    }

    const RawMatrix& matrix_;
    int number_;
    Faults& faults_;
    std::vector<Block> blocks_;
};

void check_places(const RawMatrix& matrix, const Batch& batch, Faults& faults) {
    std::vector<std::pair<int64_t, int64_t>> places;
    for (const Block& block : batch.blocks()) {
        places.emplace_back(block.line, block.index);
        const auto [row, col] = batch.row_and_column(block);
        const bool is_inside =
            matrix.fill_mode == rocsparse_fill_mode_lower ? row >= col : row <= col;
        if (matrix.matrix_type != rocsparse_matrix_type_general && !is_inside) {
            faults.findings.insert(rocsparse_data_status_invalid_fill);
        }
    }
    if (matrix.storage_mode == rocsparse_storage_mode_sorted &&
        !std::is_sorted(places.begin(), places.end())) {
        faults.findings.insert(rocsparse_data_status_invalid_sorting);
    }
    std::sort(places.begin(), places.end());
    if (std::adjacent_find(places.begin(), places.end()) != places.end()) {
        faults.findings.insert(rocsparse_data_status_duplicate_entry);
    }
}

void check_values(const RawMatrix& matrix, const Batch& batch, Faults& faults) {
    for (const Block& block : batch.blocks()) {
        for (int64_t i = 0; i < matrix.side * matrix.side; ++i) {
            const Number value = batch.value(block, i / matrix.side, i % matrix.side);
            if (std::isnan(value.real()) || std::isnan(value.imag())) {
                faults.findings.insert(rocsparse_data_status_nan);
            }
            if (std::isinf(value.real()) || std::isinf(value.imag())) {
                faults.findings.insert(rocsparse_data_status_inf);
            }
        }
    }
}

void check_entry_ids(const RawMatrix& matrix, Faults& faults) {
    for (int64_t i = 0; i < matrix.entry_ids.count(); ++i) {
        const int64_t id = matrix.entry_ids.get_integer(i);
        if (id < 0 || id >= matrix.nnz) {
            faults.findings.insert(rocsparse_data_status_invalid_index);
        }
    }
}

}  // namespace

Faults faults_of(const RawMatrix& matrix) {
    Faults faults;
    const bool must_be_square = matrix.matrix_type != rocsparse_matrix_type_general;
    const bool is_too_long =
        std::max(matrix.rows, matrix.cols) > kLongestSide / matrix.side / matrix.batches;
    if ((must_be_square && matrix.rows != matrix.cols) || is_too_long) {
        faults.refusals.insert(rocsparse_status_invalid_size);
        return faults;
    }
    for (int number = 0; number < matrix.batches; ++number) {
        const Batch batch(matrix, number, faults);
        if (!matrix.is_pattern) {
            check_places(matrix, batch, faults);
            check_values(matrix, batch, faults);
        }
    }
    check_entry_ids(matrix, faults);
    return faults;
}

std::vector<Number> product_of(const RawMatrix& matrix, bool transposes,
                               const reference::Values& x) {
    const bool is_mirrored = matrix.matrix_type == rocsparse_matrix_type_symmetric ||
                             matrix.matrix_type == rocsparse_matrix_type_hermitian;
    const int64_t side = matrix.side;
    std::vector<Number> y((transposes ? matrix.cols : matrix.rows) * side);
    Faults none;
    const Batch batch(matrix, 0, none);
    for (const Block& block : batch.blocks()) {
        const auto [block_row, block_col] = batch.row_and_column(block);
        for (int64_t i = 0; i < side * side; ++i) {
            const Number value = batch.value(block, i / side, i % side);
            int64_t row = block_row * side + i / side;
            int64_t col = block_col * side + i % side;
            if (transposes) {
                std::swap(row, col);
            }
            y[row] += value * x.get(col);
            if (is_mirrored && row != col) {
                y[col] += value * x.get(row);
            }
        }
    }
    return y;
}

}  // namespace rukh::fuzz
