// Runs a GPU kernel on the CPU, a fiber for each thread, and fails on what a GPU would not forgive.
#pragma once

#include <array>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace rukh::simt {

class Counters;

struct Launch {
    int64_t grid_x;
    int64_t grid_y;
    int threads;
    int lanes;
    size_t shared_bytes;
};

/// Refuses what some supported card would refuse.
void check_limits(const Launch& launch);

/// A kernel's code, and a copy of the object that holds its arguments.
struct Kernel {
    void (*run_thread)(const void* arguments, void* shared);
    std::vector<std::byte> arguments;
};

/// Runs each thread of the grid. A fault becomes an Error. `counters` may be null.
void run(const Launch& launch, const Kernel& kernel, Counters* counters);

// The rest is for use inside a kernel.

struct Position {
    Launch launch;
    int64_t block_x;
    int64_t block_y;
    int thread;
};

const Position& position();

/// The place in the source where it is made, or where the default argument that makes it is used.
struct Site {
    explicit Site(const char* file = __builtin_FILE(), int line = __builtin_LINE())
        : file(file), line(line) {}

    friend std::ostream& operator<<(std::ostream& out, const Site& site) {
        return out << site.file << ':' << site.line;
    }

    const char* file;
    int line;
};

/// What the lanes of a warp brought to their latest meeting.
struct Meeting {
    std::array<uint32_t, 64> words;
    uint64_t nonzero;
};

/// Waits until all lanes of the warp are at this site.
const Meeting& meet_warp(uint32_t word, Site site);

/// Waits until all threads of the block are at this site.
void meet_block(Site site);

/// Lets other warps run, and further blocks start.
void yield();

/// Yields until the byte is not 0.
void sleep_until_set(const uint8_t* flag, Site site);

/// For each load and store that the compiler has instrumented, outside a kernel too. `site` tells
/// the instruction.
void note_access(const void* site, const void* address, size_t bytes) noexcept;

/// Ends the kernel. The message names the thread, and goes on with `deed`.
[[noreturn]] void fault(const std::string& deed);

}  // namespace rukh::simt
