// The colouring of a matrix's rows.
#include "api/typed/typed.hpp"
#include "ops/solve/colouring.hpp"

namespace rukh {

void typed::csrcolor(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                     rocsparse_int nnz, rocsparse_mat_descr descr, const void* csr_val,
                     const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                     const void* fraction_to_color, rocsparse_int* ncolors, rocsparse_int* coloring,
                     rocsparse_int* reordering, rocsparse_mat_info info) {
    check(ARG(m), ARG(nnz));
    if (m == 0 || nnz == 0) {
        return;
    }
    check_is_general_and_sorted(ARG(descr));
    const SparseView matrix = with_values(
        compressed(m, m, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), descr->base), ARG(csr_val), type);
    check(ARG(fraction_to_color), ARG(ncolors), ARG(coloring), ARG(info));
    check_may_wait(handle);
    const Colouring found = colour_rows(handle, matrix);
    const size_t size = found.colours.size() * sizeof(rocsparse_int);
    copy_and_wait(handle, Address(coloring), Address(found.colours.data()), size);
    if (reordering != nullptr) {
        copy_and_wait(handle, Address(reordering), Address(found.rows_by_colour.data()), size);
    }
    *ncolors = found.colour_count;
}

}  // namespace rukh
