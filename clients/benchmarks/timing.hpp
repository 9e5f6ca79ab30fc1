#pragma once

#include <chrono>

#include "common/device.hpp"

namespace rukh::bench {

/// The wall time between two synchronisations.
template <class Work>
double msec_of(rocsparse_handle handle, const Work& work) {
    client::synchronize(handle);
    const auto start = std::chrono::steady_clock::now();
    work();
    client::synchronize(handle);
    const std::chrono::duration<double, std::milli> elapsed =
        std::chrono::steady_clock::now() - start;
    return elapsed.count();
}

/// Upstream's method: two warm-up calls, then the mean of calls that follow each other at once.
template <class Call>
double msec_per_call(rocsparse_handle handle, int iterations, Call call) {
    call();
    call();
    const auto all_calls = [&] {
        for (int i = 0; i < iterations; ++i) {
            call();
        }
    };
    return msec_of(handle, all_calls) / iterations;
}

/// A call that overwrites its input is timed alone, after the input is restored.
template <class Restore, class Call>
double msec_in_place(rocsparse_handle handle, int iterations, const Restore& restore,
                     const Call& call) {
    constexpr int kWarmUps = 2;
    double total = 0;
    for (int i = -kWarmUps; i < iterations; ++i) {
        restore();
        const double msec = msec_of(handle, call);
        total += i < 0 ? 0 : msec;
    }
    return total / iterations;
}

}  // namespace rukh::bench
