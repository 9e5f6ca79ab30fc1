#pragma once

#include <omp.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "core/backend.hpp"
#include "core/process/float_mode.hpp"
#include "kernels/cpu/base/tuning.hpp"

namespace rukh::cpu {

/// Gives the whole team or one thread, never a part: OpenMP ends the threads that a smaller team
/// leaves idle, and has to start them again. `work` counts multiply-adds or the like.
int threads_for(const Queue& queue, double work);

/// Counts the processors that the process could use when this was first asked.
int processor_count();

/// Counts the machine's processors, up to those from which a product still gains. Unlike the
/// threads of a handle or the processors of a process, this may decide the order of a sum.
int64_t sharing_processors();

/// Runs `work()` on each thread of a team, in the caller's floating-point mode. Inside the caller's
/// own parallel region, the team may be smaller than was asked for.
template <class Work>
void on_team(int threads, Work work) {
    const femode_t callers = float_mode();
    // Each line of the caller's stack that another core has to follow delays its start.
#pragma omp parallel num_threads(threads) firstprivate(callers, work)
    {
        const ScopedFloatMode mode(&callers);
        work();
    }
}

void run_tasks(int threads, int64_t count, void (*run)(void* task, int64_t i), void* task);

/// Calls `task(i)` for each i below `count`. A thread starts on its own share, and steals only when
/// that is done. So it gets the same rows at each call, which are in its cache and its NUMA node.
template <class Task>
void for_each_task(int threads, int64_t count, Task task) {
    // Inlined here, a task's tiles would be on the stack twice when a team runs it.
    const auto run = [](void* erased, int64_t i) {
        (*static_cast<Task*>(erased))(i);
    };
    run_tasks(threads, count, run, &task);
}

/// A loop over the parts of a CountingSort.
inline auto parts_on(int threads, int64_t parts) {
    return [=](auto work) {
        for_each_task(threads, parts, work);
    };
}

}  // namespace rukh::cpu
