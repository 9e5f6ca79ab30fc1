// Sums and products of sparse matrices: Gustavson's algorithm with a heap in place of its dense
// row. The heap has one cursor for each entry of a, so the scratch does not grow with the products.
// It is written on the portable primitives, and included after them.

/// The rest of a row of b, and the entry of a that multiplies it.
struct Cursor {
    int64_t col;
    EntryRange rest;
    int64_t entry;

    /// The entry decides ties, and so the order of each sum.
    bool precedes(const Cursor& other) const {
        return col < other.col || (col == other.col && entry < other.entry);
    }
};

inline void sift_down(Cursor* heap, int64_t size, int64_t at, const Cursor cursor) {
    for (int64_t child = 2 * at + 1; child < size; child = 2 * at + 1) {
        child += child + 1 < size && heap[child + 1].precedes(heap[child]) ? 1 : 0;
        if (!heap[child].precedes(cursor)) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = cursor;
}

inline constexpr int64_t kNoColumn = INT64_MAX;

inline int64_t first_column(const SparseView& matrix, const EntryRange& rest) {
    return rest.begin < rest.end ? read(matrix.col, 0, rest.begin) - matrix.base : kNoColumn;
}

/// A row of alpha * a * b. A factor of 0 leaves the values unread, here and in ScaledRow.
template <class Acc>
class ProductRow {
public:
    ProductRow(const SpgemmProblem& problem, int64_t row, Acc alpha, Address cursors)
        : a_(problem.a.matrix), b_(problem.b.matrix), alpha_(alpha) {
        const EntryRange entries = entries_of_row(a_, row);
        heap_ = pointer<Cursor>(cursors) + entries_before(a_, row);
        for (int64_t entry = entries.begin; entry < entries.end; ++entry) {
            const EntryRange rest = entries_of_row(b_, read(a_.col, 0, entry) - a_.base);
            if (rest.begin < rest.end) {
                heap_[size_++] = {first_column(b_, rest), rest, entry};
            }
        }
        for (int64_t at = size_ / 2 - 1; at >= 0; --at) {
            sift_down(heap_, size_, at, heap_[at]);
        }
    }

    int64_t column() const {
        return size_ > 0 ? heap_[0].col : kNoColumn;
    }

    void take(int64_t col, Acc& sum) {
        while (column() == col) {
            Cursor top = heap_[0];
            if (!(alpha_ == Acc{})) {
                sum = sum + alpha_ * pointer<const Acc>(a_.values)[top.entry] *
                                pointer<const Acc>(b_.values)[top.rest.begin];
            }
            ++top.rest.begin;
            top.col = first_column(b_, top.rest);
            if (top.col == kNoColumn) {
                top = heap_[--size_];
            }
            sift_down(heap_, size_, 0, top);
        }
    }

private:
    const SparseView& a_;
    const SparseView& b_;
    Acc alpha_;
    Cursor* heap_;
    int64_t size_ = 0;
};

template <class Acc>
class ScaledRow {
public:
    ScaledRow(const SparseView& matrix, int64_t row, Acc factor)
        : matrix_(matrix), factor_(factor), rest_(entries_of_row(matrix, row)) {}

    int64_t column() const {
        return first_column(matrix_, rest_);
    }

    void take(int64_t col, Acc& sum) {
        for (; column() == col; ++rest_.begin) {
            if (!(factor_ == Acc{})) {
                sum = sum + factor_ * pointer<const Acc>(matrix_.values)[rest_.begin];
            }
        }
    }

private:
    const SparseView& matrix_;
    Acc factor_;
    EntryRange rest_;
};

template <class Acc>
struct MergeRow {
    SpgemmProblem problem;
    Address cursors;

    Acc factor(const Scalar& scalar) const {
        return problem.writes_values() ? read<Acc>(scalar) : Acc{};
    }

    void operator()(int64_t row) const {
        const SparseView& c = problem.c;
        const bool counts = problem.task == SpgemmProblem::Task::count;
        ProductRow<Acc> product(problem, row, factor(problem.alpha), cursors);
        ScaledRow<Acc> d(problem.d.matrix, row, factor(problem.beta));
        ScaledRow<Acc> e(problem.e.matrix, row, factor(problem.gamma));
        const EntryRange capacity = counts ? EntryRange{0, INT64_MAX} : capacity_of_row(c, row);
        int64_t at = capacity.begin;
        for (; at < capacity.end; ++at) {
            const int64_t col = smaller(product.column(), smaller(d.column(), e.column()));
            if (col == kNoColumn) {
                break;
            }
            Acc sum{};
            product.take(col, sum);
            d.take(col, sum);
            e.take(col, sum);
            if (problem.writes_columns()) {
                write(c.col, at, col + c.base);
            }
            if (problem.writes_values()) {
                store_sum(c.values, c.type, at, sum);
            }
        }
        if (counts) {
            write(c.row, row + 1, at);
        }
    }
};

inline void merge_rows(Context& context, const SpgemmProblem& given) {
    const SpgemmProblem problem = given.is_merge ? given : with_csr_operands(context, given, true);
    const Address cursors = context.workspace.take(problem.a.matrix.nnz, sizeof(Cursor));
    visit_accumulator(problem.c.type, [&]<class Acc>() {
        for_each(context, problem.c.rows, MergeRow<Acc>{problem, cursors},
                 16 * problem.terms_of_row());
    });
    finish_count(context, problem);
}
