// The lanes that take one segment of an array together. They filter it by a vote, after Billeter,
// Olsson and Assarsson (2009).
#pragma once

#include <bit>

#include "kernels/gpu/arch/tuning.hpp"

namespace rukh::gpu {

/// The groups of a warp go in step, so all must make the same calls. One that has no segment
/// repeats another's, but tests and writes nothing.
class LaneGroup {
public:
    RUKH_DEVICE LaneGroup(int size, bool has_segment)
        : size_(size), rank_(lane_index() & (size - 1)), has_segment_(has_segment) {}

    /// Whether this is the lane that writes the group's results.
    RUKH_DEVICE bool leads() const {
        return has_segment_ && rank_ == 0;
    }

    template <class Count, class Test>
    RUKH_DEVICE Count count_if(EntryRange range, Test test) const {
        Count count = 0;
        for (; has_segment_ && range.begin < range.end; range.begin += kBatch * size_) {
            count += count_bits(test_batch(range, test));
        }
        for (int step = 1; step < size_; step *= 2) {
            count += shuffle(count, lane_index() ^ step);
        }
        return count;
    }

    /// A lane gets the same i of a range at each call.
    template <class Visit>
    RUKH_DEVICE void for_each(EntryRange range, Visit visit) const {
        for (int64_t i = range.begin + rank_; has_segment_ && i < range.end; i += size_) {
            visit(i);
        }
    }

    /// Calls `task(segment, group)` with this group or, if the segment is long, with the whole
    /// warp.
    template <class Task>
    RUKH_DEVICE void share_if_long(int64_t segment, int64_t length, const Task& task) const {
        const bool is_long = has_segment_ && length > kLongShare * size_;
        LaneGroup group(size_, has_segment_ && !is_long);
        int64_t current = segment;
        for (uint64_t owners = ballot(is_long && rank_ == 0);; owners &= owners - 1) {
            task(current, group);
            if (owners == 0) {
                return;
            }
            current = shuffle(segment, first_bit(owners));
            group = LaneGroup(lane_count(), true);
        }
    }

    /// The first i that passes, or the range's end. The group must be a whole warp.
    template <class Test>
    RUKH_DEVICE int64_t first_if(EntryRange range, Test test) const {
        for (; range.begin < range.end; range.begin += size_) {
            const int64_t i = range.begin + rank_;
            if (const uint64_t votes = ballot(i < range.end && test(i)); votes != 0) {
                return range.begin + first_bit(votes);
            }
        }
        return range.end;
    }

    /// The sum of `term(state, i)`. The whole warp takes a long range, so all that differs among
    /// the groups must be in the state, whose size is a power of 2.
    template <class T, class State, class Term>
    RUKH_DEVICE T sum(EntryRange range, State state, Term term) const {
        const bool is_long = has_segment_ && range.end - range.begin > kLongShare * size_;
        T total = add_up<T>(is_long ? EntryRange{0, 0} : range, state, term);
        for (uint64_t owners = ballot(is_long && rank_ == 0); owners != 0; owners &= owners - 1) {
            const int owner = first_bit(owners);
            const T shared = LaneGroup(lane_count(), true)
                                 .add_up<T>(shuffle(range, owner), shuffle(state, owner), term);
            // A conditional expression would put complex doubles in HIP's scratch memory.
            if (lane_index() - rank_ == owner) {
                total = shared;
            }
        }
        return total;
    }

    /// Calls `copy(i, place)` for each i that passes, with the places in order while they last.
    template <class Test, class Copy>
    RUKH_DEVICE void copy_if(EntryRange range, EntryRange places, Test test, Copy copy) const {
        const uint64_t group = ~uint64_t{0} >> (64 - size_) << (lane_index() - rank_);
        const uint64_t earlier = (uint64_t{1} << lane_index()) - 1;
        const auto goes_on = [&] {
            return has_segment_ && range.begin < range.end && places.begin < places.end;
        };
        while (any_lane(goes_on())) {
            const unsigned passed = goes_on() ? test_batch(range, test) : 0;
            RUKH_NO_UNROLL
            for (int j = 0; j < kBatch; ++j) {
                const bool passes = (passed >> j & 1U) != 0;
                const uint64_t votes = ballot(passes) & group;
                const int64_t place = places.begin + count_bits(votes & earlier);
                if (passes && place < places.end) {
                    copy(range.begin + rank_, place);
                }
                range.begin += size_;
                places.begin += count_bits(votes);
            }
        }
    }

private:
    /// So many loads are in flight in each lane.
    static constexpr int kBatch = 4;

    /// A range is long if each lane of its group would take more elements than this.
    static constexpr int kLongShare = 32;

    template <class T, class State, class Term>
    RUKH_DEVICE T add_up(EntryRange range, State state, Term term) const {
        T total{};
        for_each(range, [&](int64_t i) { total = total + term(state, i); });
        for (int step = 1; step < size_; step *= 2) {
            total = total + shuffle(total, lane_index() ^ step);
        }
        return total;
    }

    /// Gives a bit for each of the lane's next elements. The range must not be empty. Beyond its
    /// end the last element is tested, since a branch would make each load wait for the one before.
    template <class Test>
    RUKH_DEVICE unsigned test_batch(EntryRange range, Test test) const {
        unsigned passed = 0;
        RUKH_UNROLL
        for (int j = 0; j < kBatch; ++j) {
            const int64_t i = range.begin + j * size_ + rank_;
            const bool passes = test(smaller(i, range.end - 1));
            passed |= passes && i < range.end ? 1U << j : 0U;
        }
        return passed;
    }

    int size_;
    int rank_;
    bool has_segment_;
};

/// A body may ask for more registers, as a kernel does. 0 stands for the default.
template <class Body>
constexpr int resident_threads_of() {
    if constexpr (requires { Body::kResidentThreads; }) {
        return Body::kResidentThreads;
    } else {
        return 0;
    }
}

template <class Body>
struct ForEachGroupKernel {
    static constexpr int kThreads = 128;
    static constexpr int kResidentThreads = resident_threads_of<Body>();

    struct Shared {};

    int64_t count;
    int log_size;
    Body body;

    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        RUKH_NO_UNROLL
        for (int64_t first = block_x() * kThreads; first >> log_size < count;
             first += grid_x() * kThreads) {
            const int64_t i = (first + thread_index()) >> log_size;
            body(smaller(i, count - 1), LaneGroup(1 << log_size, i < count));
        }
    }
};

/// Calls `body(i, group)` for each i below `count`, in a group of about so many lanes.
template <class Body>
void for_each_in_groups(const Queue& queue, int64_t count, int64_t lanes, double /*work*/,
                        const Body& body) {
    using Kernel = ForEachGroupKernel<Body>;
    const uint64_t wanted = std::clamp<int64_t>(lanes, 1, queue.device.lanes);
    const int log_size = std::countr_zero(std::bit_ceil(wanted));
    launch(queue, grid_for(queue, divide_up(count, Kernel::kThreads >> log_size), 1),
           Kernel{count, log_size, body});
}

}  // namespace rukh::gpu
