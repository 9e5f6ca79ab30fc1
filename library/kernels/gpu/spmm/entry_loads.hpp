// Loads of several entries by one lane. Types are told apart outside the unrolled loops, and no
// load has a branch of its own, so that all are in flight at once.
#pragma once

#include "kernels/common/product.hpp"
#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {

/// A lane keeps these in registers.
template <class T, int kCount>
struct Several {
    T of[kCount];
};

/// Calls `visit` with a typed pointer to index `first` of a contiguous array.
template <class Visitor>
RUKH_DEVICE auto visit_indices(const IndexView& view, int64_t batch, int64_t first, Visitor visit) {
    const int64_t at = batch * view.batch_stride + first;
    return view.wide ? visit(pointer<const int64_t>(view.data) + at)
                     : visit(pointer<const int32_t>(view.data) + at);
}

/// A lane's share of `count` entries that begin at `first`. There is at least one.
struct EntryStripe {
    int64_t batch;
    int64_t first;
    int count;
    int lane;
    int lanes;

    /// This counts from `first`.
    RUKH_DEVICE int entry(int u) const {
        return lane + u * lanes;
    }

    /// Beyond the end, a lane loads the last entry again.
    RUKH_DEVICE int loaded(int u) const {
        return std::min(entry(u), count - 1);
    }
};

template <class T, int kCount>
RUKH_DEVICE Several<T, kCount> load_indices(const IndexView& view, const EntryStripe& stripe) {
    return visit_indices(view, stripe.batch, stripe.first, [&](const auto* from) {
        Several<T, kCount> indices;
        RUKH_UNROLL
        for (int u = 0; u < kCount; ++u) {
            indices.of[u] = static_cast<T>(from[stripe.loaded(u)]);
        }
        return indices;
    });
}

/// The stripe has entries of the problem's index.
template <class Acc, int kCount>
RUKH_DEVICE Several<Acc, kCount> load_values(const SpmmProblem& problem,
                                             const EntryStripe& stripe) {
    const int64_t origin = value_origin(problem, stripe.batch);
    Several<int64_t, kCount> positions;
    if (problem.index.permutation.data) {
        positions = load_indices<int64_t, kCount>(problem.index.permutation, stripe);
    } else {
        RUKH_UNROLL
        for (int u = 0; u < kCount; ++u) {
            positions.of[u] = stripe.first + stripe.loaded(u);
        }
    }
    return visit_values<Acc>(problem.matrix, [&](const auto* from) {
        Several<Acc, kCount> values;
        RUKH_UNROLL
        for (int u = 0; u < kCount; ++u) {
            values.of[u] = value_at<Acc>(problem, from + origin, positions.of[u]);
        }
        return values;
    });
}

}  // namespace rukh::gpu
