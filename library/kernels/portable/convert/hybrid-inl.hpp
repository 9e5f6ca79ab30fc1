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

/// The entries of a row in both parts.
struct HybridLength {
    SparseView ell;
    SparseView coo;

    RUKH_DEVICE int64_t operator()(int64_t row) const {
        int64_t count = entries_before(coo, row + 1) - entries_before(coo, row);
        const RowRange slots = row_range(ell, 0, row);
        for (int64_t slot = slots.first;
             slot < slots.end && !is_padding(ell, read(ell.col, 0, slot)); slot += slots.step) {
            ++count;
        }
        return count;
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

/// ELL's entries go to the start of their row, and COO's to its end.
struct JoinPart {
    SparseView part;
    SparseView csr;
    IndexView offsets;
    Values from;
    Values to;

    RUKH_DEVICE void operator()(int64_t number, Coordinates at) const {
        if (!at.stored) {
            return;
        }
        const int64_t place =
            part.has_padding()
                ? read(offsets, 0, at.row) + ell_slot_of(part, number).number
                : read(offsets, 0, at.row + 1) - (entries_before(part, at.row + 1) - number);
        write(csr.col, place, at.col + csr.base);
        to.set(place, from, number);
    }
};

inline void join_parts(Context& context, const HybridProblem& problem) {
    const SparseView& csr = problem.csr;
    const IndexView offsets =
        offsets_for(context, csr.rows, HybridLength{problem.ell, problem.coo}, 64);
    perform(context, RowsProblem{SparseView::csr(csr.rows, csr.cols, csr.nnz, offsets, {}), csr});
    for (const SparseView& part : {problem.ell, problem.coo}) {
        for_each_entry(context, part, JoinPart{part, csr, offsets, Values(part), Values(csr)});
    }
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
