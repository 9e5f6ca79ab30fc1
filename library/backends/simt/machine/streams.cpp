#include "backends/simt/machine/streams.hpp"

#include <atomic>
#include <utility>

namespace rukh::simt {

// Without recursion, since a stream may hold any number of launches.
void finish(const std::shared_ptr<Work>& work) {
    std::vector<std::shared_ptr<Work>> path{work};
    while (!path.empty()) {
        const std::shared_ptr<Work> next = path.back();
        if (!next || next->finished_at) {
            path.pop_back();
            continue;
        }
        const auto is_done = [](const std::shared_ptr<Work>& earlier) {
            return !earlier || earlier->finished_at;
        };
        std::erase_if(next->after, is_done);
        if (!next->after.empty()) {
            path.push_back(next->after.back());
            continue;
        }
        // If it throws, it is not run again.
        next->finished_at = std::chrono::steady_clock::now();
        if (const std::function<void()> run = std::exchange(next->run, nullptr)) {
            run();
        }
    }
}

bool poll(const std::shared_ptr<Work>& work) {
    if (work && std::exchange(work->was_polled, true)) {
        finish(work);
    }
    return !work || work->finished_at.has_value();
}

Streams::Streams(int devices) {
    for (int device = 0; device < devices; ++device) {
        null_streams_.push_back({device, true});
    }
}

hipStream_t Streams::create(int device, bool is_blocking) {
    static std::atomic<uintptr_t> latest = 0x1000;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a stream is only a key.
    auto* handle = reinterpret_cast<hipStream_t>(latest += 0x10);
    created_.emplace(handle, Stream{device, is_blocking});
    return handle;
}

Stream* Streams::find(hipStream_t handle, int device) {
    if (handle == nullptr) {
        return &null_streams_[device];
    }
    const auto found = created_.find(handle);
    return found == created_.end() || found->second.is_destroyed ? nullptr : &found->second;
}

bool Streams::is_null_stream(const Stream& stream) const {
    return &stream == &null_streams_[stream.device];
}

std::shared_ptr<Work> Streams::append(Stream& stream, std::function<void()> run,
                                      const std::shared_ptr<Work>& other) {
    auto work = std::make_shared<Work>(Work{std::move(run), {stream.last, other}, {}});
    if (is_null_stream(stream)) {
        for (const auto& [handle, created] : created_) {
            if (created.is_blocking && created.device == stream.device) {
                work->after.push_back(created.last);
            }
        }
    } else if (stream.is_blocking) {
        work->after.push_back(null_streams_[stream.device].last);
    }
    return stream.last = work;
}

// The oldest stream comes first, which is often the one on which the library releases memory.
void Streams::finish_device(int device) {
    for (const auto& [handle, stream] : created_) {
        if (stream.device == device) {
            finish(stream.last);
        }
    }
    finish(null_streams_[device].last);
    std::erase_if(created_, [device](const auto& entry) {
        return entry.second.is_destroyed && entry.second.device == device;
    });
}

}  // namespace rukh::simt
