#include "kernels/gpu/spmm/fix_up.hpp"

#include "kernels/common/product.hpp"
#include "kernels/gpu/spmm/warp_tasks.hpp"

namespace rukh::gpu {

/// The fix-up of Merrill and Garland (2016). A lane takes one column of the row that a tile carries
/// out.
template <class In, class Acc>
struct FixUpKernel {
    static constexpr int kThreads = WarpTasks::kThreads;

    struct Shared {};

    SpmmProblem problem;
    Tiles tiles;
    WarpTasks tasks;

    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        const Acc alpha = read<Acc>(problem.alpha);
        const Acc beta = read<Acc>(problem.beta);
        tasks.for_each([&](int64_t batch, int64_t task) {
            const int64_t i = task * lane_count() + lane_index();
            if (alpha == Acc{}) {
                scale(batch, i, beta);
            } else {
                add_split_row(batch, i / problem.out.cols, i % problem.out.cols, alpha, beta);
            }
        });
    }

    RUKH_DEVICE void add_split_row(int64_t batch, int64_t tile, int64_t column, Acc alpha,
                                   Acc beta) const {
        const int64_t row = tile < tiles.count ? tiles.split_row(batch, tile) : -1;
        const int64_t later = row >= 0 ? tiles.last_of(problem.index.rows, batch, row) - tile : 0;
        const int64_t step = 2 * tiles.partial_bytes / sizeof(Acc);
        const Acc rest = add_partial_sums(tiles.partial<Acc>(batch, 0, false),
                                          (tile + 1) * step + column, step, later);
        if (row >= 0) {
            const Acc sum = tiles.partial<Acc>(batch, tile, true)[column] + rest;
            finish<In>(problem, batch, row, column, alpha, sum, beta);
        }
    }

    RUKH_DEVICE void scale(int64_t batch, int64_t first, Acc beta) const {
        const DenseView& out = problem.out;
        if (beta == from_integer<Acc>(1)) {
            return;
        }
        // Neighbouring lanes take neighbouring elements.
        const bool by_rows = out.col_stride == 1;
        const int64_t line = by_rows ? out.cols : out.rows;
        RUKH_NO_UNROLL
        for (int64_t i = first; i < out.rows * out.cols; i += tasks.count * lane_count()) {
            const int64_t row = by_rows ? i / line : i % line;
            const int64_t column = by_rows ? i % line : i / line;
            update<In>(out.data, out.type, out_position(out, batch, row, column), false, Acc{},
                       beta);
        }
    }
};

void fix_up_product(const Queue& queue, const SpmmProblem& problem, const Tiles& tiles) {
    const WarpTasks tasks{problem.out.batches,
                          divide_up(tiles.count * problem.out.cols, queue.device.lanes)};
    visit_product(problem.in.type, problem.acc_type, [&]<class In, class Acc>() {
        launch(queue, tasks.grid(queue), FixUpKernel<In, Acc>{problem, tiles, tasks});
    });
}

void scale_output(const Queue& queue, SpmmProblem problem) {
    problem.alpha = Scalar::zero(problem.alpha.type);
    // With a tile for each row, each element of the output has a lane.
    Tiles rows(problem, 1);
    rows.count = problem.out.rows;
    fix_up_product(queue, problem, rows);
}

}  // namespace rukh::gpu
