// No operation touches a byte before or after one of its arrays. One that does crashes here.
#include "tests/robustness/guard_pages.hpp"

#include <unistd.h>

#include "tests/dense/dense_support.hpp"
#include "tests/support/random_cases.hpp"

namespace rukh::client {
namespace {

class BesideGuardPages : public OnEachVariant {
protected:
    void SetUp() override {
        if (handle.backend() != rukh_backend_cpu && !on_simt()) {
            GTEST_SKIP() << "a card cannot use the host's pages";
        }
    }

    void expect_right(const Operation& operation, int round) {
        for (const Guarded guarded : {Guarded::start, Guarded::end}) {
            const GuardPages pages(guarded, handle);
            Random random(first_seed() + seed_of_round(2 * round + static_cast<int>(guarded)));
            randomise(handle, random);
            const auto problem =
                computed(operation, handle, random, [](const auto& call) { check(call()); });
            EXPECT_EQ(problem->find_error(), std::nullopt) << operation.name << ", round " << round;
        }
    }
};

INSTANTIATE_TEST_SUITE_P(, BesideGuardPages, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(BesideGuardPages, AnArrayTouchesTheEdgeOfItsPage) {
    const size_t page = sysconf(_SC_PAGESIZE);
    for (const Guarded guarded : {Guarded::start, Guarded::end}) {
        const GuardPages pages(guarded, handle);
        const TensorOperand tensor(kF16, {3, 7}, {.padding = {2}});
        const std::byte* first = tensor.first_element();
        const std::byte* end = first + 2 * (tensor.host.position(tensor.count() - 1) + 1);
        EXPECT_EQ(reinterpret_cast<uintptr_t>(guarded == Guarded::start ? first : end) % page, 0U);
    }
}

TEST_P(BesideGuardPages, EveryOperation) {
    int turn = 0;
    for (const Operation& operation : operations()) {
        for (int round = 0; round < (on_simt() ? 2 : 20); ++round) {
            if (takes(++turn)) {
                expect_right(operation, turn);
            }
        }
    }
}

TEST_P(BesideGuardPages, Schedules) {
    if (on_simt()) {
        GTEST_SKIP() << "only the CPU makes schedules";
    }
    const ScopedTuning tuning(kTinyCaches);
    for (const Operation& operation : scheduled_operations()) {
        for (int round = 0; round < 4; ++round) {
            const int64_t before = GuardPages::plan_allocations();
            expect_right(operation, round);
            EXPECT_GT(GuardPages::plan_allocations(), before)
                << operation.name << " has no schedule";
        }
    }
    expect_right(scheduled_sddmm(), 0);
}

}  // namespace
}  // namespace rukh::client
