// Level scheduling (Anderson and Saad, 1989): threads share each level set of a triangle in turn.
#pragma once

#include <thread>

#include "kernels/common/access.hpp"
#include "kernels/cpu/base/parallel.hpp"

namespace rukh::cpu {

using Runs = std::span<const Run>;

/// So many right-hand sides are solved together.
inline constexpr int kMinSolveStrip = 4;

/// The kernels record the first zero pivot with this.
inline void atomic_min(int32_t* address, int32_t value) {
    const std::atomic_ref least(*address);
    for (int32_t seen = least.load(); value < seen && !least.compare_exchange_weak(seen, value);) {
    }
}

/// One of `parts` pieces of about equal work.
inline Runs part_of(const LevelSet& level_set, Runs runs, int part, int parts) {
    if (level_set.is_serial) {
        return part == 0 ? runs : Runs();
    }
    const auto start = [&](int i) {
        return std::ranges::lower_bound(runs, level_set.work * i / parts, {}, &Run::work_before);
    };
    return {start(part), start(part + 1)};
}

/// Rounds in which each of some parts is done once. A thread waits only for parts that others have
/// begun, and takes the rest itself. So one that has no processor holds up nobody, as it would at a
/// barrier. OpenMP's barrier would also make a system call in each round.
class Rounds {
public:
    static constexpr int kMaxParts = 64;

    /// Calls `take(round, part)` for the parts that this thread gets, usually its own.
    template <class Take>
    void join(int64_t rounds, int own, int parts, Take take) {
        bool has_helped = false;
        for (int64_t round = 0; round < rounds; ++round) {
            const auto try_part = [&](int part) {
                const bool is_claimed = claim(part, round);
                if (is_claimed) {
                    take(round, part);
                    done_.count.fetch_add(1, std::memory_order_release);
                }
                return is_claimed;
            };
            try_part(own);
            // A thread that was missing in the last round is not waited for.
            int64_t spins_left = std::exchange(has_helped, false) ? 0 : tuning.barrier_spins;
            int next = 1;
            while (done_.count.load(std::memory_order_acquire) < (round + 1) * parts) {
                if (spins_left > 0) {
                    --spins_left;
                } else if (next < parts) {
                    has_helped = try_part((own + next++) % parts) || has_helped;
                } else {
                    std::this_thread::yield();
                }
            }
        }
    }

private:
    struct alignas(64) Counter {
        std::atomic<int64_t> count = 0;
    };

    bool claim(int part, int64_t round) {
        std::atomic<int64_t>& begun = begun_[part].count;
        return begun.load(std::memory_order_relaxed) == round &&
               begun.compare_exchange_strong(round, round + 1, std::memory_order_relaxed);
    }

    std::array<Counter, kMaxParts> begun_;  ///< Each part has begun so many rounds.
    Counter done_;                          ///< This counts the parts of all rounds.
};

/// The steps of a triangle, for the threads of one call. A `weight` scales their work.
class LevelScheduler {
public:
    LevelScheduler(const Queue& queue, std::span<const LevelSet> level_sets, const Run* runs,
                   int64_t steps)
        : queue_(queue), level_sets_(level_sets), runs_(runs), steps_(steps) {
        for (const LevelSet& level_set : level_sets) {
            work_ += level_set.work;
        }
    }

    LevelScheduler(const Queue& queue, const Triangle& triangle)
        : LevelScheduler(queue, triangle.host_level_sets, pointer<const Run>(triangle.runs),
                         triangle.rows) {}

    int threads(double weight) const {
        return threads_for(queue_, weight * work_);
    }

    /// Whether the team is estimated to beat one thread that takes the steps in their own order,
    /// which suits the caches best, and is `head_start` times as fast for another reason. A small
    /// or deep triangle does not repay the waits.
    bool is_worth_sharing(double weight, double head_start = 1) const {
        const int team = threads(weight);
        if (team == 1) {
            return false;
        }
        const int parts = parts_for(team);
        double shared = 1.0 * tuning.wake_work * (team - parts);
        for (const LevelSet& level_set : level_sets_) {
            const int64_t runs = level_set.end_run - level_set.first_run;
            const double sharers = level_set.is_serial ? 1 : std::min<int64_t>(parts, runs);
            const double work = weight * level_set.work + 1.0 * tuning.run_overhead * runs;
            shared += tuning.barrier_work + work / sharers;
        }
        return 100 * weight * work_ >= tuning.min_level_speed_percent * head_start * shared;
    }

    /// Calls `take(runs)` for all steps, each after those that it needs.
    template <class Take>
    void for_each(double weight, Take take) const {
        if (!is_worth_sharing(weight)) {
            const Run all{0, steps_, 0};
            return take(Runs(&all, 1));
        }
        Rounds rounds;
        on_team(threads(weight), [&] {
            const int own = omp_get_thread_num();
            const int parts = parts_for(omp_get_num_threads());
            const int64_t count = own < parts ? std::ssize(level_sets_) : 0;
            rounds.join(count, own, parts, [&](int64_t round, int part) {
                const LevelSet& level_set = level_sets_[round];
                const Runs runs(runs_ + level_set.first_run, runs_ + level_set.end_run);
                take(part_of(level_set, runs, part, parts));
            });
        });
    }

private:
    /// Threads beyond the processors would only take turns.
    static int parts_for(int team) {
        return std::min({team, processor_count(), Rounds::kMaxParts});
    }

    const Queue& queue_;
    std::span<const LevelSet> level_sets_;
    const Run* runs_;
    int64_t steps_;
    double work_ = 0;
};

}  // namespace rukh::cpu
