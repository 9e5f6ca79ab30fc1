// A row of an incomplete factorisation on one thread. It is included after
// kernels/common/triangle-inl.hpp.

/// The first entry after `entry` whose column is not below `column`. Its steps double, so that a
/// hub does not cost its whole length for each of its neighbours.
inline int64_t skip_to(const int32_t* columns, int32_t column, int64_t entry, int64_t end) {
    int64_t step = 1;
    for (; entry + step < end && columns[entry + step] < column; step *= 2) {
        entry += step;
    }
    const auto is_reached = [&](int64_t at) {
        return columns[at] >= column;
    };
    return last_not_later(entry, smaller(entry + step, end) - 1, is_reached) + 1;
}

/// Calls `visit(entry in a, entry in b)` for each column that both have, from left to right.
template <class Visit>
void for_each_common_column(const int32_t* columns, EntryRange a, EntryRange b, Visit visit) {
    while (a.begin < a.end && b.begin < b.end) {
        const int32_t in_a = columns[a.begin];
        const int32_t in_b = columns[b.begin];
        if (in_a == in_b) {
            visit(a.begin++, b.begin++);
        } else if (in_a < in_b) {
            a.begin = skip_to(columns, in_b, a.begin, a.end);
        } else {
            b.begin = skip_to(columns, in_a, b.begin, b.end);
        }
    }
}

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
            factorise_symmetric(own);
        }
        if (!has_pivot(own)) {
            rows_.note_zero_pivot(own);
        }
    }

private:
    bool has_pivot(const FactorRow& row) const {
        return row.has_diagonal() && !(rows_.values[row.diagonal] == T{});
    }

    /// Calls `visit(value in a, value in b)` for each column that both have.
    template <class Visit>
    void match(EntryRange a, EntryRange b, Visit visit) const {
        for_each_common_column(rows_.columns, a, b, [&](int64_t in_a, int64_t in_b) {
            visit(rows_.values[in_a], rows_.values[in_b]);
        });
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

    void factorise_symmetric(const FactorRow& own) const {
        const bool is_ldl = rows_.is_ldl();
        T rest = own.has_diagonal() ? rows_.values[own.diagonal] : T{};
        int64_t entry = own.begin;
        for (; entry < own.diagonal; ++entry) {
            const FactorRow above = rows_.row_for(rows_.columns[entry]);
            if (!has_pivot(above)) {
                break;
            }
            T sum = rows_.values[entry];
            match({own.begin, entry}, {above.begin, above.diagonal}, [&](T left, T other) {
                sum = less_product(sum, left, conjugate_if(true, other));
            });
            const T value = sum / rows_.values[above.diagonal];
            rows_.values[entry] = is_ldl ? sum : value;
            rest = less_product(rest, rows_.values[entry], conjugate_if(true, value));
        }
        for (int64_t made = own.begin; is_ldl && made < entry; ++made) {
            rows_.values[made] = rows_.without_pivot(rows_.values[made], rows_.columns[made]);
        }
        if (own.has_diagonal()) {
            rows_.values[own.diagonal] = rows_.symmetric_pivot(own, rest);
        }
        rows_.give_pivot(own, own.has_diagonal() ? rows_.values[own.diagonal] : T{});
    }

    FactorRows<T> rows_;
};

/// The team of a BlockFactoriser that is one thread. A kSide of 0 stands for any.
template <int kSide>
struct OneThread {
    const int32_t* columns;
    int64_t any_side;

    int64_t side() const {
        return kSide > 0 ? kSide : any_side;
    }

    /// The level sets see to that.
    static void wait_for_row(int64_t /*row*/) {}

    template <class Visit>
    static void for_each(int64_t count, Visit visit) {
        for (int64_t i = 0; i < count; ++i) {
            visit(i);
        }
    }

    template <class Visit>
    void for_each_element(Visit visit) const {
        for_each(side(), [&](int64_t i) { for_each(side(), [&](int64_t j) { visit(i, j); }); });
    }

    template <class Visit>
    void for_each_match(EntryRange own, EntryRange above, Visit visit) const {
        for_each_common_column(columns, own, above, [&](int64_t in_own, int64_t in_above) {
            for_each_element([&](int64_t i, int64_t j) { visit(in_own, in_above, i, j); });
        });
    }

    template <class Visit>
    void for_each_match_in_order(EntryRange own, EntryRange above, Visit visit) const {
        for_each_match(own, above, visit);
    }
};
