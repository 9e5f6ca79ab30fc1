// The entry map on a GPU: choose a map, and the lanes that share an entry.
#include "kernels/gpu/graph/entry_map.hpp"

#include "kernels/gpu/graph/entry_maps.hpp"
#include "kernels/gpu/graph/settings.hpp"

namespace rukh::gpu {
namespace {

enum class MapAlgorithm { operator_chunks, general_chunks, general };

constexpr std::array kKernelNames{"entry_map.operator_chunks", "entry_map.general_chunks",
                                  "entry_map.general"};

/// A lane's strip lies along the terms of a sum, if there is one.
const Axis& strip_axis(const EntryMapProblem& problem) {
    return (problem.summed.count() > 1 ? problem.summed : problem.kept).axis[0];
}

/// Whether the features that follow each other in memory fill chunks of `count` along this axis.
bool has_chunks(const Axis& axis, int count) {
    return axis.step.out == 1 && axis.extent % count == 0;
}

MapAlgorithm choose_kernel(const EntryMapProblem& problem) {
    const EdgeFunction& function = problem.function;
    const rocsparse_datatype type = problem.out.type;
    const Axis& inner = strip_axis(problem);
    const bool is_summed = problem.summed.count() > 1;
    const auto allows_chunks = [&](rocsparse_datatype of) {
        const int count = 16 / describe(of).size;
        return has_chunks(inner, count) && allows_strips(function, inner.step, count) &&
               (is_summed || allows_strips(problem.out, count));
    };
    const bool is_like_out = function.x.type == type && inner.step.x == 1 &&
                             (!function.y.data || (function.y.type == type && inner.step.y == 1));
    if (!is_summed && function.is_operator_only() && is_like_out && allows_chunks(type)) {
        return MapAlgorithm::operator_chunks;
    }
    return allows_chunks(accumulator_type_of(type)) ? MapAlgorithm::general_chunks
                                                    : MapAlgorithm::general;
}

ProblemClass problem_class(const EntryMapProblem& problem) {
    return class_of(problem.matrix.rows, problem.matrix.nnz,
                    problem.kept.count() * problem.summed.count());
}

template <class Map>
void launch_map(const Queue& queue, const EntryMapProblem& problem, const Map& map) {
    using Kernel = MapEntries<Map>;
    const int lanes = queue.device.lanes;
    const int64_t width = problem.kept.count();
    const LaneShare share = map.share();
    const int group_shift =
        share.term_shift + shift_to_cover(width / share.features, lanes >> share.term_shift);
    const int rounds = queue.value_of(kGsddmmRounds, problem_class(problem));
    const int per_round = std::min((lanes >> group_shift) * Map::kBatch, lanes);
    const Tiling tiling = Tiling::of(queue, problem.matrix, rounds * per_round);
    launch(queue, tiling.grid(queue, problem.matrix, Kernel::kThreads),
           Kernel{problem, tiling, map, width, group_shift});
}

template <class T>
void launch_operator(const Queue& queue, const EntryMapProblem& problem) {
    if constexpr (std::is_same_v<T, float>) {
        if (queue.value_of(kGsddmmBatch, problem_class(problem)) == 4) {
            return launch_map(queue, problem, OperatorMap<T, 4>());
        }
    }
    launch_map(queue, problem, OperatorMap<T, 2>());
}

/// Lanes share a sum if its terms lie side by side. That depends on the shapes alone.
template <class L>
void launch_general(const Queue& queue, const EntryMapProblem& problem) {
    constexpr int kChunk = 16 / sizeof(typename L::Acc);
    const Axis& inner = strip_axis(problem);
    const int64_t terms = problem.summed.count();
    const int run = terms > 1 && has_chunks(inner, kChunk) ? kChunk : 1;
    const int shift = inner.step.out == 1 ? shift_to_cover(terms / run, queue.device.lanes) : 0;
    launch_map(queue, problem, GeneralMap<L>{terms, shift, run, inner.step});
}

}  // namespace

void map_entries(const Queue& queue, const EntryMapProblem& problem) {
    const MapAlgorithm algorithm = choose_kernel(problem);
    queue.report(kKernelNames[static_cast<int>(algorithm)]);
    visit_real(problem.out.type, [&]<class T>() {
        using Acc = AccumulatorOf<T>;
        switch (algorithm) {
        case MapAlgorithm::operator_chunks:
            return launch_operator<T>(queue, problem);
        case MapAlgorithm::general_chunks:
            return launch_general<EdgeBatch<Acc, 16 / sizeof(Acc), 2>>(queue, problem);
        case MapAlgorithm::general:
            return launch_general<EdgeBatch<Acc, 1, 16 / sizeof(Acc)>>(queue, problem);
        }
    });
}

}  // namespace rukh::gpu
