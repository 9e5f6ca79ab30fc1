// Between sparse and dense matrices.

/// One call takes a whole row, so that duplicates add up in their order.
struct AddRowToDense {
    SparseView matrix;
    SortedView sorted;
    DenseView dense;
    Values from;
    Values to;

    RUKH_DEVICE void operator()(int64_t row) const {
        const int64_t first_value = first_position(matrix);
        const int64_t end = entries_before(sorted.entries, row + 1);
        for (int64_t i = entries_before(sorted.entries, row); i < end;) {
            const int64_t at = row * dense.row_stride + sorted.column(i) * dense.col_stride;
            i = add_duplicates(to, at, from, first_value, sorted, i, end);
        }
    }
};

inline void perform(Context& context, const ToDenseProblem& problem) {
    const SparseView& from = problem.from;
    if (from.nnz > 0) {
        const DenseView to = from.transposed ? problem.to.transposed() : problem.to;
        const SortedView sorted =
            with_offsets(context, sort_by_rows(context, from, Placement::of_elements(from, false),
                                               is_16_bit_float(to.type)));
        for_each(context, to.rows,
                 AddRowToDense{from, sorted, to, Values(from), Values(to.data, to.type)},
                 8 + 16.0 * from.slots() / to.rows);
    }
}

/// The rows of a dense matrix in pieces, and the entries before each piece.
struct DensePieces {
    static constexpr int64_t kLength = 256;

    DenseView dense;
    int64_t per_row;
    IndexView before;
    Scalar threshold;

    struct Piece {
        int64_t number;
        int64_t row;
        EntryRange columns;
    };

    /// The lanes for a piece. If its elements lie apart, neighbouring groups take neighbouring
    /// rows, and must be enough for a warp of 32 to read whole sectors of 32 bytes.
    int64_t lanes() const {
        return dense.col_stride == 1 ? dense.cols
                                     : std::min<int64_t>(dense.cols, describe(dense.type).size);
    }

    /// Neighbouring calls take what is near in memory.
    RUKH_DEVICE Piece operator[](int64_t i) const {
        const bool by_rows = dense.col_stride == 1;
        const int64_t row = by_rows ? i / per_row : i % dense.rows;
        const int64_t piece = by_rows ? i % per_row : i / dense.rows;
        return {row * per_row + piece,
                row,
                {piece * kLength, smaller((piece + 1) * kLength, dense.cols)}};
    }

    RUKH_DEVICE int64_t before_row(int64_t row) const {
        return read(before, 0, row * per_row);
    }

    RUKH_DEVICE int64_t place(int64_t row, int64_t col) const {
        return row * dense.row_stride + col * dense.col_stride;
    }

    template <class T>
    RUKH_DEVICE T limit() const {
        if constexpr (std::is_floating_point_v<T>) {
            return read_as<T>(threshold);
        } else {
            return {};
        }
    }

    template <class T>
    RUKH_DEVICE bool is_entry(int64_t row, int64_t col, [[maybe_unused]] T limit) const {
        const T value = pointer<const T>(dense.data)[place(row, col)];
        if constexpr (sizeof(T) == 2) {
            return (value.bits & 0x7fffU) != 0;
        } else if constexpr (is_complex<T>) {
            return !(value == T{});
        } else {
            return !(std::abs(value) <= limit);
        }
    }
};

template <class T>
struct CountPiece {
    DensePieces pieces;

    RUKH_DEVICE void operator()(int64_t i, const LaneGroup& group) const {
        const DensePieces::Piece piece = pieces[i];
        const T limit = pieces.limit<T>();
        const int count = group.count_if<int>(
            piece.columns, [&](int64_t col) { return pieces.is_entry(piece.row, col, limit); });
        if (group.leads()) {
            write(pieces.before, piece.number + 1, count);
        }
    }
};

template <class T>
struct CopyPiece {
    DensePieces pieces;
    SparseView sparse;
    Values from;
    Values to;

    RUKH_DEVICE void operator()(int64_t i, const LaneGroup& group) const {
        const DensePieces::Piece piece = pieces[i];
        const T limit = pieces.limit<T>();
        const EntryRange entries{read(pieces.before, 0, piece.number),
                                 smaller(read(pieces.before, 0, piece.number + 1), sparse.nnz)};
        const auto is_entry = [&](int64_t col) {
            return pieces.is_entry(piece.row, col, limit);
        };
        group.copy_if(piece.columns, entries, is_entry, [&](int64_t col, int64_t entry) {
            if (sparse.has_row_indices()) {
                write(sparse.row, entry, piece.row + sparse.base);
            }
            write(sparse.col, entry, col + sparse.base);
            to.set(entry, from, pieces.place(piece.row, col));
        });
    }
};

struct CountAll {
    DensePieces pieces;
    IndexView count;

    RUKH_DEVICE void operator()(int64_t /*only*/) const {
        write(count, 0, pieces.before_row(pieces.dense.rows));
    }
};

struct CountRow {
    DensePieces pieces;
    IndexView counts;

    RUKH_DEVICE void operator()(int64_t row) const {
        write(counts, row, pieces.before_row(row + 1) - pieces.before_row(row));
    }
};

struct WriteDenseOffset {
    DensePieces pieces;
    SparseView to;

    RUKH_DEVICE void operator()(int64_t row) const {
        write(to.row, row, smaller(pieces.before_row(row), to.nnz) + to.base);
    }
};

struct CopyFromDense {
    DenseView dense;
    Values from;
    Values to;

    RUKH_DEVICE void operator()(int64_t number, Coordinates at) const {
        if (at.stored) {
            to.set(number, from, at.row * dense.row_stride + at.col * dense.col_stride);
        } else {
            to.clear(number);
        }
    }
};

inline void perform(Context& context, const FromDenseProblem& problem) {
    const SparseView& to = problem.to;
    const DenseView from = to.transposed ? problem.from.transposed() : problem.from;
    const Values values(from.data, from.type);
    if (to.has_padding()) {
        return for_each_entry(context, to, CopyFromDense{from, values, Values(to)});
    }
    const int64_t per_row = divide_up(from.cols, DensePieces::kLength);
    const int64_t count = from.rows * per_row;
    const DensePieces pieces{from, per_row, take_indices(context, count + 1), problem.threshold};
    const double work = 8 + std::min(from.cols, DensePieces::kLength);
    visit_float(from.type, [&]<class T>() {
        if (problem.counts) {
            for_each(context, 1, SetIndex{pieces.before, 0});
            for_each_segment(context, count, pieces.lanes(), CountPiece<T>{pieces}, work);
            accumulate(context, pieces.before, count + 1);
            for_each(context, 1, CountAll{pieces, problem.count});
            for_each(context, problem.row_counts.data ? from.rows : 0,
                     CountRow{pieces, problem.row_counts});
        } else if (to.col.data) {
            for_each_segment(context, count, pieces.lanes(),
                             CopyPiece<T>{pieces, to, values, Values(to)}, work);
        }
    });
    if (!problem.counts && to.has_row_offsets() && to.row.data) {
        for_each(context, to.rows + 1, WriteDenseOffset{pieces, to});
    }
}
