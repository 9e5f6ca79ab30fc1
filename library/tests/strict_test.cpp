// Programs with planted bugs, which strict simt must catch, each beside its correct form.
#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "backends/selection.hpp"
#include "rukh/hip-stand-in/hip/hip_runtime_api.h"

namespace rukh {
namespace {

class Strict : public testing::Test {
protected:
    Strict() {
        setenv("RUKH_BACKEND", "simt", 1);
        setenv("RUKH_SIMT_STRICT", "1", 1);
        EXPECT_EQ(rocsparse_create_handle(&handle), rocsparse_status_success);
        EXPECT_EQ(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), hipSuccess);
        EXPECT_EQ(hipStreamCreate(&blocking), hipSuccess);
        EXPECT_EQ(hipEventCreate(&event), hipSuccess);
        EXPECT_EQ(hipMalloc(reinterpret_cast<void**>(&device), sizeof(int)), hipSuccess);
        EXPECT_EQ(hipHostMalloc(reinterpret_cast<void**>(&pinned), sizeof(int), 0), hipSuccess);
        *pinned = -1;
    }

    ~Strict() override {
        EXPECT_EQ(hipHostFree(pinned), hipSuccess);
        EXPECT_EQ(hipFree(device), hipSuccess);
        EXPECT_EQ(hipEventDestroy(event), hipSuccess);
        EXPECT_EQ(hipStreamDestroy(blocking), hipSuccess);
        EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
        rocsparse_destroy_handle(handle);
        unsetenv("RUKH_SIMT_STRICT");
        unsetenv("RUKH_BACKEND");
    }

    /// Launches a kernel that writes 0.
    rocsparse_status write_zero(int* to, hipStream_t on) const {
        rocsparse_set_stream(handle, on);
        return rocsparse_create_identity_permutation(handle, 1, to);
    }

    /// What the call answers during a capture on `on`, and then what ending that does.
    static std::pair<hipError_t, hipError_t> during_capture(
        hipStream_t on, hipStreamCaptureMode mode, const std::function<hipError_t()>& call) {
        EXPECT_EQ(hipStreamBeginCapture(on, mode), hipSuccess);
        const hipError_t of_call = call();
        hipGraph_t graph = nullptr;
        const hipError_t of_end = hipStreamEndCapture(on, &graph);
        if (graph != nullptr) {
            EXPECT_EQ(hipGraphDestroy(graph), hipSuccess);
        }
        return {of_call, of_end};
    }

