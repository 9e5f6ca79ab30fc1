// A team's hash table in shared memory, which adds up the terms of a row of C.
#pragma once

#include "kernels/gpu/spgemm/team.hpp"

namespace rukh::gpu::spgemm {

/// Takes the place of the accumulator's type in a kernel that only counts.
struct NoSum {};

template <class Acc>
inline constexpr bool has_sums = !std::is_same_v<Acc, NoSum>;

template <class Acc>
inline constexpr int kSlotsPerThread = sizeof(Acc) > 8 ? 4 : 8;

template <>
inline constexpr int kSlotsPerThread<NoSum> = 16;

/// A key is a column less the first of its range, so it has 32 bits whatever the indices have.
inline constexpr int32_t kNoKey = -1;

/// What a team has offered to a table.
struct Offered {
    int32_t lowest;
    int32_t highest;
    int64_t terms;
};

/// Races decide which slot a key gets, but not the order of its terms. So bits repeat.
template <int kThreads, class Acc>
class RowTable {
public:
    static constexpr int kSlots = kSlotsPerThread<Acc>;

    /// A spare slot for each thread puts the tables of a warp's teams in different banks.
    struct Shared {
        int32_t keys[kThreads * (kSlots + 1)];
        Acc sums[has_sums<Acc> ? kThreads * (kSlots + 1) : 1];
    };

    /// The table starts empty.
    RUKH_DEVICE RowTable(const Team<kThreads>& team, Shared& shared)
        : team_(team), shared_(shared), first_(team.first_thread() * (kSlots + 1)) {
        RUKH_UNROLL
        for (int i = 0; i < kSlots; ++i) {
            shared.keys[own_slot(i)] = kNoKey;
            if constexpr (has_sums<Acc>) {
                shared.sums[own_slot(i)] = Acc{};
            }
        }
        team.sync();
    }

    RUKH_DEVICE int slots() const {
        return team_.size * kSlots;
    }

    /// Gives the key's slot, or a negative number if there is no key or the table overflows.
    RUKH_DEVICE int insert(int32_t key) {
        if (key == kNoKey) {
            return -1;
        }
        lowest_ = Min()(lowest_, key);
        highest_ = Max()(highest_, key);
        ++terms_;
        // Fibonacci hashing spreads runs and strides alike. Triangular steps reach every slot.
        const uint32_t hash = static_cast<uint32_t>(key) * 0x9e3779b1U;
        auto place = static_cast<int>(uint64_t{hash} * static_cast<uint32_t>(slots()) >> 32);
        RUKH_NO_UNROLL
        for (int probe = 1; !overflows_; ++probe) {
            const int32_t held = atomic_cas(&shared_.keys[first_ + place], kNoKey, key);
            if (held == kNoKey || held == key) {
                inserted_ += held == kNoKey ? 1 : 0;
                return first_ + place;
            }
            place = (place + probe) & (slots() - 1);
            overflows_ = probe == kMaxProbes;
        }
        return -1;
    }

    /// Adds each thread's term to its slot, in the order of the threads. Lanes with different slots
    /// add at once.
    RUKH_DEVICE void add(int slot, Acc term) const {
        const int turn = earlier_lanes_with(slot);
        RUKH_NO_UNROLL
        for (int first = 0; first < team_.size; first += lane_count()) {
            if (team_.rank / lane_count() == first / lane_count()) {
                RUKH_NO_UNROLL
                for (int round = 0; any_lane(turn >= round); ++round) {
                    if (turn == round) {
                        shared_.sums[slot] = shared_.sums[slot] + term;
                    }
                    sync_warp();
                }
            }
            if (team_.spans_warps()) {
                sync_block();
            }
        }
    }

    /// The number of keys, or a negative one if some found no slot.
    RUKH_DEVICE int count() const {
        return team_.reduce(overflows_ ? -2 * slots() : inserted_, Plus());
    }

    RUKH_DEVICE Offered offered() const {
        return {team_.reduce(lowest_, Min()), team_.reduce(highest_, Max()),
                team_.reduce(int64_t{terms_}, Plus())};
    }

    /// Moves the keys and their sums to the front, and sorts so many of them.
    RUKH_DEVICE void sort(int count) const {
        int32_t keys[kSlots];
        Acc sums[kSlots];
        int held = 0;
        team_.sync();
        RUKH_UNROLL
        for (int i = 0; i < kSlots; ++i) {
            keys[i] = shared_.keys[own_slot(i)];
            sums[i] = by_parts(shared_.sums[own_slot(i)]);
            held += keys[i] != kNoKey ? 1 : 0;
        }
        int place = first_ + team_.scan(held, Plus()).inclusive - held;
        team_.sync();
        RUKH_UNROLL
        for (int i = 0; i < kSlots; ++i) {
            if (keys[i] != kNoKey) {
                shared_.keys[place] = keys[i];
                shared_.sums[place++] = by_parts(sums[i]);
            }
        }
        team_.sync();
        bitonic_sort(team_, shared_.keys + first_, shared_.sums + first_, count);
    }

    RUKH_DEVICE int32_t sorted_key(int i) const {
        return shared_.keys[first_ + i];
    }

    RUKH_DEVICE Acc sorted_sum(int i) const {
        return shared_.sums[first_ + i];
    }

private:
    /// In a table that is three quarters full, one key in a hundred million needs more.
    static constexpr int kMaxProbes = 64;

    RUKH_DEVICE int own_slot(int i) const {
        return first_ + i * team_.size + team_.rank;
    }

    /// A vote on each bit leaves the lanes that agree on all. A table's slots are consecutive, so
    /// their low bits tell them apart. A lane without a slot gets -1.
    RUKH_DEVICE int earlier_lanes_with(int slot) const {
        const int first_lane = Max()(lane_index() - team_.rank, 0);
        const uint64_t earlier = (uint64_t{1} << lane_index()) - (uint64_t{1} << first_lane);
        uint64_t lanes = ballot(slot >= 0) & earlier;
        RUKH_UNROLL
        for (int bit = 1; bit < kThreads * kSlots; bit *= 2) {
            if (bit < slots()) {
                const bool is_set = (slot & bit) != 0;
                const uint64_t with_bit = ballot(is_set);
                lanes &= is_set ? with_bit : ~with_bit;
            }
        }
        return slot >= 0 ? count_bits(lanes) : -1;
    }

    const Team<kThreads>& team_;
    Shared& shared_;
    int first_;
    int inserted_ = 0;
    bool overflows_ = false;
    int32_t lowest_ = INT32_MAX;
    int32_t highest_ = 0;
    uint32_t terms_ = 0;
};

}  // namespace rukh::gpu::spgemm
