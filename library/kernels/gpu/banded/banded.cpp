// Tridiagonal and pentadiagonal systems. Many interleaved ones get a thread each, whose reads are
// coalesced as they lie. The lanes share any other tridiagonal system.
#include "kernels/gpu/banded/banded.hpp"

#include "kernels/gpu/banded/cyclic_reduction.hpp"

namespace rukh::gpu {
namespace {

#include "kernels/common/banded-inl.hpp"

/// So many interleaved systems keep a card busy, however long they are.
constexpr int64_t kSystemsToFill = 1 << 13;

template <class T, int kHalfWidth, bool kPivots>
struct SystemPerThreadKernel {
    static constexpr int kThreads = 64;
    /// Three rows of five complex doubles need the registers of several threads.
    static constexpr int kResidentThreads = 256;

    struct Shared {};

    BandedProblem problem;
    Address upper;

    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        using System = OneSystem<T, kUpperEntries<kHalfWidth, kPivots>>;
        const int64_t systems = problem.x.cols;
        RUKH_NO_UNROLL
        for (int64_t i = block_x() * kThreads + thread_index(); i < systems;
             i += grid_x() * kThreads) {
            const System system(problem, i, pointer<T>(upper) + i, systems);
            BandSolver<kHalfWidth, kPivots, System>(system, problem.x.rows).solve();
        }
    }
};

bool takes_thread_per_system(const BandedProblem& problem) {
    const DenseView& x = problem.x;
    return problem.half_width > 1 ||
           (x.col_stride == 1 && x.cols >= std::min(x.rows, kSystemsToFill));
}

/// Returns the size of the workspace. Unless it `runs`, that is all it does.
int64_t run_banded(const Queue& queue, const BandedProblem& problem, Address buffer, bool runs) {
    Workspace workspace(buffer);
    if (!takes_thread_per_system(problem)) {
        visit_accumulator(problem.x.type, [&]<class T>() {
            reduce_cyclically<T>(queue, problem, first_level(problem), workspace, runs);
        });
        return workspace.size();
    }
    visit_banded(problem, [&]<class T, int kHalfWidth, bool kPivots>() {
        using Kernel = SystemPerThreadKernel<T, kHalfWidth, kPivots>;
        const Address upper = workspace.take(problem.x.rows * problem.x.cols,
                                             kUpperEntries<kHalfWidth, kPivots> * sizeof(T));
        if (runs) {
            launch(queue, grid_for(queue, divide_up(problem.x.cols, Kernel::kThreads), 1),
                   Kernel{problem, upper});
        }
    });
    return workspace.size();
}

}  // namespace

int64_t banded_workspace_size(const Queue& queue, const BandedProblem& problem) {
    return run_banded(queue, problem, {}, false);
}

void solve_banded(const Queue& queue, const BandedProblem& problem, Address workspace) {
    queue.report(takes_thread_per_system(problem) ? "banded.thread_per_system"
                                                  : "banded.cyclic_reduction");
    run_banded(queue, problem, workspace, true);
}

}  // namespace rukh::gpu
