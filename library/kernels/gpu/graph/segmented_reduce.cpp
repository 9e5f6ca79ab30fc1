// The segmented reduce on a GPU: choose a kind of message, split the merge path into tiles, reduce
// them, and merge the rows that they share.
#include "kernels/gpu/graph/segmented_reduce.hpp"

#include "kernels/common/group_scratch.hpp"
#include "kernels/gpu/graph/fix_up.hpp"
#include "kernels/gpu/graph/reduce_tiles.hpp"
#include "kernels/gpu/graph/settings.hpp"
#include "kernels/gpu/plan/row_index.hpp"

namespace rukh::gpu {
namespace {

/// Groups and tiles decide the order of a sum, so they do not depend on the operands' addresses.
/// Where those forbid chunks, the same groups take single features.
struct ReduceChoice {
    bool is_scaled;
    int count;  ///< A lane takes so many features.
    int group_shift;
    int64_t warps_of_tile;

    const char* name() const {
        if (is_scaled) {
            return count > 1 ? "segmented_reduce.scaled_chunks" : "segmented_reduce.scaled";
        }
        return count > 1 ? "segmented_reduce.general_chunks" : "segmented_reduce.general";
    }
};

/// Scaled messages round once where general ones round twice, so the shapes alone choose them. In
/// f64 they are compiled only for sums.
ReduceChoice choose_kernel(const Queue& queue, const SegmentedReduceProblem& problem) {
    const EdgeFunction& function = problem.function;
    const Axis& inner = problem.features.axis[0];
    const bool is_f64 = problem.out.type == rocsparse_datatype_f64_r;
    int chunk = is_f64 ? 2 : 4;
    chunk = inner.extent % chunk == 0 ? chunk : 1;
    const bool has_one_scale = chunk == 1 || (inner.step.x == 1 && inner.step.y == 0);
    const bool is_sum = problem.reduction == Reduction::sum;
    const bool is_scaled = function.is_operator_only() && has_one_scale && (is_sum || !is_f64) &&
                           (!function.y.data || function.op == rukh_op_mul);
    // The tags of an extremum leave no registers for eight features.
    if (is_scaled && is_16_bit_float(function.x.type) && is_sum && inner.extent % 8 == 0) {
        chunk = 8;
    }
    const bool is_aligned =
        allows_strips(function, inner.step, chunk) && allows_strips(problem.out, chunk) &&
        allows_strips(problem.argmax_cols, chunk) && allows_strips(problem.argmax_ids, chunk);
    const int64_t strips = problem.features.count() / chunk;
    const int shift = shift_to_cover(strips, queue.device.lanes);
    return {is_scaled, is_aligned ? chunk : 1, shift, divide_up(strips, 1 << shift)};
}

ProblemClass problem_class(const SegmentedReduceProblem& problem) {
    return class_of(problem.group_count(), problem.matrix.nnz, problem.features.count());
}

/// Tiles are as long as still fills the device a few times. They grow further until their parts
/// fit in a fixed capacity, and with the root of the path, since one warp merges the parts of a
/// hub.
GroupScratch scratch_of(const Queue& queue, const SegmentedReduceProblem& problem,
                        const ReduceChoice& choice, Address buffer) {
    constexpr int kPartialBytesPerWarp = 4096;
    const double warps = 1.0 * Tuning::kWarpsToFill * queue.device.multiprocessors;
    const double steps = problem.path_length();
    const double shortest =
        std::max(1.0 * std::ranges::min(kGspmmShortestTiles), std::sqrt(steps) / 8);
    const int64_t partial_bytes = TileStrips::partial_bytes_of(problem);
    const double capacity = kPartialBytesPerWarp * warps;
    const int64_t max_tiles = problem.matrix.nnz > 0 ? std::ceil(steps / shortest) : 0;

    const int waves = queue.value_of(kGspmmWaves, problem_class(problem));
    const double length = std::max(
        {shortest, 1.0 * queue.value_of(kGspmmShortestTile, problem_class(problem)),
         1.0 * kStageDepth * (queue.device.lanes >> choice.group_shift),
         steps * choice.warps_of_tile / (waves * warps), steps * partial_bytes / capacity});
    const auto capped = static_cast<int64_t>(std::ceil(std::min(length, 0x1p62)));
    return {problem,
            round_up(capped, queue.device.lanes),
            0,
            partial_bytes,
            TileBound::of(max_tiles, partial_bytes, capacity + partial_bytes),
            row_index_scratch_size,
            buffer};
}

template <class Message, Reduction kReduction>
void launch_tiles(const Queue& queue, const SegmentedReduceProblem& problem,
                  const TileStrips& work) {
    launch(queue, work.grid(queue, Message::kCount),
           ReduceTiles<Message, kReduction>{problem, work});
}

template <class Acc, Reduction kReduction>
void launch_scaled(const Queue& queue, const SegmentedReduceProblem& problem,
                   const TileStrips& work, int count) {
    if (count == 1) {
        return launch_tiles<ScaledMessage<Acc, 1, 8>, kReduction>(queue, problem, work);
    }
    if constexpr (std::is_same_v<Acc, float> && kReduction == Reduction::sum) {
        if (count == 8) {
            return launch_tiles<ScaledMessage<Acc, 8, 4>, kReduction>(queue, problem, work);
        }
        if (queue.value_of(kGspmmBatch, problem_class(problem)) == 8) {
            return launch_tiles<ScaledMessage<Acc, 4, 8>, kReduction>(queue, problem, work);
        }
    }
    launch_tiles<ScaledMessage<Acc, 16 / sizeof(Acc), 4>, kReduction>(queue, problem, work);
}

template <class Acc, Reduction kReduction>
void launch_choice(const Queue& queue, const SegmentedReduceProblem& problem,
                   const TileStrips& work, const ReduceChoice& choice) {
    if constexpr (std::is_same_v<Acc, float> || kReduction == Reduction::sum) {
        if (choice.is_scaled) {
            return launch_scaled<Acc, kReduction>(queue, problem, work, choice.count);
        }
    }
    // Only gradients need more than an operator, and they are sums.
    constexpr bool kOperatorOnly = kReduction == Reduction::extremum;
    using Chunks = EdgeBatch<Acc, 16 / sizeof(Acc), 2, kOperatorOnly>;
    using Singles = EdgeBatch<Acc, 1, 4, kOperatorOnly>;
    if (choice.count > 1) {
        launch_tiles<GeneralMessage<Chunks>, kReduction>(queue, problem, work);
    } else {
        launch_tiles<GeneralMessage<Singles>, kReduction>(queue, problem, work);
    }
}

template <class Acc, Reduction kReduction>
void launch_fix_up(const Queue& queue, const SegmentedReduceProblem& problem, TileStrips work) {
    if (work.tiles.partials && work.tiles.count > 1) {
        work.group_shift = shift_to_cover(work.width, queue.device.lanes);
        launch(queue, work.grid(queue, 1), MergeSplitRows<Acc, kReduction>{problem, work});
    }
}

}  // namespace

int64_t segmented_reduce_workspace_size(const Queue& queue, const SegmentedReduceProblem& problem) {
    return scratch_of(queue, problem, choose_kernel(queue, problem), Address()).size;
}

void segmented_reduce(const Queue& queue, const SegmentedReduceProblem& given, Address buffer) {
    const ReduceChoice choice = choose_kernel(queue, given);
    const GroupScratch scratch = scratch_of(queue, given, choice, buffer);
    SegmentedReduceProblem problem = given;
    if (problem.needs_index()) {
        problem.index = build_row_index(queue, problem, scratch.index, scratch.index_scratch);
    }
    const TileStrips work{scratch.tiles, problem.features.count(), choice.group_shift};
    queue.report(choice.name());
    visit_reduction(problem.reduction, [&]<Reduction kReduction>() {
        visit_real_accumulator(problem.out.type, [&]<class Acc>() {
            launch_choice<Acc, kReduction>(queue, problem, work, choice);
            launch_fix_up<Acc, kReduction>(queue, problem, work);
        });
    });
}

}  // namespace rukh::gpu
