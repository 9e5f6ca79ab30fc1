#include "common/device.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "common/operands/placement.hpp"

namespace rukh::client {
namespace {

void* allocate_managed(size_t size) {
    void* data = nullptr;
    check(hipMallocManaged(&data, size));
    return data;
}

void release_to_hip(void* data) {
    static_cast<void>(hipFree(data));
}

constexpr Placement kInManagedMemory{allocate_managed, release_to_hip};

}  // namespace

void check(rocsparse_status status) {
    if (status != rocsparse_status_success) {
        throw std::runtime_error(std::string(rukh_last_error()) + " (" +
                                 rocsparse_get_status_name(status) + ")");
    }
}

void check(hipError_t error) {
    if (error != hipSuccess) {
        throw std::runtime_error(std::string("HIP: ") + hipGetErrorString(error) + " (" +
                                 hipGetErrorName(error) + ")");
    }
}

bool hip_serves_backend() {
#ifdef RUKH_HIP_STAND_IN
    return true;
#else
    const char* named = std::getenv("RUKH_BACKEND");
    int count = 0;
    return (named == nullptr || std::string(named) != "cpu") &&
           hipGetDeviceCount(&count) == hipSuccess && count > 0;
#endif
}

Handle::Handle(std::optional<rukh_backend> backend) {
    rocsparse_handle handle = nullptr;
    check(backend ? rukh_create_handle(&handle, *backend) : rocsparse_create_handle(&handle));
    handle_.reset(handle);
}

rukh_backend Handle::backend() const {
    rukh_backend backend{};
    check(rukh_get_backend(*this, &backend));
    return backend;
}

Stream make_stream(unsigned flags) {
    hipStream_t stream = nullptr;
    check(hipStreamCreateWithFlags(&stream, flags));
    return Stream(stream);
}

Event make_event() {
    hipEvent_t event = nullptr;
    check(hipEventCreate(&event));
    return Event(event);
}

hipStream_t stream_of(rocsparse_handle handle) {
    hipStream_t stream = nullptr;
    check(rocsparse_get_stream(handle, &stream));
    return stream;
}

void synchronize(rocsparse_handle handle) {
    if (hip_serves_backend()) {
        check(hipStreamSynchronize(stream_of(handle)));
    }
}

Buffer::Buffer(size_t size) : size_(size), from_hip_(placement == nullptr && hip_serves_backend()) {
    if (size == 0) {
        return;
    }
    void* data = nullptr;
    if (placement != nullptr) {
        data_ = {static_cast<std::byte*>(placement->allocate(size)), placement->release};
    } else if (from_hip_) {
        check(hipMalloc(&data, size));
        data_ = {static_cast<std::byte*>(data), release_to_hip};
    } else if (posix_memalign(&data, 256, size) == 0) {
        data_ = {static_cast<std::byte*>(data), std::free};
    } else {
        throw std::bad_alloc();
    }
}

Buffer::Buffer(std::span<const std::byte> contents) : Buffer(contents.size()) {
    upload(contents);
}

void Buffer::upload(std::span<const std::byte> contents, size_t offset) {
    if (!from_hip_) {
        std::copy(contents.begin(), contents.end(), data() + offset);
        return;
    }
    check(hipMemcpy(data() + offset, contents.data(), contents.size(), hipMemcpyHostToDevice));
    // A copy from pageable memory may return while its last part is still on the way.
    check(hipStreamSynchronize(nullptr));
}

std::vector<std::byte> Buffer::download() const {
    if (!from_hip_) {
        return {data(), data() + size_};
    }
    std::vector<std::byte> contents(size_);
    check(hipMemcpy(contents.data(), data(), size_, hipMemcpyDeviceToHost));
    return contents;
}

ManagedBuffers::ManagedBuffers() {
    if (hip_serves_backend()) {
        placement = &kInManagedMemory;
    }
}

ManagedBuffers::~ManagedBuffers() {
    placement = nullptr;
}

}  // namespace rukh::client
