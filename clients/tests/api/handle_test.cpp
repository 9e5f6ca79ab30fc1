// The handle, its environment, statuses and the trace.
#include <unistd.h>

#include <fstream>
#include <set>
#include <thread>

#include "common/sddmm/sddmm_case.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/support.hpp"

namespace rukh::client {
namespace {

/// The one that this build has beside the CPU.
rukh_backend built_backend() {
    return RUKH_BUILT_BACKEND;
}

TEST(Handle, KeepsItsStreamAndPointerMode) {
    const Handle handle(rukh_backend_cpu);
    auto* const other = reinterpret_cast<hipStream_t>(64);
    hipStream_t stream = other;
    auto mode = rocsparse_pointer_mode_device;
    check(rocsparse_get_stream(handle, &stream));
    check(rocsparse_get_pointer_mode(handle, &mode));
    EXPECT_EQ(stream, nullptr);
    EXPECT_EQ(mode, rocsparse_pointer_mode_host);

    check(rocsparse_set_stream(handle, other));
    check(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_device));
    check(rocsparse_get_stream(handle, &stream));
    check(rocsparse_get_pointer_mode(handle, &mode));
    EXPECT_EQ(stream, other);
    EXPECT_EQ(mode, rocsparse_pointer_mode_device);
}

TEST(Handle, ReportsTheVersion) {
    const Handle handle;
    int version = 0;
    char revision[64];
    check(rocsparse_get_version(handle, &version));
    check(rocsparse_get_git_rev(handle, revision));
    EXPECT_EQ(version, 400200);
    EXPECT_TRUE(std::string(revision).starts_with("rukh-"));
}

TEST(Handle, RefusesBadArguments) {
    const Handle handle;
    rocsparse_handle created = nullptr;
    EXPECT_TRUE(refused(rocsparse_create_handle(nullptr), kInvalidPointer,
                        "rocsparse_create_handle: handle is null"));
    EXPECT_TRUE(
        refused(rukh_create_handle(&created, rukh_backend{4}), kInvalidValue, "backend is 4"));
    EXPECT_TRUE(refused(rocsparse_destroy_handle(nullptr), kInvalidHandle, "handle is null"));
    EXPECT_TRUE(refused(rocsparse_get_stream(nullptr, nullptr), kInvalidHandle, "handle"));
    EXPECT_TRUE(refused(rocsparse_get_stream(handle, nullptr), kInvalidPointer, "stream"));
    EXPECT_TRUE(refused(rocsparse_get_version(handle, nullptr), kInvalidPointer, "version"));
    EXPECT_TRUE(refused(rocsparse_get_git_rev(handle, nullptr), kInvalidPointer, "rev"));
    EXPECT_TRUE(refused(rocsparse_get_pointer_mode(handle, nullptr), kInvalidPointer, "mode"));
    EXPECT_TRUE(refused(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode{2}),
                        kInvalidValue, "mode is 2"));
    EXPECT_TRUE(refused(rukh_get_backend(handle, nullptr), kInvalidPointer, "backend"));
    EXPECT_TRUE(refused(rukh_set_threads(handle, -1), kInvalidValue, "threads is -1"));
    EXPECT_TRUE(refused(rukh_set_threads(handle, 4097), kInvalidValue, "threads is 4097"));
    EXPECT_EQ(created, nullptr);
}

TEST(Handle, AllocatorComesAsAPair) {
    const Handle handle;
    const auto allocate = [](size_t, hipStream_t, void*) -> void* {
        return nullptr;
    };
    const auto release = [](void*, hipStream_t, void*) {
    };
    EXPECT_TRUE(refused(rukh_set_allocator(handle, allocate, nullptr, nullptr), kInvalidPointer,
                        "release is null"));
    EXPECT_TRUE(refused(rukh_set_allocator(handle, nullptr, release, nullptr), kInvalidPointer,
                        "allocate is null"));
    EXPECT_EQ(rukh_set_allocator(handle, allocate, release, nullptr), kSuccess);
    EXPECT_EQ(rukh_set_allocator(handle, nullptr, nullptr, nullptr), kSuccess);
}

TEST(Backend, IsTheOneThatIsNamed) {
    const ScopedVariable variable("RUKH_BACKEND", "cpu");
    EXPECT_EQ(Handle().backend(), rukh_backend_cpu);
}

TEST(Backend, NeverFallsBack) {
    rocsparse_handle handle = nullptr;
    {
        const ScopedVariable variable("RUKH_BACKEND", "abacus");
        EXPECT_TRUE(refused(rocsparse_create_handle(&handle), kInvalidValue, "\"abacus\""));
        EXPECT_EQ(Handle(rukh_backend_cpu).backend(), rukh_backend_cpu);
    }
    // No build has both.
    const std::string missing = built_backend() == rukh_backend_cuda ? "hip" : "cuda";
    const ScopedVariable variable("RUKH_BACKEND", missing);
    EXPECT_TRUE(refused(rocsparse_create_handle(&handle), kNotImplemented, "no " + missing));
    EXPECT_EQ(handle, nullptr);
}

