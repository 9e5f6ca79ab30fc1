// Kernels with planted bugs, which simt must catch, each beside its correct form.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "backends/selection.hpp"
#include "core/handle.hpp"
#include "kernels/gpu/arch/matrix_unit.hpp"
#include "rukh/hip-stand-in/hip/hip_runtime_api.h"
#include "runtime/runtime.hpp"

namespace rukh::gpu {
namespace {

constexpr int kBlock = 128;

template <class Body, int kCount = kBlock, int kSharedFloats = kBlock>
struct Planted {
    static constexpr int kThreads = kCount;

    struct Shared {
        float values[kSharedFloats];
    };

    Body body;

    void operator()(Shared& shared) const {
        body(shared.values, thread_index());
    }
};

class Simt : public testing::TestWithParam<std::tuple<int, std::string>> {
protected:
    Simt() {
        setenv("RUKH_SIMT_ORDER", order.c_str(), 1);
    }

    /// Why the kernel was stopped; empty if it was not.
    template <int kThreads = kBlock, int kSharedFloats = kBlock, class Body>
    std::string fault_of(Body body, Grid grid = {1, 1}) const {
        try {
            launch(Queue{.device = {0, lanes, 1}}, grid,
                   Planted<Body, kThreads, kSharedFloats>{body});
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    }

    /// Each thread passes its number to thread `index ^ distance` through shared memory.
    template <class Barrier>
    bool exchange_works(int distance, Barrier barrier) const {
        bool right = true;
        const auto exchange = [&](float* shared, int thread) {
            shared[thread] = thread;
            barrier();
            right = right && shared[thread ^ distance] == (thread ^ distance);
        };
        EXPECT_EQ(fault_of(exchange), "");
        return right;
    }

    const int lanes = std::get<0>(GetParam());
    const std::string order = std::get<1>(GetParam());
};

INSTANTIATE_TEST_SUITE_P(, Simt,
                         testing::Combine(testing::Values(32, 64),
                                          testing::Values("forward", "reverse", "shuffled")));

testing::AssertionResult says(const std::string& fault, const std::string& words) {
    return testing::AssertionResult(fault.find(words) != std::string::npos) << "'" << fault << "'";
}

TEST_P(Simt, RunsEachThreadOnceInTheChosenOrder) {
    std::vector<int64_t> seen;
    const auto note = [&](float* /*shared*/, int thread) {
        seen.push_back((block_y() * grid_x() + block_x()) * kBlock + thread);
    };
    ASSERT_EQ(fault_of(note, {3, 2}), "");
    EXPECT_EQ(std::is_sorted(seen.begin(), seen.end()), order == "forward");
    EXPECT_EQ(std::is_sorted(seen.rbegin(), seen.rend()), order == "reverse");
    std::vector<int64_t> all(6 * kBlock);
    std::iota(all.begin(), all.end(), 0);
    std::sort(seen.begin(), seen.end());
    EXPECT_EQ(seen, all);
}

TEST_P(Simt, ShufflesAndVotesWithinAWarp) {
    const auto check = [&](float* /*shared*/, int thread) {
        EXPECT_EQ(shuffle(thread * 0.1, lane_index() ^ 5), (thread ^ 5) * 0.1);
        EXPECT_EQ(ballot(lane_index() == lanes - 1), uint64_t{1} << (lanes - 1));
        EXPECT_EQ(any_lane(thread == 0), thread < lanes);
    };
    EXPECT_EQ(fault_of(check), "");
}

TEST_P(Simt, AMatrixUnitNeedsAnAlignedTileFromAllLanes) {
    const auto fault_of_load = [&](int first, int stride, int step_of_lanes, int lanes_in) {
        return fault_of<kBlock, 1024>([=](float* shared, int /*thread*/) {
            const Half* tile = reinterpret_cast<Half*>(shared) + first;
            if (lane_index() < lanes_in) {
                LeftTile<Half, true>().load(tile + lane_index() * step_of_lanes, stride);
            }
        });
    };
    EXPECT_EQ(fault_of_load(16, 24, 0, lanes), "");
    EXPECT_TRUE(says(fault_of_load(8, 24, 0, lanes), "misaligned"));
    EXPECT_TRUE(says(fault_of_load(16, 20, 0, lanes), "40 bytes apart"));
    EXPECT_TRUE(says(fault_of_load(16, 24, 16, lanes), "another tile"));
    EXPECT_TRUE(says(fault_of_load(16, 24, 0, lanes / 2), "simt_test.cpp"));
}

TEST_P(Simt, AMissingBarrierGivesAWrongResult) {
    EXPECT_TRUE(exchange_works(64, [] { sync_block(); }));
    EXPECT_FALSE(exchange_works(64, [] { sync_warp(); }));
    EXPECT_TRUE(exchange_works(1, [] { sync_warp(); }));
    EXPECT_FALSE(exchange_works(1, [] {}));
}

TEST_P(Simt, EachBlockFindsItsSharedMemoryPoisoned) {
    const auto read_first = [](float* shared, int thread) {
        EXPECT_TRUE(std::isnan(shared[thread]));
        shared[thread] = 0;
    };
    EXPECT_EQ(fault_of(read_first, {2, 1}), "");
}

TEST_P(Simt, AllThreadsMustReachABarrier) {
    const auto one_warp_leaves = [](float* /*shared*/, int thread) {
        if (thread < 64) {
            sync_block();
        }
    };
    const auto two_barriers = [](float* /*shared*/, int thread) {
        if (thread < 64) {  // NOLINT(bugprone-branch-clone): the places differ.
            sync_block();
        } else {
            sync_block();
        }
    };
    EXPECT_TRUE(says(fault_of(one_warp_leaves), "but thread 64 has finished"));
    EXPECT_TRUE(says(fault_of(two_barriers), "but thread 64 waits at " __FILE__));
    EXPECT_TRUE(exchange_works(64, [] { sync_block(); })) << "after a fault";
}

TEST_P(Simt, AllLanesMustReachAShuffle) {
    const auto one_lane_leaves = [](float* /*shared*/, int thread) {
        if (thread != 7) {
            shuffle(thread, 0);
        }
    };
    const auto two_shuffles = [](float* /*shared*/, int thread) {
        if (thread != 7) {
            shuffle(thread, 0);
        } else {
            shuffle(thread, 1);
        }
    };
    EXPECT_TRUE(says(fault_of(one_lane_leaves), "but thread 7 has finished"));
    EXPECT_TRUE(says(fault_of(two_shuffles), "but thread 7 waits at " __FILE__));
}

TEST_P(Simt, AShuffleMustStayInItsWarp) {
    const auto from_next = [](float* /*shared*/, int thread) {
        shuffle(thread, lane_index() + 1);
    };
    EXPECT_TRUE(says(fault_of(from_next), concatenate("shuffles from lane ", lanes)));
}

TEST_P(Simt, ALaneOutOfBoundsIsReported) {
#ifdef __SANITIZE_ADDRESS__
    const std::vector<float> array(kBlock - 1);
    const auto past_global = [&](float* shared, int thread) {
        shared[thread] = array.data()[thread];
    };
    const auto past_shared = [](float* shared, int thread) {
        shared[thread + 1] = 0;
    };
    EXPECT_DEATH(fault_of(past_global), "heap-buffer-overflow");
    EXPECT_DEATH(fault_of(past_shared), "heap-buffer-overflow");
#else
    GTEST_SKIP() << "this needs AddressSanitizer";
#endif
}

TEST_P(Simt, AVectorLoadMustBeAligned) {
    alignas(16) const float array[8]{};
    for (const int first : {4, 2}) {
        const auto load = [&](float* /*shared*/, int /*thread*/) {
            load_aligned<Vector<float, 4>>(array + first);
        };
        EXPECT_EQ(bool{says(fault_of(load), "accesses 16 bytes at the misaligned")}, first == 2);
    }
}

TEST_P(Simt, ALaunchMustFitACard) {
    const auto idle = [](float* /*shared*/, int /*thread*/) {
    };
    EXPECT_TRUE(says(fault_of(idle, {0, 1}), "0 blocks in x"));
    EXPECT_TRUE(says(fault_of(idle, {1 << 25, 1}), "blocks in x"));
    EXPECT_TRUE(says(fault_of(idle, {1, 65536}), "65536 blocks in y"));
    EXPECT_TRUE(says(fault_of<1088>(idle), "1088 threads in a block"));
    EXPECT_TRUE(says(fault_of<80>(idle), "beyond its last whole warp"));
    EXPECT_TRUE(says(fault_of<kBlock, 12289>(idle), "bytes of shared memory"));
    EXPECT_EQ((fault_of<1024, 12288>(idle)), "");
}

/// Each block adds 1 to the total of the block before it.
struct Relay {
    static constexpr int kBlocks = 12;
    static constexpr Grid kGrid{kBlocks, 1};