    rocsparse_handle handle = nullptr;
    hipStream_t stream = nullptr;
    hipStream_t blocking = nullptr;
    hipEvent_t event = nullptr;
    int* device = nullptr;
    int* pinned = nullptr;
};

TEST_F(Strict, TheHostCannotTouchTheDevicesMemory) {
    EXPECT_DEATH(*static_cast<volatile int*>(device) = 1, "");
    int host = 1;
    EXPECT_EQ(hipMemcpy(device, &host, sizeof host, hipMemcpyDeviceToHost), hipErrorInvalidValue);
    EXPECT_EQ(hipMemset(&host, 0, sizeof host), hipErrorInvalidValue);
    EXPECT_EQ(hipFree(&host), hipErrorInvalidValue);
    EXPECT_EQ(write_zero(device, nullptr), rocsparse_status_success);
    EXPECT_EQ(hipMemcpy(&host, device, sizeof host, hipMemcpyDeviceToHost), hipSuccess);
    EXPECT_EQ(host, 0);
}

TEST_F(Strict, AKernelCannotTouchTheHostsMemory) {
    int host = 1;
    const auto write_and_wait = [&] {
        write_zero(&host, stream);
        return hipStreamSynchronize(stream);
    };
    // Only the instrumentation of the counters can stop the kernel before its access.
    if (kGpuBackend.counts_kernels) {
        EXPECT_EQ(write_and_wait(), hipErrorLaunchFailure);
        EXPECT_NE(std::string(rukh_last_error()).find("accesses the host's memory"),
                  std::string::npos);
    } else {
        // A child of fork() could not use the handle.
        GTEST_FLAG_SET(death_test_style, "threadsafe");
        EXPECT_DEATH(write_and_wait(), "");
    }
    EXPECT_EQ(host, 1);
}

TEST_F(Strict, WorkRunsOnlyWhenSomethingWaitsForIt) {
    EXPECT_EQ(write_zero(pinned, stream), rocsparse_status_success);
    EXPECT_EQ(hipStreamSynchronize(nullptr), hipSuccess);
    EXPECT_EQ(hipStreamSynchronize(blocking), hipSuccess);
    EXPECT_EQ(*pinned, -1);
    EXPECT_EQ(hipEventRecord(event, stream), hipSuccess);
    EXPECT_EQ(hipStreamWaitEvent(blocking, event, 0), hipSuccess);
    EXPECT_EQ(*pinned, -1);
    EXPECT_EQ(hipStreamSynchronize(blocking), hipSuccess);
    EXPECT_EQ(*pinned, 0);
}

TEST_F(Strict, TheNullStreamAndBlockingStreamsFollowEachOther) {
    for (const auto& [writer, waiter] : {std::pair{blocking, hipStream_t{}}, {nullptr, blocking}}) {
        *pinned = -1;
        write_zero(pinned, writer);
        EXPECT_EQ(hipEventRecord(event, stream), hipSuccess);
        EXPECT_EQ(hipEventSynchronize(event), hipSuccess);
        EXPECT_EQ(*pinned, -1);
        EXPECT_EQ(hipEventRecord(event, waiter), hipSuccess);
        EXPECT_EQ(hipEventSynchronize(event), hipSuccess);
        EXPECT_EQ(*pinned, 0);
    }
}

TEST_F(Strict, ADestroyedStreamFinishesItsWorkAndTakesNoMore) {
    hipStream_t gone = nullptr;
    EXPECT_EQ(hipStreamCreateWithFlags(&gone, hipStreamNonBlocking), hipSuccess);
    write_zero(pinned, gone);
    EXPECT_EQ(hipStreamDestroy(gone), hipSuccess);
    EXPECT_EQ(write_zero(pinned, gone), rocsparse_status_invalid_handle);
    EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
    EXPECT_EQ(*pinned, 0);
}

TEST_F(Strict, TheRulesOfCaptureHold) {
    constexpr auto kGlobal = hipStreamCaptureModeGlobal;
    constexpr auto kLocal = hipStreamCaptureModeThreadLocal;
    constexpr auto kRelaxed = hipStreamCaptureModeRelaxed;
    const std::pair allowed{hipSuccess, hipSuccess};
    const auto spoiled_by = [](hipError_t error) {
        return std::pair{error, hipErrorStreamCaptureInvalidated};
    };
    const auto unsupported = spoiled_by(hipErrorStreamCaptureUnsupported);
    const auto wait = [&] {
        return hipStreamSynchronize(blocking);
    };
    const auto wait_elsewhere = [&] {
        hipError_t error{};
        std::thread([&] { error = wait(); }).join();
        return error;
    };
    EXPECT_EQ(during_capture(stream, kLocal, wait), unsupported);
    EXPECT_EQ(during_capture(stream, kRelaxed, wait), allowed);
    EXPECT_EQ(during_capture(blocking, kRelaxed, wait), unsupported);
    EXPECT_EQ(during_capture(stream, kGlobal, wait_elsewhere), unsupported);
    EXPECT_EQ(during_capture(stream, kLocal, wait_elsewhere), allowed);
    EXPECT_EQ(during_capture(stream, kRelaxed, hipDeviceSynchronize), unsupported);

    const auto use_null_stream = [&] {
        return hipMemsetAsync(device, 0, 1, nullptr);
    };
    EXPECT_EQ(during_capture(stream, kRelaxed, use_null_stream), allowed);
    EXPECT_EQ(during_capture(blocking, kRelaxed, use_null_stream),
              spoiled_by(hipErrorStreamCaptureImplicit));

    EXPECT_EQ(hipEventRecord(event, blocking), hipSuccess);
    const auto wait_for_event = [&] {
        return hipStreamWaitEvent(stream, event, 0);
    };
    EXPECT_EQ(during_capture(stream, kRelaxed, wait_for_event),
              spoiled_by(hipErrorStreamCaptureIsolation));
    EXPECT_EQ(during_capture(blocking, kRelaxed, wait_for_event),
              std::pair(hipErrorStreamCaptureIsolation, hipSuccess));

    const auto end_elsewhere = [&] {
        hipError_t error{};
        hipGraph_t graph = nullptr;
        std::thread([&] { error = hipStreamEndCapture(stream, &graph); }).join();
        return error;
    };
    EXPECT_EQ(during_capture(stream, kLocal, end_elsewhere).first,
              hipErrorStreamCaptureWrongThread);
}

TEST(SimtSettings, AWrongValueIsNamed) {
    for (const auto& [name, value] : {std::pair{"RUKH_SIMT_STRICT", "yes"},
                                      {"RUKH_SIMT_MULTIPROCESSORS", "0"},
                                      {"RUKH_SIMT_MULTIPROCESSORS", "13x"},
                                      {"RUKH_SIMT_MATRIX_UNITS", "f32"}}) {
        setenv(name, value, 1);
        rocsparse_handle handle = nullptr;
        EXPECT_EQ(rukh_create_handle(&handle, rukh_backend_simt), rocsparse_status_invalid_value);
        EXPECT_NE(std::string(rukh_last_error()).find(name), std::string::npos);
        unsetenv(name);
    }
}

}  // namespace
}  // namespace rukh
