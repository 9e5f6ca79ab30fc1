// The level sets of a triangle: that they respect its dependencies, and how many there are.
// Likewise the tasks of a GPU's warps.
#include "ops/solve/levels.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "ops/solve/warp_schedule.hpp"

namespace rukh {
namespace {

using Pattern = HostTriangle<int64_t>;

constexpr LevelSetRules kByLevels{.run_work = 1, .level_work = INT64_MAX, .shared_work = 1};
constexpr LevelSetRules kByRuns{.run_work = 1024, .level_work = 1 << 15, .shared_work = 1024};

/// `needs(row)` may also give negative rows, which are left out.
Pattern lower(int64_t rows, const std::function<std::vector<int64_t>(int64_t)>& needs) {
    Pattern triangle{rows, false, {}, {}};
    for (int64_t row = 0; row < rows; ++row) {
        triangle.offsets.push_back(std::ssize(triangle.columns));
        for (const int64_t column : needs(row)) {
            if (column >= 0) {
                triangle.columns.push_back(column);
            }
        }
        triangle.offsets.insert(triangle.offsets.end(), 2, std::ssize(triangle.columns));
    }
    return triangle;
}

/// Each row is taken once, and needs only earlier level sets or what its own worker has done.
bool is_safe(const Pattern& triangle, const LevelSets& found) {
    std::vector<int64_t> worker_of(triangle.rows, -1);  // Named by its first run.
    int64_t taken = 0;
    for (const LevelSet& level_set : found.level_sets) {
        for (int64_t run = level_set.first_run; run < level_set.end_run; ++run) {
            const int64_t worker = level_set.is_serial ? level_set.first_run : run;
            for (int64_t row = found.runs[run].first; row < found.runs[run].end; ++row, ++taken) {
                for (const int64_t needed : triangle.off_diagonal(row)) {
                    const int64_t other = worker_of[needed];
                    if (other < 0 || (other >= level_set.first_run && other != worker)) {
                        return false;
                    }
                }
                if (std::exchange(worker_of[row], worker) >= 0) {
                    return false;
                }
            }
        }
    }
    return taken == triangle.rows;
}

double shared_part(const LevelSets& found) {
    double shared = 0;
    double all = 0;
    for (const LevelSet& level_set : found.level_sets) {
        shared += level_set.is_serial ? 0 : level_set.work;
        all += level_set.work;
    }
    return shared / all;
}

TEST(Levels, AreSafeUnderAnyRules) {
    std::mt19937_64 random(1);
    const auto below = [&](int64_t end) {
        return static_cast<int64_t>(random() % end);
    };
    for (int round = 0; round < 2000; ++round) {
        const int64_t reach = 1 + below(below(2) == 0 ? 6 : 300);
        const Pattern triangle = lower(below(300), [&](int64_t row) {
            std::vector<int64_t> columns(below(4));
            for (int64_t& column : columns) {
                column = row - 1 - below(reach);
            }
            return columns;
        });
        const LevelSetRules rules{1 + below(40), 1 + below(200), 1 + below(30)};
        ASSERT_TRUE(is_safe(triangle, find_level_sets(triangle, rules))) << round;
    }
}

TEST(Levels, AChainOfAMillionRowsIsOneLevelSet) {
    const Pattern chain = lower(1000000, [](int64_t row) { return std::vector{row - 1}; });
    for (const LevelSetRules& rules : {kByLevels, kByRuns}) {
        EXPECT_EQ(find_level_sets(chain, rules).level_sets.size(), 1U);
    }
}

HostSchedule<int64_t> schedule_of(const Pattern& triangle, int lanes, int64_t shared_work) {
    const LevelSetRules rules{1, INT64_MAX, shared_work, lanes, 4};
    return schedule_warps(triangle, find_level_sets(triangle, rules), rules);
}

/// Each row is solved once, and a task needs only earlier tasks and as many rounds as its depth.
bool makes_progress(const Pattern& triangle, const HostSchedule<int64_t>& schedule) {
    std::vector<bool> is_solved(triangle.rows);
    for (const WarpTask& task : schedule.tasks) {
        if (task.gate != WarpTask::kNoGate && !is_solved[task.gate]) {
            return false;
        }
        const auto rows = std::span(schedule.steps).subspan(task.first, task.rows);
        const int64_t entries = std::ssize(triangle.off_diagonal(rows[0]));
        if (entries > (task.part + int64_t{1}) * WarpTask::kPartEntries) {
            continue;
        }
        for (int round = 0; round < task.depth; ++round) {
            const std::vector<bool> before = is_solved;
            for (const int64_t row : rows) {
                is_solved[row] = std::ranges::all_of(
                    triangle.off_diagonal(row), [&](int64_t needed) { return before[needed]; });
            }
        }
    }
    return std::ranges::count(is_solved, true) == triangle.rows;
}

TEST(WarpTasks, NeedOnlyThoseBeforeThem) {
    std::mt19937_64 random(2);
    const auto below = [&](int64_t end) {
        return static_cast<int64_t>(random() % end);
    };
    for (int round = 0; round < 200; ++round) {
        const int64_t reach = 1 + below(below(2) == 0 ? 6 : 300);
        const int64_t longest = 2 + below(40);
        const Pattern triangle = lower(below(1500), [&](int64_t row) {
            // A hub may have more parts than lie between a task and its gate.
            const bool is_hub = row == 700 && round % 10 == 0;
            std::vector<int64_t> columns(is_hub ? 200000 : below(longest));
            for (int64_t& column : columns) {
                column = row - 1 - below(reach);
            }
            return columns;
        });
        const int lanes = round % 2 == 0 ? 32 : 64;
        ASSERT_TRUE(makes_progress(triangle, schedule_of(triangle, lanes, 1 + below(60)))) << round;
    }
}

TEST(WarpTasks, AChainFillsItsWarps) {
    const Pattern chain = lower(3200, [](int64_t row) { return std::vector{row - 1}; });
    const HostSchedule<int64_t> schedule = schedule_of(chain, 32, 1);
    ASSERT_EQ(schedule.tasks.size(), 100U);
    EXPECT_EQ(schedule.tasks.back().depth, 32);
}

TEST(Levels, MostOfAGridIsShared) {
    constexpr int64_t kSide = 50;
    const Pattern grid = lower(kSide * kSide * kSide, [](int64_t row) {
        return std::vector{row - kSide * kSide, row / kSide % kSide > 0 ? row - kSide : -1,
                           row % kSide > 0 ? row - 1 : -1};
    });
    EXPECT_EQ(find_level_sets(grid, kByLevels).level_sets.size(), 3 * kSide - 2U);
    const LevelSets found = find_level_sets(grid, kByRuns);
    EXPECT_TRUE(is_safe(grid, found));
    EXPECT_GT(shared_part(found), 0.95);
}

}  // namespace
}  // namespace rukh
