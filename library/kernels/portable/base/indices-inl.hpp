// Routines on indices alone: offsets, sorts and permutations.

/// With `renumbered`, an offset counts only some of the entries.
struct WriteOffsets {
    SparseView from;
    SparseView to;
    IndexView renumbered;

    RUKH_DEVICE void operator()(int64_t row) const {
        const int64_t before = entries_before(from, row);
        const int64_t offset = renumbered.data ? read(renumbered, 0, before) : before;
        write(to.row, row, smaller(offset, to.nnz) + to.base);
    }
};

/// Entries beyond the stored ones go to the last row.
struct WriteRows {
    SparseView to;

    RUKH_DEVICE void operator()(int64_t i, Coordinates at) const {
        if (i < to.nnz) {
            write(to.row, i, (at.stored && at.row < to.rows ? at.row : to.rows - 1) + to.base);
        }
    }
};

inline void perform(Context& context, const RowsProblem& problem) {
    if (problem.to.has_row_indices()) {
        for_each_entry(context, problem.from, WriteRows{problem.to});
    } else if (problem.to.has_row_offsets() && problem.to.row.data) {
        const double work = problem.from.has_row_offsets() ? 4 : 64;
        for_each(context, problem.to.rows + 1, WriteOffsets{problem.from, problem.to, {}}, work);
    }
}

inline SortedView with_offsets(Context& context, const SortedView& sorted) {
    if (sorted.entries.has_row_offsets()) {
        return sorted;
    }
    const SparseView& entries = sorted.entries;
    const SparseView rows = entries.with_row_offsets(
        take_indices(context, checked_size("the buffer", entries.rows, 1, 1), entries.nnz + 1));
    perform(context, RowsProblem{entries, rows});
    return {rows, sorted.permutation};
}

struct CopyMatrix {
    SparseView from;
    SparseView to;
    Values from_values;
    Values to_values;
    int64_t row_array_length;

    RUKH_DEVICE void operator()(int64_t i) const {
        const EntryRange stored = stored_entries(from, 0);
        const int64_t count = smaller(stored.end - stored.begin, to.nnz);
        if (i < row_array_length) {
            const int64_t given = read(from.row, 0, i);
            write(to.row, i,
                  from.has_row_offsets() ? smaller(given - stored.begin, count + to.base) : given);
        }
        if (i < count && to.col.data) {
            write(to.col, i, read(from.col, 0, stored.begin + i));
        }
        const int64_t block_size = from.block.size();
        if (i < count * block_size && to_values.exist()) {
            to_values.set(i, from_values, stored.begin * block_size + i);
        }
    }
};

inline void perform(Context& context, const CopyMatrixProblem& problem) {
    const auto& [from, to] = problem;
    const int64_t row_array_length =
        to.row.data ? std::min(from.row_array_length(), to.row_array_length()) : 0;
    for_each(context, std::max(row_array_length, to.slots()),
             CopyMatrix{from, to, Values(from), Values(to), row_array_length});
}

struct GatherIndices {
    IndexView from;
    IndexView positions;
    IndexView to;

    RUKH_DEVICE void operator()(int64_t i) const {
        write(to, i, read(from, 0, read(positions, 0, i)));
    }
};

struct WriteSorted {
    SortProblem problem;
    SortedView sorted;
    IndexView companion;

    RUKH_DEVICE void operator()(int64_t i) const {
        const SparseView& matrix = problem.matrix;
        const EntryRange stored = stored_entries(matrix, 0);
        if (stored.begin + i >= stored.end) {
            return;
        }
        write(matrix.col, stored.begin + i, sorted.column(i) + matrix.base);
        if (matrix.has_row_indices()) {
            write(matrix.row, i, read(sorted.entries.row, 0, i) + matrix.base);
        }
        if (problem.companion.data) {
            write(problem.companion, i, read(companion, 0, i));
        }
    }
};

inline void perform(Context& context, const SortProblem& problem) {
    const SparseView& matrix = problem.matrix;
    const SortedView sorted =
        sort_by_rows(context, matrix, Placement::of_elements(matrix, false), true);
    // Each call reads its number before it writes there.
    const IndexView companion = sorted.permutation;
    if (problem.companion.data) {
        for_each(context, matrix.nnz,
                 GatherIndices{problem.companion, sorted.permutation, companion});
    }
    for_each(context, matrix.nnz, WriteSorted{problem, sorted, companion});
}

struct Invert : PermutationProblem {
    RUKH_DEVICE void operator()(int64_t i) const {
        write(inverse, permutation.data ? read(permutation, 0, i) - base : i, i + base);
    }
};

inline void perform(Context& context, const PermutationProblem& problem) {
    for_each(context, problem.count, Invert{problem}, 2);
}

struct SetIndex {
    IndexView to;
    int64_t value;

    RUKH_DEVICE void operator()(int64_t i) const {
        write(to, i, value);
    }
};
