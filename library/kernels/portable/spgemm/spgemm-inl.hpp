// The steps of a sparse product or sum that come before and after a back end's own kernel.

/// b and d need the accumulator's type, and c's type of columns.
inline CsrForm form_of_rows(const SpgemmProblem& problem, bool is_coalesced) {
    return {accumulator_type_of(problem.c.type), problem.c.col.wide, problem.writes_values(),
            is_coalesced};
}

/// `coalesces` applies to b and d.
inline SpgemmProblem with_csr_operands(Context& context, SpgemmProblem problem, bool coalesces) {
    CsrForm form = form_of_rows(problem, coalesces);
    problem.b = {as_csr(context, problem.b, form)};
    problem.d = {as_csr(context, problem.d, form)};
    form.is_coalesced = false;
    form.has_wide_columns = problem.a.matrix.col.wide || problem.b.matrix.rows > INT32_MAX;
    problem.a = {as_csr(context, problem.a, form)};
    return problem;
}

/// A count leaves each row's length in the place of its end.
inline void finish_count(Context& context, const SpgemmProblem& problem) {
    if (problem.task == SpgemmProblem::Task::count) {
        for_each(context, 1, SetIndex{problem.c.row, problem.c.base});
        accumulate(context, problem.c.row, problem.c.rows + 1);
    }
}

struct PadEntry {
    SparseView matrix;
    Values values;

    RUKH_DEVICE void operator()(int64_t i) const {
        if (i >= stored_entries(matrix, 0).end) {
            write(matrix.col, i, matrix.cols - 1 + matrix.base);
            for (int64_t at = i * matrix.block.size(); at < (i + 1) * matrix.block.size(); ++at) {
                values.clear(at);
            }
        }
    }
};

inline void perform(Context& context, const PadProblem& problem) {
    for_each(context, problem.matrix.nnz, PadEntry{problem.matrix, Values(problem.matrix)}, 2);
}
