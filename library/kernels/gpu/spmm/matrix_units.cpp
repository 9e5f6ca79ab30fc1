// Block-sparse SpMM as a tiled dense product that skips the missing blocks (Gray, Radford and
// Kingma, 2017). A block of threads has a tile of the output, and walks a row of blocks, 64 terms
// at a time. Those may come from up to four blocks.
#include "kernels/gpu/spmm/matrix_units.hpp"

#include "core/row_index.hpp"
#include "kernels/formats/gpu/blocks.hpp"
#include "kernels/gpu/base/panel_product.hpp"
#include "kernels/gpu/plan/row_index.hpp"
#include "kernels/gpu/spmm/settings.hpp"

namespace rukh::gpu {

/// The blocks of op(A) by rows.
struct BlockRows {
    SparseView matrix;
    bool is_transposed;
    BlockValues values;
    /// The lines of a block whose rows are the terms.
    Lines lines;
    /// The matrix itself, or an index of its transpose, whose entries are blocks.
    RowIndex index;
    /// These two are the sides of a block of op(A).
    int64_t height;
    int64_t depth;
};

/// A team's way along a row of blocks, on which it takes every fourth slice of 16 terms.
class SliceWalk {
public:
    RUKH_DEVICE SliceWalk(const BlockRows& blocks, int64_t batch, int64_t row)
        : blocks_(blocks), batch_(batch), row_(row) {
        const RowRange entries = row_range(blocks.index.rows, batch, row);
        entry_ = entries.first;
        step_ = entries.step;
        slices_left_ = divide_up(entries.end - entries.first, entries.step) * slices_in_block();
        move(team_index());
    }

    /// All teams take the same number of steps.
    RUKH_DEVICE bool has_ended() const {
        return slices_left_ <= 0;
    }

    /// It loads the next index, so that the next step need not wait for it.
    RUKH_DEVICE void advance() {
        slices_left_ -= kTeams;
        move(kTeams);
    }

    /// This is false for padding and beyond the end of the row.
    RUKH_DEVICE bool is_stored() const {
        return !is_padding(blocks_.index.rows, index_);
    }

    /// The row of the dense input at which a stored slice starts.
    RUKH_DEVICE int64_t first_term() const {
        return column() * blocks_.depth + slice_ * kUnitSide;
    }

    /// Where a stored slice's first value is, in the row `top` of its block.
    RUKH_DEVICE int64_t first_value(int64_t top) const {
        const SparseView& matrix = blocks_.matrix;
        const int64_t in_block =
            matrix.first_value(batch_) + blocks_.lines.position(slice_ * kUnitSide, top);
        if (!blocks_.is_transposed) {
            return in_block + blocks_.values.first_of(row_, entry_);
        }
        const int64_t entry =
            stored_entries(matrix, batch_).begin + read(blocks_.index.permutation, batch_, entry_);
        return in_block + blocks_.values.first_of(column(), entry);
    }

private:
    RUKH_DEVICE unsigned slices_in_block() const {
        return static_cast<unsigned>(blocks_.depth) / kUnitSide;
    }

    RUKH_DEVICE int64_t column() const {
        return index_ - blocks_.index.rows.base;
    }

    RUKH_DEVICE void move(int slices) {
        slice_ += slices;
        entry_ += slice_ / slices_in_block() * step_;
        slice_ %= slices_in_block();
        index_ = team_index() < slices_left_ ? read(blocks_.index.rows.col, batch_, entry_)
                                             : kEllPadding;
    }

    const BlockRows& blocks_;
    int64_t batch_;
    int64_t row_;
    int64_t entry_ = 0;
    int64_t step_ = 0;
    int64_t slices_left_ = 0;
    unsigned slice_ = 0;  ///< It counts within the entry's block.
    int64_t index_ = 0;
};

template <class T, int kHeight>
struct MatrixUnitSpmmKernel {
    using Product = PanelProduct<T, kHeight>;
    static constexpr int kThreads = kTeams * kTeamThreads;
    static constexpr int kResidentThreads = kHeight < 64 ? 640 : 512;

    /// The rows of both are the terms.
    struct Panels {
        PanelMemory<T, kPanelSide, kHeight> values;
        PanelMemory<T, kPanelSide, kPanelSide> in;
    };

    union Shared {
        Panels panels;
        typename Product::Strips strips;
    };

    BlockRows blocks;
    DenseView in;
    DenseView out;
    Lines in_lines;
    Lines out_lines;
    Scalar alpha;
    Scalar beta;

    RUKH_DEVICE void operator()(Shared& shared) const {
        if (read<float>(alpha) == 0 && read<float>(beta) == 1) {
            return;
        }
        const int64_t across = divide_up(out.cols, kPanelSide);
        for (int64_t batch = block_y(); batch < out.batches; batch += grid_y()) {
            for (int64_t tile = block_x(); tile < out.rows / kHeight * across; tile += grid_x()) {
                multiply_tile(shared, batch, tile / across * kHeight, tile % across * kPanelSide);
            }
        }
    }

