// Each warp runs as far ahead as the barriers let it, and each lane as far as its warp lets it.
// So a missing barrier gives a wrong result in at least one of the orders, unless a shuffle or a
// vote happens to stand in its place.
#include "backends/simt/machine/machine.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <exception>
#include <numeric>
#include <random>
#include <vector>

#include "backends/simt/machine/counters.hpp"
#include "backends/simt/machine/device_memory.hpp"
#include "backends/simt/machine/fiber.hpp"
#include "backends/simt/machine/settings.hpp"
#include "core/backend.hpp"
#include "core/process/float_mode.hpp"

namespace rukh::simt {
namespace {

enum class Stop { at_warp, at_block, finished };

struct Thread {
    Stop stop = Stop::finished;
    Site site{"", 0};
    uint32_t word = 0;

    bool is_with(const Thread& other) const {
        return stop == other.stop && site.line == other.site.line &&
               (site.file == other.site.file || std::strcmp(site.file, other.site.file) == 0);
    }

    std::string state() const {
        return stop == Stop::finished ? "has finished" : concatenate("waits at ", site);
    }
};

class Machine {
public:
    Machine(const Launch& launch, const Kernel& kernel, Counters* counters)
        : position{launch, 0, 0, 0},
          kernel_(kernel),
          counters_(counters),
          order_(chosen_order()),
          threads_(launch.threads),
          shared_(launch.shared_bytes) {}

    void run_grid();
    void run_thread();
    void stop(Stop stop, Site site, uint32_t word);
    void count(const void* site, uintptr_t address, size_t bytes);

    /// Calls `work`. If that throws, the thread stops for good, and the kernel ends with the error.
    template <class Work>
    void guard(Work work) noexcept {
        try {
            return work();
        } catch (...) {
            failure_ = std::current_exception();
        }
        stop(Stop::finished, Site("", 0), 0);
    }

    Position position;
    Meeting meeting{};

private:
    std::vector<int64_t> schedule(int64_t count);
    void run_block();
    void run_warp(int first);
    void require_together(int first, int count);

