// The segmented reduce over a graph's groups, written once for any number of lanes L. Include it as
// edge_function-inl.hpp says, and in its place.
#include "kernels/common/edge_function-inl.hpp"

/// A source gives the edge and the value of each entry in the index.
template <class L>
struct EdgeSource {
    const SegmentedReduceProblem& problem;
    Features features;

    Edge edge(int64_t row, int64_t entry) const {
        return edge_at(problem.index, row, entry);
    }

    typename L::V value(const Edge& edge) const {
        return evaluate<L>(problem.function, edge, features);
    }

    /// Hints that this entry comes soon. It may lie beyond either end.
    void expect(int64_t /*entry*/) const {}
};

/// Reduces a strip of features. A minimum is the maximum of the negated values.
template <class L, Reduction kReduction>
struct Reducer {
    using Acc = typename L::Acc;
    using V = typename L::V;
    using Limits = std::numeric_limits<Acc>;
    using Integer = std::conditional_t<sizeof(Acc) == 4, int32_t, int64_t>;

    /// An extremum walks backwards. One test then gives a tie to the first entry, and lets -inf and
    /// the first NaN win.
    static constexpr int kStep = kReduction == Reduction::extremum ? -1 : 1;
    static constexpr Acc kStart = kReduction == Reduction::extremum ? -Limits::infinity() : 0;

    V result;
    V argmax;  ///< It has the bits of an index, or of -1 before there is one.

    Reducer() : result(L::all(kStart)), argmax(index_bits(-1)) {}

    static V index_bits(int64_t index) {
        return L::all(bit_cast<Acc>(static_cast<Integer>(index)));
    }

    void add(V value, V index) {
        if constexpr (kReduction == Reduction::sum) {
            result = result + value;
        } else {
            // A second comparison lets a NaN win, which DGL's kernel does not pay for.
            argmax = L::if_nan_or_at_least(value, result, index, argmax);
            result = L::if_nan_or_at_least(value, result, value, result);
        }
    }

    template <class Source>
    void add_entries(const SegmentedReduceProblem& problem, const RowPart& part,
                     const Source& source, int64_t lookahead) {
        const V sign = L::all(problem.takes_minimum ? -1 : 1);
        const int64_t stop = kStep > 0 ? part.end : part.first - 1;
        for (int64_t entry = kStep > 0 ? part.first : part.end - 1; entry != stop; entry += kStep) {
            source.expect(entry + kStep * lookahead);
            const Edge edge = source.edge(part.row, entry);
            const V value = source.value(edge);
            const int64_t index = problem.argmax_kind == ArgmaxKind::col ? edge.col : edge.id;
            add(kReduction == Reduction::extremum ? sign * value : value,
                index_bits(problem.argmax_kind == ArgmaxKind::offset ? entry - part.first : index));
        }
    }

    void save(PartialReduction<Acc>* parts, int64_t origin) const {
        Acc results[L::kCount];
        Acc indices[L::kCount];
        L::to(result, results);
        L::to(argmax, indices);
        for (int j = 0; j < L::kCount; ++j) {
            parts[j] = {results[j], indices[j], origin};
        }
    }

    void store(const SegmentedReduceProblem& problem, int64_t row, int64_t degree, int64_t origin,
               int64_t feature) const {
        const int64_t at = row * problem.out.by_row + feature;
        if constexpr (kReduction == Reduction::sum) {
            const bool divides = problem.takes_mean && degree > 0;
            L::store(problem.out, at, divides ? result / L::all(degree) : result);
        } else {
            const V extremum = L::all(problem.takes_minimum ? -1 : 1) * result;
            L::store(problem.out, at, problem.zero_if_empty && degree == 0 ? L::all(0) : extremum);
            store_argmax(problem, problem.argmax_cols, true, row, origin, feature);
            store_argmax(problem, problem.argmax_ids, false, row, origin, feature);
        }
    }

    void store_argmax(const SegmentedReduceProblem& problem, const GraphOperand& array,
                      bool are_cols, int64_t row, int64_t origin, int64_t feature) const {
        if (!array.data) {
            return;
        }
        const int64_t at = row * array.by_row + feature;
        const bool wide = array.type == rukh_datatype_i64_r;
        if (L::kCount > 1 && problem.argmax_kind != ArgmaxKind::offset &&
            wide == (sizeof(Acc) == 8)) {
            return L::to(argmax, pointer<Acc>(array.data) + at);
        }
        Acc indices[L::kCount];
        L::to(argmax, indices);
        for (int j = 0; j < L::kCount; ++j) {
            int64_t index = bit_cast<Integer>(indices[j]);
            if (problem.argmax_kind == ArgmaxKind::offset && index >= 0) {
                const Edge edge = edge_at(problem.index, row, origin + index);
                index = are_cols ? edge.col : edge.id;
            }
            if (wide) {
                pointer<int64_t>(array.data)[at + j] = index;
            } else {
                pointer<int32_t>(array.data)[at + j] = static_cast<int32_t>(index);
            }
        }
    }
};

/// Reduces the strip from `feature` on in a tile's rows, and saves the partial results of those
/// that are split. The source is told of each entry `lookahead` entries early.
template <class L, Reduction kReduction, class Source>
void reduce_tile(const SegmentedReduceProblem& problem, const Tiles& tiles, int64_t tile,
                 const TileRows& rows, int64_t feature, const Source& source,
                 int64_t lookahead = 0) {
    const int64_t low = rows.first_of_all();
    const int64_t high = rows.end_of_all();
    for (int64_t i = low; i < high; ++i) {
        Reducer<L, kReduction> reducer;
        const int64_t row = reducer.kStep > 0 ? i : low + high - 1 - i;
        const bool carries_out = row == rows.carry_out.row;
        const RowPart part = rows.part_of(problem.index.rows, row);
        reducer.add_entries(problem, part, source, lookahead);
        if (carries_out || row == rows.carry_in.row) {
            reducer.save(
                tiles.partial<PartialReduction<typename L::Acc>>(0, tile, carries_out) + feature,
                part.first);
        } else {
            reducer.store(problem, row, part.end - part.first, part.first, feature);
        }
    }
}

/// Merges the partial results of a tile's split row, the last first, and stores one feature of it.
template <class Acc, Reduction kReduction>
void fix_up_split_row(const SegmentedReduceProblem& problem, const Tiles& tiles, int64_t tile,
                      int64_t feature) {
    using Merger = Reducer<OneLane<Acc>, kReduction>;
    const SparseView& rows = problem.index.rows;
    const int64_t row = tiles.split_row(0, tile);
    Merger reducer;
    int64_t origin = 0;
    for (int64_t t = tiles.last_of(rows, 0, row); t >= tile; --t) {
        const PartialReduction<Acc> part =
            tiles.partial<PartialReduction<Acc>>(0, t, t == tile)[feature];
        if (kReduction != Reduction::extremum ||
            bit_cast<typename Merger::Integer>(part.argmax) != -1) {
            origin =
                std::isnan(part.result) || part.result >= reducer.result ? part.origin : origin;
            reducer.add(part.result, part.argmax);
        }
    }
    reducer.store(problem, row, row_start(rows, 0, row + 1) - row_start(rows, 0, row), origin,
                  feature);
}
