// An order statistic of magnitudes. Without its sign, a float's bits sort as the float does.

struct WriteMagnitudes {
    DenseView values;
    IndexView bits;
    IndexView keys;

    RUKH_DEVICE void operator()(int64_t i) const {
        const int64_t at =
            i % values.rows * values.row_stride + i / values.rows * values.col_stride;
        write(keys, i, read(bits, 0, at) & (bits.wide ? INT64_MAX : INT32_MAX));
    }
};

struct CopyKey {
    IndexView keys;
    int64_t rank;
    IndexView result;

    RUKH_DEVICE void operator()(int64_t /*only*/) const {
        write(result, 0, read(keys, 0, rank));
    }
};

inline void perform(Context& context, const RankProblem& problem) {
    const DenseView& values = problem.values;
    const int size = describe(values.type).size;
    SortArrays arrays{size == 8, values.rows * values.cols, 8 * size - 1, {}, {}};
    for (Address* array :
         {&arrays.keys[0], &arrays.keys[1], &arrays.values[0], &arrays.values[1]}) {
        *array = context.workspace.take(arrays.count, size);
    }
    const auto view = [&](Address array) {
        return IndexView{array, arrays.wide, 1, 0};
    };
    for_each(context, arrays.count,
             WriteMagnitudes{values, view(values.data), view(arrays.keys[0])});
    sort(context, arrays);
    for_each(context, 1, CopyKey{view(arrays.keys[0]), problem.rank, view(problem.result)});
}
