// How threads share the stages of a triangle.
#pragma once

#include <thread>

#include "kernels/access.hpp"
#include "kernels/cpu/parallel.hpp"

namespace rukh::cpu {

using Runs = std::span<const Run>;

/// An estimate of less is not worth the risk.
inline constexpr double kLeastGain = 1.25;

/// For the record of pivots.
inline void atomic_min(int32_t* address, int32_t value) {
    const std::atomic_ref least(*address);
    for (int32_t seen = least.load(); value < seen && !least.compare_exchange_weak(seen, value);) {
    }
}

inline double work_of(const Triangle& triangle) {
    double work = 0;
    for (const Stage& stage : triangle.host_stages) {
        work += stage.work;
    }
    return work;
}

/// Against one thread that takes the rows in their own order, which suits the caches best.
inline double gain_of_stages(const Queue& queue, const Triangle& triangle, double weight) {
    constexpr double kBarrierWork = 500;
    constexpr double kRunWork = 24;
    const double work = weight * work_of(triangle);
    const int threads = threads_for(queue, work);
    if (threads == 1) {
        return 0;
    }
    double staged = 0;
    for (const Stage& stage : triangle.host_stages) {
        const int64_t runs = stage.end_run - stage.first_run;
        const double sharers = stage.is_serial ? 1 : std::min<int64_t>(threads, runs);
        staged += kBarrierWork + (weight * stage.work + kRunWork * runs) / sharers;
    }
    return work / staged;
}

/// One of `parts` pieces of about equal work.
inline Runs part_of(const Stage& stage, Runs runs, int part, int parts) {
    if (stage.is_serial) {
        return part == 0 ? runs : Runs();
    }
    const auto start = [&](int i) {
        return std::ranges::lower_bound(runs, stage.work * i / parts, {}, &Run::work_before);
    };
    return {start(part), start(part + 1)};
}

/// A stage takes microseconds, and OpenMP's barrier makes a system call.
class alignas(64) Barrier {
public:
    /// Arrives, and waits until there have been so many arrivals in all.
    void wait_for(int64_t arrivals) {
        constexpr int kSpins = 1 << 12;
        arrived_.fetch_add(1, std::memory_order_release);
        for (int spins = 0; arrived_.load(std::memory_order_acquire) < arrivals;) {
            if (spins < kSpins) {
                ++spins;
            } else {
                std::this_thread::yield();  // The others may have no processor.
            }
        }
    }

private:
    std::atomic<int64_t> arrived_ = 0;
};

/// Calls `take(runs)` for all rows, each after those that it needs. `weight` scales the work.
template <class Take>
void for_each_stage(const Queue& queue, const Triangle& triangle, double weight, Take take) {
    if (gain_of_stages(queue, triangle, weight) < kLeastGain) {
        const Run all{0, triangle.rows, 0};
        return take(Runs(&all, 1));
    }
    const Run* runs = pointer<const Run>(triangle.runs);
    Barrier barrier;
#pragma omp parallel num_threads(threads_for(queue, weight* work_of(triangle)))
    for (int64_t passed = 0; const Stage& stage : triangle.host_stages) {
        const Runs own(runs + stage.first_run, runs + stage.end_run);
        take(part_of(stage, own, omp_get_thread_num(), omp_get_num_threads()));
        barrier.wait_for(++passed * omp_get_num_threads());
    }
}

}  // namespace rukh::cpu
