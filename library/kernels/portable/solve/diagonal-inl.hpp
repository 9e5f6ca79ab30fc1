// What concerns a diagonal alone: setting it, dividing by it, and the records of its pivots.

struct CopyDiagonal {
    SparseView matrix;
    Values diagonal;
    Values values;

    RUKH_DEVICE void operator()(int64_t number, Coordinates at) const {
        if (at.stored && at.row == at.col) {
            values.set(first_position(matrix) + number, diagonal, at.row);
        }
    }
};

/// All rows from `first` on lie in the last row of blocks.
template <class T>
struct FillDiagonalEnd {
    SetDiagonalProblem problem;

    RUKH_DEVICE void operator()(int64_t /*only*/, const LaneGroup& group) const {
        const SparseView& matrix = problem.matrix;
        const int64_t last = matrix.rows - 1;
        group.for_each(entries_of_row(matrix, last), [&](int64_t entry) {
            const int64_t side =
                read(matrix.col, 0, entry) - matrix.base == last ? matrix.block.rows : 0;
            for (int64_t i = problem.first - last * matrix.block.rows; i < side; ++i) {
                pointer<T>(matrix.values)[position_of(matrix, {entry, i, i})] =
                    read<T>(problem.value);
            }
        });
    }
};

inline void perform(Context& context, const SetDiagonalProblem& problem) {
    const SparseView& matrix = problem.matrix;
    if (problem.diagonal) {
        return for_each_entry(
            context, with_rows_ended(context, matrix),
            CopyDiagonal{matrix, Values(problem.diagonal, matrix.type), Values(matrix)});
    }
    visit_accumulator(matrix.type, [&]<class T>() {
        for_each_segment(context, 1, matrix.nnz, FillDiagonalEnd<T>{problem}, 1);
    });
}

template <class T, class Index>
struct DivideByDiagonal {
    DiagonalProblem problem;

    /// Neighbouring calls take what is near in the output.
    RUKH_DEVICE void operator()(int64_t number) const {
        const DenseView& in = problem.in;
        const DenseView& out = problem.out;
        const TriangleRows<T, Index> rows(problem);
        if (!out.data) {
            rows.divisor(number);
            return;
        }
        const bool by_rows = out.col_stride == 1;
        const int64_t row = by_rows ? number / out.cols : number % out.rows;
        const int64_t col = by_rows ? number % out.cols : number / out.rows;
        const T alpha = read<T>(problem.alpha);
        T result{};
        if (!(alpha == T{})) {
            const T given = pointer<const T>(in.data)[row * in.row_stride + col * in.col_stride];
            const T divisor = rows.divisor(row);
            result = alpha * conjugate_if(in.conjugate, given) /
                     (problem.takes_magnitudes ? convert<T>(magnitude(divisor)) : divisor);
        }
        pointer<T>(out.data)[row * out.row_stride + col * out.col_stride] = result;
    }
};

inline void perform(Context& context, const DiagonalProblem& problem) {
    visit_solved(problem.out.type, problem.triangle, [&]<class T, class Index>() {
        for_each(context, problem.out.rows * problem.out.cols, DivideByDiagonal<T, Index>{problem});
    });
}

struct VisitPivots : PivotsProblem {
    RUKH_DEVICE void operator()(int64_t batch) const {
        Pivots& record = pointer<Pivots>(records)[shares_record ? 0 : batch];
        if (task == Task::reset) {
            record.zero = missing;
            record.singular = Pivots::kNone;
            return;
        }
        const int32_t zero = record.zero;
        const int64_t row = counts_singular ? smaller(zero, record.singular) : zero;
        const int64_t position = row == Pivots::kNone ? -1 : row;
        write(out, batch, task == Task::kinds ? kind_of(row, zero) : position);
    }

    RUKH_DEVICE int64_t kind_of(int64_t row, int32_t zero) const {
        if (row == Pivots::kNone) {
            return rocsparse_singularity_none;
        }
        if (row == missing) {
            return rocsparse_singularity_symbolic;
        }
        return row == zero ? rocsparse_singularity_numeric_exact
                           : rocsparse_singularity_numeric_near;
    }
};

inline void perform(Context& context, const PivotsProblem& problem) {
    const bool has_one = problem.task == PivotsProblem::Task::reset && problem.shares_record;
    for_each(context, has_one ? 1 : problem.batches, VisitPivots{problem}, 2);
}
