// Gustavson's SpGEMM with a hash table in shared memory for each row, after Nagasaka et al. (ICPP
// 2017) and spECK (PPoPP 2020). Unlike theirs, it adds the terms in order, and takes a row that
// outgrows the table in ranges of columns, so it needs no scratch for the products.
#include "kernels/gpu/spgemm/spgemm.hpp"

#include "kernels/gpu/base/primitives.hpp"
#include "kernels/gpu/spgemm/row_bins.hpp"
#include "kernels/gpu/spgemm/row_terms.hpp"
#include "kernels/gpu/spgemm/settings.hpp"

namespace rukh::gpu::spgemm {

/// Hubs that are too few to fill the device are split into parts of equal width, each for a block.
/// A part's place in C follows from the counts of the parts before it.
struct HubParts {
    static constexpr int kMaxInAll = 1024;
    static constexpr int kMaxInRow = 128;

    int wanted;
    int max_in_row;
    Address counts;

    /// Each part reads the whole row of A, so none should be much narrower than a table.
    static HubParts take(Context& context, int64_t cols) {
        constexpr int kPerMultiprocessor = 4;
        constexpr int kMinWidth = 1024;
        return {std::min(kPerMultiprocessor * context.queue.device.multiprocessors, kMaxInAll),
                static_cast<int>(std::clamp<int64_t>(cols / kMinWidth, 1, kMaxInRow)),
                context.workspace.take(kMaxInAll, sizeof(int64_t))};
    }

    RUKH_DEVICE int in_each(int64_t hubs) const {
        return hubs == 0 || hubs > wanted ? 1 : Min()(wanted / static_cast<int>(hubs), max_in_row);
    }
};

/// All that the kernels of one task are given.
struct Work {
    Operands operands;
    SparseView c;
    SpgemmProblem::Task task;
    RowBins bins;
    HubParts parts;
    int table_load;
};

/// One launch takes all bins, the largest rows first, so that the small ones fill in around them.
template <int kBlockThreads, class Acc>
struct HashRows : Work {
    static constexpr int kThreads = kBlockThreads;
    static constexpr int kMaxWidth = INT32_MAX;
    static constexpr int kMaxGrowth = 8;

    using Task = SpgemmProblem::Task;
    using Table = RowTable<kThreads, Acc>;

    struct Shared {
        typename Team<kThreads>::Shared team;
        typename Table::Shared table;
        typename RowTerms<kThreads, Acc>::Shared terms;
        int64_t lengths[RowBins::kCount];  ///< That of the hubs counts their parts.
        int parts_in_hub;
    };

    RUKH_DEVICE void store(const Team<kThreads>& team, const Table& table, int64_t first_column,
                           int count, EntryRange places) const {
        table.sort(count);
        RUKH_NO_UNROLL
        for (int i = team.rank; i < smaller(count, places.end - places.begin); i += team.size) {
            if (task != Task::values) {
                write(c.col, places.begin + i, first_column + table.sorted_key(i) + c.base);
            }
            if (task != Task::columns) {
                store_sum(c.values, c.type, places.begin + i, table.sorted_sum(i));
            }
        }
    }

