// SpMM on a GPU by Merrill and Garland's merge path (2016): get an index by rows, multiply its
// tiles, and fix up the rows that tiles split.
#include "kernels/gpu/spmm/spmm.hpp"

#include "core/row_index.hpp"
#include "kernels/common/packing.hpp"
#include "kernels/formats/gpu/ell.hpp"
#include "kernels/gpu/base/fingerprint.hpp"
#include "kernels/gpu/base/pack.hpp"
#include "kernels/gpu/base/primitives.hpp"
#include "kernels/gpu/plan/row_index.hpp"
#include "kernels/gpu/spmm/spmm_direct.hpp"
#include "kernels/gpu/spmm/spmm_tile.hpp"

namespace rukh::gpu {

/// With alpha = 0 no tile has run, and this applies beta to the whole output instead.
template <class In, class Acc>
struct FixUpSplitRows {
    SpmmProblem problem;
    Tiles tiles;

    RUKH_DEVICE void operator()(int64_t batch, int64_t i) const {
        const DenseView& out = problem.out;
        const int64_t tile = i / out.cols;
        const int64_t column = i % out.cols;
        if (!(read<Acc>(problem.alpha) == Acc{})) {
            if (tiles.split_row(batch, tile) >= 0) {
                fix_up_split_row<In, Acc>(problem, tiles, batch, tile, column);
            }
            return;
        }
        const Acc beta = read<Acc>(problem.beta);
        RUKH_NO_UNROLL
        for (int64_t row = tile; row < out.rows && !(beta == from_integer<Acc>(1));
             row += tiles.count) {
            update<In>(out.data, out.type, out_position(out, batch, row, column), false, Acc{},
                       beta);
        }
    }
};

namespace {

enum class SpmmAlgorithm { scale, direct_spmv, merge_path };

constexpr std::array kKernelNames{"spmm.scale", "spmm.direct_spmv", "spmm.merge_path"};

SpmmAlgorithm choose_kernel(const SpmmProblem& problem) {
    if (!problem.has_product()) {
        return SpmmAlgorithm::scale;
    }
    return is_direct_spmv(problem) ? SpmmAlgorithm::direct_spmv : SpmmAlgorithm::merge_path;
}

/// The columns that one lane sums when there are several: 16 bytes of input, or of sums for i8.
constexpr int columns_per_load(int element_size) {
    return element_size == 1 ? 4 : 16 / element_size;
}

int columns_per_lane(const SpmmProblem& problem) {
    return problem.out.cols == 1 ? 1 : columns_per_load(describe(problem.in.type).size);
}

int64_t threads_to_fill(const Queue& queue) {
    return int64_t{Tuning::kWarpsToFill} * queue.device.lanes * queue.device.multiprocessors;
}

/// It depends on no address, so that the size query finds the same.
Pieces pieces_of(const Queue& queue, const SpmmProblem& problem) {
    const int64_t lanes_needed = divide_up(problem.out.cols, columns_per_lane(problem));
    const unsigned lanes = std::bit_ceil(std::min<uint64_t>(lanes_needed, Tuning::kSpmmGroup));
    const int64_t strips = divide_up(lanes_needed, lanes);
    const int groups = Tuning::kSpmmThreads / lanes;
    const double steps = 1.0 * problem.path_length() * problem.out.batches * strips;
    const int64_t threads = threads_to_fill(queue);
    const int longest = std::min(Tuning::kSpmmLongestPiece, Tuning::kSpmmLongestTile / groups);
    const int length =
        std::clamp<double>(steps * lanes / threads, Tuning::kSpmmShortestPiece, longest);
    // With an odd length, the groups of a warp read different banks of shared memory.
    return {std::countr_zero(lanes), (length - 1) | 1, strips};
}

/// The most columns in one launch. The partial sums of split rows then take no more scratch than
/// the dense operands, or than a few bytes for each entry.
int64_t slice_width(const SpmmProblem& problem, const Tiles& tiles) {
    const double share = std::min(1.0, 0.5 * (problem.in.rows + problem.out.rows) / tiles.count);
    const int64_t strip = Tuning::kSpmmGroup * columns_per_lane(problem);
    return round_up(static_cast<int64_t>(share * problem.out.cols) + 1, strip);
}

/// The largest that pieces_of() and slice_width() allow.
TileBound bound_of(const Queue& queue, const SpmmProblem& problem, const Pieces& pieces) {
    const int64_t groups = Tuning::kSpmmThreads >> pieces.group_shift;
    const int64_t path = problem.path_length();
    // A piece is rounded down to an odd length, which makes a third more tiles at worst.
    const int64_t shortest = (Tuning::kSpmmShortestPiece - 1) * groups;
    const int64_t longest = std::min<int64_t>((Tuning::kSpmmLongestPiece - 1) * groups,
                                              Tuning::kSpmmLongestTile - Tuning::kSpmmThreads);
    const int64_t to_fill = threads_to_fill(queue) / Tuning::kSpmmThreads * 4 / 3 + 2;
    const int64_t count =
        std::min(divide_up(path, shortest), std::max(divide_up(path, longest), to_fill));
    const double size = describe(problem.acc_type).size;
    const double strip = Tuning::kSpmmGroup * columns_per_lane(problem);
    const double of_operands = 0.5 * (problem.in.rows + problem.out.rows) * problem.out.cols;
    return TileBound::of(count, problem.out.cols * size, (of_operands + count * strip) * size);
}

struct Scratch {
    Scratch(const Queue& queue, const SpmmProblem& problem, Workspace& workspace)
        : pieces(pieces_of(queue, problem)),
          tiles(problem, pieces.length * (Tuning::kSpmmThreads >> pieces.group_shift)) {
        slice = slice_width(problem, tiles);
        if (is_worth_packing(problem.in, problem.matrix)) {
            packed = reserve_packed(problem.in, workspace);
        }
        const int64_t partial_bytes =
            std::min(slice, problem.out.cols) * describe(problem.acc_type).size;
        tiles.reserve_partials(workspace, problem.out.batches, partial_bytes,
                               bound_of(queue, problem, pieces));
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

    Pieces pieces;
    Tiles tiles;
    int64_t slice = 0;
    Address packed;
    RowIndex index{};
    Address index_scratch;
    Address check_scratch;
    Address ell_columns;
};

template <class In, class Acc, int kCount, bool kVector>
void launch_tiles(const Queue& queue, const SpmmProblem& problem, const Scratch& scratch) {
    Pieces pieces = scratch.pieces;
    pieces.strips = divide_up(problem.out.cols, kCount << pieces.group_shift);
    launch(queue, grid_for(queue, scratch.tiles.count * pieces.strips, problem.out.batches),
           SpmmKernel<In, Acc, kCount, kVector>{problem, scratch.tiles, pieces,
                                                allows_vectors(problem.out, 16)});
}

template <class In, class Acc>
void launch_type(const Queue& queue, const SpmmProblem& problem, const Scratch& scratch) {
    constexpr int kCount = columns_per_load(sizeof(In));
    if (problem.out.cols == 1) {
        return launch_tiles<In, Acc, 1, false>(queue, problem, scratch);
    }
    if constexpr (sizeof(In) > 1) {
        if (allows_vectors(problem.in, 16) && problem.in.cols % kCount == 0) {
            return launch_tiles<In, Acc, kCount, true>(queue, problem, scratch);
        }
    }
    launch_tiles<In, Acc, kCount, false>(queue, problem, scratch);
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
    if (choose_kernel(problem) != SpmmAlgorithm::merge_path) {
        return 0;
    }
    Workspace workspace;
    const Scratch unused(queue, problem, workspace);
    return workspace.size();
}

void spmm(const Queue& queue, const SpmmProblem& given, Address buffer) {
    const SpmmAlgorithm algorithm = choose_kernel(given);
    queue.report(kKernelNames[static_cast<int>(algorithm)]);
    if (algorithm != SpmmAlgorithm::merge_path) {
        return multiply_directly(queue, given);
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
    visit_product(problem.in.type, problem.acc_type, [&]<class In, class Acc>() {
        for (int64_t first = 0; first < problem.out.cols; first += scratch.slice) {
            const SpmmProblem slice = columns_of(problem, first, scratch.slice);
            launch_type<In, Acc>(queue, slice, scratch);
            for_each(queue, slice.out.batches, scratch.tiles.count * slice.out.cols,
                     FixUpSplitRows<In, Acc>{slice, scratch.tiles});
        }
    });
    if (problem.checks_index) {
        queue.report("spmm.scatter_if_stale");
        scatter(queue, if_stale, scratch.ell_columns);
    }
}

}  // namespace rukh::gpu