TEST(Backend, IsTheGpuIfThereIsOneAndElseTheCpu) {
    const ScopedVariable variable("RUKH_BACKEND", "");
    rocsparse_handle handle = nullptr;
    const rocsparse_status status = rukh_create_handle(&handle, built_backend());
    const Owned<rocsparse_handle, rocsparse_destroy_handle> owner(handle);
    if (status != kSuccess) {
        EXPECT_TRUE(refused(status, rocsparse_status_not_initialized, "looking for a"));
    }
    const bool is_gpu = status == kSuccess && built_backend() != rukh_backend_simt;
    EXPECT_EQ(Handle().backend(), is_gpu ? built_backend() : rukh_backend_cpu);
}

TEST(Backend, SimtNamesABadSetting) {
    if (built_backend() != rukh_backend_simt) {
        GTEST_SKIP() << "this build has no simt";
    }
    for (const char* name : {"RUKH_SIMT_LANES", "RUKH_SIMT_ORDER"}) {
        const ScopedVariable variable(name, "48");
        rocsparse_handle handle = nullptr;
        EXPECT_TRUE(refused(rukh_create_handle(&handle, rukh_backend_simt), kInvalidValue, name));
    }
}

TEST(Status, HasANameAndADescription) {
    EXPECT_STREQ(rocsparse_get_status_name(kSuccess), "rocsparse_status_success");
    std::set<std::string> descriptions;
    for (int status = -1; status <= rocsparse_status_continue; ++status) {
        descriptions.insert(rocsparse_get_status_description(rocsparse_status{status}));
    }
    EXPECT_EQ(descriptions.size(), 16);
    EXPECT_STREQ(rocsparse_get_status_name(rocsparse_status{15}), "unknown status");
}

TEST(Status, ReasonBelongsToItsThread) {
    rocsparse_destroy_handle(nullptr);
    std::jthread([] {
        EXPECT_STREQ(rukh_last_error(), "");
        rocsparse_create_handle(nullptr);
    }).join();
    const Handle successful;
    EXPECT_STREQ(rukh_last_error(), "rocsparse_destroy_handle: handle is null");
}

TEST(KernelReport, NamesWhatComputesUntilItIsEnded) {
    const Handle handle;
    SddmmOptions options;
    options.k = 1;
    options.a.order = options.b.order = kByRows;
    SddmmCase sddmm(handle, matrix_of(1, {{0}}), options);
    EXPECT_EQ(kernels_of(handle, [&] { sddmm.allocate_buffer(); }), KernelNames{});
    const char* wanted =
        handle.backend() == rukh_backend_cpu ? "sddmm.dots" : "sddmm.lane_per_entry";
    EXPECT_EQ(kernels_of(handle, [&] { sddmm.compute(); }), KernelNames{wanted});

    int reports = 0;
    const auto count = [](const char* /*name*/, void* context) {
        ++*static_cast<int*>(context);
    };
    check(rukh_report_kernels(handle, count, &reports));
    sddmm.compute();
    check(rukh_report_kernels(handle, nullptr, nullptr));
    sddmm.compute();
    EXPECT_EQ(reports, 1);
}

TEST(Tuning, ABadSettingIsRefused) {
    for (const auto& [text, reason] : {std::pair{"l2=1", "unknown setting"},
                                       {"l2_bytes=1,", "unknown setting"},
                                       {"l2_bytes=1,l2_bytes=2", "twice"},
                                       {"l2_bytes=0", "l2_bytes is a number from 1"},
                                       {"long_row=8,l2_bytes=4k", "has l2_bytes=4k"}}) {
        const ScopedVariable variable("RUKH_CPU_TUNING", text);
        rocsparse_handle handle = nullptr;
        EXPECT_TRUE(refused(rukh_create_handle(&handle, rukh_backend_cpu), kInvalidValue, reason));
    }
}

TEST(Trace, RecordsTheCallsOfAllHandlesInTheNamedFile) {
    const std::string path = testing::TempDir() + "rukh-trace-" + std::to_string(getpid());
    std::ofstream(path) << "stale";
    {
        const ScopedVariable layer("ROCSPARSE_LAYER", "1");
        const ScopedVariable file("ROCSPARSE_LOG_TRACE_PATH", path);
        const Handle first(rukh_backend_cpu);
        check(rukh_set_threads(first, 3));
        const Handle second;
        SddmmCase(second, matrix_of(1, {{0}}), {}).compute();
    }
    std::string text;
    std::getline(std::ifstream(path), text, '\0');
    std::remove(path.c_str());
    EXPECT_TRUE(
        text.starts_with("\nrukh_create_handle,cpu\nrukh_set_threads,3\nrocsparse_create_handle,"))
        << text;
    EXPECT_NE(text.find("\nrocsparse_sddmm,111,112,0x"), std::string::npos) << text;
    EXPECT_NE(text.find("\nkernel,sddmm."), std::string::npos) << text;
    EXPECT_TRUE(text.ends_with("\nrocsparse_destroy_handle\nrocsparse_destroy_handle")) << text;
}

TEST(Trace, GoesToStandardErrorOnlyWhenAskedFor) {
    const ScopedVariable file("ROCSPARSE_LOG_TRACE_PATH", "/dev/null/not-writable");
    for (const std::string mask : {"0", "1", "2", "5"}) {
        const ScopedVariable layer("ROCSPARSE_LAYER", mask);
        testing::internal::CaptureStderr();
        check(rukh_set_threads(Handle(), 1));
        EXPECT_EQ(testing::internal::GetCapturedStderr().empty(), mask == "0" || mask == "2");
    }
}

}  // namespace
}  // namespace rukh::client
