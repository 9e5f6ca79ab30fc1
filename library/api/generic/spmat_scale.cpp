// The scaling of a sparse matrix's values.
#include "api/common/operands.hpp"
#include "api/common/protocol.hpp"
#include "ops/common/execution.hpp"
#include "ops/common/scalars.hpp"
#include "ops/dense/tensors.hpp"

using namespace rukh;

namespace {

DenseView values_in_a_column(const SparseView& matrix) {
    return {matrix.values, matrix.type, false, matrix.slots(), 1, 1, matrix.slots(), 1, 0};
}

SparseView scaled_view(const char* name, const _rocsparse_spmat_descr& matrix) {
    if (matrix.batches > 1) {
        fail(rocsparse_status_not_implemented, name, " has ", matrix.batches,
             " batches, but this call takes one");
    }
    check_is_float(name, matrix.type);
    return sparse_view(name, matrix);
}

void check_are_alike(const _rocsparse_spmat_descr& source, const _rocsparse_spmat_descr& target) {
    if (source.format != target.format) {
        fail(rocsparse_status_not_implemented, "source has the format ", source.format,
             ", but target ", target.format);
    }
    if (source.type != target.type) {
        fail(rocsparse_status_type_mismatch, "source is ", describe(source.type).name,
             ", but target is ", describe(target.type).name);
    }
}

}  // namespace

rocsparse_status rocsparse_spmat_scale(rocsparse_handle handle, rocsparse_const_dnvec_descr alpha,
                                       rocsparse_const_spmat_descr source,
                                       rocsparse_spmat_descr target, rocsparse_error* p_error) {
    return on_handle(__func__, handle, traced(alpha, source, target), p_error, [&] {
        check(ARG(alpha), ARG(source), ARG(target));
        check_are_alike(*source, *target);
        const SparseView from = scaled_view("source", *source);
        const SparseView to = scaled_view("target", *target);
        check_same_shape({"source", from}, {"target", to});
        if (from.shape() != to.shape()) {
            fail(rocsparse_status_invalid_size, "source has ", from.slots(), " values and target ",
                 to.slots(), "; they must have the same entries and blocks");
        }
        if (alpha->size != 1) {
            fail(rocsparse_status_invalid_size, "alpha has ", alpha->size, " elements, not one");
        }
        check_converts("alpha", alpha->type, "target", to.type);
        if (to.nnz == 0) {
            return;
        }
        check_has_values("source", from);
        check_output("target", target->values);
        const void* value = nullptr;
        alpha->values.give(&value);
        const Scalar given = scalar(alpha->pointer_mode, value, alpha->type);
        target->plans.forget_values();
        compute(*handle, {}, [&](Context& context) {
            const Scalar factor = converted(context, given, accumulator_type_of(to.type));
            const Tensor out = tensor_of(values_in_a_column(to));
            const DenseView in = values_in_a_column(from);
            scale_tensor(context, factor,
                         tensor_of(in.data == out.data ? in : apart_from(context, out, in, factor)),
                         out);
        });
    });
}
