// Every operation with tiny caches, tasks and tiles, so that small inputs take the paths of large
// ones. The tuning may change the kernel and the rounding, but never what is computed.
#include "tests/support/random_cases.hpp"

namespace rukh::client {
namespace {

const std::string kTinyTasks =
    "team_work=0,task_work=1,task_elements=8,dense_task_elements=32,max_task_entries=16,"
    "pack_task_rows=5,min_spmm_tile=3,min_graph_tile=5,long_row=4,long_ell_row=1,"
    "transpose_part_entries=8,transpose_lookahead=2,sort_bucket=4,max_spgemm_task_rows=2,"
    "check_task_rows=3,min_streamed_bytes=64,min_prefetched_stride=8";

const std::string kSharedLevels =
    "team_work=0,min_level_speed_percent=0,run_work=2,shared_level_work=1";

class TinyTuning : public OnEachVariant {
protected:
    void SetUp() override {
        if (handle.backend() != rukh_backend_cpu) {
            GTEST_SKIP() << "only the CPU has this table";
        }
        check(rukh_set_threads(handle, 2));
    }
};

INSTANTIATE_TEST_SUITE_P(, TinyTuning, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(TinyTuning, EveryOperationMatchesTheReference) {
    const std::string settings[] = {kTinyTasks + ",l2_bytes=16,l3_bytes=64,max_bitmap_words=0",
                                    kTinyTasks + ",max_tiles=2,max_reduce_tiles=2", kSharedLevels};
    for (int round = 0; round < 12; ++round) {
        const ScopedTuning tuning(settings[round % 3] +
                                  ",prefetch_to_l1=" + std::to_string(round % 2));
        for (const Operation& operation : operations()) {
            Random random(first_seed() + round);
            const Problem problem =
                computed(operation, handle, random, [](const auto& call) { check(call()); });
            ASSERT_EQ(problem->find_error(), std::nullopt) << operation.name << ", round " << round;
        }
    }
}

}  // namespace
}  // namespace rukh::client
