#include "ops/convert/conversions.hpp"

#include "ops/common/apart.hpp"
#include "ops/common/counts.hpp"

namespace rukh {
namespace {

/// Keeps a source apart from its outputs by copying the smaller. Returns true if that is the
/// outputs, which must then be written in the workspace first. A source's nnz may be a loose bound.
/// Rows that need no sort are read by their offsets, so there it is only an estimate of the work.
bool separate(Context& context, SparseView& source, const Arrays& outputs, int64_t output_size,
              bool is_sorted_first) {
    const bool is_read_by_offsets =
        source.has_row_offsets() && !source.has_blocks() && !is_sorted_first;
    if (source.nnz <= output_size || !is_read_by_offsets) {
        source = apart_from(context, outputs, source);
        return false;
    }
    const bool overlaps = overlaps_any(outputs, source);
    source.nnz = output_size;
    return overlaps;
}

}  // namespace

int64_t count_converted(Context& context, ConvertProblem problem) {
    int64_t count = problem.from.slots();
    if (count > 0 && !problem.keeps_count()) {
        problem.counts = true;
        problem.count = take_numbers(context, 1);
        context.run(problem);
        count = fetch(context, problem.count, 0);
    }
    check_offsets_hold(problem.to, count);
    return count;
}

void to_dense(Context& context, SparseView from, const DenseView& to) {
    const Tensor out = tensor_of(to);
    const bool is_staged =
        separate(context, from, {out}, out.shape.count(), is_16_bit_float(to.type));
    DenseView target = to;
    if (is_staged) {
        const bool by_rows = to.has_contiguous_rows();
        target.data = take_tensor(context, out.type, out.shape).data;
        target.row_stride = by_rows ? to.cols : 1;
        target.col_stride = by_rows ? 1 : to.rows;
    }
    fill_with_zeros(context, tensor_of(target));
    context.run(ToDenseProblem{from, target});
    if (is_staged) {
        copy_tensor(context, tensor_of(target), out);
    }
}

void to_ell(Context& context, SparseView from, const SparseView& to) {
    const bool is_staged = separate(context, from, arrays_of(to), to.nnz, false);
    const SparseView target = is_staged ? take_like(context, to) : to;
    context.run(ConvertProblem{from, target});
    if (is_staged) {
        context.run(CopyMatrixProblem{target, to});
    }
}

int64_t count_nonzeros(Context& context, const DenseView& from, const SparseView& to,
                       const IndexView& row_counts, const Scalar& threshold) {
    const IndexView total = take_numbers(context, 1);
    context.run(FromDenseProblem{from, to, true, total, row_counts, threshold});
    const int64_t count = fetch(context, total, 0);
    check_offsets_hold(to, count);
    return count;
}

void from_dense(Context& context, const DenseView& from, const SparseView& to, bool is_counted,
                const Scalar& threshold) {
    if (context.runs()) {
        refuse_overlap(arrays_of(to), tensor_of(from));
    }
    const IndexView total = take_numbers(context, 1);
    if (!is_counted && !to.has_padding()) {
        context.run(FromDenseProblem{from, to, true, total, {}, threshold});
    }
    context.run(FromDenseProblem{from, to, false, total, {}, threshold});
}

int64_t count_kept(Context& context, CompressProblem problem) {
    problem.counts = true;
    problem.count = take_numbers(context, 1);
    context.run(problem);
    return fetch(context, problem.count, 0);
}

}  // namespace rukh
