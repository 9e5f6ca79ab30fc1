// SpMM's epilogue: how its sums are stored in the output.
#pragma once

#include <span>

#include "kernels/cpu/base/epilogue.hpp"
#include "kernels/cpu/base/pack.hpp"
#include "kernels/cpu/spmm/row_sums.hpp"

namespace rukh::cpu {

/// Streamed stores bypass the caches, so the output need not be fetched to be overwritten.
enum class StorePolicy {
    direct,            ///< The kernel applies real scalars and writes the output.
    streamed_rows,     ///< The same with streamed stores, for rows that are whole cache lines.
    streamed_columns,  ///< A tile of sums is transposed and streamed into a column-major output.
    general            ///< Any scalars, conjugation, type and order are applied to a tile of sums.
};

inline bool uses_tile(StorePolicy policy) {
    return policy == StorePolicy::streamed_columns || policy == StorePolicy::general;
}

/// It looks at the whole problem, not at a slice. The output's address has a say, so the policy
/// must not change the bits.
StorePolicy choose_store_policy(const SpmmProblem& problem);

/// A rectangle of the output.
struct Region {
    int64_t row;
    int rows;
    int64_t column;
    int width;
};

/// Puts the problem's bias, if it has one that is read, in a part of the output.
void copy_bias(const SpmmProblem& problem, int64_t batch, EntryRange rows, EntryRange columns);

class OutputTile {
public:
    /// A tile of this size stays in L1, and transposing one takes as much again.
    static constexpr int kBytes = 16 * kMaxStripBytes;

    OutputTile(const SpmmProblem& problem, StorePolicy policy, int64_t batch, std::span<char> tile,
               char* transposed);

    OutputTile(const OutputTile&) = delete;
    /// Makes what it streamed visible to other threads.
    ~OutputTile();

    /// The rows that a region of this width should have.
    int64_t max_rows(int64_t width) const;

    /// Where the kernel puts a region's sums. In the tile, its rows are `pitch` elements apart.
    Target target(const Region& region, int pitch) const;

    /// Writes the region, once the kernel has filled the target.
    void store(const Region& region, int pitch) const;

    /// The same for unscaled sums in the tile, whatever the policy.
    void store_general(const Region& region, int pitch) const;

private:
    char* out_at(int64_t row, int64_t column) const;
    void prefetch_columns(const Region& region) const;

    template <class Take>
    void transpose(const Region& region, int pitch, Take take) const;

    const SpmmProblem& problem_;
    StorePolicy policy_;
    int64_t batch_;
    int64_t sum_size_;
    int64_t out_size_;
    /// The kernel applies these.
    double alpha_ = 1;
    double beta_ = 0;
    std::span<char> tile_;
    char* transposed_;
};

}  // namespace rukh::cpu
