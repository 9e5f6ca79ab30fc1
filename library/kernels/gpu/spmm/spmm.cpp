// SpMM and SpMV on a GPU by Merrill and Garland's merge path (2016): get an index by rows, multiply
// its tiles, and fix up the rows that tiles split.
#include "kernels/gpu/spmm/spmm.hpp"

#include "core/row_index.hpp"
#include "kernels/common/packing.hpp"
#include "kernels/formats/gpu/ell.hpp"
#include "kernels/gpu/base/fingerprint.hpp"
#include "kernels/gpu/base/pack.hpp"
#include "kernels/gpu/plan/row_index.hpp"
#include "kernels/gpu/spmm/fix_up.hpp"
#include "kernels/gpu/spmm/matrix_units.hpp"
#include "kernels/gpu/spmm/scatter.hpp"
#include "kernels/gpu/spmm/settings.hpp"
#include "kernels/gpu/spmm/spmm_tile.hpp"
#include "kernels/gpu/spmv/direct_spmv.hpp"
#include "kernels/gpu/spmv/merge_spmv.hpp"

namespace rukh::gpu {
namespace {

/// The most lanes along a dense row. Wider rows are taken in strips.
constexpr int kMaxGroup = 32;
/// Pieces are made shorter to fill the device, down to so many steps.
constexpr int kMinPiece = 8;
/// A plan costs allocations and waits, and saves each compute only a part of its time.
constexpr int kCallsToRepayPlan = 32;

enum class SpmmAlgorithm { scale, direct_spmv, matrix_units, merge_spmv, merge_path };

constexpr std::array kKernelNames{"spmm.scale", "spmv.direct", "spmm.matrix_units",
                                  "spmv.merge_path", "spmm.merge_path"};

SpmmAlgorithm choose_kernel(const Queue& queue, const SpmmProblem& problem) {
    if (!problem.has_product()) {
        return SpmmAlgorithm::scale;
    }
    if (is_direct_spmv(problem)) {
        return SpmmAlgorithm::direct_spmv;
    }
    if (suits_matrix_units(queue.device, problem)) {
        return SpmmAlgorithm::matrix_units;
    }
    return problem.out.cols == 1 ? SpmmAlgorithm::merge_spmv : SpmmAlgorithm::merge_path;
}

bool is_on_merge_path(SpmmAlgorithm algorithm) {
    return algorithm == SpmmAlgorithm::merge_spmv || algorithm == SpmmAlgorithm::merge_path;
}

ProblemClass class_of_spmm(const SpmmProblem& problem) {
    return class_of(problem.group_count(), problem.max_entries(), problem.out.cols);
}

/// The columns that one lane sums: 16 bytes of input, or of sums for i8.
constexpr int columns_per_load(int element_size) {
    return element_size == 1 ? 4 : 16 / element_size;
}

int columns_per_lane(const SpmmProblem& problem) {
    return columns_per_load(describe(problem.in.type).size);
}

int64_t threads_to_fill(const Queue& queue) {
    return int64_t{Tuning::kWarpsToFill} * queue.device.lanes * queue.device.multiprocessors;
}

/// It depends on no address, so that the size query finds the same.
Pieces pieces_of(const Queue& queue, const SpmmProblem& problem) {
    const int64_t lanes_needed = divide_up(problem.out.cols, columns_per_lane(problem));
    const unsigned lanes = std::bit_ceil(std::min<uint64_t>(lanes_needed, kMaxGroup));
    const int64_t strips = divide_up(lanes_needed, lanes);
    const int groups = Pieces::kThreads / lanes;
    const double steps = 1.0 * problem.path_length() * problem.out.batches * strips;
    const int64_t threads = threads_to_fill(queue);
    const int longest =
        std::min(queue.value_of(kSpmmPiece, class_of_spmm(problem)), Pieces::kMaxTile / groups);
    const int length =
        std::clamp<double>(steps * lanes / threads, std::min(kMinPiece, longest), longest);
    // With an odd length, the groups of a warp read different banks of shared memory.
    return {std::countr_zero(lanes), (length - 1) | 1, strips};
}

Tiles tiles_of(const Queue& queue, const SpmmProblem& problem) {
    if (choose_kernel(queue, problem) == SpmmAlgorithm::merge_spmv) {
        return spmv_tiles(queue, problem);
    }
    const Pieces pieces = pieces_of(queue, problem);
    return {problem, pieces.length * (Pieces::kThreads >> pieces.group_shift)};
}

/// The most columns in one launch. The partial sums of split rows then take no more scratch than
/// the dense operands, or than a few bytes for each entry.
int64_t slice_width(const SpmmProblem& problem, const Tiles& tiles) {
    const double share = std::min(1.0, 0.5 * (problem.in.rows + problem.out.rows) / tiles.count);
    const int64_t strip = kMaxGroup * columns_per_lane(problem);
    return round_up(static_cast<int64_t>(share * problem.out.cols) + 1, strip);
}

/// The most tiles that pieces_of() allows under any settings.
int64_t max_spmm_tiles(const Queue& queue, const SpmmProblem& problem) {
    const int64_t groups = Pieces::kThreads >> pieces_of(queue, problem).group_shift;
    const int64_t path = problem.path_length();
    // A piece is rounded down to an odd length, which makes a third more tiles at worst.
    const auto tile_of = [&](int piece) {
        return std::min<int64_t>((piece - 1) * groups, Pieces::kMaxTile - Pieces::kThreads);
    };
    const int longest = *std::min_element(kSpmmPieces.begin(), kSpmmPieces.end());
    const int64_t to_fill = threads_to_fill(queue) / Pieces::kThreads * 4 / 3 + 2;
    return std::min(divide_up(path, tile_of(kMinPiece)),
                    std::max(divide_up(path, tile_of(longest)), to_fill));
}

/// The largest scratch that tiles_of() and slice_width() allow. One column is a smaller problem
/// than any other width, so the tiles of SpMV always count.
TileBound bound_of(const Queue& queue, const SpmmProblem& problem) {
    const double size = describe(problem.acc_type).size;
    const TileBound of_spmv = TileBound::of(max_spmv_tiles(queue, problem), size);
    if (choose_kernel(queue, problem) == SpmmAlgorithm::merge_spmv) {
        return of_spmv;
    }
    const int64_t count = max_spmm_tiles(queue, problem);
    const double strip = kMaxGroup * columns_per_lane(problem);
    const double of_operands = 0.5 * (problem.in.rows + problem.out.rows) * problem.out.cols;
    const TileBound own =
        TileBound::of(count, problem.out.cols * size, (of_operands + count * strip) * size);
    return {std::max(own.count, of_spmv.count), std::max(own.bytes, of_spmv.bytes)};
}

struct Scratch {
    Scratch(const Queue& queue, const SpmmProblem& problem, Workspace& workspace)
        : tiles(tiles_of(queue, problem)), slice(slice_width(problem, tiles)) {
        if (is_worth_packing(problem.in, problem.matrix)) {
            packed = reserve_packed(problem.in, workspace);
        }
        const int64_t partial_bytes =
            std::min(slice, problem.out.cols) * describe(problem.acc_type).size;
        tiles.reserve_partials(workspace, problem.out.batches, partial_bytes,
                               bound_of(queue, problem));
        if (!problem.has_index()) {
            index = lay_out_row_index(problem, workspace);
            index_scratch = workspace.take(row_index_scratch_size(problem), 1);
        }
        if (!problem.has_index() || problem.checks_index) {
            const FingerprintProblem check{{problem.matrix, problem.entry_ids}, {}};
            check_scratch = workspace.take(fingerprint_workspace_size(queue, check), 1);
            ell_columns = reserve_ell_columns(problem.matrix, workspace);
        }
    }

