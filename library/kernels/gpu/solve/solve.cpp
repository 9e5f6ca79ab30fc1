// The synchronisation-free triangular solve of Liu et al. (Euro-Par 2016), in its gathering form:
// a row waits for the flags of the elements that it needs, and sets the flag of its own.
//
// Tasks are in the order of the levels, so a flag that a task needs is an earlier task's, as
// tickets.hpp demands. The exception is a chain within one task, which uses no flags.
#include "kernels/gpu/solve/solve.hpp"

#include <bit>

#include "kernels/gpu/solve/blocks.hpp"
#include "kernels/gpu/solve/settings.hpp"
#include "kernels/gpu/solve/tickets.hpp"
#include "kernels/gpu/solve/triangle.hpp"

namespace rukh::gpu {
namespace {

/// A level with less work than this beside its longest row gains more from the shuffles of a chain
/// than from running its rows side by side.
constexpr int kSharedLevelWork = 40;

/// Long rows give up lanes until this many columns lie side by side, which fill a sector.
constexpr int kMinWidth = 8;

/// The parts of long rows have flags after those of the rows.
struct SolveScratch {
    SolveScratch(Workspace& workspace, const SolveProblem& problem)
        : progress(workspace, problem.triangle.rows + problem.triangle.schedule.slots,
                   problem.out.cols),
          part_sums(workspace.take(problem.triangle.schedule.slots * problem.out.cols,
                                   describe(problem.out.type).size)) {}

    Progress progress;
    Address part_sums;
};

/// A lane's place in a turn. Neighbouring lanes form a group, which makes one element. Neighbouring
/// groups take neighbouring columns, and then the next row.
struct Seat {
    int64_t column;
    int row;  ///< Among those of the task.
    int group;
    int member;
};

/// A task takes one turn for each column. They share out its rows and its columns.
template <class T, class Index, int kHeld>
struct SolveTurn {
    struct Shared {};

    static constexpr int kPartEntries = WarpTask::kPartEntries;
    static constexpr int kNoLane = -1;

    /// A lane's latest entries, and for each the lane of this warp that solves its column.
    struct Held {
        T value[kHeld];
        int solver[kHeld];
    };

    SolveProblem problem;
    Progress progress;
    Address part_sums;
    int strip;           ///< A power of 2.
    int64_t task_turns;  ///< The columns, in whole strips.

    RUKH_DEVICE void operator()(int64_t number, Shared& /*shared*/) const {
        const Triangle& triangle = problem.triangle;
        const WarpTask task = pointer<const WarpTask>(triangle.schedule.tasks)[number / task_turns];
        const Seat seat = seat_in(task, number % task_turns);
        const bool is_active = seat.row < task.rows && seat.column < problem.out.cols;
        if (!any_lane(is_active)) {
            return;
        }
        const TriangleRows<T, Index> rows(problem);
        const int64_t step =
            is_active ? pointer<const Index>(triangle.schedule.steps)[task.first + seat.row] : 0;
        const int64_t row = row_of_step(triangle, step);
        const EntryRange all = is_active ? rows.off_diagonal(row) : EntryRange{0, 0};
        const EntryRange entries = part_of(all, task.part);
        const bool is_last_part = all.end - all.begin <= (task.part + int64_t{1}) * kPartEntries;
        const bool stores = is_active && seat.member == 0;

        // All that can be read early is, since the time from a flag to the next adds up.
        const T alpha = read<T>(problem.alpha);
        const bool reads = is_active && !(alpha == T{});
        const bool finishes = reads && stores && is_last_part;
        const bool divides = finishes && !problem.has_unit_diagonal;
        const T given = finishes ? alpha * conjugate_if(problem.in.conjugate,
                                                        *element(problem.in, row, seat.column))
                                 : T{};
        const T divisor = divides ? rows.divisor(row) : T{};

        Held held = no_entries();
        T sum{};
        if (reads) {
            pass_gate(task, seat);
            sum = is_last_part ? add_parts(task, seat) : T{};
            const int64_t own_steps = task.depth > 1 ? step - seat.row : triangle.rows;
            sum = sum + add_entries(rows, entries, seat, own_steps, held);
        }
        const T solved = substitute(task.depth, seat.group, held, sum, [&](T total) {
            return divides ? (given - total) / divisor : given - total;
        });

        // Having been given nothing, an earlier part leaves the negative of its sum.
        const int64_t slot = task.first_slot + task.part;
        if (stores) {
            *(is_last_part ? element(problem.out, row, seat.column) : part_sum(slot, seat)) =
                solved;
        }
        set_flag(stores ? progress.flag(is_last_part ? row : triangle.rows + slot, seat.column)
                        : nullptr);
        if (problem.has_unit_diagonal && problem.pivots && number == 0 && lane_index() == 0) {
            *pointer<Pivots>(problem.pivots) = {};
        }
    }

