// Each warp runs as far ahead as the barriers let it, and each lane as far as its warp lets it.
// So a missing barrier gives a wrong result in at least one of the orders, unless a shuffle or a
// vote happens to stand in its place. A further block starts only when the last has finished, or
// has a thread that yields or sleeps; then the resident blocks take turns.
#include "backends/simt/machine/machine.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <exception>
#include <new>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "backends/simt/machine/counters.hpp"
#include "backends/simt/machine/device_memory.hpp"
#include "backends/simt/machine/fiber.hpp"
#include "backends/simt/machine/settings.hpp"
#include "core/backend.hpp"
#include "core/process/float_mode.hpp"

namespace rukh::simt {
namespace {

/// Few, so that small tests meet the limit.
constexpr size_t kResidentBlocks = 4;

enum class Stop { ready, asleep, at_warp, at_block, finished };

struct Thread {
    Stop stop = Stop::ready;
    Site site{"", 0};
    uint32_t word = 0;
    const uint8_t* flag = nullptr;  ///< It wakes the thread.

    bool can_run() const {
        return stop == Stop::ready || (stop == Stop::asleep && *flag != 0);
    }

    bool is_under_way() const {
        return stop == Stop::ready || stop == Stop::asleep;
    }

    bool is_with(const Thread& other) const {
        return stop == other.stop && site.line == other.site.line &&
               (site.file == other.site.file || std::strcmp(site.file, other.site.file) == 0);
    }

    std::string state() const {
        return stop == Stop::finished ? "has finished" : concatenate("waits at ", site);
    }
};

/// Aligns shared memory as the matrix units need it.
template <class T>
struct SharedAllocator {
    using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.
    static constexpr std::align_val_t kAlignment{32};

    T* allocate(size_t count) {
        return static_cast<T*>(operator new(count * sizeof(T), kAlignment));
    }

    void deallocate(T* memory, size_t /*count*/) {
        operator delete(memory, kAlignment);
    }

    bool operator==(const SharedAllocator&) const = default;
};

/// The place of a resident block.
struct Block {
    Block(const Launch& launch, size_t first_fiber)
        : first_fiber(first_fiber),
          threads(launch.threads),
          traffic(launch.threads / launch.lanes),
          shared(launch.shared_bytes) {}

    bool has_finished() const {
        return std::ranges::all_of(
            threads, [](const Thread& thread) { return thread.stop == Stop::finished; });
    }

    int64_t number = 0;
    size_t first_fiber;
    std::vector<Thread> threads;
    std::vector<WarpTraffic> traffic;
    /// Of the exact size, so that AddressSanitizer sees its ends.
    std::vector<unsigned char, SharedAllocator<unsigned char>> shared;
};

class Machine {
public:
    Machine(const Launch& launch, const Kernel& kernel, Counters* counters)
        : position{launch, 0, 0, 0}, kernel_(kernel), counters_(counters), order_(chosen_order()) {}

    void run_grid();
    void run_thread();
    void stop(const Thread& state);
    void count(const void* site, uintptr_t address, size_t bytes);

    /// Calls `work`. If that throws, the thread stops for good, and the kernel ends with the error.
    template <class Work>
    void guard(Work work) noexcept {
        try {
            return work();
        } catch (...) {
            failure_ = std::current_exception();
        }
        stop({Stop::finished});
    }

    Position position;
    Meeting meeting{};

private:
    std::vector<int64_t> schedule(int64_t count);
    void start(int64_t number);
    void take_turns();
    [[noreturn]] void report_deadlock();
    void enter(Block& block);
    void run_block(Block& block);
    bool run_warp(int first);
    void run_lane(int thread);
    void require_together(int first, int count);

