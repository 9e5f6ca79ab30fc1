#pragma once

#include <span>

#include "reference/base/values.hpp"

namespace rukh::fuzz {

/// The documented limit of a side times the batches.
inline constexpr int64_t kLongestSide = int64_t{1} << 62;

/// A fuzzer's bytes as a series of choices. After its end, every byte is 0.
class Input {
public:
    explicit Input(std::span<const uint8_t> bytes) : bytes_(bytes) {}

    uint8_t byte() {
        return next_ < bytes_.size() ? bytes_[next_++] : 0;
    }

    bool flag() {
        return byte() % 2 == 1;
    }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[byte() % choices.size()];
    }

private:
    std::span<const uint8_t> bytes_;
    size_t next_ = 0;
};

/// Legal arguments for a descriptor, and arrays of exactly their lengths that may hold anything.
/// Sizes and strides count blocks, whose side is 1 in most formats.
struct RawMatrix {
    rocsparse_format format{};
    bool is_pattern = false;
    rocsparse_index_base base{};
    rocsparse_datatype type{};
    rocsparse_matrix_type matrix_type{};
    rocsparse_fill_mode fill_mode{};
    rocsparse_diag_type diag_type{};
    rocsparse_storage_mode storage_mode{};

    int64_t rows = 0;
    int64_t cols = 0;
    int64_t nnz = 0;      ///< Of one batch, with ELL's padding.
    int64_t skipped = 0;  ///< The most entries that lie before a batch's first offset.
    int64_t side = 1;
    rocsparse_direction direction{};
    int64_t ell_width = 0;
    bool ell_by_rows = false;
    int64_t slice_size = 1;

    int batches = 1;
    int64_t major_stride = 0;
    int64_t minor_stride = 0;
    int64_t values_stride = 0;

    /// The offsets, the rows of COO, or the pairs of COO-AoS.
    reference::Values major{rocsparse_datatype_i32_r, 0, 0};
    /// The columns, or the rows of CSC.
    reference::Values minor{rocsparse_datatype_i32_r, 0, 0};
    reference::Values entry_ids{rocsparse_datatype_i32_r, 0, 0};
    reference::Values values{rocsparse_datatype_f32_r, 0, 0};
    bool has_any_bits = false;  ///< Else the finite values are small integers, with exact sums.

    bool has_offsets() const {
        return format == rocsparse_format_csr || format == rocsparse_format_csc ||
               format == rocsparse_format_bsr || format == rocsparse_format_sell;
    }

    bool is_ell() const {
        return format == rocsparse_format_ell || format == rocsparse_format_bell;
    }

    /// The rows, or the columns of CSC.
    int64_t lines() const {
        return format == rocsparse_format_csc ? cols : rows;
    }

    int64_t last_offset() const {
        return format == rocsparse_format_sell ? (rows + slice_size - 1) / slice_size : lines();
    }

    int64_t line_length() const {
        return format == rocsparse_format_csc ? rows : cols;
    }
};

/// Most bytes continue the matrix soundly, so that faults come alone and deep inside it.
RawMatrix take_matrix(Input& input);

}  // namespace rukh::fuzz
