// From one sparse layout to another: sort the entries by the target's rows, and write them.

struct Conversion {
    ConvertProblem problem;
    SortedView sorted;
    Values from;
    Values to;

    RUKH_DEVICE int64_t position(int64_t i) const {
        return first_position(problem.from) + sorted.number(i);
    }
};

/// The first entry of a row after entry i that has another column.
RUKH_DEVICE inline int64_t end_of_duplicates(const SortedView& sorted, int64_t i, int64_t row_end) {
    int64_t end = i + 1;
    while (end < row_end && sorted.column(end) == sorted.column(i)) {
        ++end;
    }
    return end;
}

/// Adds to `to[at]` entry i of a row, and those after it that have its column. Returns the next.
RUKH_DEVICE inline int64_t add_duplicates(const Values& to, int64_t at, const Values& from,
                                          int64_t first_value, const SortedView& sorted, int64_t i,
                                          int64_t row_end) {
    const int64_t end = end_of_duplicates(sorted, i, row_end);
    to.add(at, from, end - i, [&](int64_t j) { return first_value + sorted.number(i + j); });
    return end;
}

struct CountEntries {
    SparseView entries;
    IndexView renumbered;
    IndexView count;

    RUKH_DEVICE void operator()(int64_t /*only*/) const {
        const int64_t all = entries_before(entries, entries.rows);
        write(count, 0, renumbered.data ? read(renumbered, 0, all) : all);
    }
};

/// A copy searches for no row, so only the CPU gains from a run.
inline constexpr int kCopiedRun = kInterleaves ? 1 : kEntryRun;

struct CopyRun : Conversion {
    RUKH_DEVICE void operator()(int64_t run) const {
        const SparseView& entries = sorted.entries;
        const EntryRange stored = stored_entries(entries, 0);
        const int64_t first_value = first_position(problem.from);
        const int64_t capacity = smaller(stored.end - stored.begin, problem.to.nnz);
        for (int64_t i = run * kCopiedRun; i < smaller((run + 1) * kCopiedRun, capacity); ++i) {
            if (entries.has_row_indices() &&
                read(entries.row, 0, i) - entries.base == entries.rows) {
                return;
            }
            const int64_t col = read(entries.col, 0, stored.begin + i) - entries.base;
            write(problem.to.col, i, col + problem.to.base);
            if (to.exist()) {
                to.set(i, from, first_value + sorted.number(i), problem.conjugate);
            }
        }
    }
};

inline void write_entries(Context& context, const Conversion& conversion) {
    const ConvertProblem& problem = conversion.problem;
    const SparseView& entries = conversion.sorted.entries;
    if (problem.counts) {
        return for_each(context, 1, CountEntries{entries, {}, problem.count});
    }
    perform(context, RowsProblem{entries, problem.to});
    if (problem.to.col.data) {
        for_each(context, divide_up(entries.nnz, kCopiedRun), CopyRun{conversion}, 8 * kCopiedRun);
    }
}

struct Largest {
    using Value = int64_t;

    RUKH_DEVICE static Value start() {
        return 0;
    }

    RUKH_DEVICE static Value join(Value a, Value b) {
        return a < b ? b : a;
    }
};

struct RowLength {
    SparseView rows;

    RUKH_DEVICE int64_t operator()(int64_t row) const {
        return entries_before(rows, row + 1) - entries_before(rows, row);
    }
};

/// Fills one slot of ELL. No other layout with padding passes is_conversion_target().
struct WriteSlot : Conversion {
    RUKH_DEVICE void operator()(int64_t slot) const {
        const auto [row, number] = ell_slot_of(problem.to, slot);
        const int64_t i = entries_before(sorted.entries, row) + number;
        if (i < entries_before(sorted.entries, row + 1)) {
            write(problem.to.col, slot, sorted.column(i) + problem.to.base);
            to.set(slot, from, position(i));
        } else {
            write(problem.to.col, slot, kEllPadding);
            to.clear(slot);
        }
    }
};

