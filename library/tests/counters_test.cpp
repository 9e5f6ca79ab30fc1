// The counters, on kernels whose traffic is known by arithmetic: each good one beside a bad one.
// This file is compiled as the library's kernels are.
#include <gtest/gtest.h>

#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {
namespace {

constexpr int kBlock = 128;
constexpr int kWarps = kBlock / 32;

alignas(256) float memory[1 << 16];

template <class Body>
struct Counted {
    static constexpr int kThreads = kBlock;

    struct Shared {
        alignas(16) float values[64 * kBlock];
    };

    Body body;
    float* global = memory;

    void operator()(Shared& shared) const {
        body(global, shared.values, thread_index());
    }
};

template <class Body>
rukh_kernel_counters count(Body body, int blocks = 1, int lanes = 32) {
    rukh_kernel_counters found{};
    const auto keep = [](const rukh_kernel_counters* counters, void* place) {
        *static_cast<rukh_kernel_counters*>(place) = *counters;
    };
    launch(Queue{.device = {0, lanes, 1}, .counters = {keep, &found}}, {blocks, 1},
           Counted<Body>{body});
    return found;
}

/// Makes the compiler load a value, at no other cost.
void use(float value) {
    asm volatile("" : : "g"(value));
}

/// Requests, sectors and lanes.
using Global = std::array<int64_t, 3>;

Global global_traffic(const rukh_kernel_counters& counters) {
    return {counters.requests, counters.sectors, counters.lanes};
}

TEST(Counters, ALoadTakesASectorForEach32BytesThatItsLanesSpan) {
    // The stride and the offset of the lanes' floats, and the sectors of one request.
    for (const auto& [stride, offset, sectors] :
         {std::array{1, 0, 4}, {1, 1, 5}, {2, 0, 8}, {8, 0, 32}, {100, 0, 32}, {0, 0, 1}}) {
        const auto load = [stride = stride, offset = offset](float* global, float*, int thread) {
            use(global[thread * stride + offset]);
        };
        EXPECT_EQ(global_traffic(count(load, 3)),
                  (Global{3 * kWarps, 3 * kWarps * sectors, 3 * kBlock}))
            << stride;
    }
}

TEST(Counters, AVectorIsOneRequestAndItsElementsAreFour) {
    const auto by_vector = [](float* global, float*, int thread) {
        auto vector = load_aligned<Vector<float, 4>>(global + 4 * thread);
        use(vector.element[1]);
        vector = load_own<Vector<float, 4>>(global + 4 * (kBlock + thread));
        vector.element[2] += 1;
        store_aligned(global + 4 * thread, vector);
    };
    const auto by_element = [](float* global, float*, int thread) {
        for (int i = 0; i < 4; ++i) {
            use(global[4 * thread + i]);
        }
    };
    EXPECT_EQ(global_traffic(count(by_vector)), (Global{3 * kWarps, 3 * 16 * kWarps, 3 * kBlock}));
    EXPECT_EQ(global_traffic(count(by_element)), (Global{4 * kWarps, 4 * 16 * kWarps, 4 * kBlock}));
}

TEST(Counters, AnAtomicIsOneRequest) {
    const auto add = [](float* global, float*, int thread) {
        atomic_add(global + thread, 1.0F);
    };
    EXPECT_EQ(global_traffic(count(add)), (Global{kWarps, 4 * kWarps, kBlock}));
}

TEST(Counters, PollingAFlagIsOneRequestHoweverLongItTakes) {
    for (const int direction : {1, -1}) {
        // Each warp waits for its neighbour on one side, which is thus ahead in one of the rounds.
        const auto relay = [direction](float* global, float*, int thread) {
            Flag* own = reinterpret_cast<Flag*>(global) + thread / 32;
            const bool is_first = thread / 32 == (direction > 0 ? 0 : kWarps - 1);
            wait_for({is_first ? nullptr : own - direction});
            set_flag(thread % 32 == 0 ? own : nullptr);
        };
        memory[0] = 0;
        const rukh_kernel_counters counters = count(relay);
        EXPECT_EQ(global_traffic(counters),
                  (Global{2 * kWarps - 1, 2 * kWarps - 1, 32 * (kWarps - 1) + kWarps}));
        EXPECT_EQ(counters.longest_warp, 2);
    }
}

TEST(Counters, LanesOnDifferentPathsMakeDifferentRequests) {
    const auto branches = [](float* global, float*, int thread) {
        if (thread % 32 < 8) {
            use(global[thread]);
        } else {
            global[thread] = 1;
        }
        use(global[kBlock + thread]);
    };
    EXPECT_EQ(global_traffic(count(branches)),
              (Global{3 * kWarps, (1 + 3 + 4) * kWarps, 2 * kBlock}));
}

TEST(Counters, ALongRowCostsOneThreadItsLengthAndAWarpA32nd) {
    constexpr int kLength = 32 * 100;
    const auto row_by = [](int lanes) {
        return [lanes](float* global, float*, int thread) {
            for (int i = thread; i < kLength && thread < lanes && block_x() == 1; i += lanes) {
                use(global[i]);
            }
        };
    };
    const rukh_kernel_counters one_thread = count(row_by(1), 3);
    EXPECT_EQ(global_traffic(one_thread), (Global{kLength, kLength, kLength}));
    EXPECT_EQ(one_thread.longest_warp, kLength);
    const rukh_kernel_counters one_warp = count(row_by(32), 3);
    EXPECT_EQ(global_traffic(one_warp), (Global{100, kLength / 8, kLength}));
    EXPECT_EQ(one_warp.longest_warp, 100);
    EXPECT_EQ(count(row_by(kBlock), 3).longest_warp, 100 / kWarps);
}

TEST(Counters, ALoopRunsAsLongAsItsLongestLane) {
    const auto triangle = [](float* global, float*, int thread) {
        for (int i = 0; i <= thread % 32; ++i) {
            use(global[i]);
        }
    };
    EXPECT_EQ(global_traffic(count(triangle)),
              (Global{32 * kWarps, 32 * kWarps, 32 * 33 / 2 * kWarps}));
}

TEST(Counters, LoadsOnEitherSideOfAMeetingAreNeverOneRequest) {
    const auto in_turn = [](float* global, float*, int thread) {
        for (int turn = 0; turn < lane_count(); ++turn) {
            if (turn == lane_index()) {
                use(global[thread]);
            }
            sync_block();
        }
    };
    const rukh_kernel_counters counters = count(in_turn, 2);
    EXPECT_EQ(global_traffic(counters), (Global{2 * kBlock, 2 * kBlock, 2 * kBlock}));
    EXPECT_EQ(counters.longest_warp, 32);
}

TEST(Counters, AWarpOf64LanesMakesHalfAsManyRequests) {
    const auto load = [](float* global, float*, int thread) {
        use(global[thread]);
    };
    EXPECT_EQ(global_traffic(count(load, 1, 64)), (Global{kWarps / 2, 4 * kWarps, kBlock}));
}

TEST(Counters, RegistersArgumentsAndShufflesAreFree) {
    const auto own = [table = std::array{1.0F, 2.0F}](float*, float*, int thread) {
        float local[32];
        for (int i = 0; i < 32; ++i) {
            local[(i + thread) % 32] = shuffle(table[thread % 2], i);
        }
        use(local[thread % 32]);
    };
    const rukh_kernel_counters counters = count(own);
    EXPECT_EQ(global_traffic(counters), Global{});
    EXPECT_EQ(counters.shared_requests, 0);
}

TEST(Counters, LanesConflictWhenTheyWantDifferentWordsOfOneBank) {
    // The stride of the lanes' floats, and the further passes of one request.
    for (const auto& [stride, conflicts] : {std::array{1, 0}, {0, 0}, {2, 1}, {32, 31}, {33, 0}}) {
        const auto store = [stride = stride](float*, float* shared, int thread) {
            shared[thread * stride] = 1;
        };
        const rukh_kernel_counters counters = count(store);
        EXPECT_EQ(global_traffic(counters), Global{});
        EXPECT_EQ(counters.shared_requests, kWarps);
        EXPECT_EQ(counters.bank_conflicts, conflicts * kWarps) << stride;
    }
    // Vectors go eight lanes at a time.
    for (const auto& [stride, conflicts] : {std::array{4, 0}, {8, 4}, {32, 28}}) {
        const auto store = [stride = stride](float*, float* shared, int thread) {
            store_aligned(shared + thread * stride, Vector<float, 4>{});
        };
        EXPECT_EQ(count(store).bank_conflicts, conflicts * kWarps) << stride;
    }
}

#ifdef __FP_FAST_FMAF
TEST(Arithmetic, AProductIsFusedWithItsSum) {
    memory[0] = 1 + 0x1p-12F;
    memory[1] = -(1 + 0x1p-11F);
    count([](float* global, float*, int) {
        global[2] = multiply_add(global[0], global[0], global[1]);
    });
    EXPECT_EQ(memory[2], 0x1p-24F);
}
#endif

}  // namespace
}  // namespace rukh::gpu
