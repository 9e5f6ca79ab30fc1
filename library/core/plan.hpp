#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "core/handle.hpp"

namespace rukh {

/// Memory from a handle's allocator. It goes back after all the work that has used it, which may be
/// long after the handle and its streams are destroyed.
class Allocation {
public:
    Allocation(const _rocsparse_handle& handle, int64_t size);
    Allocation(const Allocation&) = delete;
    ~Allocation();

    Address address() const {
        return Address(pointer_);
    }

    /// To be called after work that uses the memory was queued on the stream.
    void note_use(hipStream_t stream) const;

    /// A graph may launch its work on any stream, at any time.
    void note_captured_use() const;

private:
    const StreamMemory& memory_;
    Allocator allocator_;
    int device_;
    void* pointer_ = nullptr;
    mutable std::mutex mutex_;
    mutable std::vector<hipStream_t> streams_;
    mutable std::vector<void*> marks_;  ///< One for each of the streams.
    mutable bool captured_ = false;
};

/// What preprocess has found out about a pattern. It never changes, and never holds values.
struct Plan {
    std::optional<Allocation> memory;  ///< Of the index, unless the matrix is its own.
    RowIndex index{};
    std::shared_ptr<const Schedule> schedule;
};

struct TrianglePlan : Plan {
    Triangle triangle{};
    std::vector<Stage> stages;
    int64_t nnz = 0;         ///< Of the whole matrix.
    bool is_sorted = false;  ///< Whether the columns of each row ascend, without duplicates.
    std::optional<int64_t> missing_diagonal;  ///< The first row without one.
};

}  // namespace rukh