    Tiles tiles;
    int64_t slice;
    Address packed;
    RowIndex index{};
    Address index_scratch;
    Address check_scratch;
    Address ell_columns;
};

template <class In, class Acc, bool kVector, int kLoads>
void launch_tiles(const Queue& queue, const SpmmProblem& problem, const Tiles& tiles,
                  Pieces pieces) {
    constexpr int kCount = columns_per_load(sizeof(In));
    pieces.strips = divide_up(problem.out.cols, kCount << pieces.group_shift);
    launch(queue, grid_for(queue, tiles.count * pieces.strips, problem.out.batches),
           SpmmKernel<In, Acc, kCount, kVector, kLoads>{problem, tiles, pieces,
                                                        planned_tiles(problem, tiles).first_rows,
                                                        allows_vectors(problem.out, 16)});
}

template <class In, class Acc>
void launch_type(const Queue& queue, const SpmmProblem& problem, const Tiles& tiles,
                 const Pieces& pieces, int loads) {
    const DenseView& in = problem.in;
    const bool has_vectors = allows_vectors(in, 16) &&
                             in.cols % columns_per_load(sizeof(In)) == 0 &&
                             std::max<int64_t>(in.rows, in.row_stride * sizeof(In)) <= UINT32_MAX;
    if constexpr (std::is_floating_point_v<In>) {
        if (has_vectors && loads == kSpmmLoadCounts[1]) {
            return launch_tiles<In, Acc, true, kSpmmLoadCounts[1]>(queue, problem, tiles, pieces);
        }
    }
    if constexpr (sizeof(In) > 1) {
        if (has_vectors) {
            return launch_tiles<In, Acc, true, kSpmmLoadCounts[0]>(queue, problem, tiles, pieces);
        }
    }
    launch_tiles<In, Acc, false, kSpmmLoadCounts[0]>(queue, problem, tiles, pieces);
}

void multiply_slices(const Queue& queue, const SpmmProblem& problem, const Scratch& scratch) {
    const Pieces pieces = pieces_of(queue, problem);
    const int loads = queue.value_of(kSpmmLoads, class_of_spmm(problem));
    for (int64_t first = 0; first < problem.out.cols; first += scratch.slice) {
        const SpmmProblem slice = columns_of(problem, first, scratch.slice);
        visit_product(problem.in.type, problem.acc_type, [&]<class In, class Acc>() {
            launch_type<In, Acc>(queue, slice, scratch.tiles, pieces, loads);
        });
        fix_up_product(queue, slice, scratch.tiles);
    }
}

}  // namespace

// A scatter cannot sum a 16-bit output in 32 bits, so there a plan in doubt is left unused.
void select_spmm(const Queue& /*queue*/, SpmmProblem& problem) {
    if (problem.checks_index && is_16_bit_float(problem.out.type)) {
        problem.index = {};
        problem.checks_index = false;
    }
}

int64_t spmm_workspace_size(const Queue& queue, const SpmmProblem& problem) {
    const SpmmAlgorithm algorithm = choose_kernel(queue, problem);
    if (algorithm == SpmmAlgorithm::matrix_units) {
        // A caller's buffer must also serve a single column.
        const SpmmProblem vector = columns_of(problem, 0, 1);
        return std::max(matrix_units_workspace_size(problem),
                        is_direct_spmv(vector) ? direct_spmv_workspace_size(vector) : 0);
    }
    if (!is_on_merge_path(algorithm)) {
        return algorithm == SpmmAlgorithm::direct_spmv ? direct_spmv_workspace_size(problem) : 0;
    }
    Workspace workspace;
    const Scratch unused(queue, problem, workspace);
    return workspace.size();
}

// SpMM's time goes to the dense rows, so narrower columns would gain it nothing.
std::shared_ptr<const Plan> plan_spmm(const _rocsparse_handle& handle, const SpmmProblem& problem,
                                      int64_t calls) {
    const SpmmAlgorithm algorithm = choose_kernel(handle.queue, problem);
    if (!is_on_merge_path(algorithm) || calls < kCallsToRepayPlan) {
        return nullptr;
    }
    return plan_tiles(handle, problem, tiles_of(handle.queue, problem),
                      algorithm == SpmmAlgorithm::merge_spmv);
}

void spmm(const Queue& queue, const SpmmProblem& given, Address buffer) {
    const SpmmAlgorithm algorithm = choose_kernel(queue, given);
    queue.report(kKernelNames[static_cast<int>(algorithm)]);
    if (algorithm == SpmmAlgorithm::scale) {
        return scale_output(queue, given);
    }
    if (algorithm == SpmmAlgorithm::direct_spmv) {
        return direct_spmv(queue, given, buffer);
    }
    if (algorithm == SpmmAlgorithm::matrix_units) {
        return multiply_on_matrix_units(queue, given, buffer);
    }
    Workspace workspace(buffer);
    const Scratch scratch(queue, given, workspace);
    SpmmProblem problem = given;
    if (!problem.has_index()) {
        problem.index = build_row_index(queue, problem, scratch.index, scratch.index_scratch);
    }
    // The host cannot wait for the check, so both ways are launched, and one gets an alpha of 0.
    SpmmProblem if_stale = given;
    if (problem.checks_index) {
        const AlphaByPlan alphas = check_index(queue, given, scratch.check_scratch);
        problem.alpha = alphas.if_fresh;
        if_stale.alpha = alphas.if_stale;
    }
    if (scratch.packed) {
        problem.in = pack(queue, problem.in, problem.alpha, scratch.packed);
    }
    if (algorithm == SpmmAlgorithm::merge_spmv) {
        merge_spmv(queue, problem, scratch.tiles);
        fix_up_product(queue, problem, scratch.tiles);
    } else {
        multiply_slices(queue, problem, scratch);
    }
    if (problem.checks_index) {
        queue.report("spmm.scatter_if_stale");
        scatter(queue, if_stale, scratch.ell_columns);
    }
}

}  // namespace rukh::gpu
