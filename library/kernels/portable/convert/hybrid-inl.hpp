// Between CSR and HYB. An ordinary conversion makes the ELL part.

/// The entries of a row that ELL has no room for.
struct Surplus {
    SparseView csr;
    int64_t width;

    RUKH_DEVICE int64_t operator()(int64_t row) const {
        const EntryRange entries = entries_of_row(csr, row);
        return entries.end - entries.begin - smaller(entries.end - entries.begin, width);
    }
};

/// The entries of a row in both parts. In HYB, only padding follows a row's first padding.
struct HybridLength {
    SparseView ell;
    SparseView coo;

    RUKH_DEVICE int64_t operator()(int64_t row) const {
        const RowRange slots = row_range(ell, 0, row);
        const int64_t in_ell = last_not_later(0, ell_width(ell), [&](int64_t count) {
            return is_padding(ell, read(ell.col, 0, slots.first + (count - 1) * slots.step));
        });
        return in_ell + entries_before(coo, row + 1) - entries_before(coo, row);
    }
};

template <class Length>
struct WriteLength {
    Length length;
    IndexView offsets;

    RUKH_DEVICE void operator()(int64_t row) const {
        write(offsets, row, row == 0 ? 0 : length(row - 1));
    }
};

/// Wide offsets from 0.
template <class Length>
IndexView offsets_for(Context& context, int64_t rows, const Length& length, double work) {
    const IndexView offsets = take_indices(context, rows + 1);
    for_each(context, rows + 1, WriteLength<Length>{length, offsets}, work);
    accumulate(context, offsets, rows + 1);
    return offsets;
}

struct WriteSurplus {
    SparseView csr;
    SparseView coo;
    IndexView offsets;
    Values from;
    Values to;

    RUKH_DEVICE void operator()(int64_t number, Coordinates at) const {
        if (!at.stored) {
            return;
        }
        const int64_t from_end = entries_before(csr, at.row + 1) - number;
        const int64_t place = read(offsets, 0, at.row + 1) - from_end;
        if (place >= read(offsets, 0, at.row)) {
            write(coo.row, place, at.row + coo.base);
            write(coo.col, place, at.col + coo.base);
            to.set(place, from, first_position(csr) + number);
        }
    }
};

/// Copies the entries of one of the two parts to CSR.
struct JoinPart {
    SparseView part;
    SparseView csr;
    IndexView offsets;
    Values from;
    Values to;

    RUKH_DEVICE void copy(int64_t entry, int64_t place) const {
        write(csr.col, place, read(part.col, 0, entry) - part.base + csr.base);
        to.set(place, from, entry);
    }
};

/// ELL's entries go to the start of their row. That transposes them, so they are taken in tiles,
/// which have neighbours in both formats.
struct JoinEll : JoinPart {
    static constexpr int64_t kRows = 8;
    static constexpr int64_t kSlots = 4;

    int64_t tiles_across;

    RUKH_DEVICE void operator()(int64_t i) const {
        const int64_t tile = i / (kRows * kSlots);
        const int64_t row = tile / tiles_across * kRows + i / kSlots % kRows;
        const int64_t slot = tile % tiles_across * kSlots + i % kSlots;
        if (row >= part.rows) {
            return;
        }
        const RowRange slots = row_range(part, 0, row);
        const int64_t entry = slots.first + slot * slots.step;
        if (entry < slots.end && !is_padding(part, read(part.col, 0, entry))) {
            copy(entry, read(offsets, 0, row) + slot);
        }
    }
};

/// COO's entries go to the end of their row.
struct JoinCoo : JoinPart {
    RUKH_DEVICE void operator()(int64_t number, Coordinates at) const {
        const int64_t from_end = entries_before(part, at.row + 1) - number;
        copy(number, read(offsets, 0, at.row + 1) - from_end);
    }
};

inline void join_parts(Context& context, const HybridProblem& problem) {
    const SparseView& csr = problem.csr;
    const IndexView offsets =
        offsets_for(context, csr.rows, HybridLength{problem.ell, problem.coo}, 64);
    perform(context, RowsProblem{SparseView::csr(csr.rows, csr.cols, csr.nnz, offsets, {}), csr});
    const auto join = [&](const SparseView& part) {
        return JoinPart{part, csr, offsets, Values(part), Values(csr)};
    };
    const int64_t across = divide_up(ell_width(problem.ell), JoinEll::kSlots);
    const int64_t tiles = divide_up(csr.rows, JoinEll::kRows) * across;
    for_each(context, tiles * JoinEll::kRows * JoinEll::kSlots, JoinEll{join(problem.ell), across});
    for_each_entry(context, problem.coo, JoinCoo{join(problem.coo)});
}

inline void perform(Context& context, const HybridProblem& problem) {
    const SparseView& csr = problem.csr;
    const Surplus surplus{csr, problem.ell.nnz / csr.rows};
    switch (problem.task) {
    case HybridProblem::Task::count_coo:
        return reduce<Total<int64_t>>(context, csr.rows, surplus, problem.count.data, 2);
    case HybridProblem::Task::write_coo:
        return for_each_entry(
            context, csr,
            WriteSurplus{csr, problem.coo, offsets_for(context, csr.rows, surplus, 2), Values(csr),
                         Values(problem.coo)});
    case HybridProblem::Task::join:
        return join_parts(context, problem);
    }
}
