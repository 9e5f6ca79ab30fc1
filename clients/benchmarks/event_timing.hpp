// Times work on a stream with events. All times are in microseconds for one call.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "common/device.hpp"

namespace rukh::bench {

/// Queues one call's work on the stream.
using Call = std::function<void()>;

struct Times {
    /// Called in a loop. For a small problem this is the host's time to launch it.
    double called;
    /// Replayed from a graph, which leaves the host out. Empty if the call cannot be captured.
    std::optional<double> replayed;
};

/// The median times of each call. They take turns, so that a drifting clock favours none.
std::vector<Times> time_in_turns(hipStream_t stream, const std::vector<Call>& calls,
                                 bool may_capture);

/// The bytes read plus the bytes written in a second, by a copy within the device's memory.
double copy_bandwidth(hipStream_t stream);

}  // namespace rukh::bench
