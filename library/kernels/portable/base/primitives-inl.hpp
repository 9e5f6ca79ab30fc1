// One function, `perform(Context&, const Problem&)`, lists the steps of a routine. In the size
// query these primitives only size the workspace.

/// Calls perform(). It is defined after all of those.
template <class Problem>
void perform_routine(Context& context, const Problem& problem);

template <class Problem>
int64_t routine_workspace_size(const Queue& queue, const Problem& problem) {
    Context context(queue, rukh_stage_buffer_size);
    perform_routine(context, problem);
    return context.workspace.size();
}

template <class Problem>
void run_routine(const Queue& queue, const Problem& problem, Address workspace) {
    Context context(queue, rukh_stage_compute, workspace);
    perform_routine(context, problem);
}

/// Another routine, whose scratch is free again afterwards.
template <class Problem>
void run_nested(Context& context, const Problem& problem) {
    const Address scratch =
        context.workspace.borrow(routine_workspace_size(context.queue, problem));
    if (context.runs()) {
        run_routine(context.queue, problem, scratch);
    }
}

inline IndexView take_indices(Context& context, int64_t count, int64_t largest = INT64_MAX) {
    const bool wide = largest > INT32_MAX;
    return {context.workspace.take(count, wide ? 8 : 4), wide, 1, 0};
}

template <class Body>
void for_each(const Context& context, int64_t count, const Body& body, double work = 8) {
    if (context.runs() && count > 0) {
        for_each_index(context.queue, count, work, body);
    }
}

/// Calls `body(i, group)`. On a GPU the group has about so many lanes, which all make that call.
template <class Body>
void for_each_segment(const Context& context, int64_t count, int64_t lanes, const Body& body,
                      double work) {
    if (context.runs() && count > 0) {
        for_each_in_groups(context.queue, count, lanes, work, body);
    }
}

/// Adds to each of the wide numbers all before it.
inline void accumulate(Context& context, const IndexView& numbers, int64_t count) {
    const int64_t size = scan_scratch_size(count);
    const Address scratch = context.workspace.borrow(size);
    if (context.runs()) {
        scan(context.queue, numbers.data, count, scratch, size);
    }
}

/// Afterwards the first arrays are the sorted ones.
inline void sort(Context& context, SortArrays& arrays) {
    const int64_t size = sort_scratch_size(arrays);
    const Address scratch = context.workspace.borrow(size);
    if (context.runs() && sort_pairs(context.queue, arrays, scratch, size) == 1) {
        std::swap(arrays.keys[0], arrays.keys[1]);
        std::swap(arrays.values[0], arrays.values[1]);
    }
}

inline RowIndex index_of(Context& context, const Grouping& groups) {
    const RowIndex index = lay_out_row_index(groups, context.workspace);
    const Address scratch = context.workspace.borrow(row_index_scratch_size(groups));
    return context.runs() ? build_row_index(context.queue, groups, index, scratch) : index;
}

// The back end defines these two, since it may have kernels of its own for them.
void perform(Context& context, const ConvertProblem& problem);
void multiply_entries(Context& context, const SpgemmProblem& problem);

/// Whether the columns of each compressed row ascend, as far as the host can see without waiting.
bool is_known_coalesced(const Context& context, const SparseView& matrix);

template <class T>
struct Stored {
    Address array;

    RUKH_DEVICE T operator()(int64_t i) const {
        return pointer<const T>(array)[i];
    }
};

inline constexpr int kReducedAtOnce = 64;

template <class Reducer, class Source>
struct ReduceParts {
    Source source;
    int64_t count;
    int64_t parts;
    Address results;

    RUKH_DEVICE void operator()(int64_t part) const {
        auto result = Reducer::start();
        for (int j = 0; j < kReducedAtOnce; ++j) {
            const int64_t i = kInterleaves ? j * parts + part : part * kReducedAtOnce + j;
            if (i < count) {
                result = Reducer::join(result, source(i));
            }
        }
        pointer<decltype(result)>(results)[part] = result;
    }
};

/// Joins `source(i)` for each i below `count`, in a tree whose shape depends on the count alone.
template <class Reducer, class Source>
void reduce(Context& context, int64_t count, const Source& source, Address result,
            double work = 8) {
    using T = typename Reducer::Value;
    const int64_t parts = std::max<int64_t>(divide_up(count, kReducedAtOnce), 1);
    const Address results = parts > 1 ? context.workspace.take(parts, sizeof(T)) : result;
    for_each(context, parts, ReduceParts<Reducer, Source>{source, count, parts, results},
             work * kReducedAtOnce);
    if (parts > 1) {
        reduce<Reducer>(context, parts, Stored<T>{results}, result);
    }
}