    const Kernel& kernel_;
    Counters* counters_;
    Order order_;
    std::mt19937_64 random_;
    std::vector<Thread> threads_;
    /// Of the exact size, so that AddressSanitizer sees its ends.
    std::vector<unsigned char> shared_;
    std::exception_ptr failure_;
};

thread_local Machine* machine;
/// Whether this thread is in a kernel's own code. The linker may have given the code around it an
/// instrumented copy of an inline function.
thread_local bool is_in_kernel;
/// Spares kernels the thread's variables at each access while nothing is counted.
std::atomic<int> counting_machines;
/// Kept between launches, each paused at the end of a kernel.
thread_local std::deque<Fiber> fibers;

[[noreturn]] void serve_kernels() {
    while (true) {
        machine->run_thread();
    }
}

std::vector<int64_t> Machine::schedule(int64_t count) {
    std::vector<int64_t> schedule(count);
    std::iota(schedule.begin(), schedule.end(), 0);
    if (order_ == Order::reverse) {
        std::reverse(schedule.begin(), schedule.end());
    } else if (order_ == Order::shuffled) {
        std::shuffle(schedule.begin(), schedule.end(), random_);
    }
    return schedule;
}

void Machine::run_grid() {
    const Launch& launch = position.launch;
    while (fibers.size() < threads_.size()) {
        fibers.emplace_back(serve_kernels);
    }
    for (const int64_t block : schedule(launch.grid_x * launch.grid_y)) {
        position.block_x = block % launch.grid_x;
        position.block_y = block / launch.grid_x;
        run_block();
    }
}

void Machine::run_block() {
    // A NaN in every floating-point type, and far below zero as an index.
    for (size_t i = 0; i < shared_.size(); ++i) {
        shared_[i] = i % 2 == 0 ? 0xf7 : 0xff;
    }
    const Launch& launch = position.launch;
    do {
        for (const int64_t warp : schedule(launch.threads / launch.lanes)) {
            run_warp(warp * launch.lanes);
        }
        require_together(0, launch.threads);
    } while (threads_[0].stop == Stop::at_block);
    if (counters_ != nullptr) {
        counters_->end_block();
    }
}

void Machine::run_warp(int first) {
    const int lanes = position.launch.lanes;
    const std::vector<int64_t> order = schedule(lanes);
    while (true) {
        for (const int64_t lane : order) {
            position.thread = first + lane;
            Fiber& fiber = fibers[position.thread];
            is_in_kernel = true;
            fiber.resume();
            is_in_kernel = false;
            if (failure_) {
                std::rethrow_exception(failure_);
            }
        }
        require_together(first, lanes);
        if (counters_ != nullptr) {
            counters_->end_requests(first / lanes);
        }
        if (threads_[first].stop != Stop::at_warp) {
            return;
        }
        meeting.nonzero = 0;
        for (int lane = 0; lane < lanes; ++lane) {
            meeting.words[lane] = threads_[first + lane].word;
            meeting.nonzero |= meeting.words[lane] != 0 ? uint64_t{1} << lane : 0;
        }
    }
}

void Machine::require_together(int first, int count) {
    for (int other = first + 1; other < first + count; ++other) {
        if (!threads_[other].is_with(threads_[first])) {
            position.thread = first;
            fault(concatenate(threads_[first].state(), ", but thread ", other, ' ',
                              threads_[other].state()));
        }
    }
}

void Machine::run_thread() {
    guard([this] { kernel_.run_thread(kernel_.arguments.data(), shared_.data()); });
    stop(Stop::finished, Site("", 0), 0);
}

void Machine::stop(Stop stop, Site site, uint32_t word) {
    threads_[position.thread] = {stop, site, word};
    fibers[position.thread].pause();
}

void Machine::count(const void* site, uintptr_t address, size_t bytes) {
    const auto lies_in = [address](const void* start, size_t size) {
        return address - reinterpret_cast<uintptr_t>(start) < size;
    };
    // A card keeps these in registers and in constant memory.
    if (counters_ == nullptr || lies_in(this, sizeof *this) ||
        lies_in(kernel_.arguments.data(), kernel_.arguments.size()) ||
        fibers[position.thread].holds(address)) {
        return;
    }
    const bool is_shared = lies_in(shared_.data(), shared_.size());
    address -= is_shared ? reinterpret_cast<uintptr_t>(shared_.data()) : 0;
    counters_->add({site, address, static_cast<uint32_t>(bytes),
                    static_cast<uint8_t>(position.thread % position.launch.lanes), is_shared});
}

void require_within(const char* what, int64_t value, int64_t least, int64_t most) {
    if (value < least || value > most) {
        fail(rocsparse_status_internal_error, "simt: a launch has ", value, ' ', what, ", outside ",
             least, " to ", most);
    }
}

}  // namespace

void check_limits(const Launch& launch) {
    require_within("threads in a block", launch.threads, 1, kMaxBlockThreads);
    require_within("threads beyond its last whole warp", launch.threads % launch.lanes, 0, 0);
    // HIP counts the threads along an axis in 32 bits.
    require_within("blocks in x", launch.grid_x, 1, UINT32_MAX / launch.threads);
    require_within("blocks in y", launch.grid_y, 1, kMaxBlocksInY);
    require_within("bytes of shared memory", launch.shared_bytes, 0, kMaxSharedBytes);
}

void run(const Launch& launch, const Kernel& kernel, Counters* counters) {
    // A card ignores the host's mode, and a fiber would keep the one in which it was made.
    const ScopedFloatMode mode(FE_DFL_MODE);
    Machine own(launch, kernel, counters);
    machine = &own;
    const int counts = counters != nullptr ? 1 : 0;
    counting_machines += counts;
    try {
        own.run_grid();
    } catch (...) {
        fibers.clear();  // Some are in the middle of the kernel.
        counting_machines -= counts;
        throw;
    }
    counting_machines -= counts;
}

void note_access(const void* site, const void* address, size_t bytes) noexcept {
    const bool is_closed = is_device_pointer(address);
    if ((!is_closed && counting_machines.load(std::memory_order_relaxed) == 0) || !is_in_kernel) {
        return;
    }
    is_in_kernel = false;
    machine->guard([&] {
        if (is_closed) {
            fault(concatenate("accesses the host's memory at ", from_other_side(address)));
        }
        machine->count(site, reinterpret_cast<uintptr_t>(address), bytes);
    });
    is_in_kernel = true;
}

const Position& position() {
    return machine->position;
}

const Meeting& meet_warp(uint32_t word, Site site) {
    machine->stop(Stop::at_warp, site, word);
    return machine->meeting;
}

void meet_block(Site site) {
    machine->stop(Stop::at_block, site, 0);
}

void fault(const std::string& deed) {
    const Position& at = position();
    fail(rocsparse_status_internal_error, "simt: thread ", at.thread, " of block (", at.block_x,
         ", ", at.block_y, ") ", deed);
}

}  // namespace rukh::simt