    /// Gives the row's entries among the columns their places, and returns the next. It first tries
    /// all at once. Each range's outcome sets the next one's width, and empty ones are skipped.
    RUKH_DEVICE int64_t take_row(const Team<kThreads>& team, Shared& shared, int64_t row,
                                 ColumnRange rest, EntryRange places) const {
        int width = kMaxWidth;
        while (team.any(rest.begin < rest.end)) {
            width = smaller(width, rest.end - rest.begin);
            const ColumnRange range{rest.begin, rest.begin + width};
            Table table(team, shared.table);
            const int64_t own_next =
                RowTerms<kThreads, Acc>(team, shared.terms, table, row, range).offer(operands);
            const int count = table.count();
            const bool overflows = count < 0;
            if constexpr (has_sums<Acc>) {
                store(team, table, range.begin, overflows ? 0 : count, places);
            }
            places.begin += overflows ? 0 : count;
            team.sync();
            if (!team.any(overflows || range.end < rest.end)) {
                break;
            }
            const Offered offered = table.offered();
            const int64_t next = team.reduce(own_next, Min());
            const int wanted = table.slots() * table_load / 100;
            int64_t fitting = 0;
            if (overflows) {
                // There are no more columns than terms, so this width errs on the narrow side.
                const int64_t span = int64_t{offered.highest} - offered.lowest + 1;
                fitting = smaller(span / 2, span * wanted / (offered.terms + 1));
                rest.begin += offered.lowest;
            } else {
                fitting = int64_t{width} * wanted / Max()(count, wanted / kMaxGrowth + 1);
                rest.begin = smaller(next, rest.end);
            }
            width = fitting < 1 ? 1 : smaller(fitting, kMaxWidth);
        }
        return places.begin;
    }

    /// `number` counts the parts of a bin's rows. A team without one only keeps in step.
    RUKH_DEVICE void take_part(const Team<kThreads>& team, Shared& shared, int bin,
                               int64_t number) const {
        const bool exists = number < shared.lengths[bin];
        const int parts_in_row = bin == RowBins::kHubs ? shared.parts_in_hub : 1;
        const bool is_split = parts_in_row > 1;
        const int part = is_split ? static_cast<int>(number) % parts_in_row : 0;
        const int64_t listed = is_split ? static_cast<int>(number) / parts_in_row : number;
        const int64_t row = exists ? bins.row(bin, listed) : 0;
        ColumnRange columns{0, exists ? c.cols : 0};
        if (is_split) {
            const int64_t width = c.cols / parts_in_row;
            columns = {part * width, part + 1 < parts_in_row ? (part + 1) * width : c.cols};
        }
        auto* counts = pointer<int64_t>(parts.counts);
        if constexpr (has_sums<Acc>) {
            EntryRange places = capacity_of_row(c, row);
            if (is_split) {
                const int64_t earlier = team.rank < part ? counts[number - part + team.rank] : 0;
                places.begin += team.reduce(earlier, Plus());
            }
            take_row(team, shared, row, columns, places);
        } else {
            const int64_t count = take_row(team, shared, row, columns, {});
            if (exists && team.rank == 0 && task == Task::count) {
                atomic_add(pointer<Counter>(c.row.data) + row + 1, static_cast<Counter>(count));
            } else if (exists && team.rank == 0) {
                counts[number] = count;
            }
        }
    }

    RUKH_DEVICE static int team_size(int bin) {
        return Min()(RowBins::kSmallestTeam << bin, kThreads);
    }

    /// In a turn, the block gives a row to each of its teams.
    RUKH_DEVICE static int64_t turns_in(const Shared& shared, int bin) {
        return divide_up(shared.lengths[bin] * team_size(bin), kThreads);
    }

    RUKH_DEVICE void read_lengths(Shared& shared) const {
        const int bin = thread_index();
        if (bin < RowBins::kCount) {
            const int64_t rows = bins.length(bin);
            int parts_in_row = 1;
            if (bin == RowBins::kHubs) {
                parts_in_row = parts.in_each(rows);
                shared.parts_in_hub = parts_in_row;
            }
            // For another task, a kernel without sums only counts the parts of hubs.
            const bool is_taken = has_sums<Acc> || task == Task::count || parts_in_row > 1;
            shared.lengths[bin] = is_taken ? rows * parts_in_row : 0;
        }
        sync_block();
    }

    RUKH_DEVICE void operator()(Shared& shared) const {
        static_assert(HubParts::kMaxInRow <= kThreads);
        static_assert(kThreads <= RowBins::kSmallestTeam << (RowBins::kHubs - 1));
        read_lengths(shared);
        int bin = RowBins::kHubs;
        RUKH_NO_UNROLL
        for (int64_t turn = block_x();; turn += grid_x()) {
            while (turn >= turns_in(shared, bin)) {
                if (bin == 0) {
                    return;
                }
                turn -= turns_in(shared, bin--);
            }
            const Team<kThreads> team(shared.team, team_size(bin));
            take_part(team, shared, bin,
                      (turn * kThreads + thread_index()) >> first_bit(team.size));
        }
    }
};

struct ClearCounters {
    Address counters;

