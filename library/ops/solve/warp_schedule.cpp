#include "ops/solve/warp_schedule.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace rukh {
namespace {

/// A task's gate lies at least so many tasks before it, and in a level set that is shared, more
/// than so many level sets. It then opens in time for the warp to fetch its entries.
constexpr int64_t kLeadInTasks = 128;
constexpr int kLeadInLevelSets = 2;

constexpr int kMaxWarpLanes = 64;

template <class Index>
class WarpDealer {
public:
    WarpDealer(const HostTriangle<Index>& triangle, const LevelSetRules& rules)
        : triangle_(triangle), rules_(rules) {}

    HostSchedule<Index> deal(const LevelSets& found) && {
        schedule_.steps.reserve(found.runs.size());
        for (const Run& run : found.runs) {
            schedule_.steps.push_back(run.first);
        }
        // The first tasks of the latest level sets, the earliest first.
        std::array<int64_t, kLeadInLevelSets + 1> starts{};
        for (const LevelSet& level_set : found.level_sets) {
            if (level_set.is_serial) {
                add_tasks(level_set, INT64_MAX);
                starts.fill(std::ssize(schedule_.tasks));
            } else {
                sort_by_group(level_set);
                add_tasks(level_set, starts.front());
                std::shift_left(starts.begin(), starts.end(), 1);
                starts.back() = std::ssize(schedule_.tasks);
            }
        }
        return std::move(schedule_);
    }

private:
    std::span<const Index> columns_of(int64_t step) const {
        return triangle_.off_diagonal(triangle_.solve_order(step));
    }

    /// The fewest lanes that hold all of a row's entries at once, or else a whole warp.
    int group_for(int64_t step) const {
        const int64_t lanes = divide_up(std::ssize(columns_of(step)), rules_.lane_entries);
        return static_cast<int>(std::bit_ceil<uint64_t>(std::min<int64_t>(lanes, rules_.lanes)));
    }

    /// Rows of like length then share their warps, and the longest start first.
    void sort_by_group(const LevelSet& level_set) {
        const auto steps = std::span(schedule_.steps).subspan(level_set.first_run, level_set.rows);
        const auto is_longer = [this](int64_t a, int64_t b) {
            return group_for(a) > group_for(b);
        };
        if (!std::is_sorted(steps.begin(), steps.end(), is_longer)) {
            std::stable_sort(steps.begin(), steps.end(), is_longer);
        }
    }

    /// The gates lie before the task `gate_limit`.
    void add_tasks(const LevelSet& level_set, int64_t gate_limit) {
        for (int64_t first = level_set.first_run; first < level_set.end_run;) {
            WarpTask task = fill_warp(first, level_set);
            task.gate =
                row_before(std::min(gate_limit, std::ssize(schedule_.tasks) - kLeadInTasks));
            task.first_slot = schedule_.slots;
            const int64_t entries = std::ssize(columns_of(schedule_.steps[first]));
            for (; (task.part + int64_t{1}) * WarpTask::kPartEntries < entries; ++task.part) {
                schedule_.tasks.push_back(task);
                ++schedule_.slots;
            }
            schedule_.tasks.push_back(task);
            first += task.rows;
        }
    }

    int64_t row_before(int64_t task) const {
        return task > 0 ? triangle_.solve_order(schedule_.steps[schedule_.tasks[task - 1].first])
                        : WarpTask::kNoGate;
    }

    /// Rows that may need each other share a warp only if their steps are consecutive, since the
    /// kernel finds a row's lane by subtraction.
    WarpTask fill_warp(int64_t first, const LevelSet& level_set) const {
        const int64_t first_step = schedule_.steps[first];
        int rows = 0;
        int group = 1;
        for (; first + rows < level_set.end_run; ++rows) {
            const int64_t step = schedule_.steps[first + rows];
            const int wider = std::max(group, group_for(step));
            if ((rows + 1) * wider > rules_.lanes ||
                (level_set.is_serial && step != first_step + rows)) {
                break;
            }
            group = wider;
        }
        WarpTask task{};
        task.first = first;
        task.rows = rows;
        task.group = group;
        task.depth = level_set.is_serial ? longest_chain(first_step, rows) : 1;
        return task;
    }

    int longest_chain(int64_t first_step, int rows) const {
        std::array<int, kMaxWarpLanes> depths{};
        for (int row = 0; row < rows; ++row) {
            for (const int64_t column : columns_of(first_step + row)) {
                if (const int64_t needed = triangle_.solve_order(column) - first_step;
                    needed >= 0) {
                    depths[row] = std::max(depths[row], depths[needed] + 1);
                }
            }
        }
        return std::ranges::max(depths) + 1;
    }

    const HostTriangle<Index>& triangle_;
    LevelSetRules rules_;
    HostSchedule<Index> schedule_;
};

}  // namespace

template <class Index>
HostSchedule<Index> schedule_warps(const HostTriangle<Index>& triangle, const LevelSets& found,
                                   const LevelSetRules& rules) {
    return WarpDealer(triangle, rules).deal(found);
}

template HostSchedule<int32_t> schedule_warps(const HostTriangle<int32_t>&, const LevelSets&,
                                              const LevelSetRules&);
template HostSchedule<int64_t> schedule_warps(const HostTriangle<int64_t>&, const LevelSets&,
                                              const LevelSetRules&);

}  // namespace rukh
