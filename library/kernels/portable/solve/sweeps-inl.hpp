// The sweeps of the iterative solve and of the iterative ILU(0). Each reads only the old iterate,
// so its result does not depend on the order of its rows.

/// A NaN wins.
struct LargestMagnitude {
    using Value = double;

    RUKH_DEVICE static Value start() {
        return 0;
    }

    RUKH_DEVICE static Value join(Value a, Value b) {
        return b > a || std::isnan(b) ? b : a;
    }
};

/// The magnitudes of an array, or of its differences from another.
struct Magnitudes {
    Values values;
    Values less;

    RUKH_DEVICE double operator()(int64_t i) const {
        const Complex<double> value = less.exist() ? values.load(i) - less.load(i) : values.load(i);
        return value.im == 0 ? magnitude(value.re) : magnitude(value);
    }
};

inline void find_largest(Context& context, int64_t count, rocsparse_datatype type, Address values,
                         Address less, Address result) {
    reduce<LargestMagnitude>(context, count, Magnitudes{{values, type}, {less, type}}, result);
}

template <class T, class Index>
struct JacobiRow {
    JacobiProblem problem;
    Address residuals;

    RUKH_DEVICE void operator()(int64_t row, const LaneGroup& group) const {
        const TriangleRows<T, Index> rows(problem);
        const T* guess = pointer<const T>(problem.guess);
        const T sum = group.sum<T>(rows.off_diagonal(row), 0, [&](int /*state*/, int64_t entry) {
            return rows.value(entry) * guess[rows.column(entry)];
        });
        if (group.leads()) {
            const T alpha = read<T>(problem.alpha);
            const T given = alpha == T{} ? T{} : alpha * pointer<const T>(problem.in.data)[row];
            const T diagonal = problem.has_unit_diagonal ? from_integer<T>(1) : rows.divisor(row);
            pointer<T>(problem.out.data)[row] = (given - sum) / diagonal;
            if (problem.norm) {
                // Unlike the usual form, this one is exactly 0 once the iterate stays as it is.
                pointer<T>(residuals)[row] = diagonal * ((given - sum) / diagonal - guess[row]);
            }
        }
    }
};

inline void perform(Context& context, const JacobiProblem& problem) {
    const int64_t rows = problem.out.rows;
    const rocsparse_datatype type = problem.out.type;
    const Address residuals = context.workspace.take(rows, describe(type).size);
    const double length = 1.0 * problem.matrix.slots() / rows;
    visit_solved(type, problem.triangle, [&]<class T, class Index>() {
        for_each_segment(context, rows, static_cast<int64_t>(length / 2),
                         JacobiRow<T, Index>{problem, residuals}, 8 + 2 * length);
    });
    if (problem.norm || !context.runs()) {
        find_largest(context, rows, type, residuals, {}, problem.norm);
    }
}

/// A group takes an entry (i, j). It walks the shorter of row i of L and column j of U, and
/// searches the longer.
template <class T>
struct SweepLuEntry {
    LuSweepProblem problem;
    Address residuals;

    /// The entries of one list, counted from the first that is stored.
    struct alignas(16) List {
        int32_t begin;
        int32_t end;
        int32_t is_column;
    };

    RUKH_DEVICE int64_t index_at(bool is_column, int64_t entry) const {
        const SparseView& matrix = problem.matrix;
        return is_column ? pointer<const int32_t>(problem.by_columns.rows.col.data)[entry]
                         : pointer<const int32_t>(matrix.col.data)[entry] - matrix.base;
    }

    RUKH_DEVICE T old_at(bool is_column, int64_t entry) const {
        const int32_t* positions = pointer<const int32_t>(problem.by_columns.permutation.data);
        return pointer<const T>(problem.old)[is_column ? positions[entry] : entry];
    }

    /// The first entry of a list whose index is not below k.
    RUKH_DEVICE int32_t lower_bound(const List& list, int64_t k) const {
        const auto is_later = [&](int64_t end) {
            return index_at(list.is_column != 0, end - 1) >= k;
        };
        return static_cast<int32_t>(last_not_later(list.begin, list.end, is_later));
    }

    RUKH_DEVICE static List list_of(const SparseView& lines, int64_t line, bool is_column) {
        return {static_cast<int32_t>(entries_before(lines, line)),
                static_cast<int32_t>(entries_before(lines, line + 1)), is_column ? 1 : 0};
    }

    RUKH_DEVICE T term(const List& searched, int64_t walked) const {
        const bool searches_column = searched.is_column != 0;
        const int64_t k = index_at(!searches_column, walked);
        const int32_t found = lower_bound(searched, k);
        const bool has_k = found < searched.end && index_at(searches_column, found) == k;
        return has_k ? old_at(!searches_column, walked) * old_at(searches_column, found) : T{};
    }

    RUKH_DEVICE void operator()(int64_t entry, const LaneGroup& group) const {
        const int64_t i = read(problem.rows, 0, entry) - problem.matrix.base;
        const int64_t j = index_at(false, entry);
        List row = list_of(problem.matrix, i, false);
        List column = list_of(problem.by_columns.rows, j, true);
        row.end = lower_bound(row, smaller(i, j));
        column.end = lower_bound(column, smaller(i, j));
        const bool walks_row = row.end - row.begin <= column.end - column.begin;
        const List walked = walks_row ? row : column;
        const T sum =
            group.sum<T>({walked.begin, walked.end}, walks_row ? column : row,
                         [&](const List& searched, int64_t at) { return term(searched, at); });
        if (!group.leads()) {
            return;
        }
        // Below the diagonal, the column goes on with its pivot, or at the latest with this entry.
        T pivot = from_integer<T>(1);
        if (i > j) {
            pivot = index_at(true, column.end) == j ? old_at(true, column.end) : T{};
        }
        const T old = old_at(false, entry);
        const T rest = pointer<const T>(problem.matrix.values)[entry] - sum;
        T value = pivot == T{} ? T{} : rest / pivot;
        if (pivot == T{} || !std::isfinite(one_norm(value))) {
            value = old;
        }
        pointer<T>(problem.next)[entry] = value;
        if (problem.norms) {
            pointer<T>(residuals)[entry] = rest - old * pivot;
        }
    }
};

inline void perform(Context& context, const LuSweepProblem& problem) {
    const SparseView& matrix = problem.matrix;
    const Address residuals = context.workspace.take(matrix.nnz, describe(matrix.type).size);
    visit_accumulator(matrix.type, [&]<class T>() {
        for_each_segment(context, matrix.nnz, 1, SweepLuEntry<T>{problem, residuals},
                         32 + 4.0 * matrix.nnz / matrix.rows);
    });
    if (problem.norms || !context.runs()) {
        const auto find = [&](Address values, Address less, size_t field) {
            find_largest(context, matrix.nnz, matrix.type, values, less, problem.norms + field);
        };
        find(problem.next, problem.old, offsetof(LuNorms, correction));
        find(residuals, {}, offsetof(LuNorms, residual));
        find(matrix.values, {}, offsetof(LuNorms, matrix));
    }
}