    RUKH_DEVICE void operator()(int64_t /*batch*/, int64_t i) const {
        pointer<Counter>(counters)[i] = 0;
    }
};

namespace {

template <int kThreads, class Acc>
void bin_and_hash(const Queue& queue, const SpgemmProblem& problem, const Work& work) {
    const SparseView& c = problem.c;
    const BinRule rule{kThreads, kSlotsPerThread<Acc> * work.table_load / 100};
    launch(queue, grid_for(queue, divide_up(c.rows, BinRows::kThreads), 1),
           BinRows{problem, rule, work.bins});
    const int parts = rule.is_hub(c.cols) ? work.parts.wanted : 0;
    if (has_sums<Acc> && parts > 0) {
        launch(queue, Grid{parts, 1}, HashRows<kThreads, NoSum>{work});
    }
    // The host does not know the bins. Blocks loop if they are too few, and idle if too many.
    const double by_terms = problem.terms_of_row() * c.rows / (2 * kThreads);
    const double blocks = std::min(std::max(by_terms, 1.0 * work.parts.wanted), 1.0 * c.rows);
    launch(queue, grid_for(queue, std::max<int64_t>(blocks, parts), 1),
           HashRows<kThreads, Acc>{work});
}

template <int kThreads>
void launch_rows(const Queue& queue, const SpgemmProblem& problem, const Work& work) {
    if (problem.task == SpgemmProblem::Task::count) {
        return bin_and_hash<kThreads, NoSum>(queue, problem, work);
    }
    visit_accumulator(problem.c.type,
                      [&]<class Acc>() { bin_and_hash<kThreads, Acc>(queue, problem, work); });
}

}  // namespace

void hash_rows(Context& context, const SpgemmProblem& problem) {
    constexpr int kCounters = RowBins::kCount + 2;
    const Queue& queue = context.queue;
    const SparseView& c = problem.c;
    if (c.rows == 0) {
        return;
    }
    const Address counters = context.workspace.take(kCounters, sizeof(Counter));
    if (context.runs()) {
        queue.report("spgemm.hash_tables");
        for_each(queue, 1, kCounters, ClearCounters{counters});
    }
    const bool has_values = problem.writes_values();
    const auto sorted = [&](const SparseOperand& operand, int number) {
        const Address descents = counters + (RowBins::kCount + number) * sizeof(Counter);
        return problem.is_merge ? SortedRows::in_place(operand.matrix)
                                : sort_if_needed(context, operand.matrix, has_values, descents);
    };
    const Operands operands{.a = problem.a.matrix,
                            .b = sorted(problem.b, 0),
                            .d = sorted(problem.d, 1),
                            .e = SortedRows::in_place(problem.e.matrix),
                            .alpha = problem.alpha,
                            .beta = problem.beta,
                            .gamma = problem.gamma,
                            .has_values = has_values};
    IndexView lists{{}, c.rows > INT32_MAX, 1, 0};
    lists.data = context.workspace.take(c.rows, RowBins::kCount * lists.size());
    const HubParts parts = HubParts::take(context, c.cols);
    if (!context.runs()) {
        return;
    }
    const SparseView& first = problem.a.has_entries() ? problem.a.matrix : problem.d.matrix;
    const ProblemClass kind = class_of(c.rows, first.nnz, 1);
    const int table_load = queue.value_of(kSpgemmLoad, kind);
    const Work work{operands, c, problem.task, {lists, c.rows, counters}, parts, table_load};
    const bool has_small_blocks = queue.value_of(kSpgemmThreads, kind) == 128;
    (has_small_blocks ? launch_rows<128> : launch_rows<256>)(queue, problem, work);
}

}  // namespace rukh::gpu::spgemm
