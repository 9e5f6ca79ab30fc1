// A row of a solve or of a factorisation, on every back end. It is included in a namespace that has
// atomic_min(), after core/problems/solve.hpp and kernels/common/complex_math.hpp.

RUKH_DEVICE inline int64_t row_of_step(const Triangle& triangle, int64_t step) {
    return triangle.is_upper ? triangle.rows - 1 - step : step;
}

/// Records a diagonal of 0, and returns the 1 that takes its place.
template <class T>
RUKH_DEVICE T zero_pivot(const SolveProblem& problem, int64_t row) {
    if (problem.pivots) {
        atomic_min(&pointer<Pivots>(problem.pivots)->zero,
                   static_cast<int32_t>(row + problem.matrix.base));
    }
    return from_integer<T>(1);
}

/// The triangle of a solve.
template <class T, class Index>
class TriangleRows {
public:
    RUKH_DEVICE explicit TriangleRows(const SolveProblem& problem)
        : problem_(problem),
          beside_(pointer<const Index>(problem.triangle.offsets.data) + problem.triangle.is_upper),
          on_(pointer<const Index>(problem.triangle.offsets.data) + !problem.triangle.is_upper),
          permutation_(pointer<const Index>(problem.triangle.permutation)),
          columns_(permutation_ != nullptr ? pointer<const Index>(problem.triangle.columns)
                                           : pointer<const Index>(problem.matrix.col.data)),
          values_(pointer<const T>(problem.matrix.values)),
          column_base_(permutation_ != nullptr ? 0 : problem.matrix.base),
          conjugate_(problem.conjugate) {}

    RUKH_DEVICE EntryRange off_diagonal(int64_t row) const {
        return {beside_[3 * row], beside_[3 * row + 1]};
    }

    RUKH_DEVICE int64_t column(int64_t entry) const {
        return columns_[entry] - column_base_;
    }

    RUKH_DEVICE T value(int64_t entry) const {
        return conjugate_if(conjugate_,
                            values_[permutation_ != nullptr ? permutation_[entry] : entry]);
    }

    RUKH_DEVICE T divisor(int64_t row) const {
        const EntryRange entries{on_[3 * row], on_[3 * row + 1]};
        T sum = entries.begin < entries.end ? value(entries.begin) : T{};
        if (entries.end - entries.begin > 1) [[unlikely]] {
            for (int64_t entry = entries.begin + 1; entry < entries.end; ++entry) {
                sum = sum + value(entry);
            }
        }
        return sum == T{} ? zero_pivot<T>(problem_, row) : sum;
    }

private:
    const SolveProblem& problem_;
    const Index* beside_;
    const Index* on_;
    const Index* permutation_;
    const Index* columns_;
    const T* values_;
    int64_t column_base_;
    bool conjugate_;
};

/// Makes a row of an incomplete factorisation, once the rows left of its diagonal are made.
template <class T>
class RowFactoriser {
public:
    RUKH_DEVICE explicit RowFactoriser(const FactorProblem& problem)
        : problem_(problem),
          offsets_(pointer<const int32_t>(problem.triangle.offsets.data)),
          columns_(pointer<const int32_t>(problem.matrix.col.data)),
          values_(pointer<T>(problem.matrix.values)) {}

    RUKH_DEVICE void operator()(int64_t row) const {
        const Row own = row_at(row);
        if (problem_.kind == FactorProblem::Kind::lu) {
            eliminate(own);
        } else {
            take_roots(own);
        }
        if (!has_pivot(own)) {
            atomic_min(&pointer<Pivots>(problem_.pivots)->zero, number_of(own));
        }
    }

private:
    using Real = PartOf<T>;

    struct Row {
        int64_t index;
        int64_t begin;
        int64_t diagonal;
        int64_t right;
    };

    RUKH_DEVICE Row row_at(int64_t row) const {
        return {row, offsets_[3 * row], offsets_[3 * row + 1], offsets_[3 * row + 2]};
    }

    RUKH_DEVICE int64_t end_of(const Row& row) const {
        return pointer<const int32_t>(problem_.matrix.row.data)[row.index + 1] -
               problem_.matrix.base;
    }

    RUKH_DEVICE int32_t number_of(const Row& row) const {
        return static_cast<int32_t>(row.index + problem_.matrix.base);
    }

