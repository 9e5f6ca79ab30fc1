// A model of a matrix unit, which faults on what a card would not forgive. Include matrix_unit.hpp
// instead. A lane sums the column `lane % 16`, in every second or fourth row. The counters leave
// out its loads and stores, which a card shares among the lanes in ways of its own.
#pragma once

namespace rukh::gpu {

inline int pinned(int value) {
    return value;
}

/// The most rows in which a lane has a sum.
inline constexpr int kUnitRowsOfLane = kUnitSide * kUnitSide / 32;

/// Calls `visit(place, row)` for each of them.
template <class Visit>
void for_each_row_of_lane(Visit visit) {
    const int step = lane_count() / kUnitSide;
    for (int row = lane_index() / kUnitSide; row < kUnitSide; row += step) {
        visit(row / step, row);
    }
}

inline void check_tile(const void* address, int line_bytes, Site site) {
    require_aligned(address, 32);
    if (line_bytes % 16 != 0) {
        simt::fault(
            concatenate("has a tile whose lines are ", line_bytes, " bytes apart at ", site));
    }
    const auto own = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address) + line_bytes);
    if (shuffle(own, 0, site) != own) {
        simt::fault(concatenate("names another tile than lane 0 at ", site));
    }
}

[[gnu::noinline, gnu::no_sanitize("thread")]] inline void store_uncounted(float* address,
                                                                          float value) {
    *address = value;
}

template <class T, bool kByRows>
float element_of_tile(const T* address, int stride, int row, int col) {
    const T& element = address[kByRows ? row * stride + col : col * stride + row];
    return widen(bit_cast<T>(load_uncounted(&element.bits)));
}

template <class T, bool kByRows>
struct LeftTile {
    void load(const T* address, int stride, Site site = Site()) {
        check_tile(address, stride * sizeof(T), site);
        for_each_row_of_lane([&](int place, int row) {
            for (int k = 0; k < kUnitSide; ++k) {
                rows[place][k] = element_of_tile<T, kByRows>(address, stride, row, k);
            }
        });
    }

    float rows[kUnitRowsOfLane][kUnitSide];
};

template <class T, bool kByRows>
struct RightTile {
    void load(const T* address, int stride, Site site = Site()) {
        check_tile(address, stride * sizeof(T), site);
        const int col = lane_index() % kUnitSide;
        for (int k = 0; k < kUnitSide; ++k) {
            column[k] = element_of_tile<T, kByRows>(address, stride, k, col);
        }
    }

    float column[kUnitSide];
};

template <class T>
class SumTile {
public:
    template <class Left, class Right>
    void add_product(const Left& left, const Right& right, Site site = Site()) {
        sync_warp(site);
        for_each_row_of_lane([&](int place, int /*row*/) {
            float sum = sums_[place];
            for (int k = 0; k < kUnitSide; ++k) {
                sum += left.rows[place][k] * right.column[k];
            }
            sums_[place] = sum;
        });
    }

    void add(const SumTile& other) {
        for (int place = 0; place < kUnitRowsOfLane; ++place) {
            sums_[place] += other.sums_[place];
        }
    }

    void store(float* address, bool by_rows, Site site = Site()) const {
        check_tile(address, kUnitSide * sizeof(float), site);
        const int col = lane_index() % kUnitSide;
        for_each_row_of_lane([&](int place, int row) {
            const int at = by_rows ? row * kUnitSide + col : col * kUnitSide + row;
            store_uncounted(address + at, sums_[place]);
        });
    }

private:
    float sums_[kUnitRowsOfLane]{};
};

}  // namespace rukh::gpu
