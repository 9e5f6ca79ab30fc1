// Sums and products of BSR. The kernels for entries make the pattern, and this adds each term to
// its block, in the order of Gustavson's algorithm.

/// The rows of blocks of op(operand).
struct BlockOperand {
    SparseView matrix;
    SortedView rows;
    bool conjugate;

    RUKH_DEVICE EntryRange row(int64_t number) const {
        return {entries_before(rows.entries, number), entries_before(rows.entries, number + 1)};
    }

    template <class T>
    RUKH_DEVICE const T* block(int64_t i) const {
        const int64_t entry = stored_entries(matrix, 0).begin + rows.number(i);
        return pointer<const T>(matrix.values) + entry * matrix.block.size();
    }

    template <class T>
    RUKH_DEVICE T element(const T* block, int64_t i, int64_t j) const {
        return conjugate_if(conjugate,
                            block[i * matrix.block.row_stride + j * matrix.block.col_stride]);
    }
};

inline BlockOperand by_block_rows(Context& context, const SparseOperand& operand) {
    SparseView matrix = operand.matrix;
    if (!operand.has_entries()) {
        return {matrix, {}, false};
    }
    const SparseView pattern = matrix.block_pattern();
    const SortedView rows =
        sort_by_rows(context, pattern, Placement::of_elements(pattern, matrix.transposed), false);
    matrix.block = matrix.transposed ? matrix.block.transposed() : matrix.block;
    return {matrix, rows, operand.conjugate};
}

/// A lane has the same elements in each block of its row, so no two add to one place.
template <class T>
struct SumBlockRow {
    BlockOperand a;
    BlockOperand b;
    BlockOperand d;
    BlockOperand e;
    SparseView c;
    Scalar alpha;
    Scalar beta;
    Scalar gamma;

    /// Adds `term(i, j)` to each element of the block in a column, unless the row lacks that.
    template <class Term>
    RUKH_DEVICE void add(EntryRange blocks, int64_t col, const LaneGroup& group, Term term) const {
        if (!find_column(c, blocks, col)) {
            return;
        }
        const BlockShape& shape = c.block;
        T* block = pointer<T>(c.values) + blocks.begin * shape.size();
        if constexpr (kInterleaves) {
            group.for_each({0, shape.size()}, [&](int64_t at) {
                const int64_t line = at / shape.rows;
                const int64_t along = at - line * shape.rows;
                const bool by_rows = shape.has_contiguous_rows();
                block[at] = block[at] + term(by_rows ? line : along, by_rows ? along : line);
            });
        } else {
            for (int64_t i = 0; i < shape.rows; ++i) {
                for (int64_t j = 0; j < shape.cols; ++j) {
                    T& sum = block[i * shape.row_stride + j * shape.col_stride];
                    sum = sum + term(i, j);
                }
            }
        }
    }

    RUKH_DEVICE void add_product(int64_t row, EntryRange blocks, const LaneGroup& group) const {
        const T factor = read<T>(alpha);
        const EntryRange lefts = factor == T{} ? EntryRange{0, 0} : a.row(row);
        for (int64_t in_a = lefts.begin; in_a < lefts.end; ++in_a) {
            const T* left = a.block<T>(in_a);
            const EntryRange rights = b.row(a.rows.column(in_a));
            for (int64_t in_b = rights.begin; in_b < rights.end; ++in_b) {
                const T* right = b.block<T>(in_b);
                add(blocks, b.rows.column(in_b), group, [&](int64_t i, int64_t j) {
                    T sum{};
                    for (int64_t k = 0; k < c.block.rows; ++k) {
                        sum = multiply_add(a.element(left, i, k), b.element(right, k, j), sum);
                    }
                    return factor * sum;
                });
            }
        }
    }

    RUKH_DEVICE void add_scaled(const BlockOperand& addend, T factor, int64_t row,
                                EntryRange blocks, const LaneGroup& group) const {
        const EntryRange entries = factor == T{} ? EntryRange{0, 0} : addend.row(row);
        for (int64_t entry = entries.begin; entry < entries.end; ++entry) {
            const T* block = addend.block<T>(entry);
            add(blocks, addend.rows.column(entry), group,
                [&](int64_t i, int64_t j) { return factor * addend.element(block, i, j); });
        }
    }

    RUKH_DEVICE void operator()(int64_t row, const LaneGroup& group) const {
        const EntryRange blocks = capacity_of_row(c, row);
        for (int64_t block = blocks.begin; block < blocks.end; ++block) {
            T* values = pointer<T>(c.values) + block * c.block.size();
            group.for_each({0, c.block.size()}, [&](int64_t at) { values[at] = T{}; });
        }
        add_product(row, blocks, group);
        add_scaled(d, read<T>(beta), row, blocks, group);
        add_scaled(e, read<T>(gamma), row, blocks, group);
    }
};

inline void perform(Context& context, const SpgemmProblem& problem) {
    if (!problem.c.has_blocks()) {
        return multiply_entries(context, problem);
    }
    using Task = SpgemmProblem::Task;
    SpgemmProblem patterns = problem;
    for (SparseView* view : {&patterns.a.matrix, &patterns.b.matrix, &patterns.d.matrix,
                             &patterns.e.matrix, &patterns.c}) {
        *view = view->block_pattern();
    }
    patterns.task = problem.task == Task::count ? Task::count : Task::columns;
    if (problem.task != Task::values) {
        run_nested(context, patterns);
    }
    if (problem.writes_values()) {
        const BlockShape& block = problem.c.block;
        visit_accumulator(problem.c.type, [&]<class T>() {
            const SumBlockRow<T> body{by_block_rows(context, problem.a),
                                      by_block_rows(context, problem.b),
                                      by_block_rows(context, problem.d),
                                      by_block_rows(context, problem.e),
                                      problem.c,
                                      problem.alpha,
                                      problem.beta,
                                      problem.gamma};
            for_each_segment(context, problem.c.rows, block.size(), body,
                             patterns.terms_of_row() * (16 + block.size() * block.rows));
        });
    }
}
