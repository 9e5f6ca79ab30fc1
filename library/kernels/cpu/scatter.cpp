#include "kernels/cpu/scatter.hpp"

#include "kernels/cpu/direct_spmv.hpp"
#include "kernels/cpu/parallel.hpp"
#include "kernels/cpu/readings.hpp"
#include "kernels/product.hpp"

namespace rukh::cpu {
namespace {

/// Takes all entries in their order for some columns. Threads share no output, so bits repeat.
template <class In, class Sum>
void scatter_columns(const SpmmProblem& problem, int64_t batch, int64_t first, int64_t width) {
    const SparseView& matrix = problem.matrix;
    const DenseView in = problem.in;
    const DenseView out = problem.out;
    const In* x = pointer<const In>(in.data) + batch * in.batch_stride + first * in.col_stride;
    Sum* y = pointer<Sum>(out.data) + batch * out.batch_stride + first * out.col_stride;
    const Sum alpha = read<Sum>(problem.alpha);
    const EntryTasks tasks(matrix, 1, 1);
    EntryBlock block;
    visit_values<Sum>(matrix, [&](const auto* all_values) {
        const auto* values = all_values + matrix.first_value(batch);
        const auto add = [&](int64_t row, int64_t column, int64_t source) {
            const Sum factor =
                alpha * conjugate_if(in.conjugate, factor_at<Sum>(problem, values, source));
            const In* __restrict from = x + column * in.row_stride;
            Sum* __restrict to = y + row * out.row_stride;
            for (int64_t l = 0; l < width; ++l) {
                to[l] = to[l] + factor * conjugate_if(in.conjugate, convert<Sum>(from[l]));
            }
        };
        for (int64_t task = 0; task < tasks.count(); ++task) {
            for (EntryReader reader(matrix, tasks, batch, task); reader.read(block);) {
                for_each_reading(problem, block, 0, add);
            }
        }
    });
}

}  // namespace

void scatter(const Queue& queue, const SpmmProblem& problem) {
    if (is_direct_spmv(problem)) {
        return add_direct_spmv(queue, problem);
    }
    const DenseView& out = problem.out;
    const int threads = threads_for(queue, 1.0 * out.batches * out.cols * problem.matrix.slots());
    const bool contiguous = problem.in.has_contiguous_rows() && out.has_contiguous_rows();
    const int64_t width = contiguous ? round_up(divide_up(out.cols, threads), 16) : 1;
    const int64_t strips = divide_up(out.cols, width);
    visit_product(problem.in.type, problem.sum_type, [&]<class In, class Sum>() {
        for_each_task(threads, out.batches * strips, [&](int64_t i) {
            const int64_t first = i % strips * width;
            scatter_columns<In, Sum>(problem, i / strips, first, std::min(width, out.cols - first));
        });
    });
}

}  // namespace rukh::cpu
