// Block-sparse SDDMM as a tiled dense product that computes only the stored blocks (Gray, Radford
// and Kingma, 2017). The blocks are split into strips of 16 columns. A block of threads takes a run
// of strips, whatever their rows, and four strips of one row share their loads of the left operand.
#include "kernels/gpu/sddmm/matrix_units.hpp"

#include "kernels/formats/gpu/blocks.hpp"
#include "kernels/gpu/base/panel_product.hpp"
#include "kernels/gpu/sddmm/settings.hpp"

namespace rukh::gpu {

template <class T, int kHeight>
struct MatrixUnitSddmmKernel {
    using Product = PanelProduct<T, kHeight>;
    static constexpr int kThreads = kTeams * kTeamThreads;
    static constexpr int kResidentThreads = 512;

    /// The columns of both are the terms.
    struct Panels {
        PanelMemory<T, kHeight, kPanelSide> left;
        PanelMemory<T, kPanelSide, kPanelSide> right;
    };

    union Shared {
        Panels panels;
        typename Product::Strips strips;
    };

    /// A team's part of the output.
    struct Strip {
        bool is_stored;  ///< This is false for padding, and if the row or the run has ended.
        int64_t col;
        int64_t first_value;
    };

    SddmmProblem problem;
    Lines left_lines;
    Lines right_lines;
    BlockValues values;
    int run;  ///< It counts the strips of a task.

    RUKH_DEVICE void operator()(Shared& shared) const {
        const SparseView& out = problem.out;
        if (!has_product() && read<float>(problem.beta) == 1) {
            return;
        }
        const int64_t layers = out.block.rows / kHeight;
        for (int64_t batch = block_y(); batch < out.batches; batch += grid_y()) {
            const EntryRange all = stored_entries(out, batch);
            const int64_t end = all.end * strips_in_block();
            for (int64_t task = block_x();; task += grid_x()) {
                const int64_t first = all.begin * strips_in_block() + task / layers * run;
                if (first >= end) {
                    break;
                }
                multiply_run(shared, batch, {first, smaller(first + run, end)},
                             task % layers * kHeight);
            }
        }
    }

    RUKH_DEVICE bool has_product() const {
        return problem.left.cols > 0 && read<float>(problem.alpha) != 0;
    }

    RUKH_DEVICE int64_t strips_in_block() const {
        return problem.out.block.cols / kUnitSide;
    }

    /// It takes kHeight rows of each strip, from the row `top` of its block on.
    RUKH_DEVICE void multiply_run(Shared& shared, int64_t batch, EntryRange strips,
                                  int64_t top) const {
        const SparseView& out = problem.out;
        NumberedRow row{0, 0};
        while (strips.begin < strips.end) {
            if (strips.begin >= row.end * strips_in_block()) {
                row = row_with_number(out, batch, strips.begin / strips_in_block());
            }
            const int64_t own = strips.begin + team_index();
            strips.begin =
                smaller(strips.begin + kTeams, smaller(strips.end, row.end * strips_in_block()));
            multiply_strips(shared, batch, row.row * out.block.rows + top,
                            own < strips.begin ? strip_of(batch, row, own, top) : Strip{});
        }
    }

    RUKH_DEVICE Strip strip_of(int64_t batch, const NumberedRow& row, int64_t number,
                               int64_t top) const {
        const SparseView& out = problem.out;
        const int64_t entry = entry_with_number(out, row, number / strips_in_block());
        const int64_t col_in_block = number % strips_in_block() * kUnitSide;
        const int64_t index = read(out.col, batch, entry);
        if (is_padding(out, index)) {
            return {};
        }
        return {true, (index - out.base) * out.block.cols + col_in_block,
                out.first_value(batch) + values.first_of(row.row, entry) +
                    values.lines.position(top, col_in_block)};
    }

    RUKH_DEVICE void multiply_strips(Shared& shared, int64_t batch, int64_t row,
                                     const Strip& strip) const {
        const SparseView& out = problem.out;
        Product product;
        if (has_product()) {
            visit_orders(left_lines, right_lines, [&](auto left_by_rows, auto right_by_rows) {
                add_terms<left_by_rows(), right_by_rows()>(shared.panels, batch, row, strip,
                                                           product);
            });
        }
        const ProductOutput output{
            out.values,    out.type == rocsparse_datatype_f32_r, values.lines,
            has_product(), read<float>(problem.alpha),           read<float>(problem.beta)};
        sync_block();
        product.store(shared.strips, output, strip.first_value, strip.is_stored ? kUnitSide : 0);
    }

    template <bool kLeftByRows, bool kRightByRows>
    RUKH_DEVICE void add_terms(Panels& panels, int64_t batch, int64_t row, const Strip& strip,
                               Product& product) const {
        const DenseView& left = problem.left;
        const DenseView& right = problem.right;
        const auto left_panel = panels.left.template in_order<kLeftByRows>();
        const auto right_panel = panels.right.template in_order<kRightByRows>();
        const bool moves_left = team_index() * kUnitSide < kHeight;
        const int64_t left_row = row + team_index() * kUnitSide;
        for (int64_t term = 0; term < left.cols; term += kPanelSide) {
            const int terms = static_cast<int>(smaller(left.cols - term, kPanelSide));
            const SliceCopy<T, kPanelSide, kLeftByRows> of_left(
                left.data, batch * left.batch_stride + left_lines.position(left_row, term),
                left_lines, moves_left ? terms : 0);
            const SliceCopy<T, kPanelSide, kRightByRows> of_right(
                right.data, batch * right.batch_stride + right_lines.position(strip.col, term),
                right_lines, strip.is_stored ? terms : 0);
            sync_block();
            if (moves_left) {
                of_left.store(left_panel);
            }
            of_right.store(right_panel);
            sync_block();
            product.add(left_panel, right_panel.transposed());
        }
    }
};

namespace {

/// Runs are as long as still fills the device, since each starts with a search for its row.
int run_length(const Queue& queue, double strips) {
    constexpr int kMaxPanelsInRun = 8;
    constexpr int kBlocksToFill = 16;
    const double panels = strips / kTeams / kBlocksToFill / queue.device.multiprocessors;
    return kTeams * static_cast<int>(std::clamp<double>(panels, 1, kMaxPanelsInRun));
}

}  // namespace

void multiply_on_matrix_units(const Queue& queue, const SddmmProblem& problem) {
    const SparseView& out = problem.out;
    const int max_height = queue.value_of(
        kSddmmMatrixRows, class_of(out.stored_rows(), out.slots(), problem.left.cols));
    const int64_t strips = out.nnz * (out.block.cols / kUnitSide);
    const auto multiply = [&]<class T, int kHeight>() {
        const int64_t layers = out.block.rows / kHeight;
        const int run = run_length(queue, 1.0 * strips * layers * out.batches);
        launch(
            queue, grid_for(queue, divide_up(strips, run) * layers, out.batches),
            MatrixUnitSddmmKernel<T, kHeight>{problem, Lines::of(problem.left),
                                              Lines::of(problem.right), BlockValues::of(out), run});
    };
    const double tasks = 1.0 * out.slots() * out.batches / (kUnitSide * kPanelSide);
    visit_panel_product(queue, problem.left.type, out.block.rows, max_height, tasks, multiply);
}

}  // namespace rukh::gpu
