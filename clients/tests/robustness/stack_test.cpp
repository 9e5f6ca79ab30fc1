// Every operation fits in the stack that docs/compatibility.md promises to be enough. One that does
// not crashes here.
#include <pthread.h>

#include "matrices/generators.hpp"
#include "tests/graph/graph_support.hpp"
#include "tests/support/random_cases.hpp"

namespace rukh::client {
namespace {

void call_on_small_stack(const std::function<rocsparse_status()>& call) {
    std::function<void()> checked = [&] {
        EXPECT_EQ(call(), kSuccess) << rukh_last_error();
    };
    const auto start = [](void* work) -> void* {
        (*static_cast<std::function<void()>*>(work))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size_t{RUKH_STACK_KIB} << 10);
    pthread_attr_setguardsize(&attributes, 1 << 20);  // A large frame would leap over one page.
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, start, &checked), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

/// Its gradients are SpMMs by panels, which is the largest kernel under the most steps.
Problem scheduled_attention_backward(Draw& draw) {
    const AttentionOptions options{.backward = true,
                                   .pattern = {.is_pattern = true, .expected_calls = INT64_MAX},
                                   .d = 32,
                                   .dv = 32};
    const Matrix pruned = random_matrix(270, 270, 270 * 22, draw.random.between(1, 1000));
    return std::make_unique<AttentionCase>(draw.handle, pruned, options);
}

class OnASmallStack : public OnEachVariant {
protected:
    void expect_right(const Operation& operation, int round) {
        Random random(first_seed() + seed_of_round(round));
        const auto problem = computed(operation, handle, random, call_on_small_stack);
        EXPECT_EQ(problem->find_error(), std::nullopt) << operation.name << ", round " << round;
    }
};

INSTANTIATE_TEST_SUITE_P(, OnASmallStack, testing::ValuesIn(variants()), OnEachVariant::name);

TEST_P(OnASmallStack, EveryOperation) {
    int turn = 0;
    for (const Operation& operation : operations()) {
        for (int round = 0; round < (on_simt() ? 1 : 8); ++round) {
            if (takes(++turn)) {
                expect_right(operation, turn);
            }
        }
    }
}

TEST_P(OnASmallStack, Schedules) {
    if (handle.backend() != rukh_backend_cpu) {
        GTEST_SKIP() << "only the CPU makes schedules";
    }
    const ScopedTuning tuning(kTinyCaches);
    for (const Operation& operation : scheduled_operations()) {
        expect_right(operation, 0);
    }
    expect_right(scheduled_sddmm(), 0);
    expect_right({.name = "attention_backward",
                  .traits = kNeedsPreprocess,
                  .draw = scheduled_attention_backward},
                 0);
}

}  // namespace
}  // namespace rukh::client