    RUKH_DEVICE T* element(const DenseView& matrix, int64_t row, int64_t column) const {
        return pointer<T>(matrix.data) + row * matrix.row_stride + column * matrix.col_stride;
    }

    RUKH_DEVICE T* part_sum(int64_t slot, const Seat& seat) const {
        return pointer<T>(part_sums) + slot * problem.out.cols + seat.column;
    }

    /// A chain must stay in one warp, so each of its turns takes one column.
    RUKH_DEVICE Seat seat_in(const WarpTask& task, int64_t turn) const {
        const int fitting = lane_count() / task.group;
        const int wanted = fitting < kMinWidth ? kMinWidth : fitting;
        const int width = task.depth > 1 ? 1 : static_cast<int>(smaller(wanted, strip));
        const int group = static_cast<int>(smaller(task.group, lane_count() / width));
        const int share = static_cast<int>(turn & (width - 1));
        const int index = (share * lane_count() + lane_index()) / group;
        return {turn - share + index % width, index / width, group, lane_index() % group};
    }

    /// Parts are counted from the far end of a row, so that the last lies beside the diagonal.
    RUKH_DEVICE EntryRange part_of(EntryRange all, int part) const {
        const int64_t before = int64_t{part} * kPartEntries;
        const int64_t count = smaller(all.end - all.begin - before, kPartEntries);
        return problem.triangle.is_upper
                   ? EntryRange{all.end - before - count, all.end - before}
                   : EntryRange{all.begin + before, all.begin + before + count};
    }

    /// Most resident warps are far ahead of the rows being solved. If they polled all their flags,
    /// they would take the L2 cache's bandwidth from those that work, so they first poll one.
    RUKH_DEVICE void pass_gate(const WarpTask& task, const Seat& seat) const {
        if (task.gate != WarpTask::kNoGate) {
            wait_for({progress.flag(task.gate, seat.column)});
        }
    }

    RUKH_DEVICE T add_parts(const WarpTask& task, const Seat& seat) const {
        T sum{};
        for (int part = seat.member; part < task.part; part += seat.group) {
            const int64_t slot = task.first_slot + part;
            wait_for({progress.flag(problem.triangle.rows + slot, seat.column)});
            sum = sum - *part_sum(slot, seat);
        }
        return sum;
    }

    RUKH_DEVICE static Held no_entries() {
        Held held;
        RUKH_UNROLL
        for (int i = 0; i < kHeld; ++i) {
            held.value[i] = T{};
            held.solver[i] = kNoLane;
        }
        return held;
    }

