// Looking for faults. Until offsets and indices are known to be in range, they are only compared.

struct Earliest {
    using Value = int64_t;

    RUKH_DEVICE static Value start() {
        return CheckProblem::kSound;
    }

    RUKH_DEVICE static Value join(Value a, Value b) {
        return smaller(a, b);
    }
};

RUKH_DEVICE inline int64_t finding(int64_t position, Fault fault) {
    return fault == Fault::none ? CheckProblem::kSound
                                : position * CheckProblem::kFaults + static_cast<int>(fault);
}

struct CheckOffset {
    SparseView matrix;

    RUKH_DEVICE int64_t operator()(int64_t i) const {
        const int64_t offset = read(matrix.row, 0, i);
        const int64_t previous = i > 0 ? read(matrix.row, 0, i - 1) : matrix.base;
        // Rows that share an offset have the same number of slots.
        const uint64_t length = static_cast<uint64_t>(offset) - static_cast<uint64_t>(previous);
        const bool is_sound = offset >= previous && length % matrix.rows_per_offset == 0;
        return finding(i, is_sound ? Fault::none : Fault::offset);
    }
};

struct CheckRange {
    SparseView matrix;

    RUKH_DEVICE bool is_in_range(int64_t index, int64_t extent) const {
        return index >= matrix.base && index - matrix.base < extent;
    }

    RUKH_DEVICE int64_t operator()(int64_t number) const {
        const EntryRange stored = stored_entries(matrix, 0);
        const int64_t i = stored.begin + number;
        if (i >= stored.end) {
            return CheckProblem::kSound;
        }
        if (matrix.has_row_indices() && !is_in_range(read(matrix.row, 0, i), matrix.rows)) {
            return finding(i, Fault::row);
        }
        const int64_t col = read(matrix.col, 0, i);
        const bool is_sound = is_in_range(col, matrix.cols) || allows_index(matrix, i, col);
        return finding(i, is_sound ? Fault::none : Fault::column);
    }
};

/// A block counts as one entry.
struct CheckRun {
    SparseView matrix;
    BlockShape block;  ///< It is stored by rows, so that values are read in the order of memory.
    bool is_sorted;
    Band band;
    Values values;

    RUKH_DEVICE Fault compare_with_previous(int64_t i, Coordinates at) const {
        const RowRange range = row_range(matrix, 0, at.row);
        int64_t previous = i - range.step;
        // Only the entry that follows some padding walks back over it, so the work stays linear.
        while (previous >= range.first && read(matrix.col, 0, previous) < matrix.base) {
            if (rows_end_at_padding(matrix)) {
                return Fault::order;
            }
            previous -= range.step;
        }
        if (previous < range.first) {
            return Fault::none;
        }
        const int64_t col = read(matrix.col, 0, previous);
        const int64_t row = matrix.has_row_indices() ? row_of(matrix, 0, previous) : at.row;
        if (row == at.row && col - matrix.base == at.col) {
            return Fault::duplicate;
        }
        const bool descends = row > at.row || (row == at.row && col - matrix.base > at.col);
        return is_sorted && descends ? Fault::order : Fault::none;
    }

    RUKH_DEVICE Fault check_values(int64_t i) const {
        SparseView elements = matrix;
        elements.block = block;
        for (int64_t row = 0; row < block.rows; ++row) {
            const int64_t first = position_of(elements, {i, row, 0});
            for (int64_t col = 0; col < block.cols; ++col) {
                const Complex<double> value = values.load(first + col);
                if (std::isnan(value.re) || std::isnan(value.im)) {
                    return Fault::nan;
                }
                if (std::isinf(value.re) || std::isinf(value.im)) {
                    return Fault::infinity;
                }
            }
        }
        return Fault::none;
    }

    RUKH_DEVICE int64_t operator()(int64_t run) const {
        int64_t first = CheckProblem::kSound;
        const int64_t begin = stored_entries(matrix, 0).begin;
        walk_run(matrix, run, [&](int64_t number, Coordinates at) {
            const int64_t i = begin + number;
            if (at.stored) {
                first = smaller(first, finding(i, compare_with_previous(i, at)));
                first = smaller(first, finding(i, check_values(i)));
                first =
                    band.holds(at.row, at.col) ? first : smaller(first, finding(i, Fault::fill));
            } else if (rows_end_at_padding(matrix) && read(matrix.col, 0, i) != kEllPadding) {
                first = smaller(first, finding(i, Fault::column));
            }
        });
        return first;
    }
};

struct CheckNeighbours {
    SparseView matrix;
    SortedView sorted;

    RUKH_DEVICE int64_t operator()(int64_t i) const {
        const int64_t row = read(sorted.entries.row, 0, i + 1);
        const bool repeats = row < sorted.entries.rows && row == read(sorted.entries.row, 0, i) &&
                             sorted.column(i) == sorted.column(i + 1);
        const int64_t position = stored_entries(matrix, 0).begin + sorted.number(i + 1);
        return finding(position, repeats ? Fault::duplicate : Fault::none);
    }
};

inline void perform(Context& context, const CheckProblem& problem) {
    using Step = CheckProblem::Step;
    const Address result = problem.finding.data;
    SparseView blocks = problem.matrix;
    blocks.block = {};
    if (problem.step == Step::offsets) {
        reduce<Earliest>(context, blocks.row_array_length(), CheckOffset{blocks}, result);
    } else if (problem.step == Step::ranges) {
        reduce<Earliest>(context, blocks.nnz, CheckRange{blocks}, result);
    } else if (problem.step == Step::entries) {
        const BlockShape& block = problem.matrix.block;
        const CheckRun check{blocks,
                             BlockShape::of(block.rows, block.cols, rocsparse_direction_row),
                             problem.is_sorted, problem.band, Values(blocks)};
        reduce<Earliest>(context, divide_up(blocks.nnz, kEntryRun), check, result, 32 * kEntryRun);
    } else {
        const SortedView sorted =
            sort_by_rows_and_columns(context, blocks, Placement::of_elements(blocks, false));
        reduce<Earliest>(context, blocks.nnz - 1, CheckNeighbours{blocks, sorted}, result);
    }
}
