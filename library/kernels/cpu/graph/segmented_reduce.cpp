// The segmented reduce of DGL's generalised SpMM on the CPU. Merrill and Garland's merge path
// splits the rows into tiles, and each tile is walked once for each strip of features.
#include "kernels/cpu/graph/segmented_reduce.hpp"

#include "kernels/common/group_scratch.hpp"
#include "kernels/cpu/base/parallel.hpp"
#include "kernels/cpu/plan/row_index.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/graph/segmented_reduce.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/graph/strips-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// A tile of one problem.
struct ReduceTask {
    const SegmentedReduceProblem& problem;
    const Tiles& tiles;
    int64_t tile;
    const TileRows& rows;
};

template <class L>
class AnySource : public EdgeSource<L> {
public:
    AnySource(const SegmentedReduceProblem& problem, const Features& features)
        : EdgeSource<L>{problem, features},
          lookahead_(problem.function, features, L::kCount,
                     {0, problem.index.rows.cols,
                      problem.index.permutation.data ? problem.matrix.nnz : 0}),
          last_(problem.matrix.nnz - 1) {}

    HWY_INLINE void expect(int64_t entry) const {
        if (lookahead_.is_useful()) {
            lookahead_.fetch(this->edge(0, std::clamp<int64_t>(entry, 0, last_)));
        }
    }

private:
    Lookahead lookahead_;
    int64_t last_;
};

/// The commonest functions leave nothing to decide at each entry. They are the f32 features of the
/// others, alone or times a value of the entry for each head. A vector lies within one head.
template <class L, bool kIsWeighted>
class NodeSource {
    static constexpr int kLanes = hn::MaxLanes(typename L::D());

public:
    NodeSource(const SegmentedReduceProblem& problem, const Features& features)
        : cols_(pointer<const int32_t>(problem.index.rows.col.data)),
          ids_(pointer<const int32_t>(problem.index.permutation.data)),
          nodes_(pointer<const float>(problem.function.x.data) + features.at.out),
          weights_(pointer<const float>(problem.function.y.data)),
          node_stride_(problem.function.x.by_col),
          weight_stride_(problem.function.y.by_entry),
          fetched_(is_worth_prefetching_early(problem.other_count(), 4 * node_stride_)
                       ? problem.matrix.nnz
                       : 0) {
        for (int v = 0; v < L::kCount / kLanes; ++v) {
            heads_[v] = (features.at.out + v * kLanes) / problem.features.axis[0].extent;
        }
    }

    HWY_INLINE Edge edge(int64_t row, int64_t entry) const {
        return {row, cols_[entry], ids_ != nullptr ? ids_[entry] : entry};
    }

    HWY_INLINE typename L::V value(const Edge& edge) const {
        const auto features = L::from(nodes_ + edge.col * node_stride_);
        if constexpr (kIsWeighted) {
            const float* weights = weights_ + edge.id * weight_stride_;
            return features * L::each([&](int v) HWY_ATTR {
                       return hn::Set(typename L::D(), weights[heads_[v]]);
                   });
        }
        return features;
    }

    HWY_INLINE void expect(int64_t entry) const {
        if (static_cast<uint64_t>(entry) < fetched_) {
            prefetch_row(nodes_ + cols_[entry] * node_stride_, L::kCount * sizeof(float), false);
            if (kIsWeighted && ids_ != nullptr) {
                prefetch_row(weights_ + ids_[entry] * weight_stride_, sizeof(float), false);
            }
        }
    }

private:
    const int32_t* cols_;
    const int32_t* ids_;
    const float* nodes_;
    const float* weights_;
    int64_t node_stride_;
    int64_t weight_stride_;
    uint64_t fetched_;  ///< It counts the entries, or is 0 if the nodes stay cached.
    int64_t heads_[L::kCount / kLanes];
};

/// The gradient of GAT's scores in either end leaves nothing to decide at each entry. It is a value
/// of the entry, times the slope of leaky_relu at the sum of a value of each end. All are f32.
template <class L>
class LeakyReluSource {
public:
    LeakyReluSource(const SegmentedReduceProblem& problem, const Features& features)
        : cols_(pointer<const int32_t>(problem.index.rows.col.data)),
          ids_(pointer<const int32_t>(problem.index.permutation.data)),
          x_(problem.function.x),
          own_(problem.function.y.by_row != 0 ? problem.function.y : problem.function.addend),
          other_(problem.function.y.by_row != 0 ? problem.function.addend : problem.function.y),
          feature_(features.at.out),
          slope_(static_cast<float>(problem.function.negative_slope)),
          scattered_(ids_ != nullptr ? problem.matrix.nnz : 0) {}

    HWY_INLINE Edge edge(int64_t row, int64_t entry) const {
        return {row, cols_[entry], ids_ != nullptr ? ids_[entry] : entry};
    }