    /// Adds the lane's terms that other warps solve. Those from the step `own_steps` on stay in
    /// `held`. Entries near the diagonal come last, since their rows tend to be solved last.
    RUKH_DEVICE T add_entries(const TriangleRows<T, Index>& rows, EntryRange entries,
                              const Seat& seat, int64_t own_steps, Held& held) const {
        const int count = static_cast<int>(entries.end - entries.begin);
        const int batch = kHeld * seat.group;
        T sum{};
        for (int nearest = (count - 1) & -batch; nearest >= 0; nearest -= batch) {
            const Flag* flags[kHeld];
            Index columns[kHeld];
            RUKH_UNROLL
            for (int i = 0; i < kHeld; ++i) {
                const int distance = nearest + i * seat.group + seat.member;
                const int64_t entry = problem.triangle.is_upper ? entries.begin + distance
                                                                : entries.end - 1 - distance;
                columns[i] = distance < count ? rows.column(entry) : -1;
                held.value[i] = distance < count ? rows.value(entry) : T{};
            }
            RUKH_UNROLL
            for (int i = 0; i < kHeld; ++i) {
                const int64_t own_row = row_of_step(problem.triangle, columns[i]) - own_steps;
                const bool is_own = columns[i] >= 0 && own_row >= 0;
                held.solver[i] = is_own ? static_cast<int>(own_row) * seat.group : kNoLane;
                flags[i] =
                    columns[i] >= 0 && !is_own ? progress.flag(columns[i], seat.column) : nullptr;
            }
            wait_for(flags);
            T solved[kHeld];
            RUKH_UNROLL
            for (int i = 0; i < kHeld; ++i) {
                solved[i] =
                    flags[i] != nullptr ? *element(problem.out, columns[i], seat.column) : T{};
            }
            RUKH_UNROLL
            for (int i = kHeld - 1; i >= 0; --i) {
                sum = flags[i] != nullptr ? multiply_add(held.value[i], solved[i], sum) : sum;
            }
        }
        return sum;
    }

    /// Returns `finish` of the row's whole sum. Each round solves every row afresh from the round
    /// before, so the rows at depth d of a chain are final from round d on. A link of a chain then
    /// costs a shuffle, and not a trip to the L2 cache and back.
    template <class Finish>
    RUKH_DEVICE static T substitute(int depth, int group, const Held& held, T sum, Finish finish) {
        bool is_linked[kHeld];
        RUKH_UNROLL
        for (int i = 0; i < kHeld; ++i) {
            is_linked[i] = depth > 1 && any_lane(held.solver[i] != kNoLane);
        }
        T solved{};
        for (int round = 0; round < depth; ++round) {
            T total = sum;
            RUKH_UNROLL
            for (int i = kHeld - 1; i >= 0; --i) {
                if (is_linked[i]) {
                    const bool needs = held.solver[i] != kNoLane;
                    const T other = shuffle(solved, needs ? held.solver[i] : 0);
                    total = needs ? multiply_add(held.value[i], other, total) : total;
                }
            }
            solved = finish(sum_in_group(total, group));
        }
        return solved;
    }
};

}  // namespace

// Each row is a run of its own.
LevelSetRules level_set_rules(const Queue& queue, ProblemClass problem,
                              bool /*has_constant_values*/) {
    return {.run_work = 1,
            .level_work = INT64_MAX,
            .shared_work = kSharedLevelWork,
            .lanes = queue.device.lanes,
            .lane_entries = queue.value_of(kSolveLaneEntries, problem)};
}

int64_t solve_workspace_size(const Queue& /*queue*/, const SolveProblem& problem) {
    Workspace workspace;
    const SolveScratch scratch(workspace, problem);
    return workspace.size();
}

void solve(const Queue& queue, const SolveProblem& problem, Address buffer) {
    Workspace workspace(buffer);
    const SolveScratch scratch(workspace, problem);
    if (is_by_blocks(problem.triangle, problem.matrix)) {
        queue.report("solve.blocks");
        return solve_blocks(queue, problem, scratch.progress);
    }
    queue.report("solve.sync_free");
    const WarpSchedule& schedule = problem.triangle.schedule;
    const int64_t columns = problem.out.cols;
    const int widest = queue.value_of(
        kSolveStrip, class_of(problem.triangle.rows, problem.matrix.slots(), columns));
    const int strip = static_cast<int>(std::bit_ceil<uint64_t>(std::min<int64_t>(columns, widest)));
    const int64_t task_turns = divide_up(columns, strip) * strip;
    visit_solved(problem.out.type, problem.triangle, [&]<class T, class Index>() {
        const auto run = [&]<int kHeld>() {
            take_turns(queue, schedule.task_count * task_turns,
                       SolveTurn<T, Index, kHeld>{problem, scratch.progress, scratch.part_sums,
                                                  strip, task_turns});
        };
        if (schedule.lane_entries == kSolveLaneEntryCounts[0]) {
            run.template operator()<kSolveLaneEntryCounts[0]>();
        } else {
            run.template operator()<kSolveLaneEntryCounts[1]>();
        }
    });
}

}  // namespace rukh::gpu
