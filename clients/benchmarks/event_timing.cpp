#include "benchmarks/event_timing.hpp"

#include <algorithm>
#include <stdexcept>

#include "benchmarks/platform.hpp"

namespace rukh::bench {
namespace {

using client::check;
using Graph = client::Owned<hipGraph_t, hipGraphDestroy>;
using Executable = client::Owned<hipGraphExec_t, hipGraphExecDestroy>;

constexpr int kSamples = 5;
// A sample is long beside the events' resolution and the start of a graph, a few microseconds.
constexpr double kSampleUsec = 2000;
constexpr double kMaxCalls = 500;
// More samples of so slow a call would cost seconds and tell nothing new.
constexpr double kSlowUsec = 100'000;

double usec_of(hipStream_t stream, const Call& work) {
    const client::Event start = client::make_event();
    const client::Event stop = client::make_event();
    // The device is busy with this while the host queues the rest, and the caches then hold what
    // this work left there, not what its rival did.
    work();
    check(hipEventRecord(start.get(), stream));
    work();
    check(hipEventRecord(stop.get(), stream));
    check(hipEventSynchronize(stop.get()));
    float msec = 0;
    check(hipEventElapsedTime(&msec, start.get(), stop.get()));
    return 1000.0 * msec;
}

/// Null if the work cannot be captured.
Executable capture(hipStream_t stream, const Call& work) {
    check(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    bool is_whole = true;
    try {
        work();
    } catch (const std::exception&) {
        is_whole = false;
    }
    hipGraph_t captured = nullptr;
    if (hipStreamEndCapture(stream, &captured) != hipSuccess) {
        return nullptr;
    }
    const Graph graph(captured);
    hipGraphExec_t executable = nullptr;
    if (!is_whole ||
        hipGraphInstantiate(&executable, captured, nullptr, nullptr, 0) != hipSuccess) {
        return nullptr;
    }
    return Executable(executable);
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

/// Collects the samples of one call.
class Sampler {
public:
    Sampler(hipStream_t stream, const Call& call, bool may_capture) : stream_(stream), call_(call) {
        const double estimate = std::max(usec_of(stream, call), kSampleUsec / kMaxCalls);
        repeats_ = std::max(static_cast<int>(kSampleUsec / estimate), 1);
        if (may_capture) {
            graph_ = capture(stream, [this] { repeat(); });
        }
    }

    void take_sample() {
        if (!called_.empty() && called_.back() > kSlowUsec) {
            return;
        }
        called_.push_back(usec_of(stream_, [this] { repeat(); }) / repeats_);
        if (graph_) {
            replayed_.push_back(usec_of(stream_, [this] { replay(); }) / repeats_);
        }
    }

    Times medians() const {
        return {median(called_), graph_ ? std::optional(median(replayed_)) : std::nullopt};
    }

private:
    void repeat() const {
        for (int i = 0; i < repeats_; ++i) {
            call_();
        }
    }

    void replay() const {
        check(hipGraphLaunch(graph_.get(), stream_));
    }

    hipStream_t stream_;
    Call call_;
    int repeats_ = 1;
    Executable graph_;
    std::vector<double> called_;
    std::vector<double> replayed_;
};

}  // namespace

std::vector<Times> time_in_turns(hipStream_t stream, const std::vector<Call>& calls,
                                 bool may_capture) {
    std::vector<Sampler> samplers;
    samplers.reserve(calls.size());
    for (const Call& call : calls) {
        samplers.emplace_back(stream, call, may_capture);
    }
    for (int sample = 0; sample < kSamples; ++sample) {
        for (Sampler& sampler : samplers) {
            sampler.take_sample();
        }
    }
    std::vector<Times> times(samplers.size());
    std::transform(samplers.begin(), samplers.end(), times.begin(), std::mem_fn(&Sampler::medians));
    return times;
}

double copy_bandwidth(hipStream_t stream) {
    // A card's cache grows with its multiprocessors, and has under 1 MiB for each.
    const size_t size = size_t{8 << 20} * device_properties().multiProcessorCount;
    const client::Buffer from(size);
    const client::Buffer to(size);
    check(hipMemsetAsync(from.data(), 0x5a, size, stream));
    const Call copy = [&] {
        check(hipMemcpyAsync(to.data(), from.data(), size, hipMemcpyDeviceToDevice, stream));
    };
    // The best, because the first copies also wake a card that idled while the host made the data.
    constexpr int kCopySamples = 20;
    double usec = usec_of(stream, copy);
    for (int sample = 1; sample < kCopySamples; ++sample) {
        usec = std::min(usec, usec_of(stream, copy));
    }
    return 2e6 * size / usec;
}

}  // namespace rukh::bench