    HWY_INLINE typename L::V value(const Edge& edge) const {
        const auto x = L::from(at(x_, edge.id * x_.by_entry));
        const auto sum = L::from(at(own_, edge.row * own_.by_row)) +
                         L::from(at(other_, edge.col * other_.by_col));
        return L::if_at_least(L::all(0), sum, x * L::all(slope_), x);
    }

    HWY_INLINE void expect(int64_t entry) const {
        if (entry < scattered_) {
            prefetch_row(at(x_, ids_[entry] * x_.by_entry), sizeof(float), false);
        }
    }

private:
    HWY_INLINE const float* at(const GraphOperand& operand, int64_t offset) const {
        return pointer<const float>(operand.data) + feature_ + offset;
    }

    const int32_t* cols_;
    const int32_t* ids_;
    GraphOperand x_;
    GraphOperand own_;
    GraphOperand other_;
    int64_t feature_;
    float slope_;
    int64_t scattered_;  ///< It counts the entries, or is 0 if their ids are in order.
};

template <class L, Reduction kReduction, class Source>
HWY_NOINLINE HWY_FLATTEN void reduce_strip(const ReduceTask& task, const Features& features) {
    reduce_tile<L, kReduction>(task.problem, task.tiles, task.tile, task.rows, features.at.out,
                               Source(task.problem, features), tuning.graph_lookahead);
}

/// Takes the widest strips that fit, of which the last may overlap. One vector must fit.
template <Reduction kReduction, bool kIsWeighted, size_t kLanes, int kVectors = 4>
void reduce_node_strips(const ReduceTask& task) {
    using L = Lanes<float, kLanes, kVectors>;
    const int64_t width = task.problem.features.count();
    if constexpr (kVectors > 1) {
        if (width < L::kCount) {
            return reduce_node_strips<kReduction, kIsWeighted, kLanes, kVectors / 2>(task);
        }
    }
    for (int64_t first = 0; first < width; first += L::kCount) {
        reduce_strip<L, kReduction, NodeSource<L, kIsWeighted>>(
            task, {{.out = std::min(first, width - L::kCount)}, {}});
    }
}

[[maybe_unused]] void reduce_leaky_relu(const ReduceTask& task) {
    const int64_t heads = task.problem.features.axis[0].extent;
    with_lanes<float, HWY_LANES(float)>(heads, [&]<size_t kLanes>() HWY_ATTR {
        using L = Lanes<float, kLanes, 1>;
        for (int64_t first = 0; first < heads; first += kLanes) {
            reduce_strip<L, Reduction::sum, LeakyReluSource<L>>(
                task, {{.out = std::min<int64_t>(first, heads - kLanes)}, {}});
        }
    });
}

bool is_contiguous_int32(const IndexView& view) {
    return !view.data || (!view.wide && view.stride == 1);
}

bool is_leaky_relu(const SegmentedReduceProblem& problem) {
    const EdgeFunction& function = problem.function;
    const Axis heads = problem.features.axis[0];
    return function.formula == Formula::times_leaky_relu_derivative && !function.weight.data &&
           function.y.type == rocsparse_datatype_f32_r && problem.features.rank <= 1 &&
           (heads.extent <= 1 || heads.step == Offsets{1, 1, 1}) &&
           function.y.by_row + function.addend.by_row != 0;
}

/// Whether each head's features are multiplied by one f32 value of the entry, and summed.
bool has_weighted_heads(const SegmentedReduceProblem& problem) {
    const EdgeFunction& function = problem.function;
    const Axes& axes = problem.features;
    const int64_t head = axes.axis[0].extent;
    return problem.reduction == Reduction::sum && function.op == rukh_op_mul &&
           function.y.by_entry != 0 && function.y.type == rocsparse_datatype_f32_r &&
           axes.rank <= 2 && axes.axis[0].step == Offsets{1, 0, 1} &&
           (axes.rank < 2 || axes.axis[1].step == Offsets{head, 1, head});
}

template <class Acc, Reduction kReduction>
void reduce_strips(const ReduceTask& task, ReduceKernel kernel) {
    if constexpr (kIsTuned && std::is_same_v<Acc, float>) {
        constexpr int kLanes = HWY_LANES(float);
        switch (kernel) {
        case ReduceKernel::node_features:
            return reduce_node_strips<kReduction, false, kLanes>(task);
        case ReduceKernel::weighted_heads:
            return task.problem.features.axis[0].extent % kLanes == 0
                       ? reduce_node_strips<Reduction::sum, true, kLanes>(task)
                       : reduce_node_strips<Reduction::sum, true, kLanes / 2>(task);
        case ReduceKernel::leaky_relu:
            return reduce_leaky_relu(task);
        case ReduceKernel::general:
            break;
        }
    }
    for_each_strip<Acc>(task.problem.features, task.problem.function.is_operator_only(),
                        [&]<class L>(const Features& features, int64_t) HWY_ATTR {
                            reduce_strip<L, kReduction, AnySource<L>>(task, features);
                        });
}

}  // namespace

