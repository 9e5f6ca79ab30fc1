// What takes one segment of an array in the portable kernels. Here the group is one thread.
#pragma once

#include "kernels/cpu/base/primitives.hpp"

namespace rukh::cpu {

struct LaneGroup {
    static constexpr bool leads() {
        return true;
    }

    template <class Count, class Test>
    static Count count_if(EntryRange range, Test test) {
        Count count = 0;
        for (int64_t i = range.begin; i < range.end; ++i) {
            count += test(i) ? 1 : 0;
        }
        return count;
    }

    template <class Visit>
    static void for_each(EntryRange range, Visit visit) {
        for (int64_t i = range.begin; i < range.end; ++i) {
            visit(i);
        }
    }

    template <class Task>
    void share_if_long(int64_t segment, int64_t /*length*/, const Task& task) const {
        task(segment, *this);
    }

    /// The first i that passes, or the range's end.
    template <class Test>
    static int64_t first_if(EntryRange range, Test test) {
        while (range.begin < range.end && !test(range.begin)) {
            ++range.begin;
        }
        return range.begin;
    }

    /// The sum of `term(state, i)`. A long one is added in parts.
    template <class T, class State, class Term>
    static T sum(EntryRange range, State state, Term term) {
        constexpr int64_t kPart = 256;
        T total{};
        for (int64_t first = range.begin; first < range.end; first += kPart) {
            T part{};
            for_each({first, std::min(first + kPart, range.end)},
                     [&](int64_t i) { part = part + term(state, i); });
            total = total + part;
        }
        return total;
    }

    /// Calls `copy(i, place)` for each i that passes, with the places in order while they last.
    template <class Test, class Copy>
    static void copy_if(EntryRange range, EntryRange places, Test test, Copy copy) {
        for (int64_t i = range.begin; i < range.end && places.begin < places.end; ++i) {
            if (test(i)) {
                copy(i, places.begin++);
            }
        }
    }
};

template <class Body>
void for_each_in_groups(const Queue& queue, int64_t count, int64_t /*lanes*/, double work,
                        const Body& body) {
    for_each_index(queue, count, work, [body](int64_t i) { body(i, LaneGroup()); });
}

}  // namespace rukh::cpu
