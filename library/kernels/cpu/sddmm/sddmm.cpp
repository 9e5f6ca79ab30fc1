// SDDMM on the CPU with nonzero splitting. Each task lists its entries a block at a time, takes
// their dot products, and applies the epilogue to their values.
#include "kernels/cpu/sddmm/sddmm.hpp"

#include "core/datatypes.hpp"
#include "core/problems/graph.hpp"
#include "kernels/common/access.hpp"
#include "kernels/common/packing.hpp"
#include "kernels/cpu/base/epilogue.hpp"
#include "kernels/cpu/base/parallel.hpp"
#include "kernels/cpu/graph/head_dots.hpp"
#include "kernels/cpu/plan/schedule.hpp"
#include "kernels/cpu/sddmm/block_sddmm.hpp"
#include "kernels/cpu/sddmm/long_dots.hpp"
#include "kernels/cpu/sddmm/row_source.hpp"

namespace rukh::cpu {
namespace {

static_assert(kDotGroup + kMaxLookahead < EntryBlock::kPadding);

/// Scratch for row-major copies of the operands that are read in no particular order.
struct PackedCopies {
    PackedCopies(const SddmmProblem& problem, Workspace& workspace) {
        if (problem.out.has_row_indices()) {
            left = reserve(problem.left, problem.out, workspace);
        }
        right = reserve(problem.right, problem.out, workspace);
    }

    static Address reserve(const DenseView& matrix, const SparseView& out, Workspace& workspace) {
        if (!is_worth_packing(matrix, out)) {
            return {};
        }
        return workspace.take(matrix.batches * matrix.rows * matrix.cols,
                              describe(matrix.type).size);
    }

    Address left;
    Address right;
};

/// Whether neighbouring entries lie in neighbouring rows, judged for COO by a sample. It chooses
/// between two ways to the same bits.
bool rows_come_in_order(const SparseView& out) {
    const int64_t samples = tuning.coo_order_samples;
    const int64_t run = tuning.coo_order_run;
    if (!out.has_row_indices() || out.nnz <= run) {
        return true;
    }
    int jumps = 0;
    for (int64_t sample = 0; sample < samples; ++sample) {
        const int64_t e = (out.nnz - run) / samples * sample;
        const int64_t step = read(out.row, 0, e + run) - read(out.row, 0, e);
        jumps += step < 0 || step > 2 * run ? 1 : 0;
    }
    return jumps <= samples / 4;
}

/// The widest strip for long_dot_products(), or 0. With few registers, or more strips, it gains
/// only where the right rows must be waited for. This decides the bits, so it holds for all blocks.
int64_t held_width(const SddmmProblem& problem) {
    const DenseView& right = problem.right;
    const int64_t size = describe(right.type).size;
    const int64_t width =
        held_row_bytes(right.type) / describe(accumulator_type_of(right.type)).size;
    const bool is_free = held_row_bytes(right.type) == kStripBytes &&
                         width >= std::min(right.cols, kStripBytes / size);
    const bool waits = problem.out.slots() < tuning.short_sddmm_row * problem.left.rows ||
                       is_worth_prefetching(right.rows, right.cols * size);
    return is_free || waits ? width : 0;
}

struct Choice {
    bool takes_blocks;
    bool uses_schedule;
    int64_t strip;
    bool holds_left_rows;  ///< Strips that are not short take long_dot_products().
    Prefetch left_prefetch;