/// The choice depends on the length of a vector.
ReduceKernel choose_kernel(const SegmentedReduceProblem& problem) {
    constexpr int kLanes = HWY_LANES(float);
    const EdgeFunction& function = problem.function;
    const RowIndex& index = problem.index;
    if (!kIsTuned || accumulator_type_of(problem.out.type) != rocsparse_datatype_f32_r ||
        !is_contiguous_int32(index.rows.col) || !is_contiguous_int32(index.permutation) ||
        index.rows.base != 0) {
        return ReduceKernel::general;
    }
    if (is_leaky_relu(problem)) {
        return ReduceKernel::leaky_relu;
    }
    if (!function.is_operator_only() || function.x.type != rocsparse_datatype_f32_r ||
        function.x.by_col == 0) {
        return ReduceKernel::general;
    }
    if (function.op == rukh_op_copy_lhs && problem.features.count() >= kLanes) {
        return ReduceKernel::node_features;
    }
    const bool fills_half_vectors = problem.features.axis[0].extent % std::max(kLanes / 2, 1) == 0;
    return has_weighted_heads(problem) && fills_half_vectors ? ReduceKernel::weighted_heads
                                                             : ReduceKernel::general;
}

void run_tile(const SegmentedReduceProblem& problem, ReduceKernel kernel, const Tiles& tiles,
              int64_t tile, const TileRows& rows) {
    visit_real_accumulator(problem.out.type, [&]<class Acc>() {
        visit_reduction(problem.reduction, [&]<Reduction kReduction>() {
            reduce_strips<Acc, kReduction>({problem, tiles, tile, rows}, kernel);
        });
    });
}

void run_fix_up(const SegmentedReduceProblem& problem, const Tiles& tiles, int64_t tile) {
    visit_real_accumulator(problem.out.type, [&]<class Acc>() {
        visit_reduction(problem.reduction, [&]<Reduction kReduction>() {
            for (int64_t feature = 0; feature < problem.features.count(); ++feature) {
                fix_up_split_row<Acc, kReduction>(problem, tiles, tile, feature);
            }
        });
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {
namespace {

HWY_EXPORT(choose_kernel);
HWY_EXPORT(run_tile);
HWY_EXPORT(run_fix_up);

constexpr std::array kKernelNames{"segmented_reduce.general", "segmented_reduce.node_features",
                                  "segmented_reduce.weighted_heads", "segmented_reduce.leaky_relu"};

/// The splits decide how a long row is reduced, so they must not depend on the number of threads.
GroupScratch scratch_of(const SegmentedReduceProblem& problem, Address buffer) {
    const int64_t shortest = std::max<int64_t>(
        tuning.task_work / (problem.features.count() + tuning.graph_entry_overhead),
        tuning.min_graph_tile);
    return GroupScratch::of(problem, shortest, tuning.max_reduce_tiles, tuning.long_row,
                            partial_bytes_of(problem), row_index_scratch_size, buffer);
}

}  // namespace

int64_t segmented_reduce_workspace_size(const Queue& /*queue*/,
                                        const SegmentedReduceProblem& problem) {
    return scratch_of(problem, Address()).size;
}

void segmented_reduce(const Queue& queue, const SegmentedReduceProblem& given, Address buffer) {
    const GroupScratch scratch = scratch_of(given, buffer);
    const Tiles& tiles = scratch.tiles;
    SegmentedReduceProblem problem = given;
    if (problem.needs_index()) {
        problem.index = build_row_index(queue, problem, scratch.index, scratch.index_scratch);
    }
    const ReduceKernel kernel = HWY_DYNAMIC_DISPATCH(choose_kernel)(problem);
    queue.report(kKernelNames[static_cast<int>(kernel)]);
    const double work =
        1.0 * problem.path_length() * (problem.features.count() + tuning.graph_entry_overhead);
    for_each_task(threads_for(queue, work), tiles.count, [&](int64_t tile) {
        const TileRows rows(problem.index.rows, tiles, 0, tile, scratch.longest_whole);
        HWY_DYNAMIC_DISPATCH(run_tile)(problem, kernel, tiles, tile, rows);
        if (tiles.partials) {
            tiles.split_row(0, tile) = rows.carry_out.row;
        }
    });
    for (int64_t tile = 0; tiles.partials && tile < tiles.count; ++tile) {
        if (tiles.split_row(0, tile) >= 0) {
            HWY_DYNAMIC_DISPATCH(run_fix_up)(problem, tiles, tile);
        }
    }
}

}  // namespace rukh::cpu
#endif
