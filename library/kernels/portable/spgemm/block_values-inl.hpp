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

    /// The first block of a sorted range whose column is at least `col`.
    RUKH_DEVICE int64_t first_from(EntryRange range, int64_t col) const {
        return last_not_later(range.begin, range.end,
                              [&](int64_t end) { return rows.column(end - 1) >= col; });
    }

    /// Whether block i exists, and has a lower column than the one before it in its row.
    RUKH_DEVICE bool descends_at(int64_t i) const {
        const SparseView& all = rows.entries;
        if (i == 0 || i >= entries_before(all, all.rows) || rows.column(i) >= rows.column(i - 1)) {
            return false;
        }
        const int64_t number = last_not_later(
            0, all.rows - 1, [&](int64_t at) { return entries_before(all, at) > i; });
        return entries_before(all, number) < i;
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

struct BlockDescents {
    BlockOperand b;
    BlockOperand d;
    BlockOperand e;

    RUKH_DEVICE int64_t operator()(int64_t i) const {
        return b.descends_at(i) || d.descends_at(i) || e.descends_at(i) ? 1 : 0;
    }
};

/// No shorter row of C is a hub. This holds the square of a 27-point stencil.
inline constexpr int64_t kShortBlockRow = 128;

/// Each part of a hub walks the whole row of A again. So on a GPU a row is a hub only if it is far
/// longer than the mean, or than its share of the groups of lanes that a large card runs at once.
inline int64_t longest_whole_row(const SparseView& c) {
    constexpr int64_t kMeanRows = 4;
    constexpr int64_t kGroupsAtOnce = 16384;
    const int64_t share = c.nnz / std::max(c.rows / kMeanRows, kGroupsAtOnce);
    return kInterleaves ? std::max(kShortBlockRow, share) : INT64_MAX;
}

/// Hubs are cut at each multiple of so many blocks of C, and each part gets a warp.
inline constexpr int64_t kBlocksInPart = 16;
static_assert(kBlocksInPart <= kShortBlockRow, "no hub may lie inside a part");

/// A lane has the same elements in each block of its row or part, so no two add to one place.
template <class T>
struct SumBlocks {
    /// Complex doubles need more registers than a GPU's kernels usually get.
    static constexpr int kResidentThreads = sizeof(T) == 16 ? 384 : 0;

    BlockOperand a;
    BlockOperand b;
    BlockOperand d;
    BlockOperand e;
    SparseView c;
    Scalar alpha;
    Scalar beta;
    Scalar gamma;
    int64_t longest_row;  ///< Of those that are not hubs.
    bool takes_parts = false;
    Address descents{};  ///< A count over b, d and e. Without it they are promised to be sorted.

    /// The blocks of an operand's row that may lie in the columns of these blocks of C.
    RUKH_DEVICE EntryRange reaching(EntryRange blocks, const BlockOperand& operand,
                                    int64_t row) const {
        EntryRange range = operand.row(row);
        if (takes_parts && !(descents && *pointer<const int64_t>(descents) > 0)) {
            range.begin = operand.first_from(range, read(c.col, 0, blocks.begin) - c.base);
            range.end = operand.first_from(range, read(c.col, 0, blocks.end - 1) - c.base + 1);
        }
        return range;
    }

    /// For each block of an operand's row, adds `term(block, i, j)` to each element of the block of
    /// C in its column, if that is among `blocks`.
    template <class Term>
    RUKH_DEVICE void add_row(EntryRange blocks, const BlockOperand& operand, int64_t row,
                             const LaneGroup& group, Term term) const {
        const BlockShape& shape = c.block;
        const EntryRange entries = reaching(blocks, operand, row);
        EntryRange rest = blocks;
        int64_t last_col = 0;
        for (int64_t entry = entries.begin; entry < entries.end; ++entry) {
            // While the columns ascend, each search starts where the last one ended.
            const int64_t col = operand.rows.column(entry);
            rest.begin = col < last_col ? blocks.begin : rest.begin;
            last_col = col;
            if (!find_column(c, rest, col)) {
                continue;
            }
            const T* from = operand.block<T>(entry);
            T* to = pointer<T>(c.values) + rest.begin * shape.size();
            if constexpr (kInterleaves) {
                group.for_each({0, shape.size()}, [&](int64_t at) {
                    const int64_t line = at / shape.rows;
                    const int64_t along = at - line * shape.rows;
                    const bool by_rows = shape.has_contiguous_rows();
                    to[at] = to[at] + term(from, by_rows ? line : along, by_rows ? along : line);
                });
            } else {
                for (int64_t i = 0; i < shape.rows; ++i) {
                    for (int64_t j = 0; j < shape.cols; ++j) {
                        T& sum = to[i * shape.row_stride + j * shape.col_stride];
                        sum = sum + term(from, i, j);
                    }
                }
            }
        }
    }

    RUKH_DEVICE void add_product(int64_t row, EntryRange blocks, const LaneGroup& group) const {
        const T factor = read<T>(alpha);
        const auto has_terms = [&](int64_t in_a) {
            const EntryRange rights = reaching(blocks, b, a.rows.column(in_a));
            return rights.begin < rights.end;
        };
        EntryRange lefts = factor == T{} ? EntryRange{0, 0} : a.row(row);
        for (;; ++lefts.begin) {
            lefts.begin = takes_parts ? group.first_if(lefts, has_terms) : lefts.begin;
            if (lefts.begin >= lefts.end) {
                return;
            }
            const T* left = a.block<T>(lefts.begin);
            add_row(blocks, b, a.rows.column(lefts.begin), group,
                    [&](const T* right, int64_t i, int64_t j) {
                        T sum{};
                        for (int64_t k = 0; k < c.block.rows; ++k) {
                            sum = multiply_add(a.element(left, i, k), b.element(right, k, j), sum);
                        }
                        return factor * sum;
                    });
        }
    }

    RUKH_DEVICE void add_scaled(const BlockOperand& addend, T factor, int64_t row,
                                EntryRange blocks, const LaneGroup& group) const {
        if (!(factor == T{})) {
            add_row(blocks, addend, row, group, [&](const T* block, int64_t i, int64_t j) {
                return factor * addend.element(block, i, j);
            });
        }
    }

    /// Fills the blocks of a row that lie in a window, if the row is this launch's.
    RUKH_DEVICE void fill(int64_t row, EntryRange window, const LaneGroup& group) const {
        const EntryRange all = capacity_of_row(c, row);
        const EntryRange blocks{all.begin < window.begin ? window.begin : all.begin,
                                smaller(all.end, window.end)};
        const bool is_hub = all.end - all.begin > longest_row;
        if (is_hub != takes_parts || blocks.begin >= blocks.end) {
            return;
        }
        for (int64_t block = blocks.begin; block < blocks.end; ++block) {
            T* values = pointer<T>(c.values) + block * c.block.size();
            group.for_each({0, c.block.size()}, [&](int64_t at) { values[at] = T{}; });
        }
        add_product(row, blocks, group);
        add_scaled(d, read<T>(beta), row, blocks, group);
        add_scaled(e, read<T>(gamma), row, blocks, group);
    }

    /// `number` is a row or a part. Only a part's first and last rows can be hubs.
    RUKH_DEVICE void operator()(int64_t number, const LaneGroup& group) const {
        EntryRange window{0, c.nnz};
        int64_t row = number;
        int64_t last = number;
        if (takes_parts) {
            window = {number * kBlocksInPart, (number + 1) * kBlocksInPart};
            row = row_of_entry(c, 0, window.begin, 0, c.rows - 1);
            last = row_of_entry(c, 0, window.end - 1, row);
        }
        for (; row <= last; row = row < last ? last : last + 1) {
            fill(row, window, group);
        }
    }
};

template <class T>
void sum_blocks(Context& context, const SpgemmProblem& problem, double terms_of_row) {
    const SparseView& c = problem.c;
    const int64_t longest_row = longest_whole_row(c);
    SumBlocks<T> body{by_block_rows(context, problem.a),
                      by_block_rows(context, problem.b),
                      by_block_rows(context, problem.d),
                      by_block_rows(context, problem.e),
                      c,
                      problem.alpha,
                      problem.beta,
                      problem.gamma,
                      longest_row};
    const double work = terms_of_row * (16 + c.block.size() * c.block.rows);
    for_each_segment(context, c.rows, c.block.size(), body, work);
    if (std::min(c.cols, c.nnz) <= longest_row) {
        return;
    }
    if (!problem.is_merge) {
        body.descents = context.workspace.take(1, sizeof(int64_t));
        const int64_t most =
            std::max({problem.b.matrix.nnz, problem.d.matrix.nnz, problem.e.matrix.nnz});
        reduce<Total<int64_t>>(context, most, BlockDescents{body.b, body.d, body.e}, body.descents);
    }
    body.takes_parts = true;
    for_each_segment(context, divide_up(c.nnz, kBlocksInPart), INT64_MAX, body, work);
}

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
        visit_accumulator(problem.c.type, [&]<class T>() {
            sum_blocks<T>(context, problem, patterns.terms_of_row());
        });
    }
}
