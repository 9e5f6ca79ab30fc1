// The streams of strict simt. Work runs only when the host waits for it, or for something that
// follows it, so whatever a program has not ordered happens in the wrong order.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "rocsparse/rocsparse-types.h"

namespace rukh::simt {

struct Work {
    std::function<void()> run;  ///< Empty for a mere place in a stream.
    std::vector<std::shared_ptr<Work>> after;
    std::optional<std::chrono::steady_clock::time_point> finished_at;
    bool was_polled = false;
};

/// Runs it, if it is not null and has not run, after all that it follows.
void finish(const std::shared_ptr<Work>& work);

/// Whether it has run. Asking a second time runs it, so that a loop that polls comes to an end.
bool poll(const std::shared_ptr<Work>& work);

struct Stream {
    int device;
    bool is_blocking;  ///< It and its device's null stream follow each other.
    std::shared_ptr<Work> last{};
    bool is_destroyed = false;
    bool captures_globally = false;
};

class Streams {
public:
    explicit Streams(int devices);

    /// No handle is given twice, so the use of a destroyed stream always shows.
    hipStream_t create(int device, bool is_blocking);

    /// Null for a stream that does not exist. The null stream is that of `device`.
    Stream* find(hipStream_t handle, int device);

    bool is_null_stream(const Stream& stream) const;

    /// Appends work, which also follows `other` unless that is null.
    std::shared_ptr<Work> append(Stream& stream, std::function<void()> run,
                                 const std::shared_ptr<Work>& other = {});

    /// Runs all of a device's work.
    void finish_device(int device);

    /// The streams that programs have made. A destroyed one stays until its work has run.
    const std::map<hipStream_t, Stream>& created() const {
        return created_;
    }

private:
    std::vector<Stream> null_streams_;
    std::map<hipStream_t, Stream> created_;
};

}  // namespace rukh::simt
