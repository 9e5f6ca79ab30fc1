// Conversions between sparse and dense matrices.
#include "api/common/contents.hpp"
#include "api/common/formats.hpp"
#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "ops/convert/conversions.hpp"

using namespace rukh;

namespace {

/// The counts of a row of up to 2048 columns stay in the buffer. Longer rows are counted again.
constexpr int kBytesForARow = 72;

DenseView dense_like(const char* name, const _rocsparse_dnmat_descr& matrix,
                     const SparseView& sparse) {
    const DenseView view = dense_view(name, matrix, rocsparse_operation_none);
    check_is_float(name, view.type);
    check_one_batch(name, view.batches);
    return leading_part(name, view, sparse.true_rows(), sparse.true_cols());
}

/// From ROCm 10.0, a Blocked-ELL target starts without columns, and the count finds them.
void check_needs_no_blocks(const _rocsparse_handle& handle, const DenseView& from) {
    const SparseView rows = SparseView::csr(from.rows, from.cols, 0, {{}, true, 1, 0}, {});
    if (count_with(handle, {},
                   [&](Context& context) { return count_nonzeros(context, from, rows); }) > 0) {
        fail(rocsparse_status_not_implemented,
             "mat_B is Blocked-ELL with an ell_cols of 0, but mat_A has entries; give its block "
             "columns, as for cuSPARSE");
    }
}

}  // namespace

rocsparse_status rocsparse_sparse_to_dense(rocsparse_handle handle,
                                           rocsparse_const_spmat_descr mat_A,
                                           rocsparse_dnmat_descr mat_B,
                                           rocsparse_sparse_to_dense_alg alg, size_t* buffer_size,
                                           void* temp_buffer) {
    return on_handle(__func__, handle, traced(mat_A, mat_B, alg, buffer_size, temp_buffer), [&] {
        check(ARG(mat_A), ARG(mat_B), ARG(alg));
        check_buffer_pointers(buffer_size, temp_buffer);
        const SparseView from = single_view("mat_A", *mat_A);
        check_converts("mat_A", from.type, "mat_B", mat_B->type);
        const DenseView to = dense_like("mat_B", *mat_B, from);
        const auto operation = [&](Context& context) {
            to_dense(context, from, to);
        };
        if (temp_buffer == nullptr) {
            workspace_size_of(*handle, operation);  // Refuses a problem that is too large.
            *buffer_size = kTokenBufferSize;
            return;
        }
        if (to.rows > 0 && to.cols > 0) {
            check_output("mat_B", mat_B->values);
        }
        check_has_values("mat_A", from);
        check_pattern(*handle, "mat_A", from);
        compute(*handle, {}, operation);
    });
}

rocsparse_status rocsparse_dense_to_sparse(rocsparse_handle handle,
                                           rocsparse_const_dnmat_descr mat_A,
                                           rocsparse_spmat_descr mat_B,
                                           rocsparse_dense_to_sparse_alg alg, size_t* buffer_size,
                                           void* temp_buffer) {
    return on_handle(__func__, handle, traced(mat_A, mat_B, alg, buffer_size, temp_buffer), [&] {
        check(ARG(mat_A), ARG(mat_B), ARG(alg));
        check_buffer_pointers(buffer_size, temp_buffer);
        // The caller gives the pattern of Blocked-ELL, so only its values are written.
        const bool has_pattern = mat_B->format == rocsparse_format_bell;
        if (!has_pattern && !is_csr_or_coo(mat_B->format)) {
            fail(rocsparse_status_not_implemented, "mat_B has the format ", mat_B->format,
                 ", not CSR, CSC, COO, COO-AoS or Blocked-ELL; rocsparse_sparse_to_sparse makes "
                 "ELL or BSR from CSR");
        }
        const SparseView to = single_view("mat_B", *mat_B);
        check_converts("mat_A", mat_A->type, "mat_B", to.type);
        const DenseView from = dense_like("mat_A", *mat_A, to);
        check_indices_reach("mat_B", to);
        // Upstream's buffer has a number for each row of the target.
        const Buffer buffer{Address(temp_buffer),
                            linear_buffer_size(to.cols > 0 ? to.rows : 0, kBytesForARow)};
        const int64_t needed = workspace_size_of(
            *handle, [&](Context& context) { from_dense(context, from, to, false); });
        if (temp_buffer == nullptr) {
            *buffer_size = std::max<int64_t>(buffer.size, kTokenBufferSize);
        } else if (buffer_size != nullptr) {
            if (has_pattern && to.nnz > 0) {
                check_output("mat_B", mat_B->values);
                check_pattern(*handle, "mat_B", to);
            } else {
                check_sparse_output("mat_B", *mat_B, to);
                mat_B->plans.clear();
            }
            const bool is_counted =
                std::exchange(mat_B->counted_in, {}) == buffer.address && needed <= buffer.size;
            compute(*handle, buffer,
                    [&](Context& context) { from_dense(context, from, to, is_counted); });
        } else if (!has_pattern) {
            const int64_t count = count_with(*handle, buffer, [&](Context& context) {
                return count_nonzeros(context, from, to);
            });
            set_count(*mat_B, count);
            mat_B->counted_in = Address(temp_buffer);
        } else if (to.nnz == 0) {
            check_needs_no_blocks(*handle, from);
        }
    });
}
