// Operands of any type and layout: a copy on the host, one in the back end's memory, a descriptor.
// Whatever lies between their elements is NaN, so that reading it shows in the result.
#pragma once

#include <limits>
#include <optional>

#include "common/device.hpp"
#include "matrices/matrix.hpp"
#include "reference/conversions.hpp"

namespace rukh::client {

using reference::Number;
using reference::Values;

inline constexpr auto kUntransposed = rocsparse_operation_none;
inline constexpr Number kNan{std::numeric_limits<double>::quiet_NaN(),
                             std::numeric_limits<double>::quiet_NaN()};

using DenseDescr = Owned<rocsparse_dnmat_descr, rocsparse_destroy_dnmat_descr>;
using VectorDescr = Owned<rocsparse_dnvec_descr, rocsparse_destroy_dnvec_descr>;
using SparseDescr = Owned<rocsparse_spmat_descr, rocsparse_destroy_spmat_descr>;

/// Alpha or beta, rounded to its type and placed as the handle's pointer mode says.
class Scalar {
public:
    Scalar(rocsparse_handle handle, rocsparse_datatype type, Number value);

    void set(Number value);
    const void* pointer() const;

    Number value() const {
        return host_.get(0);
    }

private:
    Values host_;
    Buffer device_;
};

struct DenseLayout {
    rocsparse_datatype type = rocsparse_datatype_f32_r;
    rocsparse_order order = rocsparse_order_row;
    int64_t padding = 0;  ///< Added to the least leading dimension.
    int64_t offset = 0;   ///< Elements from an aligned address to the first one.
    int batches = 1;
    int64_t batch_padding = 0;
};

class DenseOperand {
public:
    /// Each component is random, with a magnitude from 0.5 to 1, so that every term of a sum
    /// counts. Integers come from the type's whole range.
    DenseOperand(int64_t rows, int64_t cols, const DenseLayout& layout, uint64_t seed);

    /// A random operand x such that op(x) is rows x cols.
    static DenseOperand before(rocsparse_operation op, int64_t rows, int64_t cols,
                               const DenseLayout& layout, uint64_t seed);

    /// Sets every element, and uploads.
    void fill(int batch, Number value);
    void upload();
    Values download() const;

    /// A new descriptor on the same memory. A vector is the first column, in column order.
    DenseDescr describe() const;
    VectorDescr describe_vector() const;

    /// A batch, or the only one, for the reference.
    reference::Dense to_reference(int batch, bool transpose, bool conjugate) const;

    int64_t position(int batch, int64_t row, int64_t col) const;
    std::byte* first_element() const;

    DenseLayout layout;
    int64_t rows;
    int64_t cols;
    int64_t ld;
    int64_t batch_stride;
    Values host;
    Buffer device;
    DenseDescr descr;
};

struct SparseLayout {
    rocsparse_datatype type = rocsparse_datatype_f32_r;
    rocsparse_format format = rocsparse_format_csr;
    rocsparse_indextype offset_type =
        rocsparse_indextype_i32;  ///< This is for the formats with offsets.
    rocsparse_indextype index_type = rocsparse_indextype_i32;
    rocsparse_index_base base = rocsparse_index_base_zero;
    bool shuffled = false;  ///< Entries in any order that the format allows.
    /// Each batch has the matrix's rows and columns rotated by one more than the batch before.
    int batches = 1;
    int64_t batch_padding = 0;
    bool shared_offsets = false;  ///< If so, one array of offsets serves all batches.
    /// BSR and Blocked-ELL only. For them, what is said above of entries holds for blocks.
    int64_t block_dim = 1;
    /// If this is set, the format is general BSR, whose blocks are block_dim x col_block_dim. It
    /// has no descriptor, so only the typed routines take it.
    std::optional<int64_t> col_block_dim{};
    rocsparse_direction block_direction = rocsparse_direction_row;
    bool ell_by_rows = false;  ///< Blocked-ELL in cuSPARSE's layout, which has no direction.
    int64_t slice_size = 4;    ///< This is for sliced ELL.
    /// A Hermitian matrix keeps only the real parts of its diagonal.
    rocsparse_matrix_type matrix_type = rocsparse_matrix_type_general;
    /// Described without its values, as a graph. The rows of COO then have `offset_type`.
    bool is_pattern = false;
    int64_t expected_calls = 1;
    bool has_constant_values = false;

    /// Of the offsets, COO's rows or COO-AoS's pairs.
    rocsparse_indextype major_type() const {
        const bool has_one_type =
            format == rocsparse_format_coo_aos || (format == rocsparse_format_coo && !is_pattern);
        return has_one_type ? index_type : offset_type;
    }

    bool has_offsets() const {
        return format == rocsparse_format_csr || format == rocsparse_format_csc ||
               format == rocsparse_format_bsr || format == rocsparse_format_sell;
    }

    bool has_padding() const {
        return format == rocsparse_format_ell || format == rocsparse_format_bell ||
               format == rocsparse_format_sell;
    }

    bool is_bell_by_rows() const {
        return format == rocsparse_format_bell && ell_by_rows;
    }

    bool blocked() const {
        return format == rocsparse_format_bsr || format == rocsparse_format_bell;
    }
};

/// A blocked format pads the matrix up to whole blocks, and fills its blocks with explicit zeros.
class SparseOperand {
public:
    SparseOperand(const Matrix& matrix, const SparseLayout& layout, uint64_t seed);

    /// Sets every stored value of every batch, and uploads.
    void fill(Number value);
    void upload();
    Values download() const;

    /// A new descriptor on the same memory, or on the same indices and other values.
    SparseDescr describe() const;
    SparseDescr describe(void* values) const;
    SparseDescr describe_pattern(const void* entry_ids) const;

    int64_t block_size() const {
        return block_dim * col_block_dim;
    }

    SparseLayout layout;
    int64_t rows = 0;
    int64_t cols = 0;
    int64_t block_dim;  ///< These two are 1 unless the format is blocked.
    int64_t col_block_dim;
    /// This includes any padding. It and the next two count blocks.
    int64_t nnz = 0;
    int64_t ell_width = 0;
    int64_t batch_stride = 0;
    int64_t offsets_stride = 0;
    std::vector<std::vector<reference::Entry>> entries;  ///< Every stored value, by batch.
    Values host;
    Buffer major;  ///< Offsets, COO's rows or COO-AoS's pairs; nothing for ELL and Blocked-ELL.
    Buffer minor;
    Buffer device;
    SparseDescr descr;
};

template <class T>
void set_attribute(rocsparse_spmat_descr descr, rocsparse_spmat_attribute attribute, T value) {
    check(rocsparse_spmat_set_attribute(descr, attribute, &value, sizeof value));
}

reference::Triplets triplets_of(const SparseOperand& matrix);
reference::Storage storage_of(int64_t rows, int64_t cols, const SparseLayout& layout);

}  // namespace rukh::client
