// The description in interface/ calls these where rocSPARSE has no function of the right shape.
#pragma once

#include "compat/hipsparse/csrgemm.hpp"
#include "compat/hipsparse/forward.hpp"
#include "compat/hipsparse/memory.hpp"
#include "compat/hipsparse/owned.hpp"
#include "compat/hipsparse/solves.hpp"
#include "compat/hipsparse/sort.hpp"
#include "compat/hipsparse/spgeam.hpp"
#include "compat/hipsparse/spgemm.hpp"

namespace rukh::hipsparse {

inline constexpr auto kNoTranspose = rocsparse_operation_none;
inline constexpr auto kTranspose = rocsparse_operation_transpose;
inline constexpr auto kForce = rocsparse_analysis_policy_force;
inline constexpr auto kAuto = rocsparse_solve_policy_auto;

inline void csrgeam_size(void* handle, int m, int n, void* descrA, int nnzA, void* descrB, int nnzB,
                         void* descrC, size_t* size) {
    required("handle", handle);
    for (const auto& [name, value] :
         {std::pair{"m", m}, {"n", n}, {"nnzA", nnzA}, {"nnzB", nnzB}}) {
        if (value < 0) {
            throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE,
                          std::string(name) + " is " + std::to_string(value)};
        }
    }
    required("descrA", descrA);
    required("descrB", descrB);
    required("descrC", descrC);
    *required("pBufferSizeInBytes", size) = kTokenSize;
}

inline Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> general_matrix() {
    rocsparse_mat_descr created = nullptr;
    require(rocsparse_create_mat_descr(&created));
    return decltype(general_matrix())(created);
}

template <class Descr>
void create_descr(Descr** descr) {
    required("descr", descr);
    *descr = new Descr;
}

template <class Descr>
void destroy_descr(Descr* descr) {
    delete descr;
}

inline rocsparse_direction direction_of(hipsparseOrder_t order) {
    return to_roc<rocsparse_order>(order) == rocsparse_order_row ? rocsparse_direction_row
                                                                 : rocsparse_direction_column;
}

/// A descriptor of rocSPARSE has square blocks.
inline int64_t block_dim_of(int64_t rows, int64_t cols) {
    if (rows != cols) {
        throw Refusal{
            rows > 0 && cols > 0 ? HIPSPARSE_STATUS_NOT_SUPPORTED : HIPSPARSE_STATUS_INVALID_VALUE,
            "the blocks are " + std::to_string(rows) + " x " + std::to_string(cols) +
                ", not square"};
    }
    return rows;
}

/// An allocation for no entries gives null, which rocSPARSE refuses for COO alone.
inline rocsparse_status set_coo_arrays(rocsparse_spmat_descr descr, void* rows, void* columns,
                                       void* values) {
    int64_t nnz = 0;
    require(rocsparse_spmat_get_nnz(descr, &nnz));
    if (nnz == 0 && rows == nullptr && columns == nullptr && values == nullptr) {
        return rocsparse_status_success;
    }
    return rocsparse_coo_set_pointers(descr, rows, columns, values);
}

/// hipSPARSE's first form of the transposition takes no buffer, so this allocates one.
template <class T, auto kCsr2csc>
rocsparse_status csr2csc_without_buffer(rocsparse_handle handle, int m, int n, int nnz,
                                        const T* values, const int* offsets, const int* columns,
                                        T* new_values, int* rows, int* new_offsets,
                                        rocsparse_action action, rocsparse_index_base base) {
    size_t size = 0;
    require(rocsparse_csr2csc_buffer_size(handle, m, n, nnz, offsets, columns, action, &size));
    const Memory memory(handle);
    const Memory::Block buffer = memory.allocate(size);
    const rocsparse_status status =
        kCsr2csc(handle, m, n, nnz, values, offsets, columns, new_values, rows, new_offsets, action,
                 base, buffer.get());
    memory.wait();
    return status;
}

}  // namespace rukh::hipsparse
