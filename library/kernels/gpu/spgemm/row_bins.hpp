// Lists the rows of C by the size of the team that they need. The lists and their lengths stay on
// the device. Atomics decide the order of a list, on which no result depends.
#pragma once

#include "kernels/gpu/spgemm/sorted_rows.hpp"
#include "kernels/gpu/spgemm/team.hpp"

namespace rukh::gpu::spgemm {

/// Bin i is for teams of `kSmallestTeam << i` threads, and the last one is for the hubs.
struct RowBins {
    static constexpr int kSmallestTeam = 4;
    static constexpr int kCount = 8;
    static constexpr int kHubs = kCount - 1;

    IndexView rows;
    int64_t capacity;
    Address lengths;  ///< It has a Counter for each bin.

    RUKH_DEVICE int64_t length(int bin) const {
        return static_cast<int64_t>(pointer<const Counter>(lengths)[bin]);
    }

    RUKH_DEVICE int64_t row(int bin, int64_t i) const {
        return read(rows, 0, bin * capacity + i);
    }

    /// All lanes of a warp call it, those without a row with a negative bin. It takes one request
    /// for all bins, and keeps neighbouring rows together.
    RUKH_DEVICE void append(int bin, int64_t row) const {
        const int lane = lane_index();
        int earlier = 0;
        int for_lanes_bin = 0;
        for (int other = 0; other < kCount; ++other) {
            const uint64_t members = ballot(bin == other);
            earlier = bin == other ? count_bits(members & ((uint64_t{1} << lane) - 1)) : earlier;
            for_lanes_bin = lane == other ? count_bits(members) : for_lanes_bin;
        }
        Counter first = 0;
        if (for_lanes_bin > 0) {
            first =
                atomic_add(pointer<Counter>(lengths) + lane, static_cast<Counter>(for_lanes_bin));
        }
        const auto place = static_cast<int64_t>(shuffle(first, bin < 0 ? 0 : bin)) + earlier;
        if (bin >= 0) {
            write(rows, bin * capacity + place, row);
        }
    }
};

/// What decides a row's bin.
struct BinRule {
    /// A row of A gets more threads rather than give each more entries than this.
    static constexpr int kMaxEntriesPerThread = 8;
    /// A hub has more columns than so many of a block's tables hold.
    static constexpr int kTablesOfHub = 8;

    int block_threads;
    int columns_per_thread;

    RUKH_HOST_DEVICE bool is_hub(int64_t columns) const {
        return columns > kTablesOfHub * block_threads * columns_per_thread;
    }

    RUKH_DEVICE int bin_of(int64_t columns, int64_t entries_of_a) const {
        if (is_hub(columns)) {
            return RowBins::kHubs;
        }
        int bin = 0;
        for (int size = RowBins::kSmallestTeam; size < block_threads; size *= 2) {
            const bool is_too_small =
                columns > size * columns_per_thread || entries_of_a > size * kMaxEntriesPerThread;
            bin += is_too_small ? 1 : 0;
        }
        return bin;
    }
};

/// A count goes by a bound on a row's columns, and clears the row's length. The other tasks have
/// that length.
struct BinRows {
    static constexpr int kThreads = 128;
    static constexpr int kLanesOnRow = 8;
    /// A longer row of A is not read here, and may reach all columns.
    static constexpr int kMaxEntriesRead = 512;

    using Shared = Team<kThreads>::Shared;

    SpgemmProblem problem;
    BinRule rule;
    RowBins bins;

    RUKH_DEVICE static int64_t length_of(const SparseView& matrix, int64_t row) {
        const EntryRange entries = entries_of_row(matrix, row);
        return entries.end - entries.begin;
    }

    /// Each lane brings a row of A, and the team takes them in turn.
    RUKH_DEVICE int64_t count_products(const Team<kThreads>& team, EntryRange own) const {
        const SparseView& a = problem.a.matrix;
        int64_t result = 0;
        for (int owner = 0; owner < kLanesOnRow; ++owner) {
            const EntryRange entries = shuffle(own, lane_index() - team.rank + owner);
            int64_t products = 0;
            for (int64_t i = entries.begin + team.rank; i < entries.end; i += kLanesOnRow) {
                products += length_of(problem.b.matrix, read(a.col, 0, i) - a.base);
            }
            products = team.reduce(products, Plus());
            result = owner == team.rank ? products : result;
        }
        return result;
    }

    RUKH_DEVICE void operator()(Shared& shared) const {
        const Team<kThreads> team(shared, kLanesOnRow);
        const SparseView& c = problem.c;
        const bool counts = problem.task == SpgemmProblem::Task::count;
        for (int64_t first = block_x() * kThreads; first < c.rows; first += grid_x() * kThreads) {
            const int64_t row = first + thread_index();
            const bool exists = row < c.rows;
            const EntryRange entries =
                exists ? entries_of_row(problem.a.matrix, row) : EntryRange{};
            const int64_t length = entries.end - entries.begin;
            const bool is_read = length <= kMaxEntriesRead;
            int64_t columns = 0;
            if (counts && problem.a.has_entries()) {
                columns = count_products(team, is_read ? entries : EntryRange{});
            }
            if (exists && counts) {
                columns += length_of(problem.d.matrix, row) + length_of(problem.e.matrix, row);
                columns = is_read ? smaller(columns, c.cols) : c.cols;
                write(c.row, row + 1, 0);
            } else if (exists) {
                columns = smaller(length_of(c, row), c.cols);
            }
            bins.append(columns > 0 ? rule.bin_of(columns, length) : -1, row);
        }
    }
};

}  // namespace rukh::gpu::spgemm
