// Dropping the small entries of a compressed matrix. A group of lanes takes a row.

struct LargeEntries {
    CompressProblem problem;
    Values values;

    RUKH_DEVICE double tolerance() const {
        const Scalar& threshold = problem.threshold;
        if (!threshold.device) {
            return problem.tolerance;
        }
        const double given = threshold.type == rocsparse_datatype_f32_r
                                 ? *pointer<const float>(threshold.device)
                                 : *pointer<const double>(threshold.device);
        return given > problem.tolerance ? given : problem.tolerance;
    }

    RUKH_DEVICE bool is_large(int64_t entry, double limit) const {
        const Complex<double> value = values.load(entry);
        return !((value.im == 0 ? magnitude(value.re) : magnitude(value)) <= limit);
    }
};

struct CountLarge : LargeEntries {
    RUKH_DEVICE void operator()(int64_t row, const LaneGroup& group) const {
        const double limit = tolerance();
        const auto count =
            group.count_if<int64_t>(entries_of_row(problem.from, row),
                                    [&](int64_t entry) { return is_large(entry, limit); });
        if (group.leads()) {
            write(problem.row_counts, row, count);
        }
    }
};

struct CopyLarge : LargeEntries {
    Values to;

    RUKH_DEVICE void operator()(int64_t row, const LaneGroup& group) const {
        const double limit = tolerance();
        const auto copy = [&](int64_t entry, int64_t place) {
            write(problem.to.col, place,
                  read(problem.from.col, 0, entry) - problem.from.base + problem.to.base);
            to.set(place, values, entry);
        };
        group.copy_if(
            entries_of_row(problem.from, row), capacity_of_row(problem.to, row),
            [&](int64_t entry) { return is_large(entry, limit); }, copy);
    }
};

/// A hub gets a whole warp, however short the other rows are.
template <class Body>
struct WithHubsShared {
    Body body;

    RUKH_DEVICE void operator()(int64_t row, const LaneGroup& group) const {
        const EntryRange entries = entries_of_row(body.problem.from, row);
        group.share_if_long(row, entries.end - entries.begin, body);
    }
};

struct RowCount {
    IndexView counts;

    RUKH_DEVICE int64_t operator()(int64_t row) const {
        return read(counts, 0, row);
    }
};

struct WidenCounts {
    IndexView counts;
    IndexView offsets;

    RUKH_DEVICE void operator()(int64_t row) const {
        write(offsets, row, row == 0 ? 0 : read(counts, 0, row - 1));
    }
};

inline void perform(Context& context, const CompressProblem& problem) {
    const SparseView& from = problem.from;
    const LargeEntries large{problem, Values(from)};
    const double work = 8 + 8.0 * from.nnz / (from.rows + 1);
    // Even where most rows are short, a longer one should not be left to one lane.
    constexpr int64_t kMinLanes = 4;
    const int64_t lanes = std::max(from.nnz / (from.rows + 1) / 2, kMinLanes);
    if (problem.counts) {
        for_each_segment(context, from.rows, lanes, WithHubsShared<CountLarge>{{large}}, work);
        return reduce<Total<int64_t>>(context, from.rows, RowCount{problem.row_counts},
                                      problem.count.data, 1);
    }
    if (!problem.has_offsets) {
        const IndexView offsets = take_indices(context, from.rows + 1);
        for_each(context, from.rows + 1, WidenCounts{problem.row_counts, offsets}, 2);
        accumulate(context, offsets, from.rows + 1);
        perform(context, RowsProblem{SparseView::csr(from.rows, from.cols, from.nnz, offsets, {}),
                                     problem.to});
    }
    if (problem.to.col.data) {
        for_each_segment(context, from.rows, lanes,
                         WithHubsShared<CopyLarge>{{large, Values(problem.to)}}, work);
    }
}
