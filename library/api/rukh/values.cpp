// The values of a sparse matrix, for layers that see only the public API.
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "ops/common/apart.hpp"

using namespace rukh;

namespace {

int64_t diagonal_length(const SparseView& matrix) {
    return std::min(matrix.stored_rows(), matrix.stored_cols());
}

}  // namespace

rocsparse_status rukh_spmat_get_values_size(rocsparse_const_spmat_descr descr, size_t* size,
                                            size_t* diagonal_size) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(size), ARG(diagonal_size));
        const SparseView matrix = sparse_view("descr", *descr);
        *diagonal_size =
            checked_size("the diagonal", diagonal_length(matrix), describe(matrix.type).size);
        *size = matrix.slots() * describe(matrix.type).size;
    });
}

rocsparse_status rukh_spmat_set_diagonal(rocsparse_handle handle, rocsparse_spmat_descr descr,
                                         const void* diagonal) {
    return on_handle(__func__, handle, traced(descr, diagonal), [&] {
        check(ARG(descr));
        const SparseView matrix = single_view("descr", *descr);
        if (matrix.nnz == 0) {
            return;
        }
        check(ARG(diagonal));
        check_output("descr", descr->values);
        const int64_t length = diagonal_length(matrix);
        refuse_overlap({values_of(matrix)},
                       Tensor::contiguous(Address(diagonal), matrix.type, {1, {length}}));
        check_pattern(*handle, "descr", matrix);
        descr->plans.forget_values();
        compute(*handle, {}, [&](Context& context) {
            context.run(SetDiagonalProblem{matrix, 0, Address(diagonal), {}});
        });
    });
}
