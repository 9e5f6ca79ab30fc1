// What plans and counts need of a back end's runtime.
#pragma once

#include <memory>

#include "core/views.hpp"

namespace rukh {

/// A caller's source of memory. Without functions, it stands for the back end's own.
struct Allocator {
    void* (*allocate)(size_t, hipStream_t, void*) = nullptr;
    void (*release)(void*, hipStream_t, void*) = nullptr;
    void* context = nullptr;
};

/// Memory that goes back to its allocator after all the work that has used it. That may be long
/// after the handle and its streams are destroyed.
class Block {
public:
    explicit Block(size_t size) : size(size) {}
    Block(const Block&) = delete;
    virtual ~Block() = default;

    /// Null if the allocator did not have enough.
    virtual void* pointer() const = 0;

    /// To be called after work that uses the memory was queued on a stream that is not capturing.
    virtual void note_use(hipStream_t stream) = 0;

    /// Makes the stream's next work follow all uses so far. False if the runtime refuses.
    virtual bool order_before(hipStream_t stream) = 0;

    const size_t size;
};

/// The memory and the streams of one device.
class StreamMemory {
public:
    StreamMemory() = default;
    StreamMemory(const StreamMemory&) = delete;
    virtual ~StreamMemory() = default;

    /// In the stream's order. During a capture it is ready at once, and is no node of the graph.
    virtual std::unique_ptr<Block> allocate(size_t size, Allocator allocator,
                                            hipStream_t stream) = 0;

    /// Keeps `object` until the graph that the stream is capturing can no longer run.
    virtual void keep_for_graph(std::shared_ptr<const void> object, hipStream_t stream) = 0;

    /// Releases what could not be released when its last owner let go.
    virtual void release_deferred() noexcept = 0;

    virtual bool is_capturing(hipStream_t stream) = 0;
    virtual void synchronize(hipStream_t stream) = 0;

    /// In the stream's order. Either end may be in the host's memory.
    virtual void copy(Address to, Address from, size_t size, hipStream_t stream) = 0;
};

}  // namespace rukh
