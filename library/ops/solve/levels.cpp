#include "ops/solve/levels.hpp"

#include <algorithm>
#include <utility>

namespace rukh {
namespace {

/// A run's level is above those of all the runs that it needs.
struct LevelledRun {
    int64_t first;
    int64_t end;
    int64_t work;
    int64_t level;
};

/// A step joins the run before it if it needs that run, or has its level anyway.
template <class Index>
class RunFinder {
public:
    RunFinder(const HostTriangle<Index>& triangle, const LevelSetRules& rules)
        : triangle_(triangle), rules_(rules), level_of_step_(triangle.rows) {}

    std::vector<LevelledRun> group() && {
        for (int64_t step = 0; step < triangle_.rows; ++step) {
            take(step);
        }
        close();
        return std::move(runs_);
    }

private:
    void take(int64_t step) {
        const std::span<const Index> columns = triangle_.off_diagonal(triangle_.solve_order(step));
        int64_t level = floor_;
        bool needs_open_run = false;
        for (const int64_t column : columns) {
            const int64_t needed = triangle_.solve_order(column);
            needs_open_run = needs_open_run || needed >= open_.first;
            level =
                std::max(level, int64_t{level_of_step_[needed]} + (needed < open_.first ? 1 : 0));
        }
        if (open_.work >= rules_.run_work || (!needs_open_run && level != open_.level)) {
            level = needs_open_run ? std::max(level, open_.level + 1) : level;
            close();
            open_ = {step, step, 0, floor_};
        }
        open_.level = std::max(open_.level, level);
        open_.work += std::ssize(columns) + kRowWork;
        ++open_.end;
    }

    void close() {
        if (open_.first == open_.end) {
            return;
        }
        std::fill(&level_of_step_[open_.first], level_of_step_.data() + open_.end, open_.level);
        runs_.push_back(open_);
        top_ = std::max(top_, open_.level);
        work_above_floor_ += open_.work;
        if (work_above_floor_ / (top_ - floor_ + 1) >= rules_.level_work) {
            floor_ = top_ + 1;
            work_above_floor_ = 0;
        }
    }

    const HostTriangle<Index>& triangle_;
    LevelSetRules rules_;
    std::vector<Index> level_of_step_;  ///< 0 until its run is closed.
    std::vector<LevelledRun> runs_;
    LevelledRun open_{};
    int64_t floor_ = 0;  ///< The least level that a run may still get.
    int64_t top_ = 0;
    int64_t work_above_floor_ = 0;
};

struct Level {
    int64_t runs = 0;
    int64_t work = 0;
    int64_t largest_run = 0;
    int64_t level_set = 0;
};

std::vector<Level> levels_of(const std::vector<LevelledRun>& runs) {
    std::vector<Level> levels;
    for (const LevelledRun& run : runs) {
        levels.resize(std::max(std::ssize(levels), run.level + 1));
        Level& level = levels[run.level];
        ++level.runs;
        level.work += run.work;
        level.largest_run = std::max(level.largest_run, run.work);
    }
    return levels;
}

}  // namespace

// Serial levels that follow each other are one level set. Its runs are in the order of their steps.
template <class Index>
LevelSets find_level_sets(const HostTriangle<Index>& triangle, const LevelSetRules& rules) {
    const std::vector<LevelledRun> runs = RunFinder(triangle, rules).group();
    std::vector<Level> levels = levels_of(runs);
    LevelSets found{std::vector<Run>(runs.size()), {}};
    int64_t runs_before = 0;
    for (Level& level : levels) {
        const bool is_serial = level.work - level.largest_run < rules.shared_work;
        if (!is_serial || found.level_sets.empty() || !found.level_sets.back().is_serial) {
            found.level_sets.push_back({runs_before, runs_before, 0, 0, is_serial});
        }
        level.level_set = std::ssize(found.level_sets) - 1;
        runs_before += level.runs;
    }
    for (const LevelledRun& run : runs) {
        LevelSet& level_set = found.level_sets[levels[run.level].level_set];
        found.runs[level_set.end_run++] = {run.first, run.end, level_set.work};
        level_set.rows += run.end - run.first;
        level_set.work += run.work;
    }
    return found;
}

template LevelSets find_level_sets(const HostTriangle<int32_t>&, const LevelSetRules&);
template LevelSets find_level_sets(const HostTriangle<int64_t>&, const LevelSetRules&);

}  // namespace rukh
