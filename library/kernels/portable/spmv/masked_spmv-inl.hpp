// SpMV on chosen rows of BSR. A group of lanes takes a row of elements.

template <class T>
struct MaskedRow {
    MaskedSpmvProblem problem;

    /// Neighbouring lanes take neighbouring columns, but a CPU's thread takes a block's whole row.
    RUKH_DEVICE T term(int64_t i, int64_t number) const {
        const SparseView& matrix = problem.matrix;
        const BlockShape& block = matrix.block;
        const int64_t entry = kInterleaves ? number / block.cols : number;
        const int64_t first = kInterleaves ? number - entry * block.cols : 0;
        const T* line =
            pointer<const T>(matrix.values) + entry * block.size() + i * block.row_stride;
        const T* x =
            pointer<const T>(problem.x) + (read(matrix.col, 0, entry) - matrix.base) * block.cols;
        T sum{};
        for (int64_t j = first; j < (kInterleaves ? first + 1 : block.cols); ++j) {
            sum = multiply_add(line[j * block.col_stride], x[j], sum);
        }
        return sum;
    }

    RUKH_DEVICE void operator()(int64_t number, const LaneGroup& group) const {
        const SparseView& matrix = problem.matrix;
        const int64_t side = matrix.block.rows;
        const int64_t listed = number / side;
        const int64_t i = number - listed * side;
        const int64_t row =
            problem.mask.data ? read(problem.mask, 0, listed) - matrix.base : listed;
        const T alpha = read<T>(problem.alpha);
        const bool has_product = matrix.nnz > 0 && !(alpha == T{});
        const int64_t terms = kInterleaves ? side : 1;
        EntryRange range{0, 0};
        if (has_product) {
            range = {(read(matrix.row, 0, row) - matrix.base) * terms,
                     (read(problem.ends, 0, row) - matrix.base) * terms};
        }
        const T sum =
            group.sum<T>(range, i, [&](int64_t line, int64_t at) { return term(line, at); });
        if (group.leads()) {
            update(pointer<T>(problem.y)[row * side + i], has_product,
                   has_product ? alpha * sum : T{}, read<T>(problem.beta));
        }
    }
};

inline void perform(Context& context, const MaskedSpmvProblem& problem) {
    const SparseView& matrix = problem.matrix;
    const int64_t side = matrix.block.rows;
    // A warp then reads whole sectors of its blocks, by rows or by columns.
    const int64_t lanes = matrix.block.has_contiguous_rows() || side <= 4 ? 8 : 4;
    visit_accumulator(matrix.type, [&]<class T>() {
        for_each_segment(context, problem.count * side, lanes, MaskedRow<T>{problem},
                         8 + 2.0 * side * matrix.nnz / matrix.rows);
    });
}
