#pragma once

#include <algorithm>

#include "core/error.hpp"
#include "core/views.hpp"

namespace rukh {

/// Carves aligned regions from a caller's buffer. The size query carves the same ones from no
/// buffer at all, so the two cannot disagree.
class Workspace {
public:
    explicit Workspace(Address buffer = {}) : start_(buffer + buffer.gap_to(kAlignment)) {}

    /// Null when there is no buffer.
    Address take(int64_t count, int64_t element_size) {
        const Address region = start_ + used_;
        const int64_t end = checked_size("the buffer", count, element_size, used_);
        used_ = checked_size("the buffer", divide_up(end, kAlignment), kAlignment);
        most_ = std::max(most_, used_);
        return region;
    }

    /// For one kernel alone: the next region starts at the same place.
    Address borrow(int64_t bytes) {
        const int64_t before = used_;
        const Address region = take(bytes, 1);
        used_ = before;
        return region;
    }

    /// What to ask the caller for, allowing for a buffer that is not aligned.
    int64_t size() const {
        return most_ == 0 ? 0 : checked_size("the buffer", 1, most_, kAlignment);
    }

private:
    static constexpr int64_t kAlignment = 256;
    Address start_;
    int64_t used_ = 0;
    int64_t most_ = 0;
};

}  // namespace rukh
