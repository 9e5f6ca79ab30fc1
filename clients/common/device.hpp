// Owning wrappers for handles, streams and the memory that they compute on.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rukh/rukh.h"

namespace rukh::client {

/// Each throws std::runtime_error with the reason unless the call succeeded.
void check(rocsparse_status status);
void check(hipError_t error);

/// False only with a real HIP, when the default back end is the CPU: HIP's memory and streams are
/// then of no use, and the wrappers do without them.
bool hip_serves_backend();

template <auto kDestroy>
struct Destroyer {
    template <class T>
    void operator()(T* object) const {
        static_cast<void>(kDestroy(object));
    }
};

/// Owns an object of a C API, given as its pointer type.
template <class Pointer, auto kDestroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Pointer>, Destroyer<kDestroy>>;

class Handle {
public:
    /// Without a back end, the library's default.
    explicit Handle(std::optional<rukh_backend> backend = {});

    operator rocsparse_handle() const {
        return handle_.get();
    }

    rukh_backend backend() const;

private:
    Owned<rocsparse_handle, rocsparse_destroy_handle> handle_;
};

using Stream = Owned<hipStream_t, hipStreamDestroy>;
using Event = Owned<hipEvent_t, hipEventDestroy>;

Stream make_stream(unsigned flags = hipStreamDefault);
Event make_event();

hipStream_t stream_of(rocsparse_handle handle);

/// Waits for the work on the handle's stream.
void synchronize(rocsparse_handle handle);

/// Memory of the default back end, aligned to 256 bytes and not a byte longer than asked. Null if
/// empty.
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(size_t size);
    explicit Buffer(std::span<const std::byte> contents);

    /// Both have finished when they return, and are ordered with the null stream.
    void upload(std::span<const std::byte> contents, size_t offset = 0);
    std::vector<std::byte> download() const;

    std::byte* data() const {
        return data_.get();
    }

    size_t size() const {
        return size_;
    }

private:
    size_t size_ = 0;
    bool from_hip_ = false;
    std::unique_ptr<std::byte, void (*)(void*)> data_{nullptr, nullptr};
};

/// While one lives, each new Buffer is managed memory, if HIP serves the back end.
class ManagedBuffers {
public:
    ManagedBuffers();
    ManagedBuffers(const ManagedBuffers&) = delete;
    ManagedBuffers& operator=(const ManagedBuffers&) = delete;
    ~ManagedBuffers();
};

}  // namespace rukh::client