    const Kernel& kernel_;
    Counters* counters_;
    Order order_;
    std::mt19937_64 random_;
    std::deque<Block> places_;
    std::vector<Block*> resident_;  ///< The oldest comes first.
    Block* block_ = nullptr;
    Fiber* fiber_ = nullptr;
    bool has_moved_ = false;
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
    for (const int64_t number : schedule(position.launch.grid_x * position.launch.grid_y)) {
        while (resident_.size() == kResidentBlocks) {
            take_turns();
        }
        start(number);
    }
    while (!resident_.empty()) {
        take_turns();
    }
}

void Machine::start(int64_t number) {
    if (places_.size() == resident_.size()) {
        places_.emplace_back(position.launch, places_.size() * position.launch.threads);
        while (fibers.size() < places_.size() * position.launch.threads) {
            fibers.emplace_back(serve_kernels);
        }
    }
    Block& block = *std::ranges::find_if(places_, [this](const Block& place) {
        return std::ranges::find(resident_, &place) == resident_.end();
    });
    block.number = number;
    std::ranges::fill(block.threads, Thread());
    // A NaN in every floating-point type, and far below zero as an index.
    for (size_t i = 0; i < block.shared.size(); ++i) {
        block.shared[i] = i % 2 == 0 ? 0xf7 : 0xff;
    }
    run_block(block);
    if (!block.has_finished()) {
        resident_.push_back(&block);
    }
}

void Machine::take_turns() {
    has_moved_ = false;
    for (const int64_t turn : schedule(std::ssize(resident_))) {
        run_block(*resident_[turn]);
    }
    if (!has_moved_) {
        report_deadlock();
    }
    std::erase_if(resident_, [](const Block* block) { return block->has_finished(); });
}

void Machine::report_deadlock() {
    enter(*resident_.front());
    const auto sleeper = std::ranges::find(block_->threads, Stop::asleep, &Thread::stop);
    position.thread = static_cast<int>(sleeper - block_->threads.begin());
    fault(concatenate("is in a deadlock: it waits at ", sleeper->site,
                      " for a flag that no resident warp can set"));
}

void Machine::enter(Block& block) {
    block_ = &block;
    position.block_x = block.number % position.launch.grid_x;
    position.block_y = block.number / position.launch.grid_x;
}

/// Runs until the block has finished, or a warp is held up before the next barrier.
void Machine::run_block(Block& block) {
    enter(block);
    const Launch& launch = position.launch;
    while (true) {
        bool have_arrived = true;
        for (const int64_t warp : schedule(launch.threads / launch.lanes)) {
            have_arrived &= run_warp(warp * launch.lanes);
        }
        if (!have_arrived) {
            return;
        }
        require_together(0, launch.threads);
        if (block.threads[0].stop == Stop::finished) {
            break;
        }
        std::ranges::fill(block.threads, Thread());
    }
    if (counters_ != nullptr) {
        counters_->end_block(block.traffic);
    }
}

/// Returns whether the warp is at a barrier or has finished. As in lockstep, a lane that sleeps
/// holds up the others at their next meeting, and setting a flag is one.
bool Machine::run_warp(int first) {
    const int lanes = position.launch.lanes;
    const std::span<Thread> threads(&block_->threads[first], lanes);
    if (std::ranges::none_of(threads, &Thread::can_run)) {
        return std::ranges::none_of(threads, &Thread::is_under_way);
    }
    has_moved_ = true;
    const std::vector<int64_t> order = schedule(lanes);
    while (true) {
        bool have_arrived = true;
        for (const int64_t lane : order) {
            if (threads[lane].can_run()) {
                run_lane(first + lane);
            }
            have_arrived &= !threads[lane].is_under_way();
        }
        if (!have_arrived) {
            return false;
        }
        require_together(first, lanes);
        if (counters_ != nullptr) {
            counters_->end_requests(block_->traffic[first / lanes]);
        }
        if (threads[0].stop != Stop::at_warp) {
            return true;
        }
        meeting.nonzero = 0;
        for (int lane = 0; lane < lanes; ++lane) {
            threads[lane].stop = Stop::ready;
            meeting.words[lane] = threads[lane].word;
            meeting.nonzero |= meeting.words[lane] != 0 ? uint64_t{1} << lane : 0;
        }
    }
}

void Machine::run_lane(int thread) {
    position.thread = thread;
    fiber_ = &fibers[block_->first_fiber + thread];
    is_in_kernel = true;
    fiber_->resume();
    is_in_kernel = false;
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

void Machine::require_together(int first, int count) {
    const std::vector<Thread>& threads = block_->threads;
    for (int other = first + 1; other < first + count; ++other) {
        if (!threads[other].is_with(threads[first])) {
            position.thread = first;
            fault(concatenate(threads[first].state(), ", but thread ", other, ' ',
                              threads[other].state()));
        }
    }
}

void Machine::run_thread() {
    guard([this] { kernel_.run_thread(kernel_.arguments.data(), block_->shared.data()); });
    stop({Stop::finished});
}

void Machine::stop(const Thread& state) {
    block_->threads[position.thread] = state;
    fiber_->pause();
}

void Machine::count(const void* site, uintptr_t address, size_t bytes) {
    const auto lies_in = [address](const void* start, size_t size) {
        return address - reinterpret_cast<uintptr_t>(start) < size;
    };
    // A card keeps these in registers and in constant memory.
    if (counters_ == nullptr || lies_in(this, sizeof *this) ||
        lies_in(kernel_.arguments.data(), kernel_.arguments.size()) || fiber_->holds(address)) {
        return;
    }
    const auto& shared = block_->shared;
    const bool is_shared = lies_in(shared.data(), shared.size());
    address -= is_shared ? reinterpret_cast<uintptr_t>(shared.data()) : 0;
    const int lanes = position.launch.lanes;
    block_->traffic[position.thread / lanes].accesses.push_back(
        {site, address, static_cast<uint32_t>(bytes), static_cast<uint8_t>(position.thread % lanes),
         is_shared});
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
    machine->stop({Stop::at_warp, site, word});
    return machine->meeting;
}

void meet_block(Site site) {
    machine->stop({Stop::at_block, site});
}

void yield() {
    machine->stop({Stop::ready});
}

void sleep_until_set(const uint8_t* flag, Site site) {
    machine->stop({Stop::asleep, site, 0, flag});
}

void fault(const std::string& deed) {
    const Position& at = position();
    fail(rocsparse_status_internal_error, "simt: thread ", at.thread, " of block (", at.block_x,
         ", ", at.block_y, ") ", deed);
}

}  // namespace rukh::simt
