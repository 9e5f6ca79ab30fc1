// The columns that two rows of a factorisation have in common.
#pragma once

#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {

/// Ascending columns, at the positions from `begin` to before `end`.
struct SortedColumns {
    const int32_t* columns;
    int32_t begin;
    int32_t end;

    RUKH_DEVICE int32_t size() const {
        return end - begin;
    }
};

/// The positions of one column in the warp's own row and in a row above it.
struct Match {
    bool is_found;
    int32_t own;
    int32_t above;
};

/// Lanes take the columns of one row, and search for them in the other. The warp's own row is the
/// quicker to search, but a hub above it must not cost its length for each of its neighbours.
class Intersection {
public:
    RUKH_DEVICE Intersection(SortedColumns own, SortedColumns above)
        : lists_own_(above.size() > lane_count() && above.size() > own.size()),
          listed_(lists_own_ ? own : above),
          searched_(lists_own_ ? above : own) {}

    RUKH_DEVICE int32_t candidates() const {
        return searched_.size() > 0 ? listed_.size() : 0;
    }

    RUKH_DEVICE Match operator[](int64_t candidate) const {
        if (candidate >= candidates()) {
            return {};
        }
        const auto listed = static_cast<int32_t>(listed_.begin + candidate);
        const int32_t column = listed_.columns[listed];
        const auto found = static_cast<int32_t>(
            last_not_later(searched_.begin, searched_.end - 1,
                           [&](int64_t at) { return searched_.columns[at] > column; }));
        return {searched_.columns[found] == column, lists_own_ ? listed : found,
                lists_own_ ? found : listed};
    }

private:
    bool lists_own_;
    SortedColumns listed_;
    SortedColumns searched_;
};

}  // namespace rukh::gpu
