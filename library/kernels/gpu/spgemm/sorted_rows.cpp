// Checks an operand's rows, and sorts them if need be. A radix sort from CUB or rocPRIM would run
// whatever the check finds, since only the host can give it its count.
#include "kernels/gpu/spgemm/sorted_rows.hpp"

#include "kernels/common/values.hpp"
#include "kernels/gpu/spgemm/team.hpp"

namespace rukh::gpu::spgemm {

/// Counts over all the entries, and takes off the descents between rows. So no thread needs to know
/// an entry's row.
struct CountDescents {
    static constexpr int kThreads = 256;

    using Shared = Team<kThreads>::Shared;

    SparseView matrix;
    Address descents;

    RUKH_DEVICE int descends_to(int64_t entry) const {
        return read(matrix.col, 0, entry) <= read(matrix.col, 0, entry - 1) ? 1 : 0;
    }

    RUKH_DEVICE void operator()(Shared& shared) const {
        const int64_t thread = block_x() * kThreads + thread_index();
        const int64_t threads = grid_x() * kThreads;
        const EntryRange all = stored_entries(matrix, 0);
        int64_t count = 0;
        RUKH_NO_UNROLL
        for (int64_t entry = all.begin + 1 + thread; entry < all.end; entry += threads) {
            count += descends_to(entry);
        }
        RUKH_NO_UNROLL
        for (int64_t row = thread; row < matrix.rows; row += threads) {
            const EntryRange entries = entries_of_row(matrix, row);
            if (entries.begin > all.begin && entries.begin < entries.end) {
                count -= descends_to(entries.begin);
            }
        }
        count = Team<kThreads>(shared, kThreads).reduce(count, Plus());
        if (thread_index() == 0 && count != 0) {
            atomic_add(pointer<Counter>(descents), static_cast<Counter>(count));
        }
    }
};

template <class Index>
struct SortRows {
    static constexpr int kThreads = 256;
    static constexpr int kMaxRowOfWarp = 512;

    using Shared = typename Team<kThreads>::Shared;

    SortedRows rows;
    Address positions;
    Values from;
    Values to;

    /// Moves the first entry of each column to the front, with the sum of all that have it.
    RUKH_DEVICE int64_t add_duplicates(const Team<kThreads>& team, int64_t first,
                                       int64_t length) const {
        Index* columns = pointer<Index>(rows.copy.columns) + first;
        const int64_t* permutation = pointer<const int64_t>(positions) + first;
        int64_t distinct = 0;
        for (int64_t done = 0; done < length; done += team.size) {
            const int64_t i = done + team.rank;
            const Index column = i < length ? columns[i] : 0;
            int64_t end = i;
            if (i < length && (i == 0 || columns[i - 1] != column)) {
                while (end < length && columns[end] == column) {
                    ++end;
                }
            }
            const Scanned<int> heads = team.scan(end > i ? 1 : 0, Plus());
            team.sync();
            if (end > i) {
                const int64_t place = distinct + heads.inclusive - 1;
                columns[place] = column;
                if (to.exist()) {
                    const auto source = [&](int64_t j) {
                        return permutation[i + j];
                    };
                    to.set_to_sum(first + place, from, end - i, source, false);
                }
            }
            team.sync();
            distinct += heads.total;
        }
        return distinct;
    }

    RUKH_DEVICE void sort_row(const Team<kThreads>& team, int64_t row, EntryRange entries) const {
        const SparseView& matrix = rows.matrix;
        const int64_t first = entries.begin - stored_entries(matrix, 0).begin;
        const int64_t length = entries.end - entries.begin;
        Index* columns = pointer<Index>(rows.copy.columns) + first;
        int64_t* permutation = pointer<int64_t>(positions) + first;
        for (int64_t i = team.rank; i < length; i += team.size) {
            columns[i] = pointer<const Index>(matrix.col.data)[entries.begin + i];
            permutation[i] = entries.begin + i;
        }
        team.sync();
        bitonic_sort(team, columns, permutation, length);
        const int64_t distinct = add_duplicates(team, first, length);
        if (team.rank == 0) {
            write({rows.copy.ends, matrix.row.wide, 1, 0}, row,
                  entries.begin + distinct + matrix.base);
        }
    }

    /// Blocks take the long rows, and then warps take the others.
    RUKH_DEVICE void operator()(Shared& shared) const {
        if (*pointer<const Counter>(rows.descents) == 0) {
            return;
        }
        RUKH_NO_UNROLL
        for (int pass = 0; pass < 2; ++pass) {
            const Team<kThreads> team(shared, pass == 0 ? kThreads : lane_count());
            const int teams = kThreads / team.size;
            for (int64_t row = block_x() * teams + thread_index() / team.size;
                 row < rows.matrix.rows; row += grid_x() * teams) {
                const EntryRange entries = entries_of_row(rows.matrix, row);
                if ((entries.end - entries.begin > kMaxRowOfWarp) == (pass == 0)) {
                    sort_row(team, row, entries);
                }
            }
        }
    }
};

namespace {

/// No more blocks than are resident, since each makes an atomic, or is launched for nothing.
Grid resident_grid(const Queue& queue, int64_t blocks) {
    constexpr int64_t kBlocksPerMultiprocessor = 8;
    return {std::min(blocks, kBlocksPerMultiprocessor * queue.device.multiprocessors), 1};
}

template <class Index>
void launch_sort(const Queue& queue, const SortedRows& rows, Address positions) {
    const SparseView& matrix = rows.matrix;
    launch(queue, resident_grid(queue, matrix.rows),
           SortRows<Index>{rows, positions, Values(matrix), Values(rows.copy.values, matrix.type)});
}

}  // namespace

SortedRows sort_if_needed(Context& context, const SparseView& matrix, bool has_values,
                          Address descents) {
    SortedRows rows = SortedRows::in_place(matrix);
    if (matrix.nnz == 0) {
        return rows;
    }
    Workspace& workspace = context.workspace;
    rows.descents = descents;
    rows.copy = {workspace.take(matrix.rows, matrix.row.size()),
                 workspace.take(matrix.nnz, matrix.col.size()),
                 has_values ? workspace.take(matrix.nnz, describe(matrix.type).size) : Address()};
    const Address positions = workspace.borrow(checked_size("the buffer", matrix.nnz, 8));
    if (context.runs()) {
        const Queue& queue = context.queue;
        const int64_t blocks =
            divide_up(std::max(matrix.nnz, matrix.rows), CountDescents::kThreads);
        launch(queue, resident_grid(queue, blocks), CountDescents{matrix, descents});
        (matrix.col.wide ? launch_sort<int64_t> : launch_sort<int32_t>)(queue, rows, positions);
    }
    return rows;
}

}  // namespace rukh::gpu::spgemm
