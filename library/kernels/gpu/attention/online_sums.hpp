#pragma once

#include "kernels/common/online_softmax.hpp"
#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {

template <class Acc, int kCount>
RUKH_DEVICE Acc maximum_of(Acc maximum, const Acc (&S)[kCount]) {
    RUKH_UNROLL
    for (const Acc score : S) {
        maximum = score > maximum ? score : maximum;
    }
    return maximum;
}

/// Sums whose terms are weighted by exp(S - m). They shrink as the maximum m grows.
template <class Acc, int kCount>
struct alignas(16) OnlineSums {
    SoftmaxState<Acc> state;
    Acc sums[kCount];

    RUKH_DEVICE static OnlineSums none() {
        return {SoftmaxState<Acc>::none(), {}};
    }

    RUKH_DEVICE void raise_to(Acc maximum) {
        const Acc shrink = state.raise_to(maximum);
        RUKH_UNROLL
        for (Acc& sum : sums) {
            sum *= shrink;
        }
    }

    RUKH_DEVICE void merge(OnlineSums other) {
        raise_to(other.state.m > state.m ? other.state.m : state.m);
        other.raise_to(state.m);
        state.l += other.state.l;
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            sums[j] += other.sums[j];
        }
    }
};

}  // namespace rukh::gpu
