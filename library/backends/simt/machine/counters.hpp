// Counts one launch's memory traffic as a profiler would.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rukh/rukh-counters.h"

namespace rukh::simt {

/// One lane's load or store.
struct Access {
    const void* site;   ///< The instruction.
    uintptr_t address;  ///< In shared memory, from its start.
    uint32_t bytes;
    uint8_t lane;
    bool is_shared;
};

struct WarpTraffic {
    std::vector<Access> accesses;  ///< Since its last meeting.
    int64_t requests = 0;
};

/// The lanes of a warp run one after another, from one meeting to the next. Their k-th visits to
/// an instruction in between are taken for one request.
class Counters {
public:
    /// To be called whenever all lanes of a warp have met or finished.
    void end_requests(WarpTraffic& warp);
    void end_block(std::span<WarpTraffic> warps);

    rukh_kernel_counters totals{};

private:
    void count_visits(std::span<const Access> to_one_site);
    void count_global(std::span<const Access> request);
    void count_shared(std::span<const Access> request);
};

}  // namespace rukh::simt
