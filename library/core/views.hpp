// What kernels are given: small copyable descriptions of arrays, free of the API's variety.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#include "core/layout.hpp"

namespace rukh {

/// A place in a back end's memory. Host code can move it but not read through it: only
/// kernels/common/access.hpp turns it back into a pointer.
class Address {
public:
    Address() = default;

    explicit Address(const void* pointer)
        : pointer_(static_cast<char*>(const_cast<void*>(pointer))) {}

    RUKH_HOST_DEVICE explicit operator bool() const {
        return pointer_ != nullptr;
    }

    bool operator==(const Address&) const = default;

    /// Null stays null, since an array without elements need not exist.
    Address operator+(int64_t bytes) const {
        return Address(pointer_ != nullptr ? pointer_ + bytes : nullptr);
    }

    int64_t operator-(Address other) const {
        return static_cast<int64_t>(reinterpret_cast<uintptr_t>(pointer_) -
                                    reinterpret_cast<uintptr_t>(other.pointer_));
    }

    /// The bytes from here to the next multiple of `alignment`.
    int64_t gap_to(int64_t alignment) const {
        return static_cast<int64_t>(-reinterpret_cast<uintptr_t>(pointer_) % alignment);
    }

private:
    friend struct KernelAccess;
    char* pointer_ = nullptr;
};

/// Alpha or beta: a value copied from the host, or a place to read it from when the work runs.
struct Scalar {
    rocsparse_datatype type;
    bool conjugate;
    Address device;
    alignas(16) unsigned char host[16];  ///< cuBLAS needs this alignment for a complex double.

    static Scalar zero(rocsparse_datatype type) {
        return {type, false, {}, {}};
    }

    /// The type is one of the four floats.
    static Scalar real(rocsparse_datatype type, double wide) {
        Scalar scalar = zero(type);
        const auto narrow = static_cast<float>(wide);
        if (type == rocsparse_datatype_f32_r || type == rocsparse_datatype_f32_c) {
            std::memcpy(scalar.host, &narrow, sizeof narrow);
        } else {
            std::memcpy(scalar.host, &wide, sizeof wide);
        }
        return scalar;
    }

    static Scalar one(rocsparse_datatype type) {
        return real(type, 1);
    }

    Scalar conjugated() const {
        Scalar scalar = *this;
        scalar.conjugate = !conjugate;
        return scalar;
    }
};

/// Element (batch, i, j) is at batch * batch_stride + i * row_stride + j * col_stride.
struct DenseView {
    Address data;
    rocsparse_datatype type;
    bool conjugate;
    int64_t rows;
    int64_t cols;
    int64_t row_stride;
    int64_t col_stride;
    int64_t batches;
    int64_t batch_stride;  ///< 0 when there is one batch, which makes it broadcast.

    DenseView transposed() const {
        DenseView view = *this;
        std::swap(view.rows, view.cols);
        std::swap(view.row_stride, view.col_stride);
        return view;
    }

    bool has_contiguous_rows() const {
        return col_stride == 1 || cols <= 1;
    }
};

/// Offsets or indices. Number i of a batch is at batch * batch_stride + i * stride.
struct IndexView {
    Address data;
    bool wide;  ///< int64_t, else int32_t.
    int stride;
    int64_t batch_stride;

    int size() const {
        return wide ? 8 : 4;
    }

    IndexView of_batch(int64_t batch) const {
        return {data + batch * batch_stride * size(), wide, stride, 0};
    }
};

struct EntryRange {
    int64_t begin;
    int64_t end;
};

struct SparseView : SparseShape {
    bool transposed;  ///< The view is the transpose of the caller's matrix, which was CSC.
    int base;
    IndexView row;
    IndexView col;
    Address values;
    rocsparse_datatype type;
    int64_t batches;
    int64_t batch_stride;  ///< This counts blocks.

    /// A zero-based pattern, without blocks or batches.
    static SparseView of(const SparseShape& shape, IndexView row, IndexView col) {
        return {shape, false, 0, row, col, {}, rocsparse_datatype_f32_r, 1, 0};
    }

    static SparseView csr(int64_t rows, int64_t cols, int64_t nnz, IndexView row, IndexView col) {
        return of({layout_of(rocsparse_format_csr), rows, cols, nnz}, row, col);
    }

    static SparseView coo(int64_t rows, int64_t cols, int64_t nnz, IndexView row, IndexView col) {
        return of({layout_of(rocsparse_format_coo), rows, cols, nnz}, row, col);
    }

    /// The same entries in CSR, given offsets for the order that they are in.
    SparseView with_row_offsets(IndexView offsets) const {
        SparseView view = *this;
        view.layout = layout_of(rocsparse_format_csr);
        view.row = offsets;
        return view;
    }

    /// The matrix in which each block is one entry, without values.
    SparseView block_pattern() const {
        SparseView view = *this;
        view.block = {};
        view.values = {};
        return view;
    }

    const SparseShape& shape() const {
        return *this;
    }

    /// These two count the elements of the matrix that the view stands for.
    int64_t true_rows() const {
        return transposed ? stored_cols() : stored_rows();
    }

    int64_t true_cols() const {
        return transposed ? stored_rows() : stored_cols();
    }

    RUKH_HOST_DEVICE int64_t first_value(int64_t batch) const {
        return batch * batch_stride * block.size();
    }
};

}  // namespace rukh