    RUKH_DEVICE void multiply_tile(Shared& shared, int64_t batch, int64_t row, int64_t col) const {
        const int cols = static_cast<int>(smaller(out.cols - col, kPanelSide));
        Product product;
        if (read<float>(alpha) != 0) {
            SliceWalk walk(blocks, batch, row / blocks.height);
            const int64_t top = row % blocks.height;
            const int64_t first_in = batch * in.batch_stride + in_lines.position(0, col);
            visit_orders(blocks.lines, in_lines, [&](auto values_by_rows, auto in_by_rows) {
                add_row<values_by_rows(), in_by_rows()>(shared.panels, walk, top, first_in, cols,
                                                        product);
            });
        }
        const float scale = read<float>(alpha);
        const ProductOutput output{out.data,  out.type == rocsparse_datatype_f32_r,
                                   out_lines, scale != 0,
                                   scale,     read<float>(beta)};
        const int strip = team_index() * kUnitSide;
        sync_block();
        product.store(shared.strips, output,
                      batch * out.batch_stride + out_lines.position(row, col + strip),
                      cols - strip);
    }

    /// Both slices of a missing block are zeros, so that no NaN spreads from either operand.
    template <bool kValuesByRows, bool kInByRows>
    RUKH_DEVICE void add_row(Panels& panels, SliceWalk& walk, int64_t top, int64_t first_in,
                             int cols, Product& product) const {
        const auto left = panels.values.template in_order<kValuesByRows>();
        const auto right = panels.in.template in_order<kInByRows>();
        while (!walk.has_ended()) {
            const bool is_stored = walk.is_stored();
            const SliceCopy<T, kPanelSide, kInByRows> terms(
                in.data, is_stored ? first_in + walk.first_term() * in.row_stride : 0, in_lines,
                is_stored ? cols : 0);
            const SliceCopy<T, kHeight, kValuesByRows> values(
                blocks.matrix.values, is_stored ? walk.first_value(top) : 0, blocks.lines,
                is_stored ? kHeight : 0);
            walk.advance();
            sync_block();
            terms.store(right);
            values.store(left);
            sync_block();
            product.add(left.transposed(), right);
        }
    }
};

namespace {

/// An index of the transpose has one entry for each block, so each compute can afford to build it.
struct TransposedBlocks {
    TransposedBlocks(const SparseView& matrix, Workspace& workspace)
        : groups{matrix, MatrixOp::transposed, {}, {}} {
        groups.matrix.block = {};
        index = lay_out_row_index(groups, workspace);
        scratch = workspace.take(row_index_scratch_size(groups), 1);
    }

    Grouping groups;
    RowIndex index{};
    Address scratch;
};

BlockRows block_rows(const Queue& queue, const SpmmProblem& problem, Address buffer) {
    const SparseView& matrix = problem.matrix;
    const BlockValues values = BlockValues::of(matrix);
    if (problem.matrix_op == MatrixOp::as_stored) {
        return {matrix,           false,
                values,           values.lines.transposed(),
                {matrix, {}},     matrix.block.rows,
                matrix.block.cols};
    }
    Workspace workspace(buffer);
    const TransposedBlocks transposed(matrix, workspace);
    const RowIndex index =
        build_row_index(queue, transposed.groups, transposed.index, transposed.scratch);
    return {matrix, true, values, values.lines, index, matrix.block.cols, matrix.block.rows};
}

}  // namespace

int64_t matrix_units_workspace_size(const SpmmProblem& problem) {
    Workspace workspace;
    if (problem.matrix_op == MatrixOp::transposed) {
        const TransposedBlocks unused(problem.matrix, workspace);
    }
    return workspace.size();
}

void multiply_on_matrix_units(const Queue& queue, const SpmmProblem& problem, Address buffer) {
    const DenseView& in = problem.in;
    const DenseView& out = problem.out;
    const BlockRows blocks = block_rows(queue, problem, buffer);
    const int max_height =
        queue.value_of(kSpmmMatrixRows, class_of(out.rows, problem.matrix.slots(), out.cols));
    const int64_t tiles = out.rows / kUnitSide * divide_up(out.cols, kPanelSide);
    const auto run = [&]<class T, int kHeight>() {
        launch(queue, grid_for(queue, tiles / (kHeight / kUnitSide), out.batches),
               MatrixUnitSpmmKernel<T, kHeight>{blocks, in, out, Lines::of(in), Lines::of(out),
                                                problem.alpha, problem.beta});
    };
    visit_panel_product(queue, in.type, blocks.height, max_height, 1.0 * tiles * out.batches, run);
}

}  // namespace rukh::gpu
