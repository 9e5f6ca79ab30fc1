// A row of ILU(0) or IC(0) on one thread. It is included after kernels/common/triangle-inl.hpp.

/// Makes a row of an incomplete factorisation, once the rows left of its diagonal are made.
template <class T>
class RowFactoriser {
public:
    explicit RowFactoriser(const FactorProblem& problem) : rows_(problem) {}

    void operator()(int64_t row) const {
        const FactorRow own = rows_.row_at(row);
        if (rows_.is_lu()) {
            eliminate(own);
        } else {
            take_roots(own);
        }
        if (!has_pivot(own)) {
            rows_.note_zero_pivot(own);
        }
    }

private:
    bool has_pivot(const FactorRow& row) const {
        return row.has_diagonal() && !(rows_.values[row.diagonal] == T{});
    }

    /// The first entry after `entry` whose column is not below `column`. Its steps double, so that
    /// a hub does not cost its whole length for each of its neighbours.
    int64_t skip_to(int32_t column, int64_t entry, int64_t end) const {
        int64_t step = 1;
        for (; entry + step < end && rows_.columns[entry + step] < column; step *= 2) {
            entry += step;
        }
        const auto is_reached = [&](int64_t at) {
            return rows_.columns[at] >= column;
        };
        return last_not_later(entry, smaller(entry + step, end) - 1, is_reached) + 1;
    }

    /// Calls `visit(value in a, value in b)` for each column that both have, from left to right.
    template <class Visit>
    void match(EntryRange a, EntryRange b, Visit visit) const {
        while (a.begin < a.end && b.begin < b.end) {
            const int32_t in_a = rows_.columns[a.begin];
            const int32_t in_b = rows_.columns[b.begin];
            if (in_a == in_b) {
                visit(rows_.values[a.begin++], rows_.values[b.begin++]);
            } else if (in_a < in_b) {
                a.begin = skip_to(in_b, a.begin, a.end);
            } else {
                b.begin = skip_to(in_a, b.begin, b.end);
            }
        }
    }

    void eliminate(const FactorRow& own) const {
        for (int64_t entry = own.begin; entry < own.diagonal; ++entry) {
            const FactorRow above = rows_.row_for(rows_.columns[entry]);
            if (!has_pivot(above)) {
                break;
            }
            const T factor = rows_.values[entry] / rows_.values[above.diagonal];
            rows_.values[entry] = factor;
            match({entry + 1, rows_.end_of(own)}, {above.right, rows_.end_of(above)},
                  [&](T& value, T upper) { value = less_product(value, factor, upper); });
        }
        if (own.has_diagonal()) {
            rows_.values[own.diagonal] = rows_.lu_pivot(own, rows_.values[own.diagonal]);
        }
    }

    void take_roots(const FactorRow& own) const {
        T rest = own.has_diagonal() ? rows_.values[own.diagonal] : T{};
        for (int64_t entry = own.begin; entry < own.diagonal; ++entry) {
            const FactorRow above = rows_.row_for(rows_.columns[entry]);
            if (!has_pivot(above)) {
                break;
            }
            T sum = rows_.values[entry];
            match({own.begin, entry}, {above.begin, above.diagonal}, [&](T left, T other) {
                sum = less_product(sum, left, conjugate_if(true, other));
            });
            const T value = sum / rows_.values[above.diagonal];
            rows_.values[entry] = value;
            rest = less_product(rest, value, conjugate_if(true, value));
        }
        if (own.has_diagonal()) {
            rows_.values[own.diagonal] = rows_.cholesky_pivot(own, rest);
        }
    }

    FactorRows<T> rows_;
};
