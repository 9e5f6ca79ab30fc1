#pragma once

#include "api/auxiliary/hyb_mat.hpp"
#include "api/typed/typed.hpp"

namespace rukh {

/// The two parts of a HYB matrix, with its fields checked.
struct HybParts {
    HybParts(const _rocsparse_hyb_mat& hyb, rocsparse_index_base base);

    /// This also refuses a matrix of another type.
    HybParts(const _rocsparse_hyb_mat& hyb, rocsparse_index_base base, rocsparse_datatype type);

    bool has_entries() const {
        return ell.nnz > 0 || coo.nnz > 0;
    }

    SparseView ell;
    SparseView coo;
    SparseView coo_by_rows;  ///< The same entries, with offsets if the object has them.
};

}  // namespace rukh
