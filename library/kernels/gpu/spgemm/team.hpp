// The threads that share a row: part of a warp, several warps or the whole block.
#pragma once

#include "kernels/gpu/base/joins.hpp"

namespace rukh::gpu::spgemm {

/// HIP's compiler would pass a whole complex double through scratch memory.
template <class T>
RUKH_DEVICE T by_parts(const T& value) {
    return convert<T>(value);
}

template <class T>
struct Scanned {
    T inclusive;
    T total;
};

/// All teams of a block have one size, a power of two. Teams that share a warp, or a block's
/// barrier, go in step: they must make the same calls, so their loops run to `longest()` or
/// `any()`.
template <int kThreads>
class Team {
public:
    struct Shared {
        int64_t of_warp[kThreads / 32];
    };

    RUKH_DEVICE Team(Shared& shared, int size)
        : size(size), rank(thread_index() & (size - 1)), shared_(shared) {}

    RUKH_DEVICE int first_thread() const {
        return thread_index() - rank;
    }

    RUKH_DEVICE bool spans_warps() const {
        return size > lane_count();
    }

    RUKH_DEVICE void sync() const {
        if (spans_warps()) {
            sync_block();
        } else {
            sync_warp();
        }
    }

    template <class T, class Join>
    RUKH_DEVICE Scanned<T> scan(T value, Join join) const {
        const int lanes = Min()(size, lane_count());
        RUKH_NO_UNROLL
        for (int step = 1; step < lanes; step *= 2) {
            const bool has_earlier = (rank & (lanes - 1)) >= step;
            const T earlier = shuffle(value, lane_index() - (has_earlier ? step : 0));
            value = has_earlier ? join(earlier, value) : value;
        }
        T total = shuffle(value, lane_index() | (lanes - 1));
        if (spans_warps()) {
            publish(total);
            const int first_warp = first_thread() / lane_count();
            total = published<T>(first_warp);
            RUKH_NO_UNROLL
            for (int warp = 1; warp < size / lane_count(); ++warp) {
                value = warp == rank / lane_count() ? join(total, value) : value;
                total = join(total, published<T>(first_warp + warp));
            }
            sync_block();
        }
        return {value, total};
    }

    template <class T, class Join>
    RUKH_DEVICE T reduce(T value, Join join) const {
        return scan(value, join).total;
    }

    /// The largest among the teams that go in step, of a number on which each team agrees.
    template <class T>
    RUKH_DEVICE T longest(T length) const {
        RUKH_NO_UNROLL
        for (int step = size; step < lane_count(); step *= 2) {
            length = Max()(length, shuffle(length, lane_index() ^ step));
        }
        if (spans_warps() && size < kThreads) {
            publish(length);
            RUKH_NO_UNROLL
            for (int thread = 0; thread < kThreads; thread += size) {
                length = Max()(length, published<T>(thread / lane_count()));
            }
            sync_block();
        }
        return length;
    }

    /// Whether any of the teams that go in step has set the flag, on which each team agrees.
    RUKH_DEVICE bool any(bool flag) const {
        return spans_warps() ? longest(flag ? 1 : 0) > 0 : any_lane(flag);
    }

    const int size;
    const int rank;

private:
    RUKH_DEVICE void publish(int64_t value) const {
        if (lane_index() == 0) {
            shared_.of_warp[thread_index() / lane_count()] = value;
        }
        sync_block();
    }

    template <class T>
    RUKH_DEVICE T published(int warp) const {
        return static_cast<T>(shared_.of_warp[warp]);
    }

    Shared& shared_;
};

/// Batcher's bitonic sort, in the form whose comparisons all ascend, so that any count will do.
/// The team must have synchronised since it wrote the arrays, and has done so on return.
template <int kThreads, class Key, class Value, class Count>
RUKH_DEVICE void bitonic_sort(const Team<kThreads>& team, Key* keys, Value* values, Count count) {
    const Count longest = team.longest(count);
    RUKH_NO_UNROLL
    for (Count run = 1; run < longest; run *= 2) {
        RUKH_NO_UNROLL
        for (Count half = run; half > 0; half /= 2) {
            RUKH_NO_UNROLL
            for (Count pair = team.rank; 2 * pair - (pair & (half - 1)) < count;
                 pair += team.size) {
                const Count low = 2 * pair - (pair & (half - 1));
                const Count high = half == run ? low ^ (2 * half - 1) : low + half;
                if (high < count && keys[high] < keys[low]) {
                    const Key key = keys[low];
                    const auto value = by_parts(values[low]);
                    keys[low] = keys[high];
                    values[low] = values[high];
                    keys[high] = key;
                    values[high] = by_parts(value);
                }
            }
            // In these steps, a warp goes on with the elements that it has just compared.
            if (half > 1 && half <= lane_count()) {
                sync_warp();
            } else {
                team.sync();
            }
        }
    }
}

}  // namespace rukh::gpu::spgemm
