// A tiled matrix product. Squares of a and b pass through shared memory, and each thread
// keeps a few elements of c in registers.
#include "kernels/gpu/dense/gemm.hpp"

#include "kernels/gpu/arch/tuning.hpp"

namespace rukh::gpu {

template <class T>
struct GemmKernel {
    using Acc = AccumulatorOf<T>;
    static constexpr int kSide = Tuning::kGemmSide;
    static constexpr int kEach = Tuning::kGemmEach;
    static constexpr int kDepth = Tuning::kGemmDepth;
    static constexpr int kTile = kSide * kEach;
    static constexpr int kThreads = kSide * kSide;

    /// The extra column spreads a panel's rows over the banks.
    using Panel = Acc[kDepth][kTile + 1];

    struct Shared {
        Panel a;
        Panel b;
    };

    GemmProblem problem;
    int64_t tiles_down;
    int64_t tiles;

    RUKH_DEVICE void operator()(Shared& shared) const {
        for (int64_t batch = block_y(); batch < problem.batches; batch += grid_y()) {
            for (int64_t tile = block_x(); tile < tiles; tile += grid_x()) {
                multiply_tile(shared, batch, tile % tiles_down * kTile, tile / tiles_down * kTile);
            }
        }
    }

    RUKH_DEVICE void multiply_tile(Shared& shared, int64_t batch, int64_t row, int64_t col) const {
        const Acc alpha = read<Acc>(problem.alpha);
        const Acc beta = read<Acc>(problem.beta);
        const bool has_product = !(alpha == Acc{});
        const int own_row = thread_index() % kSide;
        const int own_col = thread_index() / kSide;
        Acc sums[kEach][kEach]{};
        for (int64_t first = 0; has_product && first < problem.k; first += kDepth) {
            const bool a_is_untransposed = problem.a.op == rocsparse_operation_none;
            const bool b_is_untransposed = problem.b.op == rocsparse_operation_none;
            stage(shared.a, problem.a, !a_is_untransposed, batch, row, problem.m, first);
            stage(shared.b, problem.b, b_is_untransposed, batch, col, problem.n, first);
            sync_block();
            for (int l = 0; l < kDepth; ++l) {
                RUKH_UNROLL
                for (int i = 0; i < kEach * kEach; ++i) {
                    Acc& sum = sums[i / kEach][i % kEach];
                    sum = multiply_add(shared.a[l][own_row + i / kEach * kSide],
                                       shared.b[l][own_col + i % kEach * kSide], sum);
                }
            }
            sync_block();
        }
        T* c = pointer<T>(problem.c.data) + batch * problem.c.batch_stride;
        RUKH_UNROLL
        for (int i = 0; i < kEach * kEach; ++i) {
            const int64_t r = row + own_row + i / kEach * kSide;
            const int64_t j = col + own_col + i % kEach * kSide;
            if (r < problem.m && j < problem.n) {
                const Acc product = has_product ? alpha * sums[i / kEach][i % kEach] : Acc{};
                update(c[j * problem.c.ld + r], has_product, product, beta);
            }
        }
    }

    /// Neighbouring threads read neighbouring elements. Beyond the matrix, the panel holds zeros.
    RUKH_DEVICE void stage(Panel& panel, const GemmOperand& operand, bool runs_in_depth,
                           int64_t batch, int64_t first_line, int64_t lines,
                           int64_t first_depth) const {
        const T* data = pointer<const T>(operand.data) + batch * operand.batch_stride;
        const bool conjugate = operand.op == rocsparse_operation_conjugate_transpose;
        for (int e = thread_index(); e < kDepth * kTile; e += kThreads) {
            const int l = runs_in_depth ? e % kDepth : e / kTile;
            const int i = runs_in_depth ? e / kDepth : e % kTile;
            const int64_t line = first_line + i;
            const int64_t depth = first_depth + l;
            const int64_t at =
                runs_in_depth ? line * operand.ld + depth : depth * operand.ld + line;
            const bool inside = line < lines && depth < problem.k;
            panel[l][i] = inside ? conjugate_if(conjugate, widen(data[at])) : Acc{};
        }
    }
};

void gemm(const Queue& queue, const GemmProblem& problem) {
    visit_float(problem.type, [&]<class T>() {
        using Kernel = GemmKernel<T>;
        const int64_t down = divide_up(problem.m, Kernel::kTile);
        const int64_t tiles = down * divide_up(problem.n, Kernel::kTile);
        launch(queue, grid_for(queue, tiles, problem.batches), Kernel{problem, down, tiles});
    });
}

}  // namespace rukh::gpu
