// The inner loop of SDDMM: a warp takes the dot products of its lanes' pairs of rows together.
#pragma once

#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {

/// Where an entry's two rows begin, in elements.
struct alignas(16) RowPair {
    int64_t left;
    int64_t right;
};

template <class T>
RUKH_DEVICE T either(bool is_first, T first, T second) {
    return is_first ? first : second;
}

/// HIP's compiler would choose between the addresses of two complex numbers, in scratch memory.
template <class Real>
RUKH_DEVICE Complex<Real> either(bool is_first, Complex<Real> first, Complex<Real> second) {
    return {either(is_first, first.re, second.re), either(is_first, first.im, second.im)};
}

/// A group of lanes lies along the rows, so its loads are contiguous, and takes `kBatch` entries at
/// once. A lane takes chunks of `kBytes`, or with 0 single elements at any stride. A chunk is one
/// load if it is aligned, and its terms are added in the same order if it is not.
template <class T, int kBytes, int kBatch>
class WarpDots {
    using Acc = AccumulatorOf<T>;
    static constexpr int kCount = kBytes > 0 ? kBytes / sizeof(T) : 1;
    using Chunk = Vector<T, kCount>;

public:
    /// Groups have 2^group_shift lanes, which is at least kBatch.
    RUKH_DEVICE WarpDots(const DenseView& left, const DenseView& right, int group_shift,
                         bool is_aligned)
        : left_(left),
          right_(right),
          group_shift_(kBatch > 1 ? group_shift : 0),
          is_aligned_(is_aligned) {}

    /// The product of each lane's own rows, for the first `tile` lanes. `pairs` is shared memory
    /// with a place for each lane. A product's bits do not depend on its neighbours.
    RUKH_DEVICE Acc operator()(RowPair own, int tile, RowPair* pairs) const {
        Acc sum{};
        if constexpr (kBatch == 1) {
            multiply<1, true>(&own, &sum);
        } else {
            sync_warp();
            pairs[lane_index()] = own;
            sync_warp();
            sum = by_groups(pairs, tile);
        }
        if constexpr (kCount > 1) {
            RUKH_NO_UNROLL
            for (int64_t l = whole_chunks(); l < left_.cols; ++l) {
                sum = add_product(pointer<const T>(left_.data)[own.left + l],
                                  pointer<const T>(right_.data)[own.right + l], sum);
            }
        }
        return sum;
    }

private:
    RUKH_DEVICE int64_t whole_chunks() const {
        return left_.cols & -kCount;
    }

    RUKH_DEVICE Acc by_groups(const RowPair* pairs, int tile) const {
        const int lane = lane_index();
        const int per_pass = (lane_count() >> group_shift_) * kBatch;
        Acc own{};
        for (int first = 0; first < tile; first += per_pass) {
            const RowPair* batch = pairs + first + (lane >> group_shift_) * kBatch;
            Acc partial[kBatch]{};
            if (!any_lane(batch[lane & (kBatch - 1)].left != batch[0].left)) {
                multiply<kBatch, true>(batch, partial);
            } else {
                // Half at a time keeps as many loads in flight, in as many registers.
                multiply<kBatch / 2, false>(batch, partial);
                multiply<kBatch / 2, false>(batch + kBatch / 2, partial + kBatch / 2);
            }
            const int place = (lane - first) & (per_pass - 1);
            const Acc total =
                shuffle(totals(partial), (place / kBatch << group_shift_) + place % kBatch);
            own = either(lane - first == place, total, own);
        }
        return own;
    }

    /// Adds this lane's part of each product. A shared left row is loaded once for all entries.
    template <int kEntries, bool kSharedLeft>
    RUKH_DEVICE void multiply(const RowPair* pairs, Acc* partial) const {
        const int group = 1 << group_shift_;
        const int64_t end = whole_chunks();
        RUKH_NO_UNROLL
        for (int64_t l = (lane_index() & (group - 1)) * kCount; l < end; l += group * kCount) {
            if (kBytes > 0 && is_aligned_) {
                add_terms<kEntries, kSharedLeft, (kBytes > 0)>(pairs, l, partial);
                continue;
            }
            RUKH_NO_UNROLL
            for (int j = 0; j < kCount; ++j) {
                add_terms<kEntries, kSharedLeft, false>(pairs, l + j, partial);
            }
        }
    }

    /// Adds the terms of a chunk if `kIsWide`, and else those of one element.
    template <int kEntries, bool kSharedLeft, bool kIsWide>
    RUKH_DEVICE void add_terms(const RowPair* pairs, int64_t l, Acc* partial) const {
        constexpr int kTerms = kIsWide ? kCount : 1;
        Vector<T, kTerms> x[kEntries]{};
        Vector<T, kTerms> y[kEntries];
        RUKH_UNROLL
        for (int i = 0; i < kEntries; ++i) {
            if (i == 0 || !kSharedLeft) {
                x[i] = load<kIsWide>(left_, pairs[i].left, l);
            }
            y[i] = load<kIsWide>(right_, pairs[i].right, l);
        }
        RUKH_UNROLL
        for (int i = 0; i < kEntries; ++i) {
            RUKH_UNROLL
            for (int j = 0; j < kTerms; ++j) {
                partial[i] =
                    add_product(x[kSharedLeft ? 0 : i].element[j], y[i].element[j], partial[i]);
            }
        }
    }

    /// Gives each lane the group's total for entry `lane % kBatch`. At each step a lane passes on
    /// half of its sums and keeps the others, so eight totals take seven shuffles and not 24.
    RUKH_DEVICE Acc totals(Acc* partial) const {
        const int lane = lane_index();
        RUKH_UNROLL
        for (int half = kBatch / 2; half > 0; half /= 2) {
            const bool upper = (lane & half) != 0;
            RUKH_UNROLL
            for (int i = 0; i < half; ++i) {
                const Acc low = partial[i];
                const Acc high = partial[i + half];
                partial[i] =
                    either(upper, high, low) + shuffle(either(upper, low, high), lane ^ half);
            }
        }
        Acc total = partial[0];
        RUKH_NO_UNROLL
        for (int distance = kBatch; distance < 1 << group_shift_; distance *= 2) {
            total = total + shuffle(total, lane ^ distance);
        }
        return total;
    }

    template <bool kIsWide>
    RUKH_DEVICE static auto load(const DenseView& matrix, int64_t row, int64_t l) {
        const T* data = pointer<const T>(matrix.data);
        if constexpr (kIsWide) {
            return load_aligned<Chunk>(data + l + row);
        } else {
            return Vector<T, 1>{data[(kBytes > 0 ? l : l * matrix.col_stride) + row]};
        }
    }

    RUKH_DEVICE Acc add_product(T x, T y, Acc sum) const {
        return multiply_add(widen(conjugate_if(left_.conjugate, x)),
                            widen(conjugate_if(right_.conjugate, y)), sum);
    }

    const DenseView& left_;
    const DenseView& right_;
    int group_shift_;
    bool is_aligned_;
};

}  // namespace rukh::gpu
