// SDDMM on a GPU: each lane gets an entry, the warp takes their dot products, each lane stores.
#include "kernels/gpu/sddmm/sddmm.hpp"

#include "core/datatypes.hpp"
#include "kernels/common/packing.hpp"
#include "kernels/formats/gpu/ell.hpp"
#include "kernels/formats/gpu/entries.hpp"
#include "kernels/gpu/base/pack.hpp"
#include "kernels/gpu/sddmm/dots.hpp"
#include "kernels/gpu/sddmm/matrix_units.hpp"
#include "kernels/gpu/sddmm/settings.hpp"

namespace rukh::gpu {

template <class T, int kBytes, int kBatch>
struct SddmmKernel {
    using Acc = AccumulatorOf<T>;
    static constexpr int kThreads = 128;

    struct Shared {
        RowPair pairs[kThreads];
    };

    SddmmProblem problem;
    Tiling tiling;
    int group_shift;
    bool is_aligned;

    RUKH_DEVICE void operator()(Shared& shared) const {
        const DenseView& left = problem.left;
        const DenseView& right = problem.right;
        const SparseView& out = problem.out;
        const Acc alpha = read<Acc>(problem.alpha);
        const Acc beta = read<Acc>(problem.beta);
        const bool has_product = left.cols > 0 && !(alpha == Acc{});
        if (!has_product && beta == from_integer<Acc>(1)) {
            return;
        }
        const WarpDots<T, kBytes, kBatch> dots(left, right, group_shift, is_aligned);
        RowPair* pairs = shared.pairs + thread_index() - lane_index();
        for_each_tile<kThreads>(out, tiling, [&](int64_t batch, const LaneEntry& entry) {
            Acc product{};
            if (has_product) {
                const RowPair own{batch * left.batch_stride + entry.row * left.row_stride,
                                  batch * right.batch_stride + entry.col * right.row_stride};
                product = alpha * dots(own, tiling.tile, pairs);
            }
            if (entry.stored) {
                const IndexView& ids = problem.entry_ids;
                const int64_t id = ids.data ? read(ids, 0, entry.position) : entry.position;
                const int64_t at = out.first_value(batch) + id * problem.value_stride;
                update<T>(out.values, out.type, at, has_product, product, beta);
            }
        });
    }
};

namespace {

/// Scratch for row-major copies of the strided operands, and for a copy of the columns of ELL.
struct PackedCopies {
    PackedCopies(const SddmmProblem& problem, Workspace& workspace)
        : left(reserve(problem.left, problem.out, workspace)),
          right(reserve(problem.right, problem.out, workspace)),
          columns(reserve_ell_columns(problem.out, workspace)) {}

    static Address reserve(const DenseView& matrix, const SparseView& out, Workspace& workspace) {
        return is_worth_packing(matrix, out) ? reserve_packed(matrix, workspace) : Address();
    }

    Address left;
    Address right;
    Address columns;
};

struct Choice {
    int load_bytes;  ///< 0 for one element at a time.
    unsigned group;  ///< The lanes that share a dot product.
};

/// Chooses the widest loads that the strides allow, and the least group of lanes that covers a row
/// with one load each. Both decide the order of a sum, so the operands' addresses have no say.
Choice choose_kernel(const SddmmProblem& problem) {
    constexpr int kMaxGroup = 32;
    const auto both_allow = [&](int bytes) {
        return has_vector_strides(problem.left, bytes) && has_vector_strides(problem.right, bytes);
    };
    const int size = describe(problem.left.type).size;
    const int bytes = both_allow(16) ? 16 : size < 8 && both_allow(8) ? 8 : 0;
    const uint64_t loads = problem.left.cols / std::max(bytes / size, 1);
    // Along a strided row, lanes would each touch another line; across entries they share some.
    if (loads <= 2 || !problem.left.has_contiguous_rows() || !problem.right.has_contiguous_rows()) {
        return {bytes, 1};
    }
    return {bytes, std::bit_ceil<unsigned>(std::min<uint64_t>(loads, kMaxGroup))};
}

ProblemClass class_of(const SddmmProblem& problem) {
    return rukh::class_of(problem.out.stored_rows(), problem.out.slots(), problem.left.cols);
}

template <class T, int kBytes, int kBatch>
void launch_groups(const Queue& queue, const SddmmProblem& problem, unsigned group) {
    using Kernel = SddmmKernel<T, kBytes, kBatch>;
    const Tiling tiling = Tiling::of(queue, problem.out, queue.device.lanes / group * kBatch,
                                     queue.value_of(kSddmmRun, class_of(problem)));
    const bool is_aligned = kBytes == 0 || (allows_vectors(problem.left, kBytes) &&
                                            allows_vectors(problem.right, kBytes));
    launch(queue, tiling.grid(queue, problem.out, Kernel::kThreads),
           Kernel{problem, tiling, std::countr_zero(group), is_aligned});
}

template <class T, int kBytes>
void launch_loads(const Queue& queue, const SddmmProblem& problem, unsigned group) {
    if (group == 1) {
        launch_groups<T, kBytes, 1>(queue, problem, group);
    } else if (group == 4 || queue.value_of(kSddmmBatch, class_of(problem)) == 4) {
        launch_groups<T, kBytes, 4>(queue, problem, group);
    } else {
        launch_groups<T, kBytes, 8>(queue, problem, group);
    }
}

template <class T>
void launch_type(const Queue& queue, const SddmmProblem& problem, Choice choice) {
    if (choice.load_bytes == 16) {
        return launch_loads<T, 16>(queue, problem, choice.group);
    }
    if constexpr (sizeof(T) < 8) {
        if (choice.load_bytes == 8) {
            return launch_loads<T, 8>(queue, problem, choice.group);
        }
    }
    launch_loads<T, 0>(queue, problem, choice.group);
}

}  // namespace

int64_t sddmm_workspace_size(const Queue& queue, const SddmmProblem& problem) {
    if (suits_matrix_units(queue.device, problem)) {
        return 0;
    }
    Workspace workspace;
    const PackedCopies unused(problem, workspace);
    return workspace.size();
}

void sddmm(const Queue& queue, const SddmmProblem& problem, Address buffer) {
    if (suits_matrix_units(queue.device, problem)) {
        queue.report("sddmm.matrix_units");
        return multiply_on_matrix_units(queue, problem);
    }
    Workspace workspace(buffer);
    const PackedCopies copies(problem, workspace);
    SddmmProblem packed = problem;
    if (copies.left) {
        packed.left = pack(queue, problem.left, problem.alpha, copies.left);
    }
    if (copies.right) {
        packed.right = pack(queue, problem.right, problem.alpha, copies.right);
    }
    if (copies.columns) {
        packed.out = with_rows_ended(queue, problem.out, copies.columns, problem.out.col.wide);
    }
    const Choice choice = choose_kernel(packed);
    queue.report(choice.group == 1 ? "sddmm.lane_per_entry" : "sddmm.lane_groups");
    visit_float(packed.left.type, [&]<class T>() { launch_type<T>(queue, packed, choice); });
}

}  // namespace rukh::gpu
