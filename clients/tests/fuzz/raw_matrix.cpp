#include "tests/fuzz/raw_matrix.hpp"

#include <algorithm>
#include <cmath>

namespace rukh::fuzz {
namespace {

using reference::Number;
using reference::Values;

constexpr auto kI32 = rocsparse_datatype_i32_r;
constexpr auto kI64 = rukh_datatype_i64_r;
constexpr int64_t kMaxEntries = 600;  // A few of the runs that a kernel takes at a time.

int64_t take_size(Input& input) {
    const int byte = input.byte();
    return byte < 248 ? byte % 7 : input.byte() % 34;
}

int64_t take_any_integer(Input& input) {
    uint64_t bits = 0;
    for (int i = 0; i < 8; ++i) {
        bits = bits << 8 | input.byte();
    }
    return static_cast<int64_t>(bits);
}

/// Mostly `previous` plus a step, wrapped into the range.
int64_t take_index(Input& input, int64_t previous, int usual_step, int64_t extent, int base) {
    const int byte = input.byte();
    if (byte < 224) {
        const int step = byte < 160 ? usual_step : byte % 8;
        const uint64_t next = static_cast<uint64_t>(previous) - base + step;
        return static_cast<int64_t>(next % std::max<uint64_t>(extent, 1)) + base;
    }
    if (byte < 240) {
        return -1;
    }
    if (byte < 252) {
        return input.pick<int64_t>({0, -2, extent - 1, extent, std::min(extent, INT64_MAX - 1) + 1,
                                    INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN});
    }
    return take_any_integer(input);
}

void take_kind(Input& input, RawMatrix& matrix) {
    matrix.format = static_cast<rocsparse_format>(input.byte() % (rocsparse_format_sell + 1));
    matrix.is_pattern = matrix.format <= rocsparse_format_csc && input.byte() >= 208;
    matrix.base = input.pick({rocsparse_index_base_zero, rocsparse_index_base_one});
    matrix.type = input.pick(
        {rocsparse_datatype_f32_r, rocsparse_datatype_f64_r, rocsparse_datatype_f32_c,
         rocsparse_datatype_f64_c, rocsparse_datatype_f16_r, rocsparse_datatype_bf16_r,
         rocsparse_datatype_i8_r, rocsparse_datatype_u8_r, kI32, rocsparse_datatype_u32_r});
    if (input.flag()) {
        matrix.matrix_type =
            input.pick({rocsparse_matrix_type_symmetric, rocsparse_matrix_type_hermitian,
                        rocsparse_matrix_type_triangular});
    }
    matrix.fill_mode = input.pick({rocsparse_fill_mode_lower, rocsparse_fill_mode_upper});
    matrix.diag_type = input.pick({rocsparse_diag_type_non_unit, rocsparse_diag_type_unit});
    matrix.storage_mode =
        input.pick({rocsparse_storage_mode_sorted, rocsparse_storage_mode_unsorted});

    const bool may_mix =
        matrix.has_offsets() || (matrix.is_pattern && matrix.format == rocsparse_format_coo);
    matrix.major.type = input.pick({kI32, kI64});
    matrix.minor.type = may_mix && input.flag() ? kI32 : matrix.major.type;
}

void take_shape(Input& input, RawMatrix& matrix) {
    if (matrix.format == rocsparse_format_bsr || matrix.format == rocsparse_format_bell) {
        matrix.side = input.pick({1, 2, 3});
        matrix.ell_by_rows = matrix.format == rocsparse_format_bell && input.flag();
        if (!matrix.ell_by_rows) {
            matrix.direction = input.pick({rocsparse_direction_row, rocsparse_direction_column});
        }
    }
    if (matrix.format == rocsparse_format_sell) {
        matrix.slice_size = input.pick({1, 2, 3, 8});
    }
    matrix.rows = take_size(input);
    matrix.cols = input.flag() ? take_size(input) : matrix.rows;
    // A size that is the length of no array can be huge.
    if (input.byte() >= 224) {
        const auto huge =
            input.pick<int64_t>({1 << 15, INT32_MAX, int64_t{1} << 40, kLongestSide / matrix.side,
                                 INT64_MAX / matrix.side});
        (matrix.format == rocsparse_format_csc ? matrix.rows : matrix.cols) = huge;
        if (!matrix.has_offsets() && !matrix.is_ell() && input.flag()) {
            matrix.rows = huge;
        }
    }
    matrix.batches = matrix.is_pattern ? 1 : input.pick({1, 1, 2, 3});
}

/// Shared, packed or padded.
int64_t take_stride(Input& input, int64_t length) {
    return input.pick<int64_t>({length, 0, length + 1});
}

int64_t length_of(const RawMatrix& matrix, int64_t stride, int64_t batch_length) {
    return (matrix.batches - 1) * stride + batch_length;
}

int64_t position_in_batch(int64_t position, int64_t stride) {
    return stride > 0 ? position % stride : position;
}

void take_offsets(Input& input, RawMatrix& matrix) {
    const int usual_length = static_cast<int>(take_size(input) * matrix.slice_size);
    matrix.major_stride = take_stride(input, matrix.last_offset() + 1);
    const int64_t count = length_of(matrix, matrix.major_stride, matrix.last_offset() + 1);
    matrix.major = Values(matrix.major.type, count, 0);
    for (int64_t i = 0; i < count; ++i) {
        const bool is_first = position_in_batch(i, matrix.major_stride) == 0;
        const int64_t previous = is_first ? int64_t{matrix.base} : matrix.major.get_integer(i - 1);
        const int step = is_first ? 0 : usual_length;
        matrix.major.set_integer(i, take_index(input, previous, step, INT64_MAX, matrix.base));
        // Offsets that start after the base promise arrays that are longer by as much.
        if (const int64_t first = matrix.major.get_integer(i); is_first && first > matrix.base) {
            const int64_t skipped = std::min<int64_t>(first - matrix.base, 8);
            matrix.major.set_integer(i, matrix.base + skipped);
            matrix.skipped = std::max(matrix.skipped, skipped);
        }
    }
}

void take_count(Input& input, RawMatrix& matrix) {
    if (matrix.is_ell()) {
        matrix.ell_width = std::min(take_size(input), matrix.cols);
        matrix.nnz = matrix.rows * matrix.ell_width;
        return;
    }
    if (matrix.has_offsets() && input.byte() < 208) {
        const int64_t last = matrix.major.get_integer(matrix.last_offset());
        const int64_t first = matrix.base + matrix.skipped;
        matrix.nnz = std::clamp<int64_t>(last, first, kMaxEntries) - first;
    } else {
        matrix.nnz = take_size(input);
        matrix.nnz *= input.pick({1, 1, 2, 18});
    }
    // Only a pattern may have more entries than places, and only sliced ELL more slots.
    const bool may_exceed = matrix.is_pattern || matrix.format == rocsparse_format_sell;
    const int64_t places = std::min(matrix.rows, kMaxEntries) * std::min(matrix.cols, kMaxEntries);
    matrix.nnz = std::min(matrix.nnz, may_exceed && places > 0 ? kMaxEntries : places);
}

void take_minor(Input& input, RawMatrix& matrix) {
    const int64_t to_neighbour =
        matrix.is_ell() && !matrix.ell_by_rows ? matrix.rows : matrix.slice_size;
    matrix.minor_stride = take_stride(input, matrix.nnz);
    const int64_t count = length_of(matrix, matrix.minor_stride, matrix.skipped + matrix.nnz);
    matrix.minor = Values(matrix.minor.type, count, 0);
    for (int64_t i = 0; i < count; ++i) {
        const bool is_first = position_in_batch(i, matrix.minor_stride) < to_neighbour;
        const int64_t previous =
            is_first ? matrix.base - 1 : matrix.minor.get_integer(i - to_neighbour);
        matrix.minor.set_integer(i,
                                 take_index(input, previous, 1, matrix.line_length(), matrix.base));
    }
}

/// A new row tends to start where the columns stop ascending.
void take_rows(Input& input, RawMatrix& matrix) {
    const Values& columns = matrix.minor;
    matrix.major_stride = matrix.minor_stride;
    matrix.major = Values(matrix.major.type, columns.count(), 0);
    for (int64_t i = 0; i < columns.count(); ++i) {
        const bool is_first = position_in_batch(i, matrix.major_stride) == 0;
        const int64_t previous = is_first ? int64_t{matrix.base} : matrix.major.get_integer(i - 1);
        const int step = is_first || columns.get_integer(i) > columns.get_integer(i - 1) ? 0 : 1;
        matrix.major.set_integer(i, take_index(input, previous, step, matrix.rows, matrix.base));
    }
}

Values paired(const Values& rows, const Values& columns) {
    Values pairs(rows.type, 2 * rows.count(), 0);
    for (int64_t i = 0; i < rows.count(); ++i) {
        pairs.set_integer(2 * i, rows.get_integer(i));
        pairs.set_integer(2 * i + 1, columns.get_integer(i));
    }
    return pairs;
}

void take_entry_ids(Input& input, RawMatrix& matrix) {
    matrix.entry_ids = Values(matrix.major.type, input.flag() ? matrix.nnz : 0, 0);
    for (int64_t i = 0; i < matrix.entry_ids.count(); ++i) {
        matrix.entry_ids.set_integer(i, take_index(input, i, 0, matrix.nnz, 0));
    }
}

/// The reference has no unsigned types, but any integer is as finite as another.
rocsparse_datatype signed_form(rocsparse_datatype type) {
    if (type == rocsparse_datatype_u8_r) {
        return rocsparse_datatype_i8_r;
    }
    return type == rocsparse_datatype_u32_r ? kI32 : type;
}

Number take_value(Input& input, int64_t position) {
    const int byte = input.byte();
    if (byte < 248) {
        return static_cast<double>((byte + position) % 7 + 1);
    }
    return input.pick<Number>({HUGE_VAL, -HUGE_VAL, NAN, {1, HUGE_VAL}, {1, NAN}});
}

void take_values(Input& input, RawMatrix& matrix) {
    const bool has_own_stride = matrix.format == rocsparse_format_bsr;
    matrix.values_stride = has_own_stride ? take_stride(input, matrix.nnz) : matrix.minor_stride;
    const int64_t blocks = length_of(matrix, matrix.values_stride, matrix.skipped + matrix.nnz);
    const int64_t count = blocks * matrix.side * matrix.side;
    matrix.values = Values(signed_form(matrix.type), count, 0);
    matrix.has_any_bits = input.byte() >= 208;
    if (matrix.has_any_bits) {
        for (std::byte& byte : matrix.values.bytes) {
            byte = std::byte{input.byte()};
        }
        return;
    }
    for (int64_t i = 0; i < count; ++i) {
        matrix.values.set(i, take_value(input, i));
    }
}

}  // namespace

RawMatrix take_matrix(Input& input) {
    RawMatrix matrix;
    take_kind(input, matrix);
    take_shape(input, matrix);
    if (matrix.has_offsets()) {
        take_offsets(input, matrix);
    }
    take_count(input, matrix);
    take_minor(input, matrix);
    if (!matrix.has_offsets() && !matrix.is_ell()) {
        take_rows(input, matrix);
    }
    if (matrix.format == rocsparse_format_coo_aos) {
        matrix.major = paired(matrix.major, matrix.minor);
    }
    if (matrix.is_pattern) {
        take_entry_ids(input, matrix);
    } else {
        take_values(input, matrix);
    }
    return matrix;
}

}  // namespace rukh::fuzz
