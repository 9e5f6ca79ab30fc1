// A CSR matrix as its descriptor has it.
#pragma once

#include "hipsparse/memory.hpp"
#include "hipsparse/owned.hpp"

namespace rukh::hipsparse {

size_t size_of(rocsparse_indextype type);

/// Of a floating-point type.
size_t size_of(rocsparse_datatype type);

bool is_csr(hipsparseConstSpMatDescr_t matrix);

struct Csr {
    /// Refuses another format.
    static Csr of(const char* name, hipsparseConstSpMatDescr_t matrix);

    /// Also refuses arrays that are missing or read-only.
    static Csr to_fill(const char* name, hipsparseSpMatDescr_t matrix);

    OwnedMatrix describe() const;

    /// In all but their arrays.
    bool is_like(const Csr& other) const;

    /// It may wrap until rocSPARSE has accepted the rows.
    size_t offsets_size() const {
        return (static_cast<size_t>(rows) + 1) * size_of(offset_type);
    }

    size_t columns_size() const {
        return nnz * size_of(column_type);
    }

    int64_t rows;
    int64_t cols;
    int64_t nnz;
    void* offsets;
    void* columns;
    void* values;
    rocsparse_indextype offset_type;
    rocsparse_indextype column_type;
    rocsparse_index_base base;
    rocsparse_datatype type;
};

/// The multiplications in `a * b`, counted on the host.
int64_t count_products(const Memory& memory, const Csr& a, const Csr& b);

}  // namespace rukh::hipsparse
