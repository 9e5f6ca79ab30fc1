// The transposition of a pattern of blocks, which moves each block whole.

/// Neighbouring lanes take neighbouring values of a block.
struct CopyBlock {
    SparseView matrix;
    SortedView sorted;
    Values from;
    Values to;

    RUKH_DEVICE void operator()(int64_t block, const LaneGroup& group) const {
        const EntryRange stored = stored_entries(matrix, 0);
        if (block < stored.end - stored.begin) {
            const int64_t size = matrix.block.size();
            const int64_t source = (stored.begin + sorted.number(block)) * size;
            group.for_each({0, size},
                           [&](int64_t i) { to.set(block * size + i, from, source + i); });
        }
    }
};

inline void perform(Context& context, const TransposeBlocksProblem& problem) {
    const auto& [from, to] = problem;
    const ConvertProblem patterns{from.block_pattern(), to.block_pattern()};
    const SortedView sorted = sort_for_target(context, patterns);
    write_entries(context, {patterns, sorted, Values(patterns.from), Values(patterns.to)});
    if (to.values) {
        const int64_t size = from.block.size();
        for_each_segment(context, from.nnz, size, CopyBlock{from, sorted, Values(from), Values(to)},
                         4.0 * size);
    }
}