    const char* name() const {
        if (takes_blocks) {
            return "sddmm.blocks";
        }
        if (uses_schedule) {
            return "sddmm.panels";
        }
        return holds_left_rows ? "sddmm.long_dots" : "sddmm.dots";
    }
};

/// The operands must be packed already, if they will be.
Choice choose_kernel(const SddmmProblem& problem, bool rows_in_order) {
    const int size = describe(problem.left.type).size;
    const int64_t held = held_width(problem);
    const int64_t strip =
        equal_strip(problem.left.cols, held > 0 ? held : kStripBytes / size, size);
    const int64_t strip_bytes = strip * describe(accumulator_type_of(problem.left.type)).size;
    Choice choice{.takes_blocks = suits_block_sddmm(problem),
                  .uses_schedule = problem.plan != nullptr && problem.left.has_contiguous_rows() &&
                                   problem.right.has_contiguous_rows(),
                  .strip = strip,
                  .holds_left_rows = held > 0 && strip_bytes > kMaxShortBytes,
                  .left_prefetch = Prefetch::each_entry};
    if (rows_in_order && !choice.uses_schedule) {
        // ELL's entries, and those of a block, go round the same few rows.
        const bool revisits = problem.out.has_padding() || problem.out.has_blocks();
        choice.left_prefetch = revisits ? Prefetch::none : Prefetch::each_row;
    }
    return choice;
}

/// Neither this nor multiply_heads() is inlined, so that their arrays are never on the stack at
/// once.
[[gnu::noinline]] void multiply_block(const SddmmProblem& problem, const Choice& choice,
                                      int64_t batch, const EntryBlock& block) {
    const rocsparse_datatype type = problem.left.type;
    const int64_t sum_size = describe(accumulator_type_of(type)).size;
    const int64_t k = problem.left.cols;
    const int64_t strip = choice.strip;
    RowSource left(problem.left, batch, strip, choice.left_prefetch);
    RowSource right(problem.right, batch, strip, Prefetch::each_entry);
    alignas(64) char sums[EntryBlock::kCapacity * sizeof(Complex<double>)];
    for (int e = 0, count = 0; e < block.count; e += count) {
        const Indices rows = block.row.from(e);
        const Indices cols = block.col.from(e);
        count = right.reach(cols, left.reach(rows, block.count - e));
        for (int64_t first = 0; first < k; first += strip) {
            const int64_t width = std::min(strip, k - first);
            const bool is_long = choice.holds_left_rows && width * sum_size > kMaxShortBytes;
            (is_long ? long_dot_products : dot_products)(
                type, left.rows(rows, count, first, width), right.rows(cols, count, first, width),
                width, count, first > 0, sums + e * sum_size);
        }
    }
    update_values(problem, batch, block, sums);
}

/// A graph's heads that lie side by side are taken a slice at a time, which uses whole cache lines.
/// Returns how many it took. Alpha is 1 here, and beta 0.
[[gnu::noinline]] int64_t multiply_heads(const SddmmProblem& problem, const EntryBlock& block) {
    const DenseView& left = problem.left;
    const DenseView& right = problem.right;
    const bool misses_cache =
        is_worth_prefetching(right.rows, right.row_stride * describe(right.type).size);
    const HeadDots dots{left.type,
                        left.cols,
                        left.data,
                        left.row_stride,
                        right.data,
                        right.row_stride,
                        misses_cache ? static_cast<int>(tuning.graph_lookahead) : 0};
    if (!problem.has_placed_values() || problem.out.batches < heads_in_slice(dots.type) ||
        left.batch_stride != left.cols || right.batch_stride != right.cols) {
        return 0;
    }
    return visit_real_accumulator(left.type, [&]<class Acc>() {
        constexpr int kSlice = 16 / sizeof(Acc);
        const SparseView out = problem.out;
        const IndexView ids = problem.entry_ids;
        Acc sums[EntryBlock::kCapacity][kSlice];
        int64_t head = 0;
        for (; head + kSlice <= out.batches; head += kSlice) {
            head_dots(dots, head, kSlice, block.row, block.col, block.count, sums);
            for (int e = 0; e < block.count; ++e) {
                const int64_t id = ids.data ? read(ids, 0, block.position + e) : block.position + e;
                for (int h = 0; h < kSlice; ++h) {
                    store_sum(out.values, out.type, id * problem.value_stride + head + h,
                              sums[e][h]);
                }
            }
        }
        return head;
    });
}

/// The same products as a graph's, whose entries are in the schedule's order.
SddmmProblem in_scheduled_order(SddmmProblem problem) {
    const SparseView& given = problem.out;
    const auto& scheduled = std::get<RowIndex>(method_of(problem));
    SparseView out = scheduled.rows;
    out.values = given.values + stored_values(given, 0).begin * describe(given.type).size;
    out.type = given.type;
    problem.out = out;
    problem.entry_ids = scheduled.permutation;
    std::swap(problem.left, problem.right);
    return problem;
}

void scale_task(const SddmmProblem& problem, int64_t batch, EntryReader reader) {
    EntryBlock block;
    while (reader.read(block)) {
        update_values(problem, batch, block, nullptr);
    }
}

}  // namespace

int64_t sddmm_workspace_size(const Queue& /*queue*/, const SddmmProblem& problem) {
    Workspace workspace;
    const PackedCopies unused(problem, workspace);
    return workspace.size();
}

void sddmm(const Queue& queue, const SddmmProblem& problem, Address buffer) {
    if (problem.left.cols == 0 || real_value(problem.alpha) == 0) {
        queue.report("sddmm.scale");
        if (real_value(problem.beta) != 1) {
            for_each_part(queue, problem.out, 0, [&](int64_t batch, const EntryReader& reader) {
                scale_task(problem, batch, reader);
            });
        }
        return;
    }

    Workspace workspace(buffer);
    const PackedCopies copies(problem, workspace);
    const bool rows_in_order = rows_come_in_order(problem.out);
    SddmmProblem packed = problem;
    if (copies.left && !rows_in_order) {
        packed.left = pack(queue, problem.left, copies.left);
    }
    if (copies.right) {
        packed.right = pack(queue, problem.right, copies.right);
    }
    const Choice choice = choose_kernel(packed, rows_in_order);
    queue.report(choice.name());
    if (choice.takes_blocks) {
        return block_sddmm(queue, packed);
    }
    if (choice.uses_schedule) {
        packed = in_scheduled_order(packed);
    }
    // The values of a graph's heads lie side by side, so one task takes them all.
    const int64_t together = problem.has_placed_values() ? problem.out.batches : 1;
    SparseView parts = packed.out;
    parts.batches /= together;
    for_each_part(queue, parts, together * problem.left.cols,
                  [&](int64_t first, EntryReader reader) {
                      EntryBlock block;
                      while (reader.read(block)) {
                          for (int64_t batch = first + multiply_heads(packed, block);
                               batch < first + together; ++batch) {
                              multiply_block(packed, choice, batch, block);
                          }
                      }
                  });
}

}  // namespace rukh::cpu
