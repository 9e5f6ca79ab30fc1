// The stand-in HIP runtime, over whichever back end is selected.
#include <hip/hip_runtime.h>

#include <array>
#include <thread>

#include "tests/support/support.hpp"

namespace rukh::client {
namespace {

TEST(HipMemory, CopiesAndFills) {
    const std::array<int, 3> source{1, 2, 3};
    std::array<int, 3> result{};
    int* first = nullptr;
    int* second = nullptr;
    check(hipMalloc(&first, sizeof source));
    check(hipMalloc(&second, sizeof source));
    EXPECT_EQ(reinterpret_cast<uintptr_t>(first) % 256, 0);
    check(hipMemcpy(first, source.data(), sizeof source, hipMemcpyHostToDevice));
    check(hipMemset(first + 1, 0xff, sizeof(int)));
    check(hipMemcpy(second, first, sizeof source, hipMemcpyDeviceToDevice));
    check(hipMemcpy(result.data(), second, sizeof source, hipMemcpyDefault));
    EXPECT_EQ(result, (std::array{1, -1, 3}));
    check(hipFree(first));
    check(hipFree(second));
}

TEST(HipMemory, PinnedManagedAndInStreamOrder) {
    const Stream stream = make_stream(hipStreamNonBlocking);
    char* pinned = nullptr;
    char* managed = nullptr;
    char* ordered = nullptr;
    check(hipHostMalloc(&pinned, 4));
    check(hipMallocManaged(&managed, 4));
    strcpy(managed, "abc");
    check(hipMallocAsync(&ordered, 4, stream.get()));
    check(hipMemcpyAsync(ordered, managed, 4, hipMemcpyDefault, stream.get()));
    check(hipMemsetAsync(ordered, 'x', 1, stream.get()));
    check(hipMemcpyAsync(pinned, ordered, 4, hipMemcpyDeviceToHost, stream.get()));
    check(hipFreeAsync(ordered, stream.get()));
    check(hipStreamSynchronize(stream.get()));
    EXPECT_STREQ(pinned, "xbc");
    check(hipFree(managed));
    check(hipHostFree(pinned));
}

TEST(HipMemory, CopiesRowsWithAPitch) {
    char* device = nullptr;
    char* pinned = nullptr;
    check(hipMalloc(&device, 4));
    check(hipHostAlloc(&pinned, 9, hipHostMallocDefault));
    strcpy(pinned, "........");
    check(hipMemcpy2D(device, 2, "ab-cd-", 3, 2, 2, hipMemcpyHostToDevice));
    check(hipMemcpy2D(pinned, 4, device, 2, 2, 2, hipMemcpyDeviceToHost));
    EXPECT_STREQ(pinned, "ab..cd..");
    EXPECT_EQ(hipMemcpy2D(pinned, 4, device, 2, 3, 2, hipMemcpyDefault), hipErrorInvalidPitchValue);
    EXPECT_EQ(hipMemcpy2D(nullptr, 4, device, 2, 2, 2, hipMemcpyDefault), hipErrorInvalidValue);
    EXPECT_EQ(hipGetLastError(), hipErrorInvalidValue);
    check(hipFree(device));
    check(hipHostFree(pinned));
}

TEST(HipMemory, PitchedAndRegisteredInStreamOrder) {
    const Stream stream = make_stream(hipStreamNonBlocking);
    char* rows = nullptr;
    size_t pitch = 0;
    check(hipMallocPitch(&rows, &pitch, 257, 2));
    EXPECT_EQ(pitch, 512);
    std::string text = "abcdef";
    check(hipHostRegister(text.data(), text.size(), hipHostRegisterMapped));
    char* mapped = nullptr;
    check(hipHostGetDevicePointer(&mapped, text.data(), 0));
    check(hipMemset2D(rows, pitch, '-', 3, 2));
    check(hipMemcpy2DAsync(rows, pitch, mapped, 3, 2, 2, hipMemcpyDeviceToDevice, stream.get()));
    check(hipMemset2DAsync(rows, pitch, 'x', 1, 2, stream.get()));
    check(hipMemcpy2DAsync(text.data(), 3, rows, pitch, 3, 2, hipMemcpyDeviceToHost, stream.get()));
    check(hipStreamSynchronize(stream.get()));
    EXPECT_EQ(text, "xb-xe-");
    check(hipHostUnregister(text.data()));
    EXPECT_EQ(hipMemset2D(rows, 2, 0, 3, 2), hipErrorInvalidValue);
    check(hipFree(rows));
    EXPECT_EQ(hipMallocPitch(&rows, &pitch, SIZE_MAX, 1), hipErrorOutOfMemory);
    EXPECT_EQ(hipMallocPitch(&rows, &pitch, size_t{1} << 32, size_t{1} << 32), hipErrorOutOfMemory);
    EXPECT_EQ(hipGetLastError(), hipErrorOutOfMemory);
}

TEST(HipQueries, PollingEndsOnceTheWorkIsDone) {
    const Stream stream = make_stream(hipStreamNonBlocking);
    const Event event = make_event();
    EXPECT_EQ(hipEventQuery(event.get()), hipSuccess);
    char* pinned = nullptr;
    check(hipHostMalloc(&pinned, 1));
    static_cast<void>(hipGetLastError());
    for (const char byte : {'e', 's'}) {
        check(hipMemsetAsync(pinned, byte, 1, stream.get()));
        check(hipEventRecord(event.get(), stream.get()));
        hipError_t state = hipErrorNotReady;
        while (state == hipErrorNotReady) {
            state = byte == 'e' ? hipEventQuery(event.get()) : hipStreamQuery(stream.get());
        }
        EXPECT_EQ(state, hipSuccess);
        EXPECT_EQ(*pinned, byte);
    }
    EXPECT_EQ(hipGetLastError(), hipSuccess);
    check(hipHostFree(pinned));
}

TEST(HipQueries, AStreamThatIsCapturingCannotBeAsked) {
    const Stream stream = make_stream(hipStreamNonBlocking);
    hipGraph_t graph = nullptr;
    check(hipStreamBeginCapture(stream.get(), hipStreamCaptureModeRelaxed));
    EXPECT_EQ(hipStreamQuery(stream.get()), hipErrorStreamCaptureUnsupported);
    EXPECT_EQ(hipStreamEndCapture(stream.get(), &graph), hipErrorStreamCaptureInvalidated);
    static_cast<void>(hipGetLastError());
}

TEST(HipQueries, Versions) {
    for (const auto get_version : {hipRuntimeGetVersion, hipDriverGetVersion}) {
        int version = 0;
        check(get_version(&version));
        EXPECT_EQ(version, 60300000);
        EXPECT_EQ(get_version(nullptr), hipErrorInvalidValue);
    }
    EXPECT_EQ(hipGetLastError(), hipErrorInvalidValue);
}

TEST(HipMemory, NothingAndTooMuch) {
    int unused = 0;
    int* pointer = &unused;
    check(hipMalloc(&pointer, 0));
    EXPECT_EQ(pointer, nullptr);
    check(hipMemcpy(nullptr, nullptr, 0, hipMemcpyHostToDevice));
    check(hipFree(nullptr));
    size_t free = 0;
    size_t total = 0;
    check(hipMemGetInfo(&free, &total));
    EXPECT_LE(free, total);
    EXPECT_EQ(hipMalloc(&pointer, 2 * total), hipErrorOutOfMemory);
    EXPECT_EQ(pointer, nullptr);
}

TEST(HipErrors, BadArgumentsAreRefused) {
    int value = 0;
    float milliseconds = 0;
    hipDeviceProp_t properties;
    const Event unrecorded = make_event();
    EXPECT_EQ(hipMalloc(nullptr, 4), hipErrorInvalidValue);
    EXPECT_EQ(hipMemcpy(nullptr, &value, 4, hipMemcpyHostToDevice), hipErrorInvalidValue);
    EXPECT_EQ(hipMemcpy(&value, &milliseconds, 4, hipMemcpyKind{9}),
              hipErrorInvalidMemcpyDirection);
    EXPECT_EQ(hipSetDevice(999), hipErrorInvalidDevice);
    EXPECT_EQ(hipGetDeviceProperties(&properties, 999), hipErrorInvalidDevice);
    EXPECT_EQ(hipDeviceGetAttribute(&value, hipDeviceAttribute_t{-1}, 0), hipErrorInvalidValue);
    EXPECT_EQ(hipStreamDestroy(nullptr), hipErrorInvalidHandle);
    EXPECT_EQ(hipEventRecord(nullptr), hipErrorInvalidHandle);
    EXPECT_EQ(hipEventElapsedTime(&milliseconds, unrecorded.get(), unrecorded.get()),
              hipErrorInvalidHandle);
    EXPECT_EQ(hipGraphLaunch(nullptr, nullptr), hipErrorInvalidValue);
}

TEST(HipErrors, TheLastOneStaysOnItsThreadUntilItIsTaken) {
    hipSetDevice(999);
    check(hipDeviceSynchronize());
    std::jthread([] { EXPECT_EQ(hipGetLastError(), hipSuccess); }).join();
    EXPECT_EQ(hipPeekAtLastError(), hipErrorInvalidDevice);
    EXPECT_EQ(hipGetLastError(), hipErrorInvalidDevice);
    EXPECT_EQ(hipGetLastError(), hipSuccess);
    EXPECT_STREQ(hipGetErrorName(hipErrorInvalidDevice), "hipErrorInvalidDevice");
    EXPECT_STREQ(hipGetErrorString(hipErrorOutOfMemory), "out of memory");
    EXPECT_STREQ(hipGetErrorName(hipError_t{-5}), "hipErrorUnknown");
}

TEST(HipDevice, IsTheOneThatAHandleGets) {
    int count = 0;
    int device = -1;
    int lanes = 0;
    hipDeviceProp_t properties;
    check(hipGetDeviceCount(&count));
    check(hipGetDevice(&device));
    check(hipSetDevice(device));
    check(hipGetDeviceProperties(&properties, device));
    check(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device));
    int major = -1;
    int minor = -1;
    check(hipDeviceGetAttribute(&major, hipDeviceAttributeComputeCapabilityMajor, device));
    check(hipDeviceGetAttribute(&minor, hipDeviceAttributeComputeCapabilityMinor, device));
    EXPECT_EQ(std::pair(major, minor), std::pair(properties.major, properties.minor));
    EXPECT_LT(device, count);
    EXPECT_EQ(lanes, properties.warpSize);
    EXPECT_TRUE(lanes == 32 || lanes == 64);
    const std::array names{"cpu", "sm_", "gfx", "simt"};
    EXPECT_TRUE(std::string(properties.gcnArchName).starts_with(names[Handle().backend()]));
}

TEST(HipDevice, NeverFallsBack) {
    const ScopedVariable variable("RUKH_BACKEND", "hip");
    int count = 7;
    EXPECT_EQ(hipGetDeviceCount(&count), hipErrorNoDevice);
    EXPECT_EQ(count, 0);
    EXPECT_NE(std::string(rukh_last_error()).find("no hip back end"), std::string::npos);
}

TEST(HipEvents, MeasureTheTimeBetweenThem) {
    const Event start = make_event();
    const Event stop = make_event();
    check(hipEventRecord(start.get()));
    check(hipEventSynchronize(start.get()));
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    check(hipEventRecord(stop.get()));
    check(hipEventSynchronize(stop.get()));
    float milliseconds = 0;
    check(hipEventElapsedTime(&milliseconds, start.get(), stop.get()));
    EXPECT_GE(milliseconds, 4);
}

TEST(HipGraphs, RunAtEachLaunchAndNotAtCapture) {
    const Stream stream = make_stream();
    Buffer from(Bytes{std::byte{1}});
    const Buffer to(Bytes{std::byte{0}});
    const Graph graph(stream.get(), [&] {
        check(hipMemcpyAsync(to.data(), from.data(), 1, hipMemcpyDeviceToDevice, stream.get()));
    });
    EXPECT_EQ(to.download(), Bytes{std::byte{0}});
    for (const std::byte value : {std::byte{2}, std::byte{3}}) {
        from.upload(Bytes{value});
        graph.run();
        EXPECT_EQ(to.download(), Bytes{value});
    }
}

TEST(HipGraphs, TakeInOtherStreamsAndTheirOwnMemory) {
    const Stream stream = make_stream();
    const Stream side = make_stream();
    const Event fork = make_event();
    const Event join = make_event();
    Buffer result(Bytes{std::byte{0}});
    const Graph graph(stream.get(), [&] {
        void* scratch = nullptr;
        check(hipMallocAsync(&scratch, 1, stream.get()));
        check(hipEventRecord(fork.get(), stream.get()));
        check(hipStreamWaitEvent(side.get(), fork.get()));
        check(hipMemsetAsync(scratch, 9, 1, side.get()));
        check(hipMemcpyAsync(result.data(), scratch, 1, hipMemcpyDeviceToDevice, side.get()));
        check(hipEventRecord(join.get(), side.get()));
        check(hipStreamWaitEvent(stream.get(), join.get()));
        check(hipFreeAsync(scratch, stream.get()));
    });
    for (int launch = 0; launch < 2; ++launch) {
        EXPECT_EQ(result.download(), Bytes{std::byte{0}});
        graph.run();
        EXPECT_EQ(result.download(), Bytes{std::byte{9}});
        result.upload(Bytes{std::byte{0}});
    }
    auto status = hipStreamCaptureStatusActive;
    check(hipStreamIsCapturing(side.get(), &status));
    EXPECT_EQ(status, hipStreamCaptureStatusNone);
}

TEST(HipGraphs, AreSpoiledByAllocatingOrSynchronising) {
    const Stream stream = make_stream();
    hipGraph_t graph = nullptr;
    EXPECT_NE(hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal), hipSuccess);
    EXPECT_NE(hipStreamEndCapture(stream.get(), &graph), hipSuccess);
    for (const bool allocates : {true, false}) {
        auto status = hipStreamCaptureStatusNone;
        void* memory = nullptr;
        check(hipStreamBeginCapture(stream.get(), hipStreamCaptureModeGlobal));
        check(hipStreamIsCapturing(stream.get(), &status));
        EXPECT_EQ(status, hipStreamCaptureStatusActive);
        EXPECT_EQ(allocates ? hipMalloc(&memory, 4) : hipStreamSynchronize(stream.get()),
                  hipErrorStreamCaptureUnsupported);
        check(hipStreamIsCapturing(stream.get(), &status));
        EXPECT_EQ(status, hipStreamCaptureStatusInvalidated);
        EXPECT_EQ(hipStreamEndCapture(stream.get(), &graph), hipErrorStreamCaptureInvalidated);
        EXPECT_EQ(graph, nullptr);
    }
}

}  // namespace
}  // namespace rukh::client
