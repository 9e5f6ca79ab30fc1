// The structs behind the API's opaque descriptors.
#pragma once

#include <optional>

#include "core/plans/plan_store.hpp"
#include "core/tensor.hpp"

namespace rukh {

/// A borrowed array that remembers whether the caller gave it as const.
class Array {
public:
    Array() = default;
    Array(void* data) : data_(data), writable_(data) {}
    Array(const void* data) : data_(data) {}

    /// Gives the array back to the caller: null if it is const and a writable one is wanted.
    void give(void** out) const {
        *out = writable_;
    }

    void give(const void** out) const {
        *out = data_;
    }

    Address address() const {
        return Address(data_);
    }

    bool is_writable() const {
        return writable_ == data_;
    }

private:
    const void* data_ = nullptr;
    void* writable_ = nullptr;
};

/// The terms of an SpGEMM that had entries at its size query.
struct SpgemmTerms {
    bool has_product;
    bool has_addend;
};

}  // namespace rukh

struct _rocsparse_mat_descr {
    rocsparse_matrix_type type = rocsparse_matrix_type_general;
    rocsparse_fill_mode fill_mode = rocsparse_fill_mode_lower;
    rocsparse_diag_type diag_type = rocsparse_diag_type_non_unit;
    rocsparse_index_base base = rocsparse_index_base_zero;
    rocsparse_storage_mode storage_mode = rocsparse_storage_mode_sorted;
};

struct _rocsparse_spvec_descr {
    int64_t size;
    int64_t nnz;
    rukh::Array indices;
    rukh::Array values;
    rocsparse_indextype index_type;
    rocsparse_index_base base;
    rocsparse_datatype type;
};

struct _rocsparse_dnvec_descr {
    int64_t size;
    rukh::Array values;
    rocsparse_datatype type;
    int batches = 1;
    int64_t batch_stride = 0;
    rocsparse_pointer_mode pointer_mode =
        rocsparse_pointer_mode_device;  ///< Only a scalar's differs.
};

struct _rocsparse_dnmat_descr {
    int64_t rows;
    int64_t cols;
    int64_t ld;
    rukh::Array values;
    rocsparse_datatype type;
    rocsparse_order order;
    int batches = 1;
    int64_t batch_stride = 0;
    /// If it was created as a tensor. Its address is the one in `values`.
    std::optional<rukh::Tensor> tensor{};
    bool is_matrix = true;  ///< Otherwise only the values and the type above hold.
};

struct _rocsparse_spmat_descr {
    rocsparse_format format;
    int64_t rows;  ///< BSR counts rows, cols and nnz in blocks.
    int64_t cols;
    int64_t nnz;
    rukh::Array row_data{};  ///< Offsets for CSR, BSR and sliced ELL; both indices for COO-AoS.
    rukh::Array col_data{};  ///< Offsets for CSC.
    rukh::Array values;
    rocsparse_indextype row_type;
    rocsparse_indextype col_type;
    rocsparse_index_base base;
    rocsparse_datatype type;
    int64_t ell_width = 0;
    int64_t slice_size = 1;
    int64_t padded_nnz = 0;  ///< The length of sliced ELL's arrays. Its nnz leaves the padding out.
    int64_t block_dim = 1;
    rocsparse_direction block_direction = rocsparse_direction_row;
    rukh::Layout layout = rukh::layout_of(format);
    _rocsparse_mat_descr attributes{};
    int batches = 1;
    int64_t offsets_batch_stride = 0;
    int64_t indices_batch_stride = 0;
    int64_t entries_batch_stride = 0;  ///< This is the values'. Only BSR's indices may differ.
    int64_t values_batch_stride = 0;   ///< It counts values, for the solves and factorisations.
    bool is_pattern = false;           ///< It has no values, and may have ids.
    rukh::Array entry_ids{};
    // What earlier stages have left on an output.
    std::optional<int64_t> count{};
    bool is_nnz_set = false;     ///< The caller has set it, in place of a count.
    rukh::Address counted_in{};  ///< The array in which the count left its offsets.
    std::optional<rukh::SpgemmTerms> terms{};
    mutable rukh::PlanStore plans{};
};
