// csru2csr and csr2csru, which sort a matrix with its values and put it back.
#pragma once

#include <algorithm>

#include "compat/hipsparse/memory.hpp"

struct csru2csrInfo {
    rukh::hipsparse::KeptBlock permutation;  ///< It has the old position of each entry.
    int nnz = 0;
};

namespace rukh::hipsparse {

/// Whether there is nothing to sort. Otherwise it requires all the pointers.
inline bool is_empty_to_sort(hipsparseHandle_t handle, int m, int n, int nnz,
                             std::initializer_list<const void*> pointers) {
    required("handle", handle);
    if (m < 0 || n < 0 || nnz < 0 || (nnz > 0 && (m == 0 || n == 0))) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, "m is " + std::to_string(m) + ", n " +
                                                          std::to_string(n) + " and nnz " +
                                                          std::to_string(nnz)};
    }
    if (nnz > 0 && std::ranges::count(pointers, nullptr) > 0) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE,
                      "the descriptor, an array, info or the buffer is null"};
    }
    return nnz == 0;
}

/// The buffer serves the sort, and then holds one array while that is permuted.
template <class T>
void unsorted_buffer_size(hipsparseHandle_t handle, int m, int n, int nnz, const void* values,
                          const int* offsets, const int* columns, csru2csrInfo_t info,
                          size_t* size) {
    size_t of_sort = kTokenSize;
    if (!is_empty_to_sort(handle, m, n, nnz, {values, offsets, columns, info})) {
        forward(rocsparse_csrsort_buffer_size, handle, m, n, nnz, offsets, columns, &of_sort);
    }
    *required("pBufferSizeInBytes", size) = std::max(of_sort, nnz * sizeof(T));
}

template <class T, auto kGather>
void sort_with_values(hipsparseHandle_t handle, int m, int n, int nnz, hipsparseMatDescr_t descr,
                      void* values, const int* offsets, int* columns, csru2csrInfo_t info,
                      void* buffer) {
    if (is_empty_to_sort(handle, m, n, nnz, {descr, values, offsets, columns, info, buffer})) {
        return;
    }
    if (info->nnz != nnz) {
        info->permutation = KeptBlock(handle, nnz * sizeof(int));
    }
    info->nnz = 0;  // A sort that is refused leaves no order.
    auto* const permutation = static_cast<int*>(info->permutation.get());
    info->permutation.use(handle, [&] {
        forward(rocsparse_create_identity_permutation, handle, nnz, permutation);
        forward(rocsparse_csrsort, handle, m, n, nnz, descr, offsets, columns, permutation, buffer);
        forward(kGather, handle, nnz, values, buffer, permutation, rocsparse_index_base_zero);
        Memory(handle).copy(values, buffer, nnz * sizeof(T));
    });
    info->nnz = nnz;
}

template <class T, auto kScatter>
void restore_order(hipsparseHandle_t handle, int m, int n, int nnz, hipsparseMatDescr_t descr,
                   void* values, const int* offsets, int* columns, csru2csrInfo_t info,
                   void* buffer) {
    if (is_empty_to_sort(handle, m, n, nnz, {descr, values, offsets, columns, info, buffer})) {
        return;
    }
    if (info->nnz != nnz) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, "nnz is " + std::to_string(nnz) +
                                                          ", but info has the order of " +
                                                          std::to_string(info->nnz) + " entries"};
    }
    const void* permutation = info->permutation.get();
    const Memory memory(handle);
    info->permutation.use(handle, [&] {
        forward(rocsparse_isctr, handle, nnz, columns, permutation, buffer,
                rocsparse_index_base_zero);
        memory.copy(columns, buffer, nnz * sizeof(int));
        forward(kScatter, handle, nnz, values, permutation, buffer, rocsparse_index_base_zero);
        memory.copy(values, buffer, nnz * sizeof(T));
    });
}

}  // namespace rukh::hipsparse
