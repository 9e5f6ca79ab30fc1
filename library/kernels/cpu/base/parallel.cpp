#include "kernels/cpu/base/parallel.hpp"

#include <unistd.h>

#include "core/process/fork.hpp"

namespace rukh::cpu {
namespace {

const int64_t machine_processors = sysconf(_SC_NPROCESSORS_CONF);

}  // namespace

int64_t sharing_processors() {
    return std::clamp<int64_t>(machine_processors, 1, tuning.max_sharing_processors);
}

int threads_for(const Queue& queue, double work) {
    // After a fork, GCC's OpenMP waits for threads that only the parent has.
    if (work < tuning.team_work || fork_count() > 0) {
        return 1;
    }
    return queue.threads > 0 ? queue.threads : omp_get_max_threads();
}

int processor_count() {
    // Initialising a static takes a lock, which a fork could leave held.
    static constinit std::atomic<int> count = 0;
    if (int unknown = 0; count == unknown) {
        count.compare_exchange_strong(unknown, omp_get_num_procs());
    }
    return count;
}

void run_tasks(int threads, int64_t count, void (*run)(void* task, int64_t i), void* task) {
    if (threads == 1 || count <= 1) {
        for (int64_t i = 0; i < count; ++i) {
            run(task, i);
        }
        return;
    }

    if (count <= threads) {
        return on_team(threads, [=] {
            for (int64_t i = omp_get_thread_num(); i < count; i += omp_get_num_threads()) {
                run(task, i);
            }
        });
    }

    struct alignas(64) Share {
        int64_t next;
        int64_t end;
    };
    std::array<Share, 64> shares;
    const int share_count = std::min<int>(threads, shares.size());
    for (int s = 0; s < share_count; ++s) {
        shares[s] = {count * s / share_count, count * (s + 1) / share_count};
    }

    on_team(threads, [=, &shares] {
        for (int step = 0; step < share_count; ++step) {
            Share& share = shares[(omp_get_thread_num() + step) % share_count];
            const std::atomic_ref next(share.next);
            while (next.load(std::memory_order_relaxed) < share.end) {
                const int64_t i = next.fetch_add(1, std::memory_order_relaxed);
                if (i < share.end) {
                    run(task, i);
                }
            }
        }
    });
}

}  // namespace rukh::cpu