inline void write_slots(Context& context, Conversion conversion) {
    const ConvertProblem& problem = conversion.problem;
    if (conversion.sorted.entries.nnz > 0) {
        conversion.sorted = with_offsets(context, conversion.sorted);
    }
    if (problem.counts) {
        const SparseView& rows = conversion.sorted.entries;
        reduce<Largest>(context, rows.rows, RowLength{rows}, problem.count.data);
    } else {
        for_each(context, problem.to.nnz, WriteSlot{conversion}, 16);
    }
}

struct StartsBlock {
    SparseView entries;
    int64_t block_size;

    RUKH_DEVICE bool operator()(int64_t i, Coordinates at) const {
        const int64_t first_col = at.col - at.col % block_size;
        return at.row < entries.rows && (i == 0 || read(entries.row, 0, i - 1) != at.row ||
                                         read(entries.col, 0, i - 1) < first_col);
    }
};

/// The first entry of each block writes it all.
struct WriteBlock : Conversion {
    IndexView blocks_before;

    RUKH_DEVICE void operator()(int64_t first) const {
        const SparseView& entries = sorted.entries;
        const int64_t block = read(blocks_before, 0, first);
        if (read(blocks_before, 0, first + 1) == block || block >= problem.to.nnz) {
            return;
        }
        const int64_t size = problem.to.block.size();
        const int64_t col = sorted.column(first) / size;
        write(problem.to.col, block, col + problem.to.base);
        for (int64_t at = block * size; at < (block + 1) * size; ++at) {
            to.clear(at);
        }
        const int64_t row = read(entries.row, 0, first);
        int64_t end = first + 1;
        while (end < entries.nnz && read(blocks_before, 0, end + 1) == block + 1 &&
               read(entries.row, 0, end) == row) {
            ++end;
        }
        for (int64_t i = first; i < end;) {
            const int64_t at = (block - col) * size + sorted.column(i);
            i = add_duplicates(to, at, from, first_position(problem.from), sorted, i, end);
        }
    }
};

inline void write_blocks(Context& context, const Conversion& conversion) {
    const ConvertProblem& problem = conversion.problem;
    const SparseView& entries = conversion.sorted.entries;
    const IndexView blocks_before =
        count_before_each(context, entries, StartsBlock{entries, problem.to.block.size()});
    if (problem.counts) {
        return for_each(context, 1, CountEntries{entries, blocks_before, problem.count});
    }
    for_each(context, problem.to.rows + 1, WriteOffsets{entries, problem.to, blocks_before}, 64);
    if (problem.to.col.data) {
        for_each(context, entries.nnz, WriteBlock{conversion, blocks_before}, 32);
    }
}

inline SortedView sort_for_target(Context& context, const ConvertProblem& problem) {
    const SparseView& from = problem.from;
    const SparseView& to = problem.to;
    Placement place = Placement::of_elements(from, from.transposed != to.transposed);
    if (to.has_blocks()) {
        place = {place.transposes, to.block, to.rows,
                 checked_size("a row of blocks", to.cols, to.block.size())};
    }
    const bool stays = from.has_row_indices() && to.has_row_indices();
    const SortedView all =
        stays ? SortedView{from, {}} : sort_by_rows(context, from, place, problem.sorts);
    return problem.drops_entries() ? select(context, all, {problem.band, to.rows, to.cols}) : all;
}

inline void sort_and_write(Context& context, const ConvertProblem& problem) {
    const Conversion conversion{problem, sort_for_target(context, problem), Values(problem.from),
                                Values(problem.to)};
    if (problem.to.has_padding()) {
        write_slots(context, conversion);
    } else if (problem.to.has_blocks() && problem.from.nnz > 0) {
        write_blocks(context, conversion);
    } else {
        write_entries(context, conversion);
    }
}