    int draw_place(float* shared) {
        if (thread_index() == 0) {
            shared[0] = take_ticket(&counter);
        }
        sync_block();
        return static_cast<int>(shared[0]);
    }

    void receive(int place) const {
        wait_for({place > 0 ? &flags[place - 1] : nullptr});
    }

    void add(int place) {
        if (thread_index() == 0) {
            totals[place + 1] = totals[place] + 1;
        }
    }

    void send(int place) {
        set_flag(thread_index() == 0 ? &flags[place] : nullptr);
    }

    uint64_t counter = 0;
    Flag flags[kBlocks]{};
    int totals[kBlocks + 1]{};
};

TEST_P(Simt, BlocksMayWaitByTicketButNotByNumber) {
    for (const bool draws : {true, false}) {
        Relay relay;
        const auto pass_on = [&](float* shared, int /*thread*/) {
            const int place = draws ? relay.draw_place(shared) : block_x();
            relay.receive(place);
            relay.add(place);
            relay.send(place);
        };
        const std::string fault = fault_of(pass_on, Relay::kGrid);
        if (draws || order == "forward") {
            EXPECT_EQ(fault, "");
            EXPECT_EQ(relay.totals[Relay::kBlocks], Relay::kBlocks);
        } else {
            EXPECT_TRUE(says(fault, "deadlock: it waits at " __FILE__));
        }
    }
}

TEST_P(Simt, AFlagThatIsNeverSetIsADeadlock) {
    Relay relay;
    int line = 0;
    const auto one_forgets = [&](float* shared, int /*thread*/) {
        const int place = relay.draw_place(shared);
        line = __LINE__ + 1;
        wait_for({place > 0 ? &relay.flags[place - 1] : nullptr});
        if (place != Relay::kBlocks - 2) {
            relay.send(place);
        }
    };
    const std::string fault = fault_of(one_forgets, Relay::kGrid);
    EXPECT_TRUE(says(fault, concatenate("deadlock: it waits at " __FILE__ ":", line, ' ')));
}

TEST_P(Simt, ALaneMayWaitForAnotherWarpButNotForItsOwn) {
    for (const int distance : {lanes, 1}) {
        Flag flags[kBlock]{};
        const auto follow = [&](float* /*shared*/, int thread) {
            wait_for({thread >= distance ? &flags[thread - distance] : nullptr});
            set_flag(&flags[thread]);
        };
        const std::string fault = fault_of(follow);
        if (distance == lanes) {
            EXPECT_EQ(fault, "");
        } else {
            EXPECT_TRUE(says(fault, "deadlock"));
        }
    }
}

TEST_P(Simt, AMissingWaitGivesAWrongResultUnlessAllRunsForward) {
    Relay relay;
    const auto hurries = [&](float* shared, int /*thread*/) {
        const int place = relay.draw_place(shared);
        relay.add(place);
        relay.send(place);
    };
    ASSERT_EQ(fault_of(hurries, Relay::kGrid), "");
    EXPECT_EQ(relay.totals[Relay::kBlocks] == Relay::kBlocks, order == "forward");
}

TEST_P(Simt, AFlagThatIsSetBeforeItsValueGivesAWrongResult) {
    Relay relay;
    const auto too_early = [&](float* shared, int thread) {
        const int place = relay.draw_place(shared);
        relay.receive(place);
        const int total = relay.totals[place];
        relay.send(place);
        if (thread == 0) {
            relay.totals[place + 1] = total + 1;
        }
    };
    ASSERT_EQ(fault_of(too_early, Relay::kGrid), "");
    EXPECT_LT(relay.totals[Relay::kBlocks], Relay::kBlocks);
}

/// The reason why an SDDMM fails, on a back end whose kernel only calls `kDeed`.
template <void (*kDeed)(Runtime&)>
std::string reason_for_compute() {
    Kernels kernels = kGpuKernels;
    std::get<Kernel<SddmmProblem>>(kernels).run = [](const Queue&, const SddmmProblem&, Address) {
        kDeed(host_runtime(rukh_backend_simt));
    };
    const Backend& real = kGpuBackend;
    const Backend backend{real.id,       real.has_gpu,         real.current_device,
                          kernels,       real.level_set_rules, real.open_memory,
                          real.open_blas};
    _rocsparse_handle handle(backend);
    float value = 1;
    int index = 0;
    const auto f32 = rocsparse_datatype_f32_r;
    const auto none = rocsparse_operation_none;
    rocsparse_dnmat_descr dense = nullptr;
    rocsparse_spmat_descr sparse = nullptr;
    rocsparse_create_dnmat_descr(&dense, 1, 1, 1, &value, f32, rocsparse_order_row);
    rocsparse_create_coo_descr(&sparse, 1, 1, 1, &index, &index, &value, rocsparse_indextype_i32,
                               rocsparse_index_base_zero, f32);
    const auto status = rocsparse_sddmm(&handle, none, none, &value, dense, dense, &value, sparse,
                                        f32, rocsparse_sddmm_alg_default, nullptr);
    rocsparse_destroy_spmat_descr(sparse);
    rocsparse_destroy_dnmat_descr(dense);
    return status == rocsparse_status_success ? "" : rukh_last_error();
}

void allocate(Runtime& runtime) {
    void* memory = nullptr;
    runtime.allocate_in_order(&memory, 4, nullptr);
    runtime.release_in_order(memory, nullptr);
}

void synchronise(Runtime& runtime) {
    runtime.synchronize_stream(nullptr);
}

void do_nothing(Runtime& /*runtime*/) {}

TEST(SimtCompute, MayNeitherAllocateNorSynchronise) {
    EXPECT_TRUE(says(reason_for_compute<allocate>(), "must not allocate"));
    EXPECT_TRUE(says(reason_for_compute<synchronise>(), "must not synchronise"));
    EXPECT_EQ(reason_for_compute<do_nothing>(), "");
    EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
}

}  // namespace
}  // namespace rukh::gpu