    RUKH_DEVICE bool has_pivot(const Row& row) const {
        return row.diagonal < row.right && !(values_[row.diagonal] == T{});
    }

    RUKH_DEVICE void note_singular(const Row& row) const {
        atomic_min(&pointer<Pivots>(problem_.pivots)->singular, number_of(row));
    }

    /// The first entry after `entry` whose column is not below `column`. Its steps double, so that
    /// a hub does not cost its whole length for each of its neighbours.
    RUKH_DEVICE int64_t skip_to(int32_t column, int64_t entry, int64_t end) const {
        int64_t step = 1;
        for (; entry + step < end && columns_[entry + step] < column; step *= 2) {
            entry += step;
        }
        const auto is_reached = [&](int64_t at) {
            return columns_[at] >= column;
        };
        return last_not_later(entry, smaller(entry + step, end) - 1, is_reached) + 1;
    }

    /// Calls `visit(value in a, value in b)` for each column that both have, from left to right.
    template <class Visit>
    RUKH_DEVICE void match(EntryRange a, EntryRange b, Visit visit) const {
        while (a.begin < a.end && b.begin < b.end) {
            const int32_t in_a = columns_[a.begin];
            const int32_t in_b = columns_[b.begin];
            if (in_a == in_b) {
                visit(values_[a.begin++], values_[b.begin++]);
            } else if (in_a < in_b) {
                a.begin = skip_to(in_b, a.begin, a.end);
            } else {
                b.begin = skip_to(in_a, b.begin, b.end);
            }
        }
    }

    /// c - a * b, with one rounding if they are real.
    RUKH_DEVICE static T less_product(T c, T a, T b) {
        if constexpr (is_complex<T>) {
            return multiply_add(T{-a.re, -a.im}, b, c);
        } else {
            return std::fma(-a, b, c);
        }
    }

    RUKH_DEVICE static Real real_part(T value) {
        if constexpr (is_complex<T>) {
            return value.re;
        } else {
            return value;
        }
    }

    RUKH_DEVICE double boost_limit() const {
        const Scalar& limit = problem_.boost.limit;
        return limit.type == rocsparse_datatype_f32_r ? read_as<float>(limit)
                                                      : read_as<double>(limit);
    }

    RUKH_DEVICE void eliminate(const Row& own) const {
        for (int64_t entry = own.begin; entry < own.diagonal; ++entry) {
            const Row above = row_at(columns_[entry] - problem_.matrix.base);
            if (!has_pivot(above)) {
                break;
            }
            const T factor = values_[entry] / values_[above.diagonal];
            values_[entry] = factor;
            match({entry + 1, end_of(own)}, {above.right, end_of(above)},
                  [&](T& value, T upper) { value = less_product(value, factor, upper); });
        }
        if (own.diagonal == own.right) {
            return;
        }
        const double size = magnitude(values_[own.diagonal]);
        if (problem_.has_boost && size <= boost_limit()) {
            values_[own.diagonal] = read<T>(problem_.boost.value);
        } else if (size <= problem_.tolerance) {
            note_singular(own);
        }
    }

    RUKH_DEVICE void take_roots(const Row& own) const {
        T rest = own.diagonal < own.right ? values_[own.diagonal] : T{};
        for (int64_t entry = own.begin; entry < own.diagonal; ++entry) {
            const Row above = row_at(columns_[entry] - problem_.matrix.base);
            if (!has_pivot(above)) {
                break;
            }
            T sum = values_[entry];
            match({own.begin, entry}, {above.begin, above.diagonal}, [&](T left, T other) {
                sum = less_product(sum, left, conjugate_if(true, other));
            });
            const T value = sum / values_[above.diagonal];
            values_[entry] = value;
            rest = less_product(rest, value, conjugate_if(true, value));
        }
        if (own.diagonal == own.right) {
            return;
        }
        values_[own.diagonal] = convert<T>(std::sqrt(magnitude(rest)));
        if (real_part(rest) <= problem_.tolerance * problem_.tolerance) {
            note_singular(own);
        }
    }

    const FactorProblem& problem_;
    const int32_t* offsets_;
    const int32_t* columns_;
    T* values_;
};
